//! Matches two versions of the changed files, and names the refactorings between them.
//!
//! This crate is internal to `unfactor`: only the command and its formats are public.

mod body;
mod describe;
mod false_namesakes;
mod kind;
mod matching;
mod refactoring;
mod rules;
mod similarity;

use unfactor_ir::{Matching, Pair, SourceFile};

pub use kind::{Level, RefactoringType};
use matching::Model;
pub use refactoring::{Element, Location, Refactoring};

pub struct Detection<'a> {
    pub matching: Matching<'a>,
    pub refactorings: Vec<Refactoring<'a>>,
    /// Files in which matching spent its budget, so that refactorings may be missing.
    pub over_budget: Vec<&'a SourceFile>,
}

/// Finds the refactorings between the changed files of two versions, given no other files.
pub fn detect(files: Pair<Vec<&SourceFile>>) -> Detection<'_> {
    detect_in_project(files, &|_| false)
}

/// As [`detect`]. `folder_remains` says whether a folder still holds source files in the version
/// after, which tells a moved package from some classes that left it.
pub fn detect_in_project<'a>(
    files: Pair<Vec<&'a SourceFile>>,
    folder_remains: &dyn Fn(&str) -> bool,
) -> Detection<'a> {
    let model = Model::build(files);
    let refactorings = rules::apply(&model, folder_remains);
    let spent = model.body_matches().filter(|found| found.over_budget);
    let mut over_budget: Vec<&SourceFile> =
        spent.map(|found| found.bodies.after.member.file()).collect();
    over_budget.sort_by_key(|file| &file.path);
    over_budget.dedup_by_key(|file| &file.path);
    Detection { matching: model.into_matching(), refactorings, over_budget }
}

/// Links the two versions, and names no refactorings.
pub fn link(files: Pair<Vec<&SourceFile>>) -> Matching<'_> {
    Model::build(files).into_matching()
}
