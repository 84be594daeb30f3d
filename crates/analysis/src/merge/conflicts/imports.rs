//! New code that needs an import which the other branch found unused, and removed.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Import, Kind, Role, Side, SourceFile, words};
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
        let Some(written) = other.without.file(&file.path) else { continue };
        let names = lost.entry(&file.path).or_default();
        for import in &written.imports {
            if is_missing(import, file) {
                names.push(import.name());
            } else if import.wildcard
                && !file.imports.iter().any(|it| is_opened_by(&import.path, it))
            {
                let new = new_names_from(versions, author, import, written);
                if !new.is_empty() && !is_open_everywhere(versions, &import.path, file) {
                    names.extend(new);
                }
            }
        }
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

fn is_opened_by(package: &str, import: &Import) -> bool {
    import.wildcard && *import.path == *package
}

/// Whether an import that holds for every file may open a package.
fn is_open_everywhere(versions: &Versions<'_>, package: &str, from: &SourceFile) -> bool {
    let opens =
        |file: &&SourceFile| file.imports.iter().any(|it| it.global && is_opened_by(package, it));
    from.profile().library.global_import.is_some_and(|keyword| {
        versions.merged.files_mentioning(keyword).is_none_or(|files| files.iter().any(opens))
    })
}

/// The project's classes that an import opens, and that only the author's version of a file names.
/// If the other's names one too, it comes by it in some way.
fn new_names_from<'a>(
    versions: &Versions<'a>,
    author: Branch,
    import: &Import,
    written: &'a SourceFile,
) -> Vec<&'a str> {
    let theirs = versions.of(author).without.file(&written.path);
    let mut seen: FxHashSet<_> = theirs.into_iter().flat_map(|it| words::split(&it.text)).collect();
    let is_class =
        |name: &&str| versions.merged.class(&format!("{}.{name}", import.path), written).is_some();
    words::split(&written.text).filter(|word| seen.insert(word)).filter(is_class).collect()
}

/// Whether nothing in a file brings what an import did.
fn is_missing(import: &Import, file: &SourceFile) -> bool {
    let (library, holder) =
        (file.profile().library, import.path.rsplit_once('.').map_or("", |it| it.0));
    let is_seen = library.unasked_packages(import.name()).any(|it| it == holder)
        || file.all_classes().any(|class| class.package() == holder)
        || file.imports.iter().any(|other| is_opened_by(holder, other));
    !import.wildcard
        && import_of(file, import.name()).is_none()
        && (import.alias.is_some() || !is_seen)
}

/// Whether some code starts with a name that the project does not declare for it.
fn needs<'a>(versions: &Versions<'a>, site: Site<'a>, name: &str) -> bool {
    let is_presumed = || versions.merged.is_presumed(site.class(), name);
    match site.kind() {
        Kind::Type | Kind::Annotation => {
            let starts =
                site.text().split(|it: char| it != '.' && !it.is_alphanumeric() && it != '_');
            starts.filter_map(|dotted| words::split(dotted).next()).any(|first| first == name)
                && (versions.merged.class_named(site.class(), name).is_none() || is_presumed())
        }
        Kind::Name | Kind::Call if site.text() == name && site.child(Role::Receiver).is_none() => {
            match versions.merged.resolve(site).target {
                Target::Class(_) => is_presumed(),
                target => matches!(target, Target::Unknown | Target::Missing | Target::Foreign(_)),
            }
        }
        _ => false,
    }
}
