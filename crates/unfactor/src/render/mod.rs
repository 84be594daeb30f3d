//! Reports in each format. Whatever users wrote stays text in all of them.

pub mod json;
pub mod log;
pub mod markdown;
pub mod refactorings;
pub mod statistics;
pub mod style;

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
