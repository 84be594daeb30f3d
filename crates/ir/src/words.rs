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
    let is_whole = |at: usize| is_edge(at.checked_sub(1)) && is_edge(Some(at + word.len()));
    // Setting up a fast search takes longer than a plain one over a signature.
    const SHORT_TEXT: usize = 512;
    match word.as_bytes().first() {
        None => false,
        Some(&first) if bytes.len() <= SHORT_TEXT => memchr::memchr_iter(first, bytes)
            .any(|at| bytes[at..].starts_with(word.as_bytes()) && is_whole(at)),
        Some(_) => memchr::memmem::find_iter(bytes, word).any(is_whole),
    }
}

/// The identifiers, keywords and numbers of a text, in order.
pub fn split(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_ascii() && !is_word_byte(c as u8)).filter(|word| !word.is_empty())
}
