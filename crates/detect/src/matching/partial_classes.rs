//! Links the members that went to another part of their class, and kept their signatures.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Evidence, Flags, Member, Pair, Side};

use super::owners::{full_signature_key, lone_pairs};
use super::{Model, Owner};

impl<'a> Model<'a> {
    pub(super) fn link_across_parts(&mut self) {
        let parts = |side: Side| self.classes[side].all().filter(|it| it.has(Flags::PARTIAL));
        let names: FxHashSet<_> = Side::BOTH.into_iter().flat_map(parts).map(Class::name).collect();
        let mut groups: FxHashMap<_, Pair<Vec<Member<'a>>>> = FxHashMap::default();
        for name in names {
            let free = |side: Side| self.free_members_of_parts(side, name);
            // A new part is not parsed unless an old one lost something.
            if self.classes.after.named(name).is_empty() || free(Side::Before).next().is_none() {
                continue;
            }
            for side in Side::BOTH {
                for member in free(side) {
                    let key = (member.class.qualified_name(), full_signature_key(member));
                    groups.entry(key).or_default()[side].push(member);
                }
            }
        }
        groups.retain(|(_, signature), _| signature.is_some());
        for pair in lone_pairs(groups.values()) {
            if self.are_same_owner(pair.map(Owner::of)) {
                self.add_link(pair, Evidence::Signature, None);
            }
        }
    }

    fn free_members_of_parts(&self, side: Side, name: &'a str) -> impl Iterator<Item = Member<'a>> {
        let parts = self.classes[side].named(name).iter();
        let members = parts.flat_map(move |&part| self.differing_members(side, part));
        members.filter(move |&member| !self.is_linked(side, member))
    }
}
