//! Says whether a refactoring kept behaviour, from the residue in the code that it touches.

mod extraction;
mod losses;
mod use_index;
mod uses;
mod wording;

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use unfactor_detect::{Element, Level, Location, Refactoring, RefactoringType as Type};
use unfactor_flow::{Cause, Comparison, Difference};
use unfactor_ir::{Class, Extraction, Flags, Flavor, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::Site;

pub(crate) use use_index::UseIndex;
pub(crate) use wording::{describe, described, meaning, quote, quote_code};

use crate::Verdict;
use crate::judge::Case;

pub(crate) fn of<'a>(
    case: &Case<'_, 'a>,
    refactoring: &Refactoring<'a>,
) -> (Verdict, Option<String>) {
    let differences = match touched(case, refactoring) {
        Ok(differences) => differences,
        Err(reason) => return (Verdict::Unproven, Some(reason)),
    };
    match differences.iter().find(|difference| difference.is_certain).or(differences.first()) {
        Some(_) if let Some(forms) = half_comparable_forms(refactoring.kind) => {
            (Verdict::Unproven, Some(format!("{forms} could not be shown to behave alike")))
        }
        Some(difference) if difference.is_certain => {
            (Verdict::Changed, Some(describe(case.versions, difference)))
        }
        Some(difference) => (Verdict::Unproven, Some(describe(case.versions, difference))),
        None if let Some(reason) = losses::of(case, refactoring) => {
            (Verdict::Unproven, Some(reason))
        }
        None => (Verdict::Preserving, None),
    }
}

pub(crate) fn main_members<'a>(refactoring: &Refactoring<'a>) -> Pair<Option<Member<'a>>> {
    refactoring.locations.as_ref().map(|locations| locations.first()?.element.member())
}

fn main_classes<'a>(refactoring: &Refactoring<'a>) -> Option<Pair<Class<'a>>> {
    let class = |locations: &Vec<Location<'a>>| match locations.first()?.element {
        Element::Class(class) => Some(class),
        _ => None,
    };
    refactoring.locations.as_ref().map(class).transpose()
}

pub(crate) fn extraction_of<'a>(
    case: &Case<'_, 'a>,
    refactoring: &Refactoring<'a>,
) -> Option<&'a Extraction<'a>> {
    let kinds = [
        Type::ExtractMethod,
        Type::ExtractAndMoveMethod,
        Type::InlineMethod,
        Type::MoveAndInlineMethod,
    ];
    let main = Some(main_members(refactoring)).filter(|_| kinds.contains(&refactoring.kind))?;
    let methods = [main.before, main.after].into_iter().flatten();
    let mut known = methods.flat_map(|method| case.versions.extractions_of(method)).copied();
    known.find(|e| main[e.side.other()] == Some(e.host[e.side.other()]))
}

/// The differences that a refactoring answers for, or why there is no telling.
pub(crate) fn touched<'c, 'a>(
    case: &Case<'c, 'a>,
    refactoring: &Refactoring<'a>,
) -> Result<Vec<&'c Difference<'a>>, String> {
    if let Some(extraction) = extraction_of(case, refactoring) {
        return extraction::differences(case, extraction);
    }
    let is_of_file = |at: &Location<'a>| matches!(at.element, Element::InHeader(class, _) if class.flavor() == Flavor::Module);
    if refactoring.locations.as_ref().either(|locations| locations.iter().any(is_of_file)) {
        return Err("the annotations of a file cannot be compared".to_owned());
    }
    // A renamed or moved file has no header to compare, and may have no changed member either.
    let mut is_compared =
        matches!(refactoring.kind, Type::RenameClass | Type::MoveClass | Type::MoveAndRenameClass);
    for location in refactoring.locations.after.iter().filter(|_| is_compared) {
        if let Element::Class(class) = location.element {
            was_searched(case, class.name())?;
        }
    }
    let mut differences = Vec::new();
    if let Some(classes) = main_classes(refactoring).filter(|_| is_compared) {
        differences.extend(uses::of_class(case, classes));
    }
    let main = main_members(refactoring);
    for side in Side::BOTH {
        for element in refactoring.locations[side].iter().map(|location| location.element) {
            let comparisons = comparisons_of(case, side, element, refactoring);
            is_compared |= !comparisons.is_empty();
            // One of several copies that were pulled up or pushed down answers for itself alone.
            let is_own = |comparison: &&Comparison<'a>| {
                main.transpose().is_none_or(|main| {
                    comparison.members[side] != main[side]
                        || comparison.members == main
                        || !case.versions.are_linked(main)
                })
            };
            for comparison in comparisons.iter().filter(|_| side == Side::After) {
                differences.extend(uses::in_calls(case, comparison.members));
            }
            if let Element::InMember(member, node) = element
                && member.has(Flags::PRIMARY)
                && node.kind() == Kind::Parameter
            {
                differences.extend(uses::of_primary_parameter(case, side, Site::new(member, node)));
            }
            let all = comparisons
                .into_iter()
                .filter(is_own)
                .flat_map(|comparison| &comparison.differences);
            let code = OnceCell::new();
            differences.extend(all.filter(|difference| {
                lies_in(side, difference, code.get_or_init(|| code_of(element)).as_ref())
            }));
        }
    }
    let is_outward = refactoring.locations.after.iter().any(|at| match at.element {
        Element::InMember(_, node) => node.kind() == Kind::Parameter,
        element => matches!(element, Element::Member(_)),
    });
    if is_outward && refactoring.kind.level() != Level::Class {
        for member in [main.before, main.after].into_iter().flatten() {
            if !member.node.is_private() || member.has(Flags::BEHIND_INTERFACE) {
                was_searched(case, member.name())?;
            }
        }
        differences.extend(uses::of_member(case, main));
    }
    match is_compared {
        true => Ok(differences),
        false => Err("its code has no counterpart to be compared with".to_owned()),
    }
}

fn was_searched(case: &Case<'_, '_>, name: &str) -> Result<(), String> {
    match case.residue.unsearched.contains(&name) {
        true => {
            Err(format!("`{name}` is in too many files to follow, or in one that cannot be read"))
        }
        false => Ok(()),
    }
}

/// The ways to write one thing that are proved alike in simple cases, and otherwise leave a
/// difference even where they behave alike.
fn half_comparable_forms(kind: Type) -> Option<&'static str> {
    match kind {
        Type::MergeParameter
        | Type::SplitParameter
        | Type::MergeVariable
        | Type::SplitVariable
        | Type::MergeAttribute
        | Type::SplitAttribute => Some("several values and one that holds them"),
        Type::ReplaceVariableWithAttribute
        | Type::ReplaceAttributeWithVariable
        | Type::ExtractFixture => Some("a local and a field"),
        Type::ReplaceAnonymousWithClass => Some("an anonymous class and a named one"),
        Type::ReplaceLoopWithPipeline | Type::ReplacePipelineWithLoop => {
            Some("a loop and a pipeline")
        }
        Type::ReplaceAnonymousWithLambda => Some("an anonymous class and a lambda"),
        Type::MergeCatch => Some("several handlers and one"),
        Type::TryWithResources => Some("a variable and a resource"),
        Type::ParameterizeVariable | Type::LocalizeParameter => Some("a local and a parameter"),
        _ => None,
    }
}

fn comparisons_of<'c, 'a>(
    case: &Case<'c, 'a>,
    side: Side,
    element: Element<'a>,
    refactoring: &Refactoring<'a>,
) -> Vec<&'c Comparison<'a>> {
    let of_member = |member| case.residue.comparisons_of(side, member);
    match element {
        Element::Class(class)
            if matches!(refactoring.kind.level(), Level::Class | Level::Package) =>
        {
            case.residue.comparisons_in(side, class).collect()
        }
        Element::Class(class) | Element::InHeader(class, _) => {
            Site::header_of(class).into_iter().flat_map(|header| of_member(header.member)).collect()
        }
        Element::Member(member) | Element::InMember(member, _) => {
            let outermost = member
                .node
                .ancestors()
                .filter(|node| matches!(node.role(), Role::Member | Role::Accessor));
            let is_whole = matches!(element, Element::Member(_));
            let accessors = member.node.children_in(Role::Accessor).filter(|_| is_whole);
            std::iter::once(member)
                .chain(outermost.chain(accessors).map(|node| member.at(node)))
                .flat_map(of_member)
                .collect()
        }
    }
}

/// The statement that holds an element inside a member and, for a variable, those that use it.
fn code_of(element: Element<'_>) -> Option<FxHashSet<Node<'_>>> {
    let Element::InMember(member, node) = element else { return None };
    let uses = node.kind().is_variable().then(|| node.uses()).into_iter().flatten();
    let statement = |node| Site::new(member, node).statement().map_or(node, |outer| outer.node);
    Some(std::iter::once(node).chain(uses).map(statement).collect())
}

/// Whether a difference lies in some code. `None` stands for all of it.
fn lies_in<'a>(
    side: Side,
    difference: &Difference<'a>,
    code: Option<&FxHashSet<Node<'a>>>,
) -> bool {
    let sites = [difference.sites[side], difference.uses[side]].into_iter().flatten();
    let mut around = sites.flat_map(|site| site.node.ancestors().chain([site.node]));
    difference.cause == Cause::Limit || code.is_none_or(|code| around.any(|n| code.contains(&n)))
}
