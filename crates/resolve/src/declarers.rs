//! Finds the classes of a package that declare a name, without asking each of them for each name.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Member, SourceFile, words};

use crate::Resolver;

/// The words in the heads of the members of all packages that were asked about.
#[derive(Default)]
pub(crate) struct Declarers<'a> {
    /// By the address of their lists, which the resolver keeps.
    packages: FxHashSet<*const Class<'a>>,
    classes: FxHashSet<Class<'a>>,
    by_word: FxHashMap<&'a str, Vec<Class<'a>>>,
}

impl<'a> Declarers<'a> {
    fn add(&mut self, class: Class<'a>) {
        if !self.classes.insert(class) {
            return;
        }
        let heads = class.chunks().iter().map(|chunk| class.file.source(chunk.head()));
        for word in heads.flat_map(words::split) {
            let classes = self.by_word.entry(word).or_default();
            if classes.last() != Some(&class) {
                classes.push(class);
            }
        }
    }

    /// In order, at least those of a package's sorted classes that declare `name`.
    fn among(&mut self, package: &[Class<'a>], name: &str) -> Vec<Class<'a>> {
        if self.packages.insert(package.as_ptr()) {
            package.iter().for_each(|&class| self.add(class));
        }
        let all = words::split(name).next().and_then(|first| self.by_word.get(first));
        let is_inside = |class: &&Class<'a>| {
            package.first().is_some_and(|first| first.package() == class.package())
                && package.binary_search(class).is_ok()
        };
        let mut classes: Vec<_> = all.into_iter().flatten().filter(is_inside).copied().collect();
        classes.sort();
        classes
    }
}

impl<'a> Resolver<'a> {
    /// The members of that name in the outermost classes of a package.
    pub(crate) fn declared_in_package(
        &self,
        package: &str,
        name: &str,
        from: &'a SourceFile,
    ) -> Vec<Member<'a>> {
        let package = self.package(package, from);
        let classes = self.declarers.borrow_mut().among(&package, name);
        classes.into_iter().flat_map(|class| self.declared(class, name).to_vec()).collect()
    }
}
