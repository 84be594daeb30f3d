//! Decides whether two variables of different names, which stand in each other's places, are one.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Node, Pair, Role, Side};

use super::variables::{Tally, Votes};
use super::{BodyMatch, Relation, TermRef};
use crate::similarity::{self, ratio};

/// What speaks for two variables being one.
#[derive(Debug)]
pub struct Likeness {
    /// The similarity of their declarations, if those are linked.
    declaration: f32,
    /// The share of the names in their initialisers that they have in common.
    values: f32,
    have_values: bool,
    uses: f32,
    best_use: f32,
    /// The share of all its uses in which each stands for the other, the lesser first.
    agreed: f32,
    agreed_most: f32,
    consistency: f32,
    consistency_most: f32,
    name: f32,
    same_type: bool,
    types: f32,
    untyped: bool,
    unused: usize,
    /// The other version still declares a variable with the name of one of them.
    namesakes: usize,
    /// One is initialised from a variable with the other's name.
    mentions: bool,
    /// One is used where the other version has its value.
    holds_replaced: bool,
    same_sort: bool,
    lambda: bool,
    same_receiver: bool,
    looped: bool,
    caught: bool,
    pattern: bool,
    parameters: usize,
    is_whole: bool,
    coverage: f32,
}

impl Likeness {
    pub fn is_convincing(&self) -> bool {
        if self.declaration < 0.85 && self.mentions {
            return false;
        }
        let is_supported = match (self.declaration > 0.0, self.uses > 0.0) {
            (true, true) => true,
            (true, false) if self.lambda => self.unused > 0 && self.same_receiver,
            (true, false) => self.declaration >= if self.unused == 0 { 0.7 } else { 0.55 },
            (false, _) if self.lambda || self.parameters == 2 => self.uses >= 0.6,
            (false, _) => self.uses >= if self.same_type { 0.9 } else { 1.5 },
        };
        is_supported && self.consistency >= 0.45
    }
}

/// What one body does with one of its variables.
#[derive(Default, Clone, Copy)]
struct Usage {
    uses: usize,
    value_stems: u128,
    holds_replaced: bool,
}

pub struct Judge<'m, 'a> {
    votes: &'m Votes<'a>,
    usage: FxHashMap<Node<'a>, Usage>,
    names: Pair<FxHashMap<&'a str, usize>>,
    is_whole: bool,
    coverage: f32,
}

impl<'m, 'a> Judge<'m, 'a> {
    pub fn new(found: &BodyMatch<'a>, votes: &'m Votes<'a>, is_whole: bool) -> Self {
        let mut usage: FxHashMap<Node<'a>, Usage> = FxHashMap::default();
        let mut names: Pair<FxHashMap<&'a str, usize>> = Pair::default();
        for side in Side::BOTH {
            let body = &found.bodies[side];
            for variable in body.member.node.subtree().filter(|node| node.kind().is_variable()) {
                *names[side].entry(variable.text()).or_default() += 1;
            }
            for term in body.all_terms() {
                let value = |term: TermRef<'_, 'a>| {
                    term.children().find(|child| child.slot == Role::Right).map(|value| value.stems)
                };
                if let Some(variable) = term.node.binding() {
                    usage.entry(variable).or_default().uses += 1;
                } else if let Some(stems) = value(term).filter(|_| term.node.kind().is_variable()) {
                    usage.entry(term.node).or_default().value_stems = stems;
                }
            }
        }
        for step in found.steps() {
            if let Relation::Defined { side, similarity: 0.9.. } = step.relation
                && let Some(variable) = step.nodes[side].binding()
            {
                usage.entry(variable).or_default().holds_replaced = true;
            }
        }
        let coverage = found.coverage(Side::Before).max(found.coverage(Side::After));
        Judge { votes, usage, names, is_whole, coverage }
    }

    pub fn likeness(&self, pair: Pair<Node<'a>>, tally: Tally) -> Likeness {
        let usage = pair.map(|variable| self.usage.get(&variable).copied().unwrap_or_default());
        let stems = usage.map(|usage| usage.value_stems);
        let agreed = usage.map(|usage| ratio(tally.count as f32, usage.uses as f32).min(1.0));
        let consistency = self.votes.shares(pair, tally);
        let types = pair.map(|variable| variable.type_text().filter(|&written| written != "var"));
        let mentions = |side: Side| {
            let value = pair[side].child(Role::Value).into_iter().flat_map(Node::subtree);
            value.filter_map(Node::binding).any(|used| used.text() == pair[side.other()].text())
        };
        let has_namesake = |side: &Side| {
            let count = |of: Side| self.names[of].get(pair[*side].text()).copied().unwrap_or(0);
            count(side.other()) >= count(*side)
        };
        let sorts = pair.map(|variable| variable.parent().map_or(Kind::Group, Node::kind));
        Likeness {
            declaration: tally.declaration,
            values: ratio(
                (stems.before & stems.after).count_ones() as f32,
                (stems.before | stems.after).count_ones() as f32,
            ),
            have_values: pair.both(|variable| variable.child(Role::Value).is_some()),
            uses: tally.uses,
            best_use: tally.best_use,
            agreed: agreed.before.min(agreed.after),
            agreed_most: agreed.before.max(agreed.after),
            consistency: consistency.before.min(consistency.after),
            consistency_most: consistency.before.max(consistency.after),
            name: similarity::of_names(pair.before.text(), pair.after.text()),
            same_type: types.before.is_some() && types.same(|written| written),
            types: types.transpose().map_or(0.0, |t| similarity::of_names(t.before, t.after)),
            untyped: types.either(|written| written.is_none()),
            unused: usize::from(usage.before.uses == 0) + usize::from(usage.after.uses == 0),
            namesakes: Side::BOTH.iter().filter(|side| has_namesake(side)).count(),
            mentions: Side::BOTH.into_iter().any(mentions),
            holds_replaced: usage.either(|usage| usage.holds_replaced),
            same_sort: sorts.same(|sort| sort),
            lambda: sorts.either(|sort| sort == Kind::Lambda),
            same_receiver: sorts.both(|sort| sort == Kind::Lambda) && pair.same(receiving_call),
            looped: sorts.both(Kind::is_loop),
            caught: sorts.both(|sort| sort == Kind::Catch),
            pattern: pair.either(|variable| variable.role() == Role::Label),
            parameters: usize::from(sorts.before.is_function())
                + usize::from(sorts.after.is_function()),
            is_whole: self.is_whole,
            coverage: self.coverage,
        }
    }
}

/// The name of the call that a lambda's parameter gets its values from.
fn receiving_call(parameter: Node<'_>) -> Option<&str> {
    parameter.ancestors().nth(1).map(Node::text)
}
