//! Diagnostics, quick fixes and code lenses, from the latest check.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types as lsp;
use serde_json::{Value, json};
use unfactor_analysis::finding::{Edit, Place};
use unfactor_analysis::{Document, Finding, RefactoringReport, Severity};
use unfactor_ir::Side;

use super::checker::CheckedProject;
use super::{DISMISS, HISTORY, Server, convert};

/// A source action, so that it lights no bulb on every line.
pub(super) const HISTORY_KIND: &str = "source.history";

impl Server {
    /// Notes are left out: nearly every line being typed is an edit on purpose.
    fn slips(&self) -> impl Iterator<Item = (&CheckedProject, &Finding)> {
        let all = self
            .checked
            .projects
            .iter()
            .flat_map(|p| p.report.findings.iter().map(move |f| (p, f)));
        all.filter(|(_, finding)| {
            finding.severity > Severity::Note
                && finding.suppressed.is_none()
                && !self.dismissed.contains(&finding.fingerprint)
        })
    }

    /// As the client spells it, if it has the file open.
    fn uri(&self, path: &Path) -> Option<lsp::Uri> {
        self.buffers.get(path).map(|buffer| buffer.uri.clone()).or_else(|| convert::uri(path))
    }

    pub(super) fn publish(&mut self) {
        let mut files: BTreeMap<PathBuf, Vec<lsp::Diagnostic>> = BTreeMap::new();
        for (project, finding) in self.slips() {
            let path = project.root.join(&finding.place.file);
            files.entry(path).or_default().extend(self.diagnostic(project, finding));
        }
        let flagged: BTreeSet<_> = files.keys().cloned().collect();
        for path in self.published.iter().chain(self.checked.buffers.keys()) {
            files.entry(path.clone()).or_default();
        }
        for (path, diagnostics) in files {
            let Some(uri) = self.uri(&path) else { continue };
            let version = self.checked.buffers.get(&path).map(|buffer| buffer.version);
            let parameters = lsp::PublishDiagnosticsParams { uri, diagnostics, version };
            self.notify("textDocument/publishDiagnostics", json!(parameters));
        }
        self.published = flagged;
    }

    fn location(&self, project: &CheckedProject, place: &Place) -> Option<lsp::Location> {
        let range = convert::range(
            &*project.change.document(Side::After, &place.file)?,
            place.start,
            place.end,
        );
        Some(lsp::Location::new(self.uri(&project.root.join(&place.file))?, range))
    }

    fn diagnostic(&self, project: &CheckedProject, finding: &Finding) -> Option<lsp::Diagnostic> {
        let related =
            finding.related.iter().filter(|place| place.side == Side::After).filter_map(|place| {
                let location = self.location(project, place)?;
                Some(lsp::DiagnosticRelatedInformation { location, message: place.label.clone() })
            });
        Some(lsp::Diagnostic {
            range: self.location(project, &finding.place)?.range,
            severity: Some(match finding.severity {
                Severity::Error => lsp::DiagnosticSeverity::ERROR,
                Severity::Warning | Severity::Note => lsp::DiagnosticSeverity::WARNING,
            }),
            code: Some(lsp::NumberOrString::String(finding.rule.name.to_owned())),
            source: Some("unfactor".to_owned()),
            message: finding.message.clone(),
            related_information: Some(related.collect()),
            ..lsp::Diagnostic::default()
        })
    }

    pub(super) fn code_actions(&self, asked: &lsp::CodeActionParams) -> Vec<Value> {
        let (path, lines) = (
            convert::path(&asked.text_document.uri),
            asked.range.start.line..=asked.range.end.line,
        );
        let mut actions = Vec::new();
        for (project, finding) in
            self.slips().filter(|(p, f)| Some(p.root.join(&f.place.file)) == path)
        {
            let Some(diagnostic) = self.diagnostic(project, finding) else { continue };
            if diagnostic.range.end.line < *lines.start()
                || *lines.end() < diagnostic.range.start.line
            {
                continue;
            }
            let (kind, diagnostics) = (lsp::CodeActionKind::QUICKFIX, [diagnostic]);
            if let Some(fix) = &finding.fix
                && let Some(edit) = self.workspace_edit(project, &fix.edits)
            {
                actions.push(json!({"title": fix.title, "kind": kind, "diagnostics": diagnostics, "isPreferred": true, "edit": edit}));
            }
            let title = format!("Dismiss this {} finding", finding.rule.name);
            let command =
                json!({"title": title, "command": DISMISS, "arguments": [finding.fingerprint]});
            actions.push(json!({"title": title, "kind": kind, "diagnostics": diagnostics, "command": command}));
        }
        let command =
            history_command("Show refactoring history", &asked.text_document.uri, *lines.start());
        actions.push(json!({"title": command.title, "kind": HISTORY_KIND, "command": command}));
        if let Some(only) = &asked.context.only {
            let kind = |action: &Value| action["kind"].as_str().unwrap_or_default().to_owned();
            actions.retain(|action| {
                only.iter().any(|wanted| kind(action).starts_with(wanted.as_str()))
            });
        }
        actions
    }

    fn workspace_edit(&self, project: &CheckedProject, edits: &[Edit]) -> Option<Value> {
        let mut changes: BTreeMap<String, Vec<lsp::TextEdit>> = BTreeMap::new();
        for edit in edits {
            let document: Arc<Document> = project.change.document(Side::After, &edit.file)?;
            let text = convert::inserted(&document, edit.start.line, &edit.text);
            let uri = self.uri(&project.root.join(&edit.file))?.as_str().to_owned();
            changes
                .entry(uri)
                .or_default()
                .push(lsp::TextEdit::new(convert::range(&document, edit.start, edit.end), text));
        }
        Some(json!({"changes": changes}))
    }

    pub(super) fn code_lenses(&self, asked: &lsp::CodeLensParams) -> Vec<lsp::CodeLens> {
        let (uri, mut lenses) = (&asked.text_document.uri, Vec::new());
        let path = convert::path(uri);
        for project in &self.checked.projects {
            for found in project.report.refactorings.iter().filter(|found| found.part_of.is_none())
            {
                let Some(at) = found.right_side_locations.first() else { continue };
                if Some(project.root.join(&at.file_path)) == path {
                    let start = lsp::Position::new(at.start_line - 1, 0);
                    let command = Some(history_command(&lens_title(found), uri, start.line));
                    lenses.push(lsp::CodeLens {
                        range: lsp::Range::new(start, start),
                        command,
                        data: None,
                    });
                }
            }
        }
        lenses
    }
}

fn history_command(title: &str, uri: &lsp::Uri, line: u32) -> lsp::Command {
    lsp::Command::new(
        title.to_owned(),
        HISTORY.to_owned(),
        Some(vec![json!({"uri": uri, "line": line})]),
    )
}

/// `Extract Method: tax() from Order.total(), preserving`.
fn lens_title(found: &RefactoringReport) -> String {
    let verdict = found.verdict.map(|verdict| format!(", {}", verdict.name()));
    format!("{}: {}{}", found.type_name, found.summary, verdict.unwrap_or_default())
}
