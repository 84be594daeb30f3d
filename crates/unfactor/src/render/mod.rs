//! Reports in each format. Whatever users wrote stays text in all of them.

pub mod annotations;
pub mod diff;
pub mod findings;
pub mod history;
pub mod json;
pub mod log;
pub mod markdown;
pub mod refactorings;
pub mod sarif;
pub mod statistics;
pub mod style;
pub mod words;

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A path as part of a URI.
pub fn percent_encode(path: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}
