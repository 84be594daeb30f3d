//! What happened to a method that both versions have: its name, class and signature.

use unfactor_ir::{Class, Kind, Member, Node, Pair, Role, Side, words};

use super::declarations::{self, Declaration};
use super::merges::Merged;
use super::report::{Reports, Topic, arrow, inside, to};
use crate::RefactoringType::*;
use crate::body::BodyMatch;
use crate::matching::{Link, Model};
use crate::{Element, describe};

pub fn report<'a>(model: &Model<'a>, link: &Link<'a>, merged: &Merged<'a>, out: &mut Reports<'a>) {
    let methods = link.members;
    if !matches!(methods.before.kind(), Kind::Method | Kind::Constructor) {
        return;
    }
    let properties = methods.map(|method| Some(method.property()?.node));
    let follows = |nodes: Pair<Node<'a>>| {
        model
            .links_of(Side::Before, methods.before.at(nodes.before))
            .any(|link| link.members.after.node == nodes.after)
    };
    // What happens to an accessor is reported of its property.
    if properties.transpose().is_some_and(|properties| link.moved || follows(properties)) {
        return;
    }
    if link.moved {
        report_move(model, methods, out);
    } else if is_renamed(methods) && properties.both(|property| property.is_none()) {
        report_rename(model, methods, out);
    }
    let Some(found) = &link.body else { return };
    report_return_type(model, methods, out);
    report_exceptions(methods, out);
    report_parameters(methods, found, merged, out);
    let nodes = declared(methods).map(|member| member.node);
    if declarations::prefix_differs(nodes) {
        let (elements, place) =
            (declared(methods).map(Element::Member), methods.map(describe::within));
        let short = describe::short_qualified(methods.after);
        Declaration { elements, place, short, types: &declarations::METHOD }.report(nodes, out);
    }
}

/// The signatures of the local functions in two matched bodies.
pub fn report_local<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    merged: &Merged<'a>,
    out: &mut Reports<'a>,
) {
    let members = found.members();
    for nodes in found.links.iter().map(|link| found.nodes(link)) {
        if nodes.both(Node::is_local_function) && model.are_own(members, nodes) {
            let functions = Pair::from_fn(|side| members[side].at(nodes[side]));
            if is_renamed(functions) {
                report_rename(model, functions, out);
            }
            report_return_type(model, functions, out);
            report_parameters(functions, found, merged, out);
        }
    }
}

/// A getter that is a method in the other version has its type and modifiers on its property.
fn declared(methods: Pair<Member<'_>>) -> Pair<Member<'_>> {
    let is_conversion = !methods.same(|method| method.property().is_some());
    methods.map(|method| if is_conversion { method.declaration() } else { method })
}

/// An extension is named after its receiver too.
fn is_renamed(methods: Pair<Member<'_>>) -> bool {
    let has_new_receiver = !methods.same(describe::extended_type);
    methods.before.kind() == Kind::Method && (!methods.same(Member::own_name) || has_new_receiver)
}

fn report_rename<'a>(model: &Model<'a>, methods: Pair<Member<'a>>, out: &mut Reports<'a>) {
    let signatures = methods.map(describe::method);
    let text = format!(
        "{} renamed to {} in class {}",
        signatures.before,
        signatures.after,
        describe::owner(methods.after)
    );
    let summary = format!(
        "{} in {}",
        arrow(describe::told_apart(methods, methods.map(describe::short))),
        describe::short_class(methods.after.class)
    );
    let supertypes = supertypes_of(model, methods.after);
    let mut overridden =
        supertypes.into_iter().rev().flat_map(|class| class.members_named(methods.after.name()));
    out.add(RenameMethod, text, summary)
        .inside(methods, "renamed method declaration")
        .about(Topic::Member(methods.after))
        .following(overridden.next().map(Topic::Member));
}

/// The classes that the one which declares a method extends, nearest first, be it anonymous or not.
fn supertypes_of<'a>(model: &Model<'a>, method: Member<'a>) -> Vec<Class<'a>> {
    let Some(inner) = method.inner_class() else {
        return model.lineage(Side::After, method.class).split_off(1);
    };
    let created = inner.parent().and_then(|creation| match creation.kind() {
        Kind::EnumConstant => Some(method.class),
        Kind::New => model.resolve_type(Side::After, method.class, creation.type_text()?),
        _ => None,
    });
    created.map(|class| model.lineage(Side::After, class)).unwrap_or_default()
}

fn report_move<'a>(model: &Model<'a>, methods: Pair<Member<'a>>, out: &mut Reports<'a>) {
    let kind = match model.lasting_supertype_side(methods.map(|method| method.class)) {
        Some(Side::After) => PullUpMethod,
        Some(Side::Before) => PushDownMethod,
        None if !methods.same(Member::name) || !methods.same(describe::extended_type) => {
            MoveAndRenameMethod
        }
        None => MoveMethod,
    };
    let owners = describe::owners(methods);
    let text = to(Pair::from_fn(|side| {
        format!("{} from class {}", describe::method(methods[side]), owners[side])
    }));
    out.add(
        kind,
        text,
        arrow(describe::told_apart(methods, methods.map(describe::short_qualified))),
    )
    .inside(methods, "moved method declaration")
    .following(receiving_class(model, methods));
}

/// The class whose extraction, or into which a collapse, took a moved member along.
pub fn receiving_class<'a>(model: &Model<'a>, members: Pair<Member<'a>>) -> Option<Topic<'a>> {
    let is_lone = |side: Side| model.class_counterpart(side, members[side].class).is_none();
    Side::BOTH.into_iter().any(is_lone).then_some(Topic::Class(members.after.class))
}

/// The renamed class that alone explains why a type reads differently.
pub fn renamed_class<'a>(
    model: &Model<'a>,
    members: Pair<Member<'a>>,
    types: Pair<Option<&str>>,
) -> Option<Topic<'a>> {
    let written = types.transpose().filter(|_| model.are_same_type(members, types))?;
    let (_, name) = words::split(written.before)
        .zip(words::split(written.after))
        .find(|(before, after)| before != after)?;
    model.resolve_type(Side::After, members.after.class, name).map(Topic::Class)
}

fn report_return_type<'a>(model: &Model<'a>, methods: Pair<Member<'a>>, out: &mut Reports<'a>) {
    let is_setter = |it: Member<'a>| it.property().is_some() && it.parameters().next().is_some();
    let nodes = declared(methods).map(|it| it.node.child(Role::Type)).transpose();
    let Some(nodes) = nodes.filter(|_| !methods.either(is_setter)) else { return };
    let types = Pair::from_fn(|side| describe::written_type(methods[side], nodes[side]));
    if types.before != types.after {
        out.add_within(
            ChangeReturnType,
            methods.after,
            &to(types.as_ref()),
            &arrow(types.as_ref()),
        )
        .between(inside(methods, nodes), ["original return type", "changed return type"])
        .inside(methods, "method declaration with changed return type")
        .following(renamed_class(model, methods, nodes.map(|node| Some(node.text()))));
    }
}

fn report_exceptions<'a>(methods: Pair<Member<'a>>, out: &mut Reports<'a>) {
    let thrown = |side: Side| methods[side].node.children_in(Role::Throws);
    let changed = Pair::from_fn(|side| {
        thrown(side)
            .filter(|node| thrown(side.other()).all(|other| other.text() != node.text()))
            .collect::<Vec<_>>()
    });
    if changed.as_ref().both(|types| !types.is_empty()) {
        let texts = changed.as_ref().map(|types| match types.as_slice() {
            [only] => only.text().to_owned(),
            _ => describe::list(types.iter().map(|node| node.text().to_owned())),
        });
        out.add_within(
            ChangeThrownExceptionType,
            methods.after,
            &to(texts.as_ref()),
            &arrow(texts.as_ref()),
        )
        .between(
            inside(methods, changed.map(|types| types[0])),
            ["original exception type", "changed exception type"],
        )
        .inside(methods, "method declaration with changed thrown exception type");
        return;
    }
    for side in Side::BOTH {
        let (kind, role) = Pair::new(
            (RemoveThrownExceptionType, "removed thrown exception type"),
            (AddThrownExceptionType, "added thrown exception type"),
        )[side];
        for &node in &changed[side] {
            out.add_within(kind, methods[side], node.text(), node.text())
                .at(side, Element::InMember(methods[side], node), role)
                .inside(methods, "method declaration with changed thrown exception types");
        }
    }
}

fn report_parameters<'a>(
    methods: Pair<Member<'a>>,
    found: &BodyMatch<'a>,
    merged: &Merged<'a>,
    out: &mut Reports<'a>,
) {
    for side in Side::BOTH {
        let (kind, role) =
            Pair::new((RemoveParameter, "removed parameter"), (AddParameter, "added parameter"))
                [side];
        for parameter in methods[side].parameters() {
            let is_explained = found.variable_counterpart(side, parameter).is_some()
                || merged.contains(&parameter);
            if !is_explained {
                let text = describe::variable(methods[side], parameter);
                out.add_within(kind, methods[side], &text, &text)
                    .at(side, Element::InMember(methods[side], parameter), role)
                    .inside(methods, "method declaration with changed parameters");
            }
        }
    }
    let lists = methods.map(|method| method.parameters().collect::<Vec<_>>());
    let names = lists.as_ref().map(|list| list.iter().copied().map(Node::text).collect::<Vec<_>>());
    let renamed =
        found.variables.iter().map(|it| it.map(Node::text)).filter(|it| it.before != it.after);
    let is_exchanged =
        |name: &str| Side::BOTH.into_iter().all(|side| renamed.clone().any(|it| it[side] == name));
    let kept = Pair::from_fn(|side| {
        let is_kept = |name: &&&str| names[side.other()].contains(name) && !is_exchanged(name);
        names[side].iter().filter(is_kept).collect::<Vec<_>>()
    });
    if kept.before != kept.after {
        let texts = Pair::from_fn(|side| {
            describe::list(lists[side].iter().map(|&p| describe::variable(methods[side], p)))
        });
        let report = out.add_within(
            ReorderParameter,
            methods.after,
            &to(texts),
            &arrow(names.map(|names| format!("({})", names.join(", ")))),
        );
        let roles = Pair::new("original parameter declaration", "reordered parameter declaration");
        for side in Side::BOTH {
            for &parameter in &lists[side] {
                report.at(side, Element::InMember(methods[side], parameter), roles[side]);
            }
        }
        report.inside(methods, "method declaration with reordered parameters");
    }
}
