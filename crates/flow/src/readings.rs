//! Chooses how two bodies are read. The plain way comes first, since its differences are nearest to
//! the text.

use rustc_hash::FxHashSet;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, Sizes, lists};
use unfactor_resolve::Site;

use crate::compare::{Outcome, compare_programs};
use crate::construction::Construction;
use crate::evaluate::{Reading, evaluate, evaluate_construction, evaluate_fragment};
use crate::fragment::Fragment;
use crate::fusion::fuse;
use crate::guard::Guards;
use crate::program::Program;
use crate::reuse::reused_members;
use crate::uneven_types::calls_known_once;
use crate::{Cause, Difference, Scope, Versions, other_words, repetitions};

pub fn compare<'a>(
    versions: &Versions<'a>,
    members: Pair<Member<'a>>,
    is_deep: bool,
) -> Outcome<'a> {
    compare_from(versions, members, Reading { is_deep, ..Reading::default() })
}

/// As [`compare`], with each reading built on `plainly`.
pub(crate) fn compare_from<'a>(
    versions: &Versions<'a>,
    members: Pair<Member<'a>>,
    plainly: Reading<'_>,
) -> Outcome<'a> {
    let read = |reading: Reading<'_>| {
        let mut guards = Guards::new();
        let programs =
            Pair::from_fn(|side| evaluate(versions, &mut guards, side, members, reading));
        best_outcome(versions, guards, programs)
    };
    // Bound anew, so that it may borrow from the locals below.
    let mut plainly = plainly;
    let Some(mut plain) = read(plainly) else {
        let limit = Difference::new(Cause::Limit, members.map(|it| Some(Site::of(it))), false);
        let unproven = || Outcome { differences: vec![limit], ..Outcome::default() };
        return versions.same_but_for_names(members).unwrap_or_else(unproven);
    };
    if plain.differences.is_empty() {
        return plain;
    }
    let code = Pair::from_fn(|side| code_of(side, members, &plain).collect());
    let unknown_calls = &calls_known_once(versions, &code);
    let evenly = Reading { unknown_calls, ..plainly };
    let even = (!unknown_calls.is_empty()).then(|| read(evenly)).flatten();
    match even.filter(|even| even.differences.len() < plain.differences.len()) {
        Some(proof) if proof.differences.is_empty() => return proof,
        Some(even) => (plain, plainly) = (even, evenly),
        None => {}
    }
    let mut outcomes = other_words::readings(versions, &code, plainly).into_iter().filter_map(read);
    if let Some(proof) = outcomes.find(|outcome| outcome.differences.is_empty()) {
        return proof;
    }
    let reused_members = &reused_members(versions, &code);
    let opened = (!reused_members.is_empty()).then(|| read(Reading { reused_members, ..plainly }));
    if let Some(proof) = opened.flatten().filter(|outcome| outcome.differences.is_empty()) {
        return proof;
    }
    let certain = |it: &Outcome<'a>| it.differences.iter().filter(|d| d.is_certain).count();
    let relates_tests = certain(&plain) > 0 && rewrites_tests(members, &plain);
    let other = if spells_out_truth(versions, members) {
        let tested = |relates_tests| {
            let outcome = read(Reading { tests_results: true, relates_tests, ..plainly });
            outcome.filter(|tested| tested.differences.is_empty())
        };
        tested(false).or_else(|| relates_tests.then(|| tested(true))?)
    } else if rebinds_this(versions, members) || crosses_other_this(versions, &plain) {
        let opened = read(Reading { opens_receivers: true, ..plainly });
        opened.filter(|opened| certain(opened) < certain(&plain))
    } else {
        None
    };
    let related = || {
        let outcome = relates_tests.then(|| read(Reading { relates_tests, ..plainly }))?;
        outcome.filter(|related| is_better(related, &plain))
    };
    let mut best = other.or_else(related).unwrap_or(plain);
    repetitions::doubt_answers(&mut best, || read(Reading { trusts_queries: true, ..plainly }));
    best
}

/// Whether both versions give a truth value, and they use `true` and `false` in other ways.
fn spells_out_truth<'a>(versions: &Versions<'a>, members: Pair<Member<'a>>) -> bool {
    let literals = |member: Member<'a>| {
        let all = member.node.subtree().filter(|node| node.kind() == Kind::Bool);
        let users = all.filter(|it| it.role() != Role::Argument).filter_map(Node::parent);
        users.map(|user| (user.kind(), user.text())).collect::<Vec<_>>()
    };
    let gives_truth = |side: Side| {
        let result = versions.resolvers[side].type_of(Site::of(members[side]));
        result.is_some_and(|result| result.is("boolean") && !result.nullable)
    };
    !members.same(literals) && Side::BOTH.into_iter().all(gives_truth)
}

/// Whether one version has more lambdas with a `this` of their own.
fn rebinds_this<'a>(versions: &Versions<'a>, members: Pair<Member<'a>>) -> bool {
    let counts = Pair::from_fn(|side| {
        let lambdas = Site::of(members[side]).subtree().filter(|it| it.kind() == Kind::Lambda);
        lambdas.filter(|&it| versions.resolvers[side].lambda_receiver(it).is_some()).count()
    });
    counts.before != counts.after
}

/// Whether code entered or left a lambda with a `this` of its own.
fn crosses_other_this<'a>(versions: &Versions<'a>, outcome: &Outcome<'a>) -> bool {
    outcome.differences.iter().filter(|it| it.cause == Cause::Scope(Scope::Lambda)).any(|it| {
        let receiver = |side: Side| versions.resolvers[side].lambda_receiver(it.witness[side]?);
        Side::BOTH.into_iter().any(|side| receiver(side).is_some())
    })
}

/// The nodes of a member, and of those that were read in it.
fn code_of<'a>(
    side: Side,
    members: Pair<Member<'a>>,
    outcome: &Outcome<'a>,
) -> impl Iterator<Item = Site<'a>> {
    let code = [members[side]].into_iter().chain(outcome.inlined[side].iter().copied());
    code.flat_map(|member| Site::of(member).subtree())
}

/// Whether tests of the kinds that can be related were exchanged or reordered, not just added or
/// removed.
fn rewrites_tests<'a>(members: Pair<Member<'a>>, outcome: &Outcome<'a>) -> bool {
    let tests = Pair::from_fn(|side| {
        let Sizes { empty, filled, .. } = members[side].file().profile().library.sizes;
        let is_test = |node: &Node<'a>| match node.kind() {
            _ if node.role() == Role::Label => true,
            Kind::Binary => matches!(node.text(), "<" | ">" | "<=" | ">=" | "==" | "!="),
            Kind::Call => lists(empty, node.text()) || lists(filled, node.text()),
            _ => false,
        };
        code_of(side, members, outcome)
            .map(|site| site.node)
            .filter(is_test)
            .map(Node::content_hash)
            .collect::<Vec<_>>()
    });
    Side::BOTH.into_iter().all(|side| {
        let mut others = tests[side.other()].iter();
        !tests[side].iter().all(|test| others.any(|other| other == test))
    })
}

/// The proof that two ways to make an object do the same.
pub(crate) fn same_construction<'a>(
    versions: &Versions<'a>,
    ways: Pair<&Construction<'a>>,
) -> Option<Outcome<'a>> {
    [false, true].into_iter().find_map(|reads_synonyms| {
        let (mut guards, reading) =
            (Guards::new(), Reading { reads_synonyms, ..Reading::default() });
        let programs = Pair::from_fn(|side| {
            evaluate_construction(versions, &mut guards, side, ways[side], reading)
        });
        best_outcome(versions, guards, programs).filter(|outcome| outcome.differences.is_empty())
    })
}

pub fn same_fragments<'a>(versions: &Versions<'a>, code: Pair<&Fragment<'a>>) -> bool {
    let read = |unknown_calls: &[&str]| {
        let (mut guards, reading) =
            (Guards::new(), Reading { is_deep: true, unknown_calls, ..Reading::default() });
        let programs = Pair::from_fn(|side| {
            evaluate_fragment(versions, &mut guards, side, code[side], reading)
        });
        best_outcome(versions, guards, programs)
    };
    let Some(plain) = read(&[]) else { return false };
    let is_same_evenly = || {
        let nodes = Pair::from_fn(|side| {
            let own = code[side].subtree().map(|node| Site::new(code[side].host, node));
            own.chain(plain.inlined[side].iter().flat_map(|it| Site::of(*it).subtree())).collect()
        });
        let names = calls_known_once(versions, &nodes);
        !names.is_empty() && read(&names).is_some_and(|even| even.differences.is_empty())
    };
    plain.differences.is_empty() || is_same_evenly()
}

/// The comparison of the programs as they are, unless fusing steps removes differences and brings
/// no new one that is certain.
fn best_outcome<'a>(
    versions: &Versions<'a>,
    mut guards: Guards,
    mut programs: Pair<Program<'a>>,
) -> Option<Outcome<'a>> {
    let plain = compare_programs(versions, &mut guards, &programs)?;
    if plain.differences.is_empty() || !fuse(versions, &mut guards, &mut programs) {
        return Some(plain);
    }
    let fused = compare_programs(versions, &mut guards, &programs);
    Some(fused.filter(|fused| is_better(fused, &plain)).unwrap_or(plain))
}

/// Whether an outcome has fewer certain differences than another, and no new one.
fn is_better<'a>(outcome: &Outcome<'a>, other: &Outcome<'a>) -> bool {
    let [left, all] = [outcome, other].map(|outcome| {
        let differences = outcome.differences.iter().filter(|difference| difference.is_certain);
        let found = differences.map(|it| (it.cause, it.sites.map(|site| Some(site?.node))));
        found.collect::<FxHashSet<_>>()
    });
    left.len() < all.len() && left.is_subset(&all)
}
