//! `missing-parameter`: an extracted method is not given a variable that its code read.

use unfactor_flow::{Difference, is_assigned};
use unfactor_ir::{Flags, Kind, Role, Side};
use unfactor_resolve::{Site, Target, bind_arguments};

use super::code::is_stored;
use super::fixes::{append, declared_type, fix, spell};
use super::inquiry::{Inquiry, Slip};
use crate::{Rule, Severity};

pub const RULE: Rule = Rule {
    name: "missing-parameter",
    summary: "An extracted method is not given a variable that its code read.",
    page: "\
The extracted code read a local or parameter that is not passed. The name is now unresolved,
or silently means a field of the same name.

```java
// before
double rate = express ? 2 : this.rate;
return kilos * rate;
// after
double rate = express ? 2 : this.rate;
return charge(kilos); // kilos * rate, the field
```

Add the parameter and its argument.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let calls = inquiry.calls_of_inlined(Side::After);
    let is_free = |name: &Site<'a>| name.kind() == Kind::Name && name.node.binding().is_none();
    let code = |difference: &Difference<'a>, side: Side| {
        [difference.uses[side], difference.sites[side]]
            .into_iter()
            .flatten()
            .flat_map(Site::subtree)
    };
    let mut suspects = inquiry.certain().flat_map(|difference| {
        code(difference, Side::After).filter(is_free).map(move |name| (difference, name))
    });
    suspects.find_map(|(difference, name)| {
        let method = calls
            .iter()
            .map(|(_, method)| *method)
            .find(|method| method.node.contains(name.node))?;
        let is_variable = |old: &Site<'a>| {
            old.text() == name.text()
                && (old.node.binding().is_some()
                    || component(inquiry, Side::Before, *old).is_some())
        };
        let old = inquiry.host(Side::Before).subtree().find(is_variable)?;
        let can_be_passed = |variable: &Site<'a>| {
            variable.kind().is_variable()
                && variable.text() == name.text()
                && calls.iter().any(|(call, _)| {
                    variable.node.scope().contains(call.node)
                        && variable.node.ids().end <= call.node.id()
                })
        };
        let variable = inquiry.host(Side::After).subtree().find(can_be_passed);
        let variable = variable.or_else(|| component(inquiry, Side::After, name))?;
        let target = inquiry.resolver(Side::After).resolve(name).target;
        // A value of several branches differs in one of those, and not at its name.
        let is_named = |old: Site<'a>| old.text() == name.text();
        let is_held =
            |old: Site<'a>| old.ancestors().any(|it| it.kind().is_variable() && is_named(it));
        let was_read = code(difference, Side::Before).any(is_named)
            || difference.sites.before.is_some_and(is_held);
        // A field that is new was made to hold the variable, and new code may mean any field.
        if target.member().is_some_and(|field| {
            !was_read
                || inquiry.case.versions.counterpart(Side::After, field).is_none()
                || field.class != variable.class() && method.class != variable.class()
        }) {
            return None;
        }
        let mut own_calls = calls
            .iter()
            .map(|(call, _)| call.node)
            .filter(|call| variable.member.node.contains(*call));
        let is_copy = variable.child(Role::Value).is_some_and(|value| {
            target.member().is_some()
                && !variable.node.uses().any(is_assigned)
                && inquiry.resolver(Side::After).resolve(value).target == target
        });
        let fills_field = |earlier: Site<'a>| {
            is_assigned(earlier.node)
                && earlier.kind() == Kind::Select
                && earlier.text() == name.text()
        };
        if is_copy
            || Site::of(method).subtree().take_while(|it| *it != name).any(fills_field)
            || is_given_field(inquiry, variable, &target)
            || own_calls.any(|call| is_stored(variable.node, call))
        {
            return None;
        }
        let message = match target {
            Target::Member(_) => format!(
                "`{0}` is not passed to `{1}`, which now reads the field `{0}`",
                name.text(),
                method.name()
            ),
            _ => format!("`{}` is not passed to `{}`", name.text(), method.name()),
        };
        let add = || {
            let declared = spell(
                name.library().spelling.parameter,
                name.text(),
                &declared_type(inquiry, Side::After, variable)?,
                "",
            );
            let uses = inquiry.resolver(Side::After).usages(method)?;
            let arguments = uses.into_iter().map(|call| append(call, Role::Argument, name.text()));
            let edits: Option<Vec<_>> =
                arguments.chain([append(Site::of(method), Role::Parameter, &declared)]).collect();
            Some(fix(format!("Pass `{}` to `{}`", name.text(), method.name()), edits?))
        };
        Some(Slip::new(name, Some(old), Severity::Error, message).fixed_by(add()))
    })
}

/// The parameter of a name that the host has without declaring it, as a compact constructor does.
fn component<'a>(inquiry: &Inquiry<'_, 'a>, side: Side, name: Site<'a>) -> Option<Site<'a>> {
    let host = Some(inquiry.host(side)).filter(|it| it.node.has(Flags::COMPACT))?;
    let constructors = inquiry.resolver(side).constructors(host.class());
    let primary = constructors.into_iter().find(|it| it.has(Flags::PRIMARY))?;
    let parameter = primary.parameters().find(|it| it.text() == name.text())?;
    Some(Site::new(primary, parameter)).filter(|_| name.kind() == Kind::Name)
}

/// Whether a variable is a parameter of a private method, and each call passes the field for it.
fn is_given_field<'a>(inquiry: &Inquiry<'_, 'a>, variable: Site<'a>, field: &Target<'a>) -> bool {
    let (method, resolver) = (variable.member, inquiry.resolver(Side::After));
    let passes_field = |call: &Site<'a>| {
        let bound = bind_arguments(call.node, method).unwrap_or_default();
        let slot = bound.iter().find(|slot| slot.parameter == variable.node);
        let value = slot.and_then(|slot| slot.values.first());
        value.is_some_and(|&value| resolver.resolve(call.at(value)).target == *field)
    };
    field.member().is_some()
        && method.node.is_private()
        && !variable.node.uses().any(is_assigned)
        && resolver
            .usages(method)
            .is_some_and(|all| !all.is_empty() && all.iter().all(passes_field))
}
