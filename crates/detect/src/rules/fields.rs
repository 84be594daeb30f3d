//! What happened to fields.

use std::collections::BTreeMap;

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, only};

use super::declarations::{self, Declaration};
use super::merges::Merged;
use super::methods::{receiving_class, renamed_class};
use super::report::{Reports, arrow, to};
use crate::RefactoringType::*;
use crate::body::is_variable_use;
use crate::matching::{Link, Model, Owner};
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
    if !link.moved && became_property(fields) {
        add_encapsulation(fields, &[], out);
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
        add_encapsulation(Pair::new(before, field), &accessors, out);
    }
}

/// Whether a field that other classes could reach is now a property.
fn became_property(fields: Pair<Member<'_>>) -> bool {
    fields.both(|it| it.kind() == Kind::Field && !it.has(Flags::PRIMARY))
        && fields.same(|it| it.file().profile().name)
        && !fields.before.has(Flags::PROPERTY)
        && !fields.before.node.is_private()
        && fields.after.has(Flags::PROPERTY)
}

fn add_encapsulation<'a>(
    fields: Pair<Member<'a>>,
    accessors: &[Member<'a>],
    out: &mut Reports<'a>,
) {
    let field = fields.after;
    let text = format!("{} from class {}", describe::field(field), describe::owner(field));
    let report = out.add(EncapsulateAttribute, text, describe::short_qualified(field));
    report.between(
        fields.map(Element::Member),
        ["original attribute declaration", "encapsulated attribute declaration"],
    );
    for &accessor in accessors {
        report.at(Side::After, Element::Member(accessor), "added accessor declaration");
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
