//! `type-change`: an operator means something else for a changed type.

use unfactor_flow::Cause;
use unfactor_ir::{Kind, Pair, Role, Side};

use super::fixes::{cast, fix, replace};
use super::inquiry::{Inquiry, Slip};
use crate::Rule;
use crate::verdict::quote;

pub const RULE: Rule = Rule {
    name: "type-change",
    summary: "An operator means something else for a changed type.",
    page: "\
With another type, a division truncates, a product overflows, or `==` compares objects.

```java
// before
double votes = count();
double share = votes / total;
// after
int votes = count();
double share = votes / total;
```

Cast an operand, or use the equivalent operation.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.caused_by(Cause::Arithmetic).find_map(|difference| {
        let sites = difference.sites.transpose()?;
        let site = sites.after;
        if matches!(site.text(), "==" | "!=") {
            let is_identity =
                inquiry.resolver(Side::After).type_of(site.child(Role::Left)?)?.nullable
                    && inquiry.resolver(Side::After).type_of(site.child(Role::Right)?)?.nullable;
            let negation = if site.text() == "!=" { "!" } else { "" };
            let equals = format!(
                "{negation}{}.equals({})",
                site.child(Role::Left)?.source(),
                site.child(Role::Right)?.source()
            );
            let slip = Slip::new(
                site,
                Some(sites.before),
                inquiry.severity(),
                format!("{} now compares objects, not numbers", quote(site)),
            );
            return is_identity.then(|| {
                slip.fixed_by([fix("Compare with `equals`".to_owned(), [replace(site, equals)])])
            });
        }
        let types =
            Pair::from_fn(|side| inquiry.resolver(side).type_of(sites[side])).transpose()?;
        let divides = site.text().starts_with(['/', '%'])
            && types.before.is_fractional() != types.after.is_fractional();
        // A counter rarely outgrows its type.
        let is_narrower = types.after.rank() < types.before.rank()
            && !matches!(site.text(), "++" | "--")
            && !site.text().starts_with(['/', '%', '&', '|']);
        let is_same_code = sites
            .same(|site| site.subtree().filter(|part| part.kind() == Kind::Cast).count())
            || inquiry.carries_code();
        let message = format!(
            "{} was computed in `{}`, and now is in `{}`",
            quote(site),
            types.before,
            types.after
        );
        let fixes = site
            .child(Role::Left)
            .filter(|_| site.kind() == Kind::Binary)
            .map(|left| cast(left, &types.before));
        ((divides || is_narrower) && is_same_code).then(|| {
            Slip::new(site, Some(sites.before), inquiry.severity(), message).fixed_by(fixes)
        })
    })
}
