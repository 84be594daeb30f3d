//! Compares where two versions unbox a value, which leaves it as it is but fails for null.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use unfactor_ir::{Pair, Side};
use unfactor_resolve::Site;

use crate::compare::Comparer;
use crate::guard::Guard;
use crate::program::{StepId, StepKind, ValueId};
use crate::{Cause, Difference, Scope};

/// A use of a value as a plain number or truth value, where its type may have a null.
pub struct Unboxing<'a> {
    pub value: ValueId,
    pub site: Site<'a>,
    pub guard: Guard,
    pub region: Option<StepId>,
    /// Its type is known. Otherwise only a test for null shows that it is a box.
    pub is_known: bool,
}

/// The cases in which a value fails to be unboxed, and the first place where it can.
#[derive(Clone, Copy)]
struct Failure<'c, 'a> {
    cases: Guard,
    first: &'c Unboxing<'a>,
}

impl<'c, 'a> Comparer<'c, 'a> {
    pub fn compare_unboxings(&mut self) {
        let mut failures: BTreeMap<u64, Pair<Option<Failure<'c, 'a>>>> = BTreeMap::new();
        let programs = self.programs;
        for side in Side::BOTH {
            for unboxing in &programs[side].unboxings {
                let Some(cases) = self.failing_cases(side, unboxing) else { continue };
                let shape = programs[side].values[unboxing.value].shape;
                let known = &mut failures.entry(shape).or_default()[side];
                let known = known.get_or_insert(Failure { cases, first: unboxing });
                if known.cases == Guard::NEVER {
                    known.first = unboxing;
                }
                known.cases = self.guards.or(known.cases, cases);
            }
        }
        if failures.is_empty() {
            return;
        }
        let shapes = programs
            .as_ref()
            .map(|program| program.values.iter().map(|it| it.shape).collect::<FxHashSet<_>>());
        // A value that only one version has is a difference of its own.
        failures.retain(|shape, _| shapes.as_ref().both(|all| all.contains(shape)));
        failures.into_values().for_each(|failures| self.compare_failures(failures));
    }

    fn failing_cases(&mut self, side: Side, unboxing: &Unboxing<'a>) -> Option<Guard> {
        let cases = match self.programs[side].null_test_of(unboxing.value) {
            Some(atom) => {
                let is_null = self.guards.atom(atom);
                self.guards.and(unboxing.guard, is_null)
            }
            None => unboxing.is_known.then_some(unboxing.guard)?,
        };
        Some(self.share(cases))
    }

    fn compare_failures(&mut self, failures: Pair<Option<Failure<'c, 'a>>>) {
        let cases = failures.map(|failure| failure.map_or(Guard::NEVER, |it| it.cases));
        let sites = failures.map(|failure| Some(failure?.first.site));
        if cases.before != cases.after {
            let old = failures.before.filter(|it| it.cases == Guard::NEVER);
            let test = old.and_then(|old| self.null_test(old.first.value));
            let difference = Difference::new(Cause::Unguarded, sites, test.is_some());
            self.report(difference.witnessed(Pair::new(test, None)));
        } else if let Some(failures) = failures.transpose().filter(|_| cases.after != Guard::NEVER)
        {
            let regions = failures.map(|failure| failure.first.region);
            self.same_regions(regions, sites, |scope| scope == Scope::Handler);
        }
    }

    /// Where the version before tests a value for null.
    fn null_test(&self, value: ValueId) -> Option<Site<'a>> {
        let program = &self.programs.before;
        let test = StepKind::Test(program.null_test_of(value)?);
        program.steps.iter().find(|step| step.kind == test).map(|step| step.origin)
    }
}
