//! Tells a method's successor from the code that was extracted from it, or inlined into it.
//!
//! If most of a renamed method was extracted, the extracted method is more like it than its
//! successor is. But the successor calls that method, and has kept the declaration and the callers.

use rustc_hash::FxHashMap;
use unfactor_ir::{Class, Flags, Kind, Member, Node, Pair, Role, Side, only};

use super::Model;
use super::calls::DEEPEST;

/// For each class that was asked about, its methods without a counterpart by the names they call.
#[derive(Default)]
pub struct Callers<'a>(FxHashMap<Class<'a>, FxHashMap<&'a str, Vec<Member<'a>>>>);

impl<'a> Model<'a> {
    /// The only method of its class that calls `callee` and has no counterpart.
    fn sole_caller(
        &self,
        side: Side,
        callee: Member<'a>,
        known: &mut Callers<'a>,
    ) -> Option<Member<'a>> {
        let callers = known.0.entry(callee.class).or_insert_with(|| {
            let mut callers: FxHashMap<_, Vec<Member<'a>>> = FxHashMap::default();
            let is_method = |it: &Member<'a>| it.kind() == Kind::Method && it.property().is_none();
            let methods = self.differing_members(side, callee.class).filter(is_method);
            for method in methods.filter(|it| !self.is_linked(side, *it)) {
                for call in method.node.subtree().filter(|node| node.kind() == Kind::Call) {
                    callers.entry(call.text()).or_default().push(method);
                }
            }
            callers.values_mut().for_each(Vec::dedup);
            callers
        });
        let free = callers
            .get(callee.name())?
            .iter()
            .copied()
            .filter(|it| *it != callee && !self.is_linked(side, *it));
        // Where an overload calls it, the others may well be calling that one.
        only(free.clone()).or_else(|| only(free.filter(|it| it.name() == callee.name())))
    }

    /// The pair with its method of `side` replaced by the one that alone leads to it, if that is
    /// declared and used more as the other method is.
    pub(super) fn better_caller(
        &self,
        side: Side,
        methods: Pair<Member<'a>>,
        callers: &mut Callers<'a>,
    ) -> Option<Pair<Member<'a>>> {
        let is_hidden = |method: Member<'a>| method.node.is_private();
        let is_evident = methods.same(|method| (method.name(), method.parameters().count()))
            && (is_hidden(methods[side.other()]) || !is_hidden(methods[side]));
        if is_evident || methods[side].inner_class().is_some() {
            return None;
        }
        let sole_caller = |&callee: &Member<'a>| self.sole_caller(side, callee, callers);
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
            (1, takes_same_calls(methods)),
        ];
        agreements.into_iter().filter_map(|(weight, holds)| holds.then_some(weight)).sum()
    }
}

/// Whether two namesakes differ only in parameters that a call may leave out.
fn takes_same_calls(methods: Pair<Member<'_>>) -> bool {
    let needed = methods.map(|method| {
        let is_needed = |it: &Node<'_>| !it.has(Flags::VARIADIC) && it.child(Role::Value).is_none();
        method.parameters().filter(is_needed).map(Node::type_text)
    });
    methods.same(Member::name) && needed.before.eq(needed.after)
}
