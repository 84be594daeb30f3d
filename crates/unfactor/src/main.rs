//! The `unfactor` command: arguments in, reports rendered out.

mod cli;
mod commands;
mod fixing;
mod input;
mod lsp;
mod output;
mod page;
mod render;
mod settings;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use unfactor_analysis::{STACK_BYTES, guarded};

use crate::cli::Cli;
use crate::output::Console;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command that could run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Clean,
    Findings,
}

impl Outcome {
    pub fn findings_if(found: bool) -> Self {
        if found { Outcome::Findings } else { Outcome::Clean }
    }
}

fn main() -> ExitCode {
    let cli =
        Cli::parse_from(commands::refactoring_miner::translate(std::env::args_os().collect()));
    let console = Console::new(cli.global.color, cli.global.quiet);
    match run(cli, console) {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::Findings) => ExitCode::from(1),
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console.error(&format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

/// Runs the command with deep stacks on every thread: syntax trees are walked by recursion.
fn run(cli: Cli, console: Console) -> Result<Outcome> {
    for folder in &cli.global.directory {
        std::env::set_current_dir(folder)
            .with_context(|| format!("cannot change to {}", folder.display()))?;
    }
    rayon::ThreadPoolBuilder::new()
        .num_threads(cli.global.jobs.map_or(0, usize::from))
        .stack_size(STACK_BYTES)
        .build_global()
        .context("cannot start the worker threads; try a lower --jobs")?;
    let command = move || guarded(|| cli.command.run(console))?;
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(command)?;
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
