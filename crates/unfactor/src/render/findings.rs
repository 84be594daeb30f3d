//! Findings as a compiler would print them.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Patch, Renderer, Snippet};
use unfactor_analysis::finding::Place;
use unfactor_analysis::{Change, Finding, Report, Severity};
use unfactor_ir::{Side, Span};

use super::style::{self, Harmless, Links, paint};
use super::{count, skipped_files};

pub fn write(
    out: &mut dyn Write,
    change: &Change,
    report: &Report,
    fixed: &[Finding],
    links: &Links,
) -> io::Result<()> {
    for finding in fixed {
        let place = links.place(&finding.place.file, finding.place.start.line);
        let title = finding.fix.as_ref().map_or("", |fix| &fix.title);
        let label = paint(style::SUCCESS, "fixed");
        writeln!(out, "{label}[{}]: {}: {}", finding.rule.name, Harmless(&place), Harmless(title))?;
    }
    let open: Vec<_> = report.findings.iter().filter(|f| f.suppressed.is_none()).collect();
    let renderer = Renderer::styled().term_width(crate::output::width());
    let excerpts = Excerpts { change, links };
    for finding in &open {
        writeln!(out, "{}\n", renderer.render(&excerpts.groups(finding, report)))?;
    }
    writeln!(out, "{}", summary(&open, report, fixed.len()))
}

fn harmless(text: &str) -> String {
    Harmless(text).to_string()
}

/// Some whole lines of a file. The renderer's time grows with the text that it is given.
struct Lines {
    text: String,
    offset: usize,
    first: usize,
}

impl Lines {
    fn around(file: &str, spans: impl Iterator<Item = Span>) -> Option<Self> {
        let Range { start, end } = spans.reduce(Span::to)?.range();
        let offset = file[..start].rfind('\n').map_or(0, |at| at + 1);
        let end = file[end..].find('\n').map_or(file.len(), |at| end + at + 1);
        let first = file[..offset].bytes().filter(|&byte| byte == b'\n').count() + 1;
        Some(Lines { text: file[offset..end].to_owned(), offset, first })
    }

    fn range(&self, span: Span) -> Range<usize> {
        span.range().start - self.offset..span.range().end - self.offset
    }

    fn snippet<T: Clone>(&self) -> Snippet<'static, T> {
        Snippet::source(self.text.clone()).line_start(self.first)
    }
}

struct Excerpts<'a> {
    change: &'a Change,
    links: &'a Links,
}

impl Excerpts<'_> {
    fn groups(&self, finding: &Finding, report: &Report) -> Vec<Group<'static>> {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let related = |side| finding.related.iter().filter(move |place| place.side == side);
        let title = level.primary_title(harmless(&finding.message)).id(finding.rule.name);
        let places: Vec<_> = std::iter::once(&finding.place).chain(related(Side::After)).collect();
        let mut groups = vec![title.elements(self.snippets(&places, Some(&finding.place)))];

        let old: Vec<_> = related(Side::Before).collect();
        let refactoring = finding.refactoring.and_then(|index| report.refactorings.get(index));
        let name =
            refactoring.map(|found| harmless(&format!("{} {}", found.type_name, found.summary)));
        if !old.is_empty() {
            let title = format!("the code before {}", name.as_deref().unwrap_or("the change"));
            groups.push(Level::NOTE.secondary_title(title).elements(self.snippets(&old, None)));
        } else if let Some(name) = name {
            groups.push(Group::with_title(Level::NOTE.secondary_title(format!("in {name}"))));
        }
        if let Some(fix) = &finding.fix {
            let patches = fix.by_file().into_iter().filter_map(|(path, edits)| {
                let spans = edits.iter().map(|(span, _)| *span);
                let lines = Lines::around(&self.text(Side::After, path)?, spans)?;
                let patches =
                    edits.iter().map(|(span, new)| Patch::new(lines.range(*span), new.to_string()));
                Some(lines.snippet().path(harmless(&self.links.path(path))).patches(patches))
            });
            groups.push(Level::HELP.secondary_title(harmless(&fix.title)).elements(patches));
        }
        groups
    }

    fn text(&self, side: Side, path: &str) -> Option<Arc<str>> {
        self.change.document(side, path)?.text().cloned()
    }

    /// One for each file among `places`, which are all of one version.
    fn snippets(
        &self,
        places: &[&Place],
        main: Option<&Place>,
    ) -> Vec<Snippet<'static, annotate_snippets::Annotation<'static>>> {
        let is_first =
            |&(at, place): &(usize, &&Place)| places[..at].iter().all(|p| p.file != place.file);
        let files = places.iter().enumerate().filter(is_first).filter_map(|(_, first)| {
            let own = places.iter().filter(|place| place.file == first.file);
            let text = self.text(first.side, &first.file)?;
            let lines = Lines::around(&text, own.clone().map(|place| place.span))?;
            let annotations = own.map(|&place| {
                let is_main = main == Some(place);
                let kind = if is_main { AnnotationKind::Primary } else { AnnotationKind::Context };
                let label = Some(harmless(&place.label)).filter(|label| !label.is_empty());
                kind.span(lines.range(place.span)).label(label)
            });
            let path = harmless(&self.links.path_in(first.side, &first.file));
            Some(lines.snippet().path(path).annotations(annotations))
        });
        files.collect()
    }
}

fn summary(open: &[&Finding], report: &Report, fixed: usize) -> String {
    let tally = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        (open.iter().filter(|finding| finding.severity == severity).count(), severity.name())
    });
    let tally: Vec<_> =
        tally.iter().filter(|(n, _)| *n > 0).map(|&(n, name)| count(n, name)).collect();
    let found = match &tally[..] {
        [] if fixed > 0 => "No slips left".to_owned(),
        [] => "No slips found".to_owned(),
        _ => tally.join(", "),
    };
    // A slip may be in a rewrite that no type of refactoring names.
    let mut parts = match report.refactorings.len() {
        0 if !tally.is_empty() => vec![found],
        total => vec![format!("{found} in {}", count(total, "refactoring"))],
    };
    let fixable = open.iter().filter(|finding| finding.fix.is_some()).count();
    let suppressed = report.findings.len() - open.len();
    parts.extend((fixed > 0).then(|| format!("{fixed} fixed")));
    parts.extend((fixable > 0).then(|| format!("--fix can mend {fixable}")));
    parts.extend((suppressed > 0).then(|| format!("{suppressed} suppressed")));
    parts.extend(skipped_files(&report.skipped));
    let help = open
        .first()
        .map(|first| format!("\nFor more, run `unfactor explain {}`.", first.rule.name));
    format!("{}.{}", parts.join("; "), help.unwrap_or_default())
}
