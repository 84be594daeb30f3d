//! Finds the bare names that a function's new or lost receiver may answer for.

use unfactor_ir::{Kind, Member, Pair, Role, Side, only};
use unfactor_resolve::{Site, Target};

use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// A name that both versions leave bare, where only one extends a type whose members are not all
    /// in sight. Those come first: `name` is the file's in `fun File.label() = name`.
    pub(crate) fn open_to_receiver(&self, members: Pair<Member<'a>>) -> Option<Difference<'a>> {
        let extended = members.map(|member| Site::of(member).child(Role::Receiver));
        let side = only(Side::BOTH.into_iter().filter(|&side| extended[side].is_some()))?;
        let resolver = &self.resolvers[side];
        let class = resolver.type_of(extended[side]?).and_then(|known| known.class);
        if class.is_some_and(|class| resolver.foreign_supertypes(class).is_empty()) {
            return None;
        }
        let names = Pair::from_fn(|side| self.bare_uses(side, members[side]));
        let kept = names.before.iter().find_map(|&old| {
            let new =
                names.after.iter().find(|it| (it.kind(), it.text()) == (old.kind(), old.text()));
            Some(Pair::new(old, *new?))
        })?;
        Some(Difference::new(Cause::Binding, kept.map(Some), false))
    }

    /// The uses of members and top-level declarations that have no receiver written.
    fn bare_uses(&self, side: Side, member: Member<'a>) -> Vec<Site<'a>> {
        let is_bare = |site: &Site<'a>| {
            matches!(site.kind(), Kind::Name | Kind::Call)
                && site.child(Role::Receiver).is_none()
                && !matches!(
                    self.resolvers[side].resolve(*site).target,
                    Target::Variable(_) | Target::Class(_) | Target::Foreign(_)
                )
        };
        Site::of(member).subtree().filter(is_bare).collect()
    }
}
