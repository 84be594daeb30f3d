//! Tells when a call that is made more or fewer times is likely to answer alike each time.

use unfactor_flow::written_operand;
use unfactor_ir::{Kind, Pair, Role, Side, Traits, lists, lists_like, type_text};
use unfactor_resolve::{Site, Target};

use crate::check::inquiry::Inquiry;

/// `copies` are the places of one call in each version.
pub(super) fn is_alike_each_time<'a>(
    inquiry: &Inquiry<'_, 'a>,
    copies: Pair<Vec<Site<'a>>>,
) -> bool {
    let Some(&call) = copies.before.first() else { return false };
    let are_merged = copies.after.len() < copies.before.len();
    if is_clock(call) {
        return are_merged && copies.before.windows(2).all(|it| are_neighbours(it[0], it[1]));
    }
    call.kind() == Kind::Call
        && !may_differ(inquiry, call)
        && !are_merged
        && copies.before.iter().any(|it| is_named_after_it(*it))
}

/// Whether a node of the version before, its operands apart, gives the same each time for all we know.
pub(in crate::check) fn is_steady<'a>(inquiry: &Inquiry<'_, 'a>, code: Site<'a>) -> bool {
    let is_known = || !inquiry.case.versions.own_effects(Side::Before, code).unknown;
    !may_differ(inquiry, code)
        && (code.kind() != Kind::Call || is_foreign(inquiry, code) || is_known())
}

pub(super) fn is_clock(code: Site<'_>) -> bool {
    let name = if code.kind() == Kind::New { code.node.type_text() } else { Some(code.text()) };
    name.is_some_and(|it| lists(code.library().clocks, type_text::simple(it)))
        && code.child(Role::Argument).is_none()
}

/// Whether code of the version before is known to change something, or is named as if it did.
pub(super) fn may_differ<'a>(inquiry: &Inquiry<'_, 'a>, code: Site<'a>) -> bool {
    let changes = |traits: Traits| traits.intersects(Traits::MUTATES | Traits::VOLATILE);
    let names = [code.library().taking_calls, code.library().making_calls];
    !inquiry.case.versions.own_effects(Side::Before, code).writes.is_empty()
        || written_operand(code.node).is_some()
        || code.kind() == Kind::Call
            && (inquiry.resolver(Side::Before).likely_traits(code).is_some_and(changes)
                || names.iter().any(|it| lists_like(it, code.text())))
}

/// Whether no statement runs between two readings of a clock, and neither is taken from the other.
fn are_neighbours<'a>(one: Site<'a>, other: Site<'a>) -> bool {
    let statements = one.statement().zip(other.statement());
    let is_operand = |it: Site<'a>| it.parent().is_some_and(|it| it.text() == "-");
    statements
        .is_some_and(|(first, second)| first == second || first.node.ids().end == second.node.id())
        && !is_operand(other)
}

/// Whether a call is of a method of which nothing is known, rather than of a function in a variable
/// or on an object of the standard library.
fn is_foreign<'a>(inquiry: &Inquiry<'_, 'a>, call: Site<'a>) -> bool {
    let (resolver, library) = (inquiry.resolver(Side::Before), call.library());
    let object = call.child(Role::Receiver).filter(|it| !resolver.names_class(*it));
    let is_standard = object.and_then(|it| resolver.type_of(it)).is_some_and(|it| {
        library.knows_class(&it.name) && !it.is_immutable()
            || lists(library.function_types, &it.name)
    });
    let lends = call
        .children_in(Role::Argument)
        .any(|it| written_operand(it.node.passed_value()).is_some());
    matches!(resolver.resolve(call).target, Target::Unknown | Target::Missing)
        && call.child(Role::Callee).is_none()
        && !object.is_some_and(|it| resolver.holds_function(it))
        && !is_standard
        && !lends
}

/// A value that is named after the call that gives it is a part of the receiver, as a record's is.
fn is_named_after_it(call: Site<'_>) -> bool {
    let local = call.parent().filter(|it| it.kind() == Kind::Local);
    call.child(Role::Argument).is_none()
        && local.is_some_and(|it| it.text().to_lowercase().ends_with(&call.text().to_lowercase()))
}
