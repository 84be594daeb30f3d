//! `initialization-order`: a field is read before its initialiser has run.

use unfactor_flow::Cause;
use unfactor_ir::{Flags, Kind, Member};
use unfactor_resolve::Site;

use super::fixes::{fix, insert_before, remove};
use super::inquiry::{Inquiry, Slip};
use crate::{Rule, Severity};

const MAX_MOVES_TRIED: usize = 3;

pub const RULE: Rule = Rule {
    name: "initialization-order",
    summary: "A field is read before its initialiser has run.",
    page: "\
Initialisers run from top to bottom, and a parent's before its child's. A field that was
extracted or moved may now be read, directly or through a call, while it is still null or zero.

```csharp
// before
static readonly long Limit = 5 * 1024;
// after
static readonly long Limit = 5 * Kilo;
static readonly long Kilo = 1024;
```

Declare the field earlier, or move it back.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let difference = inquiry.caused_by(Cause::Initialization).next()?;
    let (read, field) = (difference.sites.after?, difference.witness.after?);
    let runs = |member: &Member<'a>| {
        matches!(member.kind(), Kind::Field | Kind::Initializer) && !member.has(Flags::PRIMARY)
    };
    let earlier = field
        .class()
        .members()
        .filter(runs)
        .map(Site::of)
        .filter(|other| other.span().start < field.span().start);
    let moves = earlier.map(|other| {
        fix(
            format!("Declare `{}` before `{}`", field.text(), other.text()),
            [insert_before(other, field.source()), remove(field)],
        )
    });
    let name = field.text();
    let (site, message) = if read.holder().kind() == Kind::Field {
        let line = field.line();
        (read, format!("`{name}` is read here before its initialiser, on line {line}, has run"))
    } else {
        let line = read.line();
        (field, format!("`{name}` is read on line {line} before this initialiser has run"))
    };
    Some(Slip::new(site, None, Severity::Error, message).fixed_by(moves.take(MAX_MOVES_TRIED)))
}
