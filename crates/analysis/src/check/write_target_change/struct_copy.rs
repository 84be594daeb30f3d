//! A call that changed a struct where it is stored, and now changes a copy.

use std::cell::LazyCell;

use unfactor_flow::State;
use unfactor_ir::{Class, Kind, Role, Side};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    if !inquiry.host(Side::After).library().has_structs {
        return None;
    }
    let is_on_copy = |side: Side, call: Site<'a>| {
        call.child(Role::Receiver).is_some_and(|it| inquiry.resolver(side).is_struct_copy(it))
    };
    let earlier = LazyCell::new(|| changes(inquiry, Side::Before).collect::<Vec<_>>());
    let mut lost = changes(inquiry, Side::After).filter(|it| is_on_copy(Side::After, *it));
    lost.find_map(|new| {
        let olds: Vec<_> = earlier.iter().copied().filter(|old| old.text() == new.text()).collect();
        let old = *olds.first().filter(|_| !olds.iter().any(|it| is_on_copy(Side::Before, *it)))?;
        let message = format!("{} now changes a copy, so the change is lost", quote(new));
        Some(Slip::new(new, Some(old), Severity::Warning, message))
    })
}

/// The calls that assign a field of their struct: in the compared code, or on the compared member.
fn changes<'a>(inquiry: &Inquiry<'_, 'a>, side: Side) -> impl Iterator<Item = Site<'a>> {
    let (resolver, host) = (inquiry.resolver(side), inquiry.comparison.members[side]);
    let uses = (host.kind() == Kind::Field).then(|| resolver.usages(host)).flatten();
    let on_host = uses.into_iter().flatten().flat_map(|name| {
        std::iter::successors(Some(name), |it| {
            it.parent().filter(|_| it.node.role() == Role::Receiver)
        })
    });
    let changes_struct = move |call: &Site<'a>| {
        resolver.resolve(*call).target.member().is_some_and(|callee| {
            let writes = || inquiry.case.versions.own_effects(side, *call).writes;
            callee.class.is_struct() && writes().iter().any(|it| is_field_of(callee.class, it))
        })
    };
    inquiry.code(side).chain(on_host).filter(|it| it.kind() == Kind::Call).filter(changes_struct)
}

fn is_field_of(class: Class<'_>, state: &State) -> bool {
    matches!(state, State::Field(name) if class.members_named(name).next().is_some())
}
