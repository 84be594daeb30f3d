//! Finds the local that a call runs, where neither its type nor its value says that it is a function.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Node};

use crate::{Resolver, Site};

/// The locals of one tree.
#[derive(Default)]
pub(crate) struct Locals<'a> {
    /// In source order.
    by_name: FxHashMap<&'a str, Vec<Node<'a>>>,
    /// Those that are read for more than a test against null.
    read: FxHashSet<Node<'a>>,
}

impl<'a> Locals<'a> {
    fn of(root: Node<'a>) -> Self {
        let mut locals = Locals::default();
        for node in root.subtree() {
            match node.kind() {
                Kind::Local => locals.by_name.entry(node.text()).or_default().push(node),
                _ => locals.read.extend(node.binding().filter(|_| !is_tested_for_null(node))),
            }
        }
        locals
    }

    fn visible_at(&self, call: Node<'a>) -> Option<Node<'a>> {
        let namesakes = self.by_name.get(call.text())?;
        let earlier = &namesakes[..namesakes.partition_point(|local| local.id() < call.id())];
        earlier.iter().copied().rfind(|it| it.scope().contains(call) && !it.contains(call))
    }
}

impl<'a> Resolver<'a> {
    /// The local that is meant by a call which no function in sight takes.
    pub(crate) fn called_local(&self, call: Site<'a>) -> Option<Node<'a>> {
        if call.kind() != Kind::Call || !call.library().calls_values {
            return None;
        }
        let root = call.node.tree().root();
        let locals = self.locals.get(root, || Rc::new(Locals::of(root)));
        // A function out of sight may share the name, as in `url(url)`. But then the local is read.
        let may_have_rival = call.library().has_top_level_members;
        locals
            .visible_at(call.node)
            .filter(|local| !(may_have_rival && locals.read.contains(local)))
    }
}

fn is_tested_for_null(name: Node<'_>) -> bool {
    let test = name.parent().filter(|test| test.kind() == Kind::Binary);
    test.is_some_and(|test| test.children().any(|operand| operand.kind() == Kind::Null))
}
