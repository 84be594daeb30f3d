//! The `this` of an anonymous class that became a lambda, which has none of its own.

use unfactor_detect::RefactoringType::ReplaceAnonymousWithLambda;
use unfactor_ir::{Kind, Node, Role};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::inquiry::{Inquiry, Slip};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.replaced(ReplaceAnonymousWithLambda).find_map(|code| {
        let (old, new) = bare_uses(code.before).find_map(|old| {
            let user = old.parent()?;
            let has_place = |new: &Site<'a>| {
                new.parent().is_some_and(|it| (it.kind(), it.text()) == (user.kind(), user.text()))
            };
            Some((old, bare_uses(code.after).find(has_place)?))
        })?;
        let message = format!(
            "`this` meant the anonymous object, and in a lambda means the `{}` around it",
            new.class().name()
        );
        Some(Slip::new(new, Some(old), Severity::Warning, message))
    })
}

/// Where some code takes its `this` as a value.
fn bare_uses(code: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    let is_bare = |node: &Node<'_>| {
        node.kind() == Kind::This && node.text().is_empty() && node.role() != Role::Receiver
    };
    let own = code.node.subtree_without(|node| node.kind() == Kind::Class);
    own.filter(is_bare).map(move |node| code.at(node))
}
