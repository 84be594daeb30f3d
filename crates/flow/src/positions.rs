//! Finds the parameters and fields that changed places where their places are what counts.

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, lists, type_text};
use unfactor_resolve::Site;

use crate::signature::Slot;
use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// For each parameter that stays, in the old order, its new place.
    fn new_places(&self, members: Pair<Member<'a>>) -> Vec<usize> {
        if members.either(|member| member.parameters().count() < 2) {
            return Vec::new();
        }
        let kept = self
            .slots(members)
            .into_iter()
            .filter_map(|slots| slots.map(Option::flatten).transpose());
        kept.filter_map(|kept| members.after.parameters().position(|new| new == kept.after))
            .collect()
    }

    pub(crate) fn reorders_parameters(&self, members: Pair<Member<'a>>) -> bool {
        !self.new_places(members).is_sorted()
    }

    /// Whether a method that is passed as a value takes its parameters in another order, or one
    /// that it needs a call to fill.
    pub(crate) fn refers_to_other_inputs(&self, references: Pair<Site<'a>>) -> bool {
        let method = |side: Side| {
            let is_value = !matches!(references[side].kind(), Kind::Call | Kind::New);
            self.resolvers[side].resolve(references[side]).target.member().filter(|_| is_value)
        };
        Pair::from_fn(method)
            .transpose()
            .is_some_and(|methods| self.reorders_inputs(methods) || self.relies_on_callers(methods))
    }

    /// As [`Versions::reorders_parameters`], with the receiver as the first of them.
    fn reorders_inputs(&self, methods: Pair<Member<'a>>) -> bool {
        let place =
            |side: Side, slot: Slot<'a>| methods[side].parameters().position(|it| Some(it) == slot);
        let kept = self.slots(methods).into_iter().filter_map(Pair::transpose);
        let mut places: Vec<_> =
            kept.map(|it| (place(Side::Before, it.before), place(Side::After, it.after))).collect();
        places.sort_unstable();
        !places.is_sorted_by_key(|it| it.1)
    }

    /// Whether parameters changed places, though not for all that call or implement their method.
    pub(crate) fn strands_arguments(&self, members: Pair<Member<'a>>) -> bool {
        let (places, method, resolver) =
            (self.new_places(members), members.after, &self.resolvers.after);
        if self.misleads_old_calls(members) && self.may_have_unseen_calls(method) {
            return true;
        } else if places.is_sorted() {
            return false;
        }
        // With other types in those places, whatever did not follow would not compile.
        let looks_alike = members.before.parameter_types().eq(members.after.parameter_types());
        let may_implement_foreign = || {
            method.kind() == Kind::Method
                && method.node.visibility() == Some("public")
                && !method.has(Flags::STATIC)
                && !resolver.foreign_supertypes(method.class).is_empty()
        };
        let has_stayed = |relative: &Member<'a>| {
            let old = self.counterpart(Side::After, *relative);
            old.is_some_and(|old| self.new_places(Pair::new(old, *relative)).is_sorted())
        };
        let strands_relative = || {
            resolver.overridden(method).iter().any(has_stayed)
                || resolver.overriders(method).is_none_or(|below| below.iter().any(has_stayed))
        };
        method.has(Flags::PRIMARY) && method.class.has_components()
            || looks_alike
                && (may_be_lambda(method) || may_implement_foreign() || strands_relative())
    }

    /// Whether a call that was written for the old parameters may compile, and fill other ones.
    fn misleads_old_calls(&self, members: Pair<Member<'a>>) -> bool {
        let parameters = members.map(|it| it.parameters().collect::<Vec<_>>());
        if !members.same(Member::name) || parameters.as_ref().both(|all| all.len() < 2) {
            return false;
        }
        let takes_old_calls = parameters.after.iter().any(|it| it.has(Flags::VARIADIC))
            || members.after.accepts(parameters.before.len())
                && parameters
                    .before
                    .iter()
                    .zip(&parameters.after)
                    .all(|(old, new)| old.type_text() == new.type_text());
        let has_names = members.after.file().profile().library.has_named_arguments;
        let mut kept =
            self.slots(members).into_iter().filter_map(|it| it.map(Option::flatten).transpose());
        kept.any(|kept| {
            let places =
                Pair::from_fn(|side| parameters[side].iter().position(|it| *it == kept[side]));
            let lost_name =
                |other: &Node<'a>| *other != kept.after && other.text() == kept.before.text();
            takes_old_calls && !places.same(|it| it)
                || has_names && parameters.after.iter().any(lost_name)
        })
    }

    /// Two defaults that affect each other, and that a call now evaluates in the opposite order.
    pub(crate) fn swapped_defaults(&self, members: Pair<Member<'a>>) -> Option<Difference<'a>> {
        if !self.reorders_parameters(members) {
            return None;
        }
        let defaults = |slots: Pair<Option<Slot<'a>>>| {
            let default = |side: Side| Site::new(members[side], slots[side]??).child(Role::Value);
            Pair::from_fn(default).transpose()
        };
        let defaults: Vec<_> = self.slots(members).into_iter().filter_map(defaults).collect();
        let effects = |default: &Pair<Site<'a>>| self.effects_in(Side::After, default.after);
        defaults.iter().enumerate().find_map(|(at, later)| {
            let mut swapped =
                defaults[..at].iter().filter(|it| it.after.span() > later.after.span());
            let earlier = swapped.find(|earlier| effects(earlier).conflicts(&effects(later)))?;
            Some(Difference::new(Cause::Order, later.map(Some), false).witnessed(earlier.map(Some)))
        })
    }

    /// The first field that changed places, where that is its place in memory or among the
    /// parameters of a generated constructor.
    pub(crate) fn displaced_field(&self, classes: Pair<Class<'a>>) -> Option<Difference<'a>> {
        let header = classes.after.header()?;
        let ordering = classes.after.file.profile().library.ordering_annotations;
        let mut annotations = header.children_in(Role::Annotation);
        if !classes.after.is_struct()
            && !self.reorders_generated(classes)
            && !annotations.any(|it| lists(ordering, type_text::simple(it.text())))
        {
            return None;
        }
        let is_stored = |field: &Member<'a>| {
            field.kind() == Kind::Field
                && !field.has(Flags::STATIC)
                && field.node.child(Role::Accessor).is_none()
        };
        let kept = |old: Member<'a>| {
            let new =
                self.counterpart(Side::Before, old).filter(|new| new.class == classes.after)?;
            Some(Pair::new(old, new))
        };
        let fields: Vec<_> = classes.before.members().filter(is_stored).filter_map(kept).collect();
        let swapped = fields.windows(2).find(|next| next[0].after > next[1].after)?;
        Some(Difference::new(Cause::Layout, swapped[1].map(|field| Some(Site::of(field))), false))
    }
}

/// Whether a lambda, which takes its arguments by place, can stand for a method or a delegate.
fn may_be_lambda(method: Member<'_>) -> bool {
    let is_sole = || {
        method.class.flavor() == Flavor::Interface
            && method.class.members().filter(|it| it.has(Flags::ABSTRACT)).count() == 1
    };
    method.kind() == Kind::Method
        && method.body().is_none()
        && (!method.has(Flags::ABSTRACT) || is_sole())
}

/// Whether type parameters changed places, where code can tell their arguments.
pub(crate) fn reorders_type_parameters(declarations: Pair<Site<'_>>) -> bool {
    let names = declarations.map(|it| it.children_in(Role::TypeParameter).map(Site::text));
    let new_place = |old: &str| names.after.clone().position(|new| new == old);
    !declarations.after.library().erases_type_arguments
        && !names.before.clone().filter_map(new_place).is_sorted()
}
