//! Evaluates calls and creations.

use unfactor_ir::{
    Calls, Flags, Kind, Member, Node, Role, Side, Traits, hash_text, lists, mix, type_text,
};
use unfactor_resolve::{Argument, Site, Target, bind_arguments};

use super::Evaluator;
use super::assignments::is_discard;
use super::synonyms::plain_initializer;
use crate::program::{Op, Support, ValueId};
use crate::signature::Input;
use crate::{Effects, Scope, written_operand};

/// Each argument of a call, with its value.
pub(super) type Given<'a> = Vec<(Node<'a>, ValueId)>;

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn call(&mut self, site: Site<'a>, receiver: Option<ValueId>) -> ValueId {
        let called = self.resolver().resolve(site).target;
        let is_optional = called.members().iter().any(|method| method.has(Flags::OPTIONAL));
        if !is_optional && !self.has_trait(site, Traits::OPTIONAL) {
            let value = self.plain_call(site, receiver);
            return self.with_expected_type(site, value);
        }
        let region = self.region;
        self.open(Scope::Handler, site, hash_text("assert"), Vec::new());
        let value = self.plain_call(site, receiver);
        self.region = region;
        value
    }

    fn plain_call(&mut self, site: Site<'a>, receiver: Option<ValueId>) -> ValueId {
        let library = self.library_call(site).map(|calls| calls.traits);
        if library.is_some_and(|traits| traits.contains(Traits::QUOTES)) {
            let name = site.child(Role::Argument).map_or("", Site::text);
            let name = self.written_for(name).map_or(name, Site::source);
            let quoted = self.apply(site, &format!("\"{name}\""), &[]);
            site.subtree().for_each(|part| self.support(part, Support::Value(quoted)));
            return quoted;
        }
        if let Some(value) = self.scope_function(site, receiver) {
            return value;
        }
        if let Some(function) = self.invoked(site, receiver) {
            return self.invocation(site, function);
        }
        if let Some(value) = self.in_other_words(site, receiver) {
            return value;
        }
        // A function of the library's top level is no member of the `this` around it.
        let is_top_level = self.resolver().library_call(site).is_some_and(|it| it.on.is_empty());
        let receiver = receiver.filter(|_| !(is_top_level && self.reading.opens_receivers));
        let target = self.resolver().resolve(site).target;
        let callee = match target {
            Target::Variable(function)
                if self.versions.local_functions.is_read_at_calls(function) =>
            {
                return self.local_call(site, site.member.at(function));
            }
            Target::Variable(function) => Some(self.read_variable(site, function)),
            _ => site.child(Role::Callee).map(|callee| self.expression(callee)),
        };
        let given = self.arguments(site);
        let receiver = self.receiver_operand(site, callee.or(receiver));
        let is_component =
            |field: Member<'a>| field.kind() == Kind::Field && field.has(Flags::PRIMARY);
        if target.member().is_some_and(is_component) && !site.library().calls_values {
            return self.read_field(site, receiver);
        }
        if let Some(value) = self.generated_access(site, receiver, &given) {
            return value;
        }
        let method = target.member().filter(|member| member.kind().is_function());
        if let Some(value) = method.and_then(|method| self.call_or_read(site, method, receiver)) {
            return value;
        }
        if let Some(value) =
            method.and_then(|method| self.try_inline(site, method, receiver, &given))
        {
            return value;
        }
        // The code of a lambda that was lent in vain has not been read.
        self.program.is_incomplete |= !self.lent_by(site).is_empty();
        let operands = self.operands(site, method, receiver, &given);
        let label =
            if callee.is_some() { 0 } else { mix(2, self.versions.name_label(site.text())) };
        let (mut effects, work) = (self.call_effects(site, method), self.work_of(&operands));
        let is_lazy = library.is_some_and(|traits| traits.contains(Traits::LAZY));
        // A query reads nothing until it is run, which a call that is given it may do.
        let reads = if is_lazy { Vec::new() } else { work.reads.clone() };
        effects.add(&Effects { reads, ..work.clone() });
        let has_outputs = given.iter().any(|(node, _)| output(*node).is_some());
        let only_reads = !effects.may_write() && !effects.allocates && !has_outputs;
        let value = if only_reads && (library.is_some() || !effects.throws) {
            effects.throws |= method.is_some_and(|it| !self.only_compares(it))
                || self.may_be_null(site, receiver)
                || self.may_refuse(site, &given);
            let value = self.value(site, Op::Apply, label, operands);
            self.identify_call(value, method, site, receiver);
            self.observing(value, effects)
        } else if self.reading.trusts_queries && self.versions.is_query(self.side, site) {
            let value = self.value(site, Op::Apply, label, operands);
            self.identify_call(value, method, site, receiver);
            self.observing(value, Effects { throws: true, ..Effects::default() })
        } else {
            let result = self.effect(site, label, operands, effects);
            self.take_outputs(site, method, result, &given);
            if self.has_trait(site, Traits::CHAINS) { self.alias(site, receiver) } else { result }
        };
        if is_lazy {
            self.defer(value, work);
        }
        self.through_member(method, site, value)
    }

    pub(super) fn library_call(&self, call: Site<'a>) -> Option<&'static Calls> {
        let is_known = !self.reading.unknown_calls.contains(&call.text());
        self.resolver().library_call(call).filter(|_| is_known)
    }

    /// The value of a call of the library that this reading spells out.
    fn in_other_words(&mut self, site: Site<'a>, receiver: Option<ValueId>) -> Option<ValueId> {
        if self.reading.unknown_calls.contains(&site.text()) {
            // The variables of a defined call's lambda were taken to be unshared.
            self.program.is_incomplete |=
                self.reading.reads_synonyms && self.resolver().definition(site).is_some();
            return None;
        }
        let spelt_out = self.defined(site, receiver).or_else(|| self.synonym(site, receiver));
        let spelt_out = spelt_out.or_else(|| self.call_as_label(site, receiver?));
        spelt_out.or_else(|| self.size_query(site, receiver?))
    }

    /// Tells the value of a call that only reads from that of any other method.
    fn identify_call(
        &mut self,
        value: ValueId,
        method: Option<Member<'a>>,
        call: Site<'a>,
        receiver: ValueId,
    ) {
        let owner =
            call.child(Role::Receiver).filter(|_| self.is_own(receiver)).map_or("", Site::text);
        let identity = method.map_or(hash_text(owner), |method| method.node.content_hash());
        let made = &mut self.program.values[value];
        (made.reference, made.key) =
            (Some(call), mix(mix(made.key, identity), hash_text(call.text())));
    }

    /// Whether a call of the library may be given a null that it fails for.
    fn may_refuse(&self, call: Site<'a>, given: &Given<'a>) -> bool {
        let may_be_null = |&(argument, value): &(Node<'a>, ValueId)| {
            !matches!(argument.kind(), Kind::Lambda | Kind::MethodReference)
                && self.may_be_null(call, value)
                && self.resolver().type_of(call.at(argument)).is_none_or(|it| !it.is_primitive())
        };
        !lists(call.library().null_takers, call.text()) && given.iter().any(may_be_null)
    }

    /// Whether a method only compares numbers and the like, and so cannot fail.
    fn only_compares(&self, method: Member<'a>) -> bool {
        let is_safe = |part: Site<'a>| match part.kind() {
            Kind::Block | Kind::Return | Kind::Number | Kind::Char | Kind::Bool => true,
            Kind::Binary => {
                matches!(part.text(), "==" | "!=" | "<" | ">" | "<=" | ">=" | "&&" | "||")
            }
            Kind::Unary => {
                part.text() == "!" || part.children().all(|it| it.kind() == Kind::Number)
            }
            Kind::Name => {
                let field = self.resolver().resolve(part).target.member();
                field.is_none_or(|it| it.constant_value().is_some())
                    && self.resolver().type_of(part).is_some_and(|it| it.is_primitive())
            }
            _ => false,
        };
        Site::of(method).child(Role::Body).is_some_and(|body| body.subtree().all(is_safe))
    }

    /// A call of a function that is a value. Which one it is, the value alone says.
    fn invocation(&mut self, site: Site<'a>, function: ValueId) -> ValueId {
        let given = self.arguments(site);
        let operands = self.operands(site, None, function, &given);
        let result = self.effect(site, 0, operands, Effects::unknown());
        self.program.steps.last_mut().into_iter().for_each(|step| step.reference = None);
        self.take_outputs(site, None, result, &given);
        result
    }

    /// A use of a method that is a property in the other version, or of that property.
    pub(super) fn call_or_read(
        &mut self,
        site: Site<'a>,
        member: Member<'a>,
        receiver: ValueId,
    ) -> Option<ValueId> {
        let code = self.versions.method_and_getter(self.side, member)?;
        let label = mix(2, self.versions.name_label(code.before.name()));
        Some(self.effect(site, label, vec![receiver], Effects::unknown()))
    }

    /// Reads a local function in place. Nothing else evaluates its body.
    fn local_call(&mut self, site: Site<'a>, function: Member<'a>) -> ValueId {
        let (given, this) = (self.arguments(site), self.frame().this);
        let value = self.try_inline(site, function, this, &given);
        // A fragment does not know the variables that the function takes from its host.
        self.program.is_incomplete |= value.is_none() || self.program.is_fragment;
        value.unwrap_or(this)
    }

    /// What a call does by itself.
    fn call_effects(&self, site: Site<'a>, method: Option<Member<'a>>) -> Effects {
        match (self.library_call(site), method) {
            (Some(calls), _) => self.versions.library_effects(self.side, site, calls.traits),
            (_, Some(method)) if self.reading.is_deep && method.kind() == Kind::Method => {
                self.effects_at(site)
            }
            _ => Effects::unknown(),
        }
    }

    pub(super) fn creation(&mut self, site: Site<'a>) -> ValueId {
        let outer = site.child(Role::Receiver).map(|outer| self.expression(outer));
        let given = self.arguments(site);
        let constructor = self.resolver().resolve(site).target.member();
        let outer = self.receiver_operand(site, outer);
        let mut operands = self.operands(site, constructor, outer, &given);
        let assignments = plain_initializer(site).filter(|_| self.reading.reads_synonyms);
        let initial = site.child(Role::Value).filter(|_| assignments.is_none());
        operands.extend(initial.map(|initial| self.expression(initial)));
        operands.extend(site.child(Role::Class).map(|class| self.class(class)));
        let made = self.resolver().type_of(site).filter(|_| site.kind() == Kind::New);
        let name = made
            .as_ref()
            .map_or(site.node.type_text().map_or(site.text(), type_text::simple), |made| {
                &made.name
            });
        let mut effects =
            self.resolver().library_call(site).map_or_else(Effects::unknown, |calls| {
                if given.is_empty() { Effects::default() } else { Effects::of_traits(calls.traits) }
            });
        effects.add(&self.work_of(&operands));
        let result = self.effect(site, mix(3, self.versions.name_label(name)), operands, effects);
        self.take_outputs(site, constructor, result, &given);
        assignments.into_iter().for_each(|list| self.initialize(list, result));
        result
    }

    fn arguments(&mut self, call: Site<'a>) -> Given<'a> {
        let evaluate = |argument: Site<'a>| {
            let inner = argument.at(argument.node.passed_value());
            let value = match output(argument.node).map(|target| call.at(target)) {
                Some(target)
                    if inner.text() == "out"
                        && (target.kind() == Kind::Local
                            || target.node.binding().is_some()
                            || is_discard(target)) =>
                {
                    self.support(target, Support::Nothing);
                    self.apply(inner, "out", &[])
                }
                // A field or an element is lent itself, which a local of the same value is not.
                Some(target) if target.node.binding().is_none() => {
                    let value = self.argument(call, inner);
                    self.apply(inner, "address", &[value])
                }
                _ => self.argument(call, inner),
            };
            self.support(argument, Support::Value(value));
            (argument.node, value)
        };
        call.children_in(Role::Argument).map(evaluate).collect()
    }

    /// What each parameter of `callee` gets.
    pub(super) fn bound(
        &mut self,
        site: Site<'a>,
        callee: Member<'a>,
        receiver: ValueId,
        given: &Given<'a>,
    ) -> Option<Vec<(Node<'a>, Vec<ValueId>)>> {
        let bind = |Argument { parameter, values }: Argument<'a>| {
            let declared = Site::new(callee, parameter);
            let mut found = Vec::new();
            for node in values {
                let value = given
                    .iter()
                    .find(|(argument, _)| *argument == node)
                    .map_or(receiver, |(_, value)| *value);
                found.push(if parameter.has(Flags::VARIADIC) {
                    value
                } else {
                    let value = self.passed(declared, site.at(node), value);
                    self.with_given_type(site, declared, site.at(node), value)
                });
            }
            (parameter, found)
        };
        Some(bind_arguments(site.node, callee)?.into_iter().map(bind).collect())
    }

    /// The receiver and arguments, in an order that both versions of the callee share.
    fn operands(
        &mut self,
        site: Site<'a>,
        callee: Option<Member<'a>>,
        receiver: ValueId,
        given: &Given<'a>,
    ) -> Vec<ValueId> {
        if let Some(operands) = self.operands_by_field(site, receiver, given) {
            return operands;
        }
        let Some((callee, bound)) =
            callee.and_then(|callee| Some((callee, self.bound(site, callee, receiver, given)?)))
        else {
            let named = |(node, value): &(Node<'a>, ValueId)| match node.kind() {
                Kind::NamedArgument if site.makes_copy() => {
                    self.component_set(site.at(*node), *value)
                }
                Kind::NamedArgument => self.apply(site.at(*node), node.text(), &[*value]),
                _ if output(*node).is_some() => self.apply(site.at(*node), node.text(), &[*value]),
                _ => *value,
            };
            let mut operands: Vec<_> =
                std::iter::once(receiver).chain(given.iter().map(named)).collect();
            operands.extend(self.implied_library_argument(site));
            return operands;
        };
        if self.resolver().is_virtual(callee) {
            self.program.virtual_calls.push(callee.name());
        }
        let inputs = self.versions.call_inputs(self.side, callee);
        for (parameter, values) in &bound {
            let is_dropped = !inputs.contains(&Input::Slot(Some(*parameter)));
            if let Some(&value) = values.iter().find(|value| is_dropped && self.is_check(**value)) {
                self.check(self.program.values[value].origin, value);
            }
        }
        let mut operands = Vec::new();
        for input in inputs {
            let slot = match input {
                Input::Slot(slot) => slot,
                Input::Empty => {
                    operands.push(self.receiver_operand(site, None));
                    continue;
                }
                Input::Literal(literal) => {
                    operands.push(self.masked(site, |this| this.expression(literal)));
                    continue;
                }
                Input::Field(field) => {
                    operands.push(self.field_value(site, field, receiver));
                    continue;
                }
            };
            match bound.iter().find(|(parameter, _)| Some(*parameter) == slot) {
                Some((parameter, values))
                    if values.is_empty() && !parameter.has(Flags::VARIADIC) =>
                {
                    operands.extend(self.left_out(site, callee, *parameter));
                }
                Some((parameter, values)) => {
                    operands.extend(values.iter().map(|&it| self.through(*parameter, site, it)));
                }
                None => operands.push(receiver),
            }
        }
        operands
    }

    /// An argument of a copy, labelled by the name that its component had before.
    fn component_set(&mut self, argument: Site<'a>, value: ValueId) -> ValueId {
        let label = match self.resolver().resolve(argument).target.member() {
            Some(field) if self.side == Side::After => {
                hash_text(self.versions.counterpart(Side::After, field).unwrap_or(field).name())
            }
            Some(field) => hash_text(field.name()),
            None => self.versions.name_label(argument.text()),
        };
        self.value(argument, Op::Apply, label, vec![value])
    }

    /// Assigns the variables, fields and elements that were passed by reference.
    fn take_outputs(
        &mut self,
        site: Site<'a>,
        callee: Option<Member<'a>>,
        result: ValueId,
        given: &Given<'a>,
    ) {
        let Op::Result(step) = self.program.values[result].op else { return };
        for (at, (argument, _)) in given.iter().enumerate() {
            let Some(target) = output(*argument) else { continue };
            let position = callee.and_then(|callee| {
                let parameter = bind_arguments(site.node, callee)?
                    .into_iter()
                    .find(|slot| slot.values.contains(argument))?
                    .parameter;
                let inputs = self.versions.call_inputs(self.side, callee).into_iter();
                let mut parameters = inputs.filter(|input| matches!(input, Input::Slot(Some(_))));
                parameters.position(|input| input == Input::Slot(Some(parameter)))
            });
            let value = self.result(site.at(target), step, 1 + position.unwrap_or(at));
            if let Some(variable) =
                target.binding().or((target.kind() == Kind::Local).then_some(target))
            {
                self.assign_variable(site, variable, value);
            } else {
                let written = self.versions.own_effects(self.side, site.at(target));
                self.program.steps[step].effects.add(&written);
            }
        }
    }
}

/// The variable or field that an argument passes by reference.
pub(super) fn output(argument: Node<'_>) -> Option<Node<'_>> {
    let inner = argument.passed_value();
    written_operand(inner).filter(|_| matches!(inner.text(), "ref" | "out"))
}
