//! Reads the residue of a change into its report: verdicts, folds and findings.

use std::cell::OnceCell;

use unfactor_detect::{Detection, Refactoring};
use unfactor_flow::{Reach, Residue, Versions};
use unfactor_ir::Pair;
use unfactor_resolve::{Files, Resolver};

use crate::verdict::UseIndex;
use crate::{Change, Report, Wanted, check, fold, verdict};

/// All that is known of a change.
pub(crate) struct Case<'c, 'a> {
    pub change: &'c Change,
    pub refactorings: &'c [Refactoring<'a>],
    pub versions: &'c Versions<'a>,
    pub residue: &'c Residue<'a>,
    /// How many statements surely changed, once a rule has asked.
    pub residue_size: OnceCell<usize>,
    pub uses: UseIndex<'a>,
}

/// `report.refactorings` is parallel to `detection.refactorings`. If a diff is wanted,
/// `report.diff` has it, with every changed line marked as an edit.
pub(crate) fn judge(
    change: &Change,
    detection: &Detection<'_>,
    wanted: Wanted,
    report: &mut Report,
) {
    if detection.refactorings.is_empty() && !wanted.diff && !wanted.findings {
        return;
    }
    let reach = if wanted.diff || wanted.findings { Reach::Project } else { Reach::Refactored };
    with_case(change, detection, reach, |case| {
        if wanted.verdicts {
            for (refactoring, reported) in case.refactorings.iter().zip(&mut report.refactorings) {
                let (verdict, reason) = verdict::of(case, refactoring);
                (reported.verdict, reported.reason) = (Some(verdict), reason);
            }
        }
        if wanted.findings {
            report.findings = check::findings(case, wanted.strict);
        }
        if wanted.diff {
            fold::mark(case, &mut report.diff);
        }
    });
}

pub(crate) fn with_case<T>(
    change: &Change,
    detection: &Detection<'_>,
    reach: Reach<'_>,
    work: impl FnOnce(&Case<'_, '_>) -> T,
) -> T {
    let (files, matching) = (Files::default(), &detection.matching);
    let resolvers =
        Pair::from_fn(|side| Resolver::new(change.snapshot(side), &files, matching.files(side)));
    let versions = Versions::new(matching, resolvers);
    let residue = Residue::new(&versions, reach);
    work(&Case {
        change,
        refactorings: &detection.refactorings,
        versions: &versions,
        residue: &residue,
        residue_size: OnceCell::new(),
        uses: UseIndex::default(),
    })
}
