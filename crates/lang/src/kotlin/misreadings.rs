//! The grammar takes some names for keywords, lacks the newest syntax, and ends a construct at some
//! line breaks and comments inside it. It is shown another word and a blank gap.

use std::borrow::Cow;
use std::ops::Range;

use unfactor_ir::lists;

use super::{Kotlin, marked_supertypes, untyped_parameters};
use crate::lexer::TokenKind;
use crate::lower::Lower;
use crate::scanner::Scanner;

/// `bytes` are those of `text`, perhaps disguised in other ways.
pub fn disguise<'t>(text: &str, mut bytes: Cow<'t, [u8]>) -> Cow<'t, [u8]> {
    let mut scanner = Scanner::new(text, Kotlin::DIALECT);
    while !scanner.at_end() {
        let gap = gap_before(&scanner);
        if is_name(&scanner) || is_guarded_else(&scanner) {
            bytes.to_mut()[gap.end] = b'x';
        } else if starts_with_reference(&scanner) {
            bytes.to_mut()[scanner.token.span.range()].fill(b'x');
        } else if let Some(name) = enclosed_name(&scanner) {
            bytes.to_mut()[name].fill(b'x');
        } else if let Some(parentheses) = around_receiver(&scanner) {
            parentheses.into_iter().for_each(|at| bytes.to_mut()[at] = b' ');
        } else if let Some(names) = untyped_parameters::hidden(&scanner) {
            bytes.to_mut()[names].fill(b' ');
        } else if (scanner.previous.text, scanner.text()) == ("@", "all")
            && scanner.peek().text == ":"
        {
            bytes.to_mut()[scanner.token.span.range()].copy_from_slice(b"get");
        } else if matches!(scanner.text(), "class" | "interface" | "object")
            && scanner.previous.text != "::"
        {
            marked_supertypes::disguise(scanner.clone(), &mut bytes);
        } else if scanner.text() == "->" || scanner.previous.text == "throw" {
            join_lines(&mut bytes, gap);
        } else if let Some(gap) = gap_after_loop_head(&scanner) {
            join_lines(&mut bytes, gap);
        } else if scanner.text() == "constructor" && !text[gap.clone()].trim().is_empty() {
            let comments = bytes.to_mut()[gap].iter_mut().filter(|byte| **byte != b'\n');
            comments.for_each(|byte| *byte = b' ');
        }
        scanner.bump();
    }
    // A NUL in a comment or string would pass for the end of the file.
    for at in memchr::memchr_iter(0, text.as_bytes()) {
        bytes.to_mut()[at] = b' ';
    }
    bytes
}

fn join_lines(bytes: &mut Cow<'_, [u8]>, gap: Range<usize>) {
    if bytes[gap.clone()].contains(&b'\n') {
        bytes.to_mut()[gap].fill(b' ');
    }
}

/// Whether a soft keyword is used as a name here.
fn is_name(at: &Scanner<'_>) -> bool {
    let next = || {
        let mut next = at.clone();
        next.bump();
        next
    };
    match at.text() {
        "where" => next().text() != "@" && !starts_typed_name(&next()),
        "get" | "set" => !may_be_accessor(at.text(), next()),
        "catch" => {
            let mut inside = next();
            !(inside.eat("(") && (inside.text() == "@" || starts_typed_name(&inside)))
        }
        "finally" => at.previous.text != "}",
        "import" => !at.starts_line() && !matches!(at.previous.text, "" | ";"),
        _ => false,
    }
}

fn starts_typed_name(at: &Scanner<'_>) -> bool {
    at.token.is_word() && at.peek().text == ":"
}

fn may_be_accessor(keyword: &str, mut next: Scanner<'_>) -> bool {
    match next.text() {
        _ if next.starts_line() => true,
        "(" if keyword == "get" => next.peek().text == ")",
        "(" => {
            next.step();
            matches!(next.text(), "{" | "=" | ":")
        }
        _ => !matches!(next.token.kind, TokenKind::Word | TokenKind::Literal),
    }
}

/// Whether this is the `else` of `else if ready ->`, which the grammar can only take for a label.
fn is_guarded_else(at: &Scanner<'_>) -> bool {
    if at.text() != "else" || at.peek().text != "if" {
        return false;
    }
    let mut test = at.clone();
    test.bump();
    test.bump();
    let is_enclosed = test.text() == "(";
    test.step();
    !is_enclosed || test.text() == "->"
}

/// Whether a line starts with `::name`, which the grammar would join to the line above. It is shown
/// one name.
fn starts_with_reference(at: &Scanner<'_>) -> bool {
    at.text() == "::" && at.starts_line() && {
        let name = at.peek();
        name.span.start == at.token.span.end
            && name.text.starts_with(char::is_alphabetic)
            && name.text != "class"
    }
}

/// A `(name)` that starts a statement, as in `(name) { }`, or is a whole branch. The grammar would
/// read on for a function type, and is shown one name.
fn enclosed_name(at: &Scanner<'_>) -> Option<Range<usize>> {
    let follows_statement = || {
        at.starts_line()
            && (matches!(at.previous.text, ")" | "}") || at.previous.kind == TokenKind::Literal)
    };
    let mut next = match at.text() {
        "if" => after_head(at),
        "(" if matches!(at.previous.text, "{" | ";") || follows_statement() => at.clone(),
        _ => return None,
    };
    let start = next.token.span.start as usize;
    next.expect("(")?;
    let is_keyword = |word| lists("this true false null return break continue", word);
    let name = next.word().filter(|it| it.starts_with(char::is_alphabetic) && !is_keyword(it))?;
    next.expect(")")?;
    let enclosed = start..next.end() as usize;
    let is_operand = matches!(next.text(), "(" | "{" | "[") && !next.starts_line();
    let is_misread = is_operand || matches!(next.text(), "." | "else" | "}");
    (is_misread && enclosed.len() == name.len() + "()".len()).then_some(enclosed)
}

/// The parentheses of `fun (Name).f()`, which the grammar would take for a list of parameters.
fn around_receiver(at: &Scanner<'_>) -> Option<[usize; 2]> {
    let mut next = matches!(at.text(), "fun" | "val" | "var").then(|| at.clone())?;
    next.bump();
    if next.eat("<") {
        next.advance_to(&[">"])?;
        while next.eat(">") {}
    }
    let open = next.token.span.start as usize;
    next.expect("(")?;
    next.dotted_name()?;
    let close = next.token.span.start as usize;
    (next.eat(")") && next.text() == ".").then_some([open, close])
}

/// What follows a keyword and its parentheses.
fn after_head<'t>(keyword: &Scanner<'t>) -> Scanner<'t> {
    let mut body = keyword.clone();
    body.bump();
    body.step();
    body
}

/// The gap before the body of a `for`, which would else be taken for the statement after the loop.
fn gap_after_loop_head(at: &Scanner<'_>) -> Option<Range<usize>> {
    (at.text() == "for").then(|| gap_before(&after_head(at)))
}

fn gap_before(at: &Scanner<'_>) -> Range<usize> {
    at.end() as usize..at.token.span.start as usize
}
