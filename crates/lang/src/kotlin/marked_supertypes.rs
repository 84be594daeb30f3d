//! The grammar allows no annotation before a supertype. It is shown the first part of a dotted name.

use std::borrow::Cow;
use std::ops::Range;

use unfactor_ir::{Draft, Kind, Role, Span};

use super::Kotlin;
use super::outline::skip_annotation;
use crate::lower::{Lower, tokens};
use crate::scanner::Scanner;
use crate::syntax::Syntax;

/// Disguises the annotations among the supertypes of the class whose keyword is at `header`.
pub fn disguise(mut header: Scanner<'_>, bytes: &mut Cow<'_, [u8]>) {
    let (mut angles, mut in_supertypes) = (0, false);
    header.bump();
    while !matches!(
        header.text(),
        "{" | "=" | ";" | "val" | "var" | "fun" | "class" | "interface" | "object"
    ) {
        match (header.previous.text, header.text()) {
            (_, "<") => angles += 1,
            (_, ">") => angles -= 1,
            (_, ":") if angles == 0 => in_supertypes = true,
            (":" | ",", "@") if angles == 0 && in_supertypes => {
                let Some(marks) = annotations(&mut header) else { return };
                bytes.to_mut()[marks.clone()].fill(b'x');
                bytes.to_mut()[marks.end - 1] = b'.';
            }
            _ => {}
        }
        if header.advance().is_none() {
            return;
        }
    }
}

/// Moves past annotations, and gives them with the gap after them, if there is one.
fn annotations(scanner: &mut Scanner<'_>) -> Option<Range<usize>> {
    let start = scanner.token.span.start as usize;
    while scanner.text() == "@" {
        skip_annotation(scanner)?;
    }
    let next = scanner.token.span.start;
    (scanner.token.is_word() && next > scanner.end()).then_some(start..next as usize)
}

impl Kotlin {
    /// A supertype, and the tokens of any annotations before it.
    pub(super) fn supertype(&self, written: Syntax<'_>) -> (Draft, Option<Draft>) {
        let name = written.named().nth(1).filter(|_| written.text().starts_with('@'));
        let Some(name) = name else { return (self.type_node(written), None) };
        let marks = Span { start: written.start(), end: name.start() };
        let marks = tokens(written.source(marks), marks.start, Kotlin::DIALECT);
        let span = marks.iter().map(|token| token.span).reduce(Span::to).unwrap_or(name.span());
        let opaque = Draft::new(Kind::Opaque, span).text("annotation").with_all(Role::Other, marks);
        (self.type_within(written, Span { start: name.start(), ..written.span() }), Some(opaque))
    }
}
