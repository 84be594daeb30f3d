//! Java, up to version 25.

mod declarations;
mod definitions;
mod escapes;
mod expressions;
mod interop;
mod library;
mod lombok;
mod outline;
mod profile;
mod scopes;
mod statements;

use unfactor_ir::{Draft, Kind};

use crate::language::Language;
use crate::lexer::{Dialect, Lexer, TokenKind};
use crate::lower::{Lower, named};
use crate::masked_names::mask_false_casts;
use crate::reader::Reader;
use crate::syntax::{Grammar, Syntax};

pub static READER: Reader = Reader(Language {
    profile: &profile::PROFILE,
    dialect: Java::DIALECT,
    grammar: &GRAMMAR,
    scan: outline::scan,
    is_misparsed: |_| false,
    classify: outline::classify,
    wrap: outline::wrap,
    lower: |place, nodes, _| Java.chunk(place, nodes),
});

static GRAMMAR: Grammar = Grammar::new(0, &[], || tree_sitter_java_orchard::LANGUAGE.into())
    .disguising(|text| mask_false_casts(text, b"+-", RESERVED));

/// The words that can stand in parentheses, alone or after a dot, and are no names.
#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "byte", "char", "class", "double", "false", "float", "int", "long", "null", "short", "super",
    "this", "true",
];

struct Java;

impl Lower for Java {
    const DIALECT: &'static Dialect =
        &Dialect { nested_comments: false, directives: false, quoted };

    fn expression(&self, syntax: Syntax<'_>) -> Draft {
        self.lower_expression(syntax)
    }

    fn statement(&self, syntax: Syntax<'_>) -> Option<Draft> {
        self.lower_statement(syntax)
    }

    fn type_annotation(&self, syntax: Syntax<'_>) -> Option<Draft> {
        matches!(syntax.kind(), "annotation" | "marker_annotation").then(|| self.annotation(syntax))
    }

    fn opaque_part(&self, syntax: Syntax<'_>) -> Option<Draft> {
        match syntax.kind() {
            "type_identifier" | "scoped_type_identifier" | "generic_type" => {
                Some(self.type_node(syntax))
            }
            "record_pattern" => Some(self.record_pattern(syntax)),
            "record_pattern_component" if !syntax.has("underscore_pattern") => {
                Some(self.pattern_variable(syntax))
            }
            "identifier" if syntax.field_name() == "template_processor" => {
                Some(named(Kind::Name, syntax.span(), Some(syntax)))
            }
            _ => self.type_annotation(syntax),
        }
    }
}

fn quoted(lexer: &mut Lexer<'_>) -> Option<TokenKind> {
    match lexer.rest() {
        [b'"', b'"', b'"', ..] => {
            lexer.skip(3);
            while !lexer.rest().is_empty() && !lexer.rest().starts_with(b"\"\"\"") {
                lexer.skip(if lexer.rest()[0] == b'\\' { 2 } else { 1 });
            }
            lexer.skip_past(b"\"\"\"");
        }
        [quote @ (b'"' | b'\''), ..] => lexer.skip_quoted(*quote, |_| false),
        _ => return None,
    }
    Some(TokenKind::Literal)
}
