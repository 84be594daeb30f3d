//! The parts of lowering that the languages share.

use unfactor_ir::{Draft, Flags, Kind, Role, Span};

use crate::lexer::{Dialect, Lexer, Token};
use crate::outline::unquote;
use crate::syntax::Syntax;

pub fn node(kind: Kind, syntax: Syntax<'_>) -> Draft {
    Draft::new(kind, syntax.span())
}

/// A node whose text is its source.
pub fn leaf(kind: Kind, syntax: Syntax<'_>) -> Draft {
    node(kind, syntax).text(syntax.text())
}

/// A node named by the identifier `name`.
pub fn named(kind: Kind, span: Span, name: Option<Syntax<'_>>) -> Draft {
    let draft = Draft::new(kind, span);
    let Some(name) = name else { return draft };
    let escape = u32::from(name.text().starts_with(['`', '@']));
    draft.named(unquote(name.text()), name.start().wrapping_add(escape))
}

pub fn implicit(kind: Kind, text: &str, at: u32) -> Draft {
    Draft::new(kind, Span::at(at)).text(text).flagged(Flags::IMPLICIT)
}

/// A node of `kind` around a value, where the source has only the value.
pub fn around(kind: Kind, span: Span, value: Draft) -> Draft {
    Draft::new(kind, span).with(Role::Value, value)
}

pub fn implicit_block(span: Span, statements: impl IntoIterator<Item = Draft>) -> Draft {
    Draft::new(Kind::Block, span).flagged(Flags::IMPLICIT).with_all(Role::Statement, statements)
}

/// An expression as a body. `kind` is `Return`, `Yield` or `Evaluate`.
pub fn expression_body(kind: Kind, span: Span, value: Draft) -> Draft {
    let statement = match value.kind.is_jump() {
        true => value,
        false => around(kind, span, value).flagged(Flags::IMPLICIT),
    };
    implicit_block(span, [statement])
}

/// Top-level statements, as an initialiser of their module.
pub fn script(statements: Vec<Draft>) -> Option<Draft> {
    let span = statements.first()?.span.to(statements.last()?.span);
    let initializer = Draft::new(Kind::Initializer, span).text("module").flagged(Flags::STATIC);
    Some(initializer.with(Role::Body, implicit_block(span, statements)))
}

pub fn negated(span: Span, test: Draft) -> Draft {
    Draft::new(Kind::Unary, span).text("!").with(Role::Operand, test)
}

pub fn flag_if(condition: bool, flags: Flags) -> Flags {
    if condition { flags } else { Flags::empty() }
}

/// The tokens of `text`, which starts at `offset`. Directives are among them.
pub fn tokens(text: &str, offset: u32, dialect: &'static Dialect) -> Vec<Draft> {
    let counts = |token: &Token<'_>| token.is_code() || token.text.starts_with('#');
    let draft = |Token { span, text, .. }: Token<'_>| {
        let span =
            Span { start: offset.wrapping_add(span.start), end: offset.wrapping_add(span.end) };
        Draft::new(Kind::Token, span).text(text)
    };
    Lexer::new(text, dialect).filter(counts).map(draft).collect()
}

/// The annotations and modifiers of a declaration.
#[derive(Default, Clone)]
pub struct Prefix {
    pub annotations: Vec<Draft>,
    pub visibility: Option<Draft>,
    pub modifiers: Vec<Draft>,
}

impl Prefix {
    pub fn has(&self, keyword: &str) -> bool {
        self.modifiers.iter().chain(&self.visibility).any(|modifier| modifier.text == keyword)
    }

    pub fn flag(&self, keyword: &str, flags: Flags) -> Flags {
        flag_if(self.has(keyword), flags)
    }

    /// Adds a visibility keyword. A second one joins the first: `protected internal`.
    pub fn add_visibility(&mut self, keyword: Syntax<'_>) {
        self.visibility =
            Some(match self.visibility.take() {
                Some(first) => Draft::new(Kind::Modifier, first.span.to(keyword.span()))
                    .text(format!("{} {}", first.text, keyword.text())),
                None => leaf(Kind::Modifier, keyword),
            });
    }

    #[must_use]
    pub fn or_visibility(mut self, keyword: &str, at: u32) -> Self {
        self.visibility.get_or_insert_with(|| implicit(Kind::Modifier, keyword, at));
        self
    }

    /// Adds a modifier that holds whether or not it is written.
    #[must_use]
    pub fn implying(mut self, keyword: &str, at: u32) -> Self {
        if !self.has(keyword) {
            self.modifiers.push(implicit(Kind::Modifier, keyword, at));
        }
        self
    }

    pub fn onto(self, draft: Draft) -> Draft {
        draft
            .with_all(Role::Annotation, self.annotations)
            .with_all(Role::Visibility, self.visibility)
            .with_all(Role::Modifier, self.modifiers)
    }
}

pub trait Lower {
    const DIALECT: &'static Dialect;

    fn expression(&self, syntax: Syntax<'_>) -> Draft;

    fn statement(&self, syntax: Syntax<'_>) -> Option<Draft>;

    /// Lowers an annotation inside a type, if `syntax` is one.
    fn type_annotation(&self, syntax: Syntax<'_>) -> Option<Draft>;

    /// Lowers a part of an opaque node, if it is more than tokens.
    fn opaque_part(&self, syntax: Syntax<'_>) -> Option<Draft>;

    /// An expression that only broken code lacks.
    fn required(&self, parent: Syntax<'_>, syntax: Option<Syntax<'_>>) -> Draft {
        let missing = || Draft::new(Kind::Opaque, Span::at(parent.span().end)).text("missing");
        syntax.map_or_else(missing, |syntax| self.expression(syntax))
    }

    fn part(&self, parent: Syntax<'_>, field: &'static str) -> Draft {
        self.required(parent, parent.field(field))
    }

    fn optional(&self, syntax: Option<Syntax<'_>>) -> Option<Draft> {
        syntax.map(|syntax| self.expression(syntax))
    }

    fn parenthesized(&self, syntax: Syntax<'_>) -> Draft {
        self.required(syntax, syntax.first()).flagged(Flags::PARENTHESIZED)
    }

    /// A branch or loop body, as a block.
    fn body(&self, parent: Syntax<'_>, syntax: Option<Syntax<'_>>) -> Draft {
        match syntax.and_then(|syntax| self.statement(syntax)) {
            Some(block) if block.kind == Kind::Block => block,
            Some(statement) => implicit_block(statement.span, [statement]),
            None => implicit_block(syntax.map_or(Span::at(parent.span().end), Syntax::span), []),
        }
    }

    fn binary(&self, kind: Kind, syntax: Syntax<'_>) -> Draft {
        node(kind, syntax)
            .text(syntax.field("operator").map_or("", Syntax::text))
            .with(Role::Left, self.part(syntax, "left"))
            .with(Role::Right, self.part(syntax, "right"))
    }

    /// A prefix or postfix operator, whichever it is.
    fn unary(&self, syntax: Syntax<'_>) -> Draft {
        let is_postfix = syntax.children().next().is_some_and(Syntax::is_named);
        node(if is_postfix { Kind::Postfix } else { Kind::Unary }, syntax)
            .text(syntax.operator())
            .with(Role::Operand, self.required(syntax, syntax.first()))
    }

    fn conditional(&self, syntax: Syntax<'_>) -> Draft {
        node(Kind::Conditional, syntax)
            .with(Role::Condition, self.part(syntax, "condition"))
            .with(Role::Then, self.part(syntax, "consequence"))
            .with(Role::Else, self.part(syntax, "alternative"))
    }

    fn if_statement(&self, syntax: Syntax<'_>, condition: Draft) -> Draft {
        let otherwise = syntax.field("alternative").map(|branch| self.body(syntax, Some(branch)));
        node(Kind::If, syntax)
            .with(Role::Condition, condition)
            .with(Role::Then, self.body(syntax, syntax.field("consequence")))
            .with_all(Role::Else, otherwise)
    }

    fn opaque(&self, syntax: Syntax<'_>) -> Draft {
        let parts = syntax.pick(|part| self.opaque_part(part));
        let (mut draft, mut done) =
            (node(Kind::Opaque, syntax).text(syntax.kind()), syntax.start());
        let between = |start, end| tokens(syntax.source(Span { start, end }), start, Self::DIALECT);
        for (span, part) in parts {
            draft = draft.with_all(Role::Other, between(done, span.start)).with(Role::Other, part);
            done = span.end;
        }
        draft.with_all(Role::Other, between(done, syntax.span().end))
    }

    fn type_node(&self, syntax: Syntax<'_>) -> Draft {
        self.type_within(syntax, syntax.span())
    }

    /// The type written at `span`, a part of `syntax`.
    fn type_within(&self, syntax: Syntax<'_>, span: Span) -> Draft {
        let (draft, source) = (Draft::new(Kind::Type, span), syntax.source(span));
        if source.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_<>.[]".contains(&byte)) {
            return draft.text(source);
        }
        let inside = |part: &Syntax<'_>| span.contains(part.span());
        let annotations = syntax.pick(|part| self.type_annotation(Some(part).filter(inside)?));
        let (mut text, mut after_word) = (String::new(), false);
        for token in Lexer::new(source, Self::DIALECT).filter(Token::is_code) {
            let at = span.start.wrapping_add(token.span.start);
            if annotations.iter().any(|(span, _)| (span.start..span.end).contains(&at)) {
                continue;
            }
            if token.is_word() && (after_word || text.ends_with('?')) {
                text.push(' ');
            }
            text.push_str(match token.text {
                "->" => " -> ",
                other => unquote(other),
            });
            after_word = token.is_word();
        }
        draft.text(text).with_all(Role::Annotation, annotations.into_iter().map(|(_, draft)| draft))
    }

    fn optional_type(&self, syntax: Option<Syntax<'_>>) -> Option<Draft> {
        syntax.map(|syntax| self.type_node(syntax))
    }
}

/// The same type, with array brackets or `...` added.
pub fn suffixed(declared: Draft, suffix: &str) -> Draft {
    let text = format!("{}{suffix}", declared.text);
    declared.text(text)
}

/// The field that a parameter of a primary constructor declares.
pub fn primary_field(parameter: &Draft, prefix: Prefix, flags: Flags) -> Draft {
    let field = Draft::new(Kind::Field, parameter.span)
        .named(parameter.text.clone(), parameter.name_start)
        .flagged(flags | Flags::PRIMARY);
    let declared = parameter.children.iter().find(|(role, _)| *role == Role::Type);
    prefix.onto(field).with_all(Role::Type, declared.map(|(_, declared)| declared.clone()))
}

/// A local class: its header, with the primary constructor, fields and members inside it.
pub fn local_class(header: Vec<Draft>, span: Span, members: Vec<Draft>) -> Option<Draft> {
    let mut header = header.into_iter();
    let class = Draft { span, ..header.next()? };
    Some(class.with_all(Role::Member, header).with_all(Role::Member, members))
}
