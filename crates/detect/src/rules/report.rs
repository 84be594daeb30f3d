//! Collects what the rules find, and puts it in order.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Member, Node, Pair, Side};

use crate::{Element, Location, Refactoring, RefactoringType, describe};

/// Something that one refactoring is about, and that others may follow from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic<'a> {
    /// The package or source folder that this class of the version before left.
    PackageOf(Class<'a>),
    /// A class that was renamed or extracted, as it is after.
    Class(Class<'a>),
    /// A method that was renamed or extracted, as it is after.
    Member(Member<'a>),
}

pub struct Report<'a> {
    refactoring: Refactoring<'a>,
    topics: Vec<Topic<'a>>,
    follows: Option<Topic<'a>>,
}

impl<'a> Report<'a> {
    pub fn at(&mut self, side: Side, element: Element<'a>, role: &'static str) -> &mut Self {
        self.refactoring.locations[side].push(Location { element, role });
        self
    }

    pub fn between(&mut self, elements: Pair<Element<'a>>, roles: [&'static str; 2]) -> &mut Self {
        self.at(Side::Before, elements.before, roles[0]).at(Side::After, elements.after, roles[1])
    }

    /// Adds the two members in which it happened.
    pub fn inside(&mut self, members: Pair<Member<'a>>, role: &'static str) -> &mut Self {
        self.between(members.map(Element::Member), ["original method declaration", role])
    }

    pub fn about(&mut self, topic: Topic<'a>) -> &mut Self {
        self.topics.push(topic);
        self
    }

    pub fn following(&mut self, topic: Option<Topic<'a>>) -> &mut Self {
        self.follows = topic;
        self
    }
}

#[derive(Default)]
pub struct Reports<'a>(Vec<Report<'a>>);

impl<'a> Reports<'a> {
    /// `text` is the description after the type's name.
    pub fn add(&mut self, kind: RefactoringType, text: String, summary: String) -> &mut Report<'a> {
        let description = format!("{} {text}", kind.name());
        let refactoring =
            Refactoring { kind, description, summary, locations: Pair::default(), part_of: None };
        self.0.push_mut(Report { refactoring, topics: Vec::new(), follows: None })
    }

    /// Adds a refactoring that happened inside a member, which ends its description.
    pub fn add_within(
        &mut self,
        kind: RefactoringType,
        member: Member<'a>,
        text: &str,
        summary: &str,
    ) -> &mut Report<'a> {
        let summary = format!("{summary} in {}", describe::short_qualified(member));
        self.add(kind, format!("{text} {}", describe::within(member)), summary)
    }

    pub fn retain(&mut self, keep: impl Fn(&Refactoring<'a>) -> bool) {
        self.0.retain(|report| keep(&report.refactoring));
    }

    pub fn finish(mut self) -> Vec<Refactoring<'a>> {
        let place = |refactoring: &Refactoring<'a>| {
            let main = refactoring.locations.after.first().or(refactoring.locations.before.first());
            main.map(|location| {
                (location.element.file().path.as_str(), location.element.span().start)
            })
        };
        self.0.sort_by_cached_key(|report| {
            (
                place(&report.refactoring),
                report.refactoring.kind,
                report.refactoring.description.clone(),
            )
        });
        let mut seen = FxHashSet::default();
        self.0.retain(|report| {
            seen.insert((
                place(&report.refactoring).map(|p| p.0),
                report.refactoring.description.clone(),
            ))
        });
        let mut leaders: FxHashMap<Topic<'a>, usize> = FxHashMap::default();
        for (at, report) in self.0.iter().enumerate() {
            report.topics.iter().for_each(|&topic| _ = leaders.entry(topic).or_insert(at));
        }
        let leader: Vec<_> =
            self.0.iter().map(|report| leaders.get(&report.follows?).copied()).collect();
        let finish = |(at, report): (usize, Report<'a>)| {
            let chain =
                std::iter::successors(leader[at], |&next| leader[next]).take(leader.len().min(4));
            let part_of = chain.last().filter(|&root| leader[root].is_none());
            Refactoring { part_of, ..report.refactoring }
        };
        self.0.into_iter().enumerate().map(finish).collect()
    }
}

/// Two nodes, each in its own member.
pub fn inside<'a>(members: Pair<Member<'a>>, nodes: Pair<Node<'a>>) -> Pair<Element<'a>> {
    Pair::from_fn(|side| Element::InMember(members[side], nodes[side]))
}

/// `before → after`
pub fn arrow<T: std::fmt::Display>(values: Pair<T>) -> String {
    format!("{} → {}", values.before, values.after)
}

/// `before to after`
pub fn to<T: std::fmt::Display>(values: Pair<T>) -> String {
    format!("{} to {}", values.before, values.after)
}
