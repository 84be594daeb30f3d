//! Naming and finding the class, method or field whose history is asked for.

use serde::{Deserialize, Serialize};
use unfactor_ir::{Chunk, Class, Flavor, Member, Node, Pair, Role, SourceFile, Span, only};

/// A declaration in one version of a file.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Element {
    pub kind: ElementKind,
    /// `com.acme.Order#total(int, String)`.
    pub name: String,
    pub file: String,
    /// Where its name stands.
    pub line: u32,
    /// Its extent, with the comments above it.
    pub first_line: u32,
    pub last_line: u32,
    /// With the name, this tells it from all else in the file.
    offset: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ElementKind {
    Class,
    Method,
    Field,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Declaration<'a> {
    Class(Class<'a>),
    Member(Member<'a>),
}

impl Element {
    /// The innermost declaration that holds a line, or that the line's comment is about.
    pub fn at_line(file: &SourceFile, line: u32) -> Option<Element> {
        let holds = |declaration: &Declaration<'_>| {
            file.lines().lines(declaration.span_with_comments()).contains(&line)
        };
        let is_near = |chunk: &Chunk| {
            file.lines().lines(chunk.doc.unwrap_or(chunk.span).to(chunk.span)).contains(&line)
        };
        let candidates = declarations(file, &is_near).filter(holds);
        // If any is declared on that very line, the first of those is meant.
        let innermost = candidates.min_by_key(|declaration| {
            (declaration.name_line() != line).then(|| declaration.span().range().len())
        });
        innermost.map(Declaration::element)
    }

    /// Its name without the package: `Order#total(int, String)`.
    pub fn short_name(&self) -> &str {
        let class = self.name.split('#').next().unwrap_or_default();
        let mut classes = class.rsplit('.');
        let own = classes.next().filter(|&name| name != "module").or_else(|| classes.next());
        &self.name[own.and_then(|name| class.rfind(name)).unwrap_or(0)..]
    }

    pub(super) fn find<'a>(&self, file: &'a SourceFile) -> Option<Declaration<'a>> {
        let is_near = |chunk: &Chunk| {
            self.kind != ElementKind::Class && chunk.span.contains(Span::at(self.offset))
        };
        declarations(file, &is_near)
            .find(|d| d.span().start == self.offset && d.name() == self.name)
    }
}

/// The classes of a file, and all members in the chunks that `is_near` picks.
fn declarations<'a>(
    file: &'a SourceFile,
    is_near: &dyn Fn(&Chunk) -> bool,
) -> impl Iterator<Item = Declaration<'a>> {
    file.all_classes().flat_map(move |class| {
        let chunks = class.chunks().iter().filter(move |chunk| is_near(chunk));
        let members = chunks.flat_map(move |chunk| members_in(class, chunk));
        let own = (class.flavor() != Flavor::Module).then_some(Declaration::Class(class));
        own.into_iter().chain(members.map(Declaration::Member))
    })
}

/// Those of anonymous and local classes too. Accessors are part of their property.
fn members_in<'a>(class: Class<'a>, chunk: &'a Chunk) -> impl Iterator<Item = Member<'a>> {
    let is_member = |node: &Node<'_>| {
        node.role() == Role::Member && (node.kind().is_function() || node.kind().is_field())
    };
    let nodes = class.tree(chunk).root().subtree().filter(is_member);
    nodes.map(move |node| Member { class, chunk, node })
}

impl<'a> Declaration<'a> {
    pub fn class(self) -> Class<'a> {
        match self {
            Declaration::Class(class) => class,
            Declaration::Member(member) => member.class,
        }
    }

    pub fn node(self) -> Option<Node<'a>> {
        match self {
            Declaration::Class(class) => class.header(),
            Declaration::Member(member) => Some(member.node),
        }
    }

    pub fn span(self) -> Span {
        match self {
            Declaration::Class(class) => class.outline.span,
            Declaration::Member(member) => member.node.span(),
        }
    }

    pub fn span_with_comments(self) -> Span {
        let chunk = match self {
            Declaration::Class(class) => class.chunks().first(),
            Declaration::Member(member) if member.has(unfactor_ir::Flags::PRIMARY) => None,
            Declaration::Member(member) => member.inner_class().is_none().then_some(member.chunk),
        };
        chunk.and_then(|chunk| chunk.doc).map_or(self.span(), |doc| doc.to(self.span()))
    }

    fn name_line(self) -> u32 {
        let name = self.node().map_or(self.span(), Node::name_span);
        self.class().file.lines().line(name.start.max(self.span().start))
    }

    fn name(self) -> String {
        let class = self.class().qualified_name();
        match self {
            Declaration::Class(_) => class.to_owned(),
            Declaration::Member(member) if member.kind().is_field() => {
                format!("{class}#{}", member.name())
            }
            Declaration::Member(member) => {
                format!("{class}#{}({})", member.name(), parameter_types(member).join(", "))
            }
        }
    }

    pub fn element(self) -> Element {
        let file = self.class().file;
        let lines = file.lines().lines(self.span_with_comments());
        Element {
            kind: match self {
                Declaration::Class(_) => ElementKind::Class,
                Declaration::Member(member) if member.kind().is_field() => ElementKind::Field,
                Declaration::Member(_) => ElementKind::Method,
            },
            name: self.name(),
            file: file.path.clone(),
            line: self.name_line(),
            first_line: *lines.start(),
            last_line: *lines.end(),
            offset: self.span().start,
        }
    }

    /// The one declaration of another file that has the same name, kind and parameter types, in a
    /// class of the same name.
    pub fn namesake<'b>(self, file: &'b SourceFile) -> Option<Declaration<'b>> {
        let name = self.class().qualified_name();
        let class = only(file.all_classes().filter(|class| class.qualified_name() == name))?;
        let Declaration::Member(member) = self else { return Some(Declaration::Class(class)) };
        let is_namesake = |other: &Member<'_>| {
            other.kind() == member.kind()
                && other.name() == member.name()
                && parameter_types(*other) == parameter_types(member)
                && Pair::new(*other, member).same(|m| m.node.child(Role::Receiver).map(Node::text))
        };
        let found = match class.chunks().iter().find(|c| c.text_hash == member.chunk.text_hash) {
            Some(twin) => only(members_in(class, twin).filter(is_namesake)),
            None if member.inner_class().is_some() => None,
            None => only(class.members_named(member.name()).filter(is_namesake)),
        };
        found.map(Declaration::Member)
    }
}

fn parameter_types(member: Member<'_>) -> Vec<&str> {
    member.parameters().map(|parameter| parameter.type_text().unwrap_or("_")).collect()
}

/// An element as users name it: `Order`, `Order#total`, `shop.Order.total(int)` or `total`.
pub struct Name<'a> {
    /// The end of its qualified name.
    path: Vec<&'a str>,
    parameters: Option<String>,
    is_member: bool,
}

impl<'a> Name<'a> {
    pub fn parse(text: &'a str) -> Self {
        let (head, list) = text.split_once('(').map_or((text, None), |(a, b)| (a, Some(b)));
        Name {
            path: head.split(['.', '#']).map(str::trim).filter(|part| !part.is_empty()).collect(),
            parameters: list.map(|list| list.trim_end().trim_end_matches(')').replace(' ', "")),
            is_member: head.contains('#') || list.is_some(),
        }
    }

    /// A word that the text of its file must hold.
    pub fn word(&self) -> &'a str {
        self.path.last().copied().unwrap_or_default()
    }

    pub fn elements_in(&self, file: &SourceFile) -> Vec<Element> {
        let mut found = Vec::new();
        for class in file.all_classes() {
            let mut names: Vec<_> = class.qualified_name().split('.').collect();
            let is_module = class.flavor() == Flavor::Module;
            if !self.is_member && !is_module && names.ends_with(&self.path) {
                found.push(Declaration::Class(class).element());
                continue;
            }
            let owner = &self.path[..self.path.len().saturating_sub(1)];
            names.pop_if(|_| is_module && owner.last() != Some(&"module"));
            if names.ends_with(owner) {
                let members = class.members_named(self.word()).filter(|member| {
                    let types = || parameter_types(*member).join(",").replace(' ', "");
                    let is_call = member.kind().is_function();
                    self.parameters.as_ref().is_none_or(|list| is_call && *list == types())
                });
                found.extend(members.map(|member| Declaration::Member(member).element()));
            }
        }
        found
    }
}
