//! The language-neutral representation of source code, and of the links between two versions.
//!
//! This crate knows no language and no parser. It is internal to `unfactor`: only the command and
//! its formats are public.

mod binders;
mod draft;
mod entity;
mod file;
mod front_end;
mod generator;
mod kind;
mod library;
mod matching;
mod scope;
mod side;
mod span;
mod tree;
pub mod type_text;
pub mod words;

pub use binders::Binders;
pub use draft::Draft;
pub use entity::{Class, Member, Variable};
pub use file::{Chunk, ClassOutline, Flavor, Import, SourceFile, file_name, folder};
pub use front_end::{FrontEnd, Profile, TestVocabulary, Wording};
pub use generator::{Accessor, Constructor, Generator};
pub use kind::{Flags, Kind, Role};
pub use library::{
    Calls, Definition, Extensions, ForeignNames, Hooks, Iteration, Library, Predicate, Sizes,
    Spelling, Synonym, Traits, lists, lists_like,
};
pub use matching::{Evidence, Extraction, Matching, MemberLink};
pub use side::{Pair, Side};
pub use span::{LineIndex, Position, Span};
pub use tree::{Node, Tree};

/// An identifier, operator or other short text. Cloning is cheap.
pub type Name = smol_str::SmolStr;

/// The item of a sequence that has just one.
pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// A content hash that is the same on every run and machine.
pub fn hash_text(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}

/// Folds `value` into a running hash. Order matters.
pub fn mix(hash: u64, value: u64) -> u64 {
    let product = u128::from(hash ^ 0x9e37_79b9_7f4a_7c15) * 0xd6e8_feb8_6659_fd93;
    let folded = (product as u64 ^ (product >> 64) as u64).wrapping_add(value);
    (folded ^ (folded >> 32)).wrapping_mul(0xff51_afd7_ed55_8ccd)
}
