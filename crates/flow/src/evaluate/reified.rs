//! Notes the type arguments that are inferred for a call, where the method can tell which they are.

use unfactor_ir::{Flags, Kind, Member, Node, Role, words};
use unfactor_resolve::{Site, Type};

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

/// The type parameters that a call leaves to inference, and that the method may ask about.
fn inferred<'a>(call: Site<'a>, method: Member<'a>) -> impl Iterator<Item = &'a str> {
    let may_ask = move |name: &&str| {
        method.body().is_none_or(|body| body.subtree().any(|part| mentions(part, name)))
    };
    let declared = method.node.children_in(Role::TypeParameter);
    declared
        .filter(move |it| it.has(Flags::REIFIED) && call.child(Role::TypeArgument).is_none())
        .map(Node::text)
        .filter(may_ask)
}

fn mentions(code: Node<'_>, name: &str) -> bool {
    matches!(code.kind(), Kind::Type | Kind::Name)
        && words::split(code.text()).any(|word| word == name)
}
