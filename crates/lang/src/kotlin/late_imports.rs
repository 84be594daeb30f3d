//! Gradle lets a script's imports follow its `plugins` block. The grammar does not, and is shown one
//! long name in place of each.

use std::borrow::Cow;

use super::Kotlin;
use crate::lower::Lower;
use crate::scanner::Scanner;

const IMPORT: &str = "import";

/// `bytes` are those of `text`, perhaps disguised in other ways.
pub fn disguise<'t>(text: &str, mut bytes: Cow<'t, [u8]>) -> Cow<'t, [u8]> {
    if !text.contains("\nimport ") {
        return bytes;
    }
    let (mut scanner, mut is_late) = (Scanner::new(text, Kotlin::DIALECT), false);
    while !scanner.at_end() {
        let start = scanner.start();
        if is_late && scanner.text() == IMPORT && scanner.starts_line() {
            if super::outline::skip_import(&mut scanner).is_some() {
                bytes.to_mut()[scanner.since(start).range()].fill(b'x');
            }
        } else {
            is_late |= scanner.text() == "{";
            scanner.step();
        }
    }
    bytes
}

/// Whether what the grammar took for a name is an import.
pub fn is_disguised(name: &str) -> bool {
    name.strip_prefix(IMPORT).is_some_and(|rest| rest.starts_with(char::is_whitespace))
}
