//! A value that one branch changed reaches the other's edit, or meets a value that the other changed.

use unfactor_resolve::Site;

use super::writes::always_follows;
use super::{Alarm, crossings};
use crate::merge::rules::{CONFLUENCE, DATA_FLOW};
use crate::merge::state::State;
use crate::merge::trace::{Action, Event, Marks};

/// How many unedited assignments a changed value is followed through.
const LONGEST_PATH: usize = 3;

/// A piece of state that holds a changed value.
#[derive(Clone)]
pub struct Changed<'e, 'a> {
    pub state: &'e State<'a>,
    /// The edited write that the value comes from, and the last write that passed it on.
    pub origin: &'e Event<'a>,
    latest: &'e Event<'a>,
    pub through: Vec<Site<'a>>,
}

/// The changed values, as they stand at some point of a trace.
#[derive(Default)]
pub struct Values<'e, 'a>(Vec<Changed<'e, 'a>>);

impl<'e, 'a> Values<'e, 'a> {
    pub fn advance(&mut self, event: &'e Event<'a>) {
        let Action::Write { state, inputs } = &event.action else { return };
        let carried = self
            .among(inputs, event)
            .filter(|value| value.through.len() < LONGEST_PATH && event.marks == Marks::default());
        let mut added: Vec<_> = carried
            .map(|value| Changed {
                state,
                origin: value.origin,
                latest: event,
                through: [&value.through[..], &[event.site]].concat(),
            })
            .collect();
        added.extend((event.marks != Marks::default()).then(|| Changed {
            state,
            origin: event,
            latest: event,
            through: Vec::new(),
        }));
        added.dedup_by(|a, b| std::ptr::eq(a.origin, b.origin));
        let is_gone = event.place != event.site.node;
        self.0.retain(|value| {
            is_gone || !(state.covers(value.state) && always_follows(value.latest, event))
        });
        self.0.extend(added);
    }

    /// The changed values that `event` may see in these pieces of state.
    pub fn among<'v>(
        &'v self,
        states: &'v [State<'a>],
        event: &'v Event<'a>,
    ) -> impl Iterator<Item = &'v Changed<'e, 'a>> {
        self.0.iter().filter(move |value| {
            !value.latest.excludes(event) && states.iter().any(|state| value.state.covers(state))
        })
    }
}

pub fn find<'e, 'a>(events: &'e [Event<'a>]) -> Vec<Alarm<'e, 'a>> {
    let (mut values, mut alarms) = (Values::default(), Vec::new());
    for event in events {
        match &event.action {
            Action::Read(state) => {
                // Two calls that were merely added to one method say little about each other.
                let seen = values.among(std::slice::from_ref(state), event).filter(|value| {
                    value.origin.inherited_from.and(event.inherited_from).is_none()
                });
                for value in seen {
                    let alarm = |parts| Alarm {
                        rule: &DATA_FLOW,
                        state: value.state.to_string(),
                        parts,
                        verbs: ["changes its value", "reads it"],
                        through: value.through.clone(),
                    };
                    alarms.extend(crossings(value.origin, event).map(alarm));
                }
            }
            Action::Combine(operands) => {
                let met: Vec<_> = values.among(operands, event).collect();
                for (at, first) in met.iter().enumerate() {
                    for second in met[at + 1..].iter().filter(|second| {
                        second.state != first.state && !first.origin.excludes(second.origin)
                    }) {
                        let (state, verbs) = (
                            format!("{} and {}", first.state, second.state),
                            ["changes the one", "changes the other"],
                        );
                        let alarm = |parts| Alarm {
                            rule: &CONFLUENCE,
                            state: state.clone(),
                            parts,
                            verbs,
                            through: vec![event.site],
                        };
                        alarms.extend(crossings(first.origin, second.origin).map(alarm));
                    }
                }
            }
            _ => values.advance(event),
        }
    }
    alarms
}
