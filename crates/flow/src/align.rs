//! Pairs the steps of two programs. It is a guess, which the comparison then checks.

use imara_diff::{Algorithm, Diff, InternedInput};
use rustc_hash::FxHashMap;
use unfactor_ir::{Pair, Side, mix};

use crate::facts::{Fact, implications};
use crate::guard::{Guard, Guards};
use crate::program::{Program, Step, StepId, StepKind};

#[derive(Default)]
pub struct Alignment {
    pub partners: Pair<Vec<Option<StepId>>>,
    /// For each atom with a counterpart, the before version's atom.
    atoms: FxHashMap<u32, u32>,
    /// What follows from each of those for the others.
    implied: FxHashMap<u32, Vec<(u32, bool)>>,
    shared: FxHashMap<Guard, Guard>,
}

/// Whether a step is a test or a construct, which other steps run under.
fn is_frame(step: &Step<'_>) -> bool {
    matches!(step.kind, StepKind::Test(_) | StepKind::Open(_))
}

impl Alignment {
    pub fn new(programs: &Pair<Program<'_>>, guards: &mut Guards) -> Self {
        let partners = programs.as_ref().map(|program| vec![None; program.steps.len()]);
        let mut alignment = Alignment { partners, ..Alignment::default() };
        // Guards can be compared only once the tests are paired, so the rest is paired again then.
        alignment.pair_all(programs);
        for side in Side::BOTH {
            for (step, partner) in programs[side].steps.iter().zip(&mut alignment.partners[side]) {
                *partner = partner.filter(|_| is_frame(step));
            }
        }
        alignment.share_atoms(programs);
        alignment.uncross_frames(programs, guards);
        let guarded = programs.as_ref().map(|program| {
            program
                .steps
                .iter()
                .map(|step| alignment.share(guards, step.guard).id())
                .collect::<Vec<_>>()
        });
        let key = |side: Side, id: StepId| {
            Some(mix(programs[side].steps[id].shape, guarded[side][id]))
                .filter(|_| !is_frame(&programs[side].steps[id]))
        };
        alignment.pair_in_order(programs, &key);
        alignment.pair_anywhere(programs, &key);
        let key = |side: Side, id: StepId| {
            Some(programs[side].steps[id].shape).filter(|_| !is_frame(&programs[side].steps[id]))
        };
        alignment.pair_in_order(programs, &key);
        let key = |side: Side, id: StepId| {
            Some(mix(programs[side].steps[id].label, guarded[side][id]))
                .filter(|_| !is_frame(&programs[side].steps[id]))
        };
        alignment.pair_in_order(programs, &key);
        let frames = alignment.partners.clone();
        alignment.pair_all(programs);
        for side in Side::BOTH {
            (0..frames[side].len())
                .filter(|&id| is_frame(&programs[side].steps[id]))
                .for_each(|id| alignment.partners[side][id] = frames[side][id]);
        }
        alignment
    }

    fn share_atoms(&mut self, programs: &Pair<Program<'_>>) {
        let atoms = self.pairs().filter_map(|(old, new)| {
            match (programs.before.steps[old].kind, programs.after.steps[new].kind) {
                (StepKind::Test(old), StepKind::Test(new)) => Some([(old, old), (new, old)]),
                _ => None,
            }
        });
        (self.atoms, self.shared) = (atoms.flatten().collect(), FxHashMap::default());
        let facts = programs.as_ref().map(|program| program.facts.iter());
        let shared = |fact: &Fact| Some(Fact { atom: *self.atoms.get(&fact.atom)?, ..*fact });
        let of_after = facts.after.filter_map(shared).map(|it| Fact { subject: !it.subject, ..it });
        self.implied = implications(facts.before.filter_map(shared).chain(of_after));
    }

    /// Where two branches changed places, the order misleads about the tests and constructs that
    /// both have. Each takes the look-alike under its own guard instead, the outer ones first.
    fn uncross_frames(&mut self, programs: &Pair<Program<'_>>, guards: &mut Guards) {
        /// Each exchange costs a pass over the pairs.
        const MOST_TRIED: usize = 200;
        let Pair { before, after } = programs.as_ref().map(|program| &program.steps);
        let mut tried = 0;
        for (old, step) in before.iter().enumerate() {
            let Some(new) = self.partners.before[old] else { continue };
            let [own, other] = [step, &after[new]].map(|it| self.share(guards, it.guard));
            if guards.meet(own, other) || tried == MOST_TRIED {
                continue;
            }
            tried += 1;
            let rival = after.iter().enumerate().position(|(id, rival)| {
                (rival.shape, rival.is_idle, is_frame(rival)) == (step.shape, false, true)
                    && self.partners.after[id].is_none_or(|partner| partner > old)
                    && self.share(guards, rival.guard) == own
            });
            if let Some(rival) = rival {
                match self.partners.after[rival] {
                    Some(displaced) => self.link(displaced, new),
                    None => self.partners.after[new] = None,
                }
                self.link(old, rival);
                self.share_atoms(programs);
            }
        }
    }

    fn pair_all(&mut self, programs: &Pair<Program<'_>>) {
        let shape = |side: Side, id: StepId| Some(programs[side].steps[id].shape);
        self.pair_in_order(programs, &shape);
        self.pair_anywhere(programs, &shape);
        self.pair_neighbours(programs, |old, new| old.label == new.label);
        self.pair_in_order(programs, &|side, id| Some(programs[side].steps[id].label));
        self.pair_neighbours(programs, |old, new| {
            matches!((old.kind, new.kind), (StepKind::Test(_), StepKind::Test(_)))
                || old.kind == new.kind && old.origin.kind() == new.origin.kind()
        });
    }

    pub fn pairs(&self) -> impl Iterator<Item = (StepId, StepId)> {
        self.partners.before.iter().enumerate().filter_map(|(old, new)| Some((old, (*new)?)))
    }

    pub fn is_shared(&self, atom: u32) -> bool {
        self.atoms.contains_key(&atom)
    }

    /// A guard in terms of the tests that both versions have. Each test takes along what it implies,
    /// so that guards which differ only in impossible cases come out equal.
    pub fn share(&mut self, guards: &mut Guards, guard: Guard) -> Guard {
        let test = |guards: &mut Guards, own: u32| {
            let atom = *self.atoms.get(&own)?;
            let mut holds = guards.atom(atom);
            for &(other, truth) in self.implied.get(&atom).into_iter().flatten() {
                let other = guards.atom(other);
                holds = if truth { guards.and(holds, other) } else { guards.without(holds, other) };
            }
            Some(holds)
        };
        guards.substitute(guard, &test, &mut self.shared)
    }

    fn link(&mut self, old: StepId, new: StepId) {
        (self.partners.before[old], self.partners.after[new]) = (Some(new), Some(old));
    }

    fn free(
        &self,
        programs: &Pair<Program<'_>>,
        key: &dyn Fn(Side, StepId) -> Option<u64>,
    ) -> Pair<Vec<(StepId, u64)>> {
        Pair::from_fn(|side| {
            let steps = &programs[side].steps;
            let free = (0..steps.len())
                .filter(|&id| self.partners[side][id].is_none() && !steps[id].is_idle);
            free.filter_map(|id| Some((id, key(side, id)?))).collect()
        })
    }

    fn pair_in_order(
        &mut self,
        programs: &Pair<Program<'_>>,
        key: &dyn Fn(Side, StepId) -> Option<u64>,
    ) {
        let free = self.free(programs, key);
        if free.as_ref().either(Vec::is_empty) {
            return;
        }
        let mut input = InternedInput::default();
        input.update_before(free.before.iter().map(|(_, key)| *key));
        input.update_after(free.after.iter().map(|(_, key)| *key));
        let diff = Diff::compute(Algorithm::Myers, &input);
        let kept = (0..free.before.len()).filter(|&at| !diff.is_removed(at as u32));
        for (old, new) in kept.zip((0..free.after.len()).filter(|&at| !diff.is_added(at as u32))) {
            self.link(free.before[old].0, free.after[new].0);
        }
    }

    fn pair_anywhere(
        &mut self,
        programs: &Pair<Program<'_>>,
        key: &dyn Fn(Side, StepId) -> Option<u64>,
    ) {
        let free = self.free(programs, key);
        let mut waiting: FxHashMap<u64, Vec<StepId>> = FxHashMap::default();
        free.after.iter().rev().for_each(|(id, key)| waiting.entry(*key).or_default().push(*id));
        for (old, key) in free.before {
            if let Some(new) = waiting.get_mut(&key).and_then(Vec::pop) {
                self.link(old, new);
            }
        }
    }

    /// Pairs steps that follow the same pair, before the next one.
    fn pair_neighbours(
        &mut self,
        programs: &Pair<Program<'_>>,
        fits: impl Fn(&Step<'_>, &Step<'_>) -> bool,
    ) {
        let mut next = 0;
        for (old, step) in
            programs.before.steps.iter().enumerate().filter(|(_, step)| !step.is_idle)
        {
            let steps = &programs.after.steps;
            let mut gap = (next..steps.len()).take_while(|&new| self.partners.after[new].is_none());
            let found = self.partners.before[old]
                .or_else(|| gap.find(|&new| !steps[new].is_idle && fits(step, &steps[new])));
            if let Some(new) = found {
                self.link(old, new);
                next = new + 1;
            }
        }
    }
}
