//! What can keep a command from running. Each message names the cause and, if there is one, the
//! remedy.

use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{} is not in a git repository that can be opened ({cause})\n\
         Name one with -C DIR, or compare two folders with --dirs BEFORE AFTER.",
        .folder.display()
    )]
    NoRepository { folder: PathBuf, cause: String },
    #[error("unknown revision `{0}`\nCheck its spelling, or fetch it. Paths go after `--`.")]
    UnknownRevision(String),
    #[error("the current branch has no commits yet")]
    NoCommits,
    #[error("`{0}` does not name a commit")]
    NotACommit(String),
    #[error(
        "this repository is bare, so it has no work tree or index\n\
         Name a commit with -c REV, or two revisions."
    )]
    Bare,
    #[error(
        "the parent of commit {0} lies beyond the boundary of this shallow clone\n\
         Get it with `git fetch --deepen=1` or `git fetch --unshallow`."
    )]
    ShallowBoundary(String),
    #[error(
        "object {id} ({what}) is missing from the repository\n\
         In a partial clone, get it with `git fetch --refetch --no-filter`; \
         otherwise run `git fsck`."
    )]
    MissingObject { id: String, what: String },
    #[error(
        "`{0}` and `{1}` have no common ancestor\n\
         In a shallow clone, run `git fetch --unshallow`; otherwise compare them with `{0}..{1}`."
    )]
    NoMergeBase(String, String),
    #[error("the index holds an unresolved conflict in {0}\nResolve it and `git add` the file.")]
    Unmerged(String),
    #[error("cannot read {}: {cause}", .path.display())]
    Read { path: PathBuf, cause: std::io::Error },
    #[error(
        "{} was written by a newer unfactor or by another program, and is left untouched\n\
         Upgrade unfactor, or run with --no-cache or another --cache-dir.",
        .0.display()
    )]
    ForeignDatabase(PathBuf),
    /// The request itself is at fault.
    #[error("{0}")]
    Invalid(String),
    #[error("cannot read the repository: {0}")]
    Git(String),
    #[error(transparent)]
    Analysis(#[from] unfactor_analysis::Failure),
}

type Cause = Box<dyn std::error::Error + Send + Sync>;

impl Error {
    pub(crate) fn git(error: impl Into<Cause>) -> Self {
        Error::Git(in_one_line(error))
    }
}

/// An error of gix and its causes. Its own long form is a dump of its structure.
pub(crate) fn in_one_line(error: impl Into<Cause>) -> String {
    let error = error.into();
    let causes = std::iter::successors(Some(&*error as &dyn std::error::Error), |e| e.source());
    let mut messages: Vec<_> = causes.map(ToString::to_string).collect();
    // A single word is one of its internal classes, such as `NotFound`.
    messages.retain(|message| message.contains(' '));
    messages.dedup();
    messages.join(": ")
}
