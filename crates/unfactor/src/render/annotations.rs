//! Findings as the lines that GitHub Actions and MSBuild pick out of a build's output.

use std::io::{self, Write};
use std::path::Path;

use unfactor_analysis::finding::Place;
use unfactor_analysis::{Finding, Severity, Skipped};

use super::style::Harmless;

fn open(findings: &[Finding]) -> impl Iterator<Item = &Finding> {
    findings.iter().filter(|finding| finding.suppressed.is_none())
}

pub fn github(out: &mut dyn Write, findings: &[Finding], skipped: &[Skipped]) -> io::Result<()> {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property =
        |text: &str| Harmless(&data(text).replace(':', "%3A").replace(',', "%2C")).to_string();
    for finding in open(findings) {
        let Place { file, start, end, .. } = &finding.place;
        let level =
            if finding.severity == Severity::Note { "notice" } else { finding.severity.name() };
        write!(out, "::{level} file={},line={},endLine={}", property(file), start.line, end.line)?;
        if start.line == end.line {
            write!(out, ",col={},endColumn={}", start.column, end.column)?;
        }
        let fix = finding.fix.as_ref().map(|fix| format!("\nFix: {}", fix.title));
        let message = data(&format!("{}{}", finding.message, fix.unwrap_or_default()));
        writeln!(out, ",title=unfactor {}::{}", finding.rule.name, Harmless(&message))?;
    }
    for Skipped { file, reason } in skipped {
        let (file, reason) = (property(file), data(reason));
        let reason = Harmless(&reason);
        writeln!(out, "::warning file={file},title=unfactor::not fully analysed: {reason}")?;
    }
    out.flush()
}

/// Paths are absolute, since MSBuild would take others to start at the project's folder.
pub fn msbuild(
    out: &mut dyn Write,
    findings: &[Finding],
    skipped: &[Skipped],
    root: Option<&Path>,
) -> io::Result<()> {
    let origin = |file: &str| {
        let path = root.and_then(|root| std::path::absolute(root.join(file)).ok());
        Harmless(&path.unwrap_or_else(|| file.into()).to_string_lossy()).to_string()
    };
    for finding in open(findings) {
        let Place { file, start, end, .. } = &finding.place;
        let level =
            if finding.severity == Severity::Note { "info" } else { finding.severity.name() };
        let place = format!("{},{},{},{}", start.line, start.column, end.line, end.column);
        let (rule, message) = (finding.rule.name, Harmless(&finding.message));
        writeln!(out, "{}({place}): {level} {rule}: {message}", origin(file))?;
    }
    for Skipped { file, reason } in skipped {
        writeln!(out, "{}: warning not-analysed: {}", origin(file), Harmless(reason))?;
    }
    out.flush()
}
