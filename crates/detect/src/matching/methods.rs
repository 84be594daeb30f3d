//! Finds what became of the methods that have no plain counterpart: a changed signature, a new
//! name, another class. All candidates compete at once, and the best pair links first.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Evidence, Kind, Member, Node, Pair, Side, mix};

use super::callers::Callers;
use super::method_likeness::Likeness;
use super::owners::lone_pairs;
use super::{Link, Model, Owner};
use crate::body::{BodyMatch, coverage};

impl<'a> Model<'a> {
    /// Links a method to the only new one of its name in its class, if their bodies are alike. This
    /// is safe enough to do early, and its references help to link classes.
    pub(super) fn link_overloads(&mut self) {
        let mut groups: FxHashMap<(Owner<'a>, &str), Pair<Vec<Member<'a>>>> = FxHashMap::default();
        for side in Side::BOTH {
            for method in self.loose_members(side).filter(|member| member.kind().is_function()) {
                let owner = self.owner_after(side, method);
                groups.entry((owner, call_name(method))).or_default()[side].push(method);
            }
        }
        let mut copies: FxHashMap<_, Pair<usize>> = FxHashMap::default();
        for ((owner, _), group) in &groups {
            for side in Side::BOTH {
                for code in group[side].iter().filter_map(|&method| nameless_hash(method)) {
                    copies.entry((*owner, code)).or_default()[side] += 1;
                }
            }
        }
        for pair in lone_pairs(groups.values()) {
            // A method that is there unchanged under another name was renamed, and the other went.
            let has_twin = |side: Side| {
                let key = nameless_hash(pair[side]).map(|code| (Owner::of(pair.after), code));
                key.is_some_and(|key| copies.get(&key).is_some_and(|it| it[side.other()] > 0))
            };
            if !pair.same(nameless_hash) && Side::BOTH.into_iter().any(has_twin) {
                continue;
            }
            let found = self.match_bodies(pair);
            let is_empty = found.bodies.as_ref().both(|body| body.statements.is_empty());
            if is_empty || Side::BOTH.into_iter().all(|side| found.coverage(side) >= 0.7) {
                self.add_link(pair, Evidence::Body, Some(found));
            }
        }
    }

    pub(super) fn link_methods(&mut self, is_wanted: fn(Member<'a>) -> bool) {
        /// Links bring references and anonymous classes, and so more links; a few rounds settle it.
        const ROUNDS: usize = 3;
        let mut matches: FxHashMap<Pair<Member<'a>>, (BodyMatch<'a>, Pair<f32>)> =
            FxHashMap::default();
        let mut callers = Callers::default();
        for _ in 0..ROUNDS {
            let mut candidates = Vec::new();
            for pair in self
                .likely_methods()
                .into_iter()
                .filter(|&pair| pair.both(is_wanted) && self.is_worth_matching(pair))
            {
                let (found, covered) =
                    matches.entry(pair).or_insert_with(|| self.compare_code(pair));
                let likeness = self.method_likeness(pair, found, *covered);
                if likeness.is_convincing() {
                    candidates.push((likeness.score(), pair, likeness));
                }
            }
            drop_staggered_overloads(&mut candidates);
            candidates.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            let linked = self.links.len();
            for (_, pair, likeness) in candidates {
                if !self.may_link(pair, likeness.code.shared) {
                    continue;
                }
                match self.true_successor(pair, &mut callers) {
                    Some((side, successors, found)) => {
                        self.outranked.insert(successors[side], pair[side]);
                        self.add_link(successors, Evidence::Body, Some(found));
                    }
                    None => {
                        let found = matches.remove(&pair).map(|(found, _)| found);
                        self.add_link(pair, likeness.evidence(), found);
                    }
                }
            }
            if self.links.len() == linked {
                break;
            }
        }
    }

    /// The pair to link instead, if the method of some side was only extracted or inlined.
    fn true_successor(
        &self,
        methods: Pair<Member<'a>>,
        callers: &mut Callers<'a>,
    ) -> Option<(Side, Pair<Member<'a>>, BodyMatch<'a>)> {
        /// The share of each body that the other must account for, with what it calls.
        const NEARLY_ALL: f32 = 0.8;
        let is_free = Side::BOTH.into_iter().all(|side| !self.is_linked(side, methods[side]));
        let sides = Side::BOTH.into_iter().filter(|_| is_free);
        let rivals =
            sides.filter_map(|side| Some((side, self.better_caller(side, methods, callers)?)));
        // A method that moves often changes its visibility, so only its name can tell.
        let stays = self.are_same_owner(methods.map(Owner::of));
        rivals.filter(|(_, pair)| stays || pair.same(Member::name)).find_map(|(side, pair)| {
            let found = self.match_bodies(pair);
            let covered = self.coverage_through_calls(&found);
            // A caller that alone keeps the signature may well have code of its own around the call.
            let keeps_signature = pair.same(Member::name)
                && !methods.same(Member::name)
                && self.parameter_likeness(pair) == 1.0;
            let is_covered = covered[side.other()] >= NEARLY_ALL
                && (keeps_signature || covered[side] >= NEARLY_ALL);
            // Of two overloads, the one that does little but call the other is the way in.
            let is_entrance = stays
                && pair.same(Member::name)
                && methods.same(Member::name)
                && found.bodies[side].statements.len() <= 2;
            (is_covered || is_entrance).then_some((side, pair, found))
        })
    }

    /// Links a method that is abstract in one version to the subclasses' methods that have its body
    /// there.
    pub(super) fn link_hollowed_methods(&mut self) {
        let hollow_side = |link: &Link<'a>| {
            let bodies = link.members.map(|member| member.body().is_some());
            let side = Side::BOTH.into_iter().find(|&side| !bodies[side] && bodies[side.other()]);
            side.filter(|_| !link.moved).map(|side| (side, link.members))
        };
        for (side, declared) in self.links.iter().filter_map(hollow_side).collect::<Vec<_>>() {
            for heir in self.loose_named(side, declared[side].name()) {
                let pair = Pair::oriented(side, heir, declared[side.other()]);
                if self.is_linked(side, heir) || !self.overrides(side, heir, declared[side]) {
                    continue;
                }
                let (found, covered) = self.compare_code(pair);
                let has_body = match side {
                    Side::After => covered.either(|share| share >= 0.4),
                    // A body that merely calls the subclass's code did not come from there.
                    Side::Before => found.coverage(Side::After) >= 0.7,
                };
                if has_body {
                    self.add_link(pair, Evidence::Body, Some(found));
                }
            }
        }
    }

    /// A member links once, unless copies of it in several classes became one, or the reverse.
    pub(super) fn may_link(&self, members: Pair<Member<'a>>, likeness: f32) -> bool {
        let taken = Pair::from_fn(|side| self.is_linked(side, members[side]));
        let Some(shared) = Side::BOTH.into_iter().find(|&side| taken[side]) else { return true };
        if taken.both(|taken| taken) || self.are_same_owner(members.map(Owner::of)) {
            return false;
        }
        let classes = members.map(|member| member.class);
        // The field of a class may go to each class that it works with, or to any if it dissolves.
        let is_handed_on = members.before.kind().is_field()
            && (self.class_counterpart(Side::Before, classes.before).is_none()
                || likeness >= 0.99 && self.are_acquainted(classes));
        let copy = members[shared.other()];
        let is_inherited = self.supertype_side(classes) == Some(shared);
        self.links_of(shared, members[shared]).all(|link| {
            let other = link.members[shared.other()];
            let is_copy = other.class != copy.class
                && (other.name() == copy.name()
                    || is_inherited && likeness >= 0.9
                    || self.is_replaced_copy(Pair::oriented(shared, members[shared], copy)));
            // What came along the hierarchy has no second source among strangers.
            let is_outranked = !is_inherited
                && self.supertype_side(link.members.map(|member| member.class)).is_some()
                && copy.kind().is_field();
            link.moved
                && !is_outranked
                && is_copy
                && (is_inherited
                    || (likeness >= 0.4
                        && (shared == Side::After
                            || self.routes.contains(&classes)
                            || is_handed_on)))
        })
    }

    /// Whether two methods have the same code, and calls of the one became calls of the other.
    pub(super) fn is_replaced_copy(&self, methods: Pair<Member<'a>>) -> bool {
        methods.map(nameless_hash).transpose().is_some_and(|hashes| hashes.same(|it| it))
            && self.reference_count(methods) > 0
    }

    /// A member's owner in the version after, or in its own if there is none.
    pub(super) fn owner_after(&self, side: Side, member: Member<'a>) -> Owner<'a> {
        let owner = Owner::of(member);
        self.owner_counterpart(side, owner).filter(|_| side == Side::Before).unwrap_or(owner)
    }

    /// Matches two bodies, and gives the share of each that the other accounts for.
    fn compare_code(&self, methods: Pair<Member<'a>>) -> (BodyMatch<'a>, Pair<f32>) {
        let found = self.match_bodies(methods);
        // Following calls is costly, and cannot make strangers of little likeness one method.
        let is_near = self.are_same_owner(methods.map(Owner::of))
            || (methods.same(Member::name)
                && (!found.links.is_empty()
                    || self.supertype_side(methods.map(|method| method.class)).is_some()));
        let may_delegate =
            is_near || Side::BOTH.into_iter().all(|side| found.coverage(side) >= 0.5);
        let covered = match may_delegate {
            true => self.coverage_through_calls(&found),
            false => Pair::from_fn(|side| coverage(&found.bodies[side], &found.explained(side))),
        };
        (found, covered)
    }

    /// The share of each body that the other accounts for, with what was extracted or inlined.
    fn coverage_through_calls(&self, found: &BodyMatch<'a>) -> Pair<f32> {
        /// Every candidate pair is searched, so far fewer calls are followed than in a linked one.
        const MOST_CALLS: usize = 8;
        let mut similarities = Pair::from_fn(|side| found.explained(side));
        for side in Side::BOTH {
            for extracted in self.find_extractions(side, found, MOST_CALLS, &FxHashSet::default()) {
                // Code that is only reached through a call says a little less than code in place.
                for link in extracted.matches.iter().flat_map(|found| &found.links) {
                    let similarity = &mut similarities[side.other()][link.at[side.other()]];
                    *similarity = similarity.max(0.95 * link.similarity);
                }
                let statements = found.bodies[side].statements.iter();
                for (statement, similarity) in statements.zip(&mut similarities[side]) {
                    if extracted.calls.iter().any(|(_, call)| statement.node.contains(*call)) {
                        *similarity = similarity.max(0.9);
                    }
                }
            }
        }
        Pair::from_fn(|side| coverage(&found.bodies[side], &similarities[side]))
    }
}

/// If `f(a)` and `f(a, b)` both gain a `c`, then `f(a, b)` is most like `f(a, c)`. But each of those
/// has another counterpart, for which no parameter was exchanged.
fn drop_staggered_overloads(candidates: &mut Vec<(f32, Pair<Member<'_>>, Likeness)>) {
    let kept = candidates.iter().filter(|it| it.2.keeps_parameters() == Some(true));
    let placed: FxHashSet<_> = kept.flat_map(|it| [it.1.before, it.1.after]).collect();
    candidates.retain(|(_, pair, likeness)| {
        likeness.keeps_parameters() != Some(false) || !pair.both(|it| placed.contains(&it))
    });
}

/// A hash of a method's parameters and body, if it has more than a trifle of one.
fn nameless_hash(method: Member<'_>) -> Option<u64> {
    let body = method.body().filter(|body| body.size() > 8)?;
    Some(method.parameters().map(Node::content_hash).fold(body.content_hash(), mix))
}

/// The name of a method; all constructors have the same, and so have all initialisers.
pub(super) fn call_name(method: Member<'_>) -> &str {
    match method.kind() {
        Kind::Constructor => "<constructor>",
        Kind::Initializer => "<initializer>",
        _ => method.name(),
    }
}
