//! One module for each command: its arguments, and what it does with them.

mod check;
mod check_merge;
mod detect;
mod diff;
mod explain;
mod history;
mod log;
mod manual;
pub mod refactoring_miner;
mod serve;

use anyhow::Result;
use clap::{Args, Subcommand};

use crate::Outcome;
use crate::output::Console;

#[derive(Subcommand)]
pub enum Command {
    /// List the refactorings in a change
    Detect(detect::Detect),
    /// Show a change with its refactorings folded away
    Diff(diff::Diff),
    /// Show one commit: its message, its refactorings and its folded diff
    Show(diff::Show),
    /// Find slips in refactorings that were done by hand
    Check(check::Check),
    /// Find changes of two branches that interfere although they merge cleanly
    CheckMerge(check_merge::CheckMerge),
    /// Print a rule of `check`, with an example
    Explain(explain::Explain),
    /// List the refactorings of a history, commit by commit
    Log(log::Log),
    /// Follow one class, method or field back through renames and moves
    History(history::History),
    /// Serve the review pages of this repository on loopback
    Serve(serve::Serve),
    /// Run the language server on standard input and output
    Lsp(Lsp),
    /// Print the completions for a shell
    Completions(manual::Completions),
    /// Print the man page
    Man(manual::ManPage),
}

#[derive(Args)]
pub struct Lsp {
    /// Some clients pass this. There is no other transport.
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    _format: TextOnly,
}

/// Every command takes `--format`, even one that has no choice to offer.
#[derive(Args)]
struct TextOnly {
    #[arg(long, value_parser = ["text"], hide = true)]
    format: Option<String>,
}

impl Command {
    pub fn run(self, console: Console) -> Result<Outcome> {
        match self {
            Command::Detect(command) => command.run(console),
            Command::Diff(command) => command.run(console),
            Command::Show(command) => command.run(console),
            Command::Check(command) => command.run(console),
            Command::CheckMerge(command) => command.run(console),
            Command::Explain(command) => command.run(console),
            Command::History(command) => command.run(console),
            Command::Serve(command) => command.run(console),
            Command::Completions(command) => command.run(console),
            Command::Man(command) => command.run(console),
            Command::Lsp(_) => crate::lsp::run().map(|()| Outcome::Clean),
            Command::Log(command) => command.run(console),
        }
    }
}
