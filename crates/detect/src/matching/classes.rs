//! Links named classes: by name and place, then by what they hold and how they are used.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{
    Class, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, folder, hash_text, mix, type_text,
};

use super::Model;
use crate::similarity::{self, Bag, ratio, shortlist};

/// How many of the classes with most words in common each class is compared with.
const SHORTLIST: usize = 4;
/// Up to this many pairs, every class that went is compared with every one that came.
const ALL_PAIRS: usize = 36;

/// The least share of its members that a class has in common with each class that it is split into.
const LEAST_PART: f32 = 0.4;

/// What speaks for two classes being one.
#[derive(Debug)]
struct Likeness {
    name: f32,
    /// The share of their members that correspond, and how many do.
    members: f32,
    common_members: usize,
    /// The share of the words of their texts that they have in common.
    words: f32,
    /// How often other code has the one where it had the other.
    references: usize,
    same_flavor: bool,
    same_place: bool,
    same_supertypes: bool,
    nested_both: bool,
    nested_one: bool,
    size: f32,
    name_within: bool,
    paths: f32,
    is_interface: bool,
    no_supertypes: bool,
}

impl Likeness {
    fn is_convincing(&self) -> bool {
        if self.name == 1.0 {
            return self.members >= 0.2
                || self.words >= 0.5
                || (self.same_supertypes && self.words >= 0.3);
        }
        let flag = f32::from;
        let content = 3.2 * self.members
            + 2.2 * self.words
            + 0.35 * (self.common_members.min(9) as f32).sqrt();
        let context = 2.0 * self.name
            + 2.4 * flag(self.references > 0)
            + 1.2 * flag(self.same_flavor)
            + 1.3 * flag(self.same_place)
            + 0.5 * flag(self.same_supertypes);
        content + context >= 6.7
    }

    fn score(&self) -> f32 {
        self.members
            + self.words
            + 0.6 * self.name
            + 0.15 * self.references.min(4) as f32
            + 0.1 * f32::from(self.same_place)
    }
}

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
                let stayed: Vec<_> = group
                    .after
                    .iter()
                    .filter(|after| after.file.path == before.file.path)
                    .collect();
                let afters = if stayed.is_empty() { group.after.iter().collect() } else { stayed };
                let pairs = afters.into_iter().map(|&after| Pair::new(before, after));
                candidates.extend(
                    pairs.map(|pair| (path_likeness(pair) + 0.5 * chunk_overlap(pair), pair)),
                );
            }
        }
        candidates.sort_by(|a, b| {
            let stayed = |pair: Pair<Class<'_>>| pair.same(|class| &class.file.path);
            stayed(b.1).cmp(&stayed(a.1)).then(b.0.total_cmp(&a.0)).then(a.1.cmp(&b.1))
        });
        for (_, pair) in candidates {
            if self.are_free(pair) {
                self.link_class_pair(pair);
            }
        }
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
    }

    /// Links the pairs that are still free, best first. Nested classes travel with their outer one.
    fn assign(&mut self, mut candidates: Vec<(f32, Pair<Class<'a>>)>) {
        let folders = |pair: Pair<Class<'a>>| pair.map(|class| folder(&class.file.path));
        let mut traffic: FxHashMap<Pair<&str>, f32> = FxHashMap::default();
        for (_, pair) in &candidates {
            *traffic.entry(folders(*pair)).or_default() += 1.0;
        }
        let suitors = candidates.iter().flat_map(|(_, pair)| [pair.before, pair.after]);
        let is_contested = suitors.collect::<FxHashSet<_>>().len() < 2 * candidates.len();
        for (score, pair) in &mut candidates {
            let is_outermost = pair.both(|class| class.outer().is_none());
            // The rest of the file tells apart classes that are the same.
            let texts =
                pair.map(|class| Bag::of_text(if is_contested { &class.file.text } else { "" }));
            *score += 0.3 * texts.before.likeness(&texts.after)
                + 0.3 * path_likeness(*pair)
                + 0.01 * traffic[&folders(*pair)].min(10.0)
                + 0.3 * f32::from(is_outermost);
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut pending: Vec<_> = candidates.into_iter().rev().map(|(_, pair)| pair).collect();
        while let Some(pair) = pending.pop() {
            if self.are_free(pair) {
                self.link_class_pair(pair);
                let inner: Vec<_> = pair.after.nested().collect();
                let namesake =
                    |before: Class<'a>| inner.iter().find(|after| after.name() == before.name());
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
        namesakes.iter().any(|other| other.qualified_name() == class.qualified_name())
            && class.has(Flags::PARTIAL)
    }

    /// Until the `last_chance`, a class is held back if a better match may yet turn up: one that
    /// shares few members, and one whose outer class and its namesake's are both unlinked.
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
            for (pair, words) in likely_pairs(group) {
                let is_orphan = |side: Side| {
                    pair[side].outer().is_some_and(|o| self.class_counterpart(side, o).is_none())
                };
                if !last_chance && Side::BOTH.into_iter().all(is_orphan) {
                    continue;
                }
                // Equal chunks settle most moves without parsing anything.
                let overlap = chunk_overlap(pair);
                let mut likeness = (overlap < 0.5).then(|| self.likeness(pair, words));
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
        let free = self.free_classes();
        let mut pairs = likely_pairs(&free);
        for names in self.references.replaced_types() {
            let named = Pair::from_fn(|side| self.classes[side].named(names[side]));
            if let ([before], [after]) = (named.before, named.after) {
                let pair = Pair::new(*before, *after);
                pairs.extend(
                    self.are_free(pair)
                        .then(|| (pair, words_of(*before).likeness(&words_of(*after)))),
                );
            }
        }
        let (mut candidates, mut shares) = (Vec::new(), FxHashMap::<Class<'a>, Vec<_>>::default());
        for (pair, words) in pairs {
            /// With fewer words in common, no other evidence is enough.
            const FEWEST_WORDS: f32 = 0.15;
            if words >= FEWEST_WORDS
                && !pair.same(known_name)
                && pair.same(|class| class.flavor() == Flavor::Module)
            {
                let likeness = self.likeness(pair, words);
                shares.entry(pair.before).or_default().push((
                    pair.after,
                    likeness.members,
                    likeness.name,
                ));
                if likeness.is_convincing() && !self.is_new_supertype(pair) {
                    candidates.push((likeness.score(), pair));
                }
            }
        }
        let mut suitors: FxHashMap<Class<'a>, usize> = FxHashMap::default();
        for &(heir, ..) in shares.values().flatten().filter(|heir| heir.1 >= LEAST_PART) {
            *suitors.entry(heir).or_default() += 1;
        }
        candidates.retain(|(_, pair)| !is_split(&shares[&pair.before], |heir| suitors[&heir] == 1));
        self.assign(candidates);
    }

    /// Whether the class after is the supertype of another new class that succeeds the one before.
    fn is_new_supertype(&self, pair: Pair<Class<'a>>) -> bool {
        let successor = self.classes.after.named(pair.before.name()).iter();
        successor.into_iter().any(|&class| {
            self.inherits(Side::After, class, pair.after)
                && self.are_free(Pair::new(pair.before, class))
        })
    }

    fn likeness(&self, classes: Pair<Class<'a>>, words: f32) -> Likeness {
        let (members, common_members) = member_overlap(classes);
        let outers = classes.map(Class::outer);
        let supertypes = classes.map(|class| {
            class.supertypes().map(|t| type_text::simple(t.text())).collect::<Vec<_>>()
        });
        let names = classes.map(known_name);
        let parts = names.map(|name| similarity::name_parts(name).collect::<Vec<_>>());
        Likeness {
            nested_both: outers.both(|outer| outer.is_some()),
            nested_one: !outers.same(|outer| outer.is_some()),
            size: classes.before.chunks().len().min(classes.after.chunks().len()).min(10) as f32
                / 10.0,
            name_within: Side::BOTH
                .into_iter()
                .any(|side| parts[side].iter().all(|part| parts[side.other()].contains(part))),
            paths: path_likeness(classes),
            is_interface: classes.both(|class| class.flavor() == Flavor::Interface),
            no_supertypes: supertypes.as_ref().both(Vec::is_empty),
            name: similarity::of_names(names.before, names.after),
            members,
            common_members,
            words,
            references: self.references.type_count(classes.map(Class::name)),
            same_flavor: classes.same(|class| class.flavor() == Flavor::Interface),
            same_place: match outers.transpose() {
                Some(outers) => {
                    self.class_counterpart(Side::Before, outers.before) == Some(outers.after)
                }
                None => {
                    outers.both(|outer| outer.is_none())
                        && classes.same(|class| folder(&class.file.path))
                }
            },
            same_supertypes: !supertypes.before.is_empty() && supertypes.before == supertypes.after,
        }
    }
}

/// Whether a class was split, given the new classes with how alike their members and names are to
/// its own: two that have no other source take a good part each, and neither takes nearly all.
fn is_split<'a>(
    heirs: &[(Class<'a>, f32, f32)],
    has_one_source: impl Fn(Class<'a>) -> bool,
) -> bool {
    let parts = || {
        heirs.iter().filter(|&&(heir, members, _)| members >= LEAST_PART && has_one_source(heir))
    };
    let are_named_alike = parts().all(|&(_, _, name)| name >= 0.5);
    let most = if are_named_alike { 0.9 } else { 0.7 };
    parts().any(|one| parts().any(|other| other.0 != one.0))
        && heirs.iter().all(|&(_, members, _)| members < most)
}

/// The simple name, or for a module the name of its file.
pub fn known_name(class: Class<'_>) -> &str {
    match class.flavor() {
        Flavor::Module => class.qualified_name().rsplit('.').nth(1).unwrap_or_default(),
        _ => class.name(),
    }
}

fn path_likeness(classes: Pair<Class<'_>>) -> f32 {
    let segments = classes.map(|class| class.file.path.split(['/', '.']).collect::<Vec<_>>());
    similarity::of_lists(&segments.before, &segments.after)
}

/// The words of a class, and of the comments above it.
fn words_of(class: Class<'_>) -> Bag {
    let doc = class.chunks().first().and_then(|header| header.doc);
    Bag::of_text(
        class.file.source(doc.map_or(class.outline.span, |doc| doc.to(class.outline.span))),
    )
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

/// The share of their chunks whose text is the same.
fn chunk_overlap(classes: Pair<Class<'_>>) -> f32 {
    let before: FxHashSet<u64> =
        classes.before.chunks().iter().map(|chunk| chunk.text_hash).collect();
    let shared =
        classes.after.chunks().iter().filter(|chunk| before.contains(&chunk.text_hash)).count();
    let total = classes.before.chunks().len() + classes.after.chunks().len();
    // A shared header alone is no more than a shared name.
    if shared == 1 && total > 2 { 0.0 } else { ratio(2.0 * shared as f32, total as f32) }
}

/// The share of their members that correspond by signature, body or name, and how many do.
fn member_overlap(classes: Pair<Class<'_>>) -> (f32, usize) {
    const CREDITS: [f32; 3] = [1.0, 0.9, 0.7];
    /// The share of their words at which two members that agree in nothing else count.
    const LIKE_MEMBERS: f32 = 0.65;
    let members = classes.map(|class| {
        class.members().filter(|member| member.kind() != Kind::Opaque).collect::<Vec<_>>()
    });
    let keys = Pair::from_fn(|side| {
        let nested =
            classes[side].nested().map(|nested| [Some(hash_text(nested.name())), None, None]);
        members[side].iter().copied().map(member_keys).chain(nested).collect::<Vec<_>>()
    });
    let total = keys.before.len() + keys.after.len();
    let mut taken = keys.as_ref().map(|keys| vec![false; keys.len()]);
    let (mut credit, mut count) = (0.0, 0);
    for (level, worth) in CREDITS.into_iter().enumerate() {
        let mut waiting: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for (at, keys) in keys.after.iter().enumerate().filter(|(at, _)| !taken.after[*at]) {
            keys[level].into_iter().for_each(|key| waiting.entry(key).or_default().push(at));
        }
        for (at, keys) in keys.before.iter().enumerate() {
            let key = keys[level].filter(|_| !taken.before[at]);
            if let Some(other) = key.and_then(|key| waiting.get_mut(&key)?.pop()) {
                (taken.before[at], taken.after[other]) = (true, true);
                (credit, count) = (credit + worth, count + 1);
            }
        }
    }
    let bags = Pair::from_fn(|side| {
        let left = members[side].iter().zip(&taken[side]).filter(|(_, taken)| !**taken);
        left.map(|(member, _)| Bag::of_text(member.file().source(member.node.span())))
            .collect::<Vec<_>>()
    });
    let mut taken = bags.as_ref().map(|bags| vec![false; bags.len()]);
    for at in shortlist(bags.as_ref().map(Vec::as_slice), 1) {
        let likeness = bags.before[at.before].likeness(&bags.after[at.after]);
        if likeness >= LIKE_MEMBERS && !taken.before[at.before] && !taken.after[at.after] {
            (taken.before[at.before], taken.after[at.after]) = (true, true);
            (credit, count) = (credit + 0.8 * likeness, count + 1);
        }
    }
    if total == 0 { (0.5, 0) } else { (2.0 * credit / total as f32, count) }
}

/// Hashes of a member's signature, code and name, none of which depends on its class's name.
fn member_keys(member: Member<'_>) -> [Option<u64>; 3] {
    let own = member.class.name();
    let neutral =
        |text: &str| hash_text(&type_text::map_words(text, |word| (word == own).then_some("")));
    let name = mix(member.kind() as u64, neutral(member.name()));
    let types = member.parameters().chain([member.node]).filter_map(Node::type_text);
    let signature = types.fold(name, |hash, written| mix(hash, neutral(written)));
    let code =
        member.body().or_else(|| member.node.child(Role::Value)).filter(|code| code.size() > 4);
    let is_named = member.kind() != Kind::Constructor;
    [Some(signature), code.map(Node::content_hash), is_named.then_some(name)]
}
