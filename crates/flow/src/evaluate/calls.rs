//! Evaluates calls, reading the methods of one version only in their place.

use rustc_hash::FxHashMap;
use unfactor_ir::{Flags, Kind, Member, Node, Role, Traits, hash_text, lists, mix, type_text};
use unfactor_resolve::{Argument, Site, Target, bind_arguments};

use super::places::Place;
use super::{Evaluator, Frame};
use crate::program::{Op, StepKind, Support, ValueId};
use crate::{Effects, written_operand};

/// Extracted methods are followed this deep.
const MAX_INLINING: usize = 6;

/// Each argument of a call, with its value.
type Given<'a> = Vec<(Node<'a>, ValueId)>;

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn call(&mut self, site: Site<'a>, receiver: Option<ValueId>) -> ValueId {
        let library = self.resolver().library_call(site).map(|calls| calls.traits);
        if library.is_some_and(|traits| traits.contains(Traits::QUOTES)) {
            let name = site.child(Role::Argument).map_or("", Site::text);
            let quoted = self.apply(site, &format!("\"{name}\""), &[]);
            site.subtree().for_each(|part| self.support(part, Support::Value(quoted)));
            return quoted;
        }
        if let Some(value) = receiver.and_then(|receiver| self.scope_function(site, receiver)) {
            return value;
        }
        let target = self.resolver().resolve(site).target;
        let callee = match target {
            Target::Variable(function) => Some(self.read_variable(site, function)),
            _ => site.child(Role::Callee).map(|callee| self.expression(callee)),
        };
        let first = self.program.steps.len();
        let given = self.arguments(site);
        let receiver = self.receiver_operand(site, callee.or(receiver));
        let method = target.member().filter(|member| member.kind().is_function());
        if let Some(value) =
            method.and_then(|method| self.try_inline(site, method, receiver, &given))
        {
            return value;
        }
        let operands = self.operands(site, method, receiver, &given);
        let label =
            if callee.is_some() { 0 } else { mix(2, self.versions.name_label(site.text())) };
        let mut effects = match (library, method) {
            (Some(traits), _) => self.versions.library_effects(self.side, site, traits),
            (_, Some(method)) if self.is_deep && method.kind() == Kind::Method => {
                self.versions.own_effects(self.side, site)
            }
            _ if target.member().is_some_and(|field| {
                field.has(Flags::PRIMARY)
                    && field.kind() == Kind::Field
                    && site.library().files_name_classes
            }) =>
            {
                Effects::default()
            }
            _ => Effects::unknown(),
        };
        // A library call may run the functions that it is given.
        let lambdas = self.program.steps[first..].iter().filter(|step| step.lambda != self.lambda);
        lambdas.for_each(|step| effects.add(&step.effects));
        let is_lazy = library.is_some_and(|traits| traits.contains(Traits::LAZY));
        let inner = self
            .program
            .values
            .iter()
            .rev()
            .take_while(|value| value.at > first)
            .filter(|_| !is_lazy);
        inner
            .filter(|value| value.region != self.region)
            .for_each(|value| effects.add(&value.effects));
        effects.unknown |= library.is_some_and(|traits| traits.contains(Traits::EACH))
            && given.iter().any(|(node, _)| node.kind() == Kind::MethodReference);
        let has_outputs = given.iter().any(|(node, _)| output(*node).is_some());
        if !effects.may_write()
            && !effects.allocates
            && !has_outputs
            && (library.is_some() || !effects.throws)
        {
            effects.throws |= method.is_some() || self.may_be_null(site, receiver);
            let value = self.value(site, Op::Apply, label, operands);
            let owner =
                site.child(Role::Receiver).filter(|_| self.is_own(receiver)).map_or("", Site::text);
            let identity = method.map_or(hash_text(owner), |method| method.node.content_hash());
            let made = &mut self.program.values[value];
            (made.reference, made.key) =
                (Some(site), mix(mix(made.key, identity), hash_text(site.text())));
            return self.observing(value, effects);
        }
        let result = self.effect(site, label, operands, effects);
        self.take_outputs(site, method, result, &given);
        result
    }

    /// A call that only runs its lambda on its receiver, such as `let`, is that lambda's body.
    fn scope_function(&mut self, site: Site<'a>, receiver: ValueId) -> Option<ValueId> {
        let calls = self.resolver().library_call(site)?;
        let is_plain =
            calls.traits == Traits::UNKNOWN | Traits::PASSES_RECEIVER && calls.returns.is_empty();
        let lambda = site
            .child(Role::Argument)
            .filter(|lambda| is_plain && lambda.kind() == Kind::Lambda)?;
        lambda.children_in(Role::Parameter).for_each(|parameter| {
            let value = self.component(parameter, receiver);
            self.declare(parameter, Some(value));
        });
        self.support(lambda, Support::Value(receiver));
        self.support(site, Support::Value(receiver));
        let result = self.function_body(lambda).unwrap_or(0);
        Some(self.alias(site, result))
    }

    pub(super) fn creation(&mut self, site: Site<'a>) -> ValueId {
        let outer = site.child(Role::Receiver).map(|outer| self.expression(outer));
        let given = self.arguments(site);
        let constructor = self.resolver().resolve(site).target.member();
        let outer = self.receiver_operand(site, outer);
        let mut operands = self.operands(site, constructor, outer, &given);
        operands.extend(site.child(Role::Value).map(|initial| self.expression(initial)));
        operands.extend(site.child(Role::Class).map(|class| self.class(class)));
        let made = self.resolver().type_of(site).filter(|_| site.kind() == Kind::New);
        let name = made
            .as_ref()
            .map_or(site.node.type_text().map_or("", type_text::simple), |made| &made.name);
        let effects = self.resolver().library_call(site).map_or_else(Effects::unknown, |calls| {
            if given.is_empty() { Effects::default() } else { Effects::of_traits(calls.traits) }
        });
        let result = self.effect(site, mix(3, self.versions.name_label(name)), operands, effects);
        self.take_outputs(site, constructor, result, &given);
        result
    }

    fn arguments(&mut self, call: Site<'a>) -> Given<'a> {
        let evaluate = |argument: Site<'a>| {
            let inner = argument
                .child(Role::Value)
                .filter(|_| argument.kind() == Kind::NamedArgument)
                .unwrap_or(argument);
            let value = match output(argument.node).map(|target| call.at(target)) {
                Some(target)
                    if inner.text() == "out"
                        && (target.kind() == Kind::Local
                            || target.node.binding().is_some()
                            || target.text() == "_") =>
                {
                    self.support(target, Support::Nothing);
                    self.apply(inner, "out", &[])
                }
                _ => self.expression(inner),
            };
            self.support(argument, Support::Value(value));
            (argument.node, value)
        };
        call.children_in(Role::Argument).map(evaluate).collect()
    }

    /// What each parameter of `callee` gets.
    fn bound(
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
                    self.passed(declared, site.at(node), value)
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
        let Some((callee, bound)) =
            callee.and_then(|callee| Some((callee, self.bound(site, callee, receiver, given)?)))
        else {
            let named = |(node, value): &(Node<'a>, ValueId)| match node.kind() {
                Kind::NamedArgument => self.apply(site.at(*node), node.text(), &[*value]),
                _ => *value,
            };
            return std::iter::once(receiver).chain(given.iter().map(named)).collect();
        };
        if self.resolver().is_virtual(callee) {
            self.program.virtual_calls.push(callee.name());
        }
        let natural =
            || std::iter::once(None).chain(callee.parameters().map(Some)).map(Some).collect();
        let mut operands = Vec::new();
        for slot in self.versions.call_slots(self.side, callee).unwrap_or_else(natural) {
            let Some(slot) = slot else {
                operands.push(self.receiver_operand(site, None));
                continue;
            };
            match bound.iter().find(|(parameter, _)| Some(*parameter) == slot) {
                Some((parameter, values))
                    if values.is_empty() && !parameter.has(Flags::VARIADIC) =>
                {
                    let default =
                        parameter.child(Role::Value).filter(|value| value.kind().is_literal());
                    operands.push(match default {
                        Some(literal) => {
                            self.masked(site, |this| this.expression(Site::new(callee, literal)))
                        }
                        None => self.apply(site, "default", &[]),
                    });
                }
                Some((_, values)) => operands.extend(values),
                None => operands.push(receiver),
            }
        }
        operands
    }

    /// Assigns the variables that were passed by reference.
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
                let slots = self.versions.call_slots(self.side, callee)?;
                slots.iter().flatten().flatten().position(|slot| *slot == parameter)
            });
            let value = self.result(site.at(target), step, 1 + position.unwrap_or(at));
            if let Some(variable) =
                target.binding().or((target.kind() == Kind::Local).then_some(target))
            {
                self.assign_variable(site, variable, value);
            }
        }
    }

    fn masked<T>(&mut self, by: Site<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.mask;
        self.mask = outer.or(Some(by));
        let done = work(self);
        self.mask = outer;
        done
    }

    pub(super) fn has_room_for(&self, member: Member<'a>) -> bool {
        self.frames.len() <= MAX_INLINING && self.frames.iter().all(|frame| frame.member != member)
    }

    pub(super) fn can_inline(&self, method: Member<'a>) -> bool {
        let library = method.file().profile().library;
        let defers = |node: Node<'a>| {
            matches!(node.kind(), Kind::Modifier | Kind::Opaque)
                && lists(library.deferring, node.text())
        };
        method.body().is_some()
            && self.has_room_for(method)
            && method.node.tree().problem().is_none()
            && method.file().profile().is(self.host.file().profile())
            && !method.node.subtree().any(defers)
    }

    fn try_inline(
        &mut self,
        site: Site<'a>,
        method: Member<'a>,
        receiver: ValueId,
        given: &Given<'a>,
    ) -> Option<ValueId> {
        let matching = self.versions.matching;
        let is_extracted = matching
            .extractions()
            .iter()
            .any(|e| e.method == method && e.host[self.side] == self.host);
        let is_new = self.versions.counterpart(self.side, method).is_none();
        let is_delegation = method.kind() == Kind::Constructor && site.text() == "this";
        let may_replace = method.kind() == Kind::Method
            && site.child(Role::Receiver).is_none_or(|r| r.kind() != Kind::Super)
            || is_delegation;
        let is_trivial = || {
            !is_new
                && method.kind() == Kind::Method
                && is_accessor(method)
                && self.versions.is_final(self.side, method)
        };
        let is_wanted = is_extracted || self.is_deep && (is_new || is_trivial());
        let passes_field = given
            .iter()
            .filter_map(|(node, _)| output(*node))
            .any(|t| t.binding().is_none() && t.kind() != Kind::Local);
        if !may_replace || !is_wanted || passes_field || !self.can_inline(method) {
            return None;
        }
        let mut inputs = Vec::new();
        for (parameter, values) in self.bound(site, method, receiver, given)? {
            let is_array = |node: &Node<'a>| {
                self.resolver().type_of(site.at(*node)).is_some_and(|known| known.is("[]"))
            };
            match values.as_slice() {
                [only]
                    if !parameter.has(Flags::VARIADIC)
                        || given.last().is_some_and(|(node, _)| is_array(node)) =>
                {
                    inputs.push((parameter, *only))
                }
                _ if parameter.has(Flags::VARIADIC) => {
                    inputs.push((parameter, self.apply(site, "arguments", &values)))
                }
                _ => {}
            }
        }
        Some(match is_extracted || is_new {
            true => self.inline(site, method, receiver, inputs),
            false => self.masked(site, |this| this.inline(site, method, receiver, inputs)),
        })
    }

    /// Evaluates a method's body, or a field's value, in place of its use at `site`.
    pub(super) fn inline(
        &mut self,
        site: Site<'a>,
        member: Member<'a>,
        receiver: ValueId,
        inputs: Vec<(Node<'a>, ValueId)>,
    ) -> ValueId {
        let declared = Site::of(member);
        let mut variables = FxHashMap::default();
        for Argument { parameter, values } in
            bind_arguments(site.node, member).into_iter().flatten()
        {
            let Some(target) = values.first().and_then(|value| output(*value)) else { continue };
            if target.kind() == Kind::Local {
                self.declare(site.at(target), None);
            }
            if let Place::Variable(variable) = self.place(site.at(target)) {
                variables
                    .extend(self.frame().variables.get(&variable).map(|slot| (parameter, *slot)));
            }
        }
        let is_extension = member.node.child(Role::Receiver).is_some();
        let this = if is_extension { self.frame().this } else { receiver };
        self.frames.push(Frame { member, this, variables });
        self.bind(member.node, receiver);
        if self.mask.is_none() && !self.program.inlined.contains(&member) {
            self.program.inlined.push(member);
        }
        for parameter in declared.children_in(Role::Parameter) {
            if self.frame().variables.contains_key(&parameter.node) {
                self.support(parameter, Support::Nothing);
                continue;
            }
            let input =
                inputs.iter().find(|(node, _)| *node == parameter.node).map(|(_, value)| *value);
            let input =
                input.or_else(|| Some(self.stored(parameter, parameter.child(Role::Value)?)));
            self.declare(parameter, input);
        }
        let result = match declared.child(Role::Value) {
            Some(value) => Some(self.stored(declared, value)),
            None => self.function_body(declared),
        };
        self.frames.pop();
        let result = result.unwrap_or_else(|| {
            let step = self.step(StepKind::Cell, site, hash_text("nothing"), Vec::new());
            self.program.steps[step].is_idle = true;
            self.result(site, step, 0)
        });
        self.alias(site, result)
    }
}

/// The variable or field that an argument passes by reference.
fn output(argument: Node<'_>) -> Option<Node<'_>> {
    let inner = argument
        .child(Role::Value)
        .filter(|_| argument.kind() == Kind::NamedArgument)
        .unwrap_or(argument);
    written_operand(inner).filter(|_| matches!(inner.text(), "ref" | "out"))
}

/// Whether a method only returns or sets a field.
fn is_accessor(method: Member<'_>) -> bool {
    let is_plain = |node: Node<'_>| {
        matches!(
            node.kind(),
            Kind::Block | Kind::Return | Kind::Evaluate | Kind::Name | Kind::Select | Kind::This
        ) || node.kind() == Kind::Assign && node.text() == "="
    };
    let body = method.body().filter(|body| body.children().count() == 1);
    !method.has(Flags::SYNCHRONIZED) && body.is_some_and(|body| body.subtree().all(is_plain))
}
