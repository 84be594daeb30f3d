//! A file's diff in reading order, for the terminal and the page alike.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;
use unfactor_ir::{Pair, Side};
use unfactor_lang::Mode;

use super::{Diff, FileDiff, Hunk, LineKind, LineRange, Mark, OldLines};

/// The blocks of a file cover each line of both its versions once, in order.
#[derive(Debug, Clone)]
pub enum Block<'a> {
    Same(Hunk),
    /// Unchanged lines whose meaning changed.
    Affected(Hunk, &'a Mark),
    Shown(Shown<'a>),
    Fold(Fold<'a>),
    /// Old lines that are shown where their code went, at this path and line.
    Elsewhere(Hunk, &'a str, u32),
}

#[derive(Debug, Clone)]
pub struct Shown<'a> {
    pub lines: Hunk,
    /// Old lines from another place, to compare the new ones with. `lines` then has no old ones.
    pub against: Option<Excerpt<'a>>,
    pub hint: Option<&'a str>,
}

/// Lines of a file's before version.
#[derive(Debug, Clone)]
pub struct Excerpt<'a> {
    pub file: &'a FileDiff,
    pub lines: Range<u32>,
}

impl<'a> Excerpt<'a> {
    pub fn texts(&self) -> Vec<&'a str> {
        let source = self.file.documents.before.as_ref().and_then(|old| old.source(Mode::Outline));
        let text = |line| Some(source?.source(source?.lines().span_of(line)?));
        self.lines.clone().map(|line| text(line).unwrap_or_default()).collect()
    }
}

#[derive(Debug, Clone)]
pub struct Fold<'a> {
    pub lines: Hunk,
    pub hint: &'a str,
    pub refactorings: Vec<usize>,
}

const SHORT_FOLD_LINES: u32 = 2;
const FORMATTING: &str = "formatting";

impl Block<'_> {
    pub fn lines(&self) -> &Hunk {
        match self {
            Block::Same(lines) | Block::Affected(lines, _) | Block::Elsewhere(lines, ..) => lines,
            Block::Shown(Shown { lines, .. }) | Block::Fold(Fold { lines, .. }) => lines,
        }
    }
}

impl Diff {
    /// The blocks of each file. Folds whose mark `unfold` picks are shown.
    pub fn blocks<'a>(&'a self, unfold: &dyn Fn(&Mark) -> bool) -> Vec<Vec<Block<'a>>> {
        let moves = self.moves();
        let (mut arrivals, mut departures) = (Moves::default(), Moves::default());
        for moved in &moves {
            arrivals.entry((moved.to.name(), moved.line)).or_insert(moved);
            for line in moved.from.lines.clone() {
                departures.entry((moved.from.file.name(), line)).or_insert(moved);
            }
        }
        let (arrivals, departures) = (&arrivals, &departures);
        let blocks_of = |file: &'a FileDiff| {
            Cutter { file, arrivals, departures, unfold, at: Pair::new(1, 1), blocks: vec![] }.cut()
        };
        self.files.iter().map(blocks_of).collect()
    }

    /// The shown ranges whose old lines are in another hunk.
    fn moves(&self) -> Vec<Move<'_>> {
        let mut moves = Vec::new();
        for (to, hunk) in self.files.iter().flat_map(|f| f.hunks().iter().map(move |h| (f, h))) {
            for range in to.ranges_in(Side::After, hunk.after.clone()) {
                if let Some(OldLines { file, start, end }) = &range.mark.against
                    && !range.mark.kind.folds()
                    && let Some(file) = self.file(Side::Before, file)
                    && (1..=file.line_count(Side::Before)).contains(end)
                    && !(std::ptr::eq(file, to) && hunk.before.contains(start))
                {
                    let from = Excerpt { file, lines: (*start).max(1)..end + 1 };
                    moves.push(Move { from, to, line: range.start });
                }
            }
        }
        moves
    }
}

struct Move<'a> {
    from: Excerpt<'a>,
    to: &'a FileDiff,
    line: u32,
}

/// By the name of a file and a line of it.
type Moves<'a, 'm> = FxHashMap<(&'a str, u32), &'m Move<'a>>;

/// Neighbouring lines of one version that are displayed alike.
struct Run<'a> {
    length: u32,
    display: Display<'a>,
    hint: Option<&'a str>,
}

enum Display<'a> {
    Shown,
    Folded(Vec<usize>),
    Arrived(Excerpt<'a>),
    Departed(&'a str, u32),
}

struct Cutter<'a, 'm> {
    file: &'a FileDiff,
    arrivals: &'m Moves<'a, 'm>,
    departures: &'m Moves<'a, 'm>,
    unfold: &'m dyn Fn(&Mark) -> bool,
    /// The first line of each version that is in no block yet.
    at: Pair<u32>,
    blocks: Vec<Block<'a>>,
}

impl<'a> Cutter<'a, '_> {
    fn cut(mut self) -> Vec<Block<'a>> {
        for hunk in self.file.hunks() {
            self.unchanged_until(hunk.after.start);
            let mut runs = Pair::from_fn(|side| self.runs(side, hunk[side].clone()));
            open_short_hunk(&mut runs);
            self.interleave(runs);
        }
        self.unchanged_until(self.file.line_count(Side::After) + 1);
        self.blocks
    }

    fn take(&mut self, lengths: Pair<u32>) -> Hunk {
        let lines = Pair::from_fn(|side| self.at[side]..self.at[side] + lengths[side]);
        self.at = lines.as_ref().map(|lines| lines.end);
        lines
    }

    fn unchanged_until(&mut self, end: u32) {
        while self.at.after < end {
            let marks = [Side::After, Side::Before].map(|s| self.file.mark_of(s, self.at[s]));
            let edit = marks.into_iter().flatten().find(|mark| mark.kind == LineKind::Edit);
            let line = self.take(Pair::new(1, 1));
            match (self.blocks.last_mut(), edit) {
                (Some(Block::Same(lines)), None) => extend(lines, &line),
                (Some(Block::Affected(lines, last)), Some(mark)) if *last == mark => {
                    extend(lines, &line);
                }
                (_, None) => self.blocks.push(Block::Same(line)),
                (_, Some(mark)) => self.blocks.push(Block::Affected(line, mark)),
            }
        }
    }

    fn runs(&self, side: Side, lines: Range<u32>) -> VecDeque<Run<'a>> {
        let mut runs: VecDeque<Run<'a>> = VecDeque::new();
        for range in self.file.ranges_in(side, lines) {
            for line in range.start..=range.end {
                let run = self.run_of(&range, line);
                if !runs.back_mut().is_some_and(|last| last.absorb(&run, line > range.start)) {
                    open_short_fold(&mut runs, &run);
                    join_departures(&mut runs, &run);
                    if !runs.back_mut().is_some_and(|last| last.absorb(&run, false)) {
                        runs.push_back(run);
                    }
                }
            }
        }
        runs
    }

    fn run_of(&self, range: &LineRange<'a>, line: u32) -> Run<'a> {
        let mark = range.mark;
        let arrived = || self.arrivals.get(&(self.file.name(), range.start));
        let departed = || self.departures.get(&(self.file.name(), line));
        let display = match range.side {
            _ if mark.kind.folds() && (self.unfold)(mark) => Display::Shown,
            _ if mark.kind.folds() => Display::Folded(mark.refactorings.clone()),
            Side::After
                if mark.against.is_some()
                    && let Some(moved) = arrived() =>
            {
                Display::Arrived(moved.from.clone())
            }
            Side::Before if let Some(moved) = departed() => {
                Display::Departed(moved.to.name(), moved.line)
            }
            _ => Display::Shown,
        };
        let hint = mark.hint.as_deref();
        let unnamed = (mark.kind == LineKind::Refactoring).then_some("refactoring");
        Run { length: 1, display, hint: hint.or(unnamed) }
    }

    /// Sets shown lines against shown lines, and a fold against the fold that it became.
    fn interleave(&mut self, mut runs: Pair<VecDeque<Run<'a>>>) {
        loop {
            let taken = match (runs.before.front(), runs.after.front()) {
                (None, None) => return,
                (Some(old), Some(new)) if old.pairs_with(new) => Pair::new(true, true),
                (Some(old), Some(_)) if matches!(old.display, Display::Shown) => {
                    Pair::new(false, true)
                }
                (old, _) => Pair::new(old.is_some(), old.is_none()),
            };
            let heads = Pair::from_fn(|side| runs[side].pop_front_if(|_| taken[side]));
            let lines = self.take(heads.as_ref().map(|run| run.as_ref().map_or(0, |r| r.length)));
            let mut heads = heads.after.into_iter().chain(heads.before);
            let Some(mut run) = heads.next() else { return };
            if let Some(old) = heads.next() {
                run.merge(&old);
            }
            self.blocks.push(run.into_block(lines));
        }
    }
}

impl<'a> Run<'a> {
    /// Takes in the next line, if it is displayed alike. Formatting joins any fold.
    fn absorb(&mut self, next: &Run<'a>, same_range: bool) -> bool {
        let hints_agree = self.hint.zip(next.hint).is_none_or(|(one, other)| one == other);
        let alike = match (&self.display, &next.display) {
            (Display::Shown, Display::Shown) => true,
            (Display::Folded(_), Display::Folded(_)) => hints_agree,
            (Display::Arrived(_), Display::Arrived(_)) => same_range,
            (Display::Departed(a, at), Display::Departed(b, bt)) => a == b && at <= bt,
            _ => false,
        };
        if alike {
            self.length += next.length;
            self.merge(next);
        }
        alike
    }

    fn is_short_fold(&self) -> bool {
        matches!(self.display, Display::Folded(_)) && self.length <= SHORT_FOLD_LINES
    }

    fn merge(&mut self, other: &Run<'a>) {
        self.hint = self.hint.or(other.hint);
        if let (Display::Folded(own), Display::Folded(more)) = (&mut self.display, &other.display) {
            own.extend(more);
            own.sort_unstable();
            own.dedup();
        }
    }

    fn pairs_with(&self, new: &Run<'a>) -> bool {
        match (&self.display, &new.display) {
            (Display::Shown, Display::Shown) => true,
            (Display::Folded(old_causes), Display::Folded(new_causes)) => {
                self.hint.zip(new.hint).is_none_or(|(one, other)| one == other)
                    || old_causes.iter().any(|cause| new_causes.contains(cause))
            }
            _ => false,
        }
    }

    fn into_block(self, lines: Hunk) -> Block<'a> {
        let hint = self.hint;
        match self.display {
            Display::Shown => Block::Shown(Shown { lines, against: None, hint }),
            Display::Arrived(old) => Block::Shown(Shown { lines, against: Some(old), hint }),
            Display::Departed(path, line) => Block::Elsewhere(lines, path, line),
            Display::Folded(refactorings) => {
                Block::Fold(Fold { lines, hint: hint.unwrap_or(FORMATTING), refactorings })
            }
        }
    }
}

/// A short fold between shown lines saves no reading, and would tear them apart.
fn open_short_fold<'a>(runs: &mut VecDeque<Run<'a>>, next: &Run<'a>) {
    let is_shown = |run: &Run<'_>| matches!(run.display, Display::Shown);
    let is_between = is_shown(next) && runs.iter().nth_back(1).is_some_and(is_shown);
    if is_between
        && let Some(fold) = runs.pop_back_if(|run| run.is_short_fold())
        && let Some(shown) = runs.back_mut()
    {
        shown.length += fold.length;
    }
}

/// Nor do short folds alone beside shown lines, which may be their other version.
fn open_short_hunk(runs: &mut Pair<VecDeque<Run<'_>>>) {
    let all = || runs.before.iter().chain(&runs.after);
    let is_shown = |run: &Run<'_>| matches!(run.display, Display::Shown);
    if all().any(is_shown) && all().all(|run| is_shown(run) || run.is_short_fold()) {
        for side in Side::BOTH {
            let length = runs[side].iter().map(|run| run.length).sum();
            let hint = runs[side].iter().filter(|run| is_shown(run)).find_map(|run| run.hint);
            let whole = Run { length, display: Display::Shown, hint };
            runs[side] = (length > 0).then_some(whole).into_iter().collect();
        }
    }
}

/// The lines between two edits of code that went to one place went there too.
fn join_departures<'a>(runs: &mut VecDeque<Run<'a>>, next: &Run<'a>) {
    let is_between = match (runs.iter().nth_back(1).map(|run| &run.display), &next.display) {
        (Some(Display::Departed(a, at)), Display::Departed(b, bt)) => a == b && at <= bt,
        _ => false,
    };
    let is_moved_along =
        |run: &mut Run<'_>| matches!(&run.display, Display::Folded(causes) if causes.len() <= 1);
    if is_between
        && let Some(fold) = runs.pop_back_if(is_moved_along)
        && let Some(departed) = runs.back_mut()
    {
        departed.length += fold.length;
    }
}

fn extend(lines: &mut Hunk, next: &Hunk) {
    lines.before.end = next.before.end;
    lines.after.end = next.after.end;
}
