//! The type that the place of an expression asks for, which is all that a bare `new` or list has.

use unfactor_ir::{Flags, Kind, Role};

use crate::{Resolver, Site, Type, bind_arguments};

impl<'a> Resolver<'a> {
    /// By a written type around it, or by the parameter that takes it.
    pub fn expected_type(&self, site: Site<'a>) -> Option<Type<'a>> {
        self.type_of_place(site, &|argument| {
            let parameter = self.parameter_for(argument)?;
            self.type_of(parameter).filter(|_| !parameter.node.has(Flags::VARIADIC))
        })
    }

    pub(crate) fn parameter_for(&self, argument: Site<'a>) -> Option<Site<'a>> {
        let call = argument.parent()?;
        let callee = self.resolve(call).target.member()?;
        let mut bound = bind_arguments(call.node, callee)?.into_iter();
        Some(Site::new(callee, bound.find(|it| it.values.contains(&argument.node))?.parameter))
    }

    /// Without asking which method a call means, since that depends on its arguments' types.
    pub(crate) fn written_type_of_place(&self, site: Site<'a>) -> Option<Type<'a>> {
        self.type_of_place(site, &|_| None)
    }

    fn type_of_place(
        &self,
        site: Site<'a>,
        of_argument: &dyn Fn(Site<'a>) -> Option<Type<'a>>,
    ) -> Option<Type<'a>> {
        let parent = site.parent()?;
        let written = |holder: Site<'a>| self.type_of(holder.child(Role::Type)?);
        match (parent.kind(), site.node.role()) {
            (_, Role::Argument) => of_argument(site),
            (Kind::NamedArgument, _) if parent.node.role() == Role::Argument => of_argument(parent),
            (Kind::NamedArgument, _) => {
                self.type_of(Site::of(self.resolve(parent).target.member()?))
            }
            (Kind::Local | Kind::Field | Kind::Parameter, Role::Value) => written(parent),
            (Kind::Assign, Role::Right) if matches!(parent.text(), "=" | "??=") => {
                self.type_of(parent.child(Role::Left)?)
            }
            (Kind::Return, _) => {
                let mut around = parent.ancestors();
                let function =
                    around.find(|it| it.kind().is_function() || it.kind() == Kind::Lambda)?;
                let is_wrapped = function.node.has_modifier(site.library().suspending_modifier);
                let declared = function.parent().filter(|_| function.node.role() == Role::Accessor);
                written(declared.unwrap_or(function)).filter(|_| !is_wrapped)
            }
            (Kind::List, _) if parent.text() != "(" => {
                let whole = match parent
                    .parent()
                    .filter(|it| matches!(it.kind(), Kind::New | Kind::NewArray))
                {
                    Some(creation) => written(creation),
                    None => self.type_of_place(parent, of_argument),
                };
                whole.filter(|it| it.class.is_none() && it.arguments.len() == 1)?.argument(0)
            }
            _ => None,
        }
    }
}
