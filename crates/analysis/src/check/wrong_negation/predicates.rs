//! A test that went from an `if` into a call of the library, which asks for it another way round.

use unfactor_ir::{Kind, Node, Pair, Predicate, Role, Side, only};
use unfactor_resolve::Site;

use super::spelling::opposite_operator;
use crate::Severity;
use crate::check::code::are_alike;
use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

/// How two tests of the same things are related.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Same,
    Opposite,
    /// They compare the same operands, and differ at the boundary.
    Near,
}

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let of_loop = inquiry.loops_and_pipelines().find_map(|(side, code)| of_elements(side, code));
    of_loop.or_else(|| demanded(inquiry))
}

/// `code` is a loop on `side`, and a pipeline on the other.
fn of_elements(side: Side, code: Pair<Site<'_>>) -> Option<Slip<'_>> {
    let (repeated, pipeline) = (code[side], code[side.other()]);
    let choice =
        repeated.child(Role::Body)?.children().next().filter(|it| it.kind() == Kind::If)?;
    let (test, then) = (choice.child(Role::Condition)?, choice.child(Role::Then)?);
    let jump = only(then.children()).filter(|_| choice.child(Role::Else).is_none())?;
    let returned =
        jump.child(Role::Value).filter(|it| (jump.kind(), it.kind()) == (Kind::Return, Kind::Bool));
    let is_done_there = jump.subtree().filter(|it| it.kind() == Kind::Call).any(|done| {
        pipeline.subtree().any(|it| it.kind() == Kind::Call && it.text() == done.text())
    });
    pipeline.subtree().filter(|it| it.kind() == Kind::Call).find_map(|call| {
        let predicate = call.library().predicate(call.text())?;
        let asked = lambda_value(call)?;
        let is_same = match relation(Pair::new(test.node, asked.node), are_alike)? {
            Relation::Near => return None,
            relation => relation == Relation::Same,
        };
        let agrees = match (predicate, returned) {
            (Predicate::Keeps(kept), None) if jump.kind() == Kind::Continue => is_same != kept,
            (Predicate::Keeps(kept), None) if is_done_there => is_same == kept,
            (Predicate::Finds { sought, gives }, Some(result)) => {
                let (whole, is_plain) = bare(pipeline.child(Role::Value)?.node);
                let is_returned = pipeline.kind() == Kind::Return && whole == call.node;
                !is_returned
                    || is_same == sought && (gives == is_plain) == (result.text() == "true")
            }
            _ => true,
        };
        let tests = Pair::oriented(side, test, asked);
        let message = format!(
            "`{}` with {} does not choose the elements as the loop's {} does",
            call.text(),
            quote(asked),
            quote(test)
        );
        (!agrees).then(|| negated(tests, Severity::Warning, message, tests.after))
    })
}

/// A test that led to a throw, and is now given to a call which throws unless it holds.
fn demanded<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let is_lone = |side: Side, code: Site<'a>| {
        inquiry.code(side.other()).all(|it| it.node.content_hash() != code.node.content_hash())
    };
    let refusal = |choice: Site<'a>| {
        let throw =
            only(choice.child(Role::Then)?.children()).filter(|it| it.kind() == Kind::Throw);
        throw.and(choice.child(Role::Condition)).filter(|_| is_lone(Side::Before, choice))
    };
    let is_demand = |call: &Site<'a>| {
        call.kind() == Kind::Call
            && call.library().predicate(call.text()) == Some(Predicate::Demands)
            && inquiry.resolver(Side::After).resolve(*call).target.members().is_empty()
            && is_lone(Side::After, *call)
    };
    inquiry.code(Side::After).filter(is_demand).find_map(|call| {
        let new = call.child(Role::Argument)?;
        let related = |old: Site<'a>| {
            Some((old, relation(Pair::new(old.node, new.node), |it| it.same(Node::content_hash))?))
        };
        let choices = inquiry.code(Side::Before).filter(|it| it.kind() == Kind::If);
        let (old, relation) = only(choices.filter_map(refusal).filter_map(related))?;
        let message = format!(
            "`{}` needs the opposite of {}, and {} is not that",
            call.text(),
            quote(old),
            quote(new)
        );
        (relation != Relation::Opposite)
            .then(|| negated(Pair::new(old, new), inquiry.severity(), message, old))
    })
}

/// A slip at the test after, whose fix writes the negation of `meant` there.
fn negated<'a>(
    tests: Pair<Site<'a>>,
    severity: Severity,
    message: String,
    meant: Site<'a>,
) -> Slip<'a> {
    let negation = [replace(tests.after, format!("!({})", meant.source()))];
    Slip::new(tests.after, Some(tests.before), severity, message)
        .fixed_by([fix("Negate the test".to_owned(), negation)])
}

/// All that the lambda of a call does, if that is to give one value.
fn lambda_value(call: Site<'_>) -> Option<Site<'_>> {
    let lambda = only(call.children_in(Role::Argument)).filter(|it| it.kind() == Kind::Lambda)?;
    only(lambda.child(Role::Body)?.children())?.child(Role::Value)
}

fn relation<'a>(tests: Pair<Node<'a>>, are_same: fn(Pair<Node<'a>>) -> bool) -> Option<Relation> {
    let bares = tests.map(bare);
    let (tests, has_same_sign) = (bares.map(|it| it.0), bares.same(|it| it.1));
    let operators = <[&str; 2]>::from(tests.map(Node::text));
    let compares_same = operators.iter().all(|it| opposite_operator(it).is_some())
        && tests
            .before
            .children()
            .zip(tests.after.children())
            .all(|(a, b)| are_same(Pair::new(a, b)));
    let is_flipped = opposite_operator(operators[0]) == Some(operators[1]);
    match (are_same(tests), compares_same) {
        (false, false) => None,
        // A size that is not 0 is above it.
        (false, true) if !is_flipped => {
            operators.iter().all(|it| it.contains(['<', '>'])).then_some(Relation::Near)
        }
        (is_same, _) if is_same == has_same_sign => Some(Relation::Same),
        _ => Some(Relation::Opposite),
    }
}

/// A test without the `!` before it, and whether it had none.
fn bare(test: Node<'_>) -> (Node<'_>, bool) {
    match test.child(Role::Operand).filter(|_| test.is_negation()) {
        Some(operand) => (operand, false),
        None => (test, true),
    }
}
