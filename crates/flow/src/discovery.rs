//! Finds the changes to members that are reached without being named in code: by the runtime, by a
//! framework that looks for annotations, or through a string.

use unfactor_ir::{
    Calls, Flags, Flavor, Hooks, Kind, Member, Node, Pair, Role, Side, SourceFile, lists, type_text,
};
use unfactor_resolve::{Site, extended_type};

use crate::Versions;
use crate::declarations::is_inert;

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

/// Whether a declaration was renamed whose annotation makes its name part of a format or a protocol.
pub(crate) fn changes_published_name(declarations: Pair<Site<'_>>) -> bool {
    let publishes = |annotation: Site<'_>| {
        lists(annotation.library().naming_annotations, annotation_name(annotation))
            && annotation.subtree().all(|part| part.kind() != Kind::String)
    };
    !declarations.same(Site::text)
        && declarations.both(|it| it.children_in(Role::Annotation).any(publishes))
}

/// Whether a field is part of a format, by its own annotation or its class's.
pub(crate) fn is_published(field: Member<'_>) -> bool {
    let names = |it: Site<'_>| lists(it.library().naming_annotations, annotation_name(it));
    field.kind() == Kind::Field
        && (is_published_by_class(field) || framework_marks(Site::of(field)).any(names))
}

/// Whether its class's annotation publishes a field's name, for lack of one that the field gives.
fn is_published_by_class(field: Member<'_>) -> bool {
    let publishes = |it: Site<'_>| lists(it.library().publishing_annotations, annotation_name(it));
    let mut marks = Site::header_of(field.class).into_iter().flat_map(framework_marks);
    let constructors = field.class.members_in(field.chunk).filter(|it| it.has(Flags::PRIMARY));
    let mut parameters = constructors.flat_map(|it| Site::of(it).children_in(Role::Parameter));
    let parameter = parameters.find(|it| it.text() == field.name());
    let gives_name = |mark: Site<'_>| mark.subtree().any(|part| part.kind() == Kind::String);
    (field.kind() == Kind::EnumConstant
        || field.kind() == Kind::Field
            && !field.has(Flags::STATIC)
            && field.computing_getter().is_none())
        && marks.any(publishes)
        && !parameter.into_iter().chain([Site::of(field)]).flat_map(framework_marks).any(gives_name)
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
    let is_test = is_test(declarations.after);
    let is_private = |node: Node<'_>| node.visibility() == Some("private");
    let exposure = |Site { node, .. }| match node.kind() {
        // A test runner fails aloud on any other visibility that it does not take.
        _ if is_test => (is_private(node).then_some("private"), node.flags() & Flags::STATIC),
        Kind::Field if !node.has(Flags::PROPERTY) => (None, node.flags() & Flags::STATIC),
        _ => (node.visibility(), node.flags() & (Flags::STATIC | Flags::OVERRIDABLE)),
    };
    declarations.both(|it| framework_marks(it).next().is_some()) && !declarations.same(exposure)
}

/// The annotations of a declaration that are not just for the compiler.
pub(crate) fn framework_marks(declaration: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    let library = declaration.library();
    let is_for_compiler = move |annotation: Site<'_>| {
        is_inert(annotation)
            || lists(library.nullness_annotations, annotation_name(annotation))
            || lists(library.compiler_annotations, annotation_name(annotation))
    };
    declaration.children_in(Role::Annotation).filter(move |it| !is_for_compiler(*it))
}

/// Whether a test runner looks for it.
pub(crate) fn is_test(declaration: Site<'_>) -> bool {
    let testing = declaration.file().profile().testing;
    let marks = [testing.tests, testing.fixtures, testing.parameterized];
    let mut names = declaration.children_in(Role::Annotation).map(annotation_name);
    names.any(|name| marks.iter().any(|marks| marks.contains(&name)))
}

/// Without its package, and without the target that `field:` or `return:` gives it.
pub(crate) fn annotation_name(annotation: Site<'_>) -> &str {
    type_text::simple(annotation.text().rsplit(':').next().unwrap_or_default())
}
