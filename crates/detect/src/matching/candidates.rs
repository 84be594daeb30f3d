//! Picks, by cheap measures, the few pairs of members whose code is worth comparing.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Member, Node, Pair, Side};

use super::methods::call_name;
use super::{Model, Owner};
use crate::similarity::{self, Bag, flag, shortlist};

/// How many counterparts, of the likeliest by a cheap measure, a method's body is matched with.
const SHORTLIST: usize = 3;
/// Up to this many pairs in one class, all are ranked by the cheap measure.
pub(super) const ALL_PAIRS: usize = 2_500;
/// Up to this many pairs of one name in different classes, all are compared.
const NAMESAKE_PAIRS: usize = 30;

impl<'a> Model<'a> {
    /// The pairs whose bodies are worth matching, sorted.
    pub(super) fn likely_methods(&self) -> Vec<Pair<Member<'a>>> {
        let is_method = |member: &Member<'a>| member.kind().is_function();
        let mut pairs = self.likely_within_classes();
        pairs.extend(self.likely_across_classes(is_method));
        pairs.extend(self.called_instead().into_iter().filter(|it| it.both(|m| is_method(&m))));
        pairs.retain(|pair| {
            let is_free = Side::BOTH.into_iter().any(|side| !self.is_linked(side, pair[side]));
            let stays = self.are_same_owner(pair.map(Owner::of));
            is_free && pair.same(Member::kind) && (stays || may_have_moved(*pair))
        });
        pairs.sort();
        pairs.dedup();
        pairs
    }

    /// The pairs of loose members of which linked code names the one where it named the other.
    pub(super) fn called_instead(&self) -> Vec<Pair<Member<'a>>> {
        let named = |names: Pair<&'a str>| {
            let members = Pair::from_fn(|side| self.loose_named(side, names[side]));
            self.all_pairs(members, NAMESAKE_PAIRS)
        };
        self.references.replaced_names().into_iter().flat_map(named).collect()
    }

    /// Every pair of two lists, or if those are too many, the ones with most words in common.
    pub(super) fn all_pairs(
        &self,
        members: Pair<Vec<Member<'a>>>,
        most: usize,
    ) -> Vec<Pair<Member<'a>>> {
        if members.before.len() * members.after.len() <= most {
            let with = |before| members.after.iter().map(move |&after| Pair::new(before, after));
            return members.before.iter().copied().flat_map(with).collect();
        }
        let bags = members
            .as_ref()
            .map(|members| members.iter().map(|&m| self.words_of(m)).collect::<Vec<_>>());
        let likely = shortlist(bags.as_ref().map(Vec::as_slice), SHORTLIST);
        likely.into_iter().map(|at| Pair::from_fn(|side| members[side][at[side]])).collect()
    }

    fn likely_within_classes(&self) -> Vec<Pair<Member<'a>>> {
        let mut groups: FxHashMap<Owner<'a>, Pair<Vec<Member<'a>>>> = FxHashMap::default();
        for side in Side::BOTH {
            for method in self.loose_members(side).filter(|member| member.kind().is_function()) {
                groups.entry(self.owner_after(side, method)).or_default()[side].push(method);
            }
        }
        let mut pairs = Vec::new();
        for group in groups.into_values() {
            if group.before.len() * group.after.len() > ALL_PAIRS {
                let in_order =
                    group.before.iter().zip(&group.after).map(|(&b, &a)| Pair::new(b, a));
                pairs.extend(in_order.filter(|&pair| self.place_likeness(pair) > 0.0));
                pairs.extend(self.all_pairs(group, ALL_PAIRS));
                continue;
            }
            let bags = group
                .as_ref()
                .map(|methods| methods.iter().map(|&m| self.words_of(m)).collect::<Vec<_>>());
            for side in Side::BOTH {
                for (at, &method) in group[side].iter().enumerate() {
                    let guess = |(other_at, &other): (usize, &Member<'a>)| {
                        let pair = Pair::oriented(side, method, other);
                        let name = similarity::of_names(call_name(method), call_name(other));
                        let words = bags[side][at].likeness(&bags[side.other()][other_at]);
                        (
                            2.0 * words
                                + name
                                + flag(name == 1.0)
                                + 0.5 * self.place_likeness(pair),
                            pair,
                        )
                    };
                    let mut ranked: Vec<_> =
                        group[side.other()].iter().enumerate().map(guess).collect();
                    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
                    pairs.extend(ranked.into_iter().take(SHORTLIST).map(|(_, pair)| pair));
                }
            }
        }
        pairs
    }

    /// Shortlists by the words of the text, so that only promising chunks of new classes are parsed.
    pub(super) fn likely_across_classes(
        &self,
        wanted: impl Fn(&Member<'a>) -> bool + Copy,
    ) -> Vec<Pair<Member<'a>>> {
        /// With fewer words in common, two members of different names are not worth comparing.
        const FEWEST_WORDS: f32 = 0.35;
        let chunks = Pair::from_fn(|side| {
            let mut seen = FxHashSet::default();
            let loose =
                self.loose_members(side).filter(wanted).map(|member| (member.class, member.chunk));
            loose
                .filter(|(_, chunk)| seen.insert(std::ptr::from_ref(*chunk)))
                .chain(self.unlinked_chunks(side))
                .collect::<Vec<_>>()
        });
        if chunks.as_ref().either(Vec::is_empty) {
            return Vec::new();
        }
        let members_at = |side: Side, at: usize| {
            chunks[side][at].0.members_in(chunks[side][at].1).filter(wanted)
        };
        let bags = chunks.as_ref().map(|chunks| {
            chunks
                .iter()
                .map(|(class, chunk)| Bag::of_text(class.file.source(chunk.span)))
                .collect::<Vec<_>>()
        });
        let mut pairs = Vec::new();
        for at in shortlist(bags.as_ref().map(Vec::as_slice), SHORTLIST) {
            if bags.before[at.before].likeness(&bags.after[at.after]) >= FEWEST_WORDS {
                pairs.extend(self.all_pairs(
                    Pair::from_fn(|side| members_at(side, at[side]).collect()),
                    NAMESAKE_PAIRS,
                ));
            }
        }
        let fewer =
            if chunks.before.len() <= chunks.after.len() { Side::Before } else { Side::After };
        let names: FxHashSet<&str> = (0..chunks[fewer].len())
            .flat_map(|at| members_at(fewer, at))
            .map(Member::name)
            .collect();
        for name in names {
            let named = Pair::from_fn(|side| {
                self.loose_named(side, name).into_iter().filter(wanted).collect()
            });
            pairs.extend(self.all_pairs(named, NAMESAKE_PAIRS));
        }
        pairs
    }

    /// Methods of different classes that share few words are never found convincing.
    pub(super) fn is_worth_matching(&self, methods: Pair<Member<'a>>) -> bool {
        let fewest_words = if methods.same(Member::name) { 0.3 } else { 0.42 };
        let has_no_bodies = methods.both(|method| method.body().is_none());
        self.are_same_owner(methods.map(Owner::of))
            || has_no_bodies
            || self.words_of(methods.before).likeness(&self.words_of(methods.after)) >= fewest_words
    }

    pub(super) fn words_of(&self, member: Member<'a>) -> Rc<Bag> {
        let words = || Rc::new(Bag::of_text(member.file().source(member.node.span())));
        self.words.borrow_mut().entry(member).or_insert_with(words).clone()
    }
}

/// A method of an anonymous class stays in it, and an accessor goes only with its property.
fn may_have_moved(methods: Pair<Member<'_>>) -> bool {
    let properties = methods.map(|method| Some(method.property()?.node));
    let is_one_property = |properties: Pair<Node<'_>>| {
        properties.same(|property| (property.text(), property.type_text()))
    };
    methods.both(|method| method.inner_class().is_none())
        && (properties.both(|property| property.is_none())
            || properties.transpose().map_or(methods.same(Member::name), is_one_property))
}
