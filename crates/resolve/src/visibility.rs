//! Decides whether code can see a member, where that chooses among namesakes.

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Node, Role};

use crate::{Resolver, Site};

impl<'a> Resolver<'a> {
    /// The members of a class's objects that the name at `site` can mean without a second receiver.
    pub(crate) fn accessible(&self, class: Class<'a>, site: Site<'a>) -> Vec<Member<'a>> {
        let mut found = self.members_seen(class, site);
        let is_interface = |class: Class<'a>| class.flavor() == Flavor::Interface;
        let hides_interfaces = !site.library().inherits_from_interfaces && !is_interface(class);
        found.retain(|member| {
            member.node.child(Role::Receiver).is_none()
                && !(hides_interfaces && is_interface(member.class))
        });
        let is_visible = |member: &Member<'a>| self.is_visible_on(*member, Some(class), site);
        if found.len() > 1 && found.iter().any(is_visible) {
            found.retain(is_visible);
        }
        found
    }

    /// As [`Resolver::accessible`], after the name of the class, which brings in its companion.
    pub(crate) fn accessible_by_name(&self, class: Class<'a>, site: Site<'a>) -> Vec<Member<'a>> {
        let mut found = self.accessible(class, site);
        let has_companions = !site.library().companion_modifier.is_empty();
        if has_companions
            && class.flavor() != Flavor::Object
            && site.kind() != Kind::MethodReference
        {
            found.retain(|it| it.has(Flags::STATIC) || it.kind() == Kind::EnumConstant);
        }
        // To other languages, what a companion makes static is inherited.
        for owner in self.lineage(class).iter().filter(|it| !has_companions || **it == class) {
            let companions = owner.nested().filter(|it| it.is_companion());
            found.extend(companions.flat_map(|it| self.accessible(it, site)));
        }
        found
    }

    /// As [`Resolver::members`] for the name at `site`, with those that only such code finds.
    fn members_seen(&self, class: Class<'a>, site: Site<'a>) -> Vec<Member<'a>> {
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
        let uncovered = |it: Member<'a>| self.shadowed(it).into_iter().find(is_visible);
        if let [only] = found.as_mut_slice()
            && is_captured(*only)
            && site.is_in_function()
        {
            *only = uncovered(*only).unwrap_or(*only);
        }
        let unseen = found.iter().filter(|it| !is_visible(it));
        found.extend(unseen.filter_map(|it| uncovered(*it)).collect::<Vec<_>>());
        found
    }

    /// As [`Resolver::is_visible`] on an object of `class`. An heir has what is protected in its own
    /// objects only.
    pub(crate) fn is_visible_on(
        &self,
        member: Member<'a>,
        class: Option<Class<'a>>,
        site: Site<'a>,
    ) -> bool {
        let is_of_stranger = |class: Class<'a>| {
            member.node.visibility() == Some("protected")
                && !member.has(Flags::STATIC)
                && !member.file().profile().library.protected_includes_package
                && site.child(Role::Receiver).is_none_or(|it| it.kind() != Kind::Super)
                && site.ancestors().all(|it| it.kind() != Kind::Class)
                && site.class().and_outers().all(|own| !self.is_subclass(class, own))
        };
        self.is_visible(member, site) && !class.is_some_and(is_of_stranger)
    }

    /// False only if the member is surely out of reach of the name at `site`.
    pub fn is_visible(&self, member: Member<'a>, site: Site<'a>) -> bool {
        let outermost = |class: Class<'a>| class.and_outers().last().map(Class::qualified_name);
        let owner = member.class.outer().filter(|_| member.class.is_companion());
        let is_inside = || match member.class.flavor() {
            Flavor::Module => member.file().path == site.file().path,
            _ if site.library().shares_private_members => {
                outermost(member.class) == outermost(site.class())
            }
            _ => site.class().and_outers().any(|it| it.is_named_as(owner.unwrap_or(member.class))),
        };
        let is_beside = || member.class.package() == site.class().package();
        let may_inherit = || {
            let is_heir = |it: Class<'a>| self.is_subclass(it, owner.unwrap_or(member.class));
            site.ancestors().any(|it| it.kind() == Kind::Class)
                || site.class().and_outers().any(is_heir)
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

/// Whether a field only keeps a parameter of the primary constructor. Any real member comes first.
fn is_captured(field: Member<'_>) -> bool {
    field.kind() == Kind::Field
        && field.has(Flags::PRIMARY)
        && !field.has(Flags::PROPERTY)
        && field.class.flavor() != Flavor::Record
}

/// False only if a class is surely out of reach of the code in `from`.
pub(crate) fn is_class_visible<'a>(class: Class<'a>, from: Class<'a>) -> bool {
    match (class.header().and_then(Node::visibility), class.outer()) {
        (Some("private"), Some(outer)) => from.and_outers().any(|it| it.is_named_as(outer)),
        (Some("private"), None) => class.file.path == from.file.path,
        (Some("package"), _) => class.package() == from.package(),
        _ => true,
    }
}
