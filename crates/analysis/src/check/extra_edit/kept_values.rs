//! Values that are kept in a field or variable on purpose.

use unfactor_detect::RefactoringType;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::check::code::hash_of_part;
use crate::check::evaluation_count;
use crate::check::inquiry::Inquiry;

pub(super) fn are_meant(inquiry: &Inquiry<'_, '_>) -> bool {
    inquiry
        .exchanges()
        .any(|values| is_aliased(inquiry, values) || is_stored_first(inquiry, values))
        || is_kept_in_field(inquiry)
        || evaluation_count::are_all_harmless(inquiry)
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
        let value = hash_of_part(store.node, Role::Right);
        (store.kind(), store.text()) == (Kind::Assign, "=")
            && store.span().end <= values.after.span().start
            && value == Some(values.before.node.content_hash())
            && store.child(Role::Left).and_then(field) == Some(read)
    })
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
