//! How Java spells Kotlin's properties and top-level members.

use std::path::Path;

use unfactor_ir::{Flavor, ForeignNames, Kind, Member, Role};

use crate::jvm::capitalised;

pub(super) fn foreign_names(member: Member<'_>) -> ForeignNames {
    let name = member.name();
    let uses = match member.kind() {
        Kind::Field => accessor_names(name).into(),
        _ => vec![given_name(member).unwrap_or(name).to_owned()],
    };
    let file = Path::new(&member.file().path).file_stem().unwrap_or_default().to_string_lossy();
    let is_top_level = member.class.flavor() == Flavor::Module;
    ForeignNames { holder: is_top_level.then(|| format!("{}Kt", capitalised(&file))), uses }
}

fn given_name(function: Member<'_>) -> Option<&str> {
    let mut annotations = function.node.children_in(Role::Annotation);
    let name = annotations.find(|it| it.text() == "JvmName")?.child(Role::Argument)?;
    Some(name.passed_value().text().trim_matches('"'))
}

pub(super) fn accessor_names(property: &str) -> [String; 2] {
    match property.strip_prefix("is").filter(|rest| rest.starts_with(char::is_uppercase)) {
        Some(state) => [property.to_owned(), format!("set{state}")],
        None => ["get", "set"].map(|verb| format!("{verb}{}", capitalised(property))),
    }
}
