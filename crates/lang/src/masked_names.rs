//! A grammar may take a dotted name for a type, or end a construct at one of its dots. It is then
//! shown a number of the same length, which is lowered to the name again.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr_iter;
use unfactor_ir::words::is_word_byte;
use unfactor_ir::{Draft, Kind, Role, Span};

use crate::syntax::Syntax;

/// Masks the `a.b` of `(a.b) - c`, which is no cast. `operators` can also start an operand, and
/// `reserved` words are no names.
pub fn mask_false_casts<'t>(text: &'t str, operators: &[u8], reserved: &[&str]) -> Cow<'t, [u8]> {
    let mut bytes = Cow::Borrowed(text.as_bytes());
    for end in memchr_iter(b')', text.as_bytes()) {
        let [operator, next, ..] = text.as_bytes()[end + 1..].trim_ascii_start() else { continue };
        if !operators.contains(operator) || [*operator, b'=', b'>'].contains(next) {
            continue;
        }
        let end = without_index(&text[..end]).len();
        let start = end - text[..end].bytes().rev().take_while(is_name_byte).count();
        let Some(before) = text[..start].strip_suffix('(').map(str::trim_end) else { continue };
        let is_call =
            before.bytes().next_back().is_some_and(is_word_byte) && !before.ends_with("return");
        if !is_call && !text[start..end].split('.').any(|word| reserved.contains(&word)) {
            mask(text, start..end, &mut bytes);
        }
    }
    bytes
}

/// A text without the plain index, such as `[i + 1]` or `?[0]`, that it ends in.
fn without_index(text: &str) -> &str {
    let index = text.strip_suffix(']').and_then(|text| text.rsplit_once(['[', ']']));
    let is_plain = |(before, index): &(&str, &str)| {
        text[before.len()..].starts_with('[') && index.bytes().any(is_word_byte)
    };
    index.filter(is_plain).map_or(text, |(before, _)| before.trim_end_matches('?'))
}

/// Masks a part of `text`, if that is a name.
pub fn mask(text: &str, name: Range<usize>, bytes: &mut Cow<'_, [u8]>) {
    if is_name(&text[name.clone()]) {
        bytes.to_mut()[name].fill(b'1');
    }
}

pub fn is_name_byte(byte: &u8) -> bool {
    is_word_byte(*byte) || *byte == b'.'
}

fn is_name(text: &str) -> bool {
    let is_word = |word: &str| word.bytes().next().is_some_and(|first| !first.is_ascii_digit());
    text.bytes().all(|byte| is_name_byte(&byte)) && text.split('.').all(is_word)
}

/// The name that an integer literal masks.
pub fn unmasked(syntax: Syntax<'_>) -> Option<Draft> {
    dotted_name(Some(syntax).filter(|it| it.kind().ends_with("integer_literal"))?)
}

/// The text of a node as names and selections, whatever the grammar took it for.
pub fn dotted_name(syntax: Syntax<'_>) -> Option<Draft> {
    if !is_name(syntax.text()) {
        return None;
    }
    let (start, mut at) = (syntax.start(), syntax.start());
    syntax.text().split('.').fold(None, |receiver: Option<Draft>, word| {
        let kind = if receiver.is_some() { Kind::Select } else { Kind::Name };
        let end = at.wrapping_add(word.len() as u32);
        let name = Draft::new(kind, Span { start, end }).named(word, at);
        at = end.wrapping_add(1);
        Some(name.with_all(Role::Receiver, receiver))
    })
}
