//! `unfactor log`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use unfactor_repo::{Mined, Repository, Selection, Walk, parse_date};

use crate::Outcome;
use crate::input::{CacheArgs, TypeArgs};
use crate::output::Console;
use crate::render::count;
use crate::render::log::{Format, LogWriter};

#[derive(Args)]
pub struct Log {
    #[arg(long, default_value = "text")]
    format: Format,
    /// Write to FILE, commit by commit
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Sum up by type, and list nothing
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    types: TypeArgs,
    /// Only name the refactorings; do not judge whether they preserve behaviour
    #[arg(long)]
    no_verdicts: bool,
    #[command(flatten)]
    cache: CacheArgs,
    #[command(flatten)]
    commits: CommitArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Choosing the commits")]
struct CommitArgs {
    /// As for git log: REV, ^REV, A..B or A...B [default: HEAD]
    #[arg(value_name = "RANGE")]
    revisions: Vec<String>,
    /// Start from every branch and tag
    #[arg(long)]
    all: bool,
    /// Read more revisions from standard input; unless one is a range, they are the commits
    #[arg(long)]
    stdin: bool,
    /// Take the commits named, and not their ancestors
    #[arg(long, conflicts_with = "all", requires = "revisions")]
    no_walk: bool,
    /// Stop after N commits
    #[arg(short = 'n', long, value_name = "N")]
    max_count: Option<usize>,
    /// Include merge commits, each against its first parent
    #[arg(long)]
    merges: bool,
    /// Compare each commit with this parent, counted from 0
    #[arg(long, value_name = "N", default_value = "0", requires = "no_walk")]
    parent_index: usize,
    /// Follow only the first parent of a merge
    #[arg(long)]
    first_parent: bool,
    /// Only commits made at or after DATE
    #[arg(long, visible_alias = "after", value_name = "DATE", value_parser = parse_date)]
    since: Option<i64>,
    /// Only commits made at or before DATE
    #[arg(long, visible_alias = "before", value_name = "DATE", value_parser = parse_date)]
    until: Option<i64>,
    /// Only commits whose author's name or address holds TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    author: Vec<String>,
    /// Oldest first
    #[arg(long)]
    reverse: bool,
    /// Only commits and refactorings that touch these paths
    #[arg(last = true, value_name = "PATH")]
    paths: Vec<String>,
}

impl CommitArgs {
    fn selection(&self, repository: &Repository) -> Result<Selection> {
        let mut revisions = self.revisions.clone();
        if self.stdin {
            let text = io::read_to_string(io::stdin()).context("cannot read standard input")?;
            revisions.extend(text.split_whitespace().map(str::to_owned));
        }
        let is_range = |revision: &String| {
            revision.contains("..") || revision.starts_with('^') || revision.ends_with("^!")
        };
        Ok(Selection {
            exact: (self.no_walk || self.stdin) && !self.all && !revisions.iter().any(is_range),
            walk: Walk { revisions, all: self.all, first_parent: self.first_parent },
            merges: self.merges,
            limit: self.max_count,
            since: self.since,
            until: self.until,
            authors: self.author.clone(),
            paths: repository.path_filter(&self.paths)?,
        })
    }
}

impl Log {
    pub fn run(self, console: Console) -> Result<Outcome> {
        let repository = Repository::open(Path::new("."))?;
        let selection = self.commits.selection(&repository)?;
        let mut commits = repository.select(&selection)?;
        if self.commits.reverse {
            commits.reverse();
        }
        let mut database = self.cache.open(&repository)?;
        database.take_notices().iter().for_each(|notice| console.warn(notice));

        let mut writer = LogWriter::new(self.out(console)?, self.format, self.stats, &repository)?;
        let progress = progress_bar(commits.len(), console);
        let (parent, verdicts, mut failed) = (self.commits.parent_index, !self.no_verdicts, 0);
        let emit = |mut mined: Mined| -> Result<()> {
            match &mut mined.report {
                Ok(report) => {
                    report.retain_paths(&|path| selection.paths.accepts(path));
                    self.types.narrow(report);
                }
                Err(_) => failed += 1,
            }
            match writer.prints(&mined) && self.output.is_none() && console.is_terminal() {
                true => progress.suspend(|| writer.commit(&mined))?,
                false => writer.commit(&mined)?,
            }
            progress.inc(1);
            Ok(())
        };
        let result = repository.mine(&commits, parent, verdicts, &mut database, emit);
        progress.finish_and_clear();
        result?;
        writer.finish()?;
        database.take_notices().iter().for_each(|notice| console.warn(notice));
        if failed > 0 {
            console.warn(&format!("{} could not be analysed", count(failed, "commit")));
        }
        Ok(Outcome::Clean)
    }

    fn out(&self, console: Console) -> Result<Box<dyn Write>> {
        let Some(path) = &self.output else {
            let is_text = self.format == Format::Text;
            return Ok(if is_text { Box::new(console.text()) } else { Box::new(console.data()) });
        };
        let file =
            File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(match self.format {
            Format::Text => Box::new(BufWriter::new(anstream::StripStream::new(file))),
            _ => Box::new(BufWriter::new(file)),
        })
    }
}

/// It is drawn only if standard error is a terminal.
fn progress_bar(commits: usize, console: Console) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} commits, {eta} left");
    match style {
        Ok(style) if !console.quiet => ProgressBar::new(commits as u64).with_style(style),
        _ => ProgressBar::hidden(),
    }
}
