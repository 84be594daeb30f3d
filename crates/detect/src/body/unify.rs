//! Aligns two terms: one walk gives how alike they are, and which of their parts correspond.
//!
//! Parts may be paired, left out, or wrapped in more code. A local may stand for its definition and
//! a parameter for its argument, so that extracting or inlining something costs next to nothing.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Node, Pair, Role, Side};

use super::shifts::nameless_hash;
use super::terms::{Shape, TermRef, USES_PARAMETER};
use crate::similarity::{Words, flag, ratio};

/// Above this product of sizes, terms are compared part by part in order, with no search.
const LARGEST_SEARCH: u32 = 20_000;
/// How alike a definition must be to what stands in its variable's place.
const LIKE_DEFINITION: f32 = 0.5;
/// Keeps code that only stands for other code from counting as the very same.
const STAND_IN_COST: f32 = 0.02;

#[derive(Debug, Clone, Copy, Default)]
pub struct Score {
    /// The weight that the two have in common, with partial credit for like parts.
    pub shared: f32,
    /// The weight of the names and literals that are the very same.
    pub solid: f32,
    /// The weight of both sides that is not shared.
    pub cost: f32,
}

impl Score {
    pub fn similarity(self) -> f32 {
        ratio(2.0 * self.shared, 2.0 * self.shared + self.cost)
    }

    fn costing(self, more: f32) -> Score {
        Score { cost: self.cost + more, ..self }
    }
}

/// Two nodes that stand in each other's place.
#[derive(Debug, Clone, Copy)]
pub struct Step<'a> {
    pub nodes: Pair<Node<'a>>,
    pub relation: Relation,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Relation {
    /// Each uses or declares a variable, or a field of `this`.
    Variables,
    /// They have the same shape, or at least the same place. Their parts have steps of their own.
    Paired,
    /// The node of this side holds the other's counterpart.
    Wraps(Side),
    /// The node of `side` is a local whose definition is like the other.
    Defined { side: Side, similarity: f32 },
    /// The node of this side is a parameter whose argument is like the other.
    Passed(Side),
}

/// What is known about the variables of the two bodies.
#[derive(Default)]
pub struct Context<'b, 'a> {
    /// The arguments of the calls through which an extracted or inlined method is reached.
    pub arguments: Vec<(Node<'a>, TermRef<'b, 'a>)>,
    /// The variables that an earlier pass has linked, from each side to the other.
    pub variables: Pair<FxHashMap<Node<'a>, Node<'a>>>,
    /// The hash of the term by which this side names the object that is the other's `this`.
    pub receiver: Option<(Side, u64)>,
}

impl<'b, 'a> Context<'b, 'a> {
    pub fn knowing(self, variables: &[Pair<Node<'a>>]) -> Self {
        let from = |side: Side| variables.iter().map(|v| (v[side], v[side.other()])).collect();
        Context { variables: Pair::from_fn(from), ..self }
    }

    /// Of some terms of the other side, the one that is most like a term of `side`, and how alike.
    pub fn most_like(
        &self,
        side: Side,
        term: TermRef<'b, 'a>,
        others: impl Iterator<Item = TermRef<'b, 'a>>,
    ) -> Option<(TermRef<'b, 'a>, f32)> {
        let mut unifier = Unifier::new(self);
        let compare = |other: TermRef<'b, 'a>| {
            let terms = Pair::oriented(side, term, other);
            let score = unifier.share_enough(terms).then(|| unifier.score(terms))?;
            (score.solid > 0.0).then(|| (other, score.similarity()))
        };
        others.filter_map(compare).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

#[derive(Clone, Copy)]
enum Choice<'b, 'a> {
    Direct,
    Into(Side, TermRef<'b, 'a>),
    /// With how alike the definition is to the other term.
    Definition(Side, TermRef<'b, 'a>, f32),
    Argument(Side, TermRef<'b, 'a>),
}

type Terms<'b, 'a> = Pair<TermRef<'b, 'a>>;

pub struct Unifier<'c, 'b, 'a> {
    context: &'c Context<'b, 'a>,
    memo: FxHashMap<(usize, usize), (Score, Choice<'b, 'a>)>,
    /// The names that a parameter may stand for.
    argument_stems: u128,
    /// The comparisons made so far.
    pub work: usize,
}

impl<'c, 'b, 'a> Unifier<'c, 'b, 'a> {
    pub fn new(context: &'c Context<'b, 'a>) -> Self {
        let argument_stems =
            context.arguments.iter().fold(0, |stems, (_, argument)| stems | argument.stems);
        Unifier { context, argument_stems, memo: FxHashMap::default(), work: 0 }
    }

    pub fn score(&mut self, terms: Terms<'b, 'a>) -> Score {
        self.best(terms).0
    }

    /// Appends the corresponding parts of two terms, outermost first.
    pub fn trace(&mut self, terms: Terms<'b, 'a>, steps: &mut Vec<Step<'a>>) {
        let step = |terms: Terms<'b, 'a>, relation| Step { nodes: terms.map(|t| t.node), relation };
        let paired = |terms: Terms<'b, 'a>| match terms.both(|term| term.is_variable) {
            true => step(terms, Relation::Variables),
            false => step(terms, Relation::Paired),
        };
        if self.are_same(terms) {
            let parts = terms.before.subtree().zip(terms.after.subtree());
            return steps.extend(parts.map(|(before, after)| paired(Pair::new(before, after))));
        }
        let (side, inner, relation) = match self.best(terms).1 {
            Choice::Direct => {
                steps.push(paired(terms));
                if terms.same(|term| term.shape) {
                    for (children, _) in self.pair_children(terms) {
                        self.trace(children, steps);
                    }
                }
                return;
            }
            Choice::Into(side, inner) => (side, inner, Relation::Wraps(side)),
            Choice::Argument(side, inner) => (side, inner, Relation::Passed(side)),
            Choice::Definition(side, inner, similarity) => {
                (side, inner, Relation::Defined { side, similarity })
            }
        };
        steps.push(step(terms, relation));
        self.trace(Pair::oriented(side, inner, terms[side.other()]), steps);
    }

    /// Whether two terms may have a name or literal in common.
    pub fn may_share(&self, terms: Terms<'b, 'a>) -> bool {
        let (before, after) = (terms.before.stems, terms.after.stems);
        let with_arguments = |stems: u128| {
            if stems & USES_PARAMETER != 0 { stems | self.argument_stems } else { stems }
        };
        (with_arguments(before) & after | before & with_arguments(after)) & !USES_PARAMETER != 0
    }

    /// As [`Unifier::may_share`], except that large terms must share a fair part of their names.
    pub fn share_enough(&self, terms: Terms<'b, 'a>) -> bool {
        /// With no more names than this, a term may well share just one.
        const FEW: u32 = 5;
        let Pair { before, after } = terms.map(|term| term.stems);
        let fewest = before.count_ones().min(after.count_ones());
        let shared = ((before | self.argument_stems) & after)
            .count_ones()
            .max((before & (after | self.argument_stems)).count_ones());
        self.may_share(terms) && (fewest <= FEW || 5 * shared >= 2 * fewest)
    }

    fn are_same(&self, terms: Terms<'b, 'a>) -> bool {
        terms.same(|term| (term.hash, term.size()))
    }

    fn best(&mut self, terms: Terms<'b, 'a>) -> (Score, Choice<'b, 'a>) {
        if self.are_same(terms) {
            let weight = terms.before.weight;
            return (Score { shared: weight, solid: weight, cost: 0.0 }, Choice::Direct);
        }
        self.work += 1;
        if terms.both(|term| term.size() == 1 && term.definition.is_none())
            || !self.may_share(terms)
        {
            return self.search(terms);
        }
        let address = |term: TermRef<'_, '_>| std::ptr::from_ref(&*term) as usize;
        let key = (address(terms.before), address(terms.after));
        if let Some(&known) = self.memo.get(&key) {
            return known;
        }
        let found = self.search(terms);
        self.memo.insert(key, found);
        found
    }

    fn search(&mut self, terms: Terms<'b, 'a>) -> (Score, Choice<'b, 'a>) {
        let mut best = (self.direct(terms), Choice::Direct);
        let searchable = terms.before.size().saturating_mul(terms.after.size()) <= LARGEST_SEARCH;
        if !searchable || !(self.may_share(terms) || terms.both(|term| term.is_variable)) {
            return best;
        }
        for side in Side::BOTH {
            let (here, there) = (terms[side], terms[side.other()]);
            if let Some(stand_in) = self.stand_in(side, here, there) {
                let (Choice::Definition(_, value, _) | Choice::Argument(_, value)) = stand_in
                else {
                    continue;
                };
                let score = self.score(Pair::oriented(side, value, there)).costing(STAND_IN_COST);
                // A call that lives on inside the definition is enough, whatever was added around it.
                let is_contained = there.size() > 1
                    && there.shape == Shape::Access
                    && score.solid >= 0.9 * there.weight;
                let likeness = score.similarity().max(if is_contained { 0.7 } else { 0.0 });
                let copies_field = Pair::new(value, there)
                    .both(|term| term.is_variable && term.variable().is_none())
                    && value.words.likeness(there.words) > 0.0;
                let likeness = if copies_field { likeness.max(0.7) } else { likeness };
                let is_like = (score.solid > 0.0 || copies_field) && likeness >= LIKE_DEFINITION;
                if is_like && (score.cost < best.0.cost || best.0.solid == 0.0 || copies_field) {
                    // What a definition adds is not in the statement, so it cannot count against it.
                    let score = Score { cost: score.cost.min(0.9 * best.0.cost), ..score };
                    let choice = if let Choice::Definition(..) = stand_in {
                        Choice::Definition(side, value, likeness)
                    } else {
                        stand_in
                    };
                    best = (score, choice);
                }
            }
            // The target of an assignment is not what the assignment wraps.
            let is_value = |child: &TermRef<'_, '_>| {
                child.slot != Role::Type
                    && (child.slot != Role::Left || here.shape != Shape::Assign)
            };
            for child in here.children().filter(is_value) {
                let (inner, wrapper) =
                    (Pair::oriented(side, child, there), here.weight - child.weight);
                // The lighter of two terms cannot account for the rest of the heavier, unless a
                // variable in it stands for more.
                let surplus = if inner.either(|term| term.has_stand_ins) {
                    0.0
                } else {
                    (child.weight - there.weight).abs()
                };
                if wrapper + surplus < best.0.cost && self.share_enough(inner) {
                    let score = self.score(inner).costing(wrapper);
                    if score.solid > 0.0 && score.cost < best.0.cost - 0.01 {
                        best = (score, Choice::Into(side, child));
                    }
                }
            }
        }
        best
    }

    /// What the variable `here` may be replaced by, to be compared with `there`.
    fn stand_in(
        &self,
        side: Side,
        here: TermRef<'b, 'a>,
        there: TermRef<'b, 'a>,
    ) -> Option<Choice<'b, 'a>> {
        let variable = here.variable()?;
        if let Some(&(_, argument)) = self.context.arguments.iter().find(|(p, _)| *p == variable) {
            return Some(Choice::Argument(side, argument));
        }
        let value = here.sibling(here.definition?);
        let is_alias = value.label == there.label && value.variable().is_some();
        let is_other_local = there.variable().is_some() && !is_alias;
        // `new Parser()` is not a way to write `parser`, as `getParser()` is.
        let is_kept_object = value.may_create() && there.is_variable;
        (!is_other_local && !is_kept_object && there.slot != Role::Type)
            .then_some(Choice::Definition(side, value, 0.0))
    }

    fn direct(&mut self, terms: Terms<'b, 'a>) -> Score {
        let whole = terms.before.weight + terms.after.weight;
        let receiver = self.context.receiver;
        if receiver.is_some_and(|(side, hash)| {
            terms[side].hash == hash && terms[side.other()].node.kind() == Kind::This
        }) {
            return Score { shared: 1.0, solid: 0.0, cost: STAND_IN_COST };
        }
        if !terms.same(|term| term.shape) {
            return Score { cost: whole, ..Score::default() };
        }
        let own = terms.before.own_weight.min(terms.after.own_weight);
        let likeness = self.label_likeness(terms);
        let is_solid = likeness >= 0.8 && terms.before.words != Words::NONE;
        let solid = own
            * if is_solid {
                likeness
            } else {
                0.3 * flag(terms.both(|t| t.is_variable) && shared_words(terms) >= 0.5)
            };
        let mut score = Score { shared: own * likeness, solid, cost: whole - 2.0 * own * likeness };
        for (children, part) in self.pair_children(terms) {
            score.shared += part.shared;
            score.solid += part.solid;
            score.cost += part.cost - children.before.weight - children.after.weight;
        }
        Score { cost: (score.cost - self.implied_weight(terms)).max(0.0), ..score }
    }

    /// The weight of a receiver that one term spells out, and the other need not.
    fn implied_weight(&self, terms: Terms<'b, 'a>) -> f32 {
        let Some((side, hash)) = self.context.receiver else { return 0.0 };
        let receivers = terms.map(TermRef::receiver);
        let is_own = receivers[side.other()].is_none()
            && terms[side.other()].variable().is_none()
            && terms.same(|term| term.stem);
        receivers[side]
            .filter(|it| is_own && it.hash == hash)
            .map_or(0.0, |it| it.weight - STAND_IN_COST)
    }

    fn label_likeness(&self, terms: Terms<'b, 'a>) -> f32 {
        let Pair { before, after } = terms;
        let is_call = |term: TermRef<'_, '_>| matches!(term.node.kind(), Kind::Call | Kind::New);
        if before.label == after.label {
            return if terms.same(is_call) { 1.0 } else { 0.85 };
        }
        let words = shared_words(terms);
        match before.shape {
            Shape::Access if terms.both(|term| term.is_variable) => {
                self.variable_likeness(terms, words)
            }
            Shape::Access if before.stem == after.stem && !terms.same(is_call) => 0.8,
            Shape::Access if terms.same(is_call) => 0.15 + 0.55 * words,
            Shape::Access => 0.05 + 0.5 * words,
            Shape::Literal | Shape::Type => 0.3 + 0.45 * words,
            _ => 0.3,
        }
    }

    fn variable_likeness(&self, terms: Terms<'b, 'a>, words: f32) -> f32 {
        let variables = terms.map(TermRef::variable);
        let linked = Pair::from_fn(|side| {
            variables[side].and_then(|v| self.context.variables[side].get(&v))
        });
        if linked.either(|link| link.is_some()) {
            return if linked.before.copied() == variables.after && linked.before.is_some() {
                0.98
            } else {
                0.2
            };
        }
        let definitions = terms.map(|term| term.definition.map(|at| term.sibling(at))).transpose();
        match definitions.filter(|values| values.before.size() > 1) {
            Some(values) if values.same(|value| value.hash) => return 0.85,
            Some(values) if values.same(|it| it.size()) && values.same(nameless_hash) => {
                return 0.8;
            }
            _ => {}
        }
        let same_sort = variables.same(|variable| variable.is_some());
        (if same_sort { 0.5 } else { 0.4 }) + 0.28 * words
    }

    /// Pairs the children, best first. They may change places if they have something in common.
    fn pair_children(&mut self, terms: Terms<'b, 'a>) -> Vec<(Terms<'b, 'a>, Score)> {
        if terms.either(|term| term.size() == 1) {
            return Vec::new();
        }
        let children = terms.map(|term| term.children().collect::<Vec<_>>());
        let counts = children.as_ref().map(Vec::len);
        let searchable = terms.before.size().saturating_mul(terms.after.size()) <= LARGEST_SEARCH;
        if !searchable {
            let pairs =
                children.before.into_iter().zip(children.after).map(|(b, a)| Pair::new(b, a));
            return pairs.map(|pair| (pair, self.score(pair))).collect();
        }
        let places = children.as_ref().map(|children| places_in_slot(children));
        let mut taken = counts.map(|count| vec![false; count]);
        let mut pairs = Vec::new();
        for at in 0..counts.before.min(counts.after) {
            let pair = Pair::new(children.before[at], children.after[at]);
            if self.are_same(pair) && pair.same(|child| child.slot) {
                (taken.before[at], taken.after[at]) = (true, true);
                pairs.push((pair, self.score(pair)));
            }
        }
        let mut candidates = Vec::new();
        for before in (0..counts.before).filter(|&at| !taken.before[at]) {
            for after in (0..counts.after).filter(|&at| !taken.after[at]) {
                let pair = Pair::new(children.before[before], children.after[after]);
                let (from, to) = (places.before[before], places.after[after]);
                let same_slot = pair.same(|child| child.slot);
                let are_locals = pair
                    .both(|child| child.is_variable && (same_slot || child.variable().is_some()));
                let in_place = same_slot && (from.0 == to.0 || from.1 == to.1);
                let may_move =
                    same_slot || (terms.before.shape != Shape::Assign && pair.both(is_movable));
                if !(in_place || may_move && self.share_enough(pair) || may_move && are_locals) {
                    continue;
                }
                let score = self.score(pair);
                if same_slot || are_locals || score.solid > 0.0 {
                    let distance =
                        if same_slot { from.0.abs_diff(to.0).min(8) as f32 } else { 9.0 };
                    let gain = 2.0 * score.shared + score.similarity() - 0.03 * distance;
                    candidates.push((
                        gain,
                        before,
                        after,
                        score.costing(if in_place { 0.0 } else { 0.1 }),
                    ));
                }
            }
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, before, after, score) in candidates {
            if !taken.before[before] && !taken.after[after] {
                (taken.before[before], taken.after[after]) = (true, true);
                pairs.push((Pair::new(children.before[before], children.after[after]), score));
            }
        }
        pairs
    }
}

/// The share of the words in their labels that two terms have in common.
fn shared_words(terms: Terms<'_, '_>) -> f32 {
    terms.before.words.likeness(terms.after.words)
}

fn is_movable(child: TermRef<'_, '_>) -> bool {
    child.slot != Role::Type
}

/// For each child, how many of its slot come before it and after it.
fn places_in_slot(children: &[TermRef<'_, '_>]) -> Vec<(usize, usize)> {
    let runs = children.chunk_by(|a, b| a.slot == b.slot);
    runs.flat_map(|run| (0..run.len()).map(|at| (at, run.len() - 1 - at))).collect()
}
