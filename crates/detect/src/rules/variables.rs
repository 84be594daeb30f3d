//! What happened to locals and parameters.

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side};

use super::declarations::{self, Declaration};
use super::merges::Merged;
use super::methods::renamed_class;
use super::report::{Reports, arrow, inside, to};
use crate::RefactoringType::*;
use crate::body::{BodyMatch, Relation};
use crate::matching::Model;
use crate::{Element, describe};

/// How alike a new variable's value must be to the code that the variable replaced.
const LIKE_REPLACED_CODE: f32 = 0.7;

pub fn report<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    merged: &Merged<'a>,
    out: &mut Reports<'a>,
) {
    let members = found.bodies.as_ref().map(|body| body.member);
    let is_whole = model.links_of(Side::Before, members.before).any(|link| link.members == members);
    for &variables in &found.variables {
        let around = Pair::from_fn(|side| members[side].around(variables[side]));
        if model.are_own(members, variables)
            && !variables
                .either(|variable| merged.contains(&variable) || variable.has(Flags::IMPLICIT))
        {
            report_pair(model, around, variables, is_whole, out);
        }
    }
    for variables in model.variables_turned_fields(found) {
        let kind = match variables.map(|variable| variable.node.kind()) {
            Pair { after: Kind::Field, .. } => ReplaceVariableWithAttribute,
            _ if is_parameter(variables.after.node) => ParameterizeAttribute,
            _ => ReplaceAttributeWithVariable,
        };
        let texts = variables.map(|variable| describe::variable(variable.member, variable.node));
        let elements = variables.map(|variable| Element::InMember(variable.member, variable.node));
        out.add_within(
            kind,
            members.after,
            &to(texts),
            &arrow(variables.map(|variable| variable.node.text())),
        )
        .between(elements, ["original variable declaration", "replacing variable declaration"])
        .inside(members, "method declaration with replaced variable");
    }
    report_extracted(model, found, out);
}

/// A lambda's parameter counts as a local.
pub fn is_parameter(variable: Node<'_>) -> bool {
    variable.kind() == Kind::Parameter
        && variable.parent().is_some_and(|parent| parent.kind().is_function())
}

fn report_pair<'a>(
    model: &Model<'a>,
    members: Pair<Member<'a>>,
    variables: Pair<Node<'a>>,
    is_whole: bool,
    out: &mut Reports<'a>,
) {
    let are_parameters = variables.map(is_parameter);
    if variables.same(Node::content_hash) && are_parameters.same(|it| it) {
        return;
    }
    let (elements, names) = (inside(members, variables), variables.map(Node::text));
    let texts = Pair::from_fn(|side| describe::variable(members[side], variables[side]));
    let renamed = match (are_parameters.before, are_parameters.after) {
        (true, true) if !is_whole => return,
        (false, true) => Some(ParameterizeVariable),
        (true, false) => Some(LocalizeParameter),
        _ if names.before == names.after => None,
        (true, true) => Some(RenameParameter),
        (false, false) => Some(RenameVariable),
    };
    let went_through_call = !is_whole && !are_parameters.same(|it| it);
    if let Some(kind) = renamed {
        out.add_within(
            kind,
            members.after,
            &to(texts.as_ref()),
            &if names.same(|name| name) { names.after.to_owned() } else { arrow(names) },
        )
        .between(elements, ["original variable declaration", "renamed variable declaration"])
        .inside(members, "method declaration with renamed variable");
    }
    if went_through_call {
        return;
    }
    let types = Pair::from_fn(|side| describe::type_of(members[side], variables[side]));
    let is_untyped_lambda =
        variables.either(|v| v.kind() == Kind::Parameter && v.type_text().is_none());
    let both_parameters = are_parameters.both(|it| it);
    if types.before != types.after && !is_untyped_lambda {
        let kind = if both_parameters { ChangeParameterType } else { ChangeVariableType };
        out.add_within(
            kind,
            members.after,
            &to(texts.as_ref()),
            &format!("{}: {}", names.after, arrow(types)),
        )
        .between(elements, ["original variable declaration", "changed-type variable declaration"])
        .inside(members, "method declaration with changed variable type")
        .following(renamed_class(model, members, variables.map(Node::type_text)));
    }
    if declarations::prefix_differs(variables) {
        let (noun, types) = if both_parameters {
            ("parameter", &declarations::PARAMETER)
        } else {
            ("variable", &declarations::LOCAL)
        };
        let place = Pair::from_fn(|side| {
            format!("in {noun} {} {}", texts[side], describe::within(members[side]))
        });
        let short = format!("{} in {}", names.after, describe::short_qualified(members.after));
        Declaration { nodes: variables, elements, place, short, types }.report(out);
    }
}

/// Extract Variable and Inline Variable: a local that one version has stands for its value.
fn report_extracted<'a>(model: &Model<'a>, found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    let members = found.bodies.as_ref().map(|body| body.member);
    for step in found.steps() {
        let Relation::Defined { side, similarity: LIKE_REPLACED_CODE.. } = step.relation else {
            continue;
        };
        let Some(variable) = step.nodes[side].binding() else { continue };
        if variable.child(Role::Value).is_none() || model.has_counterpart(variable) {
            continue;
        }
        let member = members[side].around(variable);
        let (kind, role) = Pair::new(
            (InlineVariable, "inlined variable declaration"),
            (ExtractVariable, "extracted variable declaration"),
        )[side];
        out.add_within(kind, member, &describe::variable(member, variable), variable.text())
            .at(side, Element::InMember(member, variable), role)
            .between(
                inside(members, step.nodes),
                Pair::oriented(side, "use of the variable", "value of the variable").into(),
            )
            .inside(members, "method declaration with changed variables");
    }
}
