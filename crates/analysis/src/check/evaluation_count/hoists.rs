//! Tells when a new variable or parameter only spares the work of computing a value in its old places.

use unfactor_detect::RefactoringType::ExtractVariable;
use unfactor_flow::{Cause, Difference, is_assigned, is_unused};
use unfactor_ir::{Flags, Kind, Node, Pair, Role, Side, Traits, only};
use unfactor_resolve::{Site, bind_arguments};

use super::answers::{is_clock, is_steady, may_differ};
use super::objects::is_creation;
use crate::check::code::sets_member;
use crate::check::inquiry::{Inquiry, places};

struct Hoist<'a> {
    /// The local, or the parameter of an extracted method.
    holder: Site<'a>,
    value: Site<'a>,
    /// Where the version before has that value.
    copies: Vec<Site<'a>>,
}

/// Whether all that surely differs is how often such values are computed.
pub(in crate::check) fn are_all_harmless<'a>(inquiry: &Inquiry<'_, 'a>) -> bool {
    let mut spared: Vec<Site<'a>> = Vec::new();
    for (holder, value) in held_values(inquiry) {
        let is_copy = |it: &Site<'a>| it.node.content_hash() == value.node.content_hash();
        let hoist =
            Hoist { holder, value, copies: inquiry.code(Side::Before).filter(is_copy).collect() };
        if is_harmless(inquiry, &hoist) {
            let uses = holder.node.uses().map(|it| holder.at(it));
            spared.extend(hoist.copies.into_iter().chain([value, holder]).chain(uses));
        }
    }
    let is_spared = |site: Site<'a>| spared.iter().any(|it| it.node.contains(site.node));
    let is_of_count = |it: &Difference<'a>| {
        !matches!(
            it.cause,
            Cause::Order | Cause::Unguarded | Cause::Binding | Cause::Overload | Cause::Type
        )
    };
    inquiry.certain().all(|it| is_of_count(it) && it.sites.both(|site| site.is_none_or(is_spared)))
}

fn held_values<'a>(inquiry: &Inquiry<'_, 'a>) -> Vec<(Site<'a>, Site<'a>)> {
    let extracted = inquiry.refactorings().filter(|it| it.kind == ExtractVariable);
    let locals =
        extracted.filter_map(|it| places(it, Side::After).find(|it| it.kind() == Kind::Local));
    let passed = inquiry.calls_of_inlined(Side::After).into_iter().flat_map(|(call, method)| {
        bind_arguments(call.node, method).into_iter().flatten().filter_map(move |slot| {
            let value = only(slot.values.into_iter())?.passed_value();
            Some((Site::new(method, slot.parameter), call.at(value)))
        })
    });
    let held = locals.filter_map(|it| Some((it, it.child(Role::Value)?))).chain(passed);
    held.filter(|(_, value)| value.node.size() > 1 || value.kind() == Kind::Call).collect()
}

fn is_harmless<'a>(inquiry: &Inquiry<'_, 'a>, hoist: &Hoist<'a>) -> bool {
    let Hoist { holder, value, copies } = hoist;
    let Some(&first) = copies.first() else { return false };
    let depth = repeaters(*value).count();
    let left = || {
        let left_by = move |copy: Site<'a>| {
            repeaters(copy).take(repeaters(copy).count().saturating_sub(depth))
        };
        copies.iter().copied().flat_map(left_by)
    };
    let walks = |it: Site<'a>| it.kind() == Kind::ForEach || is_run_for_each(inquiry, it);
    // Any other lambda may run later, elsewhere or never.
    let runs_here = |it: Site<'a>| it.kind().is_loop() || walks(it) || value.member.is_test();
    let traits = inquiry.resolver(Side::Before).likely_traits(first);
    let is_walked_once = traits.is_some_and(|it| it.contains(Traits::LAZY | Traits::FRESH));
    let may_stand_still = |part: Site<'a>| match is_clock(part) {
        true => copies.len() == 1 && left().all(walks),
        false => is_steady(inquiry, part),
    };
    let is_repeated = copies.len() > 1 || left().next().is_some();
    let is_changed = || holder.node.uses().any(|it| needs_its_own(inquiry, holder.at(it)));
    (is_repeated || is_plain_data(first))
        && left().all(runs_here)
        && !copies.iter().any(|it| ends_a_loop(*it))
        && !passes_test_of_operand(Pair::new(first, *value))
        && !is_walked_once
        && first.subtree().all(may_stand_still)
        && (is_clock(first) || !copies.last().is_some_and(|it| may_change_operand(inquiry, *it)))
        && !(is_repeated && is_made(inquiry, first) && is_changed())
}

/// Whether a value only gathers parts of objects for a call or a text, and so may be computed in vain.
fn is_plain_data(value: Site<'_>) -> bool {
    let only_asks = |part: Site<'_>| {
        part.kind() != Kind::Call
            || is_creation(part)
            || part.child(Role::Argument).is_none() && part.child(Role::Receiver).is_some()
    };
    let is_handed_on = value.node.role() == Role::Argument
        || value.parent().is_some_and(|it| it.kind() == Kind::Template || it.text() == "+");
    is_handed_on && value.subtree().all(only_asks)
}

/// Whether the old code ahead of a value assigns what that names, sets something on it, or writes what it reads.
fn may_change_operand<'a>(inquiry: &Inquiry<'_, 'a>, value: Site<'a>) -> bool {
    let versions = inquiry.case.versions;
    let reads = versions.effects_in(Side::Before, value).reads;
    let operands = names_in(value);
    let is_operand = |it: Site<'a>| it.kind() == Kind::Name && operands.contains(&it.text());
    let end = repeaters(value).last().unwrap_or(value).node.ids().end;
    let runs_first = |code: &Site<'a>| code.member != value.member || code.node.id() < end;
    inquiry.code(Side::Before).filter(runs_first).any(|code| {
        let is_on_operand = code.child(Role::Receiver).is_some_and(is_operand);
        let is_order =
            code.kind() == Kind::Call && (is_unused(code.node) || may_differ(inquiry, code));
        let takes_value =
            || code.node.subtree().any(|it| it.content_hash() == value.node.content_hash());
        (is_operand(code) || is_on_operand) && is_assigned(code.node)
            || is_on_operand && is_order && !takes_value()
            || versions.own_effects(Side::Before, code).writes.iter().any(|it| reads.contains(it))
    })
}

fn ends_a_loop(code: Site<'_>) -> bool {
    let mut around = code.node.ancestors().chain([code.node]);
    around.any(|it| {
        it.role() == Role::Condition && it.parent().is_some_and(|it| it.kind() == Kind::While)
    })
}

/// Whether something that a value names was tested ahead of it more often than it now is.
fn passes_test_of_operand(values: Pair<Site<'_>>) -> bool {
    let operands = names_in(values.before);
    let is_test = |it: Node<'_>| {
        it.role() == Role::Condition
            || it.has(Flags::NULL_SAFE)
            || matches!(it.text(), "&&" | "||" | "?:" | "??")
    };
    let tests = values.map(|value| {
        let earlier = value.member.node.subtree().take_while(|it| *it != value.node);
        let names = earlier.filter(|it| it.kind() == Kind::Name && operands.contains(&it.text()));
        names.filter(|name| name.ancestors().chain([*name]).any(is_test)).count()
    });
    tests.before > tests.after
}

fn names_in(value: Site<'_>) -> Vec<&str> {
    value.node.subtree().filter(|it| it.kind() == Kind::Name).map(Node::text).collect()
}

/// The loops and lambdas around some code, innermost first.
fn repeaters(code: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    code.ancestors().filter(|it| it.kind().is_loop() || it.kind() == Kind::Lambda)
}

fn is_run_for_each<'a>(inquiry: &Inquiry<'_, 'a>, lambda: Site<'a>) -> bool {
    let call = lambda.parent().filter(|_| lambda.kind() == Kind::Lambda);
    let traits = call.and_then(|it| inquiry.resolver(Side::Before).likely_traits(it));
    traits.is_some_and(|it| it.contains(Traits::EACH))
}

fn is_made<'a>(inquiry: &Inquiry<'_, 'a>, value: Site<'a>) -> bool {
    is_creation(value) || inquiry.case.versions.own_effects(Side::Before, value).allocates
}

/// Whether a use changes an object or keeps it, or hands it to code of the project that may.
fn needs_its_own<'a>(inquiry: &Inquiry<'_, 'a>, name: Site<'a>) -> bool {
    let Some(user) = name.parent() else { return false };
    let versions = inquiry.case.versions;
    let writes = || !versions.own_effects(Side::After, user).writes.is_empty();
    let is_empty = |it: Node<'a>| {
        it.child(Role::Value).is_some_and(|it| it.children().all(|it| it.role() == Role::Type))
    };
    match name.node.role() {
        Role::Receiver => sets_member(user.node) || writes(),
        // What is made empty is there to be filled.
        Role::Argument => {
            is_creation(user) || writes() || name.node.binding().is_some_and(is_empty)
        }
        _ => matches!(
            user.kind(),
            Kind::Assign | Kind::Local | Kind::NamedArgument | Kind::List | Kind::Conditional
        ),
    }
}
