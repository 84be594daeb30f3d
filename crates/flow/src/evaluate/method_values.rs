//! Reads a reference to an extracted method as the lambda that it was, and a lambda that only
//! forwards as a reference.

use unfactor_ir::{Flags, Kind, Member, Node, Role, Traits, hash_text, mix};
use unfactor_resolve::{Site, Target, Through};

use super::Evaluator;
use super::proxies::is_proxy;
use crate::forwarding::{forwarded_use, is_on_parameter};
use crate::program::{Op, Support, ValueId};
use crate::{Effects, is_assigned};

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
        Some(self.deferred_value(site, start))
    }

    /// The value of a lambda that only forwards, or of a reference that could be such a lambda.
    pub(super) fn named_function(&mut self, site: Site<'a>) -> Option<ValueId> {
        let code = self.function_named_by(site)?;
        let receiver = if is_on_parameter(code.node) { None } else { self.receiver(code) };
        let operands = vec![self.receiver_operand(code, receiver)];
        let function = self.value(site, Op::Apply, Op::function(), operands);
        let made = &mut self.program.values[function];
        (made.reference, made.key) = (Some(code), mix(made.key, site.node.content_hash()));
        site.subtree().for_each(|part| self.support(part, Support::Value(function)));
        Some(match site.library().compares_by_identity {
            true => self.effect(site, hash_text("::"), vec![function], Effects::default()),
            false => function,
        })
    }

    /// The name of the function that a lambda or a reference is, if it is read so. A reference
    /// evaluates its receiver at once and a lambda when it runs, so that may neither change nor be null.
    pub(super) fn function_named_by(&self, site: Site<'a>) -> Option<Site<'a>> {
        if !self.reading.shortens_lambdas {
            return None;
        }
        let code = match site.kind() {
            Kind::Lambda => forwarded_use(site)?,
            _ => Some(site).filter(|it| self.resolver().is_function_reference(*it))?,
        };
        let is_fixed = |it: Site<'a>| {
            matches!(it.kind(), Kind::This | Kind::Super)
                || self.resolver().names_class(it)
                || self.keeps_one_object(it)
        };
        let found = self.resolver().resolve(code);
        let is_named = site.kind() == Kind::Lambda && is_on_parameter(code.node)
            || code.child(Role::Receiver).is_none_or(is_fixed)
                && !matches!(found.target, Target::Variable(_))
                && !matches!(found.through, Through::Receiver(_));
        // Where no two function values are equal, it does not matter who gets them.
        let is_only_run = site.library().compares_by_identity || self.only_runs(site);
        (is_named && is_only_run).then_some(code)
    }

    /// Whether a name is that of a variable which has the same object from its declaration on.
    fn keeps_one_object(&self, name: Site<'a>) -> bool {
        let Some(variable) = self.resolver().variable(name).filter(|_| name.kind() == Kind::Name)
        else {
            return false;
        };
        let is_made = variable.child(Role::Value).is_some_and(|it| it.kind() == Kind::New);
        let is_kept = match variable.kind() {
            Kind::Field => {
                is_made && variable.has(Flags::READ_ONLY) && self.host.kind() == Kind::Method
            }
            kind => {
                (is_made && kind == Kind::Local || name.library().checks_nulls)
                    && !is_proxy(variable)
                    && !variable.uses().any(is_assigned)
            }
        };
        is_kept && !self.resolver().is_struct(name)
    }

    /// Two references to one method may be equal where two lambdas are not, so they are alike only for
    /// the library calls that do nothing with a function but run it.
    fn only_runs(&self, function: Site<'a>) -> bool {
        let call = function.parent().filter(|_| function.node.role() == Role::Argument);
        call.is_some_and(|call| {
            self.has_trait(call, Traits::EACH) && !self.has_trait(call, Traits::TRANSLATES)
        })
    }

    pub(super) fn extracted_function(&self, site: Site<'a>) -> Option<Member<'a>> {
        let is_argument = site.node.role() == Role::Argument;
        let method = is_argument.then(|| self.resolver().resolve(site).target.member())??;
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
            && self.only_runs(site)
            && takes_its_own()
            && needs_no_other()
            && self.can_inline(method, false);
        fits.then_some(method)
    }
}
