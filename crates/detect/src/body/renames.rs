//! Decides whether two variables of different names, which stand in each other's places, are one.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Node, Pair, Role, Side};

use super::variables::{Tally, Votes};
use super::{BodyMatch, Relation, TermRef};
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
    /// One of them has no written type, and their names do not make up for it.
    is_untyped: bool,
    /// Both belong to a loop, a lambda, a handler, a method or a plain declaration. With like names,
    /// a loop and a lambda count as one sort; so do the places of one that was drawn in.
    same_sort: bool,
    are_returned: bool,
    /// Elsewhere, one of them stands for its value, which the other version spells out.
    stands_for_code: bool,
    /// How many of them are parameters of a method.
    parameters: usize,
    /// How many of them have a name that the other version declares as often.
    namesakes: usize,
    /// The share of the better matched body that is matched.
    coverage: f32,
    /// The name of the one is that of a local which is made from the other.
    hands_name_on: bool,
    /// Each holds the elements of a loop.
    are_elements: bool,
    /// Each is given to a lambda, or to the function that has its place, whatever its type.
    are_given: bool,
}

impl Likeness {
    /// If `item = make()` became `builder = make(); item = builder.build()`, then `builder` carries
    /// on, provided that it has the very value, or a like type and some of the work.
    pub fn outranks_namesake(&self) -> bool {
        let does_work = self.best_use >= 0.7 || (self.are_elements && self.declaration >= 0.75);
        let has_value = self.values == 1.0 && self.declaration >= 0.7 && !self.stands_for_code;
        self.hands_name_on && (has_value || does_work && (self.types >= 0.4 || self.are_given))
    }

    pub fn is_convincing(&self) -> bool {
        let has_same_value = self.values == 1.0 && self.declaration >= 0.8;
        // A new value that was there before, at another place, was extracted from there.
        let is_new_value = self.values == 0.0 || (self.values <= 0.5 && self.best_use == 0.0);
        let has_other_origin = self.stands_for_code && self.have_values && is_new_value;
        let evidence = 1.3 * self.declaration
            + 1.2 * self.values
            + 1.5 * self.best_use
            + 2.3 * self.consistency
            + 0.9 * self.types
            + 1.6 * flag(self.same_sort)
            + 0.4 * self.parameters as f32
            + 1.7 * self.coverage
            + flag(self.are_returned)
            + 1.5 * flag(has_same_value)
            - 2.0 * flag(has_other_origin)
            - 0.4 * flag(self.stands_for_code)
            - 0.6 * flag(self.is_untyped)
            - 0.7 * flag(self.have_values)
            - 0.6 * self.namesakes as f32;
        evidence >= 5.9
    }
}

/// The type that a declaration writes, before the name or in a cast of the value.
fn stated_type(variable: Node<'_>) -> Option<&str> {
    let cast = || variable.child(Role::Value).filter(|value| value.kind() == Kind::Cast);
    variable.explicit_type().map(Node::text).or_else(|| cast()?.type_text())
}

/// Whether one variable has a statement of its own, and the other is declared by the code that gives
/// it such a value: as a resource, a pattern or an argument.
fn is_drawn_in(variables: Pair<Node<'_>>) -> bool {
    let is_plain =
        |variable: Node<'_>| variable.parent().is_some_and(|it| it.kind() == Kind::Declare);
    let Some(side) = Side::BOTH.into_iter().find(|&side| is_plain(variables[side])) else {
        return false;
    };
    let (plain, inner) = (variables[side], variables[side.other()]);
    let value = plain.child(Role::Value);
    match inner.role() {
        Role::Resource => plain.type_text().is_some() && variables.same(Node::type_text),
        Role::Label => value.is_some_and(|value| value.kind() == Kind::Cast),
        Role::Argument | Role::Operand => value.is_none(),
        _ => false,
    }
}

/// What one match knows about all its variables.
pub struct Judge<'m, 'a> {
    votes: &'m Votes<'a>,
    /// The stems in each variable's initialiser.
    values: FxHashMap<Node<'a>, u128>,
    /// How often each name is declared.
    names: Pair<FxHashMap<&'a str, usize>>,
    returned: FxHashSet<Node<'a>>,
    /// The locals that stand for their values somewhere.
    standing_in: FxHashSet<Node<'a>>,
    /// Each local with the names of those whose initialisers use it.
    derived: FxHashSet<(Node<'a>, &'a str)>,
    coverage: f32,
}

impl<'m, 'a> Judge<'m, 'a> {
    pub fn new(found: &BodyMatch<'a>, votes: &'m Votes<'a>) -> Self {
        let mut values = FxHashMap::default();
        let mut names: Pair<FxHashMap<&'a str, usize>> = Pair::default();
        let mut returned = FxHashSet::default();
        let mut derived = FxHashSet::default();
        for side in Side::BOTH {
            let body = &found.bodies[side];
            for variable in body.member.node.subtree().filter(|node| node.kind().is_variable()) {
                *names[side].entry(variable.text()).or_default() += 1;
            }
            let returns = body.statements.iter().filter(|it| it.node.kind() == Kind::Return);
            returned.extend(returns.filter_map(|it| it.node.child(Role::Value)?.binding()));
            for declaration in body.all_terms().filter(|term| term.node.kind().is_variable()) {
                let value = declaration.children().find(|child| child.slot == Role::Right);
                values.extend(value.map(|value| (declaration.node, value.stems)));
                // An array is no earlier stage of its element.
                let made = value.filter(|value| value.node.kind() != Kind::Index);
                let sources =
                    made.into_iter().flat_map(TermRef::subtree).filter_map(TermRef::variable);
                derived.extend(sources.map(|source| (source, declaration.node.text())));
            }
        }
        let coverage = found.coverage(Side::Before).max(found.coverage(Side::After));
        let standing_in = found.steps().filter_map(|step| match step.relation {
            Relation::Defined { side, similarity: 0.9.. } => step.nodes[side].binding(),
            _ => None,
        });
        let standing_in = standing_in.collect();
        Judge { votes, values, names, returned, standing_in, derived, coverage }
    }

    pub fn likeness(&self, pair: Pair<Node<'a>>, tally: Tally) -> Likeness {
        let stems = pair.map(|variable| self.values.get(&variable).copied().unwrap_or(0));
        let shares = self.votes.shares(pair, tally);
        let types = pair.map(stated_type);
        let has_namesake = |side: &Side| {
            let count = |of: Side| self.names[of].get(pair[*side].text()).copied().unwrap_or(0);
            count(side.other()) >= count(*side)
        };
        let sorts = pair.map(|variable| variable.parent().map_or(Kind::Group, Node::kind));
        let iterate = sorts.both(|sort| matches!(sort, Kind::ForEach | Kind::Lambda))
            && similarity::of_names(pair.before.text(), pair.after.text()) >= 0.4;
        let are_given = pair.both(|it| it.kind() == Kind::Parameter)
            && sorts.either(|sort| sort == Kind::Lambda);
        let is_restated = iterate || is_drawn_in(pair);
        let takes_name = |side: Side| {
            !self.names[side.other()].contains_key(pair[side].text())
                && self.derived.contains(&(pair[side], pair[side.other()].text()))
        };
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
            is_untyped: types.either(|written| written.is_none()) && !is_restated,
            same_sort: sorts.same(|sort| sort) || is_restated,
            are_returned: pair.both(|variable| self.returned.contains(&variable)),
            stands_for_code: pair.either(|variable| self.standing_in.contains(&variable)),
            parameters: Side::BOTH.into_iter().filter(|&side| sorts[side].is_function()).count(),
            namesakes: Side::BOTH.into_iter().filter(has_namesake).count(),
            coverage: self.coverage,
            hands_name_on: (pair.both(|it| it.kind() == Kind::Local) || are_given)
                && Side::BOTH.into_iter().any(takes_name),
            are_given,
            are_elements: sorts.both(|sort| sort == Kind::ForEach),
        }
    }
}
