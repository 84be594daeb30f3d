//! Evaluates the making of an object: a constructor, with the initialisers in their turn.

use unfactor_ir::{Flags, Kind, Member, Node, Role, hash_text, mix};
use unfactor_resolve::Site;

use super::places::Place;
use super::{Evaluator, Frame};
use crate::construction::Construction;
use crate::initialization::initializers;
use crate::program::{StepKind, ValueId};
use crate::{Effects, State, is_assigned};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn construction(&mut self, way: &Construction<'a>) {
        let this = self.apply(way.header, "this", &[]);
        self.frames.push(Frame::new(self.host, this));
        way.constructors.into_iter().for_each(|constructors| self.inputs(constructors));
        let body = way.constructor.and_then(|constructor| Site::of(constructor).child(Role::Body));
        let mut statements = body.into_iter().flat_map(Site::children).peekable();
        let calls = |statement: &Site<'a>, name: &str| {
            statement
                .child(Role::Value)
                .is_some_and(|it| (it.kind(), it.text()) == (Kind::Call, name))
        };
        // Statements may come before that call, and the initialisers would then follow it.
        self.program.is_incomplete |=
            statements.clone().skip(1).any(|it| calls(&it, "super") || calls(&it, "this"));
        if let Some(first) = statements.peek().filter(|first| calls(first, "this")) {
            // The constructor that a struct has unasked leaves the initialisers to its caller.
            let callee =
                first.child(Role::Value).and_then(|it| self.resolver().resolve(it).target.member());
            self.program.is_incomplete |= callee.is_none() && self.host.class.is_struct();
        } else {
            self.fill_around_parent(way, statements.next_if(|first| calls(first, "super")));
        }
        self.within(self.host.node, |this| this.statements(statements, false));
        way.constructors.into_iter().for_each(|constructors| self.outputs(constructors));
    }

    fn fill_around_parent(&mut self, way: &Construction<'a>, call: Option<Site<'a>>) {
        let is_early = way.header.library().initializes_before_parent;
        let mut postponed = Vec::new();
        for &member in way.initializers.iter().filter(|_| is_early) {
            let value = self.first_value(member);
            match way.is_unseen_by_parent {
                true => postponed.push((member, value)),
                false => self.fill(member, value),
            }
        }
        call.into_iter().for_each(|call| self.statement(call, false));
        if call.is_none_or(|call| self.is_implied(call))
            && way.header.child(Role::Extends).is_some()
        {
            let step = self.step(StepKind::Effect, way.header, hash_text("super"), Vec::new());
            self.program.steps[step].effects = Effects::unknown();
        }
        postponed.into_iter().for_each(|(member, value)| self.fill(member, value));
        for &member in way.initializers.iter().filter(|_| !is_early) {
            let value = self.first_value(member);
            self.fill(member, value);
        }
    }

    /// The arguments of `this(…)` run ahead of the initialisers and the parent's constructor, and the
    /// same code in a body behind them.
    pub(super) fn doubt_early_arguments(&mut self, delegation: Site<'a>, callee: Member<'a>) {
        let other = self.versions.counterpart(self.side, self.host);
        let early = other.and_then(|it| it.node.subtree().find(|it| it.is_delegation()));
        let is_early_too = |argument: &Site<'a>| {
            let mut parts = early.into_iter().flat_map(Node::subtree);
            parts.any(|it| it.content_hash() == argument.node.content_hash())
        };
        let own = initializers(callee.class).into_iter().filter(|it| !it.has(Flags::STATIC));
        let own = own.map(|it| (Site::of(it), self.versions.effects_in(self.side, Site::of(it))));
        let parent = Site::header_of(callee.class).and_then(|it| it.child(Role::Extends));
        let passed: Vec<_> = own.chain(parent.map(|it| (it, Effects::unknown()))).collect();
        for argument in delegation.children_in(Role::Argument).filter(|it| !is_early_too(it)) {
            let effects = self.versions.effects_in(self.side, argument);
            let crossed = passed.iter().find(|it| it.1.conflicts(&effects));
            self.program.early_arguments.extend(crossed.map(|it| (argument, it.0)));
        }
    }

    /// Runs an initialiser, and gives the value if it is a field's.
    fn first_value(&mut self, member: Member<'a>) -> Option<ValueId> {
        let site = Site::of(member);
        if member.kind() == Kind::Initializer {
            return self.function_body(site);
        }
        if !member.has(Flags::PRIMARY) {
            return Some(self.stored(site, site.child(Role::Value)?));
        }
        let parameter = self.host.parameters().find(|it| it.text() == member.name());
        self.program.is_incomplete |= parameter.is_none();
        Some(self.read_variable(site, parameter?))
    }

    fn fill(&mut self, field: Member<'a>, value: Option<ValueId>) {
        let (site, this) = (Site::of(field), self.frame().this);
        let Some(value) = value else { return };
        let label = mix(hash_text("="), self.versions.name_label(field.name()));
        let step = self.step(StepKind::Effect, site, label, vec![this, value]);
        self.program.steps[step].effects = Effects::writing(State::Field(field.name().into()));
        self.program.steps[step].reference = Some(site);
    }

    /// The parameter of the header that a name in an initialiser reads.
    pub(super) fn header_parameter(&mut self, name: Site<'a>) -> Option<Place<'a>> {
        if !self.reading.constructs || name.kind() != Kind::Name || self.frames.len() > 1 {
            return None;
        }
        let member =
            self.resolver().resolve(name).target.member().filter(|it| {
                it.chunk.span == self.host.chunk.span && it.class == self.host.class
            })?;
        let parameter = self.host.parameters().find(|it| it.text() == member.name())?;
        let is_field = member.kind() == Kind::Field;
        // Such a name may be the field too, which other code can assign in the meantime.
        self.program.is_incomplete |= is_assigned(name.node)
            || is_field && !member.has(Flags::READ_ONLY) && self.lambda.is_some();
        Some(Place::Variable(parameter))
    }
}
