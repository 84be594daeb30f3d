//! Reads an anonymous class as a lambda where it can be one, and code that left it as the outer
//! object's.

use unfactor_ir::{Flags, Flavor, Kind, Node, Role, lists, only};
use unfactor_resolve::{Site, Target, Through};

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

    /// Whether an undeclared name is taken for a member of the object around `class`, as it is in
    /// the other version. That is in doubt if the class may inherit one of that name too.
    pub(super) fn presumes_outer(&mut self, name: Site<'a>, class: Node<'a>) -> bool {
        let has_left =
            || name.node.ancestors().any(|it| self.versions.left_inner_classes.contains(&it));
        let is_presumed = class.kind() == Kind::Class
            && matches!(name.kind(), Kind::Name | Kind::Call)
            && self.resolver().resolve(name).target == Target::Unknown
            && !lists(name.library().universal_methods, name.text())
            && has_left();
        if is_presumed {
            let parent = self.resolver().receiver_type(name, Through::Receiver(class));
            let is_known = parent.is_some_and(|it| lists(name.library().function_types, &it.name));
            self.program.doubts.extend((!is_known).then_some(name));
        }
        is_presumed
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
