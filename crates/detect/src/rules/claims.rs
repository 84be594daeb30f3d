//! Brings the spellings of one test to one form, so that its opposite is known in any of them.

use unfactor_ir::{Kind, Node, Role, Side, hash_text, lists, mix};

use super::condition_reader::Reader;

/// A hash of the fact that a test is about, and whether the test holds with it.
pub fn of<'a>(reader: Reader<'_, 'a>, side: Side, test: Node<'a>) -> Option<(u64, bool)> {
    let fact = |name: &str, operands: &[Node<'a>]| {
        operands.iter().map(|it| reader.hash(side, *it)).fold(hash_text(name), mix)
    };
    if let Some((subject, holds)) = emptiness(reader, test) {
        return Some((fact("empty", &[subject]), holds));
    }
    if test.kind() == Kind::TypeTest {
        let (pattern, is_negated) = reader.bare(test.child(Role::Label)?);
        let subject = test.child(Role::Operand).filter(|_| pattern.kind() == Kind::Null)?;
        return Some((fact("null", &[subject]), !is_negated));
    }
    let (left, right) = test.child(Role::Left).zip(test.child(Role::Right))?;
    match test.text() {
        "==" | "!=" if right.kind() == Kind::Null => {
            Some((fact("null", &[left]), test.text() == "=="))
        }
        "<" | ">=" => Some((fact("<", &[left, right]), test.text() == "<")),
        ">" | "<=" => Some((fact("<", &[right, left]), test.text() == ">")),
        _ => None,
    }
}

/// What a test asks the size of, and whether it holds if that is empty.
fn emptiness<'a>(reader: Reader<'_, 'a>, test: Node<'a>) -> Option<(Node<'a>, bool)> {
    let sizes = &reader.found.members().after.file().profile().library.sizes;
    let asked = |query: Node<'a>, names: &str| {
        let is_plain = lists(names, query.text()) && query.child(Role::Argument).is_none();
        query.child(Role::Receiver).filter(|_| is_plain)
    };
    let Some((count, bound)) = test.child(Role::Left).zip(test.child(Role::Right)) else {
        let empty = asked(test, sizes.empty).map(|subject| (subject, true));
        return empty.or_else(|| Some((asked(test, sizes.filled)?, false)));
    };
    let is_empty = match (test.text(), bound.text()) {
        ("==" | "<=", "0") | ("<", "1") => true,
        ("!=" | ">", "0") | (">=", "1") => false,
        _ => return None,
    };
    Some((asked(count, sizes.counts)?, is_empty))
}
