//! Evaluates `await`. An extracted method that is awaited at once runs in its caller's place.

use unfactor_ir::{Flags, Kind, Node, Role, hash_text, lists};
use unfactor_resolve::Site;

use super::Evaluator;
use crate::Effects;
use crate::program::{Support, ValueId};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn wait(&mut self, site: Site<'a>, operand: Site<'a>) -> ValueId {
        let configured = self.configured_call(operand);
        let call = configured.unwrap_or(operand);
        let outer = self.awaited.replace(call.node);
        let mut value = self.expression(call);
        let has_run = std::mem::replace(&mut self.awaited, outer).is_none();
        if has_run {
            let options = configured.map(|_| operand.children_in(Role::Argument));
            let words = options.into_iter().flatten().flat_map(Site::subtree).chain([operand]);
            words.for_each(|word| self.support(word, Support::Value(value)));
            return self.alias(site, value);
        }
        if configured.is_some() {
            value = self.call(operand, Some(value));
        }
        self.effect(site, hash_text("await"), vec![value], Effects::unknown())
    }

    /// The call in `f().ConfigureAwait(false)`, if `f` itself awaits with the same options.
    fn configured_call(&self, task: Site<'a>) -> Option<Site<'a>> {
        let is_option = |node: Node<'a>| {
            node.kind() == Kind::Call && lists(task.library().await_options, node.text())
        };
        let call = task.child(Role::Receiver).filter(|_| is_option(task.node))?;
        let callee = self.resolver().resolve(call).target.member()?;
        let options = |node: Node<'a>| node.children_in(Role::Argument).map(Node::content_hash);
        let is_alike = |inner: Node<'a>| is_option(inner) && options(inner).eq(options(task.node));
        let is_plain = task.subtree().all(|part| !part.node.has(Flags::NULL_SAFE));
        (is_plain && callee.node.subtree().any(is_alike)).then_some(call)
    }
}
