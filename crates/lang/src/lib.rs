//! The front ends: all that `unfactor` knows about Java, Kotlin and C#.
//!
//! This crate is internal to `unfactor`: only the command and its formats are public.

use std::sync::Arc;

use unfactor_ir::SourceFile;

/// The deepest nesting that is read. A member nested deeper becomes opaque, with a problem.
pub const MAX_NESTING: usize = 2_500;

/// The stack that a thread needs to parse and analyse code nested [`MAX_NESTING`] deep.
pub const STACK_BYTES: usize = 512 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Cut the file into chunks with a scanner, and parse each when it is asked for.
    Outline,
    /// Parse the whole file now. This is the reference, and the fallback on any doubt.
    Full,
}

/// Whether a front end reads files of this name.
pub fn is_source(path: &str) -> bool {
    [".java", ".kt", ".kts", ".cs"].iter().any(|extension| path.ends_with(extension))
}

/// Reads a decoded file whose lines end in `\n`. `None` if it is in no language that we know.
pub fn read(_path: &str, _text: Arc<str>, _mode: Mode) -> Option<SourceFile> {
    None
}
