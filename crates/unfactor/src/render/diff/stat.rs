//! How much of each file folds, and how much is left to read.

use std::cmp::Reverse;
use std::io::{self, Write};

use unfactor_analysis::diff::{Diff, FileDiff, Status};
use unfactor_ir::Side;

use crate::render::count;
use crate::render::style::{self, Harmless, paint};

/// The indices of the files, those with most left to read first.
pub fn reading_order(diff: &Diff) -> Vec<usize> {
    let mut order: Vec<_> = (0..diff.files.len()).collect();
    order.sort_by_cached_key(|&at| {
        Reverse((diff.files[at].counts().left(), diff.files[at].has_edits()))
    });
    order
}

pub fn write(out: &mut dyn Write, diff: &Diff) -> io::Result<()> {
    if diff.files.is_empty() {
        return Ok(());
    }
    writeln!(out, "{}", paint(style::HEADING, "  left  folded  file"))?;
    for file in reading_order(diff).into_iter().map(|index| &diff.files[index]) {
        let counts = file.counts();
        let (left, folded) = match file.is_text() {
            true => (format!("{:>6}", counts.left()), format!("{:>8}", counts.folded)),
            false => (format!("{:>6}", "bin"), format!("{:>8}", "-")),
        };
        let left = paint(if file.has_edits() { style::HEADING } else { style::FAINT }, &left);
        let remark = if file.problem.is_some() { " (not fully analysed)" } else { "" };
        writeln!(out, "{left}{}  {}{remark}", paint(style::FOLD, &folded), Harmless(&name(file)))?;
    }
    writeln!(out, "{}", sentence(diff))
}

pub fn sentence(diff: &Diff) -> String {
    let counts = || diff.files.iter().map(FileDiff::counts);
    let (left, folded) = counts().fold((0, 0), |sum, c| (sum.0 + c.left(), sum.1 + c.folded));
    let share = (100 * folded).checked_div(left + folded).unwrap_or(0);
    let (files, left) = (count(diff.files.len(), "file"), count(left, "line"));
    format!("{files}: {left} left to read, {folded} folded ({share}%)")
}

/// `src/{old => new}/Order.java`, as git abbreviates a rename.
fn name(file: &FileDiff) -> String {
    if file.status() != Status::Renamed {
        return file.name().to_owned();
    }
    let [old, new] = Side::BOTH.map(|side| file.path(side).unwrap_or_default().split('/'));
    let (old, new): (Vec<_>, Vec<_>) = (old.collect(), new.collect());
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tails = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = tails.take_while(|(a, b)| a == b).count();
    let [from, to] = [&old, &new].map(|names| names[head..names.len() - tail].join("/"));
    let middle = format!("{{{from} => {to}}}");
    [&new[..head], &[middle.as_str()], &new[new.len() - tail..]].concat().join("/")
}
