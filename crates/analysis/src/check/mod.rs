//! Names the residue that looks like a slip. Each rule is a file with its page and its test of one
//! comparison; the first rule that fits speaks for the comparison.

mod code;
mod directory;
mod diverged_duplicates;
mod evaluation_count;
mod evaluation_order;
mod exception_scope;
mod extra_edit;
mod fixes;
mod flaws;
mod initialization_order;
mod inquiry;
mod lost_control_flow;
mod lost_synchronization;
mod missing_parameter;
mod missing_return;
mod name_capture;
mod overload_switch;
mod override_change;
mod precedence;
mod stale_call_site;
mod type_change;
mod write_target_change;
mod wrong_negation;

use rustc_hash::FxHashSet;
use unfactor_ir::{Kind, Pair, Side};
use unfactor_resolve::Site;

use self::directory::Directory;
use self::inquiry::{Inquiry, Slip};
use crate::finding::Place;
use crate::judge::Case;
use crate::{Finding, Rule, Severity};

type Check = for<'c, 'a> fn(&Inquiry<'c, 'a>) -> Option<Slip<'a>>;

macro_rules! rules {
    ($($rule:ident),*) => {
        /// The rules of `check`, the most specific first.
        pub const RULES: &[&Rule] = &[$(&$rule::RULE),*];
        const CHECKS: &[Check] = &[$($rule::check),*];
    };
}

rules![
    initialization_order,
    override_change,
    stale_call_site,
    missing_parameter,
    overload_switch,
    name_capture,
    lost_synchronization,
    exception_scope,
    type_change,
    precedence,
    wrong_negation,
    missing_return,
    lost_control_flow,
    write_target_change,
    evaluation_count,
    evaluation_order,
    diverged_duplicates,
    extra_edit
];

/// The rules that go by differences alone. The others also read the member in both versions.
const FOR_LONE_MEMBERS: [&str; 3] =
    [initialization_order::RULE.name, override_change::RULE.name, extra_edit::RULE.name];

/// Each fix costs an analysis of the whole change, so only this many findings get one: the most in
/// a small change, fewer once the analyses would read more than so many bytes, and none in a huge one.
const FIXED: (usize, usize) = (3, 12);
const MAX_BYTES_FOR_FIXES: usize = 3_000_000;
const HUGE_CHANGE_BYTES: usize = 10_000_000;

pub(crate) fn findings(case: &Case<'_, '_>, is_strict: bool) -> Vec<Finding> {
    let directory = Directory::new(case);
    let (mut findings, mut told, mut slips_seen) = (Vec::new(), FxHashSet::default(), 0);
    let Pair { before, after } = case.change.sources();
    let bytes: usize = before.iter().chain(&after).map(|file| file.text.len()).sum();
    let most_fixed = match bytes {
        HUGE_CHANGE_BYTES.. => 0,
        _ => (MAX_BYTES_FOR_FIXES / bytes.max(1)).clamp(FIXED.0, FIXED.1),
    };
    for comparison in case.residue.comparisons.iter().filter(|c| !c.differences.is_empty()) {
        let inquiry = Inquiry::new(case, &directory, comparison, is_strict);
        let applies = |rule: &Rule| !comparison.is_lone || FOR_LONE_MEMBERS.contains(&rule.name);
        let rules = RULES.iter().zip(CHECKS).filter(|(rule, _)| applies(rule));
        let mut slips = rules.filter_map(|(rule, check)| Some((*rule, check(&inquiry)?)));
        let Some((rule, slip)) = slips.next() else { continue };
        let place = place(Side::After, slip.site, "");
        if !told.insert((rule.name, place.file.clone(), place.span.range())) {
            continue;
        }
        slips_seen += usize::from(slip.severity > Severity::Note);
        let is_worth_fixing = slip.severity > Severity::Note && slips_seen <= most_fixed;
        let mut finding = Finding::new(rule, slip.severity, slip.message, place);
        finding.related.extend(slip.old.map(|old| self::place(Side::Before, old, "before")));
        finding.refactoring = inquiry.refactoring_at(Pair::new(slip.old, Some(slip.site)));
        finding.fix =
            is_worth_fixing.then(|| fixes::first_that_clears(&inquiry, slip.fixes)).flatten();
        findings.push(finding);
    }
    findings
}

fn place(side: Side, site: Site<'_>, label: &str) -> Place {
    let is_declaration = site.kind().is_function() || site.kind() == Kind::Class;
    Place::new(
        side,
        site.file(),
        if is_declaration { site.node.name_span() } else { site.span() },
        label,
    )
}
