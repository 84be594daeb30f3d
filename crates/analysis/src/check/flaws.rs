//! Counts what a compiler would refuse, as far as the source shows, so that no fix adds to it. Only
//! the rise of the count means anything: right code may have some of these too.

use rustc_hash::FxHashSet;
use unfactor_flow::is_assigned;
use unfactor_ir::{Flags, Kind, Member, Node, Role, Side, lists, words};
use unfactor_resolve::{Resolution, Resolver, Site, Target, Through, bind_arguments};

use crate::finding::Fix;
use crate::judge::Case;

/// The flaws in the files of the after version that a fix edits.
pub(super) fn count(case: &Case<'_, '_>, fix: &Fix) -> usize {
    let resolver = &case.versions.resolvers[Side::After];
    let files = fix.by_file().into_keys().filter_map(|path| resolver.file(path));
    let classes = files.flat_map(|file| file.all_classes());
    let is_written =
        |site: &Site<'_>| fix.edits.iter().any(|edit| words::contains(&edit.text, site.text()));
    let code = classes.flat_map(|it| it.members()).flat_map(|it| Site::of(it).subtree());
    code.filter(|site| is_flawed(resolver, *site) || is_written(site) && is_lost(case, *site))
        .count()
}

/// Whether a name that resolves to nothing is that of a class or member which the change removed.
fn is_lost<'a>(case: &Case<'_, 'a>, site: Site<'a>) -> bool {
    let (name, sources) = (site.text(), case.change.sources());
    let is_declared = |side: Side| {
        let mut classes = sources[side].iter().flat_map(|file| file.all_classes());
        classes.any(|class| class.name() == name || class.members_named(name).next().is_some())
    };
    let is_open = matches!(site.kind(), Kind::Type | Kind::Annotation)
        || matches!(site.kind(), Kind::Name | Kind::Select | Kind::Call)
            && matches!(
                case.versions.resolvers.after.resolve(site).target,
                Target::Unknown | Target::Foreign(_)
            );
    is_open && is_declared(Side::Before) && !is_declared(Side::After)
}

fn is_flawed<'a>(resolver: &Resolver<'a>, site: Site<'a>) -> bool {
    match site.kind() {
        Kind::Block => {
            site.node.children().zip(site.node.children().skip(1)).any(|(it, _)| always_jumps(it))
                || declares_twice(site.node)
        }
        Kind::This => lacks_object(site),
        Kind::Local => is_mistyped(resolver, site),
        Kind::Field => is_mistyped(resolver, site) || is_never_set(site),
        Kind::Name | Kind::Select | Kind::Call => {
            let found = resolver.resolve(site);
            found.target == Target::Missing && !is_package(resolver, site)
                || fits_no_overload(resolver, site, &found.target)
                || lacks_object(site) && needs_object(site, &found)
                || found.target.member().is_some_and(|field| is_set_again(site, field))
        }
        _ => false,
    }
}

/// Whether a name is a part of the path before a class's.
fn is_package<'a>(resolver: &Resolver<'a>, name: Site<'a>) -> bool {
    let longer = |path: &Site<'a>| path.parent().filter(|_| path.node.role() == Role::Receiver);
    std::iter::successors(longer(&name), longer).any(|path| resolver.names_class(path))
}

fn always_jumps(statement: Node<'_>) -> bool {
    match statement.kind() {
        Kind::Block => statement.children().last().is_some_and(always_jumps),
        Kind::If => {
            [Role::Then, Role::Else].iter().all(|&it| statement.child(it).is_some_and(always_jumps))
        }
        kind => kind.is_jump(),
    }
}

fn declares_twice(block: Node<'_>) -> bool {
    let declarations = block.children().filter(|it| it.kind() == Kind::Declare);
    let mut names = FxHashSet::default();
    !declarations.flat_map(|it| it.children_in(Role::Variable)).all(|it| names.insert(it.text()))
}

fn lacks_object(site: Site<'_>) -> bool {
    site.member.has(Flags::STATIC) && site.member.node.child(Role::Receiver).is_none()
}

fn needs_object(name: Site<'_>, found: &Resolution<'_>) -> bool {
    match found.target.member() {
        Some(member) => matches!(found.through, Through::Instance(_)) && !member.has(Flags::STATIC),
        None => {
            name.child(Role::Receiver).is_none()
                && lists(name.library().universal_methods, name.text())
        }
    }
}

fn fits_no_overload<'a>(resolver: &Resolver<'a>, call: Site<'a>, target: &Target<'a>) -> bool {
    if let Some(callee) = target.member().filter(|_| call.kind() == Kind::Call) {
        let slots = bind_arguments(call.node, callee).into_iter().flatten();
        return slots.filter(|slot| !slot.parameter.has(Flags::VARIADIC)).any(|slot| {
            let given = slot.values.first().and_then(|value| resolver.type_of(call.at(*value)));
            let types = given.zip(resolver.type_of(Site::new(callee, slot.parameter)));
            types.is_some_and(|(from, to)| resolver.may_pass(call, &from, &to) == Some(false))
        });
    }
    let class = match call.child(Role::Receiver) {
        Some(receiver) => resolver.type_of(receiver).and_then(|known| known.class),
        None => Some(call.class()),
    };
    *target == Target::Unknown
        && class.is_some_and(|it| !resolver.members(it, call.text()).is_empty())
}

fn is_mistyped<'a>(resolver: &Resolver<'a>, variable: Site<'a>) -> bool {
    let [written, given] =
        [Role::Type, Role::Value].map(|role| resolver.type_of(variable.child(role)?));
    let is_made = variable.child(Role::Value).is_some_and(|value| value.kind() == Kind::New);
    written.zip(given).is_some_and(|(to, from)| {
        // No class from outside the project extends one inside it.
        is_made && to.class.is_some() && from.class.is_none()
            || resolver.may_pass(variable, &from, &to) == Some(false)
    })
}

/// Whether a name assigns a read-only field where that may not be its one assignment.
fn is_set_again(name: Site<'_>, field: Member<'_>) -> bool {
    let is_first = field.node.child(Role::Value).is_none()
        && matches!(name.member.kind(), Kind::Constructor | Kind::Initializer)
        && name.node.ancestors().all(|outer| !outer.kind().is_loop());
    field.has(Flags::READ_ONLY) && is_assigned(name.node) && !is_first
}

fn is_never_set(field: Site<'_>) -> bool {
    let users = field.class().members_mentioning(field.text());
    let mut code = users.flat_map(|member| member.node.subtree());
    field.node.has(Flags::READ_ONLY)
        && field.child(Role::Value).is_none()
        && field.member.computing_getter().is_none()
        && field.class().generated_constructors().is_empty()
        && !code.any(|name| name.text() == field.text() && is_assigned(name))
}
