//! Says what an operator sees of the objects that it is given, and when a variable holds a copy.

use unfactor_ir::{Kind, Node, Role};
use unfactor_resolve::Site;

use super::Evaluator;
use crate::program::ValueId;
use crate::{Effects, State, is_assigned};

impl<'a> Evaluator<'_, 'a> {
    /// Notes what a value reads of its operands, by printing, comparing or taking them apart.
    pub(super) fn looking_into(
        &mut self,
        value: ValueId,
        operands: impl IntoIterator<Item = Site<'a>>,
    ) -> ValueId {
        let mut effects = Effects::default();
        for operand in operands {
            match self.resolver().type_of(operand) {
                Some(known) => effects.add(&self.versions.looking_into(self.side, &known)),
                None if operand.node.binding().is_some_and(is_told_to_act) => {
                    effects.add(&Effects::reading(State::Contents));
                }
                None => {}
            }
        }
        if effects.may_read() { self.observing(value, effects) } else { value }
    }

    /// Whether `holder` gets a copy of a struct, and either it or the original is then changed.
    pub(super) fn copies(&self, holder: Site<'a>, source: Site<'a>) -> bool {
        let is_struct = |site: Site<'a>| self.resolver().is_struct(site);
        let is_tuple = || {
            let mut types = [Some(holder.node), source.node.binding()]
                .into_iter()
                .filter_map(|it| it?.type_text());
            types.any(|it| it.starts_with('(') && it.ends_with(')') && !it.contains("->"))
        };
        let is_changed = |name: Node<'a>| {
            let outer = |inner: &Node<'a>| {
                let is_inside = *inner == name || is_struct(source.at(*inner));
                inner.parent().filter(|_| inner.role() == Role::Receiver && is_inside)
            };
            std::iter::successors(outer(&name), outer).any(|part| match part.kind() {
                Kind::Call => self.versions.own_effects(self.side, source.at(part)).may_write(),
                _ => is_assigned(part),
            })
        };
        let is_original = |name: &Node<'a>| {
            name.kind() == Kind::Name
                && name.text() == source.text()
                && name.id() > source.node.id()
        };
        // A field or a pointer's target has other names, so any later write may be to it.
        let is_unnamed_write = |code: Node<'a>| {
            code.id() > source.node.id() && code.binding().is_none() && is_assigned(code)
        };
        let is_outlived = || {
            let mut code = source.member.node.subtree();
            holder.kind() == Kind::Local
                && match source.kind() {
                    Kind::This | Kind::Unary => code.any(is_unnamed_write),
                    _ => code.filter(is_original).any(is_changed),
                }
        };
        let is_stored = match source.kind() {
            Kind::Unary => source.text() == "*",
            Kind::Name | Kind::Select | Kind::Index | Kind::This => true,
            kind => matches!(kind, Kind::Cast | Kind::Conditional),
        };
        matches!(holder.kind(), Kind::Local | Kind::Parameter)
            && is_stored
            && (is_tuple() || is_struct(holder) || is_struct(source))
            && (holder.node.uses().any(is_changed) || is_outlived())
    }
}

/// Whether a variable is the receiver of a call that is a statement, and so holds no plain value.
fn is_told_to_act(variable: Node<'_>) -> bool {
    variable.uses().any(|name| {
        let statement = name.ancestors().nth(1).filter(|_| name.role() == Role::Receiver);
        statement.is_some_and(|statement| statement.kind() == Kind::Evaluate)
    })
}
