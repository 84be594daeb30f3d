//! Conditions that were inverted, merged or split, or turned into expressions.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, hash_text, mix};

use super::idioms::unmatched;
use super::report::{Reports, arrow, inside, to};
use crate::RefactoringType::*;
use crate::body::{BodyMatch, is_variable_use};
use crate::matching::Model;
use crate::{Element, describe};

pub fn report<'a>(model: &Model<'a>, found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    let members = found.members();
    let linked =
        found.links.iter().filter(|link| link.similarity < 1.0).map(|link| found.nodes(link));
    let opposite = linked.chain(unlinked_tests(found)).filter(|&statements| {
        statements.either(|node| node.kind() == Kind::If)
            && statements.map(condition_of).transpose().is_some_and(are_opposite)
            && !keeps_negation(model, found, statements)
    });
    let is_named = |statement: Node<'a>| {
        let test = condition_of(statement).map(|condition| unnegated(condition).0);
        let mut calls = model.extractions.iter().flat_map(|extracted| &extracted.calls);
        test.is_some_and(|test| test.binding().is_some() || calls.any(|call| call.1 == test))
    };
    // A test that went into a local or a method does not show that it is the opposite.
    let swapped = swapped_branches(found).into_iter().filter(|tests| tests.either(is_named));
    for statements in opposite.chain(swapped) {
        if model.are_own(members, statements) {
            // An inlined test stands for the value that was returned.
            let inlined =
                condition_of(statements.after).filter(|_| statements.before.kind() == Kind::Return);
            let texts =
                quoted(members, Pair { after: inlined.unwrap_or(statements.after), ..statements });
            out.add_within(
                InvertCondition,
                members.after,
                &to(texts.as_ref()),
                &arrow(texts.as_ref()),
            )
            .between(inside(members, statements), ["original conditional", "inverted conditional"])
            .inside(members, "method declaration with inverted conditional");
        }
    }
    if found
        .bodies
        .as_ref()
        .either(|body| body.statements.iter().any(|s| s.node.kind() == Kind::If))
    {
        Side::BOTH.into_iter().for_each(|side| report_regrouped(found, side, out));
        report_ternaries(found, out);
    }
}

/// The pairs of `if`s that have no link and test the same operands.
fn unlinked_tests<'a>(found: &BodyMatch<'a>) -> Vec<Pair<Node<'a>>> {
    let tested = |statement: Node<'a>| {
        let test = unnegated(statement.child(Role::Condition)?).0;
        let operands = test.children().map(Node::content_hash).reduce(mix);
        Some(operands.unwrap_or(test.content_hash()))
    };
    let tests = Pair::from_fn(|side| unmatched(found, side, |kind| kind == Kind::If));
    let mut waiting: FxHashMap<u64, Node<'a>> =
        tests.after.into_iter().filter_map(|after| Some((tested(after)?, after))).collect();
    let pair = |before| Some(Pair::new(before, waiting.remove(&tested(before)?)?));
    tests.before.into_iter().filter_map(pair).collect()
}

/// The pairs of `if`s that test something else, and of which each branch has code of the other's
/// opposite branch.
fn swapped_branches<'a>(found: &BodyMatch<'a>) -> Vec<Pair<Node<'a>>> {
    let mut crossings: BTreeMap<Pair<usize>, [bool; 3]> = BTreeMap::new();
    for link in &found.links {
        let statements = Pair::from_fn(|side| &found.bodies[side].statements[link.at[side]]);
        let way = match [statements.before.branch, statements.after.branch] {
            [Role::Then, Role::Else] => 0,
            [Role::Else, Role::Then] => 1,
            _ => 2,
        };
        if let Some(parents) = statements.map(|statement| statement.parent).transpose() {
            crossings.entry(parents).or_default()[way] = true;
        }
    }
    let swapped = crossings.into_iter().filter(|(_, ways)| *ways == [true, true, false]);
    let tests = swapped.map(|(at, _)| Pair::from_fn(|side| found.bodies[side].root(at[side])));
    tests.filter(|tests| !tests.same(|test| test.hash)).map(|it| it.map(|test| test.node)).collect()
}

pub fn quoted<'a>(members: Pair<Member<'a>>, nodes: Pair<Node<'a>>) -> Pair<String> {
    Pair::from_fn(|side| describe::code(members[side].file(), nodes[side]))
}

fn condition_of(statement: Node<'_>) -> Option<Node<'_>> {
    match statement.kind() {
        Kind::If => statement.child(Role::Condition),
        Kind::Return => statement.child(Role::Value),
        _ => None,
    }
}

/// The expression under any number of `!`, and whether their number is odd.
fn unnegated(mut condition: Node<'_>) -> (Node<'_>, bool) {
    let mut is_negated = false;
    while let Some(operand) = condition
        .child(Role::Operand)
        .filter(|_| condition.kind() == Kind::Unary && condition.text() == "!")
    {
        (condition, is_negated) = (operand, !is_negated);
    }
    (condition, is_negated)
}

/// The operands of a chain of `&&` or of `||`; any other condition is its own.
fn operands(condition: Node<'_>) -> Vec<Node<'_>> {
    let is_link = |node: Node<'_>| {
        node.kind() == Kind::Binary
            && matches!(node.text(), "&&" | "||")
            && node.text() == condition.text()
    };
    let inner = |node: Node<'_>| node.parent().is_some_and(|parent| !is_link(parent));
    condition.subtree_without(inner).filter(|&node| !is_link(node)).collect()
}

fn are_opposite(conditions: Pair<Node<'_>>) -> bool {
    const OPPOSITES: [[&str; 2]; 4] = [["==", "!="], ["===", "!=="], ["<", ">="], [">", "<="]];
    let Pair { before: (before, was_negated), after: (after, is_negated) } =
        conditions.map(unnegated);
    let operators = Pair::new(before, after)
        .map(|node| if node.kind() == Kind::Binary { node.text() } else { "" });
    let flipped = |[one, other]: [&str; 2]| {
        operators == Pair::new(one, other) || operators == Pair::new(other, one)
    };
    if flipped(["&&", "||"]) && was_negated == is_negated {
        let has_opposite = |&operand: &Node<'_>| {
            operands(after).into_iter().any(|other| are_opposite(Pair::new(operand, other)))
        };
        return 2 * operands(before).iter().filter(|operand| has_opposite(operand)).count()
            > operands(before).len();
    }
    if OPPOSITES.into_iter().any(flipped) {
        return was_negated == is_negated && have_same_subject(before, after);
    }
    was_negated != is_negated
        && before.kind() == after.kind()
        && before.text() == after.text()
        && have_same_subject(before, after)
}

/// Whether two tests are about the same thing, judged by the first name in each.
fn have_same_subject(before: Node<'_>, after: Node<'_>) -> bool {
    let subject = |test: Node<'_>| {
        test.subtree().find(|node| is_variable_use(*node)).map(|node| hash_text(node.text()))
    };
    subject(before) == subject(after)
        || (before.kind() != Kind::Binary && before.text() == after.text())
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
        let tests: Vec<u64> = operands(condition)
            .into_iter()
            .map(|operand| unnegated(operand).0.content_hash())
            .collect();
        let mut left = tests.clone();
        let takes_tests = |&&(_, part): &&(Node<'a>, Node<'a>)| {
            let own: Vec<u64> = operands(part)
                .into_iter()
                .map(|operand| unnegated(operand).0.content_hash())
                .collect();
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

/// Whether `!x` became `!f()`, with `f` returning `x`, or the reverse.
fn keeps_negation<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    statements: Pair<Node<'a>>,
) -> bool {
    let is_negation = |node: Node<'a>| node.kind() == Kind::Unary && node.text() == "!";
    let returns = Side::BOTH.into_iter().find(|&side| statements[side].kind() == Kind::Return);
    let mut calls = model.extractions.iter().flat_map(|it| it.matches.iter().zip(&it.calls));
    returns.is_some_and(|side| {
        statements[side.other()].child(Role::Condition).is_some_and(is_negation)
    }) && calls.any(|(other, (_, call))| {
        std::ptr::eq(other, found) && call.parent().is_some_and(is_negation)
    })
}
