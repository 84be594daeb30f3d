//! New code that needs an import which the other branch found unused, and removed.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Import, Kind, Role, Side, SourceFile, lists, words};
use unfactor_resolve::{Site, Target, import_of};

use super::new_code;
use crate::merge::Branch;
use crate::merge::edits::Edit;
use crate::merge::report::{Interference, Location};
use crate::merge::rules::STALE_REFERENCE;
use crate::merge::versions::Versions;

pub fn find<'a>(versions: &Versions<'a>, edits: &[Edit<'a>], author: Branch) -> Vec<Interference> {
    let other = versions.of(author.other());
    let mut lost: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for file in other.detection.matching.files(Side::After) {
        let written = other.without.file(&file.path).into_iter().flat_map(|own| &own.imports);
        let gone = written.filter(|import| is_missing(import, file));
        lost.entry(&file.path).or_default().extend(gone.map(Import::name));
    }
    let names: FxHashSet<&str> = lost.values().flatten().copied().collect();
    let added = new_code::members_mentioning(versions.matching(author), &names);
    let tell = |site: Site<'a>| {
        let wanted = lost.get_mut(&*site.file().path)?;
        let name = wanted.remove(wanted.iter().position(|name| needs(versions, site, name))?);
        let role = "uses it without the import, which the other branch removed";
        let place = Location::of_site(Some(author), site, role);
        Some(Interference::new(&STALE_REFERENCE, site.member, name.to_owned(), vec![place]))
    };
    new_code::sites(edits, author, &added).filter_map(tell).collect()
}

/// Whether nothing in a file brings what an import did.
fn is_missing(import: &Import, file: &SourceFile) -> bool {
    let (library, holder) =
        (file.profile().library, import.path.rsplit_once('.').map_or("", |it| it.0));
    let is_seen = lists(library.default_imports, holder)
        || lists(library.aliased_classes, import.name())
        || file.all_classes().any(|class| class.package() == holder)
        || file.imports.iter().any(|other| other.wildcard && other.path == holder);
    !import.wildcard
        && import_of(file, import.name()).is_none()
        && (import.alias.is_some() || !is_seen)
}

/// Whether some code starts with a name that the project does not declare for it.
fn needs<'a>(versions: &Versions<'a>, site: Site<'a>, name: &str) -> bool {
    match site.kind() {
        Kind::Type | Kind::Annotation => {
            let starts =
                site.text().split(|it: char| it != '.' && !it.is_alphanumeric() && it != '_');
            starts.filter_map(|dotted| words::split(dotted).next()).any(|first| first == name)
                && versions.merged.class_named(site.class(), name).is_none()
        }
        Kind::Name | Kind::Call if site.text() == name && site.child(Role::Receiver).is_none() => {
            let target = versions.merged.resolve(site).target;
            matches!(target, Target::Unknown | Target::Missing | Target::Foreign(_))
        }
        _ => false,
    }
}
