//! The list of refactorings as Markdown, for a comment on a pull request.

use std::io::{self, Write};

use unfactor_analysis::{RefactoringReport, Report};

use super::count;
use super::refactorings::{grouped, heading, split_parts};
use super::style::Harmless;

pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let all = &report.refactorings;
    writeln!(out, "### {}", count(all.len(), "refactoring"))?;
    for (level, families) in grouped(all) {
        writeln!(out, "\n#### {}\n", heading(level))?;
        for family in families {
            writeln!(out, "- {}", item(&all[family.head]))?;
            let (listed, counted) = split_parts(&family, all);
            for part in listed {
                writeln!(out, "  - {}", item(part))?;
            }
            for (name, number) in counted {
                writeln!(out, "  - **{name}** × {number}")?;
            }
        }
    }
    if !report.skipped.is_empty() {
        writeln!(out, "\n#### Not fully analysed\n")?;
    }
    for skipped in &report.skipped {
        writeln!(out, "- {}: {}", code(&skipped.file), code(&skipped.reason))?;
    }
    out.flush()
}

fn item(refactoring: &RefactoringReport) -> String {
    let mut item = format!("**{}** {}", refactoring.type_name, code(&refactoring.summary));
    if let Some(at) = refactoring.place() {
        item += &format!(" at {}", code(&format!("{}:{}", at.file_path, at.start_line)));
    }
    if let Some(verdict) = refactoring.verdict {
        item += &format!(": *{}*", verdict.name());
    }
    if let Some(reason) = &refactoring.reason {
        item += &format!(", {}", code(reason));
    }
    item
}

/// A code span, in which hosts see no markup, mentions or links.
fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{gap}{}{gap}{fence}", Harmless(text))
}

/// `text` with a backslash before whatever Markdown would read as markup.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if "\\`*_[]<>&|~#!".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c == '\n' { ' ' } else { c });
    }
    escaped
}
