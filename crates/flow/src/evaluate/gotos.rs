//! Evaluates the `goto`s that lead forward. One that leads back makes a loop, which is not compared.

use unfactor_ir::{Kind, Node, Role};

use super::{Evaluator, Exit};
use crate::guard::Guard;

impl<'a> Evaluator<'_, 'a> {
    /// Lets jumps lead to some labelled statements or cases, each until control has come to it.
    pub(super) fn expect_jumps_to(&mut self, places: impl Iterator<Item = Node<'a>>) {
        let known = self.exits.len();
        self.exits.extend(places.map(Exit::new));
        self.exits[known..].reverse();
    }

    /// When a jump led to the place that control has come to.
    pub(super) fn jumped_to(&mut self, place: Node<'a>) -> Guard {
        self.exits.pop_if(|exit| exit.node == place).map_or(Guard::NEVER, |exit| exit.left)
    }
}

/// The later labelled statement, or the case, that a `goto` leads to.
pub(super) fn destination(jump: Node<'_>) -> Option<Node<'_>> {
    let leaves = |outer: &Node<'_>| outer.kind() == Kind::Lambda || outer.kind().is_function();
    let mut around = jump.ancestors().take_while(|outer| !leaves(outer));
    if !jump.text().is_empty() {
        let is_it = |it: &Node<'_>| (it.kind(), it.text()) == (Kind::Labeled, jump.text());
        return around.find_map(|it| it.children().find(is_it)).filter(|it| it.id() > jump.id());
    }
    let wanted = jump.child(Role::Value).map(Node::content_hash);
    let mut cases = around.find(|outer| outer.kind() == Kind::Switch)?.children_in(Role::Case);
    cases.find(|case| {
        case.child(Role::Condition).is_none()
            && case.child(Role::Label).map(Node::content_hash) == wanted
    })
}
