//! A method that was split into several, or several that were merged.

use unfactor_ir::{Member, Pair};

use super::report::{Reports, arrow, to};
use crate::RefactoringType::*;
use crate::matching::{Model, Regrouping};
use crate::{Element, describe};

/// Returns the methods that were split or merged, which are therefore not also renamed.
pub fn report<'a>(model: &Model<'a>, out: &mut Reports<'a>) -> Vec<Member<'a>> {
    let mut regrouped = Vec::new();
    for Regrouping { side, whole, parts } in &model.regroupings {
        let (side, mut parts) = (*side, parts.clone());
        parts.sort();
        let texts = Pair::oriented(
            side,
            describe::method(*whole),
            describe::list(parts.iter().copied().map(describe::method)),
        );
        let short = Pair::oriented(
            side,
            describe::short(*whole),
            parts.iter().copied().map(describe::short).collect::<Vec<_>>().join(", "),
        );
        let after = Pair::oriented(side, *whole, parts[0]).after;
        let text = format!("{} in class {}", to(texts), describe::owner(after));
        let report = out.add(
            Pair::new(SplitMethod, MergeMethod)[side],
            text,
            format!("{} in {}", arrow(short), describe::short_class(after.class)),
        );
        for (side, method) in
            parts.into_iter().map(|part| (side.other(), part)).chain([(side, *whole)])
        {
            report.at(
                side,
                Element::Member(method),
                Pair::new("original method declaration", "new method declaration")[side],
            );
            regrouped.push(method);
        }
    }
    regrouped
}
