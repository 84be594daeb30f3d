//! The `unfactor` command as users run it, on real folders and git repositories.

mod database;
mod detect;
mod diff;
mod history;
mod input;
mod log;
mod merge;
mod support;
