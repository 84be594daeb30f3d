//! Decides which changed imports and package clauses fold. The comparison has checked what each name
//! refers to, so an import is shown only where the reader needs it for code that is shown.

use unfactor_ir::{Chunk, Flavor, Import, Kind, Member, SourceFile, lists, type_text, words};

use super::Page;
use super::survey::Survey;
use crate::judge::Case;

pub(super) fn find_unexplained<'a>(
    case: &Case<'_, 'a>,
    survey: &Survey<'a>,
    page: &mut Page<'a>,
    other: Option<&'a SourceFile>,
) {
    let (file, side) = (page.file, page.side);
    let shown: Vec<_> =
        page.shown.intersection(&page.changed).map(|line| page.text(*line)).collect();
    let only_here = |here: &'a SourceFile, there: Option<&'a SourceFile>| {
        let is_kept = move |import: &Import| {
            there.is_some_and(|there| there.imports.iter().any(|kept| same(kept, import)))
        };
        here.imports.iter().filter(move |import| !is_kept(import))
    };
    let is_in_project = |import: &Import| survey.own_names.contains(&*import.path);
    let has_rival = other.is_some_and(|other| {
        only_here(other, Some(file)).any(|import| import.wildcard && !is_in_project(import))
    });
    let is_carried = file.all_classes().any(|class| survey.compared.contains(&class));
    // In code that came from another file, a new import may stand in for one that stayed there.
    let replaces_one = |import: &Import| {
        let sources = survey.sources.get(file.path.as_str());
        let mut theirs = sources.into_iter().flatten().flat_map(|source| &source.imports);
        let is_left = |it: &Import| file.imports.iter().all(|own| own.path != it.path);
        theirs.clone().all(|it| it.path != import.path)
            && theirs.any(|it| it.wildcard && !is_in_project(it) && is_left(it))
    };
    for import in only_here(file, other) {
        let name = import.alias.as_deref().unwrap_or(type_text::simple(&import.path));
        let has_moved = survey.moved_names.contains(&*import.path);
        let is_needed = match import.wildcard {
            true => {
                has_rival || !is_in_project(import) && (!shown.is_empty() || replaces_one(import))
            }
            false => {
                !has_moved && shown.iter().any(|line| words::contains(line, name))
                    || may_be_used_unwritten(case, page, import)
            }
        };
        let is_reconditioned = other
            .into_iter()
            .flat_map(|other| &other.imports)
            .any(|it| it.path == import.path && it.condition != import.condition);
        if is_needed || is_reconditioned || import.global || !is_carried && !shown.is_empty() {
            page.show(import.span);
        }
    }
    let is_kept = |class| case.versions.matching.class_counterpart(side, class).is_some();
    let is_same_package = other.is_some_and(|other| {
        other.classes.iter().map(|c| &c.package).eq(file.classes.iter().map(|c| &c.package))
    });
    let has_kept = file
        .all_classes()
        .any(|class| is_kept(class) || class.flavor() == Flavor::Module && is_carried);
    if !is_same_package && !has_kept && (!shown.is_empty() || !is_carried) {
        file.package_spans.iter().for_each(|span| page.show(*span));
    }
}

/// Whether code may use an import without naming it, and lacks it in the other version.
fn may_be_used_unwritten<'a>(case: &Case<'_, 'a>, page: &Page<'a>, import: &Import) -> bool {
    let mut unwritten = page.file.profile().library.unwritten_imports.iter();
    let Some(&(_, keyword)) = unwritten.find(|it| lists(it.0, import.name())) else { return false };
    let has_it_too = |member: Member<'a>| {
        let other = case.versions.counterpart(page.side, member);
        other.is_some_and(|it| it.file().imports.iter().any(|kept| same(kept, import)))
    };
    page.file.all_classes().any(|class| {
        let may_use = |chunk: &&Chunk| {
            keyword.is_none_or(|it| words::contains(page.file.source(chunk.span), it))
        };
        class.chunks().iter().filter(may_use).any(|chunk| {
            class.tree(chunk).root().children().any(|it| it.kind() == Kind::Class)
                || !class.members_in(chunk).all(has_it_too)
        })
    })
}

fn same(one: &Import, other: &Import) -> bool {
    Import { span: other.span, ..one.clone() } == *other
}
