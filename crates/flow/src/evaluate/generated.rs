//! Reads the call of a generated accessor or constructor as the use of its fields.

use unfactor_ir::{hash_text, mix};
use unfactor_resolve::Site;

use super::Evaluator;
use super::calls::Given;
use crate::program::{StepKind, ValueId};

impl<'a> Evaluator<'_, 'a> {
    /// The operands of a constructor that either version generates, in the old order of its fields.
    pub(super) fn operands_by_field(
        &self,
        creation: Site<'a>,
        receiver: ValueId,
        given: &Given<'a>,
    ) -> Option<Vec<ValueId>> {
        let fields = self
            .versions
            .old_fields_of(self.side, creation)
            .filter(|it| it.len() == given.len())?;
        let mut values: Vec<_> = fields.into_iter().zip(given.iter().map(|it| it.1)).collect();
        values.sort_by_key(|it| it.0);
        Some(std::iter::once(receiver).chain(values.into_iter().map(|it| it.1)).collect())
    }

    pub(super) fn generated_access(
        &mut self,
        call: Site<'a>,
        receiver: ValueId,
        given: &Given<'a>,
    ) -> Option<ValueId> {
        let found = self.resolver().generated_target(call)?;
        self.program.virtual_calls.push(call.text());
        if !self.reading.is_deep || !self.versions.only_accesses(self.side, &found) {
            return None;
        }
        let (field, mut effects) = (found.field, self.effects_at(call));
        let label = self.versions.name_label(field.name());
        effects.throws |= self.may_be_null(call, receiver);
        let Some(&(argument, value)) = given.first() else {
            let read = self.field_read(call, Some(field), label, field.name(), receiver);
            return Some(self.observing(read, effects));
        };
        let value = self.passed(Site::of(field), call.at(argument), value);
        let step =
            self.step(StepKind::Effect, call, mix(hash_text("="), label), vec![receiver, value]);
        (self.program.steps[step].effects, self.program.steps[step].reference) =
            (effects, Some(call));
        Some(match found.accessor.chains {
            true => self.alias(call, receiver),
            false => self.value_or_nothing(call, None),
        })
    }
}
