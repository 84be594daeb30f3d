//! Finds the methods that were renamed although their signature is still there, because other code
//! took it over. Equal signatures mislead there, so this comes before they are linked.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Member, Node, Pair, Side, hash_text, mix};

use super::owners::{lone_pairs, signature_key};

/// Among the changed members of a class, each such method with the new one that has its very body.
pub fn find<'a>(members: &Pair<Vec<Member<'a>>>) -> Vec<Pair<Member<'a>>> {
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
        // One that calls the new method had it extracted.
        let stands_alone = |usurper: &Member<'a>| {
            usurper
                .body()
                .is_some_and(|body| body.subtree().all(|node| node.text() != pair.after.name()))
        };
        !pair.same(Member::name)
            && usurper.is_some_and(stands_alone)
            && !signatures.before.contains_key(&signature_key(pair.after))
    };
    lone_pairs(copies.values()).into_iter().filter(is_displaced).collect()
}

/// A hash of a method's parameter types and body, unless that is empty.
fn nameless_key(method: Member<'_>) -> Option<u64> {
    let body = method.body().filter(|body| body.size() > 1)?;
    let types = method.parameters().filter_map(Node::type_text).map(hash_text);
    Some(types.fold(body.content_hash(), mix))
}
