//! The getters and setters that Lombok writes, under its default configuration.

use unfactor_ir::{Accessor, Flags, Generator, Kind, Member, Node, Role, SourceFile, type_text};

use crate::jvm::capitalised;

pub(super) const GENERATOR: Generator = Generator { package: "lombok", accessors, fields_behind };

fn accessors(field: Member<'_>) -> Vec<Accessor> {
    let is_eligible = field.kind() == Kind::Field
        && field.inner_class().is_none()
        && !field.name().starts_with('$');
    let asked = [false, true].into_iter().filter(|_| is_eligible);
    asked.filter_map(|sets| accessor(field, sets)).collect()
}

fn accessor(field: Member<'_>, sets: bool) -> Option<Accessor> {
    let request = request(field, sets)?;
    let level = request
        .children_in(Role::Argument)
        .find(|it| it.kind() != Kind::NamedArgument || it.text() == "value");
    let visibility = match level.map(|it| it.passed_value().text()) {
        None | Some("PUBLIC") => "public",
        Some("PROTECTED") => "protected",
        Some("PACKAGE" | "MODULE") => "package",
        Some("PRIVATE") => "private",
        Some(_) => return None,
    };
    let style = |option| style(field, option).map(Node::text);
    if style("prefix").is_some() {
        return None;
    }
    let is_fluent = style("fluent") == Some("true");
    let names = if is_fluent { vec![field.name().to_owned()] } else { bean_names(field, sets) };
    let is_written = |it: Member<'_>| it.kind() == Kind::Method && it.accepts(usize::from(sets));
    if names.iter().any(|name| field.class.members_named(name).any(is_written)) {
        return None;
    }
    let has_options = ["lazy", "onMethod", "onMethod_", "onParam", "onParam_"]
        .iter()
        .any(|name| option(request, name).is_some());
    Some(Accessor {
        name: names.into_iter().next()?,
        sets,
        visibility,
        chains: sets && style("chain").map_or(is_fluent, |it| it == "true"),
        is_plain: !has_options && !(sets && rejects_null(field)),
    })
}

/// The annotation that asks for an accessor: the field's own, or else its class's.
fn request(field: Member<'_>, sets: bool) -> Option<Node<'_>> {
    let wanted: &[&str] = if sets { &["Setter", "Data"] } else { &["Getter", "Data", "Value"] };
    let header = field.class.header().filter(|_| !field.has(Flags::STATIC));
    let of_class = |name: &str| annotation(field.file(), header?, name);
    let is_final = field.has(Flags::READ_ONLY)
        || of_class("Value").is_some()
            && annotation(field.file(), field.node, "NonFinal").is_none();
    let own = annotation(field.file(), field.node, wanted[0]);
    own.or_else(|| wanted.iter().copied().find_map(of_class)).filter(|_| !(sets && is_final))
}

/// An option of the nearest `@Accessors` that has it.
fn style<'a>(field: Member<'a>, name: &str) -> Option<Node<'a>> {
    let headers = field.class.and_outers().filter_map(|class| class.header());
    let mut owners = std::iter::once(field.node).chain(headers);
    owners.find_map(|owner| option(annotation(field.file(), owner, "Accessors")?, name))
}

fn option<'a>(annotation: Node<'a>, name: &str) -> Option<Node<'a>> {
    let mut arguments = annotation.children_in(Role::Argument);
    arguments
        .find(|it| (it.kind(), it.text()) == (Kind::NamedArgument, name))
        .map(Node::passed_value)
}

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

/// The accessor's name, then the others under which a written method keeps it from being made.
fn bean_names(field: Member<'_>, sets: bool) -> Vec<String> {
    let (name, is_flag) = (field.name(), field.node.type_text() == Some("boolean"));
    let state = name
        .strip_prefix("is")
        .filter(|rest| is_flag && rest.starts_with(|first: char| !first.is_lowercase()));
    let verbs: &[&str] = match (sets, is_flag) {
        (true, _) => &["set"],
        (false, true) => &["is", "get"],
        (false, false) => &["get"],
    };
    let stems = state.into_iter().chain([name]).map(capitalised);
    stems.flat_map(|stem| verbs.iter().map(move |verb| format!("{verb}{stem}"))).collect()
}

fn rejects_null(field: Member<'_>) -> bool {
    let mut marks = field.node.subtree().filter(|it| it.kind() == Kind::Annotation);
    marks.any(|it| matches!(&*type_text::simple(it.text()).to_lowercase(), "nonnull" | "notnull"))
}

fn fields_behind(method: &str) -> Vec<String> {
    let mut names = vec![method.to_owned()];
    if let Some(stem) = ["get", "set", "is"].iter().find_map(|verb| method.strip_prefix(verb)) {
        let mut small = stem.to_owned();
        small.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        names.extend([small, stem.to_owned(), format!("is{stem}")]);
    }
    names
}
