//! Whole versions of a project: files in memory, and changed files laid over unchanged ones.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{SourceFile, words};
use unfactor_lang::Mode;
use unfactor_resolve::Snapshot;

use super::Document;

/// A project whose files are all at hand.
#[derive(Default)]
pub struct MemorySnapshot {
    paths: Vec<Arc<str>>,
    documents: BTreeMap<Arc<str>, Arc<Document>>,
}

impl MemorySnapshot {
    pub fn new(documents: impl IntoIterator<Item = Arc<Document>>) -> Self {
        let sources = documents.into_iter().filter(|document| document.is_source());
        let documents: BTreeMap<Arc<str>, _> = sources.map(|d| (d.path[..].into(), d)).collect();
        MemorySnapshot { paths: documents.keys().cloned().collect(), documents }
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
        let mut hits = vec![Vec::new(); wanted.len()];
        for (path, document) in &self.documents {
            note_hits(&mut hits, wanted, path, document.text()?);
        }
        Some(hits)
    }
}

fn note_hits(hits: &mut [Vec<Arc<str>>], wanted: &[&str], path: &Arc<str>, text: &str) {
    for (paths, word) in hits.iter_mut().zip(wanted) {
        if words::contains(text, word) {
            paths.push(path.clone());
        }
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
    paths: OnceLock<Vec<Arc<str>>>,
}

impl Overlay {
    pub fn new(
        unchanged: Arc<Unchanged>,
        changed: BTreeMap<Arc<str>, Option<Arc<SourceFile>>>,
    ) -> Self {
        Overlay { unchanged, changed, paths: OnceLock::new() }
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
        let mut hits = self.unchanged.search(wanted)?;
        for (path, file) in &self.changed {
            note_hits(&mut hits, wanted, path, &file.as_ref()?.text);
        }
        hits.iter_mut().for_each(|paths| paths.sort());
        Some(hits)
    }
}
