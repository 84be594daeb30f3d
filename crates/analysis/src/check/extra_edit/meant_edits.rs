//! The edits that nobody makes by a slip, such as putting code in another idiom.

use unfactor_flow::written_operand;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, lists};
use unfactor_resolve::Site;

use super::{kept_values, served_edits, turned_tests};
use crate::check::code::hash_of_part;
use crate::check::inquiry::Inquiry;

pub(super) fn is_meant(inquiry: &Inquiry<'_, '_>) -> bool {
    inquiry.exchanges().any(|sites| {
        is_other_construct(inquiry, sites)
            || is_respelled(sites)
            || is_reindented(sites)
            || names_own_class(sites)
            || is_initialised_otherwise(sites)
            || is_turned(sites)
            || is_no_longer_forced(sites)
            || is_left_to_callers(inquiry, sites)
    }) || is_rechained(inquiry)
        || gains_loop(inquiry)
        || turned_tests::are_meant(inquiry)
        || kept_values::are_meant(inquiry)
        || served_edits::are_meant(inquiry)
        || tests_what_it_cast(inquiry)
        || !inquiry.comparison.members.same(gives_nothing)
}

/// Whether a branch became a call of a helper, a loop a lambda, or the like.
fn is_other_construct<'a>(inquiry: &Inquiry<'_, 'a>, sites: Pair<Site<'a>>) -> bool {
    let is_idiom = |side: Side| match sites[side].kind() {
        Kind::Call => {
            sites[side].child(Role::Argument).is_some()
                && inquiry.code(side.other()).all(|other| other.text() != sites[side].text())
        }
        Kind::Lambda | Kind::MethodReference | Kind::Template | Kind::Opaque => true,
        kind => kind.is_loop(),
    };
    !sites.same(Site::kind) && Side::BOTH.into_iter().any(is_idiom)
}

/// Whether the same items stand in other brackets, or the same word is another sort of thing, as in
/// `Count()` and `Count`, or in `"a"` and `'a'` as an argument.
fn is_respelled(sites: Pair<Site<'_>>) -> bool {
    let items =
        |list: Site<'_>| list.node.children().map(|it| it.content_hash()).collect::<Vec<_>>();
    if sites.both(|site| site.kind() == Kind::List) {
        return sites.same(items);
    }
    if sites.both(|site| site.kind() == Kind::Number) {
        return sites.same(|site| site.text().trim_end_matches(['l', 'L']))
            && sites.after.node.role() == Role::Argument;
    }
    let is_word = |site: Site<'_>| match site.kind() {
        Kind::Call | Kind::Select => site.child(Role::Argument).is_none(),
        Kind::String | Kind::Char => site.node.role() == Role::Argument,
        _ => false,
    };
    sites.both(is_word)
        && !sites.same(Site::kind)
        && sites.same(|site| site.text().trim_matches(['"', '\'']))
}

/// Whether the lines of a template were only indented otherwise, where a call may trim them.
fn is_reindented(pieces: Pair<Site<'_>>) -> bool {
    let is_trimmed = |piece: Site<'_>| {
        piece
            .parent()
            .is_some_and(|it| it.kind() == Kind::Template && it.node.role() == Role::Receiver)
    };
    pieces.both(|piece| piece.kind() == Kind::String && is_trimmed(piece))
        && pieces.same(|piece| piece.source().lines().map(str::trim_start).collect::<Vec<_>>())
}

/// Whether extracted code has a loop that the old code had not, as one over its arguments.
fn gains_loop(inquiry: &Inquiry<'_, '_>) -> bool {
    let loops = Pair::from_fn(|side| inquiry.code(side).filter(|it| it.kind().is_loop()).count());
    inquiry.comparison.inlined.before.is_empty() && loops.after > loops.before
}

/// Whether a cast gave way to a test of the same type.
fn tests_what_it_cast(inquiry: &Inquiry<'_, '_>) -> bool {
    let naming = |side: Side, kind: Kind| {
        let of_kind = inquiry.code(side).filter(move |site| site.kind() == kind);
        of_kind.flat_map(|site| site.node.subtree()).filter(|part| part.kind() == Kind::Type)
    };
    naming(Side::Before, Kind::Cast).any(|cast| {
        let has = |side: Side, kind: Kind| naming(side, kind).any(|it| it.text() == cast.text());
        !has(Side::After, Kind::Cast)
            && has(Side::After, Kind::TypeTest)
            && !has(Side::Before, Kind::TypeTest)
    })
}

fn gives_nothing(member: Member<'_>) -> bool {
    member.node.type_text() == Some(member.file().profile().void_type)
}

/// Whether moved code names its new class where it named its old one, as a logger does.
fn names_own_class(sites: Pair<Site<'_>>) -> bool {
    let around = sites.map(|site| site.source().split_once(site.class().name()));
    !sites.same(|site| site.class().name())
        && around.transpose().is_some_and(|it| it.before == it.after)
}

/// Whether a value that was asserted not to be null is now taken from a local, which a test narrows.
fn is_no_longer_forced(sites: Pair<Site<'_>>) -> bool {
    let forced = sites.before.child(Role::Operand).filter(|_| sites.before.kind() == Kind::Postfix);
    sites.before.library().narrows_tested
        && written_operand(sites.before.node).is_none()
        && forced.is_some_and(|it| it.node.content_hash() == sites.after.node.content_hash())
}

/// Whether only one of two creations has an initialiser.
fn is_initialised_otherwise(sites: Pair<Site<'_>>) -> bool {
    sites.both(|site| site.kind() == Kind::New)
        && !sites.same(|site| site.child(Role::Value).is_some())
}

/// Whether the two sides of a test of equality changed places, which matters only to a null.
fn is_turned(calls: Pair<Site<'_>>) -> bool {
    let is_equality = |call: Site<'_>| {
        call.kind() == Kind::Call && lists(call.library().symmetric_calls, call.text())
    };
    let part = |call: Site<'_>, role: Role| hash_of_part(call.node, role);
    calls.both(is_equality)
        && calls.same(Site::text)
        && part(calls.before, Role::Receiver) == part(calls.after, Role::Argument)
        && part(calls.before, Role::Argument) == part(calls.after, Role::Receiver)
}

/// Whether a literal became a parameter of a method that only others call, as a test runner does.
fn is_left_to_callers<'a>(inquiry: &Inquiry<'_, 'a>, values: Pair<Site<'a>>) -> bool {
    values.before.kind().is_literal()
        && values.after.kind() == Kind::Parameter
        && inquiry.code(Side::Before).all(|old| old.text() != values.after.text())
        && inquiry
            .resolver(Side::After)
            .usages(values.after.member)
            .is_some_and(|all| all.is_empty())
}

/// Whether a lambda went to another function in a chain of another length, as it does between
/// `filter(f).first()` and `first(f)`, or became a reference to a method.
fn is_rechained<'a>(inquiry: &Inquiry<'_, 'a>) -> bool {
    let callbacks = Pair::from_fn(|side| {
        let is_callback = |it: &Site<'_>| matches!(it.kind(), Kind::Lambda | Kind::MethodReference);
        let with_call = |it: Site<'a>| Some((it.node, it.node.parent()?));
        inquiry.code(side).filter(is_callback).filter_map(with_call).collect::<Vec<_>>()
    });
    let later_calls = |call: Node<'_>| {
        let links = std::iter::once(call).chain(call.ancestors());
        links.take_while(|link| link.role() == Role::Receiver).count()
    };
    callbacks.as_ref().same(Vec::len)
        && callbacks.before.iter().zip(&callbacks.after).any(|(old, new)| {
            let (given, calls) = (Pair::new(old.0, new.0), Pair::new(old.1, new.1));
            !given.same(Node::kind)
                || given.same(Node::content_hash)
                    && !calls.same(Node::text)
                    && !calls.same(later_calls)
        })
}
