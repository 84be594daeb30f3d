//! The four versions of a merge: one that was made, is under way, or would be made.

mod authorship;
mod folders;
mod trial;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use unfactor_analysis::input::{ChangedFile, Content};
use unfactor_analysis::merge::{Merge, MergeOptions, check_merge};
use unfactor_analysis::{Change, Document, Finding, is_source};
use unfactor_ir::Pair;

pub use folders::of_folders;

use crate::{Commit, Endpoint, Error, Files, ObjectId, Repository, Result, Versions};

/// The source files in which the merged version differs from the left one; `None` is a deletion.
type Overlay = BTreeMap<String, Option<Arc<Document>>>;

/// The shortest of git's conflict markers.
const MARKER_LENGTH: usize = 7;

/// A merge in a repository.
pub struct GitMerge {
    pub merge: Merge,
    /// The left parent and the right.
    pub parents: [Commit; 2],
    /// More than one after a criss-cross history; the first is used.
    pub bases: Vec<ObjectId>,
}

impl Repository {
    pub fn merge_commit(&self, commit: &Commit) -> Result<GitMerge> {
        let name = commit.short_id();
        let parents = match commit.parents.len() {
            _ if self.is_shallow_boundary(commit) => return Err(Error::ShallowBoundary(name)),
            0 | 1 => {
                return Err(Error::Invalid(format!(
                    "{name} is not a merge commit\nName one, or two branches to merge in memory."
                )));
            }
            2 => [self.commit(commit.parents[0])?, self.commit(commit.parents[1])?],
            count => return Err(octopus(&name, count)),
        };
        let change =
            self.tree_change(Pair::new(Some(parents[0].tree), Some(commit.tree)), Files::Sources)?;
        let bases = self.merge_bases(parents[0].id, parents[1].id)?;
        self.assemble(parents, bases, overlay_of(&change), Vec::new())
    }

    /// The merge that is waiting to be committed, if there is one.
    pub fn merge_under_way(&self) -> Result<Option<GitMerge>> {
        let heads = self.merge_heads();
        let (Some(head), [other, ..]) = (self.head()?, &heads[..]) else { return Ok(None) };
        if heads.len() > 1 {
            return Err(octopus("the merge under way", heads.len() + 1));
        }
        let version =
            |after| self.change(&Versions { before: Some(head.clone()), after }, Files::Sources);
        let conflicts = self.unmerged_paths()?;
        let mut overlay = overlay_of(&version(if conflicts.is_empty() {
            Endpoint::Index
        } else {
            Endpoint::WorkTree
        })?);
        for path in &conflicts {
            if let Some(Some(document)) = overlay.get_mut(path)
                && let Some(text) = document.text()
            {
                *document = Arc::new(Document::from_text(path, &ours(text)));
            }
        }
        let parents = [head.clone(), self.resolve(other)?];
        let bases = self.merge_bases(parents[0].id, parents[1].id)?;
        self.assemble(parents, bases, overlay, conflicts).map(Some)
    }

    /// Git runs the `pre-merge-commit` hook before it writes `MERGE_HEAD`, and names the other
    /// branch in the hook's environment instead.
    fn merge_heads(&self) -> Vec<String> {
        let file = self.with_git(|git| std::fs::read_to_string(git.git_dir().join("MERGE_HEAD")));
        let hooked = || {
            std::env::vars_os()
                .filter_map(|(name, _)| Some(name.to_str()?.strip_prefix("GITHEAD_")?.to_owned()))
                .collect()
        };
        file.map_or_else(|_| hooked(), |text| text.lines().map(str::to_owned).collect())
    }

    fn unmerged_paths(&self) -> Result<Vec<String>> {
        let index = self.with_git(|git| git.index_or_empty().map_err(Error::git))?;
        let unmerged = index.entries().iter().filter(|entry| entry.stage_raw() != 0);
        Ok(unmerged
            .map(|entry| entry.path(&index).to_string())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect())
    }

    fn assemble(
        &self,
        parents: [Commit; 2],
        bases: Vec<ObjectId>,
        overlay: Overlay,
        conflicts: Vec<String>,
    ) -> Result<GitMerge> {
        let [left, right] = parents.each_ref().map(|parent| parent.tree);
        let mut from_left = Vec::new();
        for (path, merged) in &overlay {
            from_left.push(Pair::new(self.document_at(left, path)?, merged.clone()));
        }
        let between = self
            .differences(Pair::new(Some(right), Some(left)))?
            .into_iter()
            .map(|difference| difference.path);
        let mut from_right = Vec::new();
        for path in between
            .filter(|path| is_source(path))
            .chain(overlay.keys().cloned())
            .collect::<BTreeSet<_>>()
        {
            let merged =
                overlay.get(&path).cloned().map_or_else(|| self.document_at(left, &path), Ok)?;
            from_right.push(Pair::new(self.document_at(right, &path)?, merged));
        }
        let change = |mut files: Vec<ChangedFile>, tree| {
            files.retain(differs);
            Change::new(files, self.snapshot(Some(tree)))
        };
        let base = bases.first().map(|&id| self.commit(id)).transpose()?.map(|base| base.tree);
        let merge = Merge {
            base: self.snapshot(base),
            from_parents: [change(from_left, left), change(from_right, right)],
            conflicts,
        };
        Ok(GitMerge { merge, parents, bases })
    }

    /// The interferences of a merge commit that stand, as findings.
    pub fn merge_findings(&self, commit: &Commit) -> Result<Vec<Finding>> {
        let report = check_merge(
            &self.merge_commit(commit)?.merge,
            MergeOptions { filter: true, alarms: None },
        )?;
        Ok(report
            .interferences
            .iter()
            .filter(|found| !found.discarded)
            .filter_map(|found| found.finding())
            .collect())
    }
}

fn octopus(name: &str, parents: usize) -> Error {
    Error::Invalid(format!(
        "{name} joins {parents} branches, and only two can be checked at once\nName two of them: unfactor check-merge A B"
    ))
}

/// Other line ends are no difference. A file that was not read may hold any.
fn differs(file: &ChangedFile) -> bool {
    let Some(both) = file.as_ref().map(Option::as_deref).transpose() else {
        return file.as_ref().either(Option::is_some);
    };
    match (&both.before.content, &both.after.content) {
        (Content::Text(old, _), Content::Text(new, _)) => old != new,
        (Content::Binary(old), Content::Binary(new)) => old != new,
        _ => true,
    }
}

fn overlay_of(change: &Change) -> Overlay {
    let entry = |file: &ChangedFile| {
        Some((file.after.as_ref().or(file.before.as_ref())?.path.clone(), file.after.clone()))
    };
    change.files().iter().filter_map(entry).collect()
}

/// A text with conflict markers, with each conflict settled for the left branch.
fn ours(text: &str) -> String {
    #[derive(Clone, Copy, PartialEq)]
    enum Part {
        Settled,
        Ours,
        Others,
    }
    let mut part = Part::Settled;
    let keep = |line: &&str| {
        // Outside a conflict, a row of `=` is a rule in a comment or a text block.
        let next = match (part, line.get(..MARKER_LENGTH)) {
            (Part::Settled, Some("<<<<<<<")) => Part::Ours,
            (Part::Ours, Some("|||||||" | "=======")) => Part::Others,
            (Part::Others, Some(">>>>>>>")) => Part::Settled,
            _ => part,
        };
        std::mem::replace(&mut part, next) == next && next != Part::Others
    };
    text.split_inclusive('\n').filter(keep).collect()
}
