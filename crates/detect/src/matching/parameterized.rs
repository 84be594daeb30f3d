//! Tells when two methods have one body, but for values that only one of them takes as parameters.

use rustc_hash::FxHashMap;
use unfactor_ir::{Member, Node, Pair, Side};

/// A smaller body has its shape in common with too many others.
const FEWEST_NODES: u32 = 10;

pub(super) fn is_parameterized(methods: Pair<Member<'_>>) -> bool {
    let Some(bodies) = methods.map(Member::body).transpose() else { return false };
    let counts = methods.map(|method| method.parameters().count());
    let takes_more = |side: &Side| counts[*side] > counts[side.other()];
    let side = Side::BOTH.into_iter().find(takes_more);
    let Some(side) = side.filter(|&side| bodies[side].size() >= FEWEST_NODES) else { return false };
    let is_new =
        |it: &Node<'_>| methods[side.other()].parameters().all(|old| old.text() != it.text());
    let mut values = methods[side].parameters().filter(is_new).map(|it| (it, None)).collect();
    fills(bodies[side], bodies[side.other()], &mut values) && values.values().all(Option::is_some)
}

/// Whether `code` is `pattern` with one value, noted by its hash, for each of some parameters.
fn fills<'a>(
    pattern: Node<'a>,
    code: Node<'a>,
    values: &mut FxHashMap<Node<'a>, Option<u64>>,
) -> bool {
    if let Some(value) = pattern.binding().and_then(|parameter| values.get_mut(&parameter)) {
        return *value.get_or_insert(code.content_hash()) == code.content_hash();
    }
    (pattern.kind(), pattern.text()) == (code.kind(), code.text())
        && pattern.children().count() == code.children().count()
        && pattern.children().zip(code.children()).all(|(own, other)| fills(own, other, values))
}
