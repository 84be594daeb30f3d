//! A `continue` in a `for` that became a `while`, or the reverse. Only the `for` still advances.

use unfactor_ir::{Kind, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::check::code::hash_of_part;
use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    Side::BOTH.into_iter().find_map(|side| {
        let mut counted = inquiry.code(side).filter(|it| it.kind() == Kind::For);
        counted.find_map(|counted| skipped_update(inquiry, side, counted))
    })
}

fn skipped_update<'a>(
    inquiry: &Inquiry<'_, 'a>,
    side: Side,
    counted: Site<'a>,
) -> Option<Slip<'a>> {
    let update = counted.child(Role::Update)?;
    let test = |it: Site<'a>| hash_of_part(it.node, Role::Condition);
    let is_update =
        |it: Node<'a>| hash_of_part(it, Role::Value) == Some(update.node.content_hash());
    let is_rival = |other: Site<'a>| {
        let last = other.node.child(Role::Body).and_then(|it| it.children().last());
        other.kind() == Kind::While && test(other) == test(counted) && last.is_some_and(is_update)
    };
    let plain = inquiry.code(side.other()).find(|it| is_rival(*it))?;
    let is_new = !inquiry.code(side).any(is_rival);
    let loops = Pair::oriented(side, counted, plain);
    let jumps = loops.map(|it| continues_of(it).collect::<Vec<_>>());
    // Code before the jump may have taken over the update, or have given it up.
    let is_kept =
        |jumps: &Pair<Site<'a>>| jumps.same(|it| it.node.parent().map(Node::content_hash));
    let pairs = jumps.before.iter().zip(&jumps.after).map(|(old, new)| Pair::new(*old, *new));
    let jump = pairs.filter(|_| is_new).find(is_kept)?;
    let change = Pair::new("now skips", "no longer skips")[side];
    let message = format!("{} {change} {}", quote(jump.after), quote(update));
    let terminator = update.library().spelling.terminator;
    let both = format!("{}{terminator} {}", update.source(), jump.after.source());
    let is_bare = jump.after.parent().is_some_and(|it| it.span() == jump.after.span());
    let edit = replace(jump.after, if is_bare { format!("{{ {both} }}") } else { both });
    let advance = (side == Side::Before).then(|| fix("Advance before the jump".to_owned(), [edit]));
    Some(Slip::new(jump.after, Some(jump.before), inquiry.severity(), message).fixed_by(advance))
}

fn continues_of(round: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    let own = round.node.subtree_without(|it| it.kind().is_loop());
    own.filter(|it| it.kind() == Kind::Continue && it.text().is_empty()).map(move |it| round.at(it))
}
