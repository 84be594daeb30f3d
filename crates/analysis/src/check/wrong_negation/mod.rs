//! `wrong-negation`: an inverted condition is not the exact opposite of the old one.

mod inexact;
mod null_cases;
mod predicates;
mod respelled;
mod spelling;
mod turned_members;
mod unnegated;

use unfactor_ir::{Kind, Side};
use unfactor_resolve::Site;

use crate::Rule;
use crate::check::inquiry::{Inquiry, Slip};

pub const RULE: Rule = Rule {
    name: "wrong-negation",
    summary: "An inverted condition is not the exact opposite of the old one.",
    page: "\
The branches were swapped, and the new test differs from the negation of the old: De Morgan's
laws, a boundary, null or NaN. Or it was not negated at all, as when a guard clause is made of an
`if`, or a loop's head of a `break`. Or it was only put in other words, and those say the opposite,
as `isEmpty()` does of `size() > 0`, or answer null otherwise, as `a?.size == 0` does.

```java
// before
if (days <= 30 && sealed) refund(); else decline();
// after
if (days > 30 && !sealed) decline(); else refund();
```

Write the exact negation. The rule also follows a test from a loop into `filter`, `any` and their
like, and from a throw into `require` or `checkArgument`. And it finds the use of a method or flag that
was given the opposite name and meaning, if that use only took the name.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inexact::check(inquiry)
        .or_else(|| predicates::check(inquiry))
        .or_else(|| turned_members::check(inquiry))
        .or_else(|| unnegated::check(inquiry))
        .or_else(|| respelled::check(inquiry))
        .or_else(|| null_cases::check(inquiry))
}

fn changed_choices<'a>(inquiry: &Inquiry<'_, 'a>, side: Side) -> Vec<Site<'a>> {
    inquiry.lone_code(side).filter(is_choice).collect()
}

fn branches_in<'a>(inquiry: &Inquiry<'_, 'a>, side: Side) -> impl Iterator<Item = Site<'a>> {
    inquiry.code(side).filter(is_choice)
}

/// An `#if` chooses only what is compiled.
fn is_choice(code: &Site<'_>) -> bool {
    matches!(code.kind(), Kind::If | Kind::Conditional) && !code.text().starts_with('#')
}
