//! Reads the ways to fill a new array or collection as one.

use unfactor_ir::{Kind, Role, hash_text, lists};
use unfactor_resolve::{Site, Type};

use super::Evaluator;
use crate::Effects;
use crate::program::{Support, ValueId};

impl<'a> Evaluator<'_, 'a> {
    /// The value of a creation that a bare list of its elements could spell, or of such a list.
    pub(super) fn collection(&mut self, site: Site<'a>) -> Option<ValueId> {
        let made = self.reading.reads_synonyms.then(|| self.made_by(site))??;
        let list = Some(site).filter(|it| it.kind() == Kind::List).or(site.child(Role::Value));
        let elements = list.into_iter().flat_map(Site::children);
        let is_element = |item: Site<'a>| {
            !matches!(item.kind(), Kind::NamedArgument | Kind::Assign) && item.text() != "{"
        };
        let has_more = site.child(Role::Argument).or(site.child(Role::Class)).is_some();
        if has_more || !elements.clone().all(is_element) {
            return None;
        }
        let values = elements.map(|element| self.expression(element)).collect();
        let label = hash_text(&format!("filled {}", made.name));
        let value = self.effect(site, label, values, Effects::default());
        self.program.steps.last_mut()?.reference = site.child(Role::Type).map(|_| site);
        list.into_iter().for_each(|list| self.support(list, Support::Value(value)));
        // A definition does not know what its list holds, and its use has no other choice.
        let held =
            made.arguments.iter().map(|it| self.versions.name_label(&it.to_string()).to_string());
        Some(match site.is_in_definition() {
            true => value,
            false => self.showing(site, value, &held.collect::<Vec<_>>().join(",")),
        })
    }

    fn made_by(&self, site: Site<'a>) -> Option<Type<'a>> {
        let mut literals = site.library().collection_literals.iter();
        let is_bare = site.kind() == Kind::List
            && site.text() != "("
            && site.parent().is_none_or(|it| {
                site.node.role() != Role::Value || !matches!(it.kind(), Kind::New | Kind::NewArray)
            });
        if !is_bare {
            let written = self.resolver().type_of(site)?;
            return literals.any(|(_, made)| written.is(made)).then_some(written);
        }
        let wanted = self.resolver().expected_type(site).filter(|it| it.class.is_none())?;
        // Braces fill the object that a property has already.
        let is_new = site.text() != "{" || wanted.is("[]") && site.parent()?.kind().is_variable();
        let (_, made) = literals.find(|(holders, _)| is_new && lists(holders, &wanted.name))?;
        Some(Type { name: (*made).into(), ..wanted })
    }
}
