//! `unfactor serve`: the review pages on loopback. No request names a file on disk.

use std::collections::BTreeMap;
use std::io::Write;
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::Args;
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response, Server};
use unfactor_analysis::{STACK_BYTES, guarded};
use unfactor_repo::history::Target;
use unfactor_repo::{Error, Files, Repository, Selection, Walk};

use super::TextOnly;
use crate::Outcome;
use crate::input::{CacheArgs, ChangeArgs};
use crate::output::Console;
use crate::page::{Page, Site};
use crate::render::percent_encode;

const DEFAULT_PORT: u16 = 7427;
const COMMITS_PER_PAGE: usize = 50;
/// So that a slow page does not hold up the others.
const THREADS: usize = 4;

#[derive(Args)]
pub struct Serve {
    /// The port on 127.0.0.1; 0 takes any free one [default: 7427 if it is free]
    #[arg(long)]
    port: Option<u16>,
    #[command(flatten)]
    cache: CacheArgs,
    #[command(flatten)]
    _format: TextOnly,
}

struct Pages {
    repository: Repository,
    cache: CacheArgs,
}

impl Serve {
    pub fn run(self, console: Console) -> Result<Outcome> {
        let pages = Pages { repository: Repository::open(Path::new("."))?, cache: self.cache };
        let listen = |port| Server::http((Ipv4Addr::LOCALHOST, port));
        let server = self.port.map_or_else(|| listen(DEFAULT_PORT).or_else(|_| listen(0)), listen);
        let server =
            server.map_err(|error| anyhow!("cannot listen: {error}\nTry another --port."))?;
        let mut out = console.text();
        writeln!(out, "http://{}/", server.server_addr())?;
        out.flush()?;
        std::thread::scope(|scope| {
            for _ in 0..THREADS {
                let answer_all =
                    || server.incoming_requests().for_each(|request| pages.answer(request));
                std::thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, answer_all)?;
            }
            Ok(Outcome::Clean)
        })
    }
}

impl Pages {
    fn answer(&self, request: Request) {
        let (status, kind, body) = if !is_for_loopback(&request) {
            (403, "text/plain", "Only localhost and 127.0.0.1 are served.\n".to_owned())
        } else if !matches!(request.method(), Method::Get | Method::Head) {
            (405, "text/plain", "Only GET is served.\n".to_owned())
        } else {
            match self.html(request.url()) {
                Ok((status, html)) => (status, "text/html", html),
                Err(error) => (500, "text/plain", format!("{error:#}\n")),
            }
        };
        let headers = [
            format!("Content-Type: {kind}; charset=utf-8"),
            "X-Content-Type-Options: nosniff".to_owned(),
            "Content-Security-Policy: frame-ancestors 'none'".to_owned(),
            "Cache-Control: no-store".to_owned(),
        ];
        let headers = headers.iter().filter_map(|header| header.parse::<Header>().ok());
        let response = headers.fold(Response::from_data(body), Response::with_header);
        // A browser that has moved on is no error of ours.
        let _ = request.respond(response.with_status_code(status));
    }

    fn html(&self, url: &str) -> Result<(u16, String)> {
        let (status, mut page) = match guarded(|| self.page(url))? {
            Ok(Some(page)) => (200, page),
            Ok(None) => (404, Page::of_error("Not found", "There is no such page.")),
            Err(error) => {
                let status = match error.downcast_ref() {
                    Some(Error::Git(_) | Error::Analysis(_)) | None => 500,
                    Some(_) => 404,
                };
                (status, Page::of_error("This cannot be shown", &format!("{error:#}")))
            }
        };
        let folder = self
            .repository
            .work_tree()
            .map_or_else(|| self.repository.common_dir(), Path::to_owned);
        page.site = Some(Site {
            name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            references: self.repository.references()?.into_iter().map(|(name, _)| name).collect(),
            bare: self.repository.work_tree().is_none(),
        });
        Ok((status, page.html()?))
    }

    fn page(&self, url: &str) -> Result<Option<Page>> {
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let fields = query.split('&').filter_map(|field| field.split_once('='));
        let fields: BTreeMap<_, _> =
            fields.map(|(name, value)| (name, decode(&value.replace('+', " ")))).collect();
        let field =
            |name| fields.get(name).map(|value| value.trim()).filter(|value| !value.is_empty());
        let revision = |name| field(name).unwrap_or("HEAD");
        let change = match path {
            "/" => {
                return self
                    .log(revision("range"), field("skip").and_then(|n| n.parse().ok()).unwrap_or(0))
                    .map(Some);
            }
            "/history" => {
                return self
                    .history(field("element").unwrap_or_default(), revision("from"))
                    .map(Some);
            }
            "/worktree" => ChangeArgs::default(),
            "/staged" => ChangeArgs { staged: true, ..ChangeArgs::default() },
            "/compare" => {
                let revisions = vec![format!("{}...{}", revision("base"), revision("head"))];
                ChangeArgs { revisions, ..ChangeArgs::default() }
            }
            _ => match path.strip_prefix("/commit/") {
                Some(commit) => {
                    ChangeArgs { commit: Some(decode(commit)), ..ChangeArgs::default() }
                }
                None => return Ok(None),
            },
        };
        Ok(Some(Page::of_change(&change.load_from(self.repository.clone(), Files::All)?)?.0))
    }

    fn log(&self, range: &str, skip: usize) -> Result<Page> {
        let revisions = Vec::from_iter((range != "HEAD").then(|| range.to_owned()));
        let (walk, end) =
            (Walk { revisions, ..Walk::default() }, skip.saturating_add(COMMITS_PER_PAGE));
        let selection = Selection {
            walk,
            merges: true,
            limit: Some(end.saturating_add(1)),
            ..Selection::default()
        };
        let commits = self.repository.select(&selection)?;
        let shown = commits.get(skip..end.min(commits.len())).unwrap_or_default();
        let mut mined = Vec::new();
        let mut database = self.cache.open(&self.repository)?;
        self.repository.mine(shown, 0, true, &mut database, |commit| {
            mined.push(commit);
            anyhow::Ok(())
        })?;
        let older =
            (commits.len() > end).then(|| format!("/?range={}&skip={end}", percent_encode(range)));
        Ok(Page::of_log(range, &mined, older))
    }

    fn history(&self, element: &str, from: &str) -> Result<Page> {
        let start = self.repository.resolve(from)?;
        let place = super::history::place(element);
        let target = place.map_or(Target::Name(element), |(path, line)| Target::Line(path, line));
        let element = self.repository.locate(&start, target)?;
        let history =
            self.repository.history(start, element, &mut self.cache.open(&self.repository)?)?;
        Page::of_history(&self.repository, &history)
    }
}

/// A page of another site can reach loopback under a name of its own, and must get nothing. Any
/// port will do, since it may be forwarded.
fn is_for_loopback(request: &Request) -> bool {
    let mut hosts = request.headers().iter().filter(|header| header.field.equiv("Host"));
    let (Some(host), None) = (hosts.next(), hosts.next()) else { return false };
    let host = host.value.as_str().to_ascii_lowercase();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    matches!(name.map_or(&*host, |(name, _)| name), "localhost" | "127.0.0.1" | "[::1]")
}
