//! What a call may do by running the lambdas, other functions and lazy queries that it is given.

use rustc_hash::FxHashSet;

use super::Evaluator;
use crate::Effects;
use crate::program::{Op, StepId, ValueId};

impl<'a> Evaluator<'_, 'a> {
    /// Notes what the function `value` does, whose body was evaluated from step `first` on.
    pub(super) fn defer_since(&mut self, first: StepId, value: ValueId) {
        let (program, mut work) = (&self.program, Effects::default());
        let steps = program.steps[first..].iter().filter(|step| step.lambda != self.lambda);
        steps.for_each(|step| work.add(&step.effects));
        let values = program.values.iter().rev().take_while(|value| value.at > first);
        values.filter(|it| it.region != self.region).for_each(|value| work.add(&value.effects));
        self.defer(value, work);
    }

    pub(super) fn defer(&mut self, value: ValueId, work: Effects) {
        self.deferred_work.insert(self.program.values[value].key, work);
    }

    pub(super) fn work_of(&self, operands: &[ValueId]) -> Effects {
        let (mut work, mut pending) = (Effects::default(), operands.to_vec());
        let mut opened = FxHashSet::default();
        while let Some(id) = pending.pop() {
            let value = &self.program.values[self.program.bare(id)];
            match self.deferred_work.get(&value.key) {
                Some(known) => work.add(known),
                None if matches!(value.op, Op::Choice(_)) => {
                    if opened.insert(self.program.bare(id)) {
                        pending.extend(&value.operands);
                    }
                }
                None => {
                    let is_named = value.label == Op::function()
                        || self.resolver().is_function_reference(value.origin);
                    work.unknown |= is_named || self.resolver().holds_function(value.origin);
                }
            }
        }
        work
    }
}
