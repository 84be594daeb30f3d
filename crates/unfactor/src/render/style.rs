//! Colours, and users' text made safe for a terminal.

use std::fmt::{self, Display, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use unfactor_analysis::Verdict;
use unfactor_ir::{Pair, Side};

use crate::input::{Input, Origin, root_of};

pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const NAME: Style = AnsiColor::Cyan.on_default();
pub const COMMIT: Style = AnsiColor::Yellow.on_default();
pub const FOLD: Style = AnsiColor::Blue.on_default();
pub const REMARK: Style = AnsiColor::Magenta.on_default();
pub const SUCCESS: Style = AnsiColor::Green.on_default().bold();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Preserving => AnsiColor::Green.on_default(),
        Verdict::Unproven => AnsiColor::Yellow.on_default(),
        Verdict::Changed => AnsiColor::Red.on_default(),
    }
}

/// `text` in a style, and harmless.
pub fn paint(style: Style, text: &str) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{style}{}{style:#}", Harmless(text)))
}

/// Text in which every character that would steer a terminal, or reorder what it shows, is spelt
/// out. Tabs stay.
pub struct Harmless<'a>(pub &'a str);

impl Display for Harmless<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
            return f.write_str(self.0);
        }
        self.0.chars().try_for_each(|c| match c {
            '\t' => f.write_char(c),
            '\0'..='\x1f' | '\x7f' => write!(f, "^{}", char::from(c as u8 ^ 0x40)),
            '\u{80}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                write!(f, "<U+{:04X}>", u32::from(c))
            }
            _ => f.write_char(c),
        })
    }
}

/// Spells paths from the current folder, so that terminals and editors can open them.
#[derive(Default)]
pub struct Links {
    /// For each version, the root that paths in reports start from, seen from the current folder.
    roots: Pair<PathBuf>,
    /// The current folder, if it lies below that root.
    inside: PathBuf,
}

impl Links {
    pub fn new(input: &Input) -> Self {
        match &input.origin {
            Origin::Git(repository, _) => Links::inside(repository.prefix()),
            Origin::Folders(given) => {
                let roots = given.as_ref().map(|given| root_of(given).unwrap_or(given).to_owned());
                Links { roots, ..Links::default() }
            }
        }
    }

    /// For paths that start at `root`.
    pub fn below(root: &Path) -> Self {
        Links { roots: Pair::from_fn(|_| root.to_owned()), ..Links::default() }
    }

    pub fn inside(folder: &Path) -> Self {
        Links { inside: folder.to_owned(), ..Links::default() }
    }

    pub fn path(&self, path: &str) -> String {
        self.path_in(Side::After, path)
    }

    pub fn path_in(&self, side: Side, path: &str) -> String {
        let mut spelt = self.roots[side].clone();
        for folder in self.inside.ancestors() {
            match Path::new(path).strip_prefix(folder) {
                Ok(below) => return spelt.join(below).display().to_string(),
                Err(_) => spelt.push(".."),
            }
        }
        path.to_owned()
    }

    pub fn place(&self, path: &str, line: u32) -> String {
        format!("{}:{line}", self.path(path))
    }
}
