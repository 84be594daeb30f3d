//! A cursor over a file's tokens that steps over whole bracketed groups, for cutting it into chunks.

use unfactor_ir::Span;

use crate::lexer::{Dialect, Lexer, Token, TokenKind};

#[derive(Clone)]
pub struct Scanner<'a> {
    lexer: Lexer<'a>,
    pub token: Token<'a>,
    pub previous: Token<'a>,
}

/// The place at which a declaration begins.
#[derive(Clone, Copy)]
pub struct Start {
    /// The end of the token before it.
    pub gap: u32,
    pub offset: u32,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, dialect: &'static Dialect) -> Self {
        let none = Token { kind: TokenKind::End, text: "", span: Span::at(0) };
        let mut scanner = Scanner { lexer: Lexer::new(text, dialect), token: none, previous: none };
        scanner.bump();
        scanner
    }

    /// Whether every string, comment and bracket so far was closed.
    pub fn is_sound(&self) -> bool {
        !self.lexer.broken
    }

    /// The deepest nesting of brackets so far.
    pub fn deepest(&self) -> usize {
        self.lexer.deepest
    }

    pub fn text(&self) -> &'a str {
        self.token.text
    }

    pub fn at_end(&self) -> bool {
        self.token.kind == TokenKind::End
    }

    pub fn start(&self) -> Start {
        Start { gap: self.end(), offset: self.token.span.start }
    }

    /// The end of the last token passed.
    pub fn end(&self) -> u32 {
        self.previous.span.end
    }

    pub fn since(&self, start: Start) -> Span {
        Span { start: start.offset, end: self.end() }
    }

    pub fn starts_line(&self) -> bool {
        self.lexer.text[self.end() as usize..self.token.span.start as usize].contains('\n')
    }

    pub fn peek(&self) -> Token<'a> {
        let mut ahead = self.clone();
        ahead.bump();
        ahead.token
    }

    /// Moves past the token, or the whole group that it opens.
    pub fn step(&mut self) {
        if matches!(self.text(), "(" | "[" | "{") {
            self.lexer.close();
            self.token.span.end = self.lexer.at as u32;
        }
        self.bump();
    }

    /// As [`Scanner::step`], inside a declaration: a closing bracket or the file's end is a doubt.
    pub fn advance(&mut self) -> Option<()> {
        (!matches!(self.text(), ")" | "]" | "}" | "")).then(|| self.step())
    }

    /// Advances to the first of `stops`.
    pub fn advance_to(&mut self, stops: &[&str]) -> Option<()> {
        while !stops.contains(&self.text()) {
            self.advance()?;
        }
        Some(())
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.text() == text;
        if found {
            self.bump();
        }
        found
    }

    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let token = self.token;
        token.is_word().then(|| self.bump())?;
        Some(token.text)
    }

    /// Moves past `a.b.c`.
    pub fn dotted_name(&mut self) -> Option<Span> {
        let start = self.start();
        self.word()?;
        while self.text() == "." && self.peek().is_word() {
            self.bump();
            self.bump();
        }
        Some(self.since(start))
    }

    pub fn bump(&mut self) {
        let end =
            Token { kind: TokenKind::End, text: "", span: Span::at(self.lexer.text.len() as u32) };
        let next = self.lexer.find(Token::is_code).unwrap_or(end);
        self.previous = std::mem::replace(&mut self.token, next);
    }
}
