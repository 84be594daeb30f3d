//! Shows the lines whose text is the same and whose meaning is not.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use unfactor_flow::{Cause, Comparison, Difference};
use unfactor_ir::{Kind, Side, type_text};
use unfactor_resolve::Site;

use crate::diff::{Diff, LineKind, Mark};
use crate::judge::Case;
use crate::verdict::describe;

/// Of the unchanged lines that one name disturbs in one way, more than this many tell a reader nothing new.
const MAX_LINES_FOR_A_NAME: usize = 10;

/// A line to mark, with the reason.
struct Line<'d, 'a> {
    side: Side,
    site: Site<'a>,
    number: u32,
    difference: &'d Difference<'a>,
}

pub(super) fn mark(case: &Case<'_, '_>, diff: &mut Diff) {
    let mut lines = Vec::new();
    for comparison in &case.residue.comparisons {
        let silent = silent_differences(diff, comparison).into_iter().filter_map(Line::of);
        let is_edit_of_property = LazyCell::new(|| reads_edited_property(case, comparison));
        lines.extend(silent.filter(|line| {
            line.kind(diff).is_some() || !is_of_values(line.difference) || !*is_edit_of_property
        }));
    }
    lines.sort_by_key(|it| (it.side, &it.site.file().path, it.number));
    lines.dedup_by_key(|it| (it.side, &it.site.file().path, it.number));
    let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for line in lines {
        match line.kind(diff) {
            Some(LineKind::Edit) => {}
            Some(_) => line.mark(case, diff, 0),
            None => {
                by_name.entry((line.name(), line.difference.is_certain)).or_default().push(line)
            }
        }
    }
    for lines in by_name.values() {
        let (marked, rest) = lines.split_at(lines.len().min(MAX_LINES_FOR_A_NAME));
        for (at, line) in marked.iter().enumerate() {
            line.mark(case, diff, if at + 1 == marked.len() { rest.len() } else { 0 });
        }
    }
}

impl<'d, 'a> Line<'d, 'a> {
    fn of(difference: &'d Difference<'a>) -> Option<Self> {
        let side = if difference.sites.after.is_some() { Side::After } else { Side::Before };
        let site = difference.uses[side].or(difference.sites[side])?;
        let number = site.file().lines().line(site.node.name_span().start);
        Some(Line { side, site, number, difference })
    }

    /// `None` if its text is unchanged.
    fn kind(&self, diff: &Diff) -> Option<LineKind> {
        Some(diff.file(self.side, &self.site.file().path)?.mark_of(self.side, self.number)?.kind)
    }

    fn name(&self) -> &'a str {
        match self.site.node.type_text().filter(|_| self.site.kind() == Kind::New) {
            // All that one directive covers has one cause.
            _ if self.difference.cause == Cause::Limit => "",
            Some(made) => type_text::simple(made),
            None if self.site.text().is_empty() => self.site.source(),
            None => self.site.text(),
        }
    }

    /// It stands for `others` more, which are not marked.
    fn mark(&self, case: &Case<'_, 'a>, diff: &mut Diff, others: usize) {
        let reason = describe(case.versions, self.difference);
        let hint = match others {
            0 => reason,
            1 => format!("{reason}; likewise 1 more line, not shown"),
            _ => format!("{reason}; likewise {others} more lines, not shown"),
        };
        if let Some(file) = diff.file_mut(case.change, self.side, &self.site.file().path) {
            file.mark(self.side, self.number, Mark { hint: Some(hint), ..Mark::default() });
        }
    }
}

/// The differences that no edited line would lead a reader to.
fn silent_differences<'d, 'a>(
    diff: &Diff,
    comparison: &'d Comparison<'a>,
) -> Vec<&'d Difference<'a>> {
    let all = &comparison.differences;
    let is_evident = all.iter().any(|it| is_in_sight(diff, it));
    let is_edited = has_edited_line(diff, comparison);
    let is_rebound = all.iter().any(|it| it.cause == Cause::Binding);
    let is_silent = |difference: &&Difference<'a>| match difference.cause {
        _ if may_hide(difference) => true,
        // When code runs follows from the edited lines around it.
        Cause::Condition if is_edited => false,
        // What is computed follows from the name that means something else.
        Cause::Value | Cause::Operation | Cause::Condition | Cause::Arguments if is_rebound => {
            false
        }
        _ => !is_evident,
    };
    all.iter().filter(is_silent).collect()
}

/// Whether an unedited member was read with the accessor of a property that both versions have, and
/// whose own difference is shown. Its uses need a mark no more than the calls of an edited method do.
fn reads_edited_property<'a>(case: &Case<'_, 'a>, comparison: &Comparison<'a>) -> bool {
    comparison.members.same(|it| it.node.content_hash())
        && Side::BOTH.into_iter().any(|side| {
            let properties = comparison.inlined[side].iter().filter_map(|it| it.property());
            let mut own = properties
                .filter(|it| *it != comparison.members[side].declaration())
                .flat_map(|property| {
                    case.residue
                        .comparisons_of(side, property)
                        .filter(move |it| it.members[side] == property)
                });
            own.any(|it| !it.is_lone && !it.differences.is_empty())
        })
}

fn is_of_values(difference: &Difference<'_>) -> bool {
    use Cause::{Condition, Operation, Test, Unguarded, Value};
    matches!(difference.cause, Value | Operation | Test | Condition | Unguarded)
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
