//! Keeps the values of locals and parameters.

use unfactor_ir::{Kind, Node, hash_text};
use unfactor_resolve::Site;

use super::places::Place;
use super::proxies::is_proxy;
use super::{Evaluator, Storage};
use crate::captures::pointed_at;
use crate::guard::Guard;
use crate::program::{Op, StepKind, Support, ValueId};
use crate::{Effects, State};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn bind(&mut self, variable: Node<'a>, value: ValueId) {
        self.storage.push(Storage::Values(vec![(Guard::ALWAYS, value)]));
        let slot = self.storage.len() - 1;
        self.frame().variables.insert(variable, slot);
    }

    pub(super) fn declare(&mut self, variable: Site<'a>, value: Option<ValueId>) {
        if matches!(variable.kind(), Kind::Local | Kind::Parameter) {
            self.support(variable, value.map_or(Support::Nothing, Support::Value));
            self.program.locals.extend(self.mask.is_none().then_some(variable));
            if let Some(value) = value.filter(|value| self.is_check(*value))
                && variable.node.uses().next().is_none()
            {
                self.check(self.program.values[value].origin, value);
            }
            if let Some(value) = value.filter(|_| is_proxy(variable.node)) {
                return self.declare_proxy(variable, value);
            }
            if self.is_shared(variable) {
                self.declare_cell(variable);
                return value
                    .into_iter()
                    .for_each(|value| self.assign_variable(variable, variable.node, value));
            }
        }
        self.storage
            .push(Storage::Values(value.map(|value| (Guard::ALWAYS, value)).into_iter().collect()));
        let slot = self.storage.len() - 1;
        self.frame().variables.insert(variable.node, slot);
    }

    pub(super) fn declare_cell(&mut self, variable: Site<'a>) {
        let label = self.prefix_label(variable, hash_text("cell"));
        let step = self.step(StepKind::Cell, variable, label, Vec::new());
        let cell = self.result(variable, step, 0);
        // Through a pointer, any write may reach it.
        let is_pointed_at =
            variable.node.scope().subtree().any(|it| pointed_at(it) == Some(variable.node));
        self.storage.push(if is_pointed_at { Storage::Proxy(cell) } else { Storage::Cell(cell) });
        let slot = self.storage.len() - 1;
        self.frame().variables.insert(variable.node, slot);
    }

    pub(super) fn store(&mut self, slot: usize, site: Site<'a>, value: ValueId) {
        match &mut self.storage[slot] {
            Storage::Cell(cell) => {
                let operands = vec![*cell, value];
                let step = self.step(StepKind::Effect, site, hash_text("assign"), operands);
                self.program.steps[step].effects = Effects::writing(State::Field("".into()));
            }
            Storage::Element(element, operands) => {
                let (element, place) = (*element, Place::Element(operands.clone()));
                self.write(site, element, place, value);
            }
            Storage::Proxy(proxy) => {
                let operands = vec![*proxy, value];
                let step = self.step(StepKind::Effect, site, hash_text("assign"), operands);
                self.program.steps[step].effects = Effects::unknown();
            }
            Storage::Values(values) => {
                values
                    .iter_mut()
                    .for_each(|(guard, _)| *guard = self.guards.without(*guard, self.guard));
                values.retain(|(guard, _)| *guard != Guard::NEVER);
                values.push((self.guard, value));
                if self.assignments.is_some() {
                    let timed = self.apply(site, "assigned", &[value]);
                    let timed = self.observing(timed, Effects::unknown());
                    // As a step, it is compared where it runs, and not where a handler does.
                    let step = self.step(StepKind::Carry, site, hash_text("assigned"), vec![timed]);
                    self.program.steps[step].is_idle = true;
                    let kept = self.result(site, step, 0);
                    self.assignments.iter_mut().for_each(|all| all.push((slot, kept)));
                }
            }
        }
    }

    pub(super) fn assign_variable(&mut self, site: Site<'a>, variable: Node<'a>, value: ValueId) {
        match self.frame().variables.get(&variable) {
            Some(&slot) => self.store(slot, site, value),
            None => self.declare(site.at(variable), Some(value)),
        }
    }

    pub(super) fn read_variable(&mut self, site: Site<'a>, variable: Node<'a>) -> ValueId {
        let storage =
            self.frame().variables.get(&variable).copied().map(|slot| self.storage[slot].clone());
        let value = match storage {
            Some(Storage::Cell(cell)) => {
                let read = self.apply(site, "cell", &[cell]);
                return self.observing(read, Effects::reading(State::Field("".into())));
            }
            Some(Storage::Element(element, operands)) => {
                Some(self.read(element, &Place::Element(operands)))
            }
            Some(Storage::Proxy(proxy)) => {
                let read = self.apply(site, "proxy", &[proxy]);
                return self.observing(read, Effects::unknown());
            }
            Some(Storage::Values(values)) => {
                for (_, value) in
                    values.iter().filter(|(guard, _)| self.guards.meet(*guard, self.guard))
                {
                    if let Op::Result(step) = self.program.values[*value].op {
                        self.program.steps[step].is_idle = false;
                    }
                }
                self.merged(site, &values)
            }
            None => None,
        };
        match value {
            Some(value) => self.alias(site, value),
            // Declared further on, or outside the code that is compared.
            None => {
                let label =
                    self.versions.name_label(self.versions.local_functions.name_of(variable));
                self.value(site, Op::Apply, label, Vec::new())
            }
        }
    }
}
