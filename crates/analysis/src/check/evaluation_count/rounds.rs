//! A loop over some of the indices of a source, which became one over all of its elements.

use unfactor_flow::written_operand;
use unfactor_ir::{Kind, Node, Pair, Role, Side, lists, only};
use unfactor_resolve::Site;

use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    let loops = |side: Side, kind: Kind| inquiry.code(side).filter(move |it| it.kind() == kind);
    loops(Side::After, Kind::ForEach).find_map(|each| {
        let source = each.child(Role::Value)?;
        let is_source = |code: Node<'a>| code.content_hash() == source.node.content_hash();
        let over_it = |side: Side| {
            let all = loops(side, Kind::ForEach);
            all.filter(|it| it.node.child(Role::Value).is_some_and(is_source)).count()
        };
        let by_index =
            |side: Side| loops(side, Kind::For).filter(|it| only_fetches(it.node, &is_source));
        let is_exchange =
            over_it(Side::After) > over_it(Side::Before) && by_index(Side::After).next().is_none();
        let old = only(by_index(Side::Before)).filter(|_| is_exchange)?;
        let calls = Pair::new(old, each).map(|round| {
            let body = round.node.child(Role::Body).into_iter().flat_map(Node::subtree);
            let calls = body.filter(|it| it.kind() == Kind::Call);
            calls.filter(|it| !it.child(Role::Receiver).is_some_and(is_source)).map(Node::text)
        });
        // A loop that does other things was not just put in another form.
        calls.before.eq(calls.after).then_some(())?;
        let (part, difference) = other_rounds(old)?;
        let message = format!("the loop over {} {difference}", quote(source));
        Some(Slip::new(source, Some(part), inquiry.severity(), message))
    })
}

/// Whether the body of a loop uses its counter, and only to fetch from the source.
fn only_fetches<'a>(round: Node<'a>, is_source: &impl Fn(Node<'a>) -> bool) -> bool {
    let counter = round.child(Role::Init).and_then(|it| only(it.children_in(Role::Variable)));
    let Some((counter, body)) = counter.zip(round.child(Role::Body)) else { return false };
    let mut users =
        counter.uses().filter(|it| body.contains(*it)).filter_map(Node::parent).peekable();
    users.peek().is_some() && users.all(|it| it.child(Role::Receiver).is_some_and(is_source))
}

/// The part of a loop's head that keeps it from taking each element in turn, and what is lost with it.
fn other_rounds(round: Site<'_>) -> Option<(Site<'_>, &'static str)> {
    let start = round.child(Role::Init)?.child(Role::Variable)?.child(Role::Value)?;
    let (test, update) = (round.child(Role::Condition)?, round.child(Role::Update)?);
    written_operand(update.node)?;
    let is_number = |code: Site<'_>, but: &str| code.kind() == Kind::Number && code.text() != but;
    let stops_early = test.child(Role::Right).is_some_and(|bound| {
        let is_size = |it: Site<'_>| lists(round.library().sizes.counts, it.text());
        let spared = if test.text() == "<=" { "1" } else { "0" };
        bound.text() == "-"
            && bound.child(Role::Left).is_some_and(is_size)
            && bound.child(Role::Right).is_some_and(|it| is_number(it, spared))
    });
    match update.text() {
        "--" | "-=" => Some((update, "now runs forwards")),
        "+=" if is_number(update.child(Role::Right)?, "1") => {
            Some((update, "no longer skips any element"))
        }
        _ if is_number(start, "0") => Some((start, "now also takes its first element")),
        _ => stops_early.then_some((test, "now also takes its last element")),
    }
}
