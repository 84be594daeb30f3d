//! Shows the lines whose text is the same and whose meaning is not.

use rustc_hash::FxHashSet;
use unfactor_flow::{Cause, Comparison, Difference};
use unfactor_ir::{Kind, Side, words};
use unfactor_resolve::{Site, import_of};

use crate::diff::{Diff, LineKind, Mark};
use crate::judge::Case;
use crate::verdict::describe;

pub(super) fn mark(case: &Case<'_, '_>, diff: &mut Diff) {
    let mut told = FxHashSet::default();
    for comparison in &case.residue.comparisons {
        let is_evident = comparison.differences.iter().any(|it| is_in_sight(diff, it));
        let is_edited = has_edited_line(diff, comparison);
        let is_silent = |difference: &&Difference<'_>| match difference.cause {
            _ if may_hide(difference) => true,
            // When code runs follows from the edited lines around it.
            Cause::Condition => !is_evident && !is_edited,
            _ => !is_evident,
        };
        for difference in comparison.differences.iter().filter(is_silent) {
            let side = if difference.sites.after.is_some() { Side::After } else { Side::Before };
            let Some(site) = difference.uses[side].or(difference.sites[side]) else { continue };
            let line = site.file().lines().line(site.node.name_span().start);
            let Some(file) = diff.file_mut(case.change, side, &site.file().path) else { continue };
            let is_marked =
                file.mark_of(side, line).is_some_and(|mark| mark.kind == LineKind::Edit);
            let is_told = |name| !told.insert((&site.file().path, name));
            if !is_marked && !reimported_name(difference).is_some_and(is_told) {
                let hint = Some(describe(case.versions, difference));
                file.mark(side, line, Mark { hint, ..Mark::default() });
            }
        }
    }
}

/// Whether other edits in its member would not lead a reader to it.
fn may_hide(difference: &Difference<'_>) -> bool {
    difference.is_certain
        && match difference.cause {
            Cause::Arguments => difference.sites.same(|it| it.map(|it| it.children().count())),
            cause => matches!(
                cause,
                Cause::Binding
                    | Cause::Override
                    | Cause::Generated
                    | Cause::Initialization
                    | Cause::Arithmetic
                    | Cause::Overload
                    | Cause::Negation
            ),
        }
}

fn is_in_sight(diff: &Diff, difference: &Difference<'_>) -> bool {
    Side::BOTH.into_iter().any(|side| {
        let Some(site) = difference.uses[side].or(difference.sites[side]) else { return false };
        let origin = difference.sites[side].filter(|it| std::ptr::eq(it.file(), site.file()));
        origin.into_iter().chain([site]).any(|it| is_shown(diff, side, it))
    })
}

fn has_edited_line(diff: &Diff, comparison: &Comparison<'_>) -> bool {
    comparison.differences.iter().any(|it| it.cause == Cause::Condition)
        && Side::BOTH
            .into_iter()
            .any(|side| is_shown(diff, side, Site::of(comparison.members[side])))
}

fn is_shown(diff: &Diff, side: Side, code: Site<'_>) -> bool {
    diff.file(side, &code.file().path).is_some_and(|file| {
        let mut lines = code.file().lines().lines(code.span());
        lines.any(|line| file.mark_of(side, line).is_some_and(|mark| mark.kind == LineKind::Edit))
    })
}

/// The name that an unchanged type or annotation now takes from another import. One line of a file
/// says that for all.
fn reimported_name<'a>(difference: &Difference<'a>) -> Option<&'a str> {
    let sites = difference.sites.transpose()?;
    let is_written_type = sites.both(|it| matches!(it.kind(), Kind::Type | Kind::Annotation));
    let is_reimported = |name: &&str| {
        let paths = sites.map(|it| import_of(it.file(), name).map(|import| &import.path));
        paths.transpose().is_some_and(|paths| paths.before != paths.after)
    };
    words::split(sites.after.text())
        .find(is_reimported)
        .filter(|_| is_written_type && sites.same(Site::text))
}
