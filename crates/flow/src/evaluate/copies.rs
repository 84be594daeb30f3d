//! Says when the copy of a struct can be told from the original. Other copies dissolve.

use unfactor_ir::{Kind, Member, Node, Role};
use unfactor_resolve::{Site, Target};

use super::Evaluator;
use super::inlining::MAX_INLINING;
use crate::is_assigned;

impl<'a> Evaluator<'_, 'a> {
    /// Whether `holder` gets a copy of a struct, and either it or the original is then changed.
    pub(super) fn copies(&self, holder: Site<'a>, source: Site<'a>) -> bool {
        let holder = holder.node.binding().map_or(holder, |variable| holder.at(variable));
        let is_struct = |site: Site<'a>| self.resolver().is_struct(site);
        // What becomes of a result of unknown type is not followed.
        let escapes = |name: Node<'a>| {
            name.parent().is_some_and(|it| it.kind() == Kind::Return)
                && self.resolver().type_of(holder).is_none()
                && !is_struct(holder)
        };
        matches!(holder.kind(), Kind::Local | Kind::Parameter)
            && (is_struct(holder) || is_struct(source))
            && self.may_be_stored(source, 0)
            && (holder.node.uses().any(|it| self.is_changed(holder.at(it)) || escapes(it))
                || self.is_outlived(holder, source))
    }

    /// Whether a struct is changed that code of one version only hands out as a copy. Read in place,
    /// that code would give the original.
    pub(super) fn is_changed_result(&self, receiver: Site<'a>) -> bool {
        self.resolver().is_struct_copy(receiver)
            && self.code_behind(receiver).is_some()
            && self.is_changed(receiver)
    }

    /// The member or local function behind a use, if it may be read in place of that use.
    fn code_behind(&self, user: Site<'a>) -> Option<Member<'a>> {
        match self.resolver().resolve(user).target {
            Target::Member(it) => self.versions.counterpart(self.side, it).is_none().then_some(it),
            Target::Variable(it) => it.is_local_function().then(|| user.member.at(it)),
            _ => None,
        }
    }

    /// Whether an expression may give a value that is also kept elsewhere.
    fn may_be_stored(&self, source: Site<'a>, depth: usize) -> bool {
        let gives_stored = |exit: Site<'a>| {
            let local = |name: Site<'a>| {
                let variable = name.node.binding().filter(|it| it.kind() == Kind::Local)?;
                name.at(variable).child(Role::Value).filter(|_| !variable.uses().any(is_assigned))
            };
            exit.child(Role::Value)
                .is_some_and(|it| self.may_be_stored(local(it).unwrap_or(it), depth + 1))
        };
        match source.kind() {
            Kind::Unary => source.text() == "*",
            Kind::Call => self.code_behind(source).is_some_and(|callee| {
                let mut exits = Site::of(callee).subtree().filter(|it| it.kind() == Kind::Return);
                depth >= MAX_INLINING || exits.any(gives_stored)
            }),
            Kind::Name | Kind::Select | Kind::Index | Kind::This => true,
            kind => matches!(kind, Kind::Cast | Kind::Conditional | Kind::Switch),
        }
    }

    /// Whether the struct that an expression gives may be changed there, or bound to a delegate.
    fn is_changed(&self, value: Site<'a>) -> bool {
        let outer = |inner: &Site<'a>| {
            let is_inside = *inner == value || self.resolver().is_struct(*inner);
            inner.parent().filter(|_| inner.node.role() == Role::Receiver && is_inside)
        };
        std::iter::successors(outer(&value), outer).any(|part| {
            let effects = self.versions.own_effects(self.side, part);
            match part.kind() {
                Kind::Call => effects.may_write(),
                _ => is_assigned(part.node) || !effects.writes.is_empty(),
            }
        })
    }

    /// Whether the original may be changed while the copy is still in use.
    fn is_outlived(&self, holder: Site<'a>, source: Site<'a>) -> bool {
        let is_captured = |name: Node<'a>| {
            name.ancestors().any(|it| it.kind() == Kind::Lambda && !it.contains(holder.node))
        };
        if holder.kind() != Kind::Local && !holder.node.uses().any(is_captured) {
            return false;
        }
        let mut later =
            Site::of(source.member).subtree().filter(|it| it.node.id() >= source.node.ids().end);
        if matches!(source.kind(), Kind::This | Kind::Unary) {
            // A field or a pointer's target has other names, so any later write may be to it.
            return later.any(|it| it.node.binding().is_none() && is_assigned(it.node));
        }
        let is_original = |name: &Site<'a>| {
            name.kind() == Kind::Name
                && source.subtree().any(|it| {
                    it.text() == name.text() && (it == source || self.resolver().is_struct(it))
                })
        };
        later.filter(is_original).any(|name| self.is_changed(name))
    }
}
