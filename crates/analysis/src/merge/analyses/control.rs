//! One branch changed whether the other's edit runs: by a condition around it, by a value that such
//! a condition tests, or by an exit before it.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Node, Role};
use unfactor_resolve::Site;

use super::data_flow::{Changed, Values};
use super::{Alarm, crossings};
use crate::merge::edits::Edit;
use crate::merge::rules::CONTROL_DEPENDENCE;
use crate::merge::trace::{Action, Event, Marks};

pub fn find<'e, 'a>(events: &'e [Event<'a>], edits: &[Edit<'a>]) -> Vec<Alarm<'e, 'a>> {
    let (tested, exits, alarms) = Default::default();
    let (mut search, mut values) =
        (Search { events, edits, tested, exits, alarms }, Values::default());
    for (at, event) in events.iter().enumerate() {
        match &event.action {
            Action::Test(reads) => {
                let changed = values.among(reads, event).filter(|value| {
                    value.state.local.is_some() && value.origin.calls == event.calls
                });
                search.tested.insert(at, changed.cloned().collect());
            }
            Action::Exit(scope) => search.add_exit(event, *scope),
            Action::Run => {
                search.check_guards(event);
                search.check_exits(event);
            }
            _ => values.advance(event),
        }
    }
    search.alarms
}

/// What has been seen of a trace so far.
struct Search<'s, 'e, 'a> {
    events: &'e [Event<'a>],
    edits: &'s [Edit<'a>],
    /// By the index of a test, the changed values that it reads.
    tested: FxHashMap<usize, Vec<Changed<'e, 'a>>>,
    exits: Vec<EditedExit<'e, 'a>>,
    alarms: Vec<Alarm<'e, 'a>>,
}

struct EditedExit<'e, 'a> {
    /// The edit that decides whether it is taken: the jump itself, or its test.
    cause: &'e Event<'a>,
    jump: &'e Event<'a>,
    /// What it skips the rest of.
    scope: Node<'a>,
}

impl<'e, 'a> Search<'_, 'e, 'a> {
    fn innermost_test(&self, event: &Event<'a>) -> Option<&'e Event<'a>> {
        event.guards.last().map(|guard| &self.events[guard.test])
    }

    fn add_exit(&mut self, jump: &'e Event<'a>, scope: Node<'a>) {
        let test = self.innermost_test(jump).filter(|test| test.calls == jump.calls);
        if jump.site.kind() == Kind::Throw && test.is_some_and(|t| is_new_null_check(t, self.edits))
        {
            return;
        }
        let causes = test.into_iter().chain([jump]).filter(|cause| cause.marks != Marks::default());
        self.exits.extend(causes.map(|cause| EditedExit { cause, jump, scope }));
    }

    fn check_guards(&mut self, run: &'e Event<'a>) {
        for guard in run.guards.iter().filter(|guard| self.events[guard.test].calls == run.calls) {
            let test = &self.events[guard.test];
            if !is_other_case(test, run, self.events, self.edits) {
                let state = condition_text(test);
                self.alarms.extend(alarms([test, run], state, "changes the condition", Vec::new()));
            }
            for value in self.tested.get(&guard.test).into_iter().flatten() {
                let (state, verb) = (value.state.to_string(), "changes what is tested");
                let through = [&value.through[..], &[test.site]].concat();
                self.alarms.extend(alarms([value.origin, run], state, verb, through));
            }
        }
    }

    fn check_exits(&mut self, run: &'e Event<'a>) {
        for &EditedExit { cause, jump, scope } in &self.exits {
            let is_skipped = jump.calls == run.calls
                && scope.contains(run.place)
                && !jump.excludes(run)
                && !in_handler(jump, run);
            let test = self.innermost_test(jump);
            if is_skipped && !test.is_some_and(|t| is_other_case(t, run, self.events, self.edits)) {
                let test = test.filter(|_| jump.place == jump.site.node);
                let state = test.map_or_else(|| first_line(jump), condition_text);
                self.alarms.extend(alarms(
                    [cause, run],
                    state,
                    "changes an exit before it",
                    vec![],
                ));
            }
        }
    }
}

fn alarms<'e, 'a>(
    [cause, run]: [&'e Event<'a>; 2],
    state: String,
    verb: &'static str,
    through: Vec<Site<'a>>,
) -> impl Iterator<Item = Alarm<'e, 'a>> {
    crossings(cause, run).map(move |parts| Alarm {
        rule: &CONTROL_DEPENDENCE,
        state: state.clone(),
        parts,
        verbs: [verb, "runs or not by it"],
        through: through.clone(),
    })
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
