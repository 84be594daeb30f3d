//! The edits that nobody makes by a slip, such as putting code in another idiom.

use unfactor_detect::RefactoringType;
use unfactor_flow::{Cause, written_operand};
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, Sizes, lists};
use unfactor_resolve::Site;

use crate::check::code::{denies_in_words, swaps_branches};
use crate::check::evaluation_count;
use crate::check::inquiry::Inquiry;

pub(super) fn is_meant(inquiry: &Inquiry<'_, '_>) -> bool {
    let mut exchanges = inquiry.certain().filter_map(|difference| difference.sites.transpose());
    exchanges.any(|sites| {
        is_other_construct(inquiry, sites)
            || is_respelled(sites)
            || is_reindented(sites)
            || names_own_class(sites)
            || is_initialised_otherwise(sites)
            || is_turned(sites)
            || is_no_longer_forced(sites)
            || is_opposite_query(inquiry, sites)
            || is_aliased(inquiry, sites)
            || is_stored_first(inquiry, sites)
            || is_left_to_callers(inquiry, sites)
    }) || is_rechained(inquiry)
        || is_kept_in_field(inquiry)
        || is_inverted_in_words(inquiry)
        || gains_loop(inquiry)
        || evaluation_count::are_all_harmless(inquiry)
        || follows_turned_method(inquiry)
        || turns_parameter(inquiry)
        || tests_what_it_cast(inquiry)
        || !inquiry.comparison.members.same(gives_nothing)
}

/// Whether a test turned round along with the name and the body of the method that it calls.
fn follows_turned_method(inquiry: &Inquiry<'_, '_>) -> bool {
    let mut tests = inquiry.caused_by(Cause::Negation).filter_map(|it| it.sites.transpose());
    tests.any(|tests| {
        let callee = inquiry.resolver(Side::After).resolve(tests.after).target.member();
        let mut bodies =
            callee.into_iter().flat_map(|it| inquiry.case.residue.comparisons_of(Side::After, it));
        !tests.same(Site::text) && bodies.any(|body| !body.differences.is_empty())
    })
}

/// Whether a parameter got the opposite name and meaning, and each call was edited too.
fn turns_parameter(inquiry: &Inquiry<'_, '_>) -> bool {
    let mut tests = inquiry.caused_by(Cause::Negation).filter_map(|it| it.sites.transpose());
    let is_edited = |call: &Site<'_>| {
        let mut hosts = inquiry.case.residue.comparisons_of(Side::After, call.member);
        hosts.any(|host| !host.differences.is_empty())
    };
    let calls = || inquiry.resolver(Side::After).usages(inquiry.comparison.members.after);
    tests.any(|it| it.both(|test| test.kind() == Kind::Parameter) && !it.same(Site::text))
        && calls().is_some_and(|calls| calls.iter().all(is_edited))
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
    let part = |call: Site<'_>, role: Role| call.child(role).map(|it| it.node.content_hash());
    calls.both(is_equality)
        && calls.same(Site::text)
        && part(calls.before, Role::Receiver) == part(calls.after, Role::Argument)
        && part(calls.before, Role::Argument) == part(calls.after, Role::Receiver)
}

fn is_inverted_in_words(inquiry: &Inquiry<'_, '_>) -> bool {
    inquiry.replaced(RefactoringType::InvertCondition).any(|choices| {
        let choices = choices.map(|it| it.node);
        let tests = choices.map(|it| it.child(Role::Condition)).transpose();
        tests.is_some_and(denies_in_words) && swaps_branches(choices)
    })
}

/// Whether branches changed places, and their test asks the opposite in other words.
fn is_opposite_query<'a>(inquiry: &Inquiry<'_, 'a>, tests: Pair<Site<'a>>) -> bool {
    let Sizes { counts, empty, filled, .. } = tests.after.library().sizes;
    let asks_size = |test: Site<'a>| {
        let query = test.child(Role::Left).unwrap_or(test);
        [counts, empty, filled].iter().any(|names| lists(names, query.text()))
    };
    let denies = |side: Side| {
        let (one, other) = (tests[side].text(), tests[side.other()].text());
        one != other && one.replacen("Not", "", 1) == other
    };
    let operands =
        |call: Site<'a>| call.node.children().map(Node::content_hash).collect::<Vec<_>>();
    let mut inverted = inquiry.replaced(RefactoringType::InvertCondition);
    inverted.any(|choices| {
        choices.after.node.contains(tests.after.node) && swaps_branches(choices.map(|it| it.node))
    }) && (tests.both(asks_size) || tests.same(operands) && Side::BOTH.into_iter().any(denies))
}

/// Whether an argument or a part of an initialiser is now a new field, which is made as it used to be.
fn is_aliased<'a>(inquiry: &Inquiry<'_, 'a>, values: Pair<Site<'a>>) -> bool {
    let source = inquiry.resolver(Side::After).resolve(values.after).target.member();
    let made = source.and_then(|source| source.node.child(Role::Value));
    let is_lent = |value: Site<'a>| {
        value.node.role() == Role::Argument
            || value.member.kind() == Kind::Field && !value.is_in_function()
    };
    values.both(is_lent)
        && made.is_some_and(|made| is_same_value(Pair::new(values.before.node, made)))
        && source.is_some_and(|it| inquiry.case.versions.counterpart(Side::After, it).is_none())
}

/// Whether two expressions are the same, but that a creation may leave its type to its place.
fn is_same_value(code: Pair<Node<'_>>) -> bool {
    let parts = |it: Node<'_>| {
        let untyped = it.children().filter(|part| part.role() != Role::Type);
        untyped.map(Node::content_hash).collect::<Vec<_>>()
    };
    let is_untyped =
        code.both(|it| it.kind() == Kind::New) && code.either(|it| it.type_text().is_none());
    code.same(Node::content_hash) || is_untyped && code.same(parts)
}

/// Whether all that differs is code which the other version has as the initialiser of a field.
fn is_kept_in_field<'a>(inquiry: &Inquiry<'_, 'a>) -> bool {
    // A call that is given nothing has only state to go by.
    let is_lasting = |part: Site<'a>| {
        let is_given = |it: Site<'a>| !inquiry.resolver(Side::Before).names_class(it);
        evaluation_count::is_steady(inquiry, part)
            && (part.kind() != Kind::Call || part.children().any(is_given))
    };
    let kinds = Pair::new(RefactoringType::ExtractAttribute, RefactoringType::InlineAttribute);
    Side::BOTH.into_iter().any(|side| {
        let is_initialiser = |code: &Pair<Site<'a>>| {
            let field = inquiry.resolver(side.other()).resolve(code[side.other()]).target.member();
            field.and_then(|it| Site::of(it).child(Role::Value)).is_some_and(|value| {
                let values = Pair::oriented(side, code[side], value);
                is_same_value(values.map(|it| it.node)) && values.before.subtree().all(is_lasting)
            })
        };
        let values: Vec<_> = inquiry.replaced(kinds[side]).filter(is_initialiser).collect();
        let is_in_value = |site: Site<'_>| {
            let around = std::iter::once(site.node).chain(site.node.ancestors());
            around
                .map(Node::content_hash)
                .any(|hash| values.iter().any(|it| it[side].node.content_hash() == hash))
        };
        inquiry.certain().all(|it| it.sites[side].is_some_and(is_in_value))
    })
}

/// Whether a value is now put in a new field, from which later code of the member takes it.
fn is_stored_first<'a>(inquiry: &Inquiry<'_, 'a>, values: Pair<Site<'a>>) -> bool {
    let field = |name: Site<'a>| inquiry.resolver(Side::After).resolve(name).target.member();
    let is_new = |it: &Member<'a>| inquiry.case.versions.counterpart(Side::After, *it).is_none();
    let Some(read) = field(values.after).filter(is_new) else { return false };
    inquiry.code(Side::After).any(|store| {
        let value = store.child(Role::Right).map(|it| it.node.content_hash());
        (store.kind(), store.text()) == (Kind::Assign, "=")
            && store.span().end <= values.after.span().start
            && value == Some(values.before.node.content_hash())
            && store.child(Role::Left).and_then(field) == Some(read)
    })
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
