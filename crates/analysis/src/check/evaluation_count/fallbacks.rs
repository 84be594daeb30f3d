//! Code that ran only if a value was missing, and that is now an argument, which runs in any case.

use unfactor_ir::{Kind, Node, Pair, Role, Side, lists, lists_like, only};
use unfactor_resolve::Site;

use crate::check::extra_edit::is_mostly_refactoring;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let operations = inquiry
        .code(Side::After)
        .filter(|it| matches!(it.kind(), Kind::Call | Kind::Unary | Kind::Postfix));
    operations.filter_map(|new| Some((new, taker_of(new)?))).find_map(|(new, taker)| {
        let copy = |side: Side| {
            only(inquiry.code(side).filter(|it| it.node.content_hash() == new.node.content_hash()))
        };
        let code = Pair::from_fn(copy).transpose()?;
        if taker_of(code.before).is_some() || conditions(code.before.node) <= conditions(new.node) {
            return None;
        }
        let versions = inquiry.case.versions;
        let effects = versions.own_effects(Side::After, new);
        let acts = !effects.writes.is_empty() || matches!(new.text(), "++" | "--");
        // Nothing is known of the call, but its name is not that of a question or a factory.
        let may_act = effects.unknown
            && !versions.is_query(Side::After, new)
            && !lists_like(new.library().making_calls, new.text());
        let message =
            format!("{} now runs even where `{}` has no use for it", quote(new), taker.text());
        let severity = inquiry.severity_unless(!acts && !is_mostly_refactoring(inquiry.case));
        (acts || may_act).then(|| Slip::new(new, Some(code.before), severity, message))
    })
}

/// The call whose fallback holds some code, and runs it at once.
fn taker_of(code: Site<'_>) -> Option<Site<'_>> {
    let is_taker = |call: &Site<'_>| {
        call.kind() == Kind::Call
            && lists(call.library().fallback_takers, call.text())
            && call.children_in(Role::Argument).last().is_some_and(|it| it.node.contains(code.node))
    };
    code.ancestors()
        .take_while(|it| !matches!(it.kind(), Kind::Lambda | Kind::Conditional))
        .find(is_taker)
}

/// How many branches and lambdas are around some code, and guard clauses before it.
fn conditions(code: Node<'_>) -> usize {
    let is_guard =
        |it: &Node<'_>| it.kind() == Kind::If && it.subtree().any(|it| it.kind().is_jump());
    let at_level = |inner: Node<'_>| match (inner.role(), inner.parent()) {
        (Role::Statement, Some(block)) => {
            block.children().take_while(|it| *it != inner).filter(is_guard).count()
        }
        (Role::Right, Some(outer)) => usize::from(matches!(outer.text(), "?:" | "??")),
        (role, _) => {
            usize::from(matches!(role, Role::Then | Role::Else) || inner.kind() == Kind::Lambda)
        }
    };
    code.ancestors().chain([code]).map(at_level).sum()
}
