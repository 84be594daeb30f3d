//! Names in one branch's new code that mean something else, or nothing, once the other is merged in.

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Flags, Kind, Member, Name, Node, Pair, Role, Side, Variable, type_text};
use unfactor_resolve::{Site, Target, bind_arguments};

use super::{new_code, terms};
use crate::merge::Branch;
use crate::merge::edits::Edit;
use crate::merge::report::{Interference, Location};
use crate::merge::rules::{CHANGED_BINDING, LOST_OVERRIDE, STALE_REFERENCE};
use crate::merge::versions::{Contribution, Versions, is_same_member};

/// The new code of `author`, checked against what the other branch did to declarations.
struct Check<'c, 'a> {
    versions: &'c Versions<'a>,
    author: Branch,
    /// The other branch's, which leads from the author's own version to the merged one.
    other: &'c Contribution<'a>,
    /// The names that the other branch declared anew, or no longer.
    unsettled: FxHashSet<Name>,
}

pub fn find<'a>(versions: &Versions<'a>, edits: &[Edit<'a>], author: Branch) -> Vec<Interference> {
    let other = versions.of(author.other());
    let check =
        Check { versions, author, other, unsettled: unsettled_names(other, edits, author.other()) };
    let added = new_code::members_mentioning(versions.matching(author), &check.unsettled);
    let mut seen = FxHashSet::default();
    let mut found: Vec<_> = new_code::sites(edits, author, &added)
        .filter(|site| check.unsettled.contains(name_of(*site)))
        .filter_map(|site| {
            let found = check.reference(site)?;
            seen.insert((site.member, name_of(site))).then_some(found)
        })
        .collect();
    found.extend(
        added
            .into_iter()
            .filter(|member| check.unsettled.contains(member.name()))
            .filter_map(|member| check.lost_override(member)),
    );
    found
}

fn name_of(site: Site<'_>) -> &str {
    match site.kind() {
        Kind::Name | Kind::Select | Kind::Call | Kind::MethodReference => site.text(),
        Kind::New => site.node.type_text().map_or("", type_text::simple),
        Kind::Type => type_text::simple(site.text()),
        _ => "",
    }
}

fn unsettled_names<'a>(
    contribution: &Contribution<'a>,
    edits: &[Edit<'a>],
    branch: Branch,
) -> FxHashSet<Name> {
    let matching = &contribution.detection.matching;
    let (mut names, mut generated) = (FxHashSet::default(), Vec::new());
    for side in Side::BOTH {
        for class in matching.files(side).iter().flat_map(|file| file.all_classes()) {
            let counterpart = matching.class_counterpart(side, class);
            names.extend(
                counterpart
                    .is_none_or(|other| other.qualified_name() != class.qualified_name())
                    .then_some(class.name()),
            );
            // A new class cannot take the place of a member that the other branch could see.
            let differing = class.chunks().iter().filter(|chunk| {
                matching.twin(side, chunk).is_none()
                    && (counterpart.is_some() || side == Side::Before)
            });
            let is_settled = |member: &Member<'a>| {
                matching.links_of(side, *member).any(|link| {
                    !link.moved && link.members.same(|it| (signature(it), terms::of(it)))
                })
            };
            for member in differing.flat_map(|it| class.members_in(it)).filter(|it| !is_settled(it))
            {
                names.insert(member.name());
                generated.extend(member.generated_accessors().into_iter().map(|it| it.name.into()));
            }
        }
    }
    let nodes = edits
        .iter()
        .filter(|edit| edit.branch == branch)
        .flat_map(|edit| edit.changed.before.iter().chain(&edit.changed.after));
    names.extend(nodes.filter(|node| node.kind() == Kind::Local).map(|node| node.text()));
    let renamed =
        matching.variables().iter().filter(|pair| !pair.same(|variable| variable.node.text()));
    names.extend(renamed.flat_map(|pair| [pair.before.node.text(), pair.after.node.text()]));
    names.remove("");
    names.into_iter().map(Name::from).chain(generated).collect()
}

fn signature(member: Member<'_>) -> (&str, Vec<(&str, Option<&str>)>) {
    (
        member.name(),
        member.parameters().map(|parameter| (parameter.text(), parameter.type_text())).collect(),
    )
}

impl<'a> Check<'_, 'a> {
    /// A member of the merged version as its author has it.
    fn as_written(&self, member: Member<'a>) -> Option<Member<'a>> {
        if self.other.detection.matching.is_changed(Side::After, member.file()) {
            return self.other.detection.matching.member_counterparts(Side::After, member).pop();
        }
        let classes = self.other.without.file(&member.file().path)?.all_classes();
        classes
            .flat_map(|class| class.members_named(member.name()))
            .find(|own| is_same_member(*own, member))
    }

    /// The same code in the author's own version.
    fn original(&self, site: Site<'a>) -> Option<Site<'a>> {
        let own = self.as_written(site.member)?;
        let statement = site.statement().unwrap_or(Site::of(site.member)).node;
        let is_same = |node: &Node<'a>| node.content_hash() == statement.content_hash();
        let rank = site.member.node.subtree().filter(is_same).position(|node| node == statement)?;
        Some(Site::new(
            own,
            statement.translate(site.node, own.node.subtree().filter(is_same).nth(rank)?)?,
        ))
    }

    fn reference(&self, site: Site<'a>) -> Option<Interference> {
        let own = self.original(site)?;
        if site.kind() == Kind::Type {
            let meant = self.other.without.class_named(own.class(), own.text())?;
            return self.stale_class(site, meant);
        }
        let now = self.versions.merged.resolve(site).target;
        let (meant, declaration) = match self.other.without.resolve(own).target {
            Target::Class(meant) if let Some(rival) = self.displacing_constructor(site, meant) => {
                (None, Some(Site::of(rival)))
            }
            Target::Class(meant) => return self.stale_class(site, meant),
            Target::Variable(node) => (None, self.lost_variable(own.at(node), &now)?),
            Target::Member(meant) => (Some(meant), self.lost_member(site, meant, &now)?),
            _ => return self.stale_accessor(site, own),
        };
        let captor = match &now {
            Target::Variable(node) => Some(site.at(*node)),
            Target::Member(member)
                if declaration.is_none_or(|heir| !is_same_member(heir.member, *member)) =>
            {
                Some(Site::of(*member))
            }
            _ => None,
        };
        // A member that went, and left another of its kind in reach, was most likely meant to.
        if captor.is_some_and(|captor| {
            declaration.is_none()
                && meant.is_some_and(|meant| signature(meant) == signature(captor.member))
        }) {
            return None;
        }
        let cause = match captor {
            Some(captor) => Some(Location::of_site(
                Some(self.author.other()),
                captor,
                "declares what it now means",
            )),
            None => declaration.map(|heir| {
                Location::of_site(Some(self.author.other()), heir, "changes its declaration")
            }),
        };
        let rule = if captor.is_some() { &CHANGED_BINDING } else { &STALE_REFERENCE };
        Some(self.tell(rule, site, "uses it as it was", cause))
    }

    /// A call of a generated accessor whose field was renamed or removed, and that nothing else takes.
    fn stale_accessor(&self, site: Site<'a>, own: Site<'a>) -> Option<Interference> {
        let (meant, merged) =
            (self.other.without.generated_target(own)?.field, &self.versions.merged);
        let heir = self.other.detection.matching.member_counterparts(Side::Before, meant).pop();
        let is_stale = heir.is_none_or(|it| it.name() != meant.name())
            && merged.generated_target(site).is_none()
            && merged.resolve(site).target.members().is_empty();
        let cause = heir.map(|heir| {
            Location::of_site(Some(self.author.other()), Site::of(heir), "renames its field")
        });
        is_stale.then(|| self.tell(&STALE_REFERENCE, site, "uses it as it was", cause))
    }

    /// `None` if a name still reaches the variable that it meant. Otherwise where that went, if known.
    fn lost_variable(&self, meant: Site<'a>, now: &Target<'a>) -> Option<Option<Site<'a>>> {
        let variable = Variable { member: meant.holder(), node: meant.node };
        let heirs = self.other.detection.matching.variable_counterparts(Side::Before, variable);
        let is_heir = |found: Node<'a>| {
            heirs.is_empty() || heirs.iter().any(|heir| heir.node.span() == found.span())
        };
        let is_kept = matches!(now, Target::Variable(found) if is_heir(*found));
        (!is_kept).then(|| heirs.first().map(|heir| Site::new(heir.member, heir.node)))
    }

    /// As [`Check::lost_variable`], for the member that `site` meant.
    fn lost_member(
        &self,
        site: Site<'a>,
        meant: Member<'a>,
        now: &Target<'a>,
    ) -> Option<Option<Site<'a>>> {
        let heirs = self.other.detection.matching.member_counterparts(Side::Before, meant);
        let reaches_heir = now.members().iter().any(|&found| {
            heirs.iter().any(|&heir| is_same_member(heir, found) || self.overrides(found, heir))
        });
        let is_same = heirs.first().is_some_and(|heir| {
            heir.name() == meant.name() && heir.accepts(site.children_in(Role::Argument).count())
        });
        // A member that was only removed may be inherited from outside the project now.
        let is_unclear = matches!(now, Target::Unknown) && (is_same || heirs.is_empty());
        let is_reordered = heirs.first().is_some_and(|&heir| is_reordered(meant, heir));
        let is_broken = |&heir: &Member<'a>| {
            (now.members().is_empty() || now.members().contains(&heir))
                && terms::are_broken(&self.versions.merged, site, Pair::new(meant, heir))
        };
        (is_reordered || heirs.first().is_some_and(is_broken) || !(reaches_heir || is_unclear))
            .then(|| heirs.first().copied().map(Site::of))
    }

    /// A constructor that took the place of the one which the compiler wrote, if none suits `site`.
    fn displacing_constructor(&self, site: Site<'a>, meant: Class<'a>) -> Option<Member<'a>> {
        let heir = self.other.detection.matching.class_counterpart(Side::Before, meant)?;
        let constructors = self.versions.merged.constructors(heir);
        let is_refused = site.kind() == Kind::New
            && !heir.is_struct()
            && heir.header().is_some_and(|header| header.child(Role::Annotation).is_none())
            && constructors.iter().all(|&it| bind_arguments(site.node, it).is_none());
        constructors.first().copied().filter(|_| is_refused)
    }

    fn overrides(&self, member: Member<'a>, other: Member<'a>) -> bool {
        self.versions
            .merged
            .overridden(member)
            .into_iter()
            .any(|overridden| is_same_member(overridden, other))
    }

    fn stale_class(&self, site: Site<'a>, meant: Class<'a>) -> Option<Interference> {
        let heir = self.other.detection.matching.class_counterpart(Side::Before, meant);
        let written =
            if site.kind() == Kind::Type { type_text::base(site.text()) } else { name_of(site) };
        let is_gone = heir.is_none_or(|heir| heir.qualified_name() != meant.qualified_name())
            && self.versions.merged.class_named(site.class(), written).is_none();
        let cause = heir.and_then(Site::header_of).map(|header| {
            Location::of_site(Some(self.author.other()), header, "renames or moves it")
        });
        is_gone.then(|| self.tell(&STALE_REFERENCE, site, "uses it as it was", cause))
    }

    fn lost_override(&self, member: Member<'a>) -> Option<Interference> {
        let meant = *self
            .other
            .without
            .overridden(self.as_written(member).filter(|_| !member.has(Flags::STATIC))?)
            .first()?;
        let heir = self.other.detection.matching.member_counterparts(Side::Before, meant).pop();
        let cause = heir.map(|heir| {
            Location::of_site(Some(self.author.other()), Site::of(heir), "changes what it overrode")
        });
        self.versions.merged.overridden(member).is_empty().then(|| {
            self.tell(&LOST_OVERRIDE, Site::of(member), "adds an override of it as it was", cause)
        })
    }

    fn tell(
        &self,
        rule: &'static crate::Rule,
        site: Site<'a>,
        verb: &str,
        cause: Option<Location>,
    ) -> Interference {
        let name = Some(name_of(site)).filter(|name| !name.is_empty()).unwrap_or(site.text());
        let locations =
            cause.into_iter().chain([Location::of_site(Some(self.author), site, verb)]).collect();
        Interference::new(rule, site.member, name.to_owned(), locations)
    }
}

/// Whether two parameters of one type changed places, so that an old call still compiles.
fn is_reordered(old: Member<'_>, new: Member<'_>) -> bool {
    let (old, new) = (signature(old).1, signature(new).1);
    old != new
        && old.len() == new.len()
        && old.iter().all(|parameter| new.contains(parameter))
        && old.iter().zip(&new).all(|(a, b)| a.1 == b.1)
}
