//! Reads the ways to fill a new array or collection as one, where its holder's type says what it is.

use unfactor_ir::{Kind, Role, hash_text, lists};
use unfactor_resolve::{Site, Type};

use super::Evaluator;
use crate::Effects;
use crate::program::{Support, ValueId};

impl<'a> Evaluator<'_, 'a> {
    /// The value of `source`, if it makes what a bare list of its elements would make for `holder`.
    pub(super) fn collection(&mut self, holder: Site<'a>, source: Site<'a>) -> Option<ValueId> {
        let makes = matches!(source.kind(), Kind::List | Kind::New | Kind::NewArray);
        let declared =
            (makes && self.reading.reads_synonyms).then(|| self.declared_type(holder))??;
        let mut literals = source.library().collection_literals.iter();
        let (_, made) = literals
            .find(|(holders, _)| declared.class.is_none() && lists(holders, &declared.name))?;
        let is_made =
            |written: Type<'a>| written.is(made) && written.arguments == declared.arguments;
        let is_fitting =
            match self.resolver().type_of(source).filter(|_| source.kind() != Kind::List) {
                Some(written)
                    if source.child(Role::Type).is_some() || source.kind() == Kind::New =>
                {
                    is_made(written)
                }
                // An array takes the type of its elements, of which a holder's may be a supertype.
                _ if source.kind() == Kind::NewArray => {
                    *made == "[]" && declared.argument(0)?.is_immutable()
                }
                _ => source.kind() == Kind::List,
            };
        let list = Some(source).filter(|it| it.kind() == Kind::List).or(source.child(Role::Value));
        let is_element = |item: Site<'a>| {
            !matches!(item.kind(), Kind::List | Kind::NamedArgument | Kind::Assign)
        };
        let elements = list.into_iter().flat_map(Site::children);
        if !is_fitting
            || !elements.clone().all(is_element)
            || source.child(Role::Argument).or(source.child(Role::Class)).is_some()
        {
            return None;
        }
        let values = elements.map(|element| self.expression(element)).collect();
        let value =
            self.effect(source, hash_text(&format!("filled {made}")), values, Effects::default());
        self.program.steps.last_mut().into_iter().for_each(|step| step.reference = None);
        list.into_iter().for_each(|list| self.support(list, Support::Value(value)));
        Some(value)
    }

    /// A type that is written, not one that is inferred from the value.
    fn declared_type(&self, holder: Site<'a>) -> Option<Type<'a>> {
        let declaration = self.resolver().variable(holder).unwrap_or(holder.node);
        declaration.type_text().filter(|written| *written != "var")?;
        self.resolver().type_of(holder)
    }
}
