//! Both branches write one piece of state: the later assignment overrides the earlier, or both add
//! to one builder, stream, log or collection.

use super::{Alarm, crossings};
use crate::merge::rules::{OVERRIDING_ASSIGNMENT, SHARED_SINK};
use crate::merge::trace::{Action, Event, Marks};
use unfactor_ir::{Kind, Role};

pub fn find<'e, 'a>(events: &'e [Event<'a>]) -> Vec<Alarm<'e, 'a>> {
    let mut alarms = Vec::new();
    for (at, first) in
        events.iter().enumerate().filter(|(_, event)| event.marks != Marks::default())
    {
        for second in events[at..]
            .iter()
            .filter(|second| !first.excludes(second) || matches!(first.action, Action::Feed(_)))
        {
            let (rule, state, verbs) = match (&first.action, &second.action) {
                (Action::Feed(state), Action::Feed(other))
                    if state == other && are_related(first, second) =>
                {
                    (&SHARED_SINK, state, ["writes to it"; 2])
                }
                (Action::Write { state, .. }, Action::Write { state: other, .. })
                    if other.covers(state) && !std::ptr::eq(first, second) =>
                {
                    if second.marks == Marks::default() && always_follows(first, second) {
                        break;
                    }
                    let builds_on_it = events[at..].iter().any(|event| {
                        matches!(&event.action, Action::Read(read) if read == state)
                            && second.site.node.contains(event.site.node)
                    });
                    if builds_on_it
                        || first.site.kind() == Kind::Local
                        || have_same_value(first, second)
                    {
                        continue;
                    }
                    (&OVERRIDING_ASSIGNMENT, state, ["assigns it", "assigns it again"])
                }
                _ => continue,
            };
            alarms.extend(crossings(first, second).map(|parts| Alarm {
                rule,
                state: state.to_string(),
                parts,
                verbs,
                through: Vec::new(),
            }));
        }
    }
    alarms
}

/// Whether the second runs whenever the first has.
pub fn always_follows(first: &Event<'_>, second: &Event<'_>) -> bool {
    first.guards.starts_with(&second.guards)
}

/// Nearly every method logs, so two writes count only if one member makes both, or makes one and
/// calls what makes the other.
fn are_related(first: &Event<'_>, second: &Event<'_>) -> bool {
    let depth = |event: &Event<'_>| {
        event.calls.len().saturating_sub(usize::from(event.inherited_from.is_some()))
    };
    let shared = first.calls.iter().zip(second.calls.iter()).take_while(|(a, b)| a == b).count();
    depth(first).saturating_sub(shared) + depth(second).saturating_sub(shared) <= 1
}

fn have_same_value(first: &Event<'_>, second: &Event<'_>) -> bool {
    let value = |event: &Event<'_>| {
        event
            .site
            .node
            .children()
            .last()
            .filter(|value| value.role() != Role::Operand)
            .map(|value| value.content_hash())
    };
    value(first).is_some() && value(first) == value(second)
}
