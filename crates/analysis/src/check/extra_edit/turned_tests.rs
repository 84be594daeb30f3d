//! Tests that were turned round on purpose.

use unfactor_detect::RefactoringType;
use unfactor_flow::Cause;
use unfactor_ir::{Kind, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::check::code::{denies_in_words, keeps_branches, swaps_branches};
use crate::check::inquiry::Inquiry;

pub(super) fn are_meant(inquiry: &Inquiry<'_, '_>) -> bool {
    is_negated_in_place(inquiry)
        || follows_turned_method(inquiry)
        || turns_parameter(inquiry)
        || is_inverted_in_words(inquiry)
        || inquiry.exchanges().any(|tests| is_opposite_query(inquiry, tests))
}

/// Whether tests were negated and no code went anywhere, which is how a wrong test is mended.
pub(crate) fn is_negated_in_place(inquiry: &Inquiry<'_, '_>) -> bool {
    let stays = |choices: Pair<Site<'_>>| keeps_branches(choices.map(|it| it.node));
    let mut inverted = inquiry.replaced(RefactoringType::InvertCondition).peekable();
    // A name that turned round with the test would explain it, had all else followed.
    let is_renamed = inquiry.kinds().any(|kind| kind.name().starts_with("Rename"));
    inverted.peek().is_some() && inverted.all(stays) && !inquiry.carries_code() && !is_renamed
}

/// Whether a test turned round along with the name and the body of the method that it calls.
fn follows_turned_method(inquiry: &Inquiry<'_, '_>) -> bool {
    let mut tests = inquiry.caused_by(Cause::Negation).filter_map(|it| it.sites.transpose());
    tests.any(|tests| {
        let callee = inquiry.resolver(Side::After).resolve(tests.after).target.member();
        let mut bodies =
            callee.into_iter().flat_map(|it| inquiry.case.residue.comparisons_of(Side::After, it));
        !tests.same(Site::text) && bodies.any(|body| !body.differences.is_empty())
    })
}

/// Whether a parameter got the opposite name and meaning, and each call was edited too.
fn turns_parameter(inquiry: &Inquiry<'_, '_>) -> bool {
    let mut tests = inquiry.caused_by(Cause::Negation).filter_map(|it| it.sites.transpose());
    let is_edited = |call: &Site<'_>| {
        let mut hosts = inquiry.case.residue.comparisons_of(Side::After, call.member);
        hosts.any(|host| !host.differences.is_empty())
    };
    let calls = || inquiry.resolver(Side::After).usages(inquiry.comparison.members.after);
    tests.any(|it| it.both(|test| test.kind() == Kind::Parameter) && !it.same(Site::text))
        && calls().is_some_and(|calls| calls.iter().all(is_edited))
}

fn is_inverted_in_words(inquiry: &Inquiry<'_, '_>) -> bool {
    inquiry.replaced(RefactoringType::InvertCondition).any(|choices| {
        let choices = choices.map(|it| it.node);
        let tests = choices.map(|it| it.child(Role::Condition)).transpose();
        tests.is_some_and(denies_in_words) && swaps_branches(choices)
    })
}

/// Whether branches changed places, and their test asks the opposite in other words.
fn is_opposite_query<'a>(inquiry: &Inquiry<'_, 'a>, tests: Pair<Site<'a>>) -> bool {
    let asks_size = |test: Site<'a>| {
        let query = test.child(Role::Left).unwrap_or(test);
        tests.after.library().sizes.has(query.text())
    };
    let denies = |side: Side| {
        let (one, other) = (tests[side].text(), tests[side.other()].text());
        one != other && one.replacen("Not", "", 1) == other
    };
    let operands =
        |call: Site<'a>| call.node.children().map(Node::content_hash).collect::<Vec<_>>();
    let mut inverted = inquiry.replaced(RefactoringType::InvertCondition);
    inverted.any(|choices| {
        choices.after.node.contains(tests.after.node) && swaps_branches(choices.map(|it| it.node))
    }) && (tests.both(asks_size) || tests.same(operands) && Side::BOTH.into_iter().any(denies))
}
