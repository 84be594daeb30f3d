//! Writes the opposite of a test.

use unfactor_ir::{Kind, Role, Side};
use unfactor_resolve::Site;

use crate::check::inquiry::Inquiry;

/// The opposite of a test, in the shortest words that are sure to be right.
pub(super) fn negated<'a>(inquiry: &Inquiry<'_, 'a>, test: Site<'a>) -> String {
    match test.kind() {
        Kind::Unary if let Some(operand) = test.source().strip_prefix('!') => operand.to_owned(),
        Kind::Name | Kind::Select | Kind::Call => format!("!{}", test.source()),
        _ => opposite_comparison(inquiry, test).unwrap_or_else(|| format!("!({})", test.source())),
    }
}

/// An order has an opposite only where there is no NaN and no null.
fn opposite_comparison<'a>(inquiry: &Inquiry<'_, 'a>, test: Site<'a>) -> Option<String> {
    let operands = [test.child(Role::Left)?, test.child(Role::Right)?];
    let is_whole = |operand: &Site<'a>| {
        let known = inquiry.resolver(Side::After).type_of(*operand);
        known.is_some_and(|it| it.is_primitive() && !it.is_fractional())
    };
    let is_exact = matches!(test.text(), "==" | "!=") || operands.iter().all(is_whole);
    let opposite = opposite_operator(test.text()).filter(|_| is_exact)?;
    let (head, tail) =
        test.source().split_at((operands[0].span().end - test.span().start) as usize);
    Some(format!("{head}{}", tail.replacen(test.text(), opposite, 1)))
}

pub(super) fn opposite_operator(sign: &str) -> Option<&'static str> {
    let pairs = [["==", "!="], ["<", ">="], [">", "<="]].into_iter();
    pairs.flat_map(|[a, b]| [(a, b), (b, a)]).find(|it| it.0 == sign).map(|it| it.1)
}
