//! A variable that started anew in each call and now lives on, or the reverse.

use unfactor_detect::RefactoringType::{
    ReplaceAttributeWithVariable, ReplaceVariableWithAttribute,
};
use unfactor_flow::is_assigned;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::check::extra_edit::is_mostly_refactoring;
use crate::check::fixes::{fix, insert_before};
use crate::check::inquiry::{Inquiry, Slip, places};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let kinds = Pair::new(ReplaceVariableWithAttribute, ReplaceAttributeWithVariable);
    inquiry.refactorings().find_map(|refactoring| {
        let side = Side::BOTH.into_iter().find(|&it| kinds[it] == refactoring.kind)?;
        let local = places(refactoring, side).find(|it| it.kind() == Kind::Local)?;
        let field = refactoring.locations[side.other()].first()?.element.member()?;
        outlived(inquiry, side, local, field)
    })
}

/// `local` is of the version of `side`, and `field` of the other.
fn outlived<'a>(
    inquiry: &Inquiry<'_, 'a>,
    side: Side,
    local: Site<'a>,
    field: Member<'a>,
) -> Option<Slip<'a>> {
    let (host, resolver) = (inquiry.host(side.other()), inquiry.resolver(side.other()));
    let start = local.child(Role::Value).filter(|it| it.kind().is_literal())?;
    // A test has an object of its own, and so has the one method of a class that stands for a call.
    let runs_once = host.member.is_test()
        || !inquiry.case.versions.same_class(inquiry.comparison.members.map(|it| it.class))
        || field.class != host.class();
    if host.kind() != Kind::Method || runs_once {
        return None;
    }
    let uses = resolver.usages(field)?;
    let own: Vec<_> = uses.iter().copied().filter(|it| it.member == host.member).collect();
    let first = *own.iter().min_by_key(|it| it.node.id())?;
    let is_reset = |name: &Site<'a>| {
        let is_start = |value: Node<'a>| value.content_hash() == start.node.content_hash();
        assigned_value(*name).is_some_and(|it| is_start(it) || name.member != host.member)
    };
    let is_set_first = assigned_value(first).is_some()
        && first.statement().and_then(|it| it.node.parent()) == host.member.body();
    if is_set_first || uses.iter().any(is_reset) || !own.iter().any(|it| is_assigned(it.node)) {
        return None;
    }
    let sites = Pair::oriented(side, local, first);
    let [anew, kept] =
        [format!("at {} in each call", quote(start)), "where the last call left it".into()];
    let starts = Pair::oriented(side, anew, kept);
    let message = format!(
        "`{}` started {}, and now starts {}",
        sites.after.text(),
        starts.before,
        starts.after
    );
    let reset =
        format!("{} = {}{}", first.source(), start.source(), host.library().spelling.terminator);
    let opening = host.child(Role::Body)?.children().find(|it| it.node.contains(first.node));
    let fixes = opening
        .filter(|_| side == Side::Before)
        .map(|it| fix(format!("Reset `{}` first", field.name()), [insert_before(it, &reset)]));
    let severity = inquiry.severity_unless(!is_mostly_refactoring(inquiry.case));
    Some(Slip::new(sites.after, Some(sites.before), severity, message).fixed_by(fixes))
}

/// What a plain assignment puts in a name, if that does not depend on what the name held.
fn assigned_value(name: Site<'_>) -> Option<Node<'_>> {
    let assignment = name.node.parent().filter(|it| (it.kind(), it.text()) == (Kind::Assign, "="));
    let value = assignment.filter(|_| name.node.role() == Role::Left)?.child(Role::Right)?;
    value.subtree().all(|it| it.text() != name.text()).then_some(value)
}
