//! The constructors that Lombok writes.

use unfactor_ir::{Class, Constructor, Flags, Flavor, Kind, Member, Node, Role};

use super::{annotation, is_final, option, rejects_null, visibility};

/// Which fields a constructor takes.
#[derive(Clone, Copy)]
enum Takes {
    None,
    Required,
    All,
}

/// That of `@SuperBuilder` takes its fields from a builder.
const ASKING: [(&str, Takes); 4] = [
    ("NoArgsConstructor", Takes::None),
    ("RequiredArgsConstructor", Takes::Required),
    ("AllArgsConstructor", Takes::All),
    ("SuperBuilder", Takes::All),
];

/// The first of these gives a constructor to a class that has no other.
const IMPLYING: [(&str, Takes); 3] =
    [("Builder", Takes::All), ("Value", Takes::All), ("Data", Takes::Required)];

pub(super) fn constructors(class: Class<'_>) -> Vec<Constructor<'_>> {
    let find = |(name, takes)| Some((annotation(class.file, class.header()?, name)?, takes));
    let asked: Vec<_> = ASKING.into_iter().filter_map(find).collect();
    let has_own = || {
        !asked.is_empty()
            || class.members_named(class.name()).any(|it| it.kind() == Kind::Constructor)
    };
    let implied = IMPLYING.into_iter().find_map(find).filter(|_| !has_own());
    let requests = asked.iter().copied().chain(implied);
    requests.filter_map(|(request, takes)| constructor(class, request, takes)).collect()
}

fn constructor<'a>(class: Class<'a>, request: Node<'a>, takes: Takes) -> Option<Constructor<'a>> {
    let has = |names: &[&str]| names.iter().any(|name| option(request, name).is_some());
    let own: Vec<_> = class.members().filter(is_of_instance).collect();
    let is_taken = |field: &Member<'a>| {
        let is_empty = field.node.child(Role::Value).is_none();
        match takes {
            Takes::None => false,
            Takes::Required => is_empty && (is_final(*field) || is_required(*field)),
            Takes::All => is_empty || !is_final(*field) || has_default(*field),
        }
    };
    let fields: Vec<_> = own.iter().copied().filter(is_taken).collect();
    let visibility = match () {
        () if class.flavor() == Flavor::Enum || has(&["staticName", "staticConstructor"]) => {
            "private"
        }
        () if request.text().ends_with("Builder") => "package",
        () => visibility(option(request, "access"))?,
    };
    let is_plain = !has(&["force", "onConstructor", "onConstructor_"])
        && !request.text().ends_with("SuperBuilder")
        && !fields.iter().any(|it| rejects_null(*it))
        && !own.iter().any(|it| has_default(*it));
    Some(Constructor { fields, visibility, is_plain })
}

fn is_of_instance(field: &Member<'_>) -> bool {
    field.kind() == Kind::Field && !field.has(Flags::STATIC) && !field.name().starts_with('$')
}

fn is_required(field: Member<'_>) -> bool {
    annotation(field.file(), field.node, "NonNull").is_some()
}

/// `@Builder.Default` takes a field's initialiser out of its declaration.
fn has_default(field: Member<'_>) -> bool {
    field.node.children_in(Role::Annotation).any(|it| it.text().ends_with("Default"))
}
