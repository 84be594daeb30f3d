//! Cuts a Java file into chunks.

use unfactor_ir::{Flavor, Span};

use super::Java;
use crate::language::{Item, Place};
use crate::lower::Lower;
use crate::outline::Outline;
use crate::scanner::Scanner;
use crate::syntax::Syntax;
use crate::terminated::Terminated;

const CLASSES: Terminated =
    Terminated { has_bodiless_classes: false, skip_prefix, class_keyword, skip_member };

pub fn scan(scanner: &mut Scanner<'_>, outline: &mut Outline<'_>) -> Option<()> {
    while !scanner.at_end() {
        let start = scanner.start();
        if scanner.eat("package") {
            let name = scanner.dotted_name()?;
            scanner.expect(";")?;
            outline.enter_package(scanner.since(start), name);
        } else if scanner.eat("import") {
            scanner.eat("static");
            scanner.dotted_name()?;
            if scanner.eat(".") {
                scanner.expect("*")?;
            }
            scanner.expect(";")?;
            outline.import(scanner.since(start));
        } else if !scanner.eat(";") {
            skip_prefix(scanner)?;
            let flavor = class_keyword(scanner)?;
            CLASSES.class(scanner, outline, start, flavor)?;
        }
    }
    Some(())
}

fn skip_prefix(scanner: &mut Scanner<'_>) -> Option<()> {
    loop {
        match scanner.text() {
            "@" if scanner.peek().text != "interface" => {
                scanner.bump();
                scanner.dotted_name()?;
                if scanner.text() == "(" {
                    scanner.step();
                }
            }
            "non" if scanner.peek().text == "-" => (0..3).for_each(|_| scanner.bump()),
            "public" | "protected" | "private" | "abstract" | "static" | "final" | "strictfp"
            | "sealed" => scanner.bump(),
            _ => return Some(()),
        }
    }
}

fn class_keyword(scanner: &mut Scanner<'_>) -> Option<Flavor> {
    let flavor = match scanner.text() {
        "class" => Flavor::Class,
        "interface" => Flavor::Interface,
        "enum" => Flavor::Enum,
        "record" if scanner.peek().is_word() => Flavor::Record,
        "@" => {
            scanner.bump();
            Flavor::Annotation
        }
        _ => return None,
    };
    scanner.bump();
    Some(flavor)
}

fn skip_member(scanner: &mut Scanner<'_>) -> Option<u32> {
    let (mut head_end, mut has_parameters, mut has_value) = (u32::MAX, false, false);
    loop {
        let (text, at) = (scanner.text(), scanner.token.span.start);
        match text {
            // The arguments of an annotation within a type are not parameters.
            "@" if !has_value && scanner.peek().text != "interface" => {
                skip_prefix(scanner)?;
                continue;
            }
            "(" if !has_value => (head_end, has_parameters) = (at, true),
            "=" if !has_value => (head_end, has_value) = (at, true),
            "default" if has_parameters => has_value = true,
            "," if has_value => head_end = u32::MAX,
            "class" | "interface" | "enum" if scanner.previous.text != "." => return None,
            _ => {}
        }
        scanner.advance()?;
        if text == ";" || text == "{" && !has_value {
            return Some(head_end);
        }
    }
}

pub fn flavor_of(syntax: Syntax<'_>) -> Option<Flavor> {
    Some(match syntax.kind() {
        "class_declaration" => Flavor::Class,
        "interface_declaration" => Flavor::Interface,
        "enum_declaration" => Flavor::Enum,
        "record_declaration" => Flavor::Record,
        "annotation_type_declaration" => Flavor::Annotation,
        _ => return None,
    })
}

pub fn classify(syntax: Syntax<'_>) -> Item<'_> {
    if let (Some(flavor), Some(name)) = (flavor_of(syntax), syntax.field("name")) {
        return Item::Class { name: name.text(), flavor, body: syntax.field("body") };
    }
    match (syntax.kind(), syntax.after("package")) {
        ("package_declaration", Some(name)) => {
            let start = syntax.find("package").unwrap_or(syntax).local_span().start;
            Item::Package { clause: Span { start, ..syntax.local_span() }, name, members: None }
        }
        ("import_declaration", _) => Item::Import,
        ("enum_body_declarations", _) => Item::List,
        _ if syntax.is_named() => Item::Member,
        _ => Item::Separator,
    }
}

pub fn wrap(place: Place<'_>, text: &str) -> (&'static str, &'static str) {
    match place.owner.flavor {
        _ if place.is_header => ("", "{}"),
        Flavor::Annotation => ("@interface W{", "}"),
        Flavor::Enum if is_enum_constant(text, place.owner.name) => ("enum W{", "}"),
        _ => ("class W{", "}"),
    }
}

fn is_enum_constant(text: &str, of: &str) -> bool {
    let mut scanner = Scanner::new(text, Java::DIALECT);
    skip_prefix(&mut scanner);
    scanner.word().is_some_and(|name| name != of) && matches!(scanner.text(), "" | "(" | "{" | "$")
}
