//! In what two versions of a declaration differ.

use serde::{Deserialize, Serialize};
use unfactor_ir::{Flags, Kind, Node, Pair, Role, Span, folder};

use super::element::Declaration;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aspect {
    Introduced,
    Rename,
    /// Parameters, types and exceptions.
    Signature,
    Supertype,
    Modifier,
    Annotation,
    Body,
    Initializer,
    Documentation,
    /// To another class, or a class to another package.
    Moved,
    /// What holds it was renamed or moved.
    Container,
}

impl Aspect {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

const PARTS: [(Aspect, &[Role]); 6] = [
    (
        Aspect::Signature,
        &[
            Role::TypeParameter,
            Role::Receiver,
            Role::Parameter,
            Role::Type,
            Role::Throws,
            Role::Other,
        ],
    ),
    (Aspect::Supertype, &[Role::Extends, Role::Implements]),
    (Aspect::Modifier, &[Role::Visibility, Role::Modifier]),
    (Aspect::Annotation, &[Role::Annotation]),
    (Aspect::Body, &[Role::Body, Role::Accessor, Role::Class]),
    (Aspect::Initializer, &[Role::Value, Role::Argument]),
];

pub(super) fn changed(versions: Pair<Declaration<'_>>, moved: bool) -> Vec<Aspect> {
    let mut aspects = Vec::new();
    let classes = versions.map(Declaration::class);
    let is_class = matches!(versions.after, Declaration::Class(_));
    let is_renamed = match is_class {
        true => !classes.same(|class| class.name()),
        false => versions.both(|v| v.node().is_some_and(is_named)) && !versions.same(name),
    };
    let holder_changed = match is_class {
        true if is_renamed && !classes.same(|class| folder(&class.file.path)) => true,
        true if is_renamed => !classes.same(|class| class.outer().map(|c| c.qualified_name())),
        _ => !classes.same(|class| (class.qualified_name(), &class.file.path)),
    };
    aspects.extend(is_renamed.then_some(Aspect::Rename));
    aspects.extend(if moved {
        Some(Aspect::Moved)
    } else {
        holder_changed.then_some(Aspect::Container)
    });
    if !versions.same(|version| version.class().file.source(version.span_with_comments())) {
        let texts = versions.map(Text::new);
        let differs =
            |(_, roles): &(Aspect, &[Role])| !texts.as_ref().same(|text| text.parts(roles));
        aspects.extend(PARTS.into_iter().filter(differs).map(|(aspect, _)| aspect));
        aspects.extend((!texts.as_ref().same(Text::comments)).then_some(Aspect::Documentation));
        if is_class {
            aspects.extend((!classes.same(|class| class.flavor())).then_some(Aspect::Signature));
            aspects.extend((!texts.as_ref().same(Text::class_body)).then_some(Aspect::Body));
        }
    }
    aspects.sort();
    aspects.dedup();
    aspects
}

/// A constructor only borrows its class's name.
fn is_named(node: Node<'_>) -> bool {
    !matches!(node.kind(), Kind::Constructor | Kind::Initializer)
}

fn name(declaration: Declaration<'_>) -> Option<&str> {
    declaration.node().map(Node::text)
}

/// A declaration's source, with code and comments told apart.
struct Text<'a> {
    declaration: Declaration<'a>,
    comments: Vec<Span>,
}

impl<'a> Text<'a> {
    fn new(declaration: Declaration<'a>) -> Self {
        let (file, extent) = (declaration.class().file, declaration.span_with_comments());
        let mut comments = file.front_end.comments(&file.text);
        comments.retain(|comment| extent.contains(*comment));
        Text { declaration, comments }
    }

    fn source(&self, span: Span) -> &'a str {
        self.declaration.class().file.source(span)
    }

    /// The hash sees white space in literals, and the text sees braces and parentheses.
    fn parts(&self, roles: &[Role]) -> Vec<(u64, String)> {
        let children = self.declaration.node().into_iter().flat_map(Node::children);
        let mut parts: Vec<_> = children
            .filter(|child| roles.contains(&child.role()))
            .map(|child| match child.role() == Role::Visibility && child.has(Flags::IMPLICIT) {
                true => (child.content_hash(), child.text().to_owned()),
                false => (child.content_hash(), self.code(child.span())),
            })
            .collect();
        if roles.contains(&Role::Modifier) || roles.contains(&Role::Annotation) {
            parts.sort();
        }
        parts
    }

    fn class_body(&self) -> String {
        let whole = self.declaration.span();
        let header = self.declaration.node().map_or(whole.start, |header| header.span().end);
        self.code(Span { start: header.min(whole.end), end: whole.end })
    }

    /// Without comments and white space.
    fn code(&self, span: Span) -> String {
        let (mut code, mut start) = (String::new(), span.start);
        let inside = self.comments.iter().filter(|comment| span.contains(**comment));
        for comment in inside.chain([&Span::at(span.end)]) {
            code.extend(self.source(Span { start, end: comment.start }).split_whitespace());
            start = comment.end;
        }
        code
    }

    /// Their text, however it is wrapped.
    fn comments(&self) -> String {
        let lines = self.comments.iter().flat_map(|&comment| self.source(comment).lines());
        let lines =
            lines.map(|line| line.trim().trim_start_matches(['/', '*']).trim_end_matches("*/"));
        lines.flat_map(str::split_whitespace).collect()
    }
}
