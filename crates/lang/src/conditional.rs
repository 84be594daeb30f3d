//! Conditional compilation. Every branch is read, wherever the branches can stand side by side.

use std::borrow::Cow;

use unfactor_ir::{Name, Span};

use crate::lexer::{Dialect, Lexer};
use crate::outline::Cut;

/// From `#if` to `#endif`.
#[derive(Debug, Clone)]
pub struct Conditional {
    pub span: Span,
    pub branches: Vec<Branch>,
    /// Each branch is a run of complete members, statements or list items. Otherwise only the first
    /// is parsed, and the others are kept as tokens.
    pub is_whole: bool,
}

#[derive(Debug, Clone)]
pub struct Branch {
    pub directive: Span,
    /// Without spaces. Empty for `#else`.
    pub condition: Name,
    pub body: Span,
}

/// A text with its directives, and the branches that cannot be parsed, turned into spaces.
pub struct Preprocessed<'a> {
    pub text: Cow<'a, str>,
    /// By their start, so an outer one comes before those inside it.
    pub conditionals: Vec<Conditional>,
}

struct Open {
    conditional: Conditional,
    depth: isize,
}

/// `shift` is where `text` starts in its file.
pub fn preprocess<'a>(text: &'a str, shift: u32, dialect: &'static Dialect) -> Preprocessed<'a> {
    if !dialect.directives || !text.contains('#') {
        return Preprocessed { text: Cow::Borrowed(text), conditionals: Vec::new() };
    }
    let (mut conditionals, mut blank) = find(text, shift, dialect);
    conditionals.sort_by_key(|conditional| conditional.span);
    let partial = conditionals.iter().filter(|conditional| !conditional.is_whole);
    blank.extend(partial.flat_map(|partial| &partial.branches[1..]).map(|branch| branch.body));
    let mut bytes = text.as_bytes().to_vec();
    for span in blank {
        let range = (span.start - shift) as usize..(span.end - shift) as usize;
        bytes[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    let text = String::from_utf8(bytes).map_or(Cow::Borrowed(text), Cow::Owned);
    Preprocessed { text, conditionals }
}

fn find(text: &str, shift: u32, dialect: &'static Dialect) -> (Vec<Conditional>, Vec<Span>) {
    let (mut done, mut directives, mut open) = (Vec::new(), Vec::new(), Vec::<Open>::new());
    let (mut depth, mut between_items) = (0, true);
    for token in Lexer::new(text, dialect) {
        if token.is_code() {
            depth += isize::from(matches!(token.text, "(" | "[" | "{"));
            depth -= isize::from(matches!(token.text, ")" | "]" | "}"));
            between_items = matches!(token.text, ";" | "{" | "}" | "," | ":");
            continue;
        }
        let Some(line) = token.text.strip_prefix('#').map(str::trim_start) else { continue };
        let span = Span { start: token.span.start + shift, end: token.span.end + shift };
        directives.push(span);
        let keyword = line.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        if keyword == "if" {
            let conditional = Conditional { span, branches: Vec::new(), is_whole: true };
            open.push(Open { conditional, depth });
        } else if open.is_empty() && matches!(keyword, "elif" | "else") {
            // The text is a member that starts in a first branch, after others, and outlasts it.
            let start = Span::at(span.start);
            let first = Branch { directive: start, condition: Name::default(), body: start };
            let conditional = Conditional { span, branches: vec![first], is_whole: false };
            open.push(Open { conditional, depth });
        }
        let is_branch = matches!(keyword, "if" | "elif" | "else" | "endif");
        let Some(Open { conditional, depth: outside }) = open.last_mut().filter(|_| is_branch)
        else {
            continue;
        };
        conditional.is_whole &= between_items && depth == *outside;
        conditional.span.end = span.end;
        if let Some(last) = conditional.branches.last_mut() {
            last.body.end = span.start;
        }
        if keyword == "endif" {
            done.extend(open.pop().map(|open| open.conditional));
        } else {
            depth = *outside;
            let written = line[keyword.len()..].split("//").next().unwrap_or_default();
            let condition = written.split_whitespace().collect();
            conditional.branches.push(Branch {
                directive: span,
                condition,
                body: Span::at(span.end),
            });
        }
    }
    (done, directives)
}

/// Widens each cut over the conditionals that hold only a part of it, such as one attribute.
pub fn widen(cuts: &mut [Cut], conditionals: &[Conditional]) {
    for conditional in conditionals {
        let span = conditional.span;
        let at = cuts.partition_point(|cut| cut.span.end <= span.start);
        let follows = cuts.get(at + 1).map_or(u32::MAX, |next| next.span.start);
        let Some(cut) = cuts.get_mut(at) else { continue };
        let leads = !conditional.is_whole && span.end <= cut.span.start;
        let straddles = span.overlaps(cut.span) && !span.contains(cut.span);
        if (leads || straddles) && cut.gap <= span.start && span.end <= follows {
            cut.span = cut.span.to(span);
        }
    }
}

/// The condition under which the code at `span` is compiled.
pub fn condition_of(span: Span, conditionals: &[Conditional]) -> Name {
    let mut terms = Vec::new();
    for conditional in conditionals.iter().take_while(|c| c.span.start < span.start) {
        let branches = &conditional.branches;
        let inside = |branch: &Branch| branch.body.contains(Span::at(span.start));
        let Some(taken) = branches.iter().position(inside) else { continue };
        terms.extend(branches[..taken].iter().map(|branch| format!("!({})", branch.condition)));
        terms.extend(Some(branches[taken].condition.to_string()).filter(|term| !term.is_empty()));
    }
    terms.join(" && ").into()
}
