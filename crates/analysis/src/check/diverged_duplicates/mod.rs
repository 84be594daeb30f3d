//! `diverged-duplicates`: copies that differed were merged into one.

mod handlers;

use unfactor_detect::RefactoringType;
use unfactor_flow::Difference;
use unfactor_ir::{Kind, Member, Node, Side, only};
use unfactor_resolve::Site;

use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::describe;
use crate::{Rule, Severity};

pub const RULE: Rule = Rule {
    name: "diverged-duplicates",
    summary: "Copies that differed were merged into one.",
    page: "\
Two blocks, methods or handlers looked alike and were extracted, pulled up or merged into one,
which keeps the details of only one of them.

```java
// before
return min(fee, 500); // books
return min(fee, 300); // magazines
// after
return capped(fee); // min(fee, 500), for both
```

Make the difference a parameter, or keep the copies apart.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    merged_method(inquiry).or_else(|| handlers::check(inquiry))
}

fn merged_method<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().find_map(|difference| {
        let holders = inquiry.members(Side::After).filter(|member| match difference.sites.after {
            Some(site) => member.node.contains(site.node),
            None => could_have_held(inquiry, *member, difference),
        });
        let (merged, faithful) = holders
            .filter_map(|merged| {
                let mut others = inquiry.case.residue.comparisons_of(Side::After, merged);
                Some((
                    merged,
                    others.find(|other| {
                        other.differences.is_empty()
                            && other.members.before != inquiry.comparison.members.before
                    })?,
                ))
            })
            .next()?;
        let kept = faithful.members.before;
        let is_moved = merged != inquiry.comparison.members.after
            || inquiry.has(&[RefactoringType::PullUpMethod]);
        let message = format!(
            "`{}` follows `{}.{}`, from which this copy differed: {}",
            merged.declaration().name(),
            kept.class.name(),
            kept.declaration().name(),
            describe(inquiry.case.versions, difference)
        );
        let site = difference.sites.after.unwrap_or(Site::of(merged));
        let severity = if inquiry.certain().count() <= MAX_DIFFERENCES
            && crate::check::extra_edit::is_mostly_refactoring(inquiry.case)
        {
            inquiry.severity()
        } else {
            Severity::Note
        };
        (is_moved && merged.kind().is_function() && difference.sites.before.is_some())
            .then(|| Slip::new(site, difference.sites.before, severity, message))
    })
}

/// Whether code that is gone could have been a part of a method. One that only gives a value has no
/// room for other statements.
fn could_have_held<'a>(
    inquiry: &Inquiry<'_, 'a>,
    method: Member<'a>,
    gone: &Difference<'a>,
) -> bool {
    let statement = only(method.body().into_iter().flat_map(Node::children));
    let Some(site) = gone.sites.before.filter(|_| method != inquiry.comparison.members.after)
    else {
        return true;
    };
    let is_statement = site.statement().is_some_and(|it| it.kind() == Kind::Evaluate);
    let extractions = inquiry.case.versions.extractions_of(method).iter();
    let is_carried =
        extractions.flat_map(|it| &it.statements).any(|it| it.before.contains(site.node));
    site.kind() != Kind::Parameter
        && (is_carried || !is_statement || statement.is_none_or(|it| it.kind() != Kind::Return))
}

/// Copies that differed in more places than this were not taken for the same.
const MAX_DIFFERENCES: usize = 3;
