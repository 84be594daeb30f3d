//! A use that did not follow a rename.

use unfactor_flow::{Cause, Difference};
use unfactor_ir::Pair;
use unfactor_resolve::Site;

use super::stand_ins::is_source;
use super::{is_assigned_to_itself, meaning};
use crate::Severity;
use crate::check::extra_edit::is_mostly_refactoring;
use crate::check::fixes::{fix, replace_name};
use crate::check::inquiry::{Inquiry, Slip};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let is_rebound = |it: &&Difference<'a>| {
        it.cause == Cause::Binding || it.cause == Cause::Value && it.is_certain
    };
    let differences = inquiry.comparison.differences.iter().filter(is_rebound);
    let mut stale: Vec<(Pair<Site<'a>>, &'a str)> = differences
        .flat_map(|it| [it.sites, it.uses])
        .filter_map(Pair::transpose)
        .filter(|&uses| !looks_meant(uses))
        // Code that left the variable's member could not have followed it.
        .filter(|uses| {
            uses.before.node.binding().is_none()
                || !inquiry.case.versions.is_extracted(uses.after.member)
        })
        .filter_map(|uses| Some((uses, inquiry.case.versions.missed_rename(uses)?)))
        .collect();
    stale.sort_by_key(|(uses, _)| uses.after.span());
    stale.dedup();
    let &(Pair { before: old, after: name }, renamed) = stale.first()?;
    let edits = stale.iter().map(|(uses, renamed)| replace_name(uses.after, *renamed));
    let message = format!(
        "`{}` was renamed to `{renamed}`, but this use was not, and now means {}",
        name.text(),
        meaning(inquiry, name)
    );
    let statements: Vec<_> = stale.iter().map(|(uses, _)| uses.after.statement()).collect();
    let follows_from_it = |it: &Difference<'a>| {
        it.cause == Cause::Condition || statements.contains(&inquiry.site_of(it).statement())
    };
    let is_all_that_changed =
        old.node.binding().is_some() && inquiry.certain().all(follows_from_it);
    // Among much other work, what looks like a rename is as often a new declaration beside the old.
    let is_slip = is_all_that_changed
        || is_assigned_to_itself(name.node)
        || inquiry.is_strict
        || inquiry.severity() == Severity::Warning && is_mostly_refactoring(inquiry.case);
    let slip = Slip::new(name, Some(old), Severity::Warning, message);
    is_slip.then(|| slip.fixed_by([fix(format!("Write `{renamed}`"), edits)]))
}

/// A parameter that was stored may as well be read from its field, and `x = x` is mended by a rename.
fn looks_meant(uses: Pair<Site<'_>>) -> bool {
    uses.before.node.binding().is_some_and(|variable| is_source(uses.before, variable))
        || is_assigned_to_itself(uses.before.node)
}
