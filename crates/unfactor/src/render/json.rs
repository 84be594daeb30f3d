//! The JSON of each command. That of `detect` and `log` is a superset of RefactoringMiner's.

use std::io::{self, Write};

use serde::Serialize;
use unfactor_analysis::diff::{LineRange, Status};
use unfactor_analysis::finding::{Fix, Place};
use unfactor_analysis::{Finding, RefactoringReport, Report, Severity, Skipped};
use unfactor_ir::Side;
use unfactor_repo::{Commit, Repository};

use super::markdown::escape;
use crate::input::Input;

#[derive(Serialize)]
pub struct Detection<'a> {
    pub commits: &'a [CommitJson<'a>],
    pub skipped: &'a [Skipped],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CommitJson<'a> {
    pub repository: Option<&'a str>,
    pub sha1: Option<String>,
    pub url: Option<String>,
    /// The commit that it was compared with.
    pub parent: Option<String>,
    pub author: Option<&'a str>,
    pub date: Option<&'a str>,
    pub subject: Option<&'a str>,
    pub tool_version: &'static str,
    /// Why it could not be analysed.
    pub error: Option<String>,
    pub refactorings: Vec<RefactoringJson<'a>>,
    pub skipped: &'a [Skipped],
}

#[derive(Serialize)]
pub struct RefactoringJson<'a> {
    #[serde(flatten)]
    pub report: &'a RefactoringReport,
    markup: String,
}

/// What all commits of a repository have in common.
#[derive(Default)]
pub struct Project {
    address: Option<String>,
    commit_url_prefix: Option<String>,
}

impl Project {
    pub fn new(repository: &Repository) -> Self {
        let commit_url_prefix = repository.commit_url_prefix();
        Project { address: Some(repository.address()), commit_url_prefix }
    }

    pub fn commit<'a>(&'a self, commit: Option<&'a Commit>, report: &'a Report) -> CommitJson<'a> {
        let url = self.commit_url_prefix.as_ref().zip(commit);
        CommitJson {
            repository: self.address.as_deref(),
            sha1: commit.map(|commit| commit.id.to_string()),
            url: url.map(|(prefix, commit)| format!("{prefix}{}", commit.id)),
            parent: None,
            author: commit.map(|commit| commit.author.as_str()),
            date: commit.map(|commit| commit.date.as_str()),
            subject: commit.map(Commit::subject),
            tool_version: env!("CARGO_PKG_VERSION"),
            error: None,
            refactorings: refactorings(report),
            skipped: &report.skipped,
        }
    }
}

pub fn refactorings(report: &Report) -> Vec<RefactoringJson<'_>> {
    let with_markup = |report| RefactoringJson { report, markup: markup(report) };
    report.refactorings.iter().map(with_markup).collect()
}

fn markup(report: &RefactoringReport) -> String {
    let rest = report.description.strip_prefix(&report.type_name).unwrap_or(&report.description);
    format!("**{}** {}", report.type_name, escape(rest.trim_start()))
}

/// Writes one indented document.
pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)?;
    out.flush()
}

#[derive(Serialize)]
pub struct DiffJson<'a> {
    sha1: Option<String>,
    parent: Option<String>,
    files: Vec<FileJson<'a>>,
    refactorings: Vec<RefactoringJson<'a>>,
    skipped: &'a [Skipped],
}

#[derive(Serialize)]
struct FileJson<'a> {
    before: Option<&'a str>,
    after: Option<&'a str>,
    status: Status,
    binary: bool,
    ranges: Vec<LineRange<'a>>,
}

pub fn diff<'a>(input: &Input, report: &'a Report) -> DiffJson<'a> {
    let files = report.diff.files.iter().map(|file| FileJson {
        before: file.path(Side::Before),
        after: file.path(Side::After),
        status: file.status(),
        binary: !file.is_text(),
        ranges: file.ranges(),
    });
    DiffJson {
        sha1: input.commit().map(|commit| commit.id.to_string()),
        parent: input.base().map(|base| base.id.to_string()),
        files: files.collect(),
        refactorings: refactorings(report),
        skipped: &report.skipped,
    }
}

#[derive(Serialize)]
pub struct CheckJson<'a> {
    findings: Vec<FindingJson<'a>>,
    suppressed: Vec<FindingJson<'a>>,
    fixed: Vec<FindingJson<'a>>,
    skipped: &'a [Skipped],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FindingJson<'a> {
    rule: &'a str,
    severity: Severity,
    message: &'a str,
    file: &'a str,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
    refactoring: Option<&'a str>,
    related: &'a [Place],
    fix: Option<&'a Fix>,
    fingerprint: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

pub fn check<'a>(report: &'a Report, fixed: &'a [Finding]) -> CheckJson<'a> {
    let all = report.findings.iter().map(|one| finding(one, &report.refactorings));
    let (findings, suppressed) = all.partition(|one| one.reason.is_none());
    let fixed = fixed.iter().map(|one| finding(one, &[])).collect();
    CheckJson { findings, suppressed, fixed, skipped: &report.skipped }
}

pub fn finding<'a>(finding: &'a Finding, refactorings: &'a [RefactoringReport]) -> FindingJson<'a> {
    let Place { file, start, end, .. } = &finding.place;
    let refactoring = finding.refactoring.and_then(|index| refactorings.get(index));
    FindingJson {
        rule: finding.rule.name,
        severity: finding.severity,
        message: &finding.message,
        file,
        line: start.line,
        column: start.column,
        end_line: end.line,
        end_column: end.column,
        refactoring: refactoring.map(|refactoring| refactoring.description.as_str()),
        related: &finding.related,
        fix: finding.fix.as_ref(),
        fingerprint: &finding.fingerprint,
        reason: finding.suppressed.as_deref(),
    }
}
