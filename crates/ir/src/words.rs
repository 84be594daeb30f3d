//! Whole-word search in source text, which says what is worth parsing.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::hash_text;

/// Indexing texts takes about as long as searching them this many times.
const SEARCHES_BEFORE_INDEXING: usize = 64;

/// Narrows the search for words in one list of texts, so that asking for each of their many words
/// does not take quadratic time. Most lists are searched only a few times, and never indexed.
#[derive(Debug, Default)]
pub struct Index {
    searches: AtomicUsize,
    /// The hash of each word, with the number of a text that holds it. Sorted.
    entries: OnceLock<Box<[(u32, u32)]>>,
}

impl Index {
    /// In order, the numbers of at least those texts that hold `word`. The texts must be the same
    /// in every call.
    pub fn candidates<'a, 't, T: ExactSizeIterator<Item = &'t str>>(
        &'a self,
        word: &str,
        texts: T,
    ) -> impl Iterator<Item = usize> + use<'a, T> {
        let is_due = self.searches.fetch_add(1, Ordering::Relaxed) >= SEARCHES_BEFORE_INDEXING;
        // Of a name such as `a$b`, which holds several words, the first stands for all.
        let (unindexed, indexed) = match split(word).next().filter(|_| is_due).map(short_hash) {
            None => (0..texts.len(), &[][..]),
            Some(wanted) => {
                let entries = self.entries.get_or_init(|| entries(texts));
                let rest = &entries[entries.partition_point(|&(hash, _)| hash < wanted)..];
                (0..0, &rest[..rest.partition_point(|&(hash, _)| hash == wanted)])
            }
        };
        unindexed.chain(indexed.iter().map(|&(_, number)| number as usize))
    }
}

fn entries<'t>(texts: impl Iterator<Item = &'t str>) -> Box<[(u32, u32)]> {
    let of_text = |(text, number)| split(text).map(move |word| (short_hash(word), number));
    let mut entries: Vec<_> = texts.zip(0..).flat_map(of_text).collect();
    entries.sort_unstable();
    entries.dedup();
    entries.into()
}

fn short_hash(word: &str) -> u32 {
    hash_text(word) as u32
}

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

/// The first word of a name in camel case, and the rest: `get` and `UserName`.
pub fn split_first(name: &str) -> (&str, &str) {
    let second = name.char_indices().skip(1).find(|(_, letter)| letter.is_uppercase());
    name.split_at(second.map_or(name.len(), |(at, _)| at))
}

/// The identifiers, keywords and numbers of a text, in order.
pub fn split(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_ascii() && !is_word_byte(c as u8)).filter(|word| !word.is_empty())
}
