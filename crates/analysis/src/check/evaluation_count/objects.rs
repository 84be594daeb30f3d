//! One object where there were several, or the reverse, where it matters which one code has.

use unfactor_detect::RefactoringType::InlineAttribute;
use unfactor_flow::{Cause, Difference, Scope, is_unused};
use unfactor_ir::{Kind, Node, Role, Side, Traits, lists_like, only};
use unfactor_resolve::Site;

use crate::check::code::sets_member;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let mut crossings = inquiry.caused_by(Cause::Scope(Scope::Loop));
    crossings
        .find_map(|it| shared_by_rounds(inquiry, it))
        .or_else(|| made_at_each_use(inquiry))
        .or_else(|| other_listener(inquiry))
}

/// An object that each round made, filled and put away is now made before the loop.
fn shared_by_rounds<'a>(inquiry: &Inquiry<'_, 'a>, left: &Difference<'a>) -> Option<Slip<'a>> {
    let made = left.sites.transpose().filter(|it| it.both(is_creation))?;
    left.witness.before.filter(|_| left.witness.after.is_none())?;
    let local = made.after.node.parent().filter(|it| it.kind() == Kind::Local)?;
    let is_repeated =
        |name: &Node<'a>| name.ancestors().any(|it| it.kind().is_loop() && !it.contains(local));
    let uses: Vec<_> = local.uses().filter(is_repeated).map(|it| made.after.at(it)).collect();
    let user = |name: &Site<'a>, role: Role| name.parent().filter(|_| name.node.role() == role);
    let keeper =
        uses.iter().filter_map(|it| user(it, Role::Argument)).find(|it| mutates(inquiry, *it))?;
    uses.iter().filter_map(|it| user(it, Role::Receiver)).any(|it| sets_member(it.node)).then(
        || {
            let message = format!(
                "{} is now made once, so {} keeps the same object in each round",
                quote(made.after),
                quote(keeper)
            );
            Slip::new(made.after, Some(made.before), inquiry.severity(), message)
        },
    )
}

/// The object of an inlined field is now made anew for each call that changes it.
fn made_at_each_use<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.replaced(InlineAttribute).find_map(|code| {
        let made =
            Some(code.after).filter(|it| is_creation(*it) && it.node.role() == Role::Receiver)?;
        let call = made.parent().filter(|it| it.kind() == Kind::Call)?;
        let is_order = is_unused(call.node) && call.child(Role::Argument).is_none();
        let message = format!(
            "{} is now made for each use, and nothing sees what {} does to it",
            quote(made),
            quote(call)
        );
        (is_order || mutates(inquiry, call))
            .then(|| Slip::new(made, Some(code.before), inquiry.severity(), message))
    })
}

/// A function that is to be taken off a list was a named one, and is now made on the spot.
fn other_listener<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let removed = |side: Side| inquiry.code(side).filter_map(|it| Some((it, removed_by(it)?)));
    let is_new = |it: Site<'a>| {
        it.kind() == Kind::Lambda
            || it.kind() == Kind::MethodReference && it.library().compares_by_identity
    };
    let (removal, function) = removed(Side::After).find(|it| is_new(it.1))?;
    let olds: Vec<_> =
        removed(Side::Before).filter(|it| it.0.text() == removal.text()).map(|it| it.1).collect();
    let old = *olds.first().filter(|_| !olds.iter().any(|it| is_new(*it)))?;
    let message =
        format!("{} is a new function here, so the one that was added stays", quote(function));
    Some(Slip::new(function, Some(old), inquiry.severity(), message))
}

/// What a statement takes off a list of listeners.
fn removed_by(code: Site<'_>) -> Option<Site<'_>> {
    match code.kind() {
        Kind::Assign if code.text() == "-=" => code.child(Role::Right),
        Kind::Call if lists_like(code.library().removing_calls, code.text()) => {
            only(code.children_in(Role::Argument))
        }
        _ => None,
    }
}

pub(super) fn is_creation(code: Site<'_>) -> bool {
    code.kind() == Kind::New
        || code.kind() == Kind::Call
            && code.file().profile().constructs_by_call
            && code.text().starts_with(char::is_uppercase)
}

fn mutates<'a>(inquiry: &Inquiry<'_, 'a>, call: Site<'a>) -> bool {
    inquiry.resolver(Side::After).likely_traits(call).is_some_and(|it| it.contains(Traits::MUTATES))
}
