//! Reads a lambda in place, where it is lent to an extracted method that does no more than run it.

use unfactor_ir::{Flags, Kind, Member, Node, Role, Synonym, lists};
use unfactor_resolve::{Argument, Site, Target, Type, bind_arguments};

use super::Evaluator;
use crate::captures::defers;
use crate::program::{Support, ValueId};

/// Each parameter that gets such a lambda, with the lambda.
pub(super) type Lent<'a> = Vec<(Node<'a>, Site<'a>)>;

impl<'a> Evaluator<'_, 'a> {
    /// Whether a lambda's code is read where it is run, and so not where it is written.
    pub(super) fn is_lent(&self, lambda: Site<'a>) -> bool {
        let call = lambda.ancestors().find(|it| it.kind() != Kind::NamedArgument);
        call.is_some_and(|call| self.lent_by(call).iter().any(|(_, it)| *it == lambda))
    }

    pub(super) fn lent_by(&self, call: Site<'a>) -> Lent<'a> {
        let is_open = self.reading.runs_lent_code && call.kind() == Kind::Call;
        let callee = is_open.then(|| self.resolver().resolve(call).target.member()).flatten();
        let Some(callee) = callee.filter(|it| self.is_extracted(*it)) else { return Vec::new() };
        let with_lambda = |Argument { parameter, values }: Argument<'a>| {
            let &[given] = values.as_slice() else { return None };
            let lambda = call.at(given.passed_value());
            let is_plain = lambda.kind() == Kind::Lambda && lambda.child(Role::Modifier).is_none();
            (is_plain && self.is_only_run(callee, parameter, lambda)).then_some((parameter, lambda))
        };
        bind_arguments(call.node, callee).into_iter().flatten().filter_map(with_lambda).collect()
    }

    /// The value of a call that runs a lambda which was lent to the method being read.
    pub(super) fn run_lent(&mut self, call: Site<'a>) -> Option<ValueId> {
        let lent = &self.frames.last()?.lent;
        let &(_, lambda) = lent.iter().find(|(parameter, _)| self.runs(call, *parameter))?;
        let arguments = call.children_in(Role::Argument);
        let values: Vec<_> = arguments.map(|it| self.expression(it)).collect();
        // It sees the variables of the code in which it is written.
        let own = self.frames.pop()?;
        for (parameter, value) in lambda.children_in(Role::Parameter).zip(values) {
            self.declare(parameter, Some(value));
        }
        let result = self.function_body(lambda);
        self.frames.push(own);
        for frame in call.child(Role::Receiver).into_iter().chain([lambda]) {
            self.support(frame, Support::Nothing);
        }
        Some(self.value_or_nothing(call, result))
    }

    /// Whether a method runs a parameter, at once, and has no other use for it.
    fn is_only_run(&self, method: Member<'a>, parameter: Node<'a>, lambda: Site<'a>) -> bool {
        let inputs = || lambda.children_in(Role::Parameter);
        let is_run = |mention: Site<'a>| {
            let call = mention.parent().filter(|_| mention.kind() == Kind::Name).unwrap_or(mention);
            let count = call.children_in(Role::Argument).count();
            let fits = count == inputs().count() || inputs().all(|it| it.node.has(Flags::IMPLICIT));
            self.runs(call, parameter)
                && (call == mention || mention.node.role() == Role::Receiver)
                && fits
                && call.node.ancestors().find(defers) == Some(method.node)
                && call.children_in(Role::Argument).all(|it| it.kind() != Kind::NamedArgument)
        };
        let is_mention = |site: &Site<'a>| {
            matches!(site.kind(), Kind::Name | Kind::Call)
                && site.text() == parameter.text()
                && self.resolver().resolve(*site).target == Target::Variable(parameter)
        };
        let mut mentions = Site::of(method).subtree().filter(is_mention).peekable();
        mentions.peek().is_some()
            && mentions.all(is_run)
            && !inputs().any(|it| it.child(Role::Modifier).is_some())
            && self.hands_values_on(Site::new(method, parameter))
    }

    fn runs(&self, call: Site<'a>, parameter: Node<'a>) -> bool {
        if call.kind() != Kind::Call || call.node.has(Flags::NULL_SAFE) {
            return false;
        }
        let (library, target) = (call.library(), self.resolver().resolve(call).target);
        match call.node.child(Role::Receiver) {
            None => target == Target::Variable(parameter),
            Some(receiver) if receiver.binding() != Some(parameter) => false,
            Some(_) => match target.member() {
                Some(declared) => declared.has(Flags::ABSTRACT),
                None => {
                    library.synonym(call.text()) == Some(Synonym::Invoke)
                        || lists(library.function_calls, call.text())
                }
            },
        }
    }

    /// Whether the type of a function converts no value on its way in or out, and brings no `this`.
    fn hands_values_on(&self, parameter: Site<'a>) -> bool {
        let written = parameter.node.type_text().unwrap_or_default();
        if written.contains("->") {
            return !written.contains(".(");
        }
        let Some(known) = self.resolver().type_of(parameter) else { return false };
        let may_widen = |it: &Type<'a>| it.rank() > Type::named("int").rank();
        let widens =
            |declared: Site<'a>| self.resolver().type_of(declared).is_some_and(|it| may_widen(&it));
        let is_plain = match known.class {
            Some(class) => class
                .members()
                .map(Site::of)
                .all(|method| !method.children_in(Role::Parameter).chain([method]).any(widens)),
            None => lists(parameter.library().function_types, &known.name),
        };
        is_plain && !known.arguments.iter().any(may_widen)
    }
}
