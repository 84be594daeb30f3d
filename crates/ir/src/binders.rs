//! What a front end knows of the frameworks that bind declarations to each other by their names.

use crate::Member;

/// Lists of names are words in one string, as in a [`Library`](crate::Library).
#[derive(Debug)]
pub struct Binders {
    /// The name under which a member reads or writes a property of its object, if it does.
    pub property: fn(Member<'_>) -> Option<String>,
    /// Whether serialisers and mappers fill a property unasked, where that depends on its setter.
    pub is_filled: fn(Member<'_>) -> bool,
    /// The annotations of a class whose abstract methods fill their results from their parameters.
    pub mapper_annotations: &'static str,
    /// The calls that set up the same between their two type arguments.
    pub mapping_calls: &'static str,
    /// The packages whose import makes the methods of an interface the names of statements that
    /// are kept elsewhere.
    pub statement_packages: &'static str,
    /// The annotations of a class whose fields queries name.
    pub entity_annotations: &'static str,
    /// The calls and annotations that take such a query, and the argument that makes it plain SQL.
    pub query_takers: &'static str,
    pub native_option: &'static str,
    /// The interfaces under which a method's name is a query on their first type argument.
    pub repositories: &'static str,
    /// The paths of properties that such a name asks for, each with its steps capitalised.
    pub queried_paths: fn(&str) -> Vec<&str>,
    /// The annotations that ask a container to fill a field, or the parameters of a method.
    pub injecting_annotations: &'static str,
    /// The annotation of a method whose result it offers under the method's name.
    pub providing_annotation: &'static str,
    /// Those that choose among its offers, ahead of the name.
    pub choosing_annotations: &'static str,
}
