//! A lexer that knows just enough to tell code from strings and comments.

use memchr::{memchr, memmem};
use unfactor_ir::Span;
use unfactor_ir::words::is_word_byte;

use crate::MAX_NESTING;

pub struct Dialect {
    pub nested_comments: bool,
    /// Whether a line that starts with `#` is a directive. Directives count as comments.
    pub directives: bool,
    /// Moves past the string, character or quoted name at the lexer's place, if there is one.
    pub quoted: fn(&mut Lexer<'_>) -> Option<TokenKind>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Literal,
    Punctuation,
    Comment,
    End,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    pub fn is_code(&self) -> bool {
        self.kind != TokenKind::Comment
    }

    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }
}

#[derive(Clone)]
pub struct Lexer<'a> {
    pub text: &'a str,
    pub at: usize,
    /// A string, comment or bracket was left open.
    pub broken: bool,
    /// The deepest nesting of brackets that [`Lexer::close`] has passed.
    pub deepest: usize,
    depth: usize,
    dialect: &'static Dialect,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, dialect: &'static Dialect) -> Self {
        Lexer { text, at: 0, broken: false, deepest: 0, depth: 0, dialect }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// How many times `byte` repeats here.
    pub fn run_of(&self, byte: u8) -> usize {
        self.rest().iter().take_while(|&&next| next == byte).count()
    }

    pub fn skip(&mut self, bytes: usize) {
        self.at = (self.at + bytes).min(self.text.len());
    }

    pub fn skip_word(&mut self) {
        self.at += self.rest().iter().take_while(|&&byte| is_word_byte(byte)).count();
    }

    /// Moves past the next `terminator`.
    pub fn skip_past(&mut self, terminator: &[u8]) {
        let found = memmem::find(self.rest(), terminator);
        self.broken |= found.is_none();
        self.at = found.map_or(self.text.len(), |at| self.at + at + terminator.len());
    }

    /// Moves past a literal that ends on this line, with backslash escapes. `hole` moves past an
    /// interpolation, and says whether it did.
    pub fn skip_quoted(&mut self, quote: u8, hole: impl Fn(&mut Self) -> bool) {
        self.skip(1);
        loop {
            match self.rest().first() {
                Some(b'\\') => self.skip(2),
                Some(&byte) if byte == quote => return self.skip(1),
                None | Some(b'\n') => return self.broken = true,
                Some(_) if hole(self) => {}
                Some(_) => self.at += 1,
            }
        }
    }

    /// Moves past the bracket that closes the one just passed.
    pub fn close(&mut self) {
        let outside = self.depth;
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        // Interpolations recurse, so endless ones must stop short of the stack's end.
        if outside > 2 * MAX_NESTING {
            self.at = self.text.len();
        }
        let bytes = self.text.as_bytes();
        while self.depth > outside && self.at < bytes.len() {
            match bytes[self.at] {
                b'(' | b'[' | b'{' => {
                    self.depth += 1;
                    self.deepest = self.deepest.max(self.depth);
                }
                b')' | b']' | b'}' => self.depth -= 1,
                b'/' | b'#' | b'"' | b'\'' | b'`' | b'$' | b'@' if self.special().is_some() => {
                    continue;
                }
                _ => {}
            }
            self.at += 1;
        }
        self.broken |= self.depth > outside;
        self.depth = outside;
    }

    fn special(&mut self) -> Option<TokenKind> {
        match self.rest() {
            [b'/', b'/', ..] => self.skip_line(),
            [b'#', b'!', ..] if self.at == 0 => self.skip_line(),
            [b'#', ..] if self.dialect.directives && self.starts_line() => self.skip_line(),
            [b'/', b'*', ..] => self.skip_block_comment(),
            _ => return (self.dialect.quoted)(self),
        }
        Some(TokenKind::Comment)
    }

    fn starts_line(&self) -> bool {
        let before = self.text.as_bytes()[..self.at].iter().rev();
        before.copied().find(|byte| !matches!(byte, b' ' | b'\t')).is_none_or(|byte| byte == b'\n')
    }

    fn skip_line(&mut self) {
        self.at = memchr(b'\n', self.rest()).map_or(self.text.len(), |at| self.at + at);
    }

    fn skip_block_comment(&mut self) {
        self.skip(2);
        let mut open = 1;
        while open > 0 {
            let Some(at) = memchr(b'/', self.rest()) else {
                (self.at, self.broken) = (self.text.len(), true);
                return;
            };
            let closes = at > 0 && self.rest()[at - 1] == b'*';
            self.at += at + 1;
            if closes {
                open -= 1;
            } else if self.dialect.nested_comments && self.rest().first() == Some(&b'*') {
                open += 1;
                self.at += 1;
            }
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.at += self.rest().iter().take_while(|byte| **byte <= b' ').count();
        let start = self.at;
        let first = *self.rest().first()?;
        let kind = if is_word_byte(first) {
            self.skip_word();
            TokenKind::Word
        } else if let Some(kind) = self.special() {
            kind
        } else {
            let is_pair = matches!(
                self.rest(),
                [b'=' | b'!' | b'<', b'=', ..] | [b'=' | b'-', b'>', ..] | [b':', b':', ..]
            );
            self.at += 1 + usize::from(is_pair);
            TokenKind::Punctuation
        };
        self.at = self.text.ceil_char_boundary(self.at);
        Some(Token { kind, text: &self.text[start..self.at], span: Span::new(start, self.at) })
    }
}
