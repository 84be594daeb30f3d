//! Which words differ between old and new lines, and which line answers to which.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};
use unfactor_ir::{Pair, Side, words};

/// Longer blocks are rewrites, in which highlights would be noise.
const MOST_LINES_COMPARED: usize = 400;
/// A line answers to another if they share this much of the shorter one.
const SHARED_PERCENT: usize = 40;

pub struct Comparison {
    /// Indices of lines that stand side by side. Each line is in one row, in order.
    pub rows: Vec<Pair<Option<usize>>>,
    /// For each line, the bytes to highlight.
    pub emphasis: Pair<Vec<Vec<Range<usize>>>>,
}

struct Word {
    line: usize,
    bytes: Range<usize>,
}

pub fn compare(lines: Pair<&[&str]>) -> Comparison {
    let mut emphasis = lines.map(|lines| vec![Vec::new(); lines.len()]);
    let lengths = lines.map(<[_]>::len);
    if lengths.either(|length| length == 0 || length > MOST_LINES_COMPARED) {
        return Comparison { rows: rows(&[], lengths), emphasis };
    }
    let words = lines.map(split);
    let text = |side: Side| words[side].iter().map(move |w| &lines[side][w.line][w.bytes.clone()]);
    let mut input = InternedInput::default();
    input.update_before(text(Side::Before));
    input.update_after(text(Side::After));
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);

    let mut kept: Pair<Vec<&Word>> = Pair::default();
    let mut sizes = lengths.map(|length| vec![0; length]);
    for side in Side::BOTH {
        for (index, word) in (0..).zip(&words[side]) {
            sizes[side][word.line] += word.bytes.len();
            match if side == Side::Before { diff.is_removed(index) } else { diff.is_added(index) } {
                true => highlight(&mut emphasis[side][word.line], word, lines[side][word.line]),
                false => kept[side].push(word),
            }
        }
    }
    let links = links(&kept, &sizes);
    for side in Side::BOTH {
        let unlinked = (0..lengths[side]).filter(|&line| links.iter().all(|l| l[side] != line));
        unlinked.for_each(|line| emphasis[side][line].clear());
    }
    Comparison { rows: rows(&links, lengths), emphasis }
}

/// Identifiers, numbers and single signs. White space is no word.
fn split(lines: &[&str]) -> Vec<Word> {
    let mut found = Vec::new();
    for (line, text) in lines.iter().enumerate() {
        let mut start = 0;
        for run in
            text.as_bytes().chunk_by(|&a, &b| words::is_word_byte(a) && words::is_word_byte(b))
        {
            if !run[0].is_ascii_whitespace() {
                found.push(Word { line, bytes: start..start + run.len() });
            }
            start += run.len();
        }
    }
    found
}

fn highlight(ranges: &mut Vec<Range<usize>>, word: &Word, text: &str) {
    match ranges.last_mut() {
        Some(last) if text[last.end..word.bytes.start].trim().is_empty() => {
            last.end = word.bytes.end
        }
        _ => ranges.push(word.bytes.clone()),
    }
}

/// The pairs of lines that share enough words, in order. A wrapped line is in several.
fn links(kept: &Pair<Vec<&Word>>, sizes: &Pair<Vec<usize>>) -> Vec<Pair<usize>> {
    let matches = kept.before.iter().zip(&kept.after);
    let matches: Vec<_> =
        matches.map(|(a, b)| (Pair::new(a.line, b.line), a.bytes.len())).collect();
    let linked = matches.chunk_by(|a, b| a.0 == b.0).filter(|run| {
        let (lines, shared) = (run[0].0, run.iter().map(|(_, size)| size).sum::<usize>());
        100 * shared >= SHARED_PERCENT * sizes.before[lines.before].min(sizes.after[lines.after])
    });
    linked.map(|run| run[0].0).collect()
}

fn rows(links: &[Pair<usize>], lengths: Pair<usize>) -> Vec<Pair<Option<usize>>> {
    let (mut rows, mut next) = (Vec::new(), Pair::new(0, 0));
    for link in links.iter().chain([&lengths]) {
        if link != &lengths && Side::BOTH.iter().any(|&side| link[side] < next[side]) {
            continue;
        }
        let mut gaps = Pair::from_fn(|side| next[side]..link[side]);
        let gap_rows = std::iter::repeat_with(|| Pair::new(gaps.before.next(), gaps.after.next()));
        rows.extend(gap_rows.take_while(|row| row.either(|line| line.is_some())));
        rows.extend((link != &lengths).then(|| link.map(Some)));
        next = link.map(|line| line + 1);
    }
    rows
}
