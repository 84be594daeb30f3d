//! The command `unfactor.history`, answered on a thread of its own.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use unfactor_analysis::{Document, STACK_BYTES, guarded};
use unfactor_repo::history::{History, Target};
use unfactor_repo::{Database, Repository, folder};

use super::{Event, Server, checker, convert};
use crate::page::Page;
use crate::render::diff::{Layout, Options};
use crate::render::history::{self, Patch};

const OPTIONS: Options<'_> = Options { layout: Layout::Unified, context: 3, unfold: &|_| true };

#[derive(Deserialize)]
pub(super) struct Question {
    uri: lsp_types::Uri,
    /// Counted from 0.
    line: u32,
    /// With a format, the client shows the answer itself.
    format: Option<Format>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Json,
    Html,
}

impl Server {
    pub(super) fn start_history(&mut self, id: RequestId, question: Question) -> Result<()> {
        let path = convert::path(&question.uri).context("the document is not a file")?;
        let text = self.buffers.get(&path).map(|buffer| buffer.text.clone());
        let can_open = self.capabilities["window"]["showDocument"]["support"] == true;
        let (events, showing) = (self.events.clone(), can_open.then(|| self.next_id()));
        let send = move |message: Message| drop(events.send(Event::Send(message)));
        let answer = move || {
            let work = || {
                let (repository, found) =
                    look_up(&path, text.as_deref(), question.line.saturating_add(1))?;
                if question.format.is_none() {
                    send(display(&repository, &found, showing)?);
                }
                Ok(match question.format {
                    Some(Format::Html) => {
                        Value::from(Page::of_history(&repository, &found)?.html()?)
                    }
                    Some(Format::Json) | None => history::json(&found, &[], &OPTIONS)?,
                })
            };
            let response = match guarded(work).map_err(anyhow::Error::from).flatten() {
                Ok(result) => Response::new_ok(id, result),
                Err(error) => {
                    Response::new_err(id, ErrorCode::RequestFailed as i32, format!("{error:#}"))
                }
            };
            send(response.into());
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(answer)?;
        Ok(())
    }
}

fn look_up(path: &Path, text: Option<&str>, line: u32) -> Result<(Repository, History)> {
    let repository = checker::repository_of(path).context("the file is not in a git repository")?;
    let name = convert::relative(repository.work_tree().unwrap_or(path), path);
    let document =
        text.map_or_else(|| folder::document(&name, path), |text| Document::from_text(&name, text));
    let start = repository.resolve("HEAD")?;
    let element = repository.locate(&start, Target::EditedLine(Arc::new(document), line))?;
    let found = repository.history(start, element, &mut Database::default())?;
    Ok((repository, found))
}

/// Has the client open the history as a document if it can, which takes a request's id, and
/// otherwise show it as a message.
fn display(repository: &Repository, found: &History, id: Option<RequestId>) -> Result<Message> {
    let patched = found.events.iter().filter(|_| id.is_some());
    let patches = patched.map(|event| Patch::new(repository, event)).collect::<Result<Vec<_>>>()?;
    let mut text = anstream::StripStream::new(Vec::new());
    history::write(&mut text, found, &patches, &OPTIONS)?;
    let text = String::from_utf8(text.into_inner())?;
    let Some(id) = id else {
        let parameters = json!({"type": lsp_types::MessageType::INFO, "message": text});
        return Ok(Notification::new("window/showMessage".to_owned(), parameters).into());
    };
    let (mut file, path) =
        tempfile::Builder::new().prefix("history-").suffix(".diff").tempfile()?.keep()?;
    file.write_all(text.as_bytes())?;
    let parameters = json!({"uri": convert::uri(&path), "takeFocus": true});
    Ok(Request::new(id, "window/showDocument".to_owned(), parameters).into())
}
