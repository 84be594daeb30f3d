//! How AutoMapper, Mapster and Mapperly bind properties by their names.

use unfactor_ir::{Binders, Flags, Kind, Member, Node, Role};

pub static BINDERS: Binders = Binders {
    property,
    is_filled,
    mapper_annotations: "Mapper",
    mapping_calls: "CreateMap CreateProjection NewConfig",
    statement_packages: "",
    entity_annotations: "",
    query_takers: "",
    native_option: "",
    repositories: "",
    queried_paths: |_| Vec::new(),
    injecting_annotations: "",
    providing_annotation: "",
    choosing_annotations: "",
};

fn property(member: Member<'_>) -> Option<String> {
    let is_exposed = member.node.visibility() == Some("public") && !member.has(Flags::STATIC);
    (member.kind() == Kind::Field && is_exposed).then(|| member.name().to_owned())
}

fn is_filled(member: Member<'_>) -> bool {
    let is_open_setter = |part: Node<'_>| match part.role() {
        Role::Modifier => matches!(part.text(), "set" | "init"),
        Role::Accessor => !part.text().starts_with("get") && part.visibility() == Some("public"),
        _ => false,
    };
    property(member).is_some() && member.node.children().any(is_open_setter)
}
