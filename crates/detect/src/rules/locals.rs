//! Extract Variable and Inline Variable: a local that only one version has holds a value that the
//! other version computes in place.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Node, Pair, Role, Side};

use super::report::Reports;
use crate::RefactoringType::*;
use crate::body::{BodyMatch, Relation, is_variable_use};
use crate::matching::Model;
use crate::{Element, describe};

/// How alike a local's value must be to the code that it replaced.
const LIKE_REPLACED_CODE: f32 = 0.62;
/// How alike the statements must be in which the one stands for the other.
const LIKE_STATEMENTS: f32 = 0.6;

pub fn report<'a>(model: &Model<'a>, found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    let members = found.bodies.as_ref().map(|body| body.member);
    // What a host declares outside the code that was extracted is for the host's own match to say.
    let is_judged = |side: &Side| model.is_whole(found) || !model.is_linked(*side, members[*side]);
    for side in Side::BOTH.into_iter().filter(is_judged) {
        let mut replaced = by_use(found, side);
        replaced.extend(by_value(model, found, side));
        replaced.retain(|&(variable, _)| {
            !model.has_counterpart(variable) && members[side].node.contains(variable)
        });
        replaced.extend(casts_turned_patterns(found).filter(|_| side == Side::Before));
        for (variable, value) in replaced {
            if !model.are_own(members, Pair::oriented(side, variable, value)) {
                continue;
            }
            let member = members[side].around(variable);
            let (kind, role) = Pair::new(
                (InlineVariable, "inlined variable declaration"),
                (ExtractVariable, "extracted variable declaration"),
            )[side];
            out.add_within(kind, member, &describe::variable(member, variable), variable.text())
                .at(side, Element::InMember(member, variable), role)
                .at(
                    side.other(),
                    Element::InMember(members[side.other()], value),
                    "value of the variable",
                )
                .inside(members, "method declaration with changed variables");
        }
    }
}

/// The locals that are used where the other version has their value, each with that value.
fn by_use<'a>(found: &BodyMatch<'a>, side: Side) -> Vec<(Node<'a>, Node<'a>)> {
    let links = found.links_with_steps().filter(|(link, _)| link.similarity >= LIKE_STATEMENTS);
    let replaced = links.flat_map(|(_, steps)| steps).filter_map(|step| {
        let (variable, other) = (step.nodes[side].binding()?, step.nodes[side.other()]);
        let value = variable.child(Role::Value);
        let stands_for_value = match step.relation {
            Relation::Defined { side: defined, similarity } => {
                defined == side
                    && (similarity >= LIKE_REPLACED_CODE || other.kind() == Kind::Cast)
                    && (value.is_some() || is_pattern(variable))
            }
            // A local copy of a field may have the field's name.
            Relation::Variables => {
                other.binding().is_none()
                    && value.is_some_and(|v| is_variable_use(v) && v.text() == other.text())
            }
            _ => false,
        };
        stands_for_value.then_some((variable, other))
    });
    replaced.collect()
}

/// The locals whose value the other version has in a statement that changed or is gone.
fn by_value<'a>(model: &Model<'a>, found: &BodyMatch<'a>, side: Side) -> Vec<(Node<'a>, Node<'a>)> {
    let (other, method) = (side.other(), found.bodies[side].member);
    let is_new = |node: &Node<'a>| {
        node.kind() == Kind::Local && !model.has_counterpart(*node) && node.uses().next().is_some()
    };
    let locals: Vec<Node<'a>> = method.node.subtree().filter(is_new).collect();
    if locals.is_empty() || !model.is_whole(found) {
        return Vec::new();
    }
    let is_computed =
        |value: &Node<'a>| value.size() > 2 || matches!(value.kind(), Kind::Call | Kind::Select);
    let is_in_place = |value: &Node<'a>| {
        value.role() != Role::Value || value.parent().is_none_or(|p| p.kind() != Kind::Local)
    };
    let mut counterparts: FxHashMap<Node<'a>, Node<'a>> = FxHashMap::default();
    let mut kept = rustc_hash::FxHashSet::default();
    for (link, steps) in found.links_with_steps() {
        for step in steps
            .iter()
            .filter(|step| step.relation == Relation::Paired && step.nodes.same(Node::text))
        {
            counterparts
                .extend((link.similarity >= 0.75).then_some((step.nodes[side], step.nodes[other])));
            kept.extend(
                (step.nodes.same(Node::content_hash) && is_in_place(&step.nodes[side]))
                    .then_some(step.nodes[other]),
            );
        }
    }
    let terms = found.bodies[other].all_terms().map(|term| term.node);
    let lost: FxHashMap<u64, Node<'a>> = terms
        .filter(|node| !kept.contains(node) && !model.is_carried(*node))
        .map(|node| (node.content_hash(), node))
        .collect();
    let replaced = |variable: Node<'a>| {
        let value = variable.child(Role::Value).filter(is_computed)?;
        let code = counterparts.get(&value).or_else(|| lost.get(&value.content_hash()));
        code.copied().filter(is_in_place).map(|code| (variable, code))
    };
    locals.into_iter().filter_map(replaced).collect()
}

/// `T x = (T) y` that became the pattern `y instanceof T x` has no declaration of its own any more.
fn casts_turned_patterns<'a>(found: &BodyMatch<'a>) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
    let is_cast = |variable: Node<'a>| {
        variable.child(Role::Value).is_some_and(|value| value.kind() == Kind::Cast)
    };
    let turned =
        found.variables.iter().filter(move |pair| is_cast(pair.before) && is_pattern(pair.after));
    turned.map(|pair| (pair.before, pair.after))
}

fn is_pattern(variable: Node<'_>) -> bool {
    variable.role() == Role::Label
}
