//! The language server. One thread speaks the protocol and never waits for the engine; another
//! checks the buffers.

mod answers;
mod checker;
mod convert;
mod history;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types as lsp;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::checker::{Buffer, Checked, Checker};

const DISMISS: &str = "unfactor.dismiss";
const HISTORY: &str = "unfactor.history";
/// A pause in typing, but too short to be felt as a wait.
const DEFAULT_DEBOUNCE: Duration = Duration::from_millis(250);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    debounce_milliseconds: Option<u64>,
}

enum Event {
    Client(Message),
    Checked(Checked),
    /// For the client.
    Send(Message),
    Closed,
}

struct Server {
    connection: Connection,
    capabilities: Value,
    events: Sender<Event>,
    checker: Checker,
    buffers: BTreeMap<PathBuf, Buffer>,
    checked: Checked,
    /// Requests that wait for the check of the latest edit.
    waiting: Vec<Request>,
    /// The files whose diagnostics the client is showing.
    published: BTreeSet<PathBuf>,
    dismissed: BTreeSet<String>,
    requests_sent: i32,
    is_shut_down: bool,
}

pub fn run() -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let (id, parameters) = connection.initialize_start()?;
    let options = Options::deserialize(&parameters["initializationOptions"]).unwrap_or_default();
    let info = json!({"name": "unfactor", "version": env!("CARGO_PKG_VERSION")});
    connection
        .initialize_finish(id, json!({"capabilities": capabilities(), "serverInfo": info}))?;

    let (events, inbox) = mpsc::channel();
    let (incoming, forward) = (connection.receiver.clone(), events.clone());
    std::thread::spawn(move || {
        let all = incoming.iter().map(Event::Client).chain([Event::Closed]);
        all.map(|event| forward.send(event)).take_while(Result::is_ok).count()
    });
    let debounce = options.debounce_milliseconds.map_or(DEFAULT_DEBOUNCE, Duration::from_millis);
    let (buffers, checked, waiting, published, dismissed) = Default::default();
    let mut server = Server {
        connection,
        capabilities: parameters["capabilities"].clone(),
        checker: Checker::start(debounce, events.clone())?,
        events,
        buffers,
        checked,
        waiting,
        published,
        dismissed,
        requests_sent: 0,
        is_shut_down: false,
    };
    for event in inbox {
        match event {
            Event::Client(Message::Request(request)) => server.request(request),
            Event::Client(Message::Notification(notification)) => server.notification(notification),
            Event::Client(Message::Response(_)) => {}
            Event::Checked(checked) => server.accept(checked),
            Event::Send(message) => server.send(message),
            Event::Closed => break,
        }
    }
    let is_shut_down = server.is_shut_down;
    drop(server);
    threads.join()?;
    if !is_shut_down {
        bail!("the client left without asking the server to shut down");
    }
    Ok(())
}

fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": lsp::TextDocumentSyncKind::FULL, "save": true},
        "codeActionProvider": {"codeActionKinds": [lsp::CodeActionKind::QUICKFIX, answers::HISTORY_KIND]},
        "codeLensProvider": {},
        "executeCommandProvider": {"commands": [DISMISS, HISTORY]},
    })
}

fn parse<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(value).context("unexpected parameters")
}

impl Server {
    fn send(&self, message: impl Into<Message>) {
        // If the client is gone, the end of its input stops the server.
        let _ = self.connection.sender.send(message.into());
    }

    fn notify(&self, method: &str, parameters: Value) {
        self.send(Notification::new(method.to_owned(), parameters));
    }

    fn fail(&self, id: RequestId, code: ErrorCode, message: String) {
        self.send(Response::new_err(id, code as i32, message));
    }

    fn request(&mut self, request: Request) {
        let answer = match request.method.as_str() {
            _ if self.is_shut_down => {
                return self.fail(request.id, ErrorCode::InvalidRequest, "shut down".to_owned());
            }
            "shutdown" => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            "textDocument/codeAction" | "textDocument/codeLens"
                if !self.checker.is_latest(&self.checked) =>
            {
                return self.waiting.push(request);
            }
            "textDocument/codeAction" => {
                parse(&request.params).map(|p| json!(self.code_actions(&p)))
            }
            "textDocument/codeLens" => parse(&request.params).map(|p| json!(self.code_lenses(&p))),
            "workspace/executeCommand" => match self.execute(&request) {
                Ok(None) => return,
                answer => answer.map(Option::unwrap_or_default),
            },
            method => {
                let message = format!("unknown method {method}");
                return self.fail(request.id, ErrorCode::MethodNotFound, message);
            }
        };
        match answer {
            Ok(result) => self.send(Response::new_ok(request.id, result)),
            Err(error) => self.fail(request.id, ErrorCode::InvalidParams, format!("{error:#}")),
        }
    }

    /// `None` if the answer follows later.
    fn execute(&mut self, request: &Request) -> Result<Option<Value>> {
        let lsp::ExecuteCommandParams { command, arguments, .. } = parse(&request.params)?;
        let argument = arguments.first().context("the command takes one argument")?;
        match command.as_str() {
            DISMISS => {
                self.dismissed.insert(parse(argument)?);
                self.publish();
                Ok(Some(Value::Null))
            }
            HISTORY => self.start_history(request.id.clone(), parse(argument)?).map(|()| None),
            _ => bail!("unknown command {command}"),
        }
    }

    fn notification(&mut self, Notification { method, params }: Notification) {
        if let Err(error) = self.try_notification(&method, &params) {
            let message = format!("{method}: {error:#}");
            self.notify(
                "window/logMessage",
                json!({"type": lsp::MessageType::ERROR, "message": message}),
            );
        }
    }

    fn try_notification(&mut self, method: &str, parameters: &Value) -> Result<()> {
        match method {
            "textDocument/didOpen" => {
                let opened = parse::<lsp::DidOpenTextDocumentParams>(parameters)?.text_document;
                self.edit(opened.uri, opened.version, opened.text);
            }
            "textDocument/didChange" => {
                let mut changed: lsp::DidChangeTextDocumentParams = parse(parameters)?;
                let whole = changed.content_changes.pop().filter(|change| change.range.is_none());
                let text = whole.context("expected the document's whole text")?.text;
                self.edit(changed.text_document.uri, changed.text_document.version, text);
            }
            "textDocument/didClose" => {
                let closed = parse::<lsp::DidCloseTextDocumentParams>(parameters)?.text_document;
                self.buffers.retain(|_, buffer| buffer.uri != closed.uri);
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {}
            "$/cancelRequest" => {
                let id: RequestId = parse(&parameters["id"])?;
                if let Some(at) = self.waiting.iter().position(|request| request.id == id) {
                    self.waiting.remove(at);
                    self.fail(id, ErrorCode::RequestCanceled, "cancelled".to_owned());
                }
                return Ok(());
            }
            _ => return Ok(()),
        }
        let is_typing = method == "textDocument/didChange";
        if is_typing {
            for request in std::mem::take(&mut self.waiting) {
                self.fail(
                    request.id,
                    ErrorCode::ContentModified,
                    "the text has changed".to_owned(),
                );
            }
        }
        self.checker.check(self.buffers.clone(), is_typing);
        Ok(())
    }

    fn edit(&mut self, uri: lsp::Uri, version: i32, text: String) {
        let path = convert::path(&uri)
            .filter(|path| unfactor_analysis::is_source(&path.to_string_lossy()));
        if let Some(path) = path {
            self.buffers.insert(path, Buffer { uri, version, text: text.into() });
        }
    }

    fn accept(&mut self, checked: Checked) {
        for problem in &checked.problems {
            self.notify(
                "window/showMessage",
                json!({"type": lsp::MessageType::WARNING, "message": problem}),
            );
        }
        if !self.checker.is_latest(&checked) {
            return;
        }
        self.checked = checked;
        self.publish();
        for request in std::mem::take(&mut self.waiting) {
            self.request(request);
        }
        if self.capabilities["workspace"]["codeLens"]["refreshSupport"] == true {
            let id = self.next_id();
            self.send(Request::new(id, "workspace/codeLens/refresh".to_owned(), ()));
        }
    }

    fn next_id(&mut self) -> RequestId {
        self.requests_sent += 1;
        self.requests_sent.into()
    }
}
