//! One module for each command: its arguments, and what it does with them.

mod detect;

use anyhow::Result;
use clap::Subcommand;

use crate::Outcome;
use crate::output::Console;

#[derive(Subcommand)]
pub enum Command {
    /// List the refactorings in a change
    Detect(detect::Detect),
}

impl Command {
    pub fn run(self, console: Console) -> Result<Outcome> {
        match self {
            Command::Detect(command) => command.run(console),
        }
    }
}
