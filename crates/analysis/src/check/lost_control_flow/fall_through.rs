//! A case that runs on into the next in one version only, where a choice was written anew.

use unfactor_flow::Cause;
use unfactor_ir::{Flags, Kind, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::check::fixes::{fix, indentation, insert};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let cases = Pair::from_fn(|side| {
        inquiry.code(side).filter(|it| it.node.has(Flags::FALLS_THROUGH)).collect::<Vec<_>>()
    });
    // Where both have such cases, a `break` came or went on purpose.
    let side = Side::BOTH.into_iter().find(|side| cases[side.other()].is_empty())?;
    let reached = |neighbours: &[Site<'a>]| {
        let last = neighbours[0].child(Role::Body)?.children().last()?;
        let is_open = matches!(last.kind(), Kind::Evaluate | Kind::Declare)
            && neighbours[0].parent() == neighbours[1].parent();
        let mut guarded = inquiry.caused_by(Cause::Condition).filter_map(|it| it.sites.transpose());
        let code = guarded.find(|code| neighbours[1].node.contains(code[side].node))?;
        is_open.then_some((last, code))
    };
    let (last, code) = cases[side].windows(2).find_map(reached)?;
    let change = Pair::new("no longer runs", "now also runs")[side];
    let message = format!("{} {change} after the case above it", quote(code.after));
    let terminator = last.library().spelling.terminator;
    let stop = insert(last, last.span().end, format!("\n{}break{terminator}", indentation(last)));
    let stop = (side == Side::After).then(|| fix("Add a `break`".to_owned(), [stop]));
    Some(Slip::new(code.after, Some(code.before), inquiry.severity(), message).fixed_by(stop))
}
