//! `precedence`: an inlined expression groups differently where it was pasted.

mod compound;
mod short_forms;
mod templates;

use unfactor_ir::{Kind, Member, Node, Role, Side, Span, words};
use unfactor_resolve::{Site, bind_arguments};

use crate::check::fixes::fix;
use crate::check::inquiry::{Inquiry, Slip};
use crate::finding::Edit;
use crate::verdict::quote;
use crate::{Rule, Severity};

pub const RULE: Rule = Rule {
    name: "precedence",
    summary: "An inlined expression groups differently where it was pasted.",
    page: "\
The value of a variable, parameter or method was pasted beside an operator that binds tighter.

```java
// before
int extra = hours - 40;
return extra * rate;
// after
return hours - 40 * rate;
```

Add parentheses, or braces if it was pasted into a string. The rule also finds `a = a - b + c` that
became `a -= b + c` or the reverse, `a?.n ?: 0 + 1` in place of `a.n + 1`, and `is not 1 or 2` in
place of two `!=`.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    regrouped(inquiry)
        .or_else(|| templates::check(inquiry))
        .or_else(|| compound::check(inquiry))
        .or_else(|| short_forms::check(inquiry))
}

fn regrouped<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    let calls = inquiry.calls_of_inlined(Side::Before);
    let is_kept = |variable: Site<'a>| {
        let mut code = inquiry.host(Side::After).subtree();
        code.any(|new| new.kind() == Kind::Local && new.text() == variable.text())
    };
    let is_whole = |old: &Site<'a>| {
        old.parent().is_some_and(|holder| {
            holder.kind().is_variable() && !is_kept(holder) && holder != inquiry.host(Side::Before)
                || holder.kind() == Kind::Return
                    && holder.member != inquiry.comparison.members.before
                || calls.iter().any(|(call, _)| *call == holder)
        })
    };
    let is_compound = |old: &Site<'a>| {
        matches!(
            old.kind(),
            Kind::Binary | Kind::Conditional | Kind::Cast | Kind::TypeTest | Kind::Unary
        )
    };
    inquiry.code(Side::Before).filter(is_compound).filter(is_whole).find_map(|old| {
        let text = pasted(old, &calls);
        let host = inquiry.host(Side::After);
        let starts =
            host.source().match_indices(&text).map(|(at, _)| host.span().start + at as u32);
        let torn: Vec<_> = starts
            .map(|start| Span { start, end: start + text.len() as u32 })
            .map(|span| with_qualifier(host, span))
            .filter(|span| is_torn(host, *span, old) && !meets_new_name(inquiry, *span))
            .filter(|span| {
                !only_joins_text(inquiry, *span, old) && !only_rounds(inquiry, *span, old)
            })
            .collect();
        let site = host
            .subtree()
            .filter(|site| torn.first().is_some_and(|span| site.span().contains(*span)))
            .last()?;
        let parentheses = torn
            .iter()
            .map(|it| Edit::new(host.file(), *it, format!("({})", host.file().source(*it))));
        let message = format!("`{text}` was one value, and is now torn apart in {}", quote(site));
        Some(
            Slip::new(site, Some(old), Severity::Error, message)
                .fixed_by([fix("Add parentheses".to_owned(), parentheses)]),
        )
    })
}

/// `span`, from the start of the receiver that its first name was given.
fn with_qualifier(host: Site<'_>, span: Span) -> Span {
    let is_first = |site: &Site<'_>| {
        site.child(Role::Receiver).is_some() && site.node.name_span().start == span.start
    };
    host.subtree().find(is_first).map_or(span, |first| Span { start: first.span().start, ..span })
}

/// Whether a quotient of floating numbers was pasted after a `*`.
fn only_rounds<'a>(inquiry: &Inquiry<'_, 'a>, span: Span, old: Site<'a>) -> bool {
    let around = inquiry.host(Side::After).subtree().filter(|it| it.span().contains(span)).last();
    let product = around.filter(|it| it.span().end == span.end).and_then(|it| it.child(Role::Left));
    let known = inquiry.resolver(Side::Before).type_of(old);
    old.text() == "/"
        && product.is_some_and(|it| it.text() == "*" && it.span().start < span.start)
        && known.is_some_and(|it| ["float", "double", "decimal"].iter().any(|name| it.is(name)))
}

/// Whether the text at `span` is followed by the name of a member that the old code did not use.
/// Then it was rewritten, not pasted.
fn meets_new_name(inquiry: &Inquiry<'_, '_>, span: Span) -> bool {
    let follows =
        |site: &Site<'_>| site.child(Role::Receiver).is_some_and(|it| it.span().end == span.end);
    let next = inquiry.host(Side::After).subtree().find(follows);
    next.is_some_and(|next| inquiry.code(Side::Before).all(|old| old.text() != next.text()))
}

/// Whether each `+` of the pasted sum at `span` appends to a string, as it did by itself.
fn only_joins_text<'a>(inquiry: &Inquiry<'_, 'a>, span: Span, old: Site<'a>) -> bool {
    let is_sum = |site: &Site<'a>| site.kind() == Kind::Binary && site.text() == "+";
    let first_sum = |sum: Site<'a>| {
        let sums = std::iter::successors(Some(sum), |it| it.child(Role::Left));
        sums.take_while(is_sum).last()
    };
    let is_text = |side: Side, operand: Option<Site<'a>>| {
        operand.and_then(|it| inquiry.resolver(side).type_of(it)).is_some_and(|it| it.is("String"))
    };
    let host = inquiry.host(Side::After);
    let around = host.subtree().filter(|site| site.span().contains(span)).last();
    let (Some(own), Some(whole)) = (first_sum(old), around.and_then(first_sum)) else {
        return false;
    };
    is_text(Side::Before, own.child(Role::Left))
        || is_text(Side::Before, own.child(Role::Right))
            && is_text(Side::After, whole.child(Role::Left))
}

/// An expression's text, with the arguments of its method's call in place of the parameters.
fn pasted<'a>(old: Site<'a>, calls: &[(Site<'a>, Member<'a>)]) -> String {
    let call = calls.iter().find(|(_, method)| method.node.contains(old.node));
    let bound =
        call.and_then(|(call, method)| bind_arguments(call.node, *method)).unwrap_or_default();
    let (mut text, mut done) = (String::new(), old.span().start);
    for name in old.subtree().filter(|name| name.span().start >= old.span().start) {
        let value = bound
            .iter()
            .find(|slot| Some(slot.parameter) == name.node.binding())
            .and_then(|slot| slot.values.first());
        if let Some((value, (call, _))) = value.zip(call) {
            text += old.file().source(Span { start: done, end: name.span().start });
            text += call.at(*value).source();
            done = name.span().end;
        }
    }
    text + old.file().source(Span { start: done, end: old.span().end })
}

/// Whether the text at `span` is no node of its own, and regrouping it matters.
fn is_torn<'a>(host: Site<'a>, span: Span, old: Site<'a>) -> bool {
    let is_edge = |edge: fn(Span) -> u32| {
        host.subtree().any(|site| edge(site.span()) == edge(span))
            || host.file().source(span).contains('(')
    };
    let Some(around) = host.subtree().filter(|site| site.span().contains(span)).last() else {
        return false;
    };
    let is_associative = around.text() == old.text()
        && matches!(old.text(), "+" | "*" | "&&" | "||")
        && old.subtree().all(|part| part.kind() != Kind::String)
        && around.subtree().all(|part| part.kind() != Kind::String);
    let is_operand = |part: Node<'_>| {
        matches!(part.role(), Role::Left | Role::Right | Role::Operand | Role::Receiver)
            || around.kind() == Kind::Conditional
    };
    let cuts_word = |at: u32| {
        let beside = host.file().text.as_bytes().get((at as usize).wrapping_sub(1)..=at as usize);
        beside.is_some_and(|bytes| bytes.iter().all(|&byte| words::is_word_byte(byte)))
    };
    around.span() != span
        && !cuts_word(span.start)
        && !cuts_word(span.end)
        && around.node.children().any(is_operand)
        && is_edge(|s| s.start)
        && is_edge(|s| s.end)
        && !is_associative
}
