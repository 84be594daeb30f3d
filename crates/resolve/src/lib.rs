//! Name resolution over one version of a project, from declared types, imports and the class
//! hierarchy. It reads unchanged files on demand, and says so when the source does not settle a name.
//!
//! This crate is internal to `unfactor`: only the command and its formats are public.

mod bare_names;
mod branches;
mod called_locals;
mod calls;
mod chunk_names;
mod class_names;
mod classes;
mod conversions;
mod declarers;
mod definitions;
mod expected;
mod extensions;
mod functions;
mod generated;
mod hierarchy;
mod imported;
mod labels;
mod library;
mod literals;
mod names;
mod narrowing;
mod operators;
mod overloads;
mod qualifiers;
mod receiver_members;
mod receivers;
mod resolver;
mod rivals;
mod selections;
mod signatures;
mod site;
mod snapshot;
mod structs;
mod types;
mod typing;
mod undecided;
mod usages;
mod visibility;

pub use calls::{Argument, bind_arguments, extended_type};
pub use classes::{Origin, import_of, imports_of, packages_offering};
pub use definitions::Defined;
pub use generated::Generated;
pub use names::{Resolution, Target, Through};
pub use resolver::{Files, Resolver};
pub use signatures::same_signature;
pub use site::Site;
pub use snapshot::Snapshot;
pub use types::{Type, is_type_variable};
