//! A second look for where a method came from. The matching links only what it would report as a
//! refactoring, but a history that stops short loses all the commits before.

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Kind, Matching, Member, Node, Side};

/// Shorter bodies are alike by chance.
const FEWEST_SHARED_WORDS: usize = 6;
const LEAST_LIKENESS: f32 = 0.6;
/// How many times more alike than a linked method another must be, to take its place.
const MARGIN: f32 = 2.0;

/// The method that vanished from the class of `new`, or from elsewhere under its name, and whose
/// body has much the same words, more so than those of `linked`.
pub(super) fn find<'a>(
    matching: &Matching<'a>,
    new: Member<'a>,
    linked: &[Member<'a>],
) -> Option<Member<'a>> {
    let own = words(new);
    let likeness = |old: Member<'a>| {
        let other = words(old);
        let shared = own.intersection(&other).count();
        let is_telling = shared >= FEWEST_SHARED_WORDS;
        if is_telling { 2.0 * shared as f32 / (own.len() + other.len()) as f32 } else { 0.0 }
    };
    let bar = linked.iter().map(|&old| MARGIN * likeness(old)).fold(LEAST_LIKENESS, f32::max);
    let home = matching.class_counterpart(Side::After, new.class);
    let in_reach = |class: Class<'a>| {
        let changed = class.chunks().iter().filter(|c| matching.twin(Side::Before, c).is_none());
        let members = changed.flat_map(move |chunk| class.members_in(chunk));
        members.filter(move |old| Some(class) == home || old.name() == new.name())
    };
    let classes = matching.files(Side::Before).iter().flat_map(|file| file.all_classes());
    let vanished = classes.flat_map(in_reach).filter(|&old| {
        old.kind() == Kind::Method && matching.member_counterparts(Side::Before, old).is_empty()
    });
    let rated = vanished.map(|old| (likeness(old), old)).filter(|&(rating, _)| rating >= bar);
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, old)| old)
}

fn words(method: Member<'_>) -> FxHashSet<&str> {
    let texts = method.body().into_iter().flat_map(Node::subtree).map(Node::text);
    texts.filter(|text| text.contains(char::is_alphabetic)).collect()
}
