//! Marks what each branch changed: expression by expression, deletions included.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Member, MemberLink, Node, Pair, Role, Side, hash_text, mix};
use unfactor_resolve::Site;

use super::Branch;
use super::versions::Versions;

/// One statement that a branch added, changed or deleted.
#[derive(Debug)]
pub struct Edit<'a> {
    pub branch: Branch,
    /// The member of the merged version that has it, or had it.
    pub member: Member<'a>,
    /// The statement without the branch, and in the merged version.
    pub statement: Pair<Option<Site<'a>>>,
    /// On each side, the nodes of the statement that the other side does not have as they are.
    pub changed: Pair<Vec<Node<'a>>>,
    /// The statement itself or, for a deletion, the one that it came after or was first in.
    pub anchor: Anchor<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Anchor<'a> {
    At(Node<'a>),
    After(Node<'a>),
    /// A block, or the member itself.
    FirstIn(Node<'a>),
}

impl<'a> Edit<'a> {
    /// Where it is shown in the merged version.
    pub fn site(&self) -> Site<'a> {
        let (Anchor::At(node) | Anchor::After(node) | Anchor::FirstIn(node)) = self.anchor;
        Site::new(self.member, node)
    }

    pub fn is_deletion(&self) -> bool {
        self.statement.after.is_none()
    }

    /// Whether a node of the merged version is changed itself, rather than only some part of it.
    pub fn is_innermost(&self, node: Node<'a>) -> bool {
        let below = |other: &Node<'a>| *other != node && node.contains(*other);
        self.changed.after.contains(&node) && !self.changed.after.iter().any(below)
    }

    /// Whether a call or creation in the merged version names something that the statement did not.
    pub fn has_new_callee(&self, call: Node<'a>) -> bool {
        let callee = |node: Node<'a>| (node.kind(), node.text(), node.type_text());
        self.changed.before.iter().all(|&old| callee(old) != callee(call))
    }
}

pub fn find<'a>(versions: &Versions<'a>) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for branch in Branch::BOTH {
        let links = versions.matching(branch).members().iter();
        let differing =
            links.filter(|link| !link.members.same(|member| member.node.content_hash()));
        // The members of anonymous classes and properties are covered by the member around them.
        for link in differing.filter(|link| link.members.after.node.ancestors().count() == 1) {
            edits.extend(in_member(branch, link).filter(|edit| !is_reversal(versions, edit)));
        }
    }
    drop_shared(&mut edits);
    edits
}

/// Whether a node is a statement of its own: what is linked, added and deleted as a whole.
pub fn is_statement(node: Node<'_>) -> bool {
    let is_initializer =
        node.role() == Role::Value && node.parent().is_some_and(|parent| parent.kind().is_field());
    (matches!(node.role(), Role::Statement | Role::Case | Role::Catch)
        && node.kind() != Kind::Block)
        || is_initializer
}

/// The nodes of a statement without those of the statements in it, and without what cannot run.
pub fn head<'a>(statement: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    statement.subtree_without(is_apart)
}

pub fn is_apart(node: Node<'_>) -> bool {
    is_statement(node)
        || matches!(node.kind(), Kind::Block | Kind::Class)
        || matches!(node.role(), Role::Annotation | Role::Modifier)
}

fn in_member<'a>(branch: Branch, link: &MemberLink<'a>) -> impl Iterator<Item = Edit<'a>> {
    let members = link.members;
    let initializers = members.map(|member| member.node.child(Role::Value)).transpose();
    let linked = link.statements.iter().chain(&initializers).filter(|pair| pair.both(is_statement));
    let partner: FxHashMap<Node<'a>, Node<'a>> =
        linked.flat_map(|pair| [(pair.before, pair.after), (pair.after, pair.before)]).collect();
    let statements = members.map(|member| member.node.subtree().filter(|node| is_statement(*node)));
    let kept = statements.after.map(|node| Pair::new(partner.get(&node).copied(), Some(node)));
    let deleted = statements
        .before
        .filter(|node| !partner.contains_key(node))
        .map(|node| Pair::new(Some(node), None));
    let edit = |nodes: Pair<Option<Node<'a>>>| {
        let changed = changed_nodes(nodes);
        let anchor = match nodes {
            Pair { after: Some(node), .. } => Anchor::At(node),
            Pair { before, .. } => place_of_deleted(before?, members.after, &partner),
        };
        let statement =
            Pair::from_fn(|side| nodes[side].map(|node| Site::new(members[side], node)));
        changed.as_ref().either(|nodes| !nodes.is_empty()).then_some(Edit {
            branch,
            member: members.after,
            statement,
            changed,
            anchor,
        })
    };
    kept.chain(deleted).filter_map(edit).collect::<Vec<_>>().into_iter()
}

fn changed_nodes(statements: Pair<Option<Node<'_>>>) -> Pair<Vec<Node<'_>>> {
    if statements.same(|statement| statement.map(Node::content_hash)) {
        return Pair::default();
    }
    let hashed = statements.map(|statement| statement.map(own_hashes).unwrap_or_default());
    Pair::from_fn(|side: Side| {
        let mut there: FxHashMap<u64, usize> = FxHashMap::default();
        hashed[side.other()].iter().for_each(|&(_, hash)| *there.entry(hash).or_default() += 1);
        let is_new = |&&(_, hash): &&(Node<'_>, u64)| {
            there.get_mut(&hash).filter(|left| **left > 0).map(|left| *left -= 1).is_none()
        };
        hashed[side].iter().filter(is_new).map(|&(node, _)| node).collect()
    })
}

/// Hashes that leave out nested statements, and the earlier links of a chain of calls: each link
/// of `out.add(a).add(b)` is changed or not on its own.
fn own_hashes(statement: Node<'_>) -> Vec<(Node<'_>, u64)> {
    let nodes: Vec<Node<'_>> = head(statement).collect();
    let mut hashes: FxHashMap<Node<'_>, u64> = FxHashMap::default();
    for &node in nodes.iter().rev() {
        let is_link = |child: &Node<'_>| {
            child.role() == Role::Receiver
                && child.kind() == Kind::Call
                && node.kind() == Kind::Call
        };
        let children =
            node.children().filter(|child| !is_link(child)).filter_map(|child| hashes.get(&child));
        let hash = children
            .fold(mix(node.kind() as u64, hash_text(node.text())), |hash, child| mix(hash, *child));
        hashes.insert(node, hash);
    }
    nodes.into_iter().map(|node| (node, hashes[&node])).collect()
}

fn place_of_deleted<'a>(
    deleted: Node<'a>,
    member: Member<'a>,
    partner: &FxHashMap<Node<'a>, Node<'a>>,
) -> Anchor<'a> {
    for node in std::iter::once(deleted).chain(deleted.ancestors()) {
        let Some(parent) = node.parent() else { break };
        let earlier = parent.children().take_while(|sibling| *sibling != node);
        if let Some(&previous) = earlier.filter_map(|sibling| partner.get(&sibling)).last() {
            return Anchor::After(previous);
        }
        if let Some(&owner) = partner.get(&parent) {
            return owner
                .child(node.role())
                .filter(|block| block.kind() == Kind::Block)
                .map_or(Anchor::After(owner), Anchor::FirstIn);
        }
    }
    Anchor::FirstIn(member.body().unwrap_or(member.node))
}

/// Whether an edit only takes back what the other branch did, because the merge dropped that.
fn is_reversal<'a>(versions: &Versions<'a>, edit: &Edit<'a>) -> bool {
    let other = versions.matching(edit.branch.other());
    let Some(old) = edit
        .statement
        .before
        .filter(|_| other.is_changed(Side::After, edit.member.file()) || !edit.is_deletion())
    else {
        return false;
    };
    if versions.is_as_in_base(old.file()) {
        return false;
    }
    let base = versions.in_base(old.member);
    let is_in_base = |site: Site<'a>| {
        let wanted = own_hashes(site.node)[0].1;
        let statements = base
            .iter()
            .flat_map(|member| member.node.subtree())
            .filter(|node| node.kind() == site.kind());
        statements.into_iter().any(|node| {
            node.content_hash() == site.node.content_hash()
                || (is_compound(node) && own_hashes(node)[0].1 == wanted)
        })
    };
    !base.is_empty() && !is_in_base(old) && edit.statement.after.is_none_or(is_in_base)
}

fn is_compound(statement: Node<'_>) -> bool {
    statement.children().any(|child| child.kind() == Kind::Block)
}

/// Code that is in neither parent was written while merging, and is neither branch's.
fn drop_shared(edits: &mut Vec<Edit<'_>>) {
    let mut by_anchor: FxHashMap<Anchor<'_>, Vec<usize>> = FxHashMap::default();
    for (at, edit) in edits.iter().enumerate() {
        by_anchor.entry(edit.anchor).or_default().push(at);
    }
    let mut shared = FxHashSet::default();
    for group in by_anchor.values().filter(|group| group.len() > 1) {
        for (&one, &other) in
            group.iter().flat_map(|one| group.iter().map(move |other| (one, other)))
        {
            let (edit, rival) = (&edits[one], &edits[other]);
            let is_same = match (edit.is_deletion(), rival.is_deletion()) {
                (true, true) => Pair::new(edit, rival)
                    .same(|edit| edit.statement.before.map(|site| site.node.content_hash())),
                _ => {
                    let mut innermost = edit
                        .changed
                        .after
                        .iter()
                        .filter(|&&node| edit.is_innermost(node))
                        .peekable();
                    innermost.peek().is_some() && innermost.all(|node| rival.is_innermost(*node))
                }
            };
            shared.extend((edit.branch != rival.branch && is_same).then_some(one));
        }
    }
    let mut at = 0..;
    edits.retain(|_| at.next().is_some_and(|at| !shared.contains(&at)));
}
