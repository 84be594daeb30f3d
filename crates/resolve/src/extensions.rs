//! Finds the extension that a name means, and tells when that is only a guess.

use std::cmp::Reverse;

use unfactor_ir::{Extensions, Flavor, Kind, Member, Role};

use crate::calls::extended_type;
use crate::classes::{import_of, seen_packages};
use crate::types::type_variable;
use crate::{Resolver, Site, Target, Type};

impl<'a> Resolver<'a> {
    /// The extension that takes a name which no member of `receiver` does.
    pub(crate) fn extension_for(
        &self,
        site: Site<'a>,
        receiver: Option<&Type<'a>>,
    ) -> Option<Target<'a>> {
        self.choose_extension(site, receiver, self.extensions(site, receiver))
    }

    /// As [`Resolver::extension_for`], where the [`Resolver::extensions`] are at hand.
    pub(crate) fn choose_extension(
        &self,
        site: Site<'a>,
        receiver: Option<&Type<'a>>,
        mut candidates: Vec<Member<'a>>,
    ) -> Option<Target<'a>> {
        // What is not called is far likelier to be a property from outside the project.
        let is_selected = site.kind() == Kind::Select;
        let yields_if_unsure = |it: &Member<'a>| {
            let is_standard = !self.entries(site, site.text()).is_empty()
                && import_of(site.file(), site.text()).is_none();
            is_standard || is_selected && it.kind() == Kind::Method
        };
        candidates.retain(|it| !yields_if_unsure(it) || self.surely_extends(*it, receiver));
        if is_selected && site.node.role() != Role::Argument {
            candidates.retain(|it| it.kind() != Kind::Method);
        }
        self.choose(site, &candidates)
    }

    fn surely_extends(&self, extension: Member<'a>, receiver: Option<&Type<'a>>) -> bool {
        let expected =
            extended_type(extension).and_then(|it| self.type_of(Site::new(extension, it)));
        receiver.is_some_and(|given| {
            expected.is_none_or(|expected| {
                let holds_others =
                    given.argument(0).zip(expected.argument(0)).is_some_and(|(given, expected)| {
                        self.is_assignable(&given, &expected) != Some(true)
                    });
                self.is_assignable(given, &expected).is_some() && !holds_others
            })
        })
    }

    pub(crate) fn type_of_receiver(&self, site: Site<'a>) -> Option<Type<'a>> {
        match site.child(Role::Receiver) {
            Some(written) => self.type_of(written),
            None => self.receiver_type(site, self.resolve(site).through),
        }
    }

    /// Whether a name is taken for an extension that its receiver is not known to fit.
    pub fn is_guessed_extension(&self, site: Site<'a>, target: Member<'a>) -> bool {
        let is_plain_call = target.takes_receiver_as_parameter()
            && site.child(Role::Receiver).is_none_or(|it| self.names_class(it));
        extended_type(target).is_some()
            && !is_plain_call
            && !self.surely_extends(target, self.type_of_receiver(site).as_ref())
    }

    /// Whether a target is only the likeliest in sight: such an extension, or a method that an
    /// extension would replace if the arguments did not fit.
    pub fn is_guessed(&self, site: Site<'a>, target: Member<'a>) -> bool {
        let has_rival = || {
            let rivals = self.extensions(site, self.type_of_receiver(site).as_ref());
            rivals.iter().any(|it| *it != target) && !self.surely_takes(site, target)
        };
        self.is_guessed_extension(site, target)
            || site.kind() == Kind::Call
                && target.node.child(Role::Receiver).is_none()
                && has_rival()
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
        for class in site.class().and_outers() {
            found.extend(self.members(class, site.text()));
            found.extend(
                class
                    .nested()
                    .filter(|c| c.flavor() == Flavor::Object)
                    .flat_map(|c| self.members(c, site.text())),
            );
        }
        if library.extensions == Extensions::InPackages {
            // An import for all files brings the extensions too.
            let presumed = receiver.and_then(|it| it.class);
            let presumed = presumed.filter(|it| self.is_presumed(site.class(), it.name()));
            for package in seen_packages(site.class()).chain(presumed.map(|it| it.package().into()))
            {
                found.extend(self.declared_in_package(&package, site.text(), site.file()));
                // Its folder may have another name than its package.
                let beside = receiver.and_then(|it| it.class).into_iter();
                let classes = beside.flat_map(|it| it.file.all_classes());
                let seen = classes.filter(|it| it.package() == package && it.outer().is_none());
                found.extend(seen.flat_map(|it| self.declared(it, site.text()).to_vec()));
            }
        }
        found.sort();
        found.dedup();
        found.retain(|member| {
            let Some(extended) = extended_type(*member) else { return false };
            let extended = Site::new(*member, extended);
            let expected = self.type_of(extended).or_else(|| self.bound_of(extended));
            receiver.zip(expected).is_none_or(|(given, expected)| {
                // A value of the widest type was narrowed by a test, to a type that is not known.
                let may_fit = expected.class.is_none() && !given.is("Object");
                self.may_receive(site, given, &expected).unwrap_or(may_fit)
            })
        });
        found.sort_by_cached_key(|it| Reverse(self.nearness(site, *it)));
        found
    }

    /// The class that a written type variable must extend, if the project has it.
    fn bound_of(&self, written: Site<'a>) -> Option<Type<'a>> {
        let bound = type_variable(written, written.text())?.child(Role::Extends)?;
        self.written_type(written, bound.text()).filter(|it| it.class.is_some())
    }
}
