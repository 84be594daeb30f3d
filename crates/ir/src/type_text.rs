//! Reads the text of a `Type` node.
//!
//! A type is kept as written, without comments and annotations, and with spaces only between two
//! words, after a wildcard and around `->`: `Map<String,? extends T>[]`, `List<out T>?`,
//! `(View,T) -> Unit`. Array brackets are on the type, and a variadic parameter's ends in `...`.

use std::ops::RangeInclusive;

/// The dotted name without arguments, brackets and `?`: `java.util.List` for `java.util.List<T>[]`.
pub fn base(text: &str) -> &str {
    text[..text
        .bytes()
        .position(|byte| matches!(byte, b'<' | b'[' | b'?' | b'('))
        .unwrap_or(text.len())]
        .trim_end_matches('.')
}

/// The last part of [`base`].
pub fn simple(text: &str) -> &str {
    let base = base(text);
    base.rsplit_once('.').map_or(base, |(_, last)| last)
}

/// Whether a character is part of a dotted name.
pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_.$".contains(character)
}

/// The outermost type arguments.
pub fn arguments(text: &str) -> Vec<&str> {
    text.find('<').map_or(Vec::new(), |open| listed_from(text, open))
}

/// The types of a tuple's parts, whether those are its arguments or stand in parentheses.
pub fn parts(text: &str) -> Vec<&str> {
    fn without_name(part: &str) -> &str {
        let rest = part.trim_end_matches(is_in_name).trim_end();
        if rest.is_empty() { part } else { rest }
    }
    match text.starts_with('(') {
        true => listed_from(text, 0).into_iter().map(without_name).collect(),
        false => arguments(text),
    }
}

/// What the bracket at `open` holds, between its commas.
fn listed_from(text: &str, open: usize) -> Vec<&str> {
    let (mut found, mut start, mut depth) = (Vec::new(), open + 1, 0);
    for (at, byte) in text.bytes().enumerate().skip(open + 1) {
        let is_arrow = text.as_bytes()[at - 1] == b'-';
        match byte {
            b'<' | b'(' | b'[' => depth += 1,
            b'>' if is_arrow => {}
            b',' | b'>' | b')' if depth == 0 => {
                found.extend(Some(&text[start..at]).filter(|argument| !argument.is_empty()));
                start = at + 1;
                if byte != b',' {
                    break;
                }
            }
            b'>' | b')' | b']' => depth -= 1,
            _ => {}
        }
    }
    found
}

/// The element type of an array or variadic parameter.
pub fn element(text: &str) -> Option<&str> {
    text.strip_suffix("[]").or_else(|| text.strip_suffix("..."))
}

/// How many arguments a function type takes. Its `this`, if it has one, may be the first.
pub fn arities(text: &str) -> Option<RangeInclusive<usize>> {
    let (head, _) = text.split_once(" -> ")?;
    let head = head.trim_start_matches("suspend ");
    let receiver = function_receiver(text);
    let list = head.strip_prefix(receiver.unwrap_or_default())?.trim_start_matches('.');
    let is_plain = list.starts_with('(') && list.ends_with(')') && list.matches('(').count() == 1;
    let count = is_plain.then(|| listed_from(list, 0).len())?;
    Some(count..=count + usize::from(receiver.is_some()))
}

/// The type that a function type has as its `this`: `Box<T>` for `(Box<T>.(Int) -> Unit)?`.
pub fn function_receiver(text: &str) -> Option<&str> {
    let bare = text.strip_prefix('(').filter(|_| text.ends_with(")?")).unwrap_or(text);
    let (receiver, _) = bare.trim_start_matches("suspend ").split_once(".(")?;
    let is_whole =
        !receiver.contains('(') && receiver.matches('<').count() == receiver.matches('>').count();
    is_whole.then_some(receiver)
}

/// The type with each identifier replaced by what `rename` gives for it, if anything.
pub fn map_words<'n>(text: &str, mut rename: impl FnMut(&str) -> Option<&'n str>) -> String {
    let (mut mapped, mut done) = (String::with_capacity(text.len()), 0);
    for word in crate::words::split(text) {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        mapped.push_str(&text[done..start]);
        mapped.push_str(rename(word).unwrap_or(word));
        done = start + word.len();
    }
    mapped + &text[done..]
}
