//! Finds the changes to members that are reached without being named in code: by the runtime, by a
//! framework that looks for annotations, or through a string.

use unfactor_ir::{
    Calls, Flags, Flavor, Hooks, Kind, Member, Node, Pair, Role, Side, SourceFile, lists, type_text,
};
use unfactor_resolve::{Site, extended_type};

use crate::Versions;
use crate::marks::{changes_exposure, is_published_by_class};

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
            || is_refilled()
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
                let parents = self.resolvers[side].foreign_supertypes(member.class);
                parents.iter().any(|parent| hooks.under == "*" || lists(hooks.under, &parent.name))
            };
            let is_exposed = || {
                member.kind() == Kind::Method
                    && member.node.visibility() == Some("public")
                    && !member.has(Flags::STATIC)
            };
            (lists(hooks.names, member.name()) || hooks.names == "*" && is_exposed())
                && (hooks.under.is_empty() || is_under())
        };
        member.file().profile().library.hooks.iter().find(applies)
    }

    /// Whether a member of the library, which comes first, may have the name of an extension.
    pub(crate) fn is_outranked(&self, side: Side, extension: Member<'a>) -> bool {
        let Some(extended) = extended_type(extension) else { return false };
        let (library, name) = (extension.file().profile().library, extension.name());
        let known = self.resolvers[side].type_of(Site::new(extension, extended));
        let is_on = |calls: &Calls| known.as_ref().is_some_and(|it| lists(calls.on, &it.name));
        lists(library.universal_methods, name)
            || library.calls.iter().any(|calls| calls.has(name) && is_on(calls))
    }

    /// A string that looks a renamed member up by the name that it had.
    pub(crate) fn stale_lookup(&self, members: Pair<Member<'a>>) -> Option<Site<'a>> {
        let (resolver, class, old) =
            (&self.resolvers.after, members.after.class, members.before.name());
        if members.same(Member::name) || !resolver.members(class, old).is_empty() {
            return None;
        }
        let far = self.is_searched(old).then(|| resolver.files_mentioning(old)).flatten();
        let files = std::iter::once(class.file).chain(far.into_iter().flatten());
        let is_lookup = |string: &Site<'a>| {
            let is_user = |outer: &Site<'a>| matches!(outer.kind(), Kind::Call | Kind::Annotation);
            let looks_up =
                |user: Site<'a>| lists(user.library().lookups, type_text::simple(user.text()));
            string.ancestors().find(is_user).is_some_and(looks_up)
        };
        find_string(files, old, is_lookup)
    }
}

/// The first string in the files that is just `name`, which may be qualified, and that is wanted.
pub(crate) fn find_string<'a>(
    files: impl IntoIterator<Item = &'a SourceFile>,
    name: &str,
    is_wanted: impl Fn(&Site<'a>) -> bool,
) -> Option<Site<'a>> {
    let (quoted, word) = (format!("\"{name}\""), name.rsplit('.').next().unwrap_or(name));
    let files = files.into_iter().filter(|file| file.text.contains(&quoted));
    let classes = files.flat_map(|file| file.all_classes());
    let holders = classes.flat_map(|class| class.members_mentioning(word));
    let mut sites = holders.flat_map(|holder| Site::of(holder).subtree());
    sites.find(|site| site.text() == quoted && is_wanted(site))
}

/// A delegate may keep its variable's value under the variable's name.
pub(crate) fn tells_name_to_delegate(variable: Site<'_>) -> bool {
    let is_nameless = |delegate: Site<'_>| {
        delegate.kind() == Kind::Call
            && lists(variable.library().nameless_delegates, delegate.text())
    };
    variable.node.has(Flags::DELEGATED) && !variable.child(Role::Value).is_some_and(is_nameless)
}
