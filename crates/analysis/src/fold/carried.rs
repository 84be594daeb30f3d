//! Sets code that was moved and also edited against its old lines, as if it had stayed in place.

use std::ops::RangeInclusive;

use imara_diff::{Algorithm, InternedInput};
use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_flow::{Cause, Difference};
use unfactor_ir::{Kind, Node, Pair, Side, Span};
use unfactor_resolve::Site;

use super::{FileIndex, Page};
use crate::diff::OldLines;
use crate::judge::Case;

/// A line of one version, by the index of its file in the diff.
type Line = (Side, usize, u32);

/// Code in its old place and in its new one.
struct Passage {
    files: Pair<usize>,
    spans: Pair<Span>,
    /// It is a whole member, so that any change of a condition or order shows in its own text.
    is_whole: bool,
}

/// Lines that are the same in both places stop being shown, unless a difference lies on them. The
/// others learn which old lines they replace.
pub(super) fn align<'a>(
    case: &Case<'_, 'a>,
    files: &FileIndex<'a>,
    pages: &mut [Pair<Option<Page<'a>>>],
) {
    let blamed = blamed_lines(case, files);
    let (mut kept, mut edited, mut changes) = (FxHashSet::default(), FxHashSet::default(), vec![]);
    for passage in passages(case, files) {
        let both = Pair::from_fn(|side| pages[passage.files[side]][side].as_ref());
        let Some(both) = both.transpose() else { continue };
        let line = |side: Side, number: u32| (side, passage.files[side], number);
        for (lines, is_equal) in compare(both, passage.spans) {
            let is_sure = |side: Side| {
                lines[side].clone().all(|number| {
                    holds_line(both[side], passage.spans[side], number)
                        && blamed
                            .get(&line(side, number))
                            .is_none_or(|own| passage.is_whole && !own)
                })
            };
            let is_kept = is_equal && Side::BOTH.into_iter().all(is_sure);
            for side in Side::BOTH {
                let set = if is_kept { &mut kept } else { &mut edited };
                set.extend(lines[side].clone().map(|number| line(side, number)));
            }
            changes.extend((!is_kept).then_some((passage.files, lines)));
        }
    }
    for &(side, file, number) in kept.difference(&edited) {
        pages[file][side].iter_mut().for_each(|page| _ = page.shown.remove(&number));
    }
    changes.into_iter().for_each(|(files, lines)| set_against(pages, files, lines));
}

fn passages<'a>(case: &Case<'_, 'a>, files: &FileIndex<'a>) -> Vec<Passage> {
    let is_compared = |differences: &[Difference<'a>]| {
        !differences.is_empty() && differences.iter().all(|d| d.cause != Cause::Limit)
    };
    let mut found = Vec::new();
    for comparison in case.residue.comparisons.iter().filter(|c| is_compared(&c.differences)) {
        let members = comparison.members.map(Site::of);
        let has_moved = |files: &Pair<usize>| {
            members.before.kind() != Kind::Class
                && (files.before != files.after
                    || !case.versions.same_class(members.map(Site::class)))
        };
        if let Some(files) = files.of_both(comparison.members).filter(has_moved) {
            found.push(Passage { files, spans: members.map(Site::span), is_whole: true });
        }
        for extraction in case.versions.extractions_in(comparison.members) {
            let is_here = comparison.inlined[extraction.side].contains(&extraction.method);
            if let Some(files) = files.of_both(extraction.ends()).filter(|_| is_here) {
                let heads = extraction.statements.iter().map(|statements| statements.map(head));
                found.extend(heads.map(|spans| Passage { files, spans, is_whole: false }));
            }
        }
    }
    found
}

/// A statement, or its first lines if it holds others.
pub(super) fn head(statement: Node<'_>) -> Span {
    let inner = statement.subtree().find(|node| node.kind() == Kind::Block);
    let whole = statement.span();
    Span { end: inner.map_or(whole.end, |block| block.span().start.max(whole.start) + 1), ..whole }
}

/// The lines on which differences lie, each with whether one is about the line itself rather than
/// about when it runs.
fn blamed_lines<'a>(case: &Case<'_, 'a>, files: &FileIndex<'a>) -> FxHashMap<Line, bool> {
    let mut blamed: FxHashMap<Line, bool> = FxHashMap::default();
    for (difference, side) in case.residue.differences().flat_map(|d| Side::BOTH.map(|s| (d, s))) {
        let Some(site) = difference.uses[side].or(difference.sites[side]) else { continue };
        let Some(file) = files.of(side, site.file()) else { continue };
        let is_own = match difference.cause {
            Cause::Condition | Cause::Order | Cause::Scope(_) | Cause::Unguarded => false,
            // Values of different statements are rivals only because an edit lies between them.
            Cause::Value => {
                let uses = difference.uses.map(|site| site?.statement());
                !site.kind().is_function()
                    && uses.transpose().is_none_or(|uses| uses.same(Site::source))
            }
            _ => true,
        };
        for number in site.file().lines().lines(head(site.node)) {
            *blamed.entry((side, file, number)).or_default() |= is_own;
        }
    }
    blamed
}

/// Whether all the text of a line lies in `span`.
fn holds_line(page: &Page<'_>, span: Span, number: u32) -> bool {
    let (whole, text) = (page.file.lines().span_of(number).unwrap_or_default(), page.text(number));
    let start = whole.start + (text.len() - text.trim_start().len()) as u32;
    span.contains(Span { start, end: start + text.trim().len() as u32 })
}

/// A line diff that ignores indentation: each equal pair of lines, and each pair of runs between.
fn compare(pages: Pair<&Page<'_>>, spans: Pair<Span>) -> Vec<(Pair<RangeInclusive<u32>>, bool)> {
    let numbers = Pair::from_fn(|side| pages[side].file.lines().lines(spans[side]));
    let texts = |side: Side| numbers[side].clone().map(move |line| pages[side].text(line).trim());
    let mut input = InternedInput::default();
    input.update_before(texts(Side::Before));
    input.update_after(texts(Side::After));
    let first = numbers.as_ref().map(|lines| *lines.start());
    let ends = Pair::new(input.before.len(), input.after.len()).map(|end| end as u32..end as u32);
    let diff = imara_diff::Diff::compute(Algorithm::Histogram, &input);
    let (mut parts, mut done) = (Vec::new(), Pair::new(0, 0));
    for hunk in diff.hunks().map(|hunk| Pair::new(hunk.before, hunk.after)).chain([ends]) {
        for step in 0..hunk.before.start - done.before {
            let line = Pair::from_fn(|side| first[side] + done[side] + step);
            parts.push((line.map(|line| line..=line), true));
        }
        let lines = |side: Side| first[side] + hunk[side].start..=first[side] + hunk[side].end - 1;
        parts.push((Pair::from_fn(lines), false));
        done = hunk.map(|lines| lines.end);
    }
    parts
}

fn set_against(
    pages: &mut [Pair<Option<Page<'_>>>],
    files: Pair<usize>,
    lines: Pair<RangeInclusive<u32>>,
) {
    let Some(both) = Pair::from_fn(|side| pages[files[side]][side].as_ref()).transpose() else {
        return;
    };
    let runs = Pair::from_fn(|side| {
        let is_shown =
            |line: &u32| both[side].shown.contains(line) && both[side].changed.contains(line);
        let shown: Vec<_> = lines[side].clone().filter(is_shown).collect();
        let runs = shown.chunk_by(|line, next| line + 1 == *next);
        runs.map(|run| (run[0], run[run.len() - 1])).collect::<Vec<_>>()
    });
    let file = both.before.file.path.clone();
    let (Some(page), Some(&(_, last))) = (&mut pages[files.after].after, runs.before.last()) else {
        return;
    };
    let count = runs.before.len().min(runs.after.len());
    for (at, (&(start, end), new)) in runs.before.iter().zip(&runs.after).enumerate() {
        let end = if at + 1 == count { last } else { end };
        for line in new.0..=new.1 {
            page.against.entry(line).or_insert_with(|| OldLines { file: file.clone(), start, end });
        }
    }
}
