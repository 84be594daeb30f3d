//! The review page: one self-contained HTML file. This side writes a model as JSON, and the scripts
//! in `assets/` draw it, so that users' text never passes through markup. `assets/model.d.ts` is the
//! agreement between the two, and is not public.

mod file;
mod panes;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use unfactor_analysis::{Finding, Report, Wanted};
use unfactor_ir::{Side, hash_text};
use unfactor_repo::history::History;
use unfactor_repo::{Commit, Mined, Repository};

use crate::input::Input;
use crate::render::diff::stat;
use crate::render::history::{Patch, remarks};
use crate::render::refactorings::{grouped, heading};

const STYLE: &str = include_str!("../../assets/page.css");
const SCRIPTS: [&str; 7] = [
    include_str!("../../assets/dom.js"),
    include_str!("../../assets/syntax.js"),
    include_str!("../../assets/file.js"),
    include_str!("../../assets/refactoring.js"),
    include_str!("../../assets/change.js"),
    include_str!("../../assets/lists.js"),
    include_str!("../../assets/main.js"),
];
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; \
                      img-src data:; form-action 'self'; base-uri 'none'";

#[derive(Serialize)]
pub struct Page {
    title: String,
    /// Only a served page can link to others.
    pub site: Option<Site>,
    content: Value,
}

#[derive(Clone, Serialize)]
pub struct Site {
    pub name: String,
    pub references: Vec<String>,
    pub bare: bool,
}

impl Page {
    fn new(title: impl Into<String>, content: Value) -> Self {
        Page { title: title.into(), site: None, content }
    }

    /// Analyses a change for its page. The report is returned too.
    pub fn of_change(input: &Input) -> Result<(Self, Report)> {
        let settings = input.settings()?;
        let wanted = Wanted { verdicts: true, diff: true, findings: true, strict: settings.strict };
        let mut report = input.analyse(wanted)?;
        settings.apply(&mut report.findings);
        report.findings.retain(|finding| finding.suppressed.is_none());
        let mut notices = Vec::new();
        if let Some((repository, merge)) = input.repository().zip(input.single_commit())
            && merge.parents.len() > 1
        {
            match repository.merge_findings(merge) {
                Ok(found) => report
                    .findings
                    .extend(found.into_iter().filter(|f| input.shown.accepts(&f.place.file))),
                Err(error) => {
                    notices.push(format!("The merge was not checked for interference: {error}"))
                }
            }
        }
        for finding in &report.findings {
            report.diff.file_mut(&input.change, Side::After, &finding.place.file);
        }
        let content = json!({
            "view": "change",
            "commit": input.single_commit().map(commit),
            "summary": stat::sentence(&report.diff),
            "notices": notices,
            "files": file::models(&report.diff),
            "order": stat::reading_order(&report.diff),
            "groups": groups(&report),
            "refactorings": panes::refactorings(&input.change, &report),
            "findings": Value::from_iter(report.findings.iter().map(|one| finding(input, one))),
        });
        Ok((Page::new(input.title(), content), report))
    }

    pub fn of_history(repository: &Repository, history: &History) -> Result<Self> {
        let mut events = Vec::new();
        for event in &history.events {
            let Patch { diff, offsets } = Patch::new(repository, event)?;
            let summaries =
                event.refactorings.iter().map(|found| [&found.type_name, &found.summary]);
            events.push(json!({
                "commit": commit(&event.commit),
                "changed": event.changed,
                "path": event.element.file,
                "line": event.element.line,
                "remarks": remarks(event),
                "refactorings": summaries.collect::<Vec<_>>(),
                "file": file::models(&diff).first(),
                "offsets": [offsets.before, offsets.after],
            }));
        }
        let content = json!({"view": "history", "events": events, "skipped": history.skipped});
        Ok(Page::new(&history.element.name, content))
    }

    /// `older` is the query that leads to the next page, if there is one.
    pub fn of_log(range: &str, commits: &[Mined], older: Option<String>) -> Self {
        let entry = |mined: &Mined| {
            let found = mined.report.iter().flat_map(|report| &report.refactorings);
            let heads = found
                .filter(|one| one.part_of.is_none())
                .map(|one| json!([one.type_name, one.verdict]));
            json!({
                "commit": commit(&mined.commit),
                "refactorings": Value::from_iter(heads),
                "error": mined.report.as_ref().err().map(ToString::to_string),
            })
        };
        let commits = Value::from_iter(commits.iter().map(entry));
        Page::new(
            format!("Log of {range}"),
            json!({"view": "log", "commits": commits, "older": older}),
        )
    }

    pub fn of_error(title: &str, message: &str) -> Self {
        Page::new(title, json!({"view": "error", "message": message}))
    }

    pub fn html(&self) -> Result<String> {
        // `<` is the only character that can end, or change the parsing of, a script element.
        let model = serde_json::to_string(self)?.replace('<', "\\u003c");
        Ok(format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <link rel=\"icon\" href=\"data:,\">\n<title>unfactor</title>\n\
             <style>\n{STYLE}</style>\n</head>\n<body>\n\
             <noscript>This page needs JavaScript.</noscript>\n\
             <script type=\"application/json\" id=\"model\">{model}</script>\n\
             <script>\n\"use strict\";\n{}</script>\n</body>\n</html>\n",
            SCRIPTS.concat()
        ))
    }
}

fn commit(commit: &Commit) -> Value {
    json!({
        "id": commit.id.to_string(),
        "subject": commit.subject(),
        "body": commit.message[commit.subject().len()..].trim(),
        "author": commit.author,
        "day": commit.day(),
        "merge": commit.parents.len() > 1,
    })
}

fn groups(report: &Report) -> Value {
    let group = |(level, families)| json!({"heading": heading(level), "families": families});
    grouped(&report.refactorings).into_iter().map(group).collect()
}

fn finding(input: &Input, finding: &Finding) -> Value {
    let related = finding.related.iter().map(|place| {
        let pane = panes::Pane::new(
            place.side,
            &place.file,
            place.start.line..=place.end.line,
            &place.label,
        );
        pane.with_text(&input.change)
    });
    json!({
        "rule": finding.rule.name,
        "severity": finding.severity,
        "message": finding.message,
        "file": finding.place.file,
        "line": finding.place.start.line,
        "fix": finding.fix.as_ref().map(|fix| &fix.title),
        "refactoring": finding.refactoring,
        "related": related.collect::<Vec<_>>(),
    })
}

/// Names a file's contents, so that its "viewed" mark lapses when they change.
fn content_key(path: &str, texts: [&str; 2]) -> String {
    let hash = texts.into_iter().map(hash_text).fold(hash_text(path), unfactor_ir::mix);
    format!("{hash:016x}")
}
