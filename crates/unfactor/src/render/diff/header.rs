//! What stands above a file's lines.

use std::io::{self, Write};

use unfactor_analysis::diff::{FileDiff, Status};
use unfactor_ir::{Pair, Side};

use crate::render::style::{self, paint};

pub(super) fn write(out: &mut dyn Write, file: &FileDiff, shows_lines: bool) -> io::Result<()> {
    let paths = Pair::from_fn(|side| file.path(side).unwrap_or(file.name()));
    let mut lines = vec![format!("diff --git a/{} b/{}", paths.before, paths.after)];
    let modes = file.documents.as_ref().map(|d| d.as_ref().map(|document| document.mode.octal()));
    match (modes.before, modes.after) {
        (None, Some(mode)) => lines.push(format!("new file mode {mode}")),
        (Some(mode), None) => lines.push(format!("deleted file mode {mode}")),
        (Some(old), Some(new)) if old != new => {
            lines.extend([format!("old mode {old}"), format!("new mode {new}")]);
        }
        _ => {}
    }
    if file.status() == Status::Renamed {
        lines.extend([
            format!("rename from {}", paths.before),
            format!("rename to {}", paths.after),
        ]);
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", paint(style::HEADING, line)))?;
    notes(file).iter().try_for_each(|note| writeln!(out, "{}", paint(style::REMARK, note)))?;

    let label =
        |side, prefix| file.path(side).map_or("/dev/null".into(), |p| format!("{prefix}/{p}"));
    let (old, new) = (label(Side::Before, 'a'), label(Side::After, 'b'));
    let contents = file.documents.as_ref().map(|d| d.as_ref().map(|document| &document.content));
    if shows_lines {
        writeln!(out, "{}", paint(style::HEADING, &format!("--- {old}")))?;
        writeln!(out, "{}", paint(style::HEADING, &format!("+++ {new}")))?;
    } else if !file.is_text() && (contents.before != contents.after || file.unreadable().is_some())
    {
        let kind = if file.unreadable().is_some() { "Files" } else { "Binary files" };
        writeln!(out, "{}", style::Harmless(&format!("{kind} {old} and {new} differ")))?;
    }
    Ok(())
}

/// What a reader should know of a file that its lines do not show.
pub fn notes(file: &FileDiff) -> Vec<String> {
    let mut notes = Vec::new();
    match (file.unreadable(), &file.problem) {
        (Some(reason), _) => notes.push(format!("not read: {reason}")),
        (None, Some(problem)) => notes.push(format!("not fully analysed: {problem}")),
        (None, None) => {}
    }
    let layouts = file.documents.as_ref().map(|document| document.as_ref()?.layout());
    if let Some(layouts) = layouts.transpose() {
        let encodings = layouts.map(|layout| layout.encoding_name());
        let line_ends = layouts.map(|layout| layout.line_ends.name());
        for (what, Pair { before, after }) in [("encoding", encodings), ("line ends", line_ends)] {
            notes.extend(
                (before != after).then(|| format!("{what} changed from {before} to {after}")),
            );
        }
    }
    notes
}
