//! Finds the changes to a member's name and modifiers that matter although no body shows them.

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, lists};
use unfactor_resolve::Site;

use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    pub(crate) fn same_standing(&self, members: Pair<Member<'a>>) -> Option<Difference<'a>> {
        let cause = if self.changes_sharing(members) {
            Cause::Sharing
        } else if self.changes_foreign_override(members) {
            Cause::ForeignOverride
        } else if self.changes_copying(members)
            || reorders_components(members)
            || renames_entry_point(members)
        {
            Cause::Declaration
        } else {
            return None;
        };
        Some(Difference::new(cause, members.map(|member| Some(Site::of(member))), false))
    }

    /// Whether state or an initialiser was each instance's and is the class's, or the reverse.
    fn changes_sharing(&self, members: Pair<Member<'a>>) -> bool {
        let is_stateless = |side: Side| {
            let field = members[side];
            let is_fixed = |value: Site<'a>| {
                let effects = self.effects_in(side, value);
                !effects.may_read() && !effects.may_write() && !effects.allocates
            };
            field.computing_getter().is_some()
                || field.has(Flags::READ_ONLY)
                    && Site::of(field).child(Role::Value).is_some_and(is_fixed)
        };
        members.both(|member| matches!(member.kind(), Kind::Field | Kind::Initializer))
            && !members.same(|member| member.has(Flags::STATIC))
            && !Side::BOTH.into_iter().all(is_stateless)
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
        (is_remarked || leaves_class || !members.same(|it| (it.name(), it.parameters().count())))
            && Side::BOTH.into_iter().any(may_override)
    }

    /// A class that marks one override is taken to mark all.
    fn may_override_unmarked(&self, side: Side, method: Member<'a>) -> bool {
        let resolver = &self.resolvers[side];
        let extends_foreign_class = |class: &Class<'a>| {
            let parent = Site::header_of(*class).and_then(|header| header.child(Role::Extends));
            class.flavor() == Flavor::Class
                && parent.is_some_and(|it| resolver.type_of(it).is_none_or(|it| it.class.is_none()))
        };
        let is_exposed = || {
            matches!(method.node.visibility(), Some("public" | "protected"))
                && resolver.lineage(method.class).iter().any(extends_foreign_class)
                && !method.class.members().any(|member| member.has(Flags::OVERRIDES))
        };
        method.kind() == Kind::Method
            && !method.has(Flags::STATIC)
            && (lists(method.file().profile().library.universal_methods, method.name())
                || is_exposed())
    }

    /// A call on a read-only field of a struct type works on a copy.
    fn changes_copying(&self, members: Pair<Member<'a>>) -> bool {
        let is_struct = || {
            let class =
                self.resolvers.after.type_of(Site::of(members.after)).and_then(|it| it.class);
            class.is_some_and(|class| class.flavor() == Flavor::Struct)
        };
        members.both(|member| member.kind() == Kind::Field)
            && !members.same(|member| member.has(Flags::READ_ONLY))
            && is_struct()
    }
}

fn renames_entry_point(methods: Pair<Member<'_>>) -> bool {
    let is_entry =
        |method: Member<'_>| method.name() == method.file().profile().library.entry_point;
    methods.both(|method| method.kind() == Kind::Method) && !methods.same(is_entry)
}

/// The order of a record's components is that in which it is taken apart and printed.
fn reorders_components(constructors: Pair<Member<'_>>) -> bool {
    let is_displaced = |(at, old): (usize, Node<'_>)| {
        let now = constructors.after.parameters().position(|new| new.text() == old.text());
        now.is_some_and(|now| now != at)
    };
    constructors.both(|member| member.kind() == Kind::Constructor && member.has(Flags::PRIMARY))
        && constructors.after.class.has_components()
        && constructors.before.parameters().enumerate().any(is_displaced)
}
