//! Links the statements of two bodies, surest first, each link lending weight to its neighbours.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Node, Pair, Role, Side, mix};

use super::parts::{self, is_compound};
use super::terms::{Body, Statement, TermRef};
use super::unify::{Context, Score, Unifier};
use crate::similarity::{flag, ratio};

/// Comparisons of terms that one pair of bodies may take. Past it, only equal statements link.
const BUDGET: usize = 3_000_000;
/// How many of its likeliest counterparts each statement is compared with, besides neighbours.
const SHORTLIST: usize = 4;
/// How far from its expected place a statement's counterparts are sought.
const WINDOW: usize = 300;

/// The similarity at which two statements link wherever they stand.
const ALIKE: f32 = 0.6;
/// The similarity at which they link if they stand in the same place.
const ALIKE_IN_PLACE: f32 = 0.36;
/// The similarity at which a compound statement links to a simple one.
const ALIKE_ACROSS_KINDS: f32 = 0.66;

/// The similarity at which a statement links to a part of one that has other parts elsewhere.
const ALIKE_PART: f32 = 0.85;

#[derive(Debug, Clone, Copy)]
pub struct StatementLink {
    pub at: Pair<usize>,
    pub similarity: f32,
    /// The terms that correspond: the two statements' own, or parts of them.
    pub terms: Pair<u32>,
    /// The statement of the caller only holds the value that the called method's works out.
    pub is_partial: bool,
}

impl StatementLink {
    /// A link of whole statements that is as good comes first.
    fn partial(at: Pair<usize>, terms: Pair<u32>, score: Score) -> Self {
        StatementLink { at, similarity: 0.99 * score.similarity(), terms, is_partial: true }
    }
}

/// What to link.
pub struct Task<'b, 'a> {
    pub bodies: Pair<&'b Body<'a>>,
    /// Which statements take part.
    pub open: Pair<Vec<bool>>,
    /// For an extraction or inlining: the side of the called method, and the statement of the
    /// other side near which its code is expected.
    pub callee: Option<(Side, usize)>,
}

pub struct Linked {
    /// Ordered by the statement before.
    pub links: Vec<StatementLink>,
    pub over_budget: bool,
}

pub fn link<'b, 'a>(task: &Task<'b, 'a>, context: &Context<'b, 'a>) -> Linked {
    let mut linker = Linker {
        task,
        unifier: Unifier::new(context),
        partner: task.bodies.map(|body| vec![None; body.statements.len()]),
        order: BTreeMap::new(),
        compared: FxHashMap::default(),
        queue: BinaryHeap::new(),
        rejected: Vec::new(),
        links: Vec::new(),
    };
    linker.link_unique();
    linker.propose_likely();
    linker.drain();
    // Places are known better now than when these were turned down.
    for at in std::mem::take(&mut linker.rejected) {
        linker.propose(at);
    }
    linker.propose_gaps();
    linker.drain();
    if let Some((side, _)) = task.callee {
        linker.link_parts(side);
    }
    linker.links.sort_by_key(|link| link.at);
    Linked { links: linker.links, over_budget: linker.unifier.work > BUDGET }
}

struct Linker<'t, 'b, 'a> {
    task: &'t Task<'b, 'a>,
    unifier: Unifier<'t, 'b, 'a>,
    partner: Pair<Vec<Option<usize>>>,
    /// The links so far, by the statement before.
    order: BTreeMap<usize, usize>,
    compared: FxHashMap<Pair<usize>, (StatementLink, Score)>,
    queue: BinaryHeap<(i32, Reverse<Pair<usize>>)>,
    rejected: Vec<Pair<usize>>,
    links: Vec<StatementLink>,
}

/// What the links so far say about a pair of statements.
struct Surroundings {
    same_parent: bool,
    same_branch: bool,
    linked_neighbours: u8,
    in_order: bool,
    displacement: usize,
    /// The share of the statements nested in them that are linked to each other.
    shared_children: f32,
}

impl<'b, 'a> Linker<'_, 'b, 'a> {
    fn is_free(&self, side: Side, at: usize) -> bool {
        self.task.open[side][at] && self.partner[side][at].is_none()
    }

    fn are_free(&self, at: Pair<usize>) -> bool {
        Side::BOTH.into_iter().all(|side| self.is_free(side, at[side]))
    }

    fn free(&self, side: Side) -> Vec<usize> {
        (0..self.partner[side].len()).filter(|&at| self.is_free(side, at)).collect()
    }

    fn roots(&self, at: Pair<usize>) -> Pair<TermRef<'b, 'a>> {
        Pair::from_fn(|side| self.task.bodies[side].root(at[side]))
    }

    /// Links what stands once on each side: whole statements first, then their heads alone.
    fn link_unique(&mut self) {
        for whole in [true, false] {
            let mut groups: FxHashMap<u64, Pair<Vec<usize>>> = FxHashMap::default();
            for side in Side::BOTH {
                let body = self.task.bodies[side];
                for at in self.free(side) {
                    let statement = &body.statements[at];
                    let is_compound = statement.end > at + 1;
                    if whole && is_compound {
                        groups.entry(statement.node.content_hash()).or_default()[side].push(at);
                    } else if !whole && !is_compound && !statement.is_trivial {
                        groups.entry(body.root(at).hash).or_default()[side].push(at);
                    }
                }
            }
            let unique =
                groups.values().filter(|group| group.as_ref().both(|list| list.len() == 1));
            let mut pairs: Vec<_> =
                unique.map(|group| group.as_ref().map(|list| list[0])).collect();
            pairs.sort_unstable();
            for at in pairs {
                let length = Pair::from_fn(|side| {
                    self.task.bodies[side].statements[at[side]].end - at[side]
                });
                let inner =
                    (0..length.before.min(length.after)).map(|offset| at.map(|at| at + offset));
                for at in inner {
                    if self.are_free(at) {
                        let terms = self.roots(at).map(|term| term.at);
                        self.accept(StatementLink {
                            at,
                            similarity: 1.0,
                            terms,
                            is_partial: false,
                        });
                    }
                }
            }
        }
        for at in self.links.iter().map(|link| link.at).collect::<Vec<_>>() {
            self.propose_around(at);
        }
        self.propose(Pair::new(0, 0));
    }

    /// Proposes, for each statement, those that share most names with it.
    fn propose_likely(&mut self) {
        let free = Pair::from_fn(|side| self.free(side));
        for side in Side::BOTH {
            let (here, there) = (&free[side], &free[side.other()]);
            for (rank, &at) in here.iter().enumerate() {
                let middle = rank * there.len() / here.len();
                let window = middle.saturating_sub(WINDOW)..(middle + WINDOW).min(there.len());
                let mut ranked: Vec<(f32, usize, usize)> = Vec::new();
                for other_rank in window {
                    let roots = self.roots(Pair::oriented(side, at, there[other_rank]));
                    let is_same = roots.same(|root| root.hash);
                    if is_same || self.unifier.may_share(roots) {
                        let (before, after) = (roots.before.stems, roots.after.stems);
                        let overlap = ratio(
                            (before & after).count_ones() as f32,
                            (before | after).count_ones() as f32,
                        );
                        ranked.push((
                            if is_same { 2.0 } else { overlap },
                            other_rank.abs_diff(middle),
                            there[other_rank],
                        ));
                    }
                }
                let best_first = |a: &(f32, usize, usize), b: &(f32, usize, usize)| {
                    b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2)))
                };
                let keep = if there.len() <= 4 * SHORTLIST { 2 * SHORTLIST } else { SHORTLIST };
                if ranked.len() > keep {
                    ranked.select_nth_unstable_by(keep, best_first);
                }
                for &(_, _, other) in ranked.iter().take(keep) {
                    self.propose(Pair::oriented(side, at, other));
                }
            }
        }
    }

    /// Proposes the pairs within each small gap between two links.
    fn propose_gaps(&mut self) {
        const LARGEST_GAP: usize = 36;
        let ends = self.partner.as_ref().map(Vec::len);
        let anchors: Vec<_> =
            self.order.iter().map(|(&b, &a)| Pair::new(b, a)).chain([ends]).collect();
        let mut start = Pair::new(0, 0);
        for end in anchors {
            let gap = Pair::from_fn(|side| start[side]..end[side]);
            if gap.before.len() * gap.after.len() <= LARGEST_GAP {
                for before in gap.before {
                    gap.after.clone().for_each(|after| self.propose(Pair::new(before, after)));
                }
            }
            start = end.map(|at| at + 1);
        }
    }

    fn propose_around(&mut self, at: Pair<usize>) {
        let statements = Pair::from_fn(|side| &self.task.bodies[side].statements[at[side]]);
        let following = Pair::from_fn(|side| Some(at[side] + 1));
        let relatives = [
            statements.map(|s| s.previous),
            statements.map(|s| s.next),
            statements.map(|s| s.parent),
            following,
        ];
        for pair in relatives.into_iter().filter_map(Pair::transpose) {
            self.propose(pair);
        }
    }

    fn propose(&mut self, at: Pair<usize>) {
        let exists = Side::BOTH.into_iter().all(|side| at[side] < self.partner[side].len());
        if exists && self.are_free(at) {
            let priority = self.judge(at).0;
            self.queue.push((priority, Reverse(at)));
        }
    }

    fn drain(&mut self) {
        while let Some((queued, Reverse(at))) = self.queue.pop() {
            if !self.are_free(at) {
                continue;
            }
            match self.judge(at) {
                (priority, _) if priority < queued => self.queue.push((priority, Reverse(at))),
                (_, Some(link)) => {
                    self.accept(link);
                    self.propose_around(at);
                }
                (_, None) => self.rejected.push(at),
            }
        }
    }

    fn accept(&mut self, link: StatementLink) {
        for side in Side::BOTH {
            self.partner[side][link.at[side]] = Some(link.at[side.other()]);
        }
        self.order.insert(link.at.before, link.at.after);
        self.links.push(link);
    }

    /// The priority of a pair, and its link if it is good enough as things stand.
    fn judge(&mut self, at: Pair<usize>) -> (i32, Option<StatementLink>) {
        let (link, score) = self.compare(at);
        let around = self.surroundings(at);
        let statements = Pair::from_fn(|side| &self.task.bodies[side].statements[at[side]]);
        let roots = self.roots(at);
        let in_place = around.in_order && (around.same_parent || around.linked_neighbours > 0);
        let is_compound = roots.map(is_compound);
        let similarity = link.similarity;
        let may_declare_function = |statement: &Statement<'a>| {
            matches!(statement.node.kind(), Kind::Method | Kind::Declare)
        };
        let is_half_function = statements.either(|statement| statement.node.is_local_function())
            && !statements.both(may_declare_function);
        let good = if is_half_function || are_other_catches(statements.map(|it| it.node)) {
            false
        } else if !is_compound.same(|it| it) {
            score.solid > 0.0 && similarity >= ALIKE_ACROSS_KINDS
        } else if is_compound.before && !roots.same(|root| root.shape) {
            score.solid > 0.0 && (similarity >= ALIKE_ACROSS_KINDS || around.shared_children >= 0.7)
        } else if statements.either(|statement| statement.is_trivial) {
            let is_placed = in_place || around.same_parent || around.linked_neighbours > 0;
            let is_like =
                similarity >= ALIKE && (is_placed || score.solid > 0.0 && !is_compound.before);
            is_like || (is_compound.before && around.shared_children >= 0.3)
        } else {
            let are_alone = self.task.bodies.both(|body| body.statements.len() == 1);
            let is_wedged =
                are_alone || around.linked_neighbours == 2 || around.shared_children >= 0.5;
            // A lone name has no other parts in which to be alike.
            let are_bare_calls =
                roots.both(|root| root.size() == 1 && root.node.kind() == Kind::Call);
            (similarity >= ALIKE && score.solid > 0.0)
                || (in_place && is_wedged && are_bare_calls)
                || (in_place && similarity >= ALIKE_IN_PLACE && (score.solid > 0.0 || is_wedged))
                || (around.shared_children >= 0.6 && similarity >= 0.15)
        };
        let is_vague = is_compound.before || statements.both(|statement| statement.is_trivial);
        let priority = (if is_vague { 0.75 * similarity } else { similarity })
            + 0.06 * flag(around.same_parent)
            + 0.02 * flag(around.same_branch)
            + 0.05 * f32::from(around.linked_neighbours)
            + 0.04 * flag(around.in_order)
            + (if is_compound.before { 0.4 } else { 0.08 }) * around.shared_children
            - 0.0005 * around.displacement.min(40) as f32;
        ((priority * 10_000.0) as i32, good.then_some(link))
    }

    fn compare(&mut self, at: Pair<usize>) -> (StatementLink, Score) {
        if let Some(&known) = self.compared.get(&at) {
            return known;
        }
        let roots = self.roots(at);
        let affordable = self.unifier.work <= BUDGET || roots.same(|root| root.hash);
        /// Statements of more terms than this are alike only if they share names.
        const SHORT: u32 = 12;
        let is_promising =
            roots.either(|root| root.size() <= SHORT) || self.unifier.share_enough(roots);
        let score = if affordable && is_promising {
            self.unifier.score(roots)
        } else {
            Score { cost: 1.0, ..Score::default() }
        };
        let terms = roots.map(|root| root.at);
        let mut best =
            (StatementLink { at, similarity: score.similarity(), terms, is_partial: false }, score);
        if let Some((side, _)) = self.task.callee.filter(|_| affordable && score.cost > 0.1) {
            // Other values than the returned one are sought only for want of a like statement.
            let is_returned = roots[side].node.kind() == Kind::Return;
            let least = if is_returned { ALIKE } else { ALIKE_PART };
            let is_open = |part: TermRef<'_, '_>| is_returned || part.size() > 1;
            if (is_returned || score.similarity() < ALIKE)
                && let Some((terms, score)) =
                    parts::find_value(&mut self.unifier, side, roots, is_open)
            {
                let link = StatementLink::partial(at, terms, score);
                if score.similarity() >= least && link.similarity > best.0.similarity {
                    best = (link, score);
                }
            }
        }
        self.compared.insert(at, best);
        best
    }

    /// One statement of a caller may have become several of the method that it now calls, each of
    /// which works out a part of it.
    fn link_parts(&mut self, side: Side) {
        /// Past this many pairs of statements, parts are not sought.
        const MOST_PAIRS: usize = 2_000;
        let (other, body) = (side.other(), self.task.bodies[side]);
        let divided = self.links.iter().filter(|link| link.is_partial).map(|link| link.at[other]);
        let mut holders: Vec<usize> = self.free(other).into_iter().chain(divided).collect();
        let loose = self.free(side);
        if holders.len() * loose.len() > MOST_PAIRS {
            return;
        }
        for at in loose.into_iter().filter(|&at| !body.statements[at].is_trivial) {
            let pairs = holders.iter().rev().map(|&holder| Pair::oriented(side, at, holder));
            let links = pairs.filter_map(|pair| self.link_to_part(side, pair));
            if let Some(link) = links.max_by(|a, b| a.similarity.total_cmp(&b.similarity)) {
                holders.retain(|&holder| link.is_partial || holder != link.at[other]);
                self.accept(link);
            }
        }
    }

    /// The link of a statement of `side` to the other, or else to a part of it that is still free.
    fn link_to_part(&mut self, side: Side, at: Pair<usize>) -> Option<StatementLink> {
        let roots = self.roots(at);
        if !self.unifier.may_share(roots) {
            return None;
        }
        let whole = self.compare(at).0;
        if !whole.is_partial && whole.similarity >= ALIKE_PART {
            return Some(whole);
        }
        // A returned variable only stands for its declaration, which may have the part too.
        let takes = |link: &StatementLink, part: TermRef<'_, '_>| {
            link.is_partial
                && link.similarity >= ALIKE_PART
                && link.terms[side.other()] == part.at
                && roots[side].sibling(link.terms[side]).size() > 1
        };
        let is_open = |part: TermRef<'_, '_>| {
            part.size() > 1 && !self.links.iter().any(|link| takes(link, part))
        };
        let (terms, score) = parts::find_value(&mut self.unifier, side, roots, is_open)?;
        (score.similarity() >= ALIKE_PART).then(|| StatementLink::partial(at, terms, score))
    }

    fn surroundings(&self, at: Pair<usize>) -> Surroundings {
        let statements = Pair::from_fn(|side| &self.task.bodies[side].statements[at[side]]);
        let are_linked = |pair: Pair<Option<usize>>| {
            pair.transpose()
                .is_some_and(|pair| self.partner.before[pair.before] == Some(pair.after))
        };
        let parents = statements.map(|statement| statement.parent);
        let same_parent = are_linked(parents) || parents.both(|parent| parent.is_none());
        let is_neighbour = |pair: Pair<Option<usize>>| {
            are_linked(pair)
                || (same_parent && self.task.callee.is_none() && pair.both(|it| it.is_none()))
        };
        let earlier = self.order.range(..at.before).next_back();
        let later = self.order.range(at.before + 1..).next();
        let expected = match (earlier, later, self.task.callee) {
            (Some((before, after)), ..) | (_, Some((before, after)), Some(_)) => {
                Pair::new(*before, *after)
            }
            (.., Some((side, near))) => Pair::oriented(side, 0, near),
            _ => Pair::new(0, 0),
        };
        Surroundings {
            same_parent,
            same_branch: statements.same(|statement| statement.branch),
            linked_neighbours: u8::from(is_neighbour(statements.map(|s| s.previous)))
                + u8::from(is_neighbour(statements.map(|s| s.next))),
            in_order: earlier.is_none_or(|(_, &after)| after < at.after)
                && later.is_none_or(|(_, &after)| after > at.after),
            displacement: (at.before + expected.after).abs_diff(at.after + expected.before),
            shared_children: self.shared_children(at, statements.map(|statement| statement.end)),
        }
    }

    fn shared_children(&self, at: Pair<usize>, ends: Pair<usize>) -> f32 {
        /// Only so many nested statements are looked at, which keeps deep nesting linear.
        const SAMPLE: usize = 60;
        let inside = Pair::from_fn(|side| at[side] + 1..ends[side]);
        let sample = self.partner.before[inside.before.clone()].iter().take(SAMPLE);
        let shared =
            sample.filter(|partner| partner.is_some_and(|at| inside.after.contains(&at))).count();
        let scale = (inside.before.len() as f32 / SAMPLE as f32).max(1.0);
        ratio(2.0 * shared as f32 * scale, (inside.before.len() + inside.after.len()) as f32)
    }
}

/// Whether two `catch` clauses differ in type, and beside one stands a clause with the other's type.
fn are_other_catches(clauses: Pair<Node<'_>>) -> bool {
    let caught = |clause: Node<'_>| {
        let types = clause.child(Role::Variable).unwrap_or(clause).children_in(Role::Type);
        types.map(Node::content_hash).reduce(mix)
    };
    let has_namesake = |side: Side| {
        let mut rivals = clauses[side.other()].parent().into_iter().flat_map(Node::children);
        rivals.any(|it| it.kind() == Kind::Catch && caught(it) == caught(clauses[side]))
    };
    clauses.both(|it| it.kind() == Kind::Catch)
        && !clauses.same(caught)
        && Side::BOTH.into_iter().any(has_namesake)
}
