//! Finds the methods that became computed properties, or the reverse.

use rustc_hash::FxHashMap;
use unfactor_ir::{Evidence, Kind, Member, Node, Pair, Role, Side};

use super::owners::lone_pairs;
use super::{Model, Owner};
use crate::similarity::{hash_words, name_parts};

/// A class, what a member is named for, and the type that it extends.
type Key<'a> = (Owner<'a>, u32, Option<&'a str>);

impl<'a> Model<'a> {
    /// Links a method without parameters to the getter of the property that is named like it.
    pub(super) fn link_getters(&mut self) {
        let mut groups: FxHashMap<Key<'a>, Pair<Vec<Member<'a>>>> = FxHashMap::default();
        for side in Side::BOTH {
            for member in self.loose_members(side) {
                let Some(code) = member.computing_getter().or(as_query(member)) else { continue };
                let extended = member.node.child(Role::Receiver).map(Node::text);
                let key = (self.owner_after(side, member), subject(member.name()), extended);
                groups.entry(key).or_default()[side].push(code);
            }
        }
        let mut pairs = lone_pairs(groups.values());
        pairs.retain(|&pair| {
            !pair.same(|code| code.property().is_some())
                && Side::BOTH.into_iter().all(|side| !self.is_linked(side, pair[side]))
        });
        for pair in pairs {
            self.add_link(pair, Evidence::Signature, None);
        }
    }
}

fn as_query(method: Member<'_>) -> Option<Member<'_>> {
    let is_query = method.kind() == Kind::Method
        && method.property().is_none()
        && method.parameters().next().is_none()
        && method.body().is_some();
    is_query.then_some(method)
}

/// The same for `GetTotal` and `total`.
fn subject(name: &str) -> u32 {
    hash_words(name_parts(name).skip_while(|word| word.eq_ignore_ascii_case("get")))
}
