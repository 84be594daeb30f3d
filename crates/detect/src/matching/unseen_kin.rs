//! Tells from a moved method that one class inherits from another, where the classes between them
//! lie in files that did not change.

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side};

use super::Model;

impl<'a> Model<'a> {
    pub(super) fn infer_unseen_kin(&mut self) {
        let moves = self.links.iter().filter(|link| link.moved).map(|link| link.members);
        for methods in moves.collect::<Vec<_>>() {
            let classes = methods.map(|method| method.class);
            if self.supertype_side(classes).is_none()
                && let Some(upper) =
                    Side::BOTH.into_iter().find(|&side| self.is_inherited_unseen(side, methods))
            {
                self.unseen_kin.insert(classes, upper);
            }
        }
    }

    /// Whether the class that lacks a method in the version `upper` still calls it as its own.
    fn is_inherited_unseen(&self, upper: Side, methods: Pair<Member<'a>>) -> bool {
        let (method, lower) = (methods[upper], upper.other());
        let is_heritable = method.kind() == Kind::Method
            && !method.has(Flags::STATIC)
            && !method.node.is_private()
            && method.class.has(Flags::OVERRIDABLE)
            && methods.same(Member::name);
        let heir = self.class_counterpart(lower, methods[lower].class).filter(|_| is_heritable);
        let Some(heir) = heir else { return false };
        let has_unseen_supertype = self
            .lineage(upper, heir)
            .into_iter()
            .any(|class| class.supertypes().count() > self.supertypes(upper, class).count());
        let is_declared_in_scope = || {
            let classes = self.classes_in_scope(upper, heir);
            classes.iter().any(|class| class.members_named(method.name()).next().is_some())
        };
        let calls_it = |user: Member<'a>| {
            user.node.child(Role::Receiver).is_none()
                && user.node.subtree().any(|node| is_call_on_self(node, method))
        };
        has_unseen_supertype
            && !is_declared_in_scope()
            && heir.members_mentioning(method.name()).any(calls_it)
    }
}

/// In a lambda or an anonymous class, a bare call may be another object's.
fn is_call_on_self(node: Node<'_>, method: Member<'_>) -> bool {
    node.kind() == Kind::Call
        && node.text() == method.name()
        && method.accepts(node.children_in(Role::Argument).count())
        && node.child(Role::Receiver).is_none_or(|it| matches!(it.kind(), Kind::This | Kind::Super))
        && node.ancestors().all(|outer| !matches!(outer.kind(), Kind::Lambda | Kind::Class))
}
