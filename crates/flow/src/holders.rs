//! How an object and the helper that took over some of its members reach each other.
//!
//! The two count as one object. The field that holds the helper then stands for its owner, and a
//! field of the helper for what the owner gave its constructor.

use unfactor_ir::{Class, Flags, Kind, Member, Node, Role, Side};
use unfactor_resolve::{Site, Target, bind_arguments};

use crate::{Versions, assigned_variable, is_assigned};

impl<'a> Versions<'a> {
    /// Whether members moved between `helper` and the other version of `owner`.
    fn took_members(&self, side: Side, helper: Class<'a>, owner: Class<'a>) -> bool {
        let origin = self.matching.class_counterpart(side, owner);
        self.moves[side]
            .get(&helper)
            .zip(origin)
            .is_some_and(|(ends, origin)| ends.contains(&origin))
    }

    /// The helper that `field`, of one version only, holds for its owner alone.
    pub(crate) fn helper_in(&self, side: Side, field: Member<'a>) -> Option<Class<'a>> {
        let held = |field: Member<'a>| self.resolvers[side].type_of(Site::of(field))?.class;
        let helper = held(field).filter(|helper| self.took_members(side, *helper, field.class))?;
        let mut fields = field.class.members_mentioning(helper.name());
        let has_rival = fields.any(|other| {
            other != field && other.kind() == Kind::Field && held(other) == Some(helper)
        });
        let is_own = self.matching.class_counterpart(side, helper).is_none()
            || field.has(Flags::READ_ONLY)
                && self.sole_value(side, field).is_some_and(|value| value.kind() == Kind::New);
        (is_own && !has_rival).then_some(helper)
    }

    /// Whether a step makes the helper, or keeps it. That may do no more than the owner did itself.
    pub(crate) fn sets_up_helper(&self, side: Side, step: Site<'a>) -> bool {
        let made = step.child(Role::Right).filter(|_| step.kind() == Kind::Assign).unwrap_or(step);
        let is_creation = made.kind() == Kind::New || made.file().profile().constructs_by_call;
        let class = || match self.resolvers[side].resolve(made).target {
            Target::Class(class) => Some(class),
            target => {
                target.member().filter(|it| it.kind() == Kind::Constructor).map(|it| it.class)
            }
        };
        is_creation
            && class().is_some_and(|helper| {
                self.matching.class_counterpart(side, helper).is_none()
                    && self.took_members(side, helper, step.class())
            })
    }

    /// What the owner gives for `field` of its helper: `this`, or a use of a fixed field of its own.
    pub(crate) fn handed_over(&self, side: Side, field: Member<'a>) -> Option<Site<'a>> {
        if field.has(Flags::STATIC) || !self.moves[side].contains_key(&field.class) {
            return None;
        }
        let resolver = &self.resolvers[side];
        let [constructor] = resolver.constructors(field.class)[..] else { return None };
        let parameter = match field.has(Flags::PRIMARY | Flags::READ_ONLY) {
            true => constructor.parameters().find(|parameter| parameter.text() == field.name())?,
            false => fixed_parameter(self.sole_value(side, field)?)?,
        };
        let [creation] = resolver.usages(constructor)?[..] else { return None };
        if !self.took_members(side, field.class, creation.class())
            || self.is_extended(side, field.class)
        {
            return None;
        }
        let bound = bind_arguments(creation.node, constructor)?;
        let given = *bound.iter().find(|slot| slot.parameter == parameter)?.values.first()?;
        self.as_owner_state(side, creation.at(given))
    }

    fn as_owner_state(&self, side: Side, given: Site<'a>) -> Option<Site<'a>> {
        let resolver = &self.resolvers[side];
        let is_fixed = |site: &Site<'a>| {
            site.child(Role::Receiver).is_none_or(|receiver| receiver.kind() == Kind::This)
                && resolver.resolve(*site).target.member().is_some_and(|field| {
                    field.kind() == Kind::Field
                        && field.has(Flags::READ_ONLY)
                        && field.node.child(Role::Accessor).is_none()
                })
        };
        match (given.kind(), fixed_parameter(given)) {
            _ if given.holder().inner_class().is_some() => None,
            (Kind::This, _) => Some(given).filter(|this| this.text().is_empty()),
            // The owner's constructor keeps the same value in a field of its own.
            (_, Some(parameter)) => {
                parameter.uses().filter_map(|name| assignment_target(given.at(name))).find(is_fixed)
            }
            (Kind::Name | Kind::Select, _) => Some(given).filter(is_fixed),
            _ => None,
        }
    }

    fn is_extended(&self, side: Side, class: Class<'a>) -> bool {
        let resolver = &self.resolvers[side];
        class.has(Flags::OVERRIDABLE)
            && resolver.files_mentioning(class.name()).is_none_or(|files| {
                let mut classes = files.into_iter().flat_map(|file| file.all_classes());
                classes.any(|other| other != class && resolver.is_subclass(other, class))
            })
    }

    /// The only value that a field ever gets, in its declaration or on every run of a constructor.
    fn sole_value(&self, side: Side, field: Member<'a>) -> Option<Site<'a>> {
        let resolver = &self.resolvers[side];
        let uses = match field.has(Flags::READ_ONLY) {
            true => {
                let constructors = resolver.constructors(field.class).into_iter();
                let is_it = |site: &Site<'a>| {
                    site.text() == field.name() && resolver.variable(*site) == Some(field.node)
                };
                constructors.flat_map(|made| Site::of(made).subtree()).filter(is_it).collect()
            }
            false => resolver.usages(field)?,
        };
        let is_written = |site: &Site<'a>| is_assigned(site.node);
        let writes: Vec<_> = uses.into_iter().filter(is_written).collect();
        match (Site::of(field).child(Role::Value), &writes[..]) {
            (Some(value), []) => Some(value),
            (None, [write]) => {
                let value = write.parent()?.child(Role::Right)?;
                assignment_target(value).map(|_| value)
            }
            _ => None,
        }
    }
}

/// The constructor's parameter that `name` reads, if nothing assigns it.
fn fixed_parameter(name: Site<'_>) -> Option<Node<'_>> {
    name.node.binding().filter(|variable| {
        variable.parent().is_some_and(|function| function.kind() == Kind::Constructor)
            && variable.uses().all(|name| assigned_variable(name).is_none())
    })
}

/// What `value` is assigned to, if a constructor does that outside all branches.
fn assignment_target(value: Site<'_>) -> Option<Site<'_>> {
    let assignment = value.parent().filter(|parent| parent.text() == "=")?;
    let path = [Kind::Assign, Kind::Evaluate, Kind::Block, Kind::Constructor];
    let is_sure = value.node.ancestors().map(Node::kind).take(path.len()).eq(path);
    assignment.child(Role::Left).filter(|_| is_sure && value.node.role() == Role::Right)
}
