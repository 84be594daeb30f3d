//! Finds the changes to members and classes that are reached without being named: by the runtime, or
//! by a framework that looks for annotations or patterns.

use unfactor_ir::{
    Calls, Class, Flags, Flavor, Hooks, Kind, Member, Node, Pair, Role, Side, lists, lists_like,
};
use unfactor_resolve::{Site, extended_type};

use crate::Versions;
use crate::binders::names_statement;
use crate::marks::{changes_exposure, is_listed_by_class, is_published_by_class, is_test};

impl<'a> Versions<'a> {
    pub(crate) fn changes_discovery(&self, members: Pair<Member<'a>>) -> bool {
        let is_resigned = self.changes_signature(members);
        let is_moved = !self.same_class(members.map(|member| member.class));
        let is_reexposed = !members.same(|it| (it.node.visibility(), it.has(Flags::STATIC)));
        // A framework that calls any public method fills its parameters by their names.
        let is_refilled = || {
            !members
                .before
                .parameters()
                .map(Node::text)
                .eq(members.after.parameters().map(Node::text))
                && self.hooks_of(Side::After, members.after).is_some_and(|it| it.names == "*")
        };
        let is_hook = |side: Side| self.is_hook(side, members[side]);
        (is_resigned || is_moved) && members.either(|member| member.has(Flags::UNSPELT))
            || (is_resigned || is_reexposed) && Side::BOTH.into_iter().any(is_hook)
            || !members.same(Member::name) && members.map(Site::of).either(tells_name_to_delegate)
            || !members.same(Member::name) && members.both(is_published_by_class)
            || Side::BOTH.into_iter().any(|side| self.displaces_accessor(side, members[side]))
            || (is_moved || !members.same(Member::name)) && members.both(names_statement)
            || is_refilled()
            || changes_listing(members, is_moved)
            || changes_filling(members)
            || changes_exposure(members.map(Site::of))
    }

    /// Whether it runs because of its name. A record's accessor does so in patterns.
    pub(crate) fn is_hook(&self, side: Side, member: Member<'a>) -> bool {
        let is_component_accessor = || {
            member.kind() == Kind::Method
                && member.class.flavor() == Flavor::Record
                && member.parameters().next().is_none()
                && member.class.members_named(member.name()).any(|it| it.has(Flags::PRIMARY))
        };
        self.hooks_of(side, member).is_some() || is_component_accessor()
    }

    fn hooks_of(&self, side: Side, member: Member<'a>) -> Option<&'static Hooks> {
        let applies = |hooks: &&Hooks| {
            let is_under = || {
                let resolver = &self.resolvers[side];
                let extended =
                    extended_type(member).and_then(|it| resolver.type_of(Site::new(member, it)));
                let owner = extended.as_ref().and_then(|it| it.class).unwrap_or(member.class);
                let parents = resolver.foreign_supertypes(owner);
                parents.iter().any(|parent| hooks.under == "*" || lists(hooks.under, &parent.name))
                    || extended.is_some_and(|it| lists(hooks.under, &it.name))
            };
            let is_beside = || {
                let mut companions = hooks.beside.split_ascii_whitespace();
                companions.any(|it| !self.resolvers[side].members(member.class, it).is_empty())
            };
            let is_exposed = || {
                member.kind() == Kind::Method
                    && member.node.visibility() == Some("public")
                    && extended_type(member).is_none()
                    && !member.has(Flags::STATIC)
            };
            (hooks.has(member.name()) || hooks.names == "*" && is_exposed())
                && (hooks.under.is_empty() || is_under())
                && (hooks.beside.is_empty() || is_beside())
        };
        member.file().profile().library.hooks.iter().find(applies)
    }

    /// Whether a class of tests was renamed into or out of a suite that a build picks by name.
    pub(crate) fn changes_suite(&self, classes: Pair<Class<'a>>) -> bool {
        let suite = |class: Class<'a>| {
            class.file.profile().testing.suites.iter().position(|it| lists_like(it, class.name()))
        };
        let has_tests = || {
            let lineage = self.resolvers.after.lineage(classes.after);
            lineage.iter().flat_map(|class| class.members()).map(Site::of).any(is_test)
        };
        classes.both(|class| class.outer().is_none() && !class.has(Flags::ABSTRACT))
            && !classes.same(suite)
            && has_tests()
    }

    /// Whether a member of the library, which comes first, may have the name of an extension.
    pub(crate) fn is_outranked(&self, side: Side, extension: Member<'a>) -> bool {
        let Some(extended) = extended_type(extension) else { return false };
        let (library, name) = (extension.file().profile().library, extension.name());
        let known = self.resolvers[side].type_of(Site::new(extension, extended));
        let is_on = |calls: &Calls| known.as_ref().is_some_and(|it| lists(calls.on, &it.name));
        lists(library.universal_methods, name)
            || library.calls().any(|calls| calls.has(name) && is_on(calls))
    }
}

/// A delegate may keep its variable's value under the variable's name.
pub(crate) fn tells_name_to_delegate(variable: Site<'_>) -> bool {
    let is_nameless = |delegate: Site<'_>| {
        delegate.kind() == Kind::Call
            && lists(variable.library().nameless_delegates, delegate.text())
    };
    variable.node.has(Flags::DELEGATED) && !variable.child(Role::Value).is_some_and(is_nameless)
}

/// Whether a field enters or leaves what is compared or printed for its class.
fn changes_listing(fields: Pair<Member<'_>>, is_moved: bool) -> bool {
    let is_printed = |it: Member<'_>| {
        it.class.flavor() == Flavor::Record && it.node.visibility() == Some("public")
    };
    let is_reexposed = fields.same(|it| it.class.flavor()) && !fields.same(is_printed);
    (is_moved || is_reexposed || !fields.same(|it| it.has(Flags::STATIC)))
        && fields.either(is_listed_by_class)
}

/// Whether a public property gains or loses the setter through which it is deserialised.
fn changes_filling(properties: Pair<Member<'_>>) -> bool {
    let is_filled = |it: Member<'_>| (it.file().profile().library.binders.is_filled)(it);
    properties.both(|it| it.has(Flags::PROPERTY) && it.node.visibility() == Some("public"))
        && !properties.same(is_filled)
}
