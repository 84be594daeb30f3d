//! Verdicts, folds and findings, through `analyse`.

mod aliases;
mod annotations;
mod arithmetic;
mod arity;
mod binders;
mod branches;
mod called_effects;
mod clean_ups;
mod consolidation;
mod construction;
mod definitions;
mod dispatch;
mod exits;
mod extension_blocks;
mod failures;
mod false_alarms;
mod findings;
mod folding;
mod foreign_objects;
mod forwarding;
mod generated_accessors;
mod generated_members;
mod given_code;
mod gotos;
mod guard_clauses;
mod handovers;
mod harmless;
mod hidden_effects;
mod hierarchy;
mod hoists;
mod idiom_slips;
mod idioms;
mod imports;
mod inferred_types;
mod inner_classes;
mod inverted_flags;
mod iterators;
mod large_members;
mod lent_code;
mod library_constants;
mod library_slips;
mod lifetimes;
mod literal_parameters;
mod local_functions;
mod lookalikes;
mod lookups;
mod low_level;
mod meant_edits;
mod missed_renames;
mod mixed_languages;
mod nearest_names;
mod null_safety;
mod number_types;
mod objects;
mod overloads;
mod partial_classes;
mod patterns;
mod plain_edits;
mod properties;
mod quiet_edits;
mod reasons;
mod related_tests;
mod renamed_uses;
mod reuse;
mod reworked_classes;
mod rewritten_constructs;
mod rules;
mod scopes;
mod short_forms;
mod signature_slips;
mod spared_extractions;
mod spared_names;
mod spared_overrides;
mod spelling;
mod static_types;
mod stored_fields;
mod structs;
mod switches;
mod synonyms;
mod tuples;
mod unchanged_lines;
mod uneven_types;
mod unnamed_uses;
mod unseen_calls;
mod verdicts;
mod walks;

use unfactor_analysis::diff::LineKind;
use unfactor_analysis::{Change, Report, Severity, Verdict, Wanted, analyse};
use unfactor_ir::{Side, mix};

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = mix(self.0, 1);
        (self.0 >> 16) as usize % bound
    }
}

fn change(path: &str, before: &str, after: &str) -> Change {
    Change::from_files(&[(path, before)], &[(path, after)])
}

/// One version of a text that holds several: `«first|second»`.
fn version(text: &str, index: usize) -> String {
    let parts = text.split(['«', '»']).enumerate();
    parts
        .map(|(at, part)| if at % 2 == 0 { part } else { part.split('|').nth(index).unwrap() })
        .collect()
}

fn report(change: &Change) -> Report {
    let report =
        analyse(change, Wanted { verdicts: true, diff: true, findings: true, strict: false });
    report.expect("the analysis does not fail")
}

fn warnings(change: &Change) -> Vec<&'static str> {
    let findings = report(change).findings;
    findings
        .iter()
        .filter(|finding| finding.severity > Severity::Note)
        .map(|finding| finding.rule.name)
        .collect()
}

/// The lines of the after version that are shown as edits.
fn shown(report: &Report) -> Vec<u32> {
    let ranges = report.diff.files.iter().flat_map(|file| file.ranges());
    let edits =
        ranges.filter(|range| range.side == Side::After && range.mark.kind == LineKind::Edit);
    edits.flat_map(|range| range.start..=range.end).collect()
}

/// Whether all that changes in `«before|after»` folds.
fn folds_wholly(path: &str, text: &str) -> bool {
    !report(&change(path, &version(text, 0), &version(text, 1))).diff.has_edits()
}

fn warned(path: &str, text: &str) -> Vec<&'static str> {
    warnings(&change(path, &version(text, 0), &version(text, 1)))
}

fn borrowed<'a>(cases: &'a [(&'static str, String)]) -> Vec<(&'static str, &'a str)> {
    cases.iter().map(|(path, text)| (*path, text.as_str())).collect()
}

#[track_caller]
fn assert_shown(cases: &[(&str, &str)]) {
    let hidden: Vec<_> = cases.iter().filter(|(path, text)| folds_wholly(path, text)).collect();
    assert!(hidden.is_empty(), "these fold: {hidden:#?}");
}

#[track_caller]
fn assert_folded(cases: &[(&str, &str)]) {
    let shown: Vec<_> = cases.iter().filter(|(path, text)| !folds_wholly(path, text)).collect();
    assert!(shown.is_empty(), "these are shown: {shown:#?}");
}

#[track_caller]
fn assert_quiet(cases: &[(&str, &str)]) {
    for (path, text) in cases {
        assert_eq!(warned(path, text), [""; 0], "{text}");
    }
}

/// The change in each Java text is shown, and not warned of.
#[track_caller]
fn assert_meant(texts: &[&str]) {
    let cases: Vec<_> = texts.iter().map(|text| ("A.java", *text)).collect();
    assert_shown(&cases);
    assert_quiet(&cases);
}

/// Each text holds three versions: `«before|right|slip»`.
#[track_caller]
fn assert_caught(rule: &str, cases: &[(&str, &str)]) {
    for (path, text) in cases {
        let [right, slip] =
            [1, 2].map(|index| warnings(&change(path, &version(text, 0), &version(text, index))));
        assert_eq!((right, slip), (vec![], vec![rule]), "{text}");
    }
}

/// The third version of a text, after the first fix that it is offered.
#[track_caller]
fn fixed_slip(path: &str, text: &str) -> String {
    let slip = change(path, &version(text, 0), &version(text, 2));
    let fix = report(&slip).findings.into_iter().find_map(|finding| finding.fix);
    let fixed = fix.expect("a fix is offered").applied_to(&slip).unwrap();
    fixed.sources().after[0].text.to_string()
}

/// The verdicts on the refactorings of one type, in version `index` of `«before|right|wrong»`.
fn verdicts(path: &str, kind: &str, text: &str, index: usize) -> Vec<(Verdict, Option<String>)> {
    let found = report(&change(path, &version(text, 0), &version(text, index))).refactorings;
    let own = found.into_iter().filter(|refactoring| refactoring.type_name == kind);
    own.map(|refactoring| (refactoring.verdict.unwrap(), refactoring.reason)).collect()
}

fn report_on(files: &[(&str, &str)]) -> Report {
    let texts = [0, 1].map(|index| files.iter().map(|it| version(it.1, index)).collect::<Vec<_>>());
    let [before, after] = texts.each_ref().map(|texts| {
        files.iter().zip(texts).map(|(file, text)| (file.0, text.as_str())).collect::<Vec<_>>()
    });
    report(&Change::from_files(&before, &after))
}
