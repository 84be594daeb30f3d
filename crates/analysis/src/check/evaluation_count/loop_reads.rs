//! A question that left or entered a loop which changes its answer.

use unfactor_detect::RefactoringType::{ExtractVariable, InlineVariable};
use unfactor_flow::{Cause, Difference, State, is_assigned};
use unfactor_ir::{Flags, Kind, Node, Pair, Role, Side, Traits};
use unfactor_resolve::Site;

use crate::check::inquiry::{Inquiry, Slip, places};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let mut crossings = inquiry.comparison.differences.iter().filter(|it| it.cause == Cause::Order);
    crossings
        .find_map(|it| crossed(inquiry, it))
        .filter(|_| inquiry.has(&[ExtractVariable, InlineVariable]))
        .or_else(|| frozen_test(inquiry))
}

/// A loop whose test asked something in each round, and now has only variables that keep their values.
fn frozen_test<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let loop_tests = |side: Side| {
        let is_of_loop = |test: &Site<'a>| test.parent().is_some_and(|it| it.kind().is_loop());
        inquiry.code(side).filter(|it| it.node.role() == Role::Condition).filter(is_of_loop)
    };
    let is_fixed = |part: Node<'a>| match part.kind() {
        Kind::Name => part.binding().is_some_and(|it| {
            it.kind().is_variable()
                && it.kind() != Kind::Field
                && !it.uses().any(is_assigned)
                && !it.has(Flags::BY_REFERENCE)
                && !it.has(Flags::DELEGATED)
        }),
        Kind::Unary => part.text() == "!",
        kind => kind == Kind::Binary || kind.is_literal(),
    };
    let extracted = inquiry.refactorings().filter(|it| it.kind == ExtractVariable);
    let values: Vec<_> = extracted
        .flat_map(|it| places(it, Side::Before))
        .filter(|it| it.kind() == Kind::Call)
        .collect();
    let (old, value) = loop_tests(Side::Before)
        .find_map(|test| Some((test, *values.iter().find(|it| test.node.contains(it.node))?)))?;
    let is_frozen = |test: &Site<'a>| {
        test.node.subtree().all(is_fixed) && test.node.subtree().any(|it| it.kind() == Kind::Name)
    };
    let test = loop_tests(Side::After)
        .find(is_frozen)
        .filter(|_| !loop_tests(Side::Before).any(|it| is_frozen(&it)))?;
    let message =
        format!("{} is now read once, so the test of this loop never changes", quote(value));
    Some(Slip::new(test, Some(old), inquiry.severity(), message))
}

fn crossed<'a>(inquiry: &Inquiry<'_, 'a>, difference: &Difference<'a>) -> Option<Slip<'a>> {
    let reads = difference.sites.transpose()?;
    let loops = difference.witness.transpose().filter(|it| it.both(|it| it.kind().is_loop()))?;
    let is_repeated = |side: Side| {
        let mut rounds =
            loops[side].children().filter(|it| !matches!(it.node.role(), Role::Init | Role::Value));
        rounds.any(|part| part.node.contains(reads[side].node))
    };
    let inside = Side::BOTH.into_iter().find(|&it| is_repeated(it) && !is_repeated(it.other()))?;
    let change = changer(inquiry, inside, reads[inside], loops[inside])?;
    let now = Pair::new("once, before the loop", "in each round")[inside];
    let message =
        format!("{} is now read {now}, and {} changes it", quote(reads.after), quote(change));
    Some(Slip::new(reads.after, Some(reads.before), inquiry.severity(), message))
}

/// The code in a loop that changes the object or writes the field which is read.
fn changer<'a>(
    inquiry: &Inquiry<'_, 'a>,
    side: Side,
    read: Site<'a>,
    repeated: Site<'a>,
) -> Option<Site<'a>> {
    let (versions, resolver) = (inquiry.case.versions, inquiry.resolver(side));
    let effects = versions.own_effects(side, read);
    let object = |call: Site<'a>| call.node.child(Role::Receiver).map(|it| it.content_hash());
    let changes_it = |code: &Site<'a>| {
        let mutates =
            || resolver.library_call(*code).is_some_and(|it| it.traits.contains(Traits::MUTATES));
        let writes = |state: &State| {
            matches!(state, State::Field(_))
                && versions.own_effects(side, *code).writes.contains(state)
        };
        match code.kind() {
            Kind::Call if object(*code).is_some() && object(*code) == object(read) => mutates(),
            Kind::Name | Kind::Select => effects.reads.iter().any(writes),
            _ => false,
        }
    };
    // A change after which the loop ends at once is read by nobody.
    let goes_on = |code: &Site<'a>| {
        let last = code.statement().and_then(|it| it.parent()?.children().last());
        last.is_none_or(|it| !matches!(it.kind(), Kind::Break | Kind::Return | Kind::Throw))
    };
    repeated.child(Role::Body)?.subtree().filter(changes_it).find(goes_on)
}
