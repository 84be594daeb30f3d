//! Finds the changes of two branches that interfere although they merge cleanly.
//!
//! What a branch brings to a merge is the change from the *other* parent to the merged version. So
//! its edits are in the merged code's own lines, and what both branches did alike is neither's.
//!
//! `edits` finds them, `trace` lays out what a member does with them, `analyses` raise alarms
//! between the two branches, and `filter` discards the alarms in which one branch only refactored.
//! `conflicts` finds what refactorings themselves break, which is never discarded.

mod analyses;
mod conflicts;
mod edits;
mod external;
mod filter;
mod report;
mod rules;
mod state;
mod trace;
mod versions;

use std::sync::Arc;

use unfactor_resolve::{Files, Snapshot};

pub use external::{ExternalAlarm, ExternalLocation};
pub use report::{Authorship, Entry, Interference, Location, MergeReport};
pub use rules::MERGE_RULES;
use versions::{Merged, Versions};

use crate::{Change, Failure, guarded};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Branch {
    Left,
    Right,
}

impl Branch {
    pub const BOTH: [Branch; 2] = [Branch::Left, Branch::Right];

    pub fn other(self) -> Branch {
        Branch::BOTH[1 - self as usize]
    }

    pub fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }
}

pub struct Merge {
    pub base: Arc<dyn Snapshot + Send>,
    /// From the left parent to the merged version, and from the right one. A file that differs
    /// from both must be the same document in the two.
    pub from_parents: [Change; 2],
    /// The files in which the branches conflict as text. They hold the left one's lines.
    pub conflicts: Vec<String>,
}

#[derive(Debug, Clone, Copy)]
pub struct MergeOptions<'o> {
    /// Whether to discard the alarms in which one branch only refactored.
    pub filter: bool,
    /// Another tool's alarms, to judge in place of our own.
    pub alarms: Option<&'o [ExternalAlarm]>,
}

/// Call it on a thread with `STACK_BYTES` of stack.
pub fn check_merge(merge: &Merge, options: MergeOptions<'_>) -> Result<MergeReport, Failure> {
    // If one branch brings no code, the other's has nothing to meet, however large it is.
    if options.alarms.is_none() && merge.from_parents.iter().any(|change| change.files().is_empty())
    {
        return Ok(MergeReport { conflicts: merge.conflicts.clone(), ..MergeReport::default() });
    }
    guarded(|| {
        let (merged, files) = (Merged::new(merge), Files::default());
        let versions = Versions::new(merge, &merged, &files);
        let edits = edits::find(&versions);
        let filter = options.filter.then(|| filter::Filter::new(&versions, &edits));
        let mut skipped = versions.skipped();
        let interferences = match options.alarms {
            Some(alarms) => {
                external::judge(&versions, &edits, filter.as_ref(), alarms, &mut skipped)
            }
            None => {
                let mut found = analyses::run(&versions, &edits, filter.as_ref(), &mut skipped);
                found.extend(conflicts::find(&versions, &edits));
                found.sort_by(|a, b| a.order().cmp(&b.order()));
                found
            }
        };
        skipped.sort();
        skipped.dedup();
        MergeReport { interferences, conflicts: merge.conflicts.clone(), skipped }
    })
}
