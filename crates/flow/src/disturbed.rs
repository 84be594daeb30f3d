//! Finds the declarations whose change may alter what unchanged code means, and that code.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{
    Class, Flags, Flavor, Import, Kind, Member, Node, Pair, Role, Side, SourceFile, mix, words,
};
use unfactor_resolve::Site;

use crate::Versions;
use crate::unseen_calls::has_nameless_call;

/// The declarations that came, went or changed their outside, and the names that lead to them.
#[derive(Default)]
pub struct Disturbed<'a> {
    pub members: Pair<Vec<Member<'a>>>,
    /// The names to look for in changed files, and in all files.
    pub near: BTreeSet<&'a str>,
    pub far: BTreeSet<&'a str>,
    /// The names of classes to search for, although their uses are not compared.
    pub classes: BTreeSet<&'a str>,
    /// The words that lead to the code of frameworks which bind by name.
    pub binders: Vec<&'a str>,
    /// Whether a generated constructor takes its arguments in another order.
    has_reordered_constructor: bool,
}

impl<'a> Disturbed<'a> {
    /// `widely` also follows the members that were merely added or removed into unchanged files.
    pub fn new(versions: &Versions<'a>, widely: bool) -> Self {
        let (matching, mut disturbed) = (versions.matching, Disturbed::default());
        for side in Side::BOTH {
            for class in matching.files(side).iter().flat_map(|file| file.all_classes()) {
                let other = matching.class_counterpart(side, class);
                // No code spells the name that stands for a file's top level.
                if class.flavor() != Flavor::Module
                    && other.is_none_or(|other| !is_reached_alike(versions, side, class, other))
                {
                    disturbed.near.insert(class.name());
                    // Its old name may now mean an imported class, and its new one may hide one.
                    disturbed.far.extend(other.map(|_| class.name()));
                }
                if let Some(other) = other {
                    disturbed.near.extend(rebound_names(versions, side, class, other));
                    let rehomed = bound_to_package(versions, side, class, other);
                    disturbed.near.extend(&rehomed);
                    disturbed.far.extend(rehomed);
                    if side == Side::Before && versions.reorders_generated(Pair::new(class, other))
                    {
                        disturbed.near.insert(class.name());
                        disturbed.far.insert(class.name());
                        disturbed.has_reordered_constructor = true;
                    }
                }
                let changed =
                    class.chunks().iter().filter(|chunk| matching.twin(side, chunk).is_none());
                for member in changed
                    .flat_map(|chunk| class.members_in(chunk))
                    .filter(|m| m.node.role() != Role::Accessor)
                {
                    let links = matching.member_counterparts(side, member);
                    let is_same = |new: &Member<'a>| {
                        Some(new.class) == other
                            && outside(versions, *new) == outside(versions, member)
                    };
                    let is_extracted = versions.is_extracted(member);
                    if (links.is_empty() && other.is_none() && !is_extracted)
                        || (!links.is_empty() && links.iter().all(is_same))
                    {
                        continue;
                    }
                    disturbed.members[side].push(member);
                    disturbed.near.insert(member.name());
                    // The initialisers of a class name the parameters of its header.
                    let in_header = member.parameters().filter(|_| member.has(Flags::PRIMARY));
                    disturbed.near.extend(in_header.map(Node::text));
                    if !member.node.is_private() && (widely || is_extracted || !links.is_empty()) {
                        disturbed.far.insert(member.name());
                        disturbed
                            .classes
                            .extend(class.has(Flags::OVERRIDABLE).then_some(class.name()));
                    }
                }
            }
        }
        disturbed.binders = versions.binder_words();
        disturbed.near.remove("");
        disturbed.far.remove("");
        disturbed
    }

    /// The members with unchanged text that hold a disturbed name. Names that are too common to follow
    /// are added to `unsearched`.
    pub fn bystanders(
        &self,
        versions: &Versions<'a>,
        unsearched: &mut Vec<&'a str>,
    ) -> Vec<Pair<Member<'a>>> {
        let matching = versions.matching;
        let mut files: Vec<_> = matching.files(Side::Before).to_vec();
        for name in &self.far {
            match versions.resolvers.before.files_mentioning(name) {
                Some(found) => files.extend(found),
                None => unsearched.push(name),
            }
        }
        files.sort_by_key(|file| &file.path);
        files.dedup_by_key(|file| &file.path);
        let (near, far) = (Names::new(&self.near), Names::new(&self.far));
        let members: FxHashSet<_> = self.members.before.iter().copied().collect();
        let has_constructor = self.has_reordered_constructor
            || Side::BOTH
                .into_iter()
                .any(|side| self.members[side].iter().any(|it| it.kind() == Kind::Constructor));
        let (mut pairs, mut rehomed) = (Vec::new(), FxHashMap::default());
        for class in files.into_iter().flat_map(|file| file.all_classes()) {
            let is_changed = matching.is_changed(Side::Before, class.file);
            let names = if is_changed { &near } else { &far };
            for chunk in class.chunks() {
                let twin = if is_changed {
                    matching.twin(Side::Before, chunk)
                } else {
                    Some((class, chunk))
                };
                let Some((other, twin)) = twin else { continue };
                let is_rehomed = *rehomed
                    .entry(Pair::new(class, other))
                    .or_insert_with(|| has_new_surroundings(versions, Pair::new(class, other)));
                let text = class.file.source(chunk.span);
                let may_construct = || {
                    class.flavor() == Flavor::Enum && names.all.contains(class.name())
                        || has_nameless_call(class.file, text)
                };
                if !(is_rehomed || names.occur_in(text) || has_constructor && may_construct()) {
                    continue;
                }
                let twins = class
                    .members_in(chunk)
                    .zip(other.members_in(twin))
                    .map(|(old, new)| Pair::new(old, new));
                pairs.extend(twins.filter(|twins| {
                    is_rehomed || may_have_changed(versions, *twins, names.all, &members)
                }));
            }
        }
        pairs
    }
}

/// Whether two versions of a class have one full name, and are both private or both not.
fn is_reached_alike<'a>(
    versions: &Versions<'a>,
    side: Side,
    class: Class<'a>,
    other: Class<'a>,
) -> bool {
    let classes = Pair::new(class, other);
    classes.same(Class::qualified_name)
        && (keeps_header(versions, side, class)
            || classes.same(|it| it.header().is_some_and(Node::is_private)))
}

fn keeps_header<'a>(versions: &Versions<'a>, side: Side, class: Class<'a>) -> bool {
    class.chunks().first().is_none_or(|header| versions.matching.twin(side, header).is_some())
}

/// The names that may mean something else in `class` than in its `other` version, because of their
/// packages, imports or type parameters.
fn rebound_names<'a>(
    versions: &Versions<'a>,
    side: Side,
    class: Class<'a>,
    other: Class<'a>,
) -> Vec<&'a str> {
    let (resolver, mut names) = (&versions.resolvers[side], Vec::new());
    if !keeps_header(versions, side, class) {
        let is_own = |name: &&str| other.type_parameters().all(|it| it.text() != *name);
        names.extend(class.type_parameters().map(Node::text).filter(is_own));
    }
    if class.outer().is_none()
        && (class.package() != other.package() || moves_imports(class, other))
    {
        names.extend(resolver.names_of_neighbours(class));
    }
    let is_kept = |own: &Import| {
        let mut alike = other.file.imports.iter().filter(|it| it.path == own.path);
        alike.any(|it| {
            it.alias == own.alias
                && (!own.wildcard || other.file.is_in_package(it) == class.file.is_in_package(own))
        })
    };
    let (wildcards, named): (Vec<_>, Vec<_>) =
        class.file.imports.iter().filter(|it| !is_kept(it)).partition(|it| it.wildcard);
    if class.outer().is_none() {
        names.extend(resolver.names_opened_by(&wildcards, class));
    }
    for import in named {
        names.push(import.name());
        // A class that is imported in one version may be a neighbour in the other.
        let is_neighbour = |imported: &Class<'a>| {
            let there = versions.matching.class_counterpart(side, *imported);
            there.is_some_and(|there| there.package() == other.package())
        };
        let parted = resolver.class(&import.path, class.file).filter(is_neighbour);
        names.extend(parted.into_iter().flat_map(names_for_neighbours));
    }
    names
}

/// If the `other` version of `class` is in another package, the names of its members that come with
/// a package, and of the overloads that it shows or inherits only within one.
fn bound_to_package<'a>(
    versions: &Versions<'a>,
    side: Side,
    class: Class<'a>,
    other: Class<'a>,
) -> Vec<&'a str> {
    if class.package() == other.package() {
        return Vec::new();
    }
    let resolver = &versions.resolvers[side];
    let is_parted = |parent: &Class<'a>| {
        let there = versions.matching.class_counterpart(side, *parent);
        parent.package() == class.package()
            && there.is_some_and(|it| it.package() != other.package())
    };
    let parents = resolver.lineage(class);
    let names =
        parents.iter().copied().filter(is_parted).chain([class]).flat_map(names_for_neighbours);
    let overloads = names.filter(|name| resolver.members(class, name).len() > 1);
    overloads
        .chain(class.offered_members().filter(|it| !it.node.is_private()).map(Member::name))
        .collect()
}

/// Whether imports entered or left a namespace.
fn moves_imports(class: Class<'_>, other: Class<'_>) -> bool {
    let has_inner = |it: Class<'_>| it.file.imports.iter().any(|one| it.file.is_in_package(one));
    class.file.profile().library.packages_nest && has_inner(class) != has_inner(other)
}

/// The names of the functions that a class shows to its package, but not to all.
fn names_for_neighbours(class: Class<'_>) -> impl Iterator<Item = &str> {
    let has_package_access = class.file.profile().library.protected_includes_package;
    let is_for_package = |it: &Member<'_>| {
        it.kind().is_function() && matches!(it.node.visibility(), Some("package" | "protected"))
    };
    let members = has_package_access.then(|| class.members()).into_iter().flatten();
    members.filter(is_for_package).map(Member::name)
}

/// Whether a class went to where any of its names may mean something else: into another class, or to
/// a file with other wildcard imports or private members.
fn has_new_surroundings<'a>(versions: &Versions<'a>, classes: Pair<Class<'a>>) -> bool {
    let outers = classes.map(Class::outer);
    if let Some(outers) = outers.transpose() {
        return !versions.same_class(outers) || has_new_surroundings(versions, outers);
    }
    let outlook = |file: &'a SourceFile| {
        let wildcards = file.imports.iter().filter(|import| import.wildcard);
        let modules = file.all_classes().filter(|class| class.flavor() == Flavor::Module);
        let private = modules
            .flat_map(Class::members)
            .filter(|member| member.node.is_private())
            .map(|member| file.source(member.chunk.span));
        wildcards.map(|import| &*import.path).chain(private).collect::<BTreeSet<_>>()
    };
    outers.either(|outer| outer.is_some())
        || !classes.same(|class| &class.file.path) && !classes.same(|class| outlook(class.file))
}

/// Names to look for in text.
struct Names<'n, 'a> {
    all: &'n BTreeSet<&'a str>,
    /// Those that are not a single word, such as `a$b`.
    odd: Vec<&'a str>,
}

impl<'n, 'a> Names<'n, 'a> {
    fn new(all: &'n BTreeSet<&'a str>) -> Self {
        let odd = all.iter().copied().filter(|name| !name.bytes().all(words::is_word_byte));
        Names { all, odd: odd.collect() }
    }

    fn occur_in(&self, text: &str) -> bool {
        words::split(text).any(|word| self.all.contains(word))
            || self.odd.iter().any(|name| words::contains(text, name))
    }
}

/// Whether any disturbed name in two members of equal text refers to something that is not as it was.
fn may_have_changed<'a>(
    versions: &Versions<'a>,
    members: Pair<Member<'a>>,
    names: &BTreeSet<&str>,
    disturbed: &FxHashSet<Member<'a>>,
) -> bool {
    let sites = Site::of(members.before).subtree().zip(Site::of(members.after).subtree());
    sites.map(|(old, new)| Pair::new(old, new)).any(|sites| match sites.before.kind() {
        Kind::Type | Kind::Annotation
            if words::split(sites.before.text()).any(|word| names.contains(word)) =>
        {
            !versions.same_type(sites, sites.map(Site::text))
        }
        Kind::Name
        | Kind::Select
        | Kind::Call
        | Kind::New
        | Kind::EnumConstant
        | Kind::MethodReference => {
            let is_creation = matches!(sites.before.kind(), Kind::New | Kind::EnumConstant)
                || matches!(sites.before.text(), "this" | "super" | "new");
            (is_creation || names.contains(sites.before.text())) && {
                let target = versions.resolvers.before.resolve(sites.before).target;
                versions.same_target(sites) != Some(true)
                    || versions.fills_in_other_order(sites)
                    || target.members().iter().any(|member| disturbed.contains(member))
            }
        }
        _ => false,
    })
}

/// What other code can tell of a member without running it. A renamed class is the same class.
fn outside<'a>(versions: &Versions<'a>, member: Member<'a>) -> impl PartialEq + use<'a> {
    let declared = |node: Node<'a>| {
        let text = node.type_text().unwrap_or_default();
        let brackets = text.bytes().filter(|byte| !words::is_word_byte(*byte)).map(u64::from);
        words::split(text).map(|word| versions.name_label(word)).chain(brackets).fold(0, mix)
    };
    let parameters: Vec<_> = member
        .parameters()
        .map(|p| (p.text(), declared(p), p.child(Role::Value).map(Node::content_hash)))
        .collect();
    let flags = member.node.flags()
        & (Flags::STATIC | Flags::OVERRIDABLE | Flags::OVERRIDES | Flags::ABSTRACT);
    (
        member.name(),
        declared(member.node),
        member.node.visibility(),
        flags,
        member.takes_receiver_as_parameter(),
        parameters,
        member.node.children_in(Role::Accessor).count(),
    )
}
