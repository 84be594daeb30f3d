//! Finds the initialisers that only give a field the value which it starts with anyway.

use unfactor_ir::{Flags, Kind, Member, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::Versions;
use crate::compare::Outcome;

impl<'a> Versions<'a> {
    /// The proof for a field that has such an initialiser in one version, and none in the other.
    pub(crate) fn with_idle_initializer(&self, fields: Pair<Member<'a>>) -> Option<Outcome<'a>> {
        let values = fields.map(|field| Site::of(field).child(Role::Value));
        let side = Side::BOTH.into_iter().find(|side| values[side.other()].is_none())?;
        let (value, held) = (values[side]?, self.resolvers[side].type_of(Site::of(fields[side])));
        let is_zero = match value.kind() {
            Kind::Null => true,
            Kind::Bool => value.text() == "false",
            Kind::Number => {
                value.text().trim_start_matches(['0', '.']).chars().all(|it| "lLfFdD".contains(it))
            }
            _ => false,
        };
        let is_unboxed = held.is_some_and(|it| {
            !it.nullable && (it.rank().is_some() || it.is("boolean")) && !it.is("decimal")
        });
        let is_stored = |field: Member<'a>| {
            field.kind() == Kind::Field
                && !field
                    .node
                    .flags()
                    .intersects(Flags::ABSTRACT | Flags::PRIMARY | Flags::DELEGATED)
                && field.node.child(Role::Accessor).is_none()
        };
        let is_idle = is_zero
            && (is_unboxed || value.kind() == Kind::Null)
            && fields.both(is_stored)
            && !self.is_written_early(side, fields[side]);
        is_idle.then(|| Outcome {
            verified: Pair::oriented(side, vec![value.node], Vec::new()),
            ..Outcome::default()
        })
    }
}
