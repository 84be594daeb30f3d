//! The two versions of a change, chosen as `git diff` chooses them.

use unfactor_analysis::Change;
use unfactor_ir::Pair;

use crate::{Commit, Error, Files, Repository, Result};

#[derive(Debug, Clone)]
pub struct Versions {
    /// `None` is the empty project.
    pub before: Option<Commit>,
    pub after: Endpoint,
}

#[derive(Debug, Clone)]
pub enum Endpoint {
    Commit(Box<Commit>),
    Index,
    WorkTree,
}

impl Repository {
    /// The versions that `git diff` compares, given these revisions and perhaps `--staged`.
    pub fn versions(&self, revisions: &[String], staged: bool) -> Result<Versions> {
        let commit = |name: &str| self.resolve(if name.is_empty() { "HEAD" } else { name });
        let between = |before: Commit, after: Commit| match staged {
            true => Err(Error::Invalid("--staged takes one revision at most".to_owned())),
            false => Ok(Versions { before: Some(before), after: Endpoint::Commit(after.into()) }),
        };
        let local = |before: Option<Commit>| Versions {
            before,
            after: if staged { Endpoint::Index } else { Endpoint::WorkTree },
        };
        match revisions {
            [] => Ok(local(self.head()?)),
            [range] if let Some((target, branch)) = range.split_once("...") => {
                let tip = commit(branch)?;
                let base = self.merge_bases(commit(target)?.id, tip.id)?.first().copied();
                let base = base.ok_or_else(|| Error::NoMergeBase(target.into(), branch.into()))?;
                between(self.commit(base)?, tip)
            }
            [range] if let Some((old, new)) = range.split_once("..") => {
                between(commit(old)?, commit(new)?)
            }
            [one] if let Some(alone) = one.strip_suffix("^!").filter(|_| !staged) => {
                self.versions_of(commit(alone)?)
            }
            [old] => Ok(local(Some(commit(old)?))),
            [old, new] => between(commit(old)?, commit(new)?),
            _ => Err(Error::Invalid("name two revisions at most; paths go after `--`".to_owned())),
        }
    }

    /// A commit against its first parent.
    pub fn versions_of(&self, commit: Commit) -> Result<Versions> {
        let before = self.parent(&commit, 0)?;
        Ok(Versions { before, after: Endpoint::Commit(commit.into()) })
    }

    pub fn change(&self, versions: &Versions, wanted: Files) -> Result<Change> {
        let before = versions.before.as_ref().map(|commit| commit.tree);
        let files = match &versions.after {
            Endpoint::Commit(commit) => {
                return self.tree_change(Pair::new(before, Some(commit.tree)), wanted);
            }
            Endpoint::Index => self.staged_files(before, wanted)?,
            Endpoint::WorkTree => self.work_tree_files(before, wanted)?,
        };
        Ok(Change::new(files, self.snapshot(before)))
    }
}
