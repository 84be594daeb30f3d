//! A mechanical remedy for a finding.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use unfactor_ir::{Side, SourceFile, Span};

use super::Point;
use crate::{Change, Document};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fix {
    /// In the imperative: ``Return `total` and assign it``.
    pub title: String,
    /// They do not overlap. Insertions at one place are made in the order given.
    pub edits: Vec<Edit>,
}

/// Replaces a stretch of the after version. `text` ends its lines with `\n`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Edit {
    pub file: String,
    #[serde(skip)]
    pub span: Span,
    pub start: Point,
    /// Exclusive.
    pub end: Point,
    pub text: String,
}

impl Edit {
    pub fn new(file: &SourceFile, span: Span, text: impl Into<String>) -> Self {
        let (start, end) = (file.position(span.start).into(), file.position(span.end).into());
        Edit { file: file.path.clone(), span, start, end, text: text.into() }
    }
}

impl Fix {
    /// For each file, its edits in order.
    pub fn by_file(&self) -> BTreeMap<&str, Vec<(Span, &str)>> {
        let mut files: BTreeMap<&str, Vec<(Span, &str)>> = BTreeMap::new();
        for edit in &self.edits {
            files.entry(&edit.file).or_default().push((edit.span, &edit.text));
        }
        files.values_mut().for_each(|edits| edits.sort_by_key(|(span, _)| *span));
        files
    }

    /// The change as it would be with this fix made. `None` if its edits overlap or miss their file.
    pub fn applied_to(&self, change: &Change) -> Option<Change> {
        let edited = self.by_file().into_iter().map(|(path, edits)| {
            let document = change.document(Side::After, path)?;
            let text = edited_text(document.text()?, &edits)?;
            Some(Arc::new(Document::new(path, document.mode, text.as_bytes())))
        });
        Some(change.with_after(edited.collect::<Option<Vec<_>>>()?))
    }
}

/// `None` unless the edits are sorted, disjoint and inside the text.
fn edited_text(text: &str, edits: &[(Span, &str)]) -> Option<String> {
    let (mut edited, mut copied) = (String::new(), 0);
    for (span, replacement) in edits {
        edited += text.get(copied..span.start as usize)?;
        edited += replacement;
        copied = span.end as usize;
    }
    Some(edited + text.get(copied..)?)
}
