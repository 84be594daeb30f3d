//! Code that went from one method to another with no call in its place.

use unfactor_ir::{Kind, Member, Pair, Side};

use super::report::{Reports, arrow, inside, to};
use crate::RefactoringType::*;
use crate::body::{BodyMatch, StatementLink};
use crate::matching::{Model, Owner, Regrouping};
use crate::{Element, describe};

/// Returns the methods that were split or merged, which are therefore not also renamed.
pub fn report<'a>(model: &Model<'a>, out: &mut Reports<'a>) -> Vec<Member<'a>> {
    for found in &model.transfers {
        report_transfer(model, found, out);
    }
    let mut regrouped = Vec::new();
    for Regrouping { side, whole, parts } in &model.regroupings {
        let (side, mut parts) = (*side, parts.clone());
        parts.sort();
        let texts = Pair::oriented(
            side,
            describe::method(*whole),
            describe::list(parts.iter().copied().map(describe::method)),
        );
        let short = Pair::oriented(
            side,
            describe::short(*whole),
            parts.iter().copied().map(describe::short).collect::<Vec<_>>().join(", "),
        );
        let after = Pair::oriented(side, *whole, parts[0]).after;
        let text = format!("{} in class {}", to(texts), describe::owner(after));
        let report = out.add(
            Pair::new(SplitMethod, MergeMethod)[side],
            text,
            format!("{} in {}", arrow(short), describe::short_class(after.class)),
        );
        for (side, method) in
            parts.into_iter().map(|part| (side.other(), part)).chain([(side, *whole)])
        {
            report.at(
                side,
                Element::Member(method),
                Pair::new("original method declaration", "new method declaration")[side],
            );
            regrouped.push(method);
        }
    }
    regrouped
}

/// Move Code, or Extract Fixture if the code left a test for a new set-up method.
fn report_transfer<'a>(model: &Model<'a>, found: &BodyMatch<'a>, out: &mut Reports<'a>) {
    /// The least mass of equal statements, about two ordinary ones, that is no coincidence.
    const LEAST_MOVED: f32 = 3.0;
    let methods = found.members();
    let body = &found.bodies.before;
    let is_equal = |link: &&StatementLink| {
        link.similarity >= 0.9
            || Pair::from_fn(|side| found.bodies[side].gist(link.at[side])).same(|gist| gist)
    };
    let links = found.links.iter().filter(|link| !body.statements[link.at.before].is_trivial);
    let equal = links.filter(is_equal);
    let (count, mass) =
        (equal.clone().count(), equal.map(|link| body.mass(link.at.before)).sum::<f32>());
    let stays = model.are_same_owner(methods.map(Owner::of));
    let (signatures, owners) = (methods.map(describe::method), methods.map(describe::owner));
    let is_kept = Pair::from_fn(|side| model.is_linked(side, methods[side]));
    let is_fixture = methods.map(Member::is_fixture);
    let (kind, text) = if stays
        && is_fixture == Pair::new(false, true)
        && !is_kept.after
        && found.coverage(Side::After) >= 0.5
    {
        (
            ExtractFixture,
            format!(
                "{} extracted from {} in class {}",
                signatures.after, signatures.before, owners.after
            ),
        )
    } else if count < 2
        || mass < LEAST_MOVED
        || !(is_kept.after && (is_kept.before || is_fixture.both(|it| it)))
        || !are_related(model, methods, stays)
    {
        return;
    } else if methods.same(|method| &method.file().path) {
        (MoveCode, format!("from {} in class {}", to(signatures), owners.after))
    } else {
        (
            MoveCode,
            format!(
                "from {}",
                to(Pair::from_fn(|side| format!("{} in class {}", signatures[side], owners[side])))
            ),
        )
    };
    let report = out.add(kind, text, arrow(methods.map(describe::short_qualified)));
    report.between(
        methods.map(Element::Member),
        ["source method declaration", "target method declaration"],
    );
    for link in &found.links {
        report.between(inside(methods, found.nodes(link)), ["original code", "moved code"]);
    }
}

/// Whether the two run together, so that code can move between them and still run: one calls the
/// other, overrides it, or sets up the object that it works on.
fn are_related<'a>(model: &Model<'a>, methods: Pair<Member<'a>>, stays: bool) -> bool {
    let versions = |side: Side| {
        let others =
            model.links_of(side, methods[side]).map(move |link| link.members[side.other()]);
        others.chain([methods[side]])
    };
    let calls = |side: Side| {
        let nodes = versions(side).flat_map(|caller| caller.node.subtree());
        let mut calls = nodes.filter(|node| node.kind() == Kind::Call);
        calls.any(|call| versions(side.other()).any(|callee| callee.name() == call.text()))
    };
    let sets_up = |method: Member<'a>| method.kind() != Kind::Method || method.is_fixture();
    match stays {
        true => Side::BOTH.into_iter().any(calls) || methods.either(sets_up),
        false => {
            methods.same(Member::name)
                && model.supertype_side(methods.map(|method| method.class)).is_some()
        }
    }
}
