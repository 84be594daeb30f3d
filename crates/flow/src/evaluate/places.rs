//! Reads and writes variables, fields and elements.

use unfactor_ir::{Flags, Kind, Member, Node, Role, Side, Traits, hash_text, lists, mix};
use unfactor_resolve::{Site, Target, Through};

use super::proxies::is_proxy;
use super::{Evaluator, Storage};
use crate::captures::pointed_at;
use crate::effects::is_volatile;
use crate::guard::Guard;
use crate::program::{Op, StepKind, Support, ValueId};
use crate::{Effects, State, assigned_variable, is_assigned};

/// Something that can be assigned, with its operands evaluated.
pub(super) enum Place<'a> {
    Variable(Node<'a>),
    Field(ValueId),
    Element(Vec<ValueId>),
    Other,
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn bind(&mut self, variable: Node<'a>, value: ValueId) {
        self.storage.push(Storage::Values(vec![(Guard::ALWAYS, value)]));
        let slot = self.storage.len() - 1;
        self.frame().variables.insert(variable, slot);
    }

    pub(super) fn declare(&mut self, variable: Site<'a>, value: Option<ValueId>) {
        if matches!(variable.kind(), Kind::Local | Kind::Parameter) {
            self.support(variable, value.map_or(Support::Nothing, Support::Value));
            self.program.locals.extend(self.mask.is_none().then_some(variable));
            if let Some(value) = value.filter(|value| self.is_check(*value))
                && variable.node.uses().next().is_none()
            {
                self.check(self.program.values[value].origin, value);
            }
            if let Some(value) = value.filter(|_| is_proxy(variable.node)) {
                return self.declare_proxy(variable, value);
            }
            if self.is_shared(variable) {
                self.declare_cell(variable);
                return value
                    .into_iter()
                    .for_each(|value| self.assign_variable(variable, variable.node, value));
            }
        }
        self.storage
            .push(Storage::Values(value.map(|value| (Guard::ALWAYS, value)).into_iter().collect()));
        let slot = self.storage.len() - 1;
        self.frame().variables.insert(variable.node, slot);
    }

    pub(super) fn declare_cell(&mut self, variable: Site<'a>) {
        let label = self.prefix_label(variable, hash_text("cell"));
        let step = self.step(StepKind::Cell, variable, label, Vec::new());
        let cell = self.result(variable, step, 0);
        // Through a pointer, any write may reach it.
        let is_pointed_at =
            variable.node.scope().subtree().any(|it| pointed_at(it) == Some(variable.node));
        self.storage.push(if is_pointed_at { Storage::Proxy(cell) } else { Storage::Cell(cell) });
        let slot = self.storage.len() - 1;
        self.frame().variables.insert(variable.node, slot);
    }

    pub(super) fn store(&mut self, slot: usize, site: Site<'a>, value: ValueId) {
        match &mut self.storage[slot] {
            Storage::Cell(cell) => {
                let operands = vec![*cell, value];
                let step = self.step(StepKind::Effect, site, hash_text("assign"), operands);
                self.program.steps[step].effects = Effects::writing(State::Field("".into()));
            }
            Storage::Element(element, operands) => {
                let (element, place) = (*element, Place::Element(operands.clone()));
                self.write(site, element, place, value);
            }
            Storage::Proxy(proxy) => {
                let operands = vec![*proxy, value];
                let step = self.step(StepKind::Effect, site, hash_text("assign"), operands);
                self.program.steps[step].effects = Effects::unknown();
            }
            Storage::Values(values) => {
                values
                    .iter_mut()
                    .for_each(|(guard, _)| *guard = self.guards.without(*guard, self.guard));
                values.retain(|(guard, _)| *guard != Guard::NEVER);
                values.push((self.guard, value));
                if self.assignments.is_some() {
                    let timed = self.apply(site, "assigned", &[value]);
                    let timed = self.observing(timed, Effects::unknown());
                    // As a step, it is compared where it runs, and not where a handler does.
                    let step = self.step(StepKind::Carry, site, hash_text("assigned"), vec![timed]);
                    self.program.steps[step].is_idle = true;
                    let kept = self.result(site, step, 0);
                    self.assignments.iter_mut().for_each(|all| all.push((slot, kept)));
                }
            }
        }
    }

    pub(super) fn assign_variable(&mut self, site: Site<'a>, variable: Node<'a>, value: ValueId) {
        match self.frame().variables.get(&variable) {
            Some(&slot) => self.store(slot, site, value),
            None => self.declare(site.at(variable), Some(value)),
        }
    }

    pub(super) fn read_variable(&mut self, site: Site<'a>, variable: Node<'a>) -> ValueId {
        let storage =
            self.frame().variables.get(&variable).copied().map(|slot| self.storage[slot].clone());
        let value = match storage {
            Some(Storage::Cell(cell)) => {
                let read = self.apply(site, "cell", &[cell]);
                return self.observing(read, Effects::reading(State::Field("".into())));
            }
            Some(Storage::Element(element, operands)) => {
                Some(self.read(element, &Place::Element(operands)))
            }
            Some(Storage::Proxy(proxy)) => {
                let read = self.apply(site, "proxy", &[proxy]);
                return self.observing(read, Effects::unknown());
            }
            Some(Storage::Values(values)) => {
                for (_, value) in
                    values.iter().filter(|(guard, _)| self.guards.meet(*guard, self.guard))
                {
                    if let Op::Result(step) = self.program.values[*value].op {
                        self.program.steps[step].is_idle = false;
                    }
                }
                self.merged(site, &values)
            }
            None => None,
        };
        match value {
            Some(value) => self.alias(site, value),
            // Declared further on, or outside the code that is compared.
            None => {
                let label =
                    self.versions.name_label(self.versions.local_functions.name_of(variable));
                self.value(site, Op::Apply, label, Vec::new())
            }
        }
    }

    /// The object that `this` is, or that a name without a receiver belongs to.
    pub(super) fn implicit_receiver(&mut self, site: Site<'a>) -> Option<ValueId> {
        match self.resolver().resolve(site).through {
            Through::Nothing => None,
            Through::Receiver(class) if self.presumes_outer(site, class) => Some(self.frame().this),
            Through::Receiver(node) if self.frame().variables.contains_key(&node) => {
                Some(self.read_variable(site, node))
            }
            Through::Receiver(_) | Through::Instance(_) => Some(self.frame().this),
        }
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
                let unknown = site.library().has_properties
                    && indexed.as_ref().is_none_or(|known| known.class.is_some());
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
                (self.field_label(site), vec![receiver, value], effects)
            }
            Place::Element(mut operands) => {
                operands.push(value);
                (hash_text("[]"), operands, Effects::writing(State::Contents))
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

    /// A property's own storage goes by the name of the property.
    fn field_label(&self, site: Site<'a>) -> u64 {
        let name =
            if site.is_backing_field() { site.holder().declaration().name() } else { site.text() };
        self.versions.name_label(name)
    }

    fn field_at(&self, site: Site<'a>) -> Option<Member<'a>> {
        self.resolver().resolve(site).target.member().filter(|member| member.kind().is_variable())
    }

    /// The accessor of a property that the other version lacks, or keeps in a plain field.
    fn accessor_to_inline(&self, site: Site<'a>, prefix: &str) -> Option<Member<'a>> {
        let field = self.field_at(site)?;
        let accessor = |field: Member<'a>| {
            field.node.children_in(Role::Accessor).find(|a| a.text().starts_with(prefix))
        };
        let own = field.at(accessor(field)?);
        let is_shared = self.versions.counterpart(self.side, field).and_then(accessor).is_some();
        (!is_shared && self.can_inline(own, false)).then_some(own)
    }

    pub(super) fn read_field(&mut self, site: Site<'a>, receiver: ValueId) -> ValueId {
        let spelt_out = self.size_query(site, receiver);
        let spelt_out = spelt_out.or_else(|| self.defined(site, Some(receiver)));
        if let Some(value) = spelt_out.or_else(|| self.synonym(site, Some(receiver))) {
            return value;
        }
        if let Some(value) = self.accessor_call(site, vec![receiver]) {
            return value;
        }
        let field = self.field_at(site);
        if let Some(value) = field.and_then(|field| self.call_or_read(site, field, receiver)) {
            return value;
        }
        if let Some(getter) = self.accessor_to_inline(site, "get") {
            return self.inline(site, getter, receiver, Vec::new());
        }
        let reused =
            field.filter(|it| self.is_reused(site, *it)).and_then(Member::computing_getter);
        if let Some(getter) = reused.filter(|it| self.can_inline(*it, false)) {
            return self.masked(site, |this| this.inline(site, getter, receiver, Vec::new()));
        }
        if let Some(value) = field.and_then(|field| self.dissolved(site, field, receiver)) {
            return value;
        }
        if let Some(value) = field.and_then(|field| self.still_stored(site, field, receiver)) {
            return value;
        }
        let mut effects =
            Effects { writes: Vec::new(), ..self.versions.own_effects(self.side, site) };
        let is_constructing = self.host.kind() != Kind::Method && self.lambda.is_none();
        let may_be_empty = |field: Member<'a>| {
            field.class == self.host.class
                && field.kind() != Kind::Parameter
                && (self.reading.constructs && !field.has(Flags::STATIC)
                    || is_constructing && field.node.child(Role::Value).is_none())
        };
        let has_getter = field.is_some_and(|field| field.node.child(Role::Accessor).is_some());
        let is_unresolved = field.is_none() && self.resolver().library_call(site).is_none();
        let label = self.field_label(site);
        let is_clock = self.has_trait(site, Traits::VOLATILE);
        if is_clock
            || field.is_some_and(is_volatile)
            || has_getter && self.versions.own_effects(self.side, site).may_write()
        {
            return self.effect(site, label, vec![receiver], Effects::unknown());
        } else if field.is_some_and(may_be_empty) {
            effects.add(&Effects::reading(State::Field(site.text().into())));
        } else if is_unresolved && self.is_foreign_constant(site) {
            effects = Effects::default();
        } else if is_unresolved && site.library().has_properties {
            effects.unknown = true;
        }
        if has_getter && is_constructing {
            effects = effects.while_constructing();
        }
        effects.throws |= self.may_be_null(site, receiver) || field.is_some_and(may_be_unset);
        let read = self.value(site, Op::Apply, label, vec![receiver]);
        self.program.values[read].reference = Some(site);
        // Two fields of one name, in a class and its parent, are not the same value.
        let identity = field.map_or(0, |field| hash_text(field.class.qualified_name()));
        let qualifier = site
            .child(Role::Receiver)
            .filter(|_| field.is_none() && self.is_own(receiver))
            .map_or("", Site::text);
        self.program.values[read].key = mix(
            mix(self.program.values[read].key, identity),
            mix(hash_text(qualifier), hash_text(site.text())),
        );
        self.observing(read, effects)
    }

    /// What a call does, where the host makes it.
    pub(super) fn effects_at(&self, call: Site<'a>) -> Effects {
        let effects = self.versions.own_effects(self.side, call);
        if self.host.kind() == Kind::Method { effects } else { effects.while_constructing() }
    }

    /// A name in capitals from outside the project is a constant, unless it is an object's or is
    /// assigned.
    fn is_foreign_constant(&self, name: Site<'a>) -> bool {
        let has_owner = || {
            let mut receivers =
                std::iter::successors(name.child(Role::Receiver), |it| it.child(Role::Receiver));
            receivers.any(|receiver| {
                !matches!(receiver.kind(), Kind::Name | Kind::Select)
                    || self.resolver().variable(receiver).is_some()
            })
        };
        let is_written = || {
            let mut nodes = name.member.node.subtree();
            name.library().has_properties
                && nodes.any(|node| node.text() == name.text() && is_assigned(node))
        };
        !name.text().contains(char::is_lowercase) && !has_owner() && !is_written()
    }

    /// A plain field's value, where no code names it.
    pub(super) fn field_value(
        &mut self,
        site: Site<'a>,
        field: Member<'a>,
        owner: ValueId,
    ) -> ValueId {
        let read = self.value(site, Op::Apply, self.versions.name_label(field.name()), vec![owner]);
        match field.has(Flags::READ_ONLY) {
            true => read,
            false => self.observing(read, Effects::reading(State::Field(field.name().into()))),
        }
    }

    pub(super) fn is_own(&self, receiver: ValueId) -> bool {
        self.program.values[receiver].key == self.program.values[0].key
    }

    pub(super) fn may_be_null(&self, site: Site<'a>, receiver: ValueId) -> bool {
        let held = self.program.values[self.program.bare(receiver)].origin;
        let is_made = |field: Member<'a>| {
            field.has(Flags::READ_ONLY)
                && field.node.child(Role::Value).is_some_and(|value| value.kind() == Kind::New)
        };
        let is_sure = held.kind() == Kind::New
            || held.kind().is_literal()
            || matches!(held.kind(), Kind::Name | Kind::Select)
                && self.field_at(held).is_some_and(is_made);
        !site.library().checks_nulls && !self.is_own(receiver) && !is_sure
    }

    /// Whether a field is the same literal in both versions.
    fn is_lasting_constant(&self, field: Member<'a>) -> bool {
        let other = self.versions.counterpart(self.side, field);
        field.constant_value().is_some()
            && other.is_some_and(|it| it.node.content_hash() == field.node.content_hash())
    }

    /// A constant of one version only stands for its value, and the fields that join an object
    /// and its new helper for what they lead to.
    fn dissolved(
        &mut self,
        site: Site<'a>,
        field: Member<'a>,
        receiver: ValueId,
    ) -> Option<ValueId> {
        let is_shared = self.versions.counterpart(self.side, field).is_some();
        if field.kind() != Kind::Field || is_shared && !self.is_moved {
            return None;
        }
        let is_stored = is_assigned(site.node);
        if self.reading.is_deep
            && !is_stored
            && self.mask.is_none()
            && let Some(given) = self.versions.handed_over(self.side, field)
        {
            return Some(match given.kind() {
                Kind::This => self.alias(site, receiver),
                _ => self.masked(site, |this| this.read_field(given, receiver)),
            });
        }
        if is_shared {
            // Code that moved may find a copy of its constant in its new home.
            return (self.reading.is_deep && self.is_lasting_constant(field))
                .then(|| self.masked(site, |this| this.inline(site, field, receiver, Vec::new())));
        }
        let declared = Site::of(field);
        let used = site.parent().filter(|_| site.node.role() == Role::Receiver);
        let used = used.and_then(|outer| self.resolver().resolve(outer).target.member());
        if used.is_some_and(|used| self.versions.helper_in(self.side, field) == Some(used.class)) {
            return Some(self.alias(site, receiver));
        }
        let value = declared
            .child(Role::Value)
            .filter(|_| field.has(Flags::READ_ONLY) && !field.has(Flags::DELEGATED))?;
        let effects = self.versions.effects_in(self.side, value);
        let may_divide_by_zero = |part: Site<'a>| {
            let divisor = part.child(Role::Right).filter(|_| matches!(part.text(), "/" | "%"));
            let is_set = |it: Site<'a>| {
                self.field_at(it).is_some_and(|it| self.versions.is_constant(self.side, it, 0))
            };
            divisor.is_some_and(|it| it.subtree().any(|it| it.kind() == Kind::Name && !is_set(it)))
        };
        // A record's copy takes its fields as they are, whatever components it is given.
        let may_go_stale = !field.has(Flags::STATIC)
            && field.class.has_components()
            && declared.library().copying_method.is_empty()
            && field.constant_value().is_none();
        let is_fixed = !effects.may_read()
            && !effects.may_write()
            && !effects.allocates
            && !may_go_stale
            && !value
                .subtree()
                .any(|it| may_divide_by_zero(it) || self.has_trait(it, Traits::REPLACEABLE));
        let is_overridden = || self.resolver().overriders(field).is_none_or(|all| !all.is_empty());
        let is_reported = |unready: Member<'a>| {
            self.side == Side::After && self.versions.early_reads(unready).is_some()
        };
        let is_compiled_in = field.node.has_modifier(declared.library().constant_modifier);
        ((is_fixed || is_compiled_in)
            && field.node.child(Role::Accessor).is_none()
            && self.has_room_for(field)
            && self.versions.unready_fields(self.side, field).into_iter().all(is_reported)
            && !is_overridden())
        .then(|| self.inline(site, field, receiver, Vec::new()))
    }
}

/// Whether a read may come too early, and then fails or makes the value.
fn may_be_unset(field: Member<'_>) -> bool {
    let mark = field.file().profile().library.late_modifier;
    field.has(Flags::DELEGATED)
        || field.node.children_in(Role::Modifier).any(|it| lists(mark, it.text()))
}
