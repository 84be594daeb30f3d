//! Finds the parameters that stand for a literal which the other version of their method spells out.
//!
//! Such a body is compared as if it were given that literal, and each call must then give it.

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::signature::Slot;
use crate::{Versions, is_assigned};

impl<'a> Versions<'a> {
    /// For a parameter of one version, the literal that the other has wherever it is used.
    pub(crate) fn literal_in(
        &self,
        members: Pair<Member<'a>>,
        slots: Pair<Option<Slot<'a>>>,
    ) -> Option<Site<'a>> {
        let side = Side::BOTH.into_iter().find(|side| slots[side.other()].is_none())?;
        let parameter = slots[side].flatten()?;
        let is_plain = !parameter.has(Flags::VARIADIC) && !parameter.has(Flags::BY_REFERENCE);
        // The calls of an overridden method reach this one too, and are not asked what they give.
        let is_called_by_name = |side: Side| {
            !members[side].has(Flags::OVERRIDES)
                && !members[side].has(Flags::PRIMARY)
                && self.resolvers[side].overridden(members[side]).is_empty()
        };
        let link = self.matching.links_of(side, members[side]).find(|it| it.members == members)?;
        let counterpart = |name: Node<'a>| {
            let holder = link.statements.iter().rfind(|nodes| nodes[side].contains(name))?;
            literal_behind(same_place(name, holder[side], holder[side.other()])?)
        };
        let mut literals = parameter.uses().map(counterpart);
        let first = literals.next().flatten().filter(|_| is_plain)?;
        let is_same = |other: Node<'a>| other.content_hash() == first.content_hash();
        (literals.all(|it| it.is_some_and(is_same))
            && Side::BOTH.into_iter().all(is_called_by_name))
        .then(|| Site::new(members[side.other()], first))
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
