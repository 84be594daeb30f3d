//! Says when a value that is held as a more general type runs other code for it.

use unfactor_ir::{Flags, Kind, Member, Role, lists};
use unfactor_resolve::{Site, Target, Type};

use super::Evaluator;
use crate::program::{Op, ValueId};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn upcast(&mut self, site: Site<'a>, value: ValueId) -> ValueId {
        self.value(site, Op::Apply, Op::upcast(), vec![value])
    }

    /// Whether one of `uses` gives `source` as the type `to`, to code that the static type chooses.
    /// The calls and fields of Java are told apart by what they resolve to.
    pub(super) fn shows_upcast(
        &self,
        source: Site<'a>,
        to: &Type<'a>,
        mut uses: impl Iterator<Item = Site<'a>>,
    ) -> bool {
        if lists(source.library().query_views, &to.name)
            && self.resolver().assumed_type(source).is_some()
        {
            return uses.any(gets_lambda);
        }
        let from = self.resolver().type_of(source);
        from.filter(|it| it.name != to.name && it.rank().is_none()).is_some_and(|from| {
            let mut uses = uses.peekable();
            uses.peek().is_some_and(|it| self.resolver().may_tell_apart(it.member, &from, to))
                || source.library().has_properties && uses.any(|it| self.binds_by_type(it, &from))
        })
    }

    /// Whether `user` gets what a member gives as a more general type, and runs other code for that.
    pub(super) fn gives_upcast(&self, member: Member<'a>, user: Site<'a>) -> bool {
        let declared = Site::of(member.declaration());
        let exits = Site::of(member).subtree().filter(|it| it.kind() == Kind::Return);
        let mut given = exits.chain([declared]).filter_map(|it| it.child(Role::Value));
        let to = self.resolver().type_of(declared);
        to.is_some_and(|to| given.any(|it| self.shows_upcast(it, &to, std::iter::once(user))))
    }

    fn binds_by_type(&self, value: Site<'a>, from: &Type<'a>) -> bool {
        let Some(user) = value.parent() else { return false };
        let (library, name) = (user.library(), user.text());
        let lineage = from.class.map(|it| self.resolver().lineage(it)).unwrap_or_default();
        let is_hidden_by = |own: Member<'a>| {
            own.has(Flags::BEHIND_INTERFACE)
                || lists(library.universal_methods, name) && !own.has(Flags::OVERRIDES)
        };
        match (user.kind(), value.node.role()) {
            (Kind::Call | Kind::Select, Role::Receiver) => {
                lists(library.type_bound_calls, name)
                    || matches!(self.resolver().resolve(user).target, Target::Overloads(_))
                    || lineage.iter().flat_map(|it| it.members_named(name)).any(is_hidden_by)
            }
            (Kind::Binary, _) if matches!(name, "==" | "!=") => {
                from.is("String")
                    && !library.equality_reads
                    && user.children().all(|it| it.kind() != Kind::Null)
            }
            (Kind::Binary, _) if matches!(name, "===" | "!==" | "?:" | "??") => false,
            (Kind::Binary | Kind::Unary, role) => {
                from.class.is_some()
                    || role == Role::Left
                        && lists(library.type_bound_calls, name)
                        && !from.is("String")
            }
            (Kind::Index, Role::Receiver) | (Kind::ForEach | Kind::Declare, Role::Value) => {
                from.class.is_some()
            }
            // The overloads of an operator are not resolved.
            (Kind::Index, Role::Argument) | (Kind::Assign, Role::Right) if name != "=" => {
                let subject = user.children().next().and_then(|it| self.resolver().type_of(it));
                from.class.is_some() && subject.is_some_and(|it| it.class.is_some())
            }
            _ => false,
        }
    }
}

/// Whether a value is the receiver of a call that is given a lambda.
fn gets_lambda(value: Site<'_>) -> bool {
    let call = value.parent().filter(|_| value.node.role() == Role::Receiver);
    call.is_some_and(|it| it.children_in(Role::Argument).any(|it| it.kind() == Kind::Lambda))
}
