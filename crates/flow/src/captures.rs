//! Finds the variables that code shares with its lambdas, local functions and local classes.

use rustc_hash::FxHashSet;
use unfactor_ir::{Flags, Kind, Node, Role};

use crate::{Versions, assigned_variable};

impl<'a> Versions<'a> {
    /// Whether a variable is assigned, and also used in code that runs at another time.
    pub(crate) fn is_shared(&self, variable: Node<'a>) -> bool {
        let (root, mut known) = (variable.tree().root(), self.shared.borrow_mut());
        known.entry(root).or_insert_with(|| self.shared_in(root)).contains(&variable)
    }

    /// Whether a node is a local function whose code counts as standing where it is called.
    pub(crate) fn is_read_at_calls(&self, function: Node<'a>) -> bool {
        self.called_functions.contains(&function)
    }

    /// The variables that code assigns, itself or in the local functions that are read in it.
    pub(crate) fn assigned_by(&self, code: Node<'a>) -> Vec<Node<'a>> {
        let (mut runs, mut assigned, mut next) = (vec![code], Vec::new(), 0);
        let in_scope = code.ancestors().filter(|_| !self.called_functions.is_empty());
        let mut functions: Vec<_> =
            in_scope.flat_map(Node::children).filter(|&it| self.is_read_at_calls(it)).collect();
        while let Some(&running) = runs.get(next) {
            assigned.extend(running.subtree().filter_map(assigned_variable));
            runs.extend(
                functions.extract_if(.., |it| mentions(*it).any(|call| running.contains(call))),
            );
            next += 1;
        }
        assigned
    }

    fn shared_in(&self, code: Node<'a>) -> FxHashSet<Node<'a>> {
        let assigned: FxHashSet<_> = code.subtree().filter_map(assigned_variable).collect();
        let is_called_at_once = |function: Node<'a>| {
            let outer = function.ancestors().find(defers);
            mentions(function).all(|call| call.ancestors().find(defers) == outer)
        };
        let at_once: FxHashSet<_> = code
            .subtree()
            .filter(|&it| self.is_read_at_calls(it) && is_called_at_once(it))
            .collect();
        let shared = code.subtree().filter_map(|name| {
            let variable =
                name.binding().filter(|v| assigned.contains(v) && !v.has(Flags::READ_ONLY))?;
            let outer = name.ancestors().filter(defers).find(|outer| !at_once.contains(outer))?;
            (!outer.contains(variable)).then_some(variable)
        });
        shared.collect()
    }
}

/// Whether a node is a local function that is plainly called, and never passed on or recursive.
pub(crate) fn is_only_called(function: Node<'_>) -> bool {
    function.is_local_function()
        && function.child(Role::Receiver).is_none()
        && mentions(function).all(|call| call.kind() == Kind::Call && !function.contains(call))
}

fn defers(node: &Node<'_>) -> bool {
    matches!(node.kind(), Kind::Lambda | Kind::Class | Kind::Opaque) || node.kind().is_function()
}

/// Whatever else spells the name of a local function where that is in scope.
fn mentions(function: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let scope = function.parent().into_iter().flat_map(Node::subtree);
    scope.filter(move |&node| {
        node != function
            && node.text() == function.text()
            && matches!(node.kind(), Kind::Name | Kind::Call | Kind::MethodReference | Kind::Method)
            && node.binding().is_none()
            && node.child(Role::Receiver).is_none()
    })
}
