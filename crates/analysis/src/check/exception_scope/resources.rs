//! Tells when code can do without the resources that it left behind.

use unfactor_flow::Difference;
use unfactor_ir::{Flags, Kind, Node, Role};
use unfactor_resolve::{Resolver, Site};

/// Whether the scope that some code left is a resource's, and all those around it were there for other
/// code. One that nothing names is there for its scope, as a lock or a transaction is.
pub(super) fn only_leaves_unneeded<'a>(
    resolver: &Resolver<'a>,
    difference: &Difference<'a>,
) -> bool {
    let Some((code, scope)) = difference.sites.before.zip(difference.witness.before) else {
        return false;
    };
    let is_resource = |it: &Node<'_>| it.role() == Role::Resource || it.has(Flags::RESOURCE);
    let is_unneeded = |resource: Node<'a>| {
        resource.kind() == Kind::Local
            && resource.uses().next().is_some()
            && !may_reach(resolver, resource, code)
    };
    let holds_code = |it: &Node<'_>| {
        let mut around = it.ancestors().filter(|outer| outer.kind() != Kind::Declare);
        it.id() < code.node.id() && around.next().is_some_and(|outer| outer.contains(code.node))
    };
    let mut around = scope.member.node.subtree().filter(is_resource).filter(holds_code);
    is_resource(&scope.node)
        && scope.member == code.member
        && code.node.ancestors().all(only_closes)
        && around.all(is_unneeded)
}

fn only_closes(outer: Node<'_>) -> bool {
    outer.children().all(|part| !matches!(part.role(), Role::Catch | Role::Finally))
}

/// Whether `code` names a resource, or a variable that was given something made from it.
fn may_reach<'a>(resolver: &Resolver<'a>, resource: Node<'a>, code: Site<'a>) -> bool {
    let is_data = |it: Node<'a>| resolver.type_of(code.at(it)).is_some_and(|it| it.is_immutable());
    let mut holders = vec![resource];
    let mut next = 0;
    while let Some(&holder) = holders.get(next) {
        next += 1;
        for name in holder.uses() {
            if code.node.contains(name) {
                return true;
            }
            for outer in name.ancestors().take_while(|it| it.kind() != Kind::Block) {
                let given = match outer.kind() {
                    Kind::Local => Some(outer),
                    Kind::ForEach => outer.child(Role::Variable),
                    Kind::Assign => match outer.child(Role::Left).and_then(Node::binding) {
                        // A field may be read by anything.
                        None => return true,
                        variable => variable,
                    },
                    _ => None,
                };
                holders.extend(given.filter(|it| !holders.contains(it) && !is_data(*it)));
            }
        }
    }
    false
}
