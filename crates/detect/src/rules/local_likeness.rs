//! Weighs the evidence that a local stands for code which the other version has in its place.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Node, Pair, Role, Side};

use crate::body::{BodyMatch, Relation, Step, is_variable_use};
use crate::matching::Model;
use crate::similarity::{damped, flag, ratio};

/// How many of the values that a local is given are looked at.
const MOST_VALUES: usize = 8;

#[derive(Debug)]
pub struct Likeness {
    /// The similarity of the statements in which it best stands for other code.
    statement: f32,
    /// That code is its value, or a part of it.
    contains: bool,
    /// The shares of its uses that are in linked statements, and that stand for its value there.
    linked_uses: f32,
    explained_uses: f32,
    /// The other version has its value in a statement that changed or is gone.
    value_lost: bool,
    /// The share of its value's parts that the other version has nowhere.
    novelty: f32,
    /// The similarity of its declaration to a statement of the other version.
    declaration: f32,
    value_size: u32,
    replaced_size: u32,
    /// The code was another local's value.
    replaces_initialiser: bool,
    /// The code was a statement whose value nothing used.
    was_dropped: bool,
    is_uninitialised: bool,
    is_of_loop: bool,
    is_inlined: bool,
    /// The share of its body that is matched.
    coverage: f32,
}

impl Likeness {
    pub fn is_convincing(&self) -> bool {
        let evidence = 1.4 * flag(self.contains) + 2.5 * self.explained_uses
            - 2.6 * self.linked_uses
            + 1.4 * self.statement
            + 1.5 * self.coverage
            + 0.9 * flag(self.value_lost)
            + damped(self.replaced_size as f32)
            - 0.5 * damped(self.value_size as f32)
            - 0.9 * self.declaration
            - 0.8 * self.novelty
            - 2.7 * flag(self.is_uninitialised)
            - 1.8 * flag(self.replaces_initialiser)
            - 2.0 * flag(self.is_of_loop)
            - 0.5 * flag(self.is_inlined);
        evidence >= 2.5 && !self.was_dropped
    }
}

/// A use of a local, with the code that the other version has there.
#[derive(Clone, Copy)]
struct Site<'a> {
    name: Node<'a>,
    code: Node<'a>,
    /// How alike the code is to the local's value.
    similarity: f32,
    statement: f32,
    contains: bool,
}

impl Site<'_> {
    fn is_explained(&self) -> bool {
        self.similarity > 0.0 || self.contains
    }

    fn rank(&self) -> f32 {
        self.similarity.max(0.5 * flag(self.contains)) + 0.3 * self.statement
    }
}

/// What a match says about the locals of one side.
pub struct Traces<'m, 'a> {
    side: Side,
    coverage: f32,
    uses: FxHashMap<Node<'a>, Vec<Node<'a>>>,
    /// For each variable, the steps in which it is used, with the similarity of their statements.
    steps: FxHashMap<Node<'a>, Vec<(&'m Step<'a>, f32)>>,
    /// The node that each is paired with, if they have one text.
    counterparts: FxHashMap<Node<'a>, Node<'a>>,
    /// The similarity of each linked statement.
    statements: FxHashMap<Node<'a>, f32>,
    /// The code of the other side that is not in its place any more, by its hash.
    lost: FxHashMap<u64, Node<'a>>,
    other_texts: FxHashSet<&'a str>,
}

impl<'m, 'a> Traces<'m, 'a> {
    pub fn new(model: &Model<'a>, found: &'m BodyMatch<'a>, side: Side) -> Self {
        let members = found.members();
        let mut traces = Traces {
            side,
            coverage: found.coverage(side),
            uses: FxHashMap::default(),
            steps: FxHashMap::default(),
            counterparts: FxHashMap::default(),
            statements: FxHashMap::default(),
            lost: lost_code(model, found, side.other()),
            other_texts: members[side.other()].node.subtree().map(Node::text).collect(),
        };
        for node in members[side].node.subtree() {
            if let Some(variable) = node.binding() {
                traces.uses.entry(variable).or_default().push(node);
            }
        }
        for (link, steps) in found.links_with_steps() {
            traces.statements.insert(found.bodies[side].root(link.at[side]).node, link.similarity);
            for step in steps {
                if let Some(variable) = step.nodes[side].binding() {
                    traces.steps.entry(variable).or_default().push((step, link.similarity));
                }
                if step.relation == Relation::Paired && step.nodes.same(Node::text) {
                    traces.counterparts.insert(step.nodes[side], step.nodes[side.other()]);
                }
            }
        }
        traces
    }

    /// The code that a local most likely stands for, and what speaks for that.
    pub fn likeness(&self, variable: Node<'a>) -> Option<(Node<'a>, Likeness)> {
        let uses = self.uses.get(&variable).map_or(&[][..], Vec::as_slice);
        let value = variable.child(Role::Value);
        let assigned = uses.iter().copied().filter_map(assigned_value);
        let values: Vec<Node<'a>> = value.into_iter().chain(assigned).take(MOST_VALUES).collect();
        let steps = self.steps.get(&variable).map_or(&[][..], Vec::as_slice);
        let sites: Vec<Site<'a>> = steps
            .iter()
            .filter_map(|&(step, statement)| self.site(step, statement, &values))
            .collect();
        let best = sites.iter().rev().max_by(|a, b| a.rank().total_cmp(&b.rank()));
        let is_computed = |value: &&Node<'a>| {
            value.size() > 2 || matches!(value.kind(), Kind::Call | Kind::Select)
        };
        let computed = values.iter().find(is_computed).copied();
        let in_place = |code: Option<&Node<'a>>| code.copied().filter(|&code| is_in_place(code));
        let lost = computed.and_then(|value| in_place(self.lost.get(&value.content_hash())));
        let by_value = lost.or_else(|| in_place(self.counterparts.get(&computed?)));
        let explained: FxHashSet<_> =
            sites.iter().filter(|site| site.is_explained()).map(|site| site.name).collect();
        let linked: FxHashSet<_> = steps.iter().map(|(step, _)| step.nodes[self.side]).collect();
        let code = by_value.filter(|_| explained.is_empty()).or(best.map(|site| site.code))?;
        let parts = values.first().into_iter().flat_map(|value| value.subtree());
        let novel = parts.filter(|part| !self.other_texts.contains(part.text())).count();
        let value_size = values.first().map_or(0, |value| value.size());
        let likeness = Likeness {
            statement: best.map_or(0.0, |site| site.statement),
            contains: best.is_some_and(|site| site.contains),
            linked_uses: ratio(linked.len() as f32, uses.len() as f32),
            explained_uses: ratio(explained.len() as f32, uses.len() as f32),
            value_lost: lost.is_some(),
            novelty: ratio(novel as f32, value_size as f32),
            declaration: self.statements.get(&variable).copied().unwrap_or(0.0),
            value_size,
            replaced_size: code.size(),
            replaces_initialiser: !is_in_place(code),
            was_dropped: is_dropped(code),
            is_uninitialised: value.is_none() && !is_pattern(variable),
            is_of_loop: variable.ancestors().take(2).any(|parent| parent.kind().is_loop()),
            is_inlined: self.side == Side::Before,
            coverage: self.coverage,
        };
        Some((code, likeness))
    }

    fn site(&self, step: &Step<'a>, statement: f32, values: &[Node<'a>]) -> Option<Site<'a>> {
        let (name, code) = (step.nodes[self.side], step.nodes[self.side.other()]);
        let similarity = match step.relation {
            _ if values.iter().any(|&value| is_same_code(value, code)) => 1.0,
            Relation::Defined { side, similarity } if side == self.side => similarity,
            Relation::Paired | Relation::Variables => 0.0,
            _ => return None,
        };
        let mut parts = values.iter().flat_map(|value| value.subtree());
        let contains = parts.any(|part| is_same_code(part, code));
        Some(Site { name, code, similarity, statement, contains })
    }
}

/// The code of `side` that the other has neither in the same place nor more often.
fn lost_code<'a>(model: &Model<'a>, found: &BodyMatch<'a>, side: Side) -> FxHashMap<u64, Node<'a>> {
    let is_kept = |step: &&Step<'a>| {
        step.relation == Relation::Paired
            && step.nodes.same(Node::content_hash)
            && is_in_place(step.nodes[side.other()])
    };
    let kept: FxHashSet<Node<'a>> =
        found.steps().filter(is_kept).map(|step| step.nodes[side]).collect();
    let mut surplus: FxHashMap<u64, i32> = FxHashMap::default();
    for (of, step) in [(side, 1), (side.other(), -1)] {
        for node in found.bodies[of].member.node.subtree() {
            *surplus.entry(node.content_hash()).or_default() += step;
        }
    }
    let is_lost = |node: &Node<'a>| {
        !kept.contains(node) && !model.is_carried(*node) && surplus[&node.content_hash()] >= 0
    };
    let terms = found.bodies[side].all_terms().map(|term| term.node);
    terms.filter(is_lost).map(|node| (node.content_hash(), node)).collect()
}

/// Whether two nodes are the same but for a cast, or for `this` before a field.
fn is_same_code<'a>(one: Node<'a>, other: Node<'a>) -> bool {
    let uncast = |node: Node<'a>| {
        node.child(Role::Operand).filter(|_| node.kind() == Kind::Cast).unwrap_or(node)
    };
    let nodes = Pair::new(one, other).map(uncast);
    nodes.same(Node::content_hash) || (nodes.both(is_variable_use) && nodes.same(Node::text))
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

/// Whether an expression is a statement, other than the last of a lambda, which may be its value.
fn is_dropped(expression: Node<'_>) -> bool {
    let ends_lambda = |statement: Node<'_>| {
        let block = statement.parent();
        block.and_then(|block| block.children().last()) == Some(statement)
            && block.and_then(Node::parent).is_some_and(|owner| owner.kind() == Kind::Lambda)
    };
    expression
        .parent()
        .is_some_and(|parent| parent.kind() == Kind::Evaluate && !ends_lambda(parent))
}

pub fn is_pattern(variable: Node<'_>) -> bool {
    variable.role() == Role::Label
}
