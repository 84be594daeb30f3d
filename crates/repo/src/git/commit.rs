//! Commits, and walks over them.

use gix::ObjectId;
use gix::bstr::ByteSlice;
use gix::revision::walk::{CommitTimeOrder, Sorting};

use crate::{Error, Repository, Result};

#[derive(Debug, Clone)]
pub struct Commit {
    pub id: ObjectId,
    pub tree: ObjectId,
    /// As the commit names them. A shallow clone may lack them.
    pub parents: Vec<ObjectId>,
    pub author: String,
    pub email: String,
    /// When it was written, in ISO 8601 with the author's offset.
    pub date: String,
    /// When it was committed, in seconds since 1970.
    pub time: i64,
    pub message: String,
}

impl Commit {
    pub fn subject(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }

    pub fn short_id(&self) -> String {
        self.id.to_hex_with_len(10).to_string()
    }

    /// The day of [`Commit::date`].
    pub fn day(&self) -> &str {
        self.date.split('T').next().unwrap_or_default()
    }
}

/// Which commits to visit, as `git log` is told.
#[derive(Debug, Clone, Default)]
pub struct Walk {
    /// `REV`, `^REV`, `REV^!`, `A..B` or `A...B`. With none, and without `all`, it is `HEAD`.
    pub revisions: Vec<String>,
    /// Start from every branch and tag.
    pub all: bool,
    pub first_parent: bool,
}

impl Repository {
    pub fn commit(&self, id: ObjectId) -> Result<Commit> {
        let bytes = self.object(id, "a commit")?;
        let commit = gix::objs::CommitRef::from_bytes(&bytes, id.kind()).map_err(Error::git)?;
        let author = commit.author().map_err(Error::git)?;
        let written = author.time().unwrap_or_default();
        let text = |bytes: &[u8]| match unfactor_analysis::input::decode(bytes, false) {
            Some((text, _)) => text.trim().to_owned(),
            None => bytes.to_str_lossy().into_owned(),
        };
        Ok(Commit {
            id,
            tree: commit.tree(),
            parents: commit.parents().collect(),
            author: text(author.name),
            email: text(author.email),
            date: written.format_or_unix(gix::date::time::format::ISO8601_STRICT),
            time: commit.committer().map_or(written.seconds, |committer| committer.seconds()),
            message: text(commit.message),
        })
    }

    /// The commit that a revision names.
    pub fn resolve(&self, revision: &str) -> Result<Commit> {
        // gix would take these sets of commits for the commit that they start from.
        if revision.ends_with("^!") || revision.ends_with("^@") {
            return Err(Error::NotACommit(revision.to_owned()));
        }
        let id = self.with_git(|git| {
            let is_unborn = || revision == "HEAD" && git.head().is_ok_and(|head| head.is_unborn());
            let unknown = |_| match is_unborn() {
                true => Error::NoCommits,
                false => Error::UnknownRevision(revision.to_owned()),
            };
            let object =
                git.rev_parse_single(revision).and_then(|id| id.object()).map_err(unknown)?;
            let commit = object.peel_to_commit().map_err(|_| Error::NotACommit(revision.into()))?;
            Ok(commit.id)
        });
        self.commit(id.map_err(|error| self.blame_shallowness(revision, error))?)
    }

    /// `HEAD~3` is unknown in a clone two commits deep, and the remedy is not a spelling check.
    fn blame_shallowness(&self, revision: &str, error: Error) -> Error {
        let base = revision.split(['~', '^']).next().filter(|base| *base != revision);
        match (base, self.0.shallow.first()) {
            (Some(base), Some(boundary)) if self.resolve(base).is_ok() => {
                Error::ShallowBoundary(boundary.to_string())
            }
            _ => error,
        }
    }

    /// The commit of `HEAD`, or `None` before the first commit.
    pub fn head(&self) -> Result<Option<Commit>> {
        let unborn = self.with_git(|git| git.head().map(|head| head.is_unborn()));
        if unborn.map_err(Error::git)? { Ok(None) } else { self.resolve("HEAD").map(Some) }
    }

    pub fn is_shallow_boundary(&self, commit: &Commit) -> bool {
        !commit.parents.is_empty() && self.0.shallow.contains(&commit.id)
    }

    /// A commit's parent of that index, counted from 0. `None` for a root commit.
    pub fn parent(&self, commit: &Commit, index: usize) -> Result<Option<Commit>> {
        match commit.parents.get(index).map(|&id| self.commit(id)) {
            Some(Err(_)) if self.is_shallow_boundary(commit) => {
                Err(Error::ShallowBoundary(commit.id.to_string()))
            }
            None if index > 0 => {
                let id = commit.short_id();
                Err(Error::Invalid(format!("commit {id} has no parent of index {index}")))
            }
            parent => parent.transpose(),
        }
    }

    /// The best common ancestors of two commits.
    pub fn merge_bases(&self, one: ObjectId, other: ObjectId) -> Result<Vec<ObjectId>> {
        self.with_git(|git| {
            let bases = git.merge_bases_many(one, &[other]).map_err(Error::git)?;
            Ok(bases.into_iter().map(gix::Id::detach).collect())
        })
    }

    /// Calls `visit` with each commit, newest first, for as long as it returns true.
    pub fn walk(&self, walk: &Walk, visit: &mut dyn FnMut(ObjectId) -> Result<bool>) -> Result<()> {
        let (tips, hidden) = self.ends(walk)?;
        self.with_git(|git| {
            let newest_first = Sorting::ByCommitTime(CommitTimeOrder::NewestFirst);
            let mut platform = git.rev_walk(tips).with_hidden(hidden).sorting(newest_first);
            if walk.first_parent {
                platform = platform.first_parent_only();
            }
            for info in platform.all().map_err(Error::git)? {
                if !visit(info.map_err(Error::git)?.id)? {
                    break;
                }
            }
            Ok(())
        })
    }

    /// The commits that a walk starts from, and those whose ancestry it leaves out.
    fn ends(&self, walk: &Walk) -> Result<(Vec<ObjectId>, Vec<ObjectId>)> {
        let id =
            |name: &str| self.resolve(if name.is_empty() { "HEAD" } else { name }).map(|c| c.id);
        let (mut tips, mut hidden) = (Vec::new(), Vec::new());
        for revision in &walk.revisions {
            if let Some((one, other)) = revision.split_once("...") {
                tips.extend([id(one)?, id(other)?]);
                hidden.extend(self.merge_bases(id(one)?, id(other)?)?);
            } else if let Some((old, new)) = revision.split_once("..") {
                hidden.push(id(old)?);
                tips.push(id(new)?);
            } else if let Some(alone) = revision.strip_suffix("^!") {
                let commit = self.resolve(alone)?;
                hidden.extend(commit.parents.iter().filter(|_| !self.is_shallow_boundary(&commit)));
                tips.push(commit.id);
            } else if let Some(old) = revision.strip_prefix('^') {
                hidden.push(id(old)?);
            } else {
                tips.push(id(revision)?);
            }
        }
        if walk.all {
            tips.extend(self.references()?.into_iter().map(|(_, id)| id));
        }
        if walk.all || walk.revisions.is_empty() {
            tips.extend(self.head()?.map(|head| head.id));
        }
        Ok((tips, hidden))
    }

    /// The branches, remote branches and tags, by their short names, each with its commit.
    pub fn references(&self) -> Result<Vec<(String, ObjectId)>> {
        const KINDS: [&str; 3] = ["refs/heads/", "refs/remotes/", "refs/tags/"];
        self.with_git(|git| {
            let references = git.references().map_err(Error::git)?;
            let named = references.all().map_err(Error::git)?.flatten().filter_map(|mut found| {
                let name = found.name().as_bstr().to_string();
                let name = KINDS.iter().find_map(|kind| name.strip_prefix(kind))?;
                Some((name.to_owned(), found.peel_to_commit().ok()?.id))
            });
            Ok(named.collect())
        })
    }
}
