//! A string that still looks a member up by the name that it had.

use unfactor_flow::Cause;
use unfactor_ir::{Kind, Role, Side};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let members = inquiry.comparison.members;
    let stale = inquiry.comparison.differences.iter().filter(|it| it.cause == Cause::NamedInText);
    let mut strings = stale.filter_map(|it| it.witness.after);
    let (old, new) = (members.before.name(), members.after.name());
    let string = strings.find(|it| it.text() == format!("\"{old}\""))?;
    let lookup =
        string.ancestors().find(|it| matches!(it.kind(), Kind::Call | Kind::Annotation))?;
    let class = members.after.class;
    let names_class = |code: Site<'a>| {
        let named = inquiry.resolver(Side::After).type_of(code.child(Role::Type).unwrap_or(code));
        named.is_some_and(|it| it.class == Some(class))
    };
    let is_of_class = match lookup.kind() {
        Kind::Annotation => {
            let is_on_class = string.member.kind() == Kind::Class;
            string.class() == class && (members.after.kind() == Kind::Method || is_on_class)
        }
        _ => lookup.child(Role::Receiver).is_some_and(names_class),
    };
    // A test may make sure that the old name is gone.
    let is_meant = lookup.ancestors().any(|it| matches!(it.kind(), Kind::Try | Kind::Lambda))
        && string.member.is_test();
    let has_heir = !inquiry.resolver(Side::After).members(class, old).is_empty();
    let message = format!("`{old}` was renamed to `{new}`, but this string still looks it up");
    let rename = fix(format!("Look up `{new}`"), [replace(string, format!("\"{new}\""))]);
    (is_of_class && !is_meant && !has_heir)
        .then(|| Slip::new(string, None, Severity::Warning, message).fixed_by([rename]))
}
