//! What is analysed: decoded files, and the change that they make up.

mod change;
mod document;
mod encoding;
mod snapshot;

pub use change::{Change, ChangedFile, Skipped};
pub use document::{Content, Document, FileMode, MAX_FILE_BYTES};
pub use encoding::{Encoding, Layout, LineEnds, decode, rewrite};
pub use snapshot::MemorySnapshot;
