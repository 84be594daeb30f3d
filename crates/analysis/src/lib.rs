//! From two versions of a project to owned reports: refactorings, folded diffs and findings.
//!
//! Nothing here does I/O. This crate is internal to `unfactor`: only the command and its formats
//! are public.

mod analyse;
mod check;
pub mod diff;
pub mod editing;
pub mod finding;
mod fold;
pub mod history;
pub mod input;
mod judge;
pub mod merge;
mod report;
mod verdict;

pub use analyse::{Failure, Wanted, analyse, guarded};
pub use check::RULES;
pub use finding::{Finding, Rule, Severity};
pub use input::{Change, Document, Skipped};
pub use report::{CodeLocation, RefactoringReport, Report, Verdict};
pub use unfactor_detect::{Level, RefactoringType};
pub use unfactor_lang::{Mode, STACK_BYTES, is_source};
pub use unfactor_resolve::Snapshot;
