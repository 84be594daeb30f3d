//! What `check-merge` reports, owned and ready to be printed.

use serde::Serialize;
use unfactor_ir::{Member, Side, SourceFile, Span, hash_text};
use unfactor_resolve::Site;

use super::Branch;
use super::edits::Edit;
use crate::finding::{Place, Point};
use crate::{Finding, Rule, Severity, Skipped};

#[derive(Debug, Default, Serialize)]
pub struct MergeReport {
    pub interferences: Vec<Interference>,
    /// The files in which the branches conflict as text.
    pub conflicts: Vec<String>,
    pub skipped: Vec<Skipped>,
}

#[derive(Debug, Serialize)]
pub struct Interference {
    #[serde(rename = "analysis", serialize_with = "rule_name")]
    pub rule: &'static Rule,
    pub class: String,
    pub method: String,
    /// What the two branches share: a variable, a condition or a name.
    pub state: String,
    /// The member from which both branches' changes are reached.
    pub entry: Entry,
    /// From the one branch's edit to the other's.
    pub locations: Vec<Location>,
    pub discarded: bool,
    pub reason: Option<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Entry {
    pub file: String,
    pub line: u32,
}

#[derive(Debug, Serialize)]
pub struct Location {
    pub file: String,
    pub line: u32,
    /// `None` for code that neither branch changed.
    pub side: Option<Branch>,
    /// What the code does to the state.
    pub role: String,
    /// The first line of the code. For a deletion it is the code that is gone.
    pub code: String,
    pub deleted: bool,
    /// The calls that lead here from the entry.
    pub calls: Vec<String>,
    /// Known only in a repository.
    pub commit: Option<Authorship>,
    #[serde(skip)]
    place: Place,
}

#[derive(Debug, Clone, Serialize)]
pub struct Authorship {
    pub sha1: String,
    pub author: String,
    pub subject: String,
}

fn rule_name<S: serde::Serializer>(rule: &&'static Rule, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(rule.name)
}

impl Location {
    pub(super) fn of_span(side: Option<Branch>, file: &SourceFile, span: Span, role: &str) -> Self {
        let line = file.lines().line(span.start);
        let whole = file.lines().span_of(line).unwrap_or(span);
        let place = Place::new(
            Side::After,
            file,
            Span { start: span.start, end: span.end.min(whole.end) },
            role,
        );
        let code = file.source(whole).trim().to_owned();
        Location {
            file: file.path.clone(),
            line,
            side,
            role: role.to_owned(),
            code,
            deleted: false,
            calls: Vec::new(),
            commit: None,
            place,
        }
    }

    pub(super) fn of_site(side: Option<Branch>, site: Site<'_>, role: &str) -> Self {
        let is_declaration = site.node.role() == unfactor_ir::Role::Member;
        Location::of_span(
            side,
            site.file(),
            if is_declaration { site.node.name_span() } else { site.span() },
            role,
        )
    }

    pub(super) fn of_edit(edit: &Edit<'_>, role: &str) -> Self {
        let site = edit.site();
        let innermost = edit.changed.after.iter().find(|&&node| edit.is_innermost(node));
        let is_whole = edit.statement.before.is_none();
        let location = Location::of_site(
            Some(edit.branch),
            innermost.filter(|_| !is_whole).map_or(site, |&node| site.at(node)),
            role,
        );
        match edit.statement.before.filter(|_| edit.is_deletion()) {
            Some(old) => Location { deleted: true, ..location.quoting(old) },
            None => location,
        }
    }

    pub(super) fn unknown(file: &str, line: u32) -> Self {
        let point = Point { line, column: 1 };
        let place = Place {
            side: Side::After,
            file: file.to_owned(),
            span: Span::default(),
            start: point,
            end: point,
            label: String::new(),
        };
        Location {
            file: file.to_owned(),
            line,
            side: None,
            role: "is not in the merged version".to_owned(),
            code: String::new(),
            deleted: false,
            calls: Vec::new(),
            commit: None,
            place,
        }
    }

    /// The same place, showing code that the merged version does not have.
    pub(super) fn quoting(self, site: Site<'_>) -> Self {
        Location { code: Location::of_site(None, site, "").code, ..self }
    }

    /// `left changes its value`
    pub fn caption(&self) -> String {
        let what = if self.deleted {
            format!("deletes code that {}", self.role)
        } else {
            self.role.clone()
        };
        self.side.map_or_else(|| what.clone(), |side| format!("{} {what}", side.name()))
    }
}

impl Interference {
    pub(super) fn new(
        rule: &'static Rule,
        entry: Member<'_>,
        state: String,
        locations: Vec<Location>,
    ) -> Self {
        Interference { state, ..Interference::external(rule, Some(entry), locations) }
    }

    pub(super) fn external(
        rule: &'static Rule,
        entry: Option<Member<'_>>,
        locations: Vec<Location>,
    ) -> Self {
        let at_first =
            || locations.first().map(|first| Entry { file: first.file.clone(), line: first.line });
        let place = entry.map(|member| Entry {
            file: member.file().path.clone(),
            line: member.file().lines().line(member.node.name_span().start),
        });
        Interference {
            rule,
            class: entry.map_or("", |member| member.class.qualified_name()).to_owned(),
            method: entry.map_or("", Member::name).to_owned(),
            state: String::new(),
            entry: place.or_else(at_first).unwrap_or_default(),
            locations,
            discarded: false,
            reason: None,
        }
    }

    pub(super) fn discarded_for(self, reason: Option<String>) -> Self {
        Interference { discarded: reason.is_some(), reason, ..self }
    }

    pub(super) fn order(&self) -> (&str, u32, Option<u32>, &str, &str) {
        (
            &self.entry.file,
            self.entry.line,
            self.locations.first().map(|first| first.line),
            self.rule.name,
            &self.state,
        )
    }

    /// One line that says what the branches share, and where.
    pub fn message(&self) -> String {
        let place =
            format!("{}.{}", self.class.rsplit('.').next().unwrap_or_default(), self.method);
        match self.state.as_str() {
            "" => format!("an alarm in {place}"),
            state => format!("the branches meet at `{state}` in {place}"),
        }
    }

    /// The same as a finding, for the formats that `check` shares. A discarded one is suppressed.
    pub fn finding(&self) -> Option<Finding> {
        let labelled =
            |location: &Location| Place { label: location.caption(), ..location.place.clone() };
        let (last, earlier) = self.locations.split_last()?;
        let story: Vec<String> = self
            .locations
            .iter()
            .filter(|at| at.side.is_some())
            .map(|at| format!("{} ({}:{})", at.caption(), at.file, at.line))
            .collect();
        let message =
            [self.message(), story.join(", ")].join(": ").trim_end_matches(": ").to_owned();
        let identity =
            [self.rule.name, &self.class, &self.method, &self.state, &last.code].join("\n");
        Some(Finding {
            related: earlier.iter().map(labelled).collect(),
            fingerprint: format!("{:016x}:1", hash_text(&identity)),
            suppressed: self.reason.clone(),
            ..Finding::new(self.rule, Severity::Warning, message, labelled(last))
        })
    }
}
