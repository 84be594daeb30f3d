//! Finds the changes to a member's name and modifiers that matter although no body shows them.

use unfactor_ir::{Class, Extraction, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, lists};
use unfactor_resolve::{Site, Through, extended_type};

use crate::marks::is_listed_by_class;
use crate::wrappers::is_exposed_method;
use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    pub(crate) fn same_standing(&self, members: Pair<Member<'a>>) -> Option<Difference<'a>> {
        let (lookup, wrapper) = (self.stale_lookup(members), self.changed_wrapper(members));
        let audience = self.changed_audience(members).and_then(Site::header_of);
        let is_newly_outranked = || {
            !members.same(|it| (it.name(), extended_type(it).is_some()))
                && self.is_outranked(Side::After, members.after)
        };
        let cause = match () {
            () if self.changes_sharing(members) => Cause::Sharing,
            () if self.changes_copies(members) => Cause::Copies,
            () if self.changes_foreign_override(members) => Cause::ForeignOverride,
            () if self.changes_discovery(members) || self.changes_implied_override(members) => {
                Cause::Discovery
            }
            () if self.changes_generated_parameter(members) => Cause::GeneratedParameter,
            () if self.changes_delegation(members) => Cause::Delegation,
            () if self.strands_arguments(members) => Cause::Positions,
            () if self.changes_identity(members) => Cause::Identity,
            () if self.changes_calls_by_modifier(members) => Cause::Declaration,
            () if wrapper.is_some() => Cause::Wrapping,
            () if audience.is_some() => Cause::Audience,
            () if self.hands_name_on(members) => Cause::NameTaken,
            () if is_newly_outranked() => Cause::Outranked,
            () => lookup.map(|_| Cause::NamedInText)?,
        };
        let difference =
            Difference::new(cause, members.map(|member| Some(Site::of(member))), false);
        Some(difference.witnessed(Pair::new(None, wrapper.or(audience).or(lookup))))
    }

    /// What else than its calls depends on a method that was extracted or inlined.
    pub(crate) fn lone_standing(&self, extraction: &Extraction<'a>) -> Option<Difference<'a>> {
        let (side, method) = (extraction.side, extraction.method.declaration());
        if method.node.is_local_function() || self.counterpart(side, method).is_some() {
            return None;
        }
        let library = method.file().profile().library;
        let overrides =
            method.has(Flags::OVERRIDES) || library.overrides_silently && is_universal(method);
        // The host's own wrappers are around the code in both versions.
        let methods = Pair::oriented(side, method, extraction.host[side.other()]);
        let wrapper = self.lone_wrapper(side, methods);
        let cause = match () {
            () if overrides && self.resolvers[side].overridden(method).is_empty() => {
                Cause::ForeignOverride
            }
            () if self.is_hook(side, method) || is_listed_by_class(method) => Cause::Discovery,
            () if self.displaces_accessor(side, method) => Cause::Discovery,
            () if self.is_outranked(side, method) => Cause::Outranked,
            () => wrapper.map(|_| Cause::Wrapping)?,
        };
        let difference =
            Difference::new(cause, Pair::oriented(side, Some(Site::of(method)), None), false);
        Some(difference.witnessed(Pair::oriented(side, wrapper, None)))
    }

    /// Whether a member was renamed and another has its old signature, so that any use which is
    /// not seen to have followed still compiles.
    fn hands_name_on(&self, members: Pair<Member<'a>>) -> bool {
        let old = members.before;
        let takes_its_uses = |other: Member<'a>| {
            other.kind() == old.kind() && other.input_types().eq(old.input_types())
        };
        (!old.node.is_private() || !old.generated_accessors().is_empty())
            && self.left_its_name(old)
            && self.same_class(members.map(|member| member.class))
            && members.after.class.members_named(old.name()).any(takes_its_uses)
    }

    /// Whether state or an initialiser was each instance's and is the class's, or the reverse.
    fn changes_sharing(&self, members: Pair<Member<'a>>) -> bool {
        members.both(|member| matches!(member.kind(), Kind::Field | Kind::Initializer))
            && !members.same(|member| member.has(Flags::STATIC))
            && self.holds_state(members)
    }

    fn holds_state(&self, fields: Pair<Member<'a>>) -> bool {
        let is_stateless = |side: Side| {
            let field = fields[side];
            let is_fixed = |value: Site<'a>| {
                let effects = self.effects_in(side, value);
                !effects.may_read() && !effects.may_write() && !effects.allocates
            };
            field.computing_getter().is_some()
                || field.has(Flags::READ_ONLY)
                    && Site::of(field).child(Role::Value).is_some_and(is_fixed)
        };
        !Side::BOTH.into_iter().all(is_stateless)
    }

    /// Whether fields that existed side by side became one, or the reverse.
    fn changes_copies(&self, fields: Pair<Member<'a>>) -> bool {
        let has_double = |side: Side| {
            let own = fields[side];
            let coexists = |other: &Member<'a>| {
                *other != own
                    && other.kind() == Kind::Field
                    && other.class != own.class
                    && (own.has(Flags::STATIC)
                        || self.resolvers[side].is_subclass(own.class, other.class))
            };
            self.matching
                .member_counterparts(side.other(), fields[side.other()])
                .iter()
                .any(coexists)
        };
        fields.both(|field| field.kind() == Kind::Field && !field.has(Flags::OVERRIDES))
            && (Side::BOTH.into_iter().any(has_double) || !fields.same(exists_per_type_argument))
            && self.holds_state(fields)
    }

    /// Whether code moved to an unrelated class, and tells the object that it ran on from the new one.
    fn changes_identity(&self, members: Pair<Member<'a>>) -> bool {
        let homes = members.map(|member| member.class);
        let Some(left) = self.matching.class_counterpart(Side::Before, homes.before) else {
            return false;
        };
        if self.resolvers.after.are_kin(left, homes.after)
            || members.either(|member| member.has(Flags::STATIC) || member.inner_class().is_some())
            || !self.slots(members).contains(&Pair::new(Some(None), Some(None)))
        {
            return false;
        }
        let shows_this = |side: Side| {
            let is_own = |site: Site<'a>| {
                self.resolvers[side].resolve(site).through == Through::Instance(homes[side])
            };
            Site::of(members[side]).subtree().any(|site| match site.kind() {
                Kind::This => site.node.role() != Role::Receiver && is_own(site),
                Kind::Call if lists(site.library().universal_methods, site.text()) => {
                    let receiver = site.child(Role::Receiver).filter(|it| it.kind() == Kind::This);
                    site.child(Role::Argument).is_none() && is_own(receiver.unwrap_or(site))
                }
                _ => false,
            })
        };
        let locks = |member: Member<'a>| {
            let takes_this = |this: Node<'a>| {
                this.kind() == Kind::This && this.parent().is_some_and(|it| it.kind() == Kind::Lock)
            };
            member.has(Flags::SYNCHRONIZED) || member.node.subtree().any(takes_this)
        };
        members.after.kind() == Kind::Initializer
            || Side::BOTH.into_iter().all(shows_this)
            || members.after.has(Flags::SYNCHRONIZED) && left.members().any(locks)
    }

    /// Whether a member may start or stop overriding one that the project does not declare.
    fn changes_foreign_override(&self, members: Pair<Member<'a>>) -> bool {
        let library = members.after.file().profile().library;
        let may_override = |side: Side| {
            let member = members[side];
            (member.has(Flags::OVERRIDES)
                || library.overrides_silently && self.may_override_unmarked(side, member))
                && self.resolvers[side].overridden(member).is_empty()
        };
        let is_remarked =
            !library.overrides_silently && !members.same(|member| member.has(Flags::OVERRIDES));
        let leaves_class = !self.same_class(members.map(|member| member.class))
            && lists(library.universal_methods, members.after.name());
        (is_remarked || leaves_class || self.changes_signature(members))
            && Side::BOTH.into_iter().any(may_override)
    }

    pub(crate) fn changes_signature(&self, members: Pair<Member<'a>>) -> bool {
        !members.same(|member| (member.own_name(), member.parameters().count()))
            || self.reorders_parameters(members)
    }

    pub(crate) fn extends_foreign_class(&self, side: Side, class: Class<'a>) -> bool {
        let parent = Site::header_of(class).and_then(|header| header.child(Role::Extends));
        let is_foreign = |it| self.resolvers[side].type_of(it).is_none_or(|it| it.class.is_none());
        class.flavor() == Flavor::Class && parent.is_some_and(is_foreign)
    }

    /// A class that marks one override is taken to mark all, and a test to be its own.
    fn may_override_unmarked(&self, side: Side, method: Member<'a>) -> bool {
        let resolver = &self.resolvers[side];
        let is_exposed = || {
            matches!(method.node.visibility(), Some("public" | "protected"))
                && !method.is_marked(method.file().profile().testing.tests)
                && resolver
                    .lineage(method.class)
                    .iter()
                    .any(|it| self.extends_foreign_class(side, *it))
                && !method.class.members().any(|member| member.has(Flags::OVERRIDES))
        };
        method.kind() == Kind::Method
            && !method.has(Flags::STATIC)
            && (is_universal(method) || is_exposed())
    }
}

fn exists_per_type_argument(field: Member<'_>) -> bool {
    let library = field.file().profile().library;
    library.copies_static_fields
        && field.has(Flags::STATIC)
        && !field.node.has_modifier(library.constant_modifier)
        && field.class.and_outers().any(|class| class.type_parameters().next().is_some())
}

/// Whether a method may override one that every object has.
fn is_universal(method: Member<'_>) -> bool {
    is_exposed_method(method)
        && method.parameters().count() <= 1
        && lists(method.file().profile().library.universal_methods, method.name())
}
