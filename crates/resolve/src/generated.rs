//! Finds the accessors and constructors that a tool writes, and that no source declares.

use std::rc::Rc;

use unfactor_ir::{Accessor, Class, Constructor, Kind, Member, Role};

use crate::{Resolver, Site};

#[derive(Debug, Clone)]
pub struct Generated<'a> {
    pub field: Member<'a>,
    pub accessor: Accessor,
}

impl<'a> Resolver<'a> {
    /// The accessor with that name and number of parameters that a class gets for a field of its own.
    pub fn generated_in(
        &self,
        class: Class<'a>,
        name: &str,
        arity: usize,
    ) -> Option<Generated<'a>> {
        let generator = class.file.profile().library.generator.as_ref().filter(|_| arity < 2)?;
        let names = (generator.fields_behind)(name);
        let mut fields = names.iter().flat_map(|it| self.declared(class, it).to_vec());
        fields.find_map(|field| {
            let is_it = |it: &Accessor| it.name == name && usize::from(it.sets) == arity;
            let accessor = field.generated_accessors().into_iter().find(is_it)?;
            Some(Generated { field, accessor })
        })
    }

    /// As [`Class::generated_constructors`], which reads all of the class, but only once.
    pub fn generated_constructors(&self, class: Class<'a>) -> Rc<[Constructor<'a>]> {
        self.generated_constructors.get(class, || class.generated_constructors().into())
    }

    /// The generated accessor that a call or a method reference is of.
    pub fn generated_target(&self, user: Site<'a>) -> Option<Generated<'a>> {
        if !may_use_accessor(user) {
            return None;
        }
        self.generated.get(user.node, || {
            let owner = match user.child(Role::Receiver) {
                Some(receiver) => self.type_of(receiver),
                None => self.receiver_type(user, self.resolve(user).through),
            };
            self.generated_on(owner?.class?, user)
        })
    }

    /// As [`Resolver::generated_target`], for an object of `class`. A nearer written method comes first.
    pub(crate) fn generated_on(&self, class: Class<'a>, user: Site<'a>) -> Option<Generated<'a>> {
        let arities = match user.kind() {
            _ if !may_use_accessor(user) => return None,
            Kind::Call => vec![user.children_in(Role::Argument).count()],
            _ => vec![0, 1],
        };
        let fits = |it: &Member<'a>| {
            it.kind() == Kind::Method && arities.iter().any(|&arity| it.accepts(arity))
        };
        let lineage = self.lineage(class);
        let mut open =
            lineage.iter().take_while(|it| !self.declared(**it, user.text()).iter().any(fits));
        open.find_map(|&owner| {
            arities.iter().find_map(|&it| self.generated_in(owner, user.text(), it))
        })
    }
}

fn may_use_accessor(user: Site<'_>) -> bool {
    matches!(user.kind(), Kind::Call | Kind::MethodReference)
        && user.library().generator.is_some()
        && user.children_in(Role::Argument).nth(1).is_none()
}
