//! Compares two programs step by step.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Library, Member, Node, Pair, Role, Side, lists, type_text};
use unfactor_resolve::Site;

use crate::align::Alignment;
use crate::effects::is_unused;
use crate::guard::{Guard, Guards};
use crate::program::{Program, Step, StepId, StepKind, ValueId};
use crate::{Cause, Difference, Effects, Scope, Versions};

/// A difference is reported again soon, if at all, so only this many are searched for a repeat.
const RECENT_DIFFERENCES: usize = 64;

/// What came of comparing two bodies.
#[derive(Default)]
pub struct Outcome<'a> {
    pub differences: Vec<Difference<'a>>,
    pub verified: Pair<Vec<Node<'a>>>,
    pub inlined: Pair<Vec<Member<'a>>>,
    pub opened: Pair<Vec<Member<'a>>>,
    pub turned: Vec<(Node<'a>, Node<'a>)>,
    pub locals: Pair<Vec<Site<'a>>>,
    pub virtual_calls: Vec<&'a str>,
}

pub(crate) struct Comparer<'c, 'a> {
    pub versions: &'c Versions<'a>,
    pub programs: &'c Pair<Program<'a>>,
    pub guards: &'c mut Guards,
    pub alignment: Alignment,
    pub differences: Vec<Difference<'a>>,
    /// The values that were compared with their counterparts.
    pub reached: Pair<Vec<bool>>,
    /// Whether differences are recorded, rather than just looked for.
    pub is_recording: bool,
    pub known: FxHashMap<(Pair<ValueId>, Guard, bool), bool>,
    /// The values that differ in themselves, not just in their operands.
    pub unlike: FxHashSet<Pair<ValueId>>,
    /// The uses of variables that stand where the other version reads another.
    pub misreads: Pair<FxHashSet<Node<'a>>>,
    pub work: usize,
    /// The shared atoms of guards that differ.
    pub suspects: FxHashSet<u32>,
    /// The shared atoms whose tests differ.
    pub edited: FxHashSet<u32>,
    /// Whether the code names a type that takes values of others unasked, or its class `dynamic`.
    pub may_convert: bool,
    /// The shared atoms on which some effect depends just as it did, once that has been asked.
    pub steady: Option<FxHashSet<u32>>,
    is_in_order: bool,
}

/// `None` if a budget is spent.
pub fn compare_programs<'a>(
    versions: &Versions<'a>,
    guards: &mut Guards,
    programs: &Pair<Program<'a>>,
) -> Option<Outcome<'a>> {
    if programs.as_ref().either(|program| program.is_incomplete) {
        return None;
    }
    let alignment = Alignment::new(programs, guards);
    let is_in_order = alignment.pairs().map(|(_, new)| new).is_sorted();
    let mut comparer = Comparer {
        versions,
        programs,
        guards,
        alignment,
        differences: Vec::new(),
        reached: programs.as_ref().map(|program| vec![false; program.values.len()]),
        is_recording: true,
        known: FxHashMap::default(),
        unlike: FxHashSet::default(),
        misreads: Pair::default(),
        work: 0,
        suspects: FxHashSet::default(),
        edited: FxHashSet::default(),
        may_convert: programs.as_ref().either(mentions_converting_type),
        steady: None,
        is_in_order,
    };
    comparer.steps();
    comparer.compare_unboxings();
    comparer.compare_unused_attempts();
    comparer.compare_repeated_attempts();
    comparer.compare_preconditions();
    for side in Side::BOTH {
        let at = |site| Pair::oriented(side, Some(site), None);
        for &name in &programs[side].doubts {
            comparer.report(Difference::new(Cause::Binding, at(name), false));
        }
        for &(argument, passed) in &programs[side].early_arguments {
            comparer
                .report(Difference::new(Cause::Order, at(argument), false).witnessed(at(passed)));
        }
    }
    let verified = comparer.verified();
    comparer.doubt_queries();
    (!comparer.is_spent()).then(|| Outcome {
        differences: comparer.differences,
        verified,
        inlined: programs.as_ref().map(|program| program.inlined.clone()),
        opened: programs.as_ref().map(|program| program.opened.clone()),
        turned: [&programs.before.turned[..], &programs.after.turned].concat(),
        locals: programs.as_ref().map(|program| program.locals.clone()),
        virtual_calls: [&programs.before.virtual_calls[..], &programs.after.virtual_calls].concat(),
    })
}

fn mentions_converting_type(program: &Program<'_>) -> bool {
    let host = program.values.first().map(|value| value.origin.member);
    host.iter().chain(&program.inlined).any(|member| {
        let Library { dynamic_type, converting_types, .. } = member.file().profile().library;
        let converts = |it: Node<'_>| {
            it.kind() == Kind::Type && lists(converting_types, type_text::simple(it.text()))
        };
        !dynamic_type.is_empty() && member.class.chunks_mentioning(dynamic_type).next().is_some()
            || !converting_types.is_empty() && member.node.subtree().any(converts)
    })
}

impl<'c, 'a> Comparer<'c, 'a> {
    pub fn report(&mut self, mut difference: Difference<'a>) -> bool {
        if !self.is_recording {
            return false;
        }
        // Opaque syntax is evaluated as if it ran later, though it may well run at once.
        let is_opaque = |site: Site<'a>| site.ancestors().any(|it| it.kind() == Kind::Opaque);
        let is_of_time = matches!(difference.cause, Cause::Condition | Cause::Scope(Scope::Lambda));
        difference.is_certain &=
            !is_of_time || difference.sites.same(|it| it.is_some_and(is_opaque));
        let is_known = |known: &Difference<'a>| {
            known.cause == difference.cause
                && known.sites == difference.sites
                && known.uses == difference.uses
        };
        if !self.differences.iter().rev().take(RECENT_DIFFERENCES).any(is_known) {
            self.differences.push(difference);
        }
        false
    }

    pub fn share(&mut self, guard: Guard) -> Guard {
        self.alignment.share(self.guards, guard)
    }

    fn steps(&mut self) {
        for (old, new) in self.alignment.pairs().collect::<Vec<_>>() {
            let ids = Pair::new(old, new);
            let steps = Pair::from_fn(|side| &self.programs[side].steps[ids[side]]);
            let known = self.differences.len();
            if !self.step(ids, steps)
                && let StepKind::Test(atom) = steps.before.kind
            {
                self.edited.insert(atom);
            }
            Side::BOTH.into_iter().for_each(|side| self.repeat_for_fused(side, ids[side], known));
        }
        for side in Side::BOTH {
            for (id, step) in self.programs[side].steps.iter().enumerate() {
                let is_outcome = |value: &ValueId| self.programs[side].is_outcome(*value);
                let cause = match step.kind {
                    _ if self.alignment.partners[side][id].is_some() || step.is_idle => continue,
                    StepKind::Test(_)
                        if step.origin.kind() != Kind::Name
                            && step.operands.iter().all(is_outcome) =>
                    {
                        continue;
                    }
                    StepKind::Test(_) => Cause::Test,
                    _ => Cause::Operation,
                };
                for step in self.programs[side].with_fused(id) {
                    let at = |site| Pair::oriented(side, Some(site), None);
                    let is_certain = !self.versions.makes_carrier(side, step.origin);
                    let difference = Difference::new(cause, at(step.origin), is_certain);
                    self.report(Difference {
                        uses: at(self.programs[side].place_of(step)),
                        ..difference
                    });
                }
            }
        }
    }

    /// What was just found of a step, since there were `known` differences, holds for all that it
    /// stands for.
    fn repeat_for_fused(&mut self, side: Side, id: StepId, known: usize) {
        let program = &self.programs[side];
        for fused in program.with_fused(id).skip(1) {
            for at in known..self.differences.len() {
                let mut difference = self.differences[at].clone();
                if difference.sites[side] == Some(program.steps[id].origin) {
                    difference.sites[side] = Some(fused.origin);
                    self.report(difference);
                }
            }
        }
    }

    fn step(&mut self, ids: Pair<StepId>, steps: Pair<&'c Step<'a>>) -> bool {
        let (sites, kind) = (steps.map(|step| Some(step.origin)), steps.before.kind);
        let guards = steps.map(|step| self.share(step.guard));
        let context = self.guards.and(guards.before, guards.after);
        let context = if context == Guard::NEVER { guards.after } else { context };
        let operands = steps.map(|step| &step.operands[..]);
        if matches!(kind, StepKind::Test(_)) {
            let (tests, origins) = (operands.map(|only| only[0]), steps.map(|step| step.origin));
            let is_other_operator =
                origins.both(|test| test.kind() == Kind::Binary) && !origins.same(Site::text);
            return match is_other_operator && !self.is_equal(tests, context) {
                true => self.report(Difference::new(Cause::Value, sites, true)),
                false => self.same_value(tests, context),
            };
        }
        if !steps.same(|step| step.label) {
            let origins = steps.map(|step| step.origin);
            let is_unedited = |kind: Kind| {
                origins.both(|it| it.kind() == kind) && origins.same(|it| it.node.content_hash())
            };
            if is_unedited(Kind::Call) && self.versions.same_target(origins) == Some(false) {
                return self.report(Difference::new(Cause::Binding, sites, true));
            }
            // A creation that leaves its type to the compiler may well have the other's.
            let is_untyped = steps.both(|step| step.origin.kind() == Kind::New)
                && steps.either(|step| step.origin.child(Role::Type).is_none());
            self.operands(sites, operands, context);
            return self.report(Difference::new(
                if is_unedited(Kind::Assign) { Cause::Binding } else { Cause::Operation },
                sites,
                !is_untyped,
            ));
        }
        let mut is_same = true;
        for before in self.programs.before.with_fused(ids.before) {
            for after in self.programs.after.with_fused(ids.after) {
                let steps = Pair::new(before, after);
                let sites = steps.map(|step| Some(step.origin));
                is_same &= self.same_reference(steps.map(|step| step.reference), sites, operands);
            }
        }
        if kind != StepKind::Result || self.has_results(steps) {
            is_same &= self.operands(sites, operands, context);
        }
        is_same & self.same_setting(ids, steps, context)
    }

    /// Whether two like steps run under the same guard, in the same constructs and the same order.
    fn same_setting(
        &mut self,
        ids: Pair<StepId>,
        steps: Pair<&'c Step<'a>>,
        context: Guard,
    ) -> bool {
        let (sites, kind) = (steps.map(|step| Some(step.origin)), steps.before.kind);
        let (guards, mut is_same) = (steps.map(|step| self.share(step.guard)), true);
        let is_placed = kind == StepKind::Effect
            && (steps.before.effects.may_write() || steps.before.effects.may_read())
            || matches!(kind, StepKind::Open(Scope::Loop | Scope::Lock))
            || kind == StepKind::Open(Scope::Handler) && steps.before.lambda != Some(ids.before);
        let is_lambda = kind == StepKind::Open(Scope::Lambda);
        // Making a lambda, a variable or a bare object is harmless under any condition. When there
        // is a result follows from the throws, which are compared themselves.
        let is_harmless = is_lambda
            || matches!(kind, StepKind::Cell | StepKind::Result)
            || steps.both(Step::only_allocates);
        if !is_harmless
            && guards.before != guards.after
            && !self.agree_once_made(steps, guards)
            && self.guard_before_handlers(Side::Before, ids)
                != self.guard_before_handlers(Side::After, ids)
        {
            is_same = self.blame(guards, sites);
        }
        if !is_lambda && kind != StepKind::Result {
            let regions = Pair::from_fn(|side| self.region_outside_left_loops(side, steps));
            is_same &= self.same_regions(regions, sites, |scope| {
                is_placed || matches!(scope, Scope::Loop | Scope::Lambda)
            });
        }
        if is_placed && !self.is_in_order {
            is_same &= self.same_place(
                ids,
                steps.map(|step| &step.effects),
                steps.before.lambda,
                context,
                sites,
            );
        }
        is_same
    }

    /// The region of a step, without the loops that only it is in and that never go on after it.
    fn region_outside_left_loops(&mut self, side: Side, steps: Pair<&Step<'a>>) -> Option<StepId> {
        let (program, mut region) = (&self.programs[side], steps[side].region);
        while let Some(inner) = region
            && let Some(&again) = program.next_rounds.get(&inner)
            && let Some(partner) = self.alignment.partners[side][inner]
            && self.programs[side.other()]
                .regions(steps[side.other()].region)
                .all(|it| it != partner)
            && !self.guards.meet(again, steps[side].guard)
        {
            region = program.steps[inner].region;
        }
        region
    }

    /// Whether two steps of a lambda have the same guard wherever both versions make that lambda.
    /// Only there can they run, however much earlier one version makes it.
    fn agree_once_made(&mut self, steps: Pair<&Step<'a>>, guards: Pair<Guard>) -> bool {
        let Some(lambdas) = steps.map(|step| step.lambda).transpose() else { return false };
        let starts = Pair::from_fn(|side| &self.programs[side].steps[lambdas[side]]);
        if self.alignment.partners.before[lambdas.before] != Some(lambdas.after)
            || starts.either(|start| start.origin.kind() != Kind::Lambda)
        {
            return false;
        }
        let entries = starts.map(|start| self.share(start.guard));
        let made = self.guards.and(entries.before, entries.after);
        made != Guard::NEVER && guards.map(|guard| self.guards.and(guard, made)).same(|it| it)
    }

    /// Whether two ends of a body or lambda give values that have to be compared.
    fn has_results(&self, steps: Pair<&Step<'a>>) -> bool {
        let given = |side: Side| {
            steps[side].operands.iter().map(move |&id| self.programs[side].step_behind(id))
        };
        // An inlined method that returns nothing gives an idle cell.
        let is_nothing =
            |step: Option<&Step<'a>>| step.is_some_and(|s| s.kind == StepKind::Cell && s.is_idle);
        let is_call = |step: Option<&Step<'a>>| {
            step.is_some_and(|step| !matches!(step.kind, StepKind::Carry | StepKind::Open(_)))
        };
        // A lambda that ends in a call may or may not be meant to give its result.
        let is_wanted = |lambda: StepId| {
            let call = self.programs.before.steps[lambda].origin.parent();
            let call =
                call.filter(|call| call.library().lambdas_give_last && !is_unused(call.node));
            call.is_some_and(|call| lists(call.library().result_takers, call.text()))
        };
        let may_give_nothing = steps.before.lambda.is_some_and(|lambda| !is_wanted(lambda))
            && (steps.either(|step| step.operands.is_empty())
                && Side::BOTH.into_iter().flat_map(given).all(is_call)
                || Side::BOTH.into_iter().flat_map(given).any(is_nothing));
        !may_give_nothing && !Side::BOTH.into_iter().flat_map(given).all(is_nothing)
    }

    /// Whether the same constructs, of those that `matter`, are around both places.
    pub fn same_regions(
        &mut self,
        regions: Pair<Option<StepId>>,
        sites: Pair<Option<Site<'a>>>,
        matters: impl Fn(Scope) -> bool,
    ) -> bool {
        let chains = Pair::from_fn(|side| self.programs[side].running_in(regions[side]));
        let mut left = Vec::new();
        for side in Side::BOTH {
            for &region in &chains[side] {
                let (step, partner) =
                    (&self.programs[side].steps[region], self.alignment.partners[side][region]);
                // Code that entered a lambda in a loop has not left the loop.
                let is_around = |scope: Scope, other: StepId| match scope {
                    Scope::Loop => self.programs[side.other()]
                        .regions(regions[side.other()])
                        .any(|it| it == other),
                    _ => chains[side.other()].contains(&other),
                };
                if let StepKind::Open(scope) = step.kind
                    && matters(scope)
                    && !partner.is_some_and(|other| is_around(scope, other))
                    && !self.is_idle_handler(side, region, &chains[side.other()])
                {
                    let witness = Pair::oriented(side, Some(step.origin), None);
                    let is_evident =
                        partner.is_none() && matches!(scope, Scope::Handler | Scope::Lock);
                    left.push((
                        is_evident,
                        Difference::new(Cause::Scope(scope), sites, true).witnessed(witness),
                    ));
                }
            }
        }
        // A handler or lock that came or went is a difference of its own.
        left.sort_by_key(|(is_evident, _)| *is_evident);
        let mut differences = left.into_iter().map(|(_, difference)| difference);
        let Some(mut difference) = differences.next() else { return true };
        // Code that left one loop or lambda for another has both as its witnesses.
        if let cause @ Cause::Scope(Scope::Loop | Scope::Lambda) = difference.cause {
            let entered =
                differences.filter(|it| it.cause == cause).find_map(|it| it.witness.after);
            difference.witness.after = difference.witness.after.or(entered);
        }
        self.report(difference)
    }

    /// Whether two places have the same conflicting steps before them.
    pub fn same_place(
        &mut self,
        at: Pair<StepId>,
        effects: Pair<&Effects>,
        lambda: Option<StepId>,
        context: Guard,
        sites: Pair<Option<Site<'a>>>,
    ) -> bool {
        let crossed = |&(old, new): &(StepId, StepId)| {
            (old < at.before) != (new < at.after) && Pair::new(old, new) != at
        };
        self.work += self.programs.before.steps.len() / 16;
        let mut found: Option<Difference<'a>> = None;
        for (old, new) in self.alignment.pairs().filter(crossed).collect::<Vec<_>>() {
            let steps =
                Pair::new(&self.programs.before.steps[old], &self.programs.after.steps[new]);
            let guard = self.share(steps.before.guard);
            let conflicts = |side: Side| {
                (steps[side].effects.may_write() || effects[side].may_write())
                    && steps[side].effects.conflicts(effects[side])
            };
            if steps.before.lambda == lambda
                && Side::BOTH.into_iter().any(conflicts)
                && self.guards.meet(guard, context)
            {
                let is_certain = Side::BOTH
                    .iter()
                    .any(|&side| steps[side].effects.shared_state(effects[side]).is_some());
                if found.as_ref().is_none_or(|known| is_certain && !known.is_certain) {
                    found = Some(
                        Difference::new(Cause::Order, sites, is_certain)
                            .witnessed(steps.map(|step| Some(step.origin))),
                    );
                }
            }
        }
        found.is_none_or(|difference| self.report(difference))
    }
}
