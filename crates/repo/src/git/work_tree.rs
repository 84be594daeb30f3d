//! How the index and the work tree differ from a tree.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gix::ObjectId;
use gix::bstr::{BStr, BString, ByteSlice};
use gix::dir::entry::{Kind, Status};
use gix::index::entry::{Flags, Mode, Stat};
use rayon::prelude::*;
use unfactor_analysis::Document;
use unfactor_analysis::input::{ChangedFile, FileMode, MAX_FILE_BYTES};
use unfactor_ir::{Pair, Side};

use super::objects::{Blob, file_mode};
use super::tree_diff::Difference;
use crate::{Error, Files, Repository, Result};

/// By path, what a tree holds and what the index holds.
type Blobs = BTreeMap<BString, Pair<Option<Blob>>>;

impl Repository {
    pub(super) fn staged_files(
        &self,
        tree: Option<ObjectId>,
        wanted: Files,
    ) -> Result<Vec<ChangedFile>> {
        let (_, index) = self.index()?;
        if let Some(entry) = index.entries().iter().find(|entry| entry.stage_raw() != 0) {
            return Err(Error::Unmerged(entry.path(&index).to_string()));
        }
        self.changed_files(&differences(self.blobs(tree, &index)?, wanted))
    }

    pub(super) fn work_tree_files(
        &self,
        tree: Option<ObjectId>,
        wanted: Files,
    ) -> Result<Vec<ChangedFile>> {
        let (root, index) = self.index()?;
        let mut blobs = self.blobs(tree, &index)?;
        let mut suspects = self.untracked(&index)?;
        suspects.extend(touched(root, &index));
        suspects.retain(|path| wanted.include(&path.to_str_lossy()));
        suspects.sort();
        suspects.dedup();

        let mut files = Vec::new();
        self.with_git(|git| {
            let mut disk = Disk::new(git, root, &index)?;
            for path in suspects {
                let known = blobs.remove(&path).unwrap_or_default();
                let now = disk.read(path.as_ref(), known.after);
                if now.as_ref().map(|(blob, _)| *blob) != known.before {
                    let before = known.before.map(|blob| self.document(&path.to_str_lossy(), blob));
                    let after = now.map(|(_, document)| Arc::new(document));
                    files.push(Pair::new(before.transpose()?, after));
                }
            }
            Ok::<_, Error>(())
        })?;
        files.extend(self.changed_files(&differences(blobs, wanted))?);
        Ok(files)
    }

    fn index(&self) -> Result<(&Path, gix::worktree::Index)> {
        let root = self.work_tree().ok_or(Error::Bare)?;
        Ok((root, self.with_git(|git| git.index_or_empty()).map_err(Error::git)?))
    }

    fn blobs(&self, tree: Option<ObjectId>, index: &gix::index::State) -> Result<Blobs> {
        let mut blobs = Blobs::new();
        let mut note = |side, path, blob| blobs.entry(path).or_default()[side] = Some(blob);
        self.visit_tree(tree, b"", &mut |path, blob| note(Side::Before, path, blob))?;
        for entry in index.entries().iter().filter(|e| !e.flags.contains(Flags::INTENT_TO_ADD)) {
            let (id, path) = (entry.id, entry.path(index));
            match entry.mode.to_tree_entry_mode().and_then(file_mode) {
                Some(mode) => note(Side::After, path.to_owned(), Blob { id, mode }),
                // A sparse index stands for a whole folder by one entry.
                None => self.visit_tree(Some(id), path, &mut |p, b| note(Side::After, p, b))?,
            }
        }
        Ok(blobs)
    }

    fn untracked(&self, index: &gix::index::State) -> Result<Vec<BString>> {
        let mut found = gix::dir::walk::delegate::Collect::default();
        self.with_git(|git| {
            let options = git.dirwalk_options()?;
            let options = options.emit_untracked(gix::dir::walk::EmissionMode::Matching);
            git.dirwalk(index, None::<&BStr>, &AtomicBool::new(false), options, &mut found)
                .map(drop)
        })
        .map_err(Error::git)?;
        let entries = found.unorded_entries.into_iter().map(|(entry, _)| entry);
        let files = entries.filter(|e| matches!(e.disk_kind, Some(Kind::File | Kind::Symlink)));
        Ok(files.filter(|entry| entry.status == Status::Untracked).map(|e| e.rela_path).collect())
    }
}

fn differences(blobs: Blobs, wanted: Files) -> Vec<Difference> {
    let differing = blobs.into_iter().filter(|(_, blobs)| blobs.before != blobs.after);
    let named = differing.map(|(path, blobs)| Difference { path: path.to_string(), blobs });
    named.filter(|difference| wanted.include(&difference.path)).collect()
}

fn place(root: &Path, path: &BStr) -> PathBuf {
    root.join(path.to_path_lossy())
}

/// The tracked paths for which the index cannot vouch.
fn touched(root: &Path, index: &gix::index::State) -> Vec<BString> {
    let is_touched = |entry: &&gix::index::Entry| {
        if entry.flags.intersects(Flags::SKIP_WORKTREE | Flags::ASSUME_VALID) {
            return false;
        }
        let options = gix::index::entry::stat::Options::default();
        let metadata =
            gix::index::fs::Metadata::from_path_no_follow(&place(root, entry.path(index)));
        let is_as_noted = metadata.is_ok_and(|metadata| {
            Stat::from_fs(&metadata).is_ok_and(|stat| stat.matches(&entry.stat, options))
                && metadata.is_executable() == (entry.mode == Mode::FILE_EXECUTABLE)
        });
        !is_as_noted
            || entry.stat.is_racy(index.timestamp(), options)
            || entry.stage_raw() != 0
            || entry.mode == Mode::COMMIT
            || entry.flags.contains(Flags::INTENT_TO_ADD)
    };
    index.entries().par_iter().filter(is_touched).map(|e| e.path(index).to_owned()).collect()
}

/// Reads files as `git add` would store them.
struct Disk<'a> {
    git: &'a gix::Repository,
    root: &'a Path,
    index: &'a gix::index::State,
    filters: gix::filter::Pipeline<'a>,
    capabilities: gix_fs::Capabilities,
}

impl<'a> Disk<'a> {
    fn new(git: &'a gix::Repository, root: &'a Path, index: &'a gix::index::State) -> Result<Self> {
        let (filters, _) = git.filter_pipeline(None).map_err(Error::git)?;
        let capabilities = git.filesystem_options().map_err(Error::git)?;
        Ok(Disk { git, root, index, filters, capabilities })
    }

    /// `None` if the file is gone.
    fn read(&mut self, path: &BStr, staged: Option<Blob>) -> Option<(Blob, Document)> {
        use std::io::ErrorKind::{NotADirectory, NotFound};
        match self.try_read(path, staged) {
            Ok(file) => file,
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => None,
            Err(error) => {
                let (id, mode) = (self.git.object_hash().null(), FileMode::Regular);
                let document = Document::unreadable(&path.to_str_lossy(), mode, error.to_string());
                Some((Blob { id, mode }, document))
            }
        }
    }

    fn try_read(
        &mut self,
        path: &BStr,
        staged: Option<Blob>,
    ) -> std::io::Result<Option<(Blob, Document)>> {
        let (name, place) = (path.to_str_lossy(), place(self.root, path));
        let metadata = std::fs::symlink_metadata(&place)?;
        let mode = self.mode(&metadata, staged);
        // As for git, a file behind a linked folder is not in the work tree.
        if place.ancestors().skip(1).take_while(|&up| up != self.root).any(Path::is_symlink) {
            return Ok(None);
        }
        let bytes = if metadata.is_symlink() {
            std::fs::read_link(&place)?.into_os_string().into_encoded_bytes()
        } else if !metadata.is_file() {
            let submodule = staged.filter(|blob| blob.mode == FileMode::Submodule);
            return Ok(submodule.map(|staged| checked_out(&name, &place, staged)));
        } else if metadata.len() > MAX_FILE_BYTES {
            let id = self.hash_of_large(&place, metadata.len())?;
            return Ok(Some((Blob { id, mode }, Document::too_large(&name, mode))));
        } else {
            let bytes = std::fs::read(&place)?;
            self.filtered(path, &bytes).unwrap_or(bytes)
        };
        let id = gix::objs::compute_hash(self.git.object_hash(), gix::objs::Kind::Blob, &bytes);
        let id = id.map_err(|error| std::io::Error::other(error.to_string()))?;
        Ok(Some((Blob { id, mode }, Document::new(&name, mode, &bytes))))
    }

    fn mode(&self, metadata: &std::fs::Metadata, staged: Option<Blob>) -> FileMode {
        match staged.map(|blob| blob.mode) {
            _ if metadata.is_symlink() => FileMode::Link,
            Some(FileMode::Link) if !self.capabilities.symlink => FileMode::Link,
            Some(mode) if mode.is_file() && !self.capabilities.executable_bit => mode,
            _ if self.capabilities.executable_bit && gix_fs::is_executable(metadata) => {
                FileMode::Executable
            }
            _ => FileMode::Regular,
        }
    }

    fn filtered(&mut self, path: &BStr, bytes: &[u8]) -> Option<Vec<u8>> {
        let mut filtered = Vec::new();
        let mut reader =
            self.filters.convert_to_git(bytes, &path.to_path_lossy(), self.index).ok()?;
        reader.read_to_end(&mut filtered).ok()?;
        Some(filtered)
    }

    fn hash_of_large(&self, place: &Path, length: u64) -> std::io::Result<ObjectId> {
        gix::objs::compute_stream_hash(
            self.git.object_hash(),
            gix::objs::Kind::Blob,
            &mut std::fs::File::open(place)?,
            length,
            &mut gix::progress::Discard,
            &AtomicBool::new(false),
        )
        .map_err(|error| std::io::Error::other(error.to_string()))
    }
}

/// The commit that a submodule is at, or the staged one if it is not checked out.
fn checked_out(path: &str, place: &Path, staged: Blob) -> (Blob, Document) {
    let submodule = gix::open_opts(place.join(".git"), gix::open::Options::isolated()).ok();
    let id = submodule.and_then(|git| Some(git.head_id().ok()?.detach())).unwrap_or(staged.id);
    (Blob { id, ..staged }, super::objects::submodule(path, id))
}
