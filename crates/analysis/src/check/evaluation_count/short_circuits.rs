//! An operand with an effect that always ran, and now runs only if the other leaves the answer open.

use unfactor_ir::{Kind, Node, Role, Side};
use unfactor_resolve::Site;

use crate::check::code::own_code;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    let is_lazy = |it: &Site<'a>| it.kind() == Kind::Binary && matches!(it.text(), "&&" | "||");
    inquiry.lone_code(Side::After).filter(is_lazy).find_map(|new| {
        let operands = |it: Site<'a>| it.node.children().map(Node::content_hash);
        let old = inquiry.lone_code(Side::Before).find(|old| {
            old.text().trim_end_matches('=') == &new.text()[..1] && operands(*old).eq(operands(new))
        })?;
        let (left, right) = (new.child(Role::Left)?, new.child(Role::Right)?);
        // To gather the answers of calls in a flag is to want each of them made.
        let does_work = |call: &Site<'a>| {
            let effects = inquiry.case.versions.own_effects(Side::After, *call);
            !effects.writes.is_empty()
                || effects.unknown
                    && old.kind() == Kind::Assign
                    && !call.library().names_query(call.text())
        };
        let call = own_code(right).filter(|it| it.kind() == Kind::Call).find(does_work)?;
        let needed = new.text() == "&&";
        let message =
            format!("{} always ran, and now runs only if {} is {needed}", quote(call), quote(left));
        Some(Slip::new(call, Some(old), inquiry.severity(), message))
    })
}
