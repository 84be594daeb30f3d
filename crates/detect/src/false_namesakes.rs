//! Finds the declarations that keep their place and type while a name goes from one to another, as in
//! `(File src, Path in)` and `(File in, Path out)`. Pairing those by name would change a type, drop one
//! declaration and add another.

use rustc_hash::FxHashMap;
use unfactor_ir::{Pair, Side};

/// The pairs of such declarations in two lists. `describe` gives the name and the type of one.
pub fn untangle<'a, T: Copy, K: PartialEq>(
    lists: Pair<&[T]>,
    describe: impl Fn(T) -> (&'a str, K),
) -> Vec<Pair<T>> {
    if lists.either(|list| list.len() < 2) {
        return Vec::new();
    }
    let all = lists.map(|list| list.iter().copied().map(&describe).collect::<Vec<_>>());
    let mut places: Pair<FxHashMap<&str, Vec<usize>>> = Pair::default();
    for side in Side::BOTH {
        for (at, (name, _)) in all[side].iter().enumerate() {
            places[side].entry(name).or_default().push(at);
        }
    }
    let namesakes = |side: Side, at: usize| {
        places[side.other()].get(all[side][at].0).map_or(&[][..], Vec::as_slice)
    };
    let has_true_namesake = |side: Side, at: usize| {
        namesakes(side, at).iter().any(|&other| all[side.other()][other].1 == all[side][at].1)
    };
    let keeps_type = |at: usize| {
        all.as_ref().both(|list| at < list.len())
            && all.before[at].1 == all.after[at].1
            && Side::BOTH.into_iter().all(|side| !has_true_namesake(side, at))
    };
    let mut kept = Vec::new();
    for at in 0..all.before.len() {
        if let &[taker] = namesakes(Side::Before, at)
            && keeps_type(at)
            && keeps_type(taker)
        {
            kept.extend([at, taker]);
        }
    }
    kept.sort_unstable();
    kept.dedup();
    kept.into_iter().map(|at| lists.map(|list| list[at])).collect()
}
