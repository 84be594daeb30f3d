//! A file's diff, as the page's scripts take it.

use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;
use unfactor_analysis::diff::{Block, Diff, Excerpt, FileDiff, Status};
use unfactor_ir::{Pair, Side};

use crate::render::diff::{lines_of, notes, part};
use crate::render::words;

#[derive(Serialize)]
pub(super) struct FileModel<'a> {
    before: Option<&'a str>,
    after: Option<&'a str>,
    status: Status,
    key: String,
    notes: Vec<String>,
    left: usize,
    folded: usize,
    /// Whether anything is left of it, in its lines or otherwise.
    open: bool,
    /// The after version. The before version is put together from this and the blocks.
    text: &'a str,
    blocks: Vec<BlockModel<'a>>,
}

#[derive(Default, Serialize)]
struct BlockModel<'a> {
    kind: &'static str,
    /// The first line, and the one past the last.
    before: [u32; 2],
    after: [u32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
    /// The old lines, unless they are the same as the new.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    old: Vec<&'a str>,
    /// Where the old lines come from or went to, if that is another place.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<(&'a str, u32)>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    refactorings: &'a [usize],
    #[serde(flatten)]
    comparison: Option<Rows>,
}

/// Only for a block that has both old and new lines.
#[derive(Serialize)]
struct Rows {
    rows: Vec<[Option<usize>; 2]>,
    /// For each version and line, stretches of UTF-16 units.
    emphasis: [Vec<Vec<[usize; 2]>>; 2],
}

pub(super) fn models(diff: &Diff) -> Vec<serde_json::Value> {
    let blocks = diff.blocks(&|_| false);
    let model = |(file, blocks): (&FileDiff, &Vec<Block<'_>>)| {
        serde_json::json!(FileModel::new(file, blocks))
    };
    diff.files.par_iter().zip(&blocks).map(model).collect()
}

impl<'a> FileModel<'a> {
    fn new(file: &'a FileDiff, blocks: &'a [Block<'a>]) -> Self {
        let (counts, lines) = (file.counts(), Pair::from_fn(|side| lines_of(file, side)));
        let mut notes = notes(file);
        let modes =
            file.documents.as_ref().map(|d| d.as_ref().map(|document| document.mode.octal()));
        if let Some(Pair { before, after }) = modes.transpose().filter(|m| m.before != m.after) {
            notes.push(format!("mode changed from {before} to {after}"));
        }
        notes.extend(
            (!file.is_text() && file.unreadable().is_none()).then(|| "binary file".to_owned()),
        );
        let is_ended =
            Pair::from_fn(|side| file.text(side).chars().next_back().map(|last| last == '\n'));
        if let Some(ended) = is_ended.transpose().filter(|ended| ended.before != ended.after) {
            notes.push(format!(
                "the last line {} its line end",
                if ended.after { "gained" } else { "lost" }
            ));
        }
        FileModel {
            before: file.path(Side::Before),
            after: file.path(Side::After),
            status: file.status(),
            key: super::content_key(file.name(), Side::BOTH.map(|side| file.text(side))),
            notes,
            left: counts.left(),
            folded: counts.folded,
            open: file.has_edits() || counts.left() > 0,
            text: file.text(Side::After),
            blocks: blocks.iter().map(|block| BlockModel::new(block, &lines)).collect(),
        }
    }
}

impl<'a> BlockModel<'a> {
    fn new(block: &'a Block<'a>, lines: &Pair<Vec<&'a str>>) -> Self {
        let Pair { before, after } = block.lines();
        let plain = BlockModel {
            before: [before.start, before.end],
            after: [after.start, after.end],
            ..Self::default()
        };
        let old = || part(&lines.before, before).to_vec();
        let mut model = match block {
            Block::Same(_) => BlockModel { kind: "same", ..plain },
            Block::Affected(_, mark) => {
                BlockModel { kind: "affected", hint: mark.hint.as_deref(), ..plain }
            }
            Block::Elsewhere(_, path, line) => {
                BlockModel { kind: "elsewhere", old: old(), place: Some((path, *line)), ..plain }
            }
            Block::Fold(fold) => {
                let (hint, refactorings) = (Some(fold.hint), &fold.refactorings);
                BlockModel { kind: "fold", hint, refactorings, old: old(), ..plain }
            }
            Block::Shown(shown) => {
                let from = shown.against.as_ref();
                let place =
                    from.and_then(|from| Some((from.file.path(Side::Before)?, from.lines.start)));
                BlockModel {
                    kind: "shown",
                    hint: shown.hint,
                    old: from.map_or_else(old, Excerpt::texts),
                    place,
                    ..plain
                }
            }
        };
        let texts = Pair::new(&model.old[..], part(&lines.after, after));
        model.comparison = texts.both(|lines| !lines.is_empty()).then(|| Rows::new(texts));
        model
    }
}

impl Rows {
    fn new(texts: Pair<&[&str]>) -> Self {
        let comparison = words::compare(texts);
        let in_units = |(text, ranges): (&&str, &Vec<Range<usize>>)| {
            let (mut bytes, mut units) = (0, 0);
            let mut advance = |to: usize| {
                units += text[std::mem::replace(&mut bytes, to)..to].encode_utf16().count();
                units
            };
            ranges.iter().map(|range| [advance(range.start), advance(range.end)]).collect()
        };
        Rows {
            rows: comparison.rows.iter().map(|row| [row.before, row.after]).collect(),
            emphasis: Side::BOTH.map(|side| {
                texts[side].iter().zip(&comparison.emphasis[side]).map(in_units).collect()
            }),
        }
    }
}
