//! Name resolution over one version of a project.
//!
//! This crate is internal to `unfactor`: only the command and its formats are public.

mod snapshot;

pub use snapshot::Snapshot;
