//! A creation that kept its arguments, although a generated constructor takes them in another order.

use unfactor_ir::{Pair, Role, Side, Span};
use unfactor_resolve::Site;

use crate::Severity;
use crate::check::fixes::fix;
use crate::check::inquiry::{Inquiry, Slip};
use crate::finding::Edit;
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let versions = inquiry.case.versions;
    inquiry.certain().next().and(inquiry.host(Side::After).library().generator.as_ref())?;
    let with_old = |new: Site<'a>| {
        let old =
            inquiry.code(Side::Before).find(|it| it.node.content_hash() == new.node.content_hash());
        Some(Pair::new(old?, new)).filter(|calls| versions.fills_in_other_order(*calls))
    };
    let creations = inquiry.code(Side::After).filter(|it| it.node.calls_constructor());
    creations.filter_map(with_old).find_map(|calls| {
        let fields = versions.fields_filled(calls)?;
        let given: Vec<_> = calls.after.children_in(Role::Argument).collect();
        let old_argument = |new| {
            let old = versions.counterpart(Side::After, new)?;
            given.get(fields.before.iter().position(|it| *it == old)?).copied()
        };
        let meant: Vec<_> =
            fields.after.iter().copied().map(old_argument).collect::<Option<_>>()?;
        let is_other =
            |&at: &usize| !Pair::new(meant[at], given[at]).same(|it| it.node.content_hash());
        let at = (0..given.len()).find(is_other)?;
        let message = format!(
            "`{}` of `{}` now gets {}, where it got {}",
            fields.after[at].name(),
            fields.after[at].class.name(),
            quote(given[at]),
            quote(meant[at])
        );
        let span = given.iter().map(|it| it.span()).reduce(Span::to)?;
        let code: Vec<_> = meant.iter().map(|it| it.source()).collect();
        let edit = Edit::new(calls.after.file(), span, code.join(", "));
        let rewrite = fix("Pass each argument to its old field".to_owned(), [edit]);
        Some(
            Slip::new(calls.after, Some(calls.before), Severity::Error, message)
                .fixed_by([rewrite]),
        )
    })
}
