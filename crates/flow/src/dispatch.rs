//! Finds the calls that run another body than before, because overrides came or went.

use unfactor_ir::{Class, Flags, Flavor, Member, Node, Pair, Role, Side, words};
use unfactor_resolve::Site;

use crate::{Cause, Difference, Versions};

impl<'a> Versions<'a> {
    /// The classes in which a call of `member` of the before version, or of what it has become, now
    /// runs another body.
    pub(crate) fn dispatch_changes(&self, member: Member<'a>) -> Vec<Difference<'a>> {
        let Some(now) = self.counterpart(Side::Before, member).or_else(|| {
            self.resolvers
                .before
                .overridden(member)
                .into_iter()
                .find_map(|above| self.counterpart(Side::Before, above))
        }) else {
            return Vec::new();
        };
        let members = Pair::new(member, now);
        self.dispatch_changes_under(member.class, self.now_hidden(members).unwrap_or(members))
    }

    /// What a member overrode, and under the same signature now only hides.
    fn now_hidden(&self, members: Pair<Member<'a>>) -> Option<Pair<Member<'a>>> {
        let resolver = &self.resolvers.after;
        let is_hidden = |above: &Pair<Member<'a>>| {
            resolver.shadowed(members.after).contains(&above.after)
                && !resolver.overridden(members.after).contains(&above.after)
        };
        let olds = self.resolvers.before.overridden(members.before).into_iter();
        olds.filter_map(|old| self.with_successor(old)).find(is_hidden)
    }

    /// The classes that inherit a member of the after version, which was pulled up, in place of the
    /// one that it overrides.
    pub(crate) fn inherited_anew(&self, member: Member<'a>) -> Vec<Difference<'a>> {
        let changes = || {
            let home = self.matching.class_counterpart(Side::After, member.class)?;
            let olds = self.matching.member_counterparts(Side::After, member);
            let is_pulled_up = !olds.is_empty() && olds.iter().all(|old| old.class != home);
            let above =
                *self.resolvers.after.overridden(member).first().filter(|_| is_pulled_up)?;
            let called = Pair::new(self.counterpart(Side::After, above)?, above);
            Some(self.dispatch_changes_under(home, called))
        };
        changes().unwrap_or_default()
    }

    fn dispatch_changes_under(
        &self,
        top: Class<'a>,
        called: Pair<Member<'a>>,
    ) -> Vec<Difference<'a>> {
        let classes = self.with_heirs(Side::Before, top).into_iter();
        classes.filter_map(|class| self.dispatch_change(class, called)).collect()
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

    fn dispatch_change(
        &self,
        class: Class<'a>,
        called: Pair<Member<'a>>,
    ) -> Option<Difference<'a>> {
        let classes = Pair::new(class, self.matching.class_counterpart(Side::Before, class)?);
        // A method that left under another name answers no call on this class.
        let is_gone = !called.same(Member::name)
            && !self.resolvers.after.are_kin(classes.after, called.after.class);
        let roots = Pair::from_fn(|side| {
            let mut family = self.resolvers[side].overridden(called[side]);
            family.push(called[side]);
            family
        });
        let runs = Pair::from_fn(|side| {
            if side == Side::After && is_gone {
                return None;
            }
            let resolver = &self.resolvers[side];
            let answers = |member: &Member<'a>| {
                roots[side].contains(member)
                    || resolver.overridden(*member).iter().any(|above| roots[side].contains(above))
            };
            let declared = resolver
                .lineage(classes[side])
                .iter()
                .flat_map(|owner| resolver.declared(*owner, called[side].name()).to_vec())
                .collect::<Vec<_>>();
            let nearest = declared.iter().copied().find(answers)?;
            if nearest.class.flavor() != Flavor::Interface || !nearest.has(Flags::ABSTRACT) {
                return Some(nearest);
            }
            // A superclass may implement an interface that only its subclass names.
            let is_body = |it: &Member<'a>| {
                it.kind() == nearest.kind()
                    && !it.has(Flags::ABSTRACT)
                    && it.node.visibility() == Some("public")
                    && it.parameter_types().eq(nearest.parameter_types())
            };
            declared.into_iter().find(is_body).or(Some(nearest))
        });
        let old = runs.before.filter(|old| !old.has(Flags::ABSTRACT))?;
        let is_overriding =
            old != called.before || !self.resolvers.before.overridden(old).is_empty();
        let is_same = match runs.after {
            Some(new) => self.are_linked(Pair::new(old, new)) || run_alike(Pair::new(old, new)),
            None => {
                !is_overriding
                    || old == called.before
                        && roots.before[..roots.before.len() - 1].iter().all(|above| {
                            self.counterpart(Side::Before, *above).is_none_or(|now| {
                                self.resolvers.after.is_virtual(now)
                                    && now.name() == called.after.name()
                            })
                        })
            }
        };
        let is_abstract_now = classes.after.has(Flags::ABSTRACT);
        let site = self
            .counterpart(Side::Before, old)
            .filter(|now| now.class == classes.after || runs.after.is_none())
            .map(Site::of);
        (!is_same && !is_abstract_now).then(|| {
            let sites = Pair::new(Some(Site::of(old)), site.or(Site::header_of(classes.after)));
            // If what is left is abstract, a body comes from where the source does not show.
            let is_certain =
                runs.after.is_none_or(|new| !new.has(Flags::ABSTRACT) || site.is_some());
            Difference::new(Cause::Override, sites, is_certain).witnessed(Pair::new(
                Some(Site::of(called.before)),
                Some(Site::of(runs.after.unwrap_or(called.after))),
            ))
        })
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
            let is_related =
                |low: Member<'a>, up: Member<'a>| low.name() == up.name() && !only_hid(low, up);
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
