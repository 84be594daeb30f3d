//! Finds the calls that run another body than before, because overrides came or went.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Extraction, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, words};
use unfactor_resolve::{Site, extended_type, same_signature};

use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// The classes that have `member`, and for which a call of it, or of a namesake that it may
    /// stand in for, now runs another body.
    pub(crate) fn dispatch_changes(&self, side: Side, member: Member<'a>) -> Vec<Difference<'a>> {
        let resolver = &self.resolvers[side];
        let change_in = |class: Class<'a>| {
            let classes =
                Pair::oriented(side, class, self.matching.class_counterpart(side, class)?);
            let lineage = resolver.lineage(class);
            let namesakes =
                lineage.iter().flat_map(|owner| resolver.declared(*owner, member.name()).to_vec());
            let mut called = namesakes
                .filter(|it| {
                    *it == member || resolver.is_virtual(*it) && same_signature(member, *it)
                })
                .filter_map(|it| Some(Pair::oriented(side, it, self.counterpart(side, it)?)));
            called.find_map(|called| self.dispatch_change(classes, called))
        };
        let overrides = resolver.overriders(member).unwrap_or_default();
        let (inner, named): (Vec<_>, Vec<_>) =
            overrides.iter().copied().partition(|it| it.inner_class().is_some());
        let mut classes = self.with_heirs(side, member.class);
        classes.extend(named.iter().map(|it| it.class));
        let (mut changes, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = VecDeque::from(classes);
        while let Some(class) = pending.pop_front() {
            let Some(change) = seen.insert(class).then(|| change_in(class)).flatten() else {
                continue;
            };
            let now =
                Pair::oriented(side, Some(class), self.matching.class_counterpart(side, class));
            // Only the objects of its heirs can show it.
            match now.after.is_some_and(|it| it.has(Flags::ABSTRACT)) {
                true => pending.extend(self.with_heirs(side, class)),
                false => changes.push(change),
            }
        }
        changes.extend(inner.into_iter().filter_map(|it| self.inner_dispatch_change(side, it)));
        changes
    }

    /// Whether a method of an anonymous or local class replaces a body in one version only.
    pub(crate) fn inner_dispatch_change(
        &self,
        side: Side,
        method: Member<'a>,
    ) -> Option<Difference<'a>> {
        let methods = Pair::oriented(side, method, self.counterpart(side, method)?);
        let above = Pair::from_fn(|side| self.resolvers[side].overridden(methods[side]));
        let is_lost = |side: Side, upper: &Member<'a>| {
            let forms = self.matching.member_counterparts(side, *upper);
            let was_seen = |form: &Member<'a>| {
                self.inherits_from(side.other(), methods[side.other()], form.class)
            };
            upper.body().is_some()
                && forms.iter().any(was_seen)
                && !forms.iter().any(|form| above[side.other()].contains(form))
        };
        let lone = |side: Side| above[side].iter().copied().find(|upper| is_lost(side, upper));
        let (old, sites) = (lone(Side::Before), methods.map(Site::of));
        let new =
            old.map_or_else(|| lone(Side::After), |old| self.counterpart(Side::Before, old))?;
        let sites = Pair::new(old.map(|_| sites.before), Some(sites.after));
        let witness = Pair::new(old, Some(new)).map(|it| it.map(Site::of));
        Some(Difference::new(Cause::Override, sites, true).witnessed(witness))
    }

    fn inherits_from(&self, side: Side, inner_method: Member<'a>, class: Class<'a>) -> bool {
        let resolver = &self.resolvers[side];
        let inner = inner_method.inner_class().map(|it| Site::new(inner_method, it));
        let parents = inner.into_iter().flat_map(|it| resolver.inner_supertypes(it));
        parents.filter_map(|it| it.class).any(|parent| resolver.is_subclass(parent, class))
    }

    /// A class, and those that name it as their supertype.
    pub(crate) fn with_heirs(&self, side: Side, top: Class<'a>) -> Vec<Class<'a>> {
        let resolver = &self.resolvers[side];
        let files = resolver.files_mentioning(top.name()).filter(|_| top.has(Flags::OVERRIDABLE));
        let below = files.into_iter().flatten().flat_map(|file| file.all_classes());
        let mentions = |class: &Class<'a>| {
            let header = class.chunks().first();
            header.is_some_and(|header| words::contains(class.file.source(header.span), top.name()))
        };
        let heirs = below
            .filter(mentions)
            .filter(|class| *class != top && resolver.is_subclass(*class, top));
        std::iter::once(top).chain(heirs).collect()
    }

    /// What a call of `called` runs for an object of `class`, if that has it.
    fn runs(&self, side: Side, class: Class<'a>, called: Member<'a>) -> Option<Member<'a>> {
        let resolver = &self.resolvers[side];
        let mut roots = resolver.overridden(called);
        roots.push(called);
        let answers = |member: &Member<'a>| {
            roots.contains(member)
                || resolver.overridden(*member).iter().any(|above| roots.contains(above))
        };
        let lineage = resolver.lineage(class);
        let declared =
            lineage.iter().flat_map(|owner| resolver.declared(*owner, called.name()).to_vec());
        let declared: Vec<_> = declared.collect();
        let nearest = declared.iter().copied().find(answers)?;
        if nearest.class.flavor() != Flavor::Interface || nearest.has(Flags::STATIC) {
            return Some(nearest);
        }
        // A superclass may implement an interface that only its subclass names.
        let is_body = |it: &Member<'a>| {
            it.kind() == nearest.kind()
                && !it.has(Flags::ABSTRACT)
                && !it.has(Flags::STATIC)
                && !resolver.is_subclass(it.class, nearest.class)
                && it.node.visibility() == Some("public")
                && it.parameter_types().eq(nearest.parameter_types())
        };
        declared.into_iter().find(is_body).or(Some(nearest))
    }

    fn dispatch_change(
        &self,
        classes: Pair<Class<'a>>,
        called: Pair<Member<'a>>,
    ) -> Option<Difference<'a>> {
        // A method that left under another name answers no call on this class.
        let is_gone = !called.same(Member::name)
            && !self.resolvers.after.are_kin(classes.after, called.after.class);
        let old = self.runs(Side::Before, classes.before, called.before);
        let old = old.filter(|old| !old.has(Flags::ABSTRACT))?;
        let new = self.runs(Side::After, classes.after, called.after).filter(|_| !is_gone);
        let is_same = match new {
            Some(new) => self.are_linked(Pair::new(old, new)) || run_alike(Pair::new(old, new)),
            None => old == called.before && !self.leaves_override(called),
        };
        let site = self
            .counterpart(Side::Before, old)
            .filter(|now| now.class == classes.after || new.is_none())
            .map(Site::of);
        (!is_same).then(|| {
            let sites = Pair::new(Some(Site::of(old)), site.or(Site::header_of(classes.after)));
            // If what is left is abstract, a body comes from where the source does not show.
            let is_certain = new.is_none_or(|new| !new.has(Flags::ABSTRACT) || site.is_some());
            let witness = Pair::new(called.before, new.unwrap_or(called.after));
            Difference::new(Cause::Override, sites, is_certain)
                .witnessed(witness.map(|it| Some(Site::of(it))))
        })
    }

    /// Whether what a method overrode stays behind, and cannot be overridden by it any more.
    fn leaves_override(&self, methods: Pair<Member<'a>>) -> bool {
        let olds = self.resolvers.before.overridden(methods.before).into_iter();
        olds.filter_map(|above| self.counterpart(Side::Before, above))
            .any(|now| !self.resolvers.after.is_virtual(now) || now.name() != methods.after.name())
    }

    /// The methods of a class with other supertypes that now override more or less than they did.
    pub(crate) fn reassigned_methods(&self, classes: Pair<Class<'a>>) -> Vec<Member<'a>> {
        let named = classes.map(|class| class.supertypes().map(Node::text).collect::<Vec<_>>());
        if named.before == named.after || classes.after.file.profile().library.overrides_silently {
            return Vec::new();
        }
        let is_reassigned = |methods: &Pair<Member<'a>>| {
            !Pair::from_fn(|side| self.resolvers[side].overridden(methods[side]))
                .same(|it| it.len())
        };
        let methods = classes.before.members().filter_map(|old| self.with_successor(old));
        methods.filter(is_reassigned).map(|methods| methods.after).collect()
    }

    /// Whether something overrides a method of one version only, and lives on in the other.
    pub(crate) fn has_lasting_override(&self, side: Side, method: Member<'a>) -> bool {
        let overrides = self.resolvers[side].overriders(method);
        overrides.is_some_and(|all| all.iter().any(|it| self.counterpart(side, *it).is_some()))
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
            calls.any(|call| below.inner_class().is_some() || may_reach(below, call))
        };
        let overrides = resolver.overriders(method)?;
        let mut kept = overrides.iter().copied().filter(is_reached);
        let below = kept.find_map(|old| self.with_successor(old))?;
        let difference = Difference::new(Cause::Override, below.map(|it| Some(Site::of(it))), true);
        Some(difference.witnessed(Pair::new(Some(Site::of(method)), Some(Site::of(below.after)))))
    }

    /// The overrides that a member of the after version has gained, above it or below.
    pub(crate) fn gained_overrides(&self, member: Member<'a>) -> Vec<Difference<'a>> {
        let resolver = &self.resolvers.after;
        let above = resolver.overridden(member).into_iter().map(|above| (member, above));
        let below = resolver.overriders(member).map(|below| below.to_vec()).unwrap_or_default();
        let is_gained = |(lower, upper): &(Member<'a>, Member<'a>)| {
            let olds =
                [lower, upper].map(|new| self.matching.member_counterparts(Side::After, *new));
            let only_hid = |low: Member<'a>, up: Member<'a>| {
                let before = &self.resolvers.before;
                low.class != up.class
                    && before.is_subclass(low.class, up.class)
                    && low.parameter_types().eq(up.parameter_types())
                    && !before.overridden(low).contains(&up)
            };
            let is_related = |low: Member<'a>, up: Member<'a>| {
                let outside = |it: Member<'a>| {
                    (it.name(), it.parameters().count(), extended_type(it).is_some())
                };
                outside(low) == outside(up) && !only_hid(low, up)
            };
            let was_related =
                olds[0].iter().any(|low| olds[1].iter().any(|up| is_related(*low, *up)));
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
}

/// Two properties that store their values have one each.
fn run_alike(members: Pair<Member<'_>>) -> bool {
    let code = |member: Member<'_>| {
        let parts = member.node.children_in(Role::Accessor).chain(member.body());
        parts.map(Node::content_hash).collect::<Vec<_>>()
    };
    let is_stored = |it: Member<'_>| it.kind().is_field() && it.computing_getter().is_none();
    members.same(code) && !members.either(is_stored)
}
