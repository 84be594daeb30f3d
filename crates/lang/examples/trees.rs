//! Prints the trees of source files, or checks the front ends on them.
//!
//! `cargo run --example trees -- FILE...` prints. The checks read paths from standard input:
//!
//! - `--check` reports syntax errors, split statements, and where the two modes disagree.
//! - `--indents` reports statements that are read against their indentation: in formatted code, misread.
//! - `--tokens` reports the tokens whose change no hash notices.
//! - `--fuzz SEED COUNT` makes that many mutants of each file, and reports those that are misread.

#[path = "../tests/lang/mutants.rs"]
mod mutants;
#[path = "../tests/lang/oracle.rs"]
mod oracle;

use std::process::ExitCode;

use unfactor_ir::{Node, Role, SourceFile, Span, hash_text, mix};
use unfactor_lang::{Mode, STACK_BYTES, read};

/// How many lines around an edit are shown, on each side.
const CONTEXT_LINES: usize = 2;

fn main() -> ExitCode {
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run);
    worker.expect("a thread starts").join().expect("the thread ends well")
}

fn run() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |text: &str| text.parse::<u64>().expect("SEED and COUNT are numbers");
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--check"] => report(|file| {
            let disagreement = oracle::disagreement(&file.path, &file.text);
            disagreement
                .into_iter()
                .chain(oracle::problems(file))
                .chain(oracle::split_statements(file))
                .collect()
        }),
        ["--indents"] => report(against_indentation),
        ["--tokens"] => report(|file| oracle::lost_tokens(&file.path, &file.text)),
        ["--fuzz", seed, count] => report(|file| fuzz(file, number(seed), number(count))),
        ref paths => {
            paths
                .iter()
                .filter_map(|path| load(path))
                .for_each(|f| print!("{}", oracle::print(&f)));
            ExitCode::SUCCESS
        }
    }
}

fn load(path: &str) -> Option<SourceFile> {
    let bytes = std::fs::read(path).inspect_err(|error| eprintln!("{path}: {error}")).ok()?;
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    read(path, text.trim_start_matches('\u{feff}').into(), Mode::Outline)
}

fn report(check: impl Fn(&SourceFile) -> Vec<String>) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for file in std::io::stdin().lines().map_while(Result::ok).filter_map(|path| load(&path)) {
        for fault in check(&file) {
            println!("{}: {fault}", file.path);
            status = ExitCode::FAILURE;
        }
    }
    status
}

/// Statements that are indented under the one before, and lines that are not under their statement.
fn against_indentation(file: &SourceFile) -> Vec<String> {
    let indent = |node: Node<'_>| {
        let before = &file.text[..node.span().start as usize];
        let margin = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
        margin.trim().is_empty().then_some(margin.len())
    };
    let mut found: Vec<(Span, &str)> = Vec::new();
    for block in oracle::trees(file).flat_map(|tree| tree.root().subtree()) {
        let statements: Vec<_> = block.children_in(Role::Statement).collect();
        for pair in statements.windows(2) {
            let is_under = indent(pair[0]).is_some() && indent(pair[1]) > indent(pair[0]);
            found.extend(is_under.then(|| (pair[1].span(), "cut off")));
        }
        for statement in statements {
            let is_beside = |part: &Node<'_>| {
                part.span().start > statement.span().start
                    && indent(*part).is_some_and(|it| Some(it) <= indent(statement))
                    && !file.source(part.span()).starts_with('{')
                    && !matches!(part.role(), Role::Catch | Role::Finally | Role::Case)
            };
            // Annotations and labels stand above what they mark.
            let first_line = file.source(statement.span()).lines().next().unwrap_or_default();
            if first_line.starts_with('@') || first_line.ends_with(['@', ':']) {
                continue;
            }
            let part = statement.children().flat_map(Node::subtree).find(is_beside);
            found.extend(part.map(|part| (part.span(), "joined on")));
        }
    }
    let describe =
        |(span, fault): (Span, &str)| format!("line {}: {fault}", file.position(span.start).line);
    found.into_iter().map(describe).collect()
}

fn fuzz(file: &SourceFile, seed: u64, count: u64) -> Vec<String> {
    let seed = mix(seed, hash_text(&file.text));
    let Some(mut mutator) = mutants::Mutator::new(file, seed) else {
        return Vec::new();
    };
    let describe = |(mutant, at): (String, usize)| {
        let fault = mutants::fault(file, &mutant)?;
        let old = file.text[at..].lines().next().unwrap_or_default();
        let line = mutant[..at].matches('\n').count();
        let near =
            mutant.lines().take(line + CONTEXT_LINES + 1).skip(line.saturating_sub(CONTEXT_LINES));
        Some(near.fold(format!("edited at line {}, at `{old}`: {fault}", line + 1), |all, l| {
            all + "\n    | " + l
        }))
    };
    (0..count).map(|_| mutator.mutant()).filter_map(describe).collect()
}
