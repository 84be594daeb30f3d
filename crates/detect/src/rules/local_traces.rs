//! Gathers what a match of two bodies says about the locals that only one of them has.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Node, Pair, Role, Side};

use super::local_likeness::{Likeness, Local, Uses, Value};
use crate::body::{BodyMatch, Context, Relation, Step, TermRef, coverage, is_variable_use};
use crate::matching::Model;
use crate::similarity::{Words, flag, ratio};

/// How many of a local's values, and of its uses, are compared with other code.
const MOST_SEEN: usize = 8;
/// Among more lost expressions than this, a value is only sought unchanged.
const MOST_LOST: usize = 400;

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

pub struct Traces<'m, 'a> {
    model: &'m Model<'a>,
    found: &'m BodyMatch<'a>,
    context: Context<'m, 'a>,
    side: Side,
    is_whole: bool,
    coverage: f32,
    terms: FxHashMap<Node<'a>, TermRef<'m, 'a>>,
    uses: FxHashMap<Node<'a>, Vec<Node<'a>>>,
    /// For each variable, the steps in which it is used, with the similarity of their statements.
    steps: FxHashMap<Node<'a>, Vec<(&'m Step<'a>, f32)>>,
    /// For each statement, the one that it is linked to, and their similarity.
    partners: Pair<Vec<Option<(usize, f32)>>>,
    /// The code of the other side that is not in its place any more, by its hash.
    lost: FxHashMap<u64, Node<'a>>,
    /// The part of that code which computes something.
    lost_values: Vec<TermRef<'m, 'a>>,
    other_texts: FxHashSet<&'a str>,
    other_variables: FxHashSet<&'a str>,
}

impl<'m, 'a> Traces<'m, 'a> {
    pub fn new(model: &'m Model<'a>, found: &'m BodyMatch<'a>, side: Side) -> Self {
        let (members, other) = (found.members(), side.other());
        let lost = lost_code(model, found, other);
        let is_lost = |term: &TermRef<'_, '_>| {
            lost.contains_key(&term.node.content_hash()) && is_computed_in_place(*term)
        };
        let other_nodes = || members[other].node.subtree();
        let other_variables = other_nodes().filter(|node| node.kind().is_variable());
        let mut traces = Traces {
            model,
            found,
            context: Context::default().knowing(&found.variables),
            side,
            is_whole: model.is_whole(found),
            coverage: coverage(&found.bodies[side], &found.explained(side)),
            terms: FxHashMap::default(),
            uses: FxHashMap::default(),
            steps: FxHashMap::default(),
            partners: found.bodies.as_ref().map(|body| vec![None; body.statements.len()]),
            lost_values: found.bodies[other].all_terms().filter(is_lost).collect(),
            lost,
            other_texts: other_nodes().map(Node::text).collect(),
            other_variables: other_variables.map(Node::text).collect(),
        };
        for term in found.bodies[side].all_terms() {
            traces.terms.entry(term.node).or_insert(term);
        }
        for node in members[side].node.subtree() {
            if let Some(variable) = node.binding() {
                traces.uses.entry(variable).or_default().push(node);
            }
        }
        for (link, steps) in found.links_with_steps() {
            for of in Side::BOTH {
                traces.partners[of][link.at[of]] = Some((link.at[of.other()], link.similarity));
            }
            for step in steps {
                if let Some(variable) = step.nodes[side].binding() {
                    traces.steps.entry(variable).or_default().push((step, link.similarity));
                }
            }
        }
        traces
    }

    pub fn uses_of(&self, variable: Node<'a>) -> &[Node<'a>] {
        self.uses.get(&variable).map_or(&[], Vec::as_slice)
    }

    /// The code that a local most likely stands for, and what speaks for that.
    pub fn likeness(&self, variable: Node<'a>) -> Option<(Node<'a>, Likeness)> {
        let uses = self.uses_of(variable);
        let assigned = uses.iter().copied().filter_map(assigned_value);
        // What is never read stands for nothing.
        if assigned.clone().count() == uses.len() {
            return None;
        }
        let values: Vec<Node<'a>> =
            variable.child(Role::Value).into_iter().chain(assigned).take(MOST_SEEN).collect();
        let value = values.first().and_then(|value| self.terms.get(value).copied());
        let steps = self.steps.get(&variable).map_or(&[][..], Vec::as_slice);
        let sites: Vec<Site<'a>> = steps
            .iter()
            .filter_map(|&(step, statement)| self.site(step, statement, &values))
            .collect();
        let best = sites.iter().rev().max_by(|a, b| a.rank().total_cmp(&b.rank()));
        let explained: FxHashSet<_> =
            sites.iter().filter(|site| site.is_explained()).map(|site| site.name).collect();
        let linked: FxHashSet<_> = steps.iter().map(|(step, _)| step.nodes[self.side]).collect();
        let same = value.and_then(|value| self.lost_in_place(value));
        let like = value.and_then(|value| self.most_like(value, same));
        let by_use = best.map(|site| site.code);
        let by_value = like.map(|(term, _)| term.node);
        let moved = value.and_then(|value| self.moved_names(value, uses));
        let by_names = moved.map(|(statement, _)| statement);
        let code = same.filter(|_| explained.is_empty()).or(by_use).or(by_value).or(by_names)?;
        let likeness = Likeness {
            local: self.local(variable, uses, values.len()),
            uses: Uses {
                statement: best.map(|site| site.statement),
                is_exact: best.is_some_and(|site| site.similarity >= 0.95),
                contains: best.is_some_and(|site| site.contains),
                is_case: best
                    .zip(value)
                    .is_some_and(|(site, value)| is_case(site.code, value.node)),
                is_same_call: best
                    .zip(value)
                    .is_some_and(|(site, value)| is_same_call(site.code, value.node)),
                linked: ratio(linked.len() as f32, uses.len() as f32),
                explained: ratio(explained.len() as f32, uses.len() as f32),
                moved_names: moved.map_or(0.0, |(_, share)| share),
            },
            value: self.value(value, like),
            replaces_initialiser: !is_in_place(code),
            was_dropped: is_dropped(code),
            is_whole: self.is_whole,
            coverage: self.coverage,
        };
        Some((code, likeness))
    }

    /// The lost code that is most like a value, and how alike. `same` is such code, if it is known.
    fn most_like(
        &self,
        value: TermRef<'m, 'a>,
        same: Option<Node<'a>>,
    ) -> Option<(TermRef<'m, 'a>, f32)> {
        if self.lost_values.len() > MOST_LOST {
            return None;
        }
        let lost = || self.lost_values.iter().copied();
        let equal = lost().find(|term| Some(term.node) == same).map(|term| (term, 1.0));
        equal.or_else(|| self.context.most_like(self.side, value, lost()))
    }

    fn local(&self, variable: Node<'a>, uses: &[Node<'a>], values: usize) -> Local {
        let value = variable.child(Role::Value);
        let declaration = self.terms.get(&variable).filter(|term| term.slot == Role::Root);
        let partner = declaration.and_then(|&term| self.partner(term));
        let is_lone = |node: Node<'a>| {
            node.kind() == Kind::Local
                && self.found.variable_counterpart(self.side.other(), node).is_none()
        };
        Local {
            is_inlined: self.side == Side::Before,
            is_uninitialised: value.is_none() && !is_pattern(variable),
            is_reassigned: values > 1,
            is_returned: uses
                .iter()
                .any(|it| it.parent().is_some_and(|p| p.kind() == Kind::Return)),
            is_of_loop: changes_with_loop(variable, uses),
            is_alias: value.is_some_and(is_variable_use),
            has_namesake: self.other_variables.contains(variable.text()),
            declaration: partner.map_or(0.0, |(_, similarity)| similarity),
            is_field_there: partner.is_some_and(|(root, _)| {
                let target =
                    root.node.child(Role::Left).filter(|_| root.node.kind() == Kind::Assign);
                target.is_some_and(|target| target.text() == variable.text())
            }),
            is_replaced: partner.is_some_and(|(root, _)| is_lone(root.node)),
        }
    }

    /// `like` is the lost code that is most like the value.
    fn value(&self, value: Option<TermRef<'m, 'a>>, like: Option<(TermRef<'m, 'a>, f32)>) -> Value {
        let nodes = || value.into_iter().flat_map(|value| value.node.subtree());
        // A part of it may have gone to an extracted method, while the rest stayed.
        let stays = self.is_whole && value.is_some_and(|it| !self.model.is_carried(it.node));
        let is_kept = |node: &Node<'a>| {
            self.other_texts.contains(node.text()) || stays && self.model.is_carried(*node)
        };
        let novel = nodes().filter(|node| !is_kept(node));
        let parts = value.into_iter().flat_map(TermRef::subtree);
        let lost = parts.filter(|&part| self.lost_in_place(part).is_some());
        let heaviest = lost.map(|part| part.weight).fold(0.0, f32::max);
        let partner = like.map(|(code, _)| self.partners[self.side.other()][code.statement()]);
        Value {
            novelty: ratio(novel.count() as f32, nodes().count() as f32),
            lost_part: ratio(heaviest, value.map_or(0.0, |value| value.weight)),
            lost_like: like.map_or(0.0, |(_, similarity)| similarity),
            is_at_declaration: partner
                .flatten()
                .is_some_and(|(at, _)| Some(at) == value.map(TermRef::statement)),
            is_in_lone_statement: partner == Some(None),
        }
    }

    /// The counterpart of a using statement that has most names of the value in its place, and
    /// their share.
    fn moved_names(&self, value: TermRef<'m, 'a>, uses: &[Node<'a>]) -> Option<(Node<'a>, f32)> {
        let stems = |root: TermRef<'m, 'a>| {
            root.subtree().filter(|t| t.words != Words::NONE).map(|t| t.stem)
        };
        let own: FxHashSet<u32> = stems(value).collect();
        let moved_to = |name: &Node<'a>| {
            let term = *self.terms.get(name)?;
            let (here, there) = (term.body.root(term.statement()), self.partner(term)?.0);
            let count = |root, stem| stems(root).filter(|&it| it == stem).count();
            let moved = own.iter().filter(|&&stem| count(there, stem) > count(here, stem)).count();
            (moved > 0).then_some((there.node, moved))
        };
        let most = uses.iter().take(MOST_SEEN).filter_map(moved_to).max_by_key(|it| it.1);
        most.map(|(statement, moved)| (statement, ratio(moved as f32, own.len() as f32)))
    }

    /// The statement that a term's own is linked to, and their similarity.
    fn partner(&self, term: TermRef<'m, 'a>) -> Option<(TermRef<'m, 'a>, f32)> {
        let (at, similarity) = self.partners[self.side][term.statement()]?;
        Some((self.found.bodies[self.side.other()].root(at), similarity))
    }

    /// Where the other version computed this very value, and no longer does.
    fn lost_in_place(&self, value: TermRef<'m, 'a>) -> Option<Node<'a>> {
        let code = *self.lost.get(&value.node.content_hash())?;
        (is_computed(value) && is_in_place(code)).then_some(code)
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

/// Whether a value chooses between some code and something else.
fn is_case<'a>(code: Node<'a>, value: Node<'a>) -> bool {
    let mut cases = value.children().filter(|case| case.role() != Role::Condition);
    value.kind() == Kind::Conditional && cases.any(|case| is_same_code(case, code))
}

/// Whether two nodes call the same method or create the same type, whatever they pass.
fn is_same_call(one: Node<'_>, other: Node<'_>) -> bool {
    matches!(one.kind(), Kind::Call | Kind::New)
        && (one.kind(), one.text(), one.type_text())
            == (other.kind(), other.text(), other.type_text())
}

/// Whether a loop declares a local and moves it on, rather than just keeping a value in it.
fn changes_with_loop<'a>(variable: Node<'a>, uses: &[Node<'a>]) -> bool {
    let is_written = |name: &Node<'a>| {
        name.parent().is_some_and(|parent| match parent.kind() {
            Kind::Assign => name.role() == Role::Left,
            _ => matches!(parent.text(), "++" | "--"),
        })
    };
    let is_bound = || {
        let is_second =
            variable.parent().is_some_and(|all| all.children().next() != Some(variable));
        is_second && variable.child(Role::Value).is_some() && !uses.iter().any(is_written)
    };
    variable.ancestors().take(2).any(|parent| parent.kind().is_loop()) && !is_bound()
}

/// The value that is assigned to a variable where this use of it is the target.
fn assigned_value(target: Node<'_>) -> Option<Node<'_>> {
    let assignment = target.parent().filter(|it| (it.kind(), it.text()) == (Kind::Assign, "="))?;
    assignment.child(Role::Right).filter(|_| target.role() == Role::Left)
}

fn is_computed(term: TermRef<'_, '_>) -> bool {
    term.size() > 1 || matches!(term.node.kind(), Kind::Call | Kind::New | Kind::Lambda)
}

/// Whether a term is an expression that a local could stand for.
fn is_computed_in_place(term: TermRef<'_, '_>) -> bool {
    let is_statement = term.node.kind().is_variable() || term.node.kind() == Kind::Return;
    let is_target = matches!(term.slot, Role::Type | Role::Left);
    is_computed(term) && is_in_place(term.node) && !is_statement && !is_target
}

/// Whether a value is used where it is computed, rather than given to a local.
pub fn is_in_place(value: Node<'_>) -> bool {
    let holder = value.parent().and_then(|parent| match value.role() {
        Role::Value => Some(parent),
        Role::Right if parent.text() == "=" => parent.child(Role::Left)?.binding(),
        _ => None,
    });
    holder.is_none_or(|holder| holder.kind() != Kind::Local)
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
