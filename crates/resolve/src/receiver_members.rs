//! What the objects around some code offer to a name that has no receiver.

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Role};

use crate::hierarchy::is_inherited;
use crate::{Resolver, Site, Through};

impl<'a> Resolver<'a> {
    /// The companions whose members the code of a class sees: its own, then its superclasses'.
    pub(crate) fn companions_in_scope(
        &self,
        site: Site<'a>,
        through: Through<'a>,
    ) -> Vec<Class<'a>> {
        let own = match through {
            _ if site.library().companion_modifier.is_empty() => return Vec::new(),
            Through::Instance(class) => Some(class),
            Through::Receiver(node) if node.kind() == Kind::Class => None,
            _ => return Vec::new(),
        };
        let classes = self.receiver_classes(site, through).into_iter();
        let above = classes.flat_map(|class| self.lineage(class).to_vec());
        let owners = above.filter(|it| Some(*it) == own || it.flavor() != Flavor::Interface);
        owners.flat_map(Class::nested).filter(|it| it.is_companion()).collect()
    }

    /// The class of a receiver, or all the parents of an anonymous or local one.
    fn receiver_classes(&self, site: Site<'a>, through: Through<'a>) -> Vec<Class<'a>> {
        let types = match through {
            Through::Receiver(node) if node.kind() == Kind::Class => {
                self.inner_supertypes(site.at(node))
            }
            _ => self.receiver_type(site, through).into_iter().collect(),
        };
        types.into_iter().filter_map(|it| it.class).collect()
    }

    /// The members that a bare name may mean in one receiver.
    pub(crate) fn members_of_receiver(
        &self,
        site: Site<'a>,
        through: Through<'a>,
    ) -> Vec<Member<'a>> {
        let is_heir = matches!(through, Through::Receiver(node) if node.kind() == Kind::Class);
        let mut found: Vec<Member<'a>> = Vec::new();
        for class in self.receiver_classes(site, through) {
            // Where a language has companions, they are receivers of their own.
            let mut members = match site.library().companion_modifier {
                "" => self.accessible_by_name(class, site),
                _ => self.accessible(class, site),
            };
            members.retain(|&it| {
                let is_known = |near: &Member<'a>| self.takes_place_of(*near, it);
                !self.names_type_of(site, it)
                    && (!is_heir || is_inherited(it, site.class()))
                    && !found.iter().any(is_known)
            });
            // The functions of a file have overloads in the rest of its package, and in its imports.
            if (class.flavor(), site.kind()) == (Flavor::Module, Kind::Call) && !members.is_empty()
            {
                let mut others = self.top_level(site);
                others.retain(|it| it.class != class && it.node.child(Role::Receiver).is_none());
                members.extend(others);
            }
            found.extend(members);
        }
        found
    }

    /// Beside a property `Color Color`, the `Color` of `Color.Red` is the type.
    fn names_type_of(&self, name: Site<'a>, field: Member<'a>) -> bool {
        let is_namesake = name.node.role() == Role::Receiver
            && field.kind() == Kind::Field
            && field.node.type_text() == Some(name.text());
        let needs_no_instance = |user: Site<'a>| {
            let members = self.accessible_by_name(self.class_at(name, name.text())?, user);
            Some(!members.is_empty() && members.iter().all(is_shared))
        };
        is_namesake
            && (field.node.contains(name.node)
                || name.holder().declaration().has(Flags::STATIC) && !field.has(Flags::STATIC)
                || name.parent().and_then(needs_no_instance) == Some(true))
    }
}

pub(crate) fn is_shared(member: &Member<'_>) -> bool {
    member.has(Flags::STATIC) || member.kind() == Kind::EnumConstant
}

/// Whether code has an object of a class around it, as that in a static nested class has not.
pub(crate) fn has_instance<'a>(site: Site<'a>, through: Through<'a>) -> bool {
    let Through::Instance(outer) = through else { return true };
    let mut between = site.class().and_outers().take_while(|it| *it != outer);
    let is_object = |class: Class<'a>| class.flavor() == Flavor::Object;
    is_object(outer) || between.all(|it| !it.has(Flags::STATIC) && !is_object(it))
}
