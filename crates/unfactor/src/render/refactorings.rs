//! The list of refactorings for people: by level, with related ones combined.

use std::collections::BTreeMap;
use std::io::{self, Write};

use unfactor_analysis::{Level, RefactoringReport, Verdict};
use unfactor_ir::Side;

use super::style::{self, Harmless, Links, paint};

/// More parts of one type than this are counted, not listed.
const PARTS_LISTED: usize = 3;

/// A refactoring with those that follow from it, as indices into the report's list.
#[derive(serde::Serialize)]
pub struct Family {
    pub head: usize,
    pub parts: Vec<usize>,
}

/// The families of each level, in order of place.
pub fn grouped(all: &[RefactoringReport]) -> BTreeMap<Level, Vec<Family>> {
    let mut parts: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, refactoring) in all.iter().enumerate() {
        let head = refactoring.part_of.filter(|&head| all[head].part_of.is_none());
        parts.entry(head.unwrap_or(index)).or_default().extend(head.map(|_| index));
    }
    let mut levels: BTreeMap<Level, Vec<Family>> = BTreeMap::new();
    for (head, parts) in parts {
        levels.entry(all[head].level()).or_default().push(Family { head, parts });
    }
    for families in levels.values_mut() {
        families.sort_by_key(|f| all[f.head].place().map(|at| (&at.file_path, at.start_line)));
    }
    levels
}

pub fn heading(level: Level) -> &'static str {
    match level {
        Level::Package => "Packages",
        Level::Class => "Classes",
        Level::Method => "Methods",
        Level::Variable => "Variables",
    }
}

/// A family's parts: those worth a line each, and how many there are of each other type.
pub fn split_parts<'a>(
    family: &Family,
    all: &'a [RefactoringReport],
) -> (Vec<&'a RefactoringReport>, Vec<(&'a str, usize)>) {
    let mut by_type: BTreeMap<&str, Vec<&RefactoringReport>> = BTreeMap::new();
    for part in family.parts.iter().map(|&index| &all[index]) {
        by_type.entry(&part.type_name).or_default().push(part);
    }
    let (mut listed, mut counted) = (Vec::new(), Vec::new());
    for (name, parts) in by_type {
        let is_notable = |part: &&RefactoringReport| {
            part.verdict == Some(Verdict::Changed) || part.verdict > all[family.head].verdict
        };
        let (notable, plain): (Vec<_>, Vec<_>) = parts.into_iter().partition(is_notable);
        listed.extend(notable);
        match plain.len() {
            0..=PARTS_LISTED => listed.extend(plain),
            number => counted.push((name, number)),
        }
    }
    (listed, counted)
}

pub fn write(
    out: &mut dyn Write,
    all: &[RefactoringReport],
    links: &Links,
    indent: &str,
) -> io::Result<()> {
    for (level, families) in grouped(all) {
        writeln!(out, "{indent}{}", paint(style::HEADING, heading(level)))?;
        for family in families {
            write_one(out, &all[family.head], links, &format!("{indent}  "))?;
            let (listed, counted) = split_parts(&family, all);
            for part in listed {
                write_one(out, part, links, &format!("{indent}    + "))?;
            }
            for (name, number) in counted {
                writeln!(out, "{indent}    + {} × {number}", paint(style::NAME, name))?;
            }
        }
    }
    Ok(())
}

fn write_one(
    out: &mut dyn Write,
    refactoring: &RefactoringReport,
    links: &Links,
    lead: &str,
) -> io::Result<()> {
    let name = paint(style::NAME, &refactoring.type_name);
    write!(out, "{lead}{name}  {}", Harmless(&refactoring.summary))?;
    if let Some(verdict) = refactoring.verdict {
        write!(out, "  {}", paint(style::of_verdict(verdict), &format!("[{}]", verdict.name())))?;
    }
    if let Some(at) = refactoring.place() {
        let side =
            if refactoring.right_side_locations.is_empty() { Side::Before } else { Side::After };
        let place = format!("{}:{}", links.path_in(side, &at.file_path), at.start_line);
        write!(out, "  {}", paint(style::FAINT, &place))?;
    }
    writeln!(out)?;
    match &refactoring.reason {
        Some(reason) => writeln!(out, "{:1$}  {2}", "", lead.len(), Harmless(reason)),
        None => Ok(()),
    }
}
