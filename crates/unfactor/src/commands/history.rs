//! `unfactor history`.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, ValueEnum};
use unfactor_repo::history::Target;
use unfactor_repo::{Repository, folder};

use super::diff::LineArgs;
use crate::Outcome;
use crate::input::CacheArgs;
use crate::output::Console;
use crate::page::Page;
use crate::render::diff::Options;
use crate::render::{history, json};

#[derive(Args)]
pub struct History {
    /// FILE:LINE, or a name such as Order, Order#total or 'Order#total(int)'
    #[arg(value_name = "ELEMENT")]
    element: String,
    /// Start at this commit [default: HEAD, with lines as in the work tree]
    #[arg(long, value_name = "REV")]
    from: Option<String>,
    #[arg(long, default_value = "text")]
    format: Format,
    /// Show how each commit changed the element
    #[arg(short, long)]
    patch: bool,
    /// List only the commits that refactored it
    #[arg(long)]
    refactorings: bool,
    #[command(flatten)]
    lines: LineArgs,
    #[command(flatten)]
    cache: CacheArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
}

impl History {
    pub fn run(self, console: Console) -> Result<Outcome> {
        let repository = Repository::open(Path::new("."))?;
        let start = repository.resolve(self.from.as_deref().unwrap_or("HEAD"))?;
        let element = match place(&self.element) {
            Some((file, line)) => {
                let path = repository.relative_path(Path::new(file))?;
                let on_disk = repository.work_tree().map(|root| root.join(&path));
                let target = match on_disk.filter(|place| self.from.is_none() && place.is_file()) {
                    Some(place) => {
                        Target::EditedLine(Arc::new(folder::document(&path, &place)), line)
                    }
                    None => Target::Line(&path, line),
                };
                repository.locate(&start, target)?
            }
            None => repository.locate(&start, Target::Name(&self.element))?,
        };
        let mut database = self.cache.open(&repository)?;
        let mut found = repository.history(start, element, &mut database)?;
        database.take_notices().iter().for_each(|notice| console.warn(notice));
        found.events.retain(|event| !self.refactorings || !event.refactorings.is_empty());

        let patched = found.events.iter().filter(|_| self.patch);
        let patches =
            patched.map(|e| history::Patch::new(&repository, e)).collect::<Result<Vec<_>>>()?;
        let options =
            Options { layout: self.lines.layout(), context: self.lines.context, unfold: &|_| true };
        match self.format {
            Format::Text => {
                let pager = self.lines.pager(Some(&repository));
                console.page(pager, |out| history::write(out, &found, &patches, &options))?;
                console.warn_skipped(&found.skipped);
            }
            Format::Html => {
                console.print(Page::of_history(&repository, &found)?.html()?.as_bytes())?
            }
            Format::Json => {
                json::write(&mut console.data(), &history::json(&found, &patches, &options)?)?
            }
        }
        Ok(Outcome::Clean)
    }
}

/// `FILE:LINE`, or `FILE:LINE:COLUMN` as compilers print it.
pub fn place(text: &str) -> Option<(&str, u32)> {
    let (head, number) = text.rsplit_once(':')?;
    let number = number.parse().ok()?;
    Some(place(head).unwrap_or((head, number)))
}
