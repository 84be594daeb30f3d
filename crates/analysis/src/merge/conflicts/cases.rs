//! New switches over an enum to which the other branch added a constant.

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Flavor, Kind, Member, Role, Side};
use unfactor_resolve::Site;

use super::new_code;
use crate::merge::Branch;
use crate::merge::edits::Edit;
use crate::merge::report::{Interference, Location};
use crate::merge::rules::MISSING_CASE;
use crate::merge::versions::Versions;

pub fn find<'a>(versions: &Versions<'a>, edits: &[Edit<'a>], author: Branch) -> Vec<Interference> {
    let other = versions.matching(author.other());
    let classes = other.files(Side::After).iter().flat_map(|file| file.all_classes());
    let is_old_enum = |class: &Class<'a>| {
        class.flavor() == Flavor::Enum && other.class_counterpart(Side::After, *class).is_some()
    };
    let mut found = Vec::new();
    for class in classes.filter(is_old_enum) {
        let new: Vec<_> = new_code::members(other, class, |_| true).filter(is_constant).collect();
        if new.is_empty() {
            continue;
        }
        let old = class.members().filter(|it| is_constant(it) && !new.contains(it));
        let old: FxHashSet<_> = old.map(Member::name).collect();
        let added = new_code::members_mentioning(versions.matching(author), &old);
        for switch in new_code::sites(edits, author, &added).filter(|it| it.kind() == Kind::Switch)
        {
            let named = constants_of(versions, switch, class);
            let was_complete = !old.is_empty() && old.is_subset(&named) && !has_fallback(switch);
            let lacking = new.iter().find(|it| !named.contains(it.name()));
            found.extend(lacking.filter(|_| was_complete).map(|it| tell(author, switch, *it)));
        }
    }
    found
}

fn is_constant(member: &Member<'_>) -> bool {
    member.kind() == Kind::EnumConstant
}

/// The constants of an enum that a switch has cases for.
fn constants_of<'a>(
    versions: &Versions<'a>,
    switch: Site<'a>,
    class: Class<'a>,
) -> FxHashSet<&'a str> {
    let labels = switch.children_in(Role::Case).flat_map(|case| case.children_in(Role::Label));
    let names =
        labels.flat_map(Site::subtree).filter(|it| matches!(it.kind(), Kind::Name | Kind::Select));
    let members = names.filter_map(|name| versions.merged.resolve(name).target.member());
    members
        .filter(|it| it.class.qualified_name() == class.qualified_name())
        .map(Member::name)
        .collect()
}

/// Whether a switch has a default case that does more than refuse the value.
fn has_fallback(switch: Site<'_>) -> bool {
    switch.children_in(Role::Case).any(|case| {
        case.node.is_default_case() && case.subtree().all(|it| it.kind() != Kind::Throw)
    })
}

fn tell<'a>(author: Branch, switch: Site<'a>, constant: Member<'a>) -> Interference {
    let places = vec![
        Location::of_site(Some(author.other()), Site::of(constant), "adds it to the enum"),
        Location::of_site(Some(author), switch, "has a case for each constant but that"),
    ];
    Interference::new(&MISSING_CASE, switch.member, constant.name().to_owned(), places)
}
