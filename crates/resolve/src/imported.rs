//! Finds the members that a name reaches through imports and packages: top-level ones, static ones
//! and extensions.

use unfactor_ir::{Extensions, Flavor, Import, Member, Role};

use crate::calls::extended_type;
use crate::classes::{imports_of, own_packages};
use crate::{Resolver, Site, Type};

impl<'a> Resolver<'a> {
    /// The functions and properties, outside any instance, that the name at `site` may mean.
    pub(crate) fn top_level(&self, site: Site<'a>) -> Vec<Member<'a>> {
        let (file, name) = (site.file(), site.text());
        let has_top_level = site.library().has_top_level_members;
        let in_container = |container: &str, name: &str| -> Vec<Member<'a>> {
            if let Some(class) = self.class(container, file) {
                return self.members(class, name);
            }
            if !has_top_level {
                return Vec::new();
            }
            let package = self.package(container, file);
            let is_visible = |member: &Member<'a>| {
                member.node.visibility() != Some("private") || std::ptr::eq(member.file(), file)
            };
            let modules = package.iter().filter(|class| class.flavor() == Flavor::Module);
            modules
                .flat_map(|module| self.declared(*module, name).to_vec())
                .filter(is_visible)
                .collect()
        };
        // Each of several imports may bring overloads of one name.
        let mut named = imports_of(file, name).filter_map(|it| it.path.rsplit_once('.')).peekable();
        if named.peek().is_some() {
            return named.flat_map(|(container, name)| in_container(container, name)).collect();
        }
        let opens_members =
            |import: &&Import| import.wildcard && (import.is_static || has_top_level);
        let containers = file.imports.iter().filter(opens_members).map(|import| &*import.path);
        let own = Some(site.class().package()).filter(|_| has_top_level);
        own.into_iter()
            .chain(containers)
            .flat_map(|container| in_container(container, name))
            .collect()
    }

    /// On a receiver of unknown type, an extension is only the one candidate in sight.
    pub fn is_guessed(&self, site: Site<'a>, target: Member<'a>) -> bool {
        target.node.child(Role::Receiver).is_some()
            && site.child(Role::Receiver).is_some_and(|it| self.type_of(it).is_none())
    }

    /// The extensions in scope that could take `receiver`.
    pub(crate) fn extensions(
        &self,
        site: Site<'a>,
        receiver: Option<&Type<'a>>,
    ) -> Vec<Member<'a>> {
        let library = site.library();
        if library.extensions == Extensions::None
            || library.extensions == Extensions::InPackages
                && site.node.child(Role::Receiver).is_none()
        {
            return Vec::new();
        }
        let mut found = self.top_level(site);
        for class in std::iter::successors(Some(site.class()), |class| class.outer()) {
            found.extend(self.members(class, site.text()));
            found.extend(
                class
                    .nested()
                    .filter(|c| c.flavor() == Flavor::Object)
                    .flat_map(|c| self.members(c, site.text())),
            );
        }
        if library.extensions == Extensions::InPackages {
            let imported = site
                .file()
                .imports
                .iter()
                .filter(|import| import.wildcard)
                .map(|import| &*import.path);
            for package in own_packages(site.class()).chain(imported) {
                let classes = self.package(package, site.file());
                found.extend(
                    classes.iter().flat_map(|class| self.declared(*class, site.text()).to_vec()),
                );
            }
        }
        found.sort();
        found.dedup();
        found.retain(|member| {
            let Some(extended) = extended_type(*member) else { return false };
            let expected = self.type_of(Site::new(*member, extended));
            receiver.zip(expected).is_none_or(|(given, expected)| {
                // A value of the widest type was narrowed by a test, to a type that is not known.
                let may_fit = expected.class.is_none() && !given.is("Object");
                self.is_assignable(given, &expected).unwrap_or(may_fit)
            })
        });
        found
    }
}
