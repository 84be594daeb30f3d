//! Supertypes, inherited members, and what overrides what.

use std::rc::Rc;

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Node, Role, type_text};

use crate::signatures::takes_more_calls;
use crate::{Resolver, Site, Type, same_signature};

impl<'a> Resolver<'a> {
    /// What a class directly extends and implements, in the project or outside it.
    pub fn supertypes(&self, class: Class<'a>) -> Rc<[Type<'a>]> {
        self.supertypes.get(class, || {
            let written = |part: Class<'a>| {
                let header = Site::header_of(part);
                part.supertypes().filter_map(move |node| {
                    // Only a function type has no name.
                    let named = self.written_type(header?, node.text());
                    let mut supertype = named.unwrap_or_else(|| Type::named("?"));
                    supertype.class = self.supertype_named(part, node.text());
                    Some(supertype)
                })
            };
            self.parts(class).into_iter().flat_map(written).collect()
        })
    }

    /// A class's parts, then all its supertypes in the project: superclasses before interfaces.
    pub fn lineage(&self, class: Class<'a>) -> Rc<[Class<'a>]> {
        self.lineages.get(class, || {
            let mut lineage = self.parts(class);
            // Not `supertypes`: reading a type's arguments asks for the lineage in turn.
            let parents_of = |part: Class<'a>| {
                part.supertypes().filter_map(move |node| self.supertype_named(part, node.text()))
            };
            for parent in self.parts(class).into_iter().flat_map(parents_of) {
                // What two parents share comes after both, so that either can hide its members.
                let above = self.lineage(parent);
                lineage.retain(|it| *it == class || !above.contains(it));
                lineage.extend(above.iter().filter(|it| **it != class));
            }
            lineage[1..].sort_by_key(|class| class.flavor() == Flavor::Interface);
            lineage.into()
        })
    }

    /// Whether `class` is `ancestor` or inherits from it.
    pub fn is_subclass(&self, class: Class<'a>, ancestor: Class<'a>) -> bool {
        class == ancestor || self.lineage(class).contains(&ancestor)
    }

    /// Whether the class that declares a member, be that anonymous or local, is or extends `class`.
    pub fn is_declared_below(&self, member: Member<'a>, class: Class<'a>) -> bool {
        let Some(inner) = member.inner_class() else {
            return self.is_subclass(member.class, class);
        };
        let parents = self.inner_supertypes(Site::new(member, inner)).into_iter();
        parents.filter_map(|it| it.class).any(|parent| self.is_subclass(parent, class))
    }

    /// Whether either inherits from the other, or they are the same.
    pub fn are_kin(&self, one: Class<'a>, other: Class<'a>) -> bool {
        self.is_subclass(one, other) || self.is_subclass(other, one)
    }

    /// The supertypes, direct or not, that the project does not declare.
    pub fn foreign_supertypes(&self, class: Class<'a>) -> Rc<[Type<'a>]> {
        self.foreign_supertypes.get(class, || {
            let lineage = self.lineage(class);
            let all = lineage.iter().flat_map(|class| self.supertypes(*class).to_vec());
            all.filter(|supertype| supertype.class.is_none()).collect()
        })
    }

    /// Whether a class may have members that the source does not show.
    pub fn is_open(&self, class: Class<'a>) -> bool {
        class.has_components()
            || class.header().is_some_and(|header| header.child(Role::Annotation).is_some())
            || class.has(Flags::PARTIAL)
            || class.flavor() == Flavor::Enum
            || !self.foreign_supertypes(class).is_empty()
    }

    /// The members of that name that one class declares.
    pub fn declared(&self, class: Class<'a>, name: &str) -> Rc<[Member<'a>]> {
        self.declared.get((class, name.into()), || class.members_named(name).collect())
    }

    /// The members of that name that a class declares or inherits, nearest first. A method that is
    /// overridden or hidden on the way is left out.
    pub fn members(&self, class: Class<'a>, name: &str) -> Vec<Member<'a>> {
        self.members.get((class, name.into()), || self.find_members(class, name))
    }

    fn find_members(&self, class: Class<'a>, name: &str) -> Vec<Member<'a>> {
        let mut found: Vec<Member<'a>> = Vec::new();
        for owner in self.lineage(class).iter() {
            let is_own = owner.is_named_as(class);
            let declared = self.declared(*owner, name);
            for member in declared.iter().filter(|it| !it.has(Flags::BEHIND_INTERFACE)) {
                let is_hidden = found.iter().any(|&it| {
                    it.class != *owner
                        && self.takes_place_of(it, *member)
                        && !takes_more_calls(*member, it)
                });
                if !is_hidden && (is_own || is_inherited(*member, class)) {
                    found.push(*member);
                }
            }
        }
        found
    }

    /// The members of the supertypes that have this one's name and signature, nearest first.
    pub fn shadowed(&self, member: Member<'a>) -> Vec<Member<'a>> {
        let ancestors: Vec<Class<'a>> = match member.inner_class() {
            Some(inner) => {
                let parents = self.inner_supertypes(Site::new(member, inner));
                parents
                    .iter()
                    .filter_map(|parent| parent.class)
                    .flat_map(|c| self.lineage(c).to_vec())
                    .collect()
            }
            None => self
                .lineage(member.class)
                .iter()
                .copied()
                .filter(|c| !c.is_named_as(member.class))
                .collect(),
        };
        let same_name =
            ancestors.into_iter().flat_map(|class| self.declared(class, member.name()).to_vec());
        let is_visible = |above: &Member<'a>| match above.node.visibility() {
            Some("package") => above.class.package() == member.class.package(),
            visibility => visibility != Some("private"),
        };
        same_name.filter(is_visible).filter(|above| self.takes_place_of(member, *above)).collect()
    }

    /// The members that this one overrides or implements, nearest first.
    pub fn overridden(&self, member: Member<'a>) -> Vec<Member<'a>> {
        self.overridden.get(member, || self.find_overridden(member))
    }

    fn find_overridden(&self, member: Member<'a>) -> Vec<Member<'a>> {
        let may_override = member.kind() == Kind::Method
            || member.has(Flags::PROPERTY)
            || member.has(Flags::OVERRIDES);
        if !may_override || member.has(Flags::STATIC) && !member.has(Flags::OVERRIDES) {
            return Vec::new();
        }
        let library = member.file().profile().library;
        let says_so = library.overrides_silently || member.has(Flags::OVERRIDES);
        let may_implement =
            member.node.visibility() == Some("public") || member.has(Flags::BEHIND_INTERFACE);
        let mut above = self.shadowed(member);
        let mut is_reached = says_so;
        let is_first_in_a_class = above.iter().all(|it| it.class.flavor() == Flavor::Interface);
        // The runtime lets a virtual member fill what an abstract class left to its interface.
        let is_left_open = |interface: Class<'a>| {
            let lineage = self.lineage(member.class);
            // The first class that can have objects settles it.
            let mut open = (lineage.iter())
                .take_while(|it| it.is_named_as(member.class) || it.has(Flags::ABSTRACT));
            is_first_in_a_class
                && member.has(Flags::OVERRIDABLE)
                && open.any(|it| it.has(Flags::ABSTRACT) && self.names_interface(*it, interface))
        };
        above.retain(|above| {
            if above.class.flavor() == Flavor::Interface {
                let implements = || {
                    may_implement
                        && !self.yields_to_explicit(member, above.class)
                        && (self.names_interface(member.class, above.class)
                            || is_left_open(above.class))
                };
                return above.has(Flags::OVERRIDABLE) && (says_so || implements());
            }
            // A member that overrides nothing hides those above it.
            let is_overridden = is_reached && above.has(Flags::OVERRIDABLE);
            is_reached &= library.overrides_silently
                || above.has(Flags::OVERRIDES)
                || above.has(Flags::BEHIND_INTERFACE);
            is_overridden
        });
        above
    }

    /// Whether its class has another member of its signature, written for that interface alone.
    fn yields_to_explicit(&self, member: Member<'a>, interface: Class<'a>) -> bool {
        let is_for_it = |other: &Member<'a>| {
            let named =
                other.node.child(Role::Other).filter(|_| other.has(Flags::BEHIND_INTERFACE));
            named.is_some_and(|it| {
                type_text::simple(it.text()) == interface.name()
                    && type_text::arguments(it.text()).len() == interface.arity()
            }) && same_signature(member, *other)
        };
        !member.has(Flags::BEHIND_INTERFACE)
            && !member.file().profile().library.overrides_silently
            && self.declared(member.class, member.name()).iter().any(is_for_it)
    }

    /// Whether a class has an interface by its own word, and not just from its superclass.
    fn names_interface(&self, class: Class<'a>, interface: Class<'a>) -> bool {
        let parents = self.supertypes(class);
        let mut named = parents.iter().filter_map(|parent| parent.class);
        named.any(|it| it.flavor() == Flavor::Interface && self.is_subclass(it, interface))
    }

    /// The supertypes of an anonymous or local class.
    pub fn inner_supertypes(&self, class: Site<'a>) -> Vec<Type<'a>> {
        let parents = written_parents(class.node);
        let mut types: Vec<_> =
            parents.filter_map(|it| self.written_type(class, it.text())).collect();
        if class.node.parent().is_some_and(|parent| parent.kind() == Kind::EnumConstant) {
            types.push(Type::of_class(class.class()));
        }
        types
    }
}

/// The `Type` nodes of what an anonymous or local class extends and implements.
pub(crate) fn written_parents(class: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let creation = class.parent().filter(|parent| parent.kind() == Kind::New);
    let listed =
        class.children().filter(|it| matches!(it.role(), Role::Extends | Role::Implements));
    creation.and_then(|it| it.child(Role::Type)).into_iter().chain(listed)
}

pub(crate) fn is_inherited(member: Member<'_>, by: Class<'_>) -> bool {
    let is_static_method = member.kind() == Kind::Method && member.has(Flags::STATIC);
    match member.node.visibility() {
        Some("private") => false,
        Some("package") => member.class.package() == by.package(),
        _ => !(is_static_method && member.class.flavor() == Flavor::Interface),
    }
}
