//! An extraction that stopped halfway: the call was not written, or old code was not taken out.

use unfactor_flow::Cause;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, only};
use unfactor_resolve::Site;

use crate::check::fixes::{fix, remove};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let mut lone = inquiry.caused_by(Cause::Operation).map(|it| it.sites);
    lone.find_map(|sites| match sites {
        Pair { before: Some(gone), after: None } => uncalled(inquiry, gone.statement()?),
        Pair { before: None, after: Some(new) } => left_behind(inquiry, new.statement()?),
        _ => None,
    })
}

/// A statement that is gone starts a new private method, which nothing calls.
fn uncalled<'a>(inquiry: &Inquiry<'_, 'a>, gone: Site<'a>) -> Option<Slip<'a>> {
    let host = inquiry.host(Side::After);
    let method = inquiry.directory.new_method_starting(host.class(), gone.node)?;
    let old =
        gone.parent()?.children().skip_while(|it| *it != gone).map(|it| it.node.content_hash());
    let is_cut =
        statements(method).map(Node::content_hash).eq(old.take(statements(method).count()));
    let is_unused = || inquiry.resolver(Side::After).usages(method).is_some_and(|it| it.is_empty());
    let message =
        format!("`{}` has code that `{}` ran, and nothing calls it", method.name(), host.text());
    (is_cut
        && method.node.is_private()
        && method.node.child(Role::Annotation).is_none()
        && is_unused())
    .then(|| Slip::new(Site::of(method), Some(gone), inquiry.severity(), message))
}

/// A statement that is new repeats one of a new method, beside the call of that method.
fn left_behind<'a>(inquiry: &Inquiry<'_, 'a>, new: Site<'a>) -> Option<Slip<'a>> {
    let called = |statement: Site<'a>| {
        let call = statement.child(Role::Value).filter(|it| it.kind() == Kind::Call)?;
        let method = inquiry.resolver(Side::After).resolve(call).target.member()?;
        let is_new = inquiry.case.versions.counterpart(Side::After, method).is_none();
        (is_new && statement.kind() == Kind::Evaluate).then_some((statement, method))
    };
    let extracted =
        inquiry.calls_of_extracted().filter_map(|(call, it)| Some((call.parent()?, it)));
    extracted.chain(called(new)).find_map(|(call, method)| {
        let left = copies_beside(call, method)?;
        let is_copy = |it: &Site<'a>| it.node.content_hash() == left[0].node.content_hash();
        let old = only(inquiry.host(Side::Before).subtree().filter(is_copy))?;
        let message =
            format!("{} now runs twice: here, and in `{}`", quote(left[0]), method.name());
        let removal = fix("Remove it here".to_owned(), left.iter().copied().map(remove));
        (new == call || is_copy(&new))
            .then(|| Slip::new(left[0], Some(old), inquiry.severity(), message).fixed_by([removal]))
    })
}

/// The statements before a call with which its method starts, or those after with which it ends.
fn copies_beside<'a>(call: Site<'a>, method: Member<'a>) -> Option<Vec<Site<'a>>> {
    let code: Vec<_> = statements(method).map(Node::content_hash).collect();
    let block: Vec<_> = call.parent().filter(|it| it.kind() == Kind::Block)?.children().collect();
    let (above, below) = block.split_at(block.iter().position(|it| *it == call)?);
    let are = |run: &[Site<'a>], hashes: &[u64]| {
        run.iter().map(|it| it.node.content_hash()).eq(hashes.iter().copied())
    };
    (1..=code.len()).rev().find_map(|count| {
        let start = above.len().checked_sub(count).map(|at| &above[at..]);
        let end = below.get(1..=count).filter(|run| are(run, &code[code.len() - count..]));
        start.filter(|run| are(run, &code[..count])).or(end).map(<[_]>::to_vec)
    })
}

fn statements(method: Member<'_>) -> impl Iterator<Item = Node<'_>> {
    method.body().into_iter().flat_map(Node::children)
}
