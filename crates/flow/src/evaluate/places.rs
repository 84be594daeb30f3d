//! Reads and writes what an expression names: a variable, a field or an element.

use unfactor_ir::{Class, Flags, Kind, Node, Role, hash_text, mix};
use unfactor_resolve::{Site, Target, Through};

use super::Evaluator;
use crate::program::{Op, StepKind, Support, ValueId};
use crate::references::is_imported_by_name;
use crate::{Effects, State, assigned_variable};

/// Something that can be assigned, with its operands evaluated.
pub(super) enum Place<'a> {
    Variable(Node<'a>),
    Field(ValueId),
    Element(Vec<ValueId>),
    Other,
}

impl<'a> Evaluator<'_, 'a> {
    /// The object that `this` is, or that a name without a receiver belongs to.
    pub(super) fn implicit_receiver(&mut self, site: Site<'a>) -> Option<ValueId> {
        match self.resolver().resolve(site).through {
            Through::Nothing => None,
            Through::Receiver(_) if self.is_imported_in_other_version(site) => None,
            Through::Receiver(class) if self.presumes_outer(site, class) => Some(self.frame().this),
            Through::Receiver(node) if self.frame().variables.contains_key(&node) => {
                Some(self.read_variable(site, node))
            }
            Through::Instance(outer) if self.shares_members(site, outer) => {
                Some(self.outer_object(site, outer))
            }
            Through::Receiver(_) | Through::Instance(_) => Some(self.frame().this),
        }
    }

    /// Whether an object and the one around it have members of one class. Only then does a member
    /// not say which of the two it is asked of.
    pub(super) fn shares_members(&self, site: Site<'a>, outer: Class<'a>) -> bool {
        let (resolver, own) = (self.resolver(), site.class());
        let is_inner =
            own != outer && !own.has(Flags::STATIC) && own.and_outers().any(|it| it == outer);
        is_inner && resolver.lineage(outer).iter().any(|&it| resolver.is_subclass(own, it))
    }

    pub(super) fn outer_object(&mut self, site: Site<'a>, outer: Class<'a>) -> ValueId {
        let this = self.frame().this;
        self.value(site, Op::Apply, self.versions.name_label(outer.name()), vec![this])
    }

    fn is_imported_in_other_version(&self, name: Site<'a>) -> bool {
        let other = || self.versions.matching.class_counterpart(self.side, name.class());
        self.resolver().resolve(name).target == Target::Unknown
            && other().is_some_and(|it| is_imported_by_name(name, it.file))
    }

    /// The receiver of a selection or call. A class is none, if it only says where the member is.
    pub(super) fn receiver(&mut self, site: Site<'a>) -> Option<ValueId> {
        let Some(receiver) = site.child(Role::Receiver) else {
            return self.implicit_receiver(site);
        };
        if self.resolver().names_class(receiver) && !self.resolver().is_qualifier_an_object(site) {
            receiver.subtree().for_each(|part| self.support(part, Support::Nothing));
            return None;
        }
        let value = self.with_its_type(receiver);
        Some(if self.is_changed_result(receiver) {
            self.apply(receiver, "result", &[value])
        } else {
            value
        })
    }

    /// A receiver as an operand. The member's own instance reads as none, so that a member can become
    /// static without its uses changing.
    pub(super) fn receiver_operand(
        &mut self,
        site: Site<'a>,
        receiver: Option<ValueId>,
    ) -> ValueId {
        receiver.unwrap_or_else(|| self.apply(site, "this", &[]))
    }

    pub(super) fn place(&mut self, site: Site<'a>) -> Place<'a> {
        match site.kind() {
            _ if let Some(place) = self.tested_place(site) => place,
            _ if let Some(place) = self.header_parameter(site) => place,
            Kind::Local => Place::Variable(site.node),
            Kind::Index if let Some(operands) = self.counted_from_end(site) => {
                Place::Element(operands)
            }
            Kind::Index if !site.node.has(Flags::NULL_SAFE) => Place::Element(
                site.node.children().map(|part| self.expression(site.at(part))).collect(),
            ),
            Kind::Name | Kind::Select if !site.node.has(Flags::NULL_SAFE) => {
                match self.resolver().resolve(site).target {
                    Target::Variable(variable) => {
                        site.subtree()
                            .skip(1)
                            .for_each(|part| self.support(part, Support::Nothing));
                        Place::Variable(variable)
                    }
                    _ => {
                        let receiver = self.receiver(site);
                        Place::Field(self.receiver_operand(site, receiver))
                    }
                }
            }
            _ => Place::Other,
        }
    }

    pub(super) fn read(&mut self, site: Site<'a>, place: &Place<'a>) -> ValueId {
        match place {
            Place::Variable(variable) => self.read_variable(site, *variable),
            Place::Field(receiver) => self.read_field(site, *receiver),
            Place::Element(operands) => {
                let indexed = site
                    .child(Role::Receiver)
                    .and_then(|receiver| self.resolver().type_of(receiver));
                let unknown = self.versions.may_run_indexer(self.side, site);
                let effects =
                    Effects { throws: true, unknown, ..Effects::reading(State::Contents) };
                // A slice of anything but a string may be a new copy.
                if site.node.is_slice() && indexed.is_none_or(|known| !known.is_immutable()) {
                    return self.effect(site, hash_text("slice"), operands.clone(), effects);
                }
                let element = self.apply(site, "[]", operands);
                self.observing(element, effects)
            }
            Place::Other => self.expression(site),
        }
    }

    /// `by` is the assignment, and `site` what it assigns.
    pub(super) fn write(&mut self, by: Site<'a>, site: Site<'a>, place: Place<'a>, value: ValueId) {
        let (label, operands, effects) = match place {
            Place::Variable(variable) => {
                self.support(site, Support::Value(value));
                return self.assign_variable(by, variable, value);
            }
            Place::Field(receiver) => {
                if self.accessor_call(site, vec![receiver, value]).is_some() {
                    return;
                }
                if let Some(setter) = self.accessor_to_inline(site, "set") {
                    self.support(site, Support::Nothing);
                    self.inline(
                        site,
                        setter,
                        receiver,
                        setter.parameters().map(|p| (p, value)).collect(),
                    );
                    return;
                }
                let mut effects = self.versions.own_effects(self.side, site);
                effects.add(&Effects::writing(State::Field(site.text().into())));
                effects.unknown |= site.kind() == Kind::NamedArgument
                    || site.library().has_properties && self.field_at(site).is_none();
                let value = self.through_member(self.field_at(site), site, value);
                (self.field_label(site), vec![receiver, value], effects)
            }
            Place::Element(mut operands) => {
                operands.push(value);
                let unknown = self.versions.may_run_indexer(self.side, site);
                (
                    hash_text("[]"),
                    operands,
                    Effects { unknown, ..Effects::writing(State::Contents) },
                )
            }
            Place::Other => {
                let target = self.targets(site);
                let written =
                    self.effect(site, hash_text("="), vec![target, value], Effects::unknown());
                for (at, part) in site.subtree().enumerate() {
                    if let Some(variable) = assigned_variable(part.node)
                        .or((part.kind() == Kind::Local).then_some(part.node))
                    {
                        let piece = self.apply(part, &format!("part {at}"), &[written]);
                        self.assign_variable(by, variable, piece);
                    }
                }
                return;
            }
        };
        let step = self.step(StepKind::Effect, by, mix(hash_text("="), label), operands);
        self.support(site, Support::Step(step));
        (self.program.steps[step].effects, self.program.steps[step].reference) =
            (effects, Some(site));
    }

    /// What a deconstruction assigns to. Its variables are not read, so only their places count.
    fn targets(&mut self, site: Site<'a>) -> ValueId {
        if assigned_variable(site.node).is_some() {
            return self.apply(site, "variable", &[]);
        }
        if site.kind() != Kind::List {
            return self.expression(site);
        }
        let parts: Vec<_> = site.node.children().map(|part| self.targets(site.at(part))).collect();
        self.apply(site, "targets", &parts)
    }
}
