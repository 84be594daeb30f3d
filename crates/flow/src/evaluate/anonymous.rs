//! Reads an anonymous class that only implements an interface's one method as a lambda.

use unfactor_ir::{Flags, Flavor, Kind, Node, Role, lists, only};
use unfactor_resolve::{Site, Through};

use super::Evaluator;
use crate::declarations::is_inert;
use crate::program::{Support, ValueId};

impl<'a> Evaluator<'_, 'a> {
    /// The value of such a creation. `None` for any other.
    pub(super) fn anonymous_as_lambda(&mut self, site: Site<'a>) -> Option<ValueId> {
        let class = site.child(Role::Class).filter(|_| self.reading.reads_synonyms)?;
        let method =
            only(class.children_in(Role::Member)).filter(|it| it.kind() == Kind::Method)?;
        let is_plain = site.child(Role::Argument).is_none()
            && !method.node.has(Flags::SYNCHRONIZED)
            && method.children_in(Role::Modifier).all(is_inert);
        if !is_plain || !self.makes_function(site) || self.knows_itself(class, method) {
            return None;
        }
        let start = self.function_step(method, 0);
        self.program.steps[start].reference = Some(site);
        let function = self.deferred_value(site, start);
        let is_inside = |node: Node<'a>| matches!(node.role(), Role::Body | Role::Annotation);
        for frame in site.node.subtree_without(is_inside) {
            self.support(site.at(frame), Support::Value(function));
        }
        Some(function)
    }

    /// Whether a lambda in its place would be of the same type.
    fn makes_function(&self, creation: Site<'a>) -> bool {
        let Some(made) = self.resolver().type_of(creation) else { return false };
        let is_asked_for = || {
            let wanted = self.resolver().expected_type(creation);
            wanted.is_some_and(|it| (&it.name, it.class) == (&made.name, made.class))
        };
        match made.class {
            Some(class) => class.flavor() == Flavor::Interface && is_asked_for(),
            None => lists(creation.library().function_types, &made.name) || is_asked_for(),
        }
    }

    /// Whether its method uses the object, which in a lambda would be the one around it.
    fn knows_itself(&self, class: Site<'a>, method: Site<'a>) -> bool {
        method.subtree().any(|site| {
            let found = self.resolver().resolve(site);
            let is_own = found.through == Through::Receiver(class.node);
            match site.kind() {
                Kind::This | Kind::Super => is_own,
                Kind::Call | Kind::Name if site.child(Role::Receiver).is_none() => {
                    site.text() == method.text() && site.kind() == Kind::Call
                        || lists(site.library().universal_methods, site.text())
                        || is_own && !found.target.members().is_empty()
                }
                _ => false,
            }
        })
    }
}
