//! Finds the renamed classes that only their members give away: most of a class that is gone went to
//! a new one, and is a good part of that.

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
        let takes_part = |side: Side, class: Class<'a>, shared: usize| {
            let all = || class.members().filter(|&member| is_counted(member)).count();
            class.flavor() != Flavor::Module
                && self.class_counterpart(side, class).is_none()
                && !self.is_part_of_linked(side, class)
                && ratio(shared as f32, all() as f32) >= LEAST_SHARES[side]
        };
        routes.retain(|classes, kinds| takes_part(Side::Before, classes.before, kinds.len()));
        let mut sources: FxHashMap<Class<'a>, usize> = FxHashMap::default();
        routes.keys().for_each(|classes| *sources.entry(classes.after).or_default() += 1);
        routes.retain(|classes, kinds| {
            let is_split = moved[&classes.before].len() > kinds.len();
            let is_merged = sources[&classes.after] > 1;
            kinds.len() >= 2
                && kinds.contains(&Kind::Method)
                && !(is_split || is_merged)
                && takes_part(Side::After, classes.after, kinds.len())
        });
        routes.into_keys().collect()
    }
}

fn is_counted(member: Member<'_>) -> bool {
    member.kind().is_field() || member.kind() == Kind::Method
}
