//! `evaluation-order`: an expression moved across a write, an effect or the test that guarded it.

mod conventions;
mod lost_await;
mod turned_guards;

use unfactor_detect::RefactoringType;
use unfactor_flow::{Cause, Difference, State, assigned_variable, is_assigned, written_operand};
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, Traits};
use unfactor_resolve::Site;

use crate::Rule;
use crate::check::code::{is_made_on, tested_for_null};
use crate::check::extra_edit::is_negated_in_place;
use crate::check::fixes::{declared_type, fix, insert, insert_before, remove, replace, spell};
use crate::check::inquiry::{Inquiry, Slip};
use crate::finding::Fix;
use crate::verdict::{describe, quote};

pub const RULE: Rule = Rule {
    name: "evaluation-order",
    summary: "An expression moved across a write, an effect or the test that guarded it.",
    page: "\
An extracted, inlined or reordered expression is evaluated at another point, where the state
that it reads is different or its guard has not run yet. A query that is no longer
materialised runs later too.

```kotlin
// before
val start = text.length
text.append(more)
mark(start)
// after
text.append(more)
mark(text.length)
```

Evaluate it into a local at the old point. The rule also finds an `await` that went into a method
or a lambda which nothing waits for, and a test for null that now follows the operand which it
guarded. Of calls from outside the project it goes by their names: two that
read the next item from one object, or a getter and its setter.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    moved(inquiry).or_else(|| lost_await::check(inquiry)).or_else(|| turned_guards::check(inquiry))
}

fn moved<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let is_moved = inquiry.carries_code() || inquiry.has_refactoring();
    let crossed =
        inquiry.caused_by(Cause::Order).find(|difference| shares_named_state(inquiry, difference));
    let unguarded = || {
        inquiry
            .caused_by(Cause::Unguarded)
            .filter(|it| !is_guarded_null_safely(it))
            .find(|_| inquiry.caused_by(Cause::Test).next().is_none())
    };
    let Some(difference) =
        crossed.or_else(unguarded).or_else(|| conventions::crossing(inquiry)).filter(|_| is_moved)
    else {
        return deferred(inquiry).or_else(|| reassigned(inquiry));
    };
    let site = difference.sites.after?;
    let message = match (difference.cause, difference.witness.before) {
        (Cause::Unguarded, Some(test)) => format!(
            "{} is now evaluated before the test {} that guarded it",
            quote(site),
            quote(test)
        ),
        _ => describe(inquiry.case.versions, difference),
    };
    let fixes = [Some(site), difference.witness.after]
        .into_iter()
        .flatten()
        .filter_map(|early| hoist(inquiry, difference, early));
    let severity =
        inquiry.severity_unless(inquiry.only_redeclares() || is_negated_in_place(inquiry));
    Some(
        Slip::new(site, difference.sites.before, severity, message)
            .fixed_by(fixes)
            .fixed_by(sink(site)),
    )
}

/// Whether the test for null that some code lost is now a part of a null-safe test around it.
fn is_guarded_null_safely(difference: &Difference<'_>) -> bool {
    let lost = difference.witness.before.and_then(|test| tested_for_null(test.node));
    lost.zip(difference.sites.after).is_some_and(|((subject, _), code)| {
        let branches = code.node.ancestors().filter(|it| it.role() == Role::Then);
        let tests = branches.filter_map(|it| it.parent()?.child(Role::Condition));
        tests
            .flat_map(Node::subtree)
            .any(|link| link.has(Flags::NULL_SAFE) && is_made_on(link, subject))
    })
}

/// Any two collections count as one state in a proof. A warning needs them to be the same one.
fn shares_named_state<'a>(inquiry: &Inquiry<'_, 'a>, difference: &Difference<'a>) -> bool {
    let Some((one, other)) = difference.sites.after.zip(difference.witness.after) else {
        return false;
    };
    let are_unrelated = |one, other| lie_apart(one, other) || excludes(one, other);
    // One assignment or extracted statement, met twice, has no order to point at.
    if one == other
        || are_unrelated(one, other)
        || are_unrelated(other, one)
        || fill_other_elements(Pair::new(one.node, other.node))
    {
        return false;
    }
    let effects = [one, other].map(|site| inquiry.case.versions.effects_in(Side::After, site));
    let names = |site: Site<'a>| {
        site.child(Role::Receiver)
            .or(site.child(Role::Left))
            .unwrap_or(site)
            .subtree()
            .filter(|name| matches!(name.kind(), Kind::Name | Kind::Select))
            .map(Site::text)
    };
    match effects[0].shared_state(&effects[1]) {
        Some(State::Field(name)) => !are_of_other_classes(inquiry, Pair::new(one, other), name),
        _ => one.kind().is_field() || names(one).any(|name| names(other).any(|it| it == name)),
    }
}

/// Whether both only store into an array, at indices that are written otherwise.
fn fill_other_elements(stores: Pair<Node<'_>>) -> bool {
    let element = |store: Node<'_>| {
        let target = store.child(Role::Left).filter(|it| it.kind() == Kind::Index)?;
        let array = target.child(Role::Receiver)?.content_hash();
        let reads = store.subtree().filter(|it| it.content_hash() == array).count() > 1;
        (store.text() == "=" && !reads).then(|| target.content_hash())
    };
    stores.map(element).transpose().is_some_and(|it| it.before != it.after)
}

/// Whether the fields of one name that both use are those of two classes. Each uses the field
/// itself, or a method of its class that names nothing of the other's.
fn are_of_other_classes<'a>(inquiry: &Inquiry<'_, 'a>, code: Pair<Site<'a>>, name: &str) -> bool {
    let resolver = inquiry.resolver(Side::After);
    let used = |site: Site<'a>| {
        resolver.resolve(site.at(written_operand(site.node).unwrap_or(site.node))).target.member()
    };
    let Some(members) = code.map(used).transpose() else { return false };
    let is_stored = |field: Member<'a>| {
        let mut accessors = field.node.children_in(Role::Accessor);
        field.kind() == Kind::Field && accessors.all(|it| it.child(Role::Body).is_none())
    };
    let keeps_to_its_own = |side: Side| {
        let (own, other) = (members[side], members[side.other()].class);
        match own.kind() {
            Kind::Method => {
                own.class.members_named(name).any(is_stored)
                    && own.class.members_mentioning(other.name()).next().is_none()
            }
            _ => own.name() == name && is_stored(own),
        }
    };
    !resolver.are_kin(members.before.class, members.after.class)
        && Side::BOTH.into_iter().all(keeps_to_its_own)
}

/// Whether `other` does not run once `one` has: it is in the `else`, or comes after a `return`.
fn excludes<'a>(one: Site<'a>, other: Site<'a>) -> bool {
    let is_left_out = |branch: Node<'a>| {
        let otherwise = branch.parent().and_then(|choice| choice.child(Role::Else));
        let ends_here = || branch.children().last().is_some_and(|it| it.kind() == Kind::Return);
        otherwise.is_some_and(|it| it.contains(other.node))
            || ends_here() && one.member == other.member && branch.ids().end <= other.node.id()
    };
    let is_repeated = one.ancestors().any(|it| it.kind().is_loop() || it.kind() == Kind::Lambda);
    !is_repeated && one.node.ancestors().filter(|it| it.role() == Role::Then).any(is_left_out)
}

/// Whether `one` is a call that was merely given the other as a callback, a call on an object that
/// was made here and that the other does not name, or an anonymous class that only has methods.
fn lie_apart<'a>(one: Site<'a>, other: Site<'a>) -> bool {
    let is_made_here = |local: &Node<'a>| {
        local.child(Role::Value).is_some_and(|value| value.kind() == Kind::New)
            && !local.uses().any(is_assigned)
    };
    let object = one.child(Role::Receiver).and_then(|it| it.node.binding()).filter(is_made_here);
    let is_own_field = other.kind() == Kind::Name && other.node.binding().is_none();
    let is_callback = |outer: Node<'a>| outer.kind() == Kind::Lambda && one.node.contains(outer);
    let is_listener = one.child(Role::Argument).is_none()
        && one.child(Role::Class).is_some_and(|class| {
            class.children_in(Role::Member).all(|it| it.kind() == Kind::Method)
        });
    is_listener || other.node.ancestors().any(is_callback) || object.is_some() && is_own_field
}

fn hoist<'a>(
    inquiry: &Inquiry<'_, 'a>,
    difference: &Difference<'a>,
    early: Site<'a>,
) -> Option<Fix> {
    let statements = [difference.sites.after?.statement()?, difference.witness.after?.statement()?];
    // A statement of its own has no value to keep.
    early.parent().filter(|holder| holder.kind() != Kind::Evaluate)?;
    let first = statements.into_iter().min_by_key(|statement| statement.span())?;
    let old = if Some(early) == difference.sites.after {
        difference.sites.before
    } else {
        difference.witness.before
    }?;
    let name =
        old.parent().filter(|holder| holder.kind() == Kind::Local).map_or("early", Site::text);
    let local = spell(
        early.library().spelling.local,
        name,
        &declared_type(inquiry, Side::After, early)?,
        early.source(),
    );
    Some(fix(
        format!("Evaluate {} first", quote(early)),
        [insert_before(first, &local), replace(early, name)],
    ))
}

/// Moves a declaration down to its first use.
fn sink(site: Site<'_>) -> Option<Fix> {
    let declaration = site.statement()?;
    let variable = declaration.child(Role::Variable)?;
    let first = site
        .at(variable.node.uses().next()?)
        .ancestors()
        .find(|outer| outer.node.parent() == declaration.node.parent())?;
    Some(fix(
        format!("Declare `{}` where it is first used", variable.text()),
        [remove(declaration), insert_before(first, declaration.source())],
    ))
}

/// A lazy query that is no longer turned into a collection.
fn deferred<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let collector = |side: Side| {
        let has = |site: Site<'a>, wanted: Traits| {
            let calls = inquiry.resolver(side).library_call(site);
            calls.is_some_and(|calls| calls.traits.contains(wanted))
        };
        let lone = inquiry.caused_by(Cause::Operation).filter_map(|it| it.sites[side]);
        lone.filter(|call| has(*call, Traits::FRESH))
            .find(|call| call.child(Role::Receiver).is_some_and(|query| has(query, Traits::LAZY)))
    };
    let old = collector(Side::Before).filter(|_| collector(Side::After).is_none())?;
    let name = old
        .parent()
        .filter(|holder| holder.kind() == Kind::Local && inquiry.carries_code())?
        .text();
    let value = inquiry
        .code(Side::After)
        .find(|local| local.kind() == Kind::Local && local.text() == name)?
        .child(Role::Value)?;
    let message =
        format!("without `{}`, `{name}` is computed when it is used, not here", old.text());
    let materialise = fix(
        format!("Call `{}` again", old.text()),
        [insert(value, value.span().end, format!(".{}()", old.text()))],
    );
    Some(Slip::new(value, Some(old), inquiry.severity(), message).fixed_by([materialise]))
}

/// The same expression, on the other side of an assignment to a variable that it reads.
fn reassigned<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let is_variable_moved = inquiry.has(&[
        RefactoringType::ExtractVariable,
        RefactoringType::InlineVariable,
        RefactoringType::InlineMethod,
    ]);
    let is_reassigned = |name: Site<'a>| {
        name.node
            .binding()
            .is_some_and(|variable| variable.uses().any(|name| assigned_variable(name).is_some()))
    };
    let mut uses =
        inquiry.caused_by(Cause::Value).filter_map(|difference| difference.uses.transpose());
    let names = uses
        .find(|names| is_variable_moved && names.same(Site::text) && names.both(is_reassigned))?;
    let message =
        format!("`{}` is now read on the other side of an assignment to it", names.after.text());
    Some(Slip::new(names.after, Some(names.before), inquiry.severity(), message))
}
