//! Where changes come from: git repositories and folders.
//!
//! This crate reads files and objects, and never prints. It is internal to `unfactor`: only the
//! command and its formats are public.

mod cache;
mod database;
mod error;
pub mod folder;
mod git;
pub mod history;
pub mod merges;
mod mine;
mod path_filter;
mod word_filter;

pub use database::Database;
pub use error::{Error, Result};
pub use git::{Blob, Commit, Difference, Endpoint, ObjectId, Repository, Versions, Walk};
pub use mine::{Mined, Selection, parse_date};
pub use path_filter::{PathFilter, PathPatterns};

/// Which of the changed files a caller needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Files {
    Sources,
    All,
}

impl Files {
    fn include(self, path: &str) -> bool {
        self == Files::All || unfactor_analysis::is_source(path)
    }
}
