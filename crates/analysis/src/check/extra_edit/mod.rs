//! `extra-edit`: code that a refactoring carried was also changed.

mod kept_values;
mod meant_edits;
mod served_edits;
mod turned_tests;

use unfactor_detect::RefactoringType::{self, InvertCondition, MergeConditional, SplitConditional};
use unfactor_flow::{Cause, Difference, Scope};
use unfactor_ir::{Kind, Node, Role, Side, only};
use unfactor_resolve::Site;

use self::meant_edits::is_meant;
pub(super) use self::turned_tests::is_negated_in_place;
use crate::check::fixes::{fix, insert_before, remove, replace, replace_name};
use crate::check::inquiry::{Inquiry, Slip};
use crate::finding::Fix;
use crate::judge::Case;
use crate::verdict::{describe, touched};
use crate::{Rule, Severity};

pub const RULE: Rule = Rule {
    name: "extra-edit",
    summary: "Code that a refactoring carried was also changed.",
    page: "\
A statement, operator, literal or operand differs, and no refactoring explains it. That is often
meant, so it is a note. It is a warning under `--strict`, and when it is all that the change does
beside refactoring, unless nobody makes that edit by a slip: code in another idiom, a logger that
names its new class, a constant that keeps its old name as an alias, a value that is now
kept in a field, a new test for null, a variable that comes or goes with code that uses it, or a
test that is negated while its branches stay.

```java
// before
int fee() { return min(hours * rate, CAP); }
// after
int fee = max(hours * rate, CAP); // inlined
```

Restore the old code, or accept the edit with a suppression comment.
",
};

/// A change whose whole residue is this many statements or fewer was meant as a pure refactoring.
const MAX_STRAY_STATEMENTS: usize = 2;

/// A change with edits in more statements than this does other work beside refactoring.
const MAX_STATEMENTS_IN_A_REFACTORING: usize = 8;

const OF_CONDITIONS: [RefactoringType; 3] = [InvertCondition, MergeConditional, SplitConditional];

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let is_own = |difference: &&Difference<'a>| {
        difference.cause != Cause::Scope(Scope::Lambda)
            && inquiry.certain().any(|own| std::ptr::eq(own, *difference))
    };
    let mut carried = inquiry
        .refactorings()
        .flat_map(|refactoring| touched(inquiry.case, refactoring).unwrap_or_default());
    let inside =
        carried.find(is_own).filter(|_| inquiry.carries_code() || inquiry.has(&OF_CONDITIONS));
    let inside = inside.or_else(|| only(inquiry.certain()).filter(|it| was_left_out(inquiry, it)));
    let is_lone = is_nearly_pure(inquiry.case);
    let difference = inside.or_else(|| {
        inquiry.certain().next().filter(|_| inquiry.is_strict || is_lone && inquiry.carries_code())
    })?;
    let is_stray = is_lone && inside.is_some() && !has_own_rule(difference) && !is_meant(inquiry);
    let severity = if inquiry.is_strict || is_stray { Severity::Warning } else { Severity::Note };
    let moved =
        inquiry.comparison.inlined.after.first().filter(|_| difference.sites.after.is_none());
    let site = moved.map_or(inquiry.site_of(difference), |method| Site::of(*method));
    Some(
        Slip::new(
            site,
            difference.sites.before,
            severity,
            describe(inquiry.case.versions, difference),
        )
        .fixed_by(restorations(inquiry, difference)),
    )
}

/// Whether a statement is gone from directly before or after the code that was extracted.
fn was_left_out<'a>(inquiry: &Inquiry<'_, 'a>, difference: &Difference<'a>) -> bool {
    let is_gone = difference.cause == Cause::Operation && difference.sites.after.is_none();
    let gone = difference.sites.before.and_then(Site::statement).filter(|_| is_gone);
    gone.filter(|it| matches!(it.kind(), Kind::Evaluate | Kind::Throw)).is_some_and(|gone| {
        let borders = |it: Node<'a>| {
            it.parent() == gone.node.parent()
                && (it.ids().end == gone.node.id() || gone.node.ids().end == it.id())
        };
        let extractions = inquiry.case.versions.extractions_in(inquiry.comparison.members);
        let mut carried =
            extractions.filter(|it| it.side == Side::After).flat_map(|it| &it.statements);
        carried.any(|it| borders(it.before))
    })
}

/// Whether an earlier rule is about such differences, and so has found this one harmless or meant.
fn has_own_rule(difference: &Difference<'_>) -> bool {
    match difference.cause {
        Cause::Binding => difference.sites.same(|site| site.map(Site::source)),
        cause => matches!(cause, Cause::Override | Cause::Order | Cause::Scope(Scope::Handler)),
    }
}

fn restorations<'a>(inquiry: &Inquiry<'_, 'a>, difference: &Difference<'a>) -> Vec<Fix> {
    let title = || "Restore the old code".to_owned();
    match (difference.sites.before, difference.sites.after) {
        // The old value need not fit the new type.
        (Some(old), Some(new)) if held_as(old).zip(held_as(new)).is_some_and(|(a, b)| a != b) => {
            Vec::new()
        }
        (Some(old), Some(new))
            if old.kind() == Kind::Call && new.kind() == Kind::Call && old.text() != new.text() =>
        {
            vec![fix(title(), [replace_name(new, old.text())])]
        }
        (Some(old), Some(new)) if !new.kind().is_function() => {
            vec![fix(title(), [replace(new, old.source())])]
        }
        (Some(old), None) => {
            let Some(gone) = old.statement() else { return Vec::new() };
            let position = gone.node.parent().map_or(0, |block| {
                block.children().take_while(|other| *other != gone.node).count()
            });
            let blocks = inquiry.code(Side::After).filter(|site| site.kind() == Kind::Block);
            let places =
                blocks.filter_map(|block| block.children_in(Role::Statement).nth(position)).take(4);
            // A moved method may have lost the parameter that qualified its names.
            let qualifier = inquiry
                .comparison
                .members
                .before
                .parameters()
                .next()
                .map(|first| format!("{}.", first.text()))
                .unwrap_or_default();
            let texts = [gone.source().to_owned(), gone.source().replace(&qualifier, "")];
            places
                .flat_map(|next| {
                    texts.clone().map(|text| fix(title(), [insert_before(next, &text)]))
                })
                .collect()
        }
        (None, Some(new)) => new
            .statement()
            .map(|added| fix("Remove the new statement".to_owned(), [remove(added)]))
            .into_iter()
            .collect(),
        _ => Vec::new(),
    }
}

/// The written type of the variable or field that a value is put in.
fn held_as(value: Site<'_>) -> Option<&str> {
    let holder = value.node.parent()?;
    match holder.kind() {
        Kind::Assign => holder.child(Role::Left)?.binding()?.type_text(),
        kind => holder.type_text().filter(|_| kind.is_variable() || kind == Kind::Field),
    }
}

pub(super) fn is_nearly_pure(case: &Case<'_, '_>) -> bool {
    residue_size(case) <= MAX_STRAY_STATEMENTS
}

pub(super) fn is_mostly_refactoring(case: &Case<'_, '_>) -> bool {
    residue_size(case) <= MAX_STATEMENTS_IN_A_REFACTORING
}

/// The statements that surely changed, with those of the members that came or went unexplained.
fn residue_size(case: &Case<'_, '_>) -> usize {
    *case.residue_size.get_or_init(|| {
        let is_edit = |d: &&Difference<'_>| {
            d.is_certain && !matches!(d.cause, Cause::Condition | Cause::Order | Cause::Scope(_))
        };
        let sites = case
            .residue
            .differences()
            .filter(is_edit)
            .filter_map(|d| d.sites.after.or(d.sites.before));
        let mut statements: Vec<_> = sites
            .map(|site| (&site.file().path, site.statement().unwrap_or(site).span()))
            .collect();
        statements.sort_unstable();
        statements.dedup();
        let matching = case.versions.matching;
        let strays = Side::BOTH.into_iter().flat_map(|side| {
            let classes = matching.files(side).iter().flat_map(|file| file.all_classes());
            let members = classes.flat_map(move |class| {
                class
                    .chunks()
                    .iter()
                    .filter(move |chunk| matching.twin(side, chunk).is_none())
                    .flat_map(move |chunk| class.members_in(chunk))
            });
            members
                .filter(move |member| case.residue.comparisons_of(side, *member).next().is_none())
                .filter(move |member| !case.versions.is_left_to_generator(side, *member))
        });
        statements.len()
            + strays
                .map(|member| {
                    member.node.subtree().filter(|node| node.role() == Role::Statement).count()
                })
                .sum::<usize>()
    })
}
