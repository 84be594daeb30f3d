//! Finds the code that may call a member, although the resolver does not tie it to any.

use unfactor_ir::{Flavor, Kind, Member, Role, SourceFile, type_text, words};
use unfactor_resolve::{Site, Target};

use crate::Versions;

impl<'a> Versions<'a> {
    /// Whether some call in the after version may be of `callee`, and was not compared as one.
    pub(crate) fn may_have_unseen_calls(&self, callee: Member<'a>) -> bool {
        let profile = callee.file().profile();
        let mut names = (profile.library.foreign_names)(callee).uses;
        names.push(callee.name().to_owned());
        if callee.kind() == Kind::Constructor {
            names.extend(callee.name().strip_suffix(profile.annotation_suffix).map(str::to_owned));
        }
        names.sort_unstable();
        names.dedup();
        names.iter().any(|name| {
            let files = match callee.node.visibility() {
                Some("private") => self.resolvers.after.files_seeing(callee),
                _ => self.resolvers.after.files_mentioning(name),
            };
            files.is_none_or(|all| all.into_iter().any(|it| self.hides_call(it, callee, name)))
        })
    }

    fn hides_call(&self, file: &'a SourceFile, callee: Member<'a>, name: &str) -> bool {
        let is_constructor = callee.kind() == Kind::Constructor;
        let mut imported = file.imports.iter().filter(|it| it.alias.is_some()).map(|it| &*it.path);
        let aliases = file.all_classes().filter(|it| it.flavor() == Flavor::Alias);
        let mut aliased = aliases.filter_map(|it| it.aliased()).map(|it| it.text());
        let is_it = |written: &str| type_text::simple(written) == name;
        if imported.any(is_it) || is_constructor && aliased.any(is_it) {
            return true;
        }
        let mut members = file.all_classes().flat_map(|class| {
            let chunks = class.chunks().iter().filter(move |chunk| {
                let text = file.source(chunk.span);
                words::contains(text, name) || is_constructor && has_nameless_call(file, text)
            });
            chunks.flat_map(move |chunk| class.members_in(chunk))
        });
        members.any(|it| Site::of(it).subtree().any(|site| self.may_call(site, callee, name)))
    }

    fn may_call(&self, site: Site<'a>, callee: Member<'a>, name: &str) -> bool {
        let resolver = &self.resolvers.after;
        let is_named = match site.kind() {
            Kind::New => {
                callee.kind() == Kind::Constructor
                    && site.node.type_text().is_none_or(|it| type_text::simple(it) == name)
            }
            Kind::Annotation | Kind::Call | Kind::MethodReference => {
                type_text::simple(site.text()) == name
            }
            _ => false,
        };
        let count = site.children_in(Role::Argument).count();
        is_named
            && (site.kind() == Kind::MethodReference || count > 0 && callee.accepts(count))
            && resolver.resolve(site).target.members().is_empty()
            && !self.is_of_library(site, callee)
    }

    /// Whether a call is made on a class from outside the project, or makes one.
    fn is_of_library(&self, call: Site<'a>, callee: Member<'a>) -> bool {
        let resolver = &self.resolvers.after;
        let is_foreign = |it: Site<'a>| resolver.type_of(it).is_some_and(|it| it.class.is_none());
        match call.child(Role::Receiver) {
            None => call.kind() == Kind::New && is_foreign(call),
            // Another language names a file as if it were a class.
            Some(owner) if matches!(resolver.resolve(owner).target, Target::Foreign(_)) => {
                call.file().profile().is(callee.file().profile())
            }
            Some(owner) => is_foreign(owner),
        }
    }
}

/// Whether some text may call a constructor without naming its class.
pub(crate) fn has_nameless_call(file: &SourceFile, text: &str) -> bool {
    file.profile()
        .library
        .nameless_constructor_calls
        .split_ascii_whitespace()
        .any(|keyword| text.split(keyword).skip(1).any(|rest| rest.trim_start().starts_with('(')))
}
