//! What the shared reader needs from each language.

use unfactor_ir::{Draft, Flavor, Profile};

use crate::conditional::Conditional;
use crate::lexer::Dialect;
use crate::outline::Outline;
use crate::scanner::Scanner;
use crate::syntax::{Grammar, Syntax};

pub struct Language {
    pub profile: &'static Profile,
    pub dialect: &'static Dialect,
    pub grammar: &'static Grammar,
    /// Cuts a file into chunks without parsing it. `None` on any doubt.
    pub scan: fn(&mut Scanner<'_>, &mut Outline<'_>) -> Option<()>,
    /// Whether the grammar, in a parse without errors, joined or parted declarations at this node in
    /// a way that the language does not.
    pub is_misparsed: fn(Syntax<'_>) -> bool,
    /// Says what a child of a file, namespace or class body is.
    pub classify: fn(Syntax<'_>) -> Item<'_>,
    /// The text around a chunk that makes it a file. A prefix opens one class.
    pub wrap: fn(Place<'_>, &str) -> (&'static str, &'static str),
    /// Lowers the nodes of one chunk: a declaration, or a run of top-level statements.
    pub lower: fn(Place<'_>, &[Syntax<'_>], &[Conditional]) -> Vec<Draft>,
}

/// The class that a declaration belongs to.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    pub name: &'a str,
    pub flavor: Flavor,
}

impl Owner<'_> {
    pub const ANONYMOUS: Owner<'static> = Owner { name: "", flavor: Flavor::Class };

    pub fn is_interface(self) -> bool {
        matches!(self.flavor, Flavor::Interface | Flavor::Annotation)
    }
}

/// Where a chunk stands.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub owner: Owner<'a>,
    /// The flavor of the class around the owner.
    pub outer: Option<Flavor>,
    pub is_header: bool,
}

pub enum Item<'s> {
    /// A package clause, or a namespace with the nodes that it holds.
    Package {
        clause: unfactor_ir::Span,
        name: Syntax<'s>,
        members: Option<Vec<Syntax<'s>>>,
    },
    Import,
    Class {
        name: &'s str,
        flavor: Flavor,
        body: Option<Syntax<'s>>,
    },
    /// A node that only groups other items.
    List,
    Member,
    /// A part of the member before it, which the grammar keeps apart.
    Continuation,
    Statement,
    Separator,
}
