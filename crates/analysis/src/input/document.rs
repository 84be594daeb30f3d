//! One version of one file, in any language.

use std::sync::{Arc, OnceLock};

use unfactor_ir::SourceFile;
use unfactor_lang::{Mode, is_source};

use super::{Layout, decode};

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FileMode {
    Regular,
    Executable,
    /// Its text is the link's target.
    Link,
    /// Its text names the commit, as in git's diff.
    Submodule,
}

impl FileMode {
    pub fn is_file(self) -> bool {
        matches!(self, FileMode::Regular | FileMode::Executable)
    }

    /// As git prints it.
    pub fn octal(self) -> &'static str {
        match self {
            FileMode::Regular => "100644",
            FileMode::Executable => "100755",
            FileMode::Link => "120000",
            FileMode::Submodule => "160000",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Content {
    Text(Arc<str>, Layout),
    /// With a hash of its bytes.
    Binary(u64),
    /// With the reason.
    Unreadable(String),
}

#[derive(Debug)]
pub struct Document {
    /// From the root of the repository or folder, with `/`.
    pub path: String,
    pub mode: FileMode,
    pub content: Content,
    outline: OnceLock<Option<Arc<SourceFile>>>,
    full: OnceLock<Option<Arc<SourceFile>>>,
}

impl Document {
    pub fn new(path: &str, mode: FileMode, bytes: &[u8]) -> Self {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Self::too_large(path, mode);
        }
        let content = match decode(bytes, is_source(path)) {
            Some((text, layout)) => Content::Text(text.into(), layout),
            None => Content::Binary(xxhash_rust::xxh3::xxh3_64(bytes)),
        };
        Self::with_content(path, mode, content)
    }

    pub fn from_text(path: &str, text: &str) -> Self {
        Self::new(path, FileMode::Regular, text.as_bytes())
    }

    pub fn too_large(path: &str, mode: FileMode) -> Self {
        Self::unreadable(path, mode, format!("larger than {} MiB", MAX_FILE_BYTES >> 20))
    }

    pub fn unreadable(path: &str, mode: FileMode, reason: String) -> Self {
        Self::with_content(path, mode, Content::Unreadable(reason))
    }

    pub fn with_content(path: &str, mode: FileMode, content: Content) -> Self {
        let (outline, full) = (OnceLock::new(), OnceLock::new());
        Document { path: path.to_owned(), mode, content, outline, full }
    }

    pub fn text(&self) -> Option<&Arc<str>> {
        match &self.content {
            Content::Text(text, _) => Some(text),
            Content::Binary(_) | Content::Unreadable(_) => None,
        }
    }

    pub fn layout(&self) -> Option<&Layout> {
        match &self.content {
            Content::Text(_, layout) => Some(layout),
            Content::Binary(_) | Content::Unreadable(_) => None,
        }
    }

    /// Whether it is a file in a language that we know.
    pub fn is_source(&self) -> bool {
        self.mode.is_file() && is_source(&self.path)
    }

    /// The file as its front end reads it. Each mode reads it once.
    pub fn source(&self, mode: Mode) -> Option<&Arc<SourceFile>> {
        let text = self.text().filter(|_| self.is_source())?;
        let cell = match mode {
            Mode::Outline => &self.outline,
            Mode::Full => &self.full,
        };
        let read = || unfactor_lang::read(&self.path, text.clone(), mode).map(Arc::new);
        cell.get_or_init(read).as_ref()
    }

    /// Why a source file cannot be analysed at all.
    pub fn obstacle(&self) -> Option<&str> {
        let is_unbalanced = || self.source(Mode::Outline).is_some_and(|file| file.is_unbalanced);
        let hides_code = |text: &str| {
            self.source(Mode::Outline).is_some_and(|file| (file.profile().hides_code)(text))
        };
        match &self.content {
            _ if !is_source(&self.path) || self.mode == FileMode::Submodule => None,
            _ if self.mode == FileMode::Link => Some("a symbolic link"),
            Content::Text(text, _) if has_code_behind_return(text) => {
                Some("a bare carriage return ends a comment, so its lines are ambiguous")
            }
            Content::Text(text, _) if hides_code(text) => {
                Some("an escape ends a comment, so code would pass for a part of it")
            }
            Content::Text(..) => {
                is_unbalanced().then_some("a syntax error: brackets or quotes do not pair up")
            }
            Content::Binary(_) => Some("not text"),
            Content::Unreadable(reason) => Some(reason),
        }
    }
}

/// Compilers end a line at a lone `\r`, and git does not: what follows would pass for comment.
fn has_code_behind_return(text: &str) -> bool {
    let hides_code = |line: &str| {
        let behind = line.split_once("//").and_then(|(_, comment)| comment.split_once('\r'));
        behind.is_some_and(|(_, rest)| !rest.trim().is_empty())
    };
    text.contains('\r') && text.split('\n').any(hides_code)
}
