//! The compiler replaces `\u000a` and its like before it looks for comments, so one can end there.

use super::Java;
use crate::lexer::{Lexer, TokenKind};
use crate::lower::Lower;

pub(super) fn hides_code(text: &str) -> bool {
    let ends_early = |comment: &str| {
        let plain = unescaped(comment);
        let rest = match plain.strip_prefix("/*") {
            Some(block) => block.split_once("*/"),
            None => plain.split_once(['\n', '\r']),
        };
        rest.is_some_and(|(_, rest)| !rest.trim().is_empty())
    };
    let comments = || Lexer::new(text, Java::DIALECT).filter(|it| it.kind == TokenKind::Comment);
    text.contains("\\u") && comments().any(|it| ends_early(it.text))
}

fn unescaped(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = text.split_once('\\') {
        plain.push_str(before);
        let digits = after.strip_prefix('u').map(|it| it.trim_start_matches('u'));
        let escape = digits.and_then(|it| it.split_at_checked(4)).and_then(|(code, rest)| {
            Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, rest))
        });
        // The second of two backslashes starts no escape.
        let (letter, rest) = escape.unwrap_or(('\\', after.strip_prefix('\\').unwrap_or(after)));
        plain.push(letter);
        text = rest;
    }
    plain + text
}
