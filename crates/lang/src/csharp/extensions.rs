//! Lowers an `extension` block to the static members that the compiler makes of it.

use unfactor_ir::{Draft, Flags, Kind, Role};

use super::CSharp;
use crate::language::Owner;
use crate::lower::implicit;
use crate::syntax::Syntax;

/// The parts of a member, in the order in which it holds them.
const PARTS: [Role; 7] = [
    Role::Modifier,
    Role::TypeParameter,
    Role::Parameter,
    Role::Type,
    Role::Other,
    Role::Body,
    Role::Accessor,
];

impl CSharp<'_> {
    /// `None` if the block says something that its members cannot carry.
    pub(super) fn extension_members(
        &self,
        block: Syntax<'_>,
        owner: Owner<'_>,
    ) -> Option<Vec<Draft>> {
        let written = block.find("receiver_parameter")?;
        let this = implicit(Kind::Modifier, "this", written.start());
        let mut receiver = self.parameter(written).flagged(Flags::RECEIVER);
        prepend(&mut receiver, Role::Modifier, [this]);
        let extend = |mut member: Draft| {
            prepend(&mut member, Role::TypeParameter, self.type_parameters(block));
            prepend(&mut member, Role::Other, self.constraints(block));
            give_receiver(member, &receiver)
        };
        let members = block.inside("extension_body").flat_map(|it| self.member(it, owner));
        let members: Vec<_> = members.map(extend).collect();
        let has_conditional_member = self.conditionals.iter().any(|conditional| {
            !members.iter().any(|member| member.span.contains(conditional.span))
        });
        let is_plain = !block.has("attribute_list") && !has_conditional_member;
        (is_plain && !members.is_empty()).then_some(members)
    }
}

/// A static member does not take the receiver, which then only says what it extends.
fn give_receiver(mut member: Draft, receiver: &Draft) -> Draft {
    if member.flags.contains(Flags::STATIC) {
        prepend(&mut member, Role::Other, [receiver.clone().text("")]);
        return member;
    }
    if member.kind == Kind::Method {
        prepend(&mut member, Role::Parameter, [receiver.clone()]);
    }
    for (_, accessor) in member.children.iter_mut().filter(|(role, _)| *role == Role::Accessor) {
        prepend(accessor, Role::Parameter, [receiver.clone()]);
    }
    let keyword = implicit(Kind::Modifier, "static", member.span.start);
    prepend(&mut member, Role::Modifier, [keyword]);
    member.flagged(Flags::STATIC)
}

/// Makes `parts` the first of their role.
fn prepend(draft: &mut Draft, role: Role, parts: impl IntoIterator<Item = Draft>) {
    let comes_later =
        |other: Role| PARTS.iter().skip_while(|it| **it != role).any(|it| *it == other);
    let children = &mut draft.children;
    let at = children.iter().position(|(other, _)| comes_later(*other)).unwrap_or(children.len());
    children.splice(at..at, parts.into_iter().map(|part| (role, part)));
}
