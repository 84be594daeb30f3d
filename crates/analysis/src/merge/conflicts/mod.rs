//! What one branch's refactorings break in the other's new code. These are never discarded.

mod bindings;
mod cases;
mod declarations;
mod divergence;
mod imports;
mod lost_edits;
mod new_code;
mod terms;

use super::Branch;
use super::edits::Edit;
use super::report::Interference;
use super::versions::Versions;

pub fn find<'a>(versions: &Versions<'a>, edits: &[Edit<'a>]) -> Vec<Interference> {
    let mut found = divergence::find(versions, edits);
    found.extend(declarations::find(versions, edits));
    for branch in Branch::BOTH {
        found.extend(bindings::find(versions, edits, branch));
        found.extend(cases::find(versions, edits, branch));
        found.extend(imports::find(versions, edits, branch));
        found.extend(lost_edits::find(versions, edits, branch));
    }
    found
}
