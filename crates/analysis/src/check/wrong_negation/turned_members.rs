//! A method or flag that got the opposite name and meaning, and a use that only took the name.

use unfactor_flow::{Cause, Difference};
use unfactor_ir::{Kind, Member, Role, Side};
use unfactor_resolve::Site;

use crate::check::extra_edit::is_mostly_refactoring;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let members = inquiry.comparison.members;
    if members.same(Member::name) {
        return None;
    }
    let is_whole_value = |site: Site<'a>| {
        let holder = site.node.ancestors().find(|it| !it.is_negation());
        holder.is_some_and(|it| it.kind() == Kind::Return || it == site.member.node)
    };
    let turns = |it: &Difference<'a>| {
        it.sites.transpose().is_some_and(|values| {
            values.both(is_whole_value)
                && (it.cause == Cause::Negation || values.both(|it| it.kind() == Kind::Bool))
        })
    };
    let results = Site::of(members.after).subtree().filter(|it| it.kind() == Kind::Return).count();
    let turned = inquiry.certain().filter(|it| turns(it)).count();
    if turned != results.max(1) || turned != inquiry.certain().count() {
        return None;
    }
    let is_untouched = |user: &Site<'a>| {
        let mut hosts = inquiry.case.residue.comparisons_of(Side::After, user.member).peekable();
        hosts.peek().is_some() && hosts.all(|it| it.differences.is_empty())
    };
    let uses = inquiry.resolver(Side::After).usages(members.after)?;
    let left = uses.iter().copied().find(is_untouched)?;
    // Where no use turned, the old value may have been the mistake.
    let looks_meant = uses.iter().all(is_untouched) || !is_mostly_refactoring(inquiry.case);
    let shown = if left.node.role() == Role::Left { left.parent()? } else { left };
    let message = format!(
        "`{}` is the opposite of `{}`, and {} was not turned with it",
        members.after.name(),
        members.before.name(),
        quote(shown)
    );
    let old = inquiry.host(Side::Before);
    Some(Slip::new(left, Some(old), inquiry.severity_unless(looks_meant), message))
}
