//! `unfactor explain`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::json;
use unfactor_analysis::merge::MERGE_RULES;
use unfactor_analysis::{RULES, Rule};

use crate::Outcome;
use crate::output::Console;
use crate::render::json;
use crate::render::style::{self, paint};
use crate::settings::rule_named;

#[derive(Args)]
pub struct Explain {
    /// A rule of check or check-merge, such as missing-return [default: list those of check]
    #[arg(value_parser = any_rule_named)]
    rule: Option<&'static Rule>,
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

fn any_rule_named(name: &str) -> Result<&'static Rule, String> {
    MERGE_RULES.iter().copied().find(|rule| rule.name == name).map_or_else(|| rule_named(name), Ok)
}

impl Explain {
    pub fn run(self, console: Console) -> Result<Outcome> {
        let rules = self.rule.as_ref().map_or(RULES, std::slice::from_ref);
        let out = &mut console.text();
        match (self.format, self.rule) {
            (Format::Text, Some(rule)) => write_page(out, rule)?,
            (Format::Text, None) => {
                let width = rules.iter().map(|rule| rule.name.len()).max().unwrap_or(0);
                for Rule { name, summary, .. } in rules {
                    writeln!(out, "{}  {summary}", paint(style::NAME, &format!("{name:width$}")))?;
                }
            }
            (Format::Json, _) => {
                let page =
                    |r: &&Rule| json!({"name": r.name, "summary": r.summary, "page": r.page});
                json::write(out, &json!({"rules": rules.iter().map(page).collect::<Vec<_>>()}))?;
            }
            (Format::Markdown, _) => write_catalogue(out, rules)?,
        }
        out.flush()?;
        Ok(Outcome::Clean)
    }
}

fn write_page(out: &mut dyn Write, rule: &Rule) -> io::Result<()> {
    writeln!(out, "{}: {}\n", paint(style::HEADING, rule.name), rule.summary)?;
    let mut in_code = false;
    for line in rule.page.trim().lines() {
        match line {
            _ if line.starts_with("```") => in_code = !in_code,
            _ if in_code => writeln!(out, "    {}", paint(style::NAME, line))?,
            _ => writeln!(out, "{line}")?,
        }
    }
    Ok(())
}

/// The manual's page of rules.
fn write_catalogue(out: &mut dyn Write, rules: &[&Rule]) -> io::Result<()> {
    writeln!(out, "# The rules of `check`\n")?;
    writeln!(out, "`unfactor explain --format markdown` prints this page.\n")?;
    writeln!(out, "| Rule | What goes wrong |\n|---|---|")?;
    for Rule { name, summary, .. } in rules {
        writeln!(out, "| [`{name}`](#{name}) | {summary} |")?;
    }
    rules.iter().try_for_each(|rule| writeln!(out, "\n## {}\n\n{}", rule.name, rule.page.trim()))
}
