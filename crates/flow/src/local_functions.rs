//! The local functions that were linked, and those whose code counts as standing at their calls. A
//! private method of an anonymous or local class can be one of the latter.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Extraction, Flags, Kind, Matching, Node, Pair, Role};

use crate::assigned_variable;

#[derive(Default)]
pub(crate) struct LocalFunctions<'a> {
    /// Those that were extracted, inlined or given other parameters, with the calls that run them.
    calls: FxHashMap<Node<'a>, Vec<Node<'a>>>,
    callees: FxHashMap<Node<'a>, Node<'a>>,
    former_names: FxHashMap<Node<'a>, &'a str>,
}

impl<'a> LocalFunctions<'a> {
    pub fn new(matching: &Matching<'a>) -> Self {
        let mut known = LocalFunctions::default();
        let statements = matching.members().iter().flat_map(|link| &link.statements);
        let linked = statements.filter(|nodes| nodes.both(Node::is_local_function));
        known.former_names = linked.clone().map(|it| (it.after, it.before.text())).collect();
        let extractions = matching.extractions().iter();
        let carried = extractions.clone().flat_map(|it| &it.statements);
        let kept = linked.clone().chain(carried.filter(|it| it.both(Node::is_local_function)));
        let paired: FxHashSet<_> = kept.flat_map(|it| [it.before, it.after]).collect();
        let extracted = extractions.flat_map(|it| other_homes(it, &paired).chain([it.method.node]));
        let extracted: FxHashSet<_> =
            extracted.filter(|&it| it.is_local_function() || is_inner_helper(it)).collect();
        let mut read: Vec<_> = extracted.into_iter().filter_map(with_plain_calls).collect();
        let resigned = linked.filter(|functions| moves_parameters(**functions));
        let resigned = resigned.filter_map(|it| it.map(with_plain_calls).transpose());
        read.extend(resigned.flat_map(|both| [both.before, both.after]));
        for (function, calls) in read {
            known.callees.extend(calls.iter().map(|&call| (call, function)));
            known.calls.insert(function, calls);
        }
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

/// The local functions that the code of an extracted member came from, or that of an inlined one
/// went to, if they are its namesakes or only their version has them.
fn other_homes<'a>(
    extraction: &Extraction<'a>,
    paired: &FxHashSet<Node<'a>>,
) -> impl Iterator<Item = Node<'a>> {
    let statements = extraction.statements.iter().map(|it| it[extraction.side.other()]);
    let functions = statements.flat_map(Node::ancestors).filter(|it| it.is_local_function());
    functions.filter(|it| it.text() == extraction.method.name() || !paired.contains(it))
}

/// Whether only the code of its class can run a method, and that class lies in a member.
fn is_inner_helper(method: Node<'_>) -> bool {
    method.kind() == Kind::Method
        && method.is_private()
        && !method.has(Flags::SYNCHRONIZED)
        && method.child(Role::Annotation).is_none()
        && method
            .parent()
            .is_some_and(|class| class.kind() == Kind::Class && class.parent().is_some())
}

/// Whether the places of their parameters no longer tell which is which.
fn moves_parameters(functions: Pair<Node<'_>>) -> bool {
    let names = functions.map(|it| it.children_in(Role::Parameter).map(Node::text));
    let Pair { before, after } = names.map(Iterator::collect::<Vec<_>>);
    before.len() != after.len()
        || before.iter().zip(&after).any(|(old, new)| old != new && after.contains(old))
}

/// A function with its calls, if it has some and nothing else can run it.
fn with_plain_calls(function: Node<'_>) -> Option<(Node<'_>, Vec<Node<'_>>)> {
    let calls: Vec<_> = mentions(function).collect();
    let is_plain = |call: &Node<'_>| {
        call.kind() == Kind::Call
            && call.child(Role::Receiver).is_none()
            && !function.contains(*call)
    };
    (function.child(Role::Receiver).is_none() && !calls.is_empty() && calls.iter().all(is_plain))
        .then_some((function, calls))
}

/// Whatever else spells the name of a function where that is in scope.
fn mentions(function: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_local = function.is_local_function();
    let scope = if is_local { function.parent() } else { Some(function.tree().root()) };
    scope.into_iter().flat_map(Node::subtree).filter(move |&node| {
        node != function
            && node.text() == function.text()
            && matches!(node.kind(), Kind::Name | Kind::Call | Kind::MethodReference | Kind::Method)
            && node.binding().is_none()
            && (node.child(Role::Receiver).is_none() || !is_local)
    })
}
