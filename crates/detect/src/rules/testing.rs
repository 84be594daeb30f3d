//! Refactorings of tests, told by the vocabulary of each language's test frameworks.

use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, TestVocabulary};

use super::conditions::quoted;
use super::idioms::unmatched;
use super::report::{Reports, arrow, inside, to};
use crate::RefactoringType::*;
use crate::body::BodyMatch;
use crate::describe;
use crate::matching::{Model, Owner};

fn vocabulary(member: Member<'_>) -> &'static TestVocabulary {
    member.file().profile().testing
}

fn is_call_of(node: Node<'_>, names: &[&str]) -> bool {
    let is_named = |name: &&str| match name.split_once('.') {
        Some((receiver, name)) => {
            node.text() == name && node.child(Role::Receiver).is_some_and(|r| r.text() == receiver)
        }
        None => node.text() == *name,
    };
    node.kind() == Kind::Call && names.iter().any(is_named)
}

fn is_parameterized(test: Member<'_>) -> bool {
    test.is_marked(vocabulary(test).parameterized)
}

/// Parameterize Test, for the test that a parameterized one continues, and for each removed one
/// that it covers. A test that continues none must cover several.
pub fn report_parameterized<'a>(model: &Model<'a>, out: &mut Reports<'a>) {
    let continued = model.links.iter().map(|link| (Some(link.members.before), link.members.after));
    let new = model.loose_members(Side::After).map(|test| (None, test));
    for (forerunner, test) in continued.chain(new).filter(|it| is_parameterized(it.1)) {
        // A test that had its parameters before only changed its framework.
        let gains_parameters = |old: Member<'a>| {
            !is_parameterized(old) && old.parameters().count() < test.parameters().count()
        };
        if !forerunner.is_none_or(gains_parameters) {
            continue;
        }
        let is_covered = |&old: &Member<'a>| {
            let tests = Pair::new(old, test);
            model.are_same_owner(tests.map(Owner::of))
                && old.body().is_some()
                && gains_parameters(old)
                && model.match_bodies(tests).coverage(Side::Before) >= 0.6
        };
        let covered: Vec<_> = model.loose_members(Side::Before).filter(is_covered).collect();
        if forerunner.is_some() || covered.len() > 1 {
            covered
                .into_iter()
                .chain(forerunner)
                .for_each(|old| add_parameterized(Pair::new(old, test), out));
        }
    }
}

fn add_parameterized<'a>(tests: Pair<Member<'a>>, out: &mut Reports<'a>) {
    let test = tests.after;
    let text = format!("{} in class {}", to(tests.map(describe::method)), describe::owner(test));
    let summary =
        format!("{} in {}", arrow(tests.map(describe::short)), describe::short_class(test.class));
    out.add(ParameterizeTest, text, summary).inside(tests, "parameterized test declaration");
}

pub fn report<'a>(model: &Model<'a>, found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    let members = found.members();
    let words = vocabulary(members.after);
    let calls = |side: Side, names: &'static [&'static str]| {
        let nodes = found.bodies[side].all_terms().map(|term| term.node);
        nodes.filter(move |&node| is_call_of(node, names))
    };
    // The code that an inlined method went into may have had the assertion all along.
    let is_inlined = !model.is_whole(found) && model.is_linked(Side::After, members.after);
    for (kind, names) in
        [(AssertThrows, words.assert_throws), (AssertTimeout, words.assert_timeout)]
    {
        for call in calls(Side::After, names).filter(|&call| !is_inlined && !model.is_carried(call))
        {
            let was_inside = |old: Node<'a>| {
                old.subtree().chain(old.ancestors()).any(|node| is_call_of(node, names))
            };
            let mut wrapped = found
                .links
                .iter()
                .map(|link| found.nodes(link))
                .filter(|nodes| call.contains(nodes.after) || nodes.after.contains(call));
            if let Some(nodes) = wrapped
                .find(|nodes| call.contains(nodes.after) || nodes.before.kind() == Kind::Evaluate)
                .filter(|nodes| !was_inside(nodes.before))
            {
                out.add_within(
                    kind,
                    members.after,
                    &describe::code(members.after.file(), call),
                    call.text(),
                )
                .between(
                    inside(members, Pair::new(nodes.before, call)),
                    ["original code", "assertion around the code"],
                )
                .inside(members, "method declaration with introduced assertion");
            }
        }
    }
    for call in calls(Side::After, words.assumptions) {
        let tests_same = |old: &Node<'a>| {
            let tested = old
                .child(Role::Condition)
                .map(|condition| condition.child(Role::Operand).unwrap_or(condition));
            tested.is_some_and(|tested| {
                call.subtree().any(|node| node.content_hash() == tested.content_hash())
            })
        };
        if let Some(old) =
            unmatched(found, Side::Before, |kind| kind == Kind::If).into_iter().find(tests_same)
        {
            let nodes = Pair::new(old, call);
            let texts = quoted(members, nodes);
            out.add_within(
                ReplaceConditionalWithAssumption,
                members.after,
                &to(texts.as_ref()),
                &arrow(texts.as_ref()),
            )
            .between(inside(members, nodes), ["original conditional", "assumption"])
            .inside(members, "method declaration with introduced assumption");
        }
    }
}
