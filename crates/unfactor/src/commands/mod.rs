//! One module for each command: its arguments, and what it does with them.

mod detect;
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
    /// List the refactorings of a history, commit by commit
    Log(log::Log),
}

impl Command {
    pub fn run(self, console: Console) -> Result<Outcome> {
        match self {
            Command::Detect(command) => command.run(console),
            Command::Log(command) => command.run(console),
        }
    }
}
