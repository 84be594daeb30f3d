//! Cuts a Kotlin file into chunks. Nothing ends a declaration, so it runs until the next begins.

use unfactor_ir::{Flavor, Span};

use super::{Kotlin, late_imports};
use crate::language::{Item, Place};
use crate::lower::Lower;
use crate::outline::Outline;
use crate::scanner::{Scanner, Start};
use crate::syntax::Syntax;

const MODIFIERS: &[&str] = &[
    "public",
    "private",
    "internal",
    "protected",
    "override",
    "open",
    "abstract",
    "final",
    "sealed",
    "data",
    "enum",
    "annotation",
    "inner",
    "value",
    "companion",
    "lateinit",
    "const",
    "inline",
    "suspend",
    "operator",
    "infix",
    "tailrec",
    "external",
    "expect",
    "actual",
];

pub fn scan(scanner: &mut Scanner<'_>, outline: &mut Outline<'_>) -> Option<()> {
    // A script's statements follow its declarations as if they continued them.
    if outline.extension.eq_ignore_ascii_case("kts") {
        return None;
    }
    while scanner.text() == "@" && scanner.peek().text == "file" {
        let start = scanner.start();
        skip_annotation(scanner)?;
        outline.member(start, scanner.end(), scanner.end());
    }
    let start = scanner.start();
    if scanner.eat("package") {
        let name = scanner.dotted_name()?;
        outline.enter_package(scanner.since(start), name);
        scanner.eat(";");
    }
    while scanner.text() == "import" {
        let start = scanner.start();
        skip_import(scanner)?;
        outline.import(scanner.since(start));
        scanner.eat(";");
    }
    declarations(scanner, outline, true)
}

pub fn skip_import(scanner: &mut Scanner<'_>) -> Option<()> {
    scanner.bump();
    scanner.dotted_name()?;
    if scanner.eat(".") {
        scanner.expect("*")?;
    } else if scanner.eat("as") {
        scanner.word()?;
    }
    Some(())
}

fn declarations(scanner: &mut Scanner<'_>, outline: &mut Outline<'_>, top: bool) -> Option<()> {
    while !matches!(scanner.text(), "}" | "") {
        if scanner.eat(";") {
            continue;
        }
        let start = scanner.start();
        let marked = skip_prefix(scanner)?;
        match declaration_keyword(scanner)? {
            "class" => class(scanner, outline, start, marked.unwrap_or(Flavor::Class))?,
            "interface" => class(scanner, outline, start, Flavor::Interface)?,
            "object" => class(scanner, outline, start, Flavor::Object)?,
            "typealias" => alias(scanner, outline, start)?,
            "init" | "constructor" if top => return None,
            _ => member(scanner, outline, start)?,
        }
    }
    Some(())
}

pub fn skip_annotation(scanner: &mut Scanner<'_>) -> Option<()> {
    scanner.bump();
    if scanner.peek().text == ":" {
        scanner.bump();
        scanner.bump();
    }
    if scanner.text() == "[" {
        return scanner.advance();
    }
    scanner.dotted_name()?;
    if scanner.text() == "<" {
        scanner.advance_to(&[">"])?;
        while scanner.eat(">") {}
    }
    if scanner.text() == "(" && !scanner.starts_line() {
        scanner.step();
    }
    Some(())
}

/// Moves past annotations and modifiers, and gives the flavor that they call for, if any.
fn skip_prefix(scanner: &mut Scanner<'_>) -> Option<Option<Flavor>> {
    let mut flavor = None;
    loop {
        match scanner.text() {
            "@" => {
                skip_annotation(scanner)?;
                continue;
            }
            "context" if scanner.peek().text == "(" => scanner.bump(),
            "fun" if scanner.peek().text == "interface" => {}
            "enum" => flavor = Some(Flavor::Enum),
            "annotation" => flavor = Some(Flavor::Annotation),
            "companion" => flavor = Some(Flavor::Object),
            word if MODIFIERS.contains(&word) => {}
            _ => return Some(flavor),
        }
        scanner.step();
    }
}

fn declaration_keyword<'a>(scanner: &Scanner<'a>) -> Option<&'a str> {
    let declares = match scanner.text() {
        "class" | "interface" | "val" | "var" | "typealias" => true,
        "fun" => scanner.previous.text != "=",
        "object" => scanner.previous.text == "companion" || scanner.peek().is_word(),
        "init" => scanner.peek().text == "{" && scanner.previous.text != "=",
        "constructor" => scanner.peek().text == "(" && scanner.previous.text != "=",
        _ => false,
    };
    declares.then(|| scanner.text())
}

/// The keyword of the declaration that begins here on a new line, or `""` at the body's end.
fn boundary<'a>(scanner: &Scanner<'a>) -> Option<&'a str> {
    if matches!(scanner.text(), "}" | ";" | "") {
        return Some("");
    }
    // After `=`, a modifier is a name: `val a =⏎value⏎fun b()`.
    let awaits_operand =
        scanner.token.is_word() && matches!(scanner.previous.text, "=" | "." | ":");
    if !scanner.starts_line() || awaits_operand {
        return None;
    }
    let mut ahead = scanner.clone();
    skip_prefix(&mut ahead)?;
    declaration_keyword(&ahead)
}

fn member(scanner: &mut Scanner<'_>, outline: &mut Outline<'_>, start: Start) -> Option<()> {
    let mut head_end = u32::MAX;
    scanner.bump();
    loop {
        if scanner.text() == ";" && matches!(after_prefix(scanner), Some("get" | "set" | "else")) {
            scanner.bump();
        } else if boundary(scanner).is_some() {
            break;
        }
        if scanner.text() == "class" && scanner.previous.text != "::" {
            return None;
        }
        if matches!(scanner.text(), "=" | "{") {
            head_end = head_end.min(scanner.token.span.start);
        }
        scanner.advance()?;
    }
    outline.member(start, head_end, scanner.end());
    Some(())
}

fn after_prefix<'a>(scanner: &Scanner<'a>) -> Option<&'a str> {
    let mut ahead = scanner.clone();
    ahead.bump();
    skip_prefix(&mut ahead)?;
    Some(ahead.text())
}

fn class(
    scanner: &mut Scanner<'_>,
    outline: &mut Outline<'_>,
    start: Start,
    flavor: Flavor,
) -> Option<()> {
    let is_companion = scanner.previous.text == "companion";
    scanner.bump();
    let is_unnamed = is_companion && (!scanner.token.is_word() || scanner.starts_line());
    let name = if is_unnamed { "Companion" } else { scanner.word()? };
    let mut awaits_constructor = !matches!(flavor, Flavor::Object | Flavor::Interface);
    let mut angles = 0;
    while scanner.text() != "{" {
        match boundary(scanner) {
            Some("constructor") if awaits_constructor => _ = skip_prefix(scanner)?,
            Some(_) => break,
            None => {}
        }
        match scanner.text() {
            "<" => angles += 1,
            ">" => angles -= 1,
            "(" | ":" if angles == 0 => awaits_constructor = false,
            "@" => {
                skip_annotation(scanner)?;
                continue;
            }
            // The braces of a delegate's object are not the class's body.
            "object" | "class" | "fun" => return None,
            _ => {}
        }
        scanner.advance()?;
    }
    outline.open_class(name, flavor, start, scanner.end())?;
    if scanner.eat("{") {
        if flavor == Flavor::Enum {
            enum_entries(scanner, outline)?;
        }
        declarations(scanner, outline, false)?;
        scanner.expect("}")?;
    }
    outline.close_class(scanner.end());
    Some(())
}

fn alias(scanner: &mut Scanner<'_>, outline: &mut Outline<'_>, start: Start) -> Option<()> {
    scanner.bump();
    let name = scanner.word()?;
    while boundary(scanner).is_none() {
        scanner.advance()?;
    }
    outline.open_class(name, Flavor::Alias, start, scanner.end())?;
    outline.close_class(scanner.end());
    Some(())
}

fn enum_entries(scanner: &mut Scanner<'_>, outline: &mut Outline<'_>) -> Option<()> {
    while !matches!(scanner.text(), ";" | "}") {
        let start = scanner.start();
        enum_entry_name(scanner)?;
        let head_end = scanner.end();
        scanner.advance_to(&[",", ";", "}"])?;
        outline.member(start, head_end, scanner.end());
        scanner.eat(",");
    }
    Some(())
}

fn enum_entry_name(scanner: &mut Scanner<'_>) -> Option<()> {
    while scanner.text() == "@" {
        skip_annotation(scanner)?;
    }
    scanner.word().filter(|name| !matches!(*name, "init" | "constructor" | "context" | "fun"))?;
    matches!(scanner.text(), "(" | "{" | "," | ";" | "}" | "").then_some(())
}

/// The name, flavor and body of a class, object or alias.
pub fn class_parts(syntax: Syntax<'_>) -> Option<(&str, Flavor, Option<Syntax<'_>>)> {
    let flavor = match syntax.kind() {
        "object_declaration" | "companion_object" => Flavor::Object,
        "type_alias" => Flavor::Alias,
        "class_declaration" if syntax.has("interface") => Flavor::Interface,
        "class_declaration" if syntax.has("enum") => Flavor::Enum,
        "class_declaration" => match syntax.inside("modifiers").any(|m| m.text() == "annotation") {
            true => Flavor::Annotation,
            false => Flavor::Class,
        },
        _ => return None,
    };
    let name = syntax.find("type_identifier").map_or("Companion", Syntax::text);
    Some((name, flavor, syntax.find("class_body").or(syntax.find("enum_class_body"))))
}

pub fn is_member(syntax: Syntax<'_>) -> bool {
    matches!(
        syntax.kind(),
        "function_declaration"
            | "property_declaration"
            | "anonymous_initializer"
            | "enum_entry"
            | "secondary_constructor"
            | "file_annotation"
            | "getter"
            | "setter"
            | "ERROR"
    )
}

pub fn is_misparsed(syntax: Syntax<'_>) -> bool {
    match syntax.kind() {
        // After `object : A by b {}`, the next member's first word can pass for an infix function.
        "infix_expression" => syntax.named().nth(1).is_some_and(|name| {
            let left = syntax.span_before(Some(name));
            syntax.source(Span { start: left.end, end: name.start() }).contains('\n')
        }),
        // A keyword on a line of its own can pass for a statement.
        "source_file" => {
            syntax.named().map(Syntax::text).any(|t| t == "object" || MODIFIERS.contains(&t))
        }
        _ => false,
    }
}

pub fn classify(syntax: Syntax<'_>) -> Item<'_> {
    if let Some((name, flavor, body)) = class_parts(syntax) {
        return Item::Class { name, flavor, body };
    }
    match (syntax.kind(), syntax.first()) {
        ("package_header", Some(name)) => {
            Item::Package { clause: syntax.local_span(), name, members: None }
        }
        ("import_list", _) => Item::List,
        ("import_header", _) => Item::Import,
        ("simple_identifier", _) if late_imports::is_disguised(syntax.text()) => Item::Import,
        ("getter" | "setter", _) => Item::Continuation,
        _ if is_member(syntax) => Item::Member,
        (kind, _) if syntax.is_named() && kind != "shebang_line" => Item::Statement,
        _ => Item::Separator,
    }
}

pub fn wrap(place: Place<'_>, text: &str) -> (&'static str, &'static str) {
    let is_entry = || enum_entry_name(&mut Scanner::new(text, Kotlin::DIALECT)).is_some();
    match place.owner.flavor {
        Flavor::Module if text.starts_with("@file") => ("", "\n"),
        Flavor::Enum if !place.is_header && is_entry() => ("enum class W {\n", "\n}\n"),
        _ => ("class W {\n", "\n}\n"),
    }
}
