//! Tells when a call that is made more or fewer times is likely to answer alike each time.

use unfactor_flow::written_operand;
use unfactor_ir::{Kind, Pair, Role, Side, Traits, lists, lists_like};
use unfactor_resolve::{Site, Target};

use crate::check::inquiry::Inquiry;

/// `copies` are the places of one call in each version.
pub(super) fn is_alike_each_time<'a>(
    inquiry: &Inquiry<'_, 'a>,
    copies: Pair<Vec<Site<'a>>>,
) -> bool {
    let Some(&call) = copies.before.first() else { return false };
    let (resolver, library) = (inquiry.resolver(Side::Before), call.library());
    let are_merged = copies.after.len() < copies.before.len();
    if lists_like(library.clocks, call.text()) {
        return are_merged && copies.before.windows(2).all(|it| are_neighbours(it[0], it[1]));
    }
    let changes = |traits: Traits| traits.intersects(Traits::MUTATES | Traits::VOLATILE);
    let may_differ = call.kind() != Kind::Call
        || !inquiry.case.versions.own_effects(Side::Before, call).writes.is_empty()
        || resolver.likely_traits(call).is_some_and(changes)
        || [library.taking_calls, library.making_calls]
            .iter()
            .any(|it| lists_like(it, call.text()));
    let mut all = copies.before.iter().chain(&copies.after);
    !may_differ && (are_merged && is_foreign(inquiry, call) || all.any(|it| is_named_after_it(*it)))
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
    let is_standard = object
        .and_then(|it| resolver.type_of(it))
        .is_some_and(|it| library.knows_class(&it.name) || lists(library.function_types, &it.name));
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
