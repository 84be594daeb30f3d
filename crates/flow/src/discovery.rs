//! Finds the changes to members that are reached without being named in code: by the runtime, by a
//! framework that looks for annotations, or through a string.

use unfactor_ir::{
    Flags, Flavor, Hooks, Kind, Member, Node, Pair, Role, Side, SourceFile, lists, type_text,
};
use unfactor_resolve::Site;

use crate::Versions;
use crate::declarations::is_inert;

impl<'a> Versions<'a> {
    pub(crate) fn changes_discovery(&self, members: Pair<Member<'a>>) -> bool {
        let is_resigned = self.changes_signature(members);
        let is_moved = !self.same_class(members.map(|member| member.class));
        let is_reexposed = !members.same(|it| (it.node.visibility(), it.has(Flags::STATIC)));
        let is_hook = |side: Side| self.is_hook(side, members[side]);
        (is_resigned || is_moved) && members.either(|member| member.has(Flags::UNSPELT))
            || (is_resigned || is_reexposed) && Side::BOTH.into_iter().any(is_hook)
            || !members.same(Member::name) && members.map(Site::of).either(tells_name_to_delegate)
            || changes_exposure(members.map(Site::of))
    }

    /// Whether it runs because of its name. A record's accessor does so in patterns.
    fn is_hook(&self, side: Side, member: Member<'a>) -> bool {
        let applies = |hooks: &Hooks| {
            let is_under = || {
                let parents = self.resolvers[side].foreign_supertypes(member.class);
                parents.iter().any(|parent| hooks.under == "*" || lists(hooks.under, &parent.name))
            };
            lists(hooks.names, member.name()) && (hooks.under.is_empty() || is_under())
        };
        let is_component_accessor = || {
            member.kind() == Kind::Method
                && member.class.flavor() == Flavor::Record
                && member.parameters().next().is_none()
                && member.class.members_named(member.name()).any(|it| it.has(Flags::PRIMARY))
        };
        member.file().profile().library.hooks.iter().any(applies) || is_component_accessor()
    }

    /// The annotation of a class that wraps a moved method in one version only, such as a transaction.
    pub(crate) fn changed_wrapper(&self, methods: Pair<Member<'a>>) -> Option<Site<'a>> {
        let is_wrapped = |it: Member<'a>| {
            it.kind() == Kind::Method
                && !it.has(Flags::STATIC)
                && it.node.visibility() != Some("private")
        };
        if self.same_class(methods.map(|it| it.class)) || !methods.both(is_wrapped) {
            return None;
        }
        let wrappers = Pair::from_fn(|side| {
            let classes = self.resolvers[side].lineage(methods[side].class);
            let headers = classes.iter().filter_map(|class| Site::header_of(*class));
            let marked = headers.chain([Site::of(methods[side])]);
            let wraps = |it: &Site<'a>| {
                lists(it.library().wrapping_annotations, type_text::simple(it.text()))
            };
            marked.flat_map(|it| it.children_in(Role::Annotation)).filter(wraps).collect::<Vec<_>>()
        });
        Side::BOTH.into_iter().find_map(|side| {
            let is_kept = |own: &Site<'a>| {
                wrappers[side.other()]
                    .iter()
                    .any(|it| it.node.content_hash() == own.node.content_hash())
            };
            wrappers[side].iter().copied().find(|own| own.member != methods[side] && !is_kept(own))
        })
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

/// Whether a declaration was renamed whose annotation makes its name part of a format or a protocol.
pub(crate) fn changes_published_name(declarations: Pair<Site<'_>>) -> bool {
    let publishes = |annotation: Site<'_>| {
        let name = type_text::simple(annotation.text().rsplit(':').next().unwrap_or_default());
        lists(annotation.library().naming_annotations, name)
            && annotation.subtree().all(|part| part.kind() != Kind::String)
    };
    !declarations.same(Site::text)
        && declarations.both(|it| it.children_in(Role::Annotation).any(publishes))
}

/// A delegate may keep its variable's value under the variable's name.
pub(crate) fn tells_name_to_delegate(variable: Site<'_>) -> bool {
    let is_nameless = |delegate: Site<'_>| {
        delegate.kind() == Kind::Call
            && lists(variable.library().nameless_delegates, delegate.text())
    };
    variable.node.has(Flags::DELEGATED) && !variable.child(Role::Value).is_some_and(is_nameless)
}

/// Whether an annotated class or member changes in what decides if a framework finds it, or can
/// wrap it in a proxy.
pub(crate) fn changes_exposure(declarations: Pair<Site<'_>>) -> bool {
    let profile = declarations.after.file().profile();
    let marks = declarations.map(|declared| {
        let annotations = declared.children_in(Role::Annotation).filter(|it| !is_inert(*it));
        let is_for_compiler = |name: &str| {
            lists(profile.library.nullness_annotations, name)
                || lists(profile.library.compiler_annotations, name)
        };
        let names = annotations.map(|annotation| type_text::simple(annotation.text()));
        names.filter(|name| !is_for_compiler(name)).collect::<Vec<_>>()
    });
    let testing = [profile.testing.tests, profile.testing.fixtures, profile.testing.parameterized];
    let is_test = marks.after.iter().any(|name| testing.iter().any(|names| names.contains(name)));
    let is_private = |node: Node<'_>| node.visibility() == Some("private");
    let exposure = |Site { node, .. }| match node.kind() {
        // A test runner fails aloud on any other visibility that it does not take.
        _ if is_test => (is_private(node).then_some("private"), node.flags() & Flags::STATIC),
        Kind::Field if !node.has(Flags::PROPERTY) => (None, node.flags() & Flags::STATIC),
        _ => (node.visibility(), node.flags() & (Flags::STATIC | Flags::OVERRIDABLE)),
    };
    marks.as_ref().both(|marks| !marks.is_empty()) && !declarations.same(exposure)
}
