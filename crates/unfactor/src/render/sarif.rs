//! Findings as SARIF 2.1.0.

use std::io::{self, Write};

use serde_json::{Value, json};
use unfactor_analysis::finding::{Fix, Place, Point};
use unfactor_analysis::{Finding, Rule, Skipped};
use unfactor_ir::Side;

use super::percent_encode;

pub fn write(
    out: &mut dyn Write,
    findings: &[Finding],
    rules: &[&Rule],
    skipped: &[Skipped],
) -> io::Result<()> {
    let describe = |rule: &&Rule| {
        json!({
            "id": rule.name,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.summary},
            "help": {"text": rule.page, "markdown": rule.page},
        })
    };
    let notify = |Skipped { file, reason }: &Skipped| {
        json!({
            "level": "warning",
            "message": {"text": format!("not fully analysed: {reason}")},
            "locations": [{"physicalLocation": {"artifactLocation": artifact(file)}}],
        })
    };
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "unfactor",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": Value::from_iter(rules.iter().map(describe)),
            }},
            "columnKind": "unicodeCodePoints",
            "invocations": [{
                "executionSuccessful": true,
                "toolExecutionNotifications": Value::from_iter(skipped.iter().map(notify)),
            }],
            "results": Value::from_iter(findings.iter().map(result)),
        }],
    });
    super::json::write(out, &log)
}

fn result(finding: &Finding) -> Value {
    // A log describes one version, so the old code has no place in it.
    let related = finding.related.iter().filter(|place| place.side == Side::After).zip(1..);
    let related = related.map(|(place, id)| {
        json!({"id": id, "physicalLocation": physical(place), "message": {"text": place.label}})
    });
    let suppressions =
        finding.suppressed.iter().map(|why| json!({"kind": "inSource", "justification": why}));
    json!({
        "ruleId": finding.rule.name,
        "level": finding.severity.name(),
        "message": {"text": finding.message},
        "locations": [{"physicalLocation": physical(&finding.place)}],
        "relatedLocations": Value::from_iter(related),
        "partialFingerprints": {"unfactor/v1": finding.fingerprint},
        "suppressions": Value::from_iter(suppressions),
        "fixes": Value::from_iter(finding.fix.iter().map(fix)),
    })
}

fn fix(fix: &Fix) -> Value {
    let changes = fix.by_file().into_keys().map(|file| {
        let replacements = fix.edits.iter().filter(|edit| edit.file == file).map(|edit| {
            json!({"deletedRegion": region(edit.start, edit.end), "insertedContent": {"text": edit.text}})
        });
        json!({"artifactLocation": artifact(file), "replacements": Value::from_iter(replacements)})
    });
    json!({"description": {"text": fix.title}, "artifactChanges": Value::from_iter(changes)})
}

fn physical(place: &Place) -> Value {
    json!({"artifactLocation": artifact(&place.file), "region": region(place.start, place.end)})
}

fn artifact(path: &str) -> Value {
    json!({"uri": percent_encode(path), "uriBaseId": "%SRCROOT%"})
}

fn region(start: Point, end: Point) -> Value {
    json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column})
}
