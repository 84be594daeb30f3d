//! An object that each call made for itself, that all threads now share, and that cannot bear it.

use unfactor_ir::{Flags, Flavor, Kind, Role, Side, lists, type_text};
use unfactor_resolve::Site;

use super::objects::is_creation;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let (host, resolver) = (inquiry.comparison.members.after, inquiry.resolver(Side::After));
    if host.kind() != Kind::Method || host.is_test() {
        return None;
    }
    let made = inquiry.code(Side::Before).filter(|it| it.is_in_function());
    let mut made = made.filter_map(|old| Some((old, unshared_type(old)?)));
    made.find_map(|(old, name)| {
        let uses = inquiry.code(Side::After).filter(|it| it.node.role() == Role::Receiver);
        let mut fields = uses.filter(|it| !is_locked(*it)).filter_map(|it| {
            resolver.resolve(it).target.member().filter(|it| it.kind() == Kind::Field)
        });
        let value = fields.find_map(|field| {
            let is_shared = field.has(Flags::STATIC)
                || matches!(field.class.flavor(), Flavor::Object | Flavor::Module);
            let is_new = inquiry.case.versions.counterpart(Side::After, field).is_none();
            let value = Site::of(field).child(Role::Value).filter(|_| is_shared && is_new)?;
            (unshared_type(value) == Some(name)).then_some(value)
        })?;
        let message = format!(
            "{} is now made once for all threads, and a `{name}` is not safe to share",
            quote(value)
        );
        Some(Slip::new(value, Some(old), inquiry.severity(), message))
    })
}

/// The class of a new object, made by its constructor or one of its static methods.
fn unshared_type(code: Site<'_>) -> Option<&str> {
    let name = match code.kind() {
        Kind::New => code.node.type_text()?,
        Kind::Call if is_creation(code) => code.text(),
        Kind::Call => code.child(Role::Receiver)?.text(),
        _ => return None,
    };
    Some(type_text::simple(name)).filter(|it| lists(code.library().unshared_types, it))
}

fn is_locked(code: Site<'_>) -> bool {
    let takes_lock = |it: Site<'_>| it.kind() == Kind::Lock || it.node.has(Flags::SYNCHRONIZED);
    code.ancestors().any(|it| takes_lock(it) || it.kind() == Kind::Lambda)
}
