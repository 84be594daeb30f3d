//! `override-change`: an override was lost or gained, so some object runs another body.

mod equality;
mod generated;

use unfactor_flow::Cause;
use unfactor_ir::{Flags, Flavor, Kind, Member, Node, Pair, Role, Side, lists, only};
use unfactor_resolve::Site;

use crate::check::extra_edit::is_mostly_refactoring;
use crate::check::fixes::{fix, indentation, insert, replace, replace_name, without_modifiers};
use crate::check::inquiry::{Inquiry, Slip};
use crate::finding::Fix;
use crate::{Rule, Severity};

pub const RULE: Rule = Rule {
    name: "override-change",
    summary: "An override was lost or gained, so some object runs another body.",
    page: "\
A method was renamed, moved, inlined or given another signature, and what it overrides, or
what overrides it, did not follow.

```java
// before
class Ticket { int fee() { … } }
class Vip extends Ticket { int fee() { … } }
// after
class Ticket { int bookingFee() { … } }
class Vip extends Ticket { int fee() { … } }
```

Carry the change to the override, keep the method overridable, or make a new method private.
An `equals` that now takes its own class has lost its override too. And a getter, setter or constructor
that is left to Lombok loses whatever else it did.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    other_body(inquiry).or_else(|| equality::check(inquiry)).or_else(|| generated::check(inquiry))
}

fn other_body<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let difference = inquiry.caused_by(Cause::Override).next()?;
    let (site, old, other) =
        (difference.sites.after?, difference.sites.before, difference.witness.after?);
    let called = difference.witness.before.map_or(other.text(), Site::text);
    let owner = other.class().name();
    let message = match old {
        // Two classes may differ in their type parameters alone.
        Some(old)
            if site.kind() == Kind::Class
                && (old.class().name(), called) == (owner, other.text()) =>
        {
            format!(
                "each `{}` now runs another `{owner}.{}` than it did",
                site.text(),
                other.text()
            )
        }
        Some(old) if site.kind() == Kind::Class => format!(
            "each `{}` now runs `{owner}.{}` where it ran `{}.{called}`",
            site.text(),
            other.text(),
            old.class().name()
        ),
        Some(old) if old.member.inner_class().is_some() => {
            format!(
                "a call of `{called}` no longer runs its override inside `{}`",
                old.class().name()
            )
        }
        Some(old) => format!(
            "a call of `{called}` no longer runs the body that was `{}.{}`",
            old.class().name(),
            old.text()
        ),
        None => {
            format!("`{}` and `{owner}.{}` now override one another", site.text(), other.text())
        }
    };
    // An override that was deleted, and went nowhere, was deleted on purpose.
    let is_carried =
        old.is_none_or(|old| inquiry.case.versions.counterpart(Side::Before, old.member).is_some());
    let is_inlined =
        difference.witness.before.is_some_and(|it| inquiry.case.versions.is_extracted(it.member));
    // Under another name it would no longer implement its interface.
    let is_needed = old.is_some()
        && site.text() != other.text()
        && site.kind() != Kind::Class
        && !inquiry.resolver(Side::After).overridden(site.member).is_empty();
    let is_out_of_reach = old.is_some()
        && site.kind() != Kind::Class
        && !inquiry.resolver(Side::After).is_declared_below(site.member, other.class())
        && !inquiry.resolver(Side::After).is_subclass(other.class(), site.class());
    let fixes = if is_inlined || is_needed || is_out_of_reach {
        Vec::new()
    } else {
        fixes(inquiry, site, old, other)
    };
    // Where hierarchies are reworked among other things, classes get other bodies on purpose.
    let is_reworked = site.kind() == Kind::Class && !is_mostly_refactoring(inquiry.case);
    let severity =
        if is_reworked && !inquiry.is_strict { Severity::Note } else { Severity::Warning };
    let slip = Slip::new(site, old, severity, message).fixed_by(fixes);
    let is_slip = match (old, site.kind()) {
        (None, _) => {
            let is_meant = |[one, above]: [Site<'a>; 2]| {
                is_made_an_override(inquiry, one) || follows_caller(inquiry, one, above)
            };
            ![[site, other], [other, site]].into_iter().any(is_meant)
                && [site, other].into_iter().any(|it| had_its_name(inquiry, it))
        }
        (Some(_), Kind::Class) => {
            let called = difference.witness.before.map(|it| it.member);
            let called = called.and_then(|it| inquiry.case.versions.counterpart(Side::Before, it));
            let is_rededicated = called.is_some_and(|now| overrides_another(inquiry, now));
            !is_added_override(inquiry, other)
                && !is_made_an_override(inquiry, other)
                && !is_rededicated
                && !other.node.has(Flags::STATIC)
        }
        (Some(old), _) if is_inlined => {
            old.text() == site.text() && !is_made_an_override(inquiry, site)
        }
        (Some(old), _) => {
            is_stranded(inquiry, old, site)
                && !is_run_by_annotation(site)
                && !is_set_free(old, site, other)
        }
    };
    (is_carried && is_slip && !old.is_some_and(only_calls_super)).then_some(slip)
}

/// Whether an override did nothing but hand its parameters to what it overrode.
fn only_calls_super(method: Site<'_>) -> bool {
    let statement = only(method.node.child(Role::Body).into_iter().flat_map(Node::children));
    statement.and_then(|it| it.child(Role::Value)).is_some_and(|call| {
        call.text() == method.text()
            && call.child(Role::Receiver).is_some_and(|it| it.kind() == Kind::Super)
            && call
                .children_in(Role::Argument)
                .map(Node::binding)
                .eq(method.member.parameters().map(Some))
    })
}

/// Whether a method calls the one that it overrides, or got its mark as an override, or its
/// signature as one, just now.
fn is_made_an_override<'a>(inquiry: &Inquiry<'_, 'a>, method: Site<'a>) -> bool {
    let head = |member: Member<'a>| {
        let types: Vec<_> = member.parameter_types().collect();
        (member.name(), types, member.has(Flags::OVERRIDES))
    };
    let old = inquiry.case.versions.counterpart(Side::After, method.member);
    let calls_super = |call: Site<'a>| {
        call.text() == method.text()
            && call.child(Role::Receiver).is_some_and(|receiver| receiver.kind() == Kind::Super)
    };
    method.subtree().any(calls_super)
        || old.is_some_and(|old| {
            let was_override = !inquiry.resolver(Side::Before).overridden(old).is_empty()
                && old.name() == method.text();
            (method.node.has(Flags::OVERRIDES) || was_override) && head(old) != head(method.member)
        })
}

/// Whether a method was there under its name before. Two that get one name at once do so by design.
fn had_its_name<'a>(inquiry: &Inquiry<'_, 'a>, method: Site<'a>) -> bool {
    let old = inquiry.case.versions.counterpart(Side::After, method.member);
    old.is_some_and(|old| old.name() == method.text())
}

/// Whether an override got a signature of its own and had its mark taken off, as no slip does.
fn is_set_free<'a>(old: Site<'a>, now: Site<'a>, above: Site<'a>) -> bool {
    let signature = |it: Site<'a>| (it.text(), it.member.parameter_types().collect::<Vec<_>>());
    old.node.has(Flags::OVERRIDES)
        && !now.node.has(Flags::OVERRIDES)
        && [old, above].into_iter().all(|it| signature(it) != signature(now))
}

/// Whether a method used to override one that now calls `above`.
fn follows_caller<'a>(inquiry: &Inquiry<'_, 'a>, method: Site<'a>, above: Site<'a>) -> bool {
    let versions = inquiry.case.versions;
    let old = versions.counterpart(Side::After, method.member);
    let overridden = old.into_iter().flat_map(|old| inquiry.resolver(Side::Before).overridden(old));
    let calls_it = |call: Site<'a>| {
        call.text() == above.text()
            && inquiry.resolver(Side::After).resolve(call).target.member() == Some(above.member)
    };
    overridden
        .filter_map(|old| versions.counterpart(Side::Before, old))
        .any(|now| Site::of(now).subtree().filter(|it| it.kind() == Kind::Call).any(calls_it))
}

/// Whether a renamed override took a name that its supertypes had all along.
fn overrides_another<'a>(inquiry: &Inquiry<'_, 'a>, method: Member<'a>) -> bool {
    let old_name = |now| inquiry.case.versions.counterpart(Side::After, now).map(Member::name);
    let above = inquiry.resolver(Side::After).overridden(method);
    method.has(Flags::OVERRIDES)
        && old_name(method) != Some(method.name())
        && above.into_iter().any(|above| old_name(above) == Some(method.name()))
}

/// Whether the body that now runs is new, and says that it is meant to replace the old one, or
/// hands the call on to a namesake.
fn is_added_override<'a>(inquiry: &Inquiry<'_, 'a>, runs: Site<'a>) -> bool {
    let olds = inquiry.case.versions.matching.member_counterparts(Side::After, runs.member);
    let hands_on = |call: Site<'a>| call.kind() == Kind::Call && call.text() == runs.text();
    olds.is_empty() && (runs.node.has(Flags::OVERRIDES) || runs.subtree().any(hands_on))
}

/// Whether a framework finds the method by an annotation, whatever its name.
fn is_run_by_annotation(method: Site<'_>) -> bool {
    let mut annotations = method.children_in(Role::Annotation);
    method.child(Role::Parameter).is_none()
        && method.node.type_text().is_none_or(|result| result == method.file().profile().void_type)
        && annotations
            .any(|annotation| !lists(method.library().inert_annotations, annotation.text()))
}

/// Whether a former override now replaces no body, and did not simply leave the hierarchy or give
/// way to a new implementation.
fn is_stranded<'a>(inquiry: &Inquiry<'_, 'a>, old: Site<'a>, now: Site<'a>) -> bool {
    let (versions, resolver) = (inquiry.case.versions, inquiry.resolver(Side::After));
    let may_override = now.node.has(Flags::OVERRIDES)
        && (lists(now.library().universal_methods, now.text())
            || !resolver.foreign_supertypes(now.class()).is_empty());
    let above = inquiry.resolver(Side::Before).overridden(old.member);
    // An override that became one method with what it overrode has nothing left to override.
    let went_along = above.iter().any(|above| {
        let new = versions.counterpart(Side::Before, *above);
        new.is_some_and(|new| new.class == now.class() && new != now.member)
    });
    let still_inherits = |above: &Member<'a>| {
        let Some(new) = versions.counterpart(Side::Before, *above) else { return false };
        // A body that left the hierarchy took its calls along.
        let left = versions.matching.class_counterpart(Side::Before, above.class).filter(|_| {
            new.body().is_some() && resolver.usages(new).is_some_and(|calls| !calls.is_empty())
        });
        left.into_iter().chain([new.class]).any(|it| resolver.is_declared_below(now.member, it))
    };
    let stayed = versions.same_class(Pair::new(old.class(), now.class()))
        && !now.node.is_private()
        && above.iter().any(still_inherits);
    let heirs: Vec<_> =
        above.iter().filter_map(|it| versions.counterpart(Side::Before, *it)).collect();
    let is_relieved = now.class().members_named(old.text()).any(|it| {
        let stands_in = || resolver.overridden(it).iter().any(|above| heirs.contains(above));
        it != now.member
            && versions.counterpart(Side::After, it).is_none()
            && (it.has(Flags::BEHIND_INTERFACE) || stands_in())
    });
    let left = resolver.overridden(now.member);
    let is_of_interface = |it: &Member<'a>| it.class.flavor() == Flavor::Interface;
    // An interface keeps it compiling, and says nothing of the inherited body that it replaced.
    let only_implements = left.iter().all(is_of_interface)
        && heirs
            .iter()
            .any(|it| !is_of_interface(it) && it.name() != now.text() && it.body().is_some());
    (left.is_empty() || only_implements) && !may_override && !is_relieved && (stayed || went_along)
}

/// Whether a method narrows none above it, and only its own class calls it.
fn may_be_private<'a>(inquiry: &Inquiry<'_, 'a>, method: Member<'a>) -> bool {
    let resolver = inquiry.resolver(Side::After);
    let is_own = |call: &Site<'a>| {
        call.class() == method.class
            && call.child(Role::Receiver).is_none_or(|receiver| receiver.kind() == Kind::This)
    };
    method.class.flavor() != Flavor::Interface
        && !method.node.has_modifier(method.file().profile().library.spelling.overridable)
        && resolver.overridden(method).is_empty()
        && resolver.usages(method).is_some_and(|calls| calls.iter().all(is_own))
}

fn fixes<'a>(
    inquiry: &Inquiry<'_, 'a>,
    site: Site<'a>,
    old: Option<Site<'a>>,
    other: Site<'a>,
) -> Vec<Fix> {
    let spelling = &site.library().spelling;
    if site.kind() == Kind::Class {
        let last = site.class().members().last().map(Site::of);
        let in_class = old.filter(|old| old.class().flavor() != Flavor::Interface);
        let copy = in_class.zip(last).map(|(old, last)| {
            insert(last, last.span().end, format!("\n\n{}{}", indentation(last), old.source()))
        });
        return copy
            .map(|copy| fix(format!("Give `{}` the method too", site.text()), [copy]))
            .into_iter()
            .collect();
    }
    let above = inquiry
        .resolver(Side::After)
        .shadowed(site.member)
        .first()
        .map_or(other, |above| Site::of(*above));
    let mark = |member: Site<'a>, keyword: &str, flag: Flags| {
        let at = member
            .child(Role::Type)
            .filter(|_| !spelling.type_follows)
            .unwrap_or(member)
            .span()
            .start;
        (!member.node.has(flag) && !keyword.is_empty())
            .then(|| insert(member, at, format!("{keyword} ")))
    };
    let reexposed = |visibility: &str| {
        let keyword = site.child(Role::Visibility)?;
        let gap = if keyword.span().is_empty() { " " } else { "" };
        Some(replace(keyword, format!("{visibility}{gap}")))
    };
    let Some(old) = old else {
        let hidden = reexposed("private").filter(|_| may_be_private(inquiry, site.member));
        return Vec::from_iter(
            hidden.map(|edit| fix(format!("Make `{}` private", site.text()), [edit])),
        );
    };
    let title = format!("Override `{}.{}` again", above.class().name(), above.text());
    let rename = (site.text() != above.text()).then(|| replace_name(site, above.text()));
    if above.class().flavor() == Flavor::Interface && !old.node.has(Flags::OVERRIDES) {
        let lost = old.node.visibility().filter(|&it| site.node.visibility() != Some(it));
        return vec![fix(title, lost.and_then(reexposed).into_iter().chain(rename))];
    }
    let marks = [
        mark(above, spelling.overridable, Flags::OVERRIDABLE),
        mark(site, spelling.overrides, Flags::OVERRIDES),
    ];
    let unhidden = without_modifiers(site, spelling.hiding);
    vec![fix(title, unhidden.chain(marks.into_iter().flatten()).chain(rename))]
}
