//! Statements that went from one method to another, with no call in their place.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side};

use super::report::{Reports, arrow, inside, to};
use crate::RefactoringType::*;
use crate::body::{BodyMatch, StatementLink, is_variable_use};
use crate::matching::{Model, Owner};
use crate::{Element, describe};

/// The least mass of equal statements, about two ordinary ones, that is no coincidence.
const LEAST_MOVED: f32 = 3.0;
/// The same for a statement that only one method lost and only one gained.
const LEAST_ALONE: f32 = 1.9;

/// For each statement, with how many of other methods it could be one.
type Suitors<'a> = FxHashMap<Node<'a>, usize>;

/// Move Code, or Extract Fixture if the code left a test for a new set-up method.
pub fn report<'a>(model: &Model<'a>, out: &mut Reports<'a>) {
    let mut suitors = Suitors::default();
    for found in &model.transfers {
        for statement in equal_links(found).flat_map(|link| <[_; 2]>::from(found.nodes(link))) {
            *suitors.entry(statement).or_default() += 1;
        }
    }
    for found in &model.transfers {
        let methods = found.members();
        let (signatures, owners) = (methods.map(describe::method), methods.map(describe::owner));
        let (kind, text) = if is_new_fixture(model, found) {
            let source = format!("{} in class {}", signatures.before, owners.after);
            (ExtractFixture, format!("{} extracted from {source}", signatures.after))
        } else if !is_moved(model, found, &suitors) {
            continue;
        } else if methods.same(|method| &method.file().path) {
            (MoveCode, format!("from {} in class {}", to(signatures), owners.after))
        } else {
            let placed = |side: Side| format!("{} in class {}", signatures[side], owners[side]);
            (MoveCode, format!("from {}", to(Pair::from_fn(placed))))
        };
        let report = out.add(
            kind,
            text,
            arrow(describe::told_apart(methods, methods.map(describe::short_qualified))),
        );
        report.between(
            methods.map(Element::Member),
            ["source method declaration", "target method declaration"],
        );
        for link in &found.links {
            report.between(inside(methods, found.nodes(link)), ["original code", "moved code"]);
        }
    }
}

fn is_new_fixture<'a>(model: &Model<'a>, found: &BodyMatch<'a>) -> bool {
    let methods = found.members();
    model.are_same_owner(methods.map(Owner::of))
        && methods.map(Member::is_fixture) == Pair::new(false, true)
        && !model.is_linked(Side::After, methods.after)
        && found.coverage(Side::After) >= 0.5
}

fn is_moved<'a>(model: &Model<'a>, found: &BodyMatch<'a>, suitors: &Suitors<'a>) -> bool {
    let (methods, body) = (found.members(), &found.bodies.before);
    let mass = |link: &StatementLink| body.mass(link.at.before);
    let is_much =
        equal_links(found).count() >= 2 && equal_links(found).map(mass).sum::<f32>() >= LEAST_MOVED;
    // Each test may get a copy of what was set up for all.
    let is_handed_out = methods.before.is_fixture()
        && methods.after.is_marked(methods.after.file().profile().testing.tests)
        && model.are_same_owner(methods.map(Owner::of));
    let is_unmistakable = |link: &StatementLink| {
        let statements = found.nodes(link);
        let roots = Pair::from_fn(|side| found.bodies[side].root(link.at[side]));
        let is_plain = statements.both(|statement| statement.kind() == Kind::Evaluate);
        (statements.same(Node::content_hash) || is_plain && roots.same(|root| root.hash))
            && (is_handed_out || statements.both(|statement| suitors[&statement] == 1))
            && (mass(link) >= LEAST_ALONE || sets_field(statements.before))
    };
    let remains = model.is_linked(Side::Before, methods.before)
        || methods.both(Member::is_fixture)
        || is_handed_out;
    if !model.is_linked(Side::After, methods.after) {
        // A new method that holds little else, and that other code than the old host calls.
        return is_much
            && model.is_linked(Side::Before, methods.before)
            && model.are_same_owner(methods.map(Owner::of))
            && found.coverage(Side::After) >= 0.8
            && model.extractions.iter().all(|it| it.method != methods.after)
            && methods.after.is_mentioned_by_class();
    }
    (is_much || equal_links(found).any(is_unmistakable)) && remains && run_together(model, methods)
}

/// The links between statements that say something, and say the same.
fn equal_links<'f>(found: &'f BodyMatch<'_>) -> impl Iterator<Item = &'f StatementLink> {
    found.links.iter().filter(|link| {
        let gists = Pair::from_fn(|side| found.bodies[side].gist(link.at[side]));
        !found.bodies.before.statements[link.at.before].is_trivial
            && (link.similarity >= 0.9 || gists.same(|gist| gist))
    })
}

fn sets_field(statement: Node<'_>) -> bool {
    let assignment = statement.child(Role::Value).filter(|value| value.kind() == Kind::Assign);
    let target = assignment.and_then(|assignment| assignment.child(Role::Left));
    target.is_some_and(|target| is_variable_use(target) && target.binding().is_none())
}

/// Whether code can move between two methods and still run: one calls the other, overrides it or
/// sets up the object that it works on, or a third calls both.
fn run_together<'a>(model: &Model<'a>, methods: Pair<Member<'a>>) -> bool {
    let stays = model.are_same_owner(methods.map(Owner::of));
    let versions = |side: Side| {
        let links = model.links_of(side, methods[side]);
        links.map(move |link| link.members[side.other()]).chain([methods[side]])
    };
    let calls = |caller: Member<'a>, side: Side| {
        let mut calls = caller.node.subtree().filter(|node| node.kind() == Kind::Call);
        calls.any(|call| versions(side).any(|callee| callee.name() == call.text()))
    };
    // A call of its own name may as well be one of the method itself, on another object.
    let calls_other = |side: Side| {
        let is_namesake =
            |caller: Member<'a>| versions(side.other()).any(|it| it.name() == caller.name());
        versions(side).any(|caller| (stays || !is_namesake(caller)) && calls(caller, side.other()))
    };
    let sets_up = |method: Member<'a>| method.kind() != Kind::Method || method.is_fixture();
    let have_one_caller = || {
        let mut callers = methods.after.class.members_mentioning(methods.after.name());
        callers.any(|caller| Side::BOTH.into_iter().all(|side| calls(caller, side)))
    };
    let are_kin = || model.supertype_side(methods.map(|method| method.class)).is_some();
    Side::BOTH.into_iter().any(calls_other)
        || match stays {
            true => methods.either(sets_up) || have_one_caller(),
            false => (methods.same(Member::name) || methods.both(sets_up)) && are_kin(),
        }
}
