//! Refactorings of tests, told by the vocabulary of each language's test frameworks.

use std::collections::BTreeMap;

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

/// Parameterize Test, for the test that a parameterized one continues, and for the removed ones
/// that it covers best. A test that continues none must cover several.
pub fn report_parameterized<'a>(model: &Model<'a>, out: &mut Reports<'a>) {
    let continued = model.links.iter().map(|link| link.members).filter(|&it| gains_parameters(it));
    let mut sources: BTreeMap<Member<'a>, Vec<Member<'a>>> = model
        .loose_members(Side::After)
        .filter(|&it| is_parameterized(it))
        .map(|it| (it, Vec::new()))
        .collect();
    continued.for_each(|tests| sources.entry(tests.after).or_default().push(tests.before));
    let tests: Vec<_> = sources.keys().copied().collect();
    for old in model.loose_members(Side::Before).filter(|old| old.body().is_some()) {
        let pairs = tests.iter().map(|&test| Pair::new(old, test));
        let near =
            pairs.filter(|&it| model.are_same_owner(it.map(Owner::of)) && gains_parameters(it));
        let matches = near.map(|tests| model.match_bodies(tests));
        let best =
            matches.max_by(|a, b| a.coverage(Side::Before).total_cmp(&b.coverage(Side::Before)));
        if let Some(found) = best.filter(|found| found.coverage(Side::Before) >= 0.6) {
            sources.entry(found.members().after).or_default().push(old);
        }
    }
    for (test, olds) in sources {
        if olds.len() > 1 || model.is_linked(Side::After, test) {
            olds.into_iter().for_each(|old| add_parameterized(Pair::new(old, test), out));
        }
    }
}

/// A test that had its parameters before only changed its framework.
fn gains_parameters(tests: Pair<Member<'_>>) -> bool {
    let counts = tests.map(|test| test.parameters().count());
    counts.before < counts.after && tests.map(is_parameterized) == Pair::new(false, true)
}

fn add_parameterized<'a>(tests: Pair<Member<'a>>, out: &mut Reports<'a>) {
    let test = tests.after;
    let text = format!("{} in class {}", to(tests.map(describe::method)), describe::owner(test));
    let summary = format!(
        "{} in {}",
        arrow(describe::told_apart(tests, tests.map(describe::short))),
        describe::short_class(test.class)
    );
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
            // Another assertion in its place is another expectation.
            let is_run_by_it = |old: Node<'a>| {
                let code = old.child(Role::Value).filter(|_| old.kind() == Kind::Evaluate);
                let code = code.map(|code| code.child(Role::Right).unwrap_or(code));
                code.is_some_and(|code| call.subtree().skip(1).any(|it| it.text() == code.text()))
            };
            let mut wrapped = found
                .links
                .iter()
                .map(|link| found.nodes(link))
                .filter(|nodes| call.contains(nodes.after) || nodes.after.contains(call));
            if let Some(nodes) = wrapped
                .find(|nodes| call.contains(nodes.after) || is_run_by_it(nodes.before))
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
    let is_new = |call: &Node<'a>| {
        calls(Side::Before, words.assumptions).all(|old| old.content_hash() != call.content_hash())
    };
    for call in calls(Side::After, words.assumptions).filter(is_new) {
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
