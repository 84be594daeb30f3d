//! Proves a member that is too large to evaluate, if it differs only in names that mean the same.

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Traits};
use unfactor_resolve::{Site, Target};

use crate::Versions;
use crate::compare::Outcome;
use crate::discovery::tells_name_to_delegate;

impl<'a> Versions<'a> {
    pub(crate) fn same_but_for_names(&self, members: Pair<Member<'a>>) -> Option<Outcome<'a>> {
        let code = members.map(|member| Site::of(member).subtree().skip(1));
        let mut pairs = code.before.zip(code.after).map(|(old, new)| Pair::new(old, new));
        let is_same = members.same(|member| member.node.size())
            && self.same_class(members.map(|member| member.class))
            && self.takes_same_inputs(members)
            && pairs.all(|sites| self.same_node(members, sites));
        is_same.then(|| Outcome {
            verified: members.map(|member| member.node.subtree().skip(1).collect()),
            ..Outcome::default()
        })
    }

    fn same_node(&self, members: Pair<Member<'a>>, sites: Pair<Site<'a>>) -> bool {
        let shape =
            |node: Node<'a>| (node.kind(), node.role(), node.size(), node.flags() - Flags::SURFACE);
        let known = Pair::from_fn(|side| self.resolvers[side].type_of(sites[side]));
        let known = known.map(|it| it.map(|it| (self.name_label(&it.name), it.nullable)));
        sites.same(|site| shape(site.node))
            && known.before == known.after
            && match sites.before.kind() {
                Kind::Local | Kind::Parameter if !sites.either(tells_name_to_delegate) => true,
                Kind::Type => self.same_type(sites, sites.map(Site::text)),
                Kind::Name | Kind::Select | Kind::Call | Kind::New | Kind::MethodReference => {
                    self.same_use(members, sites)
                }
                Kind::NamedArgument if !sites.same(Site::text) => {
                    self.same_target(sites) == Some(true)
                }
                _ => sites.same(Site::text),
            }
    }

    fn same_use(&self, members: Pair<Member<'a>>, uses: Pair<Site<'a>>) -> bool {
        let targets = Pair::from_fn(|side| self.resolvers[side].resolve(uses[side]).target);
        // A tuple takes a part's name from its code, and so does a call that quotes its argument.
        let may_be_quoted = uses.before.parent().is_some_and(|user| {
            let traits = self.resolvers.before.library_call(user).map(|calls| calls.traits);
            user.kind() == Kind::List && user.text() == "("
                || uses.before.node.role() == Role::Argument
                    && traits.is_some_and(|it| it.contains(Traits::QUOTES))
        });
        if may_be_quoted && !uses.same(Site::text) {
            return false;
        }
        if let (Target::Variable(old), Target::Variable(new)) = (&targets.before, &targets.after) {
            return old.id().wrapping_sub(members.before.node.id())
                == new.id().wrapping_sub(members.after.node.id());
        }
        let mut callees = targets.before.members().iter().zip(targets.after.members());
        uses.same(|it| self.name_label(it.text()))
            && self.same_target(uses) == Some(true)
            && callees.all(|(old, new)| old == new || self.takes_same_inputs(Pair::new(*old, *new)))
    }

    fn takes_same_inputs(&self, members: Pair<Member<'a>>) -> bool {
        let defaults = |member: Member<'a>| {
            let values =
                member.parameters().map(|it| it.child(Role::Value).map(Node::content_hash));
            values.collect::<Vec<_>>()
        };
        members.same(defaults) && !self.reorders_parameters(members)
    }
}
