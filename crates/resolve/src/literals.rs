//! The types of numbers as they are written.

use unfactor_ir::Library;

pub(crate) fn number_type(literal: &str, library: &Library) -> &'static str {
    let text = literal.replace('_', "").to_ascii_lowercase();
    let (digits, radix) = match (text.strip_prefix("0x"), text.strip_prefix("0b")) {
        (Some(digits), _) => (digits, 16),
        (_, Some(digits)) => (digits, 2),
        _ => (&*text, 10),
    };
    let marks: &[char] = if radix == 16 { &['p'] } else { &['.', 'e', 'f', 'd', 'm'] };
    if digits.contains(marks) {
        return match digits.chars().last() {
            Some('f') => "float",
            Some('m') => "decimal",
            _ => "double",
        };
    }
    let (value, suffix) = digits.split_at(digits.find(['u', 'l']).unwrap_or(digits.len()));
    let value = u64::from_str_radix(value, radix).unwrap_or(0);
    let holds = |name: &str| match name {
        // The smallest number is written as the negation of this one.
        "int" => value <= 1 << 31 && (radix == 10 || value < 1 << 31),
        "uint" => value < 1 << 32,
        "long" => value <= 1 << 63,
        _ => true,
    };
    let all = library.literal_types.split_ascii_whitespace();
    let types: Vec<_> = match (suffix.contains('u'), suffix.contains('l')) {
        (false, false) => all.collect(),
        (false, true) => std::iter::once("long").chain(all.filter(|it| *it == "ulong")).collect(),
        (true, false) => vec!["uint", "ulong"],
        (true, true) => vec!["ulong"],
    };
    // A pattern of bits may fill the sign too.
    types.iter().find(|it| holds(it)).unwrap_or(&types[0])
}
