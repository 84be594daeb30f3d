//! The names and types that the grammar would misread.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;
use unfactor_ir::words::{self, is_word_byte};

use super::pointers;
use crate::masked_names::{is_name_byte, mask, mask_false_casts};

#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "base", "bool", "byte", "char", "decimal", "default", "double", "false", "float", "int", "long",
    "null", "object", "sbyte", "short", "string", "this", "true", "uint", "ulong", "ushort",
];

pub fn disguise(text: &str) -> Cow<'_, [u8]> {
    let mut bytes = mask_false_casts(text, b"+-*&^[", RESERVED);
    pointers::disguise(text, &mut bytes);
    // Beside an operator, `a is not B.C` would be read as `(a is not B).C`.
    for (name, rest) in ["not ", "or ", "and "].into_iter().flat_map(|it| names_after(text, it)) {
        let ends_pattern = rest.starts_with(|next| "&|^?=!;),:}".contains(next));
        if ends_pattern && text[name.clone()].contains('.') {
            mask(text, name, &mut bytes);
        }
    }
    // The grammar takes these words for keywords wherever they stand.
    for word in ["async", "and", "or"] {
        for start in occurrences(text, word).filter(|&at| is_variable(word, &text[at..])) {
            bytes.to_mut()[start] = b'x';
        }
    }
    // `a is null && b is C or D` would be read as `a is (null && b is C) or D`.
    for (name, rest) in names_after(text, "is ") {
        if rest.split_whitespace().next().is_some_and(|it| is_combinator(it, rest)) {
            mask(text, name, &mut bytes);
        }
    }
    // It also takes `_` for a discard where a query declares it.
    for (name, rest) in names_after(text, "from ") {
        if &text[name.clone()] == "_" && rest.starts_with("in ") {
            bytes.to_mut()[name].fill(b'x');
        }
    }
    // It knows these two modifiers in one order only.
    for start in occurrences(text, "scoped params ") {
        let swapped = b"params scoped";
        bytes.to_mut()[start..start + swapped.len()].copy_from_slice(swapped);
    }
    // `a is (B, C)[]` would be read as a pattern of two parts. It is shown one name for the tuple.
    for (name, rest) in ["is ", "not "].into_iter().flat_map(|it| names_after(text, it)) {
        if let Some(length) = tuple_before_brackets(rest).filter(|_| name.is_empty()) {
            bytes.to_mut()[name.start..name.start + length].fill(b'x');
        }
    }
    bytes
}

/// The length of the plain tuple type with which a text starts, if `[]` follows it.
fn tuple_before_brackets(text: &str) -> Option<usize> {
    let is_part = |byte: &u8| is_name_byte(byte) || b"?, <>".contains(byte);
    let length = 1 + text.strip_prefix('(')?.bytes().take_while(is_part).count();
    text[length..].starts_with(")[]").then_some(length + 1)
}

fn is_combinator(word: &str, from_word: &str) -> bool {
    matches!(word, "or" | "and") && !is_variable(word, from_word)
}

/// Whether the word with which a text starts is followed as no modifier or combinator can be.
fn is_variable(word: &str, from_word: &str) -> bool {
    let rest = &from_word[word.len()..];
    if rest.bytes().next().is_some_and(is_word_byte) {
        return false;
    }
    let rest = rest.trim_ascii_start();
    match words::split(rest).next().filter(|next| rest.starts_with(next)) {
        Some(next) => matches!(next, "is" | "as" | "in" | "when" | "switch" | "with"),
        None if word == "async" => !["(", "@", "//", "/*"].iter().any(|it| rest.starts_with(it)),
        None => rest.starts_with(|next| ")&|:=;,?".contains(next)),
    }
}

/// Where a word starts with a keyword. Strings and comments count too, but not their escapes.
fn occurrences<'t>(text: &'t str, keyword: &'static str) -> impl Iterator<Item = usize> + 't {
    let continues = |byte: u8| is_word_byte(byte) || byte == b'\\';
    let is_word = move |&at: &usize| !text[..at].bytes().next_back().is_some_and(continues);
    memmem::find_iter(text.as_bytes(), keyword).filter(is_word)
}

/// The dotted name after each occurrence of a keyword, and the text that follows it.
fn names_after<'t>(
    text: &'t str,
    keyword: &'static str,
) -> impl Iterator<Item = (Range<usize>, &'t str)> {
    occurrences(text, keyword).map(move |at| {
        let start = text.len() - text[at + keyword.len()..].trim_ascii_start().len();
        let end = start + text[start..].bytes().take_while(is_name_byte).count();
        (start..end, text[end..].trim_start())
    })
}
