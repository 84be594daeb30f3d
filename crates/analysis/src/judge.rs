//! Reads the residue of a change into its report: verdicts, folds and findings.

use unfactor_detect::Detection;

use crate::{Change, Report, Rule, Wanted};

/// The rules of `check`, in the manual's order.
pub const RULES: &[&Rule] = &[];

/// `report.refactorings` is parallel to `detection.refactorings`. If a diff is wanted,
/// `report.diff` has it, with every changed line marked as an edit.
pub(crate) fn judge(
    _change: &Change,
    _detection: &Detection<'_>,
    _wanted: Wanted,
    _report: &mut Report,
) {
}
