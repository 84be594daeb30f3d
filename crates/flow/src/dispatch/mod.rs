//! Finds the calls that run another body than before: for each class that has a changed method, it
//! compares what each namesake of that method leads to.

mod generated;
mod implied;
mod inner;
mod overrides;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Flags, Flavor, Member, Node, Pair, Role, Side, words};
use unfactor_resolve::{Site, same_signature};

pub(crate) use self::generated::Overriding;
use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// The classes that have `member`, and for which a call of it, or of a namesake that it may
    /// stand in for, now runs another body.
    pub(crate) fn dispatch_changes(&self, side: Side, member: Member<'a>) -> Vec<Difference<'a>> {
        let (resolver, is_searched) = (&self.resolvers[side], self.is_searched(member.name()));
        let is_called =
            self.counterpart(side, member).is_some() || !resolver.overridden(member).is_empty();
        if !is_searched && !is_called {
            return Vec::new();
        }
        let mut pending = VecDeque::from(self.with_heirs(side, member.class));
        let mut changes = Vec::new();
        // Heirs further down are found by their namesakes, which spares a search for each class.
        if is_searched {
            for &below in resolver.overriders(member).unwrap_or_default().iter() {
                match below.inner_class() {
                    Some(_) => changes.extend(self.inner_dispatch_change(side, below)),
                    None => pending.push_back(below.class),
                }
            }
            pending.extend(self.heirs_with_default(side, member));
        }
        changes.extend(self.changes_in(pending, side, member));
        changes
    }

    /// Each change that an object of these classes or their heirs can show, at the first class that
    /// has it.
    fn changes_in(
        &self,
        mut pending: VecDeque<Class<'a>>,
        side: Side,
        member: Member<'a>,
    ) -> Vec<Difference<'a>> {
        let (mut seen, mut unshown, mut changes) =
            (FxHashSet::default(), FxHashMap::default(), Vec::new());
        let mut doubts = Vec::new();
        while let Some(class) = pending.pop_front() {
            let other = self.matching.class_counterpart(side, class).filter(|_| seen.insert(class));
            let Some(classes) = other.map(|other| Pair::oriented(side, class, other)) else {
                continue;
            };
            let Some(change) = self.first_change(classes, side, member) else { continue };
            let bodies = [change.sites.before, change.witness.after].map(|it| Some(it?.node));
            let first = unshown.entry(bodies).or_insert(Some(change));
            if !classes.after.has(Flags::ABSTRACT) || self.has_inner_heir(side, class, member) {
                changes.extend(first.take());
                continue;
            }
            pending.extend(self.with_heirs(side, class));
            if inner::may_be_lambda(class) {
                doubts.extend(first.clone().map(|it| Difference { is_certain: false, ..it }));
            }
        }
        if changes.is_empty() { doubts } else { changes }
    }

    /// The first call of `member`, or of a namesake, that runs another body for a class.
    fn first_change(
        &self,
        classes: Pair<Class<'a>>,
        side: Side,
        member: Member<'a>,
    ) -> Option<Difference<'a>> {
        let is_like = |it: &Member<'a>| {
            *it == member || self.resolvers[side].is_virtual(*it) && same_signature(member, *it)
        };
        let namesakes = self.declared_above(side, classes[side], member.name()).into_iter();
        namesakes.filter(is_like).find_map(|it| {
            let called = Pair::oriented(side, it, self.counterpart(side, it)?);
            let is_kept = self.resolvers.after.is_subclass(classes.after, called.after.class);
            (is_kept || it == member).then(|| self.change_of_call(classes, called))?
        })
    }

    /// The members of a name that a class and its supertypes declare, nearest first.
    fn declared_above(&self, side: Side, class: Class<'a>, name: &str) -> Vec<Member<'a>> {
        let resolver = &self.resolvers[side];
        resolver
            .lineage(class)
            .iter()
            .flat_map(|it| resolver.declared(*it, name).to_vec())
            .collect()
    }

    fn change_of_call(
        &self,
        classes: Pair<Class<'a>>,
        called: Pair<Member<'a>>,
    ) -> Option<Difference<'a>> {
        // A method that left under another name answers no call on this class.
        let is_gone = !called.same(Member::name)
            && !self.resolvers.after.are_kin(classes.after, called.after.class);
        let runs = |side: Side| {
            let found = self.runs(side, classes[side], called[side].declaration())?;
            // A method that became a property, or the reverse, is linked to the getter.
            Some(called[side].property().and(found.computing_getter()).unwrap_or(found))
        };
        let old = runs(Side::Before).filter(|old| !old.has(Flags::ABSTRACT))?;
        let new = runs(Side::After).filter(|_| !is_gone);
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

    /// What a call of `called` runs for an object of `class`, if that has it.
    fn runs(&self, side: Side, class: Class<'a>, called: Member<'a>) -> Option<Member<'a>> {
        let resolver = &self.resolvers[side];
        let mut roots = resolver.overridden(called);
        roots.push(called);
        let answers = |member: &Member<'a>| {
            roots.contains(member)
                || resolver.overridden(*member).iter().any(|above| roots.contains(above))
        };
        let declared = self.declared_above(side, class, called.name());
        let nearest = declared.iter().copied().find(answers)?;
        if nearest.class.flavor() != Flavor::Interface || nearest.has(Flags::STATIC) {
            return Some(nearest);
        }
        // A superclass may implement an interface that only its subclass names.
        let is_body = |it: &Member<'a>| {
            it.kind() == nearest.kind()
                && it.class.flavor() != Flavor::Interface
                && !it.has(Flags::ABSTRACT)
                && !it.has(Flags::STATIC)
                && !resolver.is_subclass(it.class, nearest.class)
                && it.node.visibility() == Some("public")
                && it.parameter_types().eq(nearest.parameter_types())
        };
        declared.into_iter().find(is_body).or(Some(nearest))
    }

    /// Whether what a method overrode stays behind, and cannot be overridden by it any more.
    fn leaves_override(&self, methods: Pair<Member<'a>>) -> bool {
        let olds = self.resolvers.before.overridden(methods.before).into_iter();
        olds.filter_map(|above| self.counterpart(Side::Before, above))
            .any(|now| !self.resolvers.after.is_virtual(now) || now.name() != methods.after.name())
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

    /// The heirs of a method's class that have a body for it from an interface too.
    fn heirs_with_default(&self, side: Side, method: Member<'a>) -> Vec<Class<'a>> {
        let resolver = &self.resolvers[side];
        let is_default = |it: &Member<'a>| {
            it.class.flavor() == Flavor::Interface
                && it.body().is_some()
                && same_signature(method, *it)
                && !resolver.are_kin(method.class, it.class)
        };
        let defaults = resolver.namesakes(method).into_iter().flatten().filter(is_default);
        let heirs = defaults.flat_map(|it| self.with_heirs(side, it.class));
        heirs.filter(|class| resolver.is_subclass(*class, method.class)).collect()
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
