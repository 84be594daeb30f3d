//! A test for null that went into a null-safe call or came out of one, and answers null otherwise.

use unfactor_ir::{Flags, Kind, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::check::code::{has_same_place, is_made_on, tested_for_null};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    Side::BOTH.into_iter().find_map(|side| {
        inquiry.lone_code(side).find_map(|long| {
            let (subject, answer) = spelled_out(long.node)?;
            let differs = |short: &Site<'a>| {
                answer_to_null(short.node, subject) == Some(!answer)
                    && has_same_place(Pair::new(long.node, short.node))
            };
            let short = inquiry.lone_code(side.other()).find(differs)?;
            let (tests, now) = (Pair::oriented(side, long, short), answer == (side == Side::After));
            let message = format!(
                "{} is {now} when {} is null, and {} was not",
                quote(tests.after),
                quote(long.at(subject)),
                quote(tests.before)
            );
            Some(Slip::new(tests.after, Some(tests.before), inquiry.severity(), message))
        })
    })
}

/// What `x == null || ..` or `x != null && ..` tests, and its answer if that is null.
fn spelled_out(test: Node<'_>) -> Option<(Node<'_>, bool)> {
    let (subject, is_null) = tested_for_null(test.child(Role::Left)?)?;
    (test.text() == if is_null { "||" } else { "&&" }).then_some((subject, is_null))
}

/// The answer of `x?.a == literal`, or of its `!=`, if `x` is null.
fn answer_to_null(test: Node<'_>, subject: Node<'_>) -> Option<bool> {
    let literal = test.child(Role::Right).filter(|it| it.kind().is_literal())?;
    let mut links = std::iter::successors(test.child(Role::Left), |it| it.child(Role::Receiver));
    links.find(|link| link.has(Flags::NULL_SAFE) && is_made_on(*link, subject))?;
    match test.text() {
        "==" => Some(literal.kind() == Kind::Null),
        "!=" => Some(literal.kind() != Kind::Null),
        _ => None,
    }
}
