//! Finds the renames that part a declaration from another to which a framework bound it by name.

mod injection;
mod mappers;
mod queries;

use unfactor_ir::{Binders, Class, Flags, Flavor, Kind, Member, Pair, Side, lists};
use unfactor_resolve::{Site, Type};

use crate::marks::has_mark;
use crate::{Cause, Difference, Versions};

/// The code that binds, and whether the source shows that it now binds otherwise.
struct Binder<'a> {
    site: Site<'a>,
    is_certain: bool,
}

impl<'a> Versions<'a> {
    /// The words that lead to the binders of what was renamed, for one search of the project.
    pub(crate) fn binder_words(&self) -> Vec<&'a str> {
        let mut words = Vec::new();
        for members in self.matching.members().iter().map(|link| link.members) {
            words.extend(mappers::leads(members));
            words.extend(queries::leads(members));
            self.renamed_injections(members).for_each(|it| words.extend(injection::leads(it)));
        }
        words
    }

    pub(crate) fn broken_bindings(&self, members: Pair<Member<'a>>) -> Vec<Difference<'a>> {
        let own = members.map(Site::of);
        let found = [
            (Cause::PairedByName, own, self.parted_mapping(members)),
            (Cause::QueriedByName, own, self.stale_query(members)),
        ];
        let injected = self.renamed_injections(members);
        let injected = injected.map(|it| (Cause::InjectedByName, it, self.chosen_by_name(it)));
        let difference = |(cause, sites, binder): (Cause, Pair<Site<'a>>, Option<Binder<'a>>)| {
            let Binder { site, is_certain } = binder?;
            let witness = Pair::new(None, Some(site));
            Some(Difference::new(cause, sites.map(Some), is_certain).witnessed(witness))
        };
        found.into_iter().chain(injected).filter_map(difference).collect()
    }

    /// The classes of the after version in the files that hold `word` and one of `marks`.
    fn classes_near(&self, word: Option<&str>, marks: &[&'static str]) -> Option<Vec<Class<'a>>> {
        let marks = names(marks);
        let is_searched = marks.iter().chain(&word).all(|it| self.is_searched(it));
        let files =
            is_searched.then(|| self.resolvers.after.files_mentioning_any(&marks, word))??;
        Some(files.into_iter().flat_map(|file| file.all_classes()).collect())
    }

    /// The members of a class and its parents.
    fn all_members(&self, side: Side, class: Class<'a>) -> Vec<Member<'a>> {
        let resolver = &self.resolvers[side];
        resolver
            .lineage(class)
            .iter()
            .flat_map(|it| resolver.parts(*it))
            .flat_map(Class::members)
            .collect()
    }
}

/// Whether the methods of an interface stand for statements that another file has under their names.
pub(crate) fn names_statements(class: Class<'_>) -> bool {
    let packages = binders(class).statement_packages;
    let imports = || class.file.imports.iter().map(|import| &*import.path);
    let is_of_binder = |path: &str| {
        lists(packages, path) || path.rsplit_once('.').is_some_and(|it| lists(packages, it.0))
    };
    class.flavor() == Flavor::Interface && imports().any(is_of_binder)
}

pub(crate) fn names_statement(method: Member<'_>) -> bool {
    method.kind() == Kind::Method && method.has(Flags::ABSTRACT) && names_statements(method.class)
}

fn binders(class: Class<'_>) -> &'static Binders {
    class.file.profile().library.binders
}

fn names<'n>(lists: &[&'n str]) -> Vec<&'n str> {
    lists.iter().flat_map(|list| list.split_ascii_whitespace()).collect()
}

fn is_marked(class: Class<'_>, annotations: &str) -> bool {
    Site::header_of(class).is_some_and(|header| has_mark(header, annotations))
}

/// The class of the project that a type is, or that it is a collection of.
fn held_class<'a>(known: &Type<'a>) -> Option<Class<'a>> {
    known.class.or_else(|| known.arguments.last().and_then(held_class))
}
