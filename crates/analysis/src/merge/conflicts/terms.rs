//! The terms on which a member may be used, beside its name.

use unfactor_flow::{is_assigned, is_unused};
use unfactor_ir::{Flags, Flavor, Kind, Member, Node, Pair, Role, lists, type_text};
use unfactor_resolve::{Resolver, Site, Type, bind_arguments};

/// All that [`are_broken`] looks at in a member, its parameters apart.
pub fn of(member: Member<'_>) -> impl PartialEq + use<'_> {
    let flags = member.node.flags() & (Flags::STATIC | Flags::READ_ONLY | Flags::OVERRIDABLE);
    (member.node.visibility(), flags, is_void(member), thrown(member).collect::<Vec<_>>())
}

/// Whether a use that was written for the member before does not suit it as it is now.
pub fn are_broken<'a>(merged: &Resolver<'a>, site: Site<'a>, members: Pair<Member<'a>>) -> bool {
    let lost = |flag: Flags| members.before.has(flag) && !members.after.has(flag);
    let is_hidden = !members.same(|it| it.node.visibility())
        && members.after.file().path != site.file().path
        && !merged.is_visible(members.after, site);
    let lacks_object = lost(Flags::STATIC)
        && members.after.class.flavor() == Flavor::Class
        && site.child(Role::Receiver).is_some_and(|it| merged.names_class(it));
    let is_sealed = members.map(|it| it.has(Flags::READ_ONLY)) == Pair::new(false, true)
        && is_assigned(site.node)
        && site.holder().kind() == Kind::Method;
    is_hidden
        || lacks_object
        || is_sealed
        || matches!(site.kind(), Kind::Call | Kind::New) && is_uncaught(merged, site, members)
        || site.kind() == Kind::Call
            && (misses_result(site, members) || misfits(merged, site, members))
}

/// Whether a call uses a result that is gone, or drops a task that is new.
fn misses_result<'a>(call: Site<'a>, methods: Pair<Member<'a>>) -> bool {
    let is_operand = matches!(call.node.role(), Role::Argument | Role::Receiver | Role::Right)
        || call.parent().is_some_and(|it| {
            matches!(it.kind(), Kind::Local | Kind::Return) && !it.node.has(Flags::IMPLICIT)
        });
    match <[bool; 2]>::from(methods.map(is_void)) {
        [false, true] => is_operand,
        [true, false] => is_unused(call.node) && methods.after.is_async(),
        _ => false,
    }
}

/// Whether an argument names a parameter that is gone, or is a plain value of another sort.
fn misfits<'a>(merged: &Resolver<'a>, call: Site<'a>, methods: Pair<Member<'a>>) -> bool {
    let Some(bound) = bind_arguments(call.node, methods.after) else {
        return bind_arguments(call.node, methods.before).is_some()
            && merged.resolve(call).target.members().is_empty();
    };
    let plain_type = |site: Site<'a>| merged.type_of(site).filter(Type::is_immutable);
    !methods.before.parameter_types().eq(methods.after.parameter_types())
        && merged.resolve(call).target.member() == Some(methods.after)
        && bound.iter().any(|slot| {
            let given =
                slot.values.first().and_then(|&value| plain_type(call.at(value.passed_value())));
            let types = Pair::new(given, plain_type(Site::new(methods.after, slot.parameter)));
            types.transpose().is_some_and(|it| {
                it.before.name != it.after.name && it.either(|known| known.rank().is_none())
            })
        })
}

/// Whether a method has a new checked exception, and nothing around a call may catch or declare it.
fn is_uncaught<'a>(merged: &Resolver<'a>, call: Site<'a>, methods: Pair<Member<'a>>) -> bool {
    let library = call.library();
    let is_listed = |name: &str| {
        lists(library.checked_exceptions, name) || lists(library.root_exceptions, name)
    };
    let is_checked = |name: &str| match merged.class_named(methods.after.class, name) {
        Some(own) => merged.foreign_supertypes(own).iter().any(|it| is_listed(&it.name)),
        None => is_listed(type_text::simple(name)),
    };
    let may_handle = |outer: Site<'a>| {
        let mut annotations = outer.children_in(Role::Annotation);
        outer.kind() == Kind::Lambda
            || outer.child(Role::Catch).or(outer.child(Role::Throws)).is_some()
            || annotations
                .any(|it| lists(library.throwing_annotations, type_text::simple(it.text())))
    };
    thrown(methods.after).any(|new| thrown(methods.before).all(|old| old != new) && is_checked(new))
        && matches!(call.holder().kind(), Kind::Method | Kind::Constructor)
        && !call.ancestors().any(may_handle)
}

fn thrown(method: Member<'_>) -> impl Iterator<Item = &str> {
    method.node.children_in(Role::Throws).map(Node::text)
}

fn is_void(method: Member<'_>) -> bool {
    method.node.type_text() == Some(method.file().profile().void_type)
}
