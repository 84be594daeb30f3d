//! Raises alarms between the two branches' edits in the trace of each member that reaches both.

mod control;
mod data_flow;
mod writes;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Member, SourceFile, words};
use unfactor_resolve::Site;

use super::Branch;
use super::edits::Edit;
use super::filter::Filter;
use super::report::{Interference, Location};
use super::trace::{EditIndex, Event, trace};
use super::versions::Versions;
use crate::{Rule, Skipped};

/// A dependence of one branch's edit on the other's.
pub struct Alarm<'e, 'a> {
    pub rule: &'static Rule,
    pub state: String,
    /// The two edits, the one that runs first before the other, each with its event.
    pub parts: [(usize, &'e Event<'a>); 2],
    /// What each of the two does to the state.
    pub verbs: [&'static str; 2],
    /// Unedited code through which the one reaches the other.
    pub through: Vec<Site<'a>>,
}

/// Each way of taking one branch's edit from the first event and the other's from the second.
pub fn crossings<'e, 'a>(
    first: &'e Event<'a>,
    second: &'e Event<'a>,
) -> impl Iterator<Item = [(usize, &'e Event<'a>); 2]> {
    let cross = move |branch: Branch| {
        Some([
            (first.marks[branch as usize]?, first),
            (second.marks[branch.other() as usize]?, second),
        ])
    };
    // A branch that adds a call takes the callee as it finds it, with any edit inside.
    let leads_to = |one: &Event<'a>, other: &Event<'a>| {
        one.inherited_from.is_some_and(|call| other.calls.contains(&call))
    };
    let is_apart = !leads_to(first, second) && !leads_to(second, first);
    Branch::BOTH.into_iter().filter(move |_| is_apart).filter_map(cross)
}

pub fn run<'a>(
    versions: &Versions<'a>,
    edits: &[Edit<'a>],
    filter: Option<&Filter<'_, 'a>>,
    skipped: &mut Vec<Skipped>,
) -> Vec<Interference> {
    let mut index = EditIndex::new(edits);
    let entries = entries(versions, &mut index);
    let (mut found, mut told) = (Vec::new(), FxHashSet::default());
    for entry in entries {
        let (events, is_whole) = trace(versions, &index, entry);
        if !is_whole {
            skipped.push(Skipped {
                file: entry.file().path.clone(),
                reason: format!("{} does too much to follow in full", entry.name()),
            });
        }
        if Branch::BOTH
            .iter()
            .any(|&branch| events.iter().all(|event| event.marks[branch as usize].is_none()))
        {
            continue;
        }
        let alarms =
            [writes::find(&events), data_flow::find(&events), control::find(&events, edits)];
        let mut stories: Vec<(&Alarm<'_, 'a>, Option<String>)> = Vec::new();
        for alarm in alarms
            .iter()
            .flatten()
            .filter(|alarm| told.insert((alarm.parts[0].0, alarm.parts[1].0)))
        {
            // One story for each piece of state is enough, and one that stands is worth more.
            let known = stories
                .iter()
                .position(|(other, _)| (other.rule, &other.state) == (alarm.rule, &alarm.state));
            if known.is_some_and(|at| stories[at].1.is_none()) {
                continue;
            }
            let reason = filter.and_then(|filter| {
                alarm.parts.iter().find_map(|&(edit, _)| filter.excuse(&[edit]))
            });
            match known {
                Some(at) if reason.is_none() => stories[at] = (alarm, None),
                Some(_) => {}
                None => stories.push((alarm, reason)),
            }
        }
        found.extend(stories.into_iter().map(|(alarm, reason)| tell(entry, alarm, edits, reason)));
    }
    found
}

/// The members whose code, or that of the members they call, may hold edits of both branches: the
/// edited ones first, then their callers in the changed files.
fn entries<'a>(versions: &Versions<'a>, index: &mut EditIndex<'_, 'a>) -> Vec<Member<'a>> {
    /// How many calls away from an edit an entry may be.
    const FARTHEST: usize = 2;
    let mut reached: FxHashMap<&'a str, [bool; 2]> = FxHashMap::default();
    let mut own: FxHashMap<Member<'a>, [bool; 2]> = FxHashMap::default();
    for edit in index.edits.iter().filter(|edit| edit.member.kind().is_function()) {
        reached.entry(edit.member.name()).or_default()[edit.branch as usize] = true;
        own.entry(edit.member).or_default()[edit.branch as usize] = true;
    }
    let union = |one: [bool; 2], other: [bool; 2]| [one[0] || other[0], one[1] || other[1]];
    if own.values().copied().fold([false; 2], union) != [true; 2] {
        return Vec::new();
    }
    let classes = || versions.changed.iter().copied().flat_map(SourceFile::all_classes);
    let edited: FxHashSet<_> = own.keys().map(|member| member.class).collect();
    let mut entries: Vec<(usize, Member<'a>)> =
        own.iter().filter(|(_, has)| **has == [true; 2]).map(|(member, _)| (0, *member)).collect();
    for distance in 1..=FARTHEST {
        let mut chunks = Vec::new();
        for (class, chunk) in
            classes().flat_map(|class| class.chunks().iter().map(move |chunk| (class, chunk)))
        {
            let mentioned =
                words::split(class.file.source(chunk.span)).filter_map(|word| reached.get(word));
            let reaches = mentioned.copied().fold([false; 2], union);
            // A way to the edits of one branch alone matters only beside the other's.
            if reaches == [true; 2]
                || (reaches != [false; 2] && distance == 1 && edited.contains(&class))
            {
                chunks.push((class, chunk, reaches));
            }
        }
        chunks.par_iter().for_each(|(class, chunk, _)| _ = class.tree(chunk));
        let callers = chunks.into_iter().flat_map(|(class, chunk, reaches)| {
            let members = class.members_in(chunk).filter(|member| member.body().is_some());
            members.map(move |member| (member, reaches))
        });
        for (member, reaches) in callers {
            entries.extend((reaches == [true; 2]).then_some((distance, member)));
            let known = reached.entry(member.name()).or_default();
            *known = union(*known, reaches);
        }
    }
    index.leads.extend(reached.keys());
    entries.sort_by_key(|&(distance, member)| (distance, !own.contains_key(&member), member));
    let mut seen = FxHashSet::default();
    entries.into_iter().map(|(_, member)| member).filter(|&member| seen.insert(member)).collect()
}

fn tell<'a>(
    entry: Member<'a>,
    alarm: &Alarm<'_, 'a>,
    edits: &[Edit<'a>],
    reason: Option<String>,
) -> Interference {
    let location = |at: usize| {
        let (edit, event) = alarm.parts[at];
        let mut location = Location::of_edit(&edits[edit], alarm.verbs[at]);
        let calls = event.calls.iter().map(|call| format!("{}()", call.text()));
        location.calls = calls.collect();
        location
    };
    let through = alarm.through.iter().map(|&site| Location::of_site(None, site, "carries it"));
    let locations = [location(0)].into_iter().chain(through).chain([location(1)]).collect();
    Interference::new(alarm.rule, entry, alarm.state.clone(), locations).discarded_for(reason)
}
