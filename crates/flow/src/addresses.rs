//! Finds what hangs on the package or the full name of a class, although no body shows it.

use unfactor_ir::{Class, Flags, Kind, Member, Pair, Role, Side, lists, words};
use unfactor_resolve::Site;

use crate::binders::names_statements;
use crate::marks::{annotation_name, framework_marks, gives_name};
use crate::mentions::find_string;
use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// What may still look for a class, or from it, where it was.
    pub(crate) fn left_behind(&self, classes: Pair<Class<'a>>) -> Option<Difference<'a>> {
        if classes.same(Class::qualified_name) {
            return None;
        }
        let headers = classes.map(first_declaration);
        let resource = (!classes.same(Class::package)).then(|| relative_lookup(classes.after));
        if let Some(string) = resource.flatten() {
            return Some(Difference::new(Cause::Relative, Pair::new(None, Some(string)), false));
        }
        if let Some(operator) = self.rival_operator(classes) {
            let witness = Pair::new(None, Some(Site::of(operator)));
            return Some(Difference::new(Cause::Operator, headers, false).witnessed(witness));
        }
        if has_native_method(classes.after)
            || names_statements(classes.after)
            || self.changes_suite(classes)
        {
            return Some(Difference::new(Cause::Discovery, headers, false));
        }
        let string =
            self.string_naming(classes.before).or_else(|| self.stale_component(classes))?;
        Some(
            Difference::new(Cause::NamedInText, headers, false)
                .witnessed(Pair::new(None, Some(string))),
        )
    }

    /// An operator of a class's new package, for which its old one had another.
    fn rival_operator(&self, classes: Pair<Class<'a>>) -> Option<Member<'a>> {
        if classes.same(Class::package) {
            return None;
        }
        let operators = Pair::from_fn(|side| self.resolvers[side].operators_beside(classes[side]));
        operators.after.into_iter().find(|&new| {
            let mut rivals = operators.before.iter().filter(|old| old.name() == new.name());
            rivals.clone().next().is_some()
                && !rivals.any(|&old| self.same_member(Pair::new(old, new)))
        })
    }

    /// A string of the after version that is the full name of a class which no longer has it.
    fn string_naming(&self, old: Class<'a>) -> Option<Site<'a>> {
        let resolver = &self.resolvers.after;
        if old.package().is_empty() || !self.is_searched(old.name()) {
            return None;
        }
        let files = resolver.files_mentioning(old.name())?;
        let is_taken = |class: Class<'a>| class.qualified_name() == old.qualified_name();
        if files.iter().any(|file| file.all_classes().any(is_taken)) {
            return None;
        }
        find_string(files, old.qualified_name(), |_| true)
    }

    /// A string that asks a container for an object by the name that its class gave it.
    fn stale_component(&self, classes: Pair<Class<'a>>) -> Option<Site<'a>> {
        let is_named_by_class = |class: Class<'a>| {
            Site::header_of(class).into_iter().flat_map(framework_marks).any(|mark| {
                lists(mark.library().component_annotations, annotation_name(mark))
                    && !gives_name(mark)
            })
        };
        if classes.same(Class::name) || !classes.both(is_named_by_class) {
            return None;
        }
        let (first, rest) = classes.before.name().split_at_checked(1)?;
        let name = first.to_lowercase() + rest;
        find_string(self.resolvers.after.files_mentioning(&name)?, &name, |_| true)
    }

    /// The methods that only their package may override, and that gained or lost an override as a
    /// class changed its package. Each comes with that class.
    pub(crate) fn repackaged_overrides(&self) -> Vec<(Class<'a>, Difference<'a>)> {
        let all = self.matching.classes();
        if all.iter().all(|classes| classes.same(Class::package)) {
            return Vec::new();
        }
        let mut found = Vec::new();
        for &lower in all {
            for &above in self.resolvers.before.lineage(lower.before).iter() {
                let Some(now) = self.matching.class_counterpart(Side::Before, above) else {
                    continue;
                };
                let upper = Pair::new(above, now);
                let together = Pair::from_fn(|side| lower[side].package() == upper[side].package());
                if together.before != together.after {
                    let mover = if lower.same(Class::package) { upper } else { lower };
                    let methods =
                        above.members().filter_map(|it| self.override_of(it, lower.before));
                    found.extend(methods.map(|it| (mover.after, report(it, together.after))));
                }
            }
        }
        found
    }

    /// A method of the before version that only its package sees, and its like in the class `below`.
    fn override_of(&self, upper: Member<'a>, below: Class<'a>) -> Option<Overriding<'a>> {
        let is_open = upper.kind() == Kind::Method
            && !upper.has(Flags::STATIC)
            && upper.node.visibility() == Some("package");
        if !is_open {
            return None;
        }
        let is_like = |it: &Member<'a>| {
            it.kind() == Kind::Method && it.parameter_types().eq(upper.parameter_types())
        };
        let lower = below.members_named(upper.name()).find(is_like)?;
        Some(Overriding { upper: self.with_successor(upper)?, lower: self.with_successor(lower)? })
    }
}

/// A class's header. The top level of a file has none, and its first member stands for it.
pub(crate) fn first_declaration(class: Class<'_>) -> Option<Site<'_>> {
    Site::header_of(class).or_else(|| class.members().next().map(Site::of))
}

struct Overriding<'a> {
    upper: Pair<Member<'a>>,
    lower: Pair<Member<'a>>,
}

fn report<'a>(methods: Overriding<'a>, is_gained: bool) -> Difference<'a> {
    let sites = |members: Pair<Member<'a>>| {
        Pair::new((!is_gained).then(|| Site::of(members.before)), Some(Site::of(members.after)))
    };
    Difference::new(Cause::Override, sites(methods.lower), true).witnessed(sites(methods.upper))
}

/// Such a method is linked by the full name of its class.
fn has_native_method(class: Class<'_>) -> bool {
    let modifier = class.file.profile().library.native_modifier;
    !modifier.is_empty()
        && words::contains(class.file.source(class.outline.span), modifier)
        && class.members_mentioning(modifier).any(|member| member.has(Flags::UNSPELT))
}

/// A path that the class gives to a call which looks for it beside a class.
fn relative_lookup(class: Class<'_>) -> Option<Site<'_>> {
    let library = class.file.profile().library;
    let is_literal = |site: Site<'_>| {
        site.kind() == Kind::ClassLiteral
            && words::split(class.file.source(site.span()))
                .next()
                .is_some_and(|it| it == class.name() || it == "this")
    };
    let is_own_class = |site: Site<'_>| {
        lists(library.class_getters, site.text())
            || is_literal(site)
            || site.kind() == Kind::Select && site.child(Role::Receiver).is_some_and(is_literal)
    };
    let starts_here = |call: &Site<'_>| {
        call.kind() == Kind::Call
            && lists(library.relative_lookups, call.text())
            && call.child(Role::Receiver).is_some_and(is_own_class)
    };
    let holders =
        library.relative_lookups.split_whitespace().flat_map(|it| class.members_mentioning(it));
    let calls = holders.flat_map(|holder| Site::of(holder).subtree()).filter(starts_here);
    let is_relative =
        |path: &Site<'_>| path.kind() == Kind::String && !path.text().starts_with("\"/");
    calls.filter_map(|call| call.child(Role::Argument)).find(is_relative)
}
