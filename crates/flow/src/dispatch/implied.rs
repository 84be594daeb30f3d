//! Finds the overrides that are not declared as methods of their own: a record's component, an
//! accessor in another language, or a generated one.

use unfactor_ir::{Flags, Flavor, Kind, Member, Pair, Side};

use crate::Versions;

impl<'a> Versions<'a> {
    /// Whether a new name or class parts a member from such an override, or joins it to one.
    pub(crate) fn changes_implied_override(&self, members: Pair<Member<'a>>) -> bool {
        if self.changes_generated_override(members) {
            return true;
        } else if members.same(Member::name) {
            let has_one = |side: Side| self.has_implied_override(side, members[side]);
            return !self.same_class(members.map(|member| member.class))
                && has_one(Side::Before) != has_one(Side::After);
        }
        let is_affected = |side: Side| {
            self.overrides_under_name_of(side.other(), members[side.other()], members[side])
                || self.is_overriding_component(side, members[side])
        };
        Side::BOTH.into_iter().any(is_affected)
    }

    pub(crate) fn has_implied_override(&self, side: Side, member: Member<'a>) -> bool {
        self.overrides_under_name_of(side, member, member)
    }

    /// Whether something would override `base`, if that were called as `named` is.
    fn overrides_under_name_of(&self, side: Side, base: Member<'a>, named: Member<'a>) -> bool {
        let resolver = &self.resolvers[side];
        let has_code =
            |it: Member<'a>| it.parameters().next().is_none() && !it.has(Flags::ABSTRACT);
        if base.body().is_some() && self.has_generated_override(side, base, named.name()) {
            return true;
        } else if !has_code(base) || !has_code(named) || !resolver.is_virtual(base) {
            return false;
        }
        let is_override = |it: Member<'a>| {
            it.kind() != base.kind()
                && it.parameters().count() <= usize::from(base.kind() == Kind::Field)
                && (it.class.has_components() || !it.file().profile().is(base.file().profile()))
                && it.class != base.class
                && resolver.is_subclass(it.class, base.class)
        };
        let names = match named.kind() {
            Kind::Field => (named.file().profile().library.foreign_names)(named).uses,
            _ => vec![named.name().to_owned()],
        };
        names.into_iter().any(|name| {
            let files = resolver.files_mentioning(&name).into_iter().flatten();
            files.flat_map(|it| it.all_classes()).any(|it| it.members_named(&name).any(is_override))
        })
    }

    /// Whether the accessor of a record's component replaces the body of an inherited method.
    fn is_overriding_component(&self, side: Side, field: Member<'a>) -> bool {
        let is_replaced = |it: Member<'a>| {
            it.kind() == Kind::Method && it.parameters().next().is_none() && it.body().is_some()
        };
        field.has(Flags::PRIMARY)
            && field.class.flavor() == Flavor::Record
            && self.resolvers[side].lineage(field.class).iter().any(|&above| {
                above != field.class && above.members_named(field.name()).any(is_replaced)
            })
    }
}
