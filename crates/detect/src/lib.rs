//! Matches two versions of the changed files, and names the refactorings between them.
//!
//! This crate is internal to `unfactor`: only the command and its formats are public.

mod kind;
mod refactoring;

use unfactor_ir::{Matching, Pair, SourceFile};

pub use kind::{Level, RefactoringType};
pub use refactoring::{Element, Location, Refactoring};

pub struct Detection<'a> {
    pub matching: Matching<'a>,
    pub refactorings: Vec<Refactoring<'a>>,
    /// Files in which matching spent its budget, so that refactorings may be missing.
    pub over_budget: Vec<&'a SourceFile>,
}

/// Finds the refactorings between the changed files of two versions.
pub fn detect(files: Pair<Vec<&SourceFile>>) -> Detection<'_> {
    Detection { matching: Matching::new(files), refactorings: Vec::new(), over_budget: Vec::new() }
}
