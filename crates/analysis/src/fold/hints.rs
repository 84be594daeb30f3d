//! Names the refactoring that explains a folded line, in a few words.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_detect::{Element, Level, Refactoring, RefactoringType as Type};
use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Pair, Side, Span, file_name, words};

use super::Page;
use crate::diff::{LineKind, Mark};
use crate::judge::Case;
use crate::verdict::{extraction_of, touched};

/// The size of some code, and the refactoring that is about it.
type Place = (u32, usize);

/// A name and, if it is a local's, the file and start of the chunk that declares it.
type ScopedName<'a> = (&'a str, Option<(&'a str, u32)>);

pub(super) struct Hints<'c, 'a> {
    case: &'c Case<'c, 'a>,
    /// For each refactoring, its hint in each version.
    texts: Vec<Pair<String>>,
    /// For each file and line, the refactorings whose code is there.
    places: Pair<FxHashMap<(&'a str, u32), Vec<Place>>>,
    /// The code in `places`, and whether it was carried. Only its first refactoring is ever named.
    placed: Pair<FxHashSet<(&'a str, Range<usize>, bool)>>,
    /// The names whose uses a refactoring changes.
    names: Pair<FxHashMap<ScopedName<'a>, Vec<usize>>>,
}

impl<'c, 'a> Hints<'c, 'a> {
    pub fn new(case: &'c Case<'c, 'a>) -> Self {
        let (texts, places, placed, names) = Default::default();
        let mut hints = Hints { case, texts, places, placed, names };
        for (index, refactoring) in case.refactorings.iter().enumerate() {
            hints.texts.push(Pair::from_fn(|side| hint(case, refactoring, side)));
            let index = refactoring
                .part_of
                .filter(|_| refactoring.kind.name().starts_with("Change"))
                .unwrap_or(index);
            Side::BOTH.into_iter().for_each(|side| hints.add(refactoring, index, side));
        }
        hints
    }

    fn add(&mut self, refactoring: &Refactoring<'a>, index: usize, side: Side) {
        let host = extraction_of(self.case, refactoring).map(|e| Element::Member(e.host[side]));
        let scope = holder_of_local(&self.case.refactorings[index], side)
            .map(|member| (member.file().path.as_str(), member.chunk.span.start));
        let carries = carries_code(&self.case.refactorings[index]);
        for (at, element) in refactoring.locations[side].iter().map(|at| at.element).enumerate() {
            let inner = if let Element::InMember(_, node) = element { Some(node) } else { None };
            let is_context = inner.is_none()
                && (refactoring.kind.name().starts_with("Rename")
                    || at > 0 && refactoring.kind.level() == Level::Variable);
            let (file, span) = (element.file(), element.span());
            if !is_context
                && Some(element) != host
                && self.placed[side].insert((&file.path, span.range(), carries))
            {
                for line in file.lines().lines(span) {
                    let here = self.places[side].entry((&file.path, line)).or_default();
                    here.push((span.end - span.start, index));
                }
            }
            let changes_calls = inner.is_some_and(|node| node.kind() == Kind::Parameter)
                || refactoring.kind == Type::ReorderParameter;
            let callee = element.member().filter(|_| changes_calls).map(Member::name);
            let own = Some(element.name()).filter(|_| at == 0 && may_change_uses(refactoring));
            for name in own.into_iter().chain(callee) {
                self.names[side].entry((name, scope)).or_default().push(index);
            }
        }
    }

    /// The mark of a line that folds. If it `is_reindented`, the other version has its tokens too.
    pub fn mark(&self, page: &Page<'a>, line: u32, is_reindented: bool) -> Mark {
        let (side, span) = (page.side, page.file.lines().span_of(line).unwrap_or_default());
        let hint = |text: &str| Some(text.to_owned());
        if let Some(index) = self.move_behind(page, span).filter(|_| !is_reindented) {
            let mark = Mark::new(LineKind::Refactoring);
            return Mark {
                hint: hint(&self.texts[index][side]),
                refactorings: vec![index],
                ..mark
            };
        }
        if self.is_left_to_generator(page, span) {
            let text = Pair::new("now generated", "was generated")[side];
            return Mark { hint: hint(text), ..Mark::new(LineKind::Refactoring) };
        }
        let mut around =
            self.places[side].get(&(page.file.path.as_str(), line)).cloned().unwrap_or_default();
        // A move or extraction is one fold, whatever else happened inside it.
        let carries = |index: usize| carries_code(&self.case.refactorings[index]);
        around.sort_by_key(|(size, index)| (!carries(*index), *size));
        let is_near = |index: &&usize| {
            holder_of_local(&self.case.refactorings[**index], side)
                .is_none_or(|member| member.node.span().overlaps(span))
        };
        let chunks =
            page.chunks_on(span).map(|(_, c)| Some((page.file.path.as_str(), c.span.start)));
        let scopes: Vec<_> = chunks.chain([None]).collect();
        let named = words::split(page.text(line)).filter(|_| !is_reindented).filter_map(|word| {
            let known = scopes.iter().filter_map(|&scope| self.names[side].get(&(word, scope)));
            known.filter_map(|indices| indices.iter().find(is_near)).min()
        });
        let (carried, others): (Vec<_>, Vec<_>) =
            around.into_iter().map(|(_, index)| index).partition(|index| carries(*index));
        let named = named.min_by_key(|index| (!carries(**index), **index));
        let index =
            carried.first().or(named).or(others.first().filter(|_| !is_reindented)).copied();
        let index = index.or_else(|| self.behind_accessor(page, line).filter(|_| !is_reindented));
        match index {
            Some(index) => Mark {
                hint: use_hint(&self.case.refactorings[index])
                    .filter(|_| carried.is_empty())
                    .or_else(|| hint(&self.texts[index][side])),
                refactorings: vec![index],
                ..Mark::new(LineKind::Refactoring)
            },
            None if page.file.imports.iter().any(|import| import.span.overlaps(span)) => {
                Mark { hint: hint("imports"), ..Mark::new(LineKind::Formatting) }
            }
            None if let Some(path) = self.other_part(page, span) => {
                let way = Pair::new("to", "from")[side];
                Mark {
                    hint: Some(format!("moved {way} {}", file_name(path))),
                    ..Mark::new(LineKind::Refactoring)
                }
            }
            None if !is_reindented && self.is_in_passing_class(page, span) => {
                Mark { hint: hint("home of moved code"), ..Mark::new(LineKind::Refactoring) }
            }
            None if is_reindented
                || words::split(page.text(line)).next().is_none()
                || self.is_reformatted(page, span) =>
            {
                Mark::new(LineKind::Formatting)
            }
            None => Mark {
                hint: hint("rewritten, to the same effect"),
                ..Mark::new(LineKind::Refactoring)
            },
        }
    }

    /// If a line names a package: the move of the first class that has changed its package.
    fn move_behind(&self, page: &Page<'a>, line: Span) -> Option<usize> {
        let clause = page.file.package_spans.iter().find(|clause| clause.overlaps(line))?;
        let is_move = |&&(_, index): &&Place| {
            matches!(self.case.refactorings[index].kind, Type::MoveClass | Type::MoveAndRenameClass)
        };
        let mut classes = page.file.all_classes().filter(|it| it.outline.span.end > clause.end);
        classes.find_map(|class| {
            let line = page.file.lines().line(Element::Class(class).span().start);
            let places = self.places[page.side].get(&(page.file.path.as_str(), line))?;
            places.iter().find(is_move).map(|&(_, index)| index)
        })
    }

    /// The rename of a field whose generated accessor a line names.
    fn behind_accessor(&self, page: &Page<'a>, line: u32) -> Option<usize> {
        let generator = page.file.profile().library.generator.as_ref()?;
        let mut fields = words::split(page.text(line)).flat_map(generator.fields_behind);
        fields.find_map(|name| {
            let names: &FxHashMap<ScopedName<'_>, _> = &self.names[page.side];
            let mut indices = names.get(&(&name, None))?.iter().copied();
            indices.find(|&it| self.case.refactorings[it].kind == Type::RenameAttribute)
        })
    }

    fn is_left_to_generator(&self, page: &Page<'a>, line: Span) -> bool {
        let mut members = page.chunks_on(line).flat_map(|(class, chunk)| class.members_in(chunk));
        members.any(|it| self.case.versions.is_left_to_generator(page.side, it))
    }

    /// The file that has a line's code in the other version, if that is another part of its class.
    fn other_part(&self, page: &Page<'a>, line: Span) -> Option<&'a str> {
        let (versions, side) = (self.case.versions, page.side);
        let (class, chunk) = page.chunks_on(line).last()?;
        let part = class.and_outers().find(|it| it.has(Flags::PARTIAL))?;
        let other = match class.members_in(chunk).next() {
            Some(member) => versions.counterpart(side, member)?.class,
            None => versions.matching.class_counterpart(side, class)?,
        };
        let own = versions.matching.class_counterpart(side, part);
        own.is_none_or(|it| it.file.path != other.file.path).then_some(&other.file.path)
    }

    /// Whether a line belongs to a class that only this version has.
    fn is_in_passing_class(&self, page: &Page<'a>, line: Span) -> bool {
        let around = page.file.all_classes().filter(|class| class.outline.span.overlaps(line));
        around.last().is_some_and(|class| {
            class.flavor() != Flavor::Module
                && self.case.versions.matching.class_counterpart(page.side, class).is_none()
        })
    }

    fn is_reformatted(&self, page: &Page<'a>, line: Span) -> bool {
        page.chunks_on(line).flat_map(|(class, chunk)| class.members_in(chunk)).all(|member| {
            let other = self.case.versions.counterpart(page.side, member);
            other.is_some_and(|other| other.node.content_hash() == member.node.content_hash())
        })
    }
}

/// The member that declares the local which a refactoring is about, if it is about one.
fn holder_of_local<'a>(refactoring: &Refactoring<'a>, side: Side) -> Option<Member<'a>> {
    match refactoring.locations[side].first()?.element {
        Element::InMember(member, node) if node.kind() == Kind::Local => Some(member),
        _ => None,
    }
}

fn may_change_uses(refactoring: &Refactoring<'_>) -> bool {
    !["Annotation", "Access Modifier"].iter().any(|it| refactoring.kind.name().ends_with(it))
}

fn carries_code(refactoring: &Refactoring<'_>) -> bool {
    let name = refactoring.kind.name();
    ["Move", "Pull", "Push"].iter().any(|verb| name.starts_with(verb))
        && (refactoring.kind.level() != Level::Class || name == "Move Class")
        || matches!(
            refactoring.kind,
            Type::ExtractMethod | Type::ExtractAndMoveMethod | Type::InlineMethod
        )
}

/// The hint for a line that only names something that moved.
fn use_hint(refactoring: &Refactoring<'_>) -> Option<String> {
    let now = refactoring.locations.after.first()?.element;
    let is_move =
        ["Move", "Pull", "Push"].iter().any(|verb| refactoring.kind.name().starts_with(verb));
    let (name, home) = match now {
        _ if !is_move || refactoring.kind == Type::MoveAndInlineMethod => return None,
        Element::Class(class) => (class.name(), class.outer().map_or(class.package(), Class::name)),
        Element::Member(member) => (member.name(), home_name(member.class)),
        _ => return None,
    };
    (!home.is_empty()).then(|| format!("uses {name}, now in {home}"))
}

/// What a reader calls the place that holds a member: its class, or at the top level its file.
fn home_name(class: Class<'_>) -> &str {
    match class.flavor() {
        Flavor::Module => file_name(&class.file.path),
        _ => class.name(),
    }
}

fn hint<'a>(case: &Case<'_, 'a>, refactoring: &Refactoring<'a>, side: Side) -> String {
    let way = if side == Side::After { "from" } else { "to" };
    let kept = || {
        if touched(case, refactoring).is_ok_and(|left| left.is_empty()) {
            "unchanged"
        } else {
            "edited"
        }
    };
    if let Some(extraction) = extraction_of(case, refactoring) {
        let [method, host] = [extraction.method, extraction.host[side.other()]].map(|member| {
            match member.declaration() {
                field if field.kind().is_field() => field.name().to_owned(),
                method => format!("{}()", method.name()),
            }
        });
        return match (extraction.side, side) {
            (Side::After, Side::After) => format!("{method} extracted from {host}"),
            (Side::After, Side::Before) => format!("extracted into {method}"),
            (Side::Before, Side::Before) => format!("{method} inlined into {host}"),
            (Side::Before, Side::After) => format!("inlined from {method}"),
        };
    }
    let main = refactoring
        .locations
        .as_ref()
        .map(|locations| locations.first().map(|location| location.element));
    let name = refactoring.kind.name();
    match (name.split(' ').next().unwrap_or(name), main[side], main[side.other()]) {
        ("Rename", Some(own), Some(other)) if refactoring.kind.level() != Level::Package => {
            let uses = match own {
                Element::InMember(_, variable) => Some(variable.uses().count()),
                Element::Member(member) => {
                    case.versions.resolvers[side].usages(member).map(|uses| uses.len())
                }
                _ => None,
            };
            let uses = uses
                .filter(|count| *count > 0)
                .map(|count| format!(", {count} use{}", if count == 1 { "" } else { "s" }));
            format!("renamed {way} {}{}", other.name(), uses.unwrap_or_default())
        }
        ("Move", Some(Element::Class(_)), Some(Element::Class(other))) => {
            let is_file = other.flavor() == Flavor::Module;
            format!(
                "moved {way} {}",
                if is_file { &other.file.path } else { other.qualified_name() }
            )
        }
        (verb @ ("Move" | "Pull" | "Push"), Some(Element::Member(own)), Some(other)) => {
            let done = match verb {
                "Pull" => "pulled up",
                "Push" => "pushed down",
                _ => "moved",
            };
            let class = home_name(other.class());
            if own.name() == other.name() || own.kind() == Kind::Constructor {
                format!("{done} {way} {class}, {}", kept())
            } else {
                format!("renamed and {done} {way} {class}.{}, {}", other.name(), kept())
            }
        }
        _ => format!("{}: {}", name.to_lowercase(), refactoring.summary),
    }
}
