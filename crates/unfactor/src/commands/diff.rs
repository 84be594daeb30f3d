//! `unfactor diff` and `unfactor show`.

use std::io::Write;

use anyhow::Result;
use clap::{Args, ValueEnum};
use unfactor_analysis::diff::Mark;
use unfactor_analysis::{RefactoringType, Report, Wanted};
use unfactor_repo::{Commit, Files, Repository};

use crate::Outcome;
use crate::input::{ChangeArgs, Input, parse_type};
use crate::output::{self, Console};
use crate::page::Page;
use crate::render::diff::{self, Layout, Options, stat};
use crate::render::style::{self, Harmless, Links, paint};
use crate::render::{json, refactorings};

#[derive(Args)]
pub struct Diff {
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    change: ChangeArgs,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    view: View,
    /// The commit; a merge is compared with its first parent
    #[arg(value_name = "REV", default_value = "HEAD")]
    revision: String,
    /// Show only what touches these paths; all files are still matched
    #[arg(last = true, value_name = "PATH")]
    paths: Vec<String>,
}

#[derive(Args)]
struct View {
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    lines: LineArgs,
    /// List how many lines of each file are left and folded
    #[arg(long)]
    stat: bool,
    /// Open all folds, or those of one type, such as rename-method; may be repeated
    #[arg(long, value_name = "TYPE", num_args = 0..=1, default_missing_value = "all")]
    #[arg(value_delimiter = ',', value_parser = parse_unfold)]
    unfold: Vec<Unfold>,
    /// Exit with 1 if anything but comments is left after folding
    #[arg(long)]
    exit_code: bool,
}

/// How lines are laid out, here and in `history`.
#[derive(Args)]
pub struct LineArgs {
    /// Show N unchanged lines around each edit
    #[arg(short = 'U', long = "unified", value_name = "N", default_value = "3")]
    pub context: u32,
    /// Set the two versions next to each other
    #[arg(short = 'y', long)]
    side_by_side: bool,
    /// The width of both panes together [default: the terminal's]
    #[arg(long, value_name = "COLUMNS")]
    width: Option<u16>,
    /// Do not use git's pager
    #[arg(long)]
    no_pager: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
}

#[derive(Clone, Copy)]
enum Unfold {
    All,
    Formatting,
    Type(RefactoringType),
}

fn parse_unfold(name: &str) -> Result<Unfold, String> {
    match name {
        "all" => Ok(Unfold::All),
        "formatting" => Ok(Unfold::Formatting),
        _ => parse_type(name).map(Unfold::Type).map_err(|hint| {
            format!("{hint}\nTo open all folds of a revision, put --unfold after the revision.")
        }),
    }
}

impl LineArgs {
    pub fn pager(&self, repository: Option<&Repository>) -> Option<String> {
        if self.no_pager { None } else { output::pager(repository) }
    }

    pub fn layout(&self) -> Layout {
        match self.side_by_side {
            true => {
                Layout::SideBySide { width: self.width.map_or_else(output::width, usize::from) }
            }
            false => Layout::Unified,
        }
    }
}

impl Diff {
    pub fn run(self, console: Console) -> Result<Outcome> {
        self.view.run(&self.change.load(Files::All)?, None, console)
    }
}

impl Show {
    pub fn run(self, console: Console) -> Result<Outcome> {
        let Show { view, revision, paths } = self;
        let change = ChangeArgs { commit: Some(revision), paths, ..ChangeArgs::default() };
        let input = change.load(Files::All)?;
        view.run(&input, input.commit(), console)
    }
}

impl View {
    fn run(&self, input: &Input, commit: Option<&Commit>, console: Console) -> Result<Outcome> {
        let analyse = || input.analyse(Wanted { verdicts: true, diff: true, ..Wanted::default() });
        let (written, report) = match self.format {
            Format::Text => {
                let report = analyse()?;
                let write = |out: &mut dyn Write| self.write_text(out, input, commit, &report);
                (console.page(self.lines.pager(input.repository()), write), report)
            }
            Format::Json => {
                let report = analyse()?;
                (json::write(&mut console.data(), &json::diff(input, &report)), report)
            }
            Format::Html => {
                let (page, report) = Page::of_change(input)?;
                (console.print(page.html()?.as_bytes()), report)
            }
        };
        output::unless_pipe_closed(written)?;
        Ok(Outcome::findings_if(self.exit_code && report.diff.has_edits()))
    }

    fn write_text(
        &self,
        out: &mut dyn Write,
        input: &Input,
        commit: Option<&Commit>,
        report: &Report,
    ) -> std::io::Result<()> {
        if let Some(commit) = commit {
            write_commit(out, commit)?;
            refactorings::write(out, &report.refactorings, &Links::new(input), "")?;
            if !report.refactorings.is_empty() {
                writeln!(out)?;
            }
        }
        if self.stat {
            return stat::write(out, &report.diff);
        }
        let unfold = |mark: &Mark| self.unfold.iter().any(|unfold| unfold.opens(mark, report));
        let options =
            Options { layout: self.lines.layout(), context: self.lines.context, unfold: &unfold };
        diff::write(out, &report.diff, &options)
    }
}

impl Unfold {
    fn opens(self, mark: &Mark, report: &Report) -> bool {
        match self {
            Unfold::All => true,
            Unfold::Formatting => mark.kind == unfactor_analysis::diff::LineKind::Formatting,
            Unfold::Type(kind) => {
                mark.refactorings.iter().any(|&at| report.refactorings[at].type_name == kind.name())
            }
        }
    }
}

fn write_commit(out: &mut dyn Write, commit: &Commit) -> std::io::Result<()> {
    writeln!(out, "{}", paint(style::COMMIT, &format!("commit {}", commit.id)))?;
    if commit.parents.len() > 1 {
        let parents: Vec<_> =
            commit.parents.iter().map(|id| id.to_hex_with_len(10).to_string()).collect();
        writeln!(out, "Merge:  {} (shown against the first)", parents.join(" "))?;
    }
    writeln!(out, "Author: {} <{}>", Harmless(&commit.author), Harmless(&commit.email))?;
    writeln!(out, "Date:   {}\n", commit.date)?;
    commit.message.lines().try_for_each(|line| writeln!(out, "    {}", Harmless(line)))?;
    writeln!(out)
}
