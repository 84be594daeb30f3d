//! The type of an expression that gives one of several values.

use unfactor_ir::{Kind, Node, Role, lists};

use crate::{Resolver, Site, Type};

impl<'a> Resolver<'a> {
    /// The type of `c ? one : other`.
    pub(crate) fn either_type(&self, one: Site<'a>, other: Site<'a>) -> Option<Type<'a>> {
        let library = one.library();
        for [own, beside] in [[one, other], [other, one]] {
            let known = self.type_of(own);
            let narrows = |it: &Type<'a>| {
                lists(library.branch_narrowers, &it.name)
                    && beside.kind() == Kind::Number
                    && self.type_of(beside).is_some_and(|it| it.is("int"))
            };
            match beside.kind() {
                Kind::Null => return known.map(|it| it.or_null(own)),
                kind if kind.is_jump() => return known,
                _ if known.as_ref().is_some_and(narrows) => return known,
                _ => {}
            }
        }
        let common = self.common_type(one, other)?;
        let (one, other) = (self.type_of(one)?, self.type_of(other)?);
        let nullable = match library.boxes_numbers {
            true => one.nullable && other.nullable && one.name == other.name,
            false => one.nullable || other.nullable,
        };
        Some(Type { nullable, ..common })
    }

    /// The type of a value with another in place of its null.
    pub(crate) fn fallback_type(&self, value: Site<'a>, other: Site<'a>) -> Option<Type<'a>> {
        let known = self.type_of(value)?;
        match self.type_of(other) {
            _ if other.kind() == Kind::Null => Some(known),
            Some(Type { nullable, .. }) => {
                Some(Type { nullable, ..self.common_type(value, other)? })
            }
            None => Some(Type { nullable: false, ..known }),
        }
    }

    fn common_type(&self, first: Site<'a>, second: Site<'a>) -> Option<Type<'a>> {
        let (one, other) = (self.type_of(first)?, self.type_of(second)?);
        let fits = |from: &Type<'a>, to: &Type<'a>| self.is_assignable(from, to) == Some(true);
        let are_numbers = one.rank().zip(other.rank()).is_some();
        match (fits(&other, &one), fits(&one, &other)) {
            _ if one.name == other.name => Some(one),
            _ if are_numbers && !first.library().widens_arguments => {
                let takes_literal = |it: Site<'a>, own: &Type<'a>, wanted: Type<'a>| {
                    let is_whole = !wanted.is_fractional() && !wanted.is("char");
                    (it.kind() == Kind::Number && own.is("int") && is_whole).then_some(wanted)
                };
                takes_literal(first, &one, other.clone()).or(takes_literal(second, &other, one))
            }
            (true, _) => Some(one),
            (_, true) => Some(other),
            _ => self.promoted_type(first, second),
        }
    }

    /// The type of a choice, if all its branches give that one.
    pub(crate) fn yielded(&self, choice: Site<'a>) -> Option<Type<'a>> {
        let is_given = |node: Node<'a>| node.parent().is_some_and(|it| it.kind() == Kind::Yield);
        let chooses = |node: &Node<'a>| {
            matches!(node.kind(), Kind::Switch | Kind::If | Kind::Try)
                && node.role() != Role::Statement
        };
        let yields = choice.node.subtree_without(is_given).filter(|node| {
            node.kind() == Kind::Yield && node.ancestors().find(chooses) == Some(choice.node)
        });
        let mut types = yields.map(|it| self.part(choice.at(it), Role::Value));
        let first = types.next()??;
        types.all(|other| other.as_ref() == Some(&first)).then_some(first)
    }
}
