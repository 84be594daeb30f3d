//! Declarations of the two branches that cannot stand side by side.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Node, Role, Side};
use unfactor_resolve::Site;

use super::new_code;
use crate::merge::Branch;
use crate::merge::edits::Edit;
use crate::merge::report::{Interference, Location};
use crate::merge::rules::{DUPLICATE_DECLARATION, MISSING_OVERRIDE};
use crate::merge::versions::Versions;

pub fn find<'a>(versions: &Versions<'a>, edits: &[Edit<'a>]) -> Vec<Interference> {
    let tell = |[left, right]: [Site<'a>; 2]| {
        let places =
            [(Branch::Left, left, "declares it"), (Branch::Right, right, "declares it too")];
        let places = places.map(|(branch, site, role)| Location::of_site(Some(branch), site, role));
        Interference::new(
            &DUPLICATE_DECLARATION,
            right.member,
            right.text().to_owned(),
            places.into(),
        )
    };
    let twice = members_twice(versions).into_iter().chain(locals_twice(edits));
    let missing = Branch::BOTH.into_iter().flat_map(|author| missing_overrides(versions, author));
    twice.map(tell).chain(missing).collect()
}

/// The members that a class has twice, although each branch has them once.
fn members_twice<'a>(versions: &Versions<'a>) -> Vec<[Site<'a>; 2]> {
    let [left, right] = Branch::BOTH.map(|branch| versions.matching(branch));
    let files = left.files(Side::After).iter().filter(|file| right.is_changed(Side::After, file));
    let mut found = Vec::new();
    for class in files.flat_map(|file| file.all_classes()) {
        let changed = class.chunks().iter().filter(|chunk| left.twin(Side::After, chunk).is_none());
        for own in changed.flat_map(|chunk| class.members_in(chunk)) {
            let copies = |class: Class<'a>| {
                class.members_named(own.name()).filter(move |it| clash(own, *it))
            };
            let is_single = |branch: Branch| {
                let parent = versions.matching(branch).class_counterpart(Side::After, class);
                parent.is_some_and(|parent| copies(parent).count() == 1)
            };
            let rival = copies(class).find(|other| *other != own);
            let rival = rival.filter(|_| Branch::BOTH.into_iter().all(is_single));
            found.extend(rival.map(|rival| [own, rival].map(Site::of)));
        }
    }
    found
}

fn clash<'a>(one: Member<'a>, other: Member<'a>) -> bool {
    let key = |it: Member<'a>| {
        let is_bound_by_result = it.has(Flags::UNSPELT).then(|| it.node.type_text());
        let variables = it.node.children_in(Role::TypeParameter).count();
        let is_initializer = it.kind() == Kind::Constructor && it.has(Flags::STATIC);
        (it.kind(), variables, is_bound_by_result, is_initializer, it.body().is_some())
    };
    !matches!(one.kind(), Kind::Initializer | Kind::Class)
        && one.node.role() == Role::Member
        && key(one) == key(other)
        && one.input_types().eq(other.input_types())
}

fn locals_twice<'a>(edits: &[Edit<'a>]) -> Vec<[Site<'a>; 2]> {
    let locals = |branch: Branch| {
        let own = edits.iter().filter(move |edit| edit.branch == branch);
        let nodes =
            own.flat_map(|edit| edit.changed.after.iter().map(|&it| Site::new(edit.member, it)));
        let is_plain = |local: &Site<'a>| {
            local.kind() == Kind::Local
                && local.text() != "_"
                && local.parent().is_some_and(|it| {
                    (it.kind(), it.node.role()) == (Kind::Declare, Role::Statement)
                })
        };
        nodes.filter(is_plain).map(|local| ((local.node.scope(), local.text()), local))
    };
    let left: FxHashMap<(Node<'a>, &str), Site<'a>> = locals(Branch::Left).collect();
    let pairs = locals(Branch::Right).filter_map(|(key, right)| Some([*left.get(&key)?, right]));
    pairs.filter(|[left, right]| left != right).collect()
}

/// The classes that `author` added, and that lack a method which the other branch made a duty.
fn missing_overrides<'a>(versions: &Versions<'a>, author: Branch) -> Vec<Interference> {
    let (own, other, merged) =
        (versions.matching(author), versions.matching(author.other()), &versions.merged);
    let classes = own.files(Side::After).iter().flat_map(|file| file.all_classes());
    let added = classes.filter(|&class| own.class_counterpart(Side::After, class).is_none());
    let is_concrete = |class: &Class<'_>| {
        matches!(class.flavor(), Flavor::Class | Flavor::Object) && !class.has(Flags::ABSTRACT)
    };
    let mut found = Vec::new();
    for class in added.filter(is_concrete).filter(|class| class.supertypes().next().is_some()) {
        let lineage = merged.lineage(class);
        let parents = lineage.iter().filter(|it| other.is_changed(Side::After, it.file));
        let is_supplied_unseen = |it: &Class<'a>| {
            merged.is_open(*it) && it.flavor() != Flavor::Interface
                || it.supertypes().any(|written| written.has(Flags::DELEGATED))
        };
        if lineage.iter().any(is_supplied_unseen) {
            continue;
        }
        let duties = parents.flat_map(|&parent| new_code::members(other, parent, |_| true));
        let mut told = FxHashSet::default();
        for duty in duties.filter(|it| it.kind() == Kind::Method && it.has(Flags::ABSTRACT)) {
            let namesakes =
                lineage.iter().flat_map(|it| merged.declared(*it, duty.name()).to_vec());
            let is_met = namesakes.into_iter().any(|it| !it.has(Flags::ABSTRACT));
            let Some(header) =
                Site::header_of(class).filter(|_| !is_met && told.insert(duty.name()))
            else {
                continue;
            };
            let places = vec![
                Location::of_site(Some(author.other()), Site::of(duty), "adds it to a supertype"),
                Location::of_site(Some(author), header, "adds a class that lacks it"),
            ];
            found.push(Interference::new(
                &MISSING_OVERRIDE,
                header.member,
                duty.name().to_owned(),
                places,
            ));
        }
    }
    found
}
