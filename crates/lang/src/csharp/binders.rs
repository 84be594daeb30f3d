//! How AutoMapper, Mapster and Mapperly bind properties by their names.

use unfactor_ir::{Binders, Flags, Kind, Member};

pub static BINDERS: Binders = Binders {
    property,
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
