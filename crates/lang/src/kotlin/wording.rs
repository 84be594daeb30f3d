//! How descriptions of refactorings read for Kotlin.

use unfactor_ir::{Kind, Wording, type_text};

pub static WORDING: Wording = Wording {
    creation: "",
    creation_has_arguments: false,
    named_surroundings: &[Kind::Assign, Kind::Initializer],
    primary_constructor: Some("primary constructor"),
    shortens_annotations: true,
    keeps_type_annotations: false,
    shortens_loops: false,
    print_type,
};

/// Leaves out nullability, variance, `suspend` and the parameter names of a function type. A
/// `vararg` reads as an array.
fn print_type(written: &str) -> String {
    let bare = unbracketed(written.trim_end_matches('?'));
    let is_unprinted = |word: &str| matches!(word, "in" | "out" | "suspend");
    let text =
        type_text::map_words(bare.unwrap_or(written), |word| is_unprinted(word).then_some(""));
    let mut printed = String::new();
    for character in text.chars() {
        match character {
            '?' => {}
            ' ' if printed.is_empty() || printed.ends_with(['<', ',', '(', ' ']) => {}
            ':' => printed.truncate(printed.rfind(['(', ',']).map_or(0, |at| at + 1)),
            _ => printed.push(character),
        }
    }
    printed.replace("...", "[]")
}

/// What is inside the brackets that enclose a whole type.
fn unbracketed(written: &str) -> Option<&str> {
    let inner = written.strip_prefix('(')?.strip_suffix(')')?;
    let depth = inner.chars().try_fold(0_usize, |depth, character| match character {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth.map(|_| inner)
}
