//! Applies the filter alone to the alarms of another tool.

use serde::Deserialize;
use unfactor_ir::{Member, SourceFile, Span};

use super::Branch;
use super::edits::{Edit, head};
use super::filter::Filter;
use super::report::{Interference, Location};
use super::rules::EXTERNAL;
use super::versions::Versions;
use crate::Skipped;

#[derive(Debug, Deserialize)]
pub struct ExternalAlarm {
    pub locations: Vec<ExternalLocation>,
}

/// A line of the merged version, in a file or in a class given by its qualified name.
#[derive(Debug, Deserialize)]
pub struct ExternalLocation {
    pub class: Option<String>,
    pub file: Option<String>,
    pub line: u32,
}

pub fn judge<'a>(
    versions: &Versions<'a>,
    edits: &[Edit<'a>],
    filter: Option<&Filter<'_, 'a>>,
    alarms: &[ExternalAlarm],
    skipped: &mut Vec<Skipped>,
) -> Vec<Interference> {
    let judge_one = |alarm: &ExternalAlarm| {
        let (mut locations, mut parts, mut entry) = (Vec::new(), [Vec::new(), Vec::new()], None);
        let mut is_located = true;
        for place in &alarm.locations {
            let name = place.file.as_deref().or(place.class.as_deref()).unwrap_or_default();
            let Some((file, span)) = file_of(versions, place)
                .and_then(|file| Some((file, file.lines().span_of(place.line)?)))
            else {
                let line = place.line;
                let reason = format!(
                    "an alarm names line {line}, which the merged version does not have; it is kept"
                );
                skipped.push(Skipped { file: name.to_owned(), reason });
                locations.push(Location::unknown(name, place.line));
                is_located = false;
                continue;
            };
            entry = entry.or_else(|| member_at(file, span));
            let here: Vec<usize> =
                (0..edits.len()).filter(|&at| is_on(&edits[at], file, span)).collect();
            here.iter().for_each(|&at| parts[edits[at].branch as usize].push(at));
            locations.push(Location::of_span(
                here.first().map(|&at| edits[at].branch),
                file,
                span,
                "is in the alarm",
            ));
        }
        let excuse = |branch: Branch| match &parts[branch as usize][..] {
            [] => Some(format!("{} changes no code in these lines", branch.name())),
            own => filter?.excuse(own),
        };
        let reason =
            Branch::BOTH.into_iter().find_map(excuse).filter(|_| is_located && filter.is_some());
        Interference::external(&EXTERNAL, entry, locations).discarded_for(reason)
    };
    alarms.iter().map(judge_one).collect()
}

fn file_of<'a>(versions: &Versions<'a>, place: &ExternalLocation) -> Option<&'a SourceFile> {
    if let Some(path) = &place.file {
        return versions.merged.file(path.trim_start_matches("./"));
    }
    // Tools that read bytecode name a nested class `Outer$Inner`, and a Kotlin file `NameKt`.
    let name = place.class.as_deref()?.split('$').next()?;
    let declares = |file: &&SourceFile| {
        file.all_classes().any(|class| {
            [class.qualified_name().to_owned(), class.qualified_name().replace(".module", "Kt")]
                .iter()
                .any(|own| own == name)
        })
    };
    let changed = versions.changed.iter().copied().find(declares);
    changed.or_else(|| Some(versions.merged.class(name, versions.changed.first()?)?.file))
}

fn member_at(file: &SourceFile, line: Span) -> Option<Member<'_>> {
    file.all_classes().find_map(|class| {
        class.members_in(class.chunks().iter().find(|chunk| chunk.span.overlaps(line))?).next()
    })
}

fn is_on(edit: &Edit<'_>, file: &SourceFile, line: Span) -> bool {
    let starts_here = |node: unfactor_ir::Node<'_>| line.contains(Span::at(node.span().start));
    edit.member.file().path == file.path
        && edit.statement.after.is_some_and(|statement| head(statement.node).any(starts_here))
}
