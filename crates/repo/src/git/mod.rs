//! A git repository, read in-process. Nothing here writes to it.

mod commit;
mod objects;
mod snapshot;
mod tree_diff;
mod versions;
mod work_tree;

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub use commit::{Commit, Walk};
pub use gix::ObjectId;
pub use objects::Blob;
pub use tree_diff::Difference;
pub use versions::{Endpoint, Versions};

use crate::error::in_one_line;
use crate::{Error, PathFilter, Result};

/// For each thread, the bases of the deltas in packs.
const PACK_CACHE_BYTES: usize = 16 << 20;

/// Cloning is cheap, and clones share their caches.
#[derive(Clone)]
pub struct Repository(Arc<Shared>);

struct Shared {
    git: gix::ThreadSafeRepository,
    /// Handles are for one thread at a time, and worth keeping for their caches.
    idle: Mutex<Vec<gix::Repository>>,
    work_tree: Option<PathBuf>,
    /// The folder that the repository was opened from, relative to the work tree.
    prefix: PathBuf,
    shallow: Vec<ObjectId>,
    caches: objects::Caches,
}

impl Repository {
    /// Finds the repository that holds `folder`, honouring git's environment variables.
    pub fn open(folder: &Path) -> Result<Self> {
        let unreadable = |cause| Error::Read { path: folder.to_owned(), cause };
        let folder = folder.canonicalize().map_err(unreadable)?;
        let git = gix::ThreadSafeRepository::discover_with_environment_overrides(&folder).map_err(
            |error| Error::NoRepository { folder: folder.clone(), cause: in_one_line(error) },
        )?;
        let local = git.to_thread_local();
        let work_tree = local.workdir().map(Path::canonicalize).transpose().map_err(unreadable)?;
        let prefix = work_tree.as_ref().and_then(|root| folder.strip_prefix(root).ok());
        let shallow = local.shallow_commits().map_err(Error::git)?;
        Ok(Repository(Arc::new(Shared {
            git,
            idle: Mutex::default(),
            prefix: prefix.map(Path::to_owned).unwrap_or_default(),
            work_tree,
            shallow: shallow.iter().flat_map(|commits| commits.iter().copied()).collect(),
            caches: objects::Caches::new(),
        })))
    }

    /// Lends `work` a handle of gix's.
    pub fn with_git<T>(&self, work: impl FnOnce(&gix::Repository) -> T) -> T {
        let idle = || self.0.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let handle = idle().pop();
        let handle = handle.unwrap_or_else(|| {
            let mut handle = self.0.git.to_thread_local();
            handle.objects.set_pack_cache(|| {
                Box::new(gix::odb::pack::cache::lru::MemoryCappedHashmap::new(PACK_CACHE_BYTES))
            });
            handle
        });
        let result = work(&handle);
        idle().push(handle);
        result
    }

    pub fn work_tree(&self) -> Option<&Path> {
        self.0.work_tree.as_deref()
    }

    /// The git folder that all linked work trees share.
    pub fn common_dir(&self) -> PathBuf {
        self.with_git(|git| git.common_dir().to_owned())
    }

    /// The folder that the user is in, relative to the work tree.
    pub fn prefix(&self) -> &Path {
        &self.0.prefix
    }

    /// A path that is absolute, or starts at the user's folder, as reports spell it.
    pub fn relative_path(&self, path: &Path) -> Result<String> {
        let outside = || Error::Invalid(format!("{} is outside the repository", path.display()));
        let path = match self.work_tree().filter(|_| path.is_absolute()) {
            Some(root) => {
                let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
                real.strip_prefix(root).map_err(|_| outside())?.to_owned()
            }
            None => self.prefix().join(path),
        };
        let mut names = Vec::new();
        for component in path.components() {
            match component {
                Component::Normal(name) => names.push(name.to_string_lossy()),
                Component::CurDir => {}
                Component::ParentDir if names.pop().is_some() => {}
                _ => return Err(outside()),
            }
        }
        Ok(names.join("/"))
    }

    pub fn path_filter(&self, specs: &[String]) -> Result<PathFilter> {
        PathFilter::new(specs, Some(self.prefix()), self.work_tree().unwrap_or(Path::new("")))
    }

    pub fn config(&self, key: &str) -> Option<String> {
        self.with_git(|git| git.config_snapshot().string(key).map(|value| value.to_string()))
    }

    /// The address of `origin` without any credentials, or else the repository's folder.
    pub fn address(&self) -> String {
        match self.origin() {
            Some(mut url) => {
                if matches!(url.scheme, gix::url::Scheme::Http | gix::url::Scheme::Https) {
                    url.set_user(None);
                }
                url.set_password(None);
                url.to_bstring().to_string()
            }
            None => {
                let folder = self.0.work_tree.clone().unwrap_or_else(|| self.common_dir());
                folder.display().to_string()
            }
        }
    }

    /// What, followed by a commit's id, is the address of its page at the host of `origin`.
    pub fn commit_url_prefix(&self) -> Option<String> {
        let url = self.origin()?;
        let (host, path) = (url.host()?, url.path.to_string());
        let project = path.trim_matches('/').trim_end_matches(".git");
        let page = if host == "bitbucket.org" { "commits" } else { "commit" };
        Some(format!("https://{host}/{project}/{page}/"))
    }

    fn origin(&self) -> Option<gix::Url> {
        gix::url::parse(self.config("remote.origin.url")?.as_str()).ok()
    }
}
