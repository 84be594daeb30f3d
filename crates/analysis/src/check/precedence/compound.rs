//! An assignment that gained or lost its short form, whose right side is one value only there.

use unfactor_ir::{Kind, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    let assignments = |side: Side| inquiry.lone_code(side).filter(|it| it.kind() == Kind::Assign);
    Side::BOTH.into_iter().find_map(|side| {
        assignments(side).find_map(|short| {
            let (target, value) = (short.child(Role::Left)?, short.child(Role::Right)?);
            let sign = short.text().strip_suffix('=').filter(|it| !it.is_empty())?;
            if value.kind() != Kind::Binary || regroups_freely(sign, value.text()) {
                return None;
            }
            let spelled = [target.source(), "=", target.source(), sign, value.source()].concat();
            let is_torn = |long: &Site<'a>| {
                let last = long.child(Role::Right).and_then(|it| it.child(Role::Right));
                are_same_words(long.source(), &spelled)
                    && last.is_some_and(|it| it.node.content_hash() != value.node.content_hash())
            };
            let long = assignments(side.other()).find(is_torn)?;
            let code = Pair::oriented(side, short, long);
            let message = format!("{} is one value only in {}", quote(value), quote(short));
            Some(Slip::new(code.after, Some(code.before), Severity::Warning, message))
        })
    })
}

/// Whether `a outer (b inner c)` is what it is without the brackets, rounding apart.
fn regroups_freely(outer: &str, inner: &str) -> bool {
    (outer, inner) == ("+", "-")
        || outer == inner && ["+", "*", "&", "|", "^", "??"].contains(&outer)
}

fn are_same_words(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|text| text.chars().filter(|it| !it.is_whitespace()));
    one.eq(other)
}
