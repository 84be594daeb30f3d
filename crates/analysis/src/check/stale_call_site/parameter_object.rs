//! Arguments that were gathered in an object, and went to each other's parts of it.

use unfactor_ir::{Member, Node, Pair, Role, Side};
use unfactor_resolve::{Site, bind_arguments};

use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(
    inquiry: &Inquiry<'_, 'a>,
    callees: Pair<Member<'a>>,
    calls: Pair<Site<'a>>,
) -> Option<Slip<'a>> {
    let mut gathered = by_name(calls.before, callees.before);
    gathered.retain(|(name, _)| callees.after.parameters().all(|it| it.text() != *name));
    let is_copy = |values: Pair<Site<'a>>| values.same(|it| it.node.content_hash());
    calls.after.children_in(Role::Argument).find_map(|argument| {
        let object = argument.at(argument.node.passed_value());
        let maker = inquiry.resolver(Side::After).resolve(object).target.member()?;
        let parts = by_name(object, maker).into_iter().filter_map(|(part, new)| {
            let (_, old) = gathered.iter().find(|(name, _)| name.eq_ignore_ascii_case(part))?;
            Some((part, Pair::new(*old, new)))
        });
        let wrong: Vec<_> = parts.filter(|(_, values)| !is_copy(*values)).collect();
        let is_anothers =
            |new: Site<'a>| wrong.iter().any(|it| is_copy(Pair::new(it.1.before, new)));
        let &(part, values) =
            wrong.first().filter(|_| wrong.iter().all(|it| is_anothers(it.1.after)))?;
        let message = format!(
            "`{part}` now gets {}, where it got {}",
            quote(values.after),
            quote(values.before)
        );
        Some(Slip::new(values.after, Some(values.before), inquiry.severity(), message))
    })
}

/// The names of the parameters that a call gives one value each, with those values.
fn by_name<'a>(call: Site<'a>, callee: Member<'a>) -> Vec<(&'a str, Site<'a>)> {
    let slots = bind_arguments(call.node, callee).unwrap_or_default().into_iter();
    let value = |it: &Node<'a>| call.at(it.passed_value());
    slots.filter_map(|it| Some((it.parameter.text(), value(it.values.first()?)))).collect()
}
