//! Lowers the patterns that compare with constants (`1 or 2`, `> 0 and < Max`) or name members.

use unfactor_ir::{Draft, Flags, Kind, Role};

use super::CSharp;
use crate::lower::{Lower, flag_if, leaf, named, negated, node};
use crate::syntax::Syntax;

impl CSharp<'_> {
    /// `None` for any other pattern.
    pub(super) fn compared(&self, syntax: Syntax<'_>) -> Option<Draft> {
        match syntax.kind() {
            "or_pattern" | "and_pattern" | "negated_pattern" => self.combined(syntax),
            "parenthesized_pattern" => self.alternative(syntax.first()?),
            "relational_pattern" => {
                let bound = syntax.first().filter(|&bound| is_constant(bound))?;
                let test = node(Kind::Unary, syntax).text(syntax.operator());
                Some(test.with(Role::Operand, self.expression(bound)))
            }
            "recursive_pattern" => anything_but_null(syntax),
            _ => None,
        }
    }

    /// The `A` of `{ A.B: 1 }` is a member of what is tested, not a variable in scope.
    pub(super) fn subpattern(&self, syntax: Syntax<'_>) -> Draft {
        let mut pattern = self.opaque(syntax);
        let is_named = syntax.children().any(|it| it.is(":"));
        let mut first = &mut pattern;
        while !first.children.is_empty() {
            first = &mut first.children[0].1;
        }
        first.flags |= Flags::CONSTANT | flag_if(is_named, Flags::OF_SUBJECT);
        pattern
    }

    /// The grammar lets `not` reach over `or` and `and`, so the words are grouped anew.
    fn combined(&self, syntax: Syntax<'_>) -> Option<Draft> {
        let denied = |words: &[Syntax<'_>]| {
            let (last, nots) =
                words.split_last().filter(|(_, nots)| nots.iter().all(|it| it.is("not")))?;
            let deny =
                |test: Draft, not: &Syntax<'_>| tested(negated(not.span().to(last.span()), test));
            Some(nots.iter().rev().fold(self.alternative(*last)?, deny))
        };
        let all_of =
            |words: &[Syntax<'_>]| joined("&&", words.split(|it| it.is("and")).map(denied));
        let whole = joined("||", words_of(syntax).split(|it| it.is("or")).map(all_of))?;
        whole.children.into_iter().next().map(|(_, label)| label)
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

/// `{ } x` as a variable without a type, which takes any value that is not null.
fn anything_but_null(pattern: Syntax<'_>) -> Option<Draft> {
    let [members, name] = <[_; 2]>::try_from(pattern.children().collect::<Vec<_>>()).ok()?;
    let is_so =
        members.is("property_pattern_clause") && members.first().is_none() && name.is("identifier");
    is_so.then(|| named(Kind::Local, pattern.span(), Some(name)))
}

/// The operands of a pattern and its `not`, `and` and `or`, as they are written.
fn words_of(pattern: Syntax<'_>) -> Vec<Syntax<'_>> {
    match pattern.kind() {
        "or_pattern" | "and_pattern" | "negated_pattern" => {
            pattern.children().flat_map(words_of).collect()
        }
        _ => vec![pattern],
    }
}

fn joined(operator: &str, tests: impl Iterator<Item = Option<Draft>>) -> Option<Draft> {
    let join = |left: Draft, right: Draft| {
        let joint = Draft::new(Kind::Binary, left.span.to(right.span)).text(operator);
        tested(joint.with(Role::Left, left).with(Role::Right, right))
    };
    tests.collect::<Option<Vec<_>>>()?.into_iter().reduce(join)
}

fn tested(pattern: Draft) -> Draft {
    Draft::new(Kind::TypeTest, pattern.span).with(Role::Label, pattern)
}

/// Anything longer may be the code after the pattern, which the grammar drew into it.
fn is_constant(syntax: Syntax<'_>) -> bool {
    match syntax.kind() {
        "identifier" | "member_access_expression" => true,
        "prefix_unary_expression" => syntax.first().is_some_and(is_constant),
        kind => kind.ends_with("_literal"),
    }
}
