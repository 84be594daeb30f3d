//! `evaluation-count`: an expression with effects, or one that reads changing state, runs more or
//! fewer times.

mod answers;
mod dropped_argument;
mod fallbacks;
mod hoists;
mod initialisers;
mod laziness;
mod lifetimes;
mod loop_reads;
mod never_run;
mod objects;
mod rounds;
mod short_circuits;
mod threads;
mod unfinished;

use rustc_hash::FxHashSet;
use unfactor_detect::RefactoringType::{ExtractVariable, InlineVariable};
use unfactor_flow::{Cause, Difference, Scope, State, written_operand};
use unfactor_ir::{Kind, Pair, Role, Side};
use unfactor_resolve::Site;

pub(super) use self::answers::is_steady;
pub(super) use self::hoists::are_all_harmless;
use crate::Rule;
use crate::check::extra_edit::is_nearly_pure;
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::{describe, quote};

pub const RULE: Rule = Rule {
    name: "evaluation-count",
    summary: "An expression with effects, or one that reads changing state, runs more or fewer times.",
    page: "\
A variable, parameter or property stood for one evaluation and now stands for several, or the
reverse: in a loop, a lambda, a getter or an initialiser.

```java
// before
int number = next();
store(number);
return number;
// after
store(next());
return next();
```

Restore the variable or the getter. Copies that became one, and a value that left a loop, get only
a note if nothing says that they differ. The rule also finds:

- a size or a field that is read before the loop that changes it, where it was read inside, or the reverse;
- a loop whose test is now asked only once;
- a loop that left out some indices or ran backwards, and became a for-each loop;
- a local that became a field and is no longer reset, or a field that became a local and lost its memory;
- an object that each round of a loop filled and put away, and that is now made once;
- a `SimpleDateFormat`, a hash or the like that each call made, and that all threads now share;
- a listener that was inlined where it is removed;
- an extraction whose call is missing, or whose old code was left beside it;
- an argument with an effect that went with its parameter;
- a query whose results are no longer gathered, and that has effects or whose source changes;
- a fallback with an effect that became the argument of `orElse` or the like, and now always runs;
- a call after `&` or `|=` that is now after `&&` or `||`, and may be skipped;
- a lazy pipeline or an extracted iterator whose result is dropped;
- a Kotlin body that kept its braces after `=`.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    never_run::check(inquiry)
        .or_else(|| fallbacks::check(inquiry))
        .or_else(|| threads::check(inquiry))
        .or_else(|| rounds::check(inquiry))
        .or_else(|| short_circuits::check(inquiry))
        .or_else(|| recounted(inquiry))
        .or_else(|| objects::check(inquiry))
        .or_else(|| laziness::check(inquiry))
        .or_else(|| lifetimes::check(inquiry))
        .or_else(|| loop_reads::check(inquiry))
        .or_else(|| unfinished::check(inquiry))
        .or_else(|| dropped_argument::check(inquiry))
}

fn recounted<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    initialisers::check(inquiry)
        .or_else(|| inquiry.certain().find_map(|difference| repeated(inquiry, difference)))
}

fn repeated<'a>(inquiry: &Inquiry<'_, 'a>, difference: &Difference<'a>) -> Option<Slip<'a>> {
    let side = if difference.sites.after.is_some() { Side::After } else { Side::Before };
    let site = difference.sites[side].filter(|site| may_have_effects(site.kind()))?;
    let effects = inquiry.case.versions.own_effects(side, site);
    let is_value = site.parent().is_some_and(|parent| parent.kind() != Kind::Evaluate);
    let is_fresh = effects.allocates && !effects.unknown;
    let has_effects =
        !effects.writes.is_empty() || is_fresh || written_operand(site.node).is_some();
    let copies = |side: Side| {
        inquiry
            .code(side)
            .filter(move |other| other.node.content_hash() == site.node.content_hash())
    };
    let counts = Pair::from_fn(|side| copies(side).count());
    let local = |copy: Site<'a>| Some(copy.parent().filter(|p| p.kind() == Kind::Local)?.text());
    let locals: Option<FxHashSet<_>> = copies(Side::After).map(local).collect();
    // A variable that was split in two has an object for each part. One that extracted code declares
    // again, under the same name, should have been passed.
    let is_split = is_fresh
        && counts.after > counts.before
        && locals.is_some_and(|names| names.len() == counts.after || !inquiry.carries_code());
    // A getter that is used all over writes only to fill a cache.
    let is_property = matches!(site.kind(), Kind::Name | Kind::Select);
    let ends_its_loop = site.statement().is_some_and(|it| it.kind() == Kind::Throw);
    let is_made_once =
        site.parent().is_some_and(|it| (it.kind(), it.text()) == (Kind::Assign, "??="));
    // Of a call whose effects are unknown, only the want of any other edit makes a slip likely.
    let is_suspect = effects.unknown
        && inquiry.has(&[ExtractVariable, InlineVariable])
        && is_nearly_pure(inquiry.case);
    let message = match difference.cause {
        Cause::Operation
            if (has_effects || is_suspect)
                && !is_split
                && counts.both(|count| count > 0)
                && (counts.either(|count| count == 1)
                    || !is_property && inquiry.has_refactoring())
                && counts.before != counts.after =>
        {
            format!(
                "{} was evaluated in {} and now is in {}",
                quote(site),
                places(counts.before),
                places(counts.after)
            )
        }
        Cause::Scope(Scope::Loop)
            if has_effects
                && !ends_its_loop
                && !is_made_once
                && !was_in_a_loop_too(difference, counts)
                && is_kept(inquiry, difference) =>
        {
            describe(inquiry.case.versions, difference)
        }
        Cause::Scope(Scope::Lambda)
            if (has_effects
                || effects.reads.iter().any(|state| matches!(state, State::Field(_)))
                    && !effects.unknown
                    && !is_foreign_part(inquiry, side, site)
                    && difference.witness.transpose().is_none()
                    && !inquiry.comparison.inlined.after.is_empty())
                && is_kept(inquiry, difference) =>
        {
            describe(inquiry.case.versions, difference)
        }
        _ => return None,
    };
    let is_held = |copy: &Site<'a>| copy.parent().is_some_and(|p| p.kind().is_variable());
    let held = Pair::from_fn(|side| copies(side).filter(is_held).count());
    let is_carried = |side: Side| {
        let calls = inquiry.calls_of_inlined(side);
        copies(side).any(|copy| {
            copy.member != inquiry.comparison.members[side]
                || calls.iter().any(|(call, _)| call.node.contains(copy.node))
        })
    };
    // A copy that came or went with a variable of its own, or beside one, is an edit like any other.
    let is_refactored = match difference.cause {
        Cause::Operation => {
            held.before.cmp(&held.after) == counts.after.cmp(&counts.before)
                || Side::BOTH.into_iter().any(is_carried)
        }
        _ => {
            difference.sites.either(|it| it.as_ref().is_some_and(is_held)) || inquiry.carries_code()
        }
    };
    if !is_value || !is_refactored {
        return None;
    }
    // A test takes all but one call out of the lambda that is expected to throw.
    let is_narrowed = difference.cause == Cause::Scope(Scope::Lambda)
        && difference.witness.after.is_none()
        && inquiry.comparison.members.after.is_test();
    let is_meant = is_narrowed
        || are_all_harmless(inquiry)
        || difference.cause == Cause::Operation
            && answers::is_alike_each_time(inquiry, Pair::from_fn(|side| copies(side).collect()));
    Some(Slip::new(
        copies(Side::After).last()?,
        copies(Side::Before).next(),
        inquiry.severity_unless(is_meant),
        message,
    ))
}

/// Whether code that is now in a loop comes from another, or stands for a copy that was there.
fn was_in_a_loop_too(difference: &Difference<'_>, counts: Pair<usize>) -> bool {
    difference.witness.after.is_some()
        && (difference.witness.before.is_some() || counts.after < counts.before)
}

/// Whether code reads a member, of no class of the project, of a class or of what a local holds.
fn is_foreign_part<'a>(inquiry: &Inquiry<'_, 'a>, side: Side, read: Site<'a>) -> bool {
    let resolver = inquiry.resolver(side);
    let is_fixed = |owner: Site<'a>| {
        resolver.names_class(owner)
            || owner.node.binding().is_some_and(|it| it.kind() == Kind::Local)
    };
    read.child(Role::Receiver).is_some_and(is_fixed)
        && resolver.resolve(read).target.member().is_none()
}

fn may_have_effects(kind: Kind) -> bool {
    matches!(kind, Kind::Call | Kind::New | Kind::Unary | Kind::Postfix)
        || matches!(kind, Kind::Select | Kind::Name | Kind::Index)
}

/// Whether the loop or lambda that the code crossed is in both versions.
fn is_kept<'a>(inquiry: &Inquiry<'_, 'a>, difference: &Difference<'a>) -> bool {
    let scope = difference.witness.before.or(difference.witness.after);
    inquiry
        .caused_by(Cause::Operation)
        .all(|other| other.sites.before != scope && other.sites.after != scope)
}

fn places(count: usize) -> String {
    if count == 1 { "one place".to_owned() } else { format!("{count} places") }
}
