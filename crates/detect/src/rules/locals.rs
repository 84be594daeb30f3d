//! Extract Variable and Inline Variable: a local that only one version has holds a value that the
//! other version computes in place.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Node, Pair, Role, Side};

use super::report::Reports;
use crate::RefactoringType::*;
use crate::body::{BodyMatch, Relation, Step, is_variable_use};
use crate::matching::Model;
use crate::{Element, describe};

/// What speaks for a local standing for code of the other version.
#[derive(Debug, Default)]
struct Likeness {
    /// How alike its value is to the code in whose place it is used, at best.
    value: f32,
    exact: bool,
    /// The similarity of the statements in which that is so.
    statement: f32,
    /// The replaced code is a part of its value.
    contains: bool,
    contained: bool,
    /// The share of its uses that replace its value.
    explained: f32,
    used_linked: f32,
    /// The other version has its value in a statement that changed or is gone.
    value_lost: bool,
    /// Its declaration is linked to a statement with the value in place.
    value_paired: f32,
    declaration: f32,
    value_size: f32,
    replaced_size: f32,
    replaces_local: bool,
    replaces_field: bool,
    replaces_literal: bool,
    replaces_cast: bool,
    replaces_initialiser: bool,
    replaces_statement: bool,
    uses: usize,
    reassigned: bool,
    uninitialised: bool,
    pattern: bool,
    looped: bool,
    namesake: bool,
    is_whole: bool,
    inlined: bool,
    coverage: f32,
    coverage_other: f32,
}

impl Likeness {
    fn is_convincing(&self) -> bool {
        let by_use = self.statement >= 0.6
            && (self.value >= 0.62 || self.replaces_cast && self.value > 0.0)
            && !self.uninitialised;
        let by_value =
            self.is_whole && self.uses > 0 && (self.value_lost || self.value_paired >= 0.75);
        by_use || by_value
    }
}

pub fn report<'a>(model: &Model<'a>, found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    let members = found.bodies.as_ref().map(|body| body.member);
    // What a host declares outside the code that was extracted is for the host's own match to say.
    let is_judged = |side: &Side| model.is_whole(found) || !model.is_linked(*side, members[*side]);
    for side in Side::BOTH.into_iter().filter(is_judged) {
        let mut replaced = replacing_locals(model, found, side);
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

/// The locals that only `side` has, each with the code that it stands for.
fn replacing_locals<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    side: Side,
) -> Vec<(Node<'a>, Node<'a>)> {
    let is_new = |node: &Node<'a>| node.kind() == Kind::Local && !model.has_counterpart(*node);
    let locals: Vec<Node<'a>> = found.bodies[side].member.node.subtree().filter(is_new).collect();
    if locals.is_empty() {
        return Vec::new();
    }
    let traces = Traces::new(model, found, side);
    let judge = |variable: Node<'a>| {
        let (code, likeness) = traces.likeness(variable)?;
        likeness.is_convincing().then_some((variable, code))
    };
    locals.into_iter().filter_map(judge).collect()
}

/// What a match says about the nodes of one side.
struct Traces<'m, 'a> {
    side: Side,
    is_whole: bool,
    coverage: Pair<f32>,
    /// For each variable, the steps in which it is used, with the similarity of their statements.
    sites: FxHashMap<Node<'a>, Vec<(&'m Step<'a>, f32)>>,
    uses: FxHashMap<Node<'a>, Vec<Node<'a>>>,
    /// The node that each is paired with, if they have one text, with the same similarity.
    counterparts: FxHashMap<Node<'a>, (Node<'a>, f32)>,
    declarations: FxHashMap<Node<'a>, f32>,
    /// The code of the other side that is not in its place any more, by its hash.
    lost: FxHashMap<u64, Node<'a>>,
    other_names: FxHashSet<&'a str>,
}

impl<'m, 'a> Traces<'m, 'a> {
    fn new(model: &Model<'a>, found: &'m BodyMatch<'a>, side: Side) -> Self {
        let other = side.other();
        let mut traces = Traces {
            side,
            is_whole: model.is_whole(found),
            coverage: Pair::from_fn(|side| found.coverage(side)),
            sites: FxHashMap::default(),
            uses: FxHashMap::default(),
            counterparts: FxHashMap::default(),
            declarations: FxHashMap::default(),
            lost: FxHashMap::default(),
            other_names: found.bodies[other]
                .member
                .node
                .subtree()
                .filter(|n| n.kind().is_variable())
                .map(Node::text)
                .collect(),
        };
        for node in found.bodies[side].member.node.subtree() {
            if let Some(variable) = node.binding() {
                traces.uses.entry(variable).or_default().push(node);
            }
        }
        let mut kept = FxHashSet::default();
        for (link, steps) in found.links_with_steps() {
            let root = found.bodies[side].root(link.at[side]).node;
            traces.declarations.insert(root, link.similarity);
            for step in steps {
                let nodes = step.nodes;
                if let Some(variable) = nodes[side].binding() {
                    traces.sites.entry(variable).or_default().push((step, link.similarity));
                }
                if step.relation == Relation::Paired && nodes.same(Node::text) {
                    traces.counterparts.insert(nodes[side], (nodes[other], link.similarity));
                    if nodes.same(Node::content_hash) && is_in_place(nodes[side]) {
                        kept.insert(nodes[other]);
                    }
                }
            }
        }
        let terms = found.bodies[other].all_terms().map(|term| term.node);
        let lost = terms.filter(|node| !kept.contains(node) && !model.is_carried(*node));
        traces.lost = lost.map(|node| (node.content_hash(), node)).collect();
        traces
    }

    fn likeness(&self, variable: Node<'a>) -> Option<(Node<'a>, Likeness)> {
        let (side, other) = (self.side, self.side.other());
        let uses = self.uses.get(&variable).map_or(&[][..], Vec::as_slice);
        let value = variable.child(Role::Value);
        let assigned = || uses.iter().copied().filter_map(assigned_value);
        let values: Vec<Node<'a>> = value.into_iter().chain(assigned()).take(8).collect();
        let holds = |outer: Node<'a>, inner: Node<'a>| {
            outer.subtree().any(|part| is_same_code(part, inner))
        };
        let mut likeness = Likeness::default();
        let (mut best, mut explained, mut linked) =
            (None::<(f32, Node<'a>)>, FxHashSet::default(), FxHashSet::default());
        for &(step, statement) in self.sites.get(&variable).into_iter().flatten() {
            let code = step.nodes[other];
            linked.insert(step.nodes[side]);
            let exact = values.iter().any(|&value| is_same_code(value, code));
            let similarity = match step.relation {
                _ if exact => 1.0,
                Relation::Defined { side: defined, similarity } if defined == side => similarity,
                Relation::Paired | Relation::Variables => 0.0,
                _ => continue,
            };
            let contains = values.iter().any(|&value| holds(value, code));
            explained.extend((similarity > 0.0 || contains).then_some(step.nodes[side]));
            let rank = similarity.max(0.5 * f32::from(contains)) + 0.3 * statement;
            if best.is_none_or(|best| rank > best.0) {
                best = Some((rank, code));
                let contained = values.iter().any(|&value| holds(code, value));
                likeness = Likeness {
                    value: similarity,
                    exact,
                    statement,
                    contains,
                    contained,
                    ..likeness
                };
            }
        }
        let computed = value
            .filter(|value| value.size() > 2 || matches!(value.kind(), Kind::Call | Kind::Select));
        let paired = computed
            .and_then(|value| self.counterparts.get(&value))
            .filter(|found| is_in_place(found.0));
        let lost = computed
            .and_then(|value| self.lost.get(&value.content_hash()))
            .filter(|code| is_in_place(**code));
        let by_use = best.map(|best| best.1);
        let by_value = lost.copied().or(paired.map(|found| found.0));
        let code = if explained.is_empty() { by_value.or(by_use) } else { by_use }?;
        let likeness = Likeness {
            explained: explained.len() as f32 / uses.len().max(1) as f32,
            used_linked: linked.len() as f32 / uses.len().max(1) as f32,
            value_lost: lost.is_some(),
            value_paired: paired.map_or(0.0, |found| found.1),
            declaration: self.declarations.get(&variable).copied().unwrap_or(0.0),
            value_size: values.first().map_or(0.0, |value| value.size() as f32),
            replaced_size: code.size() as f32,
            replaces_local: code.binding().is_some(),
            replaces_field: is_variable_use(code) && code.binding().is_none(),
            replaces_literal: code.kind().is_literal(),
            replaces_cast: code.kind() == Kind::Cast,
            replaces_initialiser: !is_in_place(code),
            replaces_statement: code.parent().is_some_and(|parent| parent.kind() == Kind::Evaluate),
            uses: uses.len(),
            reassigned: assigned().count() + usize::from(value.is_some()) > 1,
            uninitialised: value.is_none() && !is_pattern(variable),
            pattern: is_pattern(variable),
            looped: variable.ancestors().take(2).any(|parent| parent.kind().is_loop()),
            namesake: self.other_names.contains(variable.text()),
            is_whole: self.is_whole,
            inlined: side == Side::Before,
            coverage: self.coverage[side],
            coverage_other: self.coverage[other],
            ..likeness
        };
        Some((code, likeness))
    }
}

/// Whether two nodes are the same, or the same field with and without `this`.
fn is_same_code(one: Node<'_>, other: Node<'_>) -> bool {
    let are_names = is_variable_use(one) && is_variable_use(other);
    one.content_hash() == other.content_hash() || (are_names && one.text() == other.text())
}

/// The value that is assigned to a variable where this use of it is the target.
fn assigned_value(target: Node<'_>) -> Option<Node<'_>> {
    let assignment = target.parent().filter(|parent| parent.kind() == Kind::Assign)?;
    assignment.child(Role::Right).filter(|_| target.role() == Role::Left)
}

/// Whether a value is used where it is computed, rather than initialising a local.
fn is_in_place(value: Node<'_>) -> bool {
    value.role() != Role::Value || value.parent().is_none_or(|parent| parent.kind() != Kind::Local)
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
