//! C#, up to version 14.

mod binders;
mod declarations;
mod definitions;
mod expressions;
mod extensions;
mod keywords;
mod library;
mod misreadings;
mod outline;
mod patterns;
mod pointers;
mod profile;
mod scopes;
mod statements;

use std::cell::Cell;

use unfactor_ir::{Draft, Kind};

use crate::conditional::Conditional;
use crate::language::Language;
use crate::lexer::{Dialect, Lexer, TokenKind};
use crate::lower::{Lower, named};
use crate::reader::Reader;
use crate::syntax::{Grammar, Syntax};

pub static READER: Reader = Reader(Language {
    profile: &profile::PROFILE,
    dialect: CSharp::DIALECT,
    grammar: &GRAMMAR,
    scan: outline::scan,
    is_misparsed: |_| false,
    classify: outline::classify,
    wrap: outline::wrap,
    lower: |place, nodes, conditionals| {
        CSharp { conditionals, tested: Cell::new(None) }.chunk(place, nodes)
    },
});

static GRAMMAR: Grammar =
    Grammar::new(2, &["this", "base"], || tree_sitter_c_sharp::LANGUAGE.into())
        .disguising(misreadings::disguise);

struct CSharp<'a> {
    conditionals: &'a [Conditional],
    /// The `a` of `a?.b`, while it waits for the `.b` that the grammar keeps apart from it.
    tested: Cell<Option<Draft>>,
}

impl Lower for CSharp<'_> {
    const DIALECT: &'static Dialect = &Dialect { nested_comments: false, directives: true, quoted };

    fn expression(&self, syntax: Syntax<'_>) -> Draft {
        self.lower_expression(syntax)
    }

    fn statement(&self, syntax: Syntax<'_>) -> Option<Draft> {
        self.lower_statement(syntax)
    }

    fn type_node(&self, syntax: Syntax<'_>) -> Draft {
        let written = self.type_within(syntax, syntax.span());
        let text = keywords::respell(&written.text);
        written.text(text)
    }

    fn type_annotation(&self, _: Syntax<'_>) -> Option<Draft> {
        None
    }

    fn opaque_part(&self, syntax: Syntax<'_>) -> Option<Draft> {
        match (syntax.kind(), syntax.field_name()) {
            ("attribute", _) => Some(self.attribute(syntax, "")),
            ("variable_declaration", _) => Some(self.declare(syntax)),
            ("subpattern", _) if syntax.has(":") => Some(self.subpattern(syntax)),
            (_, "type") => Some(self.type_node(syntax)),
            ("identifier", "name") => Some(named(Kind::Local, syntax.span(), Some(syntax))),
            ("block", _) => self.statement(syntax),
            (kind, _) if kind.ends_with("_statement") => self.statement(syntax),
            ("identifier" | "generic_name" | "this" | "with_initializer" | "argument", _) => {
                Some(self.expression(syntax))
            }
            (kind, _) => (kind.ends_with("_expression") || kind.ends_with("_literal"))
                .then(|| self.expression(syntax)),
        }
    }
}

fn quoted(lexer: &mut Lexer<'_>) -> Option<TokenKind> {
    let rest = lexer.rest();
    let marks = &rest[..rest.iter().take(8).take_while(|byte| matches!(byte, b'$' | b'@')).count()];
    match (marks, rest.get(marks.len())?) {
        ([], b'\'') => lexer.skip_quoted(b'\'', |_| false),
        (_, b'"') => {
            lexer.skip(marks.len());
            let interpolates = marks.contains(&b'$');
            let hole = |lexer: &mut Lexer<'_>| interpolates && skip_interpolation(lexer);
            match lexer.run_of(b'"') {
                _ if marks.contains(&b'@') => skip_verbatim(lexer, hole),
                quotes @ 3.. => {
                    let delimiter = &lexer.rest()[..quotes];
                    lexer.skip(quotes);
                    lexer.skip_past(delimiter);
                }
                _ => lexer.skip_quoted(b'"', hole),
            }
        }
        ([b'@'], _) => {
            lexer.skip(1);
            lexer.skip_word();
            return Some(TokenKind::Word);
        }
        _ => return None,
    }
    Some(TokenKind::Literal)
}

fn skip_verbatim(lexer: &mut Lexer<'_>, hole: impl Fn(&mut Lexer<'_>) -> bool) {
    lexer.skip(1);
    loop {
        match lexer.rest() {
            [b'"', b'"', ..] => lexer.skip(2),
            [b'"', ..] | [] => return lexer.skip_past(b"\""),
            _ if hole(lexer) => {}
            _ => lexer.skip(1),
        }
    }
}

fn skip_interpolation(lexer: &mut Lexer<'_>) -> bool {
    match lexer.rest() {
        [b'{', b'{', ..] => lexer.skip(2),
        [b'{', ..] => {
            lexer.skip(1);
            lexer.close();
        }
        _ => return false,
    }
    true
}
