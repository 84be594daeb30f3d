//! Reads a flag that has the opposite meaning in the after version as it was meant before.

use unfactor_ir::{Member, Node, Role, Side};
use unfactor_resolve::Site;

use super::Evaluator;
use crate::guard::Guard;
use crate::program::ValueId;

impl<'a> Evaluator<'_, 'a> {
    /// A value on its way into or out of a declaration. Both versions test it, to have like steps.
    pub(super) fn through(&mut self, declared: Node<'a>, at: Site<'a>, value: ValueId) -> ValueId {
        if !self.reading.inverted.contains(&declared) {
            return value;
        }
        self.program.turned.push((declared, at.node));
        let holds = self.condition(value);
        let meant = if self.side == Side::After { self.guards.not(holds) } else { holds };
        self.truth_value(at, meant, &[value])
    }

    /// As [`Self::through`], for the member that a use names, if it is known.
    pub(super) fn through_member(
        &mut self,
        member: Option<Member<'a>>,
        at: Site<'a>,
        value: ValueId,
    ) -> ValueId {
        member.map_or(value, |member| self.through(member.node, at, value))
    }

    /// What the host gives. A flag without an initialiser starts as `false`.
    pub(super) fn through_host(&mut self, result: Option<ValueId>) -> Option<ValueId> {
        let (site, declared) = (Site::of(self.host), self.host.declaration().node);
        let is_stored = site.kind().is_field() && site.child(Role::Accessor).is_none();
        let starts_false = is_stored
            && self.reading.inverted.contains(&declared)
            && (result.is_some() || !self.versions.is_filled_at_once(self.side, self.host));
        let result =
            result.or_else(|| starts_false.then(|| self.truth_value(site, Guard::NEVER, &[])))?;
        Some(self.through(declared, site, result))
    }
}
