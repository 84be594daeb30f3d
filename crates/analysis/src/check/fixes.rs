//! Builds fixes, and keeps only those that an analysis of their result shows to work.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use unfactor_detect::detect;
use unfactor_flow::{Cause, Difference, Reach};
use unfactor_ir::{Import, Kind, Member, Role, Side, Span, lists, words};
use unfactor_resolve::{Site, Type};

use super::flaws;
use super::inquiry::Inquiry;
use crate::finding::{Edit, Fix};
use crate::judge::{Case, with_case};

/// Undoing the refactoring is the last resort of every rule.
pub(super) fn first_that_clears(inquiry: &Inquiry<'_, '_>, candidates: Vec<Fix>) -> Option<Fix> {
    let member = inquiry.comparison.members.after;
    let all = inquiry.case.residue.differences().filter(|it| it.is_certain).count();
    let others = all - inquiry.certain().count();
    let old_doubts = doubts(inquiry.case);
    let clears = |fix: &Fix| {
        let Some(change) = fix.applied_to(inquiry.case.change) else { return false };
        change.skipped().len() <= inquiry.case.change.skipped().len()
            && with_case(&change, &detect(change.sources()), Reach::Project, |case| {
                let is_it = |now: Member<'_>| {
                    now.class.qualified_name() == member.class.qualified_name()
                        && now.name() == member.name()
                };
                let mut own = case
                    .residue
                    .comparisons
                    .iter()
                    .filter(|comparison| is_it(comparison.members.after))
                    .flat_map(|c| &c.differences);
                // A string elsewhere that follows a rename differs on purpose.
                let is_rewritten = |site: Site<'_>| {
                    site.kind() == Kind::String
                        && !is_it(site.member)
                        && fix.edits.iter().any(|edit| edit.text == site.source())
                };
                let left = case.residue.differences().filter(|it| it.is_certain);
                left.filter(|it| !it.sites.after.is_some_and(is_rewritten)).count() <= others
                    && own.all(|difference| {
                        !difference.is_certain && difference.cause != Cause::Limit
                    })
                    && doubts(case).is_subset(&old_doubts)
                    && flaws::count(case, fix) <= flaws::count(inquiry.case, fix)
            })
    };
    candidates.into_iter().chain(undo(inquiry)).map(|fix| with_imports(inquiry, fix)).find(clears)
}

/// The code whose names or types may mean something else than they did.
fn doubts(case: &Case<'_, '_>) -> FxHashSet<u64> {
    let is_doubt =
        |it: &&Difference<'_>| !it.is_certain && matches!(it.cause, Cause::Binding | Cause::Type);
    let sites = case.residue.differences().filter(is_doubt).filter_map(|it| it.sites.after);
    sites.map(|site| site.node.content_hash()).collect()
}

/// Brings back the imports that restored code needs, and that went with it.
fn with_imports(inquiry: &Inquiry<'_, '_>, mut fix: Fix) -> Fix {
    let files = inquiry.comparison.members.map(Member::file);
    let is_needed = |import: &&Import| {
        let is_used = |edit: &Edit| {
            edit.file == files.after.path && words::contains(&edit.text, import.name())
        };
        !import.wildcard
            && fix.edits.iter().any(is_used)
            && !words::contains(&files.after.text, import.name())
    };
    let is_gone = |import: &&Import| {
        let finds = |side: Side| inquiry.resolver(side).class(&import.path, files[side]).is_some();
        finds(Side::Before) && !finds(Side::After)
    };
    let lost = files.before.imports.iter().filter(is_needed).filter(|it| !is_gone(it));
    let text: String =
        lost.map(|import| files.before.source(import.span).trim().to_owned() + "\n").collect();
    let first = files.after.imports.first().filter(|_| !text.is_empty());
    fix.edits.extend(first.map(|first| Edit::new(files.after, Span::at(first.span.start), text)));
    fix
}

/// Puts the member's old text back, with the methods that were inlined into it.
fn undo(inquiry: &Inquiry<'_, '_>) -> Option<Fix> {
    let (old, new, inlined) =
        (inquiry.host(Side::Before), inquiry.host(Side::After), &inquiry.comparison.inlined);
    let members = inquiry.comparison.members;
    // The callers have followed any change of the signature.
    let is_in_place = inquiry.case.versions.same_class(members.map(|member| member.class))
        && members
            .same(|it| (it.name(), it.node.type_text(), it.input_types().collect::<Vec<_>>()));
    // Restoring the text would drop any edit that was meant.
    let is_about_dispatch = inquiry.caused_by(Cause::Override).next().is_some()
        || old.member.has(unfactor_ir::Flags::ABSTRACT);
    let is_out_of_reach = |method: &Member<'_>| {
        method.class != old.class()
            && method.kind().is_function()
            && !method.node.is_local_function()
    };
    if !is_in_place
        || inlined.before.iter().any(is_out_of_reach)
        || is_about_dispatch
        || old.source() == new.source()
        || !super::extra_edit::is_mostly_refactoring(inquiry.case)
    {
        return None;
    }
    let is_gone =
        |member: &&Member<'_>| member.class == old.class() && member.node.role() == Role::Member;
    let restored = inlined
        .before
        .iter()
        .filter(is_gone)
        .map(|member| format!("\n\n{}{}", indentation(new), Site::of(*member).source()));
    let is_only_here = |member: &&Member<'_>| member.node.role() == Role::Member;
    let unused =
        inlined.after.iter().filter(is_only_here).filter(|member| {
            inquiry.case.residue.comparisons_of(Side::After, **member).count() == 1
        });
    let edits = [replace_lines(new, &(old.source().to_owned() + &restored.collect::<String>()))]
        .into_iter()
        .chain(unused.copied().chain(own_fields(inquiry)).map(|member| remove(Site::of(member))));
    Some(fix(format!("Undo the refactoring in `{}`", new.text()), edits))
}

/// The new private fields that only the member uses. Left behind, their initialisers would still run.
fn own_fields<'a>(inquiry: &Inquiry<'_, 'a>) -> BTreeSet<Member<'a>> {
    let (user, resolver) = (inquiry.host(Side::After), inquiry.resolver(Side::After));
    let is_own = |field: &Member<'a>| {
        field.kind() == Kind::Field
            && field.class == user.class()
            && field.node.is_private()
            && inquiry.case.versions.counterpart(Side::After, *field).is_none()
            && field
                .class
                .members_mentioning(field.name())
                .all(|it| it == *field || it == user.member)
            && !inquiry.comparison.inlined.after.contains(field)
    };
    let names = user.subtree().filter(|it| matches!(it.kind(), Kind::Name | Kind::Select));
    names.filter_map(|name| resolver.resolve(name).target.member()).filter(is_own).collect()
}

pub(super) fn fix(title: String, edits: impl IntoIterator<Item = Edit>) -> Fix {
    Fix { title, edits: edits.into_iter().collect() }
}

pub(super) fn replace(site: Site<'_>, text: impl Into<String>) -> Edit {
    Edit::new(site.file(), site.span(), text)
}

/// Replaces just the name of a use or a declaration.
pub(super) fn replace_name(site: Site<'_>, name: impl Into<String>) -> Edit {
    Edit::new(site.file(), site.node.name_span(), name)
}

/// As [`replace`], but the lines that stay at either end are left alone.
fn replace_lines(site: Site<'_>, text: &str) -> Edit {
    let kept = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let firsts = site.source().split_inclusive('\n').zip(text.split_inclusive('\n'));
    let head: usize = firsts.map_while(kept).sum();
    let (old, new) = (&site.source()[head..], &text[head..]);
    let lasts = old.rsplit('\n').zip(new.rsplit('\n')).map_while(kept);
    let tail = lasts.map(|length| length + 1).sum::<usize>().min(old.len()).min(new.len());
    let Span { start, end } = site.span();
    let span = Span { start: start + head as u32, end: end - tail as u32 };
    Edit::new(site.file(), span, &new[..new.len() - tail])
}

pub(super) fn insert(site: Site<'_>, at: u32, text: impl Into<String>) -> Edit {
    Edit::new(site.file(), Span::at(at), text)
}

/// Adds a statement or member on a line of its own, before another.
pub(super) fn insert_before(site: Site<'_>, text: &str) -> Edit {
    insert(site, site.span().start, format!("{text}\n{}", indentation(site)))
}

/// Removes code, with the space before it.
pub(super) fn remove(site: Site<'_>) -> Edit {
    let start = site.file().text[..site.span().start as usize].trim_end_matches([' ', '\t']);
    let start = start.strip_suffix('\n').unwrap_or(start).len() as u32;
    Edit::new(site.file(), Span { start, ..site.span() }, "")
}

/// Takes the modifiers of a list, if it has them, from a declaration.
pub(super) fn without_modifiers(
    declaration: Site<'_>,
    list: &'static str,
) -> impl Iterator<Item = Edit> {
    declaration.children_in(Role::Modifier).filter(move |it| lists(list, it.text())).map(|word| {
        let (file, span) = (word.file(), word.span());
        let end = file.text.len() - file.text[span.end as usize..].trim_start().len();
        Edit::new(file, Span { end: end as u32, ..span }, "")
    })
}

pub(super) fn indentation<'a>(site: Site<'a>) -> &'a str {
    let line = site.file().source(site.file().lines().span_of(site.line()).unwrap_or_default());
    &line[..line.len() - line.trim_start().len()]
}

/// Adds a parameter to a method, or an argument to a call.
pub(super) fn append(site: Site<'_>, role: Role, text: &str) -> Option<Edit> {
    if let Some(last) = site.children_in(role).last() {
        let closing =
            site.file().text[last.span().end as usize..].chars().take_while(|c| *c == ')').count();
        let inner =
            if last.node.has(unfactor_ir::Flags::PARENTHESIZED) { closing.min(1) } else { 0 };
        return Some(insert(site, last.span().end + inner as u32, format!(", {text}")));
    }
    let after_name = site.node.name_span().end;
    Some(insert(
        site,
        after_name + site.file().text[after_name as usize..].find('(')? as u32 + 1,
        text,
    ))
}

/// Fills in one of a language's spellings.
pub(super) fn spell(template: &str, name: &str, of_type: &str, value: &str) -> String {
    template.replace("{name}", name).replace("{type}", of_type).replace("{value}", value)
}

/// A type as the language at `site` writes it.
pub(super) fn type_name(site: Site<'_>, known: &Type<'_>) -> String {
    let is_own = !site.library().boxes_numbers || known.nullable;
    let own = site
        .file()
        .profile()
        .shared_types
        .iter()
        .find(|(_, shared)| is_own && *shared == known.name);
    let name = own.map_or(&*known.name, |(own, _)| own);
    match known
        .arguments
        .iter()
        .map(|argument| type_name(site, argument))
        .collect::<Vec<_>>()
        .as_slice()
    {
        [] => name.to_owned(),
        [element] if known.is("[]") => format!("{element}[]"),
        arguments => format!("{name}<{}>", arguments.join(", ")),
    }
}

/// A variable's type, as written or as inferred.
pub(super) fn declared_type<'a>(
    inquiry: &Inquiry<'_, 'a>,
    side: Side,
    variable: Site<'a>,
) -> Option<String> {
    let written = variable.explicit_type().map(|written| written.source().to_owned());
    written.or_else(|| Some(type_name(variable, &inquiry.resolver(side).type_of(variable)?)))
}

pub(super) fn cast(value: Site<'_>, to: &Type<'_>) -> Fix {
    let spelling = &value.library().spelling;
    let is_compound = matches!(value.kind(), Kind::Binary | Kind::Conditional | Kind::Unary);
    let operand =
        if is_compound { format!("({})", value.source()) } else { value.source().to_owned() };
    let (template, name) = (
        if to.rank().is_some() { spelling.number_cast } else { spelling.cast },
        type_name(value, to),
    );
    fix(
        format!("Cast `{}` to `{name}`", value.source()),
        [replace(value, spell(template, "", &name, &operand))],
    )
}

/// Gives a method that returns nothing a return type, and a last statement that returns `value`.
pub(super) fn returning(method: Site<'_>, of_type: &str, value: &str) -> Option<[Edit; 2]> {
    let (body, spelling) = (method.child(Role::Body)?, &method.library().spelling);
    let last = body.children_in(Role::Statement).last()?;
    let declared = match method.child(Role::Type) {
        Some(written) => replace(written, of_type),
        None => insert(
            method,
            method.file().text[..body.span().start as usize].trim_end().len() as u32,
            format!(": {of_type}"),
        ),
    };
    Some([
        declared,
        insert(
            last,
            last.span().end,
            format!("\n{}return {value}{}", indentation(last), spelling.terminator),
        ),
    ])
}

pub(super) fn returns_nothing(method: Member<'_>) -> bool {
    let is_block = method.body().is_some_and(|body| !body.has(unfactor_ir::Flags::IMPLICIT));
    method.node.type_text().map_or(is_block, |written| written == method.file().profile().void_type)
}
