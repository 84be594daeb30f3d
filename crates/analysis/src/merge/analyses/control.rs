//! One branch changed whether the other's edit runs: by a condition around it, by a value that such
//! a condition tests, or by an exit before it.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Node, Role};

use super::data_flow::{Changed, Values};
use super::{Alarm, crossings};
use crate::merge::edits::Edit;
use crate::merge::rules::CONTROL_DEPENDENCE;
use crate::merge::trace::{Action, Event, Marks};

pub fn find<'e, 'a>(events: &'e [Event<'a>], edits: &[Edit<'a>]) -> Vec<Alarm<'e, 'a>> {
    let (mut values, mut alarms) = (Values::default(), Vec::new());
    let mut tested: FxHashMap<usize, Vec<Changed<'e, 'a>>> = FxHashMap::default();
    // Each edit that decides whether an exit is taken, with that exit.
    let mut exits: Vec<(&'e Event<'a>, &'e Event<'a>, Node<'a>)> = Vec::new();
    for (at, event) in events.iter().enumerate() {
        match &event.action {
            Action::Test(reads) => {
                let changed = values.among(reads, event).filter(|value| {
                    value.state.local.is_some() && value.origin.calls == event.calls
                });
                tested.insert(at, changed.cloned().collect());
            }
            Action::Exit(scope) => {
                let guard = event
                    .guards
                    .last()
                    .map(|guard| &events[guard.test])
                    .filter(|test| test.calls == event.calls);
                if !guard.is_some_and(|test| {
                    event.site.kind() == Kind::Throw && is_new_null_check(test, edits)
                }) {
                    exits.extend(
                        guard
                            .into_iter()
                            .chain([event])
                            .filter(|cause| cause.marks != Marks::default())
                            .map(|cause| (cause, event, *scope)),
                    );
                }
            }
            Action::Run => {
                let mut raise = |cause, state: String, verb, through: Vec<_>| {
                    let alarm = |parts| Alarm {
                        rule: &CONTROL_DEPENDENCE,
                        state: state.clone(),
                        parts,
                        verbs: [verb, "runs or not by it"],
                        through: through.clone(),
                    };
                    alarms.extend(crossings(cause, event).map(alarm));
                };
                for guard in
                    event.guards.iter().filter(|guard| events[guard.test].calls == event.calls)
                {
                    let test = &events[guard.test];
                    if !is_other_case(test, event, events, edits) {
                        raise(test, condition_text(test), "changes the condition", Vec::new());
                    }
                    for value in tested.get(&guard.test).into_iter().flatten() {
                        raise(
                            value.origin,
                            value.state.to_string(),
                            "changes what is tested",
                            [&value.through[..], &[test.site]].concat(),
                        );
                    }
                }
                for &(cause, exit, scope) in &exits {
                    let is_skipped = exit.calls == event.calls
                        && scope.contains(event.place)
                        && !exit.excludes(event)
                        && !in_handler(exit, event);
                    let guard = exit.guards.last().map(|guard| &events[guard.test]);
                    if is_skipped
                        && !guard.is_some_and(|test| is_other_case(test, event, events, edits))
                    {
                        let state = guard
                            .filter(|_| exit.place == exit.site.node)
                            .map_or_else(|| first_line(exit), condition_text);
                        raise(cause, state, "changes an exit before it", Vec::new());
                    }
                }
            }
            _ => values.advance(event),
        }
    }
    alarms
}

fn condition<'a>(test: &Event<'a>) -> Option<Node<'a>> {
    test.site.node.child(Role::Condition).or_else(|| test.site.node.child(Role::Value))
}

fn condition_text(test: &Event<'_>) -> String {
    condition(test).map_or_else(
        || first_line(test),
        |node| test.site.at(node).source().split_whitespace().collect::<Vec<_>>().join(" "),
    )
}

fn first_line(event: &Event<'_>) -> String {
    event.site.source().lines().next().unwrap_or_default().to_owned()
}

fn is_added(test: &Event<'_>, edits: &[Edit<'_>]) -> bool {
    test.marks.iter().flatten().any(|&edit| edits[edit].statement.before.is_none())
}

/// A new check for null that throws only fails earlier where the code failed before.
fn is_new_null_check(test: &Event<'_>, edits: &[Edit<'_>]) -> bool {
    let is_null_check = |node: Node<'_>| {
        node.text() == "==" && node.children().any(|operand| operand.kind() == Kind::Null)
    };
    is_added(test, edits) && condition(test).is_some_and(is_null_check)
}

/// A handler or `finally` runs although the code before it has left.
fn in_handler<'a>(exit: &Event<'a>, event: &Event<'a>) -> bool {
    let mut handlers = event
        .place
        .ancestors()
        .chain([event.place])
        .filter(|node| matches!(node.role(), Role::Catch | Role::Finally));
    handlers.any(|handler| {
        !handler.contains(exit.place)
            && handler.parent().is_some_and(|attempt| attempt.contains(exit.place))
    })
}

/// Whether `test` is a new case of a dispatch, and `event` lies in another case of it: the two
/// compare one subject with different things, so the one never takes the other's turn.
fn is_other_case<'a>(
    test: &Event<'a>,
    event: &Event<'a>,
    events: &[Event<'a>],
    edits: &[Edit<'a>],
) -> bool {
    let subject = |statement: Node<'a>| {
        let comparison =
            statement.child(Role::Condition).filter(|_| statement.kind() == Kind::If)?;
        let compares =
            comparison.text() == "==" || matches!(comparison.kind(), Kind::TypeTest | Kind::Call);
        let has_operand = comparison.children().count() > 1
            && comparison.children().all(|operand| operand.kind() != Kind::Null);
        comparison.children().next().filter(|_| compares && has_operand).map(Node::content_hash)
    };
    let around = event
        .guards
        .iter()
        .filter(|guard| guard.taken.role() == Role::Then)
        .map(|guard| events[guard.test].site.node);
    let mut cases =
        around.chain([event.site.node]).filter(|&statement| statement != test.site.node);
    let is_inside = event.guards.iter().any(|guard| {
        guard.taken.role() == Role::Then && guard.taken.parent() == Some(test.site.node)
    });
    is_added(test, edits)
        && !is_inside
        && subject(test.site.node).is_some_and(|own| cases.any(|case| subject(case) == Some(own)))
}
