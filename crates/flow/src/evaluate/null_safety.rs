//! Evaluates `a?.b` as a test of `a`, and `a.b` where that passes.

use unfactor_ir::{Flags, Kind, Role};
use unfactor_resolve::Site;

use super::Evaluator;
use super::places::Place;
use crate::program::{Op, ValueId};
use crate::written_operand;

impl<'a> Evaluator<'_, 'a> {
    /// The value of an expression that a null may skip. `None` for any other.
    pub(super) fn null_safe(&mut self, site: Site<'a>) -> Option<ValueId> {
        // `a?.b = c()` skips `c()` too.
        let accessed = written_operand(site.node).map_or(site, |target| site.at(target));
        if let Some(link) = self.untested_link(accessed) {
            let receiver = self.part(link, Role::Receiver);
            let null = self.apply(link, "", &[]);
            let test = self.equality(link, "==", receiver, null);
            let is_null = self.condition(test);
            self.tested.push((link.node, receiver));
            let value = self.either(site, is_null, |_| null, |this| this.expression(site));
            self.tested.pop();
            return Some(value);
        }
        if site.kind() == Kind::Call {
            return self.tested_receiver(site).map(|receiver| self.call(site, Some(receiver)));
        }
        self.tested_place(site).map(|place| self.read(site, &place))
    }

    /// The field or element that a `?.` or `?[]` reaches, once its receiver has passed the test.
    pub(super) fn tested_place(&mut self, site: Site<'a>) -> Option<Place<'a>> {
        let receiver = self.tested_receiver(site)?;
        if site.kind() == Kind::Select {
            return Some(Place::Field(receiver));
        }
        let indices = site.children_in(Role::Argument).map(|index| self.expression(index));
        Some(Place::Element(std::iter::once(receiver).chain(indices).collect()))
    }

    fn tested_receiver(&self, link: Site<'a>) -> Option<ValueId> {
        self.tested.iter().find(|(known, _)| *known == link.node).map(|&(_, receiver)| receiver)
    }

    /// The first `?.` that can skip `site`, of those whose receivers are still to be tested.
    fn untested_link(&self, site: Site<'a>) -> Option<Site<'a>> {
        let is_link =
            |site: &Site<'a>| matches!(site.kind(), Kind::Select | Kind::Index | Kind::Call);
        let earlier = |link: &Site<'a>| {
            link.child(Role::Receiver).filter(|it| is_link(it) && it.library().null_skips_chain)
        };
        let chain = std::iter::successors(Some(site).filter(is_link), earlier);
        chain
            .filter(|link| link.node.has(Flags::NULL_SAFE))
            .take_while(|link| self.tested.iter().all(|(known, _)| *known != link.node))
            .last()
    }

    /// Whether a value is null under some condition, as that of `a?.b` is.
    pub(super) fn may_be_skipped(&self, id: ValueId) -> bool {
        let value = &self.program.values[self.program.bare(id)];
        matches!(value.op, Op::Choice(_)) && value.operands.iter().any(|&one| self.is_null(one))
    }
}
