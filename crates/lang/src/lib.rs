//! The front ends: all that `unfactor` knows about Java, Kotlin and C#.
//!
//! This crate is internal to `unfactor`: only the command and its formats are public.

mod conditional;
mod csharp;
mod java;
mod jvm;
mod kotlin;
mod language;
mod lexer;
mod literal;
mod lower;
mod masked_names;
mod outline;
mod reader;
mod scanner;
mod syntax;
mod terminated;

use std::sync::Arc;

use unfactor_ir::{SourceFile, Span};

use crate::lexer::Lexer;
use crate::reader::Reader;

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
    reader_for(path).is_some()
}

/// Reads a decoded file whose lines end in `\n`. `None` if it is in no language that we know.
pub fn read(path: &str, text: Arc<str>, mode: Mode) -> Option<SourceFile> {
    Some(reader_for(path)?.read(path, text, mode))
}

/// The words, literals and punctuation of a file, without its comments.
pub fn tokens(file: &SourceFile) -> Vec<Span> {
    let lexer = reader_for(&file.path).map(|reader| Lexer::new(&file.text, reader.0.dialect));
    lexer.into_iter().flatten().filter(|token| token.is_code()).map(|token| token.span).collect()
}

fn reader_for(path: &str) -> Option<&'static Reader> {
    // On Windows, compilers take `Order.CS` too.
    match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "java" => Some(&java::READER),
        "kt" | "kts" => Some(&kotlin::READER),
        "cs" => Some(&csharp::READER),
        _ => None,
    }
}
