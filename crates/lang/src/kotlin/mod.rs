//! Kotlin, up to version 2.

mod declarations;
mod definitions;
mod expressions;
mod interop;
mod late_imports;
mod library;
mod margins;
mod marked_supertypes;
mod misreadings;
mod operators;
mod outline;
mod profile;
mod returns;
mod scopes;
mod statements;
mod untyped_parameters;
mod wording;

use unfactor_ir::Draft;

use crate::language::Language;
use crate::lexer::{Dialect, Lexer, TokenKind};
use crate::lower::Lower;
use crate::reader::Reader;
use crate::syntax::{Grammar, Syntax};

pub static READER: Reader = Reader(Language {
    profile: &profile::PROFILE,
    dialect: Kotlin::DIALECT,
    grammar: &GRAMMAR,
    scan: outline::scan,
    is_misparsed: outline::is_misparsed,
    classify: outline::classify,
    wrap: outline::wrap,
    lower: |place, nodes, _| Kotlin.chunk(place, nodes),
});

static GRAMMAR: Grammar = Grammar::new(1, &[], || brokk_tree_sitter_kotlin::LANGUAGE.into())
    .disguising(|text| {
        misreadings::disguise(text, late_imports::disguise(text, returns::disguise(text)))
    });

struct Kotlin;

impl Lower for Kotlin {
    const DIALECT: &'static Dialect = &Dialect { nested_comments: true, directives: false, quoted };

    fn expression(&self, syntax: Syntax<'_>) -> Draft {
        self.operation(syntax)
    }

    fn statement(&self, syntax: Syntax<'_>) -> Option<Draft> {
        Some(self.lower_statement(syntax))
    }

    fn type_node(&self, syntax: Syntax<'_>) -> Draft {
        self.type_within(syntax, without_parentheses(syntax).span())
    }

    fn type_annotation(&self, syntax: Syntax<'_>) -> Option<Draft> {
        syntax.is("annotation").then(|| self.annotation(syntax))
    }

    fn opaque_part(&self, syntax: Syntax<'_>) -> Option<Draft> {
        match syntax.kind() {
            "user_type" | "nullable_type" | "function_type" | "type_identifier" => {
                Some(self.type_node(syntax))
            }
            "value_argument" => Some(self.argument(syntax)),
            _ => self.type_annotation(syntax),
        }
    }
}

fn quoted(lexer: &mut Lexer<'_>) -> Option<TokenKind> {
    match lexer.rest() {
        [b'"', b'"', b'"', ..] => {
            lexer.skip(3);
            while !lexer.rest().is_empty() && !lexer.rest().starts_with(b"\"\"\"") {
                if !skip_interpolation(lexer) {
                    lexer.skip(1);
                }
            }
            lexer.skip_past(b"\"\"\"");
            lexer.skip(lexer.run_of(b'"'));
        }
        [b'"', ..] => lexer.skip_quoted(b'"', skip_interpolation),
        [b'\'', ..] => lexer.skip_quoted(b'\'', |_| false),
        [b'`', ..] => {
            lexer.skip(1);
            lexer.skip_past(b"`");
            return Some(TokenKind::Word);
        }
        _ => return None,
    }
    Some(TokenKind::Literal)
}

fn skip_interpolation(lexer: &mut Lexer<'_>) -> bool {
    let found = lexer.rest().starts_with(b"${");
    if found {
        lexer.skip(2);
        lexer.close();
    }
    found
}

/// A type without the parentheses around all of it, unless they set off a function type.
fn without_parentheses(written: Syntax<'_>) -> Syntax<'_> {
    let whole = written.first().filter(|it| it.span() == written.span()).unwrap_or(written);
    let inner = whole.first().filter(|_| whole.is("parenthesized_type"));
    inner.filter(|it| it.is("user_type") || it.is("nullable_type")).unwrap_or(written)
}
