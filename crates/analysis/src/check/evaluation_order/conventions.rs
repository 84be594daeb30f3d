//! Two calls on one object that changed places, and whose names say that their order matters.

use unfactor_detect::RefactoringType::{ExtractVariable, InlineVariable};
use unfactor_flow::{Cause, Difference};
use unfactor_ir::{Kind, Pair, Role, Side, lists_like, words};
use unfactor_resolve::Site;

use crate::check::code::sets_member;
use crate::check::inquiry::Inquiry;

/// Such a difference is not certain, since nothing is known of the code that the calls run.
pub(super) fn crossing<'c, 'a>(inquiry: &Inquiry<'c, 'a>) -> Option<&'c Difference<'a>> {
    let is_telling = |difference: &&Difference<'a>| {
        let calls = Pair::new(difference.sites.after, difference.witness.after).transpose();
        calls.is_some_and(|calls| {
            are_on_one_object(inquiry, calls) && (take_in_turn(calls) || get_and_set(calls))
        })
    };
    let mut crossings = inquiry.comparison.differences.iter().filter(|it| it.cause == Cause::Order);
    crossings.find(is_telling).filter(|_| inquiry.has(&[ExtractVariable, InlineVariable]))
}

fn are_on_one_object<'a>(inquiry: &Inquiry<'_, 'a>, calls: Pair<Site<'a>>) -> bool {
    let holders = calls.map(|call| {
        let receiver = call.child(Role::Receiver).filter(|_| call.kind() == Kind::Call)?;
        inquiry.resolver(Side::After).variable(receiver)
    });
    holders.transpose().is_some_and(|it| it.before == it.after)
}

fn take_in_turn(calls: Pair<Site<'_>>) -> bool {
    calls.both(|call| {
        lists_like(call.library().taking_calls, call.text()) && call.child(Role::Argument).is_none()
    })
}

fn get_and_set(calls: Pair<Site<'_>>) -> bool {
    calls.same(|call| words::split_first(call.text()).1)
        && calls.either(|call| sets_member(call.node))
        && calls.either(|call| call.library().names_query(call.text()))
}
