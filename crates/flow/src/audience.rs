//! Finds the members that run unasked for each object of their class, and that moved to where they
//! run for other objects.

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Pair, Role, Side, lists};
use unfactor_resolve::Site;

use crate::Versions;
use crate::marks::{annotation_name, is_published};

impl<'a> Versions<'a> {
    /// A class, of the after version, that has such a member in one version only.
    pub(crate) fn changed_audience(&self, members: Pair<Member<'a>>) -> Option<Class<'a>> {
        let homes = members.map(|member| member.class);
        if self.same_class(homes) || members.either(|member| member.inner_class().is_some()) {
            return None;
        }
        let is_published = members.map(is_published);
        let runs_unasked = |side: Side| self.runs_unasked(side, members[side]);
        let Some(upper) = Side::BOTH.into_iter().find(|&side| self.is_above(side, homes)) else {
            let left = self.matching.class_counterpart(Side::Before, homes.before)?;
            let counts = is_published.either(|it| it)
                || runs_unasked(Side::Before) && !self.are_one_object(members);
            return counts.then_some(left);
        };
        if !is_published.same(|it| it) {
            return Some(homes.after);
        }
        let heir = runs_unasked(upper).then(|| self.other_heir(upper, members[upper]))??;
        Pair::oriented(upper, Some(heir), self.matching.class_counterpart(upper, heir)).after
    }

    /// Whether a field went from an object to its helper, or back.
    fn are_one_object(&self, fields: Pair<Member<'a>>) -> bool {
        let is_in_helper = |side: Side| {
            let (helper, other) = (fields[side].class, fields[side.other()].class);
            let owner = self.matching.class_counterpart(side.other(), other);
            let members = owner.into_iter().flat_map(|it| it.members_mentioning(helper.name()));
            members
                .filter(|it| it.kind() == Kind::Field)
                .any(|it| self.helper_in(side, it) == Some(helper))
        };
        fields.before.kind() == Kind::Field && Side::BOTH.into_iter().any(is_in_helper)
    }

    /// Whether the class of `side` is a supertype of the other, in its own version.
    pub(crate) fn is_above(&self, side: Side, homes: Pair<Class<'a>>) -> bool {
        let inherits = |side: Side, lower: Option<Class<'a>>, upper: Option<Class<'a>>| {
            lower
                .zip(upper)
                .is_some_and(|(lower, upper)| self.resolvers[side].is_subclass(lower, upper))
        };
        let (other, counterpart) =
            (side.other(), |side| self.matching.class_counterpart(side, homes[side]));
        inherits(side, counterpart(other), Some(homes[side]))
            || inherits(other, Some(homes[other]), counterpart(side))
    }

    fn runs_unasked(&self, side: Side, member: Member<'a>) -> bool {
        match member.kind() {
            Kind::Method => {
                let handles = |mark: Site<'a>| {
                    lists(mark.library().handler_annotations, annotation_name(mark))
                };
                member.is_fixture()
                    || Site::of(member).children_in(Role::Annotation).any(handles)
                    || self.is_hook(side, member)
                    || member.has(Flags::OVERRIDES)
                        && self.resolvers[side].overridden(member).is_empty()
            }
            Kind::Initializer => !member.has(Flags::STATIC),
            Kind::Constructor => {
                let body = Site::of(member).child(Role::Body).filter(|_| member.accepts(0));
                body.is_some_and(|body| self.effects_in(side, body).may_write())
            }
            Kind::Field => {
                let value =
                    Site::of(member).child(Role::Value).filter(|_| !member.has(Flags::STATIC));
                value.is_some_and(|value| self.effects_in(side, value).may_write())
            }
            _ => false,
        }
    }

    /// A class of both versions that inherits a member, and has no form of it in the other version.
    fn other_heir(&self, side: Side, member: Member<'a>) -> Option<Class<'a>> {
        let (resolver, forms) =
            (&self.resolvers[side], self.matching.member_counterparts(side, member));
        let is_affected = |&class: &Class<'a>| {
            let inherits = member.kind() != Kind::Method
                || resolver.members(class, member.name()).contains(&member);
            let lacks_it = |there: Class<'a>| {
                forms
                    .iter()
                    .all(|form| !self.resolvers[side.other()].is_subclass(there, form.class))
            };
            let has_objects =
                |it: Class<'a>| !it.has(Flags::ABSTRACT) && it.flavor() != Flavor::Interface;
            let is_made = |there| {
                class != member.class
                    || has_objects(class) && has_objects(there)
                    || self.has_inner_heir(side, class, member)
            };
            let there = self.matching.class_counterpart(side, class);
            inherits && there.is_some_and(|there| is_made(there) && lacks_it(there))
        };
        self.with_heirs(side, member.class).into_iter().find(is_affected)
    }
}
