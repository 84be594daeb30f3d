//! `Int32` and `int` are one type, so both are lowered to the keyword.

/// The types in `System` that have a keyword.
const KEYWORDS: &[(&str, &str)] = &[
    ("Boolean", "bool"),
    ("Byte", "byte"),
    ("Char", "char"),
    ("Decimal", "decimal"),
    ("Double", "double"),
    ("Int16", "short"),
    ("Int32", "int"),
    ("Int64", "long"),
    ("Object", "object"),
    ("SByte", "sbyte"),
    ("Single", "float"),
    ("String", "string"),
    ("UInt16", "ushort"),
    ("UInt32", "uint"),
    ("UInt64", "ulong"),
];

/// Unity and Android each have a class of this name, so only with its namespace is it the keyword.
const AMBIGUOUS: &str = "Object";

/// The text of a type, with keywords wherever they can stand.
pub fn respell(text: &str) -> String {
    let is_name = |c: char| c.is_alphanumeric() || "_.:".contains(c);
    let (mut spelt, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = rest.find(is_name) {
        spelt += &rest[..start];
        let length = rest[start..].find(|c| !is_name(c)).unwrap_or(rest.len() - start);
        let (name, tail) = rest[start..].split_at(length);
        // Anywhere else it is the name of a tuple's element, or of a generic class.
        let begins_type = spelt.is_empty()
            || spelt.ends_with(['<', ',', '('])
            || ["ref ", "ref readonly ", "scoped "].contains(&&*spelt);
        spelt += keyword(name).filter(|_| begins_type && !tail.starts_with('<')).unwrap_or(name);
        rest = tail;
    }
    spelt + rest
}

pub fn keyword(name: &str) -> Option<&'static str> {
    let qualified = name.strip_prefix("global::").unwrap_or(name).strip_prefix("System.");
    let simple = qualified.or(Some(name).filter(|name| *name != AMBIGUOUS))?;
    KEYWORDS.iter().find(|(class, _)| *class == simple).map(|(_, keyword)| *keyword)
}
