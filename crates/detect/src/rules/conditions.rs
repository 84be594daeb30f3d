//! Conditions that were merged or split, or turned into expressions.

use std::collections::BTreeMap;

use unfactor_ir::{Kind, Member, Node, Pair, Role, Side};

use super::idioms::unmatched;
use super::report::{Reports, arrow, inside, to};
use crate::RefactoringType::*;
use crate::body::BodyMatch;
use crate::{Element, describe};

pub fn report<'a>(found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    let has_if =
        |side: Side| found.bodies[side].statements.iter().any(|it| it.node.kind() == Kind::If);
    if Side::BOTH.into_iter().any(has_if) {
        Side::BOTH.into_iter().for_each(|side| report_regrouped(found, side, out));
        report_ternaries(found, out);
    }
}

pub fn quoted<'a>(members: Pair<Member<'a>>, nodes: Pair<Node<'a>>) -> Pair<String> {
    Pair::from_fn(|side| describe::code(members[side].file(), nodes[side]))
}

/// The expression under any number of `!`, and whether their number is odd.
pub fn unnegated(mut condition: Node<'_>) -> (Node<'_>, bool) {
    let mut is_negated = false;
    while let Some(operand) = condition
        .child(Role::Operand)
        .filter(|_| condition.kind() == Kind::Unary && condition.text() == "!")
    {
        (condition, is_negated) = (operand, !is_negated);
    }
    (condition, is_negated)
}

/// The hashes of the tests that a condition joins or negates, however they nest.
fn simple_tests(condition: Node<'_>) -> Vec<u64> {
    let is_logical = |node: Node<'_>| {
        matches!((node.kind(), node.text()), (Kind::Binary, "&&" | "||") | (Kind::Unary, "!"))
    };
    leaves(condition, is_logical).map(Node::content_hash).collect()
}

/// The topmost nodes of an expression that are not of the sort that `joins` them.
pub fn leaves<'a>(
    expression: Node<'a>,
    joins: impl Fn(Node<'a>) -> bool + Copy,
) -> impl Iterator<Item = Node<'a>> {
    let is_inner = move |node: Node<'a>| node.parent().is_some_and(|parent| !joins(parent));
    expression.subtree_without(is_inner).filter(move |&node| !joins(node))
}

/// Merge Conditional (`side` is after) and Split Conditional: one `if` tests what several did.
fn report_regrouped<'a>(found: &BodyMatch<'a>, side: Side, out: &mut Reports<'a>) {
    /// Among more changed conditions than this, the search would be slow and its results chance.
    const MOST: usize = 200;
    let members = found.members();
    let changed = Pair::from_fn(|side| {
        let statements = found.bodies[side].statements.iter().zip(found.similarities(side));
        let ifs = statements.filter(|(statement, similarity)| {
            statement.node.kind() == Kind::If && *similarity < 0.99
        });
        ifs.filter_map(|(statement, _)| {
            Some((statement.node, statement.node.child(Role::Condition)?))
        })
        .take(MOST)
        .collect::<Vec<_>>()
    });
    for &(whole, condition) in &changed[side] {
        let tests = simple_tests(condition);
        let mut left = tests.clone();
        let takes_tests = |&&(_, part): &&(Node<'a>, Node<'a>)| {
            let own = simple_tests(part);
            let fits = own.len() < tests.len() && own.iter().all(|test| left.contains(test));
            left.retain(|test| !fits || !own.contains(test));
            fits
        };
        let parts: Vec<Node<'a>> =
            changed[side.other()].iter().filter(takes_tests).map(|part| part.0).collect();
        if parts.len() < 2 || !left.is_empty() {
            continue;
        }
        let many = describe::list(
            parts.iter().map(|&part| describe::code(members[side.other()].file(), part)),
        );
        let texts = Pair::oriented(side, describe::code(members[side].file(), whole), many);
        let report = out.add_within(
            Pair::new(SplitConditional, MergeConditional)[side],
            members.after,
            &to(texts.as_ref()),
            &arrow(texts.as_ref()),
        );
        let roles = Pair::new("original conditional", "new conditional");
        report.at(side, Element::InMember(members[side], whole), roles[side]);
        for part in parts {
            report.at(
                side.other(),
                Element::InMember(members[side.other()], part),
                roles[side.other()],
            );
        }
        report.inside(members, "method declaration with changed conditionals");
    }
}

/// Replace Conditional With Ternary: a new conditional expression has the test of an `if` that is gone.
fn report_ternaries<'a>(found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    let members = found.members();
    let test = |node: Node<'a>| {
        node.child(Role::Condition).map(|condition| unnegated(condition).0.content_hash())
    };
    let gone = unmatched(found, Side::Before, |kind| kind == Kind::If);
    let similarities = found.similarities(Side::After);
    // The lone expression of a lambda is listed twice: in its statement, and then by itself.
    let ternaries = found.bodies.after.all_terms().filter(|it| it.node.kind() == Kind::Conditional);
    let ternaries: BTreeMap<_, _> = ternaries.map(|term| (term.node.span(), term)).collect();
    for term in ternaries.into_values() {
        let at = term.statement();
        let mut statements = gone.iter().take_while(|_| similarities[at] < 1.0);
        if let Some(&replaced) = statements.find(|&&node| test(node) == test(term.node)) {
            let nodes = Pair::new(replaced, found.bodies.after.statements[at].node);
            let texts = quoted(members, nodes);
            out.add_within(
                ReplaceConditionalWithTernary,
                members.after,
                &to(texts.as_ref()),
                &texts.before,
            )
            .between(inside(members, nodes), ["original conditional", "ternary conditional"])
            .inside(members, "method declaration with ternary conditional");
        }
    }
}
