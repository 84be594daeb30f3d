//! A Bloom filter over the words of a file, so that a search need not read the file again.

use unfactor_ir::{hash_text, words};

/// Source has a distinct word in about 40 bytes, so each gets some 20 bits.
const TEXT_BYTES_PER_BLOCK: usize = 96;

pub(crate) struct WordFilter {
    blocks: Box<[u64]>,
}

/// A word as filters know it.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    block: u32,
    bits: u64,
}

impl Probe {
    /// Of a text such as `a$b`, which holds several words, the first stands for all.
    pub fn new(text: &str) -> Self {
        words::split(text).next().map_or(Probe { block: 0, bits: 0 }, Probe::of_word)
    }

    fn of_word(word: &str) -> Self {
        let hash = hash_text(word);
        let bits = (0..5).fold(0, |bits, nth| bits | 1 << (hash >> (6 * nth) & 63));
        Probe { block: (hash >> 32) as u32, bits }
    }
}

impl WordFilter {
    pub fn new(text: &str) -> Self {
        let size = (text.len() / TEXT_BYTES_PER_BLOCK + 8).next_power_of_two();
        let mut blocks = vec![0; size].into_boxed_slice();
        let mut start = 0;
        for word in text.as_bytes().split(|&byte| !words::is_word_byte(byte)) {
            if !word.is_empty() {
                let probe = Probe::of_word(&text[start..start + word.len()]);
                blocks[probe.block as usize & (size - 1)] |= probe.bits;
            }
            start += word.len() + 1;
        }
        WordFilter { blocks }
    }

    pub fn may_hold(&self, probe: Probe) -> bool {
        self.blocks[probe.block as usize & (self.blocks.len() - 1)] & probe.bits == probe.bits
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.blocks)
    }
}
