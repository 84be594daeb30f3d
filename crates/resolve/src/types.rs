//! Static types, as far as declarations give them.

use std::fmt;

use unfactor_ir::{Class, Flavor, Kind, Name, Node, Role, lists, type_text};

use crate::{Resolver, Site};

/// The shared names of the numeric types, each narrower than the next.
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "sbyte", "byte", "short", "char", "ushort", "int", "uint", "nint", "nuint", "long", "ulong",
    "float", "double", "decimal",
];

/// The types, and the wider ones in which some of their values would have another sign.
const OTHER_SIGNS: &[(&str, &str)] = &[
    ("sbyte short int nint long", "byte ushort uint nuint ulong"),
    ("uint", "nint"),
    ("nuint", "long"),
];

/// Deeper type arguments are dropped.
const MAX_TYPE_DEPTH: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Type<'a> {
    /// The simple name, in the form that the languages share. An array is `[]`, and what is not
    /// known `?`.
    pub name: Name,
    /// Its declaration, if the project has it.
    pub class: Option<Class<'a>>,
    pub arguments: Vec<Type<'a>>,
    /// Marked with a `?` that is more than a hint, or a boxed number.
    pub nullable: bool,
}

impl<'a> Type<'a> {
    pub fn named(name: &str) -> Self {
        Type { name: name.into(), class: None, arguments: Vec::new(), nullable: false }
    }

    pub fn of_class(class: Class<'a>) -> Self {
        Type { class: Some(class), ..Type::named(class.name()) }
    }

    pub(crate) fn array_of(element: Type<'a>) -> Self {
        Type { arguments: vec![element], ..Type::named("[]") }
    }

    /// As the result of arithmetic at `site`, which may pass on the null of an operand.
    pub(crate) fn lifted(self, site: Site<'_>, has_nullable_operand: bool) -> Self {
        Type { nullable: has_nullable_operand && site.library().compares_null_numbers, ..self }
    }

    /// As a value that may also be null.
    pub(crate) fn or_null(self, site: Site<'_>) -> Self {
        let is_marked = self.is_primitive() || site.library().checks_nulls;
        Type { nullable: self.nullable || is_marked, ..self }
    }

    pub fn is(&self, name: &str) -> bool {
        self.class.is_none() && self.name == name
    }

    /// For a numeric type: greater for a wider one.
    pub fn rank(&self) -> Option<usize> {
        NUMBERS.iter().position(|name| self.is(name))
    }

    pub fn is_fractional(&self) -> bool {
        self.is("float") || self.is("double") || self.is("decimal")
    }

    /// A number or truth value that cannot be null.
    pub fn is_primitive(&self) -> bool {
        !self.nullable && (self.rank().is_some() || self.is("boolean"))
    }

    /// A number, truth value or string: nothing can change it.
    pub fn is_immutable(&self) -> bool {
        self.rank().is_some() || self.is("boolean") || self.is("String")
    }

    /// Whether its values are known to be references.
    fn is_reference(&self) -> bool {
        let is_object = |class: Class<'a>| !class.is_struct() && class.flavor() != Flavor::Enum;
        self.class.map_or(self.is("String") || self.is("Object") || self.is("[]"), is_object)
    }

    /// Whether no part of it is unknown.
    pub(crate) fn is_whole(&self) -> bool {
        self.name != "?" && self.arguments.iter().all(Type::is_whole)
    }

    pub fn argument(&self, index: usize) -> Option<Type<'a>> {
        self.arguments.get(index).filter(|argument| argument.name != "?").cloned()
    }

    /// What iterating over it gives.
    pub fn element(&self) -> Option<Type<'a>> {
        match self.arguments.len() {
            _ if self.is("String") => Some(Type::named("char")),
            1 if self.class.is_none() => self.argument(0),
            2 if self.class.is_none() => Some(Type { name: "Entry".into(), ..self.clone() }),
            _ => None,
        }
    }

    /// The type in which arithmetic on the two is done.
    pub fn promoted(&self, other: &Type<'a>) -> Option<Type<'a>> {
        let rank = self.rank()?.max(other.rank()?).max(Type::named("int").rank()?);
        Some(Type::named(NUMBERS[rank]))
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.arguments.as_slice() {
            [element] if self.is("[]") => write!(f, "{element}[]"),
            _ => f.write_str(&self.name),
        }
    }
}

/// What stands for a type variable or a library table's placeholder.
pub(crate) type Substitute<'s, 'a> = &'s dyn Fn(&str) -> Option<Type<'a>>;

impl<'a> Resolver<'a> {
    /// The type that `text` names at `site`. `None` for `var` and for a type variable.
    pub fn written_type(&self, site: Site<'a>, text: &str) -> Option<Type<'a>> {
        let suffix = site.file().profile().annotation_suffix;
        let in_full = (site.kind() == Kind::Annotation && !suffix.is_empty())
            .then(|| self.parse_type(site, &format!("{text}{suffix}"), &|_| None, 0));
        let declared = in_full.flatten().filter(|known| known.class.is_some());
        declared.or_else(|| self.parse_type(site, text, &|_| None, 0))
    }

    pub(crate) fn parse_type(
        &self,
        site: Site<'a>,
        text: &str,
        substitute: Substitute<'_, 'a>,
        depth: usize,
    ) -> Option<Type<'a>> {
        let bounds = ["? extends ", "out ", "ref readonly ", "ref "];
        let text = bounds.iter().find_map(|bound| text.strip_prefix(bound)).unwrap_or(text);
        let inner = |text: &str| self.parse_type(site, text, substitute, depth + 1);
        let unknown = || Type::named("?");
        if depth > MAX_TYPE_DEPTH || matches!(text, "" | "var" | "?" | "*") || text.contains("->") {
            return None;
        }
        if let Some(certain) = text.strip_suffix('?') {
            let is_hint = |known: &Type<'a>| site.library().hints_at_nulls && known.is_reference();
            return inner(certain).map(|it| Type { nullable: !is_hint(&it), ..it });
        }
        let of_several_ranks = || text.strip_suffix(",]")?.trim_end_matches(',').strip_suffix('[');
        if let Some(element) = type_text::element(text).or_else(of_several_ranks) {
            return Some(Type::array_of(inner(element).unwrap_or_else(unknown)));
        }
        if let Some((outer, nested)) = text.rsplit_once(">.").filter(|it| !it.1.contains('>')) {
            let class = self.class_at(site, &format!("{}.{nested}", type_text::base(outer)));
            return Some(Type { class, ..Type::named(nested) });
        }
        let (base, profile) = (type_text::base(text), site.file().profile());
        if base.starts_with('$') || !text.ends_with('>') && is_type_variable(site, base) {
            return substitute(base);
        }
        let shared = profile.shared_name(type_text::simple(text));
        if type_text::element(shared).is_some_and(|element| !element.is_empty()) {
            return inner(shared);
        }
        let is_builtin = shared != type_text::simple(text) || Type::named(base).is_immutable();
        if let Some(alias) = (!is_builtin).then(|| self.alias_named(site.class(), text)).flatten() {
            let argument = |name: &str| {
                let place = alias.type_parameters().position(|it| it.text() == name)?;
                inner(type_text::arguments(text).get(place)?)
            };
            let (header, aliased) = (Site::header_of(alias)?, alias.aliased()?);
            return self.parse_type(header, aliased.text(), &argument, depth + 1);
        }
        let class = if is_builtin { None } else { self.class_at(site, text) };
        let arguments =
            type_text::arguments(text).into_iter().map(|text| inner(text).unwrap_or_else(unknown));
        (!base.is_empty()).then(|| Type {
            name: class.map_or(shared, Class::name).into(),
            class,
            arguments: arguments.collect(),
            nullable: profile.library.boxes_numbers && shared != type_text::simple(text),
        })
    }

    /// Whether a value of type `from` can be passed as `to`. `None` if the source does not say.
    pub fn is_assignable(&self, from: &Type<'a>, to: &Type<'a>) -> Option<bool> {
        match (from.class, to.class) {
            _ if to.is("Object") => Some(true),
            (Some(from), Some(to)) if self.is_subclass(from, to) => Some(true),
            // Each platform may have its own declaration of one class.
            (Some(from), Some(to)) if from.is_named_as(to) => None,
            (Some(from), _) => {
                let foreign = self.foreign_supertypes(from);
                let may_fit = !foreign.is_empty() && !to.is_immutable()
                    || from.flavor() == Flavor::Enum && !to.is_immutable() && to.class.is_none();
                if foreign.iter().any(|parent| parent.name == to.name) {
                    Some(true)
                } else {
                    (!may_fit).then_some(false)
                }
            }
            (None, Some(_)) => from.is_immutable().then_some(false),
            (None, None) if from.name == to.name => Some(true),
            (None, None) => match (from.rank(), to.rank()) {
                // Only a constant fits unasked.
                (Some(narrow), Some(wide)) if narrow < wide && has_other_sign(from, to) => None,
                (Some(narrow), Some(wide)) => Some(
                    narrow < wide && !to.is("char") && !(from.is_fractional() && to.is("decimal")),
                ),
                _ if to.is_immutable()
                    || to.is("[]")
                    || from.is("[]") && to.arguments.is_empty() =>
                {
                    Some(false)
                }
                _ if from.is_immutable()
                    && !to.arguments.is_empty()
                    && !to.name.contains("Comparable") =>
                {
                    Some(false)
                }
                _ => None,
            },
        }
    }
}

pub(crate) fn has_other_sign(from: &Type<'_>, to: &Type<'_>) -> bool {
    OTHER_SIGNS.iter().any(|(narrow, wide)| lists(narrow, &from.name) && lists(wide, &to.name))
}

pub fn is_type_variable(site: Site<'_>, name: &str) -> bool {
    type_variable(site, name).is_some()
}

/// The type parameter that `name` means at `site`.
pub(crate) fn type_variable<'a>(site: Site<'a>, name: &str) -> Option<Node<'a>> {
    if !name.starts_with(char::is_uppercase) {
        return None;
    }
    // Asking each statement of a long body would cost the square of its length.
    let around = std::iter::once(site.node)
        .chain(site.node.ancestors())
        .filter(|node| !matches!(node.kind(), Kind::Block | Kind::List));
    let headers = site.class().and_outers().filter_map(Class::header);
    around
        .chain(headers)
        .find_map(|it| it.children_in(Role::TypeParameter).find(|p| p.text() == name))
}
