//! Cheap measures of likeness: of two names, and of two bags of tokens.

use std::borrow::Borrow;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Pair, Side, hash_text};

/// The words of an identifier: `parseHTTPHeader_v2` has `parse`, `HTTP`, `Header`, `v` and `2`.
pub fn name_parts(name: &str) -> impl Iterator<Item = &str> {
    let bytes = name.as_bytes();
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || byte >= 0x80;
    let mut at = 0;
    std::iter::from_fn(move || {
        at += bytes[at..].iter().position(|&byte| is_letter(byte))?;
        let start = at;
        at += 1;
        while at < bytes.len() && is_letter(bytes[at]) {
            let (last, here) = (bytes[at - 1], bytes[at]);
            let lower_follows = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            let new_word =
                here.is_ascii_uppercase() && (!last.is_ascii_uppercase() || lower_follows);
            if new_word || last.is_ascii_digit() != here.is_ascii_digit() {
                break;
            }
            at += 1;
        }
        Some(&name[start..at])
    })
}

/// A hash of some words that ignores their case and how they are joined.
pub fn hash_words<'w>(words: impl IntoIterator<Item = &'w str>) -> u32 {
    let letters = words.into_iter().flat_map(str::bytes).map(|byte| byte.to_ascii_lowercase());
    let hash =
        letters.fold(0x811c_9dc5_u32, |hash, b| (hash ^ u32::from(b)).wrapping_mul(16_777_619));
    hash ^ (hash >> 15)
}

/// The share of their letters, from 0 to 1, that two names have in common words or word stems.
pub fn of_names(before: &str, after: &str) -> f32 {
    if before == after {
        return 1.0;
    }
    let mut others: Vec<&str> = name_parts(after).collect();
    let total: usize = others.iter().copied().chain(name_parts(before)).map(str::len).sum();
    let mut shared = 0;
    for part in name_parts(before) {
        let stems = others.iter().map(|other| common_stem(part, other)).enumerate();
        if let Some((at, length)) = stems.max_by_key(|&(_, length)| length).filter(|s| s.1 > 0) {
            shared += length;
            others.swap_remove(at);
        }
    }
    // Only equal names score 1.
    0.98 * ratio(2.0 * shared as f32, total as f32)
}

fn common_stem(one: &str, other: &str) -> usize {
    const SHORTEST_STEM: usize = 3;
    let length =
        one.bytes().zip(other.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let is_whole = length == one.len() && length == other.len();
    let is_stem = length >= SHORTEST_STEM && 3 * length >= 2 * one.len().min(other.len());
    if is_whole || is_stem { length } else { 0 }
}

/// A fact as a number that can be weighed.
pub fn flag(holds: bool) -> f32 {
    f32::from(holds)
}

/// A count that tells less the larger it is, and no more past nine: from 0 to 3.
pub fn damped(count: f32) -> f32 {
    count.min(9.0).sqrt()
}

pub fn ratio(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// The Dice coefficient of two lists, repeats counted. Two empty lists are alike.
pub fn of_lists<T: PartialEq>(before: &[T], after: &[T]) -> f32 {
    if before.is_empty() && after.is_empty() {
        return 1.0;
    }
    let mut others: Vec<&T> = after.iter().collect();
    let mut take =
        |item: &T| others.iter().position(|o| *o == item).map(|at| others.swap_remove(at));
    let shared = before.iter().filter(|item| take(item).is_some()).count();
    2.0 * shared as f32 / (before.len() + after.len()) as f32
}

/// Of some pairs, best first, those that share no part with a better one that is kept.
pub fn one_to_one<T: Copy + Eq + Hash>(
    ranked: impl IntoIterator<Item = Pair<T>>,
) -> impl Iterator<Item = Pair<T>> {
    let mut taken = FxHashSet::default();
    ranked.into_iter().filter(move |pair| {
        let is_free = pair.both(|part| !taken.contains(&part));
        taken.extend([pair.before, pair.after].into_iter().filter(|_| is_free));
        is_free
    })
}

/// A few words, as two Bloom filters. With one, every 64th pair of words would pass for the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Words([u64; 2]);

impl Words {
    pub const NONE: Words = Words([0; 2]);

    pub fn of(word: &str) -> Self {
        let hash = hash_words([word]);
        Words([hash, hash >> 8].map(|bits| 1 << (bits % 64)))
    }

    /// The share of their words that both have.
    pub fn likeness(self, other: Words) -> f32 {
        let share = |at: usize| {
            let (one, other) = (self.0[at], other.0[at]);
            ratio((one & other).count_ones() as f32, (one | other).count_ones() as f32)
        };
        share(0).min(share(1))
    }
}

impl FromIterator<Words> for Words {
    fn from_iter<I: IntoIterator<Item = Words>>(sets: I) -> Self {
        let join = |all: Words, more: Words| Words([0, 1].map(|at| all.0[at] | more.0[at]));
        sets.into_iter().fold(Words::NONE, join)
    }
}

/// The distinct tokens of something, sorted.
#[derive(Debug, Default)]
pub struct Bag(Vec<u64>);

impl Bag {
    pub fn new(tokens: impl IntoIterator<Item = u64>) -> Self {
        let mut tokens: Vec<u64> = tokens.into_iter().collect();
        tokens.sort_unstable();
        tokens.dedup();
        Bag(tokens)
    }

    pub fn of_text(text: &str) -> Self {
        Bag::new(unfactor_ir::words::split(text).map(hash_text))
    }

    pub fn of_lines(text: &str) -> Self {
        Bag::new(text.lines().map(str::trim).map(hash_text))
    }

    /// How many tokens only one of the two has.
    pub fn difference(&self, other: &Bag) -> usize {
        self.0.len() + other.0.len() - 2 * self.shared(other)
    }

    pub fn likeness(&self, other: &Bag) -> f32 {
        ratio(2.0 * self.shared(other) as f32, (self.0.len() + other.0.len()) as f32)
    }

    fn shared(&self, other: &Bag) -> usize {
        let (small, large) =
            if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        small.0.iter().filter(|token| large.0.binary_search(token).is_ok()).count()
    }
}

/// For each bag of either side, the `keep` bags of the other that share most rare tokens with it.
/// The result is sorted and has no repeats.
pub fn shortlist(bags: Pair<&[impl Borrow<Bag>]>, keep: usize) -> Vec<Pair<usize>> {
    /// A token that more bags than this hold says little, and would make the search quadratic.
    const COMMONEST: usize = 64;
    let mut holders: FxHashMap<u64, Pair<Vec<u32>>> = FxHashMap::default();
    for side in Side::BOTH {
        for (at, bag) in bags[side].iter().enumerate() {
            for &token in &bag.borrow().0 {
                holders.entry(token).or_default()[side].push(at as u32);
            }
        }
    }
    let rarity = |token: &u64| {
        let holders = &holders[token];
        ((holders.before.len() + holders.after.len()) as f32).sqrt().recip()
    };
    let mass = bags.map(|bags| {
        bags.iter().map(|bag| bag.borrow().0.iter().map(rarity).sum()).collect::<Vec<f32>>()
    });
    let mut pairs = Vec::new();
    for side in Side::BOTH {
        let mut shared: FxHashMap<u32, f32> = FxHashMap::default();
        for (at, bag) in bags[side].iter().enumerate() {
            for token in &bag.borrow().0 {
                let others = &holders[token][side.other()];
                for &other in others.iter().take_while(|_| others.len() <= COMMONEST) {
                    *shared.entry(other).or_default() += rarity(token);
                }
            }
            let total = |other: u32| mass[side][at] + mass[side.other()][other as usize];
            let mut ranked: Vec<_> =
                shared.drain().map(|(o, sum)| (sum / total(o), o as usize)).collect();
            ranked.sort_by(|a, b| {
                b.0.total_cmp(&a.0)
                    .then(a.1.abs_diff(at).cmp(&b.1.abs_diff(at)))
                    .then(a.1.cmp(&b.1))
            });
            pairs.extend(
                ranked.iter().take(keep).map(|&(_, other)| Pair::oriented(side, at, other)),
            );
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
