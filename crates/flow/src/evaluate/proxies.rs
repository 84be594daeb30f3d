//! Declares the locals that hold no value of their own: references, and those with a delegate.

use unfactor_ir::{Flags, Kind, Node, Role, hash_text, mix};
use unfactor_resolve::Site;

use super::{Evaluator, Storage};
use crate::captures::is_reference;
use crate::discovery::tells_name_to_delegate;
use crate::is_assigned;
use crate::program::{StepKind, ValueId};

pub(super) fn is_proxy(variable: Node<'_>) -> bool {
    variable.has(Flags::DELEGATED)
        || variable.kind() == Kind::Local && variable.has(Flags::BY_REFERENCE)
        || variable.child(Role::Value).is_some_and(is_reference)
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn declare_proxy(&mut self, variable: Site<'a>, target: ValueId) {
        let reference = variable.child(Role::Value).filter(|value| is_reference(value.node));
        let referred = reference.and_then(|reference| reference.child(Role::Operand));
        // A write through a reference to another local would go unseen.
        self.program.is_incomplete |= referred.is_some_and(|it| it.node.binding().is_some());
        let storage = match referred.filter(|it| self.is_fixed_element(variable, *it)) {
            Some(element) => {
                let operands = &self.program.values[self.program.bare(target)].operands;
                Storage::Element(element, operands.clone())
            }
            None => {
                let name = if tells_name_to_delegate(variable) { variable.text() } else { "" };
                let label = mix(hash_text("proxy"), hash_text(name));
                let step = self.step(StepKind::Effect, variable, label, vec![target]);
                Storage::Proxy(self.result(variable, step, 0))
            }
        };
        self.storage.push(storage);
        let slot = self.storage.len() - 1;
        self.frame().variables.insert(variable.node, slot);
    }

    /// Whether a reference is to an element of an array, and never comes to be to another.
    fn is_fixed_element(&self, variable: Site<'a>, referred: Site<'a>) -> bool {
        let array = referred.child(Role::Receiver).filter(|_| referred.kind() == Kind::Index);
        let is_redirected = |name: Node<'a>| {
            is_assigned(name)
                && name.parent().and_then(|it| it.child(Role::Right)).is_some_and(is_reference)
        };
        array.and_then(|array| self.resolver().type_of(array)).is_some_and(|known| known.is("[]"))
            && !variable.node.uses().any(is_redirected)
    }
}
