//! Prints declarations in RefactoringMiner's words, and in short for people.

mod code;
mod element;

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Node, Role, type_text};

pub use code::code;

use crate::matching::Owner;

/// `private find(key String, rest int...) : List<T>`
pub fn method(method: Member<'_>) -> String {
    if method.kind() == Kind::Initializer {
        return method.name().to_owned();
    }
    let node = method.node;
    let parameter =
        |parameter: Node<'_>| format!("{} {}", parameter.text(), type_of(method, parameter));
    let parameters = method.parameters().map(parameter).collect::<Vec<_>>().join(", ");
    let is_in_interface =
        method.inner_class().is_none() && method.class.flavor() == Flavor::Interface;
    let abstractness =
        if node.has_modifier("abstract") && !is_in_interface { "abstract " } else { "" };
    let receiver = node.child(Role::Receiver).map(|r| format!("{}.", type_name(method, r.text())));
    let result = node.type_text().map(|written| format!(" : {}", type_name(method, written)));
    let (receiver, result) = (receiver.unwrap_or_default(), result.unwrap_or_default());
    format!("{} {abstractness}{receiver}{}({parameters}){result}", visibility(node), method.name())
}

/// `count : int`
pub fn variable(member: Member<'_>, variable: Node<'_>) -> String {
    format!("{} : {}", variable.text(), type_of(member, variable))
}

/// `private count : int`
pub fn field(field: Member<'_>) -> String {
    format!("{} {}", visibility(field.node), variable(field, field.node))
}

pub fn member(member: Member<'_>) -> String {
    if member.kind().is_field() { field(member) } else { method(member) }
}

pub fn visibility(declaration: Node<'_>) -> &str {
    declaration.visibility().unwrap_or("public")
}

pub fn type_of(member: Member<'_>, variable: Node<'_>) -> String {
    match variable.type_text() {
        Some(written) => type_name(member, written),
        None if variable.kind() == Kind::EnumConstant => member.class.name().to_owned(),
        None => member.file().profile().omitted_type.to_owned(),
    }
}

pub fn type_name(member: Member<'_>, written: &str) -> String {
    let unprinted = member.file().profile().unprinted_in_types;
    if unprinted.is_empty() {
        return written.to_owned();
    }
    let text = type_text::map_words(written, |word| unprinted.contains(&word).then_some(""));
    let is_printed = |character: &char| !unprinted.contains(&&*character.encode_utf8(&mut [0; 4]));
    text.chars().filter(is_printed).collect::<String>().replace("< ", "<").replace(", ", ",")
}

/// The name of the class that declares a member.
pub fn owner(member: Member<'_>) -> String {
    owner_name(Owner::of(member))
}

/// An anonymous class is named by its path: the members, variables and calls around it.
pub fn owner_name(owner: Owner<'_>) -> String {
    let Some(inner) = owner.inner else { return owner.class.qualified_name().to_owned() };
    let keyword = if owner.class.file.profile().constructs_by_call { "" } else { "new " };
    let mut steps = Vec::new();
    let mut below = inner.node;
    for node in std::iter::once(inner.node).chain(inner.node.ancestors()) {
        match node.kind() {
            Kind::Call if below.role() == Role::Receiver => {}
            Kind::Local if node.role() == Role::Resource || keyword.is_empty() => {}
            Kind::Class
            | Kind::Call
            | Kind::Local
            | Kind::Method
            | Kind::Constructor
            | Kind::Initializer
            | Kind::Field
            | Kind::EnumConstant => {
                steps.extend(Some(node.text().to_owned()).filter(|name| !name.is_empty()));
            }
            Kind::New => {
                steps.extend(node.type_text().map(|written| format!("{keyword}{written}")))
            }
            _ => {}
        }
        below = node;
    }
    steps.push(owner.class.qualified_name().to_owned());
    steps.reverse();
    steps.join(".")
}

/// `in method public total() : int from class shop.Order`
pub fn within(member: Member<'_>) -> String {
    let place = match member.kind() {
        Kind::Initializer => format!("initializer {}", member.name()),
        Kind::Field => format!("attribute {}", field(member)),
        Kind::EnumConstant => {
            let arguments = member
                .node
                .children_in(Role::Argument)
                .map(|argument| code(member.file(), argument));
            format!("enum constant {}({})", member.name(), arguments.collect::<Vec<_>>().join(", "))
        }
        Kind::Constructor
            if member.has(Flags::PRIMARY) && member.file().profile().constructs_by_call =>
        {
            let signature = method(member);
            format!(
                "primary constructor {}",
                signature.split_once(' ').map_or("", |(_, rest)| rest)
            )
        }
        _ => format!("method {}", method(member)),
    };
    format!("in {place} from class {}", owner(member))
}

/// `[a, b]`
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// `Outer.Inner`, or a module's file name.
pub fn short_class(class: Class<'_>) -> &str {
    if class.flavor() == Flavor::Module {
        return class.file.path.rsplit('/').next().unwrap_or_default();
    }
    let name = class.qualified_name();
    name.strip_prefix(class.package()).unwrap_or(name).trim_start_matches('.')
}

/// `total()` or `count`
pub fn short(member: Member<'_>) -> String {
    let brackets = if member.kind().is_field() { "" } else { "()" };
    format!("{}{brackets}", member.name())
}

/// `Order.total()`
pub fn short_qualified(member: Member<'_>) -> String {
    match member.kind() {
        Kind::Constructor => short(member),
        _ => format!("{}.{}", short_class(member.class), short(member)),
    }
}
