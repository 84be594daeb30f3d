//! `unfactor check`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use unfactor_analysis::{Change, Finding, RULES, Report, Wanted};
use unfactor_repo::{Endpoint, Files, Versions};

use crate::Outcome;
use crate::fixing::Plan;
use crate::input::{ChangeArgs, Input, Origin};
use crate::output::{self, Console};
use crate::render::style::Links;
use crate::render::{annotations, findings, json, sarif};
use crate::settings::{FailOn, Settings};

#[derive(Args)]
pub struct Check {
    #[arg(long, default_value = "text")]
    format: Format,
    /// Apply the fixes to the files on disk
    #[arg(long)]
    fix: bool,
    /// With --fix: print a patch, and change nothing
    #[arg(long, requires = "fix", conflicts_with = "format")]
    dry_run: bool,
    /// No change of behaviour was meant: warn of every edit inside refactored code
    #[arg(long)]
    strict: bool,
    /// The least severity that gives exit status 1 [default: warning]
    #[arg(long, value_name = "SEVERITY")]
    fail_on: Option<FailOn>,
    /// Read the settings from FILE [default: unfactor.toml in the project's root]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    change: ChangeArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Github,
    Msbuild,
}

impl Check {
    pub fn run(self, console: Console) -> Result<Outcome> {
        let input = self.change.load(Files::Sources)?;
        let settings = match &self.config {
            Some(path) => Settings::read(path)?,
            None => input.settings()?,
        };
        let strict = self.strict || settings.strict;
        let check = |change: &Change| {
            let mut report =
                input.report(change, Wanted { findings: true, strict, ..Wanted::default() })?;
            settings.apply(&mut report.findings);
            report.skipped.retain(|skipped| !settings.ignores(&skipped.file));
            Ok(report)
        };
        let fail_on = self.fail_on.or(settings.fail_on).unwrap_or_default();
        let outcome = |report: &Report| {
            let mut open = report.findings.iter().filter(|finding| finding.suppressed.is_none());
            Outcome::findings_if(open.any(|finding| fail_on.is_reached_by(finding.severity)))
        };
        let report = check(&input.change)?;
        if !self.fix {
            output::unless_pipe_closed(self.write(&input, &input.change, &report, &[], console))?;
            return Ok(outcome(&report));
        }

        let root = input.root().context("a bare repository has no files to fix")?;
        let plan = Plan::new(&input.change, &report, root, &check)?;
        plan.refused.iter().for_each(|path| console.error(&refusal(&input, path)));
        if self.dry_run {
            output::unless_pipe_closed(plan.write_patch(&mut console.data()))?;
            console.warn_skipped(&report.skipped);
            return Ok(outcome(&report));
        }
        plan.write()?;
        let (change, left) = plan.result.as_ref().map_or((&input.change, &report), |(c, r)| (c, r));
        output::unless_pipe_closed(self.write(&input, change, left, &plan.fixed, console))?;
        if input.is_on_disk() || plan.fixed.is_empty() {
            return Ok(outcome(left));
        }
        // What was checked still has the slips, and a hook must not let it through.
        console.warn("the fixes are in the work tree only; stage them with `git add`");
        Ok(outcome(&report))
    }

    fn write(
        &self,
        input: &Input,
        change: &Change,
        report: &Report,
        fixed: &[Finding],
        console: Console,
    ) -> io::Result<()> {
        let (Report { findings: found, skipped, .. }, links) = (report, Links::new(input));
        match self.format {
            Format::Text => {
                console.warn_skipped(skipped);
                let mut out = console.text();
                findings::write(&mut out, change, report, fixed, &links)?;
                out.flush()
            }
            Format::Json => json::write(&mut console.data(), &json::check(report, fixed)),
            Format::Sarif => sarif::write(&mut console.data(), found, RULES, skipped),
            Format::Github => annotations::github(&mut console.data(), found, skipped),
            Format::Msbuild => {
                annotations::msbuild(&mut console.data(), found, skipped, input.root())
            }
        }
    }
}

fn refusal(input: &Input, path: &str) -> String {
    let cause = match input.origin {
        Origin::Git(_, Versions { after: Endpoint::Index, .. }) => {
            "it has unstaged changes. Stage or stash them first"
        }
        _ => "the file on disk is not the version that was checked",
    };
    format!("{path} was not fixed: {cause}.")
}
