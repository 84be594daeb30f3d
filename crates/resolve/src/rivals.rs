//! Tells which overloads cannot take a call from another, even if the types of its arguments are unknown.

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Node, Role};

use crate::conversions::has_unwritten_supertype;
use crate::{Resolver, Site, Type, bind_arguments};

impl<'a> Resolver<'a> {
    /// Whether `rival` may be chosen for a call that `kept` can take. It would have to be narrower,
    /// which it is not if the two want unrelated types wherever they differ.
    pub fn may_outrank(&self, call: Site<'a>, rival: Member<'a>, kept: Member<'a>) -> bool {
        let outside = |it: Member<'a>| {
            let extended = it.node.child(Role::Receiver).map(Node::text);
            (it.class, it.has(Flags::STATIC), it.takes_receiver_as_parameter(), extended)
        };
        let (Some(wanted), Some(taken)) = (parameters_met(call, rival), parameters_met(call, kept))
        else {
            return true;
        };
        let mut differing = (wanted.into_iter().zip(taken))
            .filter(|((_, one), (_, other))| one.node.type_text() != other.node.type_text())
            .peekable();
        let is_beaten = outside(rival) == outside(kept)
            && !self.is_guessed(call, kept)
            && rival.parameters().all(|it| !it.has(Flags::VARIADIC))
            && differing.peek().is_some()
            && differing.all(|((argument, wanted), (_, taken))| {
                has_own_type(argument) && self.are_unrelated(wanted, taken) == Some(true)
            });
        !is_beaten
    }

    /// Whether an argument that the parameter `taken` takes is no better off with `wanted`.
    fn are_unrelated(&self, wanted: Site<'a>, taken: Site<'a>) -> Option<bool> {
        let (rival, declared) = (self.type_of(wanted)?, self.type_of(taken)?);
        let is_spread = taken.node.has(Flags::VARIADIC);
        let kept = if is_spread { declared.argument(0)? } else { declared };
        let never_fits = |from: &Type<'a>, to: &Type<'a>| match (from.class, to.class) {
            // Where nothing converts, the few supertypes of a string are all that take it.
            (None, None) if !to.is_immutable() && !to.is("Object") => {
                from.is("String")
                    && wanted.library().conversion_modifier.is_empty()
                    && !has_unwritten_supertype(wanted, from, to)
            }
            _ => self.may_pass(wanted, from, to) == Some(false),
        };
        let is_final =
            |it: Class<'a>| it.flavor() != Flavor::Interface && !it.has(Flags::OVERRIDABLE);
        // An overload that needs no unboxing or spreading comes first, however wide it is.
        let may_come_first = kept.is_primitive() && !never_fits(&kept, &rival)
            || is_spread && !rival.is_immutable() && !rival.class.is_some_and(is_final);
        Some(
            never_fits(&rival, &kept) && !may_come_first && rival.rank().zip(kept.rank()).is_none(),
        )
    }
}

/// Each argument of a call, in order, with the parameter that takes it.
fn parameters_met<'a>(call: Site<'a>, callee: Member<'a>) -> Option<Vec<(Node<'a>, Site<'a>)>> {
    let mut met = Vec::new();
    for slot in bind_arguments(call.node, callee)? {
        met.extend(slot.values.into_iter().map(|it| (it, Site::new(callee, slot.parameter))));
    }
    met.sort_by_key(|(argument, _)| argument.id());
    Some(met)
}

/// Whether an argument has its type whatever parameter takes it.
fn has_own_type(argument: Node<'_>) -> bool {
    let value = argument.passed_value();
    match value.kind() {
        Kind::New => value.child(Role::Type).is_some(),
        Kind::Name | Kind::Select | Kind::Call | Kind::Index | Kind::This | Kind::Cast => true,
        Kind::String | Kind::Number | Kind::Char | Kind::Bool | Kind::Binary => true,
        _ => false,
    }
}
