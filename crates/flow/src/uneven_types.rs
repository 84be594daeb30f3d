//! Finds the calls that are the library's in one version and unknown in the other, because only
//! one has a variable that says what their receiver is. Read as unknown in both, they compare.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Pair, Side};
use unfactor_resolve::{Site, Target};

use crate::Versions;

/// How many more calls of a name the version after has of each kind.
#[derive(Default)]
struct Surplus {
    known: isize,
    unknown: isize,
}

/// The names of such calls in the nodes of two versions.
pub(crate) fn calls_known_once<'a>(
    versions: &Versions<'a>,
    code: &Pair<Vec<Site<'a>>>,
) -> Vec<&'a str> {
    let mut surplus: FxHashMap<&'a str, Surplus> = FxHashMap::default();
    for (side, weight) in [(Side::Before, -1), (Side::After, 1)] {
        let resolver = &versions.resolvers[side];
        let is_foreign = |call: &&Site<'a>| {
            call.kind() == Kind::Call && resolver.resolve(**call).target == Target::Unknown
        };
        for &call in code[side].iter().filter(is_foreign) {
            let counts = surplus.entry(call.text()).or_default();
            match resolver.library_call(call) {
                Some(_) => counts.known += weight,
                None => counts.unknown += weight,
            }
        }
    }
    surplus.into_iter().filter(|(_, it)| it.known * it.unknown < 0).map(|(name, _)| name).collect()
}
