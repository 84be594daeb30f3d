//! The code that a refactoring is about, cut into the panes that show it.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};
use unfactor_analysis::{Change, CodeLocation, Level, RefactoringReport, Report};
use unfactor_ir::Side;

#[derive(Serialize)]
pub(super) struct Pane<'a> {
    after: bool,
    file: &'a str,
    start: u32,
    end: u32,
    title: &'a str,
    /// The first and last lines of the parts to point out.
    marks: Vec<[u32; 2]>,
    /// Its lines, if the page may not have the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl<'a> Pane<'a> {
    pub fn new(side: Side, file: &'a str, lines: RangeInclusive<u32>, title: &'a str) -> Self {
        let (start, end) = lines.into_inner();
        Pane { after: side == Side::After, file, start, end, title, marks: Vec::new(), text: None }
    }

    pub fn with_text(self, change: &Change) -> Self {
        let document =
            change.document(if self.after { Side::After } else { Side::Before }, self.file);
        let text = document.as_ref().and_then(|document| document.text()).map_or("", |text| text);
        let lines = text.split('\n').take(self.end as usize).skip(self.start as usize - 1);
        Pane { text: Some(lines.collect::<Vec<_>>().join("\n")), ..self }
    }
}

pub(super) fn refactorings(change: &Change, report: &Report) -> Value {
    let on_page: FxHashSet<&str> = report
        .diff
        .files
        .iter()
        .flat_map(|file| Side::BOTH.map(|side| file.path(side)))
        .flatten()
        .collect();
    let model = |found: &RefactoringReport| {
        let columns = columns(found).into_iter().map(|column| {
            let complete = |pane| match pane {
                Pane { file, .. } if on_page.contains(file) => pane,
                _ => pane.with_text(change),
            };
            column.into_iter().map(complete).collect::<Vec<_>>()
        });
        json!({
            "type": found.type_name,
            "summary": found.summary,
            "description": found.description,
            "verdict": found.verdict,
            "reason": found.reason,
            "element": found.right_side_locations.first().map(|at| format!("{}:{}", at.file_path, at.start_line)),
            "columns": columns.collect::<Vec<_>>(),
        })
    };
    report.refactorings.iter().map(model).collect()
}

/// Before and after. If one version has a declaration more, as after an extraction or before an
/// inlining, that one stands between them.
fn columns(found: &RefactoringReport) -> Vec<Vec<Pane<'_>>> {
    let [mut before, mut after] = Side::BOTH.map(|side| panes(found, side));
    let middle = match (before.len(), after.len()) {
        (1, 2) => vec![after.remove(0)],
        (2, 1) => vec![before.remove(0)],
        _ => Vec::new(),
    };
    [before, middle, after].into_iter().filter(|column| !column.is_empty()).collect()
}

/// One for each location that lies in no other. Those inside it are its marks.
fn panes(found: &RefactoringReport, side: Side) -> Vec<Pane<'_>> {
    let locations = found.locations(side);
    let is_mere_holder = |at: &&CodeLocation| {
        found.level() > Level::Class
            && at.code_element_type == "TYPE_DECLARATION"
            && locations.len() > 1
    };
    let mut panes: Vec<Pane<'_>> = Vec::new();
    for at in locations.iter().filter(|at| !is_mere_holder(at)) {
        let mut new = Pane::new(side, &at.file_path, at.start_line..=at.end_line, &at.description);
        let holds = |outer: &Pane<'_>, inner: &Pane<'_>| {
            outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
        };
        if let Some(outer) = panes.iter_mut().find(|pane| holds(pane, &new)) {
            outer.marks.push([new.start, new.end]);
            continue;
        }
        let inner: Vec<_> = panes.extract_if(.., |pane| holds(&new, pane)).collect();
        new.marks.extend(inner.iter().map(|pane| [pane.start, pane.end]));
        panes.push(new);
    }
    panes
}
