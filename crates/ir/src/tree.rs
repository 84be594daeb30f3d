//! One chunk of code as a preorder arena, and the handle that walks it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::{Draft, Flags, Kind, Name, Profile, Role, Span, hash_text, mix, scope};

pub(crate) const NONE: u32 = u32::MAX;

#[derive(Debug)]
pub(crate) struct NodeData {
    pub kind: Kind,
    pub role: Role,
    pub flags: Flags,
    pub parent: u32,
    /// One past the last descendant.
    pub end: u32,
    /// For a name, the declaration in this tree that it refers to.
    pub binding: u32,
    pub name_start: u32,
    pub span: Span,
    pub hash: u64,
    pub text: Name,
}

#[derive(Debug)]
pub struct Tree {
    nodes: Vec<NodeData>,
    problem: Option<String>,
    error_at: Option<u32>,
}

impl Tree {
    /// Freezes a draft. `problem` says why it does not fully stand for its source, if it does not.
    pub fn new(
        root: Draft,
        profile: &Profile,
        problem: Option<String>,
        error_at: Option<u32>,
    ) -> Self {
        let mut nodes = flatten(root);
        for index in (0..nodes.len()).rev() {
            nodes[index].hash = hash_of(&nodes, index);
        }
        let mut tree = Tree { nodes, problem, error_at };
        let locals = tree.root().subtree().filter(|node| node.kind() == Kind::Local);
        let reaches = locals.filter_map(|it| Some((it.id(), (profile.reach)(it)?))).collect();
        scope::bind_names(&mut tree.nodes, reaches);
        tree
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, id: 0 }
    }

    /// The syntax error or limit that kept this code from being read in full.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// The offset of its first syntax error, if that is its problem.
    pub fn error_at(&self) -> Option<u32> {
        self.error_at
    }

    /// The node with the given [`Node::id`].
    pub fn node(&self, id: u32) -> Option<Node<'_>> {
        ((id as usize) < self.nodes.len()).then_some(Node { tree: self, id })
    }
}

fn flatten(root: Draft) -> Vec<NodeData> {
    let mut nodes: Vec<NodeData> = Vec::new();
    let mut pending = vec![(NONE, Role::Root, root)];
    while let Some((parent, role, draft)) = pending.pop() {
        let id = nodes.len() as u32;
        let Draft { kind, span, text, name_start, flags, children } = draft;
        let (end, binding, hash) = (id + 1, NONE, 0);
        nodes.push(NodeData {
            kind,
            role,
            flags,
            parent,
            end,
            binding,
            name_start,
            span,
            hash,
            text,
        });
        pending.extend(children.into_iter().rev().map(|(role, child)| (id, role, child)));
    }
    for index in (1..nodes.len()).rev() {
        let (parent, end) = (nodes[index].parent as usize, nodes[index].end);
        nodes[parent].end = nodes[parent].end.max(end);
    }
    nodes
}

fn hash_of(nodes: &[NodeData], index: usize) -> u64 {
    let node = &nodes[index];
    let meaning = node.flags.difference(Flags::SURFACE).bits();
    let mut hash = mix(u64::from(meaning) << 8 | node.kind as u64, hash_text(&node.text));
    let mut child = index + 1;
    while child < node.end as usize {
        hash = mix(mix(hash, nodes[child].role as u64), nodes[child].hash);
        child = nodes[child].end as usize;
    }
    hash
}

/// A node of a tree. Two handles are equal when they are the same node, not when they look alike.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    id: u32,
}

impl<'a> Node<'a> {
    #[inline]
    fn data(self) -> &'a NodeData {
        &self.tree.nodes[self.id as usize]
    }

    #[inline]
    fn at(self, id: u32) -> Node<'a> {
        Node { tree: self.tree, id }
    }

    pub fn tree(self) -> &'a Tree {
        self.tree
    }

    /// Its place in its tree, in preorder.
    #[inline]
    pub fn id(self) -> u32 {
        self.id
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.data().kind
    }

    #[inline]
    pub fn role(self) -> Role {
        self.data().role
    }

    #[inline]
    pub fn flags(self) -> Flags {
        self.data().flags
    }

    #[inline]
    pub fn has(self, flags: Flags) -> bool {
        self.data().flags.contains(flags)
    }

    #[inline]
    pub fn text(self) -> &'a str {
        &self.data().text
    }

    #[inline]
    pub fn span(self) -> Span {
        self.data().span
    }

    /// Where the name of a declaration, call or selection is written.
    pub fn name_span(self) -> Span {
        let data = self.data();
        let end = (data.name_start + data.text.len() as u32).min(data.span.end);
        Span { start: data.name_start, end: end.max(data.name_start) }
    }

    /// Equal for subtrees that differ only in layout, comments, braces and parentheses.
    #[inline]
    pub fn content_hash(self) -> u64 {
        self.data().hash
    }

    /// The number of nodes in the subtree, this one included.
    #[inline]
    pub fn size(self) -> u32 {
        self.data().end - self.id
    }

    /// The ids of the subtree's nodes.
    pub fn ids(self) -> Range<u32> {
        self.id..self.data().end
    }

    #[inline]
    pub fn parent(self) -> Option<Node<'a>> {
        let parent = self.data().parent;
        (parent != NONE).then(|| self.at(parent))
    }

    /// From the parent to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
        let end = self.data().end;
        let within = move |id: u32| (id < end).then(|| self.at(id));
        std::iter::successors(within(self.id + 1), move |child| within(child.data().end))
    }

    #[inline]
    pub fn children_in(self, role: Role) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
        self.children().filter(move |child| child.role() == role)
    }

    #[inline]
    pub fn child(self, role: Role) -> Option<Node<'a>> {
        self.children_in(role).next()
    }

    /// This node and all below it, in preorder.
    #[inline]
    pub fn subtree(self) -> impl DoubleEndedIterator<Item = Node<'a>> + Clone + use<'a> {
        (self.id..self.data().end).map(move |id| self.at(id))
    }

    /// As [`Node::subtree`], leaving out each descendant that `skip` picks, with all below it.
    pub fn subtree_without(
        self,
        skip: impl Fn(Node<'a>) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        let end = self.data().end;
        std::iter::successors(Some(self), move |node| {
            let mut next = node.id + 1;
            while next < end && skip(self.at(next)) {
                next = self.at(next).data().end;
            }
            (next < end).then(|| self.at(next))
        })
    }

    /// Whether `other` is this node or lies below it.
    #[inline]
    pub fn contains(self, other: Node<'_>) -> bool {
        std::ptr::eq(self.tree, other.tree) && (self.id..self.data().end).contains(&other.id)
    }

    /// For a `Name`: the local, parameter or field of an anonymous class that it refers to. `None`
    /// means that it is declared outside this chunk.
    #[inline]
    pub fn binding(self) -> Option<Node<'a>> {
        let binding = self.data().binding;
        (binding != NONE).then(|| self.at(binding))
    }

    /// For a variable: the node in which it is visible.
    pub fn scope(self) -> Node<'a> {
        self.at(scope::scope_of(&self.tree.nodes, self.id))
    }

    /// For a variable: the names that refer to it.
    pub fn uses(self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let scope = self.scope();
        let with_condition = scope.parent().filter(|outer| outer.kind() == Kind::DoWhile);
        with_condition.unwrap_or(scope).subtree().filter(move |node| node.data().binding == self.id)
    }

    /// The node that stands where `inner` does, in `twin`, a subtree with the same hash as this.
    pub fn translate<'b>(self, inner: Node<'_>, twin: Node<'b>) -> Option<Node<'b>> {
        let fits = self.contains(inner) && self.content_hash() == twin.content_hash();
        fits.then(|| twin.at(twin.id + inner.id - self.id))
    }

    /// The declared type of a variable, or the return type of a method.
    pub fn type_text(self) -> Option<&'a str> {
        self.child(Role::Type).map(Node::text)
    }

    /// The `Type` of a declaration that does not leave it to inference.
    pub fn explicit_type(self) -> Option<Node<'a>> {
        self.child(Role::Type).filter(|written| written.text() != "var")
    }

    /// What an argument passes, whether or not it names its parameter.
    pub fn passed_value(self) -> Node<'a> {
        self.child(Role::Value).filter(|_| self.kind() == Kind::NamedArgument).unwrap_or(self)
    }

    /// Whether a case takes all that the others leave.
    pub fn is_default_case(self) -> bool {
        let mut labels = self.children_in(Role::Label).peekable();
        self.child(Role::Condition).is_none()
            && (labels.peek().is_none() || labels.any(|label| label.kind() == Kind::Token))
    }

    pub fn is_await(self) -> bool {
        (self.kind(), self.text()) == (Kind::Unary, "await")
    }

    /// Whether an `Index` takes a range.
    pub fn is_slice(self) -> bool {
        self.child(Role::Argument).is_some_and(|index| index.text() == "..")
    }

    pub fn visibility(self) -> Option<&'a str> {
        self.child(Role::Visibility).map(Node::text)
    }

    pub fn is_private(self) -> bool {
        self.visibility() == Some("private")
    }

    pub fn is_negation(self) -> bool {
        self.kind() == Kind::Unary && self.text() == "!"
    }

    pub fn is_local_function(self) -> bool {
        self.kind() == Kind::Method && self.role() == Role::Statement
    }

    /// Whether it is the `this(…)` or `super(…)` by which one constructor calls another.
    pub fn is_delegation(self) -> bool {
        self.kind() == Kind::Call && matches!(self.text(), "this" | "super")
    }

    /// Whether it is a creation, an enum constant or a delegation.
    pub fn calls_constructor(self) -> bool {
        matches!(self.kind(), Kind::New | Kind::EnumConstant) || self.is_delegation()
    }

    pub fn has_modifier(self, keyword: &str) -> bool {
        self.children_in(Role::Modifier).any(|modifier| modifier.text() == keyword)
    }
}

impl PartialEq for Node<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.tree, other.tree)
    }
}

impl Eq for Node<'_> {}

/// Hashes the address, so never let the order of a map of nodes reach the output.
impl Hash for Node<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.data(), state);
    }
}

/// The subtree as an S-expression; `{:#?}` puts each node on a line of its own.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut open: Vec<u32> = Vec::new();
        for node in self.subtree() {
            if node != *self {
                match f.alternate() {
                    true => write!(f, "\n{:1$}", "", 2 * open.len())?,
                    false => write!(f, " ")?,
                }
                write!(f, "{:?}:", node.role())?;
            }
            write!(f, "({:?}", node.kind())?;
            if !node.text().is_empty() {
                write!(f, " `{}`", node.text())?;
            }
            for (flag, _) in node.flags().iter_names() {
                write!(f, " {flag}")?;
            }
            open.push(node.data().end);
            while open.pop_if(|end| *end == node.id + 1).is_some() {
                write!(f, ")")?;
            }
        }
        Ok(())
    }
}
