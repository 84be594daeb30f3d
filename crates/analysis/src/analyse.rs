//! The entry point: runs the engine over a change. Call it on a thread with `STACK_BYTES` of stack.

use std::panic::{AssertUnwindSafe, catch_unwind};

use unfactor_detect::detect_in_project;
use unfactor_ir::Side;

use crate::diff::Diff;
use crate::judge::judge;
use crate::{Change, RefactoringReport, Report, Skipped, finding};

/// What a report should hold, beside the refactorings.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wanted {
    pub verdicts: bool,
    pub diff: bool,
    pub findings: bool,
    /// The author meant to change nothing, so that any extra edit is worth a warning.
    pub strict: bool,
}

/// The engine panicked. That is a bug of ours, and no statement about the change.
#[derive(Debug, Clone, thiserror::Error)]
#[error("the analysis failed on an internal error, which is a bug in unfactor: {0}")]
pub struct Failure(String);

pub fn analyse(change: &Change, wanted: Wanted) -> Result<Report, Failure> {
    guarded(|| {
        let folder_remains = |folder: &str| {
            let (paths, prefix) = (change.snapshot(Side::After).paths(), format!("{folder}/"));
            let below = paths[paths.partition_point(|path| **path < *prefix)..].iter();
            below.map_while(|path| path.strip_prefix(&prefix)).any(|name| !name.contains('/'))
        };
        let detection = detect_in_project(change.sources(), &folder_remains);
        let mut skipped = change.skipped().to_vec();
        skipped.extend(detection.over_budget.iter().map(|file| Skipped {
            file: file.path.clone(),
            reason: "too much alike code to match in full; refactorings may be missing".to_owned(),
        }));
        skipped.sort();
        skipped.dedup();
        let refactorings = detection.refactorings.iter().map(RefactoringReport::new).collect();
        let mut report = Report { refactorings, skipped, ..Report::default() };
        if wanted.diff {
            report.diff = Diff::new(change, &detection.matching);
        }
        if wanted.verdicts || wanted.diff || wanted.findings {
            judge(change, &detection, wanted, &mut report);
        }
        finding::finish(&mut report.findings, change);
        report
    })
}

/// Runs `work`, and turns a panic into an error.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<&str>().copied();
        let text = text.or_else(|| panic.downcast_ref::<String>().map(String::as_str));
        Failure(text.unwrap_or("no message").to_owned())
    })
}
