//! What the engine asks of a language.

use std::ops::Range;

use crate::{Chunk, Class, Kind, Library, Node, SourceFile, Span, Tree};

pub trait FrontEnd: Sync {
    fn profile(&self) -> &'static Profile;

    /// Parses one chunk of `class` into a `Group`. This cannot fail: broken code gives opaque
    /// nodes and a tree with a problem.
    fn lower(&self, class: Class<'_>, chunk: &Chunk) -> Tree;

    /// Outlines a file that is no part of a project.
    fn outline(&'static self, path: &str, text: &str) -> SourceFile;

    /// The comments of a file, in order.
    fn comments(&self, text: &str) -> Vec<Span>;
}

/// The facts about a language that the engine reads in place of knowing the language.
#[derive(Debug)]
pub struct Profile {
    pub name: &'static str,
    /// The return type that stands for no value.
    pub void_type: &'static str,
    /// Whether an instance is made by calling the class's name, so that a `Call` may be a `New`.
    pub constructs_by_call: bool,
    /// Whether an override that states no visibility has that of what it overrides.
    pub inherits_visibility: bool,
    /// The ids of the nodes that see a local, in order, if that is not all from the end of its
    /// declaration to the end of its scope. Names are not bound yet when this is asked.
    pub reach: fn(Node<'_>) -> Option<Vec<Range<u32>>>,
    /// Whether the text of a file has code that only looks like a part of a comment.
    pub hides_code: fn(&str) -> bool,
    /// What descriptions print for the type of a variable that is declared without one.
    pub omitted_type: &'static str,
    /// The end of a class's name that may go unwritten where it annotates. Annotations are named
    /// without it.
    pub annotation_suffix: &'static str,
    pub wording: &'static Wording,
    pub testing: &'static TestVocabulary,
    /// The modifiers whose coming or going is a refactoring.
    pub reported_modifiers: &'static [&'static str],
    /// The calls that run a lambda over a collection in place of a loop, and the opaque constructs
    /// that do the like.
    pub pipeline_calls: &'static [&'static str],
    /// This language's names for the types that languages share, each with the shared name, so
    /// that code can be matched across a conversion.
    pub shared_types: &'static [(&'static str, &'static str)],
    pub library: &'static Library,
}

/// Where descriptions of refactorings read differently from one language to another.
#[derive(Debug)]
pub struct Wording {
    /// What stands before the type in the name of an anonymous class.
    pub creation: &'static str,
    /// Whether that type keeps its type arguments.
    pub creation_has_arguments: bool,
    /// The code around an anonymous class, besides members and classes, that its name mentions.
    pub named_surroundings: &'static [Kind],
    /// What a constructor in the class header is called, if not a method.
    pub primary_constructor: Option<&'static str>,
    /// Whether an annotation is printed without its qualifier and target.
    pub shortens_annotations: bool,
    /// Whether a type is printed with the annotations inside it.
    pub keeps_type_annotations: bool,
    /// Whether the head of a loop over a collection is cut down to its variable and collection.
    pub shortens_loops: bool,
    /// How the text of a `Type` node is printed.
    pub print_type: fn(&str) -> String,
}

impl Wording {
    pub const USUAL: Wording = Wording {
        creation: "new ",
        creation_has_arguments: true,
        named_surroundings: &[Kind::Call, Kind::Local],
        primary_constructor: None,
        shortens_annotations: false,
        keeps_type_annotations: true,
        shortens_loops: true,
        print_type: str::to_owned,
    };
}

/// The names that a language's test frameworks use. A call may be given with its receiver.
#[derive(Debug)]
pub struct TestVocabulary {
    /// The annotations of plain tests.
    pub tests: &'static [&'static str],
    /// The annotations of methods that run before or after tests.
    pub fixtures: &'static [&'static str],
    /// The annotations of tests that run once for each row of data.
    pub parameterized: &'static [&'static str],
    /// For each suite that a build runs unasked, the patterns of its classes' names.
    pub suites: &'static [&'static str],
    /// The calls that expect a lambda to throw.
    pub assert_throws: &'static [&'static str],
    /// The calls that expect a lambda to end in time.
    pub assert_timeout: &'static [&'static str],
    /// The calls that skip a test unless something holds.
    pub assumptions: &'static [&'static str],
}

impl Profile {
    pub fn is(&self, other: &Profile) -> bool {
        self.name == other.name
    }

    /// The simple name of a type, as [`Profile::shared_types`] spells it.
    pub fn shared_name<'t>(&self, name: &'t str) -> &'t str {
        self.shared_types.iter().find(|(own, _)| *own == name).map_or(name, |(_, shared)| shared)
    }
}
