//! Finds code that went from one member to another although no call took its place: moved
//! statements, and methods that were split or merged.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Member, Pair, Side};

use super::{Model, Owner};
use crate::body::{BodyMatch, Context, coverage};

/// A statement that is linked less well than this may have gone elsewhere.
const STRAY: f32 = 0.7;
/// A statement that strays in more members than this says nothing about where code went.
const COMMONEST: usize = 12;

/// A method of `side`, and the methods of the other version that share its code between them.
#[derive(Debug)]
pub struct Regrouping<'a> {
    pub side: Side,
    pub whole: Member<'a>,
    pub parts: Vec<Member<'a>>,
}

/// For each member with stray statements, which they are.
type Strays<'a> = BTreeMap<Member<'a>, Vec<bool>>;

impl<'a> Model<'a> {
    pub(super) fn link_transfers(&mut self) {
        let strays = Pair::from_fn(|side| self.strays(side));
        let mut holders: FxHashMap<u64, Pair<Vec<Member<'a>>>> = FxHashMap::default();
        for side in Side::BOTH {
            for (&member, open) in &strays[side] {
                let body = self.body(member);
                for at in (0..open.len()).filter(|&at| open[at] && !body.statements[at].is_trivial)
                {
                    holders.entry(body.gist(at)).or_default()[side].push(member);
                }
            }
        }
        let mut pairs: Vec<Pair<Member<'a>>> = Vec::new();
        for group in holders
            .values()
            .filter(|group| group.as_ref().both(|members| members.len() <= COMMONEST))
        {
            pairs.extend(
                group
                    .before
                    .iter()
                    .flat_map(|&b| group.after.iter().map(move |&a| Pair::new(b, a))),
            );
        }
        pairs.sort();
        pairs.dedup();
        pairs.retain(|&pair| {
            self.links_of(Side::Before, pair.before).all(|link| link.members != pair)
        });
        self.regroupings =
            Side::BOTH.into_iter().flat_map(|side| self.find_regroupings(side, &pairs)).collect();
        self.regroupings.extend(self.merged_copies());
        let regrouped: FxHashSet<Member<'a>> = self
            .regroupings
            .iter()
            .flat_map(|r| r.parts.iter().copied().chain([r.whole]))
            .collect();
        for pair in
            pairs.into_iter().filter(|pair| !pair.both(|member| regrouped.contains(&member)))
        {
            let open = Pair::from_fn(|side| strays[side][&pair[side]].clone());
            let found = BodyMatch::within(
                &pair.map(|member| self.body(member)),
                open,
                Some((Side::After, 0)),
                Context::default(),
            );
            self.transfers.push(found);
        }
    }

    fn strays(&self, side: Side) -> Strays<'a> {
        let mut strays = Strays::new();
        for found in self.links.iter().filter_map(|link| link.body.as_ref()) {
            strays.insert(
                found.bodies[side].member,
                found.similarities(side).into_iter().map(|s| s < STRAY).collect(),
            );
        }
        for member in self.loose_members(side) {
            strays.insert(member, vec![true; self.body(member).statements.len()]);
        }
        for found in self.extractions.iter().flat_map(|extracted| &extracted.matches) {
            if let Some(open) = strays.get_mut(&found.bodies[side].member) {
                found.links.iter().for_each(|link| open[link.at[side]] = false);
            }
        }
        strays.retain(|member, open| {
            member.kind().is_function() && member.inner_class().is_none() && open.contains(&true)
        });
        strays
    }

    /// Whether a method is not in the other version under its own name.
    fn is_replaced(&self, side: Side, method: Member<'a>) -> bool {
        let is_extracted = self.extractions.iter().any(|extracted| extracted.method == method);
        !is_extracted
            && self
                .links_of(side, method)
                .all(|link| !link.moved && !link.members.same(Member::name))
    }

    /// The methods that took over the calls of their copies in the same class.
    fn merged_copies(&self) -> Vec<Regrouping<'a>> {
        let mut copies: BTreeMap<Member<'a>, Vec<Member<'a>>> = BTreeMap::new();
        for names in self.references.replaced_names() {
            for gone in self.loose_named(Side::Before, names.before) {
                let class = self.class_counterpart(Side::Before, gone.class);
                let is_free = !self.is_linked(Side::Before, gone) && gone.inner_class().is_none();
                let mut kept = class
                    .filter(|_| is_free)
                    .into_iter()
                    .flat_map(|it| it.members_named(names.after));
                if let Some(kept) = kept.find(|&it| self.is_replaced_copy(Pair::new(gone, it))) {
                    copies.entry(kept).or_default().push(gone);
                }
            }
        }
        let merged = copies.into_iter().filter_map(|(whole, mut parts)| {
            parts.push(self.version_before(whole)?);
            Some(Regrouping { side: Side::After, whole, parts })
        });
        merged.filter(|it| self.regroupings.iter().all(|known| known.whole != it.whole)).collect()
    }

    fn find_regroupings(&self, side: Side, pairs: &[Pair<Member<'a>>]) -> Vec<Regrouping<'a>> {
        let other = side.other();
        let mut candidates: BTreeMap<Member<'a>, Vec<Member<'a>>> = BTreeMap::new();
        for &pair in pairs.iter().filter(|&&pair| self.are_same_owner(pair.map(Owner::of))) {
            if self.is_replaced(side, pair[side])
                && pair.same(Member::is_fixture)
                && !self.is_linked(other, pair[other])
                && self.is_replaced(other, pair[other])
            {
                candidates.entry(pair[side]).or_default().push(pair[other]);
            }
        }
        let with_matches = |(whole, parts): (Member<'a>, Vec<Member<'a>>)| {
            let linked = self.links_of(side, whole).map(|link| link.members[other]);
            let matches = parts
                .into_iter()
                .chain(linked)
                .map(|part| self.match_bodies(Pair::oriented(side, whole, part)));
            (whole, matches.filter(|found| found.coverage(other) >= 0.7).collect::<Vec<_>>())
        };
        let matched: Vec<_> = candidates.into_iter().map(with_matches).collect();
        // Among look-alike methods, a part comes from those that hold the most of it.
        let mut best: FxHashMap<Member<'a>, f32> = FxHashMap::default();
        for found in matched.iter().flat_map(|(_, matches)| matches) {
            let known = best.entry(found.bodies[other].member).or_default();
            *known = known.max(found.coverage(other));
        }
        let regroup = |(whole, mut matches): (Member<'a>, Vec<BodyMatch<'a>>)| {
            matches.retain(|found| found.coverage(other) >= best[&found.bodies[other].member]);
            let shares: Vec<Vec<f32>> =
                matches.iter().map(|found| found.similarities(side)).collect();
            let body = self.body(whole);
            let jointly: Vec<f32> = (0..body.statements.len())
                .map(|at| shares.iter().map(|share| share[at]).fold(0.0, f32::max))
                .collect();
            let best_alone = shares.iter().map(|share| coverage(&body, share)).fold(0.0, f32::max);
            let parts = matches.iter().map(|found| found.bodies[other].member).collect();
            let together = coverage(&body, &jointly);
            (together >= 0.75 && together >= best_alone + 0.2).then_some(Regrouping {
                side,
                whole,
                parts,
            })
        };
        matched.into_iter().filter_map(regroup).collect()
    }
}
