//! Says what an operator sees of the objects that it is given.

use unfactor_ir::{Kind, Node, Role};
use unfactor_resolve::Site;

use super::Evaluator;
use crate::program::ValueId;
use crate::{Effects, State};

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
}

/// Whether a variable is the receiver of a call that is a statement, and so holds no plain value.
fn is_told_to_act(variable: Node<'_>) -> bool {
    variable.uses().any(|name| {
        let statement = name.ancestors().nth(1).filter(|_| name.role() == Role::Receiver);
        statement.is_some_and(|statement| statement.kind() == Kind::Evaluate)
    })
}
