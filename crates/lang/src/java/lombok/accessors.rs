//! The getters and setters that Lombok writes.

use unfactor_ir::{Accessor, Kind, Member, Node, Role};

use super::{annotation, class_annotation, is_final, option, rejects_null, visibility};
use crate::jvm::capitalised;

pub(super) fn accessors(field: Member<'_>) -> Vec<Accessor> {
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
    let visibility = visibility(level.map(Node::passed_value))?;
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
        is_plain: !(has_options || sets && rejects_null(field)),
    })
}

/// The annotation that asks for an accessor: the field's own, or else its class's.
fn request(field: Member<'_>, sets: bool) -> Option<Node<'_>> {
    let wanted: &[&str] = if sets { &["Setter", "Data"] } else { &["Getter", "Data", "Value"] };
    let own = annotation(field.file(), field.node, wanted[0]);
    own.or_else(|| wanted.iter().find_map(|name| class_annotation(field, name)))
        .filter(|_| !(sets && is_final(field)))
}

/// An option of the nearest `@Accessors` that has it.
fn style<'a>(field: Member<'a>, name: &str) -> Option<Node<'a>> {
    let headers = field.class.and_outers().filter_map(|class| class.header());
    let mut owners = std::iter::once(field.node).chain(headers);
    owners.find_map(|owner| option(annotation(field.file(), owner, "Accessors")?, name))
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

pub(super) fn fields_behind(method: &str) -> Vec<String> {
    let mut names = vec![method.to_owned()];
    if let Some(stem) = ["get", "set", "is"].iter().find_map(|verb| method.strip_prefix(verb)) {
        let mut small = stem.to_owned();
        small.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        names.extend([small, stem.to_owned(), format!("is{stem}")]);
    }
    names
}
