//! What the change as a whole says of its classes, gathered once so that each file can look it up.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_detect::{Element, RefactoringType as Type};
use unfactor_ir::{Class, Extraction, Flags, Flavor, Member, Node, Pair, Side, SourceFile};
use unfactor_resolve::Resolver;

use crate::judge::Case;

/// Of one version.
#[derive(Default)]
pub(super) struct Survey<'a> {
    /// The classes that only hold linked or extracted code, or were extracted or collapsed.
    pub homes: FxHashSet<Class<'a>>,
    /// The classes that an extraction of a supertype is about.
    pub supertypes: FxHashSet<Class<'a>>,
    /// The members that an encapsulation is about.
    pub accessors: FxHashSet<Member<'a>>,
    /// The classes of which some code was compared.
    pub compared: FxHashSet<Class<'a>>,
    /// The qualified names and packages of the linked classes, in both versions.
    pub own_names: FxHashSet<&'a str>,
    /// The qualified names of the classes that have another in the other version.
    pub moved_names: FxHashSet<&'a str>,
    /// For the path of a file after the change, the other files from which some of its code came.
    pub sources: FxHashMap<&'a str, Vec<&'a SourceFile>>,
}

impl<'a> Survey<'a> {
    pub fn new(case: &Case<'_, 'a>, side: Side) -> Self {
        let (matching, mut survey) = (case.versions.matching, Survey::default());
        survey.homes.extend(matching.members().iter().map(|link| link.members[side].class));
        for refactoring in case.refactorings {
            for location in &refactoring.locations[side] {
                survey.add_role(refactoring.kind, location.element);
            }
        }
        // One that overrides a body changes what the calls of that run.
        let resolver = &case.versions.resolvers[side];
        survey
            .accessors
            .retain(|it| resolver.overridden(*it).iter().all(|above| above.has(Flags::ABSTRACT)));
        for comparison in &case.residue.comparisons {
            let members = comparison.inlined[side].iter().chain([&comparison.members[side]]);
            survey.compared.extend(members.map(|member| member.class));
            let is_shared =
                |it: &&Member<'a>| it.has(Flags::STATIC) || it.class.flavor() == Flavor::Object;
            survey
                .homes
                .extend(comparison.inlined[side].iter().filter(is_shared).map(|it| it.class));
        }
        for classes in matching.classes() {
            for class in [classes.before, classes.after] {
                survey.own_names.extend([class.package(), class.qualified_name()]);
            }
            if classes[side].outer().is_some_and(|it| it.has(Flags::PARTIAL)) {
                survey.homes.extend(classes[side].and_outers().skip(1));
            }
            if !classes.same(Class::qualified_name) {
                survey.moved_names.insert(classes[side].qualified_name());
            }
        }
        if side == Side::After {
            let members = matching.members().iter().map(|link| link.members);
            let carried = members.chain(matching.extractions().iter().map(Extraction::ends));
            let owners = carried.map(|it| it.map(|member| member.class));
            for classes in owners.chain(matching.classes().iter().copied()) {
                survey.add_source(classes.map(|class| class.file));
            }
        }
        let others = &case.versions.resolvers[side.other()];
        survey.homes.retain(|&class| !adds_parent(others, class));
        survey
    }

    fn add_source(&mut self, files: Pair<&'a SourceFile>) {
        if !files.same(|file| &file.path) {
            let known = self.sources.entry(&files.after.path).or_default();
            if known.last().is_none_or(|last| last.path != files.before.path) {
                known.push(files.before);
            }
        }
    }

    fn add_role(&mut self, kind: Type, element: Element<'a>) {
        match (kind, element) {
            (Type::ExtractSuperclass | Type::ExtractInterface, Element::Class(class)) => {
                self.supertypes.insert(class);
                self.homes.insert(class);
            }
            (
                Type::ExtractClass | Type::ExtractSubclass | Type::CollapseHierarchy,
                Element::Class(class),
            ) => _ = self.homes.insert(class),
            (Type::EncapsulateAttribute, Element::Member(member)) => {
                self.accessors.insert(member);
            }
            _ => {}
        }
    }
}

/// Whether a part gives its whole class a parent that no part in the other version names.
fn adds_parent<'a>(others: &Resolver<'a>, part: Class<'a>) -> bool {
    part.has(Flags::PARTIAL)
        && others.class(part.qualified_name(), part.file).is_some_and(|whole| {
            let parts = others.parts(whole);
            let written = || parts.iter().flat_map(|it| it.supertypes()).map(Node::text);
            part.supertypes().any(|parent| written().all(|it| it != parent.text()))
        })
}
