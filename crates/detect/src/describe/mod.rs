//! Prints declarations in RefactoringMiner's words, and in short for people.

mod code;
mod element;

use unfactor_ir::{
    Class, Flags, Flavor, Kind, Member, Node, Pair, Role, file_name, folder, type_text,
};

pub use code::{code, whole_annotation};

use crate::matching::Owner;

/// `private find(key String, rest int...) : List<T>`
pub fn method(method: Member<'_>) -> String {
    if method.kind() == Kind::Initializer {
        return initializer(method).to_owned();
    }
    let node = method.node;
    let parameter =
        |parameter: Node<'_>| format!("{} {}", parameter.text(), type_of(method, parameter));
    let parameters = method.parameters().map(parameter).collect::<Vec<_>>().join(", ");
    let is_abstract =
        |modifier: Node<'_>| modifier.text() == "abstract" && !modifier.has(Flags::IMPLICIT);
    let abstractness =
        if node.children_in(Role::Modifier).any(is_abstract) { "abstract " } else { "" };
    let result =
        node.child(Role::Type).map(|written| format!(" : {}", written_type(method, written)));
    let (receiver, result) = (receiver(method), result.unwrap_or_default());
    format!("{} {abstractness}{receiver}{}({parameters}){result}", visibility(node), method.name())
}

/// An initialiser is named after its class, or the type after which an anonymous one is made.
fn initializer(block: Member<'_>) -> &str {
    let created = block.inner_class().and_then(|class| class.parent()?.type_text());
    created.filter(|_| block.name().is_empty()).unwrap_or(block.name())
}

/// `String.` for an extension of `String`.
fn receiver(member: Member<'_>) -> String {
    extended_type(member).map(|name| format!("{name}.")).unwrap_or_default()
}

pub fn extended_type(member: Member<'_>) -> Option<String> {
    Some(type_name(member, member.node.child(Role::Receiver)?.text()))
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
    match variable.child(Role::Type) {
        Some(written) => written_type(member, written),
        None if variable.kind() == Kind::EnumConstant => member.class.name().to_owned(),
        None => member.file().profile().omitted_type.to_owned(),
    }
}

/// A type may keep the annotations that stand inside it: `List<@Nullable T>`, `String @NotNull []`.
pub fn written_type(member: Member<'_>, written: Node<'_>) -> String {
    let is_inside = |annotation: Node<'_>| annotation.span().start > written.span().start;
    let are_kept = member.file().profile().wording.keeps_type_annotations;
    if !are_kept || !written.children_in(Role::Annotation).any(is_inside) {
        return type_name(member, written.text());
    }
    let quoted = code(member.file(), written);
    // Brackets and dots may be written apart from the type.
    let is_apart = |end: &&str| written.text().ends_with(end) && !quoted.ends_with(end);
    let end = ["[]", "..."].into_iter().find(is_apart).unwrap_or_default();
    quoted + end
}

pub fn type_name(member: Member<'_>, written: &str) -> String {
    (member.file().profile().wording.print_type)(written)
}

/// The name of the class that declares a member.
pub fn owner(member: Member<'_>) -> String {
    owner_name(Owner::of(member))
}

/// The names of two classes, with their type parameters if nothing else tells them apart.
pub fn classes(classes: Pair<Class<'_>>) -> Pair<String> {
    let parameters =
        classes.map(|class| class.type_parameters().map(Node::text).collect::<Vec<_>>());
    let are_confused = classes.same(Class::qualified_name) && !parameters.as_ref().same(Vec::len);
    Pair::from_fn(|side| match are_confused && !parameters[side].is_empty() {
        true => format!("{}<{}>", classes[side].qualified_name(), parameters[side].join(",")),
        false => classes[side].qualified_name().to_owned(),
    })
}

/// The names of the classes between which a member moved.
pub fn owners(members: Pair<Member<'_>>) -> Pair<String> {
    match members.both(|member| member.inner_class().is_none()) {
        true => classes(members.map(|member| member.class)),
        false => members.map(owner),
    }
}

/// An anonymous class is named by its path: the members, variables and calls around it.
pub fn owner_name(owner: Owner<'_>) -> String {
    let Some(inner) = owner.inner else { return owner.class.qualified_name().to_owned() };
    let wording = owner.class.file.profile().wording;
    let mut steps = Vec::new();
    for node in std::iter::once(inner.node).chain(inner.node.ancestors()) {
        let step = match node.kind() {
            Kind::New => node.type_text().map(|written| {
                let name =
                    if wording.creation_has_arguments { written } else { type_text::base(written) };
                format!("{}{name}", wording.creation)
            }),
            Kind::Class | Kind::Method | Kind::Constructor | Kind::Field | Kind::EnumConstant => {
                Some(format!("{}{}", receiver(inner.at(node)), node.text()))
            }
            kind if !wording.named_surroundings.contains(&kind) => None,
            _ if node.role() == Role::Resource => None,
            _ if node.is_delegation() => None,
            Kind::Assign => node.child(Role::Left).map(|target| code(owner.class.file, target)),
            _ => Some(node.text().to_owned()),
        };
        steps.extend(step.filter(|name| !name.is_empty()));
    }
    steps.push(owner.class.qualified_name().to_owned());
    steps.reverse();
    steps.join(".")
}

/// `in method public total() : int from class shop.Order`
pub fn within(member: Member<'_>) -> String {
    let place = match member.kind() {
        Kind::Initializer => format!("initializer {}", initializer(member)),
        Kind::Field => format!("attribute {}", field(member)),
        Kind::EnumConstant => {
            let arguments = member
                .node
                .children_in(Role::Argument)
                .map(|argument| code(member.file(), argument));
            let arguments = arguments.reduce(|list, argument| format!("{list}, {argument}"));
            let list = arguments.map(|list| format!("({list})")).unwrap_or_default();
            format!("enum constant {}{list}", member.name())
        }
        _ if let Some(noun) = member.file().profile().wording.primary_constructor
            && member.has(Flags::PRIMARY) =>
        {
            let signature = method(member);
            format!("{noun} {}", signature.split_once(' ').map_or("", |(_, rest)| rest))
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
        return file_name(&class.file.path);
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

/// The short names of two members. If they read alike, they get what does differ: the types that
/// the members take, or else their folders.
pub fn told_apart(members: Pair<Member<'_>>, names: Pair<String>) -> Pair<String> {
    if names.before != names.after {
        return names;
    }
    let with_types = Pair::from_fn(|side| {
        let member = members[side];
        let types: Vec<_> = member.parameters().map(|it| type_of(member, it)).collect();
        let typed = format!("{}{}({})", receiver(member), member.name(), types.join(", "));
        names[side].strip_suffix(&short(member)).map(|owner| format!("{owner}{typed}"))
    });
    let is_typed = |it: &Pair<String>| it.before != it.after && !members.before.kind().is_field();
    let folders = members.map(|member| folder(&member.file().path).split('/'));
    let with_folders = Pair::from_fn(|side| {
        let mut own = folders[side].clone();
        match own.find(|name| folders[side.other()].clone().all(|other| other != *name)) {
            Some(name) => format!("{} ({name})", names[side]),
            None => names[side].clone(),
        }
    });
    with_types.transpose().filter(is_typed).unwrap_or(with_folders)
}
