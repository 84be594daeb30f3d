//! Lines of a diff, one below the other or side by side.

use std::io::{self, Write};
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use unfactor_ir::Pair;
use unicode_width::UnicodeWidthChar;

use crate::render::style::{self, Harmless, paint};

const TAB_WIDTH: usize = 4;
/// A line number, a space and a sign.
const GUTTER: usize = 7;
const NARROWEST_PANE: usize = 16;
const UNENDED: &str = "\\ No newline at end of file";

#[derive(Clone, Copy)]
pub enum Layout {
    Unified,
    SideBySide { width: usize },
}

pub(super) struct Line<'a> {
    pub sign: char,
    pub number: u32,
    pub text: &'a str,
    pub emphasis: &'a [Range<usize>],
    /// It is the file's last, and has no line end.
    pub is_unended: bool,
}

impl Layout {
    pub(super) fn unchanged(self, out: &mut dyn Write, line: Pair<Line<'_>>) -> io::Result<()> {
        match self {
            Layout::Unified => line.after.write(out),
            Layout::SideBySide { width } => write_row(out, line.as_ref().map(Some), width),
        }
    }

    pub(super) fn changed(
        self,
        out: &mut dyn Write,
        lines: &Pair<Vec<Line<'_>>>,
        rows: &[Pair<Option<usize>>],
    ) -> io::Result<()> {
        match self {
            Layout::Unified => {
                lines.before.iter().chain(&lines.after).try_for_each(|l| l.write(out))
            }
            Layout::SideBySide { width } => rows.iter().try_for_each(|row| {
                write_row(out, Pair::from_fn(|side| row[side].map(|at| &lines[side][at])), width)
            }),
        }
    }
}

impl Line<'_> {
    fn style(&self) -> Style {
        match self.sign {
            '-' => AnsiColor::Red.on_default(),
            '+' => AnsiColor::Green.on_default(),
            '!' => style::WARNING,
            _ => Style::new(),
        }
    }

    fn pieces(&self) -> Vec<(Style, &str)> {
        let (mut pieces, mut done) = (Vec::new(), 0);
        for range in self.emphasis {
            pieces.push((self.style(), &self.text[done..range.start]));
            pieces.push((self.style().invert(), &self.text[range.clone()]));
            done = range.end;
        }
        pieces.push((self.style(), &self.text[done..]));
        pieces.retain(|(_, text)| !text.is_empty());
        pieces
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}", paint(self.style(), &self.sign.to_string()))?;
        self.pieces()
            .into_iter()
            .try_for_each(|(style, text)| write!(out, "{}", paint(style, text)))?;
        writeln!(out)?;
        if self.is_unended { writeln!(out, "{UNENDED}") } else { Ok(()) }
    }

    /// Its rows in a pane, each with its width. A long line wraps: nothing is ever cut off.
    fn wrapped(&self, pane: usize) -> Vec<(String, usize)> {
        let (number, sign) = (format!("{:>5}", self.number), self.sign.to_string());
        let mut row = format!("{} {}", paint(style::FAINT, &number), paint(self.style(), &sign));
        let (mut rows, mut column) = (Vec::new(), 0);
        let unended = self.is_unended.then_some([(Style::new(), " "), (style::FAINT, UNENDED)]);
        for (style, text) in self.pieces().into_iter().chain(unended.into_iter().flatten()) {
            row += &style.to_string();
            for c in Harmless(text).to_string().chars() {
                let width = c.width().unwrap_or(TAB_WIDTH - column % TAB_WIDTH);
                if GUTTER + column + width > pane {
                    rows.push((format!("{row}{style:#}"), GUTTER + column));
                    (row, column) = (format!("{:GUTTER$}{style}", ""), 0);
                }
                if c == '\t' {
                    row += &" ".repeat(width)
                } else {
                    row.push(c)
                }
                column += width;
            }
            row += &format!("{style:#}");
        }
        rows.push((row, GUTTER + column));
        rows
    }
}

fn write_row(out: &mut dyn Write, lines: Pair<Option<&Line<'_>>>, width: usize) -> io::Result<()> {
    let pane = (width.saturating_sub(2) / 2).max(NARROWEST_PANE);
    let cells = lines.map(|line| line.map(|line| line.wrapped(pane)).unwrap_or_default());
    let blank = (String::new(), 0);
    (0..cells.before.len().max(cells.after.len())).try_for_each(|row| {
        let Pair { before, after } = cells.as_ref().map(|rows| rows.get(row).unwrap_or(&blank));
        let (padding, rule) = (" ".repeat(pane - before.1), paint(style::FAINT, " │"));
        writeln!(out, "{}{padding}{rule}{}", before.0, after.0)
    })
}
