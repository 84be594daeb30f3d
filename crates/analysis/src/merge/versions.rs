//! The four versions of a merge, ready to be asked about.

use std::sync::Arc;

use unfactor_detect::{Detection, detect};
use unfactor_ir::{Matching, Member, Node, Side, SourceFile};
use unfactor_resolve::{Files, Resolver, Snapshot};

use super::{Branch, Merge};
use crate::{Change, Skipped};

/// The merged version, in which each changed file is the very object that the matchings link.
pub struct Merged<'m>(&'m [Change; 2]);

impl<'m> Merged<'m> {
    pub fn new(merge: &'m Merge) -> Self {
        Merged(&merge.from_parents)
    }
}

impl Snapshot for Merged<'_> {
    fn paths(&self) -> &[Arc<str>] {
        self.0[0].snapshot(Side::After).paths()
    }

    fn file(&self, path: &str) -> Option<Arc<SourceFile>> {
        let changed = self.0.iter().find_map(|change| change.source(Side::After, path)).cloned();
        changed.or_else(|| self.0[0].snapshot(Side::After).file(path))
    }

    fn search(&self, words: &[&str]) -> Option<Vec<Vec<Arc<str>>>> {
        self.0[0].snapshot(Side::After).search(words)
    }
}

/// What one branch brings: the change from the other branch's version to the merged one.
pub struct Contribution<'a> {
    pub change: &'a Change,
    pub detection: Detection<'a>,
    /// Resolves names in the version before, which is the other branch's.
    pub without: Resolver<'a>,
}

pub struct Versions<'a> {
    contributions: [Contribution<'a>; 2],
    pub merged: Resolver<'a>,
    /// The source files of the merged version that either branch changed, sorted.
    pub changed: Vec<&'a SourceFile>,
    base: Resolver<'a>,
}

impl<'a> Versions<'a> {
    pub fn new(merge: &'a Merge, merged: &'a Merged<'a>, files: &'a Files) -> Self {
        let [from_left, from_right] = &merge.from_parents;
        let sources = (from_right.sources(), from_left.sources());
        let (left, right) = rayon::join(|| detect(sources.0), || detect(sources.1));
        let contributions = [(from_right, left), (from_left, right)].map(|(change, detection)| {
            let without =
                Resolver::new(change.snapshot(Side::Before), files, &change.sources().before);
            Contribution { change, detection, without }
        });
        let mut changed: Vec<&SourceFile> =
            merge.from_parents.iter().flat_map(|change| change.sources().after).collect();
        changed.sort_by_key(|file| &file.path);
        changed.dedup_by_key(|file| &file.path);
        let (merged, base) =
            (Resolver::new(merged, files, &changed), Resolver::new(&*merge.base, files, &[]));
        Versions { contributions, merged, changed, base }
    }

    pub fn of(&self, branch: Branch) -> &Contribution<'a> {
        &self.contributions[branch as usize]
    }

    pub fn matching(&self, branch: Branch) -> &Matching<'a> {
        &self.of(branch).detection.matching
    }

    /// Whether the merge base has a file with this very text.
    pub fn is_as_in_base(&self, file: &SourceFile) -> bool {
        self.base.file(&file.path).is_some_and(|base| base.text == file.text)
    }

    /// The members of the merge base that have the file and name of this one.
    pub fn in_base(&self, member: Member<'a>) -> Vec<Member<'a>> {
        let outermost = member.at(member
            .node
            .ancestors()
            .filter(|node| node.parent().is_some())
            .last()
            .unwrap_or(member.node));
        let classes =
            self.base.file(&member.file().path).into_iter().flat_map(SourceFile::all_classes);
        classes
            .filter(|class| class.name() == member.class.name())
            .flat_map(|class| class.members_named(outermost.name()))
            .collect()
    }

    /// Whether the merge base has this very code in its version of `member`.
    pub fn base_has(&self, member: Member<'a>, code: Node<'a>) -> bool {
        self.in_base(member)
            .iter()
            .any(|old| old.node.subtree().any(|node| node.content_hash() == code.content_hash()))
    }

    pub fn skipped(&self) -> Vec<Skipped> {
        let mut skipped: Vec<Skipped> =
            self.contributions.iter().flat_map(|it| it.change.skipped()).cloned().collect();
        let spent = self.contributions.iter().flat_map(|it| &it.detection.over_budget);
        skipped.extend(spent.map(|file| Skipped {
            file: file.path.clone(),
            reason: "too much alike code to match in full".to_owned(),
        }));
        skipped
    }
}

/// Whether two members of one version, reached through different snapshots, are the same.
pub fn is_same_member(one: Member<'_>, other: Member<'_>) -> bool {
    (&one.file().path, one.node.name_span(), one.kind())
        == (&other.file().path, other.node.name_span(), other.kind())
}
