//! An overload that gave way to a default value, which is not the one that it passed.

use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, only};
use unfactor_resolve::{Site, bind_arguments};

use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let methods = inquiry.comparison.members;
    methods.before.parameters().zip(methods.after.parameters()).find_map(|(old, new)| {
        let default = Site::new(methods.after, new).child(Role::Value)?;
        if old.child(Role::Value).is_some() || old.text() != new.text() {
            return None;
        }
        let gone = methods.before.class.members_named(methods.before.name()).filter(|it| {
            inquiry.case.versions.counterpart(Side::Before, *it).is_none()
                && methods.after.accepts(it.parameters().count())
        });
        let passed = only(gone.filter_map(|overload| passed_by(inquiry, overload, old)))?;
        let values = Pair::new(passed, default);
        let message = format!(
            "a call that leaves out `{}` passed {} through an overload, and now passes {}",
            new.text(),
            quote(passed),
            quote(default)
        );
        let is_other = values.both(|it| it.kind().is_literal())
            && values.same(Site::kind)
            && !values.same(|it| it.text().parse::<f64>().map_err(|_| it.text()));
        is_other.then(|| Slip::new(default, Some(passed), inquiry.severity(), message))
    })
}

/// What an overload that only forwards to the compared method gives one of its parameters.
fn passed_by<'a>(
    inquiry: &Inquiry<'_, 'a>,
    overload: Member<'a>,
    parameter: Node<'a>,
) -> Option<Site<'a>> {
    let callee = inquiry.comparison.members.before;
    let call =
        inquiry.forwarding(Side::Before, overload, callee).filter(|it| it.kind() == Kind::Call)?;
    let slot =
        bind_arguments(call.node, callee)?.into_iter().find(|it| it.parameter == parameter)?;
    Some(call.at(slot.values.first()?.passed_value()))
}
