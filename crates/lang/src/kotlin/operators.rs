//! Groups Kotlin's operators by the language's own precedence.
//!
//! The grammar can attach a call to all of `a + b` in `a + b<T>(c)`, so its nesting is not trusted:
//! an expression is laid out flat, then grouped again.

use std::iter::Peekable;
use std::vec::IntoIter;

use unfactor_ir::{Draft, Kind, Role, Span};

use super::Kotlin;
use crate::lower::{Lower, negated};
use crate::syntax::Syntax;

enum Piece<'s> {
    Prefix(Syntax<'s>),
    Operand(Syntax<'s>),
    Suffix(Syntax<'s>),
    /// The node whose operator it is, and how tightly it binds.
    Infix(Syntax<'s>, u8),
}

type Pieces<'s> = Peekable<IntoIter<Piece<'s>>>;

/// An expression, and its place with any parentheses around it.
pub(super) type Placed = (Draft, Span);

fn precedence(kind: &str) -> Option<u8> {
    Some(match kind {
        "disjunction_expression" => 1,
        "conjunction_expression" => 2,
        "equality_expression" => 3,
        "comparison_expression" => 4,
        "check_expression" => 5,
        "elvis_expression" => 6,
        "infix_expression" => 7,
        "range_expression" => 8,
        "additive_expression" => 9,
        "multiplicative_expression" => 10,
        "as_expression" => 11,
        _ => return None,
    })
}

fn takes_type(operation: Syntax<'_>) -> bool {
    operation.is("as_expression") || operation.has("is")
}

fn flatten<'s>(syntax: Syntax<'s>, pieces: &mut Vec<Piece<'s>>) {
    let mut children = syntax.children();
    match (syntax.kind(), children.next(), precedence(syntax.kind())) {
        (_, Some(left), Some(level)) => {
            flatten(left, pieces);
            pieces.push(Piece::Infix(syntax, level));
            if let Some(right) = children.last().filter(|_| !takes_type(syntax)) {
                flatten(right, pieces);
            }
        }
        ("prefix_expression" | "spread_expression", Some(operator), _) => {
            pieces.push(Piece::Prefix(operator));
            children.for_each(|operand| flatten(operand, pieces));
        }
        (
            "call_expression"
            | "navigation_expression"
            | "indexing_expression"
            | "postfix_expression"
            | "directly_assignable_expression",
            Some(operand),
            _,
        ) => {
            flatten(operand, pieces);
            pieces.extend(children.map(Piece::Suffix));
        }
        _ => pieces.push(Piece::Operand(syntax)),
    }
}

impl Kotlin {
    pub(super) fn operation(&self, syntax: Syntax<'_>) -> Draft {
        if !syntax.kind().ends_with("_expression") {
            return self.primary(syntax);
        }
        let mut pieces = Vec::new();
        flatten(syntax, &mut pieces);
        let mut pieces = pieces.into_iter().peekable();
        match self.infix(&mut pieces, 0) {
            Some((draft, _)) if pieces.peek().is_none() => draft,
            _ => self.opaque(syntax),
        }
    }

    fn infix(&self, pieces: &mut Pieces<'_>, above: u8) -> Option<Placed> {
        let mut left = self.prefixed(pieces)?;
        let binds = |piece: &Piece<'_>| matches!(piece, Piece::Infix(_, level) if *level > above);
        while let Some(Piece::Infix(syntax, level)) = pieces.next_if(binds) {
            let (draft, span) = if takes_type(syntax) {
                self.type_operation(syntax, left)?
            } else {
                let (right, right_span) = self.infix(pieces, level)?;
                let operator = syntax.children().nth(1)?;
                let span = left.1.to(right_span);
                let text = if operator.is("!") { "in" } else { operator.text() };
                let binary = Draft::new(Kind::Binary, span).named(text, operator.start());
                (binary.with(Role::Left, left.0).with(Role::Right, right), span)
            };
            left = (if syntax.has("!") { negated(span, draft) } else { draft }, span);
        }
        Some(left)
    }

    fn type_operation(&self, syntax: Syntax<'_>, (operand, span): Placed) -> Option<Placed> {
        let keyword = syntax.find("is").or(syntax.children().nth(1))?;
        let target = self.type_after(syntax, keyword)?;
        let span = span.to(target.span);
        let draft = match keyword.text() {
            "is" => Draft::new(Kind::TypeTest, span)
                .with(Role::Operand, operand)
                .with(Role::Label, target),
            keyword => Draft::new(Kind::Cast, span)
                .text(if keyword == "as" { "" } else { keyword })
                .with(Role::Type, target)
                .with(Role::Operand, operand),
        };
        Some((draft, span))
    }

    fn prefixed(&self, pieces: &mut Pieces<'_>) -> Option<Placed> {
        match pieces.next()? {
            Piece::Prefix(operator) => {
                let (operand, span) = self.prefixed(pieces)?;
                let span = operator.span().to(span);
                let draft = match operator.is_named() {
                    true => self.marked(operator, operand),
                    false => Draft::new(Kind::Unary, span)
                        .text(operator.text())
                        .with(Role::Operand, operand),
                };
                Some((draft, span))
            }
            Piece::Operand(syntax) => {
                let mut placed = (self.primary(syntax), syntax.span());
                let is_suffix = |piece: &Piece<'_>| matches!(piece, Piece::Suffix(_));
                while let Some(Piece::Suffix(suffix)) = pieces.next_if(is_suffix) {
                    let span = placed.1.to(suffix.span());
                    placed = (self.suffixed(placed.0, suffix, span), span);
                }
                Some(placed)
            }
            Piece::Suffix(_) | Piece::Infix(..) => None,
        }
    }
}
