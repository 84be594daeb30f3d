//! The members that Lombok writes, under its default configuration.

mod accessors;
mod constructors;
mod loggers;

use unfactor_ir::{Flags, Generator, Kind, Member, Node, Role, SourceFile, type_text};

pub(super) const GENERATOR: Generator = Generator {
    package: "lombok",
    accessors: accessors::accessors,
    fields_behind: accessors::fields_behind,
    constructors: constructors::constructors,
    field_like: loggers::field_like,
};

/// Spring has a `@Value` too, so the name alone is not enough.
fn annotation<'a>(file: &SourceFile, owner: Node<'a>, name: &str) -> Option<Node<'a>> {
    let is_lomboks = |path: &str| path.split('.').next() == Some(GENERATOR.package);
    let is_imported = || {
        let exact = file.imports.iter().find(|it| !it.wildcard && it.name() == name);
        exact.map_or_else(
            || file.imports.iter().any(|it| it.wildcard && is_lomboks(&it.path)),
            |it| is_lomboks(&it.path),
        )
    };
    owner.children_in(Role::Annotation).find(|it| {
        type_text::simple(it.text()) == name
            && if it.text() == name { is_imported() } else { is_lomboks(it.text()) }
    })
}

/// An annotation of a field's class, which applies to none of its static fields.
fn class_annotation<'a>(field: Member<'a>, name: &str) -> Option<Node<'a>> {
    let header = field.class.header().filter(|_| !field.has(Flags::STATIC))?;
    annotation(field.file(), header, name)
}

fn option<'a>(annotation: Node<'a>, name: &str) -> Option<Node<'a>> {
    let mut arguments = annotation.children_in(Role::Argument);
    arguments
        .find(|it| (it.kind(), it.text()) == (Kind::NamedArgument, name))
        .map(Node::passed_value)
}

/// Whether a field is final, by its own word or its class's.
fn is_final(field: Member<'_>) -> bool {
    let by_default =
        class_annotation(field, "FieldDefaults").and_then(|it| option(it, "makeFinal"));
    field.has(Flags::READ_ONLY)
        || (class_annotation(field, "Value").is_some()
            || by_default.is_some_and(|it| it.text() == "true"))
            && annotation(field.file(), field.node, "NonFinal").is_none()
}

fn rejects_null(field: Member<'_>) -> bool {
    let mut marks = field.node.subtree().filter(|it| it.kind() == Kind::Annotation);
    marks.any(|it| matches!(&*type_text::simple(it.text()).to_lowercase(), "nonnull" | "notnull"))
}

/// What an `AccessLevel` stands for. `None` if it asks for no member at all.
fn visibility(level: Option<Node<'_>>) -> Option<&'static str> {
    match level.map(Node::text) {
        None | Some("PUBLIC") => Some("public"),
        Some("PROTECTED") => Some("protected"),
        Some("PACKAGE" | "MODULE") => Some("package"),
        Some("PRIVATE") => Some("private"),
        Some(_) => None,
    }
}
