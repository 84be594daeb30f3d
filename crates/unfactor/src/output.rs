//! Standard output and standard error: colour, the pager, warnings and closed pipes.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::{Child, Command, Stdio};

use anstream::AutoStream;
use clap::ColorChoice;
use unfactor_analysis::Skipped;
use unfactor_repo::Repository;

use crate::render::style::{self, Harmless, paint};

const DEFAULT_WIDTH: usize = 160;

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

    /// As [`Console::text`], through a pager if output goes to a terminal.
    pub fn page(
        self,
        pager: Option<String>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let write_all = |out: &mut dyn Write| write(out).and_then(|()| out.flush());
        let pager = pager.filter(|_| self.is_terminal()).and_then(|pager| start_pager(&pager).ok());
        let Some(mut pager) = pager else { return write_all(&mut self.text()) };
        let color = AutoStream::new(io::stdout(), self.color).current_choice();
        let pipe: Box<dyn Write> = Box::new(pager.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let written = write_all(&mut BufWriter::new(AutoStream::new(pipe, color)));
        pager.wait().and(written)
    }

    /// Standard output for programs.
    pub fn data(self) -> impl Write {
        BufWriter::new(io::stdout())
    }

    pub fn print(self, bytes: &[u8]) -> io::Result<()> {
        let mut out = self.data();
        out.write_all(bytes)?;
        out.flush()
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

/// A reader that stops early is no error, and must not cost a command its exit status.
pub fn unless_pipe_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// The terminal's width.
pub fn width() -> usize {
    let measured = || terminal_size::terminal_size().map(|(width, _)| width.0.into());
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    stated.or_else(measured).unwrap_or(DEFAULT_WIDTH)
}

/// The command that git would page a diff with.
pub fn pager(repository: Option<&Repository>) -> Option<String> {
    let config = |key| repository.and_then(|repository| repository.config(key));
    let variable = |name| std::env::var(name).ok();
    let for_diff =
        config("pager.diff").filter(|value| !["true", "yes", "on", "1"].contains(&&**value));
    if for_diff.as_deref().is_some_and(|value| ["false", "no", "off", "0"].contains(&value)) {
        return None;
    }
    let command = variable("GIT_PAGER").or(for_diff).or_else(|| config("core.pager"));
    let command = command.or_else(|| variable("PAGER")).unwrap_or_else(|| "less".to_owned());
    (!matches!(command.trim(), "" | "cat")).then_some(command)
}

/// As git starts it: through the shell only if it needs one, so that a missing pager is noticed.
fn start_pager(pager: &str) -> io::Result<Child> {
    let is_program = pager.chars().all(|c| c.is_alphanumeric() || "/-_.".contains(c));
    let mut command = Command::new(if is_program { pager } else { "sh" });
    if !is_program {
        command.args(["-c", pager]);
    }
    let defaults = [("LESS", "FRX"), ("LV", "-c")].into_iter();
    command.envs(defaults.filter(|(name, _)| std::env::var_os(name).is_none()));
    command.stdin(Stdio::piped()).spawn()
}
