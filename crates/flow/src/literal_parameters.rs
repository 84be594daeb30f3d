//! Finds the parameters that stand for a literal which the other version of their method spells out.
//!
//! Such a body is compared as if it were given that literal, and each call must then give it.

use rustc_hash::FxHashMap;
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::{Site, bind_arguments};

use crate::signature::Slot;
use crate::{Versions, is_assigned};

/// For two versions of a method and a parameter of one, the literal that it stands for.
pub(crate) type Literals<'a> = FxHashMap<(Pair<Member<'a>>, Node<'a>), Option<Node<'a>>>;

impl<'a> Versions<'a> {
    /// For an input of one version, the literal that the other has in its place.
    pub(crate) fn literal_in(
        &self,
        members: Pair<Member<'a>>,
        slots: Pair<Option<Slot<'a>>>,
    ) -> Option<Site<'a>> {
        let side = Side::BOTH.into_iter().find(|side| slots[side.other()].is_none())?;
        let parameter = slots[side].flatten()?;
        let mut known = self.literals.borrow_mut();
        let literal = known.entry((members, parameter)).or_insert_with(|| {
            let literal = self.literal_at_uses(side, members, parameter)?;
            self.is_given(side, members, parameter, literal)?.then_some(literal)
        });
        literal.map(|literal| Site::new(members[side.other()], literal))
    }

    /// The one literal that the other version has wherever a parameter of `side` is used.
    fn literal_at_uses(
        &self,
        side: Side,
        members: Pair<Member<'a>>,
        parameter: Node<'a>,
    ) -> Option<Node<'a>> {
        let link = self.matching.links_of(side, members[side]).find(|it| it.members == members)?;
        let counterpart = |name: Node<'a>| {
            let holder = link.statements.iter().rfind(|nodes| nodes[side].contains(name))?;
            literal_behind(same_place(name, holder[side], holder[side.other()])?)
        };
        let mut literals = parameter.uses().map(counterpart);
        let first = literals.next()??;
        literals.all(|it| it.map(Node::content_hash) == Some(first.content_hash())).then_some(first)
    }

    /// Whether as many calls give a parameter of `side` the literal as there were calls before.
    /// New calls may give it anything. `None` if they cannot all be found.
    fn is_given(
        &self,
        side: Side,
        members: Pair<Member<'a>>,
        parameter: Node<'a>,
        literal: Node<'a>,
    ) -> Option<bool> {
        // The calls of an overridden method reach this one too.
        let is_called_otherwise = |side: Side| {
            members[side].has(Flags::OVERRIDES)
                || members[side].has(Flags::PRIMARY)
                || !self.resolvers[side].overridden(members[side]).is_empty()
        };
        let is_plain = !parameter.has(Flags::VARIADIC) && !parameter.has(Flags::BY_REFERENCE);
        if !is_plain || Side::BOTH.into_iter().any(is_called_otherwise) {
            return Some(false);
        }
        let calls = Pair::from_fn(|side| self.resolvers[side].usages(members[side])).transpose()?;
        let default = parameter.child(Role::Value);
        let given = |call: &Site<'a>| {
            let bound = bind_arguments(call.node, members[side])?;
            let argument = bound.iter().find(|it| it.parameter == parameter)?.values.first();
            argument.map(|it| it.passed_value()).or(default)
        };
        let is_it = |value: &Node<'a>| value.content_hash() == literal.content_hash();
        let giving = calls[side].iter().filter_map(given).filter(is_it).count();
        Some(giving >= calls.before.len() && (giving > 0 || default.iter().any(is_it)))
    }
}

/// The node that stands in `other` where `node` stands in `root`.
fn same_place<'a>(node: Node<'a>, root: Node<'a>, other: Node<'a>) -> Option<Node<'a>> {
    let Some(parent) = node.parent().filter(|_| node != root) else { return Some(other) };
    let place = parent.children_in(node.role()).position(|sibling| sibling == node)?;
    same_place(parent, root, other)?.children_in(node.role()).nth(place)
}

/// A literal, or the one that a local holds for good.
fn literal_behind(code: Node<'_>) -> Option<Node<'_>> {
    let local = code.binding().filter(|it| it.kind() == Kind::Local && !it.uses().any(is_assigned));
    local.map_or(Some(code), |local| local.child(Role::Value)).filter(|it| it.kind().is_literal())
}
