//! The sums of `log --stats`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;
use unfactor_analysis::{Skipped, Verdict};
use unfactor_repo::Mined;

use super::count;
use super::log::{Format, write_csv_row};
use super::style::{self, paint};

const COLUMNS: [&str; 6] = ["type", "count", "commits", "preserving", "changed", "unproven"];

#[derive(Default)]
pub struct Statistics {
    pub commits: usize,
    refactoring_commits: usize,
    failed_commits: usize,
    types: BTreeMap<String, TypeSum>,
}

#[derive(Default, Serialize)]
struct TypeSum {
    #[serde(rename = "type")]
    name: String,
    count: usize,
    commits: usize,
    preserving: usize,
    changed: usize,
    unproven: usize,
    #[serde(skip)]
    last_commit: usize,
}

impl Statistics {
    pub fn add(&mut self, mined: &Mined) {
        self.commits += 1;
        let Ok(report) = &mined.report else {
            self.failed_commits += 1;
            return;
        };
        self.refactoring_commits += usize::from(!report.refactorings.is_empty());
        for refactoring in &report.refactorings {
            let sum = self.types.entry(refactoring.type_name.clone()).or_default();
            sum.name.clone_from(&refactoring.type_name);
            sum.count += 1;
            sum.commits += usize::from(sum.last_commit != self.commits);
            sum.last_commit = self.commits;
            match refactoring.verdict {
                Some(Verdict::Preserving) => sum.preserving += 1,
                Some(Verdict::Changed) => sum.changed += 1,
                Some(Verdict::Unproven) => sum.unproven += 1,
                None => {}
            }
        }
    }

    pub fn sentence(&self) -> String {
        let total = count(self.types.values().map(|sum| sum.count).sum(), "refactoring");
        let (some, all) = (self.refactoring_commits, count(self.commits, "commit"));
        match self.failed_commits {
            0 => format!("{total} in {some} of {all}."),
            failed => format!("{total} in {some} of {all}; {failed} could not be analysed."),
        }
    }

    pub fn write(
        &self,
        out: &mut dyn Write,
        format: Format,
        skipped: &BTreeSet<Skipped>,
    ) -> io::Result<()> {
        let mut types: Vec<_> = self.types.values().collect();
        types.sort_by_key(|sum| Reverse(sum.count));
        let cells = |sum: &TypeSum| {
            let numbers = [sum.count, sum.commits, sum.preserving, sum.changed, sum.unproven];
            [sum.name.clone()].into_iter().chain(numbers.map(|n| n.to_string())).collect::<Vec<_>>()
        };
        match format {
            Format::Json => {
                let (commits, failed) = (self.commits, self.failed_commits);
                let sums = json!({"commits": commits, "failed": failed, "types": types, "skipped": skipped});
                super::json::write(out, &sums)
            }
            Format::Jsonl => {
                types.iter().try_for_each(|sum| writeln!(out, "{}", serde_json::to_string(sum)?))
            }
            Format::Csv => {
                write_csv_row(out, COLUMNS)?;
                types.iter().try_for_each(|sum| write_csv_row(out, cells(sum).iter().map(|c| &**c)))
            }
            Format::Text => {
                let width = types.iter().map(|sum| sum.name.len()).max().unwrap_or(0);
                let line = |cells: &[String]| {
                    let numbers = cells[1..].iter().map(|cell| format!(" {cell:>10}"));
                    format!("{:width$}{}", cells[0], numbers.collect::<String>())
                };
                writeln!(out, "{}", paint(style::HEADING, &line(&COLUMNS.map(str::to_owned))))?;
                types.iter().try_for_each(|sum| writeln!(out, "{}", line(&cells(sum))))?;
                writeln!(out, "\n{}", self.sentence())
            }
        }
    }
}
