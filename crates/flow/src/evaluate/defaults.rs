//! What a call passes for a parameter that it leaves out.

use unfactor_ir::{Kind, Member, Node, Role};
use unfactor_resolve::Site;

use super::Evaluator;
use crate::program::ValueId;

impl<'a> Evaluator<'_, 'a> {
    /// `None` for a parameter that the other version lacks. What its default does is then an edit of
    /// the callee, and shown there.
    pub(super) fn left_out(
        &mut self,
        call: Site<'a>,
        callee: Member<'a>,
        parameter: Node<'a>,
    ) -> Option<ValueId> {
        if self.versions.is_lone_parameter(self.side, callee, parameter) {
            return None;
        } else if let Some(implied) = self.implied_argument(call, Site::new(callee, parameter)) {
            return Some(implied);
        }
        Some(match self.default_of(callee, parameter).filter(|it| self.is_fixed_default(*it)) {
            Some(default) => {
                let value = self.masked(call, |this| this.expression(default));
                self.through(parameter, call, value)
            }
            None => self.apply(call, "default", &[]),
        })
    }

    /// A parameter's own default, or else that of a method which its own overrides.
    fn default_of(&self, callee: Member<'a>, parameter: Node<'a>) -> Option<Site<'a>> {
        let place = callee.parameters().position(|it| it == parameter)?;
        let own = |method: Member<'a>| {
            Site::new(method, method.parameters().nth(place)?).child(Role::Value)
        };
        let above = callee.file().profile().library.inherits_defaults.then_some(callee);
        own(callee).or_else(|| self.resolver().overridden(above?).into_iter().find_map(own))
    }

    /// Whether a default is a literal or a constant, and so the same wherever it is evaluated.
    fn is_fixed_default(&self, value: Site<'a>) -> bool {
        match value.kind() {
            Kind::Postfix if value.text() == "!" => {
                value.children().all(|it| it.kind() == Kind::Null)
            }
            Kind::Unary => value.children().all(|it| it.kind() == Kind::Number),
            Kind::Name | Kind::Select => {
                let is_static = value.children().all(|it| self.resolver().names_class(it));
                is_static
                    && self
                        .field_at(value)
                        .is_some_and(|it| self.versions.is_constant(self.side, it, 0))
            }
            kind => kind.is_literal(),
        }
    }
}
