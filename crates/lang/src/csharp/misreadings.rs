//! The names that the grammar would misread.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;
use unfactor_ir::words::is_word_byte;

use crate::masked_names::{is_name_byte, mask, mask_false_casts};

#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "base", "bool", "byte", "char", "decimal", "default", "double", "false", "float", "int", "long",
    "null", "object", "sbyte", "short", "string", "this", "true", "uint", "ulong", "ushort",
];

pub fn disguise(text: &str) -> Cow<'_, [u8]> {
    let mut bytes = mask_false_casts(text, b"+-*&^[", RESERVED);
    // Beside an operator, `a is not B.C` would be read as `(a is not B).C`.
    for (name, rest) in ["not ", "or ", "and "].into_iter().flat_map(|it| names_after(text, it)) {
        let ends_pattern = rest.starts_with(|next| "&|^?=!;),:}".contains(next));
        if ends_pattern && text[name.clone()].contains('.') {
            mask(text, name, &mut bytes);
        }
    }
    // `a is null && b is C or D` would be read as `a is (null && b is C) or D`.
    for (name, rest) in names_after(text, "is ") {
        if matches!(rest.split_whitespace().next(), Some("or" | "and")) {
            mask(text, name, &mut bytes);
        }
    }
    bytes
}

/// The dotted name after each occurrence of a keyword, and the text that follows it.
fn names_after<'t>(
    text: &'t str,
    keyword: &'static str,
) -> impl Iterator<Item = (Range<usize>, &'t str)> {
    let is_word = move |&at: &usize| !text[..at].bytes().next_back().is_some_and(is_word_byte);
    let starts = memmem::find_iter(text.as_bytes(), keyword).filter(is_word);
    starts.map(move |at| {
        let start = text.len() - text[at + keyword.len()..].trim_ascii_start().len();
        let end = start + text[start..].bytes().take_while(is_name_byte).count();
        (start..end, text[end..].trim_start())
    })
}
