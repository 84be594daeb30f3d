//! Reports in each format. Whatever users wrote stays text in all of them.

pub mod annotations;
pub mod diff;
pub mod findings;
pub mod history;
pub mod interferences;
pub mod json;
pub mod log;
pub mod markdown;
pub mod refactorings;
pub mod sarif;
pub mod statistics;
pub mod style;
pub mod words;

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use unfactor_analysis::Skipped;

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `2 files not fully analysed`, if any was not. A file may be listed for several reasons.
pub fn skipped_files(skipped: &[Skipped]) -> Option<String> {
    let files: BTreeSet<_> = skipped.iter().map(|one| &one.file).collect();
    (!files.is_empty()).then(|| format!("{} not fully analysed", count(files.len(), "file")))
}

/// A path as part of a URI.
pub fn percent_encode(path: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_');
    utf8_percent_encode(path, ESCAPED).to_string()
}
