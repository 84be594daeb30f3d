//! `unfactor detect`.

use std::io::Write;

use anyhow::Result;
use clap::{Args, ValueEnum};
use unfactor_analysis::Wanted;
use unfactor_repo::Files;

use crate::Outcome;
use crate::input::{ChangeArgs, TypeArgs};
use crate::output::Console;
use crate::render::json::{self, CommitJson, Project};
use crate::render::style::Links;
use crate::render::{markdown, refactorings};

#[derive(Args)]
pub struct Detect {
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    types: TypeArgs,
    /// Only name the refactorings; do not judge whether they preserve behaviour
    #[arg(long)]
    no_verdicts: bool,
    #[command(flatten)]
    change: ChangeArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

impl Detect {
    pub fn run(self, console: Console) -> Result<Outcome> {
        let input = self.change.load(Files::Sources)?;
        let mut report =
            input.analyse(Wanted { verdicts: !self.no_verdicts, ..Wanted::default() })?;
        self.types.narrow(&mut report);
        match self.format {
            Format::Text => {
                let mut out = console.text();
                if report.refactorings.is_empty() {
                    writeln!(out, "No refactorings found.")?;
                }
                refactorings::write(&mut out, &report.refactorings, &Links::new(&input), "")?;
                out.flush()?;
                console.warn_skipped(&report.skipped);
            }
            Format::Json => {
                let project = input.repository().map(Project::new).unwrap_or_default();
                let parent = input.base().map(|base| base.id.to_string());
                let commits = [CommitJson { parent, ..project.commit(input.commit(), &report) }];
                let result = json::Detection { commits: &commits, skipped: &report.skipped };
                json::write(&mut console.data(), &result)?;
            }
            Format::Markdown => markdown::write(&mut console.data(), &report)?,
        }
        Ok(Outcome::Clean)
    }
}
