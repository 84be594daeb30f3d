//! Prints the trees of source files, or checks the two modes against each other.
//!
//! `cargo run --example trees -- FILE...` prints; with `--check` it reads paths from standard input
//! and reports where the outline and the full parse disagree; with `--tokens` it reports the tokens
//! whose change no hash notices.

#[path = "../tests/lang/oracle.rs"]
mod oracle;

use std::sync::Arc;

use unfactor_lang::{Mode, STACK_BYTES, read};

fn main() {
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run);
    worker.expect("a thread starts").join().expect("the thread ends well");
}

fn run() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let task = arguments.first().filter(|first| first.starts_with("--")).cloned();
    let paths = match task {
        Some(_) => std::io::stdin().lines().map_while(Result::ok).collect(),
        None => arguments,
    };
    for path in paths {
        let Ok(bytes) = std::fs::read(&path) else { continue };
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        let text: Arc<str> = text.trim_start_matches('\u{feff}').into();
        let Some(file) = read(&path, text.clone(), Mode::Outline) else { continue };
        let faults: Vec<String> = match task.as_deref() {
            Some("--tokens") => oracle::lost_tokens(&path, &text),
            Some(_) => oracle::disagreement(&path, &text)
                .into_iter()
                .chain(oracle::problems(&file))
                .collect(),
            None => {
                print!("{}", oracle::print(&file));
                continue;
            }
        };
        faults.iter().for_each(|fault| println!("{path}: {fault}"));
    }
}
