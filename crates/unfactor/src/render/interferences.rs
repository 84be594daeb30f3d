//! Each interference as a short story: the shared state, and the path from one edit to the other.

use std::io::{self, Write};

use unfactor_analysis::merge::{Interference, Location, MergeReport};

use super::style::{self, Harmless, Links, paint};
use super::{count, skipped_files};

pub fn write(
    out: &mut dyn Write,
    report: &MergeReport,
    with_discarded: bool,
    links: &Links,
) -> io::Result<()> {
    let (discarded, kept): (Vec<_>, Vec<_>) =
        report.interferences.iter().partition(|found| found.discarded);
    for found in kept.iter().chain(discarded.iter().filter(|_| with_discarded)) {
        story(out, found, links)?;
    }
    if !report.conflicts.is_empty() {
        writeln!(
            out,
            "{}",
            paint(style::HEADING, "Conflicts as text, analysed with the left branch's lines:")
        )?;
        for path in &report.conflicts {
            writeln!(out, "  {}", Harmless(&links.path(path)))?;
        }
        writeln!(out)?;
    }
    let mut parts = vec![if kept.is_empty() {
        "No interference found".to_owned()
    } else {
        count(kept.len(), "interference")
    }];
    let hint = if with_discarded { "" } else { " (see --all)" };
    parts
        .extend((!discarded.is_empty()).then(|| {
            format!("{} discarded as refactoring{hint}", count(discarded.len(), "alarm"))
        }));
    parts.extend(skipped_files(&report.skipped));
    writeln!(out, "{}.", parts.join("; "))
}

fn story(out: &mut dyn Write, found: &Interference, links: &Links) -> io::Result<()> {
    let (colour, word) =
        if found.discarded { (style::FAINT, "discarded") } else { (style::WARNING, "warning") };
    writeln!(
        out,
        "{}: {}",
        paint(colour, &format!("{word}[{}]", found.rule.name)),
        paint(style::HEADING, &found.message())
    )?;
    for location in &found.locations {
        step(out, location, links)?;
    }
    writeln!(out, "  = {}\n", Harmless(found.reason.as_deref().unwrap_or(found.rule.summary)))
}

fn step(out: &mut dyn Write, location: &Location, links: &Links) -> io::Result<()> {
    let colour = if location.side.is_some() { style::NAME } else { style::FAINT };
    write!(
        out,
        "  {}  {}",
        Harmless(&links.place(&location.file, location.line)),
        paint(colour, &location.caption())
    )?;
    if !location.calls.is_empty() {
        write!(out, ", through {}", Harmless(&location.calls.join(" → ")))?;
    }
    writeln!(out, "\n      {}", Harmless(&location.code))?;
    let Some(commit) = &location.commit else { return Ok(()) };
    let about = format!("{}: {}", commit.author, commit.subject);
    writeln!(
        out,
        "      {} {}",
        paint(style::COMMIT, &commit.sha1[..10]),
        paint(style::FAINT, &about)
    )
}
