//! Work that was done inside a handler or the life of a resource, and is now returned from it undone.

use unfactor_ir::{Flags, Kind, Node, Role, Side};

use crate::Severity;
use crate::check::code::{awaited, awaits_in, hands_out, own_code};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    task(inquiry).or_else(|| iterator(inquiry))
}

/// An extracted iterator runs only when its caller's result is read.
fn iterator<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let (call, _) = inquiry.calls_of_extracted().find(|(call, method)| {
        let is_returned = call.parent().is_some_and(|it| it.kind() == Kind::Return);
        is_returned
            && is_covered(call.node)
            && hands_out(*method)
            && hands_out(inquiry.comparison.members.before)
    })?;
    let message = format!(
        "{} runs only when it is read, after the `try` or `using` around it has ended",
        quote(call)
    );
    Some(Slip::new(call, None, Severity::Warning, message))
}

fn task<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let host = inquiry.host(Side::After);
    let waits: Vec<_> = awaits_in(inquiry.host(Side::Before)).collect();
    if waits.is_empty() || awaits_in(host).next().is_some() {
        return None;
    }
    own_code(host).filter(|it| it.kind() == Kind::Return).find_map(|exit| {
        let task = exit.child(Role::Value).filter(|it| it.kind() == Kind::Call)?;
        let is_it = |old: Node<'a>| old.content_hash() == task.node.content_hash();
        let old =
            waits.iter().find(|it| awaited(**it).is_some_and(is_it) && is_covered(it.node))?;
        let message = format!(
            "{} is no longer awaited, so the `try` or `using` around it may end before it does",
            quote(task)
        );
        is_covered(exit.node).then(|| Slip::new(task, Some(*old), Severity::Warning, message))
    })
}

/// Whether a handler, a `finally` or the end of a resource waits for some code to finish.
fn is_covered(code: Node<'_>) -> bool {
    let is_resource = |statement: Node<'_>| {
        statement.id() < code.id() && statement.children().any(|it| it.has(Flags::RESOURCE))
    };
    code.ancestors().filter(|outer| outer.kind() == Kind::Block).any(|block| {
        block.role() == Role::Body && block.parent().is_some_and(|it| it.kind() == Kind::Try)
            || block.children().any(is_resource)
    })
}
