//! A removal that went through an iterator, and now changes the collection under a for-each loop.

use unfactor_ir::{Kind, Node, Role, Side};
use unfactor_resolve::Site;

use crate::check::code::own_code;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let calls_on = |call: Site<'a>, fits: &dyn Fn(Node<'a>) -> bool| {
        call.kind() == Kind::Call && call.node.child(Role::Receiver).is_some_and(fits)
    };
    inquiry.code(Side::After).filter(|it| it.kind() == Kind::ForEach).find_map(|each| {
        let source = each.child(Role::Value)?;
        let is_source = |code: Node<'a>| code.content_hash() == source.node.content_hash();
        let is_cursor = |name: Node<'a>| {
            let made = name.binding().and_then(|it| it.child(Role::Value));
            made.is_some_and(|it| {
                it.child(Role::Receiver).is_some_and(is_source)
                    && each
                        .library()
                        .iteration
                        .as_ref()
                        .is_some_and(|words| words.start == it.text())
            })
        };
        let goes_on = |call: &Site<'a>| {
            let last = call.statement().and_then(Site::parent).and_then(|it| it.children().last());
            last.is_none_or(|it| !matches!(it.kind(), Kind::Break | Kind::Return | Kind::Throw))
        };
        let changes = own_code(each.child(Role::Body)?).filter(|it| calls_on(*it, &is_source));
        changes.filter(goes_on).find_map(|call| {
            let mut olds = inquiry.code(Side::Before);
            let old = olds.find(|it| it.text() == call.text() && calls_on(*it, &is_cursor))?;
            let message = format!(
                "{} went through the loop's iterator, and {} changes {} under the loop",
                quote(old),
                quote(call),
                quote(source)
            );
            Some(Slip::new(call, Some(old), inquiry.severity(), message))
        })
    })
}
