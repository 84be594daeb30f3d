//! `overload-switch`: a call resolves to another overload than before.

use unfactor_flow::Cause;
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::{Site, Target, Type, extended_type};

use super::fixes::{cast, fix, replace_name};
use super::inquiry::{Inquiry, Slip};
use crate::Rule;
use crate::verdict::quote;

pub const RULE: Rule = Rule {
    name: "overload-switch",
    summary: "A call resolves to another overload than before.",
    page: "\
An argument's type changed, a method got the name of another, or a call missed its
method's rename or took that of an overload, and the compiler now picks another overload.

```java
// before
Integer seat = 3;
free.remove(seat); // the element
// after
int seat = 3;
free.remove(seat); // the index
```

Cast the argument, so that it selects the old target, or call that by the name that it now has.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().find_map(|difference| {
        let calls = difference
            .sites
            .transpose()
            .filter(|calls| calls.both(|call| matches!(call.kind(), Kind::Call | Kind::New)))?;
        let found = Pair::from_fn(|side| inquiry.resolver(side).resolve(calls[side]).target);
        let old = found.before.member().or_else(|| inner_method(calls.before, &found.before));
        let targets = Pair::new(old, found.after.member());
        let meant =
            targets.before.and_then(|old| inquiry.case.versions.counterpart(Side::Before, old));
        let is_taken_along = inquiry.case.versions.renamed_namesake(calls).is_some()
            && targets.transpose().is_some_and(|it| were_overloads(inquiry, it));
        let renamed =
            meant.filter(|meant| is_taken_along || is_left_behind(inquiry, calls, targets, *meant));
        let is_sibling = renamed.is_some()
            || meant
                .zip(targets.after)
                .is_some_and(|(meant, now)| are_overloads(inquiry, Side::After, [meant, now]));
        let is_unedited = calls.same(|call| call.node.content_hash());
        let is_switch = match difference.cause {
            Cause::Binding => is_sibling,
            Cause::Arguments | Cause::Value => is_sibling && is_unedited,
            cause => cause == Cause::Overload,
        };
        let lies_within = |side: Side, site: Option<Site<'a>>| {
            site.is_some_and(|site| site != calls[side] && calls[side].node.contains(site.node))
        };
        // A static method and its overload that is none take their operands in other places.
        let changes_staticness =
            targets.transpose().is_some_and(|it| !it.same(|it| it.has(Flags::STATIC)));
        let is_untouched = changes_staticness && is_unedited
            || inquiry.certain().all(|other| match other.cause {
                Cause::Value => !lies_within(Side::After, other.uses.after),
                Cause::Operation => !lies_within(Side::Before, other.sites.before),
                _ => true,
            });
        // A call that was given a new name, with arguments that only the other overload takes.
        let is_redirected = !calls.same(Site::text)
            && meant.is_some_and(|it| !it.accepts(calls.after.children_in(Role::Argument).count()));
        if !is_switch
            || is_redirected
            || !is_untouched
            || !calls.same(|call| call.children_in(Role::Argument).count())
        {
            return None;
        }
        let expected: Vec<_> = match targets.before {
            Some(old) => Site::of(old).children_in(Role::Parameter).collect(),
            None => calls.before.children_in(Role::Argument).collect(),
        };
        let casts = calls.after.children_in(Role::Argument).zip(expected);
        let casts = casts.filter(|(_, old)| !old.node.has(Flags::VARIADIC)).filter_map(
            |(argument, old)| Some(cast(argument, &inquiry.resolver(Side::Before).type_of(old)?)),
        );
        let is_offered = |now: Member<'a>| {
            is_added(inquiry, now)
                || meant
                    .is_some_and(|meant| [meant, now].iter().all(|it| is_resigned(inquiry, *it)))
                || meant.and_then(|meant| inquiry.forwarding(Side::After, meant, now)).is_some()
        };
        let severity = inquiry.severity_unless(
            has_new_cast(calls)
                || is_given_new_object(inquiry, calls.after)
                || targets.after.is_some_and(is_offered)
                || migrates(inquiry, calls),
        );
        let callee = match (calls.after.kind(), calls.after.text()) {
            (Kind::New, _) | (_, "this" | "super") => "another constructor".to_owned(),
            _ if is_taken_along => {
                format!("what was another overload of `{}`", calls.before.text())
            }
            (_, name) => format!("another overload of `{name}`"),
        };
        let message = format!("{} now calls {callee}", quote(calls.after));
        let rename = renamed.map(|meant| {
            let edit = replace_name(calls.after, meant.name());
            fix(format!("Call `{}`", meant.name()), [edit])
        });
        let slip = Slip::new(calls.after, Some(calls.before), severity, message);
        Some(slip.fixed_by(rename.into_iter().chain(casts)))
    })
}

/// The method of an anonymous or local class that a call runs.
fn inner_method<'a>(call: Site<'a>, target: &Target<'a>) -> Option<Member<'a>> {
    let Target::Variable(own) = target else { return None };
    Some(call.member.at(*own)).filter(|it| it.inner_class().is_some())
}

/// Whether a call kept the old name of the method that it meant, and so reaches one that was its
/// overload.
fn is_left_behind<'a>(
    inquiry: &Inquiry<'_, 'a>,
    calls: Pair<Site<'a>>,
    targets: Pair<Option<Member<'a>>>,
    meant: Member<'a>,
) -> bool {
    // Another language may know it by its old name.
    meant.kind() == Kind::Method
        && meant.file().profile().is(calls.after.file().profile())
        && calls.both(|call| call.text() != meant.name())
        && calls.same(|call| call.node.content_hash())
        && targets.transpose().is_some_and(|it| were_overloads(inquiry, it))
}

/// Whether the new target of a call was an overload of the old one, with the parameters that it has.
fn were_overloads<'a>(inquiry: &Inquiry<'_, 'a>, targets: Pair<Member<'a>>) -> bool {
    inquiry.case.versions.counterpart(Side::After, targets.after).is_some_and(|other| {
        other.input_types().eq(targets.after.input_types())
            && are_overloads(inquiry, Side::Before, [targets.before, other])
    })
}

/// Whether one call could mean either. Namesakes in unrelated classes are not overloads, and nor
/// are those with the same parameters.
fn are_overloads<'a>(inquiry: &Inquiry<'_, 'a>, side: Side, [one, other]: [Member<'a>; 2]) -> bool {
    let is_extension = |member: Member<'a>| extended_type(member).is_some();
    one.name() == other.name()
        && !one.input_types().eq(other.input_types())
        && (inquiry.resolver(side).are_kin(one.class, other.class)
            || one.inner_class().is_some()
            || is_extension(one)
            || is_extension(other))
}

/// Whether an argument is cast to a type that it was not, which is how an overload is chosen.
fn has_new_cast(calls: Pair<Site<'_>>) -> bool {
    let arguments = calls.map(|call| call.node.children_in(Role::Argument));
    let mut pairs = arguments.before.zip(arguments.after);
    pairs.any(|(old, new)| new.kind() == Kind::Cast && old.type_text() != new.type_text())
}

/// Whether an argument is a local that holds an object which only the after version makes.
fn is_given_new_object<'a>(inquiry: &Inquiry<'_, 'a>, call: Site<'a>) -> bool {
    let locals = call.node.children_in(Role::Argument).filter_map(Node::binding);
    let values: Vec<_> = locals.filter_map(|it| it.child(Role::Value)).collect();
    let added = inquiry.caused_by(Cause::Operation).filter(|it| it.sites.before.is_none());
    added
        .filter_map(|it| it.sites.after)
        .any(|it| it.kind() == Kind::New && values.contains(&it.node))
}

/// Whether arguments went over to classes that have nothing to do with their old ones, so that
/// only an overload for those lets the call compile.
fn migrates<'a>(inquiry: &Inquiry<'_, 'a>, calls: Pair<Site<'a>>) -> bool {
    let types = Pair::from_fn(|side| {
        calls[side].children_in(Role::Argument).map(move |it| inquiry.resolver(side).type_of(it))
    });
    let known = types.before.zip(types.after).filter_map(|(old, new)| old.zip(new));
    let mut changed = known.filter(|(old, new)| old.name != new.name).peekable();
    let is_common = |it: &Type<'a>| {
        it.is_immutable() || it.is("[]") || calls.after.library().knows_class(&it.name)
    };
    let descends = |side: Side, heir: &Type<'a>, parent: &Type<'a>| {
        let resolver = inquiry.resolver(side);
        parent.is("Object")
            || heir.class.is_some_and(|class| {
                resolver.lineage(class).iter().any(|it| it.name() == parent.name)
                    || resolver.foreign_supertypes(class).iter().any(|it| it.name == parent.name)
            })
    };
    changed.peek().is_some()
        && changed.all(|(old, new)| {
            !is_common(&old)
                && !is_common(&new)
                && !descends(Side::Before, &old, &new)
                && !descends(Side::After, &new, &old)
        })
}

/// Whether an overload was written anew, which is done in order that calls should reach it.
fn is_added<'a>(inquiry: &Inquiry<'_, 'a>, overload: Member<'a>) -> bool {
    let versions = inquiry.case.versions;
    versions.counterpart(Side::After, overload).is_none() && !versions.is_extracted(overload)
}

/// Whether an overload takes other types than it did.
fn is_resigned<'a>(inquiry: &Inquiry<'_, 'a>, overload: Member<'a>) -> bool {
    let old = inquiry.case.versions.counterpart(Side::After, overload);
    old.is_some_and(|old| !old.input_types().eq(overload.input_types()))
}
