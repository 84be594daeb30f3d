//! The result of an analysis. It owns its data, and its JSON form is public.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use unfactor_detect::{Level, Location, Refactoring, RefactoringType};
use unfactor_ir::Side;

use crate::diff::Diff;
use crate::{Finding, Skipped};

#[derive(Debug, Clone, Default)]
pub struct Report {
    pub refactorings: Vec<RefactoringReport>,
    pub skipped: Vec<Skipped>,
    /// Empty unless it was asked for, like the findings.
    pub diff: Diff,
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RefactoringReport {
    #[serde(rename = "type")]
    pub type_name: String,
    pub description: String,
    pub summary: String,
    pub left_side_locations: Vec<CodeLocation>,
    pub right_side_locations: Vec<CodeLocation>,
    /// `None` if no verdicts were asked for.
    pub verdict: Option<Verdict>,
    /// Why the verdict is not `preserving`.
    pub reason: Option<String>,
    /// The index of the refactoring that this one follows from.
    pub part_of: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Preserving,
    Unproven,
    Changed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CodeLocation {
    pub file_path: String,
    pub start_line: u32,
    pub end_line: u32,
    pub start_column: u32,
    pub end_column: u32,
    pub code_element_type: String,
    pub description: String,
    pub code_element: Option<String>,
}

impl Verdict {
    pub const ALL: [Verdict; 3] = [Verdict::Preserving, Verdict::Unproven, Verdict::Changed];

    pub fn name(self) -> &'static str {
        match self {
            Verdict::Preserving => "preserving",
            Verdict::Unproven => "unproven",
            Verdict::Changed => "changed",
        }
    }
}

impl Report {
    /// Drops the refactorings that `keep` rejects, and mends the indices that pointed past them.
    pub fn retain_refactorings(&mut self, keep: impl Fn(usize, &RefactoringReport) -> bool) {
        let mut indices = 0..;
        let renumbered: Vec<Option<usize>> = self
            .refactorings
            .iter()
            .enumerate()
            .map(
                |(index, refactoring)| if keep(index, refactoring) { indices.next() } else { None },
            )
            .collect();
        let mut fates = renumbered.iter();
        self.refactorings.retain(|_| fates.next().is_some_and(Option::is_some));
        for refactoring in &mut self.refactorings {
            refactoring.part_of = refactoring.part_of.and_then(|index| renumbered[index]);
        }
        for finding in &mut self.findings {
            finding.refactoring = finding.refactoring.and_then(|index| renumbered[index]);
        }
        self.diff.files.iter_mut().for_each(|file| file.renumber(&renumbered));
    }

    /// Keeps what touches a file that `shown` accepts.
    pub fn retain_paths(&mut self, shown: &dyn Fn(&str) -> bool) {
        self.findings.retain(|finding| shown(&finding.place.file));
        self.diff.files.retain(|file| Side::BOTH.iter().filter_map(|&s| file.path(s)).any(shown));
        let mut cited: FxHashSet<usize> =
            self.findings.iter().flat_map(|f| f.refactoring).collect();
        for range in self.diff.files.iter().flat_map(|file| file.ranges()) {
            cited.extend(&range.mark.refactorings);
        }
        self.retain_refactorings(|index, refactoring| {
            let mut locations = Side::BOTH.into_iter().flat_map(|side| refactoring.locations(side));
            cited.contains(&index) || locations.any(|location| shown(&location.file_path))
        });
        self.skipped.retain(|skipped| shown(&skipped.file));
    }
}

impl RefactoringReport {
    pub fn new(refactoring: &Refactoring<'_>) -> Self {
        let locations = |side| refactoring.locations[side].iter().map(CodeLocation::new).collect();
        RefactoringReport {
            type_name: refactoring.kind.name().to_owned(),
            description: refactoring.description.clone(),
            summary: refactoring.summary.clone(),
            left_side_locations: locations(Side::Before),
            right_side_locations: locations(Side::After),
            verdict: None,
            reason: None,
            part_of: refactoring.part_of,
        }
    }

    pub fn kind(&self) -> Option<RefactoringType> {
        RefactoringType::ALL.iter().copied().find(|kind| kind.name() == self.type_name)
    }

    pub fn level(&self) -> Level {
        self.kind().map_or(Level::Variable, RefactoringType::level)
    }

    pub fn locations(&self, side: Side) -> &[CodeLocation] {
        match side {
            Side::Before => &self.left_side_locations,
            Side::After => &self.right_side_locations,
        }
    }

    /// Where to send a reader: the main element, in the after version if it is there.
    pub fn place(&self) -> Option<&CodeLocation> {
        self.right_side_locations.first().or(self.left_side_locations.first())
    }
}

impl CodeLocation {
    fn new(location: &Location<'_>) -> Self {
        let (file, span) = (location.element.file(), location.element.span());
        let (start, end) = (file.position(span.start), file.position(span.end));
        CodeLocation {
            file_path: file.path.clone(),
            start_line: start.line,
            end_line: end.line,
            start_column: start.column,
            end_column: end.column,
            code_element_type: location.element.code_element_type().to_owned(),
            description: location.role.to_owned(),
            code_element: location.element.code_element(),
        }
    }
}
