//! A git tree as a `Snapshot`. Neighbouring commits share most folders and files, so listing and
//! searching one costs little once another has been.

use std::sync::{Arc, OnceLock};

use gix::ObjectId;
use gix::bstr::ByteSlice;
use rayon::prelude::*;
use unfactor_analysis::{Mode, Snapshot, is_source};
use unfactor_ir::{SourceFile, words};

use super::objects::{Blob, file_mode};
use crate::word_filter::{Probe, WordFilter};
use crate::{Repository, Result};

/// Fewer files than this are not worth handing to another thread.
const FILES_PER_TASK: usize = 64;
/// Room for the word filter of a source file of 50 KB, which is several times the usual.
const FILTER_BYTES_PER_FILE: usize = 8 << 10;
/// The most is enough for the words of half a gigabyte of source.
const FILTER_CACHE_BYTES: (usize, usize) = (4 << 20, 48 << 20);

/// The source files and subfolders of one folder, in order of path.
pub(super) struct Listing(Vec<Entry>);

enum Entry {
    File(Arc<str>, Blob),
    Folder(Arc<Listing>),
}

struct TreeSnapshot {
    repository: Repository,
    tree: Option<ObjectId>,
    /// `None` if a folder is missing from the repository.
    files: OnceLock<Option<SourceFiles>>,
}

#[derive(Default)]
struct SourceFiles {
    paths: Vec<Arc<str>>,
    blobs: Vec<Blob>,
}

impl Repository {
    /// The source files of a tree. `None` stands for the empty tree.
    pub fn snapshot(&self, tree: Option<ObjectId>) -> Arc<dyn Snapshot + Send> {
        Arc::new(TreeSnapshot { repository: self.clone(), tree, files: OnceLock::new() })
    }

    fn listing(&self, tree: ObjectId, prefix: String) -> Result<Arc<Listing>> {
        let (listings, key) = (&self.0.caches.listings, (tree, prefix));
        if let Some(listing) = listings.get(&key) {
            return Ok(listing);
        }
        let mut entries = Vec::new();
        for entry in self.tree(Some(tree))?.entries()? {
            let (id, name) = (entry.oid.to_owned(), entry.filename.to_str_lossy());
            match file_mode(entry.mode) {
                None => entries.push(Entry::Folder(self.listing(id, format!("{}{name}/", key.1))?)),
                Some(mode) if mode.is_file() && is_source(&name) => {
                    entries.push(Entry::File(format!("{}{name}", key.1).into(), Blob { id, mode }));
                }
                Some(_) => {}
            }
        }
        let weight = entries.len() + 1;
        Ok(listings.insert(key, Arc::new(Listing(entries)), weight))
    }
}

impl SourceFiles {
    fn add(&mut self, listing: &Listing) {
        for entry in &listing.0 {
            match entry {
                Entry::File(path, blob) => {
                    self.paths.push(path.clone());
                    self.blobs.push(*blob);
                }
                Entry::Folder(folder) => self.add(folder),
            }
        }
    }
}

impl TreeSnapshot {
    fn files(&self) -> Option<&SourceFiles> {
        let list = || {
            let mut files = SourceFiles::default();
            if let Some(tree) = self.tree {
                files.add(&*self.repository.listing(tree, String::new()).ok()?);
            }
            Some(files)
        };
        self.files.get_or_init(list).as_ref()
    }

    /// The indices of the words that a file holds.
    fn words_in(&self, path: &str, blob: Blob, wanted: &[(&str, Probe)]) -> Option<Vec<usize>> {
        let filters = &self.repository.0.caches.filters;
        let (filter, mut text) = match filters.get(&blob.id) {
            Some(filter) => (filter, None),
            None => {
                let text = self.repository.read_document(path, blob).ok()?.text()?.clone();
                let filter = WordFilter::new(&text);
                let weight = filter.bytes() + size_of::<ObjectId>();
                (filters.insert(blob.id, Arc::new(filter), weight), Some(text))
            }
        };
        let mut held = Vec::new();
        for (index, (word, _)) in wanted.iter().enumerate().filter(|(_, w)| filter.may_hold(w.1)) {
            if text.is_none() {
                text = self.repository.document(path, blob).ok()?.text().cloned();
            }
            if words::contains(text.as_ref()?, word) {
                held.push(index);
            }
        }
        Some(held)
    }
}

impl Snapshot for TreeSnapshot {
    fn paths(&self) -> &[Arc<str>] {
        self.files().map_or(&[], |files| &files.paths)
    }

    fn file(&self, path: &str) -> Option<Arc<SourceFile>> {
        let files = self.files()?;
        let index = files.paths.binary_search_by(|known| (**known).cmp(path)).ok()?;
        self.repository.document(path, files.blobs[index]).ok()?.source(Mode::Outline).cloned()
    }

    fn search(&self, words: &[&str]) -> Option<Vec<Vec<Arc<str>>>> {
        let SourceFiles { paths, blobs } = self.files()?;
        let (least, most) = FILTER_CACHE_BYTES;
        let room = (paths.len() * FILTER_BYTES_PER_FILE).clamp(least, most);
        self.repository.0.caches.filters.grow_to(room);
        let wanted: Vec<_> = words.iter().map(|word| (*word, Probe::new(word))).collect();
        let held: Option<Vec<_>> = (paths, blobs)
            .into_par_iter()
            .with_min_len(FILES_PER_TASK)
            .map(|(path, blob)| self.words_in(path, *blob, &wanted))
            .collect();
        let mut hits = vec![Vec::new(); words.len()];
        for (path, indices) in paths.iter().zip(held?) {
            indices.into_iter().for_each(|index| hits[index].push(path.clone()));
        }
        Some(hits)
    }
}
