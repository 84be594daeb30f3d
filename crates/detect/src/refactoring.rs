//! A named refactoring, with the code that it is about.

use unfactor_ir::{Class, Member, Node, Pair, SourceFile, Span};

use crate::RefactoringType;

#[derive(Debug, Clone)]
pub struct Refactoring<'a> {
    pub kind: RefactoringType,
    /// In RefactoringMiner's words, starting with the type's name. It is never an identity.
    pub description: String,
    /// The same for people: short names, and without the type's name. `qty → quantity in total()`.
    pub summary: String,
    /// What it is about in each version, the main element first.
    pub locations: Pair<Vec<Location<'a>>>,
    /// The index of the refactoring that this one follows from or is a part of: the renamed class
    /// behind a changed type, the extracted superclass of a pulled-up member. That one has none.
    pub part_of: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct Location<'a> {
    pub element: Element<'a>,
    /// What the element is to the refactoring: `renamed method declaration`.
    pub role: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Element<'a> {
    Class(Class<'a>),
    /// An annotation, modifier or type in a class's header.
    InHeader(Class<'a>, Node<'a>),
    Member(Member<'a>),
    /// A variable, statement, expression, type or annotation inside a member.
    InMember(Member<'a>, Node<'a>),
}

impl<'a> Element<'a> {
    pub fn class(self) -> Class<'a> {
        match self {
            Element::Class(class) | Element::InHeader(class, _) => class,
            Element::Member(member) | Element::InMember(member, _) => member.class,
        }
    }

    pub fn member(self) -> Option<Member<'a>> {
        match self {
            Element::Class(_) | Element::InHeader(..) => None,
            Element::Member(member) | Element::InMember(member, _) => Some(member),
        }
    }

    /// The name of what it declares or refers to; empty for a statement.
    pub fn name(self) -> &'a str {
        match self {
            Element::Class(class) => class.name(),
            Element::Member(member) => member.name(),
            Element::InHeader(_, node) | Element::InMember(_, node) => node.text(),
        }
    }

    pub fn file(self) -> &'a SourceFile {
        self.class().file
    }

    pub fn span(self) -> Span {
        match self {
            Element::Class(class) => class.outline.span,
            Element::Member(member) => member.node.span(),
            Element::InHeader(_, node) | Element::InMember(_, node) => node.span(),
        }
    }
}
