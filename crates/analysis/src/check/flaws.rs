//! Counts what a compiler would refuse, as far as the source shows, so that no fix adds to it. Only
//! the rise of the count means anything: right code may have some of these too.

use unfactor_flow::is_assigned;
use unfactor_ir::{Flags, Kind, Member, Role, Side, lists};
use unfactor_resolve::{Resolution, Resolver, Site, Target, Through, bind_arguments};

use crate::judge::Case;

/// The flaws in one file of the after version.
pub(super) fn count(case: &Case<'_, '_>, path: &str) -> usize {
    let resolver = &case.versions.resolvers[Side::After];
    let classes = resolver.file(path).into_iter().flat_map(|file| file.all_classes());
    let code = classes.flat_map(|it| it.members()).flat_map(|it| Site::of(it).subtree());
    code.filter(|site| is_flawed(resolver, *site) || names_lost_class(case, *site)).count()
}

fn names_lost_class<'a>(case: &Case<'_, 'a>, site: Site<'a>) -> bool {
    let finds =
        |side: Side, from| case.versions.resolvers[side].class_named(from, site.text()).is_some();
    let old = case.versions.matching.class_counterpart(Side::After, site.class());
    site.kind() == Kind::Type
        && !finds(Side::After, site.class())
        && old.is_some_and(|old| finds(Side::Before, old))
}

fn is_flawed<'a>(resolver: &Resolver<'a>, site: Site<'a>) -> bool {
    match site.kind() {
        Kind::This => lacks_object(site),
        Kind::Local => is_mistyped(resolver, site),
        Kind::Field => is_mistyped(resolver, site) || is_never_set(site),
        Kind::Name | Kind::Select | Kind::Call => {
            let found = resolver.resolve(site);
            found.target == Target::Missing
                || fits_no_overload(resolver, site, &found.target)
                || lacks_object(site) && needs_object(site, &found)
                || found.target.member().is_some_and(|field| is_set_again(site, field))
        }
        _ => false,
    }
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
            types.is_some_and(|(from, to)| resolver.is_assignable(&from, &to) == Some(false))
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
            || resolver.is_assignable(&from, &to) == Some(false)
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
        && !code.any(|name| name.text() == field.text() && is_assigned(name))
}
