//! A variable that now holds a collection which refuses changes, and that some code still changes.

use unfactor_flow::is_assigned;
use unfactor_ir::{Kind, Role, Side, Traits, lists, lists_like};
use unfactor_resolve::{Resolver, Site};

use crate::Severity;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let resolver = inquiry.resolver(Side::After);
    let mut variables =
        inquiry.code(Side::After).filter(|it| matches!(it.kind(), Kind::Local | Kind::Field));
    variables.find_map(|variable| {
        let value = variable.child(Role::Value).filter(|it| is_frozen(resolver, *it))?;
        let old = match variable.kind() {
            Kind::Local => inquiry.variable_before(variable)?,
            _ => Site::of(inquiry.case.versions.counterpart(Side::After, variable.holder())?),
        };
        let was =
            old.child(Role::Value).filter(|it| !is_frozen(inquiry.resolver(Side::Before), *it))?;
        let uses = match variable.kind() {
            Kind::Local => variable.node.uses().map(|it| variable.at(it)).collect(),
            _ => resolver.usages(variable.holder())?,
        };
        let is_kept = !uses.iter().any(|it| is_assigned(it.node));
        let change = uses.iter().find_map(|it| change_of(resolver, *it)).filter(|_| is_kept)?;
        let message =
            format!("`{}` can no longer be changed, so {} throws", variable.text(), quote(change));
        // A test may be there to see it throw.
        let is_expected = variable.holder().is_test();
        (!is_expected).then(|| Slip::new(value, Some(was), Severity::Warning, message))
    })
}

fn is_frozen<'a>(resolver: &Resolver<'a>, value: Site<'a>) -> bool {
    let makes_it = |&(types, names): &(&str, &str)| {
        let owner =
            || resolver.type_of(value.child(Role::Receiver)?).filter(|it| it.class.is_none());
        lists_like(names, value.text()) && owner().is_some_and(|it| lists(types, &it.name))
    };
    value.kind() == Kind::Call && value.library().frozen_results.iter().any(makes_it)
}

/// The call of the library that changes what a name holds.
fn change_of<'a>(resolver: &Resolver<'a>, name: Site<'a>) -> Option<Site<'a>> {
    let call = name.parent().filter(|it| it.kind() == Kind::Call)?;
    let receiver = call.child(Role::Receiver).filter(|it| !resolver.names_class(*it));
    let is_subject = receiver.or(call.child(Role::Argument)) == Some(name);
    (is_subject && resolver.library_call(call)?.traits.contains(Traits::MUTATES)).then_some(call)
}
