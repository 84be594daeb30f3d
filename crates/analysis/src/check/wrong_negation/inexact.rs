//! Branches that changed places under a test which is nearly the opposite of the old one.

use rustc_hash::FxHashMap;
use unfactor_flow::Cause;
use unfactor_ir::{Flags, Kind, Node, Pair, Role, Side, lists, words};
use unfactor_resolve::Site;

use super::{branches_in, changed_choices};
use crate::check::code::{denies_in_words, gave_up_branch, swaps_branches};
use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().find(|d| {
        matches!(d.cause, Cause::Condition | Cause::Negation | Cause::Test | Cause::Value)
    })?;
    let (olds, news) = (freed_choices(inquiry), changed_choices(inquiry, Side::After));
    let pairs = news.iter().flat_map(|new| olds.iter().map(move |old| Pair::new(*old, *new)));
    pairs.filter(|branches| is_inverted(*branches)).find_map(|branches| {
        let tests = branches.map(|branch| branch.child(Role::Condition)).transpose()?;
        let is_suspect = |site: Site<'a>| tests.after.node.contains(site.node);
        // The value of one branch is compared with the other's where both tests can agree.
        let is_in_branch = |role: Role, sites: Pair<Option<Site<'a>>>| {
            let holds =
                |side: Side| Some(branches[side].child(role)?.node.contains(sites[side]?.node));
            Side::BOTH.into_iter().all(|side| holds(side) == Some(true))
        };
        let is_blamed = inquiry.certain().any(|d| {
            d.cause == Cause::Condition
                || [Role::Then, Role::Else].into_iter().any(|role| is_in_branch(role, d.sites))
                || d.sites.after.is_some_and(is_suspect)
                || d.uses.after.is_some_and(is_suspect)
        });
        let negation = fix(
            "Negate the old test exactly".to_owned(),
            [replace(tests.after, format!("!({})", tests.before.source()))],
        );
        let message =
            format!("{} is not the exact opposite of {}", quote(tests.after), quote(tests.before));
        (is_blamed && is_replaced(inquiry, tests) && !is_plainly_right(inquiry, tests)).then(|| {
            Slip::new(tests.after, Some(tests.before), inquiry.severity(), message)
                .fixed_by([negation])
        })
    })
}

/// Whether the old test went and the new one came, rather than either being there all along.
fn is_replaced<'a>(inquiry: &Inquiry<'_, 'a>, tests: Pair<Site<'a>>) -> bool {
    Side::BOTH.into_iter().all(|side| {
        let copies = |of: Side| {
            let all = branches_in(inquiry, of).filter_map(|it| it.child(Role::Condition));
            all.filter(|test| test.node.content_hash() == tests[side].node.content_hash()).count()
        };
        copies(side) > copies(side.other())
    })
}

/// The old choices whose code fewer choices guard now. Of any other, only the test was edited.
fn freed_choices<'a>(inquiry: &Inquiry<'_, 'a>) -> Vec<Site<'a>> {
    let guarded = |choice: Site<'a>| {
        let inner = |code: &Node<'a>| code.child(Role::Then).or(code.child(Role::Statement));
        std::iter::successors(Some(choice.node), inner).last().map(Node::content_hash)
    };
    let mut copies: FxHashMap<Option<u64>, Pair<usize>> = FxHashMap::default();
    for side in Side::BOTH {
        branches_in(inquiry, side).for_each(|it| copies.entry(guarded(it)).or_default()[side] += 1);
    }
    let is_freed = |old: &Site<'a>| copies[&guarded(*old)].before > copies[&guarded(*old)].after;
    branches_in(inquiry, Side::Before).filter(is_freed).collect()
}

/// Whether one test is the other with a `!` before it, with the opposite comparison of what is not
/// known to have a NaN or a null, or by De Morgan's laws. Any difference then lies elsewhere.
fn is_plainly_right<'a>(inquiry: &Inquiry<'_, 'a>, tests: Pair<Site<'a>>) -> bool {
    let parts = tests.map(Site::children);
    let mut operands = parts.before.zip(parts.after).map(|(old, new)| Pair::new(old, new));
    let is_kept = |pair: Pair<Site<'a>>| pair.same(|it| it.node.content_hash());
    let is_ordered = |operand: Site<'a>| {
        let known = inquiry.resolver(Side::After).type_of(operand);
        known.is_none_or(|it| !it.is_fractional() && !it.nullable)
            && operand.subtree().all(|link| !link.node.has(Flags::NULL_SAFE))
    };
    match <[&str; 2]>::from(tests.map(Site::text)) {
        _ if denies_in_words(tests.map(|it| it.node)) => true,
        ["==", "!="] | ["!=", "=="] => operands.all(is_kept),
        ["<", ">="] | [">=", "<"] | [">", "<="] | ["<=", ">"] => {
            operands.all(|pair| is_kept(pair) && is_ordered(pair.after))
        }
        ["==", ">"] | [">", "=="] => {
            let is_size = |it: Site<'a>| {
                let noun = words::split_first(it.text()).1.to_lowercase();
                [it.text(), &noun]
                    .iter()
                    .any(|name| lists(it.library().sizes.counts, name) || *name == "count")
            };
            tests.after.child(Role::Left).is_some_and(is_size)
                && tests.after.child(Role::Right).is_some_and(|it| it.text() == "0")
                && operands.all(is_kept)
        }
        ["&&", "||"] | ["||", "&&"] => operands.all(|pair| is_plainly_right(inquiry, pair)),
        _ => Side::BOTH.into_iter().any(|side| {
            let negated = tests[side].child(Role::Operand).filter(|_| tests[side].text() == "!");
            let both = negated.map(|test| Pair::new(test, tests[side.other()]));
            both.is_some_and(|both| is_kept(both) || is_mirrored(both))
        }),
    }
}

/// Whether two calls that answer alike either way round have each other's receiver and argument.
fn is_mirrored(calls: Pair<Site<'_>>) -> bool {
    let operands = calls.map(|it| it.node.children().map(Node::content_hash).collect::<Vec<_>>());
    calls.both(|call| lists(call.library().symmetric_calls, call.text()))
        && operands.before.iter().eq(operands.after.iter().rev())
}

/// Whether the two test the same names, and the code that one guarded the other no longer does.
fn is_inverted(branches: Pair<Site<'_>>) -> bool {
    let names = branches.map(|branch| {
        let parts = branch.child(Role::Condition).into_iter().flat_map(Site::subtree);
        let mut names: Vec<_> = parts
            .filter(|part| {
                matches!(
                    part.kind(),
                    Kind::Name | Kind::Select | Kind::Call | Kind::Type | Kind::String | Kind::Char
                )
            })
            .map(Site::text)
            .collect();
        names.sort_unstable();
        names
    });
    let choices = branches.map(|it| it.node);
    let lasts = choices.map(|choice| choice.child(Role::Then).and_then(|it| it.children().last()));
    let has_other_way = || {
        choices.after.child(Role::Else).is_some()
            || lasts.either(|last| last.is_some_and(|it| it.kind().is_jump()))
            || gave_up_branch(Side::After, choices, Role::Then)
    };
    names.before == names.after && swaps_branches(choices) && has_other_way()
}
