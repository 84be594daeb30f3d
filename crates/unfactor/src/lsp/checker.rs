//! The thread that checks the open buffers, each within its repository.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;
use unfactor_analysis::editing::EditingRun;
use unfactor_analysis::{Change, Document, Report, STACK_BYTES, guarded};
use unfactor_repo::{Files, ObjectId, Repository};

use super::Event;
use crate::settings::Settings;

/// Not every client tells us when files change on disk.
const RESCAN_AFTER: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(super) struct Buffer {
    pub uri: lsp_types::Uri,
    pub version: i32,
    pub text: Arc<str>,
}

type Buffers = BTreeMap<PathBuf, Buffer>;

#[derive(Default)]
pub(super) struct Checked {
    generation: u64,
    /// The buffers as they were checked.
    pub buffers: Buffers,
    pub projects: Vec<CheckedProject>,
    /// What the user has not been told yet.
    pub problems: Vec<String>,
}

pub(super) struct CheckedProject {
    pub root: PathBuf,
    pub change: Arc<Change>,
    pub report: Report,
}

pub(super) struct Checker {
    jobs: Sender<Job>,
    latest: Arc<AtomicU64>,
}

struct Job {
    generation: u64,
    buffers: Buffers,
    is_typing: bool,
}

impl Checker {
    pub fn start(debounce: Duration, events: Sender<Event>) -> Result<Self> {
        let ((jobs, queue), latest) = (mpsc::channel(), Arc::new(AtomicU64::new(0)));
        let worker = Worker { latest: latest.clone(), ..Worker::default() };
        let work = move || worker.run(&queue, debounce, &events);
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
        Ok(Checker { jobs, latest })
    }

    /// Makes all earlier work stale.
    pub fn check(&self, buffers: Buffers, is_typing: bool) {
        let generation = self.latest.fetch_add(1, Ordering::Relaxed) + 1;
        // The worker outlives every sender.
        let _ = self.jobs.send(Job { generation, buffers, is_typing });
    }

    pub fn is_latest(&self, checked: &Checked) -> bool {
        checked.generation == self.latest.load(Ordering::Relaxed)
    }
}

#[derive(Default)]
struct Worker {
    latest: Arc<AtomicU64>,
    /// By their roots.
    projects: BTreeMap<PathBuf, Project>,
    /// Each open file's root, and its text as last seen.
    open: BTreeMap<PathBuf, (PathBuf, Arc<str>, Arc<Document>)>,
    reported: BTreeSet<String>,
}

/// A work tree, or outside git one folder.
#[derive(Default)]
struct Project {
    repository: Option<Repository>,
    head: Option<ObjectId>,
    /// From `HEAD` to the files on disk, and when they were looked at.
    saved: Option<(Change, Instant)>,
    run: EditingRun,
}

impl Worker {
    fn run(mut self, queue: &Receiver<Job>, debounce: Duration, events: &Sender<Event>) {
        while let Ok(mut job) = queue.recv() {
            let mut rescan = !job.is_typing;
            while let Ok(next) =
                queue.recv_timeout(if job.is_typing { debounce } else { Duration::ZERO })
            {
                // A cut or a paste may begin a refactoring, however soon it follows other typing.
                if !job.is_typing
                    || line_count(&job.buffers).abs_diff(line_count(&next.buffers)) > 1
                {
                    self.each_project(&job, |project, _, buffers| {
                        let present = project.present(buffers, false)?;
                        project.run.remember(present);
                        Ok(())
                    });
                }
                rescan |= !next.is_typing;
                job = next;
            }
            let _ = events.send(Event::Checked(self.check(job, rescan)));
        }
    }

    fn check(&mut self, job: Job, rescan: bool) -> Checked {
        let (latest, mut projects, mut notes) = (self.latest.clone(), Vec::new(), Vec::new());
        let is_stale = || latest.load(Ordering::Relaxed) != job.generation;
        let mut problems = self.each_project(&job, |project, root, buffers| {
            let settings =
                Settings::of_project(root).inspect_err(|error| notes.push(format!("{error:#}")));
            let settings = settings.unwrap_or_default();
            let change = project.present(buffers, rescan)?;
            if let Some(mut report) = project.run.check(&change, settings.strict, &is_stale)? {
                settings.apply(&mut report.findings);
                projects.push(CheckedProject { root: root.to_owned(), change, report });
            }
            Ok(())
        });
        problems.extend(notes);
        problems.retain(|problem| self.reported.insert(problem.clone()));
        Checked { generation: job.generation, buffers: job.buffers, projects, problems }
    }

    /// Returns the errors, since one project's must not cost the others their results.
    fn each_project(
        &mut self,
        job: &Job,
        mut work: impl FnMut(&mut Project, &Path, Vec<Arc<Document>>) -> Result<()>,
    ) -> Vec<String> {
        self.open.retain(|path, _| job.buffers.contains_key(path));
        job.buffers.iter().for_each(|(path, buffer)| self.update(path, &buffer.text));
        self.projects.retain(|root, _| self.open.values().any(|(own, ..)| own == root));
        let failures = self.projects.iter_mut().filter_map(|(root, project)| {
            let own = self.open.values().filter(|(own, ..)| own == root);
            let buffers = own.map(|(.., document)| document.clone()).collect();
            let outcome = guarded(|| work(project, root, buffers))
                .unwrap_or_else(|failure| Err(failure.into()));
            outcome.err().map(|error| format!("{} was not checked: {error:#}", root.display()))
        });
        failures.collect()
    }

    fn update(&mut self, path: &Path, text: &Arc<str>) {
        let root = match self.open.get(path) {
            Some((_, seen, _)) if Arc::ptr_eq(seen, text) => return,
            Some((root, ..)) => root.clone(),
            None => {
                let folder = path.parent().unwrap_or(path);
                let repository = repository_of(path);
                let root = repository
                    .as_ref()
                    .and_then(Repository::work_tree)
                    .unwrap_or(folder)
                    .to_owned();
                self.projects
                    .entry(root.clone())
                    .or_insert(Project { repository, ..Project::default() });
                root
            }
        };
        let document = Document::from_text(&super::convert::relative(&root, path), text);
        self.open.insert(path.to_owned(), (root, text.clone(), Arc::new(document)));
    }
}

/// The repository whose work tree holds a file, which need not have been saved yet.
pub(super) fn repository_of(file: &Path) -> Option<Repository> {
    let repository = Repository::open(file.ancestors().find(|folder| folder.is_dir())?).ok()?;
    repository.work_tree().is_some_and(|root| file.starts_with(root)).then_some(repository)
}

fn line_count(buffers: &Buffers) -> usize {
    buffers.values().map(|buffer| buffer.text.lines().count()).sum()
}

impl Project {
    /// The change from `HEAD` to what the user sees.
    fn present(&mut self, buffers: Vec<Arc<Document>>, rescan: bool) -> Result<Arc<Change>> {
        let Some(repository) = &self.repository else {
            return Ok(Arc::new(Change::from_files::<&str>(&[], &[]).with_after(buffers)));
        };
        let versions = repository.versions(&[], false)?;
        let head = versions.before.as_ref().map(|commit| commit.id);
        if std::mem::replace(&mut self.head, head) != head {
            (self.saved, self.run) = Default::default();
        }
        let saved = match self.saved.take().filter(|(_, at)| !rescan && at.elapsed() < RESCAN_AFTER)
        {
            Some(saved) => saved,
            None => (repository.change(&versions, Files::Sources)?, Instant::now()),
        };
        Ok(Arc::new(self.saved.insert(saved).0.with_after(buffers)))
    }
}
