//! The way from a commit's root folder to one file.

use crate::{Blob, ObjectId, Repository, Result};

#[derive(Clone, Default)]
pub(super) struct Trail {
    /// From the root down, as far as they exist.
    folders: Vec<ObjectId>,
    file: Option<Blob>,
}

impl Trail {
    /// `near` is a trail to the same path in another commit. Most commits change other folders, and
    /// below a folder that the two share there is nothing to read.
    pub fn new(
        repository: &Repository,
        root: ObjectId,
        path: &str,
        near: Option<&Trail>,
    ) -> Result<Self> {
        let (mut trail, mut folder) = (Trail::default(), root);
        let depth = path.split('/').count();
        for (level, name) in path.split('/').enumerate() {
            if let Some(near) = near.filter(|near| near.folders.get(level) == Some(&folder)) {
                trail.folders.extend(&near.folders[level..]);
                trail.file = near.file;
                break;
            }
            trail.folders.push(folder);
            match repository.entry(folder, name)? {
                Some((id, None)) => folder = id,
                Some((id, Some(mode))) if level + 1 == depth => {
                    trail.file = Some(Blob { id, mode })
                }
                _ => break,
            }
        }
        Ok(trail)
    }

    pub fn file(&self) -> Option<Blob> {
        self.file
    }
}
