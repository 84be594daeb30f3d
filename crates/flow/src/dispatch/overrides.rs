//! Finds the overrides that matter in one version only, since the method above them is new to
//! them, or is gone.

use unfactor_ir::{Class, Extraction, Flags, Flavor, Kind, Member, Pair, Role, Side};
use unfactor_resolve::{Site, extended_type};

use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// The overrides that a member of the after version has gained, above it or below.
    pub(crate) fn gained_overrides(&self, member: Member<'a>) -> Vec<Difference<'a>> {
        let resolver = &self.resolvers.after;
        let above = resolver.overridden(member).into_iter().map(|above| (member, above));
        let below = self.replacements(Side::After, member);
        let is_gained = |(lower, upper): &(Member<'a>, Member<'a>)| {
            let olds =
                [lower, upper].map(|new| self.matching.member_counterparts(Side::After, *new));
            let was_related =
                olds[0].iter().any(|low| olds[1].iter().any(|up| self.were_related(*low, *up)));
            let is_old =
                |at: usize, new: &Member<'a>| !olds[at].is_empty() || self.is_extracted(*new);
            (upper.body().is_some() || upper.kind().is_field() && !upper.has(Flags::ABSTRACT))
                && is_old(0, lower)
                && is_old(1, upper)
                && !was_related
                && !(olds[0].is_empty() && olds[1].is_empty())
                && !(olds[0].is_empty() && lower.has(Flags::OVERRIDES))
        };
        let gained = above.chain(below.into_iter().map(|below| (below, member))).filter(is_gained);
        let report = |(lower, upper)| {
            let other = if lower == member { upper } else { lower };
            Difference::new(Cause::Override, Pair::new(None, Some(Site::of(member))), true)
                .witnessed(Pair::new(None, Some(Site::of(other))))
        };
        gained.map(report).collect()
    }

    /// Whether the one overrode the other, or was its namesake in a class that was no heir yet.
    fn were_related(&self, lower: Member<'a>, upper: Member<'a>) -> bool {
        let (resolver, members) = (&self.resolvers.before, Pair::new(lower, upper));
        let only_hid = lower.class != upper.class
            && resolver.is_subclass(lower.class, upper.class)
            && lower.parameter_types().eq(upper.parameter_types());
        resolver.overridden(lower).contains(&upper)
            || !only_hid
                && members.same(|it| (it.name(), it.parameters().count()))
                && (lower == upper
                    || !members.either(|it| it.has(Flags::STATIC) || extended_type(it).is_some()))
    }

    /// An override that a call no longer reaches, since the method above it was inlined there.
    pub(crate) fn bypassed_override(&self, inlining: &Extraction<'a>) -> Option<Difference<'a>> {
        let (resolver, method) = (&self.resolvers.before, inlining.method.declaration());
        let may_reach = |below: &Member<'a>, call: Site<'a>| match call.child(Role::Receiver) {
            Some(receiver) if receiver.kind() == Kind::Super => false,
            Some(receiver) => resolver
                .type_of(receiver)
                .and_then(|known| known.class)
                .is_none_or(|class| resolver.are_kin(below.class, class)),
            None => call.class().and_outers().any(|class| resolver.are_kin(below.class, class)),
        };
        let is_reached = |below: &Member<'a>| {
            let mut calls = inlining.calls.iter().map(|&(holder, call)| Site::new(holder, call));
            let is_apart =
                below.inner_class().is_some() || !resolver.are_kin(below.class, method.class);
            is_apart || calls.any(|call| may_reach(below, call))
        };
        let mut kept = self.replacements(Side::Before, method).into_iter().filter(is_reached);
        let below = kept.find_map(|old| self.with_successor(old))?;
        let difference = Difference::new(Cause::Override, below.map(|it| Some(Site::of(it))), true);
        Some(difference.witnessed(Pair::new(Some(Site::of(method)), Some(Site::of(below.after)))))
    }

    /// Whether something overrides a method of one version only, and lives on in the other.
    pub(crate) fn has_lasting_override(&self, side: Side, method: Member<'a>) -> bool {
        self.replacements(side, method).into_iter().any(|it| self.counterpart(side, it).is_some())
    }

    /// Whether some class hands the calls of an interface's method to another object.
    pub(crate) fn may_run_on_delegate(&self, side: Side, method: Member<'a>) -> bool {
        let delegates = |class: &Class<'a>| class.supertypes().any(|it| it.has(Flags::DELEGATED));
        method.class.flavor() == Flavor::Interface
            && method.declaration().has(Flags::OVERRIDABLE)
            && self.with_heirs(side, method.class).iter().any(delegates)
    }

    /// Whether a member enters or leaves an interface whose calls some class hands on.
    pub(crate) fn changes_delegation(&self, members: Pair<Member<'a>>) -> bool {
        !self.same_class(members.map(|member| member.class))
            && !Pair::from_fn(|side| self.may_run_on_delegate(side, members[side])).same(|it| it)
    }

    /// What runs in a method's place: its overrides, and for an interface's, what its classes inherit.
    fn replacements(&self, side: Side, method: Member<'a>) -> Vec<Member<'a>> {
        let mut found = self.resolvers[side].overriders(method).unwrap_or_default().to_vec();
        if method.class.flavor() == Flavor::Interface && method.body().is_some() {
            let heirs = self.with_heirs(side, method.class).into_iter();
            let runs = heirs.filter_map(|class| self.runs(side, class, method));
            found.extend(runs.filter(|it| !self.resolvers[side].are_kin(it.class, method.class)));
        }
        found
    }
}
