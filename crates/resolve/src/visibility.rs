//! Decides whether code can see a member, where that chooses among namesakes.

use unfactor_ir::{Class, Kind, Member, Role};

use crate::{Resolver, Site};

impl<'a> Resolver<'a> {
    /// As [`Resolver::members`] for the name at `site`, with those that only such code finds.
    pub(crate) fn members_seen(&self, class: Class<'a>, site: Site<'a>) -> Vec<Member<'a>> {
        let mut found = self.members(class, site.text());
        if site.library().inherits_private_members {
            let is_parent = |own: &Class<'a>| *own != class && self.is_subclass(class, *own);
            let around = site.class().and_outers().filter(is_parent);
            let own = around.flat_map(|own| self.declared(own, site.text()).to_vec());
            for private in own.filter(|it| it.node.is_private()) {
                let is_above = |it: &Member<'a>| self.is_subclass(private.class, it.class);
                found.insert(found.iter().position(is_above).unwrap_or(found.len()), private);
            }
        }
        // A member that is out of reach hides nothing.
        let is_visible = |member: &Member<'a>| self.is_visible(*member, site);
        let unseen = found.iter().filter(|it| !is_visible(it));
        let uncovered = unseen.filter_map(|it| self.shadowed(*it).into_iter().find(is_visible));
        found.extend(uncovered.collect::<Vec<_>>());
        found
    }

    /// False only if the member is surely out of reach of the name at `site`.
    pub fn is_visible(&self, member: Member<'a>, site: Site<'a>) -> bool {
        let outermost = |class: Class<'a>| class.and_outers().last().map(Class::qualified_name);
        let is_inside = || outermost(member.class) == outermost(site.class());
        let is_beside = || member.class.package() == site.class().package();
        let may_inherit = || {
            site.child(Role::Receiver).is_none()
                || site.ancestors().any(|it| it.kind() == Kind::Class)
                || site.class().and_outers().any(|it| self.is_subclass(it, member.class))
        };
        match member.node.visibility() {
            Some("private") => is_inside(),
            Some("package") => is_beside(),
            Some("protected") => {
                let opens_to_package = member.file().profile().library.protected_includes_package;
                is_inside() || opens_to_package && is_beside() || may_inherit()
            }
            _ => true,
        }
    }
}
