//! An argument that did something, and went with its parameter.

use unfactor_flow::{Cause, State};
use unfactor_ir::{Kind, Role, Side};
use unfactor_resolve::Site;

use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let gone = inquiry.caused_by(Cause::Operation).filter(|it| it.sites.after.is_none());
    gone.filter_map(|it| it.sites.before).find_map(|argument| {
        let call = argument.parent().filter(|_| argument.node.role() == Role::Argument)?;
        let versions = inquiry.case.versions;
        let old = inquiry.resolver(Side::Before).resolve(call).target.member()?;
        let new = versions.counterpart(Side::Before, old)?;
        let effects = versions.own_effects(Side::Before, argument);
        let has_effect = argument.kind() == Kind::Call
            && !effects.unknown
            && !argument.library().names_query(argument.text())
            && effects.writes.iter().any(|state| matches!(state, State::Field(_)));
        // The method may now work it out itself.
        let repeats_it = |it: Site<'a>| it.text() == argument.text();
        let is_lost = !inquiry.code(Side::After).chain(Site::of(new).subtree()).any(repeats_it);
        let site = inquiry
            .code(Side::After)
            .find(|it| (it.kind(), it.text()) == (call.kind(), new.name()))?;
        let message = format!("{} changed state, and went with its parameter", quote(argument));
        (has_effect && is_lost && new.parameters().count() < old.parameters().count())
            .then(|| Slip::new(site, Some(argument), inquiry.severity(), message))
    })
}
