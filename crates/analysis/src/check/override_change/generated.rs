//! An accessor or constructor that was left to a generator, although it did more than the generated one.

use unfactor_flow::Cause;
use unfactor_ir::{Node, Role, Side};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::fixes::{fix, indentation, insert};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::describe;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let (difference, versions) =
        (inquiry.caused_by(Cause::Generated).next()?, inquiry.case.versions);
    let sites = difference.sites.transpose()?;
    let (lost, heir) = (sites.before, sites.after);
    let marks = |owner: Node<'a>| owner.children_in(Role::Annotation).map(Node::text);
    let gained_mark =
        |(old, new): (Node<'a>, Node<'a>)| marks(new).any(|it| marks(old).all(|had| had != it));
    let field = versions.counterpart(Side::After, heir.member).map(|old| (old.node, heir.node));
    // Where the generator was at work already, the member was deleted for what it did.
    let is_taken_over =
        lost.class().header().zip(heir.class().header()).into_iter().chain(field).any(gained_mark);
    if !is_taken_over {
        return None;
    }
    let restored = format!("\n\n{}{}", indentation(lost), lost.source());
    let edit = insert(heir, heir.class().chunks().last()?.span.end, restored);
    // A second constructor of one signature would not compile.
    let keep = (Site::header_of(heir.class()) != Some(heir))
        .then(|| fix(format!("Keep `{}`", lost.text()), [edit]));
    // In a class whose other code changed too, the work may have gone there.
    let others = inquiry.case.residue.comparisons_in(Side::After, heir.class());
    let is_reworked = others
        .flat_map(|it| &it.differences)
        .any(|it| it.is_certain && it.cause == Cause::Operation);
    let severity =
        if is_reworked && !inquiry.is_strict { Severity::Note } else { Severity::Warning };
    let slip = Slip::new(heir, Some(lost), severity, describe(versions, difference));
    Some(slip.fixed_by(keep))
}
