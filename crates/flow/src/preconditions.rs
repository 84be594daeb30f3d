//! Compares the calls that may check a value before code fails for it, as `check(b)` does for `a / b`.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Pair, Role};

use crate::compare::Comparer;
use crate::program::{Program, Step, StepId, StepKind, Value, ValueId};
use crate::{Cause, Difference, is_unused};

/// How deep in an argument the checked value may lie, as in `require(!(b == 0))`.
const MAX_DEPTH: usize = 3;

/// For each value, by its key, the calls in order that are given it and whose result is unused.
type Checks = FxHashMap<u64, Vec<StepId>>;

impl<'a> Comparer<'_, 'a> {
    pub fn compare_preconditions(&mut self) {
        if !self.differences.is_empty() {
            return;
        }
        let programs = self.programs;
        let checks = LazyCell::new(|| programs.as_ref().map(checks_in));
        for values in self.attempts(|_, _| true).into_values() {
            let Some(firsts) = values.map(|all| all.into_iter().min_by_key(|it| it.at)).transpose()
            else {
                continue;
            };
            let passed = Pair::from_fn(|side| {
                let key = risky_operand(firsts[side]).map(|it| programs[side].values[it].key);
                let all = key.and_then(|key| checks[side].get(&key)).map_or(&[][..], Vec::as_slice);
                all.split_at(all.partition_point(|&step| step < firsts[side].at))
            });
            let is_moved = passed.same(|(earlier, later)| earlier.len() + later.len())
                && !passed.same(|(earlier, _)| earlier.len());
            if is_moved {
                let skipped = passed.before.0.get(passed.after.0.len());
                let skipped = skipped.map(|&it| &programs.before.steps[it]);
                let check = skipped.filter(|it| it.effects.throws).map(|it| it.origin);
                let sites = firsts.map(|value| Some(value.origin));
                let difference = Difference::new(Cause::Unguarded, sites, check.is_some());
                self.report(difference.witnessed(Pair::new(check, None)));
            }
        }
    }
}

/// The divisor of a division, or else the receiver or operand.
fn risky_operand(value: &Value<'_>) -> Option<ValueId> {
    match value.origin.kind() {
        Kind::Binary => value.operands.last().copied(),
        _ => value.operands.first().copied(),
    }
}

fn checks_in(program: &Program<'_>) -> Checks {
    let may_check = |step: &Step<'_>| {
        (step.kind, step.origin.kind()) == (StepKind::Effect, Kind::Call)
            && (step.effects.throws || step.effects.unknown)
            && is_unused(step.origin.node)
    };
    let mut checks = Checks::default();
    for (id, step) in program.steps.iter().enumerate().filter(|(_, step)| may_check(step)) {
        let arguments = step.origin.children_in(Role::Argument).count();
        let mut given: Vec<_> = step.operands.iter().rev().take(arguments).copied().collect();
        for _ in 0..MAX_DEPTH {
            let values = given.drain(..).map(|it| &program.values[program.bare(it)]);
            let values: Vec<_> = values.filter(|it| !it.origin.kind().is_literal()).collect();
            for value in values {
                let known = checks.entry(value.key).or_default();
                known.extend(Some(id).filter(|id| known.last() != Some(id)));
                if matches!(value.origin.kind(), Kind::Binary | Kind::Unary) {
                    given.extend(&value.operands);
                }
            }
        }
    }
    checks
}
