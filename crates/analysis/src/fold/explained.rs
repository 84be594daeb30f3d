//! Finds the lines of declarations that hold something which the residue does not explain.

use unfactor_ir::{Chunk, Class, Flags, Flavor, Kind, Member, Node, Role, Span, lists};
use unfactor_resolve::Site;

use super::Page;
use super::survey::Survey;
use crate::judge::Case;

pub(super) fn find_unexplained<'a>(case: &Case<'_, 'a>, survey: &Survey<'a>, page: &mut Page<'a>) {
    let mut covered: Vec<Span> = page
        .file
        .imports
        .iter()
        .map(|import| import.span)
        .chain(page.file.package_spans.clone())
        .collect();
    for class in page.file.all_classes() {
        for chunk in class.chunks() {
            covered.push(chunk.span);
            if page.touches(chunk.span) {
                in_chunk(case, survey, page, class, chunk);
            }
        }
        let is_kept = case.versions.matching.class_counterpart(page.side, class).is_some();
        if class.flavor() != Flavor::Module && !is_kept && !is_scaffolding(survey, class) {
            page.show(Span::at(class.outline.span.end.saturating_sub(1)));
        }
    }
    // Outside all declarations there should be nothing but brackets and separators.
    covered.sort_unstable();
    for token in std::mem::take(&mut page.tokens) {
        let at = covered.partition_point(|span| span.start <= token.start);
        let is_covered = at.checked_sub(1).is_some_and(|at| covered[at].contains(token));
        if !is_covered && !matches!(page.file.source(token), "{" | "}" | ";" | ",") {
            page.show(token);
        }
    }
}

fn in_chunk<'a>(
    case: &Case<'_, 'a>,
    survey: &Survey<'a>,
    page: &mut Page<'a>,
    class: Class<'a>,
    chunk: &'a Chunk,
) {
    let (side, tree) = (page.side, class.tree(chunk));
    let is_twin = case.versions.matching.twin(side, chunk).is_some();
    if tree.problem().is_some() {
        return page.show(chunk.span);
    }
    for node in tree.root().children() {
        let member = Member { class, chunk, node };
        let mut comparisons = case.residue.comparisons_of(side, member);
        let is_harmless = match node.kind() {
            _ if is_twin => comparisons.all(|comparison| comparison.differences.is_empty()),
            _ if case.versions.is_left_to_generator(side, member) => true,
            Kind::Class => comparisons.next().is_none() && is_scaffolding(survey, class),
            _ => {
                comparisons.next().is_none()
                    && (is_idle(survey, member)
                        || is_scaffolding(survey, class) && forbids_instances(member)
                        || case.versions.is_implied_constructor(side, member))
            }
        };
        if !is_harmless {
            node.subtree()
                .filter(|node| !case.residue.is_explained(side, *node))
                .for_each(|node| show_own_tokens(page, node));
        }
    }
}

fn show_own_tokens<'a>(page: &mut Page<'a>, node: Node<'a>) {
    let mut inner: Vec<_> = node
        .children()
        .map(Node::span)
        .filter(|span| node.span().contains(*span) && !span.is_empty())
        .collect();
    if inner.is_empty()
        && !node.span().is_empty()
        && !matches!(node.kind(), Kind::Block | Kind::Class)
    {
        return page.show(node.span());
    }
    inner.sort_unstable();
    let mut done = node.span().start;
    for span in inner.into_iter().chain([Span::at(node.span().end)]) {
        let gap = Span { start: done, end: span.start.max(done) };
        let mut offset = gap.start;
        for piece in page.file.source(gap).split_inclusive('\n') {
            let line = page.file.lines().line(offset);
            if !piece.trim().is_empty() && page.code.contains(&line) {
                page.shown.insert(line);
            }
            offset += piece.len() as u32;
        }
        done = done.max(span.end);
    }
    // What is not written, such as the `return` of an expression body, shows through its parts.
    if node.has(Flags::IMPLICIT) && node.kind() != Kind::Block && !node.span().is_empty() {
        page.show(Span::at(node.span().start));
    }
}

/// Whether a class of one version only is just a home for members that moved, and adds no behaviour.
fn is_scaffolding<'a>(survey: &Survey<'a>, class: Class<'a>) -> bool {
    let is_plain = |node: Node<'a>| {
        matches!(node.kind(), Kind::Class | Kind::Modifier | Kind::Type | Kind::TypeParameter)
    };
    // Nobody asks for a singleton to be made, and yet its parent's constructor runs.
    let runs_parent = |header: Node<'a>| {
        class.flavor() == Flavor::Object && header.child(Role::Extends).is_some()
    };
    survey.homes.contains(&class)
        && class.header().is_some_and(|it| it.subtree().all(is_plain) && !runs_parent(it))
}

/// Whether a constructor is only there so that nobody makes an object of a class of static members.
fn forbids_instances(constructor: Member<'_>) -> bool {
    let is_static = |it: Member<'_>| it == constructor || it.has(Flags::STATIC);
    let makes_one = |it: Node<'_>| {
        it.kind() == Kind::New && it.type_text().is_none_or(|it| it == constructor.class.name())
    };
    let statements = constructor.body().into_iter().flat_map(Node::children);
    constructor.kind() == Kind::Constructor
        && constructor.node.is_private()
        && constructor.node.children().all(|it| matches!(it.role(), Role::Visibility | Role::Body))
        && statements.map(Node::kind).all(|it| it == Kind::Throw)
        && constructor.class.nested().next().is_none()
        && constructor.class.members().all(|it| is_static(it) && !it.node.subtree().any(makes_one))
}

/// Whether a member of one version only does nothing that the other version did not: the accessor
/// of an encapsulated field, or a bodiless method of an extracted supertype.
fn is_idle<'a>(survey: &Survey<'a>, member: Member<'a>) -> bool {
    let is_plain = |site: Site<'a>| match site.kind() {
        Kind::Annotation => {
            lists(site.library().inert_annotations, site.text()) && site.node.size() == 1
        }
        Kind::Assign => {
            let is_given = |role| site.node.child(role).and_then(Node::binding).is_some();
            site.text() == "=" && is_given(Role::Right) && !is_given(Role::Left)
        }
        Kind::Method | Kind::Modifier | Kind::Type | Kind::TypeParameter | Kind::Parameter => true,
        Kind::Field => site.node.child(Role::Value).is_none(),
        Kind::Block => site.node.children_in(Role::Statement).count() == 1,
        kind => {
            matches!(kind, Kind::Return | Kind::Evaluate | Kind::Name | Kind::Select | Kind::This)
        }
    };
    let has_role = match member.has(Flags::ABSTRACT) {
        true => survey.supertypes.contains(&member.class),
        false if member.node.child(Role::Accessor).is_some() => {
            let mut accessors = member.node.children_in(Role::Accessor);
            accessors.all(|it| survey.accessors.contains(&member.at(it)))
        }
        false => survey.accessors.contains(&member),
    };
    has_role && Site::of(member).subtree().all(is_plain)
}
