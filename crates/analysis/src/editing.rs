//! Checks code as it is being edited. The present is compared with the last commit, and with earlier
//! states of the same run, so that code written and then refactored since the commit is checked too.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use unfactor_ir::{Side, mix};

use crate::finding::Place;
use crate::history::Element;
use crate::{
    Change, Failure, Finding, RefactoringReport, Report, Severity, Verdict, Wanted, analyse,
};

/// Each costs an analysis on every edit.
const STATES_KEPT: usize = 12;
/// This rule rests on a change being nothing but a refactoring. Between two moments of typing, that
/// is chance.
const RULE_OF_WHOLE_CHANGES: &str = "extra-edit";

/// The earlier states of one editing run, oldest first.
#[derive(Default)]
pub struct EditingRun {
    states: Vec<State>,
}

struct State {
    /// From the last commit to this state.
    change: Arc<Change>,
    shape: Shape,
    /// The members that had a slip. Mending it is no slip, whatever it does to behaviour.
    flagged: FxHashSet<String>,
}

/// Of the files that differ from the last commit.
#[derive(Clone, Copy, Default)]
struct Shape {
    hash: u64,
    declarations: usize,
    lines: usize,
}

impl EditingRun {
    /// The refactorings and slips of `present`, which is a change from the last commit. `None` if
    /// `is_stale` said to give up.
    pub fn check(
        &mut self,
        present: &Arc<Change>,
        strict: bool,
        is_stale: &dyn Fn() -> bool,
    ) -> Result<Option<Report>, Failure> {
        let wanted = Wanted { verdicts: true, findings: true, ..Wanted::default() };
        let mut report = analyse(present, Wanted { strict, ..wanted })?;
        let shape = Shape::of(present);
        // After an undo, the states in between never were.
        if let Some(same) = self.states.iter().position(|state| state.shape.hash == shape.hash) {
            self.states.truncate(same);
        }
        let mut is_telling = Vec::new();
        for state in &self.states {
            if is_stale() {
                return Ok(None);
            }
            let recent = analyse(&present.since(&state.change), wanted)?;
            is_telling.push(add_news(&mut report, recent, state, present));
        }
        let broken: FxHashSet<_> = present.skipped().iter().map(|skipped| &skipped.file).collect();
        report
            .findings
            .retain(|finding| !places(finding).any(|place| broken.contains(&place.file)));

        let flagged = flagged_members(&report, present);
        self.add(State { change: present.clone(), shape, flagged }, &is_telling);
        Ok(Some(report))
    }

    /// Keeps a state that went by unchecked.
    pub fn remember(&mut self, change: Arc<Change>) {
        let flagged = self.states.last().map(|last| last.flagged.clone()).unwrap_or_default();
        let is_telling = vec![true; self.states.len()];
        self.add(State { shape: Shape::of(&change), change, flagged }, &is_telling);
    }

    /// The state worth keeping is the last one before a refactoring began. While code is only being
    /// written, each state takes the place of the one before it.
    fn add(&mut self, new: State, is_telling: &[bool]) {
        if let Some(last) = self.states.last() {
            let is_half_typed =
                |s: &crate::Skipped| last.change.skipped().iter().all(|o| o.file != s.file);
            if new.change.skipped().iter().any(is_half_typed) {
                return;
            }
            let only_grew = new.shape.declarations == last.shape.declarations
                && new.shape.lines >= last.shape.lines;
            if only_grew && is_telling.last() == Some(&false) {
                self.states.pop();
            }
        }
        if self.states.len() == STATES_KEPT {
            self.states.remove(is_telling.iter().position(|telling| !telling).unwrap_or(0));
        }
        self.states.push(new);
    }
}

/// Adds what an earlier state shows and older ones did not. Returns whether there was anything.
fn add_news(report: &mut Report, recent: Report, state: &State, present: &Change) -> bool {
    let known = report.refactorings.len();
    let mut is_telling = false;
    for mut finding in recent.findings {
        let refactoring = finding.refactoring.map(|index| &recent.refactorings[index]);
        let older = refactoring.and_then(|new| position(&report.refactorings[..known], new));
        // From a state halfway through it, a refactoring that is right as a whole looks wrong.
        let is_proven =
            older.is_some_and(|at| report.refactorings[at].verdict == Some(Verdict::Preserving));
        let is_known = |other: &Finding| {
            other.rule == finding.rule
                && other.place.span == finding.place.span
                && other.place.file == finding.place.file
        };
        let is_mending = places(&finding).any(|place| {
            let version = if place.side == Side::After { present } else { &state.change };
            member_at(version, place).is_some_and(|member| state.flagged.contains(&member))
        });
        if finding.rule.name == RULE_OF_WHOLE_CHANGES
            || is_proven
            || is_mending
            || report.findings.iter().any(is_known)
        {
            continue;
        }
        finding.refactoring = older;
        finding.related.retain(|place| place.side == Side::After);
        report.findings.push(finding);
        is_telling = true;
    }
    for refactoring in recent.refactorings.into_iter().filter(|new| new.part_of.is_none()) {
        let is_in_mending = refactoring.place().is_some_and(|at| {
            member_on_line(present, &at.file_path, at.start_line)
                .is_some_and(|m| state.flagged.contains(&m))
        });
        if !is_in_mending && position(&report.refactorings[..known], &refactoring).is_none() {
            report.refactorings.push(refactoring);
            is_telling = true;
        }
    }
    is_telling
}

/// Those that hold a slip, or code that its fix edits.
fn flagged_members(report: &Report, present: &Change) -> FxHashSet<String> {
    let slips = report.findings.iter().filter(|finding| finding.severity > Severity::Note);
    let lines = slips.flat_map(|slip| {
        let current = places(slip).filter(|place| place.side == Side::After);
        let edits = slip.fix.iter().flat_map(|fix| &fix.edits);
        current.map(|at| (&at.file, at.start)).chain(edits.map(|at| (&at.file, at.start)))
    });
    lines.filter_map(|(file, start)| member_on_line(present, file, start.line)).collect()
}

/// Where the list has a refactoring of the same type that led to the same code.
fn position(list: &[RefactoringReport], wanted: &RefactoringReport) -> Option<usize> {
    list.iter()
        .position(|other| other.type_name == wanted.type_name && other.place() == wanted.place())
}

fn places(finding: &Finding) -> impl Iterator<Item = &Place> {
    std::iter::once(&finding.place).chain(&finding.related)
}

fn member_at(change: &Change, place: &Place) -> Option<String> {
    member_on_line(change, &place.file, place.start.line)
}

/// Its name in the after version, without its parameters, which a fix may change.
fn member_on_line(change: &Change, path: &str, line: u32) -> Option<String> {
    let element = Element::at_line(&*change.snapshot(Side::After).file(path)?, line)?;
    element.name.split('(').next().map(str::to_owned)
}

impl Shape {
    fn of(change: &Change) -> Self {
        let mut shape = Shape::default();
        for document in change.files().iter().filter_map(|file| file.after.as_ref()) {
            let text = document.text().map_or("", |text| text);
            shape.hash = mix(
                mix(shape.hash, unfactor_ir::hash_text(&document.path)),
                unfactor_ir::hash_text(text),
            );
            shape.lines += text.lines().filter(|line| !line.trim().is_empty()).count();
        }
        let classes = change.sources().after.into_iter().flat_map(|file| &file.classes);
        shape.declarations = classes.map(|class| class.chunks.len()).sum();
        shape
    }
}
