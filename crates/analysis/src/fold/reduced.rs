//! Shows the statements and headers that lost something. Every token left in one may be explained,
//! as when a safe call became a plain one, but the whole is not.

use rustc_hash::FxHashSet;
use unfactor_ir::{Kind, Node, Pair, Side};

use super::carried::head;
use super::{FileIndex, Page};
use crate::judge::Case;

pub(super) fn find_unexplained<'a>(
    case: &Case<'_, 'a>,
    files: &FileIndex<'a>,
    pages: &mut [Pair<Option<Page<'a>>>],
) {
    let mut found = Vec::new();
    for comparison in case.residue.comparisons.iter().filter(|it| !it.differences.is_empty()) {
        let links = case.versions.matching.links_of(Side::Before, comparison.members.before);
        let own = links.filter(|link| link.members == comparison.members);
        let extracted =
            case.versions.extractions_in(comparison.members).map(|it| (it.ends(), &it.statements));
        for (members, statements) in own.map(|it| (it.members, &it.statements)).chain(extracted) {
            let is_in_place = members == comparison.members;
            let headers = is_in_place.then(|| members.map(|it| it.node));
            let at = files.of_both(members);
            let both = at.and_then(|at| Pair::from_fn(|s| pages[at[s]][s].as_ref()).transpose());
            let Some((at, both)) = at.zip(both) else { continue };
            let pairs = statements.iter().copied().chain(headers);
            let lines = pairs.flat_map(|pair| rewritten_lines(both, pair, is_in_place));
            found.extend(lines.map(|line| (at.after, line)));
        }
    }
    for (file, line) in found {
        pages[file].after.iter_mut().for_each(|page| _ = page.shown.insert(line));
    }
}

/// The lines of a statement that read differently now, if it lost something and none is shown.
/// Extracted code, which is not `is_in_place`, gains a `return` as a matter of course.
fn rewritten_lines(
    pages: Pair<&Page<'_>>,
    statements: Pair<Node<'_>>,
    is_in_place: bool,
) -> Vec<u32> {
    let lines = |side: Side| pages[side].file.lines().lines(head(statements[side]));
    let is_shown = |side: Side| lines(side).any(|line| pages[side].shown.contains(&line));
    let has_lost = is_shown(Side::Before) || is_in_place && only_one_leaves(statements);
    if !has_lost || is_shown(Side::After) || statements.same(Node::content_hash) {
        return Vec::new();
    }
    let old: FxHashSet<_> = lines(Side::Before).map(|it| pages.before.text(it).trim()).collect();
    let is_new = |line: &u32| !old.contains(pages.after.text(*line).trim());
    lines(Side::After).filter(|line| pages.after.code.contains(line)).filter(is_new).collect()
}

/// Whether one statement returns or throws what the other only evaluates.
fn only_one_leaves(statements: Pair<Node<'_>>) -> bool {
    statements.either(|it| it.kind() == Kind::Evaluate)
        && statements.either(|it| matches!(it.kind(), Kind::Return | Kind::Throw))
        && statements.same(Node::size)
}
