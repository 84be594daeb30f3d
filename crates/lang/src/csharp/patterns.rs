//! Lowers the patterns that compare with constants (`1 or 2`, `> 0 and < Max`) or name members.

use unfactor_ir::{Draft, Flags, Kind, Role};

use super::CSharp;
use crate::lower::{Lower, leaf, node};
use crate::syntax::Syntax;

impl CSharp<'_> {
    /// `None` for any other pattern. One with `not` is among those, since the grammar lets that
    /// reach over `or` and `and`.
    pub(super) fn compared(&self, syntax: Syntax<'_>) -> Option<Draft> {
        match syntax.kind() {
            "or_pattern" | "and_pattern" => {
                let [left, right] =
                    [syntax.first()?, syntax.last()?].map(|it| self.alternative(it));
                let joint = node(Kind::Binary, syntax).text(if syntax.is("or_pattern") {
                    "||"
                } else {
                    "&&"
                });
                Some(joint.with(Role::Left, left?).with(Role::Right, right?))
            }
            "parenthesized_pattern" => self.alternative(syntax.first()?),
            "relational_pattern" => {
                let bound = syntax.first().filter(|&bound| is_constant(bound))?;
                let test = node(Kind::Unary, syntax).text(syntax.operator());
                Some(test.with(Role::Operand, self.expression(bound)))
            }
            _ => None,
        }
    }

    /// The `A` of `{ A.B: 1 }` is a member of what is tested, not a variable in scope.
    pub(super) fn subpattern(&self, syntax: Syntax<'_>) -> Draft {
        let mut pattern = self.opaque(syntax);
        let mut first = &mut pattern;
        while !first.children.is_empty() {
            first = &mut first.children[0].1;
        }
        first.flags |= Flags::CONSTANT;
        pattern
    }

    fn alternative(&self, syntax: Syntax<'_>) -> Option<Draft> {
        // The first of several alternatives is masked as a number, even if it is a keyword.
        let label = match (syntax.kind(), syntax.text()) {
            ("parenthesized_pattern", _) => return self.compared(syntax),
            (_, "null") => node(Kind::Null, syntax),
            (_, "true" | "false") => leaf(Kind::Bool, syntax),
            ("constant_pattern", _) => {
                self.expression(syntax.first().filter(|&it| is_constant(it))?)
            }
            _ => self.compared(syntax)?,
        };
        Some(node(Kind::TypeTest, syntax).with(Role::Label, label))
    }
}

/// Anything longer may be the code after the pattern, which the grammar drew into it.
fn is_constant(syntax: Syntax<'_>) -> bool {
    match syntax.kind() {
        "identifier" | "member_access_expression" => true,
        "prefix_unary_expression" => syntax.first().is_some_and(is_constant),
        kind => kind.ends_with("_literal"),
    }
}
