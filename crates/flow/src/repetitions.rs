//! Finds the differences that come of asking the same question more or fewer times. Whether a getter
//! of unknown effect answers alike each time is more than the source shows.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Pair, Side, lists, words};
use unfactor_resolve::Site;

use crate::Cause;
use crate::compare::Comparer;
use crate::guard::Guard;
use crate::program::StepKind;

impl<'a> Comparer<'_, 'a> {
    pub fn doubt_repeated_queries(&mut self) {
        if self.differences.is_empty() {
            return;
        }
        let repeated = self.repeated_queries();
        for difference in &mut self.differences {
            let hashes = difference.sites.map(|site| Some(site?.node.content_hash()));
            let hash = hashes.before.or(hashes.after);
            let is_one_query = hashes.both(|own| own.is_none() || own == hash);
            let Some(&is_asked_as_before) = hash.and_then(|hash| repeated.get(&hash)) else {
                continue;
            };
            let follows = match difference.cause {
                Cause::Operation | Cause::Value => true,
                Cause::Condition | Cause::Scope(_) => is_asked_as_before,
                _ => false,
            };
            if is_one_query && follows {
                (difference.cause, difference.is_certain) = (Cause::Repetition, false);
            }
        }
    }

    /// The hashes of the queries that both versions make, but not equally often. With each, whether
    /// it is made at all under the same conditions.
    fn repeated_queries(&mut self) -> FxHashMap<u64, bool> {
        let mut asked: FxHashMap<u64, Pair<Vec<Guard>>> = FxHashMap::default();
        for side in Side::BOTH {
            for step in &self.programs[side].steps {
                if step.kind == StepKind::Effect && self.is_query(side, step.origin) {
                    asked.entry(step.origin.node.content_hash()).or_default()[side]
                        .push(step.guard);
                }
            }
        }
        let is_repeated = |(_, guards): &(u64, Pair<Vec<Guard>>)| {
            guards.as_ref().both(|all| !all.is_empty()) && !guards.as_ref().same(Vec::len)
        };
        let mut repeated: Vec<_> = asked.into_iter().filter(is_repeated).collect();
        repeated.sort_unstable_by_key(|&(hash, _)| hash);
        let compare_conditions = |(hash, guards): (u64, Pair<Vec<Guard>>)| {
            let ever = guards.map(|all| {
                let any = all.into_iter().fold(Guard::NEVER, |any, it| self.guards.or(any, it));
                self.share(any)
            });
            (hash, ever.before == ever.after)
        };
        repeated.into_iter().map(compare_conditions).collect()
    }

    /// Whether a call is named as a getter is, gives a value that is used, and is not known to write.
    fn is_query(&self, side: Side, call: Site<'a>) -> bool {
        let (verb, rest) = words::split_first(call.text());
        call.kind() == Kind::Call
            && !rest.is_empty()
            && lists(call.library().query_verbs, verb)
            && call.parent().is_some_and(|parent| parent.kind() != Kind::Evaluate)
            && self.versions.own_effects(side, call).writes.is_empty()
    }
}
