//! Decides whether two variables of different names, which stand in each other's places, are one.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Node, Pair, Role, Side};

use super::BodyMatch;
use super::variables::{Tally, Votes};
use crate::similarity::{self, flag, ratio};

/// What speaks for two variables being one.
#[derive(Debug)]
pub struct Likeness {
    /// The similarity of their declarations, if those are linked.
    declaration: f32,
    /// The share of the names in their initialisers that they have in common.
    values: f32,
    have_values: bool,
    /// The similarity of the best pair of statements in which the one is used for the other.
    best_use: f32,
    /// The share of its votes that the less decided of the two gives the other.
    consistency: f32,
    /// How alike the names of their types are.
    types: f32,
    /// Both belong to a loop, a lambda, a handler, a method or a plain declaration.
    same_sort: bool,
    /// How many of them are parameters of a method.
    parameters: usize,
    /// How many of them have a name that the other version declares as often.
    namesakes: usize,
    /// The share of the better matched body that is matched.
    coverage: f32,
}

impl Likeness {
    pub fn is_convincing(&self) -> bool {
        let evidence = 1.3 * self.declaration
            + 1.2 * self.values
            + 1.5 * self.best_use
            + 0.8 * self.consistency
            + 0.9 * self.types
            + 1.6 * flag(self.same_sort)
            + 0.4 * self.parameters as f32
            + 1.7 * self.coverage
            - 0.7 * flag(self.have_values)
            - 0.6 * self.namesakes as f32;
        evidence >= 4.7
    }
}

/// What one match knows about all its variables.
pub struct Judge<'m, 'a> {
    votes: &'m Votes<'a>,
    /// The stems in each variable's initialiser.
    values: FxHashMap<Node<'a>, u128>,
    /// How often each name is declared.
    names: Pair<FxHashMap<&'a str, usize>>,
    coverage: f32,
}

impl<'m, 'a> Judge<'m, 'a> {
    pub fn new(found: &BodyMatch<'a>, votes: &'m Votes<'a>) -> Self {
        let mut values = FxHashMap::default();
        let mut names: Pair<FxHashMap<&'a str, usize>> = Pair::default();
        for side in Side::BOTH {
            let body = &found.bodies[side];
            for variable in body.member.node.subtree().filter(|node| node.kind().is_variable()) {
                *names[side].entry(variable.text()).or_default() += 1;
            }
            for declaration in body.all_terms().filter(|term| term.node.kind().is_variable()) {
                let value = declaration.children().find(|child| child.slot == Role::Right);
                values.extend(value.map(|value| (declaration.node, value.stems)));
            }
        }
        let coverage = found.coverage(Side::Before).max(found.coverage(Side::After));
        Judge { votes, values, names, coverage }
    }

    pub fn likeness(&self, pair: Pair<Node<'a>>, tally: Tally) -> Likeness {
        let stems = pair.map(|variable| self.values.get(&variable).copied().unwrap_or(0));
        let shares = self.votes.shares(pair, tally);
        let types = pair.map(|variable| variable.type_text().filter(|&written| written != "var"));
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
            best_use: tally.best_use,
            consistency: shares.before.min(shares.after),
            types: types.transpose().map_or(0.0, |t| similarity::of_names(t.before, t.after)),
            same_sort: sorts.same(|sort| sort),
            parameters: Side::BOTH.into_iter().filter(|&side| sorts[side].is_function()).count(),
            namesakes: Side::BOTH.into_iter().filter(has_namesake).count(),
            coverage: self.coverage,
        }
    }
}
