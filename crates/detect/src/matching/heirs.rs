//! Finds the renamed classes that only their members give away: most of a class that is gone went to
//! a new one, and is a good part of that. Another class may have the old name now, or have had the new.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use unfactor_ir::{Class, Flavor, Kind, Member, Pair, Side};

use super::Model;
use crate::similarity::ratio;

/// The least share of the old class's members that went, and of the new one's that came from it.
const LEAST_SHARES: Pair<f32> = Pair { before: 0.75, after: 0.5 };

impl<'a> Model<'a> {
    pub(super) fn classes_with_heirs(&self) -> Vec<Pair<Class<'a>>> {
        let mut routes: BTreeMap<Pair<Class<'a>>, Vec<Kind>> = BTreeMap::new();
        let mut moved: FxHashMap<Class<'a>, BTreeSet<Member<'a>>> = FxHashMap::default();
        let moves = self.links.iter().filter(|link| link.moved).map(|link| link.members);
        for members in moves.filter(|members| members.both(is_counted)) {
            routes.entry(members.map(|it| it.class)).or_default().push(members.before.kind());
            moved.entry(members.before.class).or_default().insert(members.before);
        }
        let takes_part = |side: Side, classes: Pair<Class<'a>>, shared: usize| {
            let class = classes[side];
            let all = || class.members().filter(|&member| is_counted(member)).count();
            class.flavor() != Flavor::Module
                && !self.is_part_of_linked(side, class)
                && ratio(shared as f32, all() as f32) >= LEAST_SHARES[side]
                && self.class_counterpart(side, class).is_none_or(|namesake| {
                    self.only_shares_name(side, class, namesake)
                        && !self.is_built_with(side.other(), namesake, classes[side.other()])
                })
        };
        routes.retain(|classes, kinds| takes_part(Side::Before, *classes, kinds.len()));
        let mut sources: FxHashMap<Class<'a>, usize> = FxHashMap::default();
        routes.keys().for_each(|classes| *sources.entry(classes.after).or_default() += 1);
        routes.retain(|classes, kinds| {
            let is_split = moved[&classes.before].len() > kinds.len();
            let is_merged = sources[&classes.after] > 1;
            kinds.len() >= 2
                && kinds.contains(&Kind::Method)
                && !(is_split || is_merged)
                && takes_part(Side::After, *classes, kinds.len())
        });
        routes.into_keys().collect()
    }

    /// Whether one class works with another of its version, so that members may have moved between them.
    fn is_built_with(&self, side: Side, class: Class<'a>, other: Class<'a>) -> bool {
        class.chunks_mentioning(other.name()).next().is_some()
            || self.inherits(side, class, other)
            || self.inherits(side, other, class)
            || other.outer() == Some(class)
    }

    /// Whether none of a class's members stayed in the namesake that it is linked to.
    fn only_shares_name(&self, side: Side, class: Class<'a>, namesake: Class<'a>) -> bool {
        let stayed = |member: Member<'a>| {
            self.matching.twin(side, member.chunk).is_some()
                || self.links_of(side, member).any(|link| !link.moved)
        };
        class.name() == namesake.name()
            && namesake.members().any(is_counted)
            && !class.members().filter(|&it| is_counted(it)).any(stayed)
    }
}

fn is_counted(member: Member<'_>) -> bool {
    member.kind().is_field() || member.kind() == Kind::Method
}
