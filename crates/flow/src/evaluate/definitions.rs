//! Reads a use of the library as the code that its front end gives for it.

use unfactor_ir::{Definition, Kind, Node, Role};
use unfactor_resolve::{Defined, Site};

use super::{Evaluator, Frame};
use crate::captures::{defers, pointed_at};
use crate::program::{Support, ValueId};

impl<'a> Evaluator<'_, 'a> {
    /// The value of such a use, whose `receiver` has been evaluated. `None` for any other.
    pub(super) fn defined(&mut self, site: Site<'a>, receiver: Option<ValueId>) -> Option<ValueId> {
        let Defined { function, inputs } =
            self.reading.reads_synonyms.then(|| self.resolver().definition(site)).flatten()?;
        let is_shortened = inputs.iter().any(|it| self.function_named_by(*it).is_some());
        if is_shortened || !self.has_room_for(function) || self.is_translated(site) {
            // Its lambda's variables were taken to be unshared.
            self.program.is_incomplete |= !is_shortened;
            return None;
        }
        let written: Vec<_> = function.parameters().zip(inputs).collect();
        let mut values = Vec::new();
        for &(parameter, input) in written.iter().filter(|(it, _)| it.text() != Definition::LAMBDA)
        {
            let known = receiver.filter(|_| input.node.role() == Role::Receiver);
            values.push((parameter, known.unwrap_or_else(|| self.expression(input))));
            if parameter.text() == Definition::NULL {
                self.support(input, Support::Nothing);
            }
        }
        let this = self.frame().this;
        self.frames.push(Frame { written, ..Frame::new(function, this) });
        values.into_iter().for_each(|(parameter, value)| self.bind(parameter, value));
        let result = self.function_body(Site::of(function));
        self.frames.pop();
        site.children_in(Role::TypeArgument).for_each(|it| self.support(it, Support::Nothing));
        Some(self.value_or_nothing(site, result))
    }

    /// Whether code that runs at another time uses a variable that changes. A lambda that is read in
    /// place is no such code.
    pub(super) fn is_shared(&self, variable: Site<'a>) -> bool {
        let is_defined = |outer: Site<'a>| {
            let call = outer.parent().filter(|_| outer.kind() == Kind::Lambda);
            call.is_some_and(|call| self.resolver().definition(call).is_some())
                && self.function_named_by(outer).is_none()
        };
        let is_opened = |outer: Site<'a>| {
            is_defined(outer) || outer.kind() == Kind::Lambda && self.is_lent(outer)
        };
        let runs_at_once = |name: Node<'a>| {
            let around =
                variable.at(name).ancestors().take_while(|it| !it.node.contains(variable.node));
            around.filter(|it| defers(&it.node)).all(is_opened)
                && name.ancestors().all(|outer| pointed_at(outer).is_none())
        };
        self.versions.is_shared(variable)
            && !(self.reading.reads_synonyms && variable.node.uses().all(runs_at_once))
    }

    /// The slots of the variables that the lambdas given to this frame assign, each with its variable.
    pub(super) fn assigned_by_given_lambda(&self) -> Vec<(Site<'a>, usize)> {
        let [.., outer, own] = &self.frames[..] else { return Vec::new() };
        let lambdas = own.lent.iter().map(|it| it.1).chain(self.written_for(Definition::LAMBDA));
        let slots_of = |lambda: Site<'a>| {
            let assigned = self.versions.local_functions.assigned_by(lambda.node).into_iter();
            let outside = assigned.filter(move |variable| !lambda.node.contains(*variable));
            outside.filter_map(move |it| Some((lambda.at(it), *outer.variables.get(&it)?)))
        };
        lambdas.flat_map(slots_of).collect()
    }

    /// Inside a definition, what the code that uses it wrote for the parameter of this name.
    pub(super) fn written_for(&self, name: &str) -> Option<Site<'a>> {
        let written = &self.frames.last()?.written;
        written.iter().find(|(parameter, _)| parameter.text() == name).map(|&(_, input)| input)
    }

    /// The value of a definition's call of its lambda, whose body is read in place.
    pub(super) fn given_lambda(&mut self, call: Site<'a>) -> Option<ValueId> {
        let name = call.child(Role::Receiver).unwrap_or(call).text();
        let lambda = self.written_for(name).filter(|_| name == Definition::LAMBDA)?;
        let argument = call.child(Role::Argument).map(|argument| self.expression(argument));
        // It sees the variables of the code in which it is written.
        let own = self.frames.pop()?;
        argument.into_iter().for_each(|value| _ = self.pass_subject(lambda, value));
        let result = self.function_body(lambda);
        self.frames.push(own);
        self.support(lambda, Support::Nothing);
        Some(self.value_or_nothing(call, result))
    }
}
