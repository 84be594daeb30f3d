//! The language server, over its standard input and output.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::check::{FILE, version};
use crate::support::{Project, list, text};

struct Editor {
    server: Child,
    answers: BufReader<ChildStdout>,
    uri: String,
    version: i32,
    diagnostics: Value,
    _project: Project,
}

impl Editor {
    /// Opens the file, which the repository has as `committed`.
    fn open(committed: &str) -> Self {
        let project = Project::repository();
        project.write(FILE, committed);
        project.commit("Start");
        let mut server =
            project.unfactor("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        let uri = format!("file://{}/{FILE}", project.root.display());
        let mut editor = Editor {
            server,
            answers,
            uri,
            version: 0,
            diagnostics: Value::Null,
            _project: project,
        };
        editor.ask(
            "initialize",
            json!({"capabilities": {}, "initializationOptions": {"debounceMilliseconds": 0}}),
        );
        editor.tell("initialized", json!({}));
        let document =
            json!({"uri": editor.uri, "languageId": "java", "version": 0, "text": committed});
        editor.tell("textDocument/didOpen", json!({"textDocument": document}));
        assert_eq!(editor.rules(), [""; 0]);
        editor
    }

    fn tell(&mut self, method: &str, parameters: Value) {
        let message = Message::from(Notification::new(method.into(), parameters));
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn ask(&mut self, method: &str, parameters: Value) -> Value {
        let message = Message::from(Request::new(1.into(), method.into(), parameters));
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
        loop {
            match Message::read(&mut self.answers).unwrap().unwrap() {
                Message::Response(response) => return response.response_result.unwrap(),
                Message::Notification(note) if note.method.ends_with("publishDiagnostics") => {
                    self.diagnostics = note.params["diagnostics"].clone();
                }
                _ => {}
            }
        }
    }

    /// Lenses are answered only once the latest text is checked and its diagnostics are out.
    fn lenses(&mut self) -> Value {
        self.ask("textDocument/codeLens", json!({"textDocument": {"uri": self.uri}}))
    }

    fn rules(&mut self) -> Vec<String> {
        self.lenses();
        list(&self.diagnostics)
            .iter()
            .map(|diagnostic| text(&diagnostic["code"]).to_owned())
            .collect()
    }

    fn type_in(&mut self, text: &str) -> Vec<String> {
        self.version += 1;
        let document = json!({"uri": self.uri, "version": self.version});
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"text": text}]}),
        );
        self.rules()
    }

    fn actions(&mut self) -> Value {
        let (document, range) = (json!({"uri": self.uri}), self.diagnostics[0]["range"].clone());
        self.ask(
            "textDocument/codeAction",
            json!({"textDocument": document, "range": range, "context": {"diagnostics": []}}),
        )
    }

    /// `text` with the quick fix applied, as a client counts: in UTF-16 units.
    fn quick_fix(&mut self, text: &str) -> String {
        let mut units: Vec<u16> = text.encode_utf16().collect();
        let offset = |position: &Value| {
            let lines =
                text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
            lines.flat_map(str::encode_utf16).count()
                + position["character"].as_u64().unwrap() as usize
        };
        let mut edits = list(&self.actions()[0]["edit"]["changes"][&self.uri]).to_vec();
        edits.sort_by_key(|edit| offset(&edit["range"]["start"]));
        for edit in edits.iter().rev() {
            let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
            units.splice(range, edit["newText"].as_str().unwrap().encode_utf16());
        }
        String::from_utf16(&units).unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.server.kill().unwrap();
            return;
        }
        self.ask("shutdown", Value::Null);
        self.tell("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

const SLIP: [&str; 1] = ["missing-return"];
const NONE: [&str; 0] = [];

#[test]
fn a_quick_fix_is_right_in_utf16_and_with_crlf() {
    let mut editor = Editor::open(&version("before").replace('\n', "\r\n"));
    let slipped =
        version("after").replace("  addTax(", "  /* 🧾é */ addTax(").replace('\n', "\r\n");
    assert_eq!(editor.type_in(&slipped), SLIP);
    let mended = editor.quick_fix(&slipped);
    assert!(mended.contains("/* 🧾é */ sum = addTax(sum);"), "{mended}");
    assert_eq!(mended.matches('\n').count(), mended.matches("\r\n").count());
    assert_eq!(editor.type_in(&mended), NONE);
    let lenses = editor.lenses();
    let titles: Vec<_> = list(&lenses).iter().map(|lens| text(&lens["command"]["title"])).collect();
    assert_eq!(titles, ["Extract Method: addTax() from Invoice.total(), preserving"]);
}

#[test]
fn code_written_since_the_commit_is_checked_too() {
    let mut editor = Editor::open("package shop;\n\npublic class Invoice {\n}\n");
    assert_eq!(editor.type_in(&version("before")), NONE);
    for typed in 0..30 {
        assert_eq!(editor.type_in(&format!("{}// {typed}\n", version("before"))), NONE);
    }
    let cut =
        version("before").replace("        int tax = sum * rate / 100;\n        sum += tax;\n", "");
    assert_eq!(editor.type_in(&cut), NONE);
    assert_eq!(editor.type_in(&version("after").replace("        addTax(sum);\n", "")), NONE);
    assert_eq!(editor.type_in(&version("after").replace("addTax(sum);", "addTax(su")), NONE);
    assert_eq!(editor.type_in(&version("after")), SLIP);
    let mended = editor.quick_fix(&version("after"));
    assert_eq!(editor.type_in(&mended), NONE);
    assert_eq!(editor.type_in(&version("after")), SLIP);
    assert_eq!(editor.type_in(&version("before")), NONE);
}

#[test]
fn a_refactoring_that_is_right_as_a_whole_raises_no_alarm_from_halfway() {
    let code = |parameters, arguments| {
        format!(
            "class Invoice {{\n int net({parameters}) {{ return price - rebate; }}\n int due() {{ return net({arguments}); }}\n}}\n"
        )
    };
    let mut editor = Editor::open(&code("int price, int rebate", "90, 5"));
    editor.type_in(&code("int price, int rebate", "5, 90"));
    assert_eq!(editor.type_in(&code("int rebate, int price", "5, 90")), NONE);
}

#[test]
fn a_finding_can_be_dismissed() {
    let mut editor = Editor::open(&version("before"));
    assert_eq!(editor.type_in(&version("after")), SLIP);
    let dismiss = editor.actions()[1]["command"].clone();
    editor.ask("workspace/executeCommand", dismiss);
    assert_eq!(editor.rules(), NONE);
    assert_eq!(editor.type_in(&format!("\n{}", version("after"))), NONE);
}

#[test]
fn gives_the_history_of_a_line_in_an_unsaved_buffer() {
    let mut editor = Editor::open(&version("before"));
    editor.type_in(&format!("{}{}", "\n".repeat(20), version("before")));
    let place = json!({"uri": editor.uri, "line": 27});
    let history = editor.ask(
        "workspace/executeCommand",
        json!({"command": "unfactor.history", "arguments": [place]}),
    );
    assert_eq!(history["element"], "shop.Invoice#total(int[])");
    assert_eq!(history["changes"][0]["change"], json!(["introduced"]));
}
