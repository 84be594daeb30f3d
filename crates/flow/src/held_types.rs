//! Finds the values that are alike, but for the type as which each version holds them.

use unfactor_ir::{Kind, Pair, Role, Side, lists};
use unfactor_resolve::{Resolver, Site, Type};

use crate::compare::Comparer;

impl<'a> Comparer<'_, 'a> {
    /// Whether only one version has a value as `dynamic`, or as a type that it was converted to.
    pub fn is_converted_in_one(&self, uses: Pair<Site<'a>>) -> bool {
        let library = uses.after.library();
        let types = Pair::from_fn(|side| self.versions.resolvers[side].type_of(uses[side]));
        let converts =
            |it: &Type<'a>| it.class.is_none() && lists(library.converting_types, &it.name);
        !types.as_ref().same(|known| known.as_ref().is_some_and(|it| it.is(library.dynamic_type)))
            || types
                .transpose()
                .is_some_and(|it| it.before.name != it.after.name && it.as_ref().either(converts))
    }

    /// Whether a value has another type in one version, in a place where its type tells.
    pub fn shows_other_type(&self, uses: Pair<Site<'a>>) -> bool {
        let resolvers = &self.versions.resolvers;
        let types = || Pair::from_fn(|side| resolvers[side].type_of(uses[side])).transpose();
        let is_open = |side: Side| may_keep_number(&resolvers[side], uses[side]);
        if uses.either(types_its_holder) {
            types().is_some_and(|it| {
                !it.as_ref().same(|it| (self.versions.name_label(&it.name), it.is_primitive()))
            })
        } else if Side::BOTH.into_iter().any(is_open) {
            // An indexer may have one overload for positions and one for keys.
            let is_key = uses.either(|it| it.parent().is_some_and(|it| it.kind() == Kind::Index));
            types().is_some_and(|it| {
                it.before.name != it.after.name
                    && (it.as_ref().both(is_number) || is_key && it.as_ref().either(is_number))
            })
        } else {
            false
        }
    }
}

/// Whether an array or object with no written type takes its own from this part of it.
fn types_its_holder(part: Site<'_>) -> bool {
    let mut around = part.ancestors().skip_while(|it| it.kind() == Kind::NamedArgument);
    around.next().is_some_and(|it| it.kind() == Kind::List)
        && around.next().is_some_and(|made| match made.kind() {
            _ if made.child(Role::Type).is_some() => false,
            Kind::New => !made.text().is_empty(),
            kind => kind == Kind::NewArray,
        })
}

/// Whether nothing shows that a number is converted to a certain type where it is used.
fn may_keep_number<'a>(resolver: &Resolver<'a>, value: Site<'a>) -> bool {
    let Some(user) = value.parent() else { return false };
    let settles = |it: Type<'a>| is_number(&it) || it.is("boolean") || it.is("String");
    match user.kind() {
        _ if value.node.role() == Role::Receiver => false,
        // Holders, callees and operators of one operand note the type themselves.
        kind if kind.is_variable() => false,
        Kind::Call | Kind::New | Kind::Cast | Kind::Unary | Kind::Postfix | Kind::Template => false,
        Kind::NewArray | Kind::Switch | Kind::Case | Kind::TypeTest => false,
        Kind::Return | Kind::Evaluate => {
            let mut around = user.ancestors().map(Site::kind);
            around.find(|it| it.is_function() || *it == Kind::Lambda) == Some(Kind::Lambda)
        }
        Kind::Binary | Kind::Conditional | Kind::Assign => {
            !resolver.type_of(user).is_some_and(settles)
        }
        Kind::Index => {
            let indexed = user.child(Role::Receiver).and_then(|it| resolver.type_of(it));
            !indexed.is_some_and(|it| it.is("[]") || it.is("String"))
        }
        _ => !resolver.expected_type(value).is_some_and(settles),
    }
}

fn is_number(known: &Type<'_>) -> bool {
    known.rank().is_some()
}
