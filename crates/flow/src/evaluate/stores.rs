//! Reads a field as the value that the same body has just stored in it.

use rustc_hash::FxHashSet;
use unfactor_ir::{Flags, Kind, Member, Role};
use unfactor_resolve::{Site, Type};

use super::Evaluator;
use crate::effects::is_volatile;
use crate::guard::Guard;
use crate::program::{Step, Support, ValueId};
use crate::{State, is_assigned};

/// A store is sought among this many of the latest steps.
const MAX_STEPS_BACK: usize = 200;

impl<'a> Evaluator<'_, 'a> {
    /// What was last put in a field of the body's own object, if the field must still hold it.
    pub(super) fn still_stored(
        &mut self,
        read: Site<'a>,
        field: Member<'a>,
        receiver: ValueId,
    ) -> Option<ValueId> {
        if !self.reading.forwards_stores || !self.is_own(receiver) || !is_plain(field) {
            return None;
        }
        let state = State::Field(field.name().into());
        let (steps, is_settled) = (&self.program.steps, is_settled(field, read.member));
        let may_write = |step: &&Step<'a>| {
            step.effects.writes.contains(&state) || step.effects.unknown && !is_settled
        };
        let store = steps.iter().rev().take(MAX_STEPS_BACK).find(may_write)?;
        let (target, source) = (store.reference?, store.origin.child(Role::Right)?);
        let &[owner, value] = store.operands.as_slice() else { return None };
        // A handler may run before a store inside its `try`, and a lock's end lets others write.
        let is_in_reach = store.region == self.region || is_settled && store.region.is_none();
        let held = self.resolver().type_of(read).filter(|held| !may_be_struct(held, read))?;
        let is_same = store.origin.text() == "="
            && is_in_reach
            && store.lambda == self.lambda
            && self.is_own(owner)
            && self.resolver().resolve(target).target.member() == Some(field)
            && self.resolver().type_of(source) == Some(held)
            && self.guards.without(self.guard, store.guard) == Guard::NEVER;
        is_same.then(|| {
            let qualifier = read.child(Role::Receiver).filter(|it| it.kind() == Kind::This);
            qualifier.into_iter().for_each(|this| self.support(this, Support::Nothing));
            self.alias(read, value)
        })
    }
}

/// How many reads in some code are of a field that it assigned before.
pub(crate) fn reads_after_stores(code: &[Site<'_>]) -> usize {
    let (mut stored, mut reads) = (FxHashSet::default(), 0);
    let names = code.iter().filter(|it| matches!(it.kind(), Kind::Name | Kind::Select));
    for name in names.filter(|name| name.node.binding().is_none()) {
        if is_assigned(name.node) {
            stored.insert(name.text());
        } else if stored.contains(name.text()) {
            reads += 1;
        }
    }
    reads
}

/// Whether a field gives back what it was given, with no code or thread in between.
fn is_plain(field: Member<'_>) -> bool {
    let is_virtual = field.has(Flags::PROPERTY) && field.has(Flags::OVERRIDABLE);
    field.kind() == Kind::Field
        && field.node.child(Role::Accessor).is_none()
        && !(is_virtual || is_volatile(field))
        && ![Flags::DELEGATED, Flags::ABSTRACT, Flags::STATIC].into_iter().any(|it| field.has(it))
}

/// Whether nothing can assign to a field but the one place where `constructor` does.
fn is_settled(field: Member<'_>, constructor: Member<'_>) -> bool {
    let names = constructor.node.subtree().filter(|name| name.text() == field.name());
    field.has(Flags::READ_ONLY) && names.filter(|name| is_assigned(*name)).count() == 1
}

/// A field and the variable that it was copied from are two structs, and calls may change either.
fn may_be_struct(held: &Type<'_>, read: Site<'_>) -> bool {
    read.library().has_structs
        && !held.is_immutable()
        && held.class.is_none_or(|class| class.is_struct())
}
