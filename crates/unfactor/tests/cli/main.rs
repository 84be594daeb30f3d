//! The `unfactor` command as users run it, on real folders and git repositories.

mod check;
mod database;
mod detect;
mod diff;
mod history;
mod input;
mod log;
mod lsp;
mod merge;
mod merge_conflicts;
mod support;
