//! A merge given as four folders, without git.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use unfactor_analysis::input::MemorySnapshot;
use unfactor_analysis::merge::Merge;
use unfactor_analysis::{Change, Document, is_source};
use unfactor_ir::Pair;

use super::differs;
use crate::{Error, Result, folder};

/// The merge that four folders hold: the base, the left branch, the right one and the result.
pub fn of_folders(roots: [&Path; 4]) -> Result<Merge> {
    let read = |root: &Path| -> Result<BTreeMap<String, Arc<Document>>> {
        if root.is_file() {
            return Err(Error::Invalid(format!(
                "--dirs takes four folders, and {} is a file",
                root.display()
            )));
        }
        let sources = folder::list(root)?.into_iter().filter(|(path, _)| is_source(path));
        Ok(sources
            .map(|(path, place)| (path.clone(), Arc::new(folder::document(&path, &place))))
            .collect())
    };
    let merged = read(roots[3])?;
    let from = |root| {
        let parent = read(root)?;
        let paths: BTreeSet<&String> = parent.keys().chain(merged.keys()).collect();
        let files = paths
            .into_iter()
            .map(|path| Pair::new(parent.get(path).cloned(), merged.get(path).cloned()));
        Ok::<_, Error>(Change::new(
            files.filter(differs).collect(),
            Arc::new(MemorySnapshot::new(merged.values().cloned())),
        ))
    };
    let base = Arc::new(MemorySnapshot::new(read(roots[0])?.into_values()));
    Ok(Merge { base, from_parents: [from(roots[1])?, from(roots[2])?], conflicts: Vec::new() })
}
