//! Standard output and standard error: colour, warnings and closed pipes.

use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::AutoStream;
use clap::ColorChoice;
use unfactor_analysis::Skipped;

use crate::render::style::{self, Harmless, paint};

#[derive(Debug, Clone, Copy)]
pub struct Console {
    color: anstream::ColorChoice,
    pub quiet: bool,
}

impl Console {
    pub fn new(color: ColorChoice, quiet: bool) -> Self {
        let color = match color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        };
        Console { color, quiet }
    }

    /// Standard output for people. Renderers always write colour, and this strips it if need be.
    pub fn text(self) -> impl Write {
        BufWriter::new(AutoStream::new(io::stdout(), self.color))
    }

    /// Standard output for programs.
    pub fn data(self) -> impl Write {
        BufWriter::new(io::stdout())
    }

    pub fn is_terminal(self) -> bool {
        io::stdout().is_terminal()
    }

    pub fn error(self, message: &str) {
        self.say(paint(style::ERROR, "error:"), message);
    }

    pub fn warn(self, message: &str) {
        if !self.quiet {
            self.say(paint(style::WARNING, "warning:"), message);
        }
    }

    pub fn warn_skipped(self, skipped: &[Skipped]) {
        for Skipped { file, reason } in skipped {
            self.warn(&format!("{} was not fully analysed: {reason}", Harmless(file)));
        }
    }

    fn say(self, label: impl std::fmt::Display, message: &str) {
        let lines: Vec<_> = message.lines().map(|line| Harmless(line).to_string()).collect();
        // With standard error closed too, there is nobody left to tell.
        let _ = writeln!(AutoStream::new(io::stderr(), self.color), "{label} {}", lines.join("\n"));
    }
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
