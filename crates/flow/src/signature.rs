//! Which receiver or parameter of a method is which in its other version.

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::Versions;

/// An input of a method: its receiver, or else a parameter.
pub type Slot<'a> = Option<Node<'a>>;

impl<'a> Versions<'a> {
    /// The inputs of both versions, those that correspond side by side.
    pub fn slots(&self, members: Pair<Member<'a>>) -> Vec<Pair<Option<Slot<'a>>>> {
        let mut free = members.map(|member| {
            let has_receiver = !member.has(Flags::STATIC) && member.kind() != Kind::Constructor
                || member.node.child(Role::Receiver).is_some();
            has_receiver
                .then_some(None)
                .into_iter()
                .chain(member.parameters().map(Some))
                .collect::<Vec<Slot<'a>>>()
        });
        let order = free.before.clone();
        let site = |side: Side, node| Site::new(members[side], node);
        let class_of =
            |side: Side, slot: Slot<'a>| match slot.or(members[side].node.child(Role::Receiver)) {
                Some(node) => self.resolvers[side]
                    .type_of(site(side, node))
                    .map(|known| self.name_label(&known.name)),
                None => Some(self.name_label(members[side].class.name())),
            };
        let same_class = |slots: Pair<Slot<'a>>| {
            class_of(Side::Before, slots.before)
                .is_some_and(|old| Some(old) == class_of(Side::After, slots.after))
        };
        // The method of `side` lives in a subtype of what the other version takes as a parameter.
        let is_home = |side: Side, slots: Pair<Slot<'a>>| {
            let other = side.other();
            let taken = slots[other]
                .and_then(|parameter| self.resolvers[other].type_of(site(other, parameter))?.class)
                .and_then(|class| self.matching.class_counterpart(other, class));
            slots[side].is_none()
                && taken.is_some_and(|class| {
                    self.resolvers[side].is_subclass(members[side].class, class)
                })
        };
        let same_count = members.same(|member| member.parameters().count());
        let is_moved = !self.same_class(members.map(|member| member.class));
        let position = |side: Side, node| members[side].parameters().position(|p| p == node);
        let passes: [&dyn Fn(Pair<Slot<'a>>) -> bool; 7] = [
            &|slots| {
                slots
                    .transpose()
                    .is_some_and(|p| self.same_variable(Pair::from_fn(|side| site(side, p[side]))))
            },
            &|slots| slots.transpose().is_some_and(|p| p.same(Node::text)),
            &|slots| slots.either(|slot| slot.is_none()) && same_class(slots),
            &|slots| {
                is_moved && !same_count && Side::BOTH.into_iter().any(|side| is_home(side, slots))
            },
            &|slots| slots.both(|slot| slot.is_none()),
            &|slots| slots.either(|slot| slot.is_none()) && !same_count && is_moved,
            &|slots| {
                slots.transpose().is_some_and(|p| {
                    same_count && position(Side::Before, p.before) == position(Side::After, p.after)
                })
            },
        ];
        let mut linked: Vec<Pair<Slot<'a>>> = Vec::new();
        for fits in passes {
            free.before.retain(|old| {
                let found = free.after.iter().position(|new| fits(Pair::new(*old, *new)));
                linked.extend(found.map(|at| Pair::new(*old, free.after.remove(at))));
                found.is_none()
            });
        }
        let partner =
            |old: Slot<'a>| linked.iter().find(|pair| pair.before == old).map(|pair| pair.after);
        let kept = order.into_iter().map(|old| Pair::new(Some(old), partner(old)));
        kept.chain(free.after.into_iter().map(|new| Pair::new(None, Some(new)))).collect()
    }

    /// The inputs that a call of `callee` gives, in an order that both versions share. An input that
    /// only one version has is left out if it is not used. The first is the receiver's place, even if
    /// it is empty.
    pub(crate) fn call_slots(
        &self,
        side: Side,
        callee: Member<'a>,
    ) -> Option<Vec<Option<Slot<'a>>>> {
        let other = self.matching.links_of(side, callee).next()?.members[side.other()];
        let members = Pair::oriented(side, callee, other);
        let is_used = |side: Side, slot: Slot<'a>| match slot {
            Some(parameter) => {
                members[side].body().is_none()
                    || members[side].has(Flags::PRIMARY)
                    || parameter.uses().next().is_some()
            }
            None => self.uses_this(side, members[side]),
        };
        let is_moved = !self.same_class(members.map(|member| member.class));
        let counts = |slots: &Pair<Option<Slot<'a>>>| match slots.transpose() {
            Some(both) if is_moved && both.both(|slot| slot.is_none()) => Side::BOTH
                .iter()
                .any(|&side| is_used(side, None) || !self.is_final(side, members[side])),
            Some(_) => true,
            None => slots[side].is_some_and(|slot| is_used(side, slot)),
        };
        let mut kept: Vec<_> = self.slots(members).into_iter().filter(counts).collect();
        let is_receiver =
            |slots: &Pair<Option<Slot<'a>>>| slots.before.or(slots.after) == Some(None);
        // A receiver that only the after version has takes the receiver's place too.
        kept.sort_by_key(|slots| !is_receiver(slots));
        let has_receiver =
            kept.first().is_some_and(|slots| is_receiver(slots) && slots[side].is_some());
        let given = kept.into_iter().filter_map(|slots| slots[side]).map(Some);
        Some((!has_receiver).then_some(None).into_iter().chain(given).collect())
    }
}
