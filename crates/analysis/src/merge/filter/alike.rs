//! A comparison of two statements that is more lenient than a proof. It looks through renames,
//! casts, type arguments, constants, getters and single-use variables, and takes a changed declared
//! type as harmless unless it is a number or the types are unrelated.

use unfactor_ir::{Flags, Kind, Matching, Member, Node, Pair, Role, Side, Variable, type_text};
use unfactor_resolve::{Resolver, Site, Target};

use crate::merge::Branch;
use crate::merge::edits::is_apart;
use crate::merge::versions::{Versions, is_same_member};

/// How many constants, getters and variables are looked through in a row.
const MOST_STEPS: usize = 6;

pub struct Comparison<'c, 'a> {
    matching: &'c Matching<'a>,
    resolvers: Pair<&'c Resolver<'a>>,
    /// An extracted or inlined method, whose parameters stand for whatever is in their place.
    callee: Option<Member<'a>>,
}

type Sites<'a> = Pair<Site<'a>>;

impl<'c, 'a> Comparison<'c, 'a> {
    pub fn new(versions: &'c Versions<'a>, branch: Branch) -> Self {
        Comparison {
            matching: versions.matching(branch),
            resolvers: Pair::new(&versions.of(branch).without, &versions.merged),
            callee: None,
        }
    }

    pub fn with_arguments_of(self, callee: Member<'a>) -> Self {
        Comparison { callee: Some(callee), ..self }
    }

    /// Whether a statement that returns a value and one that holds it have the same value.
    pub fn have_like_values(&self, statements: Sites<'a>) -> bool {
        Side::BOTH.into_iter().any(|side| {
            let returned = statements[side]
                .child(Role::Value)
                .filter(|_| statements[side].kind() == Kind::Return);
            returned.is_some_and(|value| {
                statements[side.other()]
                    .subtree()
                    .any(|part| self.are_alike(Pair::oriented(side, value, part)))
            })
        })
    }

    pub fn are_alike(&self, sites: Sites<'a>) -> bool {
        self.alike_within(sites, MOST_STEPS)
    }

    fn alike_within(&self, sites: Sites<'a>, steps: usize) -> bool {
        let is_argument = |site: Site<'a>| {
            site.node.binding().is_some_and(|variable| {
                self.callee.is_some_and(|callee| variable.parent() == Some(callee.node))
            })
        };
        if sites.either(is_argument) || self.are_alike_as_written(sites) {
            return true;
        }
        let through = |side: Side| {
            Some(Pair::oriented(side, self.stands_for(side, sites[side])?, sites[side.other()]))
        };
        steps > 0
            && Side::BOTH
                .into_iter()
                .find_map(through)
                .is_some_and(|sites| self.alike_within(sites, steps - 1))
    }

    fn are_alike_as_written(&self, sites: Sites<'a>) -> bool {
        match sites.map(Site::kind) {
            Pair { before: Kind::Name | Kind::Select, after: Kind::Name | Kind::Select } => {
                self.name_the_same(sites) && self.have_like_receivers(sites)
            }
            Pair { before: Kind::Call, after: Kind::Call } => {
                self.name_the_same(sites)
                    && self.have_like_receivers(sites)
                    && self.have_like_arguments(sites)
            }
            Pair { before: Kind::New, after: Kind::New } => {
                sites
                    .map(|site| site.child(Role::Type))
                    .transpose()
                    .is_some_and(|types| self.are_same_class(types))
                    && self.have_like_arguments(sites)
            }
            Pair { before: Kind::Local, after: Kind::Local } => {
                sites
                    .map(|site| site.child(Role::Type))
                    .transpose()
                    .is_none_or(|types| self.behave_alike(types))
                    && self.all_alike(sites.map(|site| site.children_in(Role::Value).collect()))
            }
            Pair { before: Kind::Type, after: Kind::Type } => self.are_same_class(sites),
            Pair { before: Kind::Parameter, after: Kind::Parameter } => true,
            _ => {
                let parts = |site: Site<'a>| {
                    site.node
                        .children()
                        .filter(|child| !is_apart(*child) && child.role() != Role::TypeArgument)
                        .map(|child| site.at(child))
                        .collect()
                };
                sites.same(|site| (site.kind(), site.text())) && self.all_alike(sites.map(parts))
            }
        }
    }

    fn all_alike(&self, lists: Pair<Vec<Site<'a>>>) -> bool {
        lists.as_ref().same(Vec::len)
            && lists
                .before
                .into_iter()
                .zip(lists.after)
                .all(|(before, after)| self.are_alike(Pair::new(before, after)))
    }

    /// What a cast, constant, getter or extracted variable stands for.
    fn stands_for(&self, side: Side, site: Site<'a>) -> Option<Site<'a>> {
        let resolver = self.resolvers[side];
        if site.kind() == Kind::Cast {
            let converts = site
                .child(Role::Type)
                .and_then(|written| resolver.written_type(site, written.text()))
                .is_some_and(|known| known.rank().is_some());
            let operand = site.child(Role::Operand)?;
            return (!converts || resolver.type_of(operand) == resolver.type_of(site))
                .then_some(operand);
        }
        match resolver.resolve(site).target {
            Target::Variable(node) => {
                let is_lone = self
                    .matching
                    .variable_counterparts(
                        side,
                        Variable { member: site.member.around(node), node },
                    )
                    .is_empty();
                site.at(node).child(Role::Value).filter(|_| is_lone && node.kind() == Kind::Local)
            }
            Target::Member(field) if field.kind() == Kind::Field => {
                Site::of(field).child(Role::Value).filter(|value| {
                    field.has(Flags::READ_ONLY)
                        && value
                            .subtree()
                            .all(|part| !matches!(part.kind(), Kind::Call | Kind::New))
                })
            }
            Target::Member(method)
                if method.kind() == Kind::Method && method.parameters().next().is_none() =>
            {
                let only = method
                    .body()?
                    .children()
                    .next()
                    .filter(|first| first.kind() == Kind::Return)?;
                let value = Site::new(method, only.child(Role::Value)?);
                (self.is_unqualified(side, site) || self.stands_for(side, value).is_some())
                    .then_some(value)
            }
            _ => None,
        }
    }

    fn name_the_same(&self, sites: Sites<'a>) -> bool {
        match Pair::from_fn(|side| self.resolvers[side].resolve(sites[side]).target) {
            Pair { before: Target::Variable(node), after: Target::Variable(merged) } => {
                let counterparts = self.matching.variable_counterparts(
                    Side::Before,
                    Variable { member: sites.before.member.around(node), node },
                );
                sites.same(Site::text)
                    || counterparts.iter().any(|variable| variable.node == merged)
            }
            Pair { before: Target::Member(old), after: Target::Member(merged) } => {
                sites.same(Site::text)
                    || self
                        .matching
                        .member_counterparts(Side::Before, old)
                        .into_iter()
                        .any(|member| is_same_member(member, merged))
            }
            Pair { before: Target::Class(old), after: Target::Class(merged) } => self
                .matching
                .class_counterpart(Side::Before, old)
                .is_some_and(|class| class.qualified_name() == merged.qualified_name()),
            _ => sites.same(Site::text) || self.is_renamed(sites.map(Site::text)),
        }
    }

    /// For a name that does not resolve: whether the branch renamed any member in that way.
    fn is_renamed(&self, names: Pair<&str>) -> bool {
        self.matching.members().iter().any(|link| link.members.map(Member::name) == names)
    }

    /// Whether it has no receiver, or only `this` or the name of a class.
    fn is_unqualified(&self, side: Side, site: Site<'a>) -> bool {
        let is_class = |receiver| {
            matches!(
                self.resolvers[side].resolve(receiver).target,
                Target::Class(_) | Target::Foreign(_)
            )
        };
        site.child(Role::Receiver)
            .is_none_or(|receiver| receiver.kind() == Kind::This || is_class(receiver))
    }

    fn have_like_receivers(&self, sites: Sites<'a>) -> bool {
        match sites.map(|site| site.child(Role::Receiver)).transpose() {
            Some(receivers) if self.are_alike(receivers) => true,
            Some(receivers) if receivers.both(|receiver| receiver.kind() != Kind::This) => {
                self.is_moved(sites)
            }
            _ => Side::BOTH.into_iter().all(|side| self.is_unqualified(side, sites[side])),
        }
    }

    fn targets(&self, sites: Sites<'a>) -> Option<Pair<Member<'a>>> {
        Pair::from_fn(|side| self.resolvers[side].resolve(sites[side]).target.member()).transpose()
    }

    fn is_moved(&self, sites: Sites<'a>) -> bool {
        let is_link = |targets: Pair<Member<'a>>| {
            self.matching
                .links_of(Side::Before, targets.before)
                .any(|link| link.moved && is_same_member(link.members.after, targets.after))
        };
        self.targets(sites).is_some_and(|targets| {
            targets.both(|member| member.has(Flags::STATIC)) && is_link(targets)
        })
    }

    /// Arguments are compared in place or, if the parameters were reordered, by their names.
    fn have_like_arguments(&self, calls: Sites<'a>) -> bool {
        let mut arguments = calls.map(|call| call.children_in(Role::Argument).collect::<Vec<_>>());
        if let Some(targets) = self.targets(calls) {
            let names =
                targets.map(|target| target.parameters().map(Node::text).collect::<Vec<_>>());
            let is_complete =
                Side::BOTH.into_iter().all(|side| names[side].len() == arguments[side].len());
            let reordered: Option<Vec<_>> = names
                .before
                .iter()
                .map(|name| {
                    arguments
                        .after
                        .get(names.after.iter().position(|other| other == name)?)
                        .copied()
                })
                .collect();
            if let Some(reordered) =
                reordered.filter(|list| is_complete && list.len() == arguments.after.len())
            {
                arguments.after = reordered;
            }
        }
        self.all_alike(arguments)
    }

    fn are_same_class(&self, types: Sites<'a>) -> bool {
        let names = types.map(|written| type_text::simple(written.text()));
        let is_renamed = || {
            self.matching.classes().iter().any(|classes| classes.map(|class| class.name()) == names)
        };
        types.same(|written| written.text().matches('[').count())
            && (names.before == names.after || is_renamed())
    }

    /// Whether a variable that has the one type in place of the other still holds the same value
    /// and reaches the same members.
    fn behave_alike(&self, types: Sites<'a>) -> bool {
        let known = Pair::from_fn(|side| {
            self.resolvers[side].written_type(types[side], types[side].text())
        });
        let Some(known) = known.transpose().filter(|_| !self.are_same_class(types)) else {
            return true;
        };
        !known.as_ref().either(|known| known.is_immutable())
    }
}
