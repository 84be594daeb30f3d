//! One version of a whole project, as the engine sees it.

use std::sync::Arc;

use unfactor_ir::SourceFile;

/// The source files of one version. The engine does no I/O: it asks this.
pub trait Snapshot: Sync {
    /// The paths of all source files, sorted.
    fn paths(&self) -> &[Arc<str>];

    /// The outline of a file, or `None` if it is absent or cannot be read.
    fn file(&self, path: &str) -> Option<Arc<SourceFile>>;

    /// For each word, the sorted paths of the source files that hold it as a whole word. One call
    /// may read the whole project, so ask for many words at once. `None` if the answer would be
    /// incomplete, since a file could not be read.
    fn search(&self, words: &[&str]) -> Option<Vec<Vec<Arc<str>>>>;
}
