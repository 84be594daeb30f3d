//! From what the user asked for to the element that a history starts with.

use std::sync::Arc;

use rayon::prelude::*;
use unfactor_analysis::history::{Element, ElementKind, Name, Step};
use unfactor_analysis::{Document, Mode};
use unfactor_ir::Pair;

use crate::{Commit, Endpoint, Error, Files, Repository, Result, Versions};

/// More candidates than this are counted, not listed.
const CANDIDATES_LISTED: usize = 30;

pub enum Target<'a> {
    /// `Order#total`.
    Name(&'a str),
    /// A line of a file as the commit has it.
    Line(&'a str, u32),
    /// A line of a file as it is being edited.
    EditedLine(Arc<Document>, u32),
}

impl Repository {
    /// The element of `start` that is meant.
    pub fn locate(&self, start: &Commit, target: Target<'_>) -> Result<Element> {
        match target {
            Target::Name(name) => self.element_named(start, name),
            Target::Line(path, line) => {
                let absent =
                    || Error::Invalid(format!("commit {} has no file {path}", start.short_id()));
                element_at(&*self.document_at(start.tree, path)?.ok_or_else(absent)?, line)
            }
            Target::EditedLine(document, line) => self.committed_element(start, document, line),
        }
    }

    fn committed_element(
        &self,
        start: &Commit,
        edited: Arc<Document>,
        line: u32,
    ) -> Result<Element> {
        let element = element_at(&edited, line)?;
        let committed = self.document_at(start.tree, &edited.path)?;
        let files = Pair::new(committed.as_ref(), Some(&edited))
            .map(|d| Some(&**d?.source(Mode::Outline)?));
        let step = match files.transpose().and_then(|files| Step::by_name(files, &element)) {
            Some(step) => step,
            None => {
                let versions = Versions { before: Some(start.clone()), after: Endpoint::WorkTree };
                Step::by_matching(
                    &self.change(&versions, Files::Sources)?.with_after([edited]),
                    &element,
                )
            }
        };
        let uncommitted = || Error::Invalid(format!("{} has not been committed yet", element.name));
        step.origins.into_iter().next().map(|origin| origin.element).ok_or_else(uncommitted)
    }

    fn element_named(&self, start: &Commit, text: &str) -> Result<Element> {
        let (name, snapshot) = (Name::parse(text), self.snapshot(Some(start.tree)));
        let hits = snapshot.search(&[name.word()]).map(|hits| hits.concat());
        let paths = hits.as_deref().unwrap_or_else(|| snapshot.paths());
        let files = paths.par_iter().filter_map(|path| snapshot.file(path));
        let mut found: Vec<_> = files.flat_map_iter(|file| name.elements_in(&file)).collect();
        if found.iter().any(|element| element.kind == ElementKind::Class) {
            found.retain(|element| element.kind == ElementKind::Class);
        }
        if found.len() > 1 {
            return Err(Error::Invalid(ambiguity(text, &found)));
        }
        found.pop().ok_or_else(|| {
            Error::Invalid(format!(
                "commit {} has no class, method or field named `{text}`\n\
                 Write Class, Class#member or FILE:LINE. If it is gone, start earlier with --from REV.",
                start.short_id()
            ))
        })
    }
}

fn element_at(document: &Document, line: u32) -> Result<Element> {
    let path = &document.path;
    let cause = document.obstacle().unwrap_or("it is not Java, Kotlin or C#");
    let file = document.source(Mode::Outline);
    let file = file.ok_or_else(|| Error::Invalid(format!("cannot analyse {path}: {cause}")))?;
    let outside =
        || Error::Invalid(format!("line {line} of {path} is in no class, method or field"));
    Element::at_line(file, line).ok_or_else(outside)
}

fn ambiguity(name: &str, candidates: &[Element]) -> String {
    let mut message = format!("`{name}` is ambiguous; name one of these, or its FILE:LINE:");
    for Element { name, file, line, .. } in candidates.iter().take(CANDIDATES_LISTED) {
        message += &format!("\n  {name}  {file}:{line}");
    }
    if candidates.len() > CANDIDATES_LISTED {
        message += &format!("\n  and {} more", candidates.len() - CANDIDATES_LISTED);
    }
    message
}
