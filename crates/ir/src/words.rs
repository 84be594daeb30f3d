//! Whole-word search in source text, which says what is worth parsing.

/// Whether `byte` can be part of an identifier. Every byte of a non-ASCII character can.
pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

/// Whether `word` stands in `text` as a whole word.
pub fn contains(text: &str, word: &str) -> bool {
    occurs_in(text.as_bytes(), word)
}

/// As [`contains`], for text in any encoding that extends ASCII.
pub fn occurs_in(bytes: &[u8], word: &str) -> bool {
    let is_edge =
        |at: Option<usize>| at.and_then(|at| bytes.get(at)).is_none_or(|&b| !is_word_byte(b));
    !word.is_empty()
        && memchr::memmem::find_iter(bytes, word)
            .any(|at| is_edge(at.checked_sub(1)) && is_edge(Some(at + word.len())))
}

/// The identifiers, keywords and numbers of a text, in order.
pub fn split(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_ascii() && !is_word_byte(c as u8)).filter(|word| !word.is_empty())
}
