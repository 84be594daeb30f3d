//! The JSON of `detect` and `log`: a superset of RefactoringMiner's.

use std::io::{self, Write};

use serde::Serialize;
use unfactor_analysis::{RefactoringReport, Report, Skipped};
use unfactor_repo::{Commit, Repository};

use super::markdown::escape;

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
