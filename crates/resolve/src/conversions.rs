//! Whether a value can be passed as a type, by its supertypes or by a conversion.

use unfactor_ir::{Class, Flavor, Kind, lists, lists_like};

use crate::{Resolver, Site, Type};

impl<'a> Resolver<'a> {
    /// Whether a parameter takes an argument of the `given` type. `None` if the source does not say.
    pub(crate) fn takes_as(
        &self,
        argument: Site<'a>,
        given: &Type<'a>,
        expected: &Type<'a>,
    ) -> Option<bool> {
        let library = argument.library();
        if given.is("[]") && expected.is("[]") {
            return self.takes_elements(argument, given, expected);
        }
        let fits = self.may_pass(argument, given, expected);
        if library.narrows_literals
            && given.is("int")
            && (library.widens_arguments || !expected.is_fractional())
            && argument.subtree().all(|it| self.is_fixed_number(it))
        {
            let is_enum = expected.class.is_some_and(|class| class.flavor() == Flavor::Enum);
            let may_narrow = expected.rank().is_some() && !expected.is("char")
                || is_enum && argument.text() == "0";
            return fits.filter(|&fits| fits || !may_narrow);
        }
        let is_box = library.boxes_numbers && expected.nullable;
        let loses_null = given.nullable && !expected.nullable && !library.boxes_numbers;
        if is_other_number(given, expected) && (is_box || !library.widens_arguments)
            || loses_null && expected.is_primitive()
        {
            return Some(false);
        }
        let may_refuse_null = loses_null && (library.checks_nulls || !expected.is("Object"));
        fits.filter(|&fits| {
            !fits || !may_refuse_null && !self.has_other_arguments(argument, given, expected)
        })
    }

    /// Whether a part of an argument leaves it a literal to the compiler.
    fn is_fixed_number(&self, part: Site<'a>) -> bool {
        let is_constant = || {
            let field = self.resolve(part).target.member();
            field.is_some_and(|it| it.node.has_modifier(part.library().constant_modifier))
                || part
                    .node
                    .binding()
                    .is_some_and(|it| it.has_modifier(part.library().constant_modifier))
        };
        match part.kind() {
            Kind::Number | Kind::Unary | Kind::Binary | Kind::NamedArgument => true,
            Kind::Name | Kind::Select => {
                part.library().widens_arguments && (self.names_class(part) || is_constant())
            }
            _ => false,
        }
    }

    fn takes_elements(
        &self,
        site: Site<'a>,
        given: &Type<'a>,
        expected: &Type<'a>,
    ) -> Option<bool> {
        let (own, library) = (given.argument(0)?, site.library());
        let is_plain = own.is_primitive() || own.class.is_some_and(Class::is_struct);
        match expected.argument(0) {
            None if is_plain && (library.erases_type_arguments || library.checks_nulls) => {
                library.boxes_numbers.then_some(false)
            }
            None => Some(true),
            // An array of plain numbers and one of their boxes then have the same `Type`.
            Some(wanted) if own == wanted => (!is_plain || !library.checks_nulls).then_some(true),
            // Whether an array may hold a subtype is then written, and not kept in its type.
            Some(wanted) if library.checks_nulls => {
                self.may_be(site, &own, &wanted).filter(|fits| !fits)
            }
            Some(wanted) if is_plain || wanted.is_immutable() => Some(false),
            Some(wanted) if own.is("[]") && wanted.is("[]") => {
                self.takes_elements(site, &own, &wanted)
            }
            Some(wanted) => self.may_be(site, &own, &wanted),
        }
    }

    /// Whether a value has the expected class, but is seen to have other type arguments for it.
    fn has_other_arguments(&self, site: Site<'a>, given: &Type<'a>, expected: &Type<'a>) -> bool {
        let above = given.class.map(|it| self.foreign_supertypes(it)).unwrap_or_default();
        let mut views = std::iter::once(given).chain(above.iter());
        views.find(|it| it.name == expected.name).is_some_and(|own| {
            let differs = |at: usize| {
                own.argument(at).zip(expected.argument(at)).is_some_and(|(a, b)| a != b)
            };
            (0..own.arguments.len()).any(differs)
                || !site.library().erases_type_arguments
                    && own.arguments.len() != expected.arguments.len()
        })
    }

    /// Whether a `from` is a `to`, or is converted to one. `None` if the source does not say.
    pub fn may_pass(&self, site: Site<'a>, from: &Type<'a>, to: &Type<'a>) -> Option<bool> {
        let converts = |class: Class<'a>| {
            let word = site.library().conversion_modifier;
            let declares = |it: &Class<'a>| it.chunks_mentioning(word).next().is_some();
            !word.is_empty() && self.lineage(class).iter().any(declares)
        };
        let is_converted = || {
            to.class.is_none() && lists(site.library().converting_types, &to.name)
                || [from, to].into_iter().filter_map(|it| it.class).any(converts)
        };
        let is_any = [from, to].iter().any(|it| it.is(site.library().dynamic_type));
        self.may_be(site, from, to).filter(|&fits| fits || !is_any && !is_converted())
    }

    /// Whether an extension of `extended` takes a receiver. Unlike an argument, that is not widened
    /// or wrapped, and is converted only if it is a string or an array.
    pub(crate) fn may_receive(
        &self,
        site: Site<'a>,
        given: &Type<'a>,
        extended: &Type<'a>,
    ) -> Option<bool> {
        let is_wrapped = extended.nullable
            && !given.nullable
            && !site.library().checks_nulls
            && (extended.is_immutable() || extended.class.is_some());
        match given.is("String") || given.is("[]") {
            _ if is_wrapped || is_other_number(given, extended) => Some(false),
            true => self.may_pass(site, given, extended),
            false => self.may_be(site, given, extended),
        }
    }

    /// Whether a `from` is a `to` for the code at `site`. `None` if the source does not say.
    pub(crate) fn may_be(&self, site: Site<'a>, from: &Type<'a>, to: &Type<'a>) -> Option<bool> {
        // A string is a sequence of characters alone, and compares with strings alone.
        let holds_others = || {
            let elements = from.element().filter(|_| from.is("String")).zip(to.argument(0));
            elements.is_some_and(|(own, wanted)| own != wanted && *from != wanted)
        };
        let is_unwritten = || has_unwritten_supertype(site, from, to) && !holds_others();
        self.is_assignable(from, to).filter(|&fits| fits || !is_unwritten())
    }
}

fn is_other_number(one: &Type<'_>, other: &Type<'_>) -> bool {
    one.rank().zip(other.rank()).is_some_and(|(a, b)| a != b)
}

/// Whether the language may give `from` that supertype, as it does all arrays or all records.
pub(crate) fn has_unwritten_supertype(site: Site<'_>, from: &Type<'_>, to: &Type<'_>) -> bool {
    let is_of_sort = |sort: &str| match from.class {
        Some(class) => {
            sort == class.flavor().keyword()
                || sort == Flavor::Struct.keyword() && class.is_struct()
        }
        None => from.is(sort) || sort == "int" && (from.rank().is_some() || from.is("boolean")),
    };
    let mut sorts = site.library().unwritten_supertypes.iter();
    to.class.is_none() && sorts.any(|(sort, above)| is_of_sort(sort) && lists_like(above, &to.name))
}
