//! Compares what anonymous and local classes override, and finds those that do not.

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, lists};
use unfactor_resolve::{Site, same_signature};

use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// Whether a method of an anonymous or local class replaces a body in one version only.
    pub(crate) fn inner_dispatch_change(
        &self,
        side: Side,
        method: Member<'a>,
    ) -> Option<Difference<'a>> {
        let methods = Pair::oriented(side, method, self.counterpart(side, method)?);
        // A getter that became an accessor overrides through its property.
        let is_converted = !methods.same(|it| it.property().is_some());
        let declared = |it: Member<'a>| if is_converted { it.declaration() } else { it };
        let above = Pair::from_fn(|side| self.resolvers[side].overridden(declared(methods[side])));
        let is_lost = |side: Side, upper: &Member<'a>| {
            let forms = self.matching.member_counterparts(side, *upper);
            let was_seen = |form: &Member<'a>| {
                self.resolvers[side.other()].is_declared_below(methods[side.other()], form.class)
            };
            // Its calls follow a method that leaves the hierarchy, to where the override is not.
            let has_left = |form: &Member<'a>| {
                let homes = Pair::oriented(side, upper.class, form.class);
                Side::BOTH.into_iter().all(|side| !self.is_above(side, homes))
            };
            // What has no body must be supplied, so there a neighbour that both versions have does it.
            let is_supplied = |form: &Member<'a>| {
                let (of, other) = (side.other(), methods[side.other()]);
                let neighbours = other.inner_class().into_iter().flat_map(Node::children);
                neighbours.map(|it| other.at(it)).any(|it| {
                    it.node.role() == Role::Member
                        && self.counterpart(of, it).is_some()
                        && self.resolvers[of].overridden(it).contains(form)
                })
            };
            let has_code =
                upper.body().is_some() || upper.kind().is_field() && !upper.has(Flags::ABSTRACT);
            (has_code || forms.iter().any(is_supplied))
                && forms.iter().any(|form| was_seen(form) || has_left(form))
                && !forms.iter().any(|form| above[side.other()].contains(&declared(*form)))
        };
        let lone = |side: Side| above[side].iter().copied().find(|upper| is_lost(side, upper));
        let (old, sites) = (lone(Side::Before), methods.map(Site::of));
        let new =
            old.map_or_else(|| lone(Side::After), |old| self.counterpart(Side::Before, old))?;
        let sites = Pair::new(old.map(|_| sites.before), Some(sites.after));
        let witness = Pair::new(old, Some(new)).map(|it| it.map(Site::of));
        Some(Difference::new(Cause::Override, sites, true).witnessed(witness))
    }

    /// Whether an anonymous or local class extends `class`, and does not override `member`.
    pub(crate) fn has_inner_heir(&self, side: Side, class: Class<'a>, member: Member<'a>) -> bool {
        let resolver = &self.resolvers[side];
        let Some(files) = resolver.files_mentioning(class.name()) else { return true };
        let classes = files.into_iter().flat_map(|file| file.all_classes());
        let users = classes.flat_map(|it| it.members_mentioning(class.name()));
        users.flat_map(|user| Site::of(user).subtree()).any(|inner| {
            let overrides = |it: Node<'a>| {
                (member.kind() == Kind::Method || it.has(Flags::OVERRIDES))
                    && it.text() == member.name()
                    && same_signature(inner.member.at(it), member)
            };
            inner.kind() == Kind::Class
                && resolver.inner_supertypes(inner).iter().any(|it| it.class == Some(class))
                && !inner.node.children_in(Role::Member).any(overrides)
        })
    }
}

/// Whether an interface leaves so little open that a lambda can implement it, without naming it.
pub(super) fn may_be_lambda(interface: Class<'_>) -> bool {
    let universal = interface.file.profile().library.universal_methods;
    let is_open = |it: &Member<'_>| it.has(Flags::ABSTRACT) && !lists(universal, it.name());
    interface.flavor() == Flavor::Interface && interface.members().filter(is_open).nth(1).is_none()
}
