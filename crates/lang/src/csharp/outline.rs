//! Cuts a C# file into chunks. Its directives are gone by now.

use unfactor_ir::{Flavor, Span};

use crate::MAX_NESTING;
use crate::language::{Item, Place};
use crate::outline::Outline;
use crate::scanner::Scanner;
use crate::syntax::Syntax;
use crate::terminated::Terminated;

const CLASSES: Terminated =
    Terminated { has_bodiless_classes: true, skip_prefix, class_keyword, skip_member };

const MODIFIERS: &[&str] = &[
    "public",
    "private",
    "internal",
    "protected",
    "static",
    "abstract",
    "sealed",
    "partial",
    "readonly",
    "ref",
    "unsafe",
    "new",
    "file",
];

pub fn scan(scanner: &mut Scanner<'_>, outline: &mut Outline<'_>) -> Option<()> {
    namespace_members(scanner, outline, 0)
}

fn namespace_members(
    scanner: &mut Scanner<'_>,
    outline: &mut Outline<'_>,
    depth: usize,
) -> Option<()> {
    while !matches!(scanner.text(), "}" | "") {
        let start = scanner.start();
        match (scanner.text(), scanner.peek().text) {
            (";", _) => scanner.bump(),
            ("using", "(" | "var") => return None,
            ("using", _) | ("global", "using") => {
                ["global", "using", "static"].into_iter().for_each(|word| _ = scanner.eat(word));
                // With two words in a row it declares a resource.
                scanner.dotted_name().filter(|_| matches!(scanner.text(), ";" | "=" | "::"))?;
                scanner.advance_to(&[";", "new"])?;
                scanner.expect(";")?;
                outline.import(scanner.since(start));
            }
            ("namespace", _) if depth < MAX_NESTING => {
                scanner.bump();
                let name = scanner.dotted_name()?;
                let outer = outline.enter_package(scanner.since(start), name);
                if scanner.eat("{") {
                    namespace_members(scanner, outline, depth + 1)?;
                    scanner.expect("}")?;
                    outline.leave_package(outer);
                } else {
                    scanner.expect(";")?;
                }
            }
            ("[", "assembly" | "module") => {
                scanner.step();
                outline.member(start, scanner.end(), scanner.end());
            }
            _ if declares_type(scanner.clone()) => CLASSES.declaration(scanner, outline)?,
            _ => return None,
        }
    }
    Some(())
}

fn declares_type(mut ahead: Scanner<'_>) -> bool {
    skip_prefix(&mut ahead);
    class_keyword(&mut ahead).is_some()
}

fn skip_prefix(scanner: &mut Scanner<'_>) -> Option<()> {
    while scanner.text() == "[" || MODIFIERS.contains(&scanner.text()) {
        scanner.advance()?;
    }
    Some(())
}

fn class_keyword(scanner: &mut Scanner<'_>) -> Option<Flavor> {
    let flavor = match scanner.text() {
        "class" => Flavor::Class,
        "struct" => Flavor::Struct,
        "interface" => Flavor::Interface,
        "enum" => Flavor::Enum,
        "record" if scanner.peek().is_word() => Flavor::Record,
        "delegate" if scanner.peek().text != "*" => {
            *scanner = delegate_name(scanner.clone())?;
            return Some(Flavor::Delegate);
        }
        _ => return None,
    };
    scanner.bump();
    _ = scanner.eat("class") || scanner.eat("struct");
    Some(flavor)
}

/// The last word of a signature that lies outside all brackets.
fn delegate_name(mut ahead: Scanner<'_>) -> Option<Scanner<'_>> {
    let (mut name, mut angles) = (None, 0);
    ahead.bump();
    while !matches!((ahead.previous.text, ahead.text()), (_, ";") | ("(", "where")) {
        match ahead.text() {
            "<" => angles += 1,
            ">" => angles -= 1,
            _ if angles == 0 && ahead.token.is_word() => name = Some(ahead.clone()),
            _ => {}
        }
        ahead.advance()?;
    }
    name
}

fn skip_member(scanner: &mut Scanner<'_>) -> Option<u32> {
    let (mut head_end, mut has_value) = (u32::MAX, false);
    // The names that an extension block declares lie inside its braces.
    let is_all_head = scanner.text() == "extension" && matches!(scanner.peek().text, "(" | "<");
    loop {
        let (text, at) = (scanner.text(), scanner.token.span.start);
        match text {
            "operator" => scanner.advance_to(&["("])?,
            "=" | "=>" | "{" if !has_value => {
                (head_end, has_value) = (head_end.min(at), text != "{")
            }
            "," if has_value => head_end = u32::MAX,
            "interface" | "enum" | "namespace" => return None,
            _ => {}
        }
        scanner.advance()?;
        if text == ";" || text == "{" && !has_value && scanner.text() != "=" {
            return Some(if is_all_head { u32::MAX } else { head_end });
        }
    }
}

pub fn flavor_of(syntax: Syntax<'_>) -> Option<Flavor> {
    Some(match syntax.kind() {
        "class_declaration" => Flavor::Class,
        "struct_declaration" => Flavor::Struct,
        "interface_declaration" => Flavor::Interface,
        "enum_declaration" => Flavor::Enum,
        "record_declaration" => Flavor::Record,
        "delegate_declaration" => Flavor::Delegate,
        _ => return None,
    })
}

/// What follows a class's header: its braces, or a lone `;`.
pub fn body_of(class: Syntax<'_>) -> Option<Syntax<'_>> {
    class.field("body").or(class.find(";"))
}

pub fn classify(syntax: Syntax<'_>) -> Item<'_> {
    let name = syntax.field("name");
    if let (Some(flavor), Some(name)) = (flavor_of(syntax), name) {
        return Item::Class { name: name.text(), flavor, body: body_of(syntax) };
    }
    match (syntax.kind(), name) {
        ("namespace_declaration" | "file_scoped_namespace_declaration", Some(name)) => {
            let clause = Span { end: name.local_span().end, ..syntax.local_span() };
            let members = match syntax.field("body") {
                Some(body) => body.children().collect(),
                None => syntax.children().filter(|member| member.id() > name.id()).collect(),
            };
            Item::Package { clause, name, members: Some(members) }
        }
        ("using_directive", _) => Item::Import,
        ("global_statement", _) if syntax.has("empty_statement") => Item::Separator,
        ("global_statement", _) => Item::Statement,
        ("shebang_directive", _) => Item::Separator,
        _ if syntax.is_named() => Item::Member,
        _ => Item::Separator,
    }
}

pub fn wrap(place: Place<'_>, text: &str) -> (&'static str, &'static str) {
    match place.owner.flavor {
        Flavor::Delegate => ("", ";"),
        _ if place.is_header => ("", "{}"),
        Flavor::Module if !text.ends_with(';') => ("", ""),
        Flavor::Enum => ("enum W{", "}"),
        _ => ("class W{", "}"),
    }
}
