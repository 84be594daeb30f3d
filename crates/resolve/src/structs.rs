//! The values that are copied where others are shared.

use unfactor_ir::{Class, Flags, Kind, Member, Node, Role, lists};

use crate::types::type_variable;
use crate::{Resolver, Site, Type};

impl<'a> Resolver<'a> {
    /// Whether a value is copied when it is assigned, and the copy can be changed.
    pub fn is_struct(&self, site: Site<'a>) -> bool {
        site.library().has_structs
            && match self.type_of(site) {
                Some(Type { class: Some(class), .. }) => {
                    class.is_struct() && self.changeable.get(class, || can_change(class))
                }
                Some(known) => lists(site.library().changing_structs, &known.name),
                None => self.is_declared_as_struct(site),
            }
    }

    /// Tuples and type variables have no [`Type`], so they are told by how they are declared.
    fn is_declared_as_struct(&self, site: Site<'a>) -> bool {
        let declared = self.declaration(site).unwrap_or(site.node);
        let inferred = declared.child(Role::Value).filter(|_| declared.kind() == Kind::Local);
        let source = inferred.map(|value| self.declaration(site.at(value)).unwrap_or(value));
        [Some(declared), source].into_iter().flatten().any(|node| {
            let written = node.type_text().unwrap_or_default();
            written.starts_with('(') && written.ends_with(')')
                || (node.kind(), node.text()) == (Kind::List, "(")
                || type_variable(site, written).is_some_and(|it| it.has(Flags::COPIED))
        })
    }

    /// Whether an expression gives a copy of a struct, so that a change to it is lost.
    pub fn is_struct_copy(&self, site: Site<'a>) -> bool {
        if !self.is_struct(site) {
            return false;
        }
        let holder = site.child(Role::Receiver);
        if site.kind() == Kind::Index {
            let indexed = holder.and_then(|it| self.type_of(it));
            return indexed.is_some_and(|it| lists(site.library().copying_indexers, &it.name));
        }
        match self.declaration(site) {
            Some(member) if member.has(Flags::BY_REFERENCE) => false,
            Some(member) if member.kind() == Kind::Field => {
                member.has(Flags::PROPERTY)
                    || member.has(Flags::READ_ONLY) && site.holder().kind() == Kind::Method
                    || holder.is_some_and(|it| self.is_struct_copy(it))
            }
            member => member.is_some_and(|it| it.kind() == Kind::Method),
        }
    }
}

fn can_change(class: Class<'_>) -> bool {
    let replaces_this = |node: Node<'_>| {
        node.kind() == Kind::This && matches!(node.role(), Role::Left | Role::Operand)
    };
    let changes = |member: Member<'_>| match member.kind() {
        Kind::Field if !member.has(Flags::STATIC) && !member.has(Flags::READ_ONLY) => true,
        Kind::Constructor => member.has(Flags::PRIMARY),
        _ => member.node.subtree().any(replaces_this),
    };
    !class.has(Flags::READ_ONLY) && (class.has(Flags::PARTIAL) || class.members().any(changes))
}
