//! Finds the class that a name stands for.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;
use std::rc::Rc;

use unfactor_ir::{
    Class, Flags, Flavor, Import, Kind, Name, Node, Role, SourceFile, folder, type_text,
};

use crate::{Resolver, Site};

/// Only aliases that stand for each other make a longer chain.
const MAX_ALIASES: usize = 8;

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
    /// The class that a simple or dotted name, with any type arguments, stands for in `from`.
    pub fn class_named(&self, from: Class<'a>, written: &str) -> Option<Class<'a>> {
        self.behind_aliases(self.declaration_named(from, written)?)
    }

    /// The alias that a name is in `from`, if it is one.
    pub fn alias_named(&self, from: Class<'a>, written: &str) -> Option<Class<'a>> {
        self.declaration_named(from, written).filter(|it| it.flavor() == Flavor::Alias)
    }

    /// The class that an alias stands for, if the project has it. Any other class is itself.
    pub(crate) fn behind_aliases(&self, class: Class<'a>) -> Option<Class<'a>> {
        let next = |alias: &Class<'a>| self.declaration_named(*alias, alias.aliased()?.text());
        let mut chain = std::iter::successors(Some(class), next).take(MAX_ALIASES);
        chain.find(|class| class.flavor() != Flavor::Alias)
    }

    fn declaration_named(&self, from: Class<'a>, written: &str) -> Option<Class<'a>> {
        let name = type_text::base(written);
        let found = self.class_names.get((from, name.into()), || match name.rsplit_once('.') {
            Some((outer, _)) => self.dotted(from, name, self.class_named(from, outer)),
            None => {
                let mut enclosing = from.and_outers();
                let is_outranked = |class: Class<'a>| {
                    class.outer().is_none()
                        && !class.file.profile().library.packages_nest
                        && import_of(class.file, name).is_some()
                };
                let near = enclosing.find_map(|class| {
                    let own = Some(class).filter(|it| it.name() == name && !is_outranked(*it));
                    own.or_else(|| self.nested(class, name))
                });
                near.or_else(|| self.in_file_scope(from, name))
            }
        });
        found.map(|class| self.of_arity(from, class, written))
    }

    /// Of a class and its namesakes that `from` sees, the one with as many type arguments as are written.
    fn of_arity(&self, from: Class<'a>, class: Class<'a>, written: &str) -> Class<'a> {
        let wanted = type_text::arguments(written).len();
        if class.file.profile().library.erases_type_arguments || class.arity() == wanted {
            return class;
        }
        let name = class.qualified_name();
        let (near, far) =
            (self.declarations(name, class.file), self.package(class.package(), class.file));
        let mut namesakes = near.iter().chain(far.iter()).copied();
        let in_other_package = || {
            let packages = seen_packages(from).filter(|_| class.outer().is_none());
            let mut seen = packages.filter_map(|it| self.in_named_package(&it, class.name(), from));
            seen.find(|it| it.arity() == wanted)
                .filter(|_| type_text::base(written) == class.name())
        };
        let beside = namesakes.find(|it| it.qualified_name() == name && it.arity() == wanted);
        beside.or_else(in_other_package).unwrap_or(class)
    }

    /// As [`Resolver::class_named`] for a supertype, which cannot be one of the class's own members.
    pub(crate) fn supertype_named(&self, of: Class<'a>, written: &str) -> Option<Class<'a>> {
        let found = match written.rsplit_once(">.").filter(|it| !it.1.contains('>')) {
            Some((outer, name)) => {
                self.nested(self.supertype_named(of, &format!("{outer}>"))?, name)?
            }
            None => self.of_arity(of, self.around(of, type_text::base(written))?, written),
        };
        let found = self.behind_aliases(found)?;
        (!found.is_named_as(of)).then_some(found)
    }

    /// The class that a name stands for just outside `class`. It must not depend on what `class`
    /// inherits, which is found through this.
    fn around(&self, class: Class<'a>, name: &str) -> Option<Class<'a>> {
        match (name.rsplit_once('.'), class.outer()) {
            (Some((qualifier, _)), _) => self.dotted(class, name, self.around(class, qualifier)),
            (None, Some(outer)) => self.class_named(outer, name),
            (None, None) => self.in_file_scope(class, name),
        }
    }

    /// The class of a dotted name. `outer` is what all but its last part stand for, if a class.
    fn dotted(&self, from: Class<'a>, name: &str, outer: Option<Class<'a>>) -> Option<Class<'a>> {
        let nested = outer.and_then(|outer| self.nested(outer, type_text::simple(name)));
        nested.or_else(|| self.within_packages(from, name)).or_else(|| self.class(name, from.file))
    }

    fn in_file_scope(&self, from: Class<'a>, name: &str) -> Option<Class<'a>> {
        if let Some(import) = import_of(from.file, name) {
            let imported = self.class(&import.path, from.file);
            if imported.is_some() || !self.imports_member(import, from.file) {
                return imported;
            }
        }
        let is_it = |class: &Class<'a>| {
            class.name() == name && class.outer().is_none() && class.package() == from.package()
        };
        let in_package = |package: &str| self.in_named_package(package, name, from);
        let opened = |is_inner: bool| {
            let wildcards = from.file.imports.iter().filter(|import| import.wildcard);
            let here = wildcards.filter(|import| from.file.is_in_package(import) == is_inner);
            here.flat_map(|import| meanings(import, from)).find_map(|it| in_package(&it))
        };
        // An import inside a namespace comes before the namespaces around that one.
        (from.file.all_classes().find(is_it))
            .or_else(|| in_package(from.package()))
            .or_else(|| opened(true))
            .or_else(|| own_packages(from).skip(1).find_map(in_package))
            .or_else(|| opened(false))
            .or_else(|| self.globally_imported(from.file, name))
    }

    /// The only class of that name in the project, unless the standard library has one too.
    fn globally_imported(&self, file: &'a SourceFile, name: &str) -> Option<Class<'a>> {
        let library = file.profile().library;
        if library.global_import.is_none() || library.knows_class(name) {
            return None;
        }
        let mut classes = self.classes_called(name, name);
        classes.retain(|it| it.outer().is_none() && it.file.profile().name == file.profile().name);
        let qualified = classes.first()?.qualified_name();
        let is_only = classes.iter().all(|class| class.qualified_name() == qualified);
        self.class(qualified, file).filter(|_| is_only)
    }

    /// Whether a name is taken for a class that nothing in its file brings in.
    pub fn is_presumed(&self, from: Class<'a>, name: &str) -> bool {
        let is_unseen = |class: Class<'a>| {
            class.outer().is_none()
                && !self.origin(from, name).meets(&Origin::Exactly(class.package().into()))
        };
        from.file.profile().library.global_import.is_some()
            && !name.contains('.')
            && self.class_named(from, name).is_some_and(is_unseen)
    }

    /// Whether a file at or above the folder of `file` imports a package for all files.
    pub fn has_global_import(&self, file: &SourceFile, package: &str) -> bool {
        let opens_it = |other: &&SourceFile| {
            let is_it =
                |import: &Import| import.global && import.wildcard && import.path == package;
            Path::new(&file.path).starts_with(folder(&other.path))
                && other.imports.iter().any(is_it)
        };
        let keyword = file.profile().library.global_import;
        keyword
            .and_then(|it| self.files_mentioning(it))
            .is_some_and(|files| files.iter().any(opens_it))
    }

    /// As [`Resolver::class_named`] at a site, which sees what its anonymous classes inherit too.
    pub(crate) fn class_at(&self, site: Site<'a>, written: &str) -> Option<Class<'a>> {
        let inherited = |creation: Node<'a>| {
            let base = self.class_named(site.class(), creation.type_text()?)?;
            self.nested(base, type_text::base(written))
        };
        let inner = site.node.ancestors().filter(|node| node.kind() == Kind::Class);
        let mut creations = inner.filter_map(Node::parent).filter(|it| it.kind() == Kind::New);
        let found =
            creations.find_map(inherited).or_else(|| self.class_named(site.class(), written));
        found.filter(|_| !self.names_local_class(site, type_text::base(written)))
    }

    fn names_local_class(&self, site: Site<'a>, name: &str) -> bool {
        let root = site.node.tree().root();
        let classes = self.local_classes.get(root, || {
            let is_local = |it: &Node<'a>| (it.kind(), it.role()) == (Kind::Class, Role::Statement);
            root.subtree().filter(is_local).collect()
        });
        classes.iter().any(|class| {
            class.text() == name
                && class.id() <= site.node.id()
                && class.scope().contains(site.node)
        })
    }

    fn within_packages(&self, from: Class<'a>, name: &str) -> Option<Class<'a>> {
        own_packages(from).find_map(|package| self.in_named_package(package, name, from))
    }

    fn in_named_package(&self, package: &str, name: &str, from: Class<'a>) -> Option<Class<'a>> {
        match package {
            "" => self.class(name, from.file),
            _ => self.class(&format!("{package}.{name}"), from.file),
        }
    }

    /// A class declared in `outer`, or inherited by it.
    pub fn nested(&self, outer: Class<'a>, name: &str) -> Option<Class<'a>> {
        let declared = |class: Class<'a>| class.nested().find(|nested| nested.name() == name);
        let passes_on = |parent: &Class<'a>| {
            parent.flavor() != Flavor::Interface
                || outer.flavor() == Flavor::Interface
                || outer.file.profile().library.inherits_classes_from_interfaces
        };
        let inherited = || self.lineage(outer).iter().copied().filter(passes_on).find_map(declared);
        declared(outer).or_else(inherited)
    }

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
fn meanings<'a>(import: &'a Import, class: Class<'a>) -> impl Iterator<Item = Cow<'a, str>> {
    let is_relative =
        class.file.profile().library.packages_nest && class.file.is_in_package(import);
    let starts = own_packages(class).filter(move |start| is_relative && !start.is_empty());
    starts.map(|start| format!("{start}.{}", import.path).into()).chain([Cow::from(&*import.path)])
}
