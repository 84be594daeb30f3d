//! Decides what each changed line is. A line folds only if every token on it is explained.

mod carried;
mod explained;
mod hints;
mod imports;
mod reduced;
mod survey;
mod unchanged;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Chunk, Class, Member, Pair, Side, SourceFile, Span, lists, words};

use self::survey::Survey;
use crate::diff::{Diff, FileDiff, LineKind, Mark, OldLines};
use crate::judge::Case;

/// One version of a changed file.
struct Page<'a> {
    side: Side,
    file: &'a SourceFile,
    changed: BTreeSet<u32>,
    /// The lines with a token that is not explained.
    shown: BTreeSet<u32>,
    /// For the shown lines of code that moved, the lines that they were.
    against: BTreeMap<u32, OldLines>,
    tokens: Vec<Span>,
    comments: Vec<Span>,
    /// The lines that hold code.
    code: FxHashSet<u32>,
}

impl<'a> Page<'a> {
    fn new(side: Side, file: &'a SourceFile, diff: &FileDiff) -> Self {
        let tokens = unfactor_lang::tokens(file);
        Page {
            side,
            file,
            changed: diff.changed_lines(side).collect(),
            shown: BTreeSet::new(),
            against: BTreeMap::new(),
            code: tokens.iter().flat_map(|token| file.lines().lines(*token)).collect(),
            tokens,
            comments: file.front_end.comments(&file.text),
        }
    }

    /// The chunks that lie on a line, each with its class.
    fn chunks_on(&self, line: Span) -> impl Iterator<Item = (Class<'a>, &'a Chunk)> {
        self.file.all_classes().flat_map(move |class| {
            let from = class.chunks().partition_point(|chunk| chunk.span.end <= line.start);
            let here = class.chunks()[from..].iter().take_while(move |c| c.span.overlaps(line));
            here.map(move |chunk| (class, chunk))
        })
    }

    fn touches(&self, span: Span) -> bool {
        self.changed.range(self.file.lines().lines(span)).next().is_some()
    }

    fn show(&mut self, span: Span) {
        self.shown.extend(self.file.lines().lines(span));
    }

    fn text(&self, line: u32) -> &'a str {
        self.file.source(self.file.lines().span_of(line).unwrap_or_default())
    }

    /// Whether a line holds a directive that matters: a condition wherever it stands, or a new one.
    fn has_directive(&self, line: u32, is_new: bool) -> bool {
        let library = self.file.profile().library;
        let mut names =
            self.comments_on(line).filter_map(|text| words::split(text.strip_prefix('#')?).next());
        names.any(|name| {
            lists(library.conditional_directives, name)
                || is_new && !lists(library.inert_directives, name)
        })
    }

    /// The parts of comments that lie on a line.
    fn comments_on(&self, line: u32) -> impl Iterator<Item = &'a str> {
        let whole = self.file.lines().span_of(line).unwrap_or_default();
        let from = self.comments.partition_point(|comment| comment.end <= whole.start);
        let file = self.file;
        let clip = move |c: &Span| {
            file.source(Span { start: c.start.max(whole.start), end: c.end.min(whole.end) }).trim()
        };
        self.comments[from..].iter().take_while(move |comment| comment.start <= whole.end).map(clip)
    }
}

/// The place in the diff of each changed source file, by its path.
struct FileIndex<'a>(Pair<FxHashMap<&'a str, usize>>);

impl<'a> FileIndex<'a> {
    fn new(pages: &[Pair<Option<Page<'a>>>]) -> Self {
        FileIndex(Pair::from_fn(|side| {
            let known = pages.iter().enumerate();
            known
                .filter_map(|(at, pair)| Some((pair[side].as_ref()?.file.path.as_str(), at)))
                .collect()
        }))
    }

    fn of(&self, side: Side, file: &SourceFile) -> Option<usize> {
        self.0[side].get(file.path.as_str()).copied()
    }

    fn of_both(&self, members: Pair<Member<'_>>) -> Option<Pair<usize>> {
        Pair::from_fn(|side| self.of(side, members[side].file())).transpose()
    }
}

pub(crate) fn mark(case: &Case<'_, '_>, diff: &mut Diff) {
    let sources = Pair::from_fn(|side| {
        let sound = case.versions.matching.files(side).iter().filter(|file| file.problem.is_none());
        sound.map(|file| (file.path.as_str(), *file)).collect::<FxHashMap<_, _>>()
    });
    let page = |file: &FileDiff, side: Side| {
        let source = sources[side].get(file.path(side).filter(|_| file.is_source())?)?;
        Some(Page::new(side, source, file))
    };
    let mut pages: Vec<_> =
        diff.files.iter().map(|file| Pair::from_fn(|side| page(file, side))).collect();
    let surveys = Pair::from_fn(|side| Survey::new(case, side));
    for pair in &mut pages {
        let files = pair.as_ref().map(|page| page.as_ref().map(|page| page.file));
        for page in [&mut pair.before, &mut pair.after].into_iter().flatten() {
            let survey = &surveys[page.side];
            explained::find_unexplained(case, survey, page);
            imports::find_unexplained(case, survey, page, files[page.side.other()]);
        }
    }
    let files = FileIndex::new(&pages);
    reduced::find_unexplained(case, &files, &mut pages);
    carried::align(case, &files, &mut pages);
    let changed_comments = Pair::from_fn(|side| {
        let pages = pages.iter().filter_map(|pair| pair[side].as_ref());
        pages
            .flat_map(|page| page.changed.iter().flat_map(|line| page.comments_on(*line)))
            .collect::<FxHashSet<_>>()
    });
    let hints = hints::Hints::new(case);
    for (file, pair) in diff.files.iter_mut().zip(&pages) {
        for page in [&pair.before, &pair.after].into_iter().flatten() {
            let other = pair[page.side.other()].as_ref();
            let marks = marks(&hints, page, other, &changed_comments[page.side.other()]);
            marks.into_iter().for_each(|(line, mark)| file.mark(page.side, line, mark));
        }
    }
    unchanged::mark(case, diff);
}

/// `moved` are the comments on the other version's changed lines.
fn marks<'a>(
    hints: &hints::Hints<'_, 'a>,
    page: &Page<'a>,
    other: Option<&Page<'a>>,
    moved: &FxHashSet<&str>,
) -> BTreeMap<u32, Mark> {
    let squeezed =
        |page: &Page<'a>, line: u32| page.text(line).split_whitespace().collect::<String>();
    let reindented: FxHashSet<_> = other
        .iter()
        .flat_map(|other| other.changed.iter().map(|line| squeezed(other, *line)))
        .collect();
    let (mut marks, mut bare) = (BTreeMap::new(), Vec::new());
    for &line in &page.changed {
        let has_new_comment =
            page.comments_on(line).any(|comment| !comment.is_empty() && !moved.contains(comment));
        let mark = match page.code.contains(&line) {
            _ if page.shown.contains(&line) || page.has_directive(line, has_new_comment) => {
                Mark { against: page.against.get(&line).cloned(), ..Mark::default() }
            }
            _ if has_new_comment => Mark::new(LineKind::Comment),
            true => hints.mark(page, line, reindented.contains(&squeezed(page, line))),
            false => {
                bare.push(line);
                continue;
            }
        };
        marks.insert(line, mark);
    }
    // A comment that only moved, or a blank line, goes with the code below it or else above it.
    for run in bare.chunk_by(|line, next| line + 1 == *next).rev() {
        for &line in run.iter().rev() {
            let neighbour: Option<&Mark> = marks.get(&(line + 1)).or(marks.get(&(run[0] - 1)));
            let is_comment = page.comments_on(line).next().is_some();
            let mark = match neighbour {
                Some(folded) if folded.kind.folds() => folded.clone(),
                _ if is_comment => Mark::new(LineKind::Comment),
                Some(shown) => Mark::new(shown.kind),
                None => Mark::new(LineKind::Formatting),
            };
            marks.insert(line, mark);
        }
    }
    marks
}
