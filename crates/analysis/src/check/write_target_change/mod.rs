//! `write-target-change`: a write reaches other storage than before.

mod iterated;
mod lost_alias;
mod struct_copy;

use unfactor_flow::{assigned_variable, written_operand};
use unfactor_ir::{Flags, Flavor, Kind, Member, Node, Role, Side, Traits, only};
use unfactor_resolve::{Site, bind_arguments};

use crate::Rule;
use crate::check::fixes::{declared_type, fix, indentation, insert, insert_before, spell};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub const RULE: Rule = Rule {
    name: "write-target-change",
    summary: "A write reaches other storage than before.",
    page: "\
An inlined method now changes its caller's variable in place of its own parameter, a write goes
to a copy, or a result is no longer assigned. The variable of a for-each loop is a copy, and so are a
parameter that lost its `ref` and a struct from a method, property, list or read-only field.

```csharp
// before
particles[i].Speed -= 1;
// after
Particle particle = particles[i]; // a copy of the struct
particle.Speed -= 1;
```

Add a temporary, restore the assignment, or write to the original. The rule also finds a removal
that went through an iterator, and now changes the collection under a for-each loop.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    struct_copy::check(inquiry).or_else(|| redirected(inquiry))
}

fn redirected<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    overwritten(inquiry)
        .or_else(|| to_copy(inquiry))
        .or_else(|| dropped(inquiry))
        .or_else(|| lost_alias::check(inquiry))
        .or_else(|| iterated::check(inquiry))
}

fn writes<'a>(root: Site<'a>, name: &'a str) -> impl Iterator<Item = Site<'a>> {
    root.subtree().filter(move |site| {
        assigned_variable(site.node).is_some_and(|variable| variable.text() == name)
    })
}

/// The inlined method assigned its parameter, and the caller's variable now takes its place.
fn overwritten<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let host = inquiry.host(Side::After);
    inquiry.calls_of_inlined(Side::Before).into_iter().find_map(|(call, method)| {
        bind_arguments(call.node, method)?.into_iter().find_map(|slot| {
            let old = writes(Site::of(method), slot.parameter.text())
                .next()
                .filter(|_| !slot.parameter.has(Flags::BY_REFERENCE))?;
            let name = slot.values.first()?.binding()?.text();
            let site = writes(host, name).nth(writes(inquiry.host(Side::Before), name).count())?;
            let restore = || {
                let variable = site.at(site.node.binding()?);
                let block = variable.node.scope();
                let outermost = |write: Site<'a>| {
                    write.ancestors().find(|s| {
                        s.node.role() == Role::Statement
                            && s.node
                                .parent()
                                .is_some_and(|p| p == block || p.parent() == Some(block))
                    })
                };
                let (first, last) = (outermost(site)?, outermost(writes(host, name).last()?)?);
                let (saved, spelling) = (format!("{name}Before"), &site.library().spelling);
                let save = spell(
                    spelling.local,
                    &saved,
                    &declared_type(inquiry, Side::After, variable)?,
                    name,
                );
                let restore =
                    format!("\n{}{name} = {saved}{}", indentation(last), spelling.terminator);
                Some(fix(
                    format!("Save `{name}` and restore it"),
                    [insert_before(first, &save), insert(last, last.span().end, restore)],
                ))
            };
            let message = format!(
                "this changed a parameter of `{}`, and now changes the caller's `{name}`",
                method.name()
            );
            Some(Slip::new(site, Some(old), inquiry.severity(), message).fixed_by(restore()))
        })
    })
}

/// A write into a struct that was copied, or into an object that nothing keeps.
fn to_copy<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let resolver = inquiry.resolver(Side::After);
    let copies = |site: Site<'a>| {
        matches!(site.kind(), Kind::Call | Kind::New)
            && resolver.likely_traits(site).is_some_and(|traits| traits.contains(Traits::FRESH))
            || site.makes_copy() && resolver.resolve(site).target.members().is_empty()
    };
    // All that a getter does may be to make the copy.
    let result = |site: Site<'a>| {
        let callee = resolver.resolve(site).target.member()?;
        let getter = Site::of(callee.computing_getter().unwrap_or(callee));
        let value = only(getter.child(Role::Body)?.children())?.child(Role::Value);
        value.filter(|_| getter.kind() == Kind::Method && site.child(Role::Argument).is_none())
    };
    let is_fresh = |site: Site<'a>| {
        site.kind() == Kind::Call && copies(site) || result(site).is_some_and(copies)
    };
    inquiry.code(Side::After).find_map(|write| {
        let mutates = resolver
            .library_call(write)
            .is_some_and(|calls| calls.traits.contains(Traits::MUTATES))
            && write.parent()?.kind() == Kind::Evaluate;
        let owner = if mutates { write } else { write.at(written_operand(write.node)?) }
            .child(Role::Receiver)?;
        let variable = owner
            .node
            .binding()
            .map(|variable| owner.at(variable))
            .filter(|v| !v.node.has(Flags::BY_REFERENCE));
        let value = variable.and_then(|variable| variable.child(Role::Value));
        let is_struct = variable
            .and_then(|v| resolver.type_of(v)?.class)
            .is_some_and(|class| class.flavor() == Flavor::Struct);
        let target =
            |write: Site<'a>| written_operand(write.node).unwrap_or(write.node).content_hash();
        let had_it = |old: Site<'a>| old.kind() == write.kind() && target(old) == target(write);
        let is_new = match variable {
            // Only the parameter of an extracted method is a copy that was not made before.
            Some(it) if it.kind() == Kind::Parameter => {
                !inquiry.host(Side::After).node.contains(it.node)
            }
            _ if result(owner)
                .is_some_and(|it| inquiry.comparison.inlined.after.contains(&it.member)) =>
            {
                true
            }
            _ => !inquiry.host(Side::Before).subtree().any(had_it),
        };
        // The parameter of an inlined method was a copy too.
        let was_copy = |old: Site<'a>| {
            let owner =
                written_operand(old.node).and_then(|it| it.child(Role::Receiver)?.binding());
            is_struct && had_it(old) && owner.is_some_and(|it| !it.has(Flags::BY_REFERENCE))
        };
        let inlined = inquiry.comparison.inlined.before.iter();
        let is_lost = is_new
            && !variable.is_some_and(|it| is_passed_on(inquiry, it, write.node))
            && !inlined.flat_map(|it| Site::of(*it).subtree()).any(was_copy);
        let is_copy = is_fresh(owner)
            || is_struct
                && value.is_none_or(|value| value.text() != "ref" && value.kind() != Kind::New);
        let keyword = format!("{} ", write.library().spelling.by_reference);
        let reference = variable.and_then(Site::parent).zip(value).map(|(declaration, value)| {
            fix(
                format!("Make `{}` a reference", owner.text()),
                [declaration, value].map(|site| insert(site, site.span().start, &*keyword)),
            )
        });
        let message = format!("{} writes to a copy, so the write is lost", quote(write));
        (is_copy && is_lost)
            .then(|| Slip::new(write, None, inquiry.severity(), message).fixed_by(reference))
    })
}

/// Whether a local is stored or returned after a write to it, or a parameter is handed back.
fn is_passed_on<'a>(inquiry: &Inquiry<'_, 'a>, variable: Site<'a>, write: Node<'a>) -> bool {
    let is_local = variable.kind() == Kind::Local;
    let is_given = |name: Node<'a>| {
        name.parent().is_some_and(|user| match user.kind() {
            Kind::Assign => is_local && name.role() == Role::Right,
            kind => kind == Kind::Return,
        })
    };
    let is_dropped = |(call, method): &(Site<'a>, Member<'a>)| {
        method.node.contains(variable.node)
            && call.parent().is_some_and(|it| it.kind() == Kind::Evaluate)
    };
    variable.node.uses().any(|it| it.id() > write.id() && is_given(it))
        && (is_local || !inquiry.calls_of_inlined(Side::After).iter().any(is_dropped))
}

/// The inlined method's result was assigned to a variable that nothing assigns now.
fn dropped<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let host = inquiry.host(Side::After);
    inquiry.calls_of_inlined(Side::Before).into_iter().find_map(|(call, method)| {
        let assignment = call.parent()?;
        let name = written_operand(assignment.node)?.binding()?.text();
        let is_lost = writes(host, name).count() < writes(inquiry.host(Side::Before), name).count();
        let site = host
            .subtree()
            .filter(|site| site.kind() == Kind::Name && site.text() == name)
            .last()
            .filter(|_| is_lost)?;
        let is_inlined = |local: &Site<'a>| {
            local.kind() == Kind::Local
                && inquiry.host(Side::Before).subtree().all(|old| old.text() != local.text())
        };
        let assign = |local: Site<'a>| {
            let statement =
                format!("{name} = {}{}", local.text(), site.library().spelling.terminator);
            Some(fix(
                format!("Assign `{}` to `{name}`", local.text()),
                [insert_before(site.statement()?, &statement)],
            ))
        };
        let message =
            format!("`{name}` took the result of `{}`, and is no longer assigned", method.name());
        Some(
            Slip::new(site, Some(assignment), inquiry.severity(), message)
                .fixed_by(host.subtree().filter(is_inlined).filter_map(assign)),
        )
    })
}
