//! Small random edits of a file, and what must hold of the result. The `trees` example runs them on
//! real code too.

use std::panic::{AssertUnwindSafe, catch_unwind};

use unfactor_ir::{SourceFile, Span, mix};
use unfactor_lang::{Mode, read, tokens};

use crate::oracle;

/// Names in some places and keywords in others, in one of the languages.
const SOFT_KEYWORDS: &str = "record sealed permits var yield when module open data value inner \
    annotation companion init constructor get set by where context field file import enum partial \
    global async required scoped operator actual suspend override extension";

/// What a scanner could take for the start or end of something.
const INSERTS: &[&str] = &[
    "\n",
    "\n\n",
    ";",
    ",",
    "/* { \" */",
    "// } '\n",
    "/** ( */\n",
    "{ }",
    "()",
    "<T>",
    "[]",
    "@A ",
    "@A(\"}\")\n",
    "[A] ",
    " = ",
    ".",
    "?",
    ":",
    "\n#if A\n",
    "\n#else\n",
    "\n#endif\n",
    "\"\"\"",
];

/// Brackets, separators and default visibilities, which code can do with or without.
const OPTIONAL_TOKENS: &[&str] = &["(", ")", "{", "}", ";", ",", "public", "private", "internal"];

pub struct Mutator<'a> {
    text: &'a str,
    tokens: Vec<Span>,
    state: u64,
}

impl<'a> Mutator<'a> {
    /// `None` if the file has no tokens.
    pub fn new(file: &'a SourceFile, seed: u64) -> Option<Self> {
        let tokens = tokens(file);
        (!tokens.is_empty()).then_some(Mutator { text: &file.text, tokens, state: seed })
    }

    /// The text with one edit, and where that starts.
    pub fn mutant(&mut self) -> (String, usize) {
        let (text, at, other) = (self.text, self.below(self.tokens.len()), self.token());
        let token = self.tokens[at].range();
        let gap = self.tokens[..at].last().map_or(0, |last| last.end as usize)..token.start;
        let here = token.start..token.start;
        let keywords: Vec<_> = SOFT_KEYWORDS.split_whitespace().collect();
        let (range, new) = match self.below(10) {
            0 => (token, ""),
            1 => (token, &text[other.range()]),
            2 => (token, keywords[self.below(keywords.len())]),
            3 => (gap, " "),
            4 => (gap, "\n"),
            5 => (line_at(text, token.start), ""),
            6 => (here, &text[line_at(text, other.start as usize)]),
            7 => (token.start..token.end.max(other.end as usize), ""),
            _ => (here, INSERTS[self.below(INSERTS.len())]),
        };
        ([&text[..range.start], new, &text[range.end..]].concat(), range.start)
    }

    fn token(&mut self) -> Span {
        let at = self.below(self.tokens.len());
        self.tokens[at]
    }

    fn below(&mut self, bound: usize) -> usize {
        self.state = mix(self.state, 1);
        (self.state >> 16) as usize % bound
    }
}

fn line_at(text: &str, at: usize) -> std::ops::Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |before| before + 1);
    start..text[at..].find('\n').map_or(text.len(), |after| at + after + 1)
}

/// Any mutant is read without a panic into trees that lie within it. Unless it has a problem, both
/// modes read it alike, and a change of its tokens shows in a hash. This says what is amiss.
pub fn fault(original: &SourceFile, mutant: &str) -> Option<String> {
    let check = || {
        let files =
            [Mode::Outline, Mode::Full].map(|mode| read(&original.path, mutant.into(), mode));
        let [Some(outline), Some(full)] = &files else { return None };
        let is_sound = |file| oracle::problems(file).is_empty();
        let is_unseen = || {
            oracle::digest(original, |_| true) == oracle::digest(outline, |_| true)
                && !essential_tokens(original).eq(essential_tokens(outline))
        };
        oracle::stray_node(outline)
            .or_else(|| oracle::stray_node(full))
            .or_else(|| {
                (is_sound(outline) && is_sound(full)).then(|| oracle::difference(outline, full))?
            })
            .or_else(|| (is_sound(outline) && is_unseen()).then(|| "no hash changed".to_owned()))
    };
    catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|_| Some("a panic".to_owned()))
}

fn essential_tokens(file: &SourceFile) -> impl Iterator<Item = &str> {
    let texts = tokens(file).into_iter().map(|span| file.source(span));
    texts.filter(|text| !OPTIONAL_TOKENS.contains(text))
}
