//! Finds the class that a name stands for, from the nearest scope outwards.

use std::path::Path;

use unfactor_ir::{Class, Flavor, Import, Kind, Node, Role, SourceFile, folder, type_text};

use crate::classes::{meanings, own_packages};
use crate::hierarchy::written_parents;
use crate::visibility::is_class_visible;
use crate::{Origin, Resolver, Site, import_of, imports_of};

/// Only aliases that stand for each other make a longer chain.
const MAX_ALIASES: usize = 8;

/// A simple or dotted name, as the code of a class writes it.
#[derive(Clone, Copy)]
struct Sought<'a, 'n> {
    from: Class<'a>,
    name: &'n str,
    /// The number of its type arguments, if that tells namesakes apart.
    arity: Option<usize>,
}

impl<'a, 'n> Sought<'a, 'n> {
    fn new(from: Class<'a>, written: &'n str) -> Self {
        let counts = from.file.profile().library.overloads_classes;
        let arity = counts.then(|| type_text::arguments(written).len());
        Sought { from, name: type_text::base(written), arity }
    }

    /// A name without type arguments may be only the start of a type that has some.
    fn find(self, search: impl Fn(Self) -> Option<Class<'a>>) -> Option<Class<'a>> {
        let of_any_arity = || search(Sought { arity: None, ..self });
        search(self).or_else(|| (self.arity == Some(0)).then(of_any_arity).flatten())
    }

    fn fits(self, class: Class<'a>) -> bool {
        class.name() == type_text::simple(self.name)
            && self.arity.is_none_or(|arity| class.arity() == arity)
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
        let sought = Sought::new(from, written);
        self.class_names.get((from, sought.name.into(), sought.arity), || {
            sought.find(|sought| match sought.name.rsplit_once('.') {
                Some((outer, _)) => self.dotted(sought, self.class_named(from, outer)),
                None => self.in_classes_around(sought).or_else(|| self.in_file_scope(sought)),
            })
        })
    }

    /// As [`Resolver::class_named`] for a supertype, which cannot be one of the class's own members.
    pub(crate) fn supertype_named(&self, of: Class<'a>, written: &str) -> Option<Class<'a>> {
        let found = match written.rsplit_once(">.").filter(|it| !it.1.contains('>')) {
            Some((outer, name)) => {
                self.nested(of, self.supertype_named(of, &format!("{outer}>"))?, name)?
            }
            None => self.around(of, written)?,
        };
        let found = self.behind_aliases(found)?;
        (!found.is_named_as(of)).then_some(found)
    }

    /// The class that a name stands for just outside `class`. It must not depend on what `class`
    /// inherits, which is found through this.
    fn around(&self, class: Class<'a>, written: &str) -> Option<Class<'a>> {
        let sought = Sought::new(class, written);
        match (sought.name.rsplit_once('.'), class.outer()) {
            (Some((outer, _)), _) => sought.find(|it| self.dotted(it, self.around(class, outer))),
            (None, Some(outer)) => self.class_named(outer, written),
            (None, None) => sought.find(|it| self.in_file_scope(it)),
        }
    }

    /// The class of a dotted name. `outer` is what all but its last part stand for, if a class.
    fn dotted(&self, sought: Sought<'a, '_>, outer: Option<Class<'a>>) -> Option<Class<'a>> {
        let mut packages = own_packages(sought.from).chain([""]);
        let nested = outer.and_then(|outer| self.in_class(sought, outer));
        nested.or_else(|| packages.find_map(|it| self.in_named_package(sought, it)))
    }

    fn in_classes_around(&self, sought: Sought<'a, '_>) -> Option<Class<'a>> {
        let is_outranked = |class: Class<'a>| {
            class.outer().is_none()
                && !class.file.profile().library.packages_nest
                && import_of(class.file, sought.name).is_some()
        };
        sought.from.and_outers().find_map(|class| {
            let own = Some(class).filter(|it| sought.fits(*it) && !is_outranked(*it));
            own.or_else(|| {
                self.in_class(sought, class).filter(|it| is_class_visible(*it, sought.from))
            })
        })
    }

    fn in_file_scope(&self, sought: Sought<'a, '_>) -> Option<Class<'a>> {
        let Sought { from, name, arity } = sought;
        let in_package = |package: &str| {
            self.in_named_package(sought, package).filter(|it| is_class_visible(*it, from))
        };
        let is_beside = |it: &Class<'a>| {
            it.outer().is_none() && it.package() == from.package() && sought.fits(*it)
        };
        let in_own_package =
            || from.file.all_classes().find(is_beside).or_else(|| in_package(from.package()));
        // An import inside a namespace comes before the namespaces around that one.
        let opened = |is_inner: bool| {
            let wildcards = from.file.imports.iter().filter(|import| import.wildcard);
            let here = wildcards.filter(|import| from.file.is_in_package(import) == is_inner);
            here.flat_map(|import| meanings(import, from)).find_map(|it| in_package(&it))
        };
        let in_packages_around = || {
            let outers = || own_packages(from).skip(1).find_map(in_package);
            in_own_package().or_else(|| opened(true)).or_else(outers)
        };
        let inner = imports_of(from.file, name).find(|it| from.file.is_in_package(it));
        if let Some(import) =
            inner.or(import_of(from.file, name)).filter(|_| arity.is_none_or(|it| it == 0))
        {
            let is_outside =
                from.file.profile().library.packages_nest && !from.file.is_in_package(import);
            let nearer = is_outside.then(in_packages_around).flatten();
            let imported = nearer.or_else(|| self.class(&import.path, from.file));
            if imported.is_some() || !self.imports_member(import, from.file) {
                return imported;
            }
        }
        in_packages_around()
            .or_else(|| opened(false))
            .or_else(|| self.with_arity(sought, self.globally_imported(from.file, name)?))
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

    /// As [`Resolver::class_named`] at a site, which sees what its anonymous and local classes have too.
    pub(crate) fn class_at(&self, site: Site<'a>, written: &str) -> Option<Class<'a>> {
        let (from, name) = (site.class(), type_text::base(written));
        if self.names_local_class(site, name) {
            return None;
        }
        let is_inner = |it: &Node<'a>| {
            it.kind() == Kind::Class && it.parent().is_some_and(|it| it.kind() != Kind::Group)
        };
        for inner in site.node.ancestors().filter(is_inner) {
            if inner.children().any(|it| it.kind() == Kind::Class && it.text() == name) {
                return None;
            }
            let parents = written_parents(inner).filter_map(|it| self.class_named(from, it.text()));
            let passes_on = |it: &Class<'a>| {
                it.flavor() != Flavor::Interface || site.library().inherits_classes_from_interfaces
            };
            let mut inherited =
                parents.filter(passes_on).filter_map(|parent| self.nested(from, parent, name));
            if let Some(found) = inherited.find(|it| is_class_visible(*it, from)) {
                return Some(found);
            }
        }
        self.class_named(from, written)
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

    fn in_named_package(&self, sought: Sought<'a, '_>, package: &str) -> Option<Class<'a>> {
        let found = match package {
            "" => self.class(sought.name, sought.from.file),
            _ => self.class(&format!("{package}.{}", sought.name), sought.from.file),
        };
        self.with_arity(sought, found?)
    }

    fn with_arity(&self, sought: Sought<'a, '_>, class: Class<'a>) -> Option<Class<'a>> {
        sought.arity.map_or(Some(class), |arity| self.of_arity(class, arity))
    }

    /// The class that the code of `from` finds in `outer`, which declares or inherits it.
    pub(crate) fn nested(
        &self,
        from: Class<'a>,
        outer: Class<'a>,
        name: &str,
    ) -> Option<Class<'a>> {
        Sought::new(from, name).find(|it| self.in_class(it, outer))
    }

    fn in_class(&self, sought: Sought<'a, '_>, outer: Class<'a>) -> Option<Class<'a>> {
        let library = outer.file.profile().library;
        let declared = |class: Class<'a>| class.nested().find(|nested| sought.fits(*nested));
        let passes_on = |parent: &Class<'a>| {
            parent.flavor() != Flavor::Interface
                || outer.flavor() == Flavor::Interface
                || library.inherits_classes_from_interfaces
        };
        let is_passed = |nested: &Class<'a>| match library.inherits_private_members {
            true => is_class_visible(*nested, sought.from),
            false => !nested.header().is_some_and(Node::is_private),
        };
        declared(outer).or_else(|| {
            let lineage = self.lineage(outer);
            lineage.iter().copied().filter(passes_on).filter_map(declared).find(is_passed)
        })
    }
}
