//! Analyses the commits of a history on all cores, and hands them over in order.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError, mpsc};

use rustc_hash::FxHashSet;
use unfactor_analysis::{Report, Wanted, analyse, guarded};
use unfactor_ir::Pair;

use crate::{Commit, Database, Error, Files, ObjectId, PathFilter, Repository, Result, Walk};

/// How far each thread may run ahead of a slow commit, which can take as long as a thousand others.
/// Only finished reports wait, and they are small.
const COMMITS_AHEAD_PER_THREAD: usize = 1024;

/// Which commits to mine.
#[derive(Default)]
pub struct Selection {
    pub walk: Walk,
    /// Take the revisions themselves, and not their ancestors.
    pub exact: bool,
    pub merges: bool,
    pub limit: Option<usize>,
    /// Bounds on the time of committing, in seconds since 1970, both included.
    pub since: Option<i64>,
    pub until: Option<i64>,
    /// Any one of these must be part of `Name <address>`, whatever the case.
    pub authors: Vec<String>,
    pub paths: PathFilter,
}

pub struct Mined {
    pub commit: Commit,
    /// The commit that it was compared with.
    pub parent: Option<ObjectId>,
    /// An error is this commit's alone.
    pub report: Result<Report>,
}

/// A date as git reads it, in seconds since 1970: `2024-03-01`, `2 weeks ago`.
pub fn parse_date(text: &str) -> Result<i64> {
    let date = gix::date::parse(text, Some(gix::date::ZonedDateTime::now()));
    let invalid = |_| Error::Invalid("not a date; try 2024-03-01 or \"2 weeks ago\"".to_owned());
    date.map(|date| date.seconds).map_err(invalid)
}

enum Pending {
    Stored(Report),
    Running(mpsc::Receiver<Result<Report>>),
}

/// A commit to analyse, and where its report goes.
type Job = (Commit, mpsc::Sender<Result<Report>>);

impl Repository {
    /// The commits of a selection, newest first, or as named if it is exact.
    pub fn select(&self, selection: &Selection) -> Result<Vec<ObjectId>> {
        let (mut selected, limit) = (Vec::new(), selection.limit.unwrap_or(usize::MAX));
        let mut consider = |id| {
            if selected.len() < limit && self.is_selected(&self.commit(id)?, selection) {
                selected.push(id);
            }
            Ok(selected.len() < limit)
        };
        if selection.exact {
            let mut seen = FxHashSet::default();
            for revision in &selection.walk.revisions {
                let id = self.resolve(revision)?.id;
                if seen.insert(id) {
                    consider(id)?;
                }
            }
        } else {
            self.walk(&selection.walk, &mut consider)?;
        }
        Ok(selected)
    }

    fn is_selected(&self, commit: &Commit, selection: &Selection) -> bool {
        let Selection { merges, since, until, authors, paths, .. } = selection;
        let is_by = |author: &String| {
            let name = format!("{} <{}>", commit.author, commit.email);
            name.to_lowercase().contains(&author.to_lowercase())
        };
        // A commit that cannot be compared stays in, to be reported.
        let touches_paths = || {
            let differences = self.trees(commit, 0).and_then(|trees| self.differences(trees));
            differences.map_or(true, |all| all.iter().any(|one| paths.accepts(&one.path)))
        };
        (*merges || commit.parents.len() < 2)
            && since.is_none_or(|since| commit.time >= since)
            && until.is_none_or(|until| commit.time <= until)
            && (authors.is_empty() || authors.iter().any(is_by))
            && (paths.accepts_all() || touches_paths())
    }

    /// The trees of a commit's parent of that index, and of the commit.
    fn trees(&self, commit: &Commit, parent: usize) -> Result<Pair<Option<ObjectId>>> {
        Ok(Pair::new(self.parent(commit, parent)?.map(|parent| parent.tree), Some(commit.tree)))
    }

    /// Compares each commit with its parent of the given index. What the database has is not
    /// analysed again, and the rest is stored in it.
    pub fn mine<E: From<Error>>(
        &self,
        commits: &[ObjectId],
        parent_index: usize,
        verdicts: bool,
        database: &mut Database,
        mut emit: impl FnMut(Mined) -> Result<(), E>,
    ) -> Result<(), E> {
        let window = COMMITS_AHEAD_PER_THREAD * rayon::current_num_threads();
        let (mut waiting, mut queue) = (commits.iter(), VecDeque::new());
        let mut workers = Some(self.start_workers(parent_index, verdicts));
        loop {
            while queue.len() < window
                && let Some(jobs) = &workers
            {
                let Some(&id) = waiting.next() else {
                    // Those that run out of commits are then free to help with the last ones.
                    workers = None;
                    break;
                };
                let commit = self.commit(id)?;
                let parent = commit.parents.get(parent_index).copied();
                let pending = match database.report(id, parent, verdicts) {
                    Some(report) => Pending::Stored(report),
                    None => {
                        let (sender, receiver) = mpsc::channel();
                        jobs.send((commit.clone(), sender)).map_err(Error::git)?;
                        Pending::Running(receiver)
                    }
                };
                queue.push_back((commit, parent, pending));
            }
            let Some((commit, parent, pending)) = queue.pop_front() else { break };
            let report = match pending {
                Pending::Stored(report) => Ok(report),
                Pending::Running(result) => {
                    let report = result.recv().map_err(Error::git)?;
                    report
                        .inspect(|report| database.store_report(&commit, parent, verdicts, report))
                }
            };
            emit(Mined { commit, parent, report })?;
        }
        database.save();
        Ok(())
    }

    /// Each thread takes one commit at a time, until the sender is dropped. As tasks of the pool,
    /// commits would pile up in memory: a thread that waits within one would start the next.
    fn start_workers(&self, parent: usize, verdicts: bool) -> mpsc::Sender<Job> {
        let (repository, (sender, jobs)) = (self.clone(), mpsc::channel::<Job>());
        let jobs = Mutex::new(jobs);
        rayon::spawn_broadcast(move |_| {
            let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
            while let Some((commit, result)) = next() {
                // Nobody listens if the run has been stopped.
                if result.send(repository.report(&commit, parent, verdicts)).is_err() {
                    break;
                }
            }
        });
        sender
    }

    fn report(&self, commit: &Commit, parent: usize, verdicts: bool) -> Result<Report> {
        guarded(|| {
            let change = self.tree_change(self.trees(commit, parent)?, Files::Sources)?;
            Ok(analyse(&change, Wanted { verdicts, ..Wanted::default() })?)
        })?
    }
}
