//! Finds the variables that code shares with its lambdas, local functions and local classes.

use rustc_hash::FxHashSet;
use unfactor_ir::{Flags, Kind, Library, Node, Role};
use unfactor_resolve::Site;

use crate::{Versions, assigned_variable, is_assigned};

impl<'a> Versions<'a> {
    /// Whether a variable is assigned, and also used in code that runs at another time, or whether
    /// a pointer leads to it.
    pub(crate) fn is_shared(&self, variable: Site<'a>) -> bool {
        let (root, mut known) = (variable.node.tree().root(), self.shared.borrow_mut());
        known
            .entry(root)
            .or_insert_with(|| self.shared_in(root, variable.library()))
            .contains(&variable.node)
    }

    fn shared_in(&self, code: Node<'a>, library: &Library) -> FxHashSet<Node<'a>> {
        let assigned: FxHashSet<_> = code.subtree().filter_map(assigned_variable).collect();
        let runs_at_once = |function: &Node<'a>| {
            self.local_functions.calls_of(*function).is_some_and(|calls| {
                let outer = function.ancestors().find(defers);
                calls.iter().all(|call| call.ancestors().find(defers) == outer)
            })
        };
        let at_once: FxHashSet<_> = code.subtree().filter(runs_at_once).collect();
        let shared = code.subtree().filter_map(|name| {
            let variable =
                name.binding().filter(|v| assigned.contains(v) && !v.has(Flags::READ_ONLY))?;
            let outer = name.ancestors().filter(defers).find(|outer| !at_once.contains(outer))?;
            let is_settled = library.captures_values
                && variable.kind() == Kind::Local
                && outer.kind() != Kind::Opaque;
            (!outer.contains(variable) && !is_settled).then_some(variable)
        });
        shared.chain(code.subtree().filter_map(pointed_at)).collect()
    }
}

/// The variable whose address some code takes, or lends to a call or a new object that may keep it.
pub(crate) fn pointed_at(code: Node<'_>) -> Option<Node<'_>> {
    let is_kept = || {
        code.parent().filter(|_| code.role() == Role::Argument).is_some_and(|user| {
            user.kind() == Kind::New || user.parent().is_some_and(is_reference) || is_assigned(user)
        })
    };
    let is_taken = code.kind() == Kind::Unary
        && (code.text() == "&" || matches!(code.text(), "ref" | "in") && is_kept());
    let operand = is_taken.then(|| code.child(Role::Operand))?;
    std::iter::successors(operand, |part| part.child(Role::Receiver)).find_map(Node::binding)
}

pub(crate) fn is_reference(value: Node<'_>) -> bool {
    (value.kind(), value.text()) == (Kind::Unary, "ref")
}

pub(crate) fn defers(node: &Node<'_>) -> bool {
    matches!(node.kind(), Kind::Lambda | Kind::Class | Kind::Opaque) || node.kind().is_function()
}
