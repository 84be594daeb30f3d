//! What the tests of one value say about each other: `n < 2` implies `n < 5`, and `n == A` rules out
//! `n == B`.

use rustc_hash::FxHashMap;

/// More tests of one value than this are left unrelated, since each is tied to all the others.
const MOST_RELATED: usize = 64;

#[derive(Debug, Clone, Copy)]
pub enum Claim {
    Below(i128),
    /// The value is the one with this number, and so none with another.
    Is(u64),
}

/// What holds where a test does.
#[derive(Debug, Clone, Copy)]
pub struct Fact {
    pub atom: u32,
    /// The same for all facts that can be compared.
    pub subject: u64,
    pub claim: Claim,
}

/// For each atom, the others whose truth follows from it, with that truth.
pub fn implications(facts: impl Iterator<Item = Fact>) -> FxHashMap<u32, Vec<(u32, bool)>> {
    let mut groups: FxHashMap<u64, Vec<Fact>> = FxHashMap::default();
    facts.for_each(|fact| groups.entry(fact.subject).or_default().push(fact));
    let mut implied: FxHashMap<u32, Vec<(u32, bool)>> = FxHashMap::default();
    for group in groups.values().filter(|group| group.len() <= MOST_RELATED) {
        for fact in group {
            let follows = |other: &Fact| match (fact.claim, other.claim) {
                _ if fact.atom == other.atom => None,
                (Claim::Below(own), Claim::Below(bound)) if own < bound => Some((other.atom, true)),
                (Claim::Is(own), Claim::Is(value)) if own != value => Some((other.atom, false)),
                _ => None,
            };
            implied.entry(fact.atom).or_default().extend(group.iter().filter_map(follows));
        }
    }
    implied
}
