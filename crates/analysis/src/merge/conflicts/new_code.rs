//! The code that one branch brings, as far as it mentions some names.

use std::borrow::Borrow;
use std::hash::Hash;

use rustc_hash::FxHashSet;
use unfactor_ir::{Class, Matching, Member, Side, words};
use unfactor_resolve::Site;

use crate::merge::Branch;
use crate::merge::edits::Edit;

/// What the author changed in old members, and all of `added`.
pub fn sites<'s, 'a>(
    edits: &'s [Edit<'a>],
    author: Branch,
    added: &'s [Member<'a>],
) -> impl Iterator<Item = Site<'a>> + 's {
    let changed = edits
        .iter()
        .filter(move |edit| edit.branch == author)
        .flat_map(|edit| edit.changed.after.iter().map(|&node| Site::new(edit.member, node)));
    changed.chain(added.iter().flat_map(|&member| Site::of(member).subtree()))
}

/// The members that a branch added, and that mention one of `names`.
pub fn members_mentioning<'a>(
    matching: &Matching<'a>,
    names: &FxHashSet<impl Borrow<str> + Eq + Hash>,
) -> Vec<Member<'a>> {
    let classes = matching.files(Side::After).iter().flat_map(|file| file.all_classes());
    let mentions_one = |text: &str| words::split(text).any(|word| names.contains(word));
    classes.flat_map(|class| members(matching, class, mentions_one)).collect()
}

/// The members that a branch added to a class. Only those whose text is wanted are parsed.
pub fn members<'m, 'a>(
    matching: &'m Matching<'a>,
    class: Class<'a>,
    is_wanted: impl Fn(&str) -> bool + 'm,
) -> impl Iterator<Item = Member<'a>> + 'm {
    let chunks = class.chunks().iter().filter(move |chunk| {
        matching.twin(Side::After, chunk).is_none() && is_wanted(class.file.source(chunk.span))
    });
    chunks
        .flat_map(move |chunk| class.members_in(chunk))
        .filter(|member| matching.links_of(Side::After, *member).next().is_none())
}
