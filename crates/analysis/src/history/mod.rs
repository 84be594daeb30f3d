//! One step in the history of a class, method or field: what it was before a change.

mod aspects;
mod element;
mod forerunner;

use serde::{Deserialize, Serialize};
use unfactor_detect::{Refactoring, RefactoringType, detect};
use unfactor_ir::{Kind, Matching, Pair, Side, SourceFile};

pub use aspects::Aspect;
use element::Declaration;
pub use element::{Element, ElementKind, Name};

use crate::{Change, RefactoringReport, Skipped};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Step {
    /// Empty if the change introduced it, and several if it was pulled up from several classes.
    pub origins: Vec<Origin>,
    /// The members that a new method was extracted from, as they were before.
    pub extracted_from: Vec<Element>,
    /// Those that concern the element.
    pub refactorings: Vec<RefactoringReport>,
    /// What may have kept its origin from being found.
    pub skipped: Vec<Skipped>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Origin {
    pub element: Element,
    /// Empty if the change left it alone.
    pub changed: Vec<Aspect>,
}

impl Step {
    /// The step, if `before` plainly has the element under the same name and signature. This takes
    /// no matching, and so names no refactorings.
    pub fn by_name(files: Pair<&SourceFile>, element: &Element) -> Option<Step> {
        let new = element.find(files.after)?;
        let old = new.namesake(files.before)?;
        Some(Step { origins: vec![Origin::new(Pair::new(old, new), false)], ..Step::default() })
    }

    /// Follows an element of the after version through the matching.
    pub fn by_matching(change: &Change, element: &Element) -> Step {
        let own = change.skipped().iter().filter(|skipped| skipped.file == element.file);
        let mut step = Step { skipped: own.cloned().collect(), ..Step::default() };
        let file = change.source(Side::After, &element.file);
        let Some(new) = file.and_then(|file| element.find(file)) else { return step };
        let detection = detect(change.sources());
        step.origins = origins(&detection.matching, new);
        if step.origins.is_empty() {
            step.extracted_from = hosts(&detection.matching, new);
        }
        let concerned = detection.refactorings.iter().filter(|found| concerns(found, new));
        let alone = |found| RefactoringReport { part_of: None, ..RefactoringReport::new(found) };
        step.refactorings = concerned.map(alone).collect();
        step
    }

    /// Whether the element was there before, just as it is now.
    pub fn is_unchanged(&self) -> bool {
        matches!(&self.origins[..], [origin] if origin.changed.is_empty())
    }
}

impl Origin {
    fn new(versions: Pair<Declaration<'_>>, moved: bool) -> Self {
        Origin { element: versions.before.element(), changed: aspects::changed(versions, moved) }
    }
}

fn origins<'a>(matching: &Matching<'a>, new: Declaration<'a>) -> Vec<Origin> {
    let came_along = |old, new| matching.class_counterpart(Side::After, new) == Some(old);
    match new {
        Declaration::Class(class) => {
            let mut linked: Vec<_> =
                matching.classes().iter().filter(|c| c.after == class).collect();
            // Of the classes merged into it, its history is that of the first.
            linked.truncate(1);
            let origin = |classes: &Pair<unfactor_ir::Class<'a>>| {
                let moved = match (classes.before.outer(), classes.after.outer()) {
                    (None, None) => !classes.same(|class| class.package()),
                    (Some(old), Some(new)) => !came_along(old, new),
                    _ => true,
                };
                Origin::new(classes.map(Declaration::Class), moved)
            };
            linked.into_iter().map(origin).collect()
        }
        Declaration::Member(member) => {
            let mut sources = matching.member_counterparts(Side::After, member);
            sources.sort();
            sources.dedup();
            // Copies elsewhere that were folded into a member that was already there are not its past.
            if sources.iter().any(|old| came_along(old.class, member.class)) {
                sources.retain(|old| came_along(old.class, member.class));
            }
            let is_kept = |old: &unfactor_ir::Member<'a>| {
                let changed = aspects::changed(Pair::new(Declaration::Member(*old), new), false);
                !changed.contains(&Aspect::Signature)
            };
            let is_open = match sources.is_empty() {
                true => hosts(matching, new).is_empty(),
                false => !sources.iter().any(is_kept),
            };
            if is_open
                && member.kind() == Kind::Method
                && let Some(old) = forerunner::find(matching, member, &sources)
            {
                sources = vec![old];
            }
            let origin = |old: unfactor_ir::Member<'a>| {
                let versions = Pair::new(Declaration::Member(old), new);
                Origin::new(versions, !came_along(old.class, member.class))
            };
            sources.into_iter().map(origin).collect()
        }
    }
}

fn hosts<'a>(matching: &Matching<'a>, new: Declaration<'a>) -> Vec<Element> {
    let extractions = matching.extractions().iter();
    let own = extractions.filter(|e| e.side == Side::After && Declaration::Member(e.method) == new);
    let mut hosts: Vec<_> = own.map(|e| Declaration::Member(e.host.before).element()).collect();
    hosts.dedup();
    hosts
}

/// Whether a refactoring is about the element, about code in it, or about the class that holds it.
fn concerns<'a>(refactoring: &Refactoring<'a>, element: Declaration<'a>) -> bool {
    use RefactoringType::{MoveAndRenameClass, MoveClass, RenameClass};
    let carries = matches!(refactoring.kind, MoveClass | RenameClass | MoveAndRenameClass);
    refactoring.locations.after.iter().any(|location| {
        let (file, span) = (location.element.file(), location.element.span());
        std::ptr::eq(file, element.class().file)
            && (element.span().contains(span) || carries && span.contains(element.span()))
    })
}
