//! Comments that accept a finding: `// unfactor-ignore RULE: reason`.

use unfactor_ir::{Chunk, SourceFile, Span};

use super::Finding;

const MARKER: &str = "unfactor-ignore";

/// The reason given on the finding's line, in the comments directly above it, or in those above the
/// declaration that holds it. A comment that gives no reason suppresses nothing.
pub(super) fn reason(
    file: &SourceFile,
    finding: &Finding,
    holder: Option<&Chunk>,
) -> Option<String> {
    if !file.text.contains(MARKER) {
        return None;
    }
    let comments = file.front_end.comments(&file.text);
    let line = file.lines().span_of(finding.place.start.line)?;
    let mut reach = vec![with_comments_above(file, &comments, line)];
    reach.extend(
        holder.map(|chunk| with_comments_above(file, &comments, Span::at(chunk.span.start))),
    );
    let near = comments.iter().filter(|comment| reach.iter().any(|span| span.overlaps(**comment)));
    near.flat_map(|comment| file.source(*comment).lines()).find_map(|text| {
        let (rules, reason) = text.split_once(MARKER)?.1.split_once(':')?;
        let reason = reason.trim().trim_end_matches("*/").trim_end();
        let is_named = rules.split([',', ' ']).any(|name| name == finding.rule.name);
        (is_named && !reason.is_empty()).then(|| reason.to_owned())
    })
}

/// `code`, extended upwards over the comments that stand on lines of their own.
fn with_comments_above(file: &SourceFile, comments: &[Span], mut code: Span) -> Span {
    for comment in comments[..comments.partition_point(|c| c.end <= code.start)].iter().rev() {
        let gap = file.source(Span { start: comment.end, end: code.start });
        let head = file.source(Span { start: 0, end: comment.start }).rsplit('\n').next();
        if !gap.trim().is_empty() || head.is_some_and(|head| !head.trim().is_empty()) {
            break;
        }
        code.start = comment.start;
    }
    code
}
