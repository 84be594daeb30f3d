//! A tree under construction. Front ends assemble drafts in any order, then freeze them.

use crate::{Flags, Kind, Name, Role, Span};

#[derive(Debug, Clone)]
pub struct Draft {
    pub kind: Kind,
    pub span: Span,
    pub text: Name,
    /// Where `text` is written, if it is a name inside a larger node.
    pub name_start: u32,
    pub flags: Flags,
    pub children: Vec<(Role, Draft)>,
}

impl Draft {
    pub fn new(kind: Kind, span: Span) -> Self {
        Draft {
            kind,
            span,
            text: Name::default(),
            name_start: span.start,
            flags: Flags::empty(),
            children: Vec::new(),
        }
    }

    #[must_use]
    pub fn text(mut self, text: impl Into<Name>) -> Self {
        self.text = text.into();
        self
    }

    /// Sets the text of a declaration, call or selection, and where that name is written.
    #[must_use]
    pub fn named(mut self, name: impl Into<Name>, start: u32) -> Self {
        self.name_start = start;
        self.text(name)
    }

    #[must_use]
    pub fn flagged(mut self, flags: Flags) -> Self {
        self.flags |= flags;
        self
    }

    #[must_use]
    pub fn with(mut self, role: Role, child: Draft) -> Self {
        self.children.push((role, child));
        self
    }

    /// Adds any number of children; an `Option` will do.
    #[must_use]
    pub fn with_all(mut self, role: Role, children: impl IntoIterator<Item = Draft>) -> Self {
        self.children.extend(children.into_iter().map(|child| (role, child)));
        self
    }
}
