//! Evaluates what an expression takes from the place where it is written, and so loses when it is
//! extracted.

use unfactor_ir::{Flags, Kind, Member, Node, Role, Traits, hash_text, lists, mix, type_text};
use unfactor_resolve::{Site, Target};

use super::Evaluator;
use crate::Effects;
use crate::program::{Support, ValueId};

impl<'a> Evaluator<'_, 'a> {
    /// A block that only says what an overflow in it does. Each operator then says so itself.
    pub(super) fn overflow_block(&mut self, site: Site<'a>) {
        site.children().chain([site]).for_each(|part| self.support(part, Support::Nothing));
        self.has_overflow_blocks = true;
        site.children()
            .filter(|it| it.kind() == Kind::Block)
            .for_each(|it| self.statement(it, false));
    }

    /// The keyword of the nearest `checked` or `unchecked`.
    fn overflow_mode(&self, site: Site<'a>) -> Option<&'a str> {
        let contexts = site.library().overflow_contexts;
        // As an expression it is evaluated as a lambda, so most operators are spared the search.
        if contexts.is_empty()
            || self.lambda.is_none() && !self.has_overflow_blocks && !self.program.is_fragment
        {
            return None;
        }
        let sets_mode =
            |outer: &Site<'a>| outer.kind() == Kind::Opaque && lists(contexts, outer.text());
        Some(site.ancestors().find(sets_mode)?.child(Role::Other)?.text())
    }

    /// The label of a step that may do arithmetic or convert a number, and so depends on that mode.
    pub(super) fn label_in_mode(&self, site: Site<'a>, name: &str) -> u64 {
        self.overflow_mode(site).map(hash_text).into_iter().fold(hash_text(name), mix)
    }

    /// The result of arithmetic, which may fail in a mode of its own.
    pub(super) fn overflowing(&mut self, site: Site<'a>, value: ValueId) -> ValueId {
        let Some(mode) = self.overflow_mode(site) else { return value };
        let result = self.apply(site, mode, &[value]);
        self.observing(result, Effects { throws: true, ..Effects::default() })
    }

    /// What the compiler passes for a parameter that `call` leaves out, if that is the caller's name.
    pub(super) fn implied_argument(
        &mut self,
        call: Site<'a>,
        parameter: Site<'a>,
    ) -> Option<ValueId> {
        let asks = |annotation: Site<'a>| {
            lists(parameter.library().caller_annotation, type_text::simple(annotation.text()))
        };
        parameter.children_in(Role::Annotation).any(asks).then(|| self.caller_name(call))
    }

    /// The same for a call outside the project.
    pub(super) fn implied_library_argument(&mut self, call: Site<'a>) -> Option<ValueId> {
        let is_name = |argument: Site<'a>| {
            argument.kind() == Kind::String || self.has_trait(argument, Traits::QUOTES)
        };
        (self.has_trait(call, Traits::NAMES_CALLER)
            && !call.children_in(Role::Argument).any(is_name))
        .then(|| self.caller_name(call))
    }

    fn caller_name(&mut self, call: Site<'a>) -> ValueId {
        self.apply(call, &format!("\"{}\"", call.member.declaration().name()), &[])
    }

    /// Whether code is in a lambda that is translated, as to SQL, rather than run.
    pub(super) fn is_translated(&self, code: Site<'a>) -> bool {
        let lambdas = code.ancestors().filter(|outer| outer.kind() == Kind::Lambda);
        lambdas.filter_map(Site::parent).any(|call| {
            self.has_trait(call, Traits::TRANSLATES) || self.takes(call, call.library().tree_takers)
        })
    }

    /// A lambda that comes through a variable is compiled, and so is run where it was translated.
    /// An interpolated string that does so is plain text, in which a query has no parameters.
    pub(super) fn argument(&mut self, call: Site<'a>, argument: Site<'a>) -> ValueId {
        let value = self.expression(argument);
        let origin = self.program.values[self.program.bare(value)].origin;
        let may_translate = || {
            self.resolver().likely_traits(call).is_some_and(|it| it.contains(Traits::TRANSLATES))
        };
        match (origin.kind(), argument.kind()) {
            (Kind::Lambda, Kind::Name) if may_translate() => {
                self.apply(argument, "compiled", &[value])
            }
            (_, Kind::Template) if self.takes(call, call.library().template_takers) => {
                self.apply(argument, "unformatted", &[value])
            }
            _ => value,
        }
    }

    /// Whether a call is one of the listed, or has a parameter of a listed type.
    fn takes(&self, call: Site<'a>, takers: &str) -> bool {
        let takes = |method: &Member<'a>| {
            let mut types = method.parameters().filter_map(Node::type_text);
            types.any(|written| lists(takers, type_text::simple(written)))
        };
        !takers.is_empty()
            && match self.resolver().resolve(call).target {
                Target::Overloads(methods) => methods.iter().any(takes),
                target => target.member().map_or(lists(takers, call.text()), |it| takes(&it)),
            }
    }

    /// Whether a lambda gives a value, to a call that has another overload for one that gives none.
    pub(super) fn is_overloaded_by_result(&self, lambda: Site<'a>) -> bool {
        let Some(call) = lambda.parent().filter(|_| lambda.node.role() == Role::Argument) else {
            return false;
        };
        let is_value = |statement: Node<'a>| {
            let value = statement.child(Role::Value).map(|value| lambda.at(value));
            let called = value.and_then(|value| self.resolver().resolve(value).target.member());
            let void = lambda.file().profile().void_type;
            (statement.kind() == Kind::Return || statement.has(Flags::IMPLICIT))
                && value.is_some()
                && called.is_none_or(|called| called.node.type_text() != Some(void))
        };
        let has_overloads = || {
            lists(call.library().result_takers, call.text())
                || matches!(self.resolver().resolve(call).target, Target::Overloads(_))
        };
        let statements = lambda.node.child(Role::Body).into_iter().flat_map(Node::children);
        !lambda.library().lambdas_give_last
            && statements.last().is_some_and(is_value)
            && has_overloads()
    }

    pub(super) fn has_trait(&self, call: Site<'a>, wanted: Traits) -> bool {
        self.library_call(call).is_some_and(|calls| calls.traits.contains(wanted))
    }
}
