//! Finds uses and overrides: a text search for the name, then resolution of the hits.

use std::collections::BTreeSet;
use std::rc::Rc;

use unfactor_ir::{Flags, Flavor, Kind, Member, Role, SourceFile};

use crate::{Resolver, Site};

/// A name in more files than this is too common to follow.
const MAX_FILES: usize = 150;

impl<'a> Resolver<'a> {
    /// Searches for many words in one pass, so that later questions about them are quick.
    pub fn prefetch(&self, words: &[&str]) {
        if !words.is_empty() {
            self.snapshot.search(words);
        }
    }

    /// The files that hold `word`. `None` if there are too many, or one cannot be read.
    pub fn files_mentioning(&self, word: &str) -> Option<Vec<&'a SourceFile>> {
        let paths =
            self.snapshot.search(&[word])?.pop().filter(|paths| paths.len() <= MAX_FILES)?;
        paths.iter().map(|path| self.file(path)).collect()
    }

    /// As [`Resolver::files_mentioning`], for those that hold one of `words`, and `also` if it is given.
    pub fn files_mentioning_any(
        &self,
        words: &[&str],
        also: Option<&str>,
    ) -> Option<Vec<&'a SourceFile>> {
        let mut paths: BTreeSet<_> = self.snapshot.search(words)?.into_iter().flatten().collect();
        if let Some(word) = also {
            let holders = self.snapshot.search(&[word])?.pop()?;
            paths.retain(|path| holders.binary_search(path).is_ok());
        }
        (paths.len() <= MAX_FILES).then(|| paths.iter().map(|path| self.file(path)).collect())?
    }

    /// Whether any file may hold `word`. None is read to say so.
    pub fn may_mention(&self, word: &str) -> bool {
        self.snapshot.search(&[word]).is_none_or(|hits| hits.iter().any(|paths| !paths.is_empty()))
    }

    /// The files that could name a member, going by its visibility.
    pub fn files_seeing(&self, member: Member<'a>) -> Option<Vec<&'a SourceFile>> {
        match member.node.visibility() {
            Some("private") => {
                Some(self.parts(member.class).iter().map(|part| part.file).collect())
            }
            _ => self.files_mentioning(member.name()),
        }
    }

    /// The references that may be to `member`. `None` if they cannot all be found.
    pub fn usages(&self, member: Member<'a>) -> Option<Vec<Site<'a>>> {
        let name = member.name();
        let holders = self.files_seeing(member)?.into_iter().flat_map(SourceFile::all_classes);
        let holders = holders.flat_map(|class| class.members_mentioning(name));
        let nodes = holders
            .filter(|holder| holder.node.role() != Role::Accessor)
            .flat_map(|holder| Site::of(holder).subtree());
        let may_refer = |site: &Site<'a>| match site.kind() {
            Kind::Name | Kind::Select | Kind::Call | Kind::MethodReference
                if site.text() == name =>
            {
                true
            }
            Kind::New | Kind::EnumConstant | Kind::Call => member.kind() == Kind::Constructor,
            _ => false,
        };
        Some(
            nodes
                .filter(may_refer)
                .filter(|site| self.resolve(*site).target.members().contains(&member))
                .collect(),
        )
    }

    /// Whether a subclass could override it.
    pub fn is_virtual(&self, member: Member<'a>) -> bool {
        let has_subclasses =
            member.class.has(Flags::OVERRIDABLE) || member.class.flavor() == Flavor::Enum;
        member.has(Flags::OVERRIDABLE) && has_subclasses && member.inner_class().is_none()
    }

    /// The members that override this one, in anonymous classes too. `None` if they cannot all be found.
    pub fn overriders(&self, member: Member<'a>) -> Option<Rc<[Member<'a>]>> {
        if !self.is_virtual(member) {
            return Some(Rc::new([]));
        }
        self.overriders.get(member, || {
            let namesakes = self.namesakes(member)?;
            Some(
                namesakes
                    .into_iter()
                    .filter(|other| self.overridden(*other).contains(&member))
                    .collect(),
            )
        })
    }

    /// The other members of the same name and kind that are declared in subclasses, or might be.
    pub fn namesakes(&self, member: Member<'a>) -> Option<Vec<Member<'a>>> {
        let (name, mut found) = (member.name(), Vec::new());
        for class in self.files_mentioning(name)?.into_iter().flat_map(SourceFile::all_classes) {
            found.extend(self.declared(class, name).iter().copied());
            for holder in class.members_mentioning(name) {
                let inner = holder
                    .node
                    .subtree()
                    .skip(1)
                    .filter(|node| node.role() == Role::Member && node.text() == name);
                found.extend(inner.map(|node| holder.at(node)));
            }
        }
        found.retain(|other| *other != member && other.kind() == member.kind());
        Some(found)
    }
}
