//! The properties that every file must have. The `trees` example checks them on real code too.

use std::fmt::Write;

use unfactor_ir::{Kind, Node, Role, SourceFile, Span, Tree, hash_text, mix};
use unfactor_lang::{Mode, read, tokens};

pub fn print(file: &SourceFile) -> String {
    let mut out = String::new();
    for class in file.all_classes() {
        _ = writeln!(out, "{} {}", class.flavor().keyword(), class.qualified_name());
        for chunk in class.chunks() {
            if !chunk.condition.is_empty() {
                _ = writeln!(out, "#if {}", chunk.condition);
            }
            let tree = class.tree(chunk);
            tree.problem().inspect(|problem| _ = writeln!(out, "problem: {problem}"));
            tree.root().children().for_each(|member| _ = writeln!(out, "{member:#?}"));
        }
    }
    out
}

pub fn trees(file: &SourceFile) -> impl Iterator<Item = &Tree> {
    file.all_classes().flat_map(|class| class.chunks().iter().map(move |c| class.tree(c)))
}

pub fn problems(file: &SourceFile) -> Vec<String> {
    file.problem
        .as_deref()
        .into_iter()
        .chain(trees(file).filter_map(|tree| tree.problem()))
        .map(String::from)
        .collect()
}

fn facts(file: &SourceFile) -> Vec<String> {
    let mut facts = vec![format!("{:?}", file.package_spans)];
    facts.extend(file.imports.iter().map(|import| format!("{import:?}")));
    for class in file.all_classes() {
        facts.push(format!("{class:?} {:?} {:?}", class.flavor(), class.outline.span));
        for chunk in class.chunks() {
            let at = file.position(chunk.span.start).line;
            facts.push(format!("line {at}: {:?} {:?} {}", chunk.span, chunk.doc, chunk.condition));
            let root = class.tree(chunk).root();
            let spans = root
                .subtree()
                .map(|node| u64::from(node.span().start) << 32 | u64::from(node.span().end));
            let is_named_early = root.children().all(|member| {
                member.kind() == Kind::Opaque || member.name_span().start <= chunk.head_end
            });
            facts.push(format!(
                "line {at}: tree {} spans {} {is_named_early}",
                root.content_hash(),
                spans.fold(0, mix)
            ));
        }
    }
    facts
}

/// The first difference between the outline and the full parse of a file without syntax errors.
pub fn disagreement(path: &str, text: &str) -> Option<String> {
    let [outline, full] = [Mode::Outline, Mode::Full].map(|mode| read(path, text.into(), mode));
    difference(&outline?, &full?)
}

pub fn difference(outline: &SourceFile, full: &SourceFile) -> Option<String> {
    let (outline, full) = (facts(outline), facts(full));
    let at = (0..outline.len().max(full.len())).find(|&at| outline.get(at) != full.get(at))?;
    Some(format!("outline {:?}, full {:?}", outline.get(at), full.get(at)))
}

/// The first node that reaches out of its chunk, or cuts a character in two.
pub fn stray_node(file: &SourceFile) -> Option<String> {
    let mut chunks =
        file.all_classes().flat_map(|c| c.chunks().iter().map(move |chunk| (c, chunk)));
    chunks.find_map(|(class, chunk)| {
        let fits = |span: Span| chunk.span.contains(span) && file.text.get(span.range()).is_some();
        let stray = class.tree(chunk).root().subtree().find(|node| !fits(node.span()))?;
        Some(format!("{:?} at {:?} is not within {:?}", stray.kind(), stray.span(), chunk.span))
    })
}

/// The lines on which a statement follows another with nothing to part them, so that the grammar
/// must have cut one in two.
pub fn split_statements(file: &SourceFile) -> Vec<String> {
    let mut found = Vec::new();
    for block in trees(file).flat_map(|tree| tree.root().subtree()) {
        let spans: Vec<_> = block.children_in(Role::Statement).map(Node::span).collect();
        for pair in spans.windows(2).filter(|pair| pair[0].end <= pair[1].start) {
            let joint = file.source(Span { start: pair[0].end - 1, end: pair[1].start });
            // A C# constructor's `: base(a) => b` is two statements.
            let is_arrow_body = joint.split_whitespace().eq([")", "=>"]);
            if !joint.contains([';', '{', '}', '\n']) && !is_arrow_body {
                found.push(format!("line {}: a split statement", file.position(pair[0].end).line));
            }
        }
    }
    found
}

/// The hash of all that the engine can see of a file, in the chunks that `is_near` picks.
pub fn digest(file: &SourceFile, is_near: impl Fn(Span) -> bool) -> u64 {
    let imports =
        file.imports.iter().map(|i| (&i.path, &i.alias, i.wildcard, i.is_static, i.global));
    let mut hash = hash_text(&format!("{:?}{:?}", file.problem, imports.collect::<Vec<_>>()));
    for class in file.all_classes() {
        let about = format!("{class:?}{:?}{}", class.flavor(), class.chunks().len());
        hash = mix(hash, hash_text(&about));
        for chunk in class.chunks().iter().filter(|chunk| is_near(chunk.span)) {
            hash = mix(hash, hash_text(&chunk.condition));
            hash = mix(hash, class.tree(chunk).root().content_hash());
        }
    }
    hash
}

/// The words, literals and operators that can be changed or dropped without a hash changing.
pub fn lost_tokens(path: &str, text: &str) -> Vec<String> {
    let Some(file) = read(path, text.into(), Mode::Outline) else { return Vec::new() };
    let mut lost = Vec::new();
    for span in tokens(&file) {
        let token = file.source(span);
        let changed = match token.chars().next() {
            Some('(' | ')' | '{' | '}' | ';' | ',') => continue,
            Some('0'..='9') => format!("1{token}"),
            Some(_) if token.len() > 1 && token.ends_with(['"', '`']) => {
                let end = token.trim_end_matches(['"', '`']).trim_end().len().max(1);
                format!("{}q{}", &token[..end], &token[end..])
            }
            Some(first) if first.is_alphabetic() => format!("{token}q"),
            _ => " ".to_owned(),
        };
        let is_near = |chunk: Span| chunk.start <= span.start + 1 && span.start <= chunk.end;
        let before = Some(digest(&file, is_near));
        for replacement in [&*changed, " "] {
            let edited =
                [&text[..span.start as usize], replacement, &text[span.end as usize..]].concat();
            if read(path, edited.into(), Mode::Outline).map(|file| digest(&file, is_near)) == before
            {
                lost.push(format!(
                    "line {}: `{token}` to `{replacement}`",
                    file.position(span.start).line
                ));
                break;
            }
        }
    }
    lost
}
