//! Verdicts, folds and findings, through `analyse`.

mod folding;
mod quiet_edits;
mod rules;
mod verdicts;

use unfactor_analysis::diff::LineKind;
use unfactor_analysis::{Change, Report, Wanted, analyse};
use unfactor_ir::Side;

fn change(path: &str, before: &str, after: &str) -> Change {
    Change::from_files(&[(path, before)], &[(path, after)])
}

/// One version of a text that holds several: `«first|second»`.
fn version(text: &str, index: usize) -> String {
    let parts = text.split(['«', '»']).enumerate();
    parts
        .map(|(at, part)| if at % 2 == 0 { part } else { part.split('|').nth(index).unwrap() })
        .collect()
}

fn report(change: &Change) -> Report {
    let report =
        analyse(change, Wanted { verdicts: true, diff: true, findings: true, strict: false });
    report.expect("the analysis does not fail")
}

/// The lines of the after version that are shown as edits.
fn shown(report: &Report) -> Vec<u32> {
    let ranges = report.diff.files.iter().flat_map(|file| file.ranges());
    let edits =
        ranges.filter(|range| range.side == Side::After && range.mark.kind == LineKind::Edit);
    edits.flat_map(|range| range.start..=range.end).collect()
}
