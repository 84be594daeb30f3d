//! Evaluates statements and jumps.

use unfactor_ir::{Flags, Kind, Node, Role, Traits, hash_text, lists};
use unfactor_resolve::Site;

use super::Evaluator;
use super::gotos::destination;
use crate::guard::Guard;
use crate::program::{Op, StepKind, Support, ValueId};
use crate::{Effects, Scope};

impl<'a> Evaluator<'_, 'a> {
    /// If it `is_last` in a lambda, an expression statement gives the lambda's value.
    pub(super) fn statement(&mut self, site: Site<'a>, is_last: bool) {
        if self.guard == Guard::NEVER || self.is_spent() {
            return;
        }
        match site.kind() {
            Kind::Block => self.statements(site.children_in(Role::Statement), is_last),
            Kind::Declare if self.starts_walk(site) => {}
            Kind::Declare => {
                self.declaration(site);
                // What was the lambda's value before it got a name is no longer.
                if is_last {
                    let nothing = self.apply(site, "no value", &[]);
                    self.end_lambda(nothing);
                }
            }
            Kind::Evaluate if self.is_implied(site) => {
                site.subtree().for_each(|part| self.support(part, Support::Nothing));
            }
            Kind::Evaluate => {
                let Some(inner) = site.child(Role::Value) else { return };
                let value = self.expression(inner);
                self.support(site, Support::Value(value));
                if is_last && inner.kind() != Kind::Assign {
                    self.end_lambda(value);
                } else if self.may_run_code(inner, value) {
                    self.effect(site, hash_text("read"), vec![value], Effects::unknown());
                } else if self.program.values[value].effects.throws || self.is_check(value) {
                    self.check(site, value);
                }
            }
            Kind::If => self.branch(site, is_last),
            Kind::Switch => self.switch(site, is_last),
            Kind::Try => self.attempt(site, is_last),
            Kind::Lock => {
                let (region, owner) = (self.region, self.part(site, Role::Value));
                self.lock(site, owner);
                self.body(site, Role::Body, false);
                self.region = region;
            }
            Kind::Labeled => {
                self.support(site, Support::Nothing);
                self.within(site.node, |this| this.body(site, Role::Body, is_last));
            }
            Kind::Assert => {
                let (region, step) =
                    (self.region, self.open(Scope::Handler, site, hash_text("assert"), Vec::new()));
                let parts =
                    site.node.children().map(|part| self.expression(site.at(part))).collect();
                self.effect(site, hash_text("assert"), parts, Effects::unknown());
                self.support(site, Support::Step(step));
                self.region = region;
            }
            Kind::Method if self.versions.local_functions.is_read_at_calls(site.node) => {}
            Kind::Method | Kind::Class => {
                let value = if site.kind() == Kind::Class {
                    self.class(site)
                } else {
                    self.function_value(site)
                };
                self.program.locals.extend(self.mask.is_none().then_some(site));
                self.declare(site, Some(value));
            }
            Kind::Opaque if lists(site.library().handing_out, site.text()) => self.hand_out(site),
            Kind::Opaque
                if site.children().any(|it| it.kind() == Kind::Block)
                    && lists(site.library().overflow_contexts, site.text()) =>
            {
                self.overflow_block(site)
            }
            kind if kind.is_loop() => self.repeat(site),
            kind if kind.is_jump() => self.jump(site),
            _ => _ = self.expression(site),
        }
    }

    /// Whether a property or an operator may be code from elsewhere. A statement has no other use for it.
    fn may_run_code(&self, code: Site<'a>, value: ValueId) -> bool {
        let made = &self.program.values[self.program.bare(value)];
        match code.kind() {
            Kind::Name if code.text().starts_with(char::is_uppercase) => false,
            Kind::Name | Kind::Select => made.effects.unknown && code.node.binding().is_none(),
            Kind::Binary if !matches!(code.text(), "&&" | "||" | "?:" | "??") => {
                self.program.step_behind(value).is_none_or(|step| !step.effects.unknown)
                    && self.resolver().type_of(code).is_none_or(|it| !it.is_immutable())
            }
            _ => false,
        }
    }

    fn end_lambda(&mut self, value: ValueId) {
        self.leave(
            self.exits.iter().rposition(|exit| exit.node.kind() == Kind::Lambda),
            Some(value),
        );
    }

    /// An iterator gives a value and lets any code run, or it ends.
    fn hand_out(&mut self, site: Site<'a>) {
        match site.children().find(|part| part.kind() != Kind::Token) {
            Some(item) => {
                let value = self.with_its_type(item);
                self.effect(site, hash_text(site.text()), vec![value], Effects::unknown());
            }
            None => {
                self.support(site, Support::Jump(self.guard));
                self.leave(self.exits.iter().rposition(|it| it.node.kind().is_function()), None);
            }
        }
    }

    pub(super) fn body(&mut self, parent: Site<'a>, role: Role, is_last: bool) {
        parent.children_in(role).for_each(|body| self.statement(body, is_last));
    }

    pub(super) fn statements(
        &mut self,
        block: impl Iterator<Item = Site<'a>> + Clone,
        is_last: bool,
    ) {
        let (region, entry) = (self.region, self.guard);
        self.expect_jumps_to(
            block.clone().map(|it| it.node).filter(|it| it.kind() == Kind::Labeled),
        );
        let mut follows_jump = false;
        let mut statements = block.peekable();
        while let Some(statement) = statements.next() {
            let jumped = self.jumped_to(statement.node);
            self.guard = self.guards.or(self.guard, jumped);
            match self.guard {
                Guard::NEVER => self.out_of_line(statement, entry, follows_jump),
                _ => self.statement(statement, is_last && statements.peek().is_none()),
            }
            follows_jump = statement.kind().is_jump();
        }
        self.region = region;
    }

    /// A statement that control does not reach from above may still run: a local function is called
    /// from anywhere in its block, and a label is jumped back to. A variable is in scope at a later label.
    fn out_of_line(&mut self, statement: Site<'a>, entry: Guard, follows_jump: bool) {
        match statement.kind() {
            Kind::Method => {
                self.guard = entry;
                self.statement(statement, false);
                self.guard = Guard::NEVER;
            }
            Kind::Labeled => self.program.is_incomplete = true,
            Kind::Declare
                if self
                    .exits
                    .last()
                    .is_some_and(|it| it.node.parent() == statement.node.parent()) =>
            {
                self.program.is_incomplete = true
            }
            // The compiler asks for one after a call that always throws.
            kind if kind.is_jump() && statement.node.size() == 1 => {
                self.support(statement, Support::Nothing)
            }
            // Code straight after a jump more likely belongs to it, and was misread.
            kind => self.program.is_incomplete |= follows_jump && !kind.is_jump(),
        }
    }

    fn declaration(&mut self, site: Site<'a>) {
        let whole = site.child(Role::Value).map(|value| self.expression(value));
        let parting = site.child(Role::Value).and_then(|value| self.parting(site, value));
        if parting.zip(whole).is_some_and(|(parting, whole)| self.take_apart(&parting, whole)) {
            return self.support(site, Support::Nothing);
        }
        let mut support = whole.map_or(Support::Nothing, Support::Value);
        for local in site.children_in(Role::Variable) {
            let value = match whole {
                Some(whole) => Some(self.component(local, whole)),
                None => local.child(Role::Value).map(|value| self.stored(local, value)),
            };
            self.declare(local, value);
            support = value.map_or(support, Support::Value);
            if local.node.has(Flags::RESOURCE) {
                let label = self.prefix_label(local, hash_text("resource"));
                self.open(Scope::Handler, local, label, value.into_iter().collect());
            }
        }
        self.support(site, support);
    }

    /// Whether an expression is written to fail on some input, as a cast or a parse is.
    pub(super) fn is_check(&self, id: ValueId) -> bool {
        let value = &self.program.values[id];
        let is_meant = || match self.resolver().library_call(value.origin) {
            Some(calls) => calls.traits.contains(Traits::THROWS),
            None => matches!(value.origin.kind(), Kind::Cast | Kind::Postfix),
        };
        value.op == Op::Apply
            && (value.effects.throws && is_meant()
                || value.operands.iter().any(|&operand| self.is_check(operand)))
    }

    /// Makes a step of a value that nothing uses, and whose failure would show.
    pub(super) fn check(&mut self, site: Site<'a>, value: ValueId) {
        let step = self.step(StepKind::Effect, site, hash_text("check"), vec![value]);
        self.program.steps[step].effects.throws = true;
    }

    /// The part of a value that a variable takes, as its modifier says.
    pub(super) fn component(&mut self, variable: Site<'a>, whole: ValueId) -> ValueId {
        match variable
            .node
            .children_in(Role::Modifier)
            .find(|modifier| modifier.has(Flags::IMPLICIT))
        {
            Some(component) => {
                let part = self.apply(variable, component.text(), &[whole]);
                let source = variable.parent().and_then(|all| all.child(Role::Value));
                let part = self.looking_into(part, source);
                let effects = self.program.values[part].effects.clone();
                self.observing(part, Effects { throws: true, ..effects })
            }
            None => whole,
        }
    }

    fn branch(&mut self, site: Site<'a>, is_last: bool) {
        let test = self.part(site, Role::Condition);
        let holds = self.condition(test);
        self.support(site, Support::Value(test));
        let fails = self.guards.not(holds);
        let (then, _) = self.under(holds, |this| this.body(site, Role::Then, is_last));
        let (otherwise, _) = self.under(fails, |this| this.body(site, Role::Else, is_last));
        self.guard = self.guards.or(then, otherwise);
    }

    fn switch(&mut self, site: Site<'a>, is_last: bool) {
        let subject = site.child(Role::Value).map(|subject| match subject.child(Role::Value) {
            Some(value) if subject.kind() == Kind::Local => {
                let value = self.stored(subject, value);
                self.declare(subject, Some(value));
                value
            }
            _ => self.expression(subject),
        });
        let (mut unmatched, mut entries) = (self.guard, Vec::new());
        for case in site.children_in(Role::Case) {
            let (_, matches) = self.under(unmatched, |this| this.case_test(case, subject));
            let entry = self.guards.and(unmatched, matches.unwrap_or(Guard::NEVER));
            unmatched = self.guards.without(unmatched, entry);
            entries.push((case, entry));
        }
        self.support(site, subject.map_or(Support::Nothing, Support::Value));
        let (mut falling, mut done) = (Guard::NEVER, Guard::NEVER);
        let run = |this: &mut Self| {
            this.expect_jumps_to(site.node.children_in(Role::Case));
            for (case, entry) in entries {
                let jumped = this.jumped_to(case.node);
                let mut entry = this.guards.or(entry, jumped);
                if case.node.is_default_case() {
                    entry = this.guards.or(entry, std::mem::replace(&mut unmatched, Guard::NEVER));
                    this.support(case, Support::Nothing);
                }
                this.guard = this.guards.or(entry, std::mem::replace(&mut falling, Guard::NEVER));
                this.body(case, Role::Body, is_last);
                match case.node.has(Flags::FALLS_THROUGH) {
                    true => falling = this.guard,
                    false => done = this.guards.or(done, this.guard),
                }
            }
            let may_miss = site.node.role() != Role::Statement && site.library().switch_may_miss;
            if let Some(subject) = subject.filter(|_| may_miss && unmatched != Guard::NEVER) {
                this.guard = unmatched;
                this.check(site, subject);
            }
            this.guard =
                [falling, unmatched].into_iter().fold(done, |all, more| this.guards.or(all, more));
        };
        // An expression has its exit already.
        if site.node.role() == Role::Statement && site.library().breaks_from_switch {
            self.within(site.node, run);
        } else {
            run(self);
        }
    }

    fn case_test(&mut self, case: Site<'a>, subject: Option<ValueId>) -> Guard {
        let mut matches = Guard::NEVER;
        for label in case.children_in(Role::Label).filter(|label| label.kind() != Kind::Token) {
            // `case null, default` takes what the last `else` of a chain does.
            if self.reading.reads_labels
                && label.kind() == Kind::Null
                && case.node.is_default_case()
            {
                self.support(label, Support::Nothing);
                continue;
            }
            let fails = self.guards.not(matches);
            let (_, holds) = self.under(fails, |this| {
                let test = match subject {
                    Some(subject) => this.pattern(label, subject),
                    None => this.expression(label),
                };
                this.support(case, Support::Value(test));
                this.condition(test)
            });
            matches = self.guards.or(matches, holds.unwrap_or(Guard::NEVER));
        }
        let Some(guard) = case.child(Role::Condition) else { return matches };
        let matches = if case.child(Role::Label).is_some() { matches } else { Guard::ALWAYS };
        let (_, holds) = self.under(matches, |this| {
            let test = this.expression(guard);
            this.support(case, Support::Value(test));
            this.condition(test)
        });
        self.guards.and(matches, holds.unwrap_or(Guard::NEVER))
    }

    pub(super) fn jump(&mut self, site: Site<'a>) {
        if site.kind() == Kind::Goto {
            site.subtree().for_each(|part| self.support(part, Support::Jump(self.guard)));
            let place = destination(site.node);
            return self.leave(self.exits.iter().rposition(|it| Some(it.node) == place), None);
        }
        let returned_by = self.target_of(site).map(|at| site.at(self.exits[at].node));
        let value = site.child(Role::Value).map(|value| match returned_by {
            Some(function) if self.reading.tests_results && function.node == self.host.node => {
                let given = self.expression(value);
                let holds = self.condition(given);
                self.truth_value(value, holds, &[given])
            }
            Some(function) if function.kind() == Kind::Method => self.stored(function, value),
            _ => self.expression(value),
        });
        if site.kind() == Kind::Throw {
            let step =
                self.step(StepKind::Effect, site, hash_text("throw"), value.into_iter().collect());
            self.program.steps[step].effects = Effects::unknown();
            self.guard = Guard::NEVER;
            return;
        }
        let mut left = site.ancestors().take_while(|&it| Some(it) != returned_by);
        if left.any(|it| it.node.role() == Role::Finally) {
            // It also drops any exception that was under way.
            let step = self.step(StepKind::Effect, site, hash_text("swallow"), Vec::new());
            self.program.steps[step].effects = Effects::unknown();
        }
        let is_tail = |node: Node<'a>| {
            node.parent().is_some_and(|body| {
                body.role() == Role::Body
                    && body.parent() == returned_by.map(|f| f.node)
                    && body.children().last() == Some(node)
            })
        };
        let support = match value {
            Some(value) => Support::Value(value),
            None if site.kind() == Kind::Return && is_tail(site.node) => Support::Nothing,
            None => Support::Jump(self.guard),
        };
        self.support(site, support);
        match self.target_of(site) {
            Some(at) if site.kind() == Kind::Continue => {
                self.exits[at].continued = self.guards.or(self.exits[at].continued, self.guard);
                self.guard = Guard::NEVER;
            }
            target => self.leave(target, value),
        }
    }

    fn leave(&mut self, target: Option<usize>, value: Option<ValueId>) {
        let Some(exit) = target.map(|at| &mut self.exits[at]) else {
            return self.program.is_incomplete = true;
        };
        exit.results.extend(value.map(|value| (self.guard, value)));
        exit.left = self.guards.or(exit.left, self.guard);
        self.guard = Guard::NEVER;
    }

    fn target_of(&self, jump: Site<'a>) -> Option<usize> {
        let label = jump.text();
        let is_labeled = |node: Node<'a>| {
            node.parent().is_some_and(|p| {
                matches!(p.kind(), Kind::Labeled | Kind::Call) && p.text() == label
            })
        };
        let is_target = |node: Node<'a>| match (jump.kind(), node.kind()) {
            (Kind::Return, Kind::Lambda) if label.is_empty() => {
                !jump.library().returns_through_lambdas || node.child(Role::Modifier).is_some()
            }
            (Kind::Return, Kind::Lambda) => {
                node.text() == label || node.text().is_empty() && is_labeled(node)
            }
            (Kind::Return, kind) => kind.is_function(),
            (Kind::Yield, Kind::Switch | Kind::If | Kind::Try) => node.role() != Role::Statement,
            (Kind::Break, Kind::Labeled) => node.text() == label,
            (Kind::Break, Kind::Switch) => label.is_empty() && node.role() == Role::Statement,
            (Kind::Break | Kind::Continue, kind) => {
                kind.is_loop() && (label.is_empty() || is_labeled(node))
            }
            _ => false,
        };
        self.exits.iter().rposition(|exit| is_target(exit.node) && exit.node.contains(jump.node))
    }
}
