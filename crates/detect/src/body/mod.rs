//! Matches two bodies: their statements, the parts of those, and their variables.
//!
//! Nothing here knows about classes or other members.

mod parts;
mod renames;
mod shifts;
mod statements;
mod terms;
mod unify;
mod variables;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Member, Node, Pair, Side};

pub use statements::StatementLink;
use statements::Task;
pub use terms::{Body, TermRef, is_chain, is_variable_use, variable_of};
use unify::Unifier;
pub use unify::{Context, Relation, Step};
pub use variables::Votes;

use crate::similarity::ratio;

#[derive(Debug, Clone)]
pub struct BodyMatch<'a> {
    pub bodies: Pair<Rc<Body<'a>>>,
    /// Which statements took part. A host's others are accounted for elsewhere.
    pub open: Pair<Vec<bool>>,
    pub links: Vec<StatementLink>,
    /// For each link, the parts that correspond.
    steps: Vec<Vec<Step<'a>>>,
    /// The linked locals and parameters.
    pub variables: Vec<Pair<Node<'a>>>,
    pub over_budget: bool,
}

impl<'a> BodyMatch<'a> {
    /// Matches two versions of one member. `receiver` is a parameter of one of them, with its side,
    /// that the other has as its `this`.
    pub fn of(mut bodies: Pair<Rc<Body<'a>>>, receiver: Option<(Side, Node<'a>)>) -> Self {
        let members = bodies.as_ref().map(|body| body.member);
        let parameters = shifts::parameters_by_type(members).into_iter();
        let mut names: FxHashMap<_, _> =
            parameters.map(|it| (it.before, it.after.text())).collect();
        if !names.is_empty() {
            bodies.before = Rc::new(Body::renamed(members.before, names.clone()));
        }
        let receiver = receiver
            .and_then(|(side, parameter)| Some((side, bodies[side].use_of(parameter)?.hash)));
        let whole = |bodies: &Pair<Rc<Body<'a>>>| {
            let open = bodies.as_ref().map(|body| vec![true; body.statements.len()]);
            Self::within(bodies, open, None, Context { receiver, ..Context::default() })
        };
        let found = whole(&bodies);
        let Some(locals) = shifts::find(&found) else { return found };
        names.extend(locals);
        bodies.before = Rc::new(Body::renamed(members.before, names));
        whole(&bodies)
    }

    /// Matches the `open` statements only. `callee` is the side of an extracted or inlined method,
    /// with the statement of the other side near which its code is expected.
    pub fn within<'b>(
        bodies: &'b Pair<Rc<Body<'a>>>,
        open: Pair<Vec<bool>>,
        callee: Option<(Side, usize)>,
        context: Context<'b, 'a>,
    ) -> Self {
        let task = Task { bodies: bodies.as_ref().map(|body| &**body), open, callee };
        let first = Self::pass(bodies, &task, &context);
        if first.variables.iter().all(|variables| variables.same(Node::text)) {
            return first;
        }
        // Knowing the renamed variables tells like statements apart.
        Self::pass(bodies, &task, &context.knowing(&first.variables))
    }

    fn pass<'b>(
        bodies: &Pair<Rc<Body<'a>>>,
        task: &Task<'b, 'a>,
        context: &Context<'b, 'a>,
    ) -> Self {
        let linked = statements::link(task, context);
        let mut unifier = Unifier::new(context);
        let trace = |link: &StatementLink| {
            let mut steps = Vec::new();
            unifier.trace(
                Pair::from_fn(|side| TermRef { body: task.bodies[side], at: link.terms[side] }),
                &mut steps,
            );
            steps
        };
        let mut found = BodyMatch {
            bodies: bodies.clone(),
            open: task.open.clone(),
            steps: linked.links.iter().map(trace).collect(),
            links: linked.links,
            variables: Vec::new(),
            over_budget: linked.over_budget,
        };
        found.variables = variables::link(&found, task.callee.is_none());
        found
    }

    /// Drops the links that `keep` turns down, and what followed from them.
    pub fn retain(&mut self, is_whole_member: bool, keep: impl Fn(&StatementLink) -> bool) {
        if self.links.iter().all(&keep) {
            return;
        }
        let mut kept = self.links.iter().map(&keep);
        self.steps.retain(|_| kept.next().unwrap_or(true));
        self.links.retain(keep);
        self.variables = variables::link(self, is_whole_member);
    }

    /// Links two variables on evidence from elsewhere, unless one has a counterpart.
    pub fn link_if_free(&mut self, variables: Pair<Node<'a>>) {
        if Side::BOTH
            .into_iter()
            .all(|side| self.variable_counterpart(side, variables[side]).is_none())
        {
            self.variables.push(variables);
        }
    }

    pub fn members(&self) -> Pair<Member<'a>> {
        self.bodies.as_ref().map(|body| body.member)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step<'a>> {
        self.steps.iter().flatten()
    }

    pub fn links_with_steps(&self) -> impl Iterator<Item = (&StatementLink, &[Step<'a>])> {
        self.links.iter().zip(self.steps.iter().map(Vec::as_slice))
    }

    pub fn nodes(&self, link: &StatementLink) -> Pair<Node<'a>> {
        Pair::from_fn(|side| self.bodies[side].statements[link.at[side]].node)
    }

    /// For each statement of a side, the similarity of its link, or 0.
    pub fn similarities(&self, side: Side) -> Vec<f32> {
        let mut similarities = vec![0.0; self.bodies[side].statements.len()];
        for link in &self.links {
            similarities[link.at[side]] = link.similarity.max(similarities[link.at[side]]);
        }
        similarities
    }

    /// The share of a side's code that is found on the other.
    pub fn coverage(&self, side: Side) -> f32 {
        coverage(&self.bodies[side], &self.similarities(side))
    }

    /// The same for the side that is worse covered.
    pub fn least_coverage(&self) -> f32 {
        self.coverage(Side::Before).min(self.coverage(Side::After))
    }

    /// As [`BodyMatch::similarities`], but the declaration of a local counts as far as the other
    /// side spells out its value where it is used.
    pub fn explained(&self, side: Side) -> Vec<f32> {
        let mut spelled_out: FxHashMap<Node<'a>, f32> = FxHashMap::default();
        for step in self.steps() {
            if let Relation::Defined { side: of, similarity } = step.relation
                && let Some(local) = step.nodes[side].binding().filter(|_| of == side)
            {
                let best = spelled_out.entry(local).or_default();
                *best = similarity.max(*best);
            }
        }
        let mut similarities = self.similarities(side);
        for (at, similarity) in similarities.iter_mut().enumerate() {
            let as_value = spelled_out.get(&self.bodies[side].root(at).node);
            *similarity = as_value.map_or(*similarity, |value| value.max(*similarity));
        }
        similarities
    }

    /// The local functions of a side that the other has neither by name nor by link.
    pub fn new_local_functions(&self, side: Side) -> FxHashMap<&'a str, Node<'a>> {
        let names: FxHashSet<_> =
            self.bodies[side.other()].local_functions().map(Node::text).collect();
        let linked = self.links.iter().map(|link| self.nodes(link)[side]);
        let linked: FxHashSet<_> = linked.filter(|node| node.is_local_function()).collect();
        let is_old =
            |function: &Node<'a>| names.contains(function.text()) || linked.contains(function);
        self.bodies[side]
            .local_functions()
            .filter(|it| !is_old(it))
            .map(|it| (it.text(), it))
            .collect()
    }

    pub fn variable_counterpart(&self, side: Side, variable: Node<'a>) -> Option<Node<'a>> {
        self.variables.iter().find(|pair| pair[side] == variable).map(|pair| pair[side.other()])
    }
}

/// The share of a body that is matched, given how well each of its statements is.
pub fn coverage(body: &Body<'_>, similarities: &[f32]) -> f32 {
    ratio(similarities.iter().enumerate().map(|(at, s)| s * body.mass(at)).sum(), body.total_mass())
}
