//! Links named classes: by name and place, then by what they hold and how they are used.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Flags, Flavor, Pair, Side, folder, only, type_text};

use super::Model;
use super::class_likeness::{Likeness, chunk_overlap, known_name, member_overlap, words_of};
use super::rivals::Rivals;
use crate::similarity::{self, Bag, shortlist};

/// How many of the classes with most words in common each class is compared with.
const SHORTLIST: usize = 4;
/// Up to this many pairs, every class that went is compared with every one that came.
const ALL_PAIRS: usize = 36;

impl<'a> Model<'a> {
    pub(super) fn link_classes_by_name(&mut self) {
        let mut namesakes: FxHashMap<&str, Pair<Vec<Class<'a>>>> = FxHashMap::default();
        for side in Side::BOTH {
            for class in self.classes[side].all() {
                namesakes.entry(class.qualified_name()).or_default()[side].push(class);
            }
        }
        let mut candidates: Vec<(f32, Pair<Class<'a>>)> = Vec::new();
        for group in namesakes.values() {
            for &before in &group.before {
                let pairs = successors(before, group).into_iter().map(|it| Pair::new(before, it));
                // Of a class's stub and its code, which share no chunk with it, the words tell.
                let is_contested = group.before.len() != group.after.len();
                candidates.extend(pairs.map(|pair| {
                    let words = if is_contested { shared_words(pair) } else { 0.0 };
                    (path_likeness(pair) + 0.5 * chunk_overlap(pair) + 0.5 * words, pair)
                }));
            }
        }
        let lone = Pair::from_fn(|side| {
            let groups = namesakes.values().filter(|group| group[side.other()].is_empty());
            let mut classes: Vec<_> =
                groups.flat_map(|group| group[side].iter().copied()).collect();
            classes.sort();
            classes
        });
        let usurpers = self.usurpers(&lone.before, candidates.iter().map(|candidate| candidate.1));
        self.assign(usurpers);
        let aliased = candidates.iter().filter_map(|it| self.behind_alias(it.1, &lone));
        self.assign(aliased.map(|pair| (0.0, pair)).collect());
        candidates.sort_by(|a, b| {
            let stayed = |pair: Pair<Class<'_>>| pair.same(|class| &class.file.path);
            stayed(b.1).cmp(&stayed(a.1)).then(b.0.total_cmp(&a.0)).then(a.1.cmp(&b.1))
        });
        for (_, pair) in candidates {
            if self.are_free(pair) && !is_coincidence(pair, &lone) {
                self.link_class_pair(pair);
            }
        }
    }

    /// If one of two namesakes is an alias for a class that only its version has: the other, and that class.
    fn behind_alias(
        &self,
        namesakes: Pair<Class<'a>>,
        lone: &Pair<Vec<Class<'a>>>,
    ) -> Option<Pair<Class<'a>>> {
        let side =
            only(Side::BOTH.into_iter().filter(|&it| namesakes[it].flavor() == Flavor::Alias))?;
        let named = self.classes[side].named(type_text::simple(namesakes[side].aliased()?.text()));
        let class = only(named.iter().filter(|it| lone[side].binary_search(it).is_ok()))?;
        Some(Pair::oriented(side, *class, namesakes[side.other()]))
    }

    /// The classes that took over the name of their supertype or subtype, which had little code of
    /// its own, each with the class that now has this name.
    fn usurpers(
        &self,
        gone: &[Class<'a>],
        namesakes: impl Iterator<Item = Pair<Class<'a>>>,
    ) -> Vec<(f32, Pair<Class<'a>>)> {
        let mut pairs = Vec::new();
        if gone.is_empty() {
            return pairs;
        }
        let has_grown = |pair: &Pair<Class<'a>>| {
            pair.after.outline.span.range().len() > 2 * pair.before.outline.span.range().len()
        };
        for namesakes in namesakes.filter(|pair| !pair.same(Class::flavor) && has_grown(pair)) {
            let is_kin = |&&class: &&Class<'a>| {
                let mut both_ways =
                    [(class, namesakes.before), (namesakes.before, class)].into_iter();
                both_ways.any(|(lower, upper)| {
                    self.supertypes(Side::Before, lower).any(|direct| direct == upper)
                })
            };
            for &class in gone.iter().filter(is_kin) {
                let pair = Pair::new(class, namesakes.after);
                let words = shared_words(pair);
                if member_overlap(pair) >= 0.6 && words >= shared_words(namesakes) + 0.2 {
                    pairs.push((words, pair));
                }
            }
        }
        pairs
    }

    /// Links moved and renamed classes. Returns whether it linked any.
    pub(super) fn link_classes_by_content(&mut self) -> bool {
        let linked = self.matching.classes().len();
        self.link_namesakes(false);
        self.link_renamed();
        self.link_namesakes(true);
        self.matching.classes().len() > linked
    }

    fn are_free(&self, classes: Pair<Class<'a>>) -> bool {
        Side::BOTH.into_iter().all(|side| self.class_counterpart(side, classes[side]).is_none())
    }

    fn link_class_pair(&mut self, classes: Pair<Class<'a>>) {
        self.matching.link_classes(classes);
        self.link_chunks(classes);
        let is_twin = |header| self.matching.twin(Side::Before, header).is_some();
        if !classes.before.chunks().first().is_none_or(is_twin) {
            self.references.note_supertypes(classes);
        }
    }

    /// Links the pairs that are still free, best first. Nested classes travel with their outer one.
    pub(super) fn assign(&mut self, mut candidates: Vec<(f32, Pair<Class<'a>>)>) {
        let folders = |pair: Pair<Class<'a>>| pair.map(|class| folder(&class.file.path));
        let mut traffic: FxHashMap<Pair<&str>, f32> = FxHashMap::default();
        for (_, pair) in &candidates {
            *traffic.entry(folders(*pair)).or_default() += 1.0;
        }
        let suitors = candidates.iter().flat_map(|(_, pair)| [pair.before, pair.after]);
        let is_contested = suitors.collect::<FxHashSet<_>>().len() < 2 * candidates.len();
        for (score, pair) in &mut candidates {
            // The rest of the file tells apart classes that are the same.
            let files = if is_contested { file_likeness(*pair) } else { 0.0 };
            *score +=
                files + 0.3 * path_likeness(*pair) + 0.01 * traffic[&folders(*pair)].min(10.0);
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut pending: Vec<_> = candidates.into_iter().rev().map(|(_, pair)| pair).collect();
        while let Some(pair) = pending.pop() {
            if self.are_free(pair) {
                self.link_class_pair(pair);
                let inner: Vec<_> = pair.after.nested().collect();
                let namesake = |before: Class<'a>| {
                    let named = inner.iter().filter(|after| after.name() == before.name());
                    named.min_by_key(|after| after.arity() != before.arity())
                };
                pending
                    .extend(pair.before.nested().filter_map(|b| Some(Pair::new(b, *namesake(b)?))));
            }
        }
    }

    fn free_classes(&self) -> Pair<Vec<Class<'a>>> {
        Pair::from_fn(|side| {
            self.unlinked_classes(side)
                .filter(|&class| !self.is_part_of_linked(side, class))
                .collect()
        })
    }

    /// Whether a class is one more part of a class that both versions have.
    pub fn is_part_of_linked(&self, side: Side, class: Class<'a>) -> bool {
        let namesakes = self.classes[side.other()].named(class.name());
        class.has(Flags::PARTIAL) && namesakes.iter().any(|other| other.is_named_as(class))
    }

    /// Until the `last_chance`, a class is held back if a better match may yet turn up: one that
    /// shares few members, one whose namesake may be its interface, and one whose outer class and
    /// its namesake's are both unlinked.
    fn link_namesakes(&mut self, last_chance: bool) {
        let mut groups: FxHashMap<&str, Pair<Vec<Class<'a>>>> = FxHashMap::default();
        let free = self.free_classes();
        for side in Side::BOTH {
            for &class in &free[side] {
                groups.entry(known_name(class)).or_default()[side].push(class);
            }
        }
        let mut candidates = Vec::new();
        for group in groups.values() {
            for (pair, words) in likely_pairs(group).into_iter().filter(|it| may_succeed(it.0)) {
                let is_orphan = |side: Side| {
                    pair[side].outer().is_some_and(|o| self.class_counterpart(side, o).is_none())
                };
                if !last_chance && (!are_of_one_sort(pair) || Side::BOTH.into_iter().all(is_orphan))
                {
                    continue;
                }
                // Equal chunks settle most moves without parsing anything.
                let overlap = chunk_overlap(pair);
                let mut likeness = (overlap < 0.5).then(|| self.class_likeness(pair, words));
                // Nested classes such as builders share a name and a shape without being related.
                if let Some(likeness) =
                    likeness.as_mut().filter(|_| pair.both(|class| class.outer().is_some()))
                {
                    (likeness.members, likeness.words) =
                        (likeness.members - 0.25, likeness.words - 0.15);
                }
                let is_good = |likeness: &Likeness| {
                    likeness.is_convincing() && (last_chance || likeness.members >= 0.6)
                };
                if likeness.as_ref().is_none_or(is_good) {
                    candidates.push((
                        likeness.map_or(overlap, |likeness| 0.5 * likeness.members) + words,
                        pair,
                    ));
                }
            }
        }
        self.assign(candidates);
    }

    fn link_renamed(&mut self) {
        let (mut candidates, mut rivals) = (Vec::new(), Rivals::default());
        for (pair, words) in self.likely_renamed() {
            let likeness = self.class_likeness(pair, words);
            rivals.add(pair, &likeness);
            if !pair.same(known_name) && likeness.is_convincing() && !self.serves_successor(pair) {
                candidates.push((likeness.score(), pair));
            }
        }
        candidates.retain(|&(score, pair)| rivals.allow(pair, score));
        self.assign(candidates);
    }

    /// The free pairs that share words, or of which other code has the one where it had the other.
    fn likely_renamed(&self) -> Vec<(Pair<Class<'a>>, f32)> {
        /// With fewer words in common, only references can be evidence enough.
        const FEWEST_WORDS: f32 = 0.15;
        let mut pairs = likely_pairs(&self.free_classes());
        pairs.retain(|&(_, words)| words >= FEWEST_WORDS);
        for names in self.references.replaced_types() {
            let named = Pair::from_fn(|side| self.classes[side].named(names[side]));
            if let (&[before], &[after]) = (named.before, named.after)
                && self.are_free(Pair::new(before, after))
            {
                pairs.push((Pair::new(before, after), shared_words(Pair::new(before, after))));
            }
        }
        pairs.retain(|(pair, _)| pair.same(|class| class.flavor() == Flavor::Module));
        pairs.sort_by_key(|&(pair, _)| pair);
        pairs.dedup_by_key(|&mut (pair, _)| pair);
        pairs
    }

    /// Whether another new class has the name of the class before, and builds on the one after.
    fn serves_successor(&self, pair: Pair<Class<'a>>) -> bool {
        let successors = self.classes.after.named(pair.before.name()).iter();
        successors.into_iter().any(|&class| {
            let holds =
                || class.members_mentioning(pair.after.name()).any(|it| it.kind().is_field());
            self.are_free(Pair::new(pair.before, class))
                && (are_of_one_sort(Pair::new(pair.before, class)) || !are_of_one_sort(pair))
                && (self.inherits(Side::After, class, pair.after) || holds())
        })
    }
}

/// Those of its namesakes that a class may have become. It gains or loses type parameters only if
/// neither version has both forms, and it stays in its file if it can.
fn successors<'a>(class: Class<'a>, namesakes: &Pair<Vec<Class<'a>>>) -> Vec<Class<'a>> {
    let has_choice = namesakes.as_ref().either(|classes| classes.len() > 1);
    let has = |side: Side, form: Class<'a>| namesakes[side].iter().any(|it| it.is_named_as(form));
    let fits = |after: &Class<'a>| {
        !has_choice
            || after.is_named_as(class)
            || !(has(Side::After, class) || has(Side::Before, *after))
    };
    let fitting = || namesakes.after.iter().copied().filter(fits);
    let stayed: Vec<_> = fitting().filter(|after| after.file.path == class.file.path).collect();
    if stayed.is_empty() { fitting().collect() } else { stayed }
}

/// Whether namesakes in two files have next to nothing in common, while one of them has most of
/// its code in one of the `lone` classes, whose names only the other version has.
fn is_coincidence<'a>(namesakes: Pair<Class<'a>>, lone: &Pair<Vec<Class<'a>>>) -> bool {
    let has_successor = |side: Side| {
        let mut others = lone[side.other()].iter();
        others.any(|&other| chunk_overlap(Pair::oriented(side, namesakes[side], other)) >= 0.5)
    };
    !namesakes.same(|class| &class.file.path)
        && chunk_overlap(namesakes) < 0.2
        && Side::BOTH.into_iter().any(has_successor)
}

/// A class becomes the top level of a file only when it is converted. Otherwise its members move there.
fn may_succeed(classes: Pair<Class<'_>>) -> bool {
    classes.same(|class| class.flavor() == Flavor::Module)
        || !classes.same(|class| class.file.profile().name)
}

/// A class has the very signatures of its interface, and yet is seldom what that became.
fn are_of_one_sort(classes: Pair<Class<'_>>) -> bool {
    classes.same(|class| class.flavor() == Flavor::Interface)
}

fn shared_words(classes: Pair<Class<'_>>) -> f32 {
    words_of(classes.before).likeness(&words_of(classes.after))
}

/// Of two copies of a file, the one with fewer changed lines is its successor, however long it is.
fn file_likeness(classes: Pair<Class<'_>>) -> f32 {
    let texts = classes.map(|class| &*class.file.text);
    let (words, lines) = (texts.map(Bag::of_text), texts.map(Bag::of_lines));
    let changed = lines.before.difference(&lines.after) as f32;
    0.3 * words.before.likeness(&words.after)
        + 0.5 * lines.before.likeness(&lines.after)
        + 2.0 / (1.0 + changed).sqrt().sqrt()
}

fn path_likeness(classes: Pair<Class<'_>>) -> f32 {
    let segments = classes.map(|class| class.file.path.split(['/', '.']).collect::<Vec<_>>());
    similarity::of_lists(&segments.before, &segments.after)
}

/// The pairs worth comparing, each with the share of words that its classes have in common.
fn likely_pairs<'a>(classes: &Pair<Vec<Class<'a>>>) -> Vec<(Pair<Class<'a>>, f32)> {
    let counts = classes.as_ref().map(Vec::len);
    if counts.either(|count| count == 0) {
        return Vec::new();
    }
    let bags = classes
        .as_ref()
        .map(|classes| classes.iter().map(|&class| words_of(class)).collect::<Vec<_>>());
    let pairs = match counts.before * counts.after <= ALL_PAIRS {
        true => (0..counts.before)
            .flat_map(|b| (0..counts.after).map(move |a| Pair::new(b, a)))
            .collect(),
        false => shortlist(bags.as_ref().map(Vec::as_slice), SHORTLIST),
    };
    let described = |at: Pair<usize>| {
        (
            Pair::from_fn(|side| classes[side][at[side]]),
            bags.before[at.before].likeness(&bags.after[at.after]),
        )
    };
    pairs.into_iter().map(described).collect()
}
