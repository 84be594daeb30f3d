//! Finds variables that took each other's names: two that swapped, or a numbered series that shifted.
//!
//! Equal text misleads there, so the statements are aligned as if their locals had no names.

use std::cmp::Reverse;

use imara_diff::{Algorithm, Diff, InternedInput};
use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Member, Node, Pair, Side, mix};

use super::BodyMatch;
use super::terms::{Body, TermRef};
use crate::false_namesakes;
use crate::similarity::one_to_one;

/// How many more statements must be equal under the new names than under the old.
const LEAST_GAIN: usize = 2;

/// The names to read the locals before by, if they explain more than `found` does.
pub fn find<'a>(found: &BodyMatch<'a>) -> Option<FxHashMap<Node<'a>, &'a str>> {
    let equal = found.links.iter().filter(|link| link.similarity >= 0.97).count();
    let may_be_same = found.bodies.as_ref().same(|body| body.terms.len())
        && found.variables.iter().any(|pair| !pair.same(Node::text));
    let may_gain = found.bodies.as_ref().both(|body| body.statements.len() >= equal + LEAST_GAIN);
    if !may_gain && !may_be_same {
        return None;
    }
    let aligned = align(found.bodies.as_ref().map(|body| &**body));
    let pairs = commonest_pairs(&aligned);
    let explained = aligned.iter().filter(|locals| locals.iter().all(|pair| pairs.contains(pair)));
    let old_names: FxHashSet<&str> = found.bodies.before.locals().map(Node::text).collect();
    let takes_name =
        |pair: &Pair<Node<'a>>| !pair.same(Node::text) && old_names.contains(pair.after.text());
    let explained = explained.count();
    let is_shift = explained >= equal + LEAST_GAIN && pairs.iter().any(takes_name);
    // Names that share a word can pair the wrong locals, where nothing else has changed.
    let is_misled = found.bodies.as_ref().both(|body| body.statements.len() == explained)
        && pairs.iter().all(|pair| !takes_name(pair))
        && found.variables.iter().any(|it| it.before.kind() == Kind::Local && !pairs.contains(it));
    if !is_shift && !is_misled {
        return None;
    }
    let taken: FxHashSet<&str> = pairs.iter().map(|pair| pair.after.text()).collect();
    let displaced = found.bodies.before.locals().filter(|local| taken.contains(local.text()));
    let renamed = pairs.iter().map(|pair| (pair.before, pair.after.text()));
    Some(displaced.map(|local| (local, "")).chain(renamed).collect())
}

/// The parameters paired by place, where one took the name of another with a different type.
pub fn parameters_by_type(members: Pair<Member<'_>>) -> Vec<Pair<Node<'_>>> {
    let lists = members.map(|member| member.parameters().collect::<Vec<_>>());
    false_namesakes::untangle(lists.as_ref().map(Vec::as_slice), |it| (it.text(), it.type_text()))
}

/// The parameters paired by place, if some took another's name and the body did no more than follow.
pub fn parameters<'a>(bodies: Pair<&Body<'a>>) -> Option<Vec<Pair<Node<'a>>>> {
    let lists = bodies.map(|body| body.member.parameters());
    let pairs: Vec<_> =
        lists.before.clone().zip(lists.after).map(|(old, new)| Pair::new(old, new)).collect();
    let takes_name = |pair: Pair<Node<'a>>| {
        !pair.same(Node::text) && lists.before.clone().any(|old| old.text() == pair.after.text())
    };
    let is_alike = bodies.same(|body| (body.member.parameters().count(), body.terms.len()))
        && pairs.iter().all(|pair| pair.same(Node::type_text))
        && pairs.iter().copied().any(takes_name);
    let mut is_shown = false;
    let mut follows = |(old, new): (TermRef<'_, 'a>, TermRef<'_, 'a>)| {
        let pair = pairs.iter().find(|pair| Some(pair.before) == old.variable());
        is_shown |= pair.copied().is_some_and(takes_name);
        old.size() == new.size()
            && pair.map_or(old.label == new.label, |pair| new.variable() == Some(pair.after))
    };
    let is_same =
        is_alike && bodies.before.all_terms().zip(bodies.after.all_terms()).all(&mut follows);
    (is_same && is_shown).then_some(pairs)
}

/// For each pair of statements that differ in no more than their locals, the pairs of those.
fn align<'a>(bodies: Pair<&Body<'a>>) -> Vec<Vec<Pair<Node<'a>>>> {
    let places = |side: Side| 0..bodies[side].statements.len();
    let hashes = |side: Side| places(side).map(move |at| nameless_hash(bodies[side].root(at)));
    let mut input = InternedInput::default();
    input.update_before(hashes(Side::Before));
    input.update_after(hashes(Side::After));
    let diff = Diff::compute(Algorithm::Myers, &input);
    let before = places(Side::Before).filter(|&at| !diff.is_removed(at as u32));
    let after = places(Side::After).filter(|&at| !diff.is_added(at as u32));
    let pair_locals = |(before, after)| {
        let terms = bodies.before.root(before).subtree().zip(bodies.after.root(after).subtree());
        terms
            .filter_map(|(before, after)| Pair::new(before, after).map(local).transpose())
            .collect()
    };
    before.zip(after).map(pair_locals).collect()
}

/// Gives each local the counterpart that it has most often.
fn commonest_pairs<'a>(aligned: &[Vec<Pair<Node<'a>>>]) -> FxHashSet<Pair<Node<'a>>> {
    let mut counts: FxHashMap<Pair<Node<'a>>, usize> = FxHashMap::default();
    for &pair in aligned.iter().flatten() {
        *counts.entry(pair).or_default() += 1;
    }
    let mut ranked: Vec<_> = counts.into_iter().collect();
    ranked.sort_by_key(|&(pair, count)| (Reverse(count), pair.map(Node::span)));
    one_to_one(ranked.into_iter().map(|(pair, _)| pair)).collect()
}

pub fn nameless_hash(root: TermRef<'_, '_>) -> u64 {
    root.subtree().fold(0, |hash, term| {
        let label = if local(term).is_some() { 0 } else { term.label };
        mix(mix(hash, u64::from(label)), u64::from(term.size()))
    })
}

fn local<'a>(term: TermRef<'_, 'a>) -> Option<Node<'a>> {
    term.variable().filter(|variable| variable.kind() == Kind::Local)
}
