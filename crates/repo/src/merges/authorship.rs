//! Finds the commit behind each edit that a report names.

use unfactor_analysis::merge::{Authorship, Branch, MergeReport};

use super::GitMerge;
use crate::{Commit, Repository, Result, Walk};

/// How far back along a branch to look.
const MOST_COMMITS: usize = 1_000;

impl Repository {
    /// Fills in the commit that made each edit: the newest of its branch that changed how often its
    /// line is in its file.
    pub fn attribute(&self, merge: &GitMerge, report: &mut MergeReport) -> Result<()> {
        for branch in Branch::BOTH {
            let locations = report.interferences.iter_mut().flat_map(|found| &mut found.locations);
            let mut open: Vec<_> = locations.filter(|at| at.side == Some(branch)).collect();
            let [other, own] = [branch.other(), branch].map(|of| merge.parents[of as usize].id);
            let walk = Walk { revisions: vec![format!("{other}..{own}")], ..Walk::default() };
            let mut seen = 0;
            self.walk(&walk, &mut |id| {
                let commit = self.commit(id)?;
                for location in open.iter_mut().filter(|location| location.commit.is_none()) {
                    if self.changes_count(&commit, &location.file, &location.code)? {
                        location.commit = Some(Authorship {
                            sha1: id.to_string(),
                            author: commit.author.clone(),
                            subject: commit.subject().to_owned(),
                        });
                    }
                }
                seen += 1;
                Ok(seen < MOST_COMMITS && open.iter().any(|location| location.commit.is_none()))
            })?;
        }
        Ok(())
    }

    /// Whether a commit with one parent changed how often `code` is in a file.
    fn changes_count(&self, commit: &Commit, path: &str, code: &str) -> Result<bool> {
        let ([parent], false) = (&commit.parents[..], self.is_shallow_boundary(commit)) else {
            return Ok(false);
        };
        let count = |tree| -> Result<usize> {
            let file = self.document_at(tree, path)?;
            Ok(file.and_then(|file| Some(file.text()?.matches(code).count())).unwrap_or(0))
        };
        Ok(count(self.commit(*parent)?.tree)? != count(commit.tree)?)
    }
}
