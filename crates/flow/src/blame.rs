//! Reports code that runs under another guard, blaming one inverted test if that explains it.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Pair, Side};
use unfactor_resolve::Site;

use crate::compare::Comparer;
use crate::guard::{Guard, Guards};
use crate::program::{StepKind, Value};
use crate::{Cause, Difference};

impl<'a> Comparer<'_, 'a> {
    pub fn blame(&mut self, guards: Pair<Guard>, sites: Pair<Option<Site<'a>>>) -> bool {
        if !self.is_recording {
            return false;
        }
        let supports = guards.map(|guard| self.guards.support(guard));
        let mut atoms: Vec<_> = supports.before.union(&supports.after).copied().collect();
        atoms.sort_unstable();
        self.work += atoms.len() * atoms.len();
        self.suspects.extend(&atoms);
        let inverts = |atom: &u32| {
            let flip = |guards: &mut Guards, other: u32| {
                let test = guards.atom(other);
                Some(if other == *atom { guards.not(test) } else { test })
            };
            self.guards.substitute(guards.after, &flip, &mut FxHashMap::default()) == guards.before
        };
        let inverted = atoms.into_iter().rev().find(inverts);
        let difference = match inverted.and_then(|atom| self.turned_test(atom)) {
            Some(negation) => negation.witnessed(sites),
            None => Difference::new(Cause::Condition, sites, true),
        };
        self.report(difference)
    }

    /// That the test of an atom is inverted, unless nobody wrote it, its operands changed their
    /// meaning, or code has merely gone to its other branch.
    fn turned_test(&mut self, atom: u32) -> Option<Difference<'a>> {
        let programs = self.programs;
        let is_it =
            |(old, _): &(usize, usize)| programs.before.steps[*old].kind == StepKind::Test(atom);
        let (old, new) = self.alignment.pairs().find(is_it)?;
        let steps = Pair::new(&programs.before.steps[old], &programs.after.steps[new]);
        // A test that is written twice may have been inverted once.
        let is_written_once = |side: Side| {
            let (values, test) = (&programs[side].values, steps[side].operands[0]);
            let is_use = |it: &&Value<'a>| {
                it.key == values[test].key && it.origin.kind() == values[test].origin.kind()
            };
            values.iter().filter(is_use).all(|it| it.origin == values[test].origin)
        };
        let is_unwritten = programs.before.is_outcome(steps.before.operands[0]);
        let is_steady =
            self.steady_atoms().contains(&atom) && Side::BOTH.into_iter().all(is_written_once);
        let is_rebound =
            self.edited.contains(&atom) && steps.same(|step| step.origin.node.content_hash());
        let negation = Difference::new(Cause::Negation, steps.map(|step| Some(step.origin)), true);
        let uses = Pair::from_fn(|side| Some(programs[side].place_of(steps[side])));
        (!is_unwritten && !is_steady && !is_rebound).then_some(Difference { uses, ..negation })
    }

    fn steady_atoms(&mut self) -> &FxHashSet<u32> {
        let known = self.steady.take().unwrap_or_else(|| {
            let mut steady = FxHashSet::default();
            for (old, new) in self.alignment.pairs().collect::<Vec<_>>() {
                let steps =
                    Pair::new(&self.programs.before.steps[old], &self.programs.after.steps[new]);
                let guards = steps.map(|step| self.share(step.guard));
                if steps.before.kind == StepKind::Effect && guards.same(|it| it) {
                    steady.insert(guards.before);
                }
            }
            steady.into_iter().flat_map(|guard| self.guards.support(guard)).collect()
        });
        self.steady.insert(known)
    }
}
