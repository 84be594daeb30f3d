//! A value that led to some code, and has no case in the choice that was written anew.

use unfactor_flow::Cause;
use unfactor_ir::{Flags, Kind, Node, Role, Side};
use unfactor_resolve::Site;

use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let mut guarded = inquiry.caused_by(Cause::Condition).filter_map(|it| it.sites.transpose());
    guarded.find_map(|code| {
        let is_branch = |it: &Site<'a>| it.kind() == Kind::Case || it.node.role() == Role::Then;
        let branches = code.map(|it| it.ancestors().find(is_branch)).transpose()?;
        let form = |branch: Site<'a>| (branch.kind(), branch.node.has(Flags::FALLS_THROUGH));
        if branches.after.kind() != Kind::Case || branches.same(form) {
            return None;
        }
        let is_lost =
            |value: &Node<'a>| inquiry.code(Side::After).all(|it| it.text() != value.text());
        let values = values_leading_to(branches.before.node);
        // A choice over other values altogether was changed on purpose.
        let lost = values.iter().copied().find(is_lost).filter(|_| !values.iter().all(is_lost))?;
        let lost = code.before.at(lost);
        let message = format!("{} led to {}, and has no case now", quote(lost), quote(code.after));
        let site = branches.after.child(Role::Label).unwrap_or(branches.after);
        Some(Slip::new(site, Some(lost), inquiry.severity(), message))
    })
}

/// The labels of a case and of the empty ones above it, or what the test of a branch compares with.
fn values_leading_to(branch: Node<'_>) -> Vec<Node<'_>> {
    let Some(choice) = branch.parent() else { return Vec::new() };
    if branch.kind() != Kind::Case {
        let parts = choice.child(Role::Condition).into_iter().flat_map(Node::subtree);
        let comparisons = parts.filter(|it| (it.kind(), it.text()) == (Kind::Binary, "=="));
        return comparisons.filter_map(|it| it.child(Role::Right)).collect();
    }
    let above: Vec<_> = choice.children().take_while(|it| *it != branch).collect();
    let is_empty = |case: &Node<'_>| {
        case.kind() == Kind::Case && case.child(Role::Body).is_none_or(|it| it.size() == 1)
    };
    let cases = above.into_iter().rev().take_while(is_empty).chain([branch]);
    cases.flat_map(|it| it.children_in(Role::Label)).filter(|it| it.kind() != Kind::Token).collect()
}
