//! Says when the name of a class before a member is more than the place where that is declared.

use unfactor_ir::{Flags, Flavor, Kind, Member, Role};

use crate::{Resolver, Site, Target};

impl<'a> Resolver<'a> {
    /// Whether another class that has the member too would give something else: a singleton is the
    /// receiver of what it inherits, and a generic parent has its static members once for each heir.
    pub fn is_qualifier_an_object(&self, used: Site<'a>) -> bool {
        let named = used.child(Role::Receiver).map(|qualifier| self.resolve(qualifier).target);
        let class = if let Some(Target::Class(class)) = named { Some(class) } else { None };
        let is_unbound = used.kind() == Kind::MethodReference
            && class.is_none_or(|class| class.flavor() != Flavor::Object);
        let depends_on_it = |member: &Member<'a>| {
            let is_copied = used.library().copies_static_fields
                && member.class.arity() > 0
                && class.is_some_and(|class| class != member.class);
            let extends_others = |extended: Site<'a>| {
                class.is_none() || self.type_of(extended).and_then(|known| known.class) != class
            };
            let needs_object = !member.has(Flags::STATIC)
                || member.has(Flags::OVERRIDES)
                || Site::of(*member).child(Role::Receiver).is_some_and(extends_others);
            is_copied || needs_object && member.kind() != Kind::Constructor
        };
        !is_unbound && self.resolve(used).target.members().iter().any(depends_on_it)
    }
}
