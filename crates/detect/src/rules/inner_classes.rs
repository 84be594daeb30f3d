//! What became of the anonymous and local classes in a member.

use std::cell::LazyCell;

use unfactor_ir::{Class, Kind, Member, Node, Pair, Role, Side, type_text};

use super::idioms::counterparts;
use super::report::{Reports, arrow, inside};
use crate::RefactoringType::*;
use crate::body::BodyMatch;
use crate::matching::{Model, Owner};
use crate::similarity::Bag;
use crate::{Element, describe, similarity};

pub fn report<'a>(model: &Model<'a>, found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    for side in Side::BOTH {
        for class in own_classes(model, side, found.bodies[side].member) {
            let counterpart = model.owner_counterpart(side, owner(class));
            match (side, counterpart.and_then(|it| it.inner), class.name().is_empty()) {
                (Side::Before, Some(after), false) => {
                    report_local(model, found, Pair::new(class, after), out)
                }
                (Side::Before, None, true) => {
                    report_lambda(found, class, out);
                    report_named(model, found, class, out);
                }
                // One that is a member of another travels with that.
                (_, None, false) if class.node.role() != Role::Member => {
                    report_moved(model, side, found, class, out)
                }
                _ => {}
            }
        }
    }
}

/// The classes in a member, but for those in the linked members of others, which have their turn.
fn own_classes<'a>(
    model: &Model<'a>,
    side: Side,
    member: Member<'a>,
) -> impl Iterator<Item = Member<'a>> {
    let is_apart = move |node: Node<'a>| {
        node != member.node && node.role() == Role::Member && model.is_linked(side, member.at(node))
    };
    let nodes = member.node.subtree_without(is_apart);
    nodes.filter(|node| node.kind() == Kind::Class).map(move |node| member.at(node))
}

fn owner(class: Member<'_>) -> Owner<'_> {
    Owner { class: class.class, inner: Some(class) }
}

fn element(class: Member<'_>) -> Element<'_> {
    Element::InMember(class.around(class.node), class.node)
}

/// A local class has a new name, or went along with code that was extracted or inlined.
fn report_local<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    classes: Pair<Member<'a>>,
    out: &mut Reports<'a>,
) {
    if classes.after.name().is_empty() {
        return;
    }
    let members = found.members();
    let went_along = members.after.node.contains(classes.after.node)
        && !model.is_whole(found)
        && classes.before.node.role() != Role::Member;
    let names = classes.map(|class| describe::owner_name(owner(class)));
    if !classes.same(Member::name) {
        let text = format!("{} renamed to {}", names.before, names.after);
        out.add(RenameClass, text, arrow(classes.map(Member::name))).between(
            classes.map(element),
            ["original type declaration", "renamed type declaration"],
        );
    } else if went_along && names.before != names.after {
        let places = arrow(members.map(describe::short_qualified));
        let text = format!("{} moved to {}", names.before, names.after);
        out.add(MoveClass, text, format!("{}: {places}", classes.after.name()))
            .between(classes.map(element), ["original type declaration", "moved type declaration"]);
    }
}

/// A local class of `side`, whose name the other version of its member takes from a named class.
fn report_moved<'a>(
    model: &Model<'a>,
    side: Side,
    found: &BodyMatch<'a>,
    local: Member<'a>,
    out: &mut Reports<'a>,
) {
    let (other, members) = (side.other(), found.members());
    let class = model.resolve_type(other, members[other].class, local.name());
    if let Some(class) = class.filter(|&class| takes_over(model, other, class, local)) {
        let names = Pair::oriented(
            side,
            describe::owner_name(owner(local)),
            class.qualified_name().to_owned(),
        );
        let within = format!("{} in {}", local.name(), describe::short_qualified(members[side]));
        let short = Pair::oriented(side, within.as_str(), describe::short_class(class));
        out.add(MoveClass, format!("{} moved to {}", names.before, names.after), arrow(short))
            .between(
                Pair::oriented(side, element(local), Element::Class(class)),
                ["original type declaration", "moved type declaration"],
            );
    }
}

/// Whether only `side` has a class, and its methods are mostly named as those of `inner`.
fn takes_over<'a>(model: &Model<'a>, side: Side, class: Class<'a>, inner: Member<'a>) -> bool {
    let names = |owner: Owner<'a>| {
        let methods = owner.members().into_iter().filter(|member| member.kind() == Kind::Method);
        methods.map(Member::name).collect::<Vec<_>>()
    };
    model.class_counterpart(side, class).is_none()
        && similarity::of_lists(&names(owner(inner)), &names(Owner { class, inner: None })) >= 0.5
}

/// Replace Anonymous With Class: a new class is instantiated where an anonymous one like it was.
fn report_named<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    anonymous: Member<'a>,
    out: &mut Reports<'a>,
) {
    let (members, Some(supertype)) = (found.members(), supertype(anonymous)) else { return };
    let created = members.after.node.subtree().filter_map(|node| match node.kind() {
        Kind::New if node.child(Role::Class).is_none() => node.type_text(),
        Kind::Call if members.after.file().profile().constructs_by_call => Some(node.text()),
        _ => None,
    });
    let is_successor = |&class: &Class<'a>| {
        class.names_supertype(supertype) && takes_over(model, Side::After, class, anonymous)
    };
    let classes = created.filter_map(|it| model.resolve_type(Side::After, members.after.class, it));
    let words = LazyCell::new(|| Bag::of_text(anonymous.file().source(anonymous.node.span())));
    let likeness =
        |class: Class<'a>| words.likeness(&Bag::of_text(class.file.source(class.outline.span)));
    let ranked = classes.filter(is_successor).map(|class| (likeness(class), class));
    if let Some((_, class)) = ranked.min_by(|a, b| b.0.total_cmp(&a.0)) {
        let text =
            format!("{} with {}", describe::owner_name(owner(anonymous)), class.qualified_name());
        let place = describe::short_qualified(members.before);
        out.add(
            ReplaceAnonymousWithClass,
            text,
            format!("{supertype} in {place} → {}", class.name()),
        )
        .between(
            Pair::new(Element::InMember(members.before, anonymous.node), Element::Class(class)),
            ["anonymous type declaration", "added type declaration"],
        );
    }
}

fn supertype(anonymous: Member<'_>) -> Option<&str> {
    anonymous.node.parent()?.type_text().map(type_text::simple)
}

fn report_lambda<'a>(found: &BodyMatch<'a>, anonymous: Member<'a>, out: &mut Reports<'a>) {
    let (members, class) = (found.members(), anonymous.node);
    // A listener often has to declare methods that do nothing.
    let is_idle = |member: &Node<'a>| member.child(Role::Body).is_some_and(|body| body.size() == 1);
    let members_of = || class.children_in(Role::Member);
    if members_of().count() != 1 && members_of().filter(|it| !is_idle(it)).count() != 1 {
        return;
    }
    let is_function = |node: &Node<'a>| matches!(node.kind(), Kind::Lambda | Kind::MethodReference);
    let in_place = found.steps().find(|step| Some(step.nodes.before) == class.parent());
    let in_place = in_place.map(|step| step.nodes.after).filter(is_function);
    let is_new = |lambda: &Node<'a>| {
        class.subtree().all(|node| node.content_hash() != lambda.content_hash())
    };
    let around_code = || {
        let code = *counterparts(found, Side::Before, class).first()?;
        code.ancestors().find(is_function).filter(is_new)
    };
    if let Some(lambda) = in_place.or_else(around_code) {
        let code = describe::code(members.after.file(), lambda);
        let text = format!("{} with {code}", describe::owner_name(owner(anonymous)));
        let name = supertype(anonymous).unwrap_or("anonymous class");
        out.add_within(ReplaceAnonymousWithLambda, members.after, &text, name)
            .between(
                inside(members, Pair::new(class, lambda)),
                ["anonymous class declaration", "lambda expression"],
            )
            .inside(members, "method declaration with introduced lambda");
    }
}
