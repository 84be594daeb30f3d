//! Tells a method's successor from the code that was extracted from it, or inlined into it.
//!
//! If most of a renamed method was extracted, the extracted method is more like it than its
//! successor is. But the successor calls that method, and has kept the declaration and the callers.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side};

use super::calls::DEEPEST;
use super::{Model, Owner};

/// The methods of one version without a counterpart, by their class and a name that they call.
pub struct Callers<'a>(FxHashMap<(Owner<'a>, &'a str), Vec<Member<'a>>>);

impl<'a> Model<'a> {
    pub(super) fn loose_callers(&self, side: Side) -> Callers<'a> {
        let mut callers: FxHashMap<_, Vec<Member<'a>>> = FxHashMap::default();
        let is_method = |it: &Member<'a>| it.kind() == Kind::Method && it.property().is_none();
        for method in self.loose_members(side).filter(is_method) {
            for call in method.node.subtree().filter(|node| node.kind() == Kind::Call) {
                let known = callers.entry((Owner::of(method), call.text())).or_default();
                if known.last() != Some(&method) {
                    known.push(method);
                }
            }
        }
        Callers(callers)
    }

    /// The pair with its method of `side` replaced by the one that alone leads to it, if that is
    /// declared and used more as the other method is.
    pub(super) fn better_caller(
        &self,
        side: Side,
        methods: Pair<Member<'a>>,
        callers: &Callers<'a>,
    ) -> Option<Pair<Member<'a>>> {
        if methods.same(|method| (method.name(), method.parameters().count())) {
            return None;
        }
        let sole_caller = |&callee: &Member<'a>| {
            let all = callers.0.get(&(Owner::of(callee), callee.name()))?.iter().copied();
            let mut free = all.filter(|&it| it != callee && !self.is_linked(side, it));
            free.next().filter(|_| free.next().is_none())
        };
        let rivals = std::iter::successors(Some(methods[side]), sole_caller).take(DEEPEST + 1);
        let pairs = rivals.map(|rival| Pair::oriented(side, rival, methods[side.other()]));
        let best = pairs.min_by_key(|&pair| std::cmp::Reverse(self.continuity(pair)))?;
        (best != methods).then_some(best)
    }

    /// How far two methods are the same to their users.
    fn continuity(&self, methods: Pair<Member<'a>>) -> usize {
        let annotations = methods.map(|it| it.node.children_in(Role::Annotation).map(Node::text));
        let agreements = [
            (2, methods.same(Member::name)),
            (1, methods.same(|method| method.node.visibility())),
            (1, annotations.before.eq(annotations.after)),
            (1, self.reference_count(methods) > 0),
        ];
        agreements.into_iter().filter_map(|(weight, holds)| holds.then_some(weight)).sum()
    }
}
