//! Reads `b == true` and its like as the truth of `b`, where the types allow it.

use unfactor_ir::{Kind, Role};
use unfactor_resolve::{Site, Target};

use super::Evaluator;
use crate::guard::Guard;
use crate::program::{Op, ValueId};

/// The values that a declaration lets a truth value have.
#[derive(Clone, Copy, PartialEq)]
enum Range {
    TrueOrFalse,
    AlsoNull,
}

impl<'a> Evaluator<'_, 'a> {
    /// Where two values are equal, if one is `true` or `false` and the other is known to be a truth
    /// value or null.
    pub(super) fn equal_truths(&mut self, site: Site<'a>, sides: [ValueId; 2]) -> Option<Guard> {
        if unboxes_for_literal(site) {
            let [left, right] = sides.map(|side| self.truth(side));
            let differs = self.guards.not(right);
            return Some(self.guards.choose(left, right, differs));
        }
        let literal = |id: ValueId| match self.bare_value(id).op {
            Op::Truth(holds) if holds.is_constant() => Some(holds == Guard::ALWAYS),
            _ => None,
        };
        let [left, right] = sides;
        let (subject, wanted) = match literal(right) {
            Some(wanted) => (left, wanted),
            None => (right, literal(left)?),
        };
        let is_told = !site.library().boxes_numbers && self.is_truth_or_null(subject);
        is_told.then(|| self.has_truth(site, subject, wanted))
    }

    fn has_truth(&mut self, site: Site<'a>, subject: ValueId, wanted: bool) -> Guard {
        let bare = self.program.bare(subject);
        let is_present = match (self.range_of(subject), self.program.values[bare].op.clone()) {
            _ if self.is_null(subject) => return Guard::NEVER,
            (Some(Range::TrueOrFalse), _) => Guard::ALWAYS,
            (_, Op::Choice(guards)) if self.is_skipped_truth(bare) => {
                let test = |this: &mut Self, case| this.has_truth(site, case, wanted);
                return self.over_choice(bare, &guards, test);
            }
            _ => {
                let test = self.null_test(site, subject);
                let is_null = self.condition(test);
                self.guards.not(is_null)
            }
        };
        let holds = self.under(is_present, |this| this.condition(subject)).1;
        let holds = holds.unwrap_or(Guard::NEVER);
        if wanted {
            self.guards.and(is_present, holds)
        } else {
            self.guards.without(is_present, holds)
        }
    }

    pub(super) fn is_true_or_false(&self, id: ValueId) -> bool {
        self.range_of(id) == Some(Range::TrueOrFalse)
    }

    fn is_truth_or_null(&self, id: ValueId) -> bool {
        self.range_of(id).is_some() || self.is_skipped_truth(self.program.bare(id))
    }

    /// Whether a value chooses between null and truth values, as `a?.ok` does.
    fn is_skipped_truth(&self, bare: ValueId) -> bool {
        let value = &self.program.values[bare];
        let is_known = |&case: &ValueId| self.is_null(case) || self.range_of(case).is_some();
        matches!(value.op, Op::Choice(_)) && value.operands.iter().all(is_known)
    }

    /// Only a written type counts, since an inferred one may have lost its null.
    fn range_of(&self, id: ValueId) -> Option<Range> {
        let op = &self.bare_value(id).op;
        if matches!(op, Op::Truth(_)) {
            return Some(Range::TrueOrFalse);
        }
        let origin = self.program.values[id].origin;
        let is_skipped = matches!(op, Op::Choice(_)) && origin.child(Role::Receiver).is_some();
        let is_use = matches!(origin.kind(), Kind::Name | Kind::Select | Kind::Call);
        // Under a mask, a value's origin is not the code that it comes from.
        if self.mask.is_some() || is_skipped || !is_use {
            return None;
        }
        let declared =
            |declaration: Site<'a>| self.resolver().type_of(declaration.child(Role::Type)?);
        let written = match self.resolver().resolve(origin).target {
            _ if let Some(borrowed) = self.resolver().assumed_type(origin) => borrowed,
            Target::Variable(variable) if origin.kind() == Kind::Name => {
                declared(origin.at(variable))?
            }
            Target::Member(member) => declared(Site::of(member))?,
            _ => {
                let calls = self.resolver().library_call(origin)?;
                return (calls.returns == "boolean").then_some(Range::TrueOrFalse);
            }
        };
        let range = if written.nullable { Range::AlsoNull } else { Range::TrueOrFalse };
        written.is("boolean").then_some(range)
    }
}

/// Whether it is `b == true` or its like, where a null `b` would fail as it does in a test.
fn unboxes_for_literal(site: Site<'_>) -> bool {
    site.kind() == Kind::Binary
        && site.library().boxes_numbers
        && site.node.children().any(|side| side.kind() == Kind::Bool)
}
