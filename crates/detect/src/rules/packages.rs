//! Packages and source folders, which are seen only through the classes that moved with them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Flavor, Pair, Side, folder};

use super::report::{Reports, Topic, arrow, to};
use crate::RefactoringType::{self, *};
use crate::matching::Model;
use crate::{Element, describe};

type Moves<'a> = Vec<Pair<Class<'a>>>;

pub fn report<'a>(model: &Model<'a>, folder_remains: &dyn Fn(&str) -> bool, out: &mut Reports<'a>) {
    let folders_after: FxHashSet<&str> =
        model.matching.files(Side::After).iter().map(|file| folder(&file.path)).collect();
    let mut packages: BTreeMap<Pair<&str>, Moves<'a>> = BTreeMap::new();
    let mut folders: BTreeMap<Pair<&str>, Moves<'a>> = BTreeMap::new();
    for &classes in model.matching.classes() {
        let paths = classes.map(|class| folder(&class.file.path));
        if classes.either(|class| class.outer().is_some() || class.flavor() == Flavor::Module) {
            continue;
        }
        if classes.same(Class::package) {
            if paths.before != paths.after && classes.same(Class::name) {
                folders.entry(without_common_end(paths, '/')).or_default().push(classes);
            }
        } else if classes.both(|class| !class.package().is_empty()) {
            packages
                .entry(without_common_end(classes.map(Class::package), '.'))
                .or_default()
                .push(classes);
        }
    }
    for (folders, moves) in &folders {
        add(MoveSourceFolder, to(*folders), arrow(*folders), moves, out);
    }
    let is_gone = |classes: &Pair<Class<'a>>| {
        let old = folder(&classes.before.file.path);
        let new = folder(&classes.after.file.path);
        let holds_new = new.strip_prefix(old).is_some_and(|rest| rest.starts_with('/'));
        // A namespace need not follow its folder, so a class that kept its file shows nothing.
        old == new || !(holds_new || folders_after.contains(old) || folder_remains(old))
    };
    packages.retain(|&names, moves| match moves[..] {
        [only] if !is_rename(names) || only.same(|class| folder(&class.file.path)) => false,
        _ => moves.iter().all(is_gone),
    });
    report_packages(&packages, out);
}

fn report_packages<'a>(packages: &BTreeMap<Pair<&str>, Moves<'a>>, out: &mut Reports<'a>) {
    let sharing = |side: Side, name: &str| {
        packages.iter().filter(move |(names, _)| names[side] == name).collect::<Vec<_>>()
    };
    for (&names, moves) in packages {
        let group = Side::BOTH
            .map(|side| (side, sharing(side, names[side])))
            .into_iter()
            .find(|(_, group)| group.len() > 1);
        let Some((single, group)) = group else {
            add(
                if is_rename(names) { RenamePackage } else { MovePackage },
                to(names),
                arrow(names),
                moves,
                out,
            );
            continue;
        };
        let many = describe::list(group.iter().map(|(names, _)| names[single.other()].to_owned()));
        let texts = Pair::oriented(single, names[single], &many);
        let moves: Moves<'a> = group.iter().flat_map(|(_, moves)| moves.iter().copied()).collect();
        add(Pair::new(SplitPackage, MergePackage)[single], to(texts), arrow(texts), &moves, out);
    }
}

fn is_rename(packages: Pair<&str>) -> bool {
    packages.same(|name| name.rsplit_once('.').map(|(parent, _)| parent))
}

fn add<'a>(
    kind: RefactoringType,
    text: String,
    summary: String,
    moves: &Moves<'a>,
    out: &mut Reports<'a>,
) {
    let report = out.add(kind, text, summary);
    for classes in moves {
        report.between(
            classes.map(Element::Class),
            ["original type declaration", "moved type declaration"],
        );
        report.about(Topic::PackageOf(classes.before));
    }
}

/// Drops the last segments that two names share, keeping at least one of each.
fn without_common_end(mut names: Pair<&str>, separator: char) -> Pair<&str> {
    while let Some(split) = names
        .map(|name| name.rsplit_once(separator))
        .transpose()
        .filter(|s| s.same(|(_, last)| last))
    {
        names = split.map(|(head, _)| head);
    }
    names
}
