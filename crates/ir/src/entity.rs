//! Handles on classes, members and variables. They are equal when they are the same declaration,
//! and ordered by file and place.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::{
    Chunk, ClassOutline, Extensions, Flags, Flavor, Kind, Node, Role, SourceFile, Span, Tree,
    lists, type_text, words,
};

/// A named class, or one part of a partial class.
#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub file: &'a SourceFile,
    pub outline: &'a ClassOutline,
}

impl<'a> Class<'a> {
    pub fn name(self) -> &'a str {
        &self.outline.name
    }

    pub fn qualified_name(self) -> &'a str {
        &self.outline.qualified_name
    }

    pub fn package(self) -> &'a str {
        &self.outline.package
    }

    pub fn flavor(self) -> Flavor {
        self.outline.flavor
    }

    pub fn outer(self) -> Option<Class<'a>> {
        let outline = self.file.classes.get(self.outline.outer?)?;
        Some(Class { file: self.file, outline })
    }

    /// The class, then those around it from the inside out.
    pub fn and_outers(self) -> impl Iterator<Item = Class<'a>> + use<'a> {
        std::iter::successors(Some(self), |class| class.outer())
    }

    /// The classes declared directly inside it.
    pub fn nested(self) -> impl Iterator<Item = Class<'a>> + use<'a> {
        self.file.all_classes().filter(move |class| class.outer() == Some(self))
    }

    pub fn chunks(self) -> &'a [Chunk] {
        &self.outline.chunks
    }

    /// The tree of one of its chunks, parsed now if need be.
    pub fn tree(self, chunk: &'a Chunk) -> &'a Tree {
        chunk.tree_or(|| self.file.front_end.lower(self, chunk))
    }

    /// The `Class` node: annotations, modifiers and supertypes. Only a broken header has none.
    pub fn header(self) -> Option<Node<'a>> {
        let root = self.tree(self.chunks().first()?).root();
        root.children().find(|node| node.kind() == Kind::Class)
    }

    pub fn has(self, flags: Flags) -> bool {
        self.header().is_some_and(|header| header.has(flags))
    }

    /// Whether the compiler makes members of the parameters in its header.
    pub fn has_components(self) -> bool {
        let generating = self.file.profile().library.generating_modifiers;
        let mut modifiers = self.header().into_iter().flat_map(|it| it.children_in(Role::Modifier));
        self.flavor() == Flavor::Record || modifiers.any(|it| lists(generating, it.text()))
    }

    /// Whether its instances are copied when they are assigned.
    pub fn is_struct(self) -> bool {
        self.flavor() == Flavor::Struct
            || self.flavor() == Flavor::Record
                && self.header().is_some_and(|it| it.has_modifier(Flavor::Struct.keyword()))
    }

    /// Whether it is an object whose members the class around it has as its own.
    pub fn is_companion(self) -> bool {
        let modifier = self.file.profile().library.companion_modifier;
        self.flavor() == Flavor::Object && self.header().is_some_and(|it| it.has_modifier(modifier))
    }

    /// The `Type` node of what an alias stands for.
    pub fn aliased(self) -> Option<Node<'a>> {
        Some(self).filter(|it| it.flavor() == Flavor::Alias)?.header()?.child(Role::Type)
    }

    pub fn type_parameters(self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.header().into_iter().flat_map(|header| header.children_in(Role::TypeParameter))
    }

    pub fn arity(self) -> usize {
        self.type_parameters().count()
    }

    /// Whether the two are parts or copies of one type. `Box` and `Box<T>` may be two.
    pub fn is_named_as(self, other: Class<'a>) -> bool {
        let arities = |class: Self| class.and_outers().map(Class::arity);
        self == other
            || self.qualified_name() == other.qualified_name() && arities(self).eq(arities(other))
    }

    /// The `Type` nodes of what it extends and implements.
    pub fn supertypes(self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let children = self.header().into_iter().flat_map(Node::children);
        children.filter(|node| matches!(node.role(), Role::Extends | Role::Implements))
    }

    /// Whether its header has a supertype of this simple name, whichever class that is.
    pub fn names_supertype(self, name: &str) -> bool {
        self.supertypes().any(|written| type_text::simple(written.text()) == name)
    }

    /// The members that one of its chunks declares, each property followed by its accessors.
    pub fn members_in(self, chunk: &'a Chunk) -> impl Iterator<Item = Member<'a>> + use<'a> {
        let declared = self.tree(chunk).root().children().filter(|node| node.kind() != Kind::Class);
        declared
            .flat_map(|node| std::iter::once(node).chain(node.children_in(Role::Accessor)))
            .map(move |node| Member { class: self, chunk, node })
    }

    /// All its members. This parses the whole class, so prefer the narrower queries.
    pub fn members(self) -> impl Iterator<Item = Member<'a>> + use<'a> {
        self.chunks().iter().flat_map(move |chunk| self.members_in(chunk))
    }

    /// The members that come with its package: top-level ones, and extensions that need no more.
    pub fn offered_members(self) -> impl Iterator<Item = Member<'a>> + use<'a> {
        let is_module = self.flavor() == Flavor::Module;
        let may_offer = is_module
            || self.file.profile().library.extensions == Extensions::InPackages
                && self.has(Flags::STATIC);
        let members = may_offer.then(|| self.members()).into_iter().flatten();
        members.filter(move |it| is_module || it.takes_receiver_as_parameter())
    }

    /// Its members of that name, accessors aside. Only chunks that may declare it are parsed.
    pub fn members_named<'n>(
        self,
        name: &'n str,
    ) -> impl Iterator<Item = Member<'a>> + use<'a, 'n> {
        let may_declare =
            move |chunk: &&Chunk| words::contains(self.file.source(chunk.head()), name);
        let candidates = self.chunks_near(name).filter(may_declare);
        candidates.flat_map(move |chunk| self.members_in(chunk)).filter(move |m| m.name() == name)
    }

    /// Its members in chunks whose text holds `word`. Only those chunks are parsed.
    pub fn members_mentioning<'n>(
        self,
        word: &'n str,
    ) -> impl Iterator<Item = Member<'a>> + use<'a, 'n> {
        self.chunks_mentioning(word).flat_map(move |chunk| self.members_in(chunk))
    }

    /// Its chunks whose text holds `word`.
    pub fn chunks_mentioning<'n>(
        self,
        word: &'n str,
    ) -> impl Iterator<Item = &'a Chunk> + use<'a, 'n> {
        self.chunks_near(word).filter(move |c| words::contains(self.file.source(c.span), word))
    }

    /// At least the chunks whose text holds `word`.
    fn chunks_near(self, word: &str) -> impl Iterator<Item = &'a Chunk> + use<'a> {
        let texts = self.chunks().iter().map(|chunk| self.file.source(chunk.span));
        self.outline.words.candidates(word, texts).map(move |at| &self.chunks()[at])
    }

    fn place(&self) -> (&'a str, Span, &'a str) {
        (&self.file.path, self.outline.span, self.name())
    }
}

/// A method, constructor, initialiser, field or enum constant, or an opaque declaration. A member of
/// an anonymous or local class is one too; its `class` is then the named class around it.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub class: Class<'a>,
    pub chunk: &'a Chunk,
    pub node: Node<'a>,
}

impl<'a> Member<'a> {
    pub fn file(self) -> &'a SourceFile {
        self.class.file
    }

    pub fn name(self) -> &'a str {
        self.node.text()
    }

    pub fn kind(self) -> Kind {
        self.node.kind()
    }

    pub fn has(self, flags: Flags) -> bool {
        self.node.has(flags)
    }

    pub fn parameters(self) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
        self.node.children_in(Role::Parameter)
    }

    pub fn parameter_types(self) -> impl Iterator<Item = Option<&'a str>> + use<'a> {
        self.parameters().map(Node::type_text)
    }

    /// The name without that of its class, which a finaliser and a conversion to the class repeat.
    pub fn own_name(self) -> &'a str {
        let rest = self.name().strip_suffix(self.class.name());
        rest.filter(|it| it.ends_with(|last: char| !last.is_alphanumeric() && last != '_'))
            .unwrap_or(self.name())
    }

    /// What tells namesakes apart: the written types of the parameters, then the extended one.
    pub fn input_types(self) -> impl Iterator<Item = Option<&'a str>> + use<'a> {
        self.parameter_types().chain([self.node.child(Role::Receiver).map(Node::text)])
    }

    pub fn body(self) -> Option<Node<'a>> {
        self.node.child(Role::Body)
    }

    /// Whether its first parameter is what a call writes as its receiver.
    pub fn takes_receiver_as_parameter(self) -> bool {
        self.parameters().next().is_some_and(|first| first.has(Flags::RECEIVER))
    }

    /// Whether a call with this many arguments could be meant for it.
    pub fn accepts(self, arguments: usize) -> bool {
        let variadic = |parameter: &Node<'_>| parameter.has(Flags::VARIADIC);
        let required = self.parameters().filter(|p| !variadic(p) && p.child(Role::Value).is_none());
        required.count() <= arguments
            && (arguments <= self.parameters().count() || self.parameters().any(|p| variadic(&p)))
    }

    /// Whether it has one of the annotations with these simple names.
    pub fn is_marked(self, names: &[&str]) -> bool {
        let mut annotations = self.node.children_in(Role::Annotation);
        annotations.any(|annotation| names.contains(&type_text::simple(annotation.text())))
    }

    /// Whether a modifier makes each call of it give a task, which may end later.
    pub fn is_async(self) -> bool {
        let deferring = self.file().profile().library.deferring;
        self.node.children_in(Role::Modifier).any(|it| lists(deferring, it.text()))
    }

    pub fn is_test(self) -> bool {
        let testing = self.file().profile().testing;
        self.is_marked(testing.tests) || self.is_marked(testing.parameterized)
    }

    /// Whether a test framework runs it before or after tests.
    pub fn is_fixture(self) -> bool {
        self.is_marked(self.file().profile().testing.fixtures)
    }

    /// The property of which it is an accessor.
    pub fn property(self) -> Option<Member<'a>> {
        self.node.parent().filter(|_| self.node.role() == Role::Accessor).map(|node| self.at(node))
    }

    /// What the source declares by name: for an accessor its property, or else the member itself.
    pub fn declaration(self) -> Member<'a> {
        self.property().unwrap_or(self)
    }

    /// The getter of a property that has no setter and holds no value of its own.
    pub fn computing_getter(self) -> Option<Member<'a>> {
        let mut accessors = self.node.children_in(Role::Accessor);
        let getter = accessors.next().filter(|only| only.text().starts_with("get"))?;
        let is_computed = accessors.next().is_none() && self.node.child(Role::Value).is_none();
        Some(self.at(getter)).filter(|getter| is_computed && getter.body().is_some())
    }

    /// The literal that a static field always holds.
    pub fn constant_value(self) -> Option<Node<'a>> {
        let is_constant = self.kind() == Kind::Field
            && self.has(Flags::STATIC)
            && self.has(Flags::READ_ONLY)
            && self.node.child(Role::Accessor).is_none();
        self.node.child(Role::Value).filter(|value| is_constant && value.kind().is_literal())
    }

    /// Whether its class has its name in another chunk too.
    pub fn is_mentioned_by_class(self) -> bool {
        self.class.chunks_mentioning(self.name()).nth(1).is_some()
    }

    /// The anonymous or local class that declares it, if one does.
    pub fn inner_class(self) -> Option<Node<'a>> {
        self.node.ancestors().find(|node| node.kind() == Kind::Class)
    }

    /// The member of a named class that it lies in, or else itself.
    pub fn outside_inner_classes(self) -> Member<'a> {
        let outermost = self.node.ancestors().filter(|node| node.kind() == Kind::Class).last();
        outermost.and_then(Node::parent).map_or(self, |holder| self.around(holder))
    }

    /// Another declaration of the same chunk, as a member.
    pub fn at(self, node: Node<'a>) -> Member<'a> {
        Member { node, ..self }
    }

    /// The innermost member around `node`, which lies in this member's chunk.
    pub fn around(self, node: Node<'a>) -> Member<'a> {
        let is_member = |node: &Node<'_>| matches!(node.role(), Role::Member | Role::Accessor);
        std::iter::once(node).chain(node.ancestors()).find(is_member).map_or(self, |n| self.at(n))
    }
}

/// A local, parameter or field, with the member that declares it. A field is its own member.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable<'a> {
    pub member: Member<'a>,
    pub node: Node<'a>,
}

impl<'a> Variable<'a> {
    pub fn of_field(field: Member<'a>) -> Self {
        Variable { member: field, node: field.node }
    }
}

impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.outline, other.outline)
    }
}

impl Eq for Class<'_> {}

impl Hash for Class<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.outline, state);
    }
}

impl Ord for Class<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.place().cmp(&other.place())
    }
}

impl PartialOrd for Class<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Class<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.qualified_name())
    }
}

impl PartialEq for Member<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Eq for Member<'_> {}

impl Hash for Member<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.node.hash(state);
    }
}

impl Ord for Member<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let place = |member: &Self| (&member.file().path, member.chunk.span, member.node.id());
        place(self).cmp(&place(other))
    }
}

impl PartialOrd for Member<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Member<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.class.name(), self.name())
    }
}
