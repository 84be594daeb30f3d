//! The diff of one file.

use std::ops::Range;
use std::sync::Arc;

use imara_diff::{Algorithm, InternedInput};
use serde::{Serialize, Serializer};
use unfactor_ir::{Pair, Side};

use super::{LineKind, Mark};
use crate::Document;
use crate::input::{ChangedFile, Content};

/// The histogram algorithm gives hunks that read better, but may go through the file for each.
const MAX_HISTOGRAM_LINES: usize = 10_000;

/// The lines, counted from 1, that one version has in place of the other's.
pub type Hunk = Pair<Range<u32>>;

#[derive(Debug, Clone)]
pub struct FileDiff {
    pub documents: ChangedFile,
    /// Why it was not analysed, or only in part.
    pub problem: Option<String>,
    hunks: Vec<Hunk>,
    /// For each line. Every changed line has a mark, and an unchanged one may.
    marks: Pair<Vec<Option<Arc<Mark>>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Added,
    Deleted,
    Renamed,
    Modified,
    /// Its text is the same, but some of it means something else now.
    Affected,
}

/// Neighbouring lines with the same mark, both ends included.
#[derive(Debug, Clone, Serialize)]
pub struct LineRange<'a> {
    #[serde(serialize_with = "side_name")]
    pub side: Side,
    pub start: u32,
    pub end: u32,
    #[serde(flatten)]
    pub mark: &'a Mark,
}

/// Lines of both versions together.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct LineCounts {
    pub folded: usize,
    pub comments: usize,
    pub edits: usize,
}

impl LineCounts {
    /// What is left to read.
    pub fn left(self) -> usize {
        self.comments + self.edits
    }
}

pub(crate) fn side_name<S: Serializer>(side: &Side, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(if *side == Side::Before { "before" } else { "after" })
}

impl FileDiff {
    pub fn new(documents: ChangedFile) -> Self {
        let mut file =
            FileDiff { documents, problem: None, hunks: Vec::new(), marks: Pair::default() };
        if file.is_text() {
            file.compare_lines();
        }
        file
    }

    fn compare_lines(&mut self) {
        // In source, other line ends are formatting. Elsewhere we cannot know, and git shows them.
        let is_source = self.is_source();
        let mut input = InternedInput::default();
        let lines = |side| {
            let lines = self.text(side).split_inclusive('\n').zip(1..);
            lines.map(move |(text, number)| (text, side, number))
        };
        let token = |(text, side, number)| Line {
            text,
            end: if is_source { "" } else { self.line_end(side, number) },
        };
        input.update_before(lines(Side::Before).map(token));
        input.update_after(lines(Side::After).map(token));
        let lengths = Pair::new(input.before.len(), input.after.len());
        let is_long = lengths.either(|length| length > MAX_HISTOGRAM_LINES);
        let algorithm = if is_long { Algorithm::Myers } else { Algorithm::Histogram };
        let mut diff = imara_diff::Diff::compute(algorithm, &input);
        diff.postprocess_lines(&input);
        let from_one = |lines: Range<u32>| lines.start + 1..lines.end + 1;
        self.hunks = diff.hunks().map(|h| Pair::new(h.before, h.after).map(from_one)).collect();

        self.marks = lengths.map(|length| vec![None; length]);
        let edit = Arc::new(Mark::default());
        for (hunk, side) in self.hunks.iter().flat_map(|hunk| Side::BOTH.map(|side| (hunk, side))) {
            let lines = hunk[side].start as usize - 1..hunk[side].end as usize - 1;
            self.marks[side][lines].fill(Some(edit.clone()));
        }
        if is_source {
            self.mark_line_ends();
        }
    }

    fn mark_line_ends(&mut self) {
        let hint = Some("other line ends".to_owned());
        let mark = Arc::new(Mark { hint, ..Mark::new(LineKind::Formatting) });
        for before in 1..=self.line_count(Side::Before) {
            if let Some(after) = self.counterpart(Side::Before, before)
                && self.line_end(Side::Before, before) != self.line_end(Side::After, after)
            {
                self.marks.before[before as usize - 1] = Some(mark.clone());
                self.marks.after[after as usize - 1] = Some(mark.clone());
            }
        }
    }

    fn line_end(&self, side: Side, line: u32) -> &'static str {
        let layout = self.documents[side].as_ref().and_then(|document| document.layout());
        layout.map_or("\n", |layout| layout.line_ends.of_line(line))
    }

    pub fn path(&self, side: Side) -> Option<&str> {
        self.documents[side].as_ref().map(|document| document.path.as_str())
    }

    /// Its path in the after version, or else the one that it had.
    pub fn name(&self) -> &str {
        self.path(Side::After).or(self.path(Side::Before)).unwrap_or_default()
    }

    /// Empty for a version that lacks the file.
    pub fn text(&self, side: Side) -> &str {
        self.documents[side].as_ref().and_then(|document| document.text()).map_or("", |text| text)
    }

    fn present(&self) -> impl Iterator<Item = &Document> {
        self.documents.before.iter().chain(&self.documents.after).map(|document| &**document)
    }

    /// Whether it has lines to compare.
    pub fn is_text(&self) -> bool {
        self.present().all(|document| document.text().is_some())
    }

    pub fn is_source(&self) -> bool {
        self.present().all(Document::is_source)
    }

    /// Why a version could not be read at all.
    pub fn unreadable(&self) -> Option<&str> {
        self.present().find_map(|document| match &document.content {
            Content::Unreadable(reason) => Some(reason.as_str()),
            Content::Text(..) | Content::Binary(_) => None,
        })
    }

    pub fn status(&self) -> Status {
        match (&self.documents.before, &self.documents.after) {
            (None, _) => Status::Added,
            (_, None) => Status::Deleted,
            (Some(old), Some(new)) if Arc::ptr_eq(old, new) => Status::Affected,
            (Some(old), Some(new)) if old.path != new.path => Status::Renamed,
            _ => Status::Modified,
        }
    }

    pub fn hunks(&self) -> &[Hunk] {
        &self.hunks
    }

    pub fn line_count(&self, side: Side) -> u32 {
        self.marks[side].len() as u32
    }

    pub fn changed_lines(&self, side: Side) -> impl Iterator<Item = u32> {
        self.hunks.iter().flat_map(move |hunk| hunk[side].clone())
    }

    /// Where an unchanged line is in the other version. `None` for a changed line.
    pub fn counterpart(&self, side: Side, line: u32) -> Option<u32> {
        match self.hunks[..self.hunks.partition_point(|hunk| hunk[side].start <= line)].last() {
            Some(hunk) => Some(line.checked_sub(hunk[side].end)? + hunk[side.other()].end),
            None => Some(line),
        }
    }

    pub fn mark_of(&self, side: Side, line: u32) -> Option<&Mark> {
        self.marks[side].get((line as usize).checked_sub(1)?)?.as_deref()
    }

    /// Says what a line is. An unchanged line takes no mark but `Edit`, which shows it.
    pub fn mark(&mut self, side: Side, line: u32, mark: Mark) {
        let index = (line as usize).wrapping_sub(1);
        let is_unchanged = self.counterpart(side, line).is_some();
        if index >= self.marks[side].len() || (is_unchanged && mark.kind != LineKind::Edit) {
            return;
        }
        let above = index.checked_sub(1).and_then(|above| self.marks[side][above].clone());
        let shared = above.filter(|above| **above == mark).unwrap_or_else(|| Arc::new(mark));
        self.marks[side][index] = Some(shared);
    }

    /// Rewrites the refactoring indices in all marks.
    pub(crate) fn renumber(&mut self, renumbered: &[Option<usize>]) {
        let marks = self.marks.before.iter_mut().chain(&mut self.marks.after).flatten();
        for mark in marks.filter(|mark| !mark.refactorings.is_empty()) {
            let kept = mark.refactorings.iter().filter_map(|&old| renumbered[old]).collect();
            Arc::make_mut(mark).refactorings = kept;
        }
    }

    /// The before version's ranges, then the after version's.
    pub fn ranges(&self) -> Vec<LineRange<'_>> {
        let all = |side| self.ranges_in(side, 1..self.line_count(side) + 1);
        Side::BOTH.into_iter().flat_map(all).collect()
    }

    pub(super) fn ranges_in(&self, side: Side, lines: Range<u32>) -> Vec<LineRange<'_>> {
        let mut ranges: Vec<LineRange<'_>> = Vec::new();
        for (line, mark) in lines.filter_map(|line| Some((line, self.mark_of(side, line)?))) {
            match ranges.last_mut() {
                Some(last) if last.end + 1 == line && last.mark == mark => last.end = line,
                _ => ranges.push(LineRange { side, start: line, end: line, mark }),
            }
        }
        ranges
    }

    pub fn counts(&self) -> LineCounts {
        let mut counts = LineCounts::default();
        for mark in self.marks.before.iter().chain(&self.marks.after).flatten() {
            match mark.kind {
                LineKind::Refactoring | LineKind::Formatting => counts.folded += 1,
                LineKind::Comment => counts.comments += 1,
                LineKind::Edit => counts.edits += 1,
            }
        }
        counts
    }

    /// Whether it holds a change that is not shown to be harmless, in its lines or otherwise.
    pub fn has_edits(&self) -> bool {
        let modes = self.documents.as_ref().map(|d| d.as_ref().map(|document| document.mode));
        self.counts().edits > 0
            || !(self.is_source() && self.is_text())
            || modes.transpose().is_some_and(|modes| modes.before != modes.after)
    }
}

#[derive(PartialEq, Eq, Hash, Default)]
struct Line<'a> {
    text: &'a str,
    end: &'static str,
}

impl AsRef<[u8]> for Line<'_> {
    fn as_ref(&self) -> &[u8] {
        self.text.as_bytes()
    }
}
