//! A fallback or a pattern that took the place of a choice, and binds less than it seems to.

use unfactor_ir::{Kind, Node, Role, Side};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::code::hash_of_part;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    let mut operations = inquiry.lone_code(Side::After).filter(|it| it.kind() == Kind::Binary);
    operations
        .find_map(|new| only_in_fallback(inquiry, new).or_else(|| only_first_negated(inquiry, new)))
}

/// `a?.n ?: 0 + 1`, where the old code had `a.n + 1`.
fn only_in_fallback<'a>(inquiry: &Inquiry<'_, 'a>, new: Site<'a>) -> Option<Slip<'a>> {
    let (value, fallback) = (new.child(Role::Left)?, new.child(Role::Right)?);
    let is_torn = matches!(new.text(), "?:" | "??")
        && fallback.kind() == Kind::Binary
        && fallback.child(Role::Left)?.kind().is_literal();
    if !is_torn {
        return None;
    }
    let operand = |sum: Site<'a>| hash_of_part(sum.node, Role::Right);
    let old = inquiry.lone_code(Side::Before).find(|old| {
        (old.kind(), old.text(), operand(*old))
            == (Kind::Binary, fallback.text(), operand(fallback))
            && old.child(Role::Left).is_some_and(|it| it.text() == value.text())
    })?;
    let message =
        format!("{} is one value, so nothing is done to {}", quote(fallback), quote(value));
    Some(Slip::new(new, Some(old), Severity::Warning, message))
}

/// `is not 1 or 2`, where the old code had `!= 2`.
fn only_first_negated<'a>(inquiry: &Inquiry<'_, 'a>, new: Site<'a>) -> Option<Slip<'a>> {
    let pattern = |role: Role| {
        let test = new.child(role).filter(|it| it.kind() == Kind::TypeTest)?;
        test.child(Role::Label).filter(|_| test.child(Role::Operand).is_none())
    };
    let (first, second) = (pattern(Role::Left)?, pattern(Role::Right)?);
    let is_second = |code: Node<'a>| code.content_hash() == second.node.content_hash();
    let excludes_it = |old: &Site<'a>| old.text() == "!=" && old.node.children().any(is_second);
    let old = inquiry.lone_code(Side::Before).find(excludes_it)?;
    let message = format!(
        "only the first part of {} is negated, so {} now passes",
        quote(new),
        quote(second)
    );
    (new.text() == "||" && first.node.is_negation())
        .then(|| Slip::new(new, Some(old), Severity::Warning, message))
}
