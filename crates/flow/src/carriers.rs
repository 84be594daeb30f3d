//! Finds what carries a value in one version only, and is not seen through: a flag in place of a
//! jump, or an object or tuple in place of its parts. It always differs, and so shows no change.

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, Variable};
use unfactor_resolve::Site;

use crate::{Versions, assigned_variable, is_assigned};

impl<'a> Versions<'a> {
    /// Whether one of two values, which `sites` compute, comes out of a carrier.
    pub(crate) fn is_carried_in_one(&self, sites: Pair<Site<'a>>) -> bool {
        let is_carried = |side: Side| {
            self.is_lone_flag(side, sites[side]) || self.is_part_of_lone_class(side, sites[side])
        };
        Side::BOTH.into_iter().any(is_carried) || !sites.same(is_component)
    }

    /// Whether a name is that of a constant or fixed field of a class that only its version has.
    /// Its value was put there on purpose, and may well be what the name meant in the other.
    pub(crate) fn is_filled_carrier(&self, side: Side, name: Site<'a>) -> bool {
        let is_fixed =
            |field: Member<'a>| field.has(Flags::READ_ONLY) || field.kind() == Kind::EnumConstant;
        self.is_part_of_lone_class(side, name)
            && self.resolvers[side].resolve(name).target.member().is_some_and(is_fixed)
    }

    /// Whether a step that the other version lacks sets up a carrier.
    pub(crate) fn makes_carrier(&self, side: Side, step: Site<'a>) -> bool {
        is_tuple(step.node.child(Role::Left).unwrap_or(step.node))
            || self.is_lone_flag(side, step)
            || self.sets_up_helper(side, step)
            || self.is_part_of_lone_class(side, step) && !is_thrown(step.node)
    }

    /// Whether it reads a field of a class that only its version has, or makes an object of it.
    fn is_part_of_lone_class(&self, side: Side, site: Site<'a>) -> bool {
        let is_reference =
            matches!(site.kind(), Kind::Name | Kind::Select | Kind::Call | Kind::New);
        let member =
            is_reference.then(|| self.resolvers[side].resolve(site).target.member()).flatten();
        member.is_some_and(|member| {
            (member.kind().is_field() || member.kind() == Kind::Constructor)
                && self.matching.is_changed(side, member.file())
                && self.matching.class_counterpart(side, member.class).is_none()
                && self.counterpart(side, member).is_none()
        })
    }

    /// Whether it reads or declares a local that only its version has, and that a loop sets to
    /// true or false.
    fn is_lone_flag(&self, side: Side, name: Site<'a>) -> bool {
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

/// Whether it is one of the variables among which a value is taken apart.
fn is_component(site: Site<'_>) -> bool {
    let is_target = site.kind() == Kind::Local || assigned_variable(site.node).is_some();
    is_target
        && (site.node.parent().is_some_and(is_tuple)
            || site.node.children_in(Role::Modifier).any(|it| it.has(Flags::IMPLICIT)))
}

/// Whether it lists values, or the variables that take them.
fn is_tuple(node: Node<'_>) -> bool {
    match node.kind() {
        Kind::List => node.text() == "(",
        kind => {
            kind == Kind::Opaque
                && node.children().filter(|it| it.kind() == Kind::Local).count() > 1
        }
    }
}

fn is_thrown(value: Node<'_>) -> bool {
    value.parent().is_some_and(|parent| parent.kind() == Kind::Throw)
}
