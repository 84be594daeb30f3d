//! `stale-call-site`: an argument reaches another parameter than before.

mod defaults;
mod destructuring;
mod generated;
mod parameter_object;

use unfactor_flow::Cause;
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, Span, only, type_text};
use unfactor_resolve::{Site, bind_arguments};

use crate::check::fixes::fix;
use crate::check::inquiry::{Inquiry, Slip};
use crate::finding::Edit;
use crate::verdict::{quote, quote_code};
use crate::{Rule, Severity};

pub const RULE: Rule = Rule {
    name: "stale-call-site",
    summary: "An argument reaches another parameter than before.",
    page: "\
Parameters were reordered, added or removed, and a call was left as it was or lost the wrong
argument. It still compiles if the types happen to fit. So it is with values that change places on
their way into a parameter object, and with an overload that gives way to another default value.

```java
// before
void transfer(String to, String from)
transfer(merchant, customer);
// after
void transfer(String from, String to)
transfer(merchant, customer);
```

Reorder, name or drop the arguments. The rule also warns of code that takes a record or data
class apart in the old order of its components. It goes by the names of the variables, and looks
in the files that name the class. A constructor that Lombok writes takes its arguments in the
order of the fields, so the rule warns of its calls too.
",
};

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    in_calls(inquiry)
        .or_else(|| in_reference(inquiry))
        .or_else(|| destructuring::check(inquiry))
        .or_else(|| defaults::check(inquiry))
        .or_else(|| generated::check(inquiry))
}

/// A method that is handed on as a value gets its arguments in the order that it always did.
fn in_reference<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let mut uses = inquiry.caused_by(Cause::Arguments).filter_map(|it| it.sites.transpose());
    uses.find_map(|uses| {
        let methods = inquiry.case.versions.targets(uses)?;
        let is_left = uses
            .both(|it| matches!(it.kind(), Kind::MethodReference | Kind::Name | Kind::Select))
            && inquiry.case.versions.are_linked(methods)
            && methods.before.parameter_types().eq(methods.after.parameter_types());
        let message =
            format!("{} is still given its arguments in the old order", quote(uses.after));
        is_left.then(|| Slip::new(uses.after, Some(uses.before), inquiry.severity(), message))
    })
}

fn in_calls<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.certain().next()?;
    let reshaped = inquiry.directory.reshaped(inquiry.code(Side::After).map(|site| site.node));
    reshaped.into_iter().find_map(|callees| {
        inquiry.call_pairs(callees).into_iter().find_map(|calls| {
            stale(inquiry, callees, calls)
                .or_else(|| parameter_object::check(inquiry, callees, calls))
        })
    })
}

fn stale<'a>(
    inquiry: &Inquiry<'_, 'a>,
    callees: Pair<Member<'a>>,
    calls: Pair<Site<'a>>,
) -> Option<Slip<'a>> {
    let arguments = calls.map(|call| call.children_in(Role::Argument).collect::<Vec<_>>());
    if !is_left_alone(arguments.as_ref(), callees) || keeps_places(inquiry, callees) {
        return None;
    }
    let is_ambiguous =
        |side: Side| inquiry.resolver(side).resolve(calls[side]).target.members().len() > 1;
    let is_guessed = inquiry.resolver(Side::After).is_guessed(calls.after, callees.after);
    if is_guessed || Side::BOTH.into_iter().any(is_ambiguous) {
        return None;
    }
    let bound =
        Pair::from_fn(|side| bind_arguments(calls[side].node, callees[side]).unwrap_or_default());
    let places = |side: Side, parameter: Node<'a>| -> Vec<usize> {
        let values = bound[side]
            .iter()
            .filter(|slot| slot.parameter == parameter)
            .flat_map(|slot| &slot.values);
        values
            .filter_map(|value| arguments[side].iter().position(|argument| argument.node == *value))
            .collect()
    };
    let slots = inquiry
        .case
        .versions
        .slots(callees)
        .into_iter()
        .filter_map(|slots| slots.map(Option::flatten).transpose());
    let mut kept: Vec<_> = slots.collect();
    kept.sort_by_key(|parameters| parameters.after.id());
    let code = |side: Side, parameter: Node<'a>| {
        let places = places(side, parameter).into_iter();
        places.map(|at| arguments[side][at].source()).collect::<Vec<_>>()
    };
    let hashes = |side: Side, parameter: Node<'a>| {
        places(side, parameter)
            .into_iter()
            .map(|at| arguments[side][at].node.content_hash())
            .collect::<Vec<_>>()
    };
    let received = |side: Side, parameter: Node<'a>| {
        let default = Site::new(callees[side], parameter).child(Role::Value).map(Site::source);
        let given = code(side, parameter);
        if given.is_empty() { Vec::from_iter(default) } else { given }
    };
    let lost = kept.iter().find(|p| {
        !bound.after.is_empty()
            && p.same(Node::type_text)
            && hashes(Side::Before, p.before) != hashes(Side::After, p.after)
            && received(Side::Before, p.before) != received(Side::After, p.after)
    })?;
    let given = Pair::from_fn(|side| match code(side, lost[side]).join(", ") {
        code if code.is_empty() => "no argument".to_owned(),
        code => quote_code(&code),
    });
    let message = format!(
        "`{}` of `{}` now gets {}, where it got {}",
        lost.after.text(),
        callees.after.name(),
        given.after,
        given.before
    );
    let span = arguments.after.iter().map(|argument| argument.span()).reduce(Span::to)?;
    let values = |p: &Pair<Node<'a>>| code(Side::Before, p.before);
    let reordered = kept.iter().flat_map(values).collect::<Vec<_>>().join(", ");
    let rewrite = fix(
        "Pass each argument to its old parameter".to_owned(),
        [Edit::new(calls.after.file(), span, reordered)],
    );
    let is_untouched = arguments.as_ref().same(Vec::len);
    // Parameters are also reordered in order to agree with their calls.
    let namesakes = Pair::from_fn(|side| {
        let slots = bound[side].iter();
        slots.filter(|slot| slot.values.iter().any(|it| it.text() == slot.parameter.text())).count()
    });
    let is_mended = namesakes.after > namesakes.before;
    let severity = if is_untouched && !is_mended {
        Severity::Error
    } else {
        inquiry.severity_unless(is_mended)
    };
    Some(Slip::new(calls.after, Some(calls.before), severity, message).fixed_by([rewrite]))
}

/// Whether a new signature is written so that its calls can stay as they are: a name was only handed
/// on to a neighbour, or the first of a variable number of arguments became required.
fn keeps_places<'a>(inquiry: &Inquiry<'_, 'a>, callees: Pair<Member<'a>>) -> bool {
    let lone = Pair::from_fn(|side| {
        let is_kept = |it: &Node<'a>| {
            callees[side.other()].parameters().any(|other| other.text() == it.text())
        };
        only(callees[side].parameters().filter(|it| !is_kept(it)))
    });
    let Some(added) = lone.after else { return false };
    if lone.before.is_some() {
        // A body that does the same with its parameters in their new places shows that they moved.
        let mut bodies = inquiry.case.residue.comparisons_of(Side::After, callees.after);
        let has_moved =
            callees.after.body().is_some() && bodies.all(|it| it.differences.is_empty());
        return !has_moved && callees.before.parameter_types().eq(callees.after.parameter_types());
    }
    let rest = callees.after.parameters().skip_while(|it| *it != added).nth(1);
    let element = |it: Node<'a>| it.type_text().map(type_text::base);
    let is_one_of = |rest: Node<'a>| {
        rest.text().strip_prefix(added.text()).is_some_and(|ending| matches!(ending, "s" | "es"))
            || ["first", "head"].iter().any(|word| added.text().starts_with(word))
    };
    rest.is_some_and(|it| it.has(Flags::VARIADIC) && element(it) == element(added) && is_one_of(it))
}

/// Whether the arguments are as they were, but for one that went as a parameter did.
fn is_left_alone(arguments: Pair<&Vec<Site<'_>>>, callees: Pair<Member<'_>>) -> bool {
    let hashes =
        arguments.map(|all| all.iter().map(|it| it.node.content_hash()).collect::<Vec<_>>());
    let without = |gone: usize| [&hashes.before[..gone], &hashes.before[gone + 1..]].concat();
    let lost_one = callees.before.parameters().count() == callees.after.parameters().count() + 1;
    hashes.before == hashes.after
        || lost_one && (0..hashes.before.len()).any(|gone| without(gone) == hashes.after)
}
