//! What `check` reports: findings, their places and their fixes.

mod fix;
mod suppression;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use unfactor_ir::{Chunk, Class, Position, Side, SourceFile, Span, hash_text};

pub use fix::{Edit, Fix};

use crate::Change;

/// One kind of slip.
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    /// `missing-return`.
    pub name: &'static str,
    /// One sentence on what goes wrong.
    pub summary: &'static str,
    /// Markdown, without a title: what goes wrong, an example and the remedy. `explain` prints it,
    /// and the manual's catalogue is made of it.
    pub page: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Note,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    /// What differs now, in the user's own names.
    pub message: String,
    /// In the after version.
    pub place: Place,
    /// The old code, and any other code that explains the finding, in either version.
    pub related: Vec<Place>,
    /// The refactoring that was recognised, as an index into the report's list.
    pub refactoring: Option<usize>,
    pub fix: Option<Fix>,
    /// Stays the same while the code moves up or down in its file. `analyse` fills it in.
    pub fingerprint: String,
    /// The reason that a comment gives for accepting it. `analyse` fills it in.
    pub suppressed: Option<String>,
}

impl Finding {
    pub fn new(rule: &'static Rule, severity: Severity, message: String, place: Place) -> Self {
        let (related, refactoring, fix, fingerprint, suppressed) = Default::default();
        Finding {
            rule,
            severity,
            message,
            place,
            related,
            refactoring,
            fix,
            fingerprint,
            suppressed,
        }
    }
}

/// A stretch of code in one version.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Place {
    #[serde(serialize_with = "crate::diff::side_name")]
    pub side: Side,
    pub file: String,
    #[serde(skip)]
    pub span: Span,
    pub start: Point,
    /// Exclusive.
    pub end: Point,
    /// A few words to stand under the code. May be empty.
    pub label: String,
}

impl Place {
    pub fn new(side: Side, file: &SourceFile, span: Span, label: impl Into<String>) -> Self {
        let (start, end) = (file.position(span.start).into(), file.position(span.end).into());
        Place { side, file: file.path.clone(), span, start, end, label: label.into() }
    }
}

/// A line and a column, both counted from 1, the column in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Point {
    pub line: u32,
    pub column: u32,
}

impl From<Position> for Point {
    fn from(Position { line, column }: Position) -> Self {
        Point { line, column }
    }
}

/// Puts findings in order of place, and gives them their fingerprints and suppressions.
pub(crate) fn finish(findings: &mut [Finding], change: &Change) {
    findings.sort_by_cached_key(|f| (f.place.file.clone(), f.place.span, f.rule.name));
    let mut seen: FxHashMap<u64, usize> = FxHashMap::default();
    for finding in findings {
        let Some(file) = change.snapshot(Side::After).file(&finding.place.file) else { continue };
        let holder = holder(&file, finding.place.span);
        let line = file.lines().span_of(finding.place.start.line).unwrap_or_default();
        let code: String = file.source(line).split_whitespace().collect();
        let class = holder.map_or("", |(class, _)| class.qualified_name());
        let member = holder.and_then(|(class, chunk)| class.members_in(chunk).next());
        let member = member.map_or("", |member| member.name());
        let hash = hash_text(&[finding.rule.name, &file.path, class, member, &code].join("\n"));
        let occurrence = seen.entry(hash).and_modify(|count| *count += 1).or_insert(1);
        finding.fingerprint = format!("{hash:016x}:{occurrence}");
        finding.suppressed = suppression::reason(&file, finding, holder.map(|(_, chunk)| chunk));
    }
}

/// The declaration in which `span` starts.
fn holder(file: &SourceFile, span: Span) -> Option<(Class<'_>, &Chunk)> {
    file.all_classes().find_map(|class| {
        let above = class.chunks().partition_point(|chunk| chunk.span.end < span.start);
        Some((class, class.chunks().get(above).filter(|chunk| chunk.span.start <= span.start)?))
    })
}
