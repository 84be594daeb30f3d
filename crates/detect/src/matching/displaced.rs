//! Finds the members that were renamed although their name or signature is still there, because other
//! code took it over. Equal signatures mislead there, so this comes before they are linked.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Kind, Member, Node, Pair, Side, hash_text, mix};

use super::calls::DEEPEST;
use super::hierarchy::ClassIndex;
use super::owners::{lone_pairs, signature_key};
use crate::false_namesakes;

/// Among the changed members of a class, each such method with the new one that has its very body,
/// or is abstract as it was.
pub fn find<'a>(members: &Pair<Vec<Member<'a>>>, old: &ClassIndex<'a>) -> Vec<Pair<Member<'a>>> {
    let mut signatures: Pair<FxHashMap<Option<u64>, Member<'a>>> = Pair::default();
    let mut copies: FxHashMap<u64, Pair<Vec<Member<'a>>>> = FxHashMap::default();
    for side in Side::BOTH {
        for &method in members[side].iter().filter(|member| member.kind() == Kind::Method) {
            signatures[side].insert(signature_key(method), method);
            if let Some(key) = nameless_key(method) {
                copies.entry(key).or_default()[side].push(method);
            }
        }
    }
    let is_displaced = |pair: &Pair<Member<'a>>| {
        let usurper = signatures.after.get(&signature_key(pair.before));
        // Code that calls the new method had it extracted, unless that is a step left to subclasses.
        let has_own_code = |usurper: &Member<'a>| {
            let calls = leads_to(*usurper, pair.after, &members.after);
            usurper.body().is_some_and(|body| body.size() > 1)
                && calls == pair.after.body().is_none()
        };
        !pair.same(Member::name)
            && usurper.is_some_and(has_own_code)
            && !signatures.before.contains_key(&signature_key(pair.after))
            && !usurper.is_some_and(|&it| pair.before.body().is_none() && is_pulled_up(it, old))
    };
    lone_pairs(copies.values()).into_iter().filter(is_displaced).collect()
}

/// Among the changed members of one kind, those whose name went to one of another type, and those
/// that took such a name.
pub fn by_type<'a>(members: &Pair<Vec<Member<'a>>>, kind: Kind) -> Vec<Pair<Member<'a>>> {
    let is_declared = |it: &Member<'a>| it.kind() == kind && it.property().is_none();
    let lists = members.as_ref().map(|all| all.iter().copied().filter(is_declared).collect());
    let types = |member: Member<'a>| {
        let types = std::iter::once(member.node).chain(member.parameters()).map(Node::type_text);
        types.map(|it| hash_text(it.unwrap_or_default())).fold(0, mix)
    };
    false_namesakes::untangle(lists.as_ref().map(Vec::as_slice), |it| (it.name(), types(it)))
}

/// Whether a method has statements that its overrides had. Those are then its forerunners, and what
/// is left of them in the subclasses was extracted.
fn is_pulled_up<'a>(method: Member<'a>, old: &ClassIndex<'a>) -> bool {
    let statements =
        |it: Member<'a>| it.body().into_iter().flat_map(Node::children).map(Node::content_hash);
    let is_heir = |class: &Class<'a>| class.names_supertype(method.class.name());
    let overrides = old.all().filter(is_heir).flat_map(|heir| heir.members_named(method.name()));
    let theirs: FxHashSet<u64> = overrides.flat_map(statements).collect();
    statements(method).any(|statement| theirs.contains(&statement))
}

/// Whether a method names another, itself or through some of the `changed` ones.
fn leads_to<'a>(caller: Member<'a>, callee: Member<'a>, changed: &[Member<'a>]) -> bool {
    let (mut named, mut reached) = (FxHashSet::default(), vec![caller]);
    for _ in 0..DEEPEST {
        let code = reached.iter().filter_map(|method| method.body()).flat_map(Node::subtree);
        named.extend(code.map(Node::text));
        reached = changed.iter().copied().filter(|it| named.contains(it.name())).collect();
    }
    named.contains(callee.declaration().name())
}

/// A hash of a method's parameter types and body, unless that is empty; without one, of its types.
fn nameless_key(method: Member<'_>) -> Option<u64> {
    let rest = match method.body() {
        Some(body) => (body.size() > 1).then(|| body.content_hash())?,
        None => hash_text(method.node.type_text().unwrap_or_default()),
    };
    let types = method.parameters().filter_map(Node::type_text).map(hash_text);
    Some(types.fold(rest, mix))
}
