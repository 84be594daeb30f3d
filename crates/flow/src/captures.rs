//! Finds the variables that code shares with its lambdas and local classes.

use rustc_hash::FxHashSet;
use unfactor_ir::{Flags, Kind, Node};

use crate::{Versions, assigned_variable};

impl<'a> Versions<'a> {
    /// Whether a variable is assigned, and also used in code that runs at another time.
    pub(crate) fn is_shared(&self, variable: Node<'a>) -> bool {
        let (root, mut known) = (variable.tree().root(), self.shared.borrow_mut());
        known.entry(root).or_insert_with(|| shared_in(root)).contains(&variable)
    }
}

fn shared_in(code: Node<'_>) -> FxHashSet<Node<'_>> {
    let assigned: FxHashSet<_> = code.subtree().filter_map(assigned_variable).collect();
    let defers = |node: &Node<'_>| {
        matches!(node.kind(), Kind::Lambda | Kind::Class | Kind::Opaque)
            || node.kind().is_function()
    };
    let shared = code.subtree().filter_map(|name| {
        let variable =
            name.binding().filter(|v| assigned.contains(v) && !v.has(Flags::READ_ONLY))?;
        name.ancestors().find(defers).filter(|outer| !outer.contains(variable)).map(|_| variable)
    });
    shared.collect()
}
