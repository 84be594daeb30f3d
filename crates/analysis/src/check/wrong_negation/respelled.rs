//! A test that was put in other words, and came to say something else.

use unfactor_detect::RefactoringType::InvertCondition;
use unfactor_ir::{Kind, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use super::spelling::{negated, opposite_operator};
use crate::check::code::keeps_branches;
use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    Side::BOTH.into_iter().find_map(|side| spread(inquiry, side)).or_else(|| opposite(inquiry))
}

/// A negation that went into its brackets or came out, and did not turn the operator rightly.
fn spread<'a>(inquiry: &Inquiry<'_, 'a>, side: Side) -> Option<Slip<'a>> {
    let is_binary = |code: &Site<'a>| code.kind() == Kind::Binary;
    inquiry.lone_code(side).filter(|it| it.node.is_negation()).find_map(|whole| {
        let inner = whole.child(Role::Operand).filter(is_binary)?;
        let mut rivals = inquiry.lone_code(side.other()).filter(is_binary);
        let rival = rivals.find(|it| is_misspread(Pair::new(inner.node, it.node)))?;
        let is_exchange = !rival.node.parent().is_some_and(Node::is_negation);
        let tests = Pair::oriented(side, whole, rival);
        let message =
            format!("{} does not say what {} did", quote(tests.after), quote(tests.before));
        let restore =
            fix("Restore the old test".to_owned(), [replace(tests.after, tests.before.source())]);
        let slip = Slip::new(tests.after, Some(tests.before), inquiry.severity(), message);
        is_exchange.then(|| slip.fixed_by([restore]))
    })
}

/// Whether two operations have opposite operands under one connective, or the same ones in an order
/// that is opposite but for its boundary.
fn is_misspread(operations: Pair<Node<'_>>) -> bool {
    let mut operands = operands(operations);
    let Pair { before: sign, after: other } = operations.map(Node::text);
    match sign {
        "&&" | "||" => sign == other && operands.all(are_opposite),
        "<" | "<=" | ">" | ">=" => {
            let exact = opposite_operator(sign).unwrap_or_default();
            other != exact
                && ["<", "<=", ">", ">="].contains(&other)
                && other[..1] == exact[..1]
                && operands.all(|it| it.same(Node::content_hash))
        }
        _ => false,
    }
}

/// A test in other words that holds when the old one did not, over the same branches.
fn opposite<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.replaced(InvertCondition).find_map(|choices| {
        let tests = choices.map(|it| it.child(Role::Condition)).transpose()?;
        let is_slip = keeps_branches(choices.map(|it| it.node))
            && !is_plain_negation(tests.map(|it| it.node))
            && (tests.same(texts_in) || tests.either(|it| texts_in(it).is_empty()))
            && inquiry.kinds().all(|kind| kind == InvertCondition);
        let message = format!(
            "{} is the opposite of {}, and its branches stayed",
            quote(tests.after),
            quote(tests.before)
        );
        let edit = replace(tests.after, negated(inquiry, tests.after));
        let slip = Slip::new(tests.after, Some(tests.before), inquiry.severity(), message);
        is_slip.then(|| slip.fixed_by([fix("Negate the test".to_owned(), [edit])]))
    })
}

fn texts_in(test: Site<'_>) -> Vec<&str> {
    test.subtree().filter(|it| it.kind() == Kind::String).map(Site::text).collect()
}

/// Whether one of two opposite tests is the other with a `!`, with another operator or name, or with
/// each operand so. That is how a wrong test is mended.
fn is_plain_negation(tests: Pair<Node<'_>>) -> bool {
    let is_turned = tests.same(Node::kind)
        && !tests.same(Node::text)
        && operands(tests).all(|it| it.same(Node::content_hash) || is_plain_negation(it));
    is_turned || are_opposite(tests)
}

fn are_opposite(tests: Pair<Node<'_>>) -> bool {
    let negates = |side: Side| {
        let operand = tests[side].child(Role::Operand).filter(|_| tests[side].is_negation());
        operand.map(Node::content_hash) == Some(tests[side.other()].content_hash())
    };
    Side::BOTH.into_iter().any(negates)
        || opposite_operator(tests.before.text()) == Some(tests.after.text())
            && operands(tests).all(|it| it.same(Node::content_hash))
}

fn operands(operations: Pair<Node<'_>>) -> impl Iterator<Item = Pair<Node<'_>>> {
    let parts = operations.map(Node::children);
    parts.before.zip(parts.after).map(|(one, other)| Pair::new(one, other))
}
