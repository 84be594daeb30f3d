//! Extract Attribute and Inline Attribute: a field that only one version has stands for its value.

use rustc_hash::FxHashSet;
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, Variable, only};

use super::lost_strings::LostStrings;
use super::report::{Reports, inside};
use crate::RefactoringType::*;
use crate::body::is_variable_use;
use crate::matching::{Model, StandIn};
use crate::{Element, describe};

pub fn report<'a>(model: &Model<'a>, out: &mut Reports<'a>) {
    let in_place = model.body_matches().flat_map(|found| {
        let parameters =
            found.variables.iter().filter(|it| it.both(|v| v.kind() == Kind::Parameter));
        let defaults =
            parameters.clone().filter_map(|it| it.map(|it| it.child(Role::Value)).transpose());
        let places = found.steps().map(|step| step.nodes).chain(defaults);
        let annotated = parameters.copied().chain([found.members().map(|member| member.node)]);
        let places = places.chain(annotated.flat_map(places_in_annotations));
        let places = places.flat_map(|nodes| Side::BOTH.map(|side| (side, nodes)));
        places.filter_map(|(side, nodes)| stand_in(model, side, found.members(), nodes))
    });
    let anywhere = model.links.iter().filter(|link| link.body.is_some()).flat_map(|link| {
        Side::BOTH.into_iter().flat_map(|side| spelled_out(model, side, link.members))
    });
    for StandIn { side, variable, nodes, members } in
        in_place.chain(model.stand_ins.iter().copied()).chain(anywhere)
    {
        let field = variable.member;
        if variable.node != field.node
            || model.is_linked(side, field)
            || is_variable_use(nodes[side.other()])
        {
            continue;
        }
        let (kind, role) = Pair::new(
            (InlineAttribute, "inlined attribute declaration"),
            (ExtractAttribute, "extracted attribute declaration"),
        )[side];
        let elements = inside(members, nodes);
        out.add(
            kind,
            format!("{} in class {}", describe::field(field), describe::owner(field)),
            describe::short_qualified(field),
        )
        .at(side, Element::Member(field), role)
        .at(side, elements[side], "use of the attribute")
        .at(side.other(), elements[side.other()], "value of the attribute");
    }
}

/// The constants of `side` that a member uses, and whose text it spells out in its other version.
fn spelled_out<'a>(
    model: &Model<'a>,
    side: Side,
    members: Pair<Member<'a>>,
) -> impl Iterator<Item = StandIn<'a>> {
    let lost = LostStrings::new(members, side);
    members[side].node.subtree().filter_map(move |name| {
        let field = model.loose_field(side, members[side], name)?;
        let nodes = Pair::oriented(side, name, lost.find(field.node, name)?);
        Some(StandIn { side, variable: Variable::of_field(field), nodes, members })
    })
}

/// The parts that stand in each other's places in the like annotations of two declarations.
fn places_in_annotations(declarations: Pair<Node<'_>>) -> Vec<Pair<Node<'_>>> {
    let annotations = declarations.map(|it| it.children_in(Role::Annotation));
    let with_namesake = |old| {
        Some(Pair::new(old, annotations.after.clone().find(|new| new.text() == Node::text(old))?))
    };
    let mut places: Vec<_> = annotations.before.clone().filter_map(with_namesake).collect();
    let mut next = 0;
    while let Some(&nodes) = places.get(next) {
        if nodes.same(|node| (node.kind(), node.children().count())) {
            let parts = nodes.before.children().zip(nodes.after.children());
            places.extend(parts.map(|(old, new)| Pair::new(old, new)));
        }
        next += 1;
    }
    places
}

/// The value that a constructor or `user` itself gives a field, if nothing else assigns to it.
fn assigned_value<'a>(field: Member<'a>, user: Member<'a>) -> Option<Node<'a>> {
    let is_field = |target: Node<'_>| {
        is_variable_use(target) && target.binding().is_none() && target.text() == field.name()
    };
    let assignments = field.class.members_mentioning(field.name()).flat_map(|member| {
        let all = member.node.subtree().filter(|node| node.kind() == Kind::Assign);
        all.filter(|it| it.child(Role::Left).is_some_and(is_field)).map(move |it| (member, it))
    });
    let (member, assignment) = only(assignments)?;
    let constructs = matches!(member.kind(), Kind::Constructor | Kind::Initializer);
    assignment
        .child(Role::Right)
        .filter(|_| (constructs || member == user) && assignment.text() == "=")
}

/// The field of `side` that stands for its initial value in one place, though more of the statement changed.
fn stand_in<'a>(
    model: &Model<'a>,
    side: Side,
    members: Pair<Member<'a>>,
    nodes: Pair<Node<'a>>,
) -> Option<StandIn<'a>> {
    let nodes = Some(nodes).filter(|nodes| !nodes.same(Node::content_hash))?;
    let field = model.loose_field(side, members[side], nodes[side])?;
    let value = field.node.child(Role::Value).or_else(|| assigned_value(field, members[side]))?;
    let value = lazy_value(field).unwrap_or(value);
    let variable = Variable::of_field(field);
    is_same_value(Pair::new(value, nodes[side.other()])).then_some(StandIn {
        side,
        variable,
        nodes,
        members,
    })
}

/// The one expression in the lambda that a property's delegate is made of.
fn lazy_value(field: Member<'_>) -> Option<Node<'_>> {
    let delegate = field.node.child(Role::Value).filter(|_| field.has(Flags::DELEGATED))?;
    let lambda = delegate.children_in(Role::Argument).find(|it| it.kind() == Kind::Lambda)?;
    only(lambda.child(Role::Body)?.children())?.child(Role::Value)
}

/// A long list of items is the same one although it gained or lost a few.
fn is_same_value(values: Pair<Node<'_>>) -> bool {
    const LEAST_ITEMS: usize = 4;
    let share_most_items = || {
        let parts =
            values.map(|value| value.children().map(Node::content_hash).collect::<FxHashSet<_>>());
        let shared = parts.before.intersection(&parts.after).count();
        shared >= LEAST_ITEMS && parts.as_ref().both(|parts| 4 * shared >= 3 * parts.len())
    };
    values.same(Node::content_hash)
        || values.same(|value| (value.kind(), value.text())) && share_most_items()
}
