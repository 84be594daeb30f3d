//! Cuts classes into chunks, in the languages where `;` or a closing brace ends each member.

use unfactor_ir::Flavor;

use crate::outline::Outline;
use crate::scanner::{Scanner, Start};

/// What those languages differ in. As in all scanning, `None` is a doubt.
pub struct Terminated {
    /// Whether `;` may stand for a class's body.
    pub has_bodiless_classes: bool,
    /// Moves past annotations and modifiers.
    pub skip_prefix: fn(&mut Scanner<'_>) -> Option<()>,
    /// Moves past the keywords of a class, if they stand here.
    pub class_keyword: fn(&mut Scanner<'_>) -> Option<Flavor>,
    /// Moves to the end of a member, and gives the offset before which it declares its names.
    pub skip_member: fn(&mut Scanner<'_>) -> Option<u32>,
}

impl Terminated {
    /// Cuts the class that began at `start`, from its name on.
    pub fn class(
        &self,
        scanner: &mut Scanner<'_>,
        outline: &mut Outline<'_>,
        start: Start,
        flavor: Flavor,
    ) -> Option<()> {
        // The lexer ends a word at `$`, and Java does not.
        let name = scanner.word().filter(|_| scanner.text() != "$")?;
        scanner.advance_to(&["{", ";"])?;
        outline.open_class(name, flavor, start, scanner.end())?;
        if !(self.has_bodiless_classes && scanner.eat(";")) {
            scanner.expect("{")?;
            if flavor == Flavor::Enum {
                self.enum_constants(scanner, outline, name)?;
            }
            while !scanner.eat("}") {
                if !scanner.eat(";") {
                    self.declaration(scanner, outline)?;
                }
            }
        }
        outline.close_class(scanner.end());
        Some(())
    }

    /// Cuts a class or a member.
    pub fn declaration(&self, scanner: &mut Scanner<'_>, outline: &mut Outline<'_>) -> Option<()> {
        let start = scanner.start();
        (self.skip_prefix)(scanner)?;
        if let Some(flavor) = (self.class_keyword)(scanner) {
            return self.class(scanner, outline, start, flavor);
        }
        let head_end = (self.skip_member)(scanner)?;
        outline.member(start, head_end, scanner.end());
        Some(())
    }

    fn enum_constants(
        &self,
        scanner: &mut Scanner<'_>,
        outline: &mut Outline<'_>,
        of: &str,
    ) -> Option<()> {
        while !matches!(scanner.text(), ";" | "}") {
            if scanner.eat(",") {
                continue;
            }
            let start = scanner.start();
            (self.skip_prefix)(scanner)?;
            // On its own, a constant with its class's name reads as a constructor.
            scanner.word().filter(|name| *name != of)?;
            let head_end = scanner.end();
            scanner.advance_to(&[",", ";", "}"])?;
            outline.member(start, head_end, scanner.end());
        }
        Some(())
    }
}
