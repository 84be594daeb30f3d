//! A declaration that a framework bound to another by the name that it had.

use unfactor_flow::Cause;
use unfactor_ir::{Kind, Pair, only, words};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};
use crate::finding::Fix;
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().find_map(|difference| {
        let (renamed, binder) = (difference.sites.transpose()?, difference.witness.after?);
        let (names, is_text) = (renamed.map(Site::text), binder.kind() == Kind::String);
        let (site, effect) = match difference.cause {
            Cause::QueriedByName if is_text => (binder, "this query still asks for it".to_owned()),
            Cause::QueriedByName => (binder, format!("{} still asks for it", quote(binder))),
            Cause::PairedByName => {
                (binder, "this mapping pairs by name, and no longer copies it".to_owned())
            }
            Cause::InjectedByName => {
                (renamed.after, "the old name chose among the objects of its type".to_owned())
            }
            _ => return None,
        };
        let message = format!("`{}` was renamed to `{}`, but {effect}", names.before, names.after);
        let fix = is_text.then(|| with_new_name(binder, names)).flatten();
        Some(Slip::new(site, Some(renamed.before), Severity::Warning, message).fixed_by(fix))
    })
}

/// Where a query has the name twice, one may be another entity's.
fn with_new_name(query: Site<'_>, names: Pair<&str>) -> Option<Fix> {
    let (text, step) = (query.source(), format!(".{}", names.before));
    let parts = text.match_indices(&step).map(|(at, _)| (&text[..at], &text[at + step.len()..]));
    let ends_word = |rest: &str| !rest.bytes().next().is_some_and(words::is_word_byte);
    let (head, rest) = only(parts.filter(|(_, rest)| ends_word(rest)))?;
    let new = names.after;
    Some(fix(format!("Ask for `{new}`"), [replace(query, format!("{head}.{new}{rest}"))]))
}
