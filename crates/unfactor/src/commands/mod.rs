//! One module for each command: its arguments, and what it does with them.

mod check;
mod detect;
mod diff;
mod explain;
mod history;
mod log;
pub mod refactoring_miner;

use anyhow::Result;
use clap::Subcommand;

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
    /// Print a rule of `check`, with an example
    Explain(explain::Explain),
    /// List the refactorings of a history, commit by commit
    Log(log::Log),
    /// Follow one class, method or field back through renames and moves
    History(history::History),
}

impl Command {
    pub fn run(self, console: Console) -> Result<Outcome> {
        match self {
            Command::Detect(command) => command.run(console),
            Command::Diff(command) => command.run(console),
            Command::Show(command) => command.run(console),
            Command::Check(command) => command.run(console),
            Command::Explain(command) => command.run(console),
            Command::History(command) => command.run(console),
            Command::Log(command) => command.run(console),
        }
    }
}
