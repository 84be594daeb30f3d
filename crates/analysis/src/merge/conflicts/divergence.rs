//! Both branches gave one variable a new constant value, and the merge kept only one of them.

use unfactor_ir::{Kind, Node, Role};
use unfactor_resolve::Site;

use crate::merge::edits::{Edit, head};
use crate::merge::report::{Interference, Location};
use crate::merge::rules::OVERRIDING_ASSIGNMENT;
use crate::merge::versions::Versions;

pub fn find<'a>(versions: &Versions<'a>, edits: &[Edit<'a>]) -> Vec<Interference> {
    let diverged = |edit: &Edit<'a>| {
        let statements = edit.statement.transpose()?;
        let values = statements.map(constant_assignment).transpose()?;
        let is_rival =
            |other: &Edit<'a>| other.branch != edit.branch && other.anchor == edit.anchor;
        let are_both_new = !versions.in_base(statements.before.member).is_empty()
            && statements.both(|site| !versions.base_has(statements.before.member, site.node));
        let is_lost =
            values.same(|(name, _)| name) && !values.same(|(_, value)| value.content_hash());
        (is_lost && are_both_new && !edits.iter().any(is_rival)).then(|| {
            let lost = Location::of_site(
                Some(edit.branch.other()),
                statements.after,
                "gave it a value that is lost",
            )
            .quoting(statements.before);
            Interference::new(
                &OVERRIDING_ASSIGNMENT,
                edit.member,
                values.after.0.to_owned(),
                vec![lost, Location::of_edit(edit, "gives it another")],
            )
        })
    };
    edits.iter().filter_map(diverged).collect()
}

/// The name that a statement assigns to, and the value, if that is made of literals.
fn constant_assignment(statement: Site<'_>) -> Option<(&str, Node<'_>)> {
    let node = statement.node;
    let (name, value) = match head(node)
        .find(|part| matches!(part.kind(), Kind::Assign | Kind::Local))
    {
        Some(part) if part.kind() == Kind::Local => (part.text(), part.child(Role::Value)?),
        Some(part) => {
            (statement.child(Role::Value)?.child(Role::Left)?.source(), part.child(Role::Right)?)
        }
        None => (node.parent().filter(|parent| parent.kind().is_field())?.text(), node),
    };
    value
        .subtree()
        .all(|part| !matches!(part.kind(), Kind::Call | Kind::New | Kind::Lambda))
        .then_some((name, value))
}
