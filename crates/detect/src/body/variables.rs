//! Links the locals and parameters of two matched bodies, by the places in which they are used.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Flags, Kind, Node, Pair, Role, Side, mix};

use super::renames::{Judge, Likeness};
use super::{BodyMatch, Relation, shifts, variable_of};
use crate::similarity::{self, flag};

/// A variable as a body sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Var<'a> {
    Declared(Node<'a>),
    /// Declared outside the member, so most likely a field.
    Outer(&'a str),
}

impl<'a> Var<'a> {
    fn of(node: Node<'a>) -> Self {
        match variable_of(node) {
            Some(variable) if variable.kind() != Kind::Field => Var::Declared(variable),
            _ => Var::Outer(node.text()),
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    /// The similarities of the statements in which the one is used in place of the other, summed.
    pub uses: f32,
    /// The best of them.
    pub best_use: f32,
    /// The similarity of the two declarations, if they are linked.
    pub declaration: f32,
}

impl Tally {
    pub fn weight(self) -> f32 {
        self.uses + 1.5 * self.declaration
    }
}

/// How often each variable stands in the place of another, in the order first seen.
pub struct Votes<'a> {
    pairs: Vec<(Pair<Var<'a>>, Tally)>,
    totals: Pair<FxHashMap<Var<'a>, f32>>,
}

impl<'a> Votes<'a> {
    pub fn of(found: &BodyMatch<'a>) -> Self {
        let mut index: FxHashMap<Pair<Var<'a>>, usize> = FxHashMap::default();
        let mut pairs: Vec<(Pair<Var<'a>>, Tally)> = Vec::new();
        let mut seen = FxHashSet::default();
        for (link, steps) in found.links_with_steps() {
            for step in steps {
                let passes_variable = matches!(step.relation, Relation::Passed(_))
                    && step.nodes.both(super::is_variable_use);
                if (step.relation != Relation::Variables && !passes_variable)
                    || !seen.insert(step.nodes)
                {
                    continue;
                }
                let vars = step.nodes.map(Var::of);
                let at = *index.entry(vars).or_insert_with(|| {
                    pairs.push((vars, Tally::default()));
                    pairs.len() - 1
                });
                let tally = &mut pairs[at].1;
                if step.nodes.both(|node| node.kind().is_variable()) {
                    tally.declaration = link.similarity;
                } else {
                    tally.uses += link.similarity;
                    tally.best_use = tally.best_use.max(link.similarity);
                }
            }
        }
        let mut totals: Pair<FxHashMap<Var<'a>, f32>> = Pair::default();
        for (vars, tally) in &pairs {
            for side in Side::BOTH {
                *totals[side].entry(vars[side]).or_default() += tally.weight();
            }
        }
        Votes { pairs, totals }
    }

    /// The share of each variable's votes that this pair has.
    pub fn shares(&self, variables: Pair<Node<'a>>, tally: Tally) -> Pair<f32> {
        Pair::from_fn(|side| tally.weight() / self.totals[side][&Var::Declared(variables[side])])
    }

    /// The variables of `side` that gave way to a name declared outside the member, with the tally
    /// and the share of the variable's votes that went to that name.
    pub fn with_outer(&self, side: Side) -> impl Iterator<Item = (Node<'a>, &'a str, Tally, f32)> {
        self.pairs.iter().filter_map(move |&(vars, tally)| match (vars[side], vars[side.other()]) {
            (Var::Declared(variable), Var::Outer(name)) => {
                Some((variable, name, tally, tally.weight() / self.totals[side][&vars[side]]))
            }
            _ => None,
        })
    }

    /// Whether an outer name is used in the same place on both sides.
    pub fn keeps_outer(&self, name: &'a str) -> bool {
        self.pairs.iter().any(|(vars, _)| vars.both(|var| var == Var::Outer(name)))
    }
}

/// `is_whole_member` says that the bodies are two versions of one member, whose parameters and
/// unmatched locals may therefore pair by name.
pub fn link<'a>(found: &BodyMatch<'a>, is_whole_member: bool) -> Vec<Pair<Node<'a>>> {
    let mut links = Links::default();
    let members = found.members();
    let parameters = members.map(|member| member.parameters().collect::<Vec<_>>());
    let votes = Votes::of(found);
    if is_whole_member {
        let shifted = shifts::parameters(found.bodies.as_ref().map(|body| &**body));
        shifted.into_iter().flatten().for_each(|pair| links.add(pair));
        shifts::parameters_by_type(members).into_iter().for_each(|pair| links.add(pair));
        links.by_name(parameters.clone(), |_| true);
        // An override's parameters are dictated to it, whatever its body does with them.
        if members.both(|member| member.has(Flags::OVERRIDES)) {
            links.leftover_parameters(&parameters, found);
        }
        prepared_parameters(&parameters, &votes).for_each(|pair| links.add(pair));
    }
    let statements = found.links.iter().map(|link| found.nodes(link));
    let functions: Vec<_> = statements.filter(|it| it.both(|it| it.kind().is_function())).collect();
    // A nested function that lives on has its own parameters, whoever took their names.
    let are_of_other_functions = |variables: Pair<Node<'a>>| {
        let owners = variables.map(|it| it.parent().filter(|owner| owner.kind().is_function()));
        owners.transpose().is_some_and(|owners| {
            functions.iter().any(|it| (it.before == owners.before) != (it.after == owners.after))
        })
    };
    let of_local_functions: Vec<_> = functions
        .iter()
        .filter(|nodes| nodes.both(Node::is_local_function))
        .map(|nodes| nodes.map(|it| it.children_in(Role::Parameter).collect::<Vec<_>>()))
        .collect();
    for parameters in &of_local_functions {
        links.by_name(parameters.clone(), |_| true);
    }
    let judge = LazyCell::new(|| Judge::new(found, &votes));
    let mut candidates: Vec<(bool, f32, Pair<Node<'a>>)> = Vec::new();
    for &(vars, tally) in &votes.pairs {
        let (Var::Declared(before), Var::Declared(after)) = (vars.before, vars.after) else {
            continue;
        };
        let pair = Pair::new(before, after);
        let is_own = Side::BOTH.into_iter().all(|side| members[side].node.contains(pair[side]));
        if !is_own || are_of_other_functions(pair) {
            continue;
        }
        let likeness = (!pair.same(Node::text)).then(|| judge.likeness(pair, tally));
        let outranks_namesake = likeness.as_ref().is_some_and(Likeness::outranks_namesake);
        if outranks_namesake || likeness.as_ref().is_none_or(Likeness::is_convincing) {
            candidates.push((outranks_namesake, rank(pair, tally), pair));
        }
    }
    candidates.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    for (.., pair) in candidates {
        links.add(pair);
    }
    if is_whole_member {
        let locals = found.bodies.as_ref().map(|body| body.locals().collect());
        links.by_name(locals, |pair| have_like_scopes(found, pair));
        hidden_locals(&votes).for_each(|pair| links.add(pair));
        links.leftover_parameters(&parameters, found);
        links.uncross(&parameters);
    }
    for parameters in of_local_functions {
        links.leftover_parameters(&parameters, found);
    }
    links.pairs
}

/// The parameters that keep their place and type, although a local that is made from the one took
/// over the uses of the other.
fn prepared_parameters<'v, 'a>(
    parameters: &'v Pair<Vec<Node<'a>>>,
    votes: &'v Votes<'a>,
) -> impl Iterator<Item = Pair<Node<'a>>> + 'v {
    let is_prepared = |pair: Pair<Node<'a>>, side: Side| {
        let mut holders = pair[side].uses().flat_map(Node::ancestors);
        holders.any(|local| {
            let vars = Pair::oriented(side, local, pair[side.other()]).map(Var::Declared);
            local.kind() == Kind::Local && votes.pairs.iter().any(|it| it.0 == vars)
        })
    };
    let by_place = parameters.before.iter().zip(&parameters.after).map(|(&b, &a)| Pair::new(b, a));
    by_place.filter(move |&pair| {
        parameters.as_ref().same(Vec::len)
            && !pair.same(Node::text)
            && pair.same(Node::type_text)
            && Side::BOTH.into_iter().any(|side| is_prepared(pair, side))
    })
}

/// The locals whose declarations are linked, but whose uses go to a nearer variable of the new name.
fn hidden_locals<'v, 'a>(votes: &'v Votes<'a>) -> impl Iterator<Item = Pair<Node<'a>>> + 'v {
    let declared = |vars: Pair<Var<'a>>| match (vars.before, vars.after) {
        (Var::Declared(before), Var::Declared(after)) => Some(Pair::new(before, after)),
        _ => None,
    };
    let pairs = move || votes.pairs.iter().filter_map(move |it| Some((declared(it.0)?, it.1)));
    let unused = pairs().filter(|(_, tally)| tally.uses == 0.0 && tally.declaration > 0.0);
    unused.map(|it| it.0).filter(move |locals| {
        pairs().any(|(used, _)| {
            used.before == locals.before
                && used.after != locals.after
                && used.after.text() == locals.after.text()
                && locals.after.scope().contains(used.after)
        })
    })
}

/// Ranks rival pairs. A variable that plainly carries on keeps its counterpart, even if another
/// took over its later uses.
fn rank(pair: Pair<Node<'_>>, tally: Tally) -> f32 {
    // Among declarations that differ in name alone, only the uses tell which is which.
    let is_ambiguous = !pair.same(Node::text) && pair.either(has_twin);
    let declaration = if is_ambiguous { 0.1 * tally.declaration } else { tally.declaration };
    1.3 * tally.uses.sqrt()
        + 1.5 * declaration
        + flag(declaration >= 0.8 && tally.uses > 0.0)
        + 1.6 * flag(pair.same(Node::text))
        + 0.3 * flag(pair.same(Node::type_text))
        + 0.3 * similarity::of_names(pair.before.text(), pair.after.text())
}

/// Whether a local's block declares another with the same type and value.
fn has_twin(local: Node<'_>) -> bool {
    /// Only so many statements are looked at, which keeps long blocks linear.
    const SAMPLE: usize = 100;
    let spelled = |node: Node<'_>| node.children().map(Node::content_hash).reduce(mix);
    let statements = local.ancestors().nth(1).into_iter().flat_map(Node::children).take(SAMPLE);
    let mut others = statements.filter(|it| it.kind() == Kind::Declare).flat_map(Node::children);
    others.any(|other| other != local && spelled(other) == spelled(local))
}

/// Whether the blocks that two locals are declared in share a linked statement.
fn have_like_scopes<'a>(found: &BodyMatch<'a>, locals: Pair<Node<'a>>) -> bool {
    let scopes = locals.map(Node::scope);
    let is_outermost = |side: Side| Some(scopes[side]) == found.bodies[side].member.body();
    let inside = |nodes: Pair<Node<'a>>| {
        Side::BOTH.into_iter().all(|side| scopes[side].contains(nodes[side]))
    };
    Side::BOTH.into_iter().all(is_outermost)
        || found.links.iter().any(|link| inside(found.nodes(link)))
}

#[derive(Default)]
struct Links<'a> {
    pairs: Vec<Pair<Node<'a>>>,
    taken: FxHashSet<Node<'a>>,
}

impl<'a> Links<'a> {
    fn add(&mut self, pair: Pair<Node<'a>>) {
        if pair.both(|variable| !self.taken.contains(&variable)) {
            self.taken.extend([pair.before, pair.after]);
            self.pairs.push(pair);
        }
    }

    fn free(&self, variables: &[Node<'a>]) -> Vec<Node<'a>> {
        variables.iter().copied().filter(|variable| !self.taken.contains(variable)).collect()
    }

    fn by_name(&mut self, variables: Pair<Vec<Node<'a>>>, fits: impl Fn(Pair<Node<'a>>) -> bool) {
        /// So many namesakes cannot be told apart by their scopes at a fair cost.
        const MOST_NAMESAKES: usize = 16;
        let mut named: FxHashMap<&str, Vec<Node<'a>>> = FxHashMap::default();
        for after in self.free(&variables.after) {
            named.entry(after.text()).or_default().push(after);
        }
        for before in self.free(&variables.before) {
            let namesakes = named.get(before.text()).filter(|list| list.len() <= MOST_NAMESAKES);
            let mut free =
                namesakes.into_iter().flatten().filter(|after| !self.taken.contains(after));
            if let Some(&after) = free.find(|&&after| fits(Pair::new(before, after))) {
                self.add(Pair::new(before, after));
            }
        }
    }

    /// Two renamed parameters of one type did not also change places, unless their names say so.
    /// Callers cannot tell, so it is the body that uses them the other way round.
    fn uncross(&mut self, parameters: &Pair<Vec<Node<'a>>>) {
        let by_place = parameters.before.iter().zip(&parameters.after);
        let straight: Vec<_> = by_place.map(|(&old, &new)| Pair::new(old, new)).collect();
        let likeness = |pairs: [Pair<Node<'a>>; 2]| -> f32 {
            pairs.iter().map(|it| similarity::of_names(it.before.text(), it.after.text())).sum()
        };
        for (at, &one) in straight.iter().enumerate() {
            for &other in &straight[at + 1..] {
                let crossed =
                    [Pair::new(one.before, other.after), Pair::new(other.before, one.after)];
                let is_renamed =
                    |it: &Pair<Node<'a>>| !it.same(Node::text) && self.pairs.contains(it);
                let has_type =
                    |it: Pair<Node<'a>>| it.both(|p| p.type_text() == one.before.type_text());
                if has_type(one)
                    && has_type(other)
                    && crossed.iter().all(is_renamed)
                    && likeness([one, other]) >= likeness(crossed)
                {
                    self.pairs.retain(|pair| !crossed.contains(pair));
                    self.pairs.extend([one, other]);
                }
            }
        }
    }

    /// Parameters of which the bodies say nothing pair by type, and a single leftover by place.
    fn leftover_parameters(&mut self, parameters: &Pair<Vec<Node<'a>>>, found: &BodyMatch<'a>) {
        let place =
            |side: Side, parameter| parameters[side].iter().position(|&other| other == parameter);
        let same_place = |pair: Pair<Node<'a>>| {
            place(Side::Before, pair.before) == place(Side::After, pair.after)
        };
        for before in self.free(&parameters.before) {
            let has_type = |other: &Node<'a>| other.type_text() == before.type_text();
            let rivals = Pair::from_fn(|side| {
                self.free(&parameters[side]).into_iter().filter(has_type).collect::<Vec<_>>()
            });
            // As many on each side keep their order, wherever others came or went.
            let is_next = rivals.as_ref().same(Vec::len) && rivals.before[0] == before;
            let mut pairs = rivals.after.into_iter().map(|after| Pair::new(before, after));
            if let Some(pair) = pairs.find(|&pair| is_next || same_place(pair)) {
                self.add(pair);
            }
        }
        let left = Pair::from_fn(|side| self.free(&parameters[side]));
        if !parameters.as_ref().same(Vec::len) {
            return;
        }
        let is_alone = left.as_ref().both(|list| list.len() == 1);
        let has_no_body = found.bodies.as_ref().both(|body| body.statements.is_empty());
        for (&before, &after) in left.before.iter().zip(&left.after) {
            let pair = Pair::new(before, after);
            let is_like = similarity::of_names(before.text(), after.text()) > 0.4;
            if same_place(pair) && (is_alone || has_no_body || is_like) {
                self.add(pair);
            }
        }
    }
}
