//! Quotes code as descriptions do: on one line, and a compound statement by its head alone.

use unfactor_ir::{Flags, Kind, Node, Role, SourceFile, Span};

pub fn code(file: &SourceFile, node: Node<'_>) -> String {
    let part = |role| node.child(role).map(|child| code(file, child)).unwrap_or_default();
    let head = || one_line(file, Span { start: node.span().start, end: head_end(file, node) });
    match node.kind() {
        Kind::If => format!("if({})", part(Role::Condition)),
        Kind::While => format!("while({})", part(Role::Condition)),
        Kind::DoWhile => format!("do({})", part(Role::Condition)),
        Kind::Catch => {
            let variable = node.child(Role::Variable);
            let caught = variable.and_then(Node::type_text).unwrap_or_default();
            format!("catch({caught} {})", variable.map_or("", Node::text))
        }
        Kind::ForEach if file.profile().wording.shortens_loops => {
            let variable = node.child(Role::Variable).into_iter();
            let words = variable.flat_map(|it| it.children_in(Role::Modifier).chain([it]));
            let words: Vec<_> = words.map(Node::text).collect();
            format!("for({}: {})", words.join(" "), part(Role::Value))
        }
        Kind::For if node.child(Role::Condition).is_some() => {
            let head = head();
            head.strip_suffix(";)").map(|open| format!("{open})")).unwrap_or(head)
        }
        Kind::Annotation
            if let Some(end) = node.text().rfind(['.', ':'])
                && file.profile().wording.shortens_annotations =>
        {
            head().replacen(&node.text()[..=end], "", 1)
        }
        _ => head(),
    }
}

/// An annotation with all that is written before its name.
pub fn whole_annotation(file: &SourceFile, annotation: Node<'_>) -> String {
    one_line(file, annotation.span())
}

/// Where the first block of a statement opens, or the line on which its first long lambda starts.
fn head_end(file: &SourceFile, node: Node<'_>) -> u32 {
    let is_long = |inner: &Node<'_>| file.source(inner.span()).contains('\n');
    let opens_block = |inner: &Node<'_>| match inner.kind() {
        Kind::Class => true,
        Kind::Lambda => inner.child(Role::Body).is_some_and(|body| !body.has(Flags::IMPLICIT)),
        _ => false,
    };
    if let Some(body) = node.child(Role::Body).filter(|_| node.kind() != Kind::Lambda) {
        return body.span().start.clamp(node.span().start, node.span().end);
    }
    let first = node.subtree().filter(opens_block).find(is_long);
    let opening = first.map(|inner| inner.child(Role::Body).unwrap_or(inner).span().start);
    let line = opening.and_then(|start| file.lines().span_of(file.lines().line(start)));
    line.map_or(node.span().end, |line| line.end.min(node.span().end))
}

/// The text without comments, line breaks and trailing commas, and with no space after a comma or
/// inside brackets.
fn one_line(file: &SourceFile, span: Span) -> String {
    let source = file.source(span);
    let mut text = source.to_owned();
    for comment in file.front_end.comments(source).iter().rev() {
        text.replace_range(comment.range(), " ");
    }
    let (mut line, mut quote, mut escaped, mut gap) = (String::new(), None, false, false);
    for character in text.trim().chars() {
        if character == '\n' || (quote.is_none() && character.is_whitespace()) {
            gap = true;
            continue;
        }
        if quote.is_none() && matches!(character, ')' | ']' | '}') && line.ends_with(',') {
            line.pop();
        }
        let follows_keyword =
            character == '(' && ["for", "try", "switch", "when"].contains(&line.as_str());
        let is_tight = line.ends_with(['(', ',', '.'])
            || matches!(character, ')' | ',' | '.')
            || follows_keyword;
        if std::mem::take(&mut gap) && !is_tight {
            line.push(' ');
        }
        line.push(character);
        quote = match (quote, character) {
            (None, '"' | '\'') => Some(character),
            (Some(open), _) if open == character && !escaped => None,
            _ => quote,
        };
        escaped = character == '\\' && !escaped;
    }
    line
}
