//! The names that the grammar would misread.

use std::borrow::Cow;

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
    // Before an operator, `a is not B.C` would be read as `(a is not B).C`.
    for keyword in ["not ", "or ", "and "] {
        for at in memmem::find_iter(text.as_bytes(), keyword) {
            let start = text.len() - text[at + keyword.len()..].trim_ascii_start().len();
            let end = start + text[start..].bytes().take_while(is_name_byte).count();
            if !text[..at].bytes().last().is_some_and(is_word_byte)
                && text[start..end].contains('.')
                && text[end..].trim_start().starts_with(['&', '|', '^', '?', '=', '!'])
            {
                mask(text, start..end, &mut bytes);
            }
        }
    }
    bytes
}
