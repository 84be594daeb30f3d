//! Evaluates what a member gets from its caller, and what it hands back through its parameters.

use unfactor_ir::{Flags, Flavor, Member, Node, Pair, Role, hash_text, mix};
use unfactor_resolve::Site;

use super::Evaluator;
use crate::guard::Guard;
use crate::program::StepKind;
use crate::signature::{Input, Slot};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn outputs(&mut self, members: Pair<Member<'a>>) {
        self.guard = Guard::ALWAYS;
        for (at, slots) in self.versions.slots(members).into_iter().enumerate() {
            let Some(parameter) = slots[self.side].flatten() else { continue };
            self.hand_back(Site::new(self.host, parameter), at);
        }
    }

    /// Binds the receiver and the parameters, each to the value that it has in the other version too.
    pub(super) fn inputs(&mut self, members: Pair<Member<'a>>) {
        let (site, this) = (Site::of(self.host), self.frame().this);
        // An extension that is a member has that object as a second `this`.
        let has_two = members.both(|it| extension(it).is_some())
            && members.either(|it| it.class.flavor() != Flavor::Module);
        let is_this =
            |slots: Pair<Option<Slot<'a>>>| !has_two && slots.both(|slot| slot.flatten().is_none());
        let mut old_this = this;
        for (at, slots) in self.versions.slots(members).into_iter().enumerate() {
            let stand_in = self.versions.stand_in(members, slots);
            let Some(slot) = slots[self.side] else {
                let has_default = |parameter: Node<'a>| parameter.child(Role::Value).is_some();
                if let Some(Input::Literal(literal)) = stand_in
                    && slots[self.side.other()].flatten().is_some_and(has_default)
                {
                    self.default_value(literal, literal, at);
                }
                continue;
            };
            let origin = slot.map_or(site, |parameter| site.at(parameter));
            let input = match stand_in {
                Some(Input::Field(field)) => self.field_value(origin, field, old_this),
                Some(Input::Literal(code)) => self.masked(origin, |this| this.expression(code)),
                _ if is_this(slots) => this,
                _ => self.apply(origin, &format!("input {at}"), &[]),
            };
            let input = slot.map_or(input, |parameter| self.through(parameter, origin, input));
            if slots.before == Some(None) {
                old_this = input;
            }
            match slot.or(extension(self.host)) {
                Some(variable) => self.declare(site.at(variable), Some(input)),
                None => self.frames[0].this = input,
            }
            if let Some(default) = slot.and_then(|parameter| site.at(parameter).child(Role::Value))
            {
                self.default_value(origin, default, at);
            }
        }
    }

    /// Makes a step of the value that an input has when a call leaves it out.
    fn default_value(&mut self, origin: Site<'a>, value: Site<'a>, at: usize) {
        let value = self.typed_by_holder(origin, value).unwrap_or_else(|| self.expression(value));
        let value = self.through(origin.node, origin, value);
        self.step(StepKind::Result, origin, mix(hash_text("default"), at as u64), vec![value]);
    }

    /// Makes a step of the last value of a parameter that is its caller's variable.
    pub(super) fn hand_back(&mut self, parameter: Site<'a>, at: usize) {
        if parameter.node.has(Flags::BY_REFERENCE) {
            let value = self.read_variable(parameter, parameter.node);
            self.step(
                StepKind::Effect,
                parameter,
                mix(hash_text("output"), at as u64),
                vec![value],
            );
        }
    }
}

/// The declaration that names the receiver, if the member extends a type or is an accessor of one that does.
fn extension(member: Member<'_>) -> Option<Node<'_>> {
    Some(member.declaration().node).filter(|it| it.child(Role::Receiver).is_some())
}
