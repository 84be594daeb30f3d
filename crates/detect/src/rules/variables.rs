//! What happened to locals and parameters.

use unfactor_ir::{Flags, Kind, Member, Node, Pair, Side};

use super::declarations::{self, Declaration};
use super::merges::Merged;
use super::methods::renamed_class;
use super::report::{Reports, arrow, inside, to};
use crate::RefactoringType::*;
use crate::body::BodyMatch;
use crate::matching::Model;
use crate::{Element, describe};

const RETYPED: [&str; 2] = ["original variable declaration", "changed-type variable declaration"];

pub fn report<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    merged: &Merged<'a>,
    out: &mut Reports<'a>,
) {
    let members = found.members();
    let is_whole = model.is_whole(found);
    for &variables in &found.variables {
        let holder = |side: Side| match variables[side].parent() {
            Some(function) if function.is_local_function() => members[side].at(function),
            _ => members[side].around(variables[side]),
        };
        let around = Pair::from_fn(holder);
        if model.are_own(members, variables)
            && !variables
                .either(|variable| merged.contains(&variable) || variable.has(Flags::IMPLICIT))
        {
            report_pair(model, around, variables, is_whole, out);
        }
    }
    for &variables in model.variables_turned_fields(members).iter().filter(|_| is_whole) {
        let kind = match variables.map(|variable| variable.node.kind()) {
            Pair { after: Kind::Field, .. } => ReplaceVariableWithAttribute,
            _ if is_parameter(variables.after.node) => ParameterizeAttribute,
            _ => ReplaceAttributeWithVariable,
        };
        let texts = variables.map(|variable| describe::variable(variable.member, variable.node));
        let elements = variables.map(|variable| Element::InMember(variable.member, variable.node));
        let types = variables.map(|variable| describe::type_of(variable.member, variable.node));
        if kind == ReplaceVariableWithAttribute && types.before != types.after {
            let summary = format!("{}: {}", variables.after.node.text(), arrow(types));
            out.add_within(ChangeVariableType, members.after, &to(texts.as_ref()), &summary)
                .between(elements, RETYPED);
        }
        out.add_within(
            kind,
            members.after,
            &to(texts),
            &arrow(variables.map(|variable| variable.node.text())),
        )
        .between(elements, ["original variable declaration", "replacing variable declaration"])
        .inside(members, "method declaration with replaced variable");
    }
}

/// A lambda's parameter counts as a local.
pub fn is_parameter(variable: Node<'_>) -> bool {
    variable.kind() == Kind::Parameter
        && variable.parent().is_some_and(|parent| parent.kind().is_function())
}

/// `_` says that there is no name.
fn is_discard(name: &str) -> bool {
    name.bytes().all(|byte| byte == b'_')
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
    // A lambda gets its values as a local function or the method of a small class did.
    let is_restyled = variables.both(|variable| variable.kind() == Kind::Parameter)
        && !are_parameters.same(|it| it)
        && (members.either(|member| member.inner_class().is_some())
            || !is_whole && !members.same(|member| member.class.name())
            || variables.either(|it| it.parent().is_some_and(Node::is_local_function)));
    if is_restyled {
        return;
    }
    // A parameter that declares a property is reported as that.
    let declares_field = |side: Side| {
        let mut declared = members[side].class.members_in(members[side].chunk);
        members[side].has(Flags::PRIMARY)
            && declared
                .any(|field| field.kind() == Kind::Field && field.name() == variables[side].text())
    };
    if Side::BOTH.into_iter().all(declares_field) {
        return;
    }
    let (elements, names) = (inside(members, variables), variables.map(Node::text));
    let texts = Pair::from_fn(|side| describe::variable(members[side], variables[side]));
    let renamed = match (are_parameters.before, are_parameters.after) {
        (true, true) if !is_whole => return,
        (false, true) => Some(ParameterizeVariable),
        (true, false) => Some(LocalizeParameter),
        _ if names.before == names.after || names.either(is_discard) => None,
        (true, true) => Some(RenameParameter),
        (false, false) => Some(RenameVariable),
    };
    let went_through_call = !is_whole && !are_parameters.same(|it| it);
    // A variable that is still declared somewhere is merely passed to the method.
    let is_passed = |local: Node<'a>| {
        let mut pairs = model.body_matches().flat_map(|found| &found.variables);
        pairs.any(|pair| pair.either(|node| node == local) && !pair.either(is_parameter))
    };
    if let Some(kind) = renamed.filter(|_| !(went_through_call && variables.either(is_passed))) {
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
        .between(elements, RETYPED)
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
        Declaration { elements, place, short, types }.report(variables, out);
    }
}
