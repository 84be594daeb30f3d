//! The line diff of a change, with a mark on every changed line that says whether it folds.

mod blocks;
mod file;
mod renames;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use unfactor_ir::{Matching, Pair, Side};

pub use blocks::{Block, Excerpt, Fold, Shown};
pub(crate) use file::side_name;
pub use file::{FileDiff, Hunk, LineCounts, LineRange, Status};

use crate::{Change, Skipped};

#[derive(Debug, Clone, Default)]
pub struct Diff {
    /// In order of path.
    pub files: Vec<FileDiff>,
    /// The new path of each renamed file, by its old one.
    renamed: FxHashMap<String, String>,
}

impl From<Vec<FileDiff>> for Diff {
    fn from(mut files: Vec<FileDiff>) -> Self {
        files.sort_by(|a, b| a.name().cmp(b.name()));
        let renamed = files.iter().filter(|file| file.status() == Status::Renamed);
        let paths = renamed.filter_map(|f| Some((f.path(Side::Before)?.into(), f.name().into())));
        Diff { renamed: paths.collect(), files }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LineKind {
    Refactoring,
    Formatting,
    /// Shown, but no change of behaviour.
    Comment,
    #[default]
    Edit,
}

impl LineKind {
    pub fn folds(self) -> bool {
        matches!(self, LineKind::Refactoring | LineKind::Formatting)
    }
}

/// What is known of a line. Neighbours with equal marks make up a range.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Mark {
    pub kind: LineKind,
    /// `moved from Order, unchanged`. On a shown line it says where the code came from, or why an
    /// unchanged line is shown.
    pub hint: Option<String>,
    /// The refactorings that explain the line, as indices into the report's list.
    pub refactorings: Vec<usize>,
    /// For a shown line of the after version whose code has moved: the old lines to show it against.
    pub against: Option<OldLines>,
}

/// Lines of the before version, both ends included.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct OldLines {
    pub file: String,
    pub start: u32,
    pub end: u32,
}

impl Mark {
    pub fn new(kind: LineKind) -> Self {
        Mark { kind, ..Mark::default() }
    }
}

impl Diff {
    /// Pairs the files and compares their lines. Every changed line starts as an edit.
    pub(crate) fn new(change: &Change, matching: &Matching<'_>) -> Self {
        let paired = renames::pair(change.files(), matching);
        let mut diff = Diff::from(paired.into_par_iter().map(FileDiff::new).collect::<Vec<_>>());
        for Skipped { file, reason } in change.skipped() {
            if let Some(at) = Side::BOTH.into_iter().find_map(|side| diff.position(side, file)) {
                diff.files[at].problem.get_or_insert_with(|| reason.clone());
            }
        }
        diff
    }

    fn position(&self, side: Side, path: &str) -> Option<usize> {
        let name = self.renamed.get(path).filter(|_| side == Side::Before).map_or(path, |new| new);
        let at = self.files.binary_search_by(|file| file.name().cmp(name)).ok()?;
        (self.files[at].path(side) == Some(path)).then_some(at)
    }

    pub fn file(&self, side: Side, path: &str) -> Option<&FileDiff> {
        self.position(side, path).map(|at| &self.files[at])
    }

    /// The file that has `path` in one version. An unchanged source file joins the diff by this.
    pub fn file_mut(&mut self, change: &Change, side: Side, path: &str) -> Option<&mut FileDiff> {
        if let Some(index) = self.position(side, path) {
            return self.files.get_mut(index);
        }
        let document = change.document(side, path)?;
        let index = self.files.partition_point(|file| file.name() < path);
        self.files.insert(index, FileDiff::new(Pair::from_fn(|_| Some(document.clone()))));
        self.files.get_mut(index)
    }

    /// Whether anything is left after folding, comments aside.
    pub fn has_edits(&self) -> bool {
        self.files.iter().any(FileDiff::has_edits)
    }
}
