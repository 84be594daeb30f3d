//! Tells which names from outside the project never change their value.

use unfactor_ir::{Kind, Role, Side, lists, lists_like};
use unfactor_resolve::Site;

use crate::{Versions, is_assigned};

impl<'a> Versions<'a> {
    /// A name from outside the project is a constant if it is spelled as one or the library lists it, unless
    /// it is an object's or is assigned.
    pub(crate) fn is_foreign_constant(&self, side: Side, name: Site<'a>) -> bool {
        let resolver = &self.resolvers[side];
        let receivers =
            || std::iter::successors(name.child(Role::Receiver), |it| it.child(Role::Receiver));
        let is_listed = |&(classes, names): &(&str, &str)| match names {
            "*" => receivers().any(|it| lists(classes, it.text())),
            _ => {
                receivers().take(1).any(|it| lists(classes, it.text()))
                    && lists_like(names, name.text())
            }
        };
        let has_owner = || {
            receivers().any(|receiver| {
                !matches!(receiver.kind(), Kind::Name | Kind::Select)
                    || resolver.variable(receiver).is_some()
            })
        };
        let is_written = || {
            let mut nodes = name.member.node.subtree();
            nodes.any(|node| node.text() == name.text() && is_assigned(node))
        };
        matches!(name.kind(), Kind::Name | Kind::Select)
            && ((name.library().names_constant)(name.text())
                || name.library().constants.iter().any(is_listed))
            && !has_owner()
            && !is_written()
    }
}
