//! The files that differ between two trees.

use std::collections::BTreeMap;

use gix::ObjectId;
use gix::bstr::ByteSlice;
use rayon::prelude::*;
use unfactor_analysis::Change;
use unfactor_analysis::input::ChangedFile;
use unfactor_ir::{Pair, Side};

use super::objects::{Blob, file_mode};
use crate::{Files, Repository, Result};

#[derive(Debug, Clone)]
pub struct Difference {
    pub path: String,
    pub blobs: Pair<Option<Blob>>,
}

impl Repository {
    /// The change between two trees. `None` stands for the empty tree.
    pub fn tree_change(&self, trees: Pair<Option<ObjectId>>, wanted: Files) -> Result<Change> {
        let mut differences = self.differences(trees)?;
        differences.retain(|difference| wanted.include(&difference.path));
        Ok(Change::new(self.changed_files(&differences)?, self.snapshot(trees.before)))
    }

    pub fn changed_files(&self, differences: &[Difference]) -> Result<Vec<ChangedFile>> {
        let read = |Difference { path, blobs }: &Difference| {
            let read = blobs.map(|blob| blob.map(|blob| self.document(path, blob)).transpose());
            Ok(Pair::new(read.before?, read.after?))
        };
        // Gathered in order first, so that the error reported does not depend on timing.
        differences.par_iter().map(read).collect::<Vec<_>>().into_iter().collect()
    }

    pub fn differences(&self, trees: Pair<Option<ObjectId>>) -> Result<Vec<Difference>> {
        let mut found = Vec::new();
        let mut pending = vec![(String::new(), trees)];
        while let Some((prefix, trees)) = pending.pop() {
            let folders = Pair::new(self.tree(trees.before)?, self.tree(trees.after)?);
            let entries = Pair::new(folders.before.entries()?, folders.after.entries()?);
            let mut files: BTreeMap<_, Pair<Option<Blob>>> = BTreeMap::new();
            let mut subtrees: BTreeMap<_, Pair<Option<ObjectId>>> = BTreeMap::new();
            for (side, entry) in without_common(entries.as_ref().map(Vec::as_slice)) {
                let (name, id) = (entry.filename, entry.oid.to_owned());
                match file_mode(entry.mode) {
                    Some(mode) => files.entry(name).or_default()[side] = Some(Blob { id, mode }),
                    None => subtrees.entry(name).or_default()[side] = Some(id),
                }
            }
            for (name, blobs) in files.into_iter().filter(|(_, b)| b.before != b.after) {
                found.push(Difference { path: format!("{prefix}{}", name.to_str_lossy()), blobs });
            }
            for (name, trees) in subtrees.into_iter().filter(|(_, t)| t.before != t.after) {
                pending.push((format!("{prefix}{}/", name.to_str_lossy()), trees));
            }
        }
        Ok(found)
    }
}

/// The entries of two sorted lists that the other list lacks.
fn without_common<T: Ord>(mut lists: Pair<&[T]>) -> impl Iterator<Item = (Side, &T)> {
    std::iter::from_fn(move || {
        loop {
            let side = match (lists.before.first(), lists.after.first()) {
                (Some(old), Some(new)) if old == new => {
                    lists = lists.map(|list| &list[1..]);
                    continue;
                }
                (Some(old), new) if new.is_none_or(|new| old < new) => Side::Before,
                _ => Side::After,
            };
            return Some((side, lists[side].split_off_first()?));
        }
    })
}
