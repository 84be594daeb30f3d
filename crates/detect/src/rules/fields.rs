//! What happened to fields.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, Variable, only};

use super::declarations::{self, Declaration};
use super::merges::Merged;
use super::methods::{receiving_class, renamed_class};
use super::report::{Reports, arrow, inside, to};
use crate::RefactoringType::*;
use crate::body::is_variable_use;
use crate::matching::{Link, Model, Owner, StandIn};
use crate::{Element, describe, similarity};

pub fn report<'a>(model: &Model<'a>, link: &Link<'a>, merged: &Merged<'a>, out: &mut Reports<'a>) {
    let (fields, elements) = (link.members, link.members.map(Element::Member));
    if link.moved {
        report_move(model, fields, out);
    }
    let is_primary = fields.either(|field| field.has(Flags::PRIMARY));
    if (link.body.is_none() && !is_primary) || fields.either(|field| merged.contains(&field.node)) {
        return;
    }
    let (owner, short) = (describe::owner(fields.after), describe::short_qualified(fields.after));
    let text = format!(
        "{} in class {owner}",
        to(fields.map(|field| describe::variable(field, field.node)))
    );
    if !link.moved && !fields.same(Member::name) {
        let summary = format!(
            "{} in {}",
            arrow(fields.map(Member::name)),
            describe::short_class(fields.after.class)
        );
        out.add(RenameAttribute, text.clone(), summary)
            .between(elements, ["original attribute declaration", "renamed attribute declaration"]);
    }
    let types = fields.map(|field| describe::type_of(field, field.node));
    if types.before != types.after && fields.both(|field| field.kind() == Kind::Field) {
        out.add(ChangeAttributeType, text, format!("{short}: {}", arrow(types)))
            .between(
                elements,
                ["original attribute declaration", "changed-type attribute declaration"],
            )
            .following(renamed_class(model, fields, fields.map(|field| field.node.type_text())));
    }
    let nodes = fields.map(|field| field.node);
    if is_primary || declarations::prefix_differs(nodes) {
        let place = fields.map(|field| describe::within(field));
        let declaration = Declaration { elements, place, short, types: &declarations::FIELD };
        declaration.report_keywords(nodes, out);
        declaration.report_annotations(&annotations(fields), out);
    }
}

/// A parameter that declares a field bears the annotations of both. Beside a plain field, those that
/// only it has may be the parameter's, and do not count.
fn annotations(fields: Pair<Member<'_>>) -> Pair<Vec<Node<'_>>> {
    let all = fields.map(|field| {
        let mut parameters = field.class.members_in(field.chunk).flat_map(Member::parameters);
        let parameter =
            parameters.find(|it| field.has(Flags::PRIMARY) && it.text() == field.name());
        declarations::annotations_of(parameter.unwrap_or(field.node))
    });
    Pair::from_fn(|side| {
        let is_sure = !fields[side].has(Flags::PRIMARY) || fields[side.other()].has(Flags::PRIMARY);
        let is_shared = |own: &Node<'_>| all[side.other()].iter().any(|it| it.text() == own.text());
        all[side].iter().copied().filter(|own| is_sure || is_shared(own)).collect()
    })
}

fn report_move<'a>(model: &Model<'a>, fields: Pair<Member<'a>>, out: &mut Reports<'a>) {
    let name = |field: Member<'a>| match field.kind() {
        Kind::EnumConstant => describe::variable(field, field.node),
        _ => describe::field(field),
    };
    let (names, owners) = (fields.map(name), describe::owners(fields));
    let placed = Pair::from_fn(|side| format!("{} from class {}", names[side], owners[side]));
    let (kind, text) = match model.lasting_supertype_side(fields.map(|field| field.class)) {
        _ if !fields.same(Member::name) => (
            MoveAndRenameAttribute,
            format!(
                "{} renamed to {} and moved from class {} to class {}",
                names.before, names.after, owners.before, owners.after
            ),
        ),
        Some(Side::After) => (PullUpAttribute, to(placed)),
        Some(Side::Before) => (PushDownAttribute, to(placed)),
        None => (MoveAttribute, to(placed)),
    };
    out.add(kind, text, arrow(describe::told_apart(fields, fields.map(describe::short_qualified))))
        .between(
            fields.map(Element::Member),
            ["original attribute declaration", "moved attribute declaration"],
        )
        .following(receiving_class(model, fields));
}

pub fn report_replaced<'a>(model: &Model<'a>, out: &mut Reports<'a>) {
    for fields in model.replaced_fields() {
        let placed = fields.map(|field| {
            format!("{} from class {}", describe::field(field), describe::owner(field))
        });
        out.add(
            ReplaceAttribute,
            format!("{} with {}", placed.before, placed.after),
            arrow(fields.map(describe::short_qualified)),
        )
        .between(
            fields.map(Element::Member),
            ["original attribute declaration", "replacing attribute declaration"],
        );
    }
}

/// Encapsulate Attribute: a field gains both accessors, or is hidden and gains one.
pub fn report_encapsulated<'a>(model: &Model<'a>, out: &mut Reports<'a>) {
    let mut accessors: BTreeMap<Member<'a>, Vec<Member<'a>>> = BTreeMap::new();
    for method in model.loose_members(Side::After) {
        let field =
            accessed_name(method).and_then(|name| model.field_named(Side::After, method, name));
        if let Some(field) =
            field.filter(|&it| Owner::of(it) == Owner::of(method) && it.kind() == Kind::Field)
        {
            accessors.entry(field).or_default().push(method);
        }
    }
    for (field, accessors) in accessors {
        let Some(before) = model.version_before(field) else { continue };
        let least = if field.node.visibility() == Some("public") { 2 } else { 1 };
        // A callback may do no more than note its argument.
        let has_other_purpose = |it: &Member<'a>| {
            let is_named_otherwise = similarity::of_names(it.name(), field.name()) == 0.0;
            it.has(Flags::OVERRIDES) || it.parameters().count() == 1 && is_named_otherwise
        };
        let is_incidental = accessors.iter().all(has_other_purpose)
            && before.node.visibility() == field.node.visibility();
        // The accessors of a renamed field are new in name only.
        if accessors.len() < least || is_incidental || before.name() != field.name() {
            continue;
        }
        let text = format!("{} from class {}", describe::field(field), describe::owner(field));
        let report = out.add(EncapsulateAttribute, text, describe::short_qualified(field));
        report.between(
            Pair::new(before, field).map(Element::Member),
            ["original attribute declaration", "encapsulated attribute declaration"],
        );
        for accessor in accessors {
            report.at(Side::After, Element::Member(accessor), "added accessor declaration");
        }
    }
}

/// Whether all that a method does is return the field, or assign its parameter to it.
pub fn is_accessor(method: Member<'_>, field: Member<'_>) -> bool {
    field.kind() == Kind::Field && accessed_name(method) == Some(field.name())
}

/// The name that a method only returns or assigns.
fn accessed_name(method: Member<'_>) -> Option<&str> {
    let statement = only(method.body()?.children())?;
    let value = statement.child(Role::Value)?;
    let name = match method.parameters().count() {
        0 if statement.kind() == Kind::Return => value,
        1 if value.kind() == Kind::Assign => value.child(Role::Left)?,
        _ => return None,
    };
    (method.kind() == Kind::Method && is_variable_use(name)).then(|| name.text())
}

/// Extract Attribute and Inline Attribute: a field that one version has stands for its initialiser.
pub fn report_extracted<'a>(model: &Model<'a>, out: &mut Reports<'a>) {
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
        Side::BOTH.into_iter().flat_map(|side| lost_literals(model, side, link.members))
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

/// The fields of `side` that a member uses, and whose strings it spells out only in its other version.
/// That needs no link between statements, which a change to their other parts may have prevented.
fn lost_literals<'a>(model: &Model<'a>, side: Side, members: Pair<Member<'a>>) -> Vec<StandIn<'a>> {
    /// With its quotes, a string no longer than this is a separator or the like.
    const SHORT: usize = 4;
    let strings = LazyCell::new(|| {
        members.map(|member| {
            let all = member.node.subtree().filter(|node| node.kind() == Kind::String);
            all.map(|node| (node.text(), node)).collect::<FxHashMap<_, _>>()
        })
    });
    let stand_in = |name: Node<'a>| {
        let field = model.loose_field(side, members[side], name)?;
        let value = field.node.child(Role::Value).filter(|it| it.kind() == Kind::String)?.text();
        let old = *strings[side.other()].get(value)?;
        let (variable, nodes) =
            (Variable { member: field, node: field.node }, Pair::oriented(side, name, old));
        (value.len() > SHORT && !strings[side].contains_key(value)).then_some(StandIn {
            side,
            variable,
            nodes,
            members,
        })
    };
    members[side].node.subtree().filter_map(stand_in).collect()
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

/// The value that a constructor gives a field, if nothing else assigns to it.
fn constructed_value(field: Member<'_>) -> Option<Node<'_>> {
    let is_field = |target: Node<'_>| {
        is_variable_use(target) && target.binding().is_none() && target.text() == field.name()
    };
    let assignments = field.class.members_mentioning(field.name()).flat_map(|member| {
        let all = member.node.subtree().filter(|node| node.kind() == Kind::Assign);
        all.filter(|it| it.child(Role::Left).is_some_and(is_field)).map(move |it| (member, it))
    });
    let (member, assignment) = only(assignments)?;
    let constructs = matches!(member.kind(), Kind::Constructor | Kind::Initializer);
    assignment.child(Role::Right).filter(|_| constructs && assignment.text() == "=")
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
    let value = field.node.child(Role::Value).or_else(|| constructed_value(field))?;
    let variable = Variable { member: field, node: field.node };
    is_same_value(Pair::new(value, nodes[side.other()])).then_some(StandIn {
        side,
        variable,
        nodes,
        members,
    })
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
