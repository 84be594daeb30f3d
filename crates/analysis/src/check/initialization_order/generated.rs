//! A field that a generated constructor filled, and that nothing fills now.

use unfactor_flow::{Cause, is_assigned};
use unfactor_ir::{Kind, Member, Role, Side};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.comparison.differences.iter().find(|it| it.cause == Cause::GeneratedParameter)?;
    let (fields, sites) = (inquiry.comparison.members, inquiry.comparison.members.map(Site::of));
    let is_taken = |side: Side| {
        let constructors = inquiry.resolver(side).generated_constructors(fields[side].class);
        constructors.iter().any(|it| it.fields.contains(&fields[side]))
    };
    if !is_taken(Side::Before) || is_taken(Side::After) {
        return None;
    }
    let uses = inquiry.resolver(Side::After).usages(fields.after)?;
    // A framework may fill one that is annotated.
    let is_unfilled =
        sites.after.children().all(|it| !matches!(it.node.role(), Role::Value | Role::Annotation))
            && fields.after.generated_accessors().iter().all(|it| !it.sets)
            && !uses.iter().any(|it| is_assigned(it.node));
    let is_read = uses.iter().any(|it| matches!(it.kind(), Kind::Name | Kind::Select));
    let name = fields.after.name();
    let message =
        format!("the generated constructor no longer takes `{name}`, and nothing else fills it");
    let restore =
        fix(format!("Declare `{name}` as it was"), [replace(sites.after, sites.before.source())]);
    (is_unfilled && is_read).then(|| {
        let slip = Slip::new(sites.after, Some(sites.before), Severity::Warning, message);
        slip.fixed_by(fields.same(Member::name).then_some(restore))
    })
}
