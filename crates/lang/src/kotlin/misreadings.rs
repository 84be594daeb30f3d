//! The grammar takes some names for keywords, and ends a construct at some line breaks and comments
//! inside it. It is shown another name and a blank gap.

use std::borrow::Cow;
use std::ops::Range;

use super::Kotlin;
use crate::lexer::TokenKind;
use crate::lower::Lower;
use crate::scanner::Scanner;

/// `bytes` are those of `text`, perhaps disguised in other ways.
pub fn disguise<'t>(text: &str, mut bytes: Cow<'t, [u8]>) -> Cow<'t, [u8]> {
    let mut scanner = Scanner::new(text, Kotlin::DIALECT);
    while !scanner.at_end() {
        let gap = gap_before(&scanner);
        if is_name(&scanner) {
            bytes.to_mut()[gap.end] = b'x';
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
    if !matches!(at.text(), "where" | "get" | "set") {
        return false;
    }
    let mut next = at.clone();
    next.bump();
    if at.text() == "where" {
        return next.text() != "@" && !(next.token.is_word() && next.peek().text == ":");
    }
    if next.starts_line() {
        return false;
    }
    match next.text() {
        "(" if at.text() == "get" => next.peek().text != ")",
        "(" => {
            next.step();
            !matches!(next.text(), "{" | "=" | ":")
        }
        _ => matches!(next.token.kind, TokenKind::Word | TokenKind::Literal),
    }
}

/// The gap before the body of a `for`, which would else be taken for the statement after the loop.
fn gap_after_loop_head(at: &Scanner<'_>) -> Option<Range<usize>> {
    (at.text() == "for").then(|| {
        let mut body = at.clone();
        body.bump();
        body.step();
        gap_before(&body)
    })
}

fn gap_before(at: &Scanner<'_>) -> Range<usize> {
    at.end() as usize..at.token.span.start as usize
}
