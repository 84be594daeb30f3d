//! The code that a refactoring answers for, and that was in no comparison.

use unfactor_detect::{Refactoring, RefactoringType};
use unfactor_ir::{Class, Kind, Member, Node, Pair, Role, Side};

use super::{main_classes, main_members};
use crate::judge::Case;

/// Why there is no telling, if there is such code.
pub fn of<'a>(case: &Case<'_, 'a>, refactoring: &Refactoring<'a>) -> Option<String> {
    match refactoring.kind {
        RefactoringType::CollapseHierarchy => of_collapsed(case, main_classes(refactoring)?),
        RefactoringType::ExtractAttribute => of_lone_field(case, Side::After, refactoring),
        RefactoringType::InlineAttribute => of_lone_field(case, Side::Before, refactoring),
        _ => of_moved_property(case, main_members(refactoring).transpose()?),
    }
}

fn of_collapsed<'a>(case: &Case<'_, 'a>, classes: Pair<Class<'a>>) -> Option<String> {
    let resolvers = &case.versions.resolvers;
    let parents = resolvers.before.lineage(classes.before);
    // The uses of one that overrode, hid or overloaded another still compile.
    let is_lost_namesake = |member: &Member<'a>| {
        let has_namesake = |parent: &Class<'a>| {
            *parent != classes.before && parent.members_named(member.name()).next().is_some()
        };
        case.versions.counterpart(Side::Before, *member).is_none()
            && (!resolvers.before.overridden(*member).is_empty()
                || !matches!(member.kind(), Kind::Constructor | Kind::Initializer)
                    && !member.node.is_private()
                    && parents.iter().any(has_namesake))
    };
    let lost_namesake = classes.before.members().find(is_lost_namesake).map(Member::name);
    let lost_supertype = || {
        let mut kept = parents
            .iter()
            .filter_map(|it| case.versions.matching.class_counterpart(Side::Before, *it));
        kept.find(|it| !resolvers.after.is_subclass(classes.after, *it)).map(Class::name)
    };
    let lost = lost_namesake.or_else(lost_supertype)?;
    Some(format!("`{}` did not take `{lost}` along", classes.before.name()))
}

/// The initialiser of a field is compared only if it was read in place of a use.
fn of_lone_field<'a>(
    case: &Case<'_, 'a>,
    side: Side,
    refactoring: &Refactoring<'a>,
) -> Option<String> {
    let field = main_members(refactoring)[side]?;
    let is_read =
        case.residue.comparisons_of(side, field).any(|it| it.inlined[side].contains(&field));
    (!is_read).then(|| format!("`{}` cannot be read in place of its uses", field.name()))
}

fn of_moved_property<'a>(case: &Case<'_, 'a>, properties: Pair<Member<'a>>) -> Option<String> {
    let old = properties.before;
    let is_lost = |accessor: Node<'a>| {
        case.versions.counterpart(Side::Before, old.at(accessor)).is_none()
            && old
                .at(accessor)
                .body()
                .is_some_and(|it| !case.residue.is_explained(Side::Before, it))
    };
    let has_moved = !case.versions.same_class(properties.map(|it| it.class));
    (has_moved && old.node.children_in(Role::Accessor).any(is_lost))
        .then(|| format!("`{}` did not take the code of its accessors along", old.name()))
}
