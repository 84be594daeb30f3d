//! Reads a reference to an extracted method as the lambda that it was.

use unfactor_ir::{Flags, Kind, Member, Node, Role, Traits};
use unfactor_resolve::Site;

use super::Evaluator;
use crate::program::ValueId;

impl<'a> Evaluator<'_, 'a> {
    /// The value of a name that hands on such a method. `None` for any other.
    pub(super) fn method_as_lambda(&mut self, site: Site<'a>) -> Option<ValueId> {
        let method = self.extracted_function(site)?;
        let receiver = self.receiver(site);
        let receiver = self.receiver_operand(site, receiver);
        let start = self.deferred(site, 0, |this, start| {
            let parameters = method.parameters().enumerate();
            let inputs =
                parameters.map(|(at, it)| (it, this.result(site, start, at + 1))).collect();
            this.inline_body(site, method, receiver, inputs).into_iter().collect()
        });
        Some(self.result(site, start, usize::MAX / 2))
    }

    /// Two references to one method may be equal where two lambdas are not, so this holds only for
    /// the library calls that do nothing with a function but run it.
    pub(super) fn extracted_function(&self, site: Site<'a>) -> Option<Member<'a>> {
        let call = site.parent().filter(|_| site.node.role() == Role::Argument)?;
        let method = self.resolver().resolve(site).target.member()?;
        let takes_its_own = || {
            let is_plain = |parameter: Node<'a>| {
                let unusual = [Flags::VARIADIC, Flags::BY_REFERENCE, Flags::RECEIVER];
                unusual.iter().all(|&flag| !parameter.has(flag))
                    && parameter.child(Role::Value).is_none()
            };
            method.node.child(Role::Receiver).is_none() && method.parameters().all(is_plain)
        };
        let needs_no_other = || match site.child(Role::Receiver) {
            Some(receiver) => receiver.kind() == Kind::This || method.has(Flags::STATIC),
            None => true,
        };
        let fits = method.kind() == Kind::Method
            && self.is_extracted(method)
            && self.has_trait(call, Traits::EACH)
            && !self.has_trait(call, Traits::TRANSLATES)
            && takes_its_own()
            && needs_no_other()
            && self.can_inline(method, false);
        fits.then_some(method)
    }
}
