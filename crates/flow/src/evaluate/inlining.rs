//! Reads the methods of one version only, and plain accessors, in place of their calls.

use rustc_hash::FxHashMap;
use unfactor_ir::{Flags, Kind, Member, Node, Role, hash_text, lists};
use unfactor_resolve::{Argument, Site, bind_arguments};

use super::assignments::is_discard;
use super::calls::{Given, output};
use super::lent_code::Lent;
use super::places::Place;
use super::reified::exchanges_type_variable;
use super::{Evaluator, Frame};
use crate::overloads::is_passed_as_array;
use crate::program::{Op, StepKind, Support, ValueId};

/// Extracted methods are followed this deep.
pub(super) const MAX_INLINING: usize = 6;

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn masked<T>(&mut self, by: Site<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.mask;
        self.mask = outer.or(Some(by));
        let done = work(self);
        self.mask = outer;
        done
    }

    pub(super) fn has_room_for(&self, member: Member<'a>) -> bool {
        self.frames.len() <= MAX_INLINING && self.frames.iter().all(|frame| frame.member != member)
    }

    pub(super) fn can_inline(&self, method: Member<'a>, is_awaited: bool) -> bool {
        let library = method.file().profile().library;
        // A suspended method of a struct works on a copy of it.
        let is_awaited = is_awaited && (method.has(Flags::STATIC) || !method.class.is_struct());
        let defers = |node: Node<'a>| {
            matches!(node.kind(), Kind::Modifier | Kind::Opaque)
                && lists(library.deferring, node.text())
                && !(is_awaited && node.text() == library.suspending_modifier)
        };
        method.body().is_some()
            && self.has_room_for(method)
            && method.node.tree().problem().is_none()
            && method.file().profile().is(self.host.file().profile())
            && !method.node.subtree().any(defers)
            && !self.versions.may_run_on_delegate(self.side, method)
    }

    /// Whether the other version of the host has the code of a method.
    pub(super) fn is_extracted(&self, method: Member<'a>) -> bool {
        let mut hosts = self.versions.extractions_of(method).iter().map(|it| it.host[self.side]);
        hosts.any(|host| host == self.host || host.outside_inner_classes() == self.host)
    }

    /// Whether a member of both versions is to be read in place of its use.
    pub(super) fn is_reused(&self, site: Site<'a>, member: Member<'a>) -> bool {
        self.reading.reused_members.contains(&member.name())
            && self.versions.runs_bare(self.side, member, site.member)
    }

    /// Whether a function sees the variables of the code around it.
    fn is_enclosed(&self, function: Member<'a>) -> bool {
        function.node.is_local_function()
            || self.versions.local_functions.is_read_at_calls(function.node)
    }

    /// The override that a call runs, if the source shows that there is just one.
    fn dispatched(&self, method: Member<'a>, receiver: ValueId) -> Option<Member<'a>> {
        let resolver = self.resolver();
        let runs = match self.instance.filter(|_| self.is_own(receiver)) {
            Some(class) => resolver
                .members(class, method.name())
                .into_iter()
                .find(|own| resolver.overridden(*own).contains(&method))?,
            None => self.versions.sole_implementation(self.side, method)?,
        };
        self.versions.is_final(self.side, runs).then_some(runs)
    }

    /// Reads a call in place, if the other version has no such call to compare it with.
    pub(super) fn try_inline(
        &mut self,
        site: Site<'a>,
        method: Member<'a>,
        receiver: ValueId,
        given: &Given<'a>,
    ) -> Option<ValueId> {
        let is_super = site.child(Role::Receiver).is_some_and(|r| r.kind() == Kind::Super);
        let is_dispatched = self.reading.is_deep && !is_super && self.resolver().is_virtual(method);
        let runs = is_dispatched.then(|| self.dispatched(method, receiver)).flatten();
        let method = runs.unwrap_or(method);
        let is_extracted = self.is_extracted(method);
        let is_new = self.versions.counterpart(self.side, method).is_none();
        let is_delegation = method.kind() == Kind::Constructor && site.text() == "this";
        let may_replace = method.kind() == Kind::Method && !is_super || is_delegation;
        let is_trivial = || {
            !is_new
                && method.kind() == Kind::Method
                && is_accessor(method)
                && !method.parameters().any(|it| it.has(Flags::VARIADIC))
                && self.versions.is_final(self.side, method)
        };
        let is_overridden = || self.versions.has_lasting_override(self.side, method);
        let is_wanted = is_extracted
            || self.is_enclosed(method)
            || self.is_reused(site, method)
            || self.reading.is_deep && (is_new && !is_overridden() || is_trivial());
        let passes_field = given
            .iter()
            .filter_map(|(node, _)| output(*node))
            .any(|t| t.binding().is_none() && t.kind() != Kind::Local && !is_discard(site.at(t)));
        let is_awaited = self.awaited == Some(site.node);
        if !may_replace
            || !is_wanted
            || self.versions.has_implied_override(self.side, method)
            || passes_field
            || !self.can_inline(method, is_awaited)
            || runs_given_lambda(site.node, method, &self.lent_by(site))
            || self.is_translated(site)
            || exchanges_type_variable(site, method)
        {
            return None;
        }
        let mut inputs = Vec::new();
        for (parameter, values) in self.bound(site, method, receiver, given)? {
            let is_array =
                |node: &Node<'a>| is_passed_as_array(self.resolver(), site.at(*node)) == Some(true);
            match values.as_slice() {
                [only]
                    if !parameter.has(Flags::VARIADIC)
                        || given.last().is_some_and(|(node, _)| is_array(node)) =>
                {
                    inputs.push((parameter, *only))
                }
                _ if parameter.has(Flags::VARIADIC) => {
                    inputs.push((parameter, self.value(site, Op::Apply, Op::gathered(), values)))
                }
                _ => {}
            }
        }
        if is_delegation {
            self.doubt_early_arguments(site, method);
        }
        if is_awaited && method.node.has_modifier(site.library().suspending_modifier) {
            self.awaited = None;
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
        // `super` chooses the member, whose own code then runs for the whole object.
        let written = &self.program.values[self.program.bare(receiver)];
        let is_super = written.origin.kind() == Kind::Super && written.op == Op::Apply;
        let receiver = written.operands.first().copied().filter(|_| is_super).unwrap_or(receiver);
        let result = self.inline_body(site, member, receiver, inputs);
        let value = self.value_or_nothing(site, result);
        if self.gives_upcast(member, site) { self.upcast(site, value) } else { value }
    }

    /// The value of a call whose code was read in place.
    pub(super) fn value_or_nothing(&mut self, site: Site<'a>, result: Option<ValueId>) -> ValueId {
        let result = result.unwrap_or_else(|| {
            let step = self.step(StepKind::Cell, site, hash_text("nothing"), Vec::new());
            self.program.steps[step].is_idle = true;
            self.result(site, step, 0)
        });
        self.alias(site, result)
    }

    /// As [`Self::inline`], but a body that returns nothing has no value.
    pub(super) fn inline_body(
        &mut self,
        site: Site<'a>,
        member: Member<'a>,
        receiver: ValueId,
        inputs: Vec<(Node<'a>, ValueId)>,
    ) -> Option<ValueId> {
        let declared = Site::of(member);
        let mut variables = match self.is_enclosed(member) {
            true => self.frame().variables.clone(),
            false => FxHashMap::default(),
        };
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
        let extended = member.declaration().node;
        let is_extension = extended.child(Role::Receiver).is_some();
        let this = if is_extension { self.frame().this } else { receiver };
        self.frames.push(Frame { variables, lent: self.lent_by(site), ..Frame::new(member, this) });
        self.bind(extended, receiver);
        if !self.program.opened.contains(&member) {
            self.program.opened.push(member);
        }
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
            let input = input.or_else(|| self.implied_argument(site, parameter));
            let input =
                input.or_else(|| Some(self.stored(parameter, parameter.child(Role::Value)?)));
            self.declare(parameter, input);
        }
        let result = match declared.child(Role::Value) {
            Some(value) => Some(self.stored(declared, value)),
            None => self.function_body(declared),
        };
        self.frames.pop();
        result
    }
}

/// Whether a method calls a lambda that is written in its call. Read in place, the lambda's code
/// would seem to run at another time than it does, unless it is `lent`.
fn runs_given_lambda<'a>(call: Node<'a>, method: Member<'a>, lent: &Lent<'a>) -> bool {
    let is_run = |parameter: Node<'a>| {
        let mut calls = method.node.subtree().filter(|node| node.kind() == Kind::Call);
        calls.any(|call| match call.child(Role::Receiver) {
            Some(receiver) => receiver.binding() == Some(parameter),
            None => call.text() == parameter.text(),
        })
    };
    bind_arguments(call, method).into_iter().flatten().any(|Argument { parameter, values }| {
        let named = values.iter().filter(|it| it.kind() == Kind::NamedArgument);
        let mut given = values.iter().copied().chain(named.flat_map(|it| it.children()));
        given.any(|value| value.kind() == Kind::Lambda)
            && is_run(parameter)
            && lent.iter().all(|it| it.0 != parameter)
    })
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
