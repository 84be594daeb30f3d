//! Makes one step of two like ones that never both run, where the other version has only one.
//!
//! That is what merging conditions, or taking a statement out of every branch, does to the source.

use std::iter::zip;

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Pair, Role, Side};
use unfactor_resolve::{Resolver, Site};

use crate::Versions;
use crate::align::Alignment;
use crate::guard::{Guard, Guards};
use crate::program::{Op, Program, Step, StepId, StepKind, Value, ValueId};

/// Each attempt looks at every step and value, so a body gets only this many.
const MAX_ATTEMPTS: usize = 200;

/// What makes two steps alike.
type Key = fn(&Step<'_>) -> u64;

/// Returns whether it changed either program.
pub fn fuse<'a>(
    versions: &Versions<'a>,
    guards: &mut Guards,
    programs: &mut Pair<Program<'a>>,
) -> bool {
    let (mut attempts, mut is_changed) = (MAX_ATTEMPTS, false);
    let mut alignment = None;
    // One fusion may clear the way for another.
    loop {
        let mut fused = 0;
        for key in [(|step| step.shape) as Key, |step| step.label] {
            for side in Side::BOTH {
                let mut groups = surplus_groups(programs, side, key);
                for group in groups.iter_mut().filter(|group| group.steps[side.other()].len() > 1) {
                    let alignment =
                        alignment.get_or_insert_with(|| Alignment::new(programs, guards));
                    let guard = |of: Side, id: StepId| programs[of].steps[id].guard;
                    group.spare_matched(|of, id| alignment.share(guards, guard(of, id)));
                }
                let (program, resolver) = (&mut programs[side], &versions.resolvers[side]);
                let mut fuser = Fuser { program, resolver, guards, attempts: &mut attempts };
                fused += groups
                    .into_iter()
                    .map(|it| fuser.thin_out(&it.steps[side], it.surplus))
                    .sum::<usize>();
            }
            if fused > 0 {
                break;
            }
        }
        if fused == 0 {
            return is_changed;
        }
        is_changed = true;
    }
}

/// Like steps in order, of which one version has `surplus` fewer, but some.
struct Group {
    steps: Pair<Vec<StepId>>,
    surplus: usize,
}

impl Group {
    /// Leaves out the steps that run as often under their guard in both versions, for the surplus
    /// is among the others. It keeps all if that would leave nothing for the surplus to become.
    fn spare_matched(&mut self, mut guard_of: impl FnMut(Side, StepId) -> Guard) {
        let mut counts: FxHashMap<Guard, Pair<usize>> = FxHashMap::default();
        for side in Side::BOTH {
            for &id in &self.steps[side] {
                counts.entry(guard_of(side, id)).or_default()[side] += 1;
            }
        }
        let unmatched = Pair::from_fn(|side| {
            let steps = self.steps[side].iter().copied();
            steps.filter(|&id| !counts[&guard_of(side, id)].same(|count| count)).collect::<Vec<_>>()
        });
        if !unmatched.as_ref().either(Vec::is_empty) {
            self.steps = unmatched;
        }
    }
}

fn surplus_groups(programs: &Pair<Program<'_>>, side: Side, key: Key) -> Vec<Group> {
    let mut alike: FxHashMap<u64, Pair<Vec<StepId>>> = FxHashMap::default();
    for of in Side::BOTH {
        for (id, step) in programs[of].steps.iter().enumerate() {
            if step.kind == StepKind::Effect && !step.is_idle {
                alike.entry(key(step)).or_default()[of].push(id);
            }
        }
    }
    let group = |steps: Pair<Vec<StepId>>| {
        let (own, others) = (steps[side].len(), steps[side.other()].len());
        (own > others && others > 0).then(|| Group { steps, surplus: own - others })
    };
    let mut groups: Vec<_> = alike.into_values().filter_map(group).collect();
    groups.sort_by_key(|group| group.steps[side][0]);
    groups
}

/// Whether one call or assignment can take the values of two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Unlike,
    /// Unless the callee, which is out of sight, has overloads for them.
    Doubtful,
    Alike,
}

struct Fuser<'f, 'a> {
    program: &'f mut Program<'a>,
    resolver: &'f Resolver<'a>,
    guards: &'f mut Guards,
    attempts: &'f mut usize,
}

impl<'a> Fuser<'_, 'a> {
    /// Fuses neighbours in a group, and says how often.
    fn thin_out(&mut self, steps: &[StepId], surplus: usize) -> usize {
        let (mut last, mut fused) = (steps[0], 0);
        for &next in &steps[1..] {
            let kept = (fused < surplus).then(|| self.join(last, next)).flatten();
            fused += usize::from(kept.is_some());
            last = kept.unwrap_or(next);
        }
        fused
    }

    /// The step that now stands for both, if one can take the other's place.
    fn join(&mut self, first: StepId, second: StepId) -> Option<StepId> {
        let [one, other] = [first, second].map(|id| &self.program.steps[id]);
        let is_alike = (one.region, one.lambda, one.operands.len())
            == (other.region, other.lambda, other.operands.len())
            && !self.guards.meet(one.guard, other.guard);
        let sites = [one.origin, other.origin];
        let fit = if is_alike { self.fit(one.origin, other.origin) } else { Fit::Unlike };
        let is_alike = fit != Fit::Unlike;
        *self.attempts = self.attempts.checked_sub(usize::from(is_alike))?;
        let mut ways = [(first, second), (second, first)].into_iter().filter(|_| is_alike);
        let (gone, kept) = ways.find(|&(gone, kept)| self.slide(gone, kept))?;
        self.absorb(gone, kept);
        self.program.doubts.extend(sites.into_iter().filter(|_| fit == Fit::Doubtful));
        Some(kept)
    }

    /// A ternary has one type for both its values, which may convert them or choose an overload.
    fn fit(&self, one: Site<'a>, other: Site<'a>) -> Fit {
        let given =
            |site: Site<'a>| site.children_in(Role::Argument).chain(site.child(Role::Right));
        let has_known_target = |site: Site<'a>| {
            site.kind() == Kind::Assign || self.resolver.resolve(site).target.member().is_some()
        };
        let fit = |(own, others): (Site<'a>, Site<'a>)| {
            let types = Pair::new(own, others).map(|value| self.resolver.type_of(value));
            let is_number = types.as_ref().either(|it| it.iter().any(|it| it.rank().is_some()));
            let is_same_text = own.node.content_hash() == others.node.content_hash();
            match () {
                () if types.before == types.after && (types.before.is_some() || is_same_text) => {
                    Fit::Alike
                }
                () if is_number => Fit::Unlike,
                () if has_known_target(one) && has_known_target(other) => Fit::Alike,
                () => Fit::Doubtful,
            }
        };
        let of_kinds = if one.kind() == other.kind() { Fit::Alike } else { Fit::Unlike };
        zip(given(one), given(other)).map(fit).fold(of_kinds, Fit::min)
    }

    /// Whether any of the steps, tests aside, can run under a guard.
    fn runs_any(&mut self, mut steps: impl Iterator<Item = StepId>, guard: Guard) -> bool {
        steps.any(|id| {
            let step = &self.program.steps[id];
            !matches!(step.kind, StepKind::Test(_)) && self.guards.meet(step.guard, guard)
        })
    }

    /// Takes the reads that run between two steps along with the one that goes, so that they keep
    /// their order. It fails if that step, or one of them, would pass something that runs too.
    fn slide(&mut self, gone: StepId, kept: StepId) -> bool {
        let (first, second) = (gone.min(kept), gone.max(kept));
        let guard = self.program.steps[gone].guard;
        if self.runs_any(first + 1..second, guard) {
            return false;
        }
        let mut reads = Vec::new();
        for id in 0..self.program.values.len() {
            let Value { at, guard: own, ref effects, .. } = self.program.values[id];
            if effects.may_read() && first < at && at <= second && self.guards.meet(own, guard) {
                let passed = if gone < kept { at..kept + 1 } else { kept..at };
                if self.runs_any(passed, own) {
                    return false;
                }
                reads.push(id);
            }
        }
        let place = if gone < kept { kept + 1 } else { kept };
        reads.into_iter().for_each(|id| self.program.values[id].at = place);
        true
    }

    fn absorb(&mut self, gone: StepId, kept: StepId) {
        let [old, mut step] = [gone, kept].map(|id| self.program.steps[id].clone());
        step.operands = zip(&old.operands, &step.operands)
            .map(|(&one, &other)| self.choice(&step, [(old.guard, one), (step.guard, other)]))
            .collect();
        step.guard = self.guards.or(old.guard, step.guard);
        step.effects.add(&old.effects);
        step.fused.push(gone);
        step.fused.extend(old.fused);
        self.program.steps[kept] = step;
        let old = &mut self.program.steps[gone];
        (old.is_idle, old.guard) = (true, Guard::NEVER);
        let results = self.program.values.iter_mut().filter(|value| value.op == Op::Result(gone));
        results.for_each(|value| value.op = Op::Result(kept));
    }

    fn choice(&mut self, step: &Step<'a>, alternatives: [(Guard, ValueId); 2]) -> ValueId {
        let (guards, operands): (Vec<_>, Vec<_>) = alternatives.into_iter().unzip();
        let id = self.program.values.len();
        let like = &self.program.values[operands[0]];
        let choice = Value {
            op: Op::Choice(guards),
            label: 0,
            operands,
            origin: step.origin,
            reference: None,
            key: id as u64,
            effects: Default::default(),
            guard: step.guard,
            region: step.region,
            arithmetic: None,
            shown_as: None,
            ..*like
        };
        self.program.values.push(choice);
        id
    }
}
