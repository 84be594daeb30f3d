//! Says whether an edit only refactors, and by which refactoring.
//!
//! An edit is harmless if the residue leaves nothing of it, or if its two versions are alike under
//! the more lenient comparison of `alike`. The edit is judged, never the line that it stands on.

mod alike;

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use unfactor_detect::{Refactoring, RefactoringType, detect};
use unfactor_flow::Reach;
use unfactor_ir::{Extraction, Kind, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use super::Branch;
use super::edits::{Edit, head, is_statement};
use super::versions::Versions;
use crate::diff::Diff;
use crate::fold;
use crate::judge::with_case;
use alike::Comparison;

/// A branch, the files that a member is in without it and with it, and the member's name.
type Asked<'a> = (Branch, [&'a str; 2], &'a str);

pub struct Filter<'f, 'a> {
    versions: &'f Versions<'a>,
    edits: &'f [Edit<'a>],
    /// The folded diff of each member that was asked about. A whole branch's would cost far more, and
    /// `alike` knows of the renames in other files.
    folded: RefCell<FxHashMap<Asked<'a>, Diff>>,
    harmless: RefCell<FxHashMap<usize, bool>>,
}

impl<'f, 'a> Filter<'f, 'a> {
    pub fn new(versions: &'f Versions<'a>, edits: &'f [Edit<'a>]) -> Self {
        Filter { versions, edits, folded: Default::default(), harmless: RefCell::default() }
    }

    /// Why these edits of one branch change nothing, if none of them does.
    pub fn excuse(&self, edits: &[usize]) -> Option<String> {
        let first = &self.edits[*edits.first()?];
        if !edits.iter().all(|&edit| self.is_harmless(edit)) {
            return None;
        }
        let named = edits.iter().find_map(|&edit| self.refactoring_behind(&self.edits[edit]));
        let what = named.map_or("it rewrites the code to the same effect".to_owned(), |found| {
            format!("{} {}", found.kind.name(), found.summary)
        });
        Some(format!("{} only refactors here: {what}", first.branch.name()))
    }

    fn is_harmless(&self, at: usize) -> bool {
        if let Some(&known) = self.harmless.borrow().get(&at) {
            return known;
        }
        // An edit that rests on itself, as a variable on its own uses, is judged by the rest.
        self.harmless.borrow_mut().insert(at, true);
        let edit = &self.edits[at];
        let is_harmless = self.is_alike(edit) || self.has_no_residue(edit);
        self.harmless.borrow_mut().insert(at, is_harmless);
        is_harmless
    }

    fn is_alike(&self, edit: &Edit<'a>) -> bool {
        let comparison = Comparison::new(self.versions, edit.branch);
        if edit.statement.transpose().is_some_and(|statements| comparison.are_alike(statements)) {
            return true;
        }
        Side::BOTH.into_iter().all(|side| {
            edit.statement[side].is_none_or(|site| {
                self.is_carried(edit, side, site) || self.is_temporary(edit, side, site)
            })
        })
    }

    /// Whether a statement went to or from a method that is otherwise the same, or is the call of one.
    fn is_carried(&self, edit: &Edit<'a>, side: Side, statement: Site<'a>) -> bool {
        let extractions = self
            .versions
            .matching(edit.branch)
            .extractions()
            .iter()
            .filter(|found| found.host.after == edit.member);
        let concerns = |found: &&Extraction<'a>| match found.side == side {
            true => {
                found.calls.iter().any(|&(_, call)| head(statement.node).any(|node| node == call))
                    && holds_only_call(statement.node)
            }
            false => found.statements.iter().any(|pair| pair[side] == statement.node),
        };
        let family: Vec<_> = extractions.collect();
        family
            .iter()
            .copied()
            .find(concerns)
            .is_some_and(|_| family.iter().all(|found| self.is_pure(edit.branch, found, &family)))
    }

    /// Whether an extracted or inlined method does nothing but what its host did.
    fn is_pure(&self, branch: Branch, found: &Extraction<'a>, family: &[&Extraction<'a>]) -> bool {
        let comparison = Comparison::new(self.versions, branch).with_arguments_of(found.method);
        let (side, source) = (found.side, found.host[found.side.other()]);
        let is_accounted_for = |statement: Node<'a>| {
            let mut origins = found.statements.iter().filter(|pair| pair[side] == statement);
            let hands_back = statement.kind() == Kind::Return
                && statement.children().all(|value| value.binding().is_some());
            let calls_sibling = holds_only_call(statement)
                && family
                    .iter()
                    .flat_map(|other| &other.calls)
                    .any(|&(_, call)| statement.contains(call));
            let sites = |pair: &Pair<Node<'a>>| {
                Pair::oriented(
                    side,
                    Site::new(found.method, pair[side]),
                    Site::new(source, pair[side.other()]),
                )
            };
            hands_back
                || calls_sibling
                || origins.any(|pair| {
                    comparison.are_alike(sites(pair)) || comparison.have_like_values(sites(pair))
                })
        };
        found.method.node.subtree().filter(|node| is_statement(*node)).all(is_accounted_for)
    }

    /// Whether a statement declares an extracted or inlined variable whose every use is harmless.
    fn is_temporary(&self, edit: &Edit<'a>, side: Side, statement: Site<'a>) -> bool {
        let Some(variable) =
            statement.node.child(Role::Variable).filter(|_| statement.kind() == Kind::Declare)
        else {
            return false;
        };
        let declares = |found: &Refactoring<'a>| {
            matches!(found.kind, RefactoringType::ExtractVariable | RefactoringType::InlineVariable)
                && found.locations[side].first().is_some_and(|at| {
                    std::ptr::eq(at.element.file(), statement.file())
                        && at.element.span() == variable.span()
                })
        };
        let uses = |other: &Edit<'a>| {
            other.branch == edit.branch
                && other.changed[side].iter().any(|node| node.binding() == Some(variable))
        };
        self.versions.of(edit.branch).detection.refactorings.iter().any(declares)
            && (0..self.edits.len())
                .filter(|&at| uses(&self.edits[at]))
                .all(|at| self.is_harmless(at))
    }

    fn has_no_residue(&self, edit: &Edit<'a>) -> bool {
        let paths =
            [edit.member.file(), edit.statement.before.map_or(edit.member.file(), Site::file)]
                .map(|file| file.path.as_str());
        let name = edit.member.name();
        let mut known = self.folded.borrow_mut();
        let folded = known.entry((edit.branch, paths, name)).or_insert_with(|| {
            let change = self.versions.of(edit.branch).change.only(|path| paths.contains(&path));
            let detection = detect(change.sources());
            let mut diff = Diff::new(&change, &detection.matching);
            with_case(&change, &detection, Reach::Named(name), |case| fold::mark(case, &mut diff));
            diff
        });
        let marks = Side::BOTH
            .into_iter()
            .filter_map(|side| Some((side, edit.statement[side]?)))
            .flat_map(|(side, statement)| {
                let (lines, file) =
                    (statement.file().lines(), folded.file(side, &statement.file().path));
                edit.changed[side]
                    .iter()
                    .filter_map(move |node| file?.mark_of(side, lines.line(node.name_span().start)))
            });
        let kinds: Vec<_> = marks.map(|mark| mark.kind).collect();
        !kinds.is_empty() && kinds.iter().all(|kind| kind.folds())
    }

    /// The refactoring whose code the edit is, or that is about a name in it.
    fn refactoring_behind(&self, edit: &Edit<'a>) -> Option<&'f Refactoring<'a>> {
        let refactorings = &self.versions.of(edit.branch).detection.refactorings;
        let touches = |found: &&Refactoring<'a>| {
            Side::BOTH.into_iter().any(|side| {
                let Some(statement) = edit.statement[side] else { return false };
                let is_here = |at: &unfactor_detect::Location<'a>| {
                    std::ptr::eq(at.element.file(), statement.file())
                        && statement.span().contains(at.element.span())
                };
                found.locations[side].iter().any(is_here)
            })
        };
        let is_named = |found: &&Refactoring<'a>| {
            let name = found.locations.after.first().map(|at| at.element.name());
            edit.changed.after.iter().any(|node| Some(node.text()) == name)
        };
        refactorings.iter().find(touches).or_else(|| refactorings.iter().find(is_named))
    }
}

/// Whether a statement only makes a call with plain arguments, and at most keeps its result.
fn holds_only_call(statement: Node<'_>) -> bool {
    let acts = |node: &Node<'_>| {
        matches!(
            node.kind(),
            Kind::Call | Kind::New | Kind::Binary | Kind::Unary | Kind::Postfix | Kind::Conditional
        )
    };
    head(statement).filter(acts).count() == 1
}

/// Whether an edit changes how a statement is written, and not what it does.
pub fn is_only_reworded<'a>(versions: &Versions<'a>, edit: &Edit<'a>) -> bool {
    edit.statement
        .transpose()
        .is_some_and(|statements| Comparison::new(versions, edit.branch).are_alike(statements))
}
