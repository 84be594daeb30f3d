//! Several variables, parameters or fields that became one, or one that became several.

use rustc_hash::FxHashSet;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, Variable};

use super::report::{Reports, arrow, to};
use super::variables::is_parameter;
use crate::RefactoringType::*;
use crate::body::{BodyMatch, Relation, is_variable_use, variable_of};
use crate::matching::Model;
use crate::{Element, describe};

/// The declarations that took part, which are therefore not also renamed, added or removed.
pub type Merged<'a> = FxHashSet<Node<'a>>;

/// One variable, and those of the other version in whose places it stands.
struct Group<'a> {
    side: Side,
    whole: Variable<'a>,
    parts: Vec<Variable<'a>>,
    members: Pair<Member<'a>>,
}

pub fn report<'a>(model: &Model<'a>, out: &mut Reports<'a>) -> Merged<'a> {
    let mut groups: Vec<Group<'a>> = Vec::new();
    for found in model.links.iter().filter_map(|link| link.body.as_ref()) {
        let members = found.members();
        for side in Side::BOTH {
            for (whole, part) in stand_ins(model, found, side) {
                match groups.iter_mut().rfind(|group| group.whole == whole) {
                    Some(group) if group.parts.contains(&part) => {}
                    Some(group) => group.parts.push(part),
                    None => groups.push(Group { side, whole, parts: vec![part], members }),
                }
            }
        }
    }
    let mut merged = Merged::default();
    for mut group in groups.into_iter().filter(|group| group.parts.len() > 1) {
        group.parts.sort_by_key(|part| part.node.span());
        if group.parts.iter().all(|part| !merged.contains(&part.node))
            && !merged.contains(&group.whole.node)
        {
            merged.extend(group.parts.iter().chain([&group.whole]).map(|variable| variable.node));
            report_group(&group, out);
        }
    }
    merged
}

/// Each new variable of `side` with an old one of the same sort for which it, or a part of it, stands.
fn stand_ins<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    side: Side,
) -> Vec<(Variable<'a>, Variable<'a>)> {
    let other = side.other();
    let lone = |side: Side, node: Node<'a>| {
        is_variable_use(node).then(|| lone_variable(model, found, side, node)).flatten()
    };
    let mut pairs = Vec::new();
    for step in found.steps().filter(|step| !step.nodes.same(Node::content_hash)) {
        let (here, there) = (step.nodes[side], step.nodes[other]);
        if matches!(step.relation, Relation::Defined { .. } | Relation::Passed(_)) {
            continue;
        }
        // `order.total()` stands for `total`; a bare `order` for it is a rename.
        let root = std::iter::successors(Some(here), |node| {
            node.child(Role::Receiver).filter(|_| !is_variable_use(*node))
        })
        .last();
        if root != Some(here) {
            pairs.extend(lone(other, there).and_then(|part| Some((lone(side, root?)?, part))));
        }
        if step.nodes.both(|node| matches!(node.kind(), Kind::Call | Kind::New)) {
            let passed = Pair::from_fn(|side| {
                step.nodes[side]
                    .children_in(Role::Argument)
                    .filter_map(|a| lone(side, a))
                    .collect::<Vec<_>>()
            });
            if let ([whole], [_, _, ..]) = (&passed[side][..], &passed[other][..]) {
                pairs.extend(passed[other].iter().map(|&part| (*whole, part)));
            }
        }
    }
    pairs.retain(|(whole, part)| {
        (whole.node.kind(), is_parameter(whole.node)) == (part.node.kind(), is_parameter(part.node))
    });
    pairs
}

/// The variable that a name refers to, unless the other version has it under the same name.
fn lone_variable<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    side: Side,
    name: Node<'a>,
) -> Option<Variable<'a>> {
    let member = found.bodies[side].member;
    if let Some(node) = variable_of(name) {
        let is_kept = found.variable_counterpart(side, node).is_some_and(|other| {
            other.text() == node.text() || other.type_text() == node.type_text()
        });
        return (!is_kept && member.around(node) == member && member.node.contains(node))
            .then_some(Variable { member, node });
    }
    let is_lone = |field: &Member<'a>| {
        let is_kept = |link: &crate::matching::Link<'a>| {
            link.members.same(Member::name) || link.members.same(|m| m.node.type_text())
        };
        field.kind() == Kind::Field
            && field.class == member.class
            && !model.links_of(side, *field).any(is_kept)
    };
    model
        .loose_named(side, name.text())
        .into_iter()
        .find(is_lone)
        .map(|field| Variable { member: field, node: field.node })
}

fn report_group<'a>(group: &Group<'a>, out: &mut Reports<'a>) {
    let Group { side, whole, members, .. } = *group;
    let printed = |variable: &Variable<'a>| describe::variable(variable.member, variable.node);
    let text =
        to(Pair::oriented(side, printed(&whole), describe::list(group.parts.iter().map(printed))));
    let names: Vec<_> = group.parts.iter().map(|part| part.node.text()).collect();
    let summary = arrow(Pair::oriented(side, whole.node.text().to_owned(), names.join(", ")));
    let report = if whole.node.kind() == Kind::Field {
        let kind = Pair::new(SplitAttribute, MergeAttribute)[side];
        let class = describe::short_class(members.after.class);
        out.add(
            kind,
            format!("{text} in class {}", describe::owner(members.after)),
            format!("{summary} in {class}"),
        )
    } else {
        let kinds = if is_parameter(whole.node) {
            Pair::new(SplitParameter, MergeParameter)
        } else {
            Pair::new(SplitVariable, MergeVariable)
        };
        out.add_within(kinds[side], members.after, &text, &summary)
    };
    let roles = Pair::new("original variable declaration", "new variable declaration");
    report.at(side, Element::InMember(whole.member, whole.node), roles[side]);
    for part in &group.parts {
        report.at(side.other(), Element::InMember(part.member, part.node), roles[side.other()]);
    }
}
