//! An assignment to a variable that no longer stands for the storage it is meant for.

use unfactor_flow::{assigned_variable, written_operand};
use unfactor_ir::{Flags, Kind, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let is_copy = |variable: &Node<'a>| {
        variable.kind() == Kind::Parameter
            || variable.parent().is_some_and(|it| it.kind() == Kind::ForEach)
    };
    inquiry.code(Side::After).find_map(|new| {
        let variable = assigned_variable(new.node).filter(is_copy)?;
        let old = inquiry.code(Side::Before).find(|old| {
            written_operand(old.node).is_some_and(|target| {
                is_element(inquiry, *old, target, variable)
                    || was_reference(inquiry, target, variable)
            })
        })?;
        let message =
            format!("{} changes only a copy, and stands for {}", quote(new.parent()?), quote(old));
        Some(Slip::new(new, Some(old), inquiry.severity(), message))
    })
}

/// Whether `variable` walks through what a counting loop wrote to by its index.
fn is_element<'a>(
    inquiry: &Inquiry<'_, 'a>,
    old: Site<'a>,
    target: Node<'a>,
    variable: Node<'a>,
) -> bool {
    let walked = variable
        .parent()
        .filter(|it| it.kind() == Kind::ForEach)
        .and_then(|it| it.child(Role::Value));
    let holder = target.child(Role::Receiver).filter(|_| target.kind() == Kind::Index);
    let is_kept =
        |new: Site<'a>| written_operand(new.node).is_some_and(|it| it.kind() == Kind::Index);
    Pair::new(holder, walked).transpose().is_some_and(|it| it.same(Node::content_hash))
        && old.ancestors().any(|outer| outer.kind() == Kind::For)
        && !inquiry.code(Side::After).any(is_kept)
}

/// Whether a parameter was the caller's variable, and what is assigned to it no longer comes back.
fn was_reference<'a>(inquiry: &Inquiry<'_, 'a>, target: Node<'a>, variable: Node<'a>) -> bool {
    let methods = inquiry.comparison.members;
    let old = target.binding().filter(|old| old.parent() == Some(methods.before.node));
    old.is_some_and(|old| old.has(Flags::BY_REFERENCE) && old.text() == variable.text())
        && variable.parent() == Some(methods.after.node)
        && !variable.has(Flags::BY_REFERENCE)
        && methods.same(|method| method.node.type_text())
}
