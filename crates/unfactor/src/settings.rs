//! `unfactor.toml`: what a project wants of `check`.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use clap::ValueEnum;
use serde::Deserialize;
use unfactor_analysis::{Finding, RULES, Rule, Severity};
use unfactor_repo::PathPatterns;

pub const FILE_NAME: &str = "unfactor.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub fail_on: Option<FailOn>,
    pub strict: bool,
    exclude: PathPatterns,
    generated: PathPatterns,
    rules: BTreeMap<RuleName, RuleLevel>,
}

/// The least severity that makes `check` exit with 1.
#[derive(Clone, Copy, Default, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    Note,
    #[default]
    Warning,
    Error,
    Never,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RuleLevel {
    Off,
    Note,
    Warning,
    Error,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct RuleName(String);

impl TryFrom<String> for RuleName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        rule_named(&name).map(|_| RuleName(name))
    }
}

pub fn rule_named(name: &str) -> Result<&'static Rule, String> {
    RULES.iter().copied().find(|rule| rule.name == name).ok_or_else(|| {
        let names: Vec<_> = RULES.iter().map(|rule| rule.name).collect();
        format!("unknown rule `{name}`; the rules are {}", names.join(", "))
    })
}

fn is_inside(path: &Path, root: &Path) -> bool {
    path.canonicalize()
        .is_ok_and(|path| root.canonicalize().is_ok_and(|root| path.starts_with(root)))
}

impl FailOn {
    pub fn is_reached_by(self, severity: Severity) -> bool {
        match self {
            FailOn::Note => true,
            FailOn::Warning => severity >= Severity::Warning,
            FailOn::Error => severity == Severity::Error,
            FailOn::Never => false,
        }
    }
}

impl Settings {
    /// Those in a project's root folder, or the defaults if it has none.
    pub fn of_project(root: &Path) -> Result<Self> {
        let path = root.join(FILE_NAME);
        match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Settings::default()),
            // An error quotes the file, so a checked-out link must not choose what is read.
            Ok(metadata) if metadata.is_symlink() && !is_inside(&path, root) => {
                bail!(
                    "{} is a link that leads out of the project; name it with --config",
                    path.display()
                )
            }
            _ => Settings::read(&path),
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
        Settings::parse(&name, &text)
    }

    pub fn parse(name: &str, text: &str) -> Result<Self> {
        toml::from_str(text).map_err(|error| anyhow!("{name}: {error}"))
    }

    /// Drops and regrades findings as the project asks.
    pub fn apply(&self, findings: &mut Vec<Finding>) {
        findings.retain_mut(|finding| {
            finding
                .fix
                .take_if(|fix| fix.edits.iter().any(|edit| self.generated.matches(&edit.file)));
            finding.severity = match self.rules.get(&RuleName(finding.rule.name.to_owned())) {
                Some(RuleLevel::Off) => return false,
                Some(RuleLevel::Note) => Severity::Note,
                Some(RuleLevel::Warning) => Severity::Warning,
                Some(RuleLevel::Error) => Severity::Error,
                None => finding.severity,
            };
            !self.ignores(&finding.place.file)
        });
    }

    pub fn ignores(&self, path: &str) -> bool {
        self.exclude.matches(path) || self.generated.matches(path)
    }
}
