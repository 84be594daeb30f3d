//! The expressions whose value is a function.

use unfactor_ir::{Class, Flavor, Kind, Role, Synonym, lists, type_text};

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

    /// Whether `call` can run a variable or field of its name. `None` if its class is out of sight.
    pub(crate) fn is_called(&self, variable: Site<'a>, call: Site<'a>) -> Option<bool> {
        let library = variable.library();
        let Some(written) = variable.explicit_type() else {
            // Its type is not asked for, since that may depend on this call.
            let value = variable.child(Role::Value).map(|it| it.node);
            return Some(value.is_none_or(|it| !it.kind().is_literal() && !it.contains(call.node)));
        };
        let Some(known) = self.type_of(written) else {
            let given = call.children_in(Role::Argument).count();
            let fits = type_text::arities(written.text()).is_none_or(|it| it.contains(&given));
            return Some(fits && !is_type_variable(variable, written.text().trim_end_matches('?')));
        };
        let is_plain = known.is_immutable() || known.is("Object") || known.is("[]");
        match known.class {
            Some(class) if library.has_method_groups => Some(class.flavor() == Flavor::Delegate),
            Some(class) if self.is_invoked(class, variable) => Some(true),
            Some(class) => self.foreign_supertypes(class).is_empty().then_some(false),
            None if lists(library.function_types, &known.name) => Some(true),
            None if is_plain || library.knows_class(&known.name) => Some(false),
            // Where functions have no types of their own, it is likely a delegate.
            None => library.has_method_groups.then_some(true),
        }
    }

    /// Whether a class has a method by which code calls its objects.
    pub(crate) fn is_invoked(&self, class: Class<'a>, code: Site<'a>) -> bool {
        let mut invokers = code.library().synonyms.iter().filter(|it| it.1 == Synonym::Invoke);
        invokers.any(|it| !self.members(class, it.0).is_empty())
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
