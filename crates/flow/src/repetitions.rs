//! Finds the differences that come of asking the same question more or fewer times, or in another
//! order. Whether a getter answers alike each time is more than the source shows.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Node, Pair, Role, Side, Traits, lists};
use unfactor_resolve::Site;

use crate::compare::{Comparer, Outcome};
use crate::guard::Guard;
use crate::program::{Step, StepKind};
use crate::{Cause, Difference, Scope, Versions, written_operand};

impl<'a> Comparer<'_, 'a> {
    pub fn doubt_queries(&mut self) {
        if self.differences.is_empty() {
            return;
        }
        self.doubt_order_of_queries();
        self.doubt_hoisted_queries();
        self.doubt_conditions_of_queries();
        self.doubt_count_of_queries();
    }

    /// A getter that entered or left a loop, and with it the loop's condition.
    fn doubt_hoisted_queries(&mut self) {
        let is_hoisted = |difference: &&Difference<'a>| {
            let holds = |side: Side| {
                difference.sites[side].is_some_and(|it| self.versions.is_query(side, it))
            };
            difference.cause == Cause::Scope(Scope::Loop) && Side::BOTH.into_iter().all(holds)
        };
        let hoisted: FxHashSet<_> = self.differences.iter().filter(is_hoisted).map(nodes).collect();
        for difference in &mut self.differences {
            if matches!(difference.cause, Cause::Condition | Cause::Scope(Scope::Loop))
                && hoisted.contains(&nodes(difference))
            {
                (difference.cause, difference.is_certain) = (Cause::Repetition, false);
            }
        }
    }

    /// A getter that is asked in fewer cases, or is no longer guarded by tests of other things.
    fn doubt_conditions_of_queries(&mut self) {
        let is_condition = |it: &Difference<'a>| it.cause == Cause::Condition && it.is_certain;
        let moved: FxHashSet<_> =
            self.differences.iter().filter(|it| is_condition(it)).map(nodes).collect();
        let mut harmless = FxHashSet::default();
        for (old, new) in self.alignment.pairs().collect::<Vec<_>>() {
            let steps =
                Pair::new(&self.programs.before.steps[old], &self.programs.after.steps[new]);
            let calls = steps.map(|step| Some(step.origin.node));
            if moved.contains(&calls)
                && Side::BOTH
                    .into_iter()
                    .all(|side| self.versions.is_query(side, steps[side].origin))
                && self.is_as_safe(steps)
            {
                harmless.insert(calls);
            }
        }
        for difference in &mut self.differences {
            difference.is_certain &=
                !(is_condition(difference) && harmless.contains(&nodes(difference)));
        }
    }

    fn is_as_safe(&mut self, calls: Pair<&Step<'a>>) -> bool {
        let guards = calls.map(|call| self.share(call.guard));
        if self.guards.without(guards.after, guards.before) == Guard::NEVER {
            return true;
        }
        let atoms = guards.map(|guard| self.guards.support(guard));
        let own: FxHashSet<&str> = names_in(calls.before.origin.node).collect();
        let guarded_it = |test: &Step<'a>| match test.kind {
            StepKind::Test(atom)
                if atoms.before.contains(&atom) && !atoms.after.contains(&atom) =>
            {
                names_in(test.origin.node).any(|name| own.contains(name))
            }
            _ => false,
        };
        self.guards.without(guards.before, guards.after) == Guard::NEVER
            && calls.before.origin.child(Role::Receiver).is_some_and(|it| it.kind() != Kind::This)
            && !self.programs.before.steps.iter().any(guarded_it)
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
            let is_query = |site: Option<Site<'a>>| {
                site.is_some_and(|it| self.versions.is_query(Side::After, it))
            };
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
                if step.kind == StepKind::Effect && self.versions.is_query(side, step.origin) {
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
}

impl<'a> Versions<'a> {
    /// Whether a call is named as a getter, a size or a test of equality is, gives a value that is
    /// used, and is not seen to move anything on. What else a getter writes is most often a cache,
    /// or the copy it returns.
    pub fn is_query(&self, side: Side, call: Site<'a>) -> bool {
        let moves_on = || match self.resolvers[side].resolve(call).target.member() {
            Some(getter) => Site::of(getter).subtree().any(|it| self.advances_state(side, it)),
            None => true,
        };
        let is_count =
            lists(call.library().sizes.counts, call.text()) && call.child(Role::Argument).is_none();
        let is_equality = lists(call.library().symmetric_calls, call.text());
        call.kind() == Kind::Call
            && (call.library().names_query(call.text()) || is_count || is_equality)
            && call.parent().is_some_and(|parent| parent.kind() != Kind::Evaluate)
            && (self.own_effects(side, call).writes.is_empty() || !moves_on())
    }

    /// Whether code gives a field a value that builds on its last, or changes what a field holds.
    fn advances_state(&self, side: Side, code: Site<'a>) -> bool {
        let Some(written) = written_operand(code.node) else {
            let traits = self.resolvers[side].library_call(code).map(|it| it.traits);
            return traits.is_some_and(|traits| traits.contains(Traits::MUTATES))
                && code.node.child(Role::Receiver).is_none_or(|it| it.binding().is_none());
        };
        let mut reads = code.node.child(Role::Right).into_iter().flat_map(Node::subtree);
        written.binding().is_none()
            && (!matches!(code.text(), "=" | "??=") || reads.any(|it| it.text() == written.text()))
    }
}

/// Doubts the differences that are gone when queries are `trusted` to answer alike: those in values and
/// conditions, if a query is repeated and nothing certain is left, or else one answer in place of another.
pub fn doubt_answers<'a>(plain: &mut Outcome<'a>, trusted: impl FnOnce() -> Option<Outcome<'a>>) {
    let may_follow = |it: &Difference<'a>| {
        it.is_certain && matches!(it.cause, Cause::Value | Cause::Test | Cause::Condition)
    };
    let same_call = |it: &Difference<'a>| {
        let calls = it.sites.transpose().filter(|it| it.both(|site| site.kind() == Kind::Call))?;
        let hashes = calls.map(|site| site.node.content_hash());
        hashes.same(|it| it).then_some(hashes.after)
    };
    let differences = &mut plain.differences;
    let of_values = differences.iter().filter(|it| it.cause == Cause::Value);
    let mistaken: FxHashSet<_> = of_values.filter_map(same_call).collect();
    let is_other_answer =
        |it: &Difference<'a>| same_call(it).is_some_and(|it| mistaken.contains(&it));
    let is_repeated = differences.iter().any(|it| it.cause == Cause::Repetition);
    let is_open =
        differences.iter().any(|it| may_follow(it) && (is_repeated || is_other_answer(it)));
    let Some(mut left) = is_open.then(trusted).flatten().map(|it| it.differences) else { return };
    left.retain(|it| it.is_certain);
    for difference in differences.iter_mut().filter(|it| may_follow(it)) {
        let is_gone = || left.iter().all(|it| it.uses.after != difference.uses.after);
        difference.is_certain =
            !(is_repeated && left.is_empty() || is_other_answer(difference) && is_gone());
    }
}

fn nodes<'a>(difference: &Difference<'a>) -> Pair<Option<Node<'a>>> {
    difference.sites.map(|site| Some(site?.node))
}

/// The variables, fields and methods that some code names.
fn names_in(code: Node<'_>) -> impl Iterator<Item = &str> {
    let is_name = |node: &Node<'_>| matches!(node.kind(), Kind::Name | Kind::Select | Kind::Call);
    code.subtree().filter(is_name).map(Node::text)
}
