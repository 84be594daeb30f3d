//! The grammar wants a type for each parameter of `fun(a, b) { }`. It is shown an empty list, and
//! the names are read from the text.

use std::ops::Range;

use unfactor_ir::{Draft, Flags, Kind, Span};

use super::Kotlin;
use crate::lower::Lower;
use crate::scanner::Scanner;
use crate::syntax::Syntax;

/// The text to blank, if the scanner is at the `fun` of such a function.
pub(super) fn hidden(at: &Scanner<'_>) -> Option<Range<usize>> {
    let mut list = (at.text() == "fun").then(|| at.clone())?;
    list.bump();
    let start = list.token.span.end as usize;
    names(&mut list)?;
    Some(start..list.end() as usize - 1)
}

/// The parameters of a list that was blanked.
pub(super) fn lower(list: Syntax<'_>) -> Vec<Draft> {
    let names = names(&mut Scanner::new(list.text(), Kotlin::DIALECT)).unwrap_or_default();
    let parameter = |name: Span| {
        let [start, end] = [name.start, name.end].map(|at| list.start() + at);
        let parameter = Draft::new(Kind::Parameter, Span { start, end }).flagged(Flags::READ_ONLY);
        parameter.named(&list.text()[name.range()], start)
    };
    names.into_iter().map(parameter).collect()
}

/// Reads parentheses that hold plain names and nothing else.
fn names(list: &mut Scanner<'_>) -> Option<Vec<Span>> {
    list.expect("(")?;
    let mut names = Vec::new();
    while names.is_empty() || list.eat(",") && list.text() != ")" {
        names.push(list.token.span);
        list.word().filter(|name| !name.starts_with('`'))?;
    }
    list.expect(")").map(|()| names)
}
