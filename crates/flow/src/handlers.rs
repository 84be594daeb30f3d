//! Finds the handlers that some code can do without, since it throws nothing that they catch.

use unfactor_ir::{Kind, Pair, Role, Side, lists, type_text};
use unfactor_resolve::Site;

use crate::Scope;
use crate::compare::Comparer;
use crate::guard::Guard;
use crate::program::{Op, StepId, StepKind};

impl Comparer<'_, '_> {
    /// Whether the `try` that starts at `start` in `side` is idle for code that runs in the
    /// constructs `outside` of the other version. That version compiles with nothing there to catch
    /// or declare a checked exception, so the code throws none.
    pub fn is_idle_handler(&self, side: Side, start: StepId, outside: &[StepId]) -> bool {
        let (attempt, other) =
            (self.programs[side].steps[start].origin, &self.programs[side.other()]);
        let is_checked = |catch: Site<'_>| {
            let caught = catch.child(Role::Variable).and_then(|variable| variable.node.type_text());
            let known = catch.library().checked_exceptions;
            caught.is_some_and(|all| {
                all.split('|').all(|one| lists(known, type_text::simple(one.trim())))
            })
        };
        let may_catch = |step: &StepId| {
            matches!(other.steps[*step].kind, StepKind::Open(Scope::Handler | Scope::Lambda))
        };
        let host = other.values[0].origin;
        attempt.kind() == Kind::Try
            && attempt.child(Role::Finally).is_none()
            && attempt.children_in(Role::Catch).all(is_checked)
            && self.alignment.partners[side][start].is_some()
            && !other.is_fragment
            && matches!(host.kind(), Kind::Method | Kind::Constructor)
            && host.child(Role::Throws).is_none()
            && !outside.iter().any(may_catch)
    }

    /// A step's guard without the outcomes of the idle handlers that its partner runs ahead of.
    pub fn guard_before_handlers(&mut self, side: Side, steps: Pair<StepId>) -> Guard {
        let chains = Pair::from_fn(|side| {
            self.programs[side].running_in(self.programs[side].steps[steps[side]].region)
        });
        let program = &self.programs[side];
        let is_ahead = |start: StepId| {
            chains[side].contains(&start)
                && self.alignment.partners[side][start]
                    .is_some_and(|there| steps[side.other()] < there)
                && self.is_idle_handler(side, start, &chains[side.other()])
        };
        let outcomes = program.steps[..steps[side]].iter().filter_map(|step| match step.kind {
            StepKind::Test(atom) => match program.values[step.operands[0]].op {
                Op::Result(start) if is_ahead(start) => Some(atom),
                _ => None,
            },
            _ => None,
        });
        let outcomes: Vec<_> = outcomes.collect();
        let guard = self.guards.forget(program.steps[steps[side]].guard, &outcomes);
        self.share(guard)
    }
}
