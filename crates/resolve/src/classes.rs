//! Finds classes by their qualified names, and tells which packages a class sees.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::rc::Rc;

use unfactor_ir::{Class, Flags, Flavor, Import, Name, SourceFile, folder};

use crate::Resolver;

/// Where a name that the project does not declare may come from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// This package or class, as an import or the name itself says.
    Exactly(Name),
    /// One of the packages that its file sees.
    OneOf(Vec<Name>),
}

impl Origin {
    /// Whether the two could be the same place.
    pub fn meets(&self, other: &Origin) -> bool {
        match (self, other) {
            (Origin::Exactly(one), Origin::Exactly(other)) => one == other,
            (Origin::Exactly(one), Origin::OneOf(many))
            | (Origin::OneOf(many), Origin::Exactly(one)) => many.contains(one),
            (Origin::OneOf(_), Origin::OneOf(_)) => true,
        }
    }
}

impl<'a> Resolver<'a> {
    /// The class of that qualified name. Of several, it is the one nearest to `from`.
    pub fn class(&self, qualified: &str, from: &'a SourceFile) -> Option<Class<'a>> {
        self.declarations(qualified, from).first().copied()
    }

    /// The parts of a partial class, or else the class alone.
    pub fn parts(&self, class: Class<'a>) -> Vec<Class<'a>> {
        let mut parts = vec![class];
        // The folder of each part may hold others.
        let (mut searched, mut next) = (Vec::new(), 0);
        while let Some(&part) = parts.get(next).filter(|it| it.has(Flags::PARTIAL)) {
            next += 1;
            if searched.contains(&folder(&part.file.path)) {
                continue;
            }
            searched.push(folder(&part.file.path));
            for other in self.declarations(class.qualified_name(), part.file).iter() {
                if other.is_named_as(class) && !parts.contains(other) {
                    parts.push(*other);
                }
            }
        }
        parts
    }

    /// The class that has the qualified name of `class`, and that many type parameters.
    pub(crate) fn of_arity(&self, class: Class<'a>, arity: usize) -> Option<Class<'a>> {
        let name = class.qualified_name();
        let fits = |it: &Class<'a>| it.qualified_name() == name && it.arity() == arity;
        Some(class)
            .filter(fits)
            .or_else(|| self.declarations(name, class.file).iter().copied().find(fits))
            .or_else(|| self.package(class.package(), class.file).iter().copied().find(fits))
    }

    fn declarations(&self, qualified: &str, from: &'a SourceFile) -> Rc<[Class<'a>]> {
        self.qualified.get((qualified.into(), folder(&from.path)), || {
            let (qualifier, name) = qualified.rsplit_once('.').unwrap_or(("", qualified));
            let is_it = |class: &Class<'a>| {
                class.qualified_name() == qualified && class.flavor() != Flavor::Module
            };
            let mut found = self.classes_called(name, name);
            found.retain(is_it);
            let is_nested = qualifier
                .rsplit('.')
                .next()
                .is_some_and(|last| last.starts_with(char::is_uppercase));
            if found.is_empty() && is_nested {
                let outers = self.declarations(qualifier, from);
                found.extend(outers.iter().flat_map(|outer| outer.nested()).filter(is_it));
            }
            let may_have_more = found.is_empty() || found.iter().any(|it| it.has(Flags::PARTIAL));
            if may_have_more && !from.profile().library.files_name_classes {
                found.extend(self.package(qualifier, from).iter().copied().filter(is_it));
            }
            let shared = |class: &Class<'a>| {
                let pairs = class.file.path.bytes().zip(folder(&from.path).bytes());
                pairs.take_while(|(a, b)| a == b).count()
            };
            // One platform's alias says less than the class that all of them share.
            found.sort_by_key(|it| (it.flavor() == Flavor::Alias, Reverse(shared(it)), *it));
            found.dedup();
            found.into()
        })
    }

    /// Where a simple or dotted name comes from, if the project does not declare it.
    pub fn origin(&self, from: Class<'a>, name: &str) -> Origin {
        let (first, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
        let whole = match import_of(from.file, first) {
            Some(import) => format!("{}{rest}", import.path),
            None if first.starts_with(char::is_lowercase) => name.to_owned(),
            None => String::new(),
        };
        if let Some((qualifier, _)) = whole.rsplit_once('.') {
            return Origin::Exactly(qualifier.into());
        }
        let outer = name.rsplit_once('.').map(|(outer, _)| format!(".{outer}")).unwrap_or_default();
        let packages = packages_offering(from, first);
        Origin::OneOf(packages.map(|package| format!("{package}{outer}").into()).collect())
    }
}

/// The import that brings in exactly this name.
pub fn import_of<'f>(file: &'f SourceFile, name: &str) -> Option<&'f Import> {
    imports_of(file, name).next()
}

pub fn imports_of<'f>(file: &'f SourceFile, name: &str) -> impl Iterator<Item = &'f Import> {
    file.imports.iter().filter(move |import| !import.wildcard && import.name() == name)
}

/// The class's package, then those around it if the language sees them.
pub(crate) fn own_packages(class: Class<'_>) -> impl Iterator<Item = &str> {
    let nests = class.file.profile().library.packages_nest;
    std::iter::successors(Some(class.package()), move |package| {
        (nests && !package.is_empty())
            .then(|| package.rsplit_once('.').map_or("", |(outer, _)| outer))
    })
}

/// The packages whose classes and extensions need no qualifier in a class.
pub(crate) fn seen_packages(class: Class<'_>) -> impl Iterator<Item = Cow<'_, str>> {
    let wildcards = class.file.imports.iter().filter(|import| import.wildcard);
    own_packages(class).map(Cow::from).chain(wildcards.flat_map(move |it| meanings(it, class)))
}

/// How deep the package around a class lies in which another is first seen, there or by an import.
pub(crate) fn depth_of_sight(class: Class<'_>, other: &str) -> usize {
    let depth = |package: &str| package.split_terminator('.').count();
    let is_imported_inside = class.file.imports.iter().any(|import| {
        import.wildcard
            && class.file.is_in_package(import)
            && meanings(import, class).any(|it| it == other)
    });
    match is_imported_inside {
        true => depth(class.package()),
        false => own_packages(class).find(|it| *it == other).map_or(0, depth),
    }
}

/// The packages from which a class may have a name that it does not import.
pub fn packages_offering<'a>(class: Class<'a>, name: &str) -> impl Iterator<Item = Cow<'a, str>> {
    let unasked = class.file.profile().library.unasked_packages(name);
    seen_packages(class).chain(unasked.map(|it| -> Cow<'a, str> { it.into() }))
}

/// The full names that an import may stand for. One inside a namespace may start from there.
pub(crate) fn meanings<'a>(
    import: &'a Import,
    class: Class<'a>,
) -> impl Iterator<Item = Cow<'a, str>> {
    let is_relative =
        class.file.profile().library.packages_nest && class.file.is_in_package(import);
    let starts = own_packages(class).filter(move |start| is_relative && !start.is_empty());
    starts.map(|start| format!("{start}.{}", import.path).into()).chain([Cow::from(&*import.path)])
}
