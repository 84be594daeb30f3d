//! The folded diff in a terminal. What is not folded looks as it does in git.

mod header;
mod layout;
pub mod stat;

use std::io::{self, Write};
use std::ops::Range;

use rustc_hash::FxHashMap;
use unfactor_analysis::Mode;
use unfactor_analysis::diff::{Block, Diff, FileDiff, Fold, Hunk, Mark, Shown};
use unfactor_ir::{Pair, Side};

pub use header::notes;
pub use layout::Layout;

use self::layout::Line;
use super::style::{self, Harmless, paint};
use super::words;

/// Where git, too, cuts the name of the code around a hunk.
const LONGEST_HEADING: usize = 80;

pub struct Options<'a> {
    pub layout: Layout,
    pub context: u32,
    pub unfold: &'a dyn Fn(&Mark) -> bool,
}

pub fn write(out: &mut dyn Write, diff: &Diff, options: &Options<'_>) -> io::Result<()> {
    for (file, blocks) in diff.files.iter().zip(diff.blocks(options.unfold)) {
        header::write(out, file, blocks.iter().any(is_shown))?;
        write_lines(out, file, &blocks, Pair::new(0, 0), options)?;
    }
    Ok(())
}

/// The hunks and folds of one file. `offsets` is added to line numbers, for a file that is an excerpt.
pub fn write_lines(
    out: &mut dyn Write,
    file: &FileDiff,
    blocks: &[Block<'_>],
    offsets: Pair<u32>,
    options: &Options<'_>,
) -> io::Result<()> {
    let rows = rows(blocks, options.context);
    let lines = Pair::from_fn(|side| lines_of(file, side));
    let mut writer = FileWriter { out, file, lines, offsets, layout: options.layout };
    let mut start = 0;
    for run in visibility(&rows, options.context).chunk_by(|a, b| a == b) {
        let rows = &rows[start..start + run.len()];
        if run[0] {
            writer.hunk(rows)?
        } else {
            writer.hidden(rows)?
        }
        start += run.len();
    }
    Ok(())
}

fn is_shown(block: &Block<'_>) -> bool {
    matches!(block, Block::Shown(_) | Block::Affected(..))
}

pub fn lines_of(file: &FileDiff, side: Side) -> Vec<&str> {
    file.text(side).split_terminator('\n').collect()
}

/// The lines with these numbers, which count from 1.
pub fn part<'s, 'a>(lines: &'s [&'a str], numbers: &Range<u32>) -> &'s [&'a str] {
    &lines[numbers.start as usize - 1..numbers.end as usize - 1]
}

/// The blocks, with unchanged lines that could be context each on its own.
fn rows<'a>(blocks: &[Block<'a>], context: u32) -> Vec<Block<'a>> {
    let mut rows = Vec::new();
    for block in blocks {
        let Block::Same(lines) = block else {
            rows.push(block.clone());
            continue;
        };
        let length = lines.after.len() as u32;
        let (head, tail) = (length.min(context), length.saturating_sub(context));
        let cuts: Vec<u32> = (0..=head).chain(tail.max(head + 1)..=length).collect();
        let piece = |cut: &[u32]| lines.as_ref().map(|all| all.start + cut[0]..all.start + cut[1]);
        rows.extend(cuts.windows(2).map(|cut| Block::Same(piece(cut))));
    }
    rows
}

fn visibility(rows: &[Block<'_>], context: u32) -> Vec<bool> {
    let mut visible = vec![false; rows.len()];
    for (index, _) in rows.iter().enumerate().filter(|(_, row)| is_shown(row)) {
        let last = index.saturating_add(context as usize).min(rows.len() - 1);
        visible[index.saturating_sub(context as usize)..=last].fill(true);
    }
    visible
}

struct FileWriter<'a> {
    out: &'a mut dyn Write,
    file: &'a FileDiff,
    lines: Pair<Vec<&'a str>>,
    offsets: Pair<u32>,
    layout: Layout,
}

impl FileWriter<'_> {
    fn hunk(&mut self, rows: &[Block<'_>]) -> io::Result<()> {
        let (first, last) = (rows[0].lines(), rows[rows.len() - 1].lines());
        let lines = Pair::from_fn(|side| {
            first[side].start + self.offsets[side]..last[side].end + self.offsets[side]
        });
        let heading = rows.iter().find(|row| !matches!(row, Block::Same(_)));
        let heading = heading.and_then(|row| self.heading(row.lines(), lines.after.start));
        let heading = heading.map(|text| format!(" {text}")).unwrap_or_default();
        writeln!(self.out, "{}{}", paint(style::NAME, &hunk_header(&lines)), Harmless(&heading))?;
        rows.iter().try_for_each(|row| match row {
            Block::Same(lines) => self.unchanged(lines, ' '),
            Block::Affected(lines, mark) => {
                self.remark(mark.hint.as_deref().unwrap_or("unchanged, but its meaning changed"))?;
                self.unchanged(lines, '!')
            }
            Block::Shown(shown) => self.shown(shown),
            Block::Fold(_) | Block::Elsewhere(..) => self.hidden(std::slice::from_ref(row)),
        })
    }

    /// The first line of the declaration that `lines` are in, unless the hunk shows it.
    fn heading(&self, lines: &Hunk, first_shown: u32) -> Option<String> {
        let source = self.file.documents.after.as_ref()?.source(Mode::Outline)?;
        let index = source.lines();
        let line = lines.after.start;
        let chunk = source.all_classes().find_map(|class| {
            let above = class.chunks().partition_point(|c| *index.lines(c.span).end() < line);
            class.chunks().get(above).filter(|chunk| index.line(chunk.span.start) <= line)
        })?;
        let name = index.line(chunk.head_end.saturating_sub(1).max(chunk.span.start));
        let text = self.lines.after.get(name as usize - 1).filter(|_| name < first_shown)?;
        Some(text.trim().chars().take(LONGEST_HEADING).collect())
    }

    /// One line for each hint among the folds of `rows`.
    fn hidden(&mut self, rows: &[Block<'_>]) -> io::Result<()> {
        let mut groups: Vec<(String, Vec<&Hunk>)> = Vec::new();
        let mut by_hint = FxHashMap::default();
        for row in rows {
            let hint = match row {
                Block::Fold(Fold { hint, .. }) => (*hint).to_owned(),
                Block::Elsewhere(_, path, line) => {
                    format!("moved and edited, shown at {path}:{line}")
                }
                _ => continue,
            };
            let at = *by_hint.entry(hint.clone()).or_insert_with(|| {
                groups.push((hint, Vec::new()));
                groups.len() - 1
            });
            groups[at].1.push(row.lines());
        }
        groups.iter().try_for_each(|(hint, places)| {
            let (hint, extent) = (format!("⋯ {hint}"), extent(places));
            writeln!(self.out, "{} {}", paint(style::FOLD, &hint), paint(style::FAINT, &extent))
        })
    }

    fn remark(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "{}", paint(style::REMARK, &format!("↳ {text}")))
    }

    fn unchanged(&mut self, lines: &Hunk, sign: char) -> io::Result<()> {
        for numbers in lines.before.clone().zip(lines.after.clone()) {
            let numbers = Pair::new(numbers.0, numbers.1);
            let line = Pair::from_fn(|side| Line {
                sign,
                number: numbers[side] + self.offsets[side],
                ..line(self.file, side, numbers[side], self.lines[side][numbers[side] as usize - 1])
            });
            self.layout.unchanged(self.out, line)?;
        }
        Ok(())
    }

    fn shown(&mut self, shown: &Shown<'_>) -> io::Result<()> {
        let (mut files, mut numbers) = (Pair::new(self.file, self.file), shown.lines.clone());
        let mut remarks = Vec::from_iter(shown.hint.map(str::to_owned));
        let mut elsewhere = None;
        if let Some(old) = &shown.against {
            (files.before, numbers.before) = (old.file, old.lines.clone());
            elsewhere = Some(old.texts());
            let path = old.file.path(Side::Before).unwrap_or_default();
            remarks.push(format!("against {path}:{}", old.lines.start));
        }
        if !remarks.is_empty() {
            self.remark(&remarks.join("; "))?;
        }
        let in_place = Pair::from_fn(|side| part(&self.lines[side], &shown.lines[side]));
        let texts = Pair::new(elsewhere.as_deref().unwrap_or(in_place.before), in_place.after);
        let comparison = words::compare(texts);
        let lines = Pair::from_fn(|side| {
            let parts = numbers[side].clone().zip(texts[side]).zip(&comparison.emphasis[side]);
            let with_emphasis = parts.map(|((number, text), emphasis)| Line {
                emphasis,
                number: number + self.offsets[side],
                ..line(files[side], side, number, text)
            });
            with_emphasis.collect()
        });
        self.layout.changed(self.out, &lines, &comparison.rows)
    }
}

fn line<'a>(file: &FileDiff, side: Side, number: u32, text: &'a str) -> Line<'a> {
    let is_unended = number == file.line_count(side) && !file.text(side).ends_with('\n');
    Line {
        sign: if side == Side::Before { '-' } else { '+' },
        number,
        text,
        emphasis: &[],
        is_unended,
    }
}

/// `@@ -10,7 +10,8 @@`.
pub fn hunk_header(lines: &Hunk) -> String {
    let Pair { before, after } = lines.as_ref().map(|lines| match lines.len() {
        0 => format!("{},0", lines.start - 1),
        1 => lines.start.to_string(),
        length => format!("{},{length}", lines.start),
    });
    format!("@@ -{before} +{after} @@")
}

/// `(-3 +4, line 12)`.
fn extent(places: &[&Hunk]) -> String {
    let total = |side| places.iter().map(|lines| lines[side].len()).sum::<usize>();
    let (old, new) = (total(Side::Before), total(Side::After));
    let start = places[0][if new == 0 { Side::Before } else { Side::After }].start;
    let sizes = [(old, '-'), (new, '+')].into_iter().filter(|(size, _)| *size > 0);
    let sizes: Vec<_> = sizes.map(|(size, sign)| format!("{sign}{size}")).collect();
    match places.len() {
        1 => format!("({} at line {start})", sizes.join(" ")),
        number => format!("({} in {number} places from line {start})", sizes.join(" ")),
    }
}
