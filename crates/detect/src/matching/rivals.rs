//! Tells a renamed class from one that moved beside a look-alike, was split, or was merged.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Flavor, Pair, Side, folder};

use super::class_likeness::{Likeness, known_name};

/// The least share of its members that a class has in common with each of its parts.
const LEAST_PART: f32 = 0.4;
/// The share of its members with which one suitor outweighs all others.
const NEARLY_ALL: f32 = 0.7;
/// The same for an old class whose parts are named after it, which speaks for a split.
const ALL_BUT_A_FEW: f32 = 0.9;
/// How alike the names of a class and its parts are, if they were named after each other.
const NAMED_ALIKE: f32 = 0.5;

/// A class of the other version, with how alike its members, words and name are.
#[derive(Clone, Copy)]
struct Suitor<'a> {
    class: Class<'a>,
    members: f32,
    words: f32,
    name: f32,
}

/// All the pairs of classes that were compared.
#[derive(Default)]
pub struct Rivals<'a> {
    suitors: FxHashMap<Class<'a>, Vec<Suitor<'a>>>,
    /// The best score of each class with one of its own name.
    namesakes: FxHashMap<Class<'a>, f32>,
}

impl<'a> Rivals<'a> {
    pub fn add(&mut self, pair: Pair<Class<'a>>, likeness: &Likeness) {
        let Likeness { members, words, name, .. } = *likeness;
        for side in Side::BOTH {
            if pair.same(known_name) {
                let best = self.namesakes.entry(pair[side]).or_default();
                *best = likeness.score().max(*best);
            } else {
                let suitor = Suitor { class: pair[side.other()], members, words, name };
                self.suitors.entry(pair[side]).or_default().push(suitor);
            }
        }
    }

    /// Whether a pair that was added under different names may be called a rename.
    pub fn allow(&self, pair: Pair<Class<'a>>, score: f32) -> bool {
        let beats_namesakes = |class| self.namesakes.get(&class).is_none_or(|&best| best < score);
        pair.both(beats_namesakes)
            && !self.is_divided(pair.before, ALL_BUT_A_FEW)
            && !self.is_divided(pair.after, NEARLY_ALL)
            && !self.has_equal_sources(pair.after)
    }

    /// The suitors that have a good share of a class's members, and of no other class's.
    fn parts(&self, whole: Class<'a>) -> impl Iterator<Item = Suitor<'a>> + Clone {
        let sharing = |class| self.suitors[&class].iter().filter(|it| it.members >= LEAST_PART);
        // One that extends another was extracted from that, or collapsed into it.
        let is_derived = move |part: &Suitor<'a>| {
            sharing(whole)
                .any(|it| it.class != part.class && part.class.names_supertype(it.class.name()))
        };
        sharing(whole)
            .copied()
            .filter(move |part| sharing(part.class).count() == 1 && !is_derived(part))
    }

    fn best_share(&self, class: Class<'a>) -> f32 {
        self.suitors[&class].iter().map(|suitor| suitor.members).fold(0.0, f32::max)
    }

    /// Whether a class has several parts, none far more like it than another, and no suitor
    /// takes nearly all of it. If the parts are named after it, that takes the share `if_named`.
    fn is_divided(&self, whole: Class<'a>, if_named: f32) -> bool {
        let is_named = self.parts(whole).all(|part| part.name >= NAMED_ALIKE);
        let most = if is_named { if_named } else { NEARLY_ALL };
        let least = self.parts(whole).map(|part| part.words).fold(0.0, f32::max) - 0.2;
        self.parts(whole).filter(|part| part.words >= least).count() > 1
            && self.best_share(whole) < most
    }

    /// Whether several classes with like names are equally like a new one.
    fn has_equal_sources(&self, new: Class<'a>) -> bool {
        let least = self.best_share(new) - 0.02;
        let equals = self.parts(new).filter(|it| it.members >= least && it.name >= NAMED_ALIKE);
        // Of two copies, the one beside the new class was renamed.
        let is_beside = |it: &Suitor<'a>| {
            it.class.outer().is_none() && folder(&it.class.file.path) == folder(&new.file.path)
        };
        let names: FxHashSet<_> = equals.clone().map(|it| it.class.name()).collect();
        let is_copy = names.len() == 1 && equals.clone().filter(is_beside).count() == 1;
        new.flavor() != Flavor::Module && equals.count() > 1 && !is_copy
    }
}
