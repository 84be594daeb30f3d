//! Reads a call that only runs its lambda on a value, such as `let` or `apply`, as that lambda's body.

use unfactor_ir::{Kind, Role, Traits};
use unfactor_resolve::{Site, Target, Through};

use super::Evaluator;
use crate::effects::is_unused;
use crate::program::{Support, ValueId};

impl<'a> Evaluator<'_, 'a> {
    /// The value of such a call. `None` for any other.
    pub(super) fn scope_function(
        &mut self,
        site: Site<'a>,
        receiver: Option<ValueId>,
    ) -> Option<ValueId> {
        let calls = self.resolver().library_call(site)?;
        let gives_subject = calls.returns == "$this";
        let lambda =
            site.children_in(Role::Argument).last().filter(|it| it.kind() == Kind::Lambda)?;
        if !calls.returns.is_empty() && !gives_subject {
            return None;
        }
        let subject = match calls.traits - Traits::UNKNOWN {
            Traits::PASSES_RECEIVER => self.pass_subject(lambda, receiver?),
            Traits::BINDS_THIS if self.reading.opens_receivers => {
                self.bind_subject(lambda, receiver)?
            }
            _ => return None,
        };
        self.support(lambda, Support::Value(subject));
        self.support(site, Support::Value(subject));
        let gives_last = !gives_subject && !is_unused(site.node);
        let result = self.body_giving(lambda, gives_last).unwrap_or(0);
        Some(self.alias(site, if gives_subject { subject } else { result }))
    }

    pub(super) fn pass_subject(&mut self, lambda: Site<'a>, subject: ValueId) -> ValueId {
        for parameter in lambda.children_in(Role::Parameter) {
            let value = self.component(parameter, subject);
            self.declare(parameter, Some(value));
        }
        subject
    }

    fn bind_subject(&mut self, lambda: Site<'a>, receiver: Option<ValueId>) -> Option<ValueId> {
        let written = self.resolver().lambda_receiver(lambda)??;
        let subject = match written.node.role() {
            Role::Receiver => receiver?,
            _ => self.expression(written),
        };
        self.bind(lambda.node, subject);
        self.program.doubts.extend(self.doubtful_name(lambda));
        Some(subject)
    }

    /// A name in a lambda of which the source does not show whether it is a member of its `this`.
    fn doubtful_name(&self, lambda: Site<'a>) -> Option<Site<'a>> {
        let (resolver, own) = (self.resolver(), Through::Receiver(lambda.node));
        let class = resolver.receiver_type(lambda, own).and_then(|known| known.class);
        if class.is_some_and(|class| !resolver.is_open(class)) {
            return None;
        }
        let is_doubtful = |name: &Site<'a>| {
            let found = resolver.resolve(*name);
            let has_rival = || {
                let mut lambdas = name.ancestors().filter(|it| it.kind() == Kind::Lambda);
                lambdas.any(|it| it.node != lambda.node && resolver.lambda_receiver(it).is_some())
            };
            match found.target {
                Target::Unknown => found.through != Through::Nothing && has_rival(),
                target => !target.members().is_empty() && found.through != own,
            }
        };
        let is_bare = |name: &Site<'a>| {
            matches!(name.kind(), Kind::Name | Kind::Call)
                && name.child(Role::Receiver).is_none()
                && !name.text().starts_with(char::is_uppercase)
        };
        lambda.subtree().filter(is_bare).find(is_doubtful)
    }
}
