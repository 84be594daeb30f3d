//! `initialization-order`: a field is read before its initialiser has run.

mod generated;

use unfactor_detect::RefactoringType::ExtractAttribute;
use unfactor_flow::{Cause, is_assigned};
use unfactor_ir::{Flags, Kind, Member, Role, Side, Traits};
use unfactor_resolve::Site;

use crate::check::fixes::{fix, insert_before, remove};
use crate::check::inquiry::{Inquiry, Slip};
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

Declare the field earlier, or move it back. The rule also finds code that went into an initialiser, and
reads a field which only a constructor, a method or a framework fills, and a field that lost its
`final` and so left the constructor that Lombok writes.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    out_of_turn(inquiry).or_else(|| unfilled(inquiry)).or_else(|| generated::check(inquiry))
}

fn out_of_turn<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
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

/// A new initialiser that uses a field which has none.
fn unfilled<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let (resolver, members) = (inquiry.resolver(Side::After), inquiry.comparison.members);
    let named = |name: Site<'a>| resolver.resolve(name).target.member();
    let extracted = inquiry.replaced(ExtractAttribute).filter_map(|code| named(code.after));
    let gained = Some(members.after).filter(|_| members.before.node.child(Role::Value).is_none());
    extracted.chain(gained).filter(|it| it.kind() == Kind::Field).find_map(|field| {
        let is_unfilled = |other: Member<'a>| {
            let fills_it = |earlier: Member<'a>| {
                !earlier.kind().is_function() || earlier.kind() == Kind::Initializer
            };
            let mut earlier = other
                .class
                .members_mentioning(other.name())
                .filter(|it| *it != other && it.node.span().start < field.node.span().start);
            (other.kind(), other.class) == (Kind::Field, field.class)
                && other.has(Flags::STATIC) == field.has(Flags::STATIC)
                && !other
                    .node
                    .flags()
                    .intersects(Flags::PRIMARY | Flags::ABSTRACT | Flags::DELEGATED)
                && other
                    .node
                    .children()
                    .all(|it| !matches!(it.role(), Role::Value | Role::Accessor))
                && !earlier.any(fills_it)
        };
        let value = Site::of(field).child(Role::Value).filter(|_| !field.has(Flags::DELEGATED))?;
        let is_read = |name: &Site<'a>| {
            name.child(Role::Receiver).is_none_or(|it| it.kind() == Kind::This)
                && matches!(name.kind(), Kind::Name | Kind::Select)
                && !name.is_in_function()
                && resolver.type_of(*name).is_none_or(|it| !it.is_primitive())
                && !is_assigned(name.node)
                && !name.ancestors().any(|it| is_quotation(inquiry, it))
        };
        let read =
            value.subtree().filter(is_read).find(|it| named(*it).is_some_and(is_unfilled))?;
        let message =
            format!("`{}` has no value yet when `{}` is initialised", read.text(), field.name());
        Some(Slip::new(read, None, Severity::Warning, message))
    })
}

fn is_quotation<'a>(inquiry: &Inquiry<'_, 'a>, code: Site<'a>) -> bool {
    let calls = inquiry.resolver(Side::After).library_call(code);
    calls.is_some_and(|it| it.traits.contains(Traits::QUOTES))
}
