//! New switches over an enum or a sealed class to which the other branch added a case.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Role, Side, SourceFile};
use unfactor_resolve::{Site, Target};

use super::new_code;
use crate::merge::Branch;
use crate::merge::edits::Edit;
use crate::merge::report::{Interference, Location};
use crate::merge::rules::MISSING_CASE;
use crate::merge::versions::Versions;

/// The constants of an enum, or the direct subclasses of a sealed class.
struct Cases<'a> {
    of: Class<'a>,
    old: FxHashSet<&'a str>,
    new: Vec<Site<'a>>,
}

pub fn find<'a>(versions: &Versions<'a>, edits: &[Edit<'a>], author: Branch) -> Vec<Interference> {
    let mut found = Vec::new();
    let adder = author.other();
    for cases in grown_enums(versions, adder).into_iter().chain(grown_hierarchies(versions, adder))
    {
        let added = new_code::members_mentioning(versions.matching(author), &cases.old);
        for switch in new_code::sites(edits, author, &added).filter(|it| it.kind() == Kind::Switch)
        {
            let named = named_cases(versions, switch, cases.of);
            let was_complete =
                !cases.old.is_empty() && cases.old.is_subset(&named) && !has_fallback(switch);
            let lacking = cases.new.iter().find(|it| !named.contains(it.text()));
            let is_covered = named.contains(cases.of.name());
            let lacking = lacking.filter(|_| was_complete && !is_covered);
            found.extend(lacking.map(|case| tell(author, switch, *case)));
        }
    }
    found
}

fn changed_classes<'a>(versions: &Versions<'a>, branch: Branch) -> impl Iterator<Item = Class<'a>> {
    versions.matching(branch).files(Side::After).iter().flat_map(|file| file.all_classes())
}

fn grown_enums<'a>(versions: &Versions<'a>, adder: Branch) -> Vec<Cases<'a>> {
    let matching = versions.matching(adder);
    let is_constant = |member: &Member<'_>| member.kind() == Kind::EnumConstant;
    let grown = |of: Class<'a>| {
        matching.class_counterpart(Side::After, of).filter(|_| of.flavor() == Flavor::Enum)?;
        let new: Vec<_> = new_code::members(matching, of, |_| true).filter(is_constant).collect();
        new.first()?;
        let old = of.members().filter(|it| is_constant(it) && !new.contains(it)).map(Member::name);
        Some(Cases { of, old: old.collect(), new: new.iter().copied().map(Site::of).collect() })
    };
    changed_classes(versions, adder).filter_map(grown).collect()
}

fn grown_hierarchies<'a>(versions: &Versions<'a>, adder: Branch) -> Vec<Cases<'a>> {
    let (matching, merged) = (versions.matching(adder), &versions.merged);
    let sealed_parents = |class: Class<'a>| {
        let parents = merged.supertypes(class).to_vec().into_iter().filter_map(|it| it.class);
        parents.filter(|parent| parent.has(Flags::SEALED))
    };
    let mut heirs: BTreeMap<Class<'a>, Vec<Site<'a>>> = BTreeMap::new();
    for class in changed_classes(versions, adder) {
        if matching.class_counterpart(Side::After, class).is_none() {
            for parent in sealed_parents(class) {
                heirs.entry(parent).or_default().extend(Site::header_of(class));
            }
        }
    }
    let with_old = |(of, new): (Class<'a>, Vec<Site<'a>>)| {
        let files = merged.files_mentioning(of.name())?;
        let is_old = |class: &Class<'a>| {
            class.names_supertype(of.name())
                && sealed_parents(*class).any(|parent| parent.is_named_as(of))
                && !new.iter().any(|it| it.class().is_named_as(*class))
        };
        let old = files.into_iter().flat_map(SourceFile::all_classes).filter(is_old);
        Some(Cases { of, old: old.map(Class::name).collect(), new })
    };
    heirs.into_iter().filter_map(with_old).collect()
}

/// The constants of `class`, and the classes at or below it, that a switch has cases for.
fn named_cases<'a>(
    versions: &Versions<'a>,
    switch: Site<'a>,
    class: Class<'a>,
) -> FxHashSet<&'a str> {
    let merged = &versions.merged;
    let up_to_it = |named: Class<'a>| {
        let is_below = |it: &Class<'a>| merged.lineage(*it).iter().any(|it| it.is_named_as(class));
        merged.lineage(named).iter().copied().filter(is_below).collect::<Vec<_>>()
    };
    let mut names = FxHashSet::default();
    let labels = switch.children_in(Role::Case).flat_map(|case| case.children_in(Role::Label));
    for part in labels.flat_map(Site::subtree).filter(|it| it.node.role() != Role::Receiver) {
        let named = match (part.kind(), merged.resolve(part).target) {
            (Kind::Type, _) => merged.type_of(part).and_then(|known| known.class),
            (_, Target::Class(object)) => Some(object),
            (_, Target::Member(constant)) if constant.class.is_named_as(class) => {
                names.insert(constant.name());
                None
            }
            _ => None,
        };
        let Some(named) = named else { continue };
        // The cases of a subclass that is sealed too stand for it.
        let covered =
            up_to_it(named).into_iter().filter(|it| *it == named || !it.is_named_as(class));
        names.extend(covered.map(Class::name));
    }
    names
}

/// Whether a switch has a default case that does more than refuse the value.
fn has_fallback(switch: Site<'_>) -> bool {
    switch.children_in(Role::Case).any(|case| {
        case.node.is_default_case() && case.subtree().all(|it| it.kind() != Kind::Throw)
    })
}

fn tell<'a>(author: Branch, switch: Site<'a>, case: Site<'a>) -> Interference {
    let (addition, others) = match case.kind() {
        Kind::Class => ("adds it to the sealed class", "has a case for each subclass but that"),
        _ => ("adds it to the enum", "has a case for each constant but that"),
    };
    let places = vec![
        Location::of_site(Some(author.other()), case, addition),
        Location::of_site(Some(author), switch, others),
    ];
    Interference::new(&MISSING_CASE, switch.member, case.text().to_owned(), places)
}
