//! Which receiver or parameter of a method is which in its other version.

use unfactor_ir::{Class, Flags, Kind, Member, Node, Pair, Role, Side, Variable};
use unfactor_resolve::{Site, Through};

use crate::Versions;

/// An input of a method: its receiver, or else a parameter.
pub type Slot<'a> = Option<Node<'a>>;

/// One operand of a call.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Input<'a> {
    /// The receiver's place, if the receiver does not count.
    Empty,
    Slot(Slot<'a>),
    /// A field of the receiver, which the other version is given.
    Field(Member<'a>),
    /// A literal of the body, which the other version is given.
    Literal(Site<'a>),
}

impl<'a> Versions<'a> {
    /// The inputs of both versions, those that correspond side by side.
    pub fn slots(&self, members: Pair<Member<'a>>) -> Vec<Pair<Option<Slot<'a>>>> {
        let mut free = members.map(own_slots);
        let order = free.before.clone();
        let site = |side: Side, node| Site::new(members[side], node);
        let same_count = members.same(|member| member.parameters().count());
        let took_receiver = !same_count && !self.same_class(members.map(|member| member.class));
        let position = |side: Side, node| members[side].parameters().position(|p| p == node);
        let evident: [&dyn Fn(Pair<Slot<'a>>) -> bool; 3] = [
            &|slots| {
                slots
                    .transpose()
                    .is_some_and(|p| self.same_variable(Pair::from_fn(|side| site(side, p[side]))))
            },
            &|slots| slots.transpose().is_some_and(|p| p.same(Node::text)),
            &|slots| slots.either(|slot| slot.is_none()) && self.same_slot_type(members, slots),
        ];
        let guessed: [&dyn Fn(Pair<Slot<'a>>) -> bool; 4] = [
            &|slots| took_receiver && self.lives_in_parameter(members, slots),
            &|slots| slots.both(|slot| slot.is_none()),
            &|slots| took_receiver && slots.either(|slot| slot.is_none()),
            &|slots| {
                slots.transpose().is_some_and(|p| {
                    same_count && position(Side::Before, p.before) == position(Side::After, p.after)
                })
            },
        ];
        let mut linked = link(&mut free, &evident);
        let was_in_body = |slot: &mut Slot<'a>| {
            self.former_field(members, *slot).is_some()
                || took_receiver && self.literal_in(members, Pair::new(None, Some(*slot))).is_some()
        };
        let were_in_body: Vec<_> = free.after.extract_if(.., was_in_body).collect();
        linked.extend(link(&mut free, &guessed));
        let partner =
            |old: Slot<'a>| linked.iter().find(|pair| pair.before == old).map(|pair| pair.after);
        let kept = order.into_iter().map(|old| Pair::new(Some(old), partner(old)));
        let added = were_in_body.into_iter().chain(free.after);
        kept.chain(added.map(|new| Pair::new(None, Some(new)))).collect()
    }

    fn same_slot_type(&self, members: Pair<Member<'a>>, slots: Pair<Slot<'a>>) -> bool {
        let types =
            Pair::from_fn(|side| match slots[side].or(members[side].node.child(Role::Receiver)) {
                Some(node) => self.resolvers[side]
                    .type_of(Site::new(members[side], node))
                    .map(|known| self.name_label(&known.name)),
                None => Some(self.name_label(members[side].class.name())),
            });
        types.before.is_some() && types.before == types.after
    }

    /// Whether one version lives in a subtype of what the other takes as this parameter.
    fn lives_in_parameter(&self, members: Pair<Member<'a>>, slots: Pair<Slot<'a>>) -> bool {
        Side::BOTH.into_iter().any(|side| {
            let taken = slots[side].map(|parameter| Site::new(members[side], parameter));
            slots[side.other()].is_none()
                && taken
                    .is_some_and(|taken| self.can_hold(side, taken, members[side.other()].class))
        })
    }

    /// Whether a variable's type is, in the other version, `class` or a supertype of it.
    fn can_hold(&self, side: Side, variable: Site<'a>, class: Class<'a>) -> bool {
        let held = self.resolvers[side].type_of(variable).and_then(|known| known.class);
        held.and_then(|held| self.matching.class_counterpart(side, held))
            .is_some_and(|held| self.resolvers[side.other()].is_subclass(class, held))
    }

    /// The field that a method read, and now takes as a parameter or has as its receiver.
    pub(crate) fn former_field(
        &self,
        members: Pair<Member<'a>>,
        slot: Slot<'a>,
    ) -> Option<Member<'a>> {
        let (old, resolver) = (members.before, &self.resolvers.before);
        let home = self.matching.class_counterpart(Side::Before, old.class)?;
        let stayed = self.resolvers.after.are_kin(home, members.after.class);
        if old.kind() != Kind::Method || slot.is_none() && stayed {
            return None;
        }
        let own_field = |name: Site<'a>| {
            let receiver = name.child(Role::Receiver).filter(|this| this.kind() == Kind::This);
            let field = resolver.resolve(name).target.member()?;
            let is_plain = field.kind() == Kind::Field
                && !field.has(Flags::DELEGATED)
                && field.node.child(Role::Accessor).is_none()
                && !resolver.is_virtual(field);
            let through = resolver.resolve(receiver.unwrap_or(name)).through;
            (is_plain && through == Through::Instance(old.class)).then_some(field)
        };
        let is_it = |field: &Member<'a>| match slot {
            Some(node) => {
                let parameter = Variable { member: members.after, node };
                let olds = self.matching.variable_counterparts(Side::After, parameter);
                node.text() == field.name() || olds.iter().any(|old| old.node == field.node)
            }
            None => self.can_hold(Side::Before, Site::of(*field), members.after.class),
        };
        let read_by = |readers: &[Member<'a>]| {
            let sites = readers.iter().flat_map(|reader| Site::of(*reader).subtree());
            let names = sites.filter(|site| matches!(site.kind(), Kind::Name | Kind::Select));
            let mut fields = names.filter_map(own_field).filter(is_it);
            fields.next().filter(|first| fields.all(|other| other == *first))
        };
        read_by(&[old]).or_else(|| read_by(&self.fellow_callees(members)))
    }

    /// The method before, and those of its class that it reaches and that changed along with it.
    fn fellow_callees(&self, members: Pair<Member<'a>>) -> Vec<Member<'a>> {
        const MOST: usize = 16;
        let is_fellow = |old: &Member<'a>| {
            let changed_along = |new: Member<'a>| {
                new.class == members.after.class
                    && (!self.same_class(Pair::new(old.class, new.class))
                        || new.parameters().count() > old.parameters().count())
            };
            old.class == members.before.class
                && self.counterpart(Side::Before, *old).is_some_and(changed_along)
        };
        let (mut found, mut next) = (vec![members.before], 0);
        while let Some(&caller) = found.get(next).filter(|_| found.len() < MOST) {
            for call in Site::of(caller).subtree().filter(|site| site.kind() == Kind::Call) {
                let callee = self.resolvers.before.resolve(call).target.member().filter(is_fellow);
                found.extend(callee.filter(|callee| !found.contains(callee)));
            }
            next += 1;
        }
        found
    }

    /// Whether one version of a method gets from its callers what the other reads from a field or
    /// spells out. It is then the same only if they pass that.
    pub fn relies_on_callers(&self, members: Pair<Member<'a>>) -> bool {
        self.slots(members).into_iter().any(|slots| self.stand_in(members, slots).is_some())
    }

    /// Whether the other version of a method has neither a parameter nor anything in its place.
    pub(crate) fn is_lone_parameter(
        &self,
        side: Side,
        method: Member<'a>,
        parameter: Node<'a>,
    ) -> bool {
        self.matching.links_of(side, method).next().is_some_and(|link| {
            let members = Pair::oriented(side, method, link.members[side.other()]);
            let alone = Pair::oriented(side, Some(Some(parameter)), None);
            self.slots(members).contains(&alone) && self.stand_in(members, alone).is_none()
        })
    }

    /// What the version that lacks an input has in its place.
    pub(crate) fn stand_in(
        &self,
        members: Pair<Member<'a>>,
        slots: Pair<Option<Slot<'a>>>,
    ) -> Option<Input<'a>> {
        let added = slots.after.filter(|_| slots.before.is_none());
        let field = added.and_then(|slot| self.former_field(members, slot));
        field.map(Input::Field).or_else(|| self.literal_in(members, slots).map(Input::Literal))
    }

    /// The operands of a call of `callee`, in an order that both versions share. An input that only
    /// one version has is left out if it is not used. The first is the receiver's place.
    pub(crate) fn call_inputs(&self, side: Side, callee: Member<'a>) -> Vec<Input<'a>> {
        let Some(link) = self.matching.links_of(side, callee).next() else {
            let parameters = callee.parameters().map(Some);
            return std::iter::once(None).chain(parameters).map(Input::Slot).collect();
        };
        let members = Pair::oriented(side, callee, link.members[side.other()]);
        let all: Vec<_> = self
            .slots(members)
            .into_iter()
            .map(|slots| (slots, self.stand_in(members, slots)))
            .collect();
        let has_fields = all.iter().any(|(_, other)| matches!(other, Some(Input::Field(_))));
        let is_used = |side: Side, slot: Slot<'a>| match slot {
            Some(parameter) => {
                members[side].body().is_none()
                    || members[side].has(Flags::PRIMARY)
                    || parameter.uses().next().is_some()
            }
            None => self.uses_this(side, members[side]),
        };
        let is_moved = !self.same_class(members.map(|member| member.class));
        let counts = |slots: Pair<Option<Slot<'a>>>| match slots.transpose() {
            Some(both) if is_moved && both.both(|slot| slot.is_none()) => Side::BOTH
                .iter()
                .any(|&side| is_used(side, None) || !self.is_final(side, members[side])),
            Some(_) => true,
            None if has_fields && slots.before == Some(None) => false,
            None => slots[side].is_some_and(|slot| is_used(side, slot)),
        };
        let mut inputs = vec![Input::Empty];
        for (slots, stand_in) in
            all.into_iter().filter(|(slots, stand_in)| stand_in.is_some() || counts(*slots))
        {
            let Some(input) = slots[side].map(Input::Slot).or(stand_in) else {
                continue;
            };
            match slots.before.or(slots.after) {
                Some(None) if inputs[0] == Input::Empty => inputs[0] = input,
                _ => inputs.push(input),
            }
        }
        inputs
    }
}

fn own_slots(member: Member<'_>) -> Vec<Slot<'_>> {
    let declared = member.declaration();
    let has_receiver = !declared.has(Flags::STATIC) && member.kind() != Kind::Constructor
        || declared.node.child(Role::Receiver).is_some();
    has_receiver.then_some(None).into_iter().chain(member.parameters().map(Some)).collect()
}

/// Takes the pairs that fit out of `free`, trying each test in turn.
fn link<'a>(
    free: &mut Pair<Vec<Slot<'a>>>,
    tests: &[&dyn Fn(Pair<Slot<'a>>) -> bool],
) -> Vec<Pair<Slot<'a>>> {
    let mut linked = Vec::new();
    for fits in tests {
        free.before.retain(|old| {
            let found = free.after.iter().position(|new| fits(Pair::new(*old, *new)));
            linked.extend(found.map(|at| Pair::new(*old, free.after.remove(at))));
            found.is_none()
        });
    }
    linked
}
