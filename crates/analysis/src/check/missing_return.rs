//! `missing-return`: a value that extracted code assigned does not come back.

use unfactor_flow::{assigned_variable, written_operand};
use unfactor_ir::{Flags, Kind, Member, Node, Role, Side};
use unfactor_resolve::{Site, bind_arguments};

use super::fixes::{declared_type, fix, insert, replace, returning, returns_nothing};
use super::inquiry::{Inquiry, Slip};
use crate::Rule;
use crate::finding::Fix;

pub const RULE: Rule = Rule {
    name: "missing-return",
    summary: "A value that extracted code assigned does not come back.",
    page: "\
The extracted code assigned a variable that is read later. The new method changes its own copy,
and does not return it, or the caller drops the result.

```java
// before
balance += interest;
print(balance);
// after
addInterest(balance);
print(balance);
```

Return the value and assign it, or pass it with `ref` or `out` in C#.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    let calls = inquiry.calls_of_inlined(Side::After).into_iter();
    // A method that calls itself always had a copy of each variable for each call.
    calls.filter(|(call, method)| call.member != *method).find_map(|(call, method)| {
        let (variable, copy) = lost(inquiry, call, method)?;
        let message = format!(
            "`{}` assigns its own `{}`, so `{}` here keeps its old value",
            method.name(),
            copy.text(),
            variable.text()
        );
        let old = inquiry
            .host(Side::Before)
            .subtree()
            .find(|old| assigned_variable(old.node).is_some_and(|v| v.text() == variable.text()))?;
        Some(Slip::new(call, Some(old), inquiry.severity(), message).fixed_by(fixes(
            inquiry,
            call,
            Site::new(method, copy),
            call.at(variable),
        )))
    })
}

/// A variable of the caller that is read after the call, with the method's copy of it.
fn lost<'a>(
    inquiry: &Inquiry<'_, 'a>,
    call: Site<'a>,
    method: Member<'a>,
) -> Option<(Node<'a>, Node<'a>)> {
    let bound = bind_arguments(call.node, method)?;
    let target = call.node.parent().and_then(|holder| match holder.kind() {
        Kind::Local | Kind::Declare => Some(holder),
        _ => written_operand(holder),
    });
    let receives = |variable: Node<'a>| {
        let mut parts = target.into_iter().flat_map(|it| it.subtree_without(|it| it == call.node));
        parts.any(|it| it == variable || assigned_variable(it) == Some(variable))
    };
    let is_read_later = |variable: Node<'a>| {
        // A variable that is declared in the body of a loop starts anew with each round.
        let outlives = |outer: &Node<'a>| {
            outer.kind().is_loop()
                && !outer.child(Role::Body).is_some_and(|it| it.contains(variable))
        };
        let repeats = |name| call.node.ancestors().filter(outlives).any(|it| it.contains(name));
        variable.uses().any(|name| may_follow(name, call.node) || repeats(name))
    };
    let writes = |root: Site<'a>, name: &str| {
        root.node.subtree().filter_map(assigned_variable).filter(|v| v.text() == name).count()
    };
    let is_lost = |variable: &Node<'a>| {
        !receives(*variable)
            && is_read_later(*variable)
            && writes(inquiry.host(Side::After), variable.text())
                < writes(inquiry.host(Side::Before), variable.text())
    };
    let copies = method
        .node
        .subtree()
        .filter(|copy| copy.kind().is_variable() && !copy.has(Flags::BY_REFERENCE));
    copies
        .filter(|copy| {
            copy.kind() == Kind::Local || copy.uses().any(|name| assigned_variable(name).is_some())
        })
        .find_map(|copy| {
            let passed = bound
                .iter()
                .find(|slot| slot.parameter == copy)
                .and_then(|slot| slot.values.first()?.binding());
            let namesake = || {
                let variables = call.member.node.subtree().filter(|v| v.kind().is_variable());
                variables
                    .filter(|v| v.text() == copy.text() && v.id() < call.node.id())
                    .find(|v| v.scope().contains(call.node))
            };
            Some((passed.or_else(namesake).filter(is_lost)?, copy))
        })
}

/// Whether code comes after a call, and not in a branch that the call's own excludes.
fn may_follow<'a>(code: Node<'a>, call: Node<'a>) -> bool {
    let falls_through = |case: Node<'a>| {
        let last = std::iter::successors(case.child(Role::Body), |block| {
            block.children().last().filter(|_| block.kind() == Kind::Block)
        });
        case.has(Flags::FALLS_THROUGH) && !last.last().is_some_and(|it| it.kind().is_jump())
    };
    let excludes = |branch: Node<'a>| {
        let is_alternative =
            branch.role() == Role::Then || (branch.kind() == Kind::Case && !falls_through(branch));
        is_alternative
            && !branch.contains(code)
            && branch.parent().is_some_and(|choice| choice.contains(code))
    };
    code.id() >= call.id() + call.size() && !call.ancestors().any(excludes)
}

fn fixes<'a>(
    inquiry: &Inquiry<'_, 'a>,
    call: Site<'a>,
    copy: Site<'a>,
    variable: Site<'a>,
) -> Vec<Fix> {
    let (method, name, keyword) =
        (Site::of(copy.member), variable.text(), call.library().spelling.by_reference);
    let assign = || match call.parent()? {
        statement if statement.kind() == Kind::Evaluate => {
            Some(insert(call, call.span().start, format!("{name} = ")))
        }
        other => {
            Some(replace(other.child(Role::Left).filter(|_| other.kind() == Kind::Assign)?, name))
        }
    };
    let give_back = || match returns_nothing(copy.member) {
        true => returning(method, &declared_type(inquiry, Side::After, variable)?, copy.text())
            .map(Vec::from),
        false => Some(
            method
                .subtree()
                .filter(|s| s.kind() == Kind::Return)
                .filter_map(|s| s.child(Role::Value))
                .map(|value| replace(value, copy.text()))
                .collect(),
        ),
    };
    let argument = call
        .children_in(Role::Argument)
        .find(|argument| argument.node.binding() == Some(variable.node));
    let by_reference = argument.filter(|_| !keyword.is_empty()).map(|argument| {
        fix(
            format!("Pass `{name}` by reference"),
            [argument, copy].map(|site| insert(site, site.span().start, format!("{keyword} "))),
        )
    });
    let returned = assign().zip(give_back()).map(|(assign, edits)| {
        fix(format!("Return `{name}` and assign it"), edits.into_iter().chain([assign]))
    });
    returned.into_iter().chain(by_reference).collect()
}
