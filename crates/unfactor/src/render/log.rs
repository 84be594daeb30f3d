//! A history's reports, written and flushed commit by commit.

use std::io::{self, Write};

use clap::ValueEnum;
use unfactor_analysis::{RefactoringReport, Report, Skipped, Verdict};
use unfactor_ir::Side;
use unfactor_repo::{Commit, Mined, Repository};

use super::json::{CommitJson, Project};
use super::refactorings;
use super::statistics::Statistics;
use super::style::{self, Harmless, Links, paint};

const CSV_COLUMNS: [&str; 17] = [
    "repository",
    "sha1",
    "parent",
    "author",
    "date",
    "subject",
    "status",
    "problem",
    "tool_version",
    "type",
    "description",
    "verdict",
    "reason",
    "before_file",
    "before_line",
    "after_file",
    "after_line",
];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
}

pub struct LogWriter {
    out: Box<dyn Write>,
    format: Format,
    only_statistics: bool,
    project: Project,
    links: Links,
    statistics: Statistics,
    /// Of all commits, for the end of a JSON document.
    skipped: std::collections::BTreeSet<Skipped>,
}

impl LogWriter {
    pub fn new(
        mut out: Box<dyn Write>,
        format: Format,
        only_statistics: bool,
        repository: &Repository,
    ) -> io::Result<Self> {
        match format {
            Format::Json if !only_statistics => write!(out, "{{\"commits\": [")?,
            Format::Csv if !only_statistics => write_csv_row(&mut out, CSV_COLUMNS)?,
            _ => {}
        }
        let (project, links) = (Project::new(repository), Links::inside(repository.prefix()));
        let (statistics, skipped) = Default::default();
        Ok(LogWriter { out, format, only_statistics, project, links, statistics, skipped })
    }

    /// Whether a commit gives any output. Text leaves out those with nothing to say.
    pub fn prints(&self, mined: &Mined) -> bool {
        let is_blank =
            |report: &Report| report.refactorings.is_empty() && report.skipped.is_empty();
        !(self.only_statistics
            || self.format == Format::Text && mined.report.as_ref().is_ok_and(is_blank))
    }

    pub fn commit(&mut self, mined: &Mined) -> io::Result<()> {
        self.statistics.add(mined);
        let nothing = Report::default();
        let report = mined.report.as_ref().unwrap_or(&nothing);
        if self.format == Format::Json {
            self.skipped.extend(report.skipped.iter().cloned());
        }
        if !self.prints(mined) {
            return Ok(());
        }
        let commit = CommitJson {
            parent: mined.parent.map(|parent| parent.to_string()),
            error: mined.report.as_ref().err().map(|error| error.to_string().replace('\n', ". ")),
            ..self.project.commit(Some(&mined.commit), report)
        };
        let out = &mut *self.out;
        match self.format {
            Format::Text => write_text(out, &mined.commit, &commit.error, report, &self.links)?,
            Format::Json => {
                writeln!(out, "{}", if self.statistics.commits > 1 { "," } else { "" })?;
                serde_json::to_writer_pretty(&mut *out, &commit)?;
            }
            Format::Jsonl => {
                // One write, so that a killed run leaves whole lines.
                let mut line = serde_json::to_vec(&commit)?;
                line.push(b'\n');
                out.write_all(&line)?;
            }
            Format::Csv => write_csv(out, &commit, report)?,
        }
        out.flush()
    }

    pub fn finish(mut self) -> io::Result<()> {
        let out = &mut *self.out;
        match self.format {
            format if self.only_statistics => self.statistics.write(out, format, &self.skipped)?,
            Format::Text => writeln!(out, "{}", self.statistics.sentence())?,
            Format::Json => {
                writeln!(out, "\n], \"skipped\": {}}}", serde_json::to_string(&self.skipped)?)?;
            }
            Format::Jsonl | Format::Csv => {}
        }
        out.flush()
    }
}

/// A commit on one line.
pub fn write_commit_line(out: &mut dyn Write, commit: &Commit) -> io::Result<()> {
    let (id, byline) = (commit.short_id(), format!("({}, {})", commit.author, commit.day()));
    let (id, subject) = (paint(style::COMMIT, &id), Harmless(commit.subject()));
    writeln!(out, "{id} {subject} {}", paint(style::FAINT, &byline))
}

fn write_text(
    out: &mut dyn Write,
    commit: &Commit,
    error: &Option<String>,
    report: &Report,
    links: &Links,
) -> io::Result<()> {
    write_commit_line(out, commit)?;
    if let Some(error) = error {
        writeln!(out, "  {} {}", paint(style::ERROR, "not analysed:"), Harmless(error))?;
    }
    refactorings::write(out, &report.refactorings, links, "  ")?;
    for Skipped { file, reason } in &report.skipped {
        let label = paint(style::WARNING, "not fully analysed:");
        writeln!(out, "  {label} {}: {}", Harmless(&links.path(file)), Harmless(reason))?;
    }
    writeln!(out)
}

/// A row for each refactoring, or one row with no type if there is none.
fn write_csv(out: &mut dyn Write, commit: &CommitJson<'_>, report: &Report) -> io::Result<()> {
    let skipped = report.skipped.iter().map(|one| format!("{}: {}", one.file, one.reason));
    let (status, problem) = match &commit.error {
        Some(error) => ("error", error.clone()),
        None if report.skipped.is_empty() => ("ok", String::new()),
        None => ("partial", skipped.collect::<Vec<_>>().join("; ")),
    };
    let CommitJson { repository, sha1, parent, author, date, subject, tool_version, .. } = commit;
    let known = [*repository, sha1.as_deref(), parent.as_deref(), *author, *date, *subject];
    let head =
        known.map(Option::unwrap_or_default).into_iter().chain([status, &problem, tool_version]);
    let mut tails: Vec<_> = report.refactorings.iter().map(refactoring_cells).collect();
    if tails.is_empty() {
        tails.push(Default::default());
    }
    let mut rows = Vec::new();
    for tail in &tails {
        write_csv_row(&mut rows, head.clone().chain(tail.iter().map(String::as_str)))?;
    }
    out.write_all(&rows)
}

fn refactoring_cells(found: &RefactoringReport) -> [String; 8] {
    let [(old_file, old_line), (new_file, new_line)] = Side::BOTH.map(|side| {
        let place = found.locations(side).first();
        place.map(|at| (at.file_path.clone(), at.start_line.to_string())).unwrap_or_default()
    });
    [
        found.type_name.clone(),
        found.description.clone(),
        found.verdict.map_or("", Verdict::name).to_owned(),
        found.reason.clone().unwrap_or_default(),
        old_file,
        old_line,
        new_file,
        new_line,
    ]
}

/// A cell that a spreadsheet would take for a formula gets an apostrophe in front.
pub fn write_csv_row<'a>(
    out: &mut dyn Write,
    cells: impl IntoIterator<Item = &'a str>,
) -> io::Result<()> {
    let guarded = cells.into_iter().map(|cell| {
        let is_formula =
            cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
        [if is_formula { "'" } else { "" }, cell].concat()
    });
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(guarded)?;
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}
