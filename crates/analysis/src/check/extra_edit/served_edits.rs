//! Edits for whose sake the code was refactored, as a variable is extracted in order to test it.

use unfactor_detect::RefactoringType::{ExtractVariable, InlineVariable};
use unfactor_flow::Cause;
use unfactor_ir::{Kind, Node, Pair, Side};
use unfactor_resolve::Site;

use crate::check::code::tested_for_null;
use crate::check::inquiry::{Inquiry, places};

pub(super) fn are_meant(inquiry: &Inquiry<'_, '_>) -> bool {
    Side::BOTH.into_iter().any(|side| has_own_use(inquiry, side)) || gains_null_test(inquiry)
}

/// Whether a variable came or went along with code that uses it. A slip can put a variable in a
/// wrong place, but does not write a test or a call for it.
fn has_own_use<'a>(inquiry: &Inquiry<'_, 'a>, side: Side) -> bool {
    let kind = Pair::new(InlineVariable, ExtractVariable)[side];
    let of_kind = inquiry.refactorings().filter(|it| it.kind == kind);
    let variables: Vec<_> = of_kind.filter_map(|it| Some(places(it, side).next()?.node)).collect();
    let uses_one = |code: Site<'a>| {
        code.node.subtree().filter_map(Node::binding).any(|it| variables.contains(&it))
    };
    // A call may also be a second copy, or stand in the place of another.
    let is_unheard_of = |code: Site<'a>| {
        let is_like = |other: Site<'a>| (other.kind(), other.text()) == (code.kind(), code.text());
        let is_exchange = inquiry.caused_by(Cause::Operation).any(|it| it.sites[side].is_none());
        code.kind() != Kind::Call || !is_exchange && !inquiry.code(side.other()).any(is_like)
    };
    inquiry.certain().filter(|it| it.sites[side.other()].is_none()).any(|lone| {
        matches!(lone.cause, Cause::Test | Cause::Operation)
            && lone.sites[side].is_some_and(|code| uses_one(code) && is_unheard_of(code))
    })
}

/// Whether the code has more comparisons with null than it had, and one of them is the edit.
fn gains_null_test<'a>(inquiry: &Inquiry<'_, 'a>) -> bool {
    let tests_null = |code: Node<'a>| tested_for_null(code).is_some();
    let counts = Pair::from_fn(|side| inquiry.code(side).filter(|it| tests_null(it.node)).count());
    let mut edits = inquiry.certain().filter(|it| matches!(it.cause, Cause::Test | Cause::Value));
    counts.after > counts.before
        && edits.any(|it| it.sites.after.is_some_and(|code| code.node.subtree().any(tests_null)))
}
