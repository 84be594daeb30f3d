//! Two versions of a project, as the files that differ and a way to reach the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use unfactor_ir::{Chunk, Class, Pair, Side, SourceFile};
use unfactor_lang::{Mode, is_source};
use unfactor_resolve::Snapshot;

use super::snapshot::{Overlay, Unchanged};
use super::{Document, FileMode, MemorySnapshot};

/// A file in both versions. An added or deleted file is in one only.
pub type ChangedFile = Pair<Option<Arc<Document>>>;

/// A source file that was not analysed, or only in part.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
}

pub struct Change {
    files: Vec<ChangedFile>,
    project: Arc<dyn Snapshot + Send>,
    mode: Mode,
    read: OnceLock<Read>,
}

/// What the front ends made of the changed files.
struct Read {
    versions: Pair<Arc<Overlay>>,
    skipped: Vec<Skipped>,
}

impl Change {
    /// `project` gives the files that did not change, so either version will do for it. Nothing is
    /// parsed until it is asked for.
    pub fn new(mut files: Vec<ChangedFile>, project: Arc<dyn Snapshot + Send>) -> Self {
        files.sort_by(|a, b| path_of(a).cmp(&path_of(b)));
        Change { files, project, mode: Mode::Outline, read: OnceLock::new() }
    }

    /// The change between two whole projects in memory, each a list of paths and contents.
    pub fn from_files<T: AsRef<[u8]>>(before: &[(&str, T)], after: &[(&str, T)]) -> Self {
        let mut files: BTreeMap<&str, ChangedFile> = BTreeMap::new();
        for (side, version) in [(Side::Before, before), (Side::After, after)] {
            for (path, bytes) in version {
                let document = Document::new(path, FileMode::Regular, bytes.as_ref());
                files.entry(path).or_default()[side] = Some(Arc::new(document));
            }
        }
        let (same, changed): (Vec<_>, _) = files.into_values().partition(is_same);
        let project = MemorySnapshot::new(same.into_iter().filter_map(|file| file.after));
        Change::new(changed, Arc::new(project))
    }

    /// The same change, its changed files read in `mode`. Tests force the full parse with it.
    #[must_use]
    pub fn with_mode(self, mode: Mode) -> Self {
        Change { mode, read: OnceLock::new(), ..self }
    }

    /// The change that results if these documents replace, or join, those of the after version.
    #[must_use]
    pub fn with_after(&self, documents: impl IntoIterator<Item = Arc<Document>>) -> Self {
        let mut files = self.files.clone();
        for document in documents {
            match files.iter_mut().find(|file| path_of(file) == Some(&document.path)) {
                Some(file) => file.after = Some(document),
                None => files.push(Pair::new(self.unchanged(&document.path), Some(document))),
            }
        }
        Change::new(files, self.project.clone()).with_mode(self.mode)
    }

    /// From the after version of `earlier` to this one's. Both must start at the same version.
    #[must_use]
    pub fn since(&self, earlier: &Change) -> Self {
        let paths: BTreeSet<_> =
            self.files.iter().chain(&earlier.files).filter_map(path_of).collect();
        let versions =
            |path| Pair::new(earlier, self).map(|change| change.document(Side::After, path));
        let files = paths.into_iter().map(versions).filter(|file| !is_same(file)).collect();
        Change::new(files, self.read().versions.after.clone())
    }

    /// The change to some files alone.
    #[must_use]
    pub fn only(&self, is_wanted: impl Fn(&str) -> bool) -> Self {
        let files = self.files.iter().filter(|file| path_of(file).is_some_and(&is_wanted));
        Change::new(files.cloned().collect(), self.project.clone()).with_mode(self.mode)
    }

    /// The changed files of every language, in order of path.
    pub fn files(&self) -> &[ChangedFile] {
        &self.files
    }

    /// Any changed file, or an unchanged source file, as one version has it.
    pub fn document(&self, side: Side, path: &str) -> Option<Arc<Document>> {
        let has_path = |d: &Option<Arc<Document>>| d.as_ref().is_some_and(|d| d.path == path);
        let sorted = self.files.binary_search_by(|file| path_of(file).cmp(&Some(path)));
        // Two files that are compared directly can differ in name, and are sorted by the new one.
        let by_old_name = || self.files.iter().find(|file| has_path(&file.before));
        match sorted.ok().map(|at| &self.files[at]).or_else(by_old_name) {
            Some(file) => file[side].clone().filter(|document| document.path == path),
            None => self.unchanged(path),
        }
    }

    fn unchanged(&self, path: &str) -> Option<Arc<Document>> {
        self.project.file(path).map(|file| Arc::new(Document::from_text(path, &file.text)))
    }

    /// The changed source files that can be analysed: what `detect` takes.
    pub fn sources(&self) -> Pair<Vec<&SourceFile>> {
        self.read().versions.as_ref().map(|version| version.changed_files().collect())
    }

    /// One of [`Change::sources`].
    pub fn source(&self, side: Side, path: &str) -> Option<&Arc<SourceFile>> {
        self.read().versions[side].changed_file(path)
    }

    /// A whole version. Its changed files are those of [`Change::sources`], and an unchanged file
    /// is the same object in both versions.
    pub fn snapshot(&self, side: Side) -> &dyn Snapshot {
        &*self.read().versions[side]
    }

    pub fn skipped(&self) -> &[Skipped] {
        &self.read().skipped
    }

    fn read(&self) -> &Read {
        // Not `get_or_init`: a rayon worker must not wait for others while it holds the cell.
        self.read.get().unwrap_or_else(|| {
            let read = self.read_files();
            self.read.get_or_init(|| read)
        })
    }

    fn read_files(&self) -> Read {
        let outlines: Vec<_> = self.files.par_iter().map(|file| sources(file, self.mode)).collect();
        let known = Pair::from_fn(|side| {
            let files = outlines.iter().filter_map(|file| file[side]);
            files.flat_map(|file| chunks(file)).map(|(_, chunk)| chunk.text_hash).collect()
        });
        let read: Vec<_> = self.files.par_iter().map(|f| read_file(f, self.mode, &known)).collect();

        let mut versions: Pair<BTreeMap<_, _>> = Pair::default();
        let (mut changed, mut skipped) = (FxHashSet::default(), Vec::new());
        for (file, (sources, problem)) in self.files.iter().zip(read) {
            skipped.extend(problem);
            for side in Side::BOTH {
                let Some(document) = &file[side] else { continue };
                changed.insert(document.path.clone());
                if document.is_source() {
                    versions[side].insert(document.path[..].into(), sources[side].cloned());
                }
            }
        }
        let unchanged = Arc::new(Unchanged::new(self.project.clone(), changed));
        Read {
            versions: versions.map(|files| Arc::new(Overlay::new(unchanged.clone(), files))),
            skipped,
        }
    }
}

fn path_of(file: &ChangedFile) -> Option<&str> {
    file.after.as_ref().or(file.before.as_ref()).map(|document| document.path.as_str())
}

fn is_same(file: &ChangedFile) -> bool {
    file.as_ref().same(|document| document.as_ref().map(|document| &document.content))
}

type Sources<'a> = Pair<Option<&'a Arc<SourceFile>>>;

/// If one version cannot be read, neither is: the other alone would look added or deleted.
fn sources(file: &ChangedFile, mode: Mode) -> Sources<'_> {
    match obstacle(file) {
        Some(_) => Pair::default(),
        None => file.as_ref().map(|document| document.as_ref()?.source(mode)),
    }
}

fn obstacle(file: &ChangedFile) -> Option<Skipped> {
    [Side::After, Side::Before].into_iter().find_map(|side| {
        let document = file[side].as_ref()?;
        // Two files that are compared directly can differ in name.
        let other = file[side.other()].as_ref().filter(|_| document.is_source());
        let is_alone = other.is_some_and(|other| !is_source(&other.path));
        let alone = is_alone.then_some("the file that it is compared with is not named as source");
        Some(skipped(side, &document.path, document.obstacle().or(alone)?))
    })
}

/// Reads both versions of a file. Doubt about the outline is settled by a full parse.
fn read_file<'a>(
    file: &'a ChangedFile,
    mode: Mode,
    known: &Pair<FxHashSet<u64>>,
) -> (Sources<'a>, Option<Skipped>) {
    let read = sources(file, mode);
    let problem = [Side::After, Side::Before].into_iter().find_map(|side| {
        let source = read[side]?;
        Some(skipped(side, &source.path, first_problem(source, &known[side.other()])?))
    });
    match problem {
        Some(_) if mode == Mode::Outline => match read_file(file, Mode::Full, known) {
            // The outline confines an error to its member; a full parse may lose the class to it.
            (_, Some(_)) => (read, problem),
            whole => whole,
        },
        _ => (read, problem.or_else(|| obstacle(file))),
    }
}

/// Only chunks that the other version lacks count. Which others happen to be parsed depends on
/// what was analysed earlier, and results must not.
fn first_problem<'a>(file: &'a SourceFile, elsewhere: &FxHashSet<u64>) -> Option<&'a str> {
    file.problem.as_deref().or_else(|| {
        let mut differing = chunks(file).filter(|(_, chunk)| !elsewhere.contains(&chunk.text_hash));
        differing.find_map(|(class, chunk)| class.tree(chunk).problem())
    })
}

fn chunks(file: &SourceFile) -> impl Iterator<Item = (Class<'_>, &Chunk)> {
    file.all_classes().flat_map(|class| class.chunks().iter().map(move |chunk| (class, chunk)))
}

fn skipped(side: Side, path: &str, problem: &str) -> Skipped {
    let version = if side == Side::Before { " (in the old version)" } else { "" };
    Skipped { file: path.to_owned(), reason: format!("{problem}{version}") }
}
