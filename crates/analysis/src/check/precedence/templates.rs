//! A value that was inlined into a string, which now takes only its first name for code.

use unfactor_ir::{Kind, Role, Side, Span};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::fixes::fix;
use crate::check::inquiry::{Inquiry, Slip};
use crate::finding::Edit;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let is_printed = |name: &Site<'a>| name.parent().is_some_and(|it| it.kind() == Kind::Template);
    let printed =
        |side: Side| inquiry.code(side).filter(|it| it.kind() == Kind::Name).filter(is_printed);
    printed(Side::Before).find_map(|name| {
        let value = name.at(name.node.binding()?.child(Role::Value)?);
        let text = value.source();
        let starts_it = |new: &Site<'a>| {
            new.source().len() < text.len()
                && new.file().text[new.span().start as usize..].starts_with(text)
                && printed(Side::Before).all(|old| old.text() != new.text())
        };
        let first = printed(Side::After).find(starts_it)?;
        let span = Span { end: first.span().start + text.len() as u32, ..first.span() };
        let message = format!("`{text}` was one value, and now only `{}` is code", first.text());
        let braces =
            fix("Add braces".to_owned(), [Edit::new(first.file(), span, format!("{{{text}}}"))]);
        Some(Slip::new(first, Some(value), Severity::Error, message).fixed_by([braces]))
    })
}
