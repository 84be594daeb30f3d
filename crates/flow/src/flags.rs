//! Finds the locals that steer a loop in one version, where the other jumps.

use unfactor_ir::{Kind, Node, Role, Side, Variable};
use unfactor_resolve::Site;

use crate::{Versions, is_assigned};

impl<'a> Versions<'a> {
    /// Whether a site reads or declares a local that only its version has, and that a loop sets to true or false.
    /// What it holds after the loop is not followed, so it never equals the jumps that replace it.
    pub(crate) fn is_lone_flag(&self, side: Side, name: Site<'a>) -> bool {
        let local = name.node.binding().unwrap_or(name.node);
        let sets_in_loop = |target: Node<'a>| {
            let value = target.parent().and_then(|assignment| assignment.child(Role::Right));
            value.is_some_and(|value| value.kind() == Kind::Bool)
                && target.ancestors().any(|outer| outer.kind().is_loop() && !outer.contains(local))
        };
        let variable = Variable { member: name.at(local).holder(), node: local };
        local.kind() == Kind::Local
            && local.uses().filter(|&it| is_assigned(it)).any(sets_in_loop)
            && self.matching.variable_counterparts(side, variable).is_empty()
    }
}
