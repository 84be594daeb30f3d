//! `check --fix`: works out the fixed files in memory, then writes them or prints a patch.

mod patch;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;
use unfactor_analysis::diff::FileDiff;
use unfactor_analysis::finding::Fix;
use unfactor_analysis::input::rewrite;
use unfactor_analysis::{Change, Document, Finding, Report};
use unfactor_ir::{LineIndex, Pair, Side, Span};

/// A bound on fixes that uncover further findings.
const MOST_ROUNDS: usize = 100;

pub struct Plan {
    pub fixed: Vec<Finding>,
    /// Files whose fixes were left out, because the file on disk is not the one analysed.
    pub refused: BTreeSet<String>,
    /// The change with the fixes made, if there were any, and the report on it.
    pub result: Option<(Change, Report)>,
    files: Vec<Rewritten>,
}

struct Rewritten {
    path: String,
    place: PathBuf,
    bytes: Pair<Vec<u8>>,
}

/// A file as it is on disk, known to hold the text that was analysed.
struct OnDisk {
    place: PathBuf,
    bytes: Vec<u8>,
    document: Arc<Document>,
}

impl Plan {
    /// Fixes can bear on each other, so each round makes one fix in a file and analyses again.
    pub fn new(
        change: &Change,
        report: &Report,
        root: &Path,
        check: &dyn Fn(&Change) -> Result<Report>,
    ) -> Result<Self> {
        let (fixed, refused, files) = Default::default();
        let mut plan = Plan { fixed, refused, result: None, files };
        let mut disk: BTreeMap<String, Option<OnDisk>> = BTreeMap::new();
        for _ in 0..MOST_ROUNDS {
            let (current, report) = plan.result.as_ref().map_or((change, report), |(c, r)| (c, r));
            let mut round = Fix { title: String::new(), edits: Vec::new() };
            for finding in report.findings.iter().filter(|finding| finding.suppressed.is_none()) {
                let Some(fix) = &finding.fix else { continue };
                let files = fix.by_file();
                for &path in files.keys() {
                    let read = || OnDisk::read(root, change, path);
                    if disk.entry(path.to_owned()).or_insert_with(read).is_none() {
                        plan.refused.insert(path.to_owned());
                    }
                }
                let is_busy = round.edits.iter().any(|edit| files.contains_key(&*edit.file));
                let is_refused = files.keys().any(|&path| plan.refused.contains(path));
                let is_repeat = plan.fixed.iter().any(|done| done.fix == finding.fix);
                if !(is_busy || is_refused || is_repeat) {
                    round.edits.extend(fix.edits.iter().cloned());
                    plan.fixed.push(finding.clone());
                }
            }
            if round.edits.is_empty() {
                break;
            }
            let next = round.applied_to(current).context("a fix does not fit its file")?;
            let report = check(&next)?;
            plan.result = Some((next, report));
        }
        if let Some((result, _)) = &plan.result {
            for (path, file) in disk.into_iter().filter_map(|(path, file)| Some((path, file?))) {
                plan.files.extend(file.rewritten(path, result)?);
            }
        }
        Ok(plan)
    }

    /// Every file is prepared before any is replaced, and each is replaced in one step.
    pub fn write(&self) -> Result<()> {
        let failed = |file: &Rewritten| format!("cannot write {}", file.place.display());
        let prepare = |file: &Rewritten| file.prepare().with_context(|| failed(file));
        let prepared = self.files.iter().map(prepare).collect::<Result<Vec<_>>>()?;
        for file in &self.files {
            if fs::read(&file.place).ok().as_ref() != Some(&file.bytes.before) {
                bail!("{} changed while it was being checked, so nothing was fixed", file.path);
            }
        }
        for (file, replacement) in self.files.iter().zip(prepared) {
            replacement.persist(&file.place).with_context(|| failed(file))?;
        }
        Ok(())
    }

    pub fn write_patch(&self, out: &mut dyn Write) -> io::Result<()> {
        for Rewritten { path, bytes, .. } in &self.files {
            patch::write(out, path, bytes.as_ref().map(Vec::as_slice))?;
        }
        out.flush()
    }
}

impl OnDisk {
    fn read(root: &Path, change: &Change, path: &str) -> Option<Self> {
        let analysed = change.document(Side::After, path)?;
        let place = root.join(path).canonicalize().ok()?;
        let bytes = fs::read(&place).ok()?;
        let document = Arc::new(Document::new(path, analysed.mode, &bytes));
        (document.text() == analysed.text()).then_some(OnDisk { place, bytes, document })
    }

    /// Only lines that differ are written anew, so the others keep their own line ends.
    fn rewritten(self, path: String, result: &Change) -> Result<Option<Rewritten>> {
        let fixed = result.document(Side::After, &path);
        let diff = FileDiff::new(Pair::new(Some(self.document.clone()), fixed));
        let (Some(layout), false) = (self.document.layout(), diff.hunks().is_empty()) else {
            return Ok(None);
        };
        let texts = Pair::from_fn(|side| diff.text(side));
        let lines = texts.map(LineIndex::new);
        let edits = diff.hunks().iter().map(|hunk| {
            let spans = Pair::from_fn(|side| {
                let start =
                    |line| lines[side].span_of(line).map_or(texts[side].len(), |s| s.range().start);
                Span::new(start(hunk[side].start), start(hunk[side].end))
            });
            (spans.before, &texts.after[spans.after.range()])
        });
        let bytes =
            rewrite(texts.before, layout, &edits.collect::<Vec<_>>()).with_context(|| {
                format!("the fix for {path} cannot be written in {}", layout.encoding_name())
            })?;
        Ok(Some(Rewritten { path, place: self.place, bytes: Pair::new(self.bytes, bytes) }))
    }
}

impl Rewritten {
    fn prepare(&self) -> io::Result<NamedTempFile> {
        let metadata = fs::metadata(&self.place)?;
        let mut replacement = NamedTempFile::new_in(self.place.parent().unwrap_or(Path::new(".")))?;
        replacement.write_all(&self.bytes.after)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only root has a need to.
            let _ = fchown(replacement.as_file(), Some(metadata.uid()), Some(metadata.gid()));
        }
        replacement.as_file().set_permissions(metadata.permissions())?;
        replacement.as_file().sync_all()?;
        Ok(replacement)
    }
}
