//! Says which nodes of two compared bodies are shown to be the same.

use rustc_hash::FxHashSet;
use unfactor_ir::{Kind, Node, Pair, Role, Side};

use crate::compare::Comparer;
use crate::program::{Op, Program, StepId, Support, ValueId};

impl<'a> Comparer<'_, 'a> {
    /// Marks the conditions that mean the same, and gives the values that feed a difference.
    fn settle_conditions(&mut self, side: Side) -> Vec<ValueId> {
        let (program, is_clean) = (&self.programs[side], self.differences.is_empty());
        let spelling = |program: &Program<'a>, value: ValueId| {
            let origin = program.values[value].origin;
            if matches!(origin.kind(), Kind::Binary | Kind::Unary) { origin.text() } else { "" }
        };
        // Beside an edit, a test may guard only code that has no counterpart, so that nothing checks
        // its sense. It must then be written as one of the other version's is.
        let other = &self.programs[side.other()];
        let written: FxHashSet<_> = other
            .conditions
            .iter()
            .map(|condition| (self.share(condition.holds), spelling(other, condition.value)))
            .collect();
        let mut doubtful = Vec::new();
        for condition in &program.conditions {
            let shared = self.share(condition.holds);
            let is_sound = is_clean || {
                let atoms = self.guards.support(shared);
                !shared.is_constant()
                    && written.contains(&(shared, spelling(program, condition.value)))
                    && self
                        .guards
                        .support(condition.holds)
                        .iter()
                        .all(|atom| self.alignment.is_shared(*atom))
                    && atoms.is_disjoint(&self.suspects)
                    && atoms.is_disjoint(&self.edited)
            };
            match is_sound {
                true => program.spread(vec![condition.value], &mut self.reached[side]),
                false => doubtful.push(condition.value),
            }
        }
        doubtful
    }

    /// For each value, whether it was compared or needs no comparing. `unused` are the shapes of the
    /// other version's values that nothing reached.
    fn same_values(&self, side: Side, doubtful: &[ValueId], unused: &FxHashSet<u64>) -> Vec<bool> {
        let (program, is_clean) = (&self.programs[side], self.differences.is_empty());
        let shapes: FxHashSet<_> =
            self.programs[side.other()].values.iter().map(|value| value.shape).collect();
        let mut used = vec![false; program.values.len()];
        let live = program
            .steps
            .iter()
            .filter(|step| !step.is_idle)
            .flat_map(|step| step.operands.clone());
        program.spread(live.chain(doubtful.iter().copied()).collect(), &mut used);
        let mut is_same = self.reached[side].clone();
        for (id, value) in program.values.iter().enumerate() {
            let is_dead = !used[id]
                || is_clean && shapes.contains(&value.shape) && !value.origin.kind().is_literal();
            is_same[id] |= match value.op {
                Op::Result(step) => self.has_partner(side, step),
                Op::Alias => is_clean || is_dead && is_same[value.operands[0]],
                Op::Choice(_) => is_clean || value.operands.iter().all(|&leaf| is_same[leaf]),
                _ if value.operands.is_empty()
                    && !value.origin.kind().is_literal()
                    && value.reference.is_none() =>
                {
                    is_clean || is_dead
                }
                _ => {
                    is_dead
                        && (side == Side::Before && is_clean
                            || unused.contains(&value.shape)
                            || used[id])
                }
            };
        }
        is_same
    }

    /// The new comparisons whose result nothing uses. Their tests pair whatever their sense, so only
    /// their text can show that they are as before.
    fn unused_comparisons(&self, side: Side) -> Vec<Node<'a>> {
        let comparisons = |side: Side| {
            let values = self.programs[side].values.iter().zip(&self.reached[side]);
            let truths = values.filter(|(value, _)| matches!(value.op, Op::Truth(_)));
            truths.map(|(value, reached)| (value.origin.node, *reached)).filter(|(node, _)| {
                node.kind() == Kind::Binary && !matches!(node.text(), "&&" | "||")
            })
        };
        let known: FxHashSet<_> =
            comparisons(side.other()).map(|(node, _)| node.content_hash()).collect();
        let used: FxHashSet<_> =
            comparisons(side).filter_map(|(node, reached)| reached.then_some(node)).collect();
        let is_new = |node: &Node<'a>| {
            side == Side::After && !used.contains(node) && !known.contains(&node.content_hash())
        };
        comparisons(side).map(|(node, _)| node).filter(is_new).collect()
    }

    /// The doubtful tests, the words that join them however their operands fared, and unused ones.
    fn unsure_nodes(&self, side: Side, doubtful: &[ValueId]) -> FxHashSet<Node<'a>> {
        let tests = doubtful.iter().map(|&id| self.programs[side].values[id].origin.node);
        let joins = |node: &Node<'a>| {
            matches!(node.kind(), Kind::Binary | Kind::Unary | Kind::Conditional)
                && node.role() != Role::Statement
        };
        let joints = tests.clone().filter_map(|test| test.parent().filter(joins));
        tests.chain(joints).chain(self.unused_comparisons(side)).collect()
    }

    fn has_partner(&self, side: Side, step: StepId) -> bool {
        self.alignment.partners[side][step].is_some() || self.programs[side].steps[step].is_idle
    }

    pub fn verified(&mut self) -> Pair<Vec<Node<'a>>> {
        let (programs, is_clean) = (self.programs, self.differences.is_empty());
        let doubtful = Pair::from_fn(|side| self.settle_conditions(side));
        let unused = Pair::from_fn(|side| {
            let values = programs[side].values.iter().zip(&self.reached[side]);
            values
                .filter(|(_, reached)| !**reached)
                .map(|(value, _)| value.shape)
                .collect::<FxHashSet<_>>()
        });
        let jumps = Pair::from_fn(|side| {
            let jumps = programs[side].supports.iter().filter_map(|&(node, support)| {
                if let Support::Jump(guard) = support { Some((node, guard)) } else { None }
            });
            jumps
                .map(|(node, guard)| (spelling_of(node), self.share(guard)))
                .collect::<FxHashSet<_>>()
        });
        Pair::from_fn(|side| {
            let program = &programs[side];
            let mut is_same = self.same_values(side, &doubtful[side], &unused[side.other()]);
            doubtful[side].iter().for_each(|&id| is_same[id] = false);
            let mut unsure = self.unsure_nodes(side, &doubtful[side]);
            // A new way to fail may be made of old parts, in another order.
            let attempts = program.values.iter().zip(&is_same).filter(|(value, same)| {
                is_clean
                    && !**same
                    && value.effects.throws
                    && matches!(value.origin.kind(), Kind::Binary | Kind::Call)
            });
            unsure.extend(attempts.flat_map(|(value, _)| value.origin.node.subtree()));
            let values = program
                .values
                .iter()
                .zip(&is_same)
                .filter(|(_, same)| **same)
                .map(|(value, _)| value.origin.node);
            let mut verified: Vec<_> = values.filter(|node| !node.kind().is_function()).collect();
            for &(node, support) in &program.supports {
                let holds = match support {
                    Support::Nothing => true,
                    Support::Value(value) => is_same[value],
                    Support::Step(step) => self.has_partner(side, step),
                    Support::Jump(guard) => {
                        is_clean || {
                            let shared = self.share(guard);
                            jumps[side.other()].contains(&(spelling_of(node), shared))
                                && self
                                    .guards
                                    .support(guard)
                                    .iter()
                                    .all(|atom| self.alignment.is_shared(*atom))
                        }
                    }
                };
                verified.extend(holds.then_some(node));
            }
            verified.retain(|node| !unsure.contains(node) && !self.misreads[side].contains(node));
            verified
        })
    }
}

/// Beside an edit, nothing checks where a jump goes, so it must be written as it was.
fn spelling_of(jump: Node<'_>) -> (Kind, &str) {
    (jump.kind(), jump.text())
}
