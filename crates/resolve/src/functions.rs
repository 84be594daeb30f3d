//! The expressions whose value is a function.

use unfactor_ir::{Flavor, Kind, lists, type_text};

use crate::{Resolver, Site};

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
