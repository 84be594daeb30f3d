//! Trees and blobs, and what is remembered of them along a history.

use std::sync::Arc;

use gix::ObjectId;
use gix::bstr::BString;
use gix::objs::tree::EntryKind;
use gix::objs::{Find, TreeRefIter};
use unfactor_analysis::input::{FileMode, MAX_FILE_BYTES};
use unfactor_analysis::{Document, is_source};

use super::snapshot::Listing;
use crate::cache::Cache;
use crate::word_filter::WordFilter;
use crate::{Error, Repository, Result};

/// Of text. With its syntax trees, a file weighs up to thirty times as much.
const DOCUMENT_CACHE_BYTES: usize = 3 << 20;
const LISTING_CACHE_ENTRIES: usize = 100_000;

pub(super) struct Caches {
    documents: Cache<(Blob, String), Arc<Document>>,
    /// It grows with the trees that are searched, and not with the length of their history.
    pub filters: Cache<ObjectId, Arc<WordFilter>>,
    pub listings: Cache<(ObjectId, String), Arc<Listing>>,
}

impl Caches {
    pub fn new() -> Self {
        Caches {
            documents: Cache::new(DOCUMENT_CACHE_BYTES),
            filters: Cache::new(0),
            listings: Cache::new(LISTING_CACHE_ENTRIES),
        }
    }
}

/// What a tree or the index holds at a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Blob {
    pub id: ObjectId,
    pub mode: FileMode,
}

/// The mode of a tree's entry, or `None` for a subtree.
pub(super) fn file_mode(mode: gix::objs::tree::EntryMode) -> Option<FileMode> {
    match mode.kind() {
        EntryKind::Tree => None,
        EntryKind::Blob => Some(FileMode::Regular),
        EntryKind::BlobExecutable => Some(FileMode::Executable),
        EntryKind::Link => Some(FileMode::Link),
        EntryKind::Commit => Some(FileMode::Submodule),
    }
}

pub(super) fn submodule(path: &str, commit: ObjectId) -> Document {
    Document::new(path, FileMode::Submodule, format!("Subproject commit {commit}\n").as_bytes())
}

/// A tree object's bytes.
#[derive(Default)]
pub(super) struct Tree(Vec<u8>, gix::hash::Kind);

impl Tree {
    pub fn entries(&self) -> Result<Vec<gix::objs::tree::EntryRef<'_>>> {
        TreeRefIter::from_bytes(&self.0, self.1).entries().map_err(Error::git)
    }
}

impl Repository {
    pub(super) fn object(&self, id: ObjectId, what: &str) -> Result<Vec<u8>> {
        let mut buffer = Vec::new();
        let found = self.with_git(|git| {
            let object = git.objects.try_find(&id, &mut buffer).map_err(Error::git)?;
            Ok::<_, Error>(object.map(|object| object.data.len()))
        })?;
        match found {
            Some(length) => buffer.truncate(length),
            None if id.is_empty_blob() || id.is_empty_tree() => buffer.clear(),
            None => return Err(Error::MissingObject { id: id.to_string(), what: what.to_owned() }),
        }
        Ok(buffer)
    }

    /// `None` stands for the empty tree.
    pub(super) fn tree(&self, id: Option<ObjectId>) -> Result<Tree> {
        id.map_or(Ok(Tree::default()), |id| Ok(Tree(self.object(id, "a folder")?, id.kind())))
    }

    /// What a folder holds under a name, with its mode unless it is a folder.
    pub(crate) fn entry(
        &self,
        folder: ObjectId,
        name: &str,
    ) -> Result<Option<(ObjectId, Option<FileMode>)>> {
        let Tree(bytes, hash) = self.tree(Some(folder))?;
        let mut entries = TreeRefIter::from_bytes(&bytes, hash);
        let found = entries.find(|entry| entry.as_ref().map_or(true, |e| e.filename == name));
        let found = found.transpose().map_err(Error::git)?;
        Ok(found.map(|entry| (entry.oid.to_owned(), file_mode(entry.mode))))
    }

    /// The file that `tree` holds at `path`.
    pub fn document_at(&self, tree: ObjectId, path: &str) -> Result<Option<Arc<Document>>> {
        let mut found = Some((tree, None));
        for name in path.split('/') {
            let Some((folder, None)) = found else { return Ok(None) };
            found = self.entry(folder, name)?;
        }
        let Some((id, Some(mode))) = found else { return Ok(None) };
        self.document(path, Blob { id, mode }).map(Some)
    }

    /// Calls `visit` for everything below `tree`, with `prefix` before its path.
    pub(super) fn visit_tree(
        &self,
        tree: Option<ObjectId>,
        prefix: &[u8],
        visit: &mut dyn FnMut(BString, Blob),
    ) -> Result<()> {
        for entry in self.tree(tree)?.entries()? {
            let (id, path) = (entry.oid.to_owned(), [prefix, entry.filename].concat());
            match file_mode(entry.mode) {
                Some(mode) => visit(path.into(), Blob { id, mode }),
                None => self.visit_tree(Some(id), &[&path[..], b"/"].concat(), visit)?,
            }
        }
        Ok(())
    }

    /// A blob, decoded. One that was used lately comes with all that has been parsed of it.
    pub fn document(&self, path: &str, blob: Blob) -> Result<Arc<Document>> {
        let (documents, key) = (&self.0.caches.documents, (blob, path.to_owned()));
        if let Some(document) = documents.get(&key) {
            return Ok(document);
        }
        let document = self.read_document(path, blob)?;
        let weight = size_of::<Document>() + document.text().map_or(0, |text| text.len());
        Ok(documents.insert(key, Arc::new(document), weight))
    }

    pub(super) fn read_document(&self, path: &str, Blob { id, mode }: Blob) -> Result<Document> {
        if mode == FileMode::Submodule {
            return Ok(submodule(path, id));
        }
        let header = self.with_git(|git| git.try_find_header(id)).map_err(Error::git)?;
        if header.is_some_and(|header| header.size() > MAX_FILE_BYTES) {
            return Ok(Document::too_large(path, mode));
        }
        match self.object(id, path) {
            // A partial clone leaves out large files, and the code can be judged without them.
            Err(Error::MissingObject { .. }) if !is_source(path) => {
                Ok(Document::unreadable(path, mode, "not in this clone".to_owned()))
            }
            bytes => Ok(Document::new(path, mode, &bytes?)),
        }
    }
}
