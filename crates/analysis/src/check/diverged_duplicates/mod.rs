//! `diverged-duplicates`: copies that differed were merged into one.

mod handlers;

use unfactor_detect::RefactoringType;
use unfactor_ir::Side;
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
        let holders = inquiry.members(Side::After).filter(|member| {
            difference.sites.after.is_none_or(|site| member.node.contains(site.node))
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

/// Copies that differed in more places than this were not taken for the same.
const MAX_DIFFERENCES: usize = 3;
