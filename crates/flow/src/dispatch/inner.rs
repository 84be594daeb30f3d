//! Compares what the methods of anonymous and local classes override.

use unfactor_ir::{Member, Pair, Side};
use unfactor_resolve::Site;

use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// Whether a method of an anonymous or local class replaces a body in one version only.
    pub(crate) fn inner_dispatch_change(
        &self,
        side: Side,
        method: Member<'a>,
    ) -> Option<Difference<'a>> {
        let methods = Pair::oriented(side, method, self.counterpart(side, method)?);
        let above = Pair::from_fn(|side| self.resolvers[side].overridden(methods[side]));
        let is_lost = |side: Side, upper: &Member<'a>| {
            let forms = self.matching.member_counterparts(side, *upper);
            let was_seen = |form: &Member<'a>| {
                self.resolvers[side.other()].is_declared_below(methods[side.other()], form.class)
            };
            // Its calls follow a method that moves, to where the override is not.
            let has_moved = |form: &Member<'a>| {
                self.matching.class_counterpart(side, upper.class) != Some(form.class)
            };
            upper.body().is_some()
                && forms.iter().any(|form| was_seen(form) || has_moved(form))
                && !forms.iter().any(|form| above[side.other()].contains(form))
        };
        let lone = |side: Side| above[side].iter().copied().find(|upper| is_lost(side, upper));
        let (old, sites) = (lone(Side::Before), methods.map(Site::of));
        let new =
            old.map_or_else(|| lone(Side::After), |old| self.counterpart(Side::Before, old))?;
        let sites = Pair::new(old.map(|_| sites.before), Some(sites.after));
        let witness = Pair::new(old, Some(new)).map(|it| it.map(Site::of));
        Some(Difference::new(Cause::Override, sites, true).witnessed(witness))
    }
}
