//! `lost-control-flow`: a `return`, `break` or `continue` now ends something else.

mod fall_through;
mod guard_clauses;
mod loop_jumps;
mod loop_updates;
mod lost_labels;

use unfactor_flow::Cause;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::Rule;
use crate::check::fixes::{fix, replace, returning, returns_nothing};
use crate::check::inquiry::{Inquiry, Slip};
use crate::finding::Fix;
use crate::verdict::quote;

pub const RULE: Rule = Rule {
    name: "lost-control-flow",
    summary: "A `return`, `break` or `continue` now ends something else.",
    page: "\
A jump in extracted code leaves only the new method, or a `return` of an inlined method now
leaves its caller.

```java
// before
if (size > MAX) return;
store(name);
// after
validate(size); // if (size > MAX) return;
store(name);
```

Return a signal and act on it, or change the jump. The rule also finds:

- a jump of a loop that became a lambda, or the reverse, and now ends something else;
- a `continue` that skips the update in only one of a `for` and the `while` that stands for it;
- a guard clause that skips more than the branch which it replaced;
- in a choice that was written anew, a case that falls through in only one version, or a value that lost its case.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    across_methods(inquiry)
        .or_else(|| loop_jumps::check(inquiry))
        .or_else(|| fall_through::check(inquiry))
        .or_else(|| guard_clauses::check(inquiry))
        .or_else(|| lost_labels::check(inquiry))
        .or_else(|| loop_updates::check(inquiry))
}

fn across_methods<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let difference =
        inquiry.certain().find(|d| matches!(d.cause, Cause::Condition | Cause::Negation))?;
    let early_return = |method: Member<'a>| {
        let last = method.body()?.children().last();
        jumps_in(Site::of(method)).find(|site| {
            site.kind() == Kind::Return
                && (Some(site.node) != last || site.child(Role::Value).is_some())
        })
    };
    // A `break` or `continue` that went along with its loop ends what it did.
    let jumps = |side: Side| {
        let carried = inquiry.members(side).skip(1).flat_map(|it| jumps_in(Site::of(it)));
        jumps_in(inquiry.host(side)).chain(carried.filter(|it| it.kind() != Kind::Return))
    };
    // The arguments of a call come before its method, so no jump in that could have skipped them.
    let is_ignored = |call: &Site<'a>| {
        call.node
            .parent()
            .is_some_and(|parent| parent.kind() == Kind::Evaluate && !runs_last(parent))
            && !call.node.contains(inquiry.site_of(difference).node)
    };
    let extracted =
        inquiry.calls_of_inlined(Side::After).into_iter().filter(|(call, _)| is_ignored(call));
    if let Some((call, method)) = extracted
        .filter(|_| jumps(Side::Before).count() > jumps(Side::After).count())
        .find(|(_, m)| early_return(*m).is_some())
    {
        let old = jumps(Side::Before)
            .find(|old| {
                jumps(Side::After).all(|new| new.node.content_hash() != old.node.content_hash())
            })
            .or(jumps(Side::Before).next())?;
        let message = format!(
            "{} now leaves only `{}`, so {} is reached all the same",
            quote(old),
            method.name(),
            quote(inquiry.site_of(difference))
        );
        return Some(
            Slip::new(call, Some(old), inquiry.severity(), message)
                .fixed_by(signal(call, method, old)),
        );
    }
    // The returns of a method whose result was returned at once left the host all along.
    let is_returned = |call: &Site<'a>| call.parent().is_some_and(|it| it.kind() == Kind::Return);
    let mut inlined = inquiry.calls_of_inlined(Side::Before).into_iter();
    let (method, old) = inlined
        .find_map(|(call, it)| Some((it, early_return(it).filter(|_| !is_returned(&call))?)))?;
    // A returned parameter has given way to any argument.
    let gives_alike = |new: Site<'a>| match Pair::new(old, new).map(|it| it.child(Role::Value)) {
        Pair { before: Some(old), after: Some(new) } => {
            old.kind() == Kind::Name || (old.kind(), old.text()) == (new.kind(), new.text())
        }
        values => values.both(|value| value.is_none()),
    };
    let is_added = |jump: Site<'a>| {
        let hash = jump.node.content_hash();
        let copies = |side| jumps(side).filter(|it| it.node.content_hash() == hash).count();
        copies(Side::After) > copies(Side::Before)
    };
    let new = jumps(Side::After)
        .find(|new| new.kind() == Kind::Return && gives_alike(*new) && is_added(*new))
        .filter(|_| jumps(Side::After).count() > jumps(Side::Before).count())?;
    let message = format!(
        "{} used to leave `{}`, and now leaves `{}`",
        quote(new),
        method.name(),
        inquiry.host(Side::After).text()
    );
    Some(Slip::new(new, Some(old), inquiry.severity(), message))
}

/// Whether its method ends as soon as a statement has run.
fn runs_last(statement: Node<'_>) -> bool {
    statement.parent().is_some_and(|parent| match parent.kind() {
        Kind::Block => parent.children().last() == Some(statement) && runs_last(parent),
        Kind::If => runs_last(parent),
        kind => kind.is_function(),
    })
}

/// The jumps of a method's own, and not those that end a function inside it.
fn jumps_in(method: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    let is_inner = move |node: Node<'_>| match node.kind() {
        Kind::Lambda => !method.library().returns_through_lambdas,
        kind => kind.is_function(),
    };
    let nodes = method.node.subtree_without(is_inner);
    let jumps =
        nodes.filter(|node| matches!(node.kind(), Kind::Return | Kind::Break | Kind::Continue));
    jumps.map(move |node| method.at(node))
}

fn signal<'a>(call: Site<'a>, method: Member<'a>, jump: Site<'a>) -> Option<Fix> {
    let (declared, spelling) = (Site::of(method), &call.library().spelling);
    let act = replace(call.parent()?, format!("if (!{}) {}", call.source(), jump.source()));
    let edits = match returns_nothing(method) {
        true => {
            let returns = declared.subtree().filter(|site| site.kind() == Kind::Return);
            returns
                .map(|site| replace(site, format!("return false{}", spelling.terminator)))
                .chain(returning(declared, spelling.boolean, "true")?)
                .collect()
        }
        false => Vec::new(),
    };
    Some(fix(
        format!("Let `{}` say whether to go on", method.name()),
        edits.into_iter().chain([act]),
    ))
}
