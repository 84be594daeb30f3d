//! Follows one class, method or field back through a repository's commits.

mod start;
mod step;
mod trail;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_analysis::history::{Aspect, Element, Origin, Step};
use unfactor_analysis::{RefactoringReport, Skipped};
use unfactor_ir::Pair;

pub use start::Target;
use trail::Trail;

use crate::{Commit, Database, Error, ObjectId, Repository, Result};

pub struct History {
    pub element: Element,
    /// Newest first, and no commit before one that descends from it.
    pub events: Vec<Event>,
    /// Where the history may be incomplete, and why.
    pub skipped: Vec<Skipped>,
}

/// A commit that changed the element.
pub struct Event {
    pub commit: Commit,
    pub changed: Vec<Aspect>,
    /// As the commit left it.
    pub element: Element,
    /// As it was before, with the commit that had it so.
    pub origin: Option<(ObjectId, Element)>,
    pub extracted_from: Vec<Element>,
    pub refactorings: Vec<RefactoringReport>,
}

/// The element in one commit.
struct Visit {
    commit: Commit,
    element: Element,
    trail: Trail,
}

/// What is kept of a visit, to put the events in order.
struct Visited {
    time: i64,
    parents: Vec<usize>,
    event: Option<Event>,
}

struct Tracer<'a> {
    repository: &'a Repository,
    database: &'a mut Database,
    visited: Vec<Visited>,
    known: FxHashMap<(ObjectId, Element), usize>,
    pending: Vec<(usize, Visit)>,
    skipped: Vec<Skipped>,
}

impl Repository {
    /// The history of `element`, which `start` holds.
    pub fn history(
        &self,
        start: Commit,
        element: Element,
        database: &mut Database,
    ) -> Result<History> {
        let (visited, known, pending, skipped) = Default::default();
        let mut tracer = Tracer { repository: self, database, visited, known, pending, skipped };
        let trail = Trail::new(self, start.tree, &element.file, None)?;
        tracer.schedule(Visit { commit: start, element: element.clone(), trail });
        while let Some((index, visit)) = tracer.pending.pop() {
            tracer.visit(index, visit)?;
        }
        tracer.database.save();
        tracer.skipped.sort();
        tracer.skipped.dedup();
        Ok(History { element, events: in_order(tracer.visited), skipped: tracer.skipped })
    }

    /// The element's text before an event and after it, each with the number of lines above it.
    pub fn excerpts(&self, event: &Event) -> Result<Pair<(String, u32)>> {
        let before = event.origin.as_ref().map(|(commit, element)| self.excerpt(*commit, element));
        let after = self.excerpt(event.commit.id, &event.element)?;
        Ok(Pair::new(before.transpose()?.unwrap_or_default(), after))
    }

    fn excerpt(&self, commit: ObjectId, element: &Element) -> Result<(String, u32)> {
        let document = self.document_at(self.commit(commit)?.tree, &element.file)?;
        let text = document.as_ref().and_then(|document| document.text()).map_or("", |text| text);
        let above = element.first_line - 1;
        let lines = text.lines().take(element.last_line as usize).skip(above as usize);
        Ok((lines.flat_map(|line| [line, "\n"]).collect(), above))
    }
}

impl Tracer<'_> {
    fn schedule(&mut self, visit: Visit) -> usize {
        *self.known.entry((visit.commit.id, visit.element.clone())).or_insert_with(|| {
            self.visited.push(Visited {
                time: visit.commit.time,
                parents: Vec::new(),
                event: None,
            });
            self.pending.push((self.visited.len() - 1, visit));
            self.visited.len() - 1
        })
    }

    fn go_on(&mut self, index: usize, visit: Visit) {
        let parent = self.schedule(visit);
        self.visited[index].parents.push(parent);
    }

    /// As in git, a commit that has the file just as one parent has it leads to that parent alone.
    fn visit(&mut self, index: usize, visit: Visit) -> Result<()> {
        let mut parents = Vec::new();
        for number in 0..visit.commit.parents.len() {
            let commit = match self.repository.parent(&visit.commit, number) {
                Err(error @ Error::ShallowBoundary(_)) => {
                    let reason = error.to_string().replace('\n', ". ");
                    self.skipped.push(Skipped { file: visit.element.file, reason });
                    return Ok(());
                }
                parent => parent?,
            };
            let Some(commit) = commit else { continue };
            let trail =
                Trail::new(self.repository, commit.tree, &visit.element.file, Some(&visit.trail))?;
            if trail
                .file()
                .is_some_and(|blob| Some(blob.id) == visit.trail.file().map(|own| own.id))
            {
                self.go_on(index, Visit { commit, element: visit.element, trail });
                return Ok(());
            }
            parents.push((commit, trail));
        }
        let steps = step::steps(self.repository, self.database, &visit, &parents)?;
        let steps: Vec<_> = parents.into_iter().zip(steps).collect();
        let compared: Vec<_> = steps.iter().map(|((parent, _), step)| (parent.id, step)).collect();
        self.visited[index].event = self.event(&visit, &compared)?;
        for ((commit, near), step) in steps {
            self.skipped.extend(step.skipped.into_iter().map(|Skipped { file, reason }| Skipped {
                file,
                reason: format!("in commit {}: {reason}", visit.commit.short_id()),
            }));
            for Origin { element, .. } in step.origins {
                let near = (element.file == visit.element.file).then_some(&near);
                let trail = Trail::new(self.repository, commit.tree, &element.file, near)?;
                self.go_on(index, Visit { commit: commit.clone(), element, trail });
            }
        }
        Ok(())
    }

    /// What the commit itself did to the element, if anything.
    fn event(&self, visit: &Visit, steps: &[(ObjectId, &Step)]) -> Result<Option<Event>> {
        let found: Vec<_> = steps.iter().filter(|(_, step)| !step.origins.is_empty()).collect();
        let main = found.first().copied().or(steps.first());
        let aspects = |step: &Step| -> Vec<_> {
            step.origins.iter().flat_map(|origin| origin.changed.iter().copied()).collect()
        };
        let mut changed = match main {
            Some((_, step)) if !found.is_empty() => aspects(step),
            // A version that could not be read is no proof that the element is new.
            Some((_, step)) if !step.skipped.is_empty() => Vec::new(),
            _ => vec![Aspect::Introduced],
        };
        changed.retain(|aspect| found.iter().all(|(_, step)| aspects(step).contains(aspect)));
        changed.sort();
        changed.dedup();
        if changed.is_empty() || found.len() > 1 && self.only_combines(visit, &found)? {
            return Ok(None);
        }
        let step = main.map(|(_, step)| (*step).clone()).unwrap_or_default();
        let origin = step.origins.into_iter().next().map(|origin| origin.element);
        Ok(Some(Event {
            commit: visit.commit.clone(),
            changed,
            element: visit.element.clone(),
            origin: main.map(|(parent, _)| *parent).zip(origin),
            extracted_from: step.extracted_from,
            refactorings: step.refactorings,
        }))
    }

    /// Whether each line of the element in a merge comes from one of the parents.
    fn only_combines(&self, visit: &Visit, steps: &[&(ObjectId, &Step)]) -> Result<bool> {
        let mut inherited = FxHashSet::default();
        for (parent, step) in steps {
            for origin in &step.origins {
                let (text, _) = self.repository.excerpt(*parent, &origin.element)?;
                inherited.extend(text.lines().map(|line| line.trim().to_owned()));
            }
        }
        let (text, _) = self.repository.excerpt(visit.commit.id, &visit.element)?;
        Ok(text.lines().all(|line| inherited.contains(line.trim())))
    }
}

/// The events by date, children before their parents whatever the clocks said.
fn in_order(mut visited: Vec<Visited>) -> Vec<Event> {
    let mut children = vec![0; visited.len()];
    visited.iter().flat_map(|visit| &visit.parents).for_each(|&parent| children[parent] += 1);
    let (mut events, mut ready) = (Vec::<Event>::new(), BinaryHeap::from([(0, Reverse(0))]));
    let mut listed = FxHashSet::default();
    while let Some((_, Reverse(index))) = ready.pop() {
        // Copies that were pulled up together may have changed in one commit.
        events.extend(visited[index].event.take().filter(|event| listed.insert(event.commit.id)));
        for &parent in &visited[index].parents {
            children[parent] -= 1;
            if children[parent] == 0 {
                ready.push((visited[parent].time, Reverse(parent)));
            }
        }
    }
    events
}
