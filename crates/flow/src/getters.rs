//! Compares a method with the computed property that the other version has in its place.

use unfactor_ir::{Flags, Flavor, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::declarations::plain_parts;
use crate::{Cause, Difference, Versions};

/// Whether one is a method, and the other the getter of a computed property.
pub(crate) fn is_method_and_getter(code: Pair<Member<'_>>) -> bool {
    Side::BOTH.into_iter().any(|side| {
        let method = code[side.other()];
        code[side].property().and_then(Member::computing_getter) == Some(code[side])
            && method.kind() == Kind::Method
            && method.property().is_none()
            && method.parameters().next().is_none()
    })
}

impl<'a> Versions<'a> {
    /// The method and the getter, if a member is a method or a property that became the other.
    pub(crate) fn method_and_getter(
        &self,
        side: Side,
        member: Member<'a>,
    ) -> Option<Pair<Member<'a>>> {
        let own = member.computing_getter().unwrap_or(member);
        let code = self.matching.links_of(side, own).next()?.members;
        is_method_and_getter(code).then_some(code)
    }

    /// Compares what the method's declaration says with what the property's does.
    pub(crate) fn same_as_property(
        &self,
        code: Pair<Member<'a>>,
        verified: &mut Pair<Vec<Node<'a>>>,
    ) -> Vec<Difference<'a>> {
        let declared = code.map(|member| Site::of(member.declaration()));
        let parts = Pair::from_fn(|side| {
            let getter = code[side].property().map(|_| Site::of(code[side]));
            getter.into_iter().chain([declared[side]]).flat_map(plain_parts)
        });
        // An annotation may mean one thing on a method and another on a property, so none pair up.
        let mut differences = Vec::new();
        for (side, parts) in [(Side::Before, parts.before), (Side::After, parts.after)] {
            let alone = Pair::oriented(side, parts.collect(), Vec::new());
            differences.extend(self.same_parts(alone, verified));
            verified[side].push(declared[side].node);
        }
        differences.extend(self.same_declared_type(declared));
        differences.extend(self.same_standing(code.map(Member::declaration)));
        let extended = declared.map(|site| site.child(Role::Receiver));
        let extends_same = match extended.transpose() {
            Some(types) => self.same_type(types, types.map(Site::text)),
            None => extended.both(|written| written.is_none()),
        };
        let is_dispatched = |side: Side| {
            let member = code[side].declaration();
            let resolver = &self.resolvers[side];
            member.has(Flags::OVERRIDES)
                || resolver.is_virtual(member)
                || !resolver.overridden(member).is_empty()
        };
        // A record prints its properties.
        let is_printed = code.either(|member| member.class.flavor() == Flavor::Record);
        if !extends_same || is_printed || Side::BOTH.into_iter().any(is_dispatched) {
            differences.push(Difference::new(Cause::Declaration, declared.map(Some), false));
        }
        differences
    }
}
