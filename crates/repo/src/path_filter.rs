//! Choosing files by path: the pathspecs after `--`, and the patterns in settings.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use gix::glob::Pattern;
use gix::pathspec::{Defaults, Search};

use crate::error::in_one_line;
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
        let invalid = |cause| Error::Invalid(format!("bad path: {cause}"));
        let parse = |spec: &String| {
            let pattern = gix::pathspec::parse(spec.as_bytes(), Defaults::default());
            pattern.map_err(in_one_line).map_err(invalid)
        };
        let patterns = specs.iter().map(parse).collect::<Result<Vec<_>>>()?;
        let search =
            Search::from_specs(patterns, prefix, root).map_err(in_one_line).map_err(invalid)?;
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

/// Patterns as in a `.gitignore` file.
#[derive(Default, serde::Deserialize)]
#[serde(from = "Vec<String>")]
pub struct PathPatterns(Vec<Pattern>);

impl From<Vec<String>> for PathPatterns {
    fn from(lines: Vec<String>) -> Self {
        PathPatterns(lines.iter().filter_map(gix::glob::parse).collect())
    }
}

impl PathPatterns {
    /// Whether the last pattern that fits the file, or a folder above it, is not negated.
    pub fn matches(&self, path: &str) -> bool {
        let fits = |pattern: &&Pattern| {
            path.match_indices('/').map(|(end, _)| end).chain([path.len()]).any(|end| {
                pattern.matches_repo_relative_path(
                    path[..end].into(),
                    path[..end].rfind('/').map(|slash| slash + 1),
                    Some(end < path.len()),
                    gix::glob::pattern::Case::Sensitive,
                    gix::glob::wildmatch::Mode::NO_MATCH_SLASH_LITERAL,
                )
            })
        };
        self.0.iter().rfind(fits).is_some_and(|pattern| !pattern.is_negative())
    }
}
