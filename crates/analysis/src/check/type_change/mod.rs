//! `type-change`: an operator means something else for a changed type.

mod frozen;

use unfactor_flow::{Cause, Difference};
use unfactor_ir::{Kind, Pair, Role, Side, Traits};

use crate::check::fixes::{cast, fix, replace};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;
use crate::{Rule, Severity};

pub const RULE: Rule = Rule {
    name: "type-change",
    summary: "An operator means something else for a changed type.",
    page: "\
With another type, a division truncates, a product overflows, `==` compares objects, or a number
is not found among boxes of its old type.

```java
// before
double votes = count();
double share = votes / total;
// after
int votes = count();
double share = votes / total;
```

Cast an operand, or use the equivalent operation. The rule also finds a Java variable that now
holds a collection from `List.of`, `toList()` or the like, and that some code still changes.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    in_operator(inquiry).or_else(|| in_lookup(inquiry)).or_else(|| frozen::check(inquiry))
}

/// A number that is looked up among boxes, and is now boxed as another type than they are.
fn in_lookup<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let overloads = inquiry.comparison.differences.iter().filter(|it| it.cause == Cause::Overload);
    overloads.filter_map(|it| it.sites.transpose()).find_map(|calls| {
        let keys = calls.map(|call| call.child(Role::Argument)).transpose()?;
        let given = Pair::from_fn(|side| inquiry.resolver(side).type_of(keys[side])).transpose()?;
        let resolver = inquiry.resolver(Side::After);
        let held = resolver.type_of(calls.after.child(Role::Receiver)?)?.argument(0)?;
        let takes_object =
            !resolver.library_call(calls.after)?.traits.contains(Traits::TAKES_INDEX);
        let is_other_box = given.as_ref().both(|it| it.rank().is_some())
            && given.before.name == held.name
            && given.after.name != held.name;
        let message = format!(
            "{} now looks for a boxed `{}` among values of `{held}`, and finds none",
            quote(calls.after),
            given.after
        );
        (calls.after.library().boxes_numbers && takes_object && is_other_box).then(|| {
            Slip::new(keys.after, Some(keys.before), Severity::Warning, message)
                .fixed_by([cast(keys.after, &given.before)])
        })
    })
}

fn in_operator<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    // A result that is printed differs first in how it is printed.
    let is_printed_result = |it: &Difference<'a>| {
        it.cause == Cause::Conversion
            && it.sites.both(|site| site.is_some_and(|it| it.kind() == Kind::Binary))
    };
    let mut retyped =
        inquiry.certain().filter(|it| it.cause == Cause::Arithmetic || is_printed_result(it));
    retyped.find_map(|difference| {
        let sites = difference.sites.transpose()?;
        let site = sites.after;
        if matches!(site.text(), "==" | "!=") {
            let operands = Pair::from_fn(|side| {
                sites[side]
                    .children()
                    .filter_map(|it| inquiry.resolver(side).type_of(it))
                    .collect::<Vec<_>>()
            });
            let were_strings = !site.library().compares_by_identity
                && operands.before.iter().all(|it| it.is("String"));
            let is_identity = operands.as_ref().both(|types| types.len() == 2)
                && match were_strings {
                    true => {
                        !site.library().equality_reads
                            && operands.after.iter().any(|it| it.is("Object"))
                    }
                    false => operands.after.iter().all(|it| it.nullable),
                };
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
                format!("{} now compares objects, not their values", quote(site)),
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
