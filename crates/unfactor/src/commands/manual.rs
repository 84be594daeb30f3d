//! `unfactor completions` and `unfactor man`.

use std::io::Write;

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::TextOnly;
use crate::Outcome;
use crate::cli::Cli;
use crate::output::Console;

#[derive(Args)]
pub struct Completions {
    shell: Shell,
    #[command(flatten)]
    _format: TextOnly,
}

#[derive(Args)]
pub struct ManPage {
    /// Write a page for each command into DIR, and print nothing
    #[arg(long, value_name = "DIR")]
    out_dir: Option<std::path::PathBuf>,
    #[command(flatten)]
    _format: TextOnly,
}

impl Completions {
    pub fn run(self, console: Console) -> Result<Outcome> {
        // The generator panics on a closed pipe, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "unfactor", &mut script);
        console.print(&script)?;
        Ok(Outcome::Clean)
    }
}

impl ManPage {
    pub fn run(self, console: Console) -> Result<Outcome> {
        let mut out = console.data();
        match self.out_dir {
            Some(folder) => {
                std::fs::create_dir_all(&folder)?;
                clap_mangen::generate_to(Cli::command(), folder)?;
            }
            None => Man::new(Cli::command()).render(&mut out)?,
        }
        out.flush()?;
        Ok(Outcome::Clean)
    }
}
