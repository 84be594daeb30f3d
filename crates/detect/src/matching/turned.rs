//! Finds the locals and parameters that became fields, or came from fields.

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, Variable, type_text};

use super::{Link, Model};
use crate::body::{BodyMatch, Votes, is_variable_use};
use crate::similarity;

impl<'a> Model<'a> {
    pub(super) fn link_turned_variables(&mut self) {
        let matches = self.body_matches().map(|found| (found.members(), self.find_turned(found)));
        for (members, turned) in matches.filter(|found| !found.1.is_empty()).collect::<Vec<_>>() {
            self.turned.entry(members).or_default().extend(turned);
        }
    }

    /// The variables of two matched members that are fields in the other version.
    pub fn variables_turned_fields(&self, members: Pair<Member<'a>>) -> &[Pair<Variable<'a>>] {
        self.turned.get(&members).map_or(&[], Vec::as_slice)
    }

    fn find_turned(&self, found: &BodyMatch<'a>) -> Vec<Pair<Variable<'a>>> {
        let (members, votes) = (found.members(), Votes::of(found));
        let mut pairs = Vec::new();
        for side in Side::BOTH {
            let other = side.other();
            for (variable, name, tally, share) in votes.with_outer(side) {
                let is_free = found.variable_counterpart(side, variable).is_none()
                    && members[side].node.contains(variable)
                    && !variable.has(Flags::IMPLICIT);
                // A parameter that gives way to a field is simply removed.
                let is_removed = side == Side::Before && variable.kind() == Kind::Parameter;
                // A variable that merely held the field was extracted or inlined.
                let is_copy = variable
                    .child(Role::Value)
                    .is_some_and(|value| value.text() == name && is_variable_use(value));
                let is_consistent =
                    share >= 0.6 && tally.weight() >= 0.6 && !votes.keeps_outer(name);
                if !is_free || is_removed || is_copy || !is_consistent {
                    continue;
                }
                let is_successor = |field: &Member<'a>| {
                    are_alike(Pair::new(variable, field.node))
                        && self.is_new_to(other, *field, members[side])
                        && self.matching.is_changed(other, field.file())
                };
                if let Some(field) =
                    self.field_named(other, members[other], name).filter(is_successor)
                {
                    let here = Variable { member: members[side].around(variable), node: variable };
                    pairs.push(Pair::oriented(side, here, Variable::of_field(field)));
                }
            }
        }
        pairs
    }

    /// Whether a field of `side` has no counterpart that `user`, of the other side, could have used.
    fn is_new_to(&self, side: Side, field: Member<'a>, user: Member<'a>) -> bool {
        let other = side.other();
        let is_out_of_reach = |link: &Link<'a>| {
            !self.classes_in_scope(other, user.class).contains(&link.members[other].class)
        };
        self.matching.twin(side, field.chunk).is_none()
            && self.links_of(side, field).all(|link| link.moved && is_out_of_reach(link))
    }
}

/// Whether two declarations have a word of their names in common, or may have the same type.
fn are_alike(variables: Pair<Node<'_>>) -> bool {
    let types = variables.map(Node::type_text).transpose();
    similarity::of_names(variables.before.text(), variables.after.text()) > 0.0
        || types.is_none_or(|types| types.same(type_text::simple))
}
