//! Work that was done inside a handler or the life of a resource, and is now returned from it undone.

use unfactor_ir::{Flags, Kind, Node, Role, Side, lists};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::inquiry::{Inquiry, Slip, awaits_in, hands_out};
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
    let own = host.node.subtree_without(|it| it.kind() == Kind::Lambda || it.kind().is_function());
    own.filter(|node| node.kind() == Kind::Return).find_map(|exit| {
        let task = host.at(exit.child(Role::Value)?);
        let old = waits.iter().find(|wait| awaits(**wait, task.node) && is_covered(wait.node))?;
        let message = format!(
            "{} is no longer awaited, so the `try` or `using` around it may end before it does",
            quote(task)
        );
        is_covered(exit).then(|| Slip::new(task, Some(*old), Severity::Warning, message))
    })
}

fn awaits(wait: Site<'_>, task: Node<'_>) -> bool {
    let operand = wait.node.child(Role::Operand);
    let configured = operand.filter(|it| lists(wait.library().await_options, it.text()));
    let awaited = configured.and_then(|it| it.child(Role::Receiver)).or(operand);
    task.kind() == Kind::Call && awaited.map(Node::content_hash) == Some(task.content_hash())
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
