//! Code that was put where it waits to be asked for, and that nobody asks for.

use unfactor_detect::RefactoringType::ReplaceLoopWithPipeline;
use unfactor_flow::is_unused;
use unfactor_ir::{Flags, Kind, Role, Side, Traits, only};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::code::hands_out;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    lazy_pipeline(inquiry).or_else(|| iterator(inquiry)).or_else(|| body_in_lambda(inquiry))
}

fn lazy_pipeline<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.replaced(ReplaceLoopWithPipeline).find_map(|code| {
        let call = code.after.child(Role::Value).filter(|call| is_unused(call.node))?;
        let traits = inquiry.resolver(Side::After).library_call(call)?.traits;
        let message = format!(
            "`{}` does its work only when its result is read, and nothing reads it",
            call.text()
        );
        traits
            .contains(Traits::LAZY)
            .then(|| Slip::new(call, Some(code.before), Severity::Error, message))
    })
}

/// An extracted method that hands out values, and whose call is a statement.
fn iterator<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.calls_of_extracted().find_map(|(call, method)| {
        let message =
            format!("{} runs only when its result is read, and nothing reads it", quote(call));
        (is_unused(call.node) && hands_out(method))
            .then(|| Slip::new(call, None, Severity::Error, message))
    })
}

/// A block that kept its braces when it became the expression of a function.
fn body_in_lambda<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let (old, new) = (inquiry.host(Side::Before), inquiry.host(Side::After));
    let body = new.child(Role::Body).filter(|body| body.node.has(Flags::IMPLICIT))?;
    let lambda =
        only(body.children())?.child(Role::Value).filter(|it| it.kind() == Kind::Lambda)?;
    let values = |holder: Site<'a>| {
        let statements = holder.child(Role::Body).into_iter().flat_map(Site::children);
        statements.map(|it| it.child(Role::Value).unwrap_or(it).node.content_hash())
    };
    let message = format!("`{}` now gives a lambda, and no longer runs the code in it", new.text());
    (new.explicit_type().is_none()
        && values(old).next().is_some()
        && values(old).eq(values(lambda)))
    .then(|| Slip::new(lambda, old.child(Role::Body), inquiry.severity(), message))
}
