//! A choice that was rearranged so as to need the opposite test, and kept the one it had.

use unfactor_flow::Cause;
use unfactor_ir::{Kind, Node, Pair, Role, Side, only};
use unfactor_resolve::Site;

use super::changed_choices;
use super::spelling::negated;
use crate::check::code::{gave_up_branch, hash_of_part, is_bare_jump};
use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let (tests, looks_meant) = with_swapped_branches(inquiry)
        .or_else(|| in_other_construct(inquiry).map(|tests| (tests, false)))
        .or_else(|| as_its_own_answer(inquiry).map(|tests| (tests, false)))?;
    let message =
        format!("{} now leads where its opposite did, and was not negated", quote(tests.after));
    let negation =
        fix("Negate the test".to_owned(), [replace(tests.after, negated(inquiry, tests.after))]);
    let severity = inquiry.severity_unless(looks_meant || asks_changed_code(inquiry, tests.after));
    Some(Slip::new(tests.after, Some(tests.before), severity, message).fixed_by([negation]))
}

/// The same test in two choices of which each guards what the other does not. To exchange two
/// values of a conditional expression is as easy a way to mend it as to negate its test.
fn with_swapped_branches<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<(Pair<Site<'a>>, bool)> {
    inquiry.certain().find(|it| matches!(it.cause, Cause::Negation | Cause::Condition))?;
    let test = |choice: Site<'a>| hash_of_part(choice.node, Role::Condition);
    let changed = Pair::from_fn(|side| changed_choices(inquiry, side));
    changed.after.iter().find_map(|&new| {
        let with_test =
            |side: Side| only(changed[side].iter().filter(|it| test(**it) == test(new)));
        let choices = Pair::from_fn(with_test).transpose()?.map(|it| *it);
        let nodes = choices.map(|it| it.node);
        let has_left = |side: Side| gave_up_branch(side, nodes, Role::Then);
        let only_jumps = |side: Side| nodes[side].child(Role::Then).is_some_and(is_bare_jump);
        let is_swapped = Side::BOTH
            .into_iter()
            .any(|side| has_left(side) && (has_left(side.other()) || only_jumps(side.other())));
        let tests = choices.map(|it| it.child(Role::Condition)).transpose()?;
        is_swapped.then_some((tests, choices.both(|it| it.kind() == Kind::Conditional)))
    })
}

/// A test that went from an `if` into the head of a loop or into a value, or the reverse.
fn in_other_construct<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Pair<Site<'a>>> {
    let is_under_negation = |test: Site<'a>| test.node.parent().is_some_and(Node::is_negation);
    let mut turned = inquiry.caused_by(Cause::Negation).filter_map(|it| it.sites.transpose());
    turned.find(|tests| {
        let holders = tests.map(|it| it.statement().map(Site::kind));
        tests.same(|it| it.node.content_hash())
            && tests.same(is_under_negation)
            && tests.both(|it| !it.kind().is_variable())
            && holders.either(|it| it == Some(Kind::If))
            && holders.before != holders.after
            && !inquiry.carries_code()
    })
}

/// A test that is now the result, where its branch gave `false`.
fn as_its_own_answer<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Pair<Site<'a>>> {
    inquiry.exchanges().find_map(|values| {
        let is_false = (values.before.kind(), values.before.text()) == (Kind::Bool, "false");
        let branch = values.before.ancestors().take(2).find(|it| it.node.role() == Role::Then)?;
        let tests = Pair::new(branch.parent()?.child(Role::Condition)?, values.after);
        (is_false && tests.same(|it| it.node.content_hash())).then_some(tests)
    })
}

/// Whether a test calls a method that was changed too, and so may have turned round.
fn asks_changed_code<'a>(inquiry: &Inquiry<'_, 'a>, test: Site<'a>) -> bool {
    let used =
        test.subtree().filter_map(|it| inquiry.resolver(Side::After).resolve(it).target.member());
    let mut bodies = used.flat_map(|it| inquiry.case.residue.comparisons_of(Side::After, it));
    bodies.any(|it| it.members != inquiry.comparison.members && !it.differences.is_empty())
}
