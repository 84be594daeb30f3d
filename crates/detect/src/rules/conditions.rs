//! Conditions that were merged or split, or turned into expressions.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side};

use super::condition_reader::Reader;
use super::idioms::unmatched;
use super::report::{Reports, arrow, inside, to};
use crate::RefactoringType::*;
use crate::{Element, describe};

pub fn report<'a>(reader: Reader<'_, 'a>, out: &mut Reports<'a>) {
    let found = reader.found;
    let has_if =
        |side: Side| found.bodies[side].statements.iter().any(|it| it.node.kind() == Kind::If);
    if Side::BOTH.into_iter().any(has_if) {
        Side::BOTH.into_iter().for_each(|side| report_regrouped(reader, side, out));
        report_ternaries(reader, out);
    }
}

pub fn quoted<'a>(members: Pair<Member<'a>>, nodes: Pair<Node<'a>>) -> Pair<String> {
    Pair::from_fn(|side| describe::code(members[side].file(), nodes[side]))
}

/// Merge Conditional (`side` is after) and Split Conditional: one `if` tests what several did.
fn report_regrouped<'a>(reader: Reader<'_, 'a>, side: Side, out: &mut Reports<'a>) {
    /// Among more changed conditions than this, the search would be slow and its results chance.
    const MOST: usize = 200;
    let (found, members) = (reader.found, reader.found.members());
    let changed = Pair::from_fn(|side| {
        let statements = found.bodies[side].statements.iter().zip(found.similarities(side));
        let ifs = statements.filter(|(statement, similarity)| {
            statement.node.kind() == Kind::If && *similarity < 0.99
        });
        let tests = |node: Node<'a>| Some(reader.simple_tests(side, node.child(Role::Condition)?));
        ifs.filter_map(|(it, _)| Some((it.node, tests(it.node)?))).take(MOST).collect::<Vec<_>>()
    });
    for &(whole, ref tests) in &changed[side] {
        let mut left = tests.clone();
        let takes_tests = |(_, own): &&(Node<'a>, Vec<u64>)| {
            let fits = own.len() < tests.len() && own.iter().all(|test| left.contains(test));
            left.retain(|test| !fits || !own.contains(test));
            fits
        };
        let parts: Vec<Node<'a>> =
            changed[side.other()].iter().filter(takes_tests).map(|part| part.0).collect();
        let is_own =
            |&part: &Node<'a>| reader.model.are_own(members, Pair::oriented(side, whole, part));
        if parts.len() < 2 || !left.is_empty() || !parts.iter().all(is_own) {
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
fn report_ternaries<'a>(reader: Reader<'_, 'a>, out: &mut Reports<'a>) {
    let (found, members) = (reader.found, reader.found.members());
    let test = |side: Side, node: Node<'a>| {
        node.child(Role::Condition).map(|condition| reader.hash(side, reader.bare(condition).0))
    };
    let gone = unmatched(found, Side::Before, |kind| kind == Kind::If);
    let gone: FxHashMap<_, _> =
        gone.into_iter().rev().map(|it| (test(Side::Before, it), it)).collect();
    let similarities = found.similarities(Side::After);
    // The lone expression of a lambda is listed twice: in its statement, and then by itself.
    let ternaries = found.bodies.after.all_terms().filter(|it| it.node.kind() == Kind::Conditional);
    let ternaries: BTreeMap<_, _> = ternaries.map(|term| (term.node.span(), term)).collect();
    for term in ternaries.into_values() {
        let at = term.statement();
        if similarities[at] < 1.0
            && let Some(&replaced) = gone.get(&test(Side::After, term.node))
            && reader.model.are_own(members, Pair::new(replaced, term.node))
        {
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
