//! Weighs the evidence that two classes are one.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{
    Class, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, file_name, folder, hash_text, mix,
    type_text,
};

use super::Model;
use crate::similarity::{self, Bag, flag, ratio, shortlist};

/// What speaks for two classes being one.
#[derive(Debug)]
pub struct Likeness {
    pub name: f32,
    /// The share of their members that correspond.
    pub members: f32,
    /// The share of the words of their texts that they have in common.
    pub words: f32,
    /// How many chunks the smaller has.
    size: usize,
    /// How often other code has the one where it had the other.
    references: usize,
    flavors: Pair<Flavor>,
    is_nested: Pair<bool>,
    /// A new abstract class is more often one that was extracted than one that was renamed.
    becomes_abstract: bool,
    same_place: bool,
    /// They are alone in the same file, or give their names to files that share another class.
    follows_file: bool,
    /// Their names differ as those of a renamed class do that they are named after.
    follows_name: bool,
    same_supertypes: bool,
    /// They are enums with the same constants, whatever else either has.
    same_constants: bool,
    /// They are in different languages, and so have fewer words in common.
    is_converted: bool,
}

impl Likeness {
    pub fn is_convincing(&self) -> bool {
        if self.name == 1.0 {
            return self.members >= 0.2
                || self.words >= 0.5
                || self.same_constants
                || (self.same_supertypes && self.words >= 0.3);
        }
        let evidence = 3.5 * self.members
            + 3.2 * self.words
            + 2.1 * self.name
            + 2.7 * flag(self.references > 0)
            + 3.0 * flag(self.references >= 4)
            + 1.7 * flag(self.same_place)
            + 2.0 * flag(self.follows_file)
            + 4.0 * flag(self.follows_name)
            + 0.13 * self.size.min(10) as f32
            + 0.7 * flag(self.flavors.same(|flavor| flavor == Flavor::Interface))
            + 0.3 * flag(self.same_supertypes)
            + 0.8 * flag(!self.is_nested.same(|it| it))
            + 0.8 * flag(self.is_converted)
            - 0.8 * flag(self.is_nested.both(|it| it) && !self.same_place);
        // Code that takes one where it took the other may have had it replaced.
        let is_other = self.members == 0.0 && self.name < 0.2 && self.size > 2;
        evidence >= 7.2 && (!is_other || self.follows_file || self.references >= 4)
    }

    /// Ranks rival pairs.
    pub fn score(&self) -> f32 {
        2.0 * self.members
            + 0.7 * self.words
            + 0.6 * self.name
            + 0.1 * self.references.min(4) as f32
            + 0.1 * flag(self.same_place)
            + 0.8 * flag(self.flavors.same(|flavor| flavor))
            - 0.4 * flag(self.becomes_abstract)
    }
}

impl<'a> Model<'a> {
    pub(super) fn class_likeness(&self, classes: Pair<Class<'a>>, words: f32) -> Likeness {
        let (names, outers) = (classes.map(known_name), classes.map(Class::outer));
        let supertypes = classes.map(|class| {
            class.supertypes().map(|t| type_text::simple(t.text())).collect::<Vec<_>>()
        });
        Likeness {
            name: similarity::of_names(names.before, names.after),
            members: member_overlap(classes),
            words,
            size: classes.before.chunks().len().min(classes.after.chunks().len()),
            references: self.references.type_count(classes.map(Class::name)),
            flavors: classes.map(Class::flavor),
            is_nested: outers.map(|outer| outer.is_some()),
            becomes_abstract: classes.map(|it| it.has(Flags::ABSTRACT)) == Pair::new(false, true),
            same_place: match outers.transpose() {
                Some(outers) => {
                    self.class_counterpart(Side::Before, outers.before) == Some(outers.after)
                }
                None => {
                    outers.both(|outer| outer.is_none())
                        && classes.same(|class| folder(&class.file.path))
                }
            },
            follows_file: self.follows_file(classes),
            follows_name: self.follows_name(names),
            same_supertypes: !supertypes.before.is_empty() && supertypes.before == supertypes.after,
            same_constants: classes.both(|class| class.flavor() == Flavor::Enum)
                && classes.same(constants_of),
            is_converted: !classes.same(|class| class.file.profile().name),
        }
    }

    fn follows_name(&self, names: Pair<&'a str>) -> bool {
        let starts = names.before.char_indices().filter(|it| it.1.is_uppercase()).map(|it| it.0);
        let cuts: Vec<_> = starts.chain([names.before.len()]).collect();
        let is_renamed = |start: usize, end: usize| {
            let (head, tail) = (&names.before[..start], &names.before[end..]);
            let stem = names.after.strip_prefix(head).and_then(|it| it.strip_suffix(tail));
            let models = self.classes.before.named(&names.before[start..end]).iter();
            let mut heirs = models.filter_map(|it| self.class_counterpart(Side::Before, *it));
            end - start < names.before.len() && heirs.any(|it| Some(it.name()) == stem)
        };
        names.before != names.after
            && (0..cuts.len()).any(|at| cuts[at + 1..].iter().any(|&end| is_renamed(cuts[at], end)))
    }

    fn follows_file(&self, classes: Pair<Class<'a>>) -> bool {
        let is_in_both = |class: Class<'a>| {
            let counterpart = self.class_counterpart(Side::Before, class);
            counterpart.is_some_and(|it| it.file.path == classes.after.file.path)
        };
        let is_alone = |class: Class<'a>| {
            let mut outermost = class.file.all_classes().filter(|it| it.outer().is_none());
            outermost.all(|it| it == class || it.flavor() == Flavor::Module)
        };
        (classes.same(|class| &class.file.path) && classes.both(is_alone))
            || (classes.both(|class| file_stem(class) == class.name())
                && classes.before.file.all_classes().any(is_in_both))
    }
}

fn constants_of(class: Class<'_>) -> Vec<&str> {
    class.members().filter(|member| member.kind() == Kind::EnumConstant).map(Member::name).collect()
}

fn file_stem(class: Class<'_>) -> &str {
    file_name(&class.file.path).split('.').next().unwrap_or_default()
}

/// The simple name, or for a module the name of its file.
pub fn known_name(class: Class<'_>) -> &str {
    match class.flavor() {
        Flavor::Module => class.qualified_name().rsplit('.').nth(1).unwrap_or_default(),
        _ => class.name(),
    }
}

/// The words of a class, and of the comments above it.
pub fn words_of(class: Class<'_>) -> Bag {
    let doc = class.chunks().first().and_then(|header| header.doc);
    Bag::of_text(
        class.file.source(doc.map_or(class.outline.span, |doc| doc.to(class.outline.span))),
    )
}

/// The share of their chunks whose text is the same.
pub fn chunk_overlap(classes: Pair<Class<'_>>) -> f32 {
    let before: FxHashSet<u64> =
        classes.before.chunks().iter().map(|chunk| chunk.text_hash).collect();
    let shared =
        classes.after.chunks().iter().filter(|chunk| before.contains(&chunk.text_hash)).count();
    let total = classes.before.chunks().len() + classes.after.chunks().len();
    // A shared header alone is no more than a shared name.
    if shared == 1 && total > 2 { 0.0 } else { ratio(2.0 * shared as f32, total as f32) }
}

/// The share of their members that correspond by signature, body or name.
pub fn member_overlap(classes: Pair<Class<'_>>) -> f32 {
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
    let mut credit = 0.0;
    for (level, worth) in CREDITS.into_iter().enumerate() {
        let mut waiting: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for (at, keys) in keys.after.iter().enumerate().filter(|(at, _)| !taken.after[*at]) {
            keys[level].into_iter().for_each(|key| waiting.entry(key).or_default().push(at));
        }
        for (at, keys) in keys.before.iter().enumerate() {
            let key = keys[level].filter(|_| !taken.before[at]);
            if let Some(other) = key.and_then(|key| waiting.get_mut(&key)?.pop()) {
                (taken.before[at], taken.after[other]) = (true, true);
                credit += worth;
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
            credit += 0.8 * likeness;
        }
    }
    if total == 0 { 0.5 } else { 2.0 * credit / total as f32 }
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
    let is_named = member.kind() != Kind::Constructor && member.class.flavor() != Flavor::Delegate;
    [Some(signature), code.map(Node::content_hash), is_named.then_some(name)]
}
