//! Reads the conditions of two matched bodies alike, whatever was renamed or put in a new local.

use unfactor_ir::{Flags, Kind, Node, Role, Side, hash_text, mix, type_text};

use crate::body::BodyMatch;
use crate::matching::Model;

#[derive(Clone, Copy)]
pub struct Reader<'m, 'a> {
    pub model: &'m Model<'a>,
    pub found: &'m BodyMatch<'a>,
}

impl<'a> Reader<'_, 'a> {
    /// What a condition comes to without its `!`s and the locals that only its version has, and
    /// whether it is the opposite of that.
    pub fn bare(self, condition: Node<'a>) -> (Node<'a>, bool) {
        let inner = |&(node, is_negated): &(Node<'a>, bool)| match node.kind() {
            Kind::Name => Some((self.lone_value(node)?, is_negated)),
            Kind::TypeTest if node.child(Role::Operand).is_none() => {
                Some((node.child(Role::Label)?, is_negated))
            }
            Kind::Binary => {
                let literal = node.child(Role::Right).filter(|it| it.kind() == Kind::Bool)?;
                // With a null, neither comparison is the test itself.
                let test = node.child(Role::Left).filter(|it| !it.has(Flags::NULL_SAFE))?;
                let denies = (node.text() == "==") == (literal.text() == "false");
                matches!(node.text(), "==" | "!=").then_some((test, is_negated != denies))
            }
            _ => Some((node.child(Role::Operand).filter(|_| node.is_negation())?, !is_negated)),
        };
        std::iter::successors(Some((condition, false)), inner).last().unwrap_or((condition, false))
    }

    /// The value with which a name's local is declared, if only its version has that local.
    pub fn lone_value(self, name: Node<'a>) -> Option<Node<'a>> {
        // Broken code may declare a local by itself.
        let local = name.binding().filter(|it| it.span().end <= name.span().start)?;
        local
            .child(Role::Value)
            .filter(|_| local.kind() == Kind::Local && !self.model.has_counterpart(local))
    }

    /// The name that a node of `side` has in the version after.
    pub fn name(self, side: Side, node: Node<'a>) -> &'a str {
        let renamed = || match node.binding().or(node.kind().is_variable().then_some(node)) {
            Some(variable) => self.found.variable_counterpart(side, variable).map(Node::text),
            None => self.model.other_name(side, node),
        };
        (side == Side::Before).then(renamed).flatten().unwrap_or(node.text())
    }

    /// The simple name that a type of `side` has in the version after.
    pub fn class_name(self, side: Side, written: &'a str) -> &'a str {
        let renamed =
            || self.model.other_class_name(side, self.found.members()[side].class, written);
        (side == Side::Before).then(renamed).flatten().unwrap_or(type_text::simple(written))
    }

    /// The names and literals in some code, without its operators.
    pub fn names(self, side: Side, code: Node<'a>) -> Vec<&'a str> {
        let operands = code.subtree().filter(|it| !matches!(it.kind(), Kind::Binary | Kind::Unary));
        operands.map(|node| self.name(side, node)).collect()
    }

    /// A hash of some code that is the same in both versions.
    pub fn hash(self, side: Side, code: Node<'a>) -> u64 {
        code.subtree().fold(0, |hash, node| {
            let shape = mix(node.kind() as u64, u64::from(node.size()));
            mix(mix(hash, shape), hash_text(self.name(side, node)))
        })
    }

    /// The hashes of the tests that a condition joins or negates, however they nest.
    pub fn simple_tests(self, side: Side, condition: Node<'a>) -> Vec<u64> {
        let joins = |node: Node<'a>| is_junction(node) || node.is_negation();
        let tests = leaves(self.bare(condition).0, joins);
        tests.map(|test| self.hash(side, self.bare(test).0)).collect()
    }
}

fn is_junction(node: Node<'_>) -> bool {
    node.kind() == Kind::Binary && matches!(node.text(), "&&" | "||")
}

/// The operands of a chain of `&&` or of `||`.
pub fn operands(chain: Node<'_>) -> Vec<Node<'_>> {
    let continues = |node: Node<'_>| is_junction(node) && node.text() == chain.text();
    let holds_rest =
        |pattern: Node<'_>| pattern.children().all(continues) && pattern.kind() == Kind::TypeTest;
    leaves(chain, |node| continues(node) || holds_rest(node)).collect()
}

/// The topmost nodes of an expression that are not of the sort that `joins` them.
fn leaves<'a>(
    expression: Node<'a>,
    joins: impl Fn(Node<'a>) -> bool + Copy,
) -> impl Iterator<Item = Node<'a>> {
    let is_inner = move |node: Node<'a>| node.parent().is_some_and(|parent| !joins(parent));
    expression.subtree_without(is_inner).filter(move |&node| !joins(node))
}
