//! The four versions of a merge: one that was made, is under way, or would be made.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use gix::merge::blob::builtin_driver::text::Labels;
use gix::merge::tree::{FileFavor, TreatAsUnresolved, TreeFavor};
use unfactor_analysis::input::{ChangedFile, FileMode, MemorySnapshot};
use unfactor_analysis::merge::{Authorship, Branch, Merge, MergeOptions, MergeReport, check_merge};
use unfactor_analysis::{Change, Document, Finding, is_source};
use unfactor_ir::Pair;

use crate::{Commit, Endpoint, Error, Files, ObjectId, Repository, Result, Versions, Walk, folder};

/// The source files in which the merged version differs from the left one; `None` is a deletion.
type Overlay = BTreeMap<String, Option<Arc<Document>>>;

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

    /// Merges two commits in memory. Where they conflict, the left one's lines are taken.
    pub fn trial_merge(&self, parents: [Commit; 2], base: Option<Commit>) -> Result<GitMerge> {
        let bases = match &base {
            Some(base) => vec![base.id],
            None => self.merge_bases(parents[0].id, parents[1].id)?,
        };
        if bases.is_empty() {
            let [left, right] = parents.each_ref().map(Commit::short_id);
            return Err(Error::Invalid(format!(
                "{left} and {right} have no common ancestor\nName one with --base, or deepen a shallow clone."
            )));
        }
        let (overlay, conflicts) = self.with_git(|git| {
            merge_in_memory(&git.clone().with_object_memory(), &parents, base.as_ref())
        })?;
        self.assemble(parents, bases, overlay, conflicts)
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

    /// Fills in the commit that made each edit: the newest of its branch that changed how often its
    /// line is in its file.
    pub fn attribute(&self, merge: &GitMerge, report: &mut MergeReport) -> Result<()> {
        /// How far back along a branch to look.
        const MOST_COMMITS: usize = 1_000;
        for branch in Branch::BOTH {
            let locations = report.interferences.iter_mut().flat_map(|found| &mut found.locations);
            let mut open: Vec<_> =
                locations.filter(|location| location.side == Some(branch)).collect();
            let range = format!(
                "{}..{}",
                merge.parents[branch.other() as usize].id,
                merge.parents[branch as usize].id
            );
            let mut left = if open.is_empty() { 0 } else { MOST_COMMITS };
            self.walk(
                &Walk { revisions: vec![range], all: false, first_parent: false },
                &mut |id| {
                    let commit = self.commit(id)?;
                    if let [parent] = commit.parents[..]
                        && !self.is_shallow_boundary(&commit)
                    {
                        let trees = Pair::new(self.commit(parent)?.tree, commit.tree);
                        for location in open.iter_mut().filter(|location| location.commit.is_none())
                        {
                            let count = |tree| {
                                Ok::<_, Error>(self.document_at(tree, &location.file)?.and_then(
                                    |file| Some(file.text()?.matches(&location.code).count()),
                                ))
                            };
                            if count(trees.before)?.unwrap_or(0) != count(trees.after)?.unwrap_or(0)
                            {
                                location.commit = Some(Authorship {
                                    sha1: id.to_string(),
                                    author: commit.author.clone(),
                                    subject: commit.subject().to_owned(),
                                });
                            }
                        }
                    }
                    left = left.saturating_sub(1);
                    Ok(left > 0 && open.iter().any(|location| location.commit.is_none()))
                },
            )?;
        }
        Ok(())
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

fn differs(file: &ChangedFile) -> bool {
    !file.as_ref().same(|document| document.as_ref().map(|document| document.text()))
}

fn overlay_of(change: &Change) -> Overlay {
    let entry = |file: &ChangedFile| {
        Some((file.after.as_ref().or(file.before.as_ref())?.path.clone(), file.after.clone()))
    };
    change.files().iter().filter_map(entry).collect()
}

/// A text with conflict markers, with each conflict settled for the left branch.
fn ours(text: &str) -> String {
    let mut is_kept = true;
    let keep = |line: &&str| {
        let marker = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"]
            .iter()
            .position(|marker| line.starts_with(marker));
        is_kept = marker.map_or(is_kept, |marker| marker == 0 || marker == 3);
        is_kept && marker.is_none()
    };
    text.split_inclusive('\n').filter(keep).collect()
}

/// `git` must keep what it writes in memory.
fn merge_in_memory(
    git: &gix::Repository,
    parents: &[Commit; 2],
    base: Option<&Commit>,
) -> Result<(Overlay, Vec<String>)> {
    let [left, right] = parents;
    let options = git
        .tree_merge_options()
        .map_err(Error::git)?
        .with_file_favor(Some(FileFavor::Ours))
        .with_tree_favor(Some(TreeFavor::Ours));
    let mut outcome = match base {
        Some(base) => git
            .merge_trees(base.tree, left.tree, right.tree, Labels::default(), options)
            .map_err(Error::git)?,
        None => {
            git.merge_commits(left.id, right.id, Labels::default(), options.into())
                .map_err(Error::git)?
                .tree_merge
        }
    };
    let unresolved = outcome
        .conflicts
        .iter()
        .filter(|conflict| conflict.is_unresolved(TreatAsUnresolved::forced_resolution()));
    let conflicts: BTreeSet<String> =
        unresolved.map(|conflict| conflict.ours.location().to_string()).collect();
    let merged = git.find_tree(outcome.tree.write().map_err(Error::git)?).map_err(Error::git)?;
    let ours = git.find_tree(left.tree).map_err(Error::git)?;
    let without_renames = gix::diff::Options::default().with_rewrites(None);
    let mut overlay = Overlay::new();
    for change in git.diff_tree_to_tree(&ours, &merged, without_renames).map_err(Error::git)? {
        let (path, (mode, id)) = (change.location().to_string(), change.entry_mode_and_id());
        if is_source(&path) && mode.is_blob() {
            let is_deleted =
                matches!(change, gix::diff::tree_with_rewrites::Change::Deletion { .. });
            let blob = (!is_deleted).then(|| git.find_blob(id).map_err(Error::git)).transpose()?;
            let document =
                blob.map(|blob| Arc::new(Document::new(&path, FileMode::Regular, &blob.data)));
            overlay.insert(path, document);
        }
    }
    Ok((overlay, conflicts.into_iter().collect()))
}

/// The merge that four folders hold: the base, the left branch, the right one and the result.
pub fn of_folders(roots: [&Path; 4]) -> Result<Merge> {
    let read = |root: &Path| -> Result<BTreeMap<String, Arc<Document>>> {
        if root.is_file() {
            return Err(Error::Invalid(format!(
                "--dirs takes four folders, and {} is a file",
                root.display()
            )));
        }
        let sources = folder::list(root)?.into_iter().filter(|(path, _)| is_source(path));
        Ok(sources
            .map(|(path, place)| (path.clone(), Arc::new(folder::document(&path, &place))))
            .collect())
    };
    let merged = read(roots[3])?;
    let from = |root| {
        let parent = read(root)?;
        let paths: BTreeSet<&String> = parent.keys().chain(merged.keys()).collect();
        let files = paths
            .into_iter()
            .map(|path| Pair::new(parent.get(path).cloned(), merged.get(path).cloned()));
        Ok::<_, Error>(Change::new(
            files.filter(differs).collect(),
            Arc::new(MemorySnapshot::new(merged.values().cloned())),
        ))
    };
    let base = Arc::new(MemorySnapshot::new(read(roots[0])?.into_values()));
    Ok(Merge { base, from_parents: [from(roots[1])?, from(roots[2])?], conflicts: Vec::new() })
}
