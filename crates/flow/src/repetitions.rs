//! Finds the differences that come of asking the same question more or fewer times, or in another
//! order. Whether a getter answers alike each time is more than the source shows.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Node, Pair, Role, Side, Traits, lists, words};
use unfactor_resolve::Site;

use crate::compare::Comparer;
use crate::guard::Guard;
use crate::program::StepKind;
use crate::{Cause, Difference, Scope, written_operand};

impl<'a> Comparer<'_, 'a> {
    pub fn doubt_queries(&mut self) {
        if self.differences.is_empty() {
            return;
        }
        self.doubt_order_of_queries();
        self.doubt_hoisted_queries();
        self.doubt_count_of_queries();
    }

    /// A getter that entered or left a loop, and with it the loop's condition.
    fn doubt_hoisted_queries(&mut self) {
        let is_hoisted = |difference: &&Difference<'a>| {
            let holds =
                |side: Side| difference.sites[side].is_some_and(|it| self.is_query(side, it));
            difference.cause == Cause::Scope(Scope::Loop) && Side::BOTH.into_iter().all(holds)
        };
        let nodes = |difference: &Difference<'a>| difference.sites.map(|site| Some(site?.node));
        let hoisted: FxHashSet<_> = self.differences.iter().filter(is_hoisted).map(nodes).collect();
        for difference in &mut self.differences {
            if matches!(difference.cause, Cause::Condition | Cause::Scope(Scope::Loop))
                && hoisted.contains(&nodes(difference))
            {
                (difference.cause, difference.is_certain) = (Cause::Repetition, false);
            }
        }
    }

    fn doubt_count_of_queries(&mut self) {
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

    /// Two getters can clash only over their caches.
    fn doubt_order_of_queries(&mut self) {
        for at in 0..self.differences.len() {
            let Difference { cause, sites, witness, .. } = self.differences[at];
            let is_query =
                |site: Option<Site<'a>>| site.is_some_and(|it| self.is_query(Side::After, it));
            if cause == Cause::Order && is_query(sites.after) && is_query(witness.after) {
                self.differences[at].is_certain = false;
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

    /// Whether a call is named as a getter or a size is, gives a value that is used, and is not seen
    /// to move anything on. What else a getter writes is most often a cache, or the copy it returns.
    fn is_query(&self, side: Side, call: Site<'a>) -> bool {
        let (verb, rest) = words::split_first(call.text());
        let moves_on = || match self.versions.resolvers[side].resolve(call).target.member() {
            Some(getter) => Site::of(getter).subtree().any(|it| self.advances_state(side, it)),
            None => true,
        };
        let is_count =
            lists(call.library().sizes.counts, call.text()) && call.child(Role::Argument).is_none();
        call.kind() == Kind::Call
            && (!rest.is_empty() && lists(call.library().query_verbs, verb) || is_count)
            && call.parent().is_some_and(|parent| parent.kind() != Kind::Evaluate)
            && (self.versions.own_effects(side, call).writes.is_empty() || !moves_on())
    }

    /// Whether code gives a field a value that builds on its last, or changes what a field holds.
    fn advances_state(&self, side: Side, code: Site<'a>) -> bool {
        let Some(written) = written_operand(code.node) else {
            let traits = self.versions.resolvers[side].library_call(code).map(|it| it.traits);
            return traits.is_some_and(|traits| traits.contains(Traits::MUTATES))
                && code.node.child(Role::Receiver).is_none_or(|it| it.binding().is_none());
        };
        let mut reads = code.node.child(Role::Right).into_iter().flat_map(Node::subtree);
        written.binding().is_none()
            && (!matches!(code.text(), "=" | "??=") || reads.any(|it| it.text() == written.text()))
    }
}
