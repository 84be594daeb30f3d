//! Evaluates the constructs that change how code runs: handlers, locks, lambdas and classes.

use unfactor_ir::{Flags, Kind, Node, Role, Traits, hash_text, lists, mix};
use unfactor_resolve::{Site, import_of};

use super::{Evaluator, Storage};
use crate::effects::is_constant_construct;
use crate::guard::Guard;
use crate::program::{Op, StepId, StepKind, Support, ValueId};
use crate::{Effects, Scope, State};

/// A handler and, if it stands for one of its types alone, that type's fullest name.
type Catch<'a> = (Site<'a>, Option<&'a str>);

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn lock(&mut self, site: Site<'a>, owner: ValueId) {
        let program = &self.program;
        let around = program.regions(self.region).take_while(|step| Some(*step) != self.lambda);
        let is_held = around.map(|step| &program.steps[step]).any(|step| {
            step.kind == StepKind::Open(Scope::Lock)
                && step
                    .operands
                    .iter()
                    .any(|&held| program.values[held].key == program.values[owner].key)
        });
        // Monitors are reentrant, so taking one again changes nothing.
        if is_held {
            return self.support(site, Support::Value(owner));
        }
        let step = self.open(Scope::Lock, site, 0, vec![owner]);
        self.program.steps[step].effects = Effects::unknown();
    }

    pub(super) fn attempt(&mut self, site: Site<'a>, is_last: bool) {
        let (catches, finally) = (self.catches(site), site.child(Role::Finally));
        let body = |this: &mut Self| this.body_with_resources(site, is_last);
        if self.reading.reads_synonyms && finally.is_some() && !catches.is_empty() {
            // It is two statements in one, which an extraction may part.
            let inner = |this: &mut Self| this.guarded(site, catches, None, is_last, body);
            return self.guarded(site, Vec::new(), finally, is_last, inner);
        }
        self.guarded(site, catches, finally, is_last, body);
    }

    fn body_with_resources(&mut self, site: Site<'a>, is_last: bool) {
        for resource in site.children_in(Role::Resource) {
            let value = self.expression(resource);
            let step = self.open(
                Scope::Handler,
                resource,
                self.prefix_label(site, hash_text("resource")),
                vec![value],
            );
            self.support(site, Support::Step(step));
        }
        self.body(site, Role::Body, is_last);
    }

    /// Evaluates `body` under some of the clauses of a `try`.
    fn guarded(
        &mut self,
        site: Site<'a>,
        catches: Vec<Catch<'a>>,
        finally: Option<Site<'a>>,
        is_last: bool,
        body: impl FnOnce(&mut Self),
    ) {
        let (region, entry, known) = (self.region, self.guard, self.storage.len());
        let is_plain = catches.is_empty() && finally.is_none();
        let start =
            (!is_plain).then(|| self.open(Scope::Handler, site, hash_text("try"), Vec::new()));
        let mut entries = Vec::new();
        for (at, ((catch, _), start)) in
            catches.iter().zip(std::iter::repeat(start).flatten().take(catches.len())).enumerate()
        {
            let is_caught = self.outcome(*catch, start, at);
            entries.push(self.guards.and(self.guard, is_caught));
            self.guard = self.guards.without(self.guard, is_caught);
        }
        let before = self.storage.clone();
        let outer = self.assignments.replace(Vec::new());
        body(self);
        let mut done = self.guard;
        // Nothing can fail after the last assignment, so no handler sees its value.
        let variable = last_assigned(site.node).filter(|_| done != Guard::NEVER);
        let slot = variable.and_then(|variable| self.frame().variables.get(&variable).copied());
        let last =
            self.assignments.as_mut().and_then(|all| all.pop_if(|(to, _)| Some(*to) == slot));
        for ((catch, caught), entry) in catches.into_iter().zip(entries) {
            (self.guard, self.region) = (entry, start);
            self.interrupt(catch, &before);
            self.handler(catch, caught, is_last);
            done = self.guards.or(done, self.guard);
        }
        self.assignments.iter_mut().for_each(|all| all.extend(last));
        if let Some(finally) = finally {
            (self.guard, self.region) = (entry, start);
            let normal = self.storage.clone();
            self.interrupt(finally, &before);
            let seen = self.assignments.as_ref().map_or(0, Vec::len);
            let step = self.open(Scope::Handler, finally, hash_text("finally"), Vec::new());
            self.program.steps[step].effects = Effects::unknown();
            self.statement(finally, false);
            let reassigned: Vec<_> =
                self.assignments.iter().flatten().skip(seen).map(|(slot, _)| *slot).collect();
            (0..known)
                .filter(|slot| !reassigned.contains(slot))
                .for_each(|slot| self.storage[slot] = normal[slot].clone());
            done = self.guards.and(done, self.guard);
        }
        let inner = std::mem::replace(&mut self.assignments, outer);
        self.assignments.iter_mut().for_each(|outer| outer.extend(inner.iter().flatten()));
        (self.guard, self.region) = (done, region);
    }

    /// Gives each variable that the `try` assigns a value that stands for any point in it.
    fn interrupt(&mut self, site: Site<'a>, before: &[Storage<'a>]) {
        let assignments = self.assignments.take().unwrap_or_default();
        for (slot, old) in before.iter().enumerate() {
            let mut operands: Vec<_> =
                assignments.iter().filter(|(to, _)| *to == slot).map(|(_, value)| *value).collect();
            if let (Storage::Values(old), false) = (old, operands.is_empty()) {
                operands.extend(self.merged(site, old));
                let any = self.apply(site, "interrupted", &operands);
                self.store(slot, site, any);
            }
        }
        self.assignments = Some(assignments);
    }

    /// The handlers of a `try`. Where they may be joined, each comes once for each of its types, in
    /// an order that does not depend on how they were written.
    fn catches(&self, attempt: Site<'a>) -> Vec<Catch<'a>> {
        let catches = attempt.children_in(Role::Catch);
        if !self.reading.reads_synonyms || !attempt.library().joins_catches {
            return catches.map(|catch| (catch, None)).collect();
        }
        let mut parted = Vec::new();
        for catch in catches {
            let written = catch.node.child(Role::Variable).and_then(Node::type_text);
            for name in written.unwrap_or_default().split('|').map(str::trim) {
                parted
                    .push((catch, Some(import_of(catch.file(), name).map_or(name, |it| &it.path))));
            }
        }
        parted.sort_by_key(|(_, caught)| *caught);
        parted
    }

    fn handler(&mut self, catch: Site<'a>, caught: Option<&str>, is_last: bool) {
        let variable = catch.child(Role::Variable);
        let label = caught.map(hash_text).into_iter().fold(hash_text("catch"), mix);
        let step = self.open(Scope::Handler, catch, label, Vec::new());
        let written = variable.unwrap_or(catch).child(Role::Type);
        self.program.steps[step].effects = Effects::unknown();
        self.program.steps[step].reference =
            written.filter(|it| caught.is_none() || !it.text().contains('|'));
        if let Some(variable) = variable {
            let caught = self.result(variable, step, 0);
            self.declare(variable, Some(caught));
        }
        if let Some(filter) = catch.child(Role::Condition) {
            let value = self.expression(filter);
            self.effect(filter, hash_text("filter"), vec![value], Effects::unknown());
        }
        self.body(catch, Role::Body, is_last);
    }

    /// Evaluates code that runs at some later time, any number of times.
    pub(super) fn deferred(
        &mut self,
        site: Site<'a>,
        label: u64,
        work: impl FnOnce(&mut Self, StepId) -> Vec<ValueId>,
    ) -> StepId {
        let (region, lambda, outer) = (self.region, self.lambda, self.guard);
        let call = site.parent().filter(|call| call.kind() == Kind::Call);
        let traits = call
            .and_then(|call| self.resolver().library_call(call))
            .map_or(Traits::PURE, |calls| calls.traits);
        let scope = match traits {
            _ if traits.contains(Traits::GUARDS) => Scope::Handler,
            _ if traits.contains(Traits::LOCKS) => Scope::Lock,
            _ => Scope::Lambda,
        };
        let start = self.open(scope, site, label, Vec::new());
        // The overloads of an anonymous class may differ in their parameters alone.
        let parameters = site.node.children_in(Role::Parameter);
        let is_named = site.node.role() == Role::Member && label != 0;
        let types = parameters.filter(|_| is_named).flat_map(Node::type_text);
        let looks = types.map(|written| self.versions.name_label(written)).fold(label, mix);
        self.program.steps[start].shape = mix(looks, scope as u64);
        let escaped = |this: &mut Self| {
            let jumps: Vec<_> =
                this.exits.iter().flat_map(|exit| [exit.left, exit.continued]).collect();
            jumps.into_iter().fold(Guard::NEVER, |all, more| this.guards.or(all, more))
        };
        self.lambda = Some(start);
        let runs = self.outcome(site, start, 0);
        self.guard = self.guards.and(outer, runs);
        let entry = self.guard;
        let results = work(self, start);
        self.guard = entry;
        self.step(StepKind::Result, site, hash_text("gives"), results);
        let gone = escaped(self);
        let gone = self.guards.and(gone, entry);
        (self.guard, self.region, self.lambda) = (self.guards.without(outer, gone), region, lambda);
        // Its looks are those of its body, which tells one lambda from another.
        let inner = self.program.steps[start + 1..]
            .iter()
            .filter(|step| matches!(step.kind, StepKind::Effect | StepKind::Result));
        self.program.steps[start].shape =
            inner.map(|step| step.shape).fold(looks, u64::wrapping_add);
        start
    }

    /// A lambda, a local function, or a method of an anonymous class.
    pub(super) fn function_value(&mut self, site: Site<'a>) -> ValueId {
        let is_member = site.node.role() == Role::Member;
        let name = if is_member { self.versions.name_label(site.text()) } else { 0 };
        let start = self.function_step(site, name);
        self.program.steps[start].reference = is_member.then_some(site);
        self.deferred_value(site, start)
    }

    /// The function, or other code that runs later, whose steps begin at `start`.
    pub(super) fn deferred_value(&mut self, site: Site<'a>, start: StepId) -> ValueId {
        /// Which of the step's results it is, far from those of its parameters and outcomes.
        const ITSELF: usize = usize::MAX / 2;
        let value = self.result(site, start, ITSELF);
        self.defer_since(start, value);
        value
    }

    /// Evaluates a function that runs later, and gives the step that opens it.
    pub(super) fn function_step(&mut self, site: Site<'a>, name: u64) -> StepId {
        let label = self.prefix_label(site, name);
        let label = if self.is_overloaded_by_result(site) { mix(label, 1) } else { label };
        self.deferred(site, label, |this, start| {
            let receiver = this.result(site, start, 0);
            this.bind(site.node, receiver);
            for (at, parameter) in site.children_in(Role::Parameter).enumerate() {
                let input = this.result(parameter, start, at + 1);
                let default = parameter.child(Role::Value).map(|value| this.expression(value));
                let input = default
                    .map_or(input, |default| this.apply(parameter, "default", &[input, default]));
                let input = this.component(parameter, input);
                this.declare(parameter, Some(input));
            }
            let entry = this.guard;
            let result = this.function_body(site);
            this.guard = entry;
            for (at, parameter) in site.children_in(Role::Parameter).enumerate() {
                this.hand_back(parameter, at);
            }
            result.into_iter().collect()
        })
    }

    pub(super) fn class(&mut self, site: Site<'a>) -> ValueId {
        let start =
            self.deferred(site, self.prefix_label(site, hash_text("class")), |this, start| {
                let instance = this.result(site, start, 0);
                this.bind(site.node, instance);
                let fields =
                    site.children_in(Role::Member).filter(|member| member.kind() == Kind::Field);
                fields.clone().for_each(|field| this.declare_cell(field));
                for member in site.children() {
                    match (member.kind(), member.child(Role::Value)) {
                        (Kind::Field, value) if member.child(Role::Accessor).is_none() => {
                            let value = value.map(|value| this.stored(member, value));
                            value
                                .into_iter()
                                .for_each(|value| this.assign_variable(member, member.node, value));
                        }
                        _ if this.versions.local_functions.is_read_at_calls(member.node) => {}
                        (kind, _) if kind.is_function() => _ = this.function_value(member),
                        (Kind::Type | Kind::Modifier | Kind::Annotation, _) => {}
                        _ => _ = this.opaque(member),
                    }
                }
                Vec::new()
            });
        self.program.steps[start].reference = Some(site);
        self.deferred_value(site, start)
    }

    /// Syntax that has no meaning here: it is the same only if its tokens and its parts are.
    pub(super) fn opaque(&mut self, site: Site<'a>) -> ValueId {
        let token = |part: Node<'a>| {
            if part.kind() == Kind::Token { hash_text(part.text()) } else { part.role() as u64 }
        };
        let label = site.node.children().map(token).fold(hash_text(site.text()), mix);
        if is_constant_construct(site) {
            let value = self.value(site, Op::Apply, label, Vec::new());
            let made = &mut self.program.values[value];
            (made.reference, made.key) = (Some(site), site.node.content_hash());
            site.children().for_each(|part| self.support(part, Support::Value(value)));
            return value;
        }
        let start = self.deferred(site, label, |this, start| {
            let mut parts = Vec::new();
            for (at, part) in site.children().enumerate() {
                match part.kind() {
                    Kind::Token => {}
                    Kind::Modifier => parts.push(this.apply(part, part.text(), &[])),
                    Kind::Local if part.child(Role::Value).is_none() => {
                        let bound = this.result(part, start, at);
                        this.declare(part, Some(bound));
                    }
                    Kind::Block | Kind::Declare | Kind::Evaluate | Kind::Method => {
                        this.statement(part, false)
                    }
                    _ => parts.push(this.expression(part)),
                }
            }
            parts
        });
        let whole = self.deferred_value(site, start);
        self.effect(
            site,
            label,
            vec![whole],
            Effects { reads: vec![State::Contents], ..Effects::unknown() },
        )
    }

    /// A label that holds the modifiers which matter.
    pub(super) fn prefix_label(&self, site: Site<'a>, label: u64) -> u64 {
        let matters = |modifier: &Node<'a>| {
            !modifier.has(Flags::IMPLICIT)
                && !lists(site.library().inert_modifiers, modifier.text())
        };
        let modifiers = site.node.children_in(Role::Modifier).filter(matters);
        modifiers.map(Node::content_hash).fold(label, mix)
    }

    /// Binds the variables of a loop or pattern to the value that they take apart.
    pub(super) fn bind_pattern(&mut self, pattern: Site<'a>, whole: ValueId) {
        if pattern.kind() == Kind::Local {
            let value = self.component(pattern, whole);
            return self.declare(pattern, Some(value));
        }
        let parts = self.opaque(pattern);
        self.effect(pattern, hash_text("take apart"), vec![parts, whole], Effects::unknown());
        self.support(pattern, Support::Value(parts));
    }
}

/// The local that a `try` assigns as the last thing that it does.
fn last_assigned(attempt: Node<'_>) -> Option<Node<'_>> {
    let last = attempt.child(Role::Body).and_then(|body| body.children().last());
    let value = last.filter(|it| it.kind() == Kind::Evaluate).and_then(|it| it.child(Role::Value));
    let target = value.filter(|it| it.kind() == Kind::Assign).and_then(|it| it.child(Role::Left));
    let variable = target.and_then(Node::binding).filter(|it| it.kind() == Kind::Local);
    variable.filter(|_| attempt.child(Role::Resource).is_none())
}
