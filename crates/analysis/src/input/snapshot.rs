//! Whole versions of a project: files in memory, and changed files laid over unchanged ones.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{SourceFile, words};
use unfactor_lang::Mode;
use unfactor_resolve::Snapshot;

use super::Document;

/// Most source files are shorter than this, and stay whole.
const PIECE_BYTES: usize = 16 << 10;

/// A project whose files are all at hand.
pub struct MemorySnapshot {
    paths: Vec<Arc<str>>,
    documents: BTreeMap<Arc<str>, Arc<Document>>,
    texts: Option<Texts>,
}

impl MemorySnapshot {
    pub fn new(documents: impl IntoIterator<Item = Arc<Document>>) -> Self {
        let sources = documents.into_iter().filter(|document| document.is_source());
        let documents: BTreeMap<Arc<str>, _> = sources.map(|d| (d.path[..].into(), d)).collect();
        let texts = Texts::new(documents.iter().map(|(path, document)| (path, document.text())));
        MemorySnapshot { paths: documents.keys().cloned().collect(), documents, texts }
    }
}

impl Default for MemorySnapshot {
    fn default() -> Self {
        MemorySnapshot::new([])
    }
}

impl Snapshot for MemorySnapshot {
    fn paths(&self) -> &[Arc<str>] {
        &self.paths
    }

    fn file(&self, path: &str) -> Option<Arc<SourceFile>> {
        self.documents.get(path)?.source(Mode::Outline).cloned()
    }

    fn search(&self, wanted: &[&str]) -> Option<Vec<Vec<Arc<str>>>> {
        let texts = self.texts.as_ref()?;
        Some(wanted.iter().map(|word| texts.holding(word)).collect())
    }
}

/// The texts of some files, cut into pieces so that finding a word in a large one costs little.
struct Texts {
    pieces: Vec<Piece>,
    index: words::Index,
}

/// Whole lines of a file.
struct Piece {
    path: Arc<str>,
    file: Arc<str>,
    range: Range<usize>,
}

impl Piece {
    fn text(&self) -> &str {
        &self.file[self.range.clone()]
    }
}

impl Texts {
    /// `None` if a file has no text, since a search would then be incomplete.
    fn new<'a>(files: impl Iterator<Item = (&'a Arc<str>, Option<&'a Arc<str>>)>) -> Option<Self> {
        let mut pieces = Vec::new();
        for (path, text) in files {
            let (text, mut start) = (text?, 0);
            while start < text.len() {
                let least = text.ceil_char_boundary(start + PIECE_BYTES);
                let end = text[least..].find('\n').map_or(text.len(), |at| least + at);
                pieces.push(Piece { path: path.clone(), file: text.clone(), range: start..end });
                start = end;
            }
        }
        Some(Texts { pieces, index: words::Index::default() })
    }

    fn holding(&self, word: &str) -> Vec<Arc<str>> {
        let mut paths: Vec<Arc<str>> = Vec::new();
        for at in self.index.candidates(word, self.pieces.iter().map(Piece::text)) {
            let piece = &self.pieces[at];
            if paths.last() != Some(&piece.path) && words::contains(piece.text(), word) {
                paths.push(piece.path.clone());
            }
        }
        paths
    }
}

/// The files that a change leaves alone. Both versions get the very same `SourceFile` for each,
/// whatever the snapshot below keeps or forgets.
pub(super) struct Unchanged {
    project: Arc<dyn Snapshot + Send>,
    changed: FxHashSet<String>,
    files: Mutex<FxHashMap<String, Option<Arc<SourceFile>>>>,
    hits: Mutex<FxHashMap<String, Vec<Arc<str>>>>,
}

impl Unchanged {
    pub fn new(project: Arc<dyn Snapshot + Send>, changed: FxHashSet<String>) -> Self {
        Unchanged { project, changed, files: Mutex::default(), hits: Mutex::default() }
    }

    fn file(&self, path: &str) -> Option<Arc<SourceFile>> {
        if self.changed.contains(path) {
            return None;
        }
        let files = || self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = files().get(path) {
            return known.clone();
        }
        let file = self.project.file(path);
        files().entry(path.to_owned()).or_insert(file).clone()
    }

    fn search(&self, wanted: &[&str]) -> Option<Vec<Vec<Arc<str>>>> {
        let hits = || self.hits.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<&str> = wanted.iter().copied().filter(|w| !hits().contains_key(*w)).collect();
        if !new.is_empty() {
            for (word, mut paths) in new.iter().zip(self.project.search(&new)?) {
                paths.retain(|path| !self.changed.contains(&**path));
                hits().insert((*word).to_owned(), paths);
            }
        }
        wanted.iter().map(|word| hits().get(*word).cloned()).collect()
    }
}

/// One version of a change.
pub(super) struct Overlay {
    unchanged: Arc<Unchanged>,
    /// This version's changed source files. `None` is one that is left out of the analysis.
    changed: BTreeMap<Arc<str>, Option<Arc<SourceFile>>>,
    texts: Option<Texts>,
    paths: OnceLock<Vec<Arc<str>>>,
}

impl Overlay {
    pub fn new(
        unchanged: Arc<Unchanged>,
        changed: BTreeMap<Arc<str>, Option<Arc<SourceFile>>>,
    ) -> Self {
        let texts = changed.iter().map(|(path, file)| (path, file.as_ref().map(|file| &file.text)));
        Overlay { unchanged, texts: Texts::new(texts), changed, paths: OnceLock::new() }
    }

    pub fn changed_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.changed.values().flatten().map(|file| &**file)
    }

    pub fn changed_file(&self, path: &str) -> Option<&Arc<SourceFile>> {
        self.changed.get(path)?.as_ref()
    }
}

impl Snapshot for Overlay {
    fn paths(&self) -> &[Arc<str>] {
        self.paths.get_or_init(|| {
            let Unchanged { project, changed, .. } = &*self.unchanged;
            let kept = project.paths().iter().filter(|path| !changed.contains(&***path));
            let mut paths: Vec<_> = kept.chain(self.changed.keys()).cloned().collect();
            paths.sort();
            paths
        })
    }

    fn file(&self, path: &str) -> Option<Arc<SourceFile>> {
        self.changed.get(path).cloned().unwrap_or_else(|| self.unchanged.file(path))
    }

    fn search(&self, wanted: &[&str]) -> Option<Vec<Vec<Arc<str>>>> {
        let (texts, mut hits) = (self.texts.as_ref()?, self.unchanged.search(wanted)?);
        for (paths, word) in hits.iter_mut().zip(wanted) {
            paths.extend(texts.holding(word));
            paths.sort();
        }
        Some(hits)
    }
}
