//! Takes from a raw string the margin that is trimmed anyway, so that re-indenting it changes nothing.

use unfactor_ir::{Draft, Kind, Name};

use crate::literal;
use crate::syntax::Syntax;

const QUOTES: &str = "\"\"\"";
const BLANKS: [char; 2] = [' ', '\t'];

/// `arguments` are those of `call`, whose only child so far is its receiver.
pub fn drop_trimmed(call: &mut Draft, arguments: Syntax<'_>) {
    let [(_, text)] = call.children.as_mut_slice() else { return };
    let trims_to_bars = call.text == "trimMargin" && arguments.text() == "()";
    if call.text != "trimIndent" && !trims_to_bars {
        return;
    }
    let source = arguments.source(text.span);
    let Some(raw) = source.strip_prefix(QUOTES).and_then(|it| it.strip_suffix(QUOTES)) else {
        return;
    };
    match (text.kind, trims_to_bars) {
        (Kind::String, false) => text.text = spelled(&literal::without_margin(raw)),
        (Kind::String, true) => text.text = spelled(&without_blanks(raw, true)),
        // A value may bring lines of its own, which have a say in what `trimIndent` takes.
        (Kind::Template, true) => {
            let count = text.children.len();
            for (at, (_, piece)) in text.children.iter_mut().enumerate() {
                let raw = arguments.source(piece.span);
                if piece.kind == Kind::String && piece.text == spelled(raw) {
                    piece.text = spelled(&without_blanks(raw, at + 1 == count));
                }
            }
        }
        _ => {}
    }
}

fn spelled(raw: &str) -> Name {
    literal::quote(&literal::escape(raw)).into()
}

/// A piece of text without the blanks between the start of a line and a bar, or the end of it all.
fn without_blanks(piece: &str, is_last: bool) -> String {
    let count = piece.split('\n').count();
    let lines = piece.split('\n').enumerate().map(|(at, line)| {
        let rest = line.trim_start_matches(BLANKS);
        let is_trimmed = rest.starts_with('|') || rest.is_empty() && is_last && at + 1 == count;
        if at > 0 && is_trimmed { rest } else { line }
    });
    lines.collect::<Vec<_>>().join("\n")
}
