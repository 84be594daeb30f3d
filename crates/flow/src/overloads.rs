//! Compares the types that two calls give their arguments, where those choose what is called.

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, Traits, words};
use unfactor_resolve::{Resolver, Site, Type};

use crate::compare::Comparer;
use crate::{Cause, Difference, Versions};

impl<'a> Comparer<'_, 'a> {
    /// Outside the project, only the arguments' types say which overload is called. Inside, they
    /// still say whether an array is one argument or several.
    pub fn same_overload(&mut self, calls: Pair<Site<'a>>) -> bool {
        let resolvers = &self.versions.resolvers;
        let target = resolvers.after.resolve(calls.after).target;
        if let Some(callee) = target.member() {
            let ends_in_array = |side: Side| {
                is_passed_as_array(
                    &resolvers[side],
                    calls[side].children_in(Role::Argument).last()?,
                )
            };
            let is_variadic = callee.parameters().last().is_some_and(|it| it.has(Flags::VARIADIC));
            let arrays = is_variadic.then(|| Pair::from_fn(ends_in_array).transpose()).flatten();
            return arrays.is_none_or(|arrays| arrays.same(|it| it))
                || self.report(Difference::new(Cause::Overload, calls.map(Some), false));
        }
        let types = Pair::from_fn(|side| {
            // A definition's type parameter stands for whatever the call was given.
            let type_of = |argument: Site<'a>| match argument.is_in_definition() {
                true => resolvers[side].type_of(argument),
                false => resolvers[side].erased_type(argument),
            };
            calls[side].children_in(Role::Argument).map(type_of).collect::<Vec<_>>()
        });
        let library = calls.after.library();
        let is_null_a_type = library.boxes_numbers || library.compares_null_numbers;
        let class = |known: &Type<'a>| {
            (known.rank().is_some() || known.is("[]"))
                .then(|| (known.name.clone(), known.nullable && is_null_a_type))
        };
        let differs = |(old, new): (&Option<Type<'a>>, &Option<Type<'a>>)| {
            old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| class(old) != class(new))
        };
        let traits = resolvers.after.library_call(calls.after).map(|entry| entry.traits);
        let is_overloaded = traits.is_some_and(|traits| traits.contains(Traits::OVERLOADED));
        let is_boxing = |(old, new): (&Option<Type<'a>>, &Option<Type<'a>>)| {
            old.as_ref().map(|t| &t.name) == new.as_ref().map(|t| &t.name)
        };
        let changed: Vec<_> =
            types.before.iter().zip(&types.after).filter(|pair| differs(*pair)).collect();
        let is_harmless = traits.is_some()
            && changed.iter().all(|pair| is_boxing(*pair))
            && !traits.is_some_and(|traits| traits.contains(Traits::TAKES_INDEX));
        let is_object = |(old, new): (&Option<Type<'a>>, &Option<Type<'a>>)| {
            old.as_ref().zip(new.as_ref()).is_some_and(|(a, b)| a.is("Object") != b.is("Object"))
        };
        let has_lost_type = |side: Side| {
            let mut arguments = calls[side].children_in(Role::Argument).zip(&types[side.other()]);
            arguments.any(|(own, other)| {
                other.as_ref().is_some_and(|it| it.is("Object"))
                    && fits_any_object(&resolvers[side], own)
            })
        };
        // A number is a position to a list, and an element to any other collection.
        let changes_indexing = Pair::from_fn(|side| resolvers[side].library_call(calls[side]))
            .transpose()
            .is_some_and(|entries| !entries.same(|it| it.traits.contains(Traits::TAKES_INDEX)));
        let is_undecided = !target.members().is_empty();
        let is_other_class = |(old, new): (&Option<Type<'a>>, &Option<Type<'a>>)| {
            let known = Pair::new(old.as_ref(), new.as_ref()).transpose();
            known.is_some_and(|it| !it.same(|it| self.versions.name_label(&it.name)))
        };
        // An argument is given the widest type in order to choose an overload.
        let may_switch = changes_indexing && types.after.iter().flatten().any(Type::is_primitive)
            || is_undecided && types.before.iter().zip(&types.after).any(is_other_class)
            || traits.is_none() && types.before.iter().zip(&types.after).any(is_object)
            || (traits.is_none() || is_overloaded) && Side::BOTH.into_iter().any(has_lost_type);
        // A box goes to the overload that any other object does.
        let is_no_object = |known: &Type<'a>| known.is_primitive() || known.is("[]");
        let is_whole = |known: &Type<'a>| {
            known.is_primitive()
                && known.rank().is_some()
                && !known.is_fractional()
                && !known.is("char")
        };
        let prints_alike = traits.is_some_and(|traits| traits.contains(Traits::PRINTS))
            && changed.iter().all(|(old, new)| old.iter().chain(*new).all(is_whole));
        let is_certain = is_overloaded
            && !prints_alike
            && changed.iter().any(|(old, new)| old.iter().chain(*new).any(is_no_object));
        (changed.is_empty() || is_harmless) && !may_switch
            || self.report(Difference::new(Cause::Overload, calls.map(Some), is_certain))
    }
}

impl<'a> Versions<'a> {
    /// Whether the overloads that a call may mean in one version only cannot take it from the others.
    pub(crate) fn keeps_its_overloads(
        &self,
        calls: Pair<Site<'a>>,
        meant: Pair<&[Member<'a>]>,
    ) -> bool {
        if !calls.both(|it| matches!(it.kind(), Kind::Call | Kind::New | Kind::EnumConstant)) {
            return false;
        }
        let types = Pair::from_fn(|side| {
            let operands = calls[side].children().filter(|it| it.kind() != Kind::Type);
            let known = operands.map(|it| self.resolvers[side].type_of(it));
            known.map(|it| it.map(|it| self.name_label(&it.name))).collect::<Vec<_>>()
        });
        let parted = Pair::from_fn(|side| {
            let is_shared = |own: &Member<'a>| {
                let mut pairs =
                    meant[side.other()].iter().map(|it| Pair::oriented(side, *own, *it));
                pairs.any(|it| {
                    it.same(|it| it)
                        || self.same_member(it)
                            && it.before.input_types().eq(it.after.input_types())
                })
            };
            meant[side].iter().copied().partition::<Vec<_>, _>(is_shared)
        });
        // The version without rivals shows, by compiling, that one of the others takes the call.
        let is_unrivalled = |side: Side| {
            let (kept, rivals) = &parted[side];
            let may_win = |rival: &Member<'a>| {
                kept.iter().any(|it| self.resolvers[side].may_outrank(calls[side], *rival, *it))
            };
            parted[side.other()].1.is_empty() && !rivals.iter().any(may_win)
        };
        types.before == types.after && Side::BOTH.into_iter().any(is_unrivalled)
    }
}

/// Whether the only argument of a variadic parameter is its array. `None` if the source does not say.
pub(crate) fn is_passed_as_array<'a>(resolver: &Resolver<'a>, argument: Site<'a>) -> Option<bool> {
    Some(fits_any_object(resolver, argument) || resolver.type_of(argument)?.is("[]"))
}

/// Whether an argument has no type of its own, and so goes to the narrowest overload: `null`, or
/// the result of a generic method that nothing else types.
fn fits_any_object<'a>(resolver: &Resolver<'a>, argument: Site<'a>) -> bool {
    let is_untyped_result = || {
        let method = resolver.resolve(argument).target.member()?;
        let result = method.node.type_text()?;
        let mentions = |it: Node<'_>| words::contains(it.type_text().unwrap_or_default(), result);
        let mut variables = method.node.children_in(Role::TypeParameter);
        Some(variables.any(|it| it.text() == result) && !method.parameters().any(mentions))
    };
    match argument.kind() {
        Kind::Call => {
            argument.child(Role::TypeArgument).is_none() && is_untyped_result() == Some(true)
        }
        kind => kind == Kind::Null,
    }
}
