//! How Kotlin spells Java's getters and setters.

use unfactor_ir::{Flags, ForeignNames, Kind, Member};

pub(super) fn foreign_names(member: Member<'_>) -> ForeignNames {
    let prefix = match member.parameters().count() {
        _ if member.kind() != Kind::Method || member.has(Flags::STATIC) => None,
        0 => Some("get"),
        1 => Some("set"),
        _ => None,
    };
    let rest = prefix.and_then(|prefix| member.name().strip_prefix(prefix));
    let property = rest.filter(|rest| rest.starts_with(char::is_uppercase)).map(decapitalised);
    ForeignNames { holder: None, uses: property.into_iter().collect() }
}

/// `Size` is `size`, `URL` is `url`, and `URLPath` is `urlPath`.
fn decapitalised(name: &str) -> String {
    let capitals = name.bytes().take_while(u8::is_ascii_uppercase).count();
    let starts_word = capitals > 1 && name[capitals..].starts_with(char::is_lowercase);
    let (head, tail) = name.split_at(capitals - usize::from(starts_word));
    head.to_ascii_lowercase() + tail
}
