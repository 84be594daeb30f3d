//! The local functions that were linked, and those whose code counts as standing at their calls.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Matching, Node, Role};

use crate::assigned_variable;

#[derive(Default)]
pub(crate) struct LocalFunctions<'a> {
    /// The extracted and inlined ones that nothing but their calls can run, with those calls.
    calls: FxHashMap<Node<'a>, Vec<Node<'a>>>,
    callees: FxHashMap<Node<'a>, Node<'a>>,
    former_names: FxHashMap<Node<'a>, &'a str>,
}

impl<'a> LocalFunctions<'a> {
    pub fn new(matching: &Matching<'a>) -> Self {
        let mut known = LocalFunctions::default();
        let extracted = matching.extractions().iter().map(|extraction| extraction.method.node);
        for function in extracted.filter(|node| node.is_local_function()) {
            let calls: Vec<_> = mentions(function).collect();
            let is_plain = |call: &Node<'a>| call.kind() == Kind::Call && !function.contains(*call);
            if function.child(Role::Receiver).is_none() && calls.iter().all(is_plain) {
                known.callees.extend(calls.iter().map(|&call| (call, function)));
                known.calls.insert(function, calls);
            }
        }
        let statements = matching.members().iter().flat_map(|link| &link.statements);
        let linked = statements.filter(|nodes| nodes.both(Node::is_local_function));
        known.former_names = linked.map(|nodes| (nodes.after, nodes.before.text())).collect();
        known
    }

    pub fn is_read_at_calls(&self, function: Node<'a>) -> bool {
        self.calls.contains_key(&function)
    }

    /// The calls at which a function is read, if it is.
    pub fn calls_of(&self, function: Node<'a>) -> Option<&[Node<'a>]> {
        self.calls.get(&function).map(Vec::as_slice)
    }

    /// The name of a declaration, which for a linked local function is the one that it had before.
    pub fn name_of(&self, declaration: Node<'a>) -> &'a str {
        self.former_names.get(&declaration).copied().unwrap_or(declaration.text())
    }

    /// The variables that code assigns, itself or in the functions that are read in it.
    pub fn assigned_by(&self, code: Node<'a>) -> Vec<Node<'a>> {
        let (mut pending, mut seen, mut assigned) = (vec![code], FxHashSet::default(), Vec::new());
        while let Some(running) = pending.pop() {
            for node in running.subtree() {
                assigned.extend(assigned_variable(node));
                pending.extend(self.callees.get(&node).filter(|&&callee| seen.insert(callee)));
            }
        }
        assigned
    }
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
