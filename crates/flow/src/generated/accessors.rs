//! Generated getters and setters.

use unfactor_ir::{Class, Flags, Kind, Member, Pair, Role, Side, only};
use unfactor_resolve::{Generated, Site};

use super::is_bare;
use crate::effects::is_volatile;
use crate::properties::field_accessed_by;
use crate::{Effects, State, Versions};

impl<'a> Versions<'a> {
    /// Whether two uses reach the same, if either is of a generated accessor and the source says.
    pub(super) fn same_accessor(&self, sites: Pair<Site<'a>>) -> Option<bool> {
        let found = Pair::from_fn(|side| self.resolvers[side].generated_target(sites[side]));
        let side = Side::BOTH.into_iter().find(|&side| found[side].is_some())?;
        let (own, there) = (found[side].as_ref()?, side.other());
        let is_its_field =
            |other: Member<'a>| self.same_declared_member(Pair::oriented(side, own.field, other));
        if let Some(other) = &found[there] {
            return Some(own.accessor.sets == other.accessor.sets && is_its_field(other.field));
        }
        let written = self.resolvers[there].resolve(sites[there]).target.member()?;
        if written.kind() == Kind::Field {
            return Some(is_its_field(written));
        }
        let replacement = self.generated_for(there, written).filter(|it| it.field == own.field)?;
        Some(self.does_the_same(there, written, &replacement))
    }

    /// The accessor that the other version generates in place of a method which it lacks.
    fn generated_for(&self, side: Side, method: Member<'a>) -> Option<Generated<'a>> {
        self.generated_like(side, self.class_without(side, method)?, method)
    }

    /// The accessor with a method's signature that is generated in the other version of its class.
    fn generated_like(
        &self,
        side: Side,
        class: Class<'a>,
        method: Member<'a>,
    ) -> Option<Generated<'a>> {
        let method = Some(method).filter(|it| it.kind() == Kind::Method)?;
        self.resolvers[side.other()].generated_in(class, method.name(), method.parameters().count())
    }

    /// Whether the other version of a method's class generates one of its signature, which does something
    /// else. Generated code and frameworks call that unseen.
    pub(crate) fn displaces_accessor(&self, side: Side, method: Member<'a>) -> bool {
        let class = self.matching.class_counterpart(side, method.class);
        class
            .filter(|_| method.inner_class().is_none())
            .and_then(|class| self.generated_like(side, class, method))
            .is_some_and(|it| !self.does_the_same(side, method, &it))
    }

    pub(super) fn is_generated_accessor(&self, side: Side, method: Member<'a>) -> bool {
        self.generated_for(side, method).is_some_and(|it| {
            method.node.visibility() == Some(it.accessor.visibility)
                && is_bare(method)
                && self.does_the_same(side, method, &it)
        })
    }

    /// The field whose plain generated accessor took the signature of a method with other code.
    pub(super) fn lesser_accessor(&self, old: Member<'a>) -> Option<Site<'a>> {
        let Generated { field, accessor } = self.generated_for(Side::Before, old)?;
        let accessed = self.plainly_accessed(Side::Before, old, accessor.chains);
        let is_other = old.has(Flags::SYNCHRONIZED)
            || accessed
                .is_none_or(|it| self.counterpart(Side::Before, it).is_some_and(|it| it != field));
        let is_lost = is_other
            && accessor.is_plain
            && old.body().is_some()
            && self.counterpart(Side::After, field).is_some();
        is_lost.then(|| Site::of(field))
    }

    fn does_the_same(&self, side: Side, method: Member<'a>, generated: &Generated<'a>) -> bool {
        let Generated { field: other, accessor } = generated;
        let Some(field) = self.plainly_accessed(side, method, accessor.chains) else {
            return false;
        };
        let given = method.parameters().next();
        let result = match given {
            None => field.node.type_text(),
            Some(_) if accessor.chains => Some(method.class.name()),
            Some(_) => Some(method.file().profile().void_type),
        };
        accessor.is_plain
            && self.counterpart(side, field) == Some(*other)
            && method.node.type_text() == result
            && given.is_none_or(|it| it.type_text() == field.node.type_text())
            && method.has(Flags::STATIC) == other.has(Flags::STATIC)
            && !method.has(Flags::SYNCHRONIZED)
    }

    /// The field that a method does no more than return or set, before it returns `this` if it `chains`.
    fn plainly_accessed(&self, side: Side, method: Member<'a>, chains: bool) -> Option<Member<'a>> {
        let mut statements: Vec<_> = Site::of(method).child(Role::Body)?.children().collect();
        if chains {
            let last = statements.pop().filter(|it| it.kind() == Kind::Return)?;
            last.child(Role::Value).filter(|it| it.kind() == Kind::This)?;
        }
        let statement = only(statements.into_iter())?;
        field_accessed_by(&self.resolvers[side], statement, method.parameters().next())
    }

    /// What a call of a generated accessor does.
    pub(crate) fn generated_effects(&self, side: Side, call: Site<'a>) -> Option<Effects> {
        let found = self.resolvers[side].generated_target(call)?;
        let state = State::Field(found.field.name().into());
        let effects = match found.accessor.sets {
            true => Effects::writing(state),
            false if found.field.has(Flags::READ_ONLY) => {
                Effects { final_reads: vec![state], ..Effects::default() }
            }
            false => Effects::reading(state),
        };
        Some(Effects { unknown: !self.only_accesses(side, &found), ..effects })
    }

    /// Whether it is known that a call of an accessor does nothing but read or write its field.
    pub(crate) fn only_accesses(&self, side: Side, found: &Generated<'a>) -> bool {
        let Generated { field, accessor } = found;
        let is_closed = field.has(Flags::STATIC) || !field.class.has(Flags::OVERRIDABLE);
        accessor.is_plain
            && !is_volatile(*field)
            && (is_closed || self.is_searched(&accessor.name) && !self.is_overridden(side, found))
    }
}
