//! The history of one element.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};
use unfactor_analysis::Document;
use unfactor_analysis::diff::{Diff, FileDiff};
use unfactor_analysis::history::Element;
use unfactor_ir::Pair;
use unfactor_repo::Repository;
use unfactor_repo::history::{Event, History};

use super::diff::{Options, write_lines};
use super::log::write_commit_line;
use super::style::{self, Harmless, paint};

/// Of a large class, the refactorings in one commit can run to hundreds.
const REFACTORINGS_LISTED: usize = 8;

/// How one commit changed the element's own lines.
pub struct Patch {
    /// It has one file.
    pub diff: Diff,
    /// The number of lines above the element.
    pub offsets: Pair<u32>,
}

impl Patch {
    pub fn new(repository: &Repository, event: &Event) -> Result<Self> {
        let excerpts = repository.excerpts(event)?;
        let documents =
            excerpts.as_ref().map(|(text, _)| Some(Arc::new(Document::from_text("", text))));
        let diff = Diff::from(vec![FileDiff::new(documents)]);
        Ok(Patch { diff, offsets: excerpts.map(|(_, above)| above) })
    }

    fn write(&self, out: &mut dyn Write, options: &Options<'_>) -> io::Result<()> {
        let blocks = self.diff.blocks(options.unfold);
        write_lines(out, &self.diff.files[0], &blocks[0], self.offsets, options)
    }
}

/// `patches` is empty, or has one for each event.
pub fn write(
    out: &mut dyn Write,
    history: &History,
    patches: &[Patch],
    options: &Options<'_>,
) -> io::Result<()> {
    writeln!(out, "{}", paint(style::HEADING, &history.element.name))?;
    for (index, event) in history.events.iter().enumerate() {
        writeln!(out)?;
        write_commit_line(out, &event.commit)?;
        let changed: Vec<_> = event.changed.iter().map(|aspect| aspect.name()).collect();
        let place = format!("{}:{}", event.element.file, event.element.line);
        let (changed, place) = (changed.join(", "), paint(style::FAINT, &place));
        writeln!(out, "  {}  {place}", paint(style::HEADING, &changed))?;
        remarks(event).iter().try_for_each(|remark| writeln!(out, "  {}", Harmless(remark)))?;
        for found in event.refactorings.iter().take(REFACTORINGS_LISTED) {
            writeln!(
                out,
                "  {}  {}",
                paint(style::NAME, &found.type_name),
                Harmless(&found.summary)
            )?;
        }
        if event.refactorings.len() > REFACTORINGS_LISTED {
            writeln!(out, "  and {} more", event.refactorings.len() - REFACTORINGS_LISTED)?;
        }
        patches.get(index).map_or(Ok(()), |patch| patch.write(out, options))?;
    }
    Ok(())
}

/// Where the element came from, if that is news.
pub fn remarks(event: &Event) -> Vec<String> {
    let describe = |old: &Element| format!("{} at {}:{}", old.short_name(), old.file, old.line);
    let origin = event.origin.iter().map(|(_, old)| old);
    let moved =
        origin.filter(|old| (&old.name, &old.file) != (&event.element.name, &event.element.file));
    let extracted =
        event.extracted_from.iter().map(|host| format!("extracted from {}", describe(host)));
    moved.map(|old| format!("was {}", describe(old))).chain(extracted).collect()
}

pub fn json(history: &History, patches: &[Patch], options: &Options<'_>) -> io::Result<Value> {
    let place = |e: &Element| json!({"element": e.name, "file": e.file, "line": e.line});
    let mut changes = Vec::new();
    for (index, event) in history.events.iter().enumerate() {
        let mut change = json!({
            "commit": event.commit.id.to_string(),
            "author": event.commit.author,
            "date": event.commit.date,
            "subject": event.commit.subject(),
            "change": event.changed,
            "element": event.element.name,
            "file": event.element.file,
            "line": event.element.line,
            "before": event.origin.as_ref().map(|(_, old)| place(old)),
            "extractedFrom": Value::from_iter(event.extracted_from.iter().map(place)),
            "refactorings": event.refactorings,
        });
        if let Some(patch) = patches.get(index) {
            let mut text = Vec::new();
            patch.write(&mut text, options)?;
            change["patch"] =
                anstream::adapter::strip_str(&String::from_utf8_lossy(&text)).to_string().into();
        }
        changes.push(change);
    }
    let History { element, skipped, .. } = history;
    Ok(
        json!({"element": element.name, "kind": element.kind, "changes": changes, "skipped": skipped}),
    )
}
