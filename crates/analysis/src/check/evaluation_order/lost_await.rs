//! Code that was waited for, and now runs beside what follows it.

use unfactor_detect::RefactoringType::ReplaceLoopWithPipeline;
use unfactor_flow::is_unused;
use unfactor_ir::{Kind, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::code::{awaited, awaits_in};
use crate::check::fixes::{fix, insert, returns_nothing};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    extracted(inquiry).or_else(|| in_pipeline(inquiry))
}

fn extracted<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.calls_of_extracted().find_map(|(call, method)| {
        let holder = call.holder();
        let is_carried = |old: &Site<'a>| {
            let is_it = |new: Site<'a>| Pair::new(*old, new).same(|it| awaited(it).map(Node::text));
            awaits_in(Site::of(method)).any(is_it) && !awaits_in(Site::of(holder)).any(is_it)
        };
        let old = awaits_in(inquiry.host(Side::Before)).find(is_carried)?;
        // Nobody could wait for such a host, so all that counts is what it does afterwards.
        let is_last = || {
            let last = holder.body().and_then(|body| body.children().last());
            last == call.node.parent() && returns_nothing(inquiry.comparison.members.before)
        };
        if !is_unused(call.node)
            || call.ancestors().any(|it| it.kind() == Kind::Lambda)
            || is_last()
        {
            return None;
        }
        let message =
            format!("{} is not awaited, so what follows no longer waits for it", quote(call));
        let wait = (!returns_nothing(method))
            .then(|| fix("Await the call".to_owned(), [insert(call, call.span().start, "await ")]));
        Some(Slip::new(call, Some(old), inquiry.severity(), message).fixed_by(wait))
    })
}

fn in_pipeline<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.replaced(ReplaceLoopWithPipeline).find_map(|code| {
        let old = awaits_in(code.before).next()?;
        let call = code.after.child(Role::Value).filter(|call| is_unused(call.node))?;
        let lambda = call.children_in(Role::Argument).find(|it| it.kind() == Kind::Lambda)?;
        let message = format!("`{}` does not wait for its lambda, as the loop did", call.text());
        awaits_in(lambda).next().map(|_| Slip::new(call, Some(old), Severity::Warning, message))
    })
}
