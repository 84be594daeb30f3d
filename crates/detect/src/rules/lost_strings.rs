//! Finds the text of a variable among the strings that a member spells out in its other version alone.
//! That needs no link between statements, which a change to their other parts may have prevented.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side};

use crate::body::is_chain;

/// A text no longer than this is a separator or the like.
const SHORT: usize = 2;
/// Among more lost strings than this, a text is not sought inside them.
const MOST_SEARCHED: usize = 50;

pub struct LostStrings<'a> {
    members: Pair<Member<'a>>,
    /// The version that has the variables.
    side: Side,
    by_text: OnceCell<BTreeMap<&'a str, Node<'a>>>,
}

impl<'a> LostStrings<'a> {
    pub fn new(members: Pair<Member<'a>>, side: Side) -> Self {
        LostStrings { members, side, by_text: OnceCell::new() }
    }

    /// The string that is the value of a variable, or that holds it, if `name` joins it to more text.
    pub fn find(&self, variable: Node<'a>, name: Node<'a>) -> Option<Node<'a>> {
        let value = variable.child(Role::Value).filter(|it| it.kind() == Kind::String)?.text();
        let text = Some(value.trim_matches('"')).filter(|text| text.len() > SHORT)?;
        let lost = self.by_text.get_or_init(|| self.collect());
        let is_joined = name.parent().is_some_and(|it| it.kind() == Kind::Template || is_chain(it));
        let mut searched = lost.values().take_while(|_| is_joined && lost.len() <= MOST_SEARCHED);
        lost.get(value).or_else(|| searched.find(|old| old.text().contains(text))).copied()
    }

    fn collect(&self) -> BTreeMap<&'a str, Node<'a>> {
        let strings =
            |side: Side| self.members[side].node.subtree().filter(|it| it.kind() == Kind::String);
        let kept: FxHashSet<_> = strings(self.side).map(Node::text).collect();
        let lost = strings(self.side.other()).filter(|it| !kept.contains(it.text()));
        lost.map(|it| (it.text(), it)).collect()
    }
}
