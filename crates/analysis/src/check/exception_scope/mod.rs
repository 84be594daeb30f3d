//! `exception-scope`: code entered or left a handler, a `finally` or the life of a resource.

mod resources;
mod returned_work;

use unfactor_flow::{Cause, Difference, Scope};
use unfactor_ir::{Kind, Member, Node, Role, Side, Traits};
use unfactor_resolve::{Resolver, Site};

use crate::Rule;
use crate::check::fixes::{fix, insert_before, remove};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::describe;

pub const RULE: Rule = Rule {
    name: "exception-scope",
    summary: "Code entered or left a handler, a `finally` or the life of a resource.",
    page: "\
Extracted, inlined or moved code now throws past its handler, or runs after its resource was
closed.

```java
// before
try { return parseInt(text); } catch (NumberFormatException e) { return 4; }
// after
int count = parseInt(text);
try { return count; } catch (NumberFormatException e) { return 4; }
```

Put the code back in its scope. A task that is returned from a `try` or `using`, where it was
awaited, leaves that scope too, and so does an extracted iterator. Code that only left resources
which it does not use gets a note.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    crossed(inquiry).or_else(|| returned_work::check(inquiry))
}

fn crossed<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    // A handler that was added or removed is an edit of its own, not a slip of the code inside it.
    let is_edited = |scope: Site<'a>| {
        inquiry.caused_by(Cause::Operation).any(|d| d.sites.either(|site| site == Some(scope)))
    };
    let was_inlined = |scope: Site<'a>| {
        inquiry.comparison.inlined.before.iter().any(|method| method.node.contains(scope.node))
    };
    let can_fail = |site: Site<'a>| {
        let traits = inquiry.resolver(Side::After).library_call(site).map(|calls| calls.traits);
        traits.is_none_or(|traits| {
            traits.intersects(Traits::THROWS | Traits::MUTATES | Traits::UNKNOWN)
        }) && !matches!(site.kind(), Kind::Select | Kind::Name | Kind::Assign)
            && !is_constant_of_field(site)
            && !only_reads_field(inquiry.resolver(Side::After), site)
    };
    // There is no telling under which handlers code runs that went into a lambda.
    let is_deferred = |difference: &Difference<'a>| {
        let lambdas = |site: Option<Site<'a>>| {
            site.map(|site| site.ancestors().filter(|outer| outer.kind() == Kind::Lambda).count())
        };
        let calls = inquiry.calls_of_inlined(Side::After).into_iter();
        let holds =
            |callee: Member<'a>| difference.sites.after.is_some_and(|it| it.member == callee);
        let around = calls.filter(|it| holds(it.1)).filter_map(|it| lambdas(Some(it.0))).max();
        let now = lambdas(difference.sites.after).map(|own| own + around.unwrap_or(0));
        now > lambdas(difference.sites.before)
    };
    // What failed without the handler already, a little earlier, is not newly exposed.
    let ran_outside = |difference: &Difference<'a>| {
        let (old, scope) = difference.sites.before.zip(difference.witness.before)?;
        let mut earlier = old.member.node.subtree().take_while(|node| *node != scope.node);
        earlier.find(|node| node.content_hash() == old.node.content_hash())
    };
    let difference = inquiry.caused_by(Cause::Scope(Scope::Handler)).find(|difference| {
        let scope = difference.witness.before.or(difference.witness.after);
        scope.is_some_and(|scope| {
            !is_edited(scope) || was_inlined(scope) || left_its_end(inquiry, scope)
        }) && difference.sites.after.is_some_and(can_fail)
            && !is_deferred(difference)
            && ran_outside(difference).is_none()
    })?;
    let site = difference.sites.after.filter(|_| inquiry.carries_code())?;
    let move_back = || {
        let statement = site.statement()?;
        let next = statement
            .parent()?
            .children_in(Role::Statement)
            .find(|next| next.span().start > statement.span().start)?;
        let first = next.subtree().skip(1).find(|inner| inner.node.role() == Role::Statement)?;
        Some(fix(
            "Move the statement back inside".to_owned(),
            [remove(statement), insert_before(first, statement.source())],
        ))
    };
    let scope = difference.witness.before.or(difference.witness.after);
    let mut left = inquiry.caused_by(Cause::Scope(Scope::Handler));
    let severity = inquiry.severity_unless(
        scope.is_some_and(|it| is_for_other_code(inquiry, it, site))
            || left.all(|it| resources::only_leaves_unneeded(inquiry.resolver(Side::Before), it)),
    );
    Some(
        Slip::new(
            site,
            difference.sites.before,
            severity,
            describe(inquiry.case.versions, difference),
        )
        .fixed_by(move_back()),
    )
}

/// Whether a `try` of the version before went, and the code of its `finally` stayed unguarded.
fn left_its_end<'a>(inquiry: &Inquiry<'_, 'a>, attempt: Site<'a>) -> bool {
    let first = attempt.child(Role::Finally).and_then(|end| end.child(Role::Statement));
    first.is_some_and(|first| {
        let mut copies = inquiry
            .code(Side::After)
            .filter(|it| it.node.content_hash() == first.node.content_hash());
        copies
            .next()
            .is_some_and(|it| it.ancestors().all(|outer| outer.node.role() != Role::Finally))
            && inquiry.host(Side::Before).node.contains(attempt.node)
    })
}

/// Whether some code only calls a getter or fills a collection, and a `try` that only catches has
/// other calls to guard.
fn is_for_other_code<'a>(inquiry: &Inquiry<'_, 'a>, attempt: Site<'a>, code: Site<'a>) -> bool {
    let is_call = |site: Site<'_>| matches!(site.kind(), Kind::Call | Kind::New);
    let call = code.child(Role::Operand).filter(|_| code.kind() == Kind::Cast).unwrap_or(code);
    let mut guarded = attempt.child(Role::Body).into_iter().flat_map(Site::subtree);
    let only_fills = inquiry.resolver(Side::After).library_call(call).is_some_and(|it| {
        it.traits.contains(Traits::MUTATES)
            && !it.traits.intersects(Traits::THROWS | Traits::UNKNOWN)
    });
    let old_copy = |other: Site<'a>| (other.kind(), other.text()) == (call.kind(), call.text());
    (calls_getter(call) || only_fills)
        && attempt.kind() == Kind::Try
        && attempt.children().all(|part| matches!(part.node.role(), Role::Body | Role::Catch))
        && guarded.any(|other| is_call(other) && !calls_getter(other) && !old_copy(other))
}

/// Whether a field's value is made of literals alone. That fails always or never.
fn is_constant_of_field(call: Site<'_>) -> bool {
    call.holder().kind() == Kind::Field
        && !call.is_in_function()
        && call.children_in(Role::Argument).all(|argument| argument.kind().is_literal())
}

fn calls_getter(call: Site<'_>) -> bool {
    call.kind() == Kind::Call
        && call.library().names_query(call.text())
        && call.child(Role::Argument).is_none()
}

fn only_reads_field<'a>(resolver: &Resolver<'a>, call: Site<'a>) -> bool {
    resolver.resolve(call).target.member().is_some_and(returns_field)
        || resolver
            .generated_target(call)
            .is_some_and(|it| it.accessor.is_plain && !it.accessor.sets)
}

fn returns_field(method: Member<'_>) -> bool {
    let is_plain = |node: Node<'_>| {
        matches!(node.kind(), Kind::Block | Kind::Return | Kind::Name | Kind::Select | Kind::This)
    };
    method.kind() == Kind::Method
        && method.body().is_some_and(|body| body.size() > 1 && body.subtree().all(is_plain))
}
