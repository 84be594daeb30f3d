//! Names the pieces of state that code reads and writes, and says what a call does to them.
//!
//! A warning needs a named piece of state, so a call about which nothing is known touches none.

use std::fmt;

use unfactor_ir::{Kind, Node, Role, Traits, words};
use unfactor_resolve::{Resolver, Site};

/// A variable, or a part of what it holds: `order`, `order.total`, `slots[0]`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct State<'a> {
    /// The local or parameter that the path starts with, if it does not start with a field.
    pub local: Option<Node<'a>>,
    path: String,
}

impl<'a> State<'a> {
    pub fn of_local(variable: Node<'a>) -> Self {
        State { local: Some(variable), path: variable.text().to_owned() }
    }

    pub fn of_field(name: &str) -> Self {
        State { local: None, path: name.to_owned() }
    }

    #[must_use]
    pub fn part(&self, name: &str) -> Self {
        let separator = if name.starts_with('[') { "" } else { "." };
        State { local: self.local, path: format!("{}{separator}{name}", self.path) }
    }

    /// Whether writing this changes `other`: it is the same, or holds it.
    pub fn covers(&self, other: &State<'a>) -> bool {
        let rest = other.path.strip_prefix(&self.path);
        self.local == other.local
            && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }
}

impl fmt::Display for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)
    }
}

/// What a call does to its receiver.
#[derive(Debug, PartialEq, Eq)]
pub enum Use {
    /// It adds to a builder, stream, log or collection, which is one piece of state as a whole.
    Feeds,
    /// It writes the part of that name.
    Sets(String),
    /// It reads the part of that name.
    Gets(String),
    Unknown,
}

/// The first words of the methods that write out text or data, whatever their class.
const OUTPUT_VERBS: &[&str] = &[
    "append", "write", "print", "println", "printf", "emit", "log", "trace", "debug", "info",
    "warn", "warning", "error", "severe", "fine", "finer", "finest", "fatal", "field",
];
/// The first words of the methods that change a collection.
const COLLECTION_VERBS: &[&str] = &["add", "put", "remove", "push", "offer", "insert", "enqueue"];

pub fn use_of<'a>(resolver: &Resolver<'a>, call: Site<'a>) -> Use {
    let name = call.text();
    let (verb, rest) = split_verb(name);
    let first = call.node.child(Role::Argument);
    let property = || {
        rest.chars()
            .take(1)
            .flat_map(char::to_lowercase)
            .chain(rest.chars().skip(1))
            .collect::<String>()
    };
    match (verb.as_str(), first) {
        ("get" | "is", None) if !rest.is_empty() => return Use::Gets(property()),
        ("set", Some(_)) if !rest.is_empty() && call.children_in(Role::Argument).count() == 1 => {
            return Use::Sets(property());
        }
        (_, Some(_)) if OUTPUT_VERBS.contains(&verb.as_str()) => return Use::Feeds,
        _ => {}
    }
    let is_own = || {
        call.child(Role::Receiver)
            .and_then(|receiver| resolver.type_of(receiver))
            .is_some_and(|known| known.class.is_some())
    };
    let mutates =
        resolver.library_call(call).is_some_and(|calls| calls.traits.contains(Traits::MUTATES));
    match first {
        _ if mutates => Use::Feeds,
        // What a project's own table or registry holds under different keys is separate.
        Some(key) if COLLECTION_VERBS.contains(&verb.as_str()) && is_own() => {
            Use::Sets(format!("{name}({})", call.at(key).source()))
        }
        Some(_) if COLLECTION_VERBS.contains(&verb.as_str()) && starts_with_variable(call.node) => {
            Use::Feeds
        }
        _ => Use::Unknown,
    }
}

/// The object that a helper with no receiver adds to: `lines` in `addHeader(lines, title)`.
pub fn fed_argument<'a>(resolver: &Resolver<'a>, call: Site<'a>) -> Option<Site<'a>> {
    let verb = split_verb(call.text()).0;
    let adds = COLLECTION_VERBS.iter().chain(OUTPUT_VERBS).any(|known| verb == *known);
    let mut arguments = call.children_in(Role::Argument);
    let target = arguments
        .next()
        .filter(|_| adds && arguments.next().is_some() && call.child(Role::Receiver).is_none())?;
    resolver.type_of(target).is_some_and(|known| !known.is_immutable()).then_some(target)
}

/// The first word of a method's name in lower case, and the rest.
fn split_verb(name: &str) -> (String, &str) {
    let (verb, rest) = words::split_first(name);
    (verb.to_ascii_lowercase(), rest)
}

/// Whether a chain of calls has only calls of one name on a variable, unlike a builder of options.
fn starts_with_variable(call: Node<'_>) -> bool {
    let mut receivers =
        std::iter::successors(call.child(Role::Receiver), |node| node.child(Role::Receiver));
    receivers.all(|node| {
        node.kind() != Kind::Call || node.text() == call.text() || node.text().starts_with("get")
    })
}
