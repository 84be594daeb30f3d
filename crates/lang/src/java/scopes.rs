//! The code that sees a Java local.

use std::ops::Range;

use unfactor_ir::{Kind, Node, Role};

pub(super) fn reach(local: Node<'_>) -> Option<Vec<Range<u32>>> {
    let parent = local.parent()?;
    match parent.kind() {
        // It is already in scope in its own initialiser.
        Kind::Declare => Some(vec![local.scope().ids()]),
        Kind::Try => {
            let without_handlers = local.id()..parent.child(Role::Body)?.ids().end;
            Some(vec![without_handlers])
        }
        Kind::ForEach | Kind::Catch => None,
        _ => {
            let pattern = std::iter::once(local).chain(local.ancestors());
            let test = pattern.skip_while(|it| it.role() != Role::Label).nth(1)?;
            Some(if test.kind() == Kind::Case { vec![test.ids()] } else { where_matched(test) })
        }
    }
}

/// The code that runs only after a test has succeeded.
fn where_matched(test: Node<'_>) -> Vec<Range<u32>> {
    let (mut seen, mut part, mut holds) = (Vec::new(), test, true);
    while let Some(whole) = part.parent() {
        let ids = |role: Role| whole.child(role).map(Node::ids);
        let rest = || Some(whole.ids().end..whole.parent()?.ids().end);
        let (taken, other) =
            if holds { (Role::Then, Role::Else) } else { (Role::Else, Role::Then) };
        match (whole.kind(), whole.text(), holds) {
            (Kind::Unary, "!", _) => holds = !holds,
            (Kind::Binary, "&&", true) | (Kind::Binary, "||", false) => {
                seen.push(part.ids().end..whole.ids().end);
            }
            _ if part.role() != Role::Condition => break,
            (Kind::If | Kind::Conditional, ..) => {
                let leaves = whole.child(other).is_some_and(|branch| !may_complete(branch));
                seen.extend(ids(taken));
                seen.extend(rest().filter(|_| leaves));
                break;
            }
            (Kind::While | Kind::For | Kind::Case, _, true) => {
                seen.push(part.ids().end..whole.ids().end);
                break;
            }
            (Kind::While | Kind::DoWhile, _, false) => {
                seen.extend(rest().filter(|_| !is_broken_out_of(whole)));
                break;
            }
            _ => break,
        }
        part = whole;
    }
    seen
}

fn may_complete(code: Node<'_>) -> bool {
    let completes = |role: Role| code.child(role).is_none_or(may_complete);
    match code.kind() {
        Kind::Block => code.children().last().is_none_or(may_complete),
        Kind::If => completes(Role::Then) || completes(Role::Else),
        Kind::Lock | Kind::Catch => completes(Role::Body),
        Kind::Try => {
            (completes(Role::Body) || code.children_in(Role::Catch).any(may_complete))
                && completes(Role::Finally)
        }
        kind => !kind.is_jump(),
    }
}

fn is_broken_out_of(repetition: Node<'_>) -> bool {
    let takes_breaks = |it: &Node<'_>| it.kind().is_loop() || it.kind() == Kind::Switch;
    let mut breaks = repetition.subtree().filter(|it| it.kind() == Kind::Break);
    breaks.any(|jump| jump.ancestors().find(takes_breaks) == Some(repetition))
}
