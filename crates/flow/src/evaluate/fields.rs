//! Reads fields and properties, and sees through those that only one version has.

use unfactor_ir::{Flags, Kind, Member, Role, Side, Traits, hash_text, lists, mix};
use unfactor_resolve::Site;

use super::Evaluator;
use crate::effects::is_volatile;
use crate::marks::is_listed_by_class;
use crate::program::{Op, ValueId};
use crate::{Effects, State, is_assigned};

impl<'a> Evaluator<'_, 'a> {
    /// A property's own storage goes by the name of the property.
    pub(super) fn field_label(&self, site: Site<'a>) -> u64 {
        let name =
            if site.is_backing_field() { site.holder().declaration().name() } else { site.text() };
        self.versions.name_label(name)
    }

    pub(super) fn field_at(&self, site: Site<'a>) -> Option<Member<'a>> {
        self.resolver().resolve(site).target.member().filter(|member| member.kind().is_variable())
    }

    /// The accessor of a property that the other version lacks, or keeps in a plain field.
    pub(super) fn accessor_to_inline(&self, site: Site<'a>, prefix: &str) -> Option<Member<'a>> {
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
        } else if is_unresolved && self.versions.is_foreign_constant(self.side, site) {
            effects = Effects::default();
        } else if is_unresolved && site.library().has_properties {
            effects.unknown = true;
        }
        if has_getter && is_constructing {
            effects = effects.while_constructing();
        }
        effects.throws |= self.may_be_null(site, receiver) || field.is_some_and(may_be_unset);
        let read = self.field_read(site, field, label, site.text(), receiver);
        let read = self.observing(read, effects);
        self.through_member(field, site, read)
    }

    /// The value of a field that goes by `name`, before its effects are noted.
    pub(super) fn field_read(
        &mut self,
        site: Site<'a>,
        field: Option<Member<'a>>,
        label: u64,
        name: &str,
        receiver: ValueId,
    ) -> ValueId {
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
            mix(hash_text(qualifier), hash_text(name)),
        );
        read
    }

    /// What a call does, where the host makes it.
    pub(super) fn effects_at(&self, call: Site<'a>) -> Effects {
        let effects = self.versions.own_effects(self.side, call);
        if self.host.kind() == Kind::Method { effects } else { effects.while_constructing() }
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
            && (!is_listed_by_class(field) || field.class.has_components())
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
