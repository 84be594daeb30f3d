//! Decides whether code can see a member, where that chooses among namesakes.

use unfactor_ir::{Class, Kind, Member, Role};

use crate::{Resolver, Site};

impl<'a> Resolver<'a> {
    /// False only if the member is surely out of reach of the name at `site`.
    pub(crate) fn is_visible(&self, member: Member<'a>, site: Site<'a>) -> bool {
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
