//! Notes the type arguments that are inferred for a call, where the method can tell which they are.

use unfactor_ir::{Flags, Kind, Member, Node, Role, words};
use unfactor_resolve::{Site, Type, bind_arguments, is_type_variable};

use super::Evaluator;
use crate::program::ValueId;

impl<'a> Evaluator<'_, 'a> {
    /// An argument, whose static type is the type argument that its parameter has for a type.
    pub(super) fn with_given_type(
        &mut self,
        call: Site<'a>,
        parameter: Site<'a>,
        argument: Site<'a>,
        value: ValueId,
    ) -> ValueId {
        let is_inferred =
            inferred(call, parameter.member).any(|it| parameter.node.type_text() == Some(it));
        let given = is_inferred.then(|| self.resolver().type_of(argument)).flatten();
        self.showing_type(argument, value, given)
    }

    /// The result of a call that takes a type argument from the place where it is written.
    pub(super) fn with_expected_type(&mut self, call: Site<'a>, value: ValueId) -> ValueId {
        let Some(method) = self.resolver().resolve(call).target.member() else { return value };
        let is_of_result = |name: &str| {
            let names = |part: Node<'_>| part.subtree().any(|it| mentions(it, name));
            method.node.child(Role::Type).is_some_and(names)
                && !method.parameters().chain(method.node.child(Role::Receiver)).any(names)
        };
        let is_inferred = inferred(call, method).any(is_of_result);
        let expected = is_inferred.then(|| self.resolver().expected_type(call)).flatten();
        self.showing_type(call, value, expected)
    }

    fn showing_type(
        &mut self,
        source: Site<'a>,
        value: ValueId,
        known: Option<Type<'a>>,
    ) -> ValueId {
        // A number is noted where it is passed.
        match known.filter(|it| it.rank().is_none()) {
            Some(known) => {
                let label = self.versions.name_label(&known.name);
                self.showing(source, value, &label.to_string())
            }
            None => value,
        }
    }
}

/// Whether a method is given another type for a type parameter that is named as one of its caller's.
/// Read in place, the two would pass for one.
pub(super) fn exchanges_type_variable<'a>(call: Site<'a>, method: Member<'a>) -> bool {
    let is_inferred_from_other = |name: &str| {
        bind_arguments(call.node, method).into_iter().flatten().any(|given| {
            let variable = given.values.first().and_then(|it| it.passed_value().binding());
            let written = variable.and_then(|it| call.at(it).explicit_type());
            given.parameter.child(Role::Type).is_some_and(|it| mentions(it, name))
                && written.is_some_and(|it| !mentions(it.node, name))
        })
    };
    method.node.children_in(Role::TypeParameter).enumerate().any(|(at, own)| {
        let written = call.children_in(Role::TypeArgument).nth(at);
        own.has(Flags::REIFIED)
            && is_type_variable(call, own.text())
            && may_ask(method, own.text())
            && written
                .map_or_else(|| is_inferred_from_other(own.text()), |it| it.text() != own.text())
    })
}

/// The type parameters that a call leaves to inference, and that the method may ask about.
fn inferred<'a>(call: Site<'a>, method: Member<'a>) -> impl Iterator<Item = &'a str> {
    let declared = method.node.children_in(Role::TypeParameter);
    declared
        .filter(move |it| it.has(Flags::REIFIED) && call.child(Role::TypeArgument).is_none())
        .map(Node::text)
        .filter(move |name| may_ask(method, name))
}

fn may_ask(method: Member<'_>, variable: &str) -> bool {
    method.body().is_none_or(|body| body.subtree().any(|part| mentions(part, variable)))
}

fn mentions(code: Node<'_>, name: &str) -> bool {
    matches!(code.kind(), Kind::Type | Kind::Name)
        && words::split(code.text()).any(|word| word == name)
}
