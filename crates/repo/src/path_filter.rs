//! The `-- PATH...` of a command: git's pathspecs.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use gix::pathspec::{Defaults, Search};

use crate::{Error, Result};

/// The default accepts every path.
#[derive(Default)]
pub struct PathFilter(Option<Mutex<Search>>);

impl PathFilter {
    /// `specs` are relative to `prefix`, a folder below `root`.
    pub fn new(specs: &[String], prefix: Option<&Path>, root: &Path) -> Result<Self> {
        if specs.is_empty() {
            return Ok(PathFilter(None));
        }
        let invalid =
            |error: &dyn std::fmt::Display| Error::Invalid(format!("bad path: {error:#}"));
        let parse = |spec: &String| {
            gix::pathspec::parse(spec.as_bytes(), Defaults::default()).map_err(|e| invalid(&e))
        };
        let patterns = specs.iter().map(parse).collect::<Result<Vec<_>>>()?;
        let search = Search::from_specs(patterns, prefix, root).map_err(|e| invalid(&e))?;
        Ok(PathFilter(Some(Mutex::new(search))))
    }

    pub fn accepts_all(&self) -> bool {
        self.0.is_none()
    }

    pub fn accepts(&self, path: &str) -> bool {
        let Some(search) = &self.0 else { return true };
        let mut search = search.lock().unwrap_or_else(PoisonError::into_inner);
        let no_attributes = &mut |_: &_, _, _, _: &mut _| false;
        let found = search.pattern_matching_relative_path(path.into(), Some(false), no_attributes);
        found.is_some_and(|found| !found.is_excluded())
    }
}
