//! One way of writing something replaced by another: loops and pipelines, type arguments and
//! diamonds, handlers and resources.

use rustc_hash::FxHashSet;
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, type_text};

use super::conditions::quoted;
use super::report::{Reports, arrow, inside, to};
use crate::RefactoringType::*;
use crate::body::{BodyMatch, Relation, is_variable_use};
use crate::matching::{Model, may_be_method_group};
use crate::{Element, describe};

pub fn report<'a>(model: &Model<'a>, found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    let members = found.members();
    for side in Side::BOTH {
        report_pipelines(model, found, side, out);
    }
    report_catches(model, found, out);
    report_resources(model, found, out);
    for step in found.steps().filter(|step| {
        step.relation == Relation::Paired && step.nodes.both(|node| node.kind() == Kind::New)
    }) {
        let Some(types) = step.nodes.map(|creation| creation.child(Role::Type)).transpose() else {
            continue;
        };
        let texts = types.map(Node::text);
        if texts.same(type_text::base)
            && model.are_own(members, step.nodes)
            && texts.after.ends_with("<>")
            && !type_text::arguments(texts.before).is_empty()
        {
            out.add_within(
                ReplaceGenericWithDiamond,
                members.after,
                &format!("{} with {}", texts.before, texts.after),
                &arrow(texts),
            )
            .between(inside(members, types), ["original generic type", "diamond type"])
            .inside(members, "method declaration with diamond type");
        }
    }
}

/// The statements of a side that took part, and are not linked to one of their own kind.
pub fn unmatched<'a>(
    found: &BodyMatch<'a>,
    side: Side,
    is_sort: fn(Kind) -> bool,
) -> Vec<Node<'a>> {
    let statements = found.bodies[side].statements.iter().zip(&found.open[side]);
    let open = statements.filter(|(_, is_open)| **is_open).map(|(statement, _)| statement.node);
    let mut wanted: Vec<Node<'a>> = open.filter(|node| is_sort(node.kind())).collect();
    if !wanted.is_empty() {
        let links = found.links.iter().map(|link| found.nodes(link));
        let kept: FxHashSet<Node<'a>> = links
            .filter(|nodes| nodes.both(|node| is_sort(node.kind())))
            .map(|nodes| nodes[side])
            .collect();
        wanted.retain(|node| !kept.contains(node));
    }
    wanted
}

/// The counterparts of the statements in or below `node`.
pub fn counterparts<'a>(found: &BodyMatch<'a>, side: Side, node: Node<'a>) -> Vec<Node<'a>> {
    let links = found.links.iter().map(|link| found.nodes(link));
    links.filter(|nodes| node.contains(nodes[side])).map(|nodes| nodes[side.other()]).collect()
}

/// What a loop walks, and what that is a view of: `map.entrySet()` and `map`.
fn sources_of(repeated: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let cursor = || repeated.child(Role::Init)?.child(Role::Variable)?.child(Role::Value);
    let walked =
        repeated.child(Role::Value).or_else(|| cursor().filter(|it| it.kind() == Kind::Call));
    let is_view =
        |call: &Node<'_>| call.kind() == Kind::Call && call.child(Role::Argument).is_none();
    walked.into_iter().chain(walked.filter(is_view).and_then(|view| view.child(Role::Receiver)))
}

/// A loop of `side` whose code the other version runs through a pipeline.
fn report_pipelines<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    side: Side,
    out: &mut Reports<'a>,
) {
    let (members, other) = (found.members(), side.other());
    let loops = unmatched(found, side, Kind::is_loop);
    if loops.is_empty() {
        return;
    }
    let (body, calls) = (&found.bodies[other], members[other].file().profile().pipeline_calls);
    let is_stage = |node: Node<'a>| {
        let is_code = |argument: Node<'a>| {
            matches!(argument.kind(), Kind::Lambda | Kind::MethodReference)
                || may_be_method_group(members[other].file(), argument)
        };
        let takes_code = node.kind() == Kind::Call && node.children_in(Role::Argument).any(is_code);
        (takes_code || node.kind() == Kind::Opaque) && calls.contains(&node.text())
    };
    let similarities = found.similarities(other);
    let is_pipeline = |at: &usize| {
        found.open[other][*at]
            && similarities[*at] < 0.9
            && body.root(*at).subtree().any(|term| is_stage(term.node))
    };
    let mut pipelines: Vec<usize> = (0..body.statements.len()).filter(is_pipeline).collect();
    for repeated in loops {
        let moved = counterparts(found, side, repeated);
        let sources: Vec<_> = sources_of(repeated).map(Node::content_hash).collect();
        let fit = |at: usize| {
            let shares_source =
                body.root(at).subtree().any(|term| sources.contains(&term.node.content_hash()));
            let holds =
                moved.iter().filter(|&&node| body.statements[at].node.contains(node)).count();
            2 * usize::from(shares_source) + usize::from(holds > 0 && 2 * holds >= moved.len())
        };
        let Some(best) = (0..pipelines.len())
            .rev()
            .max_by_key(|&rank| fit(pipelines[rank]))
            .filter(|&rank| fit(pipelines[rank]) > 0)
        else {
            continue;
        };
        let nodes = Pair::oriented(side, repeated, body.statements[pipelines.remove(best)].node);
        if !model.are_own(members, nodes) {
            continue;
        }
        let texts = quoted(members, nodes);
        let kind = Pair::new(ReplaceLoopWithPipeline, ReplacePipelineWithLoop)[side];
        out.add_within(
            kind,
            members.after,
            &format!("{} with {}", texts.before, texts.after),
            &texts[side],
        )
        .between(inside(members, nodes), Pair::oriented(side, "loop code", "pipeline code").into())
        .inside(members, "method declaration with replaced code");
    }
}

/// Merge Catch: one handler catches the types that several did.
fn report_catches<'a>(model: &Model<'a>, found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    let members: Pair<Member<'a>> = found.members();
    let caught = |handler: Node<'a>| {
        handler.child(Role::Variable).and_then(Node::type_text).unwrap_or_default().split('|')
    };
    for attempts in found.links.iter().map(|link| found.nodes(link)).filter(|nodes| {
        nodes.both(|node| node.kind() == Kind::Try) && model.are_own(members, *nodes)
    }) {
        for merged in
            attempts.after.children_in(Role::Catch).filter(|&handler| caught(handler).count() > 1)
        {
            let is_part = |handler: &Node<'a>| {
                caught(*handler).all(|name| caught(merged).any(|other| other == name))
            };
            let parts: Vec<_> = attempts.before.children_in(Role::Catch).filter(is_part).collect();
            if parts.len() > 1 {
                let many = describe::list(
                    parts.iter().map(|&part| describe::code(members.before.file(), part)),
                );
                let texts = Pair::new(many, describe::code(members.after.file(), merged));
                let report = out.add_within(
                    MergeCatch,
                    members.after,
                    &to(texts),
                    &caught(merged).collect::<Vec<_>>().join(" | "),
                );
                for part in parts {
                    report.at(
                        Side::Before,
                        Element::InMember(members.before, part),
                        "original catch block",
                    );
                }
                report
                    .at(Side::After, Element::InMember(members.after, merged), "merged catch block")
                    .inside(members, "method declaration with merged catch blocks");
            }
        }
    }
}

/// Try With Resources: a variable that was declared as any other, or closed by hand, is now a resource.
fn report_resources<'a>(model: &Model<'a>, found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    let members = found.members();
    let declared = found.variables.iter().copied().filter(|variables| {
        variables.before.kind() == Kind::Local
            && variables.before.role() != Role::Resource
            && !variables.before.has(Flags::RESOURCE)
            && variables.after.role() == Role::Resource
    });
    for nodes in declared.chain(closed_by_hand(found)).filter(|it| model.are_own(members, *it)) {
        let Some(attempt) = nodes.after.parent() else { continue };
        out.add_within(
            TryWithResources,
            members.after,
            &describe::code(members.after.file(), attempt),
            nodes.after.text(),
        )
        .between(
            inside(members, Pair::new(nodes.before, attempt)),
            ["original code", "try with resources"],
        )
        .inside(members, "method declaration with try with resources");
    }
}

/// The calls on a variable that a `finally` lost, each with the resource that now names the variable.
fn closed_by_hand<'a>(found: &BodyMatch<'a>) -> Vec<Pair<Node<'a>>> {
    let resources = found.members().after.node.subtree();
    let named = resources.filter(|it| it.role() == Role::Resource && is_variable_use(*it));
    let closing = |resource: Node<'a>| {
        let is_on_it = |call: &Node<'a>| {
            call.kind() == Kind::Call
                && call.child(Role::Argument).is_none()
                && call.child(Role::Receiver).is_some_and(|it| it.text() == resource.text())
                && call.ancestors().any(|outer| outer.role() == Role::Finally)
        };
        let lost = unmatched(found, Side::Before, |kind| kind == Kind::Evaluate);
        let call = lost.into_iter().filter_map(|it| it.child(Role::Value)).find(is_on_it)?;
        Some(Pair::new(call, resource))
    };
    named.filter_map(closing).collect()
}
