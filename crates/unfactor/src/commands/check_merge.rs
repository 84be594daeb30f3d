//! `unfactor check-merge`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use serde::Deserialize;
use unfactor_analysis::merge::{
    ExternalAlarm, MERGE_RULES, MergeOptions, MergeReport, check_merge,
};
use unfactor_repo::Repository;
use unfactor_repo::merges::{self, GitMerge};

use crate::Outcome;
use crate::output::{self, Console};
use crate::render::style::Links;
use crate::render::{annotations, interferences, json, sarif};

#[derive(Args)]
pub struct CheckMerge {
    /// A merge commit, or two branches to merge in memory [default: the merge under way, or HEAD]
    #[arg(value_name = "REV", num_args = 0..=2)]
    revisions: Vec<String>,
    /// With two revisions: their base, as for a rebase or a cherry-pick
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// Four folders, without git
    #[arg(long, num_args = 4, value_names = ["BASE", "LEFT", "RIGHT", "MERGED"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = ["revisions", "base"])]
    dirs: Vec<PathBuf>,
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also show the alarms that were discarded, each with its reason
    #[arg(long)]
    all: bool,
    /// Discard nothing
    #[arg(long)]
    no_filter: bool,
    /// Judge the alarms of another tool, given as JSON, in place of our own
    #[arg(long, value_name = "FILE")]
    alarms: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Github,
}

impl CheckMerge {
    pub fn run(self, console: Console) -> Result<Outcome> {
        let alarms = self.alarms.as_deref().map(read_alarms).transpose()?;
        let options = MergeOptions { filter: !self.no_filter, alarms: alarms.as_deref() };
        let (report, links) = if let [base, left, right, merged] = &self.dirs[..] {
            let merge = merges::of_folders([base, left, right, merged].map(PathBuf::as_path))?;
            (check_merge(&merge, options)?, Links::below(merged))
        } else {
            let repository = Repository::open(Path::new("."))?;
            let merge = self.choose(&repository)?;
            if merge.bases.len() > 1 {
                console.warn(
                    "the branches have several merge bases; the newest tells their edits apart",
                );
            }
            let mut report = check_merge(&merge.merge, options)?;
            repository.attribute(&merge, &mut report)?;
            (report, Links::inside(repository.prefix()))
        };
        output::unless_pipe_closed(self.write(&report, &links, console))?;
        Ok(Outcome::findings_if(report.interferences.iter().any(|found| !found.discarded)))
    }

    fn choose(&self, repository: &Repository) -> Result<GitMerge> {
        ensure!(self.base.is_none() || self.revisions.len() == 2, "--base goes with two revisions");
        Ok(match &self.revisions[..] {
            [left, right] => {
                let base = self.base.as_deref().map(|base| repository.resolve(base)).transpose()?;
                repository
                    .trial_merge([repository.resolve(left)?, repository.resolve(right)?], base)?
            }
            [commit] => repository.merge_commit(&repository.resolve(commit)?)?,
            _ => match repository.merge_under_way()? {
                Some(merge) => merge,
                None => repository.merge_commit(&repository.resolve("HEAD")?)?,
            },
        })
    }

    fn write(&self, report: &MergeReport, links: &Links, console: Console) -> io::Result<()> {
        let shown = report.interferences.iter().filter(|found| self.all || !found.discarded);
        let findings = || shown.clone().filter_map(|found| found.finding()).collect::<Vec<_>>();
        match self.format {
            Format::Text => {
                console.warn_skipped(&report.skipped);
                let mut out = console.text();
                interferences::write(&mut out, report, self.all, links)?;
                out.flush()
            }
            Format::Json => json::write(&mut console.data(), report),
            Format::Sarif => {
                sarif::write(&mut console.data(), &findings(), MERGE_RULES, &report.skipped)
            }
            Format::Github => {
                annotations::github(&mut console.data(), &findings(), &report.skipped)
            }
        }
    }
}

fn read_alarms(path: &Path) -> Result<Vec<ExternalAlarm>> {
    #[derive(Deserialize)]
    struct File {
        alarms: Vec<ExternalAlarm>,
    }
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let file: File = serde_json::from_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes))
        .with_context(|| format!("{} is not a list of alarms", path.display()))?;
    for (number, alarm) in (1..).zip(&file.alarms) {
        let is_placed = !alarm.locations.is_empty()
            && alarm.locations.iter().all(|at| at.class.is_some() || at.file.is_some());
        ensure!(
            is_placed,
            "alarm {number} in {} needs locations, each with a `class` or a `file`",
            path.display()
        );
    }
    Ok(file.alarms)
}
