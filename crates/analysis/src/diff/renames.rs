//! Pairs deleted files with the added files that they became.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Matching, Pair, Side, hash_text};

use crate::Document;
use crate::input::{ChangedFile, Content};

/// As for git, files are a rename if they share half their content.
const SIMILAR_PERCENT: usize = 50;
/// A line in more deleted files than this suggests no candidate, which keeps pairing linear.
const COMMON_LINE_FILES: usize = 8;

type Loose<'a> = Pair<Vec<&'a Arc<Document>>>;

/// Proposes pairs of loose files, the best first.
type Pass<'a> = &'a dyn Fn(&Loose<'_>) -> Vec<Pair<usize>>;

pub(super) fn pair(files: &[ChangedFile], matching: &Matching<'_>) -> Vec<ChangedFile> {
    let (mut paired, mut loose): (Vec<ChangedFile>, Loose<'_>) = Default::default();
    for file in files {
        match (&file.before, &file.after) {
            (Some(deleted), None) => loose.before.push(deleted),
            (None, Some(added)) => loose.after.push(added),
            _ => paired.push(file.clone()),
        }
    }
    let by_class = |loose: &Loose<'_>| by_class(loose, matching);
    let passes: [Pass<'_>; 3] = [&by_class, &identical, &similar];
    for pass in passes {
        let mut taken: Pair<FxHashSet<usize>> = Pair::default();
        for pair in pass(&loose) {
            if Side::BOTH.iter().all(|&side| !taken[side].contains(&pair[side])) {
                taken.before.insert(pair.before);
                taken.after.insert(pair.after);
                paired.push(Pair::from_fn(|side| Some(loose[side][pair[side]].clone())));
            }
        }
        for side in Side::BOTH {
            let mut indices = 0..;
            loose[side].retain(|_| indices.next().is_some_and(|at| !taken[side].contains(&at)));
        }
    }
    for side in Side::BOTH {
        paired.extend(loose[side].iter().map(|&d| Pair::oriented(side, Some(d.clone()), None)));
    }
    paired
}

/// Files whose outermost classes are linked, the largest classes first.
fn by_class(loose: &Loose<'_>, matching: &Matching<'_>) -> Vec<Pair<usize>> {
    let index: Pair<FxHashMap<&str, usize>> =
        loose.as_ref().map(|files| files.iter().map(|file| file.path.as_str()).zip(0..).collect());
    let outermost = matching.classes().iter().filter(|c| c.both(|class| class.outer().is_none()));
    let mut classes: Vec<_> = outermost.collect();
    classes.sort_by_key(|classes| Reverse(classes.after.outline.span.range().len()));
    let files = classes.into_iter().filter_map(|classes| {
        Pair::from_fn(|side| index[side].get(&*classes[side].file.path).copied()).transpose()
    });
    files.collect()
}

fn identical(loose: &Loose<'_>) -> Vec<Pair<usize>> {
    let key = |document: &Document| match &document.content {
        Content::Text(text, _) if !text.is_empty() => Some(hash_text(text)),
        Content::Binary(hash) => Some(*hash),
        _ => None,
    };
    let mut deleted: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, file) in loose.before.iter().enumerate().rev() {
        deleted.entry((key(file), file.mode.is_file())).or_default().push(index);
    }
    let pairs = loose.after.iter().enumerate().filter_map(|(index, file)| {
        let twins = deleted.get_mut(&(Some(key(file)?), file.mode.is_file()))?;
        Some(Pair::new(twins.pop()?, index))
    });
    pairs.collect()
}

/// Files that share enough lines, the most alike first.
fn similar(loose: &Loose<'_>) -> Vec<Pair<usize>> {
    if loose.as_ref().either(Vec::is_empty) {
        return Vec::new();
    }
    let lines: Pair<Vec<_>> = loose.as_ref().map(|files| files.iter().map(|f| lines(f)).collect());
    let mut holders: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, file) in lines.before.iter().enumerate() {
        file.iter().for_each(|line| holders.entry(line).or_default().push(index));
    }
    holders.retain(|_, files| files.len() <= COMMON_LINE_FILES);

    let weight = |lines: &mut dyn Iterator<Item = &&str>| lines.map(|l| l.len()).sum::<usize>();
    let mut scored = Vec::new();
    for (after, new) in lines.after.iter().enumerate() {
        let candidates: FxHashSet<_> =
            new.iter().filter_map(|l| holders.get(l)).flatten().collect();
        for &before in candidates {
            let old = &lines.before[before];
            let whole = weight(&mut old.iter()).max(weight(&mut new.iter()));
            let percent = 100 * weight(&mut old.intersection(new)) / whole;
            if percent >= SIMILAR_PERCENT {
                scored.push((Reverse(percent), Pair::new(before, after)));
            }
        }
    }
    scored.sort();
    scored.into_iter().map(|(_, pair)| pair).collect()
}

fn lines(document: &Document) -> FxHashSet<&str> {
    let text = document.text().filter(|_| document.mode.is_file()).map_or("", |text| text);
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}
