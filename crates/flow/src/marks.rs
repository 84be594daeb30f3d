//! Reads the annotations by which frameworks find declarations, and publish their names.

use unfactor_ir::{Flags, Flavor, Kind, Member, Pair, Role, lists, type_text};
use unfactor_resolve::Site;

use crate::declarations::is_inert;

/// Whether a declaration was renamed whose annotation makes its name part of a format or a protocol.
pub(crate) fn changes_published_name(declarations: Pair<Site<'_>>) -> bool {
    let publishes = |annotation: Site<'_>| {
        lists(annotation.library().naming_annotations, annotation_name(annotation))
            && !gives_name(annotation)
    };
    !declarations.same(Site::text)
        && declarations.both(|it| it.children_in(Role::Annotation).any(publishes))
}

/// Whether a field is part of a format, by its own annotation or its class's.
pub(crate) fn is_published(field: Member<'_>) -> bool {
    let names = |it: Site<'_>| lists(it.library().naming_annotations, annotation_name(it));
    field.kind() == Kind::Field
        && (is_published_by_class(field) || framework_marks(Site::of(field)).any(names))
}

/// Whether its class's annotation publishes a field's name, for lack of one that the field gives.
pub(crate) fn is_published_by_class(field: Member<'_>) -> bool {
    let is_stored = field.kind() == Kind::EnumConstant
        || field.kind() == Kind::Field
            && !field.has(Flags::STATIC)
            && field.computing_getter().is_none();
    let publishes = |it: Site<'_>| lists(it.library().publishing_annotations, annotation_name(it));
    if !is_stored
        || !Site::header_of(field.class).into_iter().flat_map(framework_marks).any(publishes)
    {
        return false;
    }
    let constructors = field.class.members_in(field.chunk).filter(|it| it.has(Flags::PRIMARY));
    let mut parameters = constructors.flat_map(|it| Site::of(it).children_in(Role::Parameter));
    let parameter = parameters.find(|it| it.text() == field.name());
    !parameter.into_iter().chain([Site::of(field)]).flat_map(framework_marks).any(gives_name)
}

/// Whether code that is made for its class goes over a field, as a record's equality and text do.
pub(crate) fn is_listed_by_class(field: Member<'_>) -> bool {
    let lists_fields = |it: Site<'_>| lists(it.library().listing_annotations, annotation_name(it));
    let is_stored = field.computing_getter().is_none();
    field.kind() == Kind::Field
        && !field.has(Flags::STATIC)
        && match field.class.flavor() {
            Flavor::Record => is_stored || field.node.visibility() == Some("public"),
            _ => {
                Site::header_of(field.class).into_iter().flat_map(framework_marks).any(lists_fields)
            }
        }
}

pub(crate) fn gives_name(annotation: Site<'_>) -> bool {
    annotation.subtree().any(|part| part.kind() == Kind::String)
}

/// Whether an annotated class or member changes in what decides if a framework finds it, or can
/// wrap it in a proxy.
pub(crate) fn changes_exposure(declarations: Pair<Site<'_>>) -> bool {
    let has_tests = |header: Site<'_>| {
        header.kind() == Kind::Class && header.class().members().map(Site::of).any(is_test)
    };
    let exposure = |Site { node, .. }| match node.kind() {
        // A test runner fails aloud on any other visibility that it does not take.
        _ if is_test(declarations.after) || has_tests(declarations.after) => {
            (node.is_private().then_some("private"), node.flags() & Flags::STATIC)
        }
        Kind::Field if !node.has(Flags::PROPERTY) => (None, node.flags() & Flags::STATIC),
        _ => (node.visibility(), node.flags() & (Flags::STATIC | Flags::OVERRIDABLE)),
    };
    declarations.both(|it| framework_marks(it).next().is_some())
        && !(declarations.same(exposure) && declarations.same(narrowed_accessors))
}

/// The accessors without a body that have a visibility of their own, such as `private set`.
fn narrowed_accessors(property: Site<'_>) -> Vec<&str> {
    property.children_in(Role::Modifier).map(Site::text).filter(|it| it.contains(' ')).collect()
}

/// The annotations of a declaration that are not just for the compiler.
pub(crate) fn framework_marks(declaration: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    let library = declaration.library();
    let is_for_compiler = move |annotation: Site<'_>| {
        is_inert(annotation)
            || lists(library.nullness_annotations, annotation_name(annotation))
            || lists(library.compiler_annotations, annotation_name(annotation))
    };
    declaration.children_in(Role::Annotation).filter(move |it| !is_for_compiler(*it))
}

/// Whether a declaration has one of the annotations in a list.
pub(crate) fn has_mark(declaration: Site<'_>, annotations: &str) -> bool {
    declaration.children_in(Role::Annotation).any(|it| lists(annotations, annotation_name(it)))
}

/// Whether a test runner looks for it.
pub(crate) fn is_test(declaration: Site<'_>) -> bool {
    let testing = declaration.file().profile().testing;
    let marks = [testing.tests, testing.fixtures, testing.parameterized];
    let mut names = declaration.children_in(Role::Annotation).map(annotation_name);
    names.any(|name| marks.iter().any(|marks| marks.contains(&name)))
}

/// Without its package, and without the target that `field:` or `return:` gives it.
pub(crate) fn annotation_name(annotation: Site<'_>) -> &str {
    type_text::simple(annotation.text().rsplit(':').next().unwrap_or_default())
}
