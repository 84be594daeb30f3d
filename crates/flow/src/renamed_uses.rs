//! Finds the uses that took a member's new name, and met a variable or local function of that name.
//! The comparison reads through those, so it finds its differences elsewhere.

use unfactor_ir::{Member, Node, Pair, Role, Side};
use unfactor_resolve::{Site, Target};

use crate::{Cause, Difference, Versions, is_assigned};

impl<'a> Versions<'a> {
    /// Gives each such use in two linked members a difference of its own, unless the comparison
    /// showed that it gives what it gave before.
    pub(crate) fn name_captured_uses(
        &self,
        members: Pair<Member<'a>>,
        verified: &[Node<'a>],
        differences: &mut Vec<Difference<'a>>,
    ) {
        if differences.is_empty() {
            return;
        }
        let differs = |site: Site<'a>| {
            is_assigned(site.node)
                || !verified.contains(&site.node)
                || differences
                    .iter()
                    .any(|it| [it.sites.after, it.uses.after].contains(&Some(site)))
        };
        let mut captured = self.captured_uses(members);
        captured.retain(|it| it.sites.after.is_some_and(differs));
        differences.retain(|old| captured.iter().all(|new| new.sites != old.sites));
        differences.extend(captured);
    }

    fn captured_uses(&self, members: Pair<Member<'a>>) -> Vec<Difference<'a>> {
        let links = self.matching.links_of(Side::Before, members.before);
        let statements = links.filter(|it| it.members == members).flat_map(|it| &it.statements);
        let own_nodes = |statement: Node<'a>| {
            statement.subtree_without(|part| part.role() == Role::Statement).collect::<Vec<_>>()
        };
        statements
            .filter(|statements| !statements.same(Node::content_hash))
            .map(|statements| statements.map(own_nodes))
            .filter(|nodes| nodes.as_ref().same(Vec::len))
            .flat_map(|nodes| nodes.before.into_iter().zip(nodes.after))
            .map(|(old, new)| {
                Pair::new(Site::new(members.before, old), Site::new(members.after, new))
            })
            .filter(|uses| uses.same(Site::kind) && !uses.same(Site::text))
            .filter_map(|uses| self.captured_use(uses))
            .collect()
    }

    fn captured_use(&self, uses: Pair<Site<'a>>) -> Option<Difference<'a>> {
        let old = self.resolvers.before.resolve(uses.before).target.member()?;
        let meant = self.counterpart(Side::Before, old)?;
        let is_captured = meant.name() == uses.after.text()
            && uses.same(|it| it.node.child(Role::Receiver).map(Node::content_hash))
            && matches!(self.resolvers.after.resolve(uses.after).target, Target::Variable(_));
        is_captured.then(|| Difference::new(Cause::Binding, uses.map(Some), true))
    }
}
