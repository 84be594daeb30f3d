//! Looks calls up in their language's table of the standard library.

use std::rc::Rc;

use unfactor_ir::{Calls, Kind, Node, Role, Traits, lists, lists_like};

use crate::{Resolver, Site, Target, Through, Type, import_of};

/// The class from which a static import brings the name at `site`.
fn imported_owner(site: Site<'_>) -> Option<Type<'_>> {
    let import = import_of(site.file(), site.text()).filter(|import| import.is_static)?;
    Some(Type::named(import.path.rsplit('.').nth(1)?))
}

/// Whether the file of `site` imports a class of that name from a library that the tables do not know.
fn is_namesake(site: Site<'_>, known: &Type<'_>) -> bool {
    let import = import_of(site.file(), &known.name);
    import.is_some_and(|it| !lists_like(site.library().known_packages, &it.path))
}

impl<'a> Resolver<'a> {
    /// The table's entry for a call, selection or `new`, if the receiver's type shows that it applies.
    pub fn library_call(&self, site: Site<'a>) -> Option<&'static Calls> {
        let (name, receiver) = match site.kind() {
            Kind::New if site.node.child(Role::Class).is_none() => {
                ("new", Some(self.type_of(site)?))
            }
            Kind::Call | Kind::Select | Kind::Name
                if !self.entries(site, site.text()).is_empty()
                    && matches!(self.resolve(site).target, Target::Unknown | Target::Missing) =>
            {
                let of_this = self.implied_receiver(site).and_then(|this| {
                    let entries = self.entries(site, site.text());
                    entries.iter().copied().find(|calls| lists(calls.on, &this.name))
                });
                if of_this.is_some() || site.kind() == Kind::Name {
                    return of_this;
                }
                let written = site.child(Role::Receiver);
                let written = written.map(|it| match it.kind() {
                    Kind::ClassLiteral => Type::named(it.library().class_literal),
                    _ => self.type_of(it).unwrap_or_else(|| Type::named("?")),
                });
                (site.text(), written.or_else(|| imported_owner(site)))
            }
            _ => return None,
        };
        let is_of_any_object = || {
            lists(site.library().universal_methods, name) && site.child(Role::Argument).is_none()
        };
        let applies = |calls: &&Calls| match &receiver {
            None => calls.on.is_empty() || calls.on == "*" && is_of_any_object(),
            Some(receiver) => {
                calls.on == "*"
                    || receiver.class.is_none()
                        && lists(calls.on, &receiver.name)
                        && !is_namesake(site, receiver)
            }
        };
        self.entries(site, name).iter().copied().find(applies)
    }

    /// Whether the table gives a type the member that a bare name could mean. A call with arguments
    /// may be of another overload.
    pub(crate) fn is_library_member(&self, site: Site<'a>, of: &Type<'a>) -> bool {
        of.class.is_none()
            && site.child(Role::Argument).is_none()
            && (site.kind() == Kind::Call || site.library().has_properties)
            && self.entries(site, site.text()).iter().any(|calls| lists(calls.on, &of.name))
    }

    /// Whether a call without a receiver has the name of one that any code can make.
    pub(crate) fn is_standard_call(&self, site: Site<'a>) -> bool {
        site.kind() == Kind::Call
            && self.entries(site, site.text()).iter().any(|it| matches!(it.on, "" | "*"))
    }

    /// The type of the receiver that a library call leaves out, as it may in an extension.
    pub fn implied_receiver(&self, site: Site<'a>) -> Option<Type<'a>> {
        let through = self.resolve(site).through;
        let Through::Receiver(owner) = through else { return None };
        // Any lambda or class on the way may have a receiver of its own.
        let may_bind = |outer: &Node<'a>| {
            matches!(outer.kind(), Kind::Lambda | Kind::Class) || *outer == owner
        };
        let is_nearest = site.node.ancestors().find(may_bind) == Some(owner);
        self.receiver_type(site, through)
            .filter(|known| is_nearest && owner.kind() != Kind::Class && known.class.is_none())
    }

    /// The table's entries for a name. Most names have none, which spares resolving them.
    pub(crate) fn entries(&self, site: Site<'a>, name: &'a str) -> Rc<[&'static Calls]> {
        self.entries.get((site.file().profile().name, name), || {
            site.library().calls().filter(|calls| calls.has(name)).collect()
        })
    }

    /// What a call outside the project probably does, going by its name if its receiver's type is
    /// unknown. Good enough for a warning, never for a proof.
    pub fn likely_traits(&self, site: Site<'a>) -> Option<Traits> {
        if let Some(calls) = self.library_call(site) {
            return Some(calls.traits);
        }
        let receiver = site.child(Role::Receiver)?;
        if self.resolve(site).target != Target::Unknown || self.type_of(receiver).is_some() {
            return None;
        }
        self.entries(site, site.text()).iter().map(|calls| calls.traits).reduce(Traits::union)
    }

    pub(crate) fn library_type(&self, site: Site<'a>) -> Option<Type<'a>> {
        let returns = self.library_call(site)?.returns;
        let receiver = site.child(Role::Receiver).and_then(|receiver| self.type_of(receiver));
        let receiver = receiver.or_else(|| self.implied_receiver(site));
        let substitute = |placeholder: &str| match placeholder {
            "$this" => receiver.clone().map(|known| Type { nullable: false, ..known }),
            "$0" => receiver.as_ref()?.argument(0),
            "$1" => receiver.as_ref()?.argument(1),
            "$real" => {
                let number = self.part(site, Role::Argument).filter(|it| it.rank().is_some())?;
                Some(Type::named(if number.is("decimal") { "decimal" } else { "double" }))
            }
            _ => {
                let written =
                    site.child(Role::TypeArgument).and_then(|written| self.type_of(written));
                let arguments =
                    site.children_in(Role::Argument).map(|argument| self.type_of(argument));
                let widest = |a: Option<Type<'a>>, b: Option<Type<'a>>| {
                    let (a, b) = (a?, b?);
                    let promoted = a.promoted(&b).filter(|_| site.library().widens_arguments);
                    promoted.or((a == b).then_some(a))
                };
                written.or_else(|| arguments.reduce(widest)?)
            }
        };
        let mut returned = self.parse_type(site, returns, &substitute, 0)?;
        if returned.arguments.is_empty() && receiver.is_none() {
            let written = site.children_in(Role::TypeArgument).map(|written| self.type_of(written));
            returned.arguments = written.map(|known| known.unwrap_or(Type::named("?"))).collect();
        }
        Some(returned)
    }
}
