//! Code that takes a record apart by the places of its components.

use unfactor_ir::{Class, Flags, Kind, Node, Role, Side};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::inquiry::{Inquiry, Slip};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let members = inquiry.comparison.members;
    if !members.both(|it| it.has(Flags::PRIMARY) && it.class.has_components()) {
        return None;
    }
    let names = members.map(|it| it.parameters().map(Node::text).collect::<Vec<_>>());
    let has_left = |at: usize, name: &str| {
        let is_so = |component: &&str| component.eq_ignore_ascii_case(name);
        names.before.get(at).is_some_and(is_so)
            && names.after.get(at).is_some_and(|now| !is_so(now))
            && names.after.iter().any(is_so)
    };
    names.before.iter().enumerate().find(|(at, name)| has_left(*at, name))?;
    let record = members.after.class;
    let files = inquiry.resolver(Side::After).files_mentioning(record.name())?;
    let users = files.into_iter().flat_map(|file| file.all_classes()).flat_map(Class::members);
    users.flat_map(|user| Site::of(user).subtree()).find_map(|code| {
        let variables = parts(inquiry, code, record)?;
        let (at, stale) = variables.iter().enumerate().find(|(at, it)| has_left(*at, it.text()))?;
        let message = format!(
            "`{}` now gets `{}.{}`, which took the place of `{}`",
            stale.text(),
            record.name(),
            names.after[at],
            names.before[at]
        );
        Some(Slip::new(*stale, None, Severity::Warning, message))
    })
}

/// The variables that some code takes a record apart into.
fn parts<'a>(
    inquiry: &Inquiry<'_, 'a>,
    code: Site<'a>,
    record: Class<'a>,
) -> Option<Vec<Site<'a>>> {
    let type_of = |role: Role| inquiry.resolver(Side::After).type_of(code.child(role)?);
    let (whole, pattern) = match code.kind() {
        Kind::Declare => (type_of(Role::Value), code),
        Kind::ForEach if code.children_in(Role::Variable).count() > 1 => {
            (type_of(Role::Value)?.element(), code)
        }
        Kind::Assign => (type_of(Role::Right), code.child(Role::Left)?),
        Kind::Opaque if code.node.role() == Role::Label => (type_of(Role::Other), code),
        _ => return None,
    };
    let is_part = |it: &Site<'a>| {
        !matches!(it.kind(), Kind::Token | Kind::Type)
            && !matches!(it.node.role(), Role::Value | Role::Body)
    };
    let variables: Vec<_> = pattern.children().filter(is_part).collect();
    let is_plain = variables.iter().all(|it| it.kind() == Kind::Local);
    (is_plain && whole?.class == Some(record)).then_some(variables)
}
