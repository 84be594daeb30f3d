//! Lowers the uses of pointers. The grammar reads `*p++` as `(*p)++`, and so cannot assign to it.
//! It is shown one name for `p++` or `--p`, which is lowered to the step again.

use std::borrow::Cow;

use unfactor_ir::words::is_word_byte;
use unfactor_ir::{Draft, Kind, Role, Span};

use crate::masked_names::is_name_byte;
use crate::syntax::Syntax;

const STEPS: [&str; 2] = ["++", "--"];

pub(super) fn disguise(text: &str, bytes: &mut Cow<'_, [u8]>) {
    for start in memchr::memchr_iter(b'*', text.as_bytes()).map(|star| star + 1) {
        if let Some(length) = stepped_name(&text[start..]) {
            bytes.to_mut()[start..start + length].fill(b'x');
        } else if is_cast_twice(&text[start..]) {
            // The grammar lets only one cast follow a `*`, but any operand a `~`.
            bytes.to_mut()[start - 1] = b'~';
        }
    }
}

/// Whether a text starts as `(int*)(void*)p` does.
fn is_cast_twice(text: &str) -> bool {
    let is_operand =
        |rest: &str| rest.bytes().next().is_some_and(|it| is_word_byte(it) || it == b'(');
    let pointer = cast(text).filter(|(target, _)| target.ends_with('*'));
    pointer.and_then(|(_, rest)| cast(rest)).is_some_and(|(_, rest)| is_operand(rest))
}

/// The plain type in parentheses with which a text starts, and what follows it.
fn cast(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start().strip_prefix('(')?;
    let length = inside.bytes().take_while(|it| is_name_byte(it) || *it == b'*').count();
    Some((&inside[..length], inside[length..].strip_prefix(')')?.trim_start()))
}

/// The length of the `p++` or `--p` with which a text starts.
fn stepped_name(text: &str) -> Option<usize> {
    let prefixed = STEPS.iter().find_map(|step| text.strip_prefix(step));
    let from_name = prefixed.unwrap_or(text);
    let (name, rest) =
        from_name.split_at(from_name.bytes().take_while(|&it| is_word_byte(it)).count());
    let is_whole = match prefixed {
        Some(_) => !rest.trim_start().starts_with(['.', '[', '(', '-', '?', '!']),
        None => STEPS.iter().any(|step| rest.starts_with(step)),
    };
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit()) && name != "this";
    (is_name && is_whole).then(|| name.len() + STEPS[0].len())
}

/// The step that an identifier stands for.
pub(super) fn unmasked(syntax: Syntax<'_>) -> Option<Draft> {
    let (text, whole) = (syntax.text(), syntax.span());
    STEPS.iter().find_map(|&step| {
        let (kind, name, start) = match text.strip_prefix(step) {
            Some(name) => (Kind::Unary, name, whole.start + step.len() as u32),
            None => (Kind::Postfix, text.strip_suffix(step)?, whole.start),
        };
        let span = Span { start, end: start + name.len() as u32 };
        let operand = Draft::new(Kind::Name, span).named(name, start);
        Some(Draft::new(kind, whole).text(step).with(Role::Operand, operand))
    })
}

/// Puts a step that was read around a `*` inside it, as in `*s.p++`.
pub(super) fn regrouped(syntax: Syntax<'_>, mut step: Draft) -> Draft {
    let is_star = |it: Syntax<'_>| it.is("prefix_unary_expression") && it.operator() == "*";
    if step.kind != Kind::Postfix || !syntax.first().is_some_and(is_star) {
        return step;
    }
    let Some((_, mut star)) = step.children.pop() else { return step };
    let whole = step.span;
    step.children = std::mem::take(&mut star.children);
    step.span.start = step.children.first().map_or(whole.start, |(_, operand)| operand.span.start);
    Draft { span: whole, ..star }.with(Role::Operand, step)
}

/// The receiver of a selection, which for `p->x` is `*p`.
pub(super) fn followed(selection: Syntax<'_>, written: Draft) -> Draft {
    match selection.has("->") {
        true => Draft::new(Kind::Unary, written.span).text("*").with(Role::Operand, written),
        false => written,
    }
}
