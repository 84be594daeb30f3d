//! The value that a field has unasked: the initialisers that only repeat it, and the fields that are
//! never seen with it.

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::Versions;
use crate::compare::Outcome;
use crate::initialization::initializers;

impl<'a> Versions<'a> {
    /// The proof for a field that has such an initialiser in one version, and none in the other.
    pub(crate) fn with_idle_initializer(&self, fields: Pair<Member<'a>>) -> Option<Outcome<'a>> {
        let values = fields.map(|field| Site::of(field).child(Role::Value));
        let side = Side::BOTH.into_iter().find(|side| values[side.other()].is_none())?;
        let value = values[side]?;
        let is_stored = |field: Member<'a>| {
            field.kind() == Kind::Field
                && !field
                    .node
                    .flags()
                    .intersects(Flags::ABSTRACT | Flags::PRIMARY | Flags::DELEGATED)
                && field.node.child(Role::Accessor).is_none()
        };
        let is_idle = self.starts_as_zero(side, fields[side])
            && fields.both(is_stored)
            && !self.is_written_early(side, fields[side]);
        is_idle.then(|| Outcome {
            verified: Pair::oriented(side, vec![value.node], Vec::new()),
            ..Outcome::default()
        })
    }

    /// Whether a field's initialiser gives the value that it has without one.
    pub(crate) fn starts_as_zero(&self, side: Side, field: Member<'a>) -> bool {
        let value = field.node.child(Role::Value).filter(|_| !field.has(Flags::DELEGATED));
        let Some(value) = value else { return false };
        let held = self.resolvers[side].type_of(Site::of(field));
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
        is_zero && (is_unboxed || value.kind() == Kind::Null)
    }

    /// Whether each constructor assigns a field before any code can read it.
    pub(crate) fn is_filled_at_once(&self, side: Side, field: Member<'a>) -> bool {
        let (resolver, class) = (&self.resolvers[side], field.class);
        let constructors = resolver.constructors(class);
        if field.has(Flags::STATIC) || field.inner_class().is_some() || constructors.is_empty() {
            return false;
        }
        let mut earlier = [initializers(class), self.code_of_parents(side, class)].concat();
        for constructor in constructors {
            let Some(opening) = self.statements_until_filled(side, constructor, field) else {
                return false;
            };
            earlier.extend(opening.into_iter().map(|it| constructor.at(it.node)));
        }
        let may_escape = |node: Node<'a>| {
            matches!(node.kind(), Kind::Return | Kind::Goto | Kind::Class)
                && !node.ancestors().any(|it| it.kind() == Kind::Method)
                || node.kind() == Kind::This && node.role() != Role::Receiver
        };
        class.generated_constructors().is_empty()
            && !earlier.iter().any(|code| code.node.subtree().any(may_escape))
            && !self.is_used_by(side, earlier, field, false)
    }

    /// The statements of a constructor up to the one that assigns the field. If it leaves that to
    /// another constructor, there are none.
    fn statements_until_filled(
        &self,
        side: Side,
        constructor: Member<'a>,
        field: Member<'a>,
    ) -> Option<Vec<Site<'a>>> {
        let mut statements: Vec<_> = Site::of(constructor).child(Role::Body)?.children().collect();
        let target = |code: Site<'a>| self.resolvers[side].resolve(code).target.member();
        let first = statements.first()?.child(Role::Value).filter(|it| it.node.is_delegation());
        if first.and_then(target).is_some_and(|it| it.class == field.class) {
            return Some(Vec::new());
        }
        let fills = |statement: &Site<'a>| {
            let value = statement.child(Role::Value).filter(|_| statement.kind() == Kind::Evaluate);
            let assignment = value.filter(|it| (it.kind(), it.text()) == (Kind::Assign, "="));
            assignment.and_then(|it| it.child(Role::Left)).is_some_and(|name| {
                name.child(Role::Receiver).is_none_or(|it| it.kind() == Kind::This)
                    && target(name) == Some(field)
            })
        };
        statements.truncate(statements.iter().position(fills)? + 1);
        Some(statements)
    }
}
