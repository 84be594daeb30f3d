//! Changes between two folders or two files, without git.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use unfactor_analysis::input::{ChangedFile, FileMode, MAX_FILE_BYTES, MemorySnapshot};
use unfactor_analysis::{Change, Document, is_source};
use unfactor_ir::{Pair, Side};

use crate::{Error, Files, Result};

pub fn change(roots: Pair<&Path>, wanted: Files) -> Result<Change> {
    let mut places: BTreeMap<String, Pair<Option<PathBuf>>> = BTreeMap::new();
    let (before, after) = (list(roots.before)?, list(roots.after)?);
    if !roots.same(Path::is_dir) {
        return Err(Error::Invalid(
            "--dirs takes two folders or two files, not one of each".into(),
        ));
    }
    if !roots.before.is_dir() {
        let read = |mut files: BTreeMap<String, PathBuf>| {
            files.pop_first().map(|(path, place)| Arc::new(document(&path, &place)))
        };
        let same = roots.both(Path::is_file) && same_bytes(roots).unwrap_or(false);
        let files = if same { Vec::new() } else { vec![Pair::new(before, after).map(read)] };
        return Ok(Change::new(files, Arc::new(MemorySnapshot::default())));
    }
    for (side, files) in [(Side::Before, before), (Side::After, after)] {
        for (path, place) in files.into_iter().filter(|(path, _)| wanted.include(path)) {
            places.entry(path).or_default()[side] = Some(place);
        }
    }
    let (same, differing): (Vec<_>, Vec<_>) =
        places.into_par_iter().partition(|(_, places)| is_same(places));
    let read = |(path, places): (String, Pair<Option<PathBuf>>)| -> ChangedFile {
        places.map(|place| place.map(|place| Arc::new(document(&path, &place))))
    };
    let unchanged: Vec<_> = same
        .into_par_iter()
        .filter(|(path, _)| is_source(path))
        .filter_map(|(path, places)| Some(Arc::new(document(&path, &places.after?))))
        .collect();
    let project = MemorySnapshot::new(unchanged);
    Ok(Change::new(differing.into_par_iter().map(read).collect(), Arc::new(project)))
}

/// The files below `root`, or `root` itself if it is a file, by their paths in reports.
pub fn list(root: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let unreadable = |path: &Path, cause| Error::Read { path: path.to_owned(), cause };
    let metadata = fs::metadata(root).map_err(|cause| unreadable(root, cause))?;
    let mut files = BTreeMap::new();
    if metadata.is_file() {
        let name = root.file_name().unwrap_or_default().to_string_lossy();
        files.insert(name.into_owned(), root.to_owned());
    }
    let mut pending = Vec::from_iter(metadata.is_dir().then(|| (String::new(), root.to_owned())));
    while let Some((prefix, folder)) = pending.pop() {
        for entry in fs::read_dir(&folder).map_err(|cause| unreadable(&folder, cause))? {
            let entry = entry.map_err(|cause| unreadable(&folder, cause))?;
            let kind = entry.file_type().map_err(|cause| unreadable(&entry.path(), cause))?;
            let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if entry.file_name() == ".git" {
                continue;
            } else if kind.is_dir() {
                pending.push((path + "/", entry.path()));
            } else if kind.is_file() || kind.is_symlink() {
                files.insert(path, entry.path());
            }
        }
    }
    Ok(files)
}

/// Reads a file. A link to a file is followed, since `git difftool -d` builds its folders of them.
pub fn document(path: &str, place: &Path) -> Document {
    let read = || match fs::metadata(place) {
        Ok(metadata) if metadata.is_file() => Ok(match metadata.len() > MAX_FILE_BYTES {
            true => Document::too_large(path, mode(&metadata)),
            false => Document::new(path, mode(&metadata), &fs::read(place)?),
        }),
        Err(error) if !place.is_symlink() => Err(error),
        _ => {
            let target = fs::read_link(place)?;
            Ok(Document::new(path, FileMode::Link, target.as_os_str().as_encoded_bytes()))
        }
    };
    read().unwrap_or_else(|error| Document::unreadable(path, FileMode::Regular, error.to_string()))
}

fn mode(metadata: &Metadata) -> FileMode {
    if gix_fs::is_executable(metadata) { FileMode::Executable } else { FileMode::Regular }
}

fn is_same(places: &Pair<Option<PathBuf>>) -> bool {
    let Some(places) = places.as_ref().map(Option::as_deref).transpose() else { return false };
    match places.both(Path::is_file) {
        true => same_bytes(places).unwrap_or(false),
        false => places.same(|place| fs::read_link(place).ok()),
    }
}

fn same_bytes(places: Pair<&Path>) -> io::Result<bool> {
    let files = Pair::new(File::open(places.before)?, File::open(places.after)?);
    let metadata = Pair::new(files.before.metadata()?, files.after.metadata()?);
    if !metadata.as_ref().same(|metadata| (metadata.len(), mode(metadata))) {
        return Ok(false);
    }
    let Pair { mut before, mut after } = files.map(BufReader::new);
    loop {
        let (old, new) = (before.fill_buf()?, after.fill_buf()?);
        let length = old.len().min(new.len());
        if length == 0 || old[..length] != new[..length] {
            return Ok(old == new);
        }
        before.consume(length);
        after.consume(length);
    }
}
