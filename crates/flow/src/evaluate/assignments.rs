//! Evaluates assignments: plain, compound, parallel and discarding.

use unfactor_ir::{Flags, Kind, Role};
use unfactor_resolve::Site;

use super::Evaluator;
use super::places::Place;
use crate::program::{Support, ValueId};
use crate::{Effects, State, is_unused};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn assignment(&mut self, site: Site<'a>) -> ValueId {
        let (Some(left), Some(right)) = (site.child(Role::Left), site.child(Role::Right)) else {
            return self.opaque(site);
        };
        if is_discard(left) {
            let value = self.expression(right);
            self.support(left, Support::Value(value));
            // A read is discarded for what it sets off.
            let effects = &self.program.values[self.program.bare(value)].effects;
            if effects.throws || effects.may_read() || self.is_check(value) {
                self.check(site, value);
            }
            return self.alias(site, value);
        }
        if let Some(value) = self.parallel_assignment(site, left, right) {
            return value;
        }
        if let Some(parting) = self.parting(left, right).filter(|_| is_unused(site.node)) {
            let whole = self.stored(left, right);
            if self.take_apart(&parting, whole) {
                left.subtree().for_each(|part| self.support(part, Support::Nothing));
            } else {
                self.write(site, left, Place::Other, whole);
            }
            return self.alias(site, whole);
        }
        let place = self.place(left);
        let value = match site.text().strip_suffix('=').unwrap_or_default() {
            "" => self.stored(left, right),
            "??" => {
                let old = self.read(left, &place);
                return self.or_else(site, old, |this| {
                    let value = this.stored(left, right);
                    this.write(site, left, place, value);
                    value
                });
            }
            operator => {
                let (old, operand) = (self.read(left, &place), self.expression(right));
                let is_number =
                    self.resolver().type_of(left).is_some_and(|known| known.is_immutable());
                let is_fixed = self
                    .resolver()
                    .variable(left)
                    .is_none_or(|variable| variable.has(Flags::READ_ONLY));
                if site.library().has_properties
                    && !is_number
                    && is_fixed
                    && left.kind() != Kind::Index
                {
                    // It may change the object, or add a handler, rather than assign.
                    let effects = Effects { unknown: true, ..Effects::writing(State::Contents) };
                    let label = self.label_in_mode(site, site.text());
                    return self.effect(site, label, vec![old, operand], effects);
                }
                let result = self.operation(site, operator, old, operand);
                self.narrowed(site, left, result)
            }
        };
        self.write(site, left, place, value);
        self.alias(site, value)
    }

    /// The statement `(a, b) = (c, d)`, which finds its places, then its values, and then assigns.
    fn parallel_assignment(
        &mut self,
        site: Site<'a>,
        left: Site<'a>,
        right: Site<'a>,
    ) -> Option<ValueId> {
        let is_place = |it: Site<'a>| {
            matches!(it.kind(), Kind::Name | Kind::Select | Kind::Index) && !is_discard(it)
        };
        let is_parallel =
            [left, right].iter().all(|it| (it.kind(), it.text()) == (Kind::List, "("))
                && left.children().count() == right.children().count()
                && left.children().all(is_place)
                && site.parent()?.kind() == Kind::Evaluate;
        let pairs = is_parallel.then(|| left.children().zip(right.children()))?;
        let places: Vec<_> = left.children().map(|target| self.place(target)).collect();
        let values: Vec<_> = pairs.map(|(target, source)| self.stored(target, source)).collect();
        for ((target, place), &value) in left.children().zip(places).zip(&values) {
            self.write(site, target, place, value);
        }
        [left, right].into_iter().for_each(|list| self.support(list, Support::Nothing));
        Some(self.alias(site, *values.last()?))
    }
}

/// Whether it is the `_` that takes a value and keeps none.
pub(super) fn is_discard(target: Site<'_>) -> bool {
    (target.kind(), target.text()) == (Kind::Name, "_")
        && target.node.binding().is_none()
        && target.class().members_named("_").next().is_none()
}
