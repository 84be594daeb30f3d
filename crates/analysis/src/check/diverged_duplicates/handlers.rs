//! Handlers that did different things, and were merged.

use unfactor_detect::RefactoringType::MergeCatch;
use unfactor_ir::{Kind, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::check::code::are_alike;
use crate::check::inquiry::{Inquiry, Slip, places};
use crate::verdict::quote_code;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.refactorings().filter(|it| it.kind == MergeCatch).find_map(|refactoring| {
        let handlers = |side: Side| places(refactoring, side).filter(|it| it.kind() == Kind::Catch);
        let merged = handlers(Side::After).next()?;
        let bodies = |old: Site<'a>| Pair::new(old, merged).map(|it| it.node.child(Role::Body));
        let is_kept = |old: &Site<'a>| bodies(*old).transpose().is_some_and(are_alike);
        let kept = handlers(Side::Before).find(is_kept)?;
        let lost = handlers(Side::Before).find(|old| !is_kept(old))?;
        let caught = |handler: Site<'a>| {
            quote_code(handler.node.child(Role::Variable).and_then(Node::type_text).unwrap_or("?"))
        };
        let message = format!(
            "{} is now handled as {} is, and was handled otherwise",
            caught(lost),
            caught(kept)
        );
        // Texts that name the exception are given up willingly.
        let kinds = |handler: Site<'a>| handler.node.subtree().map(Node::kind);
        let is_reworded = kinds(lost).eq(kinds(kept))
            && lost.node.subtree().zip(kept.node.subtree()).all(|(one, other)| {
                one.text() == other.text()
                    || !matches!(one.kind(), Kind::Call | Kind::Bool | Kind::Number)
            });
        Some(Slip::new(merged, Some(lost), inquiry.severity_unless(is_reworded), message))
    })
}
