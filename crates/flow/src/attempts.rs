//! Compares the circumstances in which two values are worked out: the state that they read, and the
//! cases in which they can fail.

use std::collections::BTreeMap;

use unfactor_ir::{Kind, Pair, Role, Side, Traits};
use unfactor_resolve::Site;

use crate::compare::Comparer;
use crate::guard::Guard;
use crate::program::{StepKind, Value, ValueId};
use crate::{Cause, Difference, Scope};

impl<'c, 'a> Comparer<'c, 'a> {
    /// Whether both read the same state, and can fail under the same conditions and handlers.
    pub fn same_circumstances(&mut self, values: Pair<&'c Value<'a>>, context: Guard) -> bool {
        let (sites, regions) =
            (values.map(|value| Some(value.origin)), values.map(|value| value.region));
        let (reads, throws) = (
            values.either(|value| value.effects.may_read()),
            values.both(|value| value.effects.throws),
        );
        // Closing a resource may change anything, and has no step of its own.
        let may_be_closed = reads
            && Side::BOTH.into_iter().any(|side| self.programs[side].is_in_resource(regions[side]));
        let matters = |scope| match scope {
            Scope::Lambda | Scope::Lock => reads,
            Scope::Handler => throws || may_be_closed,
            Scope::Loop => false,
        };
        if (reads || throws) && !self.same_regions(regions, sites, matters) {
            return false;
        }
        if throws {
            let tried = Pair::from_fn(|side| {
                self.programs[side]
                    .attempts
                    .get(&values[side].key)
                    .copied()
                    .unwrap_or(values[side].guard)
            });
            let (tried, own) =
                (tried.map(|guard| self.share(guard)), values.map(|value| self.share(value.guard)));
            if tried.before != tried.after && own.before != own.after {
                let anywhere = self.tried_so_far(values.before);
                let covered = self.guards.or(tried.before, anywhere);
                let is_wider = self.guards.without(tried.after, covered) != Guard::NEVER;
                // Where it is newly reached, it may have operands that need no test.
                let is_same = values.same(|value| value.shape);
                let test = self.test_of(values.before, tried).filter(|_| is_wider && is_same);
                let difference = Difference::new(Cause::Unguarded, sites, test.is_some());
                return self.report(difference.witnessed(Pair::new(test, None)));
            }
        }
        let effects = values.map(|value| crate::Effects { throws: false, ..value.effects.clone() });
        let is_lambda = |&step: &usize| {
            self.programs.before.steps.get(step + 1).is_some_and(|first| first.lambda == Some(step))
        };
        let lambda = self.programs.before.regions(regions.before).find(is_lambda);
        !reads
            || self.same_place(
                values.map(|value| value.at),
                effects.as_ref(),
                lambda,
                context,
                sites,
            )
    }

    /// The cases in which the version before has evaluated the like of a value by then, be it in
    /// another state.
    fn tried_so_far(&mut self, value: &Value<'a>) -> Guard {
        let values = &self.programs.before.values;
        self.work += values.len() / 16;
        let earlier = values.iter().filter(|it| it.shape == value.shape && it.at <= value.at);
        self.cases_of(earlier)
    }

    /// A value that nothing uses can still fail, so it may not move past a test or a handler.
    pub fn compare_unused_attempts(&mut self) {
        if !self.differences.is_empty() {
            return;
        }
        let unused = self.attempts(|side, id| !self.reached[side][id]);
        for Pair { before, after } in unused.into_values().filter(|it| it.as_ref().same(Vec::len)) {
            for (old, new) in before.into_iter().zip(after) {
                let guards = [old, new].map(|value| self.share(value.guard));
                let context = self.guards.or(guards[0], guards[1]);
                self.same_circumstances(Pair::new(old, new), context);
            }
        }
    }

    /// A test that is made again has no step, and so nothing has compared the cases in which its parts
    /// can fail.
    pub fn compare_repeated_attempts(&mut self) {
        if !self.differences.is_empty() {
            return;
        }
        let all = self.attempts(|_, _| true).into_values();
        for values in all.filter(|it| it.as_ref().both(|it| !it.is_empty())) {
            let cases = values.as_ref().map(|values| self.cases_of(values.iter().copied()));
            if cases.before != cases.after {
                let sites = values.map(|values| values.last().map(|it| it.origin));
                self.report(Difference::new(Cause::Unguarded, sites, false));
            }
        }
    }

    /// The wanted ones of the values that can fail, by their shape.
    pub fn attempts(
        &self,
        is_wanted: impl Fn(Side, ValueId) -> bool,
    ) -> BTreeMap<u64, Pair<Vec<&'c Value<'a>>>> {
        let mut by_shape: BTreeMap<u64, Pair<Vec<&'c Value<'a>>>> = BTreeMap::new();
        for side in Side::BOTH {
            for (id, value) in self.programs[side].values.iter().enumerate() {
                if value.effects.throws && is_wanted(side, id) {
                    by_shape.entry(value.shape).or_default()[side].push(value);
                }
            }
        }
        by_shape
    }

    /// The cases in which any of some values is evaluated.
    fn cases_of(&mut self, values: impl Iterator<Item = &'c Value<'a>>) -> Guard {
        let cases = values.fold(Guard::NEVER, |cases, it| self.guards.or(cases, it.guard));
        self.share(cases)
    }

    /// The test of one of its operands that used to guard a value, and no longer does.
    fn test_of(&mut self, value: &Value<'a>, tried: Pair<Guard>) -> Option<Site<'a>> {
        let program = &self.programs.before;
        let atoms = tried.map(|guard| self.guards.support(guard));
        let is_operand = |id: &ValueId| {
            value.operands.iter().any(|&own| {
                program.values[own].key == program.values[*id].key
                    && !program.values[program.bare(own)].origin.kind().is_literal()
            })
        };
        // A plain read fails only on null, which a test that reads from the same object cannot catch.
        let is_plain_read = matches!(value.origin.kind(), Kind::Name | Kind::Select)
            && self.versions.resolvers.before.library_call(value.origin).is_none()
            || self.versions.resolvers.before.generated_target(value.origin).is_some();
        let lets_null_pass = value.origin.kind() == Kind::Cast
            && !value.origin.library().checks_nulls
            && self
                .versions
                .resolvers
                .before
                .type_of(value.origin)
                .is_some_and(|it| !it.is_primitive());
        // So too a call of the library that takes any argument, and a test that is a call on its receiver.
        let resolver = &self.versions.resolvers.before;
        let called_object = |call: &Value<'a>| {
            let receiver = call.origin.child(Role::Receiver)?;
            resolver.library_call(call.origin).filter(|_| !resolver.names_class(receiver))?;
            Some(program.values[*call.operands.first()?].key)
        };
        let is_total = resolver
            .library_call(value.origin)
            .is_some_and(|it| !it.traits.contains(Traits::THROWS));
        let object = called_object(value).filter(|_| is_total);
        let is_null = |id: &ValueId| program.values[*id].origin.kind() == Kind::Null;
        let mentions = |id: ValueId| {
            let test = &program.values[program.bare(id)];
            let inner =
                test.operands.iter().flat_map(|&it| &program.values[program.bare(it)].operands);
            let is_read = matches!(test.origin.kind(), Kind::Name | Kind::Select);
            let evaluates_it = |id: &ValueId| program.values[*id].shape == value.shape;
            !test.operands.iter().any(|id| evaluates_it(id) || lets_null_pass && is_null(id))
                && (object.is_none() || called_object(test) != object)
                && match is_plain_read {
                    true => !is_read && test.operands.iter().any(is_operand),
                    false => test.operands.iter().chain(inner).any(is_operand),
                }
        };
        let is_lost = |atom| atoms.before.contains(&atom) && !atoms.after.contains(&atom);
        let test = program.steps.iter().find(|step| {
            matches!(step.kind, StepKind::Test(atom) if is_lost(atom)) && mentions(step.operands[0])
        });
        test.map(|step| step.origin)
    }
}
