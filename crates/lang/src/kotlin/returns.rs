//! The grammar ends a `return` before `object` or `fun`, as if a declaration began there. It cannot
//! end a `throw` so, and is shown one instead.

use std::borrow::Cow;

use memchr::memmem;
use unfactor_ir::words::is_word_byte;

pub const RETURN: &str = "return";
const THROW: &[u8] = b"throw";

/// Strings and comments may be altered too, which does not move their ends.
pub fn disguise(text: &str) -> Cow<'_, [u8]> {
    let mut bytes = Cow::Borrowed(text.as_bytes());
    for start in memmem::find_iter(text.as_bytes(), RETURN) {
        let end = start + RETURN.len() + label(&text[start..]).map_or(0, |name| name.len() + 1);
        let value = text[end..].trim_start_matches([' ', '\t']);
        let is_word = start == 0 || !is_word_byte(bytes[start - 1]);
        if is_word
            && first_word(&text[end..]).is_empty()
            && matches!(first_word(value), "object" | "fun")
        {
            let keyword = &mut bytes.to_mut()[start..end];
            keyword.fill(b' ');
            keyword[..THROW.len()].copy_from_slice(THROW);
        }
    }
    bytes
}

/// The `name` of a text that starts with `return@name`.
pub fn label(text: &str) -> Option<&str> {
    Some(first_word(text.strip_prefix(RETURN)?.strip_prefix('@')?)).filter(|name| !name.is_empty())
}

fn first_word(text: &str) -> &str {
    &text[..text.bytes().take_while(|&byte| is_word_byte(byte)).count()]
}
