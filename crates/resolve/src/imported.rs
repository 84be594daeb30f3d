//! Finds the members that a name reaches through imports and packages: top-level ones and static ones.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Flavor, Import, Kind, Member, Role, SourceFile, folder, words};

use crate::calls::extended_type;
use crate::classes::{depth_of_sight, import_of, imports_of, meanings, own_packages};
use crate::{Resolver, Site, Target, same_signature};

impl<'a> Resolver<'a> {
    /// The functions and properties, outside any instance, that the name at `site` may mean.
    pub fn top_level(&self, site: Site<'a>) -> Vec<Member<'a>> {
        let (file, name) = (site.file(), site.text());
        let has_top_level = site.library().has_top_level_members;
        let in_container = |container: &str, name: &str| match self.class(container, file) {
            Some(class) => self.members(class, name),
            None if has_top_level => self.in_package(container, name, file),
            None => Vec::new(),
        };
        // Each of several imports may bring overloads of one name.
        let named = imports_of(file, name).filter_map(|it| it.path.rsplit_once('.'));
        let named: Vec<_> = named.map(|(container, name)| in_container(container, name)).collect();
        let mut found = named.concat();
        // What is imported from outside the project comes before the rest, and may take any call.
        if named.iter().any(Vec::is_empty) {
            return found;
        }
        let opens_members =
            |import: &&Import| import.wildcard && (import.is_static || has_top_level);
        let containers = file.imports.iter().filter(opens_members).map(|import| &*import.path);
        let own = Some(site.class().package()).filter(|_| has_top_level);
        let is_visible = |it: &Member<'a>| self.is_visible(*it, site);
        let is_shadowed = |far: &Member<'a>| {
            let mut near = named.iter().flatten().filter(|it| is_visible(it));
            near.any(|it| it == far || !has_top_level && same_signature(*it, *far))
        };
        let others = own.into_iter().chain(containers).flat_map(|it| in_container(it, name));
        found.extend(others.filter(|it| !is_shadowed(it)));
        if found.iter().any(is_visible) {
            found.retain(is_visible);
        }
        found
    }

    /// How near to a call an extension, a top-level function or a constructor is declared, where the
    /// nearest that fits is taken. Greater is nearer.
    pub(crate) fn nearness(&self, call: Site<'a>, member: Member<'a>) -> Option<usize> {
        const OF_CLASSES: usize = 3;
        let (from, class) = (call.class(), member.class);
        if member.takes_receiver_as_parameter() {
            return Some(depth_of_sight(from, class.package()));
        } else if !call.library().has_top_level_members {
            return None;
        }
        let is_free = class.flavor() == Flavor::Module;
        let is_made = member.kind() == Kind::Constructor && class.outer().is_none();
        let container = if is_free || is_made { class.package() } else { class.qualified_name() };
        let brings_it = |it: &Import| it.path.rsplit_once('.') == Some((container, member.name()));
        let has_it = |own: &Class<'a>| {
            self.is_subclass(*own, class) || class.is_companion() && class.outer() == Some(*own)
        };
        let holder = || from.and_outers().find(has_it);
        match member.node.child(Role::Receiver).filter(|_| !is_free).and_then(|_| holder()) {
            Some(own) => Some(OF_CLASSES + own.and_outers().count()),
            None if imports_of(call.file(), call.text()).any(brings_it) => Some(2),
            None => (is_free || is_made).then(|| usize::from(class.package() == from.package())),
        }
    }

    /// The names in a class that may mean something which its package declares.
    pub fn names_of_neighbours(&self, class: Class<'a>) -> Vec<&'a str> {
        let code = class.file.source(class.outline.span);
        let names = words::split(code);
        if class.file.profile().library.files_name_classes {
            return names.filter(|name| self.lies_beside(name, class.file)).collect();
        }
        let packages: Vec<_> =
            own_packages(class).map(|it| self.offered_by(it, class.file)).collect();
        let beside = names.filter(|name| packages.iter().any(|offered| offered.contains(name)));
        let qualified = code.split('.').skip(1).filter_map(|rest| words::split(rest).next());
        let nests = class.file.profile().library.packages_nest;
        beside.chain(qualified.filter(|name| nests && self.lies_below(name, class))).collect()
    }

    /// The names in a class that may mean something which these wildcard imports bring in.
    pub fn names_opened_by(&self, imports: &[&'a Import], class: Class<'a>) -> Vec<&'a str> {
        let opened = |path: Cow<'a, str>| match self.class(&path, class.file) {
            Some(holder) => Rc::new(self.names_within(holder)),
            None => self.offered_by(&path, class.file),
        };
        let paths = imports.iter().flat_map(|import| meanings(import, class));
        let offers: Vec<_> = paths.map(opened).filter(|it| !it.is_empty()).collect();
        if offers.is_empty() {
            return Vec::new();
        }
        let names = words::split(class.file.source(class.outline.span));
        names.filter(|name| offers.iter().any(|offered| offered.contains(name))).collect()
    }

    /// The names of the members and nested classes that a class declares or inherits.
    fn names_within(&self, class: Class<'a>) -> FxHashSet<&'a str> {
        let own =
            |it: &Class<'a>| it.members().map(Member::name).chain(it.nested().map(Class::name));
        self.lineage(class).iter().flat_map(own).collect()
    }

    /// Whether a class of that name is in a package that a part of its name reaches from `from`.
    fn lies_below(&self, name: &str, from: Class<'a>) -> bool {
        let is_below = |class: &Class<'a>| {
            let mut rests = own_packages(from).filter_map(|own| class.package().strip_prefix(own));
            rests.any(|rest| rest.starts_with('.'))
        };
        self.classes_called(name, name).iter().any(is_below)
    }

    /// The extensions of a class's package that its code can call without writing their names.
    pub fn operators_beside(&self, class: Class<'a>) -> Vec<Member<'a>> {
        let lists = class.file.profile().library.unwritten_imports.iter();
        let names = lists.flat_map(|it| it.0.split_ascii_whitespace());
        let unimported = names.filter(|name| import_of(class.file, name).is_none());
        let offered =
            unimported.filter(|name| self.offered_by(class.package(), class.file).contains(name));
        let members = offered.flat_map(|name| self.in_package(class.package(), name, class.file));
        members.filter(|member| extended_type(*member).is_some()).collect()
    }

    /// The names of a package's classes, top-level members and extensions.
    fn offered_by(&self, package: &str, from: &'a SourceFile) -> Rc<FxHashSet<&'a str>> {
        self.offered.get((package.into(), folder(&from.path)), || {
            let mut names = FxHashSet::default();
            for class in self.package(package, from).iter().copied() {
                names.extend((class.flavor() != Flavor::Module).then_some(class.name()));
                names.extend(class.offered_members().map(Member::name));
            }
            Rc::new(names)
        })
    }

    /// Whether an import is of a top-level function or property, which hides no class.
    pub(crate) fn imports_member(&self, import: &Import, file: &'a SourceFile) -> bool {
        let parts = import.path.rsplit_once('.');
        file.profile().library.has_top_level_members
            && parts.is_some_and(|(package, name)| !self.in_package(package, name, file).is_empty())
    }

    /// The top-level members of a package that `file` can reach by a name.
    fn in_package(&self, package: &str, name: &str, file: &'a SourceFile) -> Vec<Member<'a>> {
        let is_visible =
            |member: &Member<'a>| !member.node.is_private() || std::ptr::eq(member.file(), file);
        let classes = self.package(package, file);
        let modules = classes.iter().filter(|class| class.flavor() == Flavor::Module);
        modules.flat_map(|it| self.declared(*it, name).to_vec()).filter(is_visible).collect()
    }

    /// What a name means after a qualifier that is a package, where packages have members.
    pub(crate) fn through_package(
        &self,
        site: Site<'a>,
        qualifier: Site<'a>,
    ) -> Option<Target<'a>> {
        if !site.library().has_top_level_members {
            return None;
        }
        let package = match self.resolve(qualifier).target {
            Target::Foreign(path) if is_package_name(&path) => path,
            Target::Missing | Target::Unknown if self.starts_package(site, qualifier) => {
                qualifier.text().into()
            }
            _ => return None,
        };
        let mut members = self.in_package(&package, site.text(), site.file());
        members.retain(|member| member.node.child(Role::Receiver).is_none());
        let path = format!("{package}.{}", site.text());
        let goes_on = site.kind() == Kind::Select && site.node.role() == Role::Receiver;
        let found = self.choose(site, &members).or_else(|| self.as_class(site, &path));
        Some(found.unwrap_or_else(|| match goes_on && is_package_name(&path) {
            true => Target::Foreign(path.into()),
            false => Target::Unknown,
        }))
    }

    /// Whether a name that nothing in sight declares is the first of a package of several names.
    fn starts_package(&self, site: Site<'a>, root: Site<'a>) -> bool {
        let imports = site.file().imports.iter().map(|import| &*import.path);
        let mut known = imports.chain([site.class().package()]);
        (root.kind(), site.kind(), site.node.role()) == (Kind::Name, Kind::Select, Role::Receiver)
            && is_package_name(root.text())
            && is_package_name(site.text())
            && (self.resolve(root).target == Target::Missing
                || known.any(|path| path.split('.').next() == Some(root.text())))
    }
}

fn is_package_name(path: &str) -> bool {
    !path.contains(char::is_uppercase)
}
