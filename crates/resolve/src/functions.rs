//! The expressions whose value is a function.

use unfactor_ir::{Flavor, Kind, Role, Synonym, lists, type_text};

use crate::{Resolver, Site, is_type_variable};

impl<'a> Resolver<'a> {
    /// Whether an expression names a method without calling it.
    pub fn is_function_reference(&self, site: Site<'a>) -> bool {
        let names_method = || {
            let target = self.resolve(site).target;
            target.members().iter().any(|member| member.kind() == Kind::Method)
        };
        match site.kind() {
            Kind::Name | Kind::Select => site.library().has_method_groups && names_method(),
            kind => kind == Kind::MethodReference,
        }
    }

    /// False if a variable or field cannot be what `call` runs, so that a function of its name does.
    pub(crate) fn may_be_called(&self, variable: Site<'a>, call: Site<'a>) -> bool {
        let library = variable.library();
        if variable.child(Role::Value).is_some_and(|value| value.node == call.node) {
            return false;
        }
        let Some(known) = self.type_of(variable) else {
            let written = variable.node.type_text().unwrap_or_default();
            let given = call.children_in(Role::Argument).count();
            return !is_type_variable(variable, written.trim_end_matches('?'))
                && type_text::arities(written).is_none_or(|taken| taken.contains(&given));
        };
        let mut invokers = library.synonyms.iter().filter(|it| it.1 == Synonym::Invoke);
        match known.class {
            Some(class) if library.has_method_groups => class.flavor() == Flavor::Delegate,
            Some(class) => {
                !self.foreign_supertypes(class).is_empty()
                    || invokers.any(|(name, _)| !self.members(class, name).is_empty())
            }
            None if lists(library.function_types, &known.name) => true,
            // Where functions have no types of their own, any other class may be a delegate.
            None if library.has_method_groups => {
                !known.is_immutable() && !known.is("Object") && !library.knows_class(&known.name)
            }
            None => known.name.contains("Function"),
        }
    }

    /// Whether a variable, field or call is declared to give a function.
    pub fn holds_function(&self, site: Site<'a>) -> bool {
        let member = || Some(self.resolve(site).target.member()?.node);
        let declared = match site.kind().is_variable() {
            true => Some(site.node),
            false => site.node.binding().or_else(member),
        };
        let is_function = |written: &str| {
            written.contains("->") && !written.ends_with('>')
                || lists(site.library().function_types, type_text::simple(written))
        };
        let class = self.type_of(site).and_then(|known| known.class);
        declared.and_then(|it| it.type_text()).is_some_and(is_function)
            || class.is_some_and(|class| class.flavor() == Flavor::Delegate)
    }
}
