//! A getter or setter that was left to a generator, although it did more than the generated one.

use unfactor_flow::Cause;
use unfactor_ir::Side;

use crate::Severity;
use crate::check::fixes::{fix, indentation, insert};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::describe;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let (difference, versions) =
        (inquiry.caused_by(Cause::Generated).next()?, inquiry.case.versions);
    let sites = difference.sites.transpose()?;
    let (method, field) = (sites.before, sites.after);
    // Where the generator was at work already, the method was deleted for what it did.
    let is_taken_over =
        method.class().members().any(|it| versions.is_left_to_generator(Side::Before, it))
            || method.class().members().all(|it| it.generated_accessors().is_empty());
    let end = field.class().chunks().last()?.span.end;
    let restored = format!("\n\n{}{}", indentation(method), method.source());
    let keep = fix(format!("Keep `{}`", method.text()), [insert(field, end, restored)]);
    let slip = Slip::new(field, Some(method), Severity::Warning, describe(versions, difference));
    is_taken_over.then(|| slip.fixed_by([keep]))
}
