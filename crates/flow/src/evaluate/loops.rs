//! Evaluates loops. A body is evaluated once, as its last round.

use unfactor_ir::{Kind, Node, Role, hash_text, mix};
use unfactor_resolve::Site;

use super::{Evaluator, Storage};
use crate::guard::Guard;
use crate::program::{Op, StepId, StepKind, ValueId};
use crate::{Effects, Scope, assigned_variable};

/// A variable that one round leaves to the next.
struct Carried {
    slot: usize,
    step: StepId,
    /// The truth that it starts with, if it is read as a flag.
    flag: Option<bool>,
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn repeat(&mut self, site: Site<'a>) {
        let walk = self.walk(site);
        if walk.is_none() {
            self.body(site, Role::Init, false);
        }
        let source = walk.as_ref().map(|walk| walk.source).or(site.child(Role::Value));
        let iterated = source.map(|value| self.expression(value));
        let (region, rounds) = (self.region, self.rounds.len());
        let name = iterated.map(|_| self.name_of_each(site, walk.as_ref()));
        let label = self.prefix_label(
            site,
            name.map_or(hash_text("loop"), |name| self.label_in_mode(site, &name)),
        );
        let start = self.open(Scope::Loop, site, label, iterated.into_iter().collect());
        self.program.steps[start].effects = Effects::unknown();
        let carried = self.carry(site);
        self.within(site.node, |this| {
            let stop_unless = |this: &mut Self, holds: Guard| {
                let stopped = this.guards.without(this.guard, holds);
                let exit = this.exits.last_mut().expect("the loop is open");
                exit.left = this.guards.or(exit.left, stopped);
                this.guard = this.guards.and(this.guard, holds);
            };
            let test = |this: &mut Self| {
                if let Some(condition) =
                    site.child(Role::Condition).filter(|_| this.guard != Guard::NEVER)
                {
                    let value = this.expression(condition);
                    let holds = this.condition(value);
                    stop_unless(this, holds);
                }
            };
            if iterated.is_some() {
                let goes_on = this.outcome(site, start, 0);
                stop_unless(this, goes_on);
                let element = this.result(site.child(Role::Variable).unwrap_or(site), start, 0);
                site.children_in(Role::Variable)
                    .for_each(|variable| this.bind_pattern(variable, element));
                walk.iter().for_each(|walk| this.begin_round(walk, start, element));
            } else if site.kind() != Kind::DoWhile {
                test(this);
            }
            this.body(site, Role::Body, false);
            let continued = this.exits.last().map_or(Guard::NEVER, |exit| exit.continued);
            this.guard = this.guards.or(this.guard, continued);
            if walk.is_none() {
                this.body(site, Role::Update, false);
            }
            if site.kind() == Kind::DoWhile {
                test(this);
            }
            // Elsewhere, leaving a for-each loop disposes of its cursor.
            if iterated.is_none() || site.library().iteration.is_some() {
                this.program.next_rounds.insert(start, this.guard);
            }
            this.next_round(site, &carried);
        });
        self.rounds.truncate(rounds);
        self.region = region;
    }

    /// Gives each variable that the loop assigns a value that stands for any round.
    fn carry(&mut self, site: Site<'a>) -> Vec<Carried> {
        let is_inner = |variable: Node<'a>| {
            site.node.contains(variable)
                && !variable
                    .parent()
                    .is_some_and(|p| p.role() == Role::Init && p.parent() == Some(site.node))
        };
        let mut assigned = self.assigned_by_given_lambda();
        for variable in self.versions.local_functions.assigned_by(site.node) {
            let slot = self.frame().variables.get(&variable).copied();
            let slot =
                slot.filter(|_| !is_inner(variable) && !is_set_on_leaving(variable, site.node));
            assigned.extend(slot.map(|slot| (site.at(variable), slot)));
        }
        let mut carried: Vec<Carried> = Vec::new();
        for (variable, slot) in assigned {
            let Storage::Values(values) = self.storage[slot].clone() else { continue };
            if carried.iter().any(|known| known.slot == slot) {
                continue;
            }
            let flag = self.as_flag(variable);
            let first = self.merged(variable, &values).map(|it| self.turned(variable, it, flag));
            let step = self.step(
                StepKind::Carry,
                variable,
                hash_text("carry"),
                first.into_iter().collect(),
            );
            self.program.steps[step].is_idle = true;
            let current = self.result(variable, step, 0);
            let current = self.turned(variable, current, flag);
            self.store(slot, site, current);
            carried.push(Carried { slot, step, flag });
        }
        carried
    }

    fn as_flag(&self, variable: Site<'a>) -> Option<bool> {
        let first = first_truth(variable).filter(|_| self.reading.lowers_flags)?;
        let known = self.resolver().type_of(variable)?;
        (known.is("boolean") && !known.nullable).then_some(first)
    }

    /// A flag's value as whether it differs from its first, which also turns that back.
    fn turned(&mut self, site: Site<'a>, value: ValueId, flag: Option<bool>) -> ValueId {
        let Some(first) = flag else { return value };
        let holds = self.truth(value);
        let differs = if first { self.guards.not(holds) } else { holds };
        self.truth_value(site, differs, &[value])
    }

    fn next_round(&mut self, site: Site<'a>, carried: &[Carried]) {
        for &Carried { slot, step, flag } in carried {
            let Storage::Values(values) = self.storage[slot].clone() else { continue };
            let Some(next) = self.merged(site, &values) else { continue };
            let next = self.turned(site, next, flag);
            let next = self.value(
                self.program.steps[step].origin,
                Op::Choice(vec![self.guard]),
                0,
                vec![next],
            );
            let step = &mut self.program.steps[step];
            step.shape = mix(step.shape, self.program.values[next].shape);
            step.operands.push(next);
        }
        let again = self.step(StepKind::Effect, site, hash_text("repeat"), Vec::new());
        self.program.steps[again].effects = Effects::unknown();
        self.guard = Guard::NEVER;
    }
}

/// The literal truth with which a local is declared.
pub(crate) fn first_truth(local: Site<'_>) -> Option<bool> {
    let value = local.child(Role::Value).filter(|_| local.kind() == Kind::Local)?;
    (value.kind() == Kind::Bool).then(|| value.text() == "true")
}

/// Whether a loop assigns a variable only as it is left, so that every round starts with the first value.
fn is_set_on_leaving<'a>(variable: Node<'a>, repeated: Node<'a>) -> bool {
    let is_on_way_out = |write: Node<'a>| {
        let statement = write.ancestors().nth(1).filter(|it| it.kind() == Kind::Evaluate)?;
        let block = statement.parent().filter(|it| it.kind() == Kind::Block)?;
        let last = block.children().last()?;
        let mut around = block.ancestors().take_while(|outer| *outer != repeated);
        let rest = block
            .children()
            .filter(|it| it.id() >= statement.id() && *it != last)
            .flat_map(Node::subtree);
        Some(
            (last.kind() == Kind::Return || last.kind() == Kind::Break && last.text().is_empty())
                && around.all(|outer| matches!(outer.kind(), Kind::Block | Kind::If))
                && rest
                    .chain(last.subtree())
                    .all(|node| !matches!(node.kind(), Kind::Continue | Kind::Goto)),
        )
    };
    let writes = variable.uses().filter(|&name| assigned_variable(name).is_some());
    let (inside, outside): (Vec<_>, Vec<_>) = writes.partition(|&write| repeated.contains(write));
    let is_in_function = |write: &Node<'a>| {
        write.ancestors().any(|outer| outer.is_local_function() && !outer.contains(variable))
    };
    !outside.iter().any(is_in_function)
        && !inside.is_empty()
        && inside.into_iter().all(|write| is_on_way_out(write) == Some(true))
}
