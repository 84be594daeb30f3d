//! The merge that git would make of two commits, made in memory.

use std::collections::BTreeSet;
use std::sync::Arc;

use gix::merge::blob::builtin_driver::text::Labels;
use gix::merge::tree::{FileFavor, TreatAsUnresolved, TreeFavor};
use unfactor_analysis::input::FileMode;
use unfactor_analysis::{Document, is_source};

use super::{GitMerge, Overlay};
use crate::{Commit, Error, Repository, Result};

impl Repository {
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
