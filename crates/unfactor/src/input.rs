//! The arguments that choose a change, which `detect`, `diff` and `check` share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use unfactor_analysis::{Change, RefactoringType, Report, Wanted, analyse};
use unfactor_ir::Pair;
use unfactor_repo::{Commit, Database, Endpoint, Files, PathFilter, Repository, Versions, folder};

use crate::settings::{self, Settings};

#[derive(Args, Default)]
#[command(next_help_heading = "Choosing the change")]
pub struct ChangeArgs {
    /// As for git diff: REV (against the work tree), A B, A..B or A...B [default: HEAD]
    #[arg(value_name = "REV")]
    pub revisions: Vec<String>,
    /// Compare with the index, not the work tree
    #[arg(long, visible_alias = "cached")]
    pub staged: bool,
    /// One commit, against its first parent
    #[arg(short, long, value_name = "REV", conflicts_with_all = ["revisions", "staged"])]
    pub commit: Option<String>,
    /// Two folders or two files, without git
    #[arg(long, num_args = 2, value_names = ["BEFORE", "AFTER"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = ["revisions", "staged", "commit"])]
    pub dirs: Vec<PathBuf>,
    /// Show only what touches these paths; all files are still matched
    #[arg(last = true, value_name = "PATH")]
    pub paths: Vec<String>,
}

/// A change, and where it came from.
pub struct Input {
    pub change: Change,
    pub origin: Origin,
    pub shown: PathFilter,
    /// How the user named it, unless it is one commit.
    name: Option<String>,
}

pub enum Origin {
    Folders(Pair<PathBuf>),
    Git(Repository, Versions),
}

impl ChangeArgs {
    pub fn load(&self, files: Files) -> Result<Input> {
        if let [before, after] = &self.dirs[..] {
            return Ok(Input {
                change: folder::change(Pair::new(before, after), files)?,
                origin: Origin::Folders(Pair::new(before.clone(), after.clone())),
                name: Some(format!("{} → {}", before.display(), after.display())),
                shown: PathFilter::new(&self.paths, None, Path::new(""))?,
            });
        }
        self.load_from(Repository::open(Path::new("."))?, files)
    }

    pub fn load_from(&self, repository: Repository, files: Files) -> Result<Input> {
        let versions = match &self.commit {
            Some(revision) => repository.versions_of(repository.resolve(revision)?)?,
            None => repository.versions(&self.revisions, self.staged)?,
        };
        Ok(Input {
            change: repository.change(&versions, files)?,
            name: self.commit.is_none().then(|| self.name(&versions)),
            shown: repository.path_filter(&self.paths)?,
            origin: Origin::Git(repository, versions),
        })
    }

    fn name(&self, versions: &Versions) -> String {
        let base = self.revisions.first().map_or("HEAD", String::as_str);
        match versions.after {
            Endpoint::Commit(_) => self.revisions.join(".."),
            Endpoint::Index => format!("Staged changes since {base}"),
            Endpoint::WorkTree => format!("Changes in the work tree since {base}"),
        }
    }
}

impl Input {
    pub fn title(&self) -> &str {
        self.name.as_deref().or(self.commit().map(Commit::subject)).unwrap_or_default()
    }

    /// The commit, if the change is just that.
    pub fn single_commit(&self) -> Option<&Commit> {
        self.commit().filter(|_| self.name.is_none())
    }

    /// The report on the change, narrowed to the paths asked for.
    pub fn analyse(&self, wanted: Wanted) -> Result<Report> {
        self.report(&self.change, wanted)
    }

    /// As [`Input::analyse`], for a variant of the change.
    pub fn report(&self, change: &Change, wanted: Wanted) -> Result<Report> {
        let mut report = analyse(change, wanted)?;
        if !self.shown.accepts_all() {
            report.retain_paths(&|path| self.shown.accepts(path));
        }
        Ok(report)
    }

    pub fn repository(&self) -> Option<&Repository> {
        match &self.origin {
            Origin::Git(repository, _) => Some(repository),
            Origin::Folders(_) => None,
        }
    }

    /// The commit that is the after version, if one is.
    pub fn commit(&self) -> Option<&Commit> {
        match &self.origin {
            Origin::Git(_, Versions { after: Endpoint::Commit(commit), .. }) => Some(commit),
            _ => None,
        }
    }

    /// The commit that is the before version, if one is.
    pub fn base(&self) -> Option<&Commit> {
        match &self.origin {
            Origin::Git(_, versions) => versions.before.as_ref(),
            Origin::Folders(_) => None,
        }
    }

    /// Whether the after version is what the files on disk hold.
    pub fn is_on_disk(&self) -> bool {
        match &self.origin {
            Origin::Git(_, versions) => matches!(versions.after, Endpoint::WorkTree),
            Origin::Folders(_) => true,
        }
    }

    /// The project's settings. A bare repository has them in the commit that is checked.
    pub fn settings(&self) -> Result<Settings> {
        if let Some(root) = self.root() {
            return Settings::of_project(root);
        }
        if let Some((repository, commit)) = self.repository().zip(self.commit())
            && let Some(document) = repository.document_at(commit.tree, settings::FILE_NAME)?
        {
            let text = document.text().with_context(|| {
                format!("cannot read {} in {}", settings::FILE_NAME, commit.short_id())
            })?;
            return Settings::parse(settings::FILE_NAME, text);
        }
        Ok(Settings::default())
    }

    /// The folder that the after version's paths are relative to.
    pub fn root(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Git(repository, _) => repository.work_tree(),
            Origin::Folders(given) => root_of(&given.after),
        }
    }
}

/// The folder that paths are relative to, for a folder or file that was given to `--dirs`.
pub fn root_of(given: &Path) -> Option<&Path> {
    if given.is_dir() { Some(given) } else { given.parent() }
}

#[derive(Args, Default)]
pub struct TypeArgs {
    /// List only refactorings of this type, such as extract-method; may be repeated
    #[arg(long = "type", value_name = "TYPE", value_delimiter = ',', value_parser = parse_type)]
    pub types: Vec<RefactoringType>,
}

impl TypeArgs {
    pub fn narrow(&self, report: &mut Report) {
        if !self.types.is_empty() {
            report.retain_refactorings(|_, found| {
                found.kind().is_some_and(|k| self.types.contains(&k))
            });
        }
    }
}

#[derive(Args, Default)]
pub struct CacheArgs {
    /// Keep the database in DIR [default: unfactor/ in the git folder]
    #[arg(long, value_name = "DIR")]
    cache_dir: Option<PathBuf>,
    /// Neither read nor write the database
    #[arg(long)]
    no_cache: bool,
}

impl CacheArgs {
    pub fn open(&self, repository: &Repository) -> Result<Database> {
        if self.no_cache {
            return Ok(Database::default());
        }
        let default = || repository.common_dir().join("unfactor");
        Ok(Database::open(&self.cache_dir.clone().unwrap_or_else(default))?)
    }
}

pub fn parse_type(name: &str) -> Result<RefactoringType, String> {
    RefactoringType::from_name(name).ok_or_else(|| {
        let slug = |name: &str| name.to_lowercase().replace([' ', '_'], "-");
        let names = RefactoringType::ALL.iter().map(|kind| slug(kind.name()));
        let wanted = slug(name);
        let first_word = wanted.split('-').next().unwrap_or_default();
        let (near, far): (Vec<_>, Vec<_>) = names.partition(|name| name.contains(first_word));
        format!("no such type; try {}", if near.is_empty() { far } else { near }.join(", "))
    })
}
