//! The effects of the code that syntax runs without a call: operators, printing, loops over objects,
//! taking values apart, closing resources, and the functions that the library is given.

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Role, Side};
use unfactor_resolve::{Site, Type};

use crate::{Effects, State, Versions};

impl<'a> Versions<'a> {
    /// What a node does with the objects that are its operands.
    pub(crate) fn implied_effects(&self, side: Side, site: Site<'a>) -> Effects {
        let is_closed_or_delegated = site.node.role() == Role::Resource
            || site.kind() == Kind::Local
                && site.node.flags().intersects(Flags::RESOURCE | Flags::DELEGATED);
        let mut effects = Effects { unknown: is_closed_or_delegated, ..Effects::default() };
        let known = |operand: Site<'a>| self.resolvers[side].type_of(operand);
        for operand in inspected(site).into_iter().filter_map(known) {
            effects.add(&self.looking_into(side, &operand));
        }
        effects.unknown |= converted(site).any(|operand| self.has_own_operators(side, operand));
        // The library runs the functions that it is given. A lambda's code is counted where it stands.
        let is_function = |it: Site<'a>| {
            self.resolvers[side].is_function_reference(it)
                || self.resolvers[side].holds_function(it)
        };
        effects.unknown |= site.kind() == Kind::Call
            && self.resolvers[side].library_call(site).is_some()
            && site.children_in(Role::Argument).any(is_function);
        let is_compound = site.kind() == Kind::Assign && site.text() != "=";
        let target =
            site.child(Role::Left).filter(|_| is_compound && site.library().has_properties);
        if target.and_then(known).is_some_and(|it| !it.is_immutable()) {
            effects.add(&Effects::writing(State::Contents));
        }
        effects
    }

    /// Whether the class of a value may define a conversion or an `==`.
    pub(crate) fn has_own_operators(&self, side: Side, value: Site<'a>) -> bool {
        let resolver = &self.resolvers[side];
        !value.library().comparison_prefix.is_empty()
            && resolver.type_of(value).is_some_and(|it| resolver.has_operators(&it))
    }

    /// What it does to print or compare a value, or to take it apart.
    pub(crate) fn looking_into(&self, side: Side, known: &Type<'a>) -> Effects {
        match known.class {
            _ if known.is_immutable() => Effects::default(),
            Some(class) if is_plain_enum(class) => Effects::default(),
            // Its class's own code runs, which may read any field.
            Some(class) if class.flavor() != Flavor::Enum => Effects::unknown(),
            _ => {
                let mut effects = self.inspecting(side, known);
                effects.add(&Effects::reading(State::Contents));
                effects
            }
        }
    }

    /// What printing or comparing a value reads of the project's objects that it is or holds: their
    /// fields, if their class does either in a way of its own.
    pub(crate) fn inspecting(&self, side: Side, known: &Type<'a>) -> Effects {
        let mut effects = Effects::default();
        known.arguments.iter().for_each(|held| effects.add(&self.inspecting(side, held)));
        let Some(class) = known.class else { return effects };
        let (library, lineage) =
            (class.file.profile().library, self.resolvers[side].lineage(class));
        let has_own_way = |class: &Class<'a>| {
            let mut names = library.universal_methods.split_whitespace();
            class.has_components() || names.any(|name| class.members_named(name).next().is_some())
        };
        if lineage.iter().any(has_own_way) {
            let members = lineage.iter().flat_map(|class| class.members());
            let fields = members.filter(|it| it.kind() == Kind::Field && !it.has(Flags::READ_ONLY));
            fields.for_each(|field| {
                effects.add(&Effects::reading(State::Field(field.name().into())))
            });
        }
        effects
    }
}

/// Whether an enum has no state or code of its own.
fn is_plain_enum(class: Class<'_>) -> bool {
    let is_bare =
        |it: Member<'_>| it.kind() == Kind::EnumConstant && it.node.child(Role::Class).is_none();
    class.flavor() == Flavor::Enum && class.members().all(is_bare)
}

/// The operands that a node prints, compares, walks through or applies an operator to.
fn inspected(site: Site<'_>) -> Vec<Site<'_>> {
    let library = site.library();
    let looks_into_all = match (site.kind(), site.text()) {
        (Kind::Template, _) => true,
        (Kind::Binary, "==" | "!=") => {
            library.equality_reads && site.children().all(|it| it.kind() != Kind::Null)
        }
        (Kind::Binary, "===" | "!==" | "?:" | "??" | "&&" | "||") | (Kind::Assign, "=" | "??=") => {
            false
        }
        (Kind::Binary | Kind::Assign, "+" | "+=") => true,
        (Kind::Binary | Kind::Assign | Kind::Unary | Kind::Index, _) => library.has_properties,
        (Kind::Switch, _) if library.equality_reads => {
            let labels = site.children().flat_map(|case| case.children_in(Role::Label));
            return labels.flat_map(Site::subtree).chain(site.child(Role::Value)).collect();
        }
        (Kind::ForEach | Kind::Declare, _) => return Vec::from_iter(site.child(Role::Value)),
        _ => false,
    };
    site.children().filter(|_| looks_into_all).collect()
}

/// The operands on which a class's own conversion or `==` may run.
fn converted(site: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    let is_possible = matches!(
        site.kind(),
        Kind::Cast | Kind::Return | Kind::Local | Kind::Assign | Kind::Binary
    );
    site.children().filter(move |it| is_possible && it.kind() != Kind::Type)
}
