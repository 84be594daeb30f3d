//! A patch for `git apply`, in a file's own bytes.

use std::io::{self, Write};

use imara_diff::{Algorithm, InternedInput};
use unfactor_ir::Pair;

use crate::render::diff::hunk_header;

/// The unchanged lines around an edit.
const CONTEXT: u32 = 3;

pub fn write(out: &mut dyn Write, path: &str, bytes: Pair<&[u8]>) -> io::Result<()> {
    let input = InternedInput::new(bytes.before, bytes.after);
    let hunks: Vec<_> = imara_diff::Diff::compute(Algorithm::Histogram, &input).hunks().collect();
    let [old, new] = ["a", "b"].map(|prefix| patch_name(&format!("{prefix}/{path}")));
    writeln!(out, "--- {old}\n+++ {new}")?;
    for group in hunks.chunk_by(|a, b| b.before.start - a.before.end <= 2 * CONTEXT) {
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let lead = first.before.start.min(CONTEXT);
        let trail = (input.before.len() as u32 - last.before.end).min(CONTEXT);
        let extent = |start: u32, end: u32| start - lead + 1..end + trail + 1;
        let before = extent(first.before.start, last.before.end);
        writeln!(
            out,
            "{}",
            hunk_header(&Pair::new(before, extent(first.after.start, last.after.end)))
        )?;
        let mut write = |sign: &[u8], tokens: &[imara_diff::Token], lines: std::ops::Range<u32>| {
            tokens[lines.start as usize..lines.end as usize].iter().try_for_each(|&token| {
                let line: &[u8] = input.interner[token];
                let end =
                    if line.ends_with(b"\n") { "" } else { "\n\\ No newline at end of file\n" };
                out.write_all(&[sign, line, end.as_bytes()].concat())
            })
        };
        let mut done = first.before.start - lead;
        for hunk in group {
            write(b" ", &input.before, done..hunk.before.start)?;
            write(b"-", &input.before, hunk.before.clone())?;
            write(b"+", &input.after, hunk.after.clone())?;
            done = hunk.before.end;
        }
        write(b" ", &input.before, done..done + trail)?;
    }
    Ok(())
}

/// Quoted as git quotes it, if it holds what would end it early.
fn patch_name(name: &str) -> String {
    let needs_escape = |c: char| c.is_ascii_control() || c == '"' || c == '\\';
    if !name.contains(needs_escape) {
        return if name.contains(' ') { format!("{name}\t") } else { name.to_owned() };
    }
    let escape = |c| if needs_escape(c) { format!("\\{:03o}", c as u8) } else { c.to_string() };
    format!("\"{}\"", name.chars().map(escape).collect::<String>())
}
