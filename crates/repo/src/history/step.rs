//! Finds an element in the parents of a commit, looking at as few files as will do.

use std::sync::Arc;

use unfactor_analysis::history::{Aspect, ElementKind, Origin, Step};
use unfactor_analysis::input::MemorySnapshot;
use unfactor_analysis::{Change, Mode, is_source};
use unfactor_ir::{Pair, Side};

use super::{Trail, Visit};
use crate::{Commit, Database, Difference, Repository, Result};

/// A commit of at most this many source files is matched whole at once, so that refactorings
/// between files are named too. In a larger one the element's own file is tried first.
const SMALL_COMMIT_FILES: usize = 6;

/// The step to each parent. If one has the element unchanged, the others are not searched.
pub(super) fn steps(
    repository: &Repository,
    database: &mut Database,
    visit: &Visit,
    parents: &[(Commit, Trail)],
) -> Result<Vec<Step>> {
    let mut plain = Vec::new();
    for (_, trail) in parents {
        plain.push(by_name(repository, visit, trail)?);
    }
    if plain.iter().flatten().any(Step::is_unchanged) {
        return Ok(plain.into_iter().map(Option::unwrap_or_default).collect());
    }
    let is_comment =
        |step: &Step| step.origins.iter().all(|o| o.changed == [Aspect::Documentation]);
    let complete = |((parent, _), plain): (&(Commit, Trail), Option<Step>)| {
        if let Some(step) = plain.as_ref().filter(|step| is_comment(step)) {
            return Ok(step.clone());
        }
        let question =
            serde_json::json!([visit.commit.id.to_string(), parent.id.to_string(), visit.element]);
        let stored = database.step(&question.to_string());
        if let Some(step) = stored.and_then(|answer| serde_json::from_str(&answer).ok()) {
            return Ok(step);
        }
        let step = by_matching(repository, visit, parent, plain)?;
        database.store_step(question.to_string(), || serde_json::json!(step).to_string());
        Ok(step)
    };
    parents.iter().zip(plain).map(complete).collect()
}

fn by_name(repository: &Repository, visit: &Visit, parent: &Trail) -> Result<Option<Step>> {
    let Some(blobs) = Pair::new(parent.file(), visit.trail.file()).transpose() else {
        return Ok(None);
    };
    let read = |blob| repository.document(&visit.element.file, blob);
    let documents = Pair::new(read(blobs.before)?, read(blobs.after)?);
    let files = documents.as_ref().map(|document| Some(&**document.source(Mode::Outline)?));
    Ok(files.transpose().and_then(|files| Step::by_name(files, &visit.element)))
}

fn by_matching(
    repository: &Repository,
    visit: &Visit,
    parent: &Commit,
    plain: Option<Step>,
) -> Result<Step> {
    let mut differences =
        repository.differences(Pair::new(parent.tree, visit.commit.tree).map(Some))?;
    differences.retain(|difference| is_source(&difference.path));
    let follow = |differences: &[Difference]| {
        let change = Change::new(
            repository.changed_files(differences)?,
            Arc::new(MemorySnapshot::default()),
        );
        Ok(Step::by_matching(&change, &visit.element))
    };
    let is_large = differences.len() > SMALL_COMMIT_FILES;
    let near =
        if is_large { near_files(&differences, &visit.element.file) } else { differences.clone() };
    let step: Step = follow(&near)?;
    let is_guessed = |origin: &Origin| is_guess(visit.element.kind, &origin.changed);
    let is_settled = !step.origins.is_empty() && !step.origins.iter().any(is_guessed);
    match plain {
        Some(plain) if step.origins.is_empty() => Ok(plain),
        None if is_large && !is_settled => follow(&differences),
        _ => Ok(step),
    }
}

/// Whether a file not yet seen could overturn a link that shows these changes. A method whose name
/// is all that it kept may have taken that name from another, as its callers would show.
fn is_guess(kind: ElementKind, changed: &[Aspect]) -> bool {
    let has = |aspect| changed.contains(&aspect);
    let is_rewritten = has(Aspect::Signature) && has(Aspect::Body);
    has(Aspect::Rename) || kind != ElementKind::Class && (has(Aspect::Moved) || is_rewritten)
}

/// The element's file, and if that is new, the files of its name that came or went.
fn near_files(differences: &[Difference], path: &str) -> Vec<Difference> {
    let stem = |path: &'_ str| std::path::Path::new(path).file_stem().map(ToOwned::to_owned);
    let is_new = differences.iter().any(|d| d.path == path && d.blobs[Side::Before].is_none());
    let is_namesake = |d: &Difference| d.blobs.transpose().is_none() && stem(&d.path) == stem(path);
    differences.iter().filter(|d| d.path == path || is_new && is_namesake(d)).cloned().collect()
}
