//! The code that sees a C# local.

use std::ops::Range;

use unfactor_ir::{Kind, Node, Role};

pub(super) fn reach(local: Node<'_>) -> Option<Vec<Range<u32>>> {
    // It is already in scope in its own initialiser.
    if local.child(Role::Value).is_some() {
        return Some(vec![local.scope().ids()]);
    }
    let confines = |outer: &Node<'_>| match outer.kind() {
        Kind::Opaque => outer.text() == "query_expression",
        kind => matches!(kind, Kind::While | Kind::DoWhile | Kind::Case),
    };
    let mut within_statement = local.ancestors().take_while(|outer| outer.kind() != Kind::Block);
    let limit = within_statement.find(confines)?;
    let seen =
        source(local).unwrap_or(local).ids().end..limit.ids().end.min(local.scope().ids().end);
    Some(vec![seen])
}

/// What follows a query's variable in `from x in source` or `let x = source`, and cannot see it.
fn source(local: Node<'_>) -> Option<Node<'_>> {
    let mut rest = local.parent()?.children().skip_while(|part| *part != local).skip(1);
    rest.next().filter(|it| it.kind() == Kind::Token && matches!(it.text(), "in" | "="))?;
    rest.next()
}
