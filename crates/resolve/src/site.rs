//! A node with what is needed to say where it is.

use unfactor_ir::{Class, Kind, Library, Member, Node, Role, SourceFile, Span, lists};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site<'a> {
    /// Any member of the node's chunk.
    pub member: Member<'a>,
    pub node: Node<'a>,
}

impl<'a> Site<'a> {
    pub fn new(member: Member<'a>, node: Node<'a>) -> Self {
        Site { member, node }
    }

    /// A member's own declaration.
    pub fn of(member: Member<'a>) -> Self {
        Site { member, node: member.node }
    }

    pub fn header_of(class: Class<'a>) -> Option<Self> {
        Some(Site::of(Member { class, chunk: class.chunks().first()?, node: class.header()? }))
    }

    /// Another node of the same chunk.
    pub fn at(self, node: Node<'a>) -> Self {
        Site { node, ..self }
    }

    pub fn child(self, role: Role) -> Option<Self> {
        self.node.child(role).map(|node| self.at(node))
    }

    pub fn children(self) -> impl Iterator<Item = Site<'a>> + Clone + use<'a> {
        self.node.children().map(move |node| self.at(node))
    }

    pub fn children_in(self, role: Role) -> impl Iterator<Item = Site<'a>> + Clone + use<'a> {
        self.node.children_in(role).map(move |node| self.at(node))
    }

    pub fn explicit_type(self) -> Option<Self> {
        self.node.explicit_type().map(|node| self.at(node))
    }

    pub fn parent(self) -> Option<Self> {
        self.node.parent().map(|node| self.at(node))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Site<'a>> + use<'a> {
        self.node.ancestors().map(move |node| self.at(node))
    }

    /// Whether a function is around it. Other code runs as an initialiser.
    pub fn is_in_function(self) -> bool {
        self.ancestors().any(|outer| outer.kind().is_function())
    }

    /// In an accessor, the name of the property's storage hides any member.
    pub fn is_backing_field(self) -> bool {
        self.kind() == Kind::Name
            && self.text() == self.library().backing_field
            && self.node.binding().is_none()
            && self.node.ancestors().any(|outer| outer.role() == Role::Accessor)
    }

    /// The `new` in whose initialiser it is an item.
    pub(crate) fn initialised(self) -> Option<Self> {
        let list =
            self.parent().filter(|it| it.kind() == Kind::List && it.node.role() == Role::Value);
        list?.parent().filter(|creation| creation.kind() == Kind::New)
    }

    /// Whether a call has the name of the method that copies an object of components.
    pub fn makes_copy(self) -> bool {
        self.kind() == Kind::Call && lists(self.library().copying_method, self.text())
    }

    pub fn subtree(self) -> impl Iterator<Item = Site<'a>> + Clone + use<'a> {
        self.node.subtree().map(move |node| self.at(node))
    }

    pub fn kind(self) -> Kind {
        self.node.kind()
    }

    pub fn text(self) -> &'a str {
        self.node.text()
    }

    pub fn span(self) -> Span {
        self.node.span()
    }

    pub fn class(self) -> Class<'a> {
        self.member.class
    }

    pub fn file(self) -> &'a SourceFile {
        self.member.class.file
    }

    pub fn library(self) -> &'static Library {
        self.file().profile().library
    }

    /// Its code, as written.
    pub fn source(self) -> &'a str {
        self.file().source(self.span())
    }

    pub fn line(self) -> u32 {
        self.file().lines().line(self.span().start)
    }

    /// The innermost member around it.
    pub fn holder(self) -> Member<'a> {
        self.member.around(self.node)
    }

    /// The statement that it is, or is a part of.
    pub fn statement(self) -> Option<Self> {
        std::iter::once(self)
            .chain(self.ancestors())
            .find(|site| site.node.role() == Role::Statement)
    }
}
