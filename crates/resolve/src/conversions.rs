//! The ways in which a value fits a type although no declared supertype says so.

use unfactor_ir::{Class, Flavor, lists, lists_like};

use crate::{Resolver, Site, Type};

impl<'a> Resolver<'a> {
    /// Whether the code at `site` can pass a `from` as a `to`, be it converted. `None` if the source does not say.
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
        self.may_be(site, from, to).filter(|&fits| fits || !is_converted())
    }

    /// Whether a `from` is a `to` as it is. `None` if the source does not say.
    pub(crate) fn may_be(&self, site: Site<'a>, from: &Type<'a>, to: &Type<'a>) -> Option<bool> {
        let holds_others = || {
            let elements = from.element().filter(|_| from.is("String")).zip(to.argument(0));
            elements.is_some_and(|(own, wanted)| own != wanted && *from != wanted)
        };
        let is_unwritten = || has_unwritten_supertype(site, from, to) && !holds_others();
        self.is_assignable(from, to).filter(|&fits| fits || !is_unwritten())
    }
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
