//! A test for null that changed places with the operand which it guarded.

use unfactor_ir::{Flags, Node, Role, Side};
use unfactor_resolve::{Site, extended_type};

use crate::check::code::{is_made_on, tested_for_null};
use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.lone_code(Side::After).find_map(|new| {
        let (early, guard) = (new.child(Role::Left)?, new.child(Role::Right)?);
        let (subject, is_null) = tested_for_null(guard.node)?;
        let sign = if is_null { "||" } else { "&&" };
        let needs_it = |user: Site<'a>| {
            let used = || inquiry.resolver(Side::After).resolve(user).target.member();
            is_made_on(user.node, subject)
                && !user.node.has(Flags::NULL_SAFE)
                && used().and_then(extended_type).is_none()
        };
        let user = early.subtree().find(|it| needs_it(*it)).filter(|_| new.text() == sign)?;
        let old = inquiry.lone_code(Side::Before).find(|old| {
            let operands = old.node.children().map(Node::content_hash);
            old.text() == sign && operands.eq([guard, early].map(|it| it.node.content_hash()))
        })?;
        let message = format!(
            "{} is now evaluated before the test {} that guarded it",
            quote(user),
            quote(guard)
        );
        let restore = fix("Test for null first".to_owned(), [replace(new, old.source())]);
        Some(Slip::new(user, Some(old), inquiry.severity(), message).fixed_by([restore]))
    })
}
