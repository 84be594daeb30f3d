//! A source file as an outline: classes cut into chunks, each parsed when someone asks for it.

use std::sync::{Arc, OnceLock};

use crate::{Class, FrontEnd, LineIndex, Name, Position, Profile, Span, Tree, hash_text, mix};

/// Every token outside comments lies in the package clause, an import or a chunk, or is a bracket
/// or separator of a class or namespace. What has no class (top-level functions and statements,
/// file annotations, directives) belongs to a class of flavor [`Flavor::Module`].
pub struct SourceFile {
    /// From the repository's root, with `/`.
    pub path: String,
    /// Decoded, without a byte order mark, each line ended by `\n` alone.
    pub text: Arc<str>,
    pub front_end: &'static dyn FrontEnd,
    /// The package clause, or each namespace's keyword and name.
    pub package_spans: Vec<Span>,
    pub imports: Vec<Import>,
    /// In source order, so an outer class comes before those inside it.
    pub classes: Vec<ClassOutline>,
    /// Why the file could be read only in part. Chunks have problems of their own.
    pub problem: Option<String>,
    /// Its brackets or quotes do not pair up, so which class a member belongs to is a guess.
    pub is_unbalanced: bool,
    lines: OnceLock<LineIndex>,
}

impl SourceFile {
    /// A file with no contents yet, for a front end to fill.
    pub fn new(path: String, text: Arc<str>, front_end: &'static dyn FrontEnd) -> Self {
        SourceFile {
            path,
            text,
            front_end,
            package_spans: Vec::new(),
            imports: Vec::new(),
            classes: Vec::new(),
            problem: None,
            is_unbalanced: false,
            lines: OnceLock::new(),
        }
    }

    pub fn profile(&self) -> &'static Profile {
        self.front_end.profile()
    }

    /// All named classes, nested ones included.
    pub fn all_classes(&self) -> impl Iterator<Item = Class<'_>> {
        self.classes.iter().map(move |outline| Class { file: self, outline })
    }

    /// Whether an import follows the package clause, or lies inside a namespace.
    pub fn is_in_package(&self, import: &Import) -> bool {
        self.package_spans.first().is_some_and(|clause| clause.start < import.span.start)
    }

    pub fn source(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    pub fn position(&self, offset: u32) -> Position {
        self.lines().position(&self.text, offset)
    }
}

impl std::fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.path)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    /// The dotted name, without any `.*`.
    pub path: Name,
    pub alias: Option<Name>,
    /// It brings in all that `path` holds: `a.b.*`, or a namespace.
    pub wildcard: bool,
    /// It brings in members of a class.
    pub is_static: bool,
    /// It holds for every file of the project.
    pub global: bool,
    /// The condition under which it is compiled. Empty if it always is.
    pub condition: Name,
    pub span: Span,
}

impl Import {
    /// The name under which code uses what it brings in.
    pub fn name(&self) -> &str {
        self.alias.as_deref().unwrap_or_else(|| self.path.rsplit('.').next().unwrap_or_default())
    }
}

/// What kind of class a declaration makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Flavor {
    Class,
    Interface,
    Enum,
    Record,
    Struct,
    /// A class with one instance, companions included.
    Object,
    Annotation,
    /// A named function type. Its header declares its one method.
    Delegate,
    /// Another name for the `Type` in its header.
    Alias,
    /// What stands in a file outside all classes. It is named `package.File.module`.
    Module,
}

impl Flavor {
    pub fn keyword(self) -> &'static str {
        match self {
            Flavor::Class => "class",
            Flavor::Interface => "interface",
            Flavor::Enum => "enum",
            Flavor::Record => "record",
            Flavor::Struct => "struct",
            Flavor::Object => "object",
            Flavor::Annotation => "annotation",
            Flavor::Delegate => "delegate",
            Flavor::Alias => "typealias",
            Flavor::Module => "module",
        }
    }
}

#[derive(Debug)]
pub struct ClassOutline {
    pub name: Name,
    /// Package, outer classes and name, joined by dots.
    pub qualified_name: Name,
    pub package: Name,
    pub flavor: Flavor,
    /// The index of the class around it. Classes are never inside a module.
    pub outer: Option<usize>,
    /// From the first annotation to the closing brace. A module spans its file.
    pub span: Span,
    /// The header, then the members in source order. Nested classes are in no chunk of this one.
    /// The header's group holds the `Class` node, then any primary constructor and its fields.
    pub chunks: Vec<Chunk>,
    /// Of the chunks' texts.
    pub words: crate::words::Index,
}

/// The unit of parsing: a class header, or one member declaration.
#[derive(Debug)]
pub struct Chunk {
    /// From the first annotation or modifier to the last token.
    pub span: Span,
    /// Every name that the chunk declares is written before this offset.
    pub head_end: u32,
    /// The comments directly above it.
    pub doc: Option<Span>,
    /// The condition under which it is compiled; empty if it always is.
    pub condition: Name,
    /// Of its text and condition. Chunks with equal hashes need no parsing to be compared.
    pub text_hash: u64,
    tree: OnceLock<Tree>,
}

impl Chunk {
    pub fn new(text: &str, span: Span, head_end: u32, doc: Option<Span>, condition: Name) -> Self {
        let source = text.get(span.range()).unwrap_or_default();
        let text_hash = mix(hash_text(source), hash_text(&condition));
        Chunk { span, head_end, doc, condition, text_hash, tree: OnceLock::new() }
    }

    /// The part that holds every name which it declares.
    pub fn head(&self) -> Span {
        Span { end: self.head_end, ..self.span }
    }

    /// The same chunk, already parsed.
    #[must_use]
    pub fn with_tree(self, tree: Tree) -> Self {
        Chunk { tree: OnceLock::from(tree), ..self }
    }

    /// Its tree, if anyone has asked for it yet.
    pub fn parsed(&self) -> Option<&Tree> {
        self.tree.get()
    }

    pub(crate) fn tree_or(&self, lower: impl FnOnce() -> Tree) -> &Tree {
        self.tree.get_or_init(lower)
    }
}

/// A path without its folder.
pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The folder of a path; empty at the root.
pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}
