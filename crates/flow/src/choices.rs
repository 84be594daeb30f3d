//! Compares values that depend on conditions: wherever both can hold, they must be the same.

use unfactor_ir::{Pair, Side};

use crate::compare::Comparer;
use crate::guard::Guard;
use crate::program::{Op, ValueId};
use crate::{Cause, Difference};

/// An alternative of a choice. A truth value has been split into `true` and `false`.
#[derive(Clone, Copy)]
struct Leaf {
    guard: Guard,
    value: ValueId,
    truth: Option<bool>,
}

impl Comparer<'_, '_> {
    fn leaves(&mut self, side: Side, id: ValueId, guard: Guard, leaves: &mut Vec<Leaf>) {
        self.work += 1;
        if guard == Guard::NEVER || self.is_spent() {
            return;
        }
        let program = &self.programs[side];
        let value = &program.values[program.bare(id)];
        let Op::Choice(guards) = &value.op else {
            return leaves.push(Leaf { guard, value: id, truth: None });
        };
        self.reach(side, id);
        for (own, operand) in guards.iter().zip(&value.operands) {
            let own = self.share(*own);
            let guard = self.guards.and(guard, own);
            self.leaves(side, *operand, guard, leaves);
        }
    }

    /// Splits the leaves that are truth values, or were tested as such, into `true` and `false`.
    fn split(&mut self, side: Side, leaves: Vec<Leaf>) -> Vec<Leaf> {
        let (program, mut split) = (&self.programs[side], Vec::new());
        for leaf in leaves {
            let value = &program.values[program.bare(leaf.value)];
            let tested =
                program.atoms.get(&value.key).filter(|atom| self.alignment.is_shared(**atom));
            let holds = if let Op::Truth(holds) = value.op {
                Some(holds)
            } else {
                tested.map(|atom| self.guards.atom(*atom))
            };
            let Some(holds) = holds else {
                split.push(leaf);
                continue;
            };
            for (truth, holds) in [(true, holds), (false, self.guards.not(holds))] {
                let shared = self.share(holds);
                let guard = self.guards.and(leaf.guard, shared);
                split.extend((guard != Guard::NEVER).then_some(Leaf {
                    guard,
                    truth: Some(truth),
                    ..leaf
                }));
            }
        }
        split
    }

    pub fn same_choice(&mut self, ids: Pair<ValueId>, context: Guard) -> bool {
        let mut leaves = Pair::<Vec<Leaf>>::default();
        Side::BOTH
            .into_iter()
            .for_each(|side| self.leaves(side, ids[side], context, &mut leaves[side]));
        let is_truth = |side: Side| {
            leaves[side].iter().any(|leaf| {
                matches!(
                    self.programs[side].values[self.programs[side].bare(leaf.value)].op,
                    Op::Truth(_)
                )
            })
        };
        if Side::BOTH.into_iter().any(is_truth) {
            leaves = Pair::from_fn(|side| self.split(side, std::mem::take(&mut leaves[side])));
        }
        let mut open =
            leaves.as_ref().map(|leaves| leaves.iter().map(|leaf| leaf.guard).collect::<Vec<_>>());
        let mut rivals = Vec::new();
        for (old, before) in leaves.before.iter().enumerate() {
            for (new, after) in leaves.after.iter().enumerate() {
                self.work += 1;
                let (both, pair) =
                    (self.guards.and(before.guard, after.guard), Pair::new(*before, *after));
                if both == Guard::NEVER || self.is_spent() {
                    continue;
                } else if self.same_leaf(pair, both) {
                    if pair.both(|leaf| leaf.truth.is_none()) && self.is_recording {
                        self.same_value(pair.map(|leaf| leaf.value), both);
                    }
                    (open.before[old], open.after[new]) = (
                        self.guards.without(open.before[old], both),
                        self.guards.without(open.after[new], both),
                    );
                } else {
                    rivals.push((Pair::new(old, new), both));
                }
            }
        }
        for side in Side::BOTH {
            let settled = leaves[side].iter().filter(|leaf| {
                leaf.truth.is_some() && open[side].iter().all(|rest| *rest == Guard::NEVER)
            });
            settled.for_each(|leaf| self.reach_truth(side, leaf.value));
        }
        if open.as_ref().both(|open| open.iter().all(|rest| *rest == Guard::NEVER))
            || !self.is_recording
        {
            return open.both(|open| open.iter().all(|rest| *rest == Guard::NEVER));
        }
        self.explain_choice(ids, &leaves, &open, &rivals);
        false
    }

    fn same_leaf(&mut self, leaves: Pair<Leaf>, context: Guard) -> bool {
        match leaves.either(|leaf| leaf.truth.is_some()) {
            true => leaves.same(|leaf| leaf.truth),
            false => self.is_equal(leaves.map(|leaf| leaf.value), context),
        }
    }

    /// Marks a truth value, down to the tests, which are compared on their own.
    fn reach_truth(&mut self, side: Side, id: ValueId) {
        let program = &self.programs[side];
        let value = &program.values[program.bare(id)];
        let is_tested = |atom: &u32| self.alignment.is_shared(*atom);
        let is_known = match value.op {
            Op::Truth(holds) => self.guards.support(holds).iter().all(is_tested),
            _ => true,
        };
        if is_known && self.is_recording && !self.reached[side][id] {
            self.reach(side, id);
            value.operands.iter().for_each(|&operand| self.reach_truth(side, operand));
        }
    }

    fn explain_choice(
        &mut self,
        ids: Pair<ValueId>,
        leaves: &Pair<Vec<Leaf>>,
        open: &Pair<Vec<Guard>>,
        rivals: &[(Pair<usize>, Guard)],
    ) {
        for &(at, both) in rivals {
            let pair = Pair::from_fn(|side| leaves[side][at[side]]);
            if !Side::BOTH.iter().any(|&side| self.guards.meet(open[side][at[side]], both)) {
                continue;
            }
            let sites =
                Pair::from_fn(|side| Some(self.programs[side].values[pair[side].value].origin));
            let mut elsewhere = Pair::new(Guard::NEVER, Guard::NEVER);
            for side in Side::BOTH {
                for leaf in &leaves[side] {
                    let is_like = match side {
                        Side::Before => {
                            leaf.truth == pair.before.truth
                                && (leaf.truth.is_some() || leaf.value == pair.before.value)
                        }
                        Side::After => self.same_leaf(Pair::new(pair.before, *leaf), Guard::ALWAYS),
                    };
                    elsewhere[side] = if is_like {
                        self.guards.or(elsewhere[side], leaf.guard)
                    } else {
                        elsewhere[side]
                    };
                }
            }
            // A value that reads state differs wherever its surroundings do, so its looks must do.
            let stays = leaves.before.iter().any(|leaf| {
                let both = Pair::new(*leaf, pair.after);
                let code = |side: Side| self.programs[side].values[both[side].value].origin.node;
                let looks_alike =
                    both.same(|it| it.truth) && Pair::from_fn(code).same(|it| it.content_hash());
                looks_alike || self.same_leaf(both, Guard::ALWAYS)
            });
            if elsewhere.after != Guard::NEVER && stays {
                self.blame(elsewhere, sites);
            } else if pair.both(|leaf| leaf.truth.is_none()) {
                self.same_value(pair.map(|leaf| leaf.value), both);
            } else {
                let bare = Pair::from_fn(|side| self.programs[side].bare(pair[side].value));
                self.differ(pair.map(|leaf| leaf.value), bare);
            }
        }
        if self.differences.is_empty() {
            self.report(Difference::new(
                Cause::Condition,
                self.values(ids).map(|value| Some(value.origin)),
                true,
            ));
        }
    }
}
