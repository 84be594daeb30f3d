//! Reads `x == null ? null : x` as `x`: where a value is null, `null` is that value.

use rustc_hash::FxHashSet;

use super::{Alternatives, Evaluator};
use crate::guard::Guard;
use crate::program::{Op, StepKind, ValueId};

impl Evaluator<'_, '_> {
    /// Leaves the cases of each `null` to the nearest other alternative that is null in all of them.
    pub(super) fn absorb_nulls(&mut self, alternatives: &mut Alternatives) {
        for at in (0..alternatives.len()).rev() {
            let (guard, value) = alternatives[at];
            if !self.is_null(value) {
                continue;
            }
            let cases = self.guards.and(guard, self.guard);
            let mut others: Vec<_> = (0..alternatives.len()).filter(|&other| other != at).collect();
            others.sort_by_key(|other| other.abs_diff(at));
            let taker = |other: usize| Some((other, self.null_in(alternatives[other].1, cases)?));
            if let Some((other, test)) = others.into_iter().find_map(taker) {
                alternatives[other].0 = self.guards.or(alternatives[other].0, guard);
                alternatives.remove(at);
                self.absorbed_tests.push(test);
            }
        }
    }

    /// The atom of the test which shows that a value is null in all `cases`.
    fn null_in(&mut self, value: ValueId, cases: Guard) -> Option<u32> {
        let atom = self.program.null_test_of(value)?;
        let is_null = self.guards.atom(atom);
        (self.guards.without(cases, is_null) == Guard::NEVER).then_some(atom)
    }

    /// A test that only chose between a value and `null` needs no counterpart.
    pub(super) fn drop_absorbed_tests(&mut self) {
        let program = &self.program;
        let mut guards: FxHashSet<Guard> = program.attempts.values().copied().collect();
        guards.extend(program.steps.iter().map(|step| step.guard));
        let operands = program.steps.iter().flat_map(|step| &step.operands);
        let mut used = vec![false; program.values.len()];
        program.spread(operands.copied().collect(), &mut used);
        for (value, _) in program.values.iter().zip(used).filter(|(_, is_used)| *is_used) {
            match &value.op {
                Op::Choice(own) => guards.extend(own),
                Op::Truth(holds) => guards.extend([holds]),
                _ => {}
            }
        }
        let needed: FxHashSet<u32> =
            guards.iter().flat_map(|it| self.guards.support(*it)).collect();
        for step in &mut self.program.steps {
            if let StepKind::Test(atom) = step.kind {
                step.is_idle |= self.absorbed_tests.contains(&atom) && !needed.contains(&atom);
            }
        }
    }
}
