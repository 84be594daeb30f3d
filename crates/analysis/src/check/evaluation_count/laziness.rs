//! A variable that held the results of a query, and now holds the query, which runs at each use.

use unfactor_flow::is_assigned;
use unfactor_ir::{Kind, Pair, Role, Side, Traits};
use unfactor_resolve::Site;

use crate::check::extra_edit::is_mostly_refactoring;
use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let has = |side: Side, call: Site<'a>, wanted: Traits| {
        inquiry.resolver(side).library_call(call).map(|it| it.traits.contains(wanted))
    };
    let mut locals = inquiry.code(Side::After).filter(|it| it.kind() == Kind::Local);
    locals.find_map(|local| {
        let query = local
            .child(Role::Value)
            .filter(|it| has(Side::After, *it, Traits::LAZY) == Some(true))?;
        let old = inquiry.variable_before(local)?.child(Role::Value)?;
        let lambdas =
            Pair::new(old, query).map(|it| lambdas_in(it).map(|it| it.node.content_hash()));
        if has(Side::Before, old, Traits::LAZY) != Some(false) || !lambdas.before.eq(lambdas.after)
        {
            return None;
        }
        let versions = inquiry.case.versions;
        let acts = lambdas_in(query).any(|it| {
            let effects = versions.effects_in(Side::After, it);
            !effects.writes.is_empty()
                || effects.allocates
                || it.subtree().any(|it| is_assigned(it.node))
        });
        let last_use = local.node.uses().last()?;
        let changes_input = |name: &Site<'a>| {
            let mutates = |call: Site<'a>| has(Side::After, call, Traits::MUTATES) == Some(true);
            (query.node.ids().end..last_use.id()).contains(&name.node.id())
                && name.kind() == Kind::Name
                && (is_assigned(name.node) && lambdas_in(query).any(|it| mentions(it, *name))
                    || name.node.role() == Role::Receiver
                        && name.parent().is_some_and(mutates)
                        && mentions(query, *name))
        };
        let consequence = match Site::of(local.member).subtree().find(changes_input) {
            Some(name) => format!("after {}", quote(name.parent()?)),
            None if acts && local.node.uses().nth(1).is_some() => "again at each use".to_owned(),
            None => return None,
        };
        let message = format!(
            "`{}` held the results of its query, which now runs {consequence}",
            local.text()
        );
        let severity = inquiry.severity_unless(!is_mostly_refactoring(inquiry.case));
        let restoration =
            fix("Gather the results at once".to_owned(), [replace(query, old.source())]);
        Some(Slip::new(query, Some(old), severity, message).fixed_by([restoration]))
    })
}

fn lambdas_in(query: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    query.subtree().filter(|it| it.kind() == Kind::Lambda)
}

fn mentions(code: Site<'_>, name: Site<'_>) -> bool {
    code.subtree().any(|it| (it.kind(), it.text()) == (Kind::Name, name.text()))
}
