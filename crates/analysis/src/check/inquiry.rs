//! What the rules ask of one comparison.

use std::cell::OnceCell;
use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use unfactor_detect::{Element, Location, Refactoring, RefactoringType};
use unfactor_flow::{Cause, Comparison, Difference};
use unfactor_ir::{Kind, Member, Pair, Role, Side, Variable, only};
use unfactor_resolve::{Resolver, Site};

use super::directory::Directory;
use crate::Severity;
use crate::finding::Fix;
use crate::judge::Case;

/// A member with more edits than this was changed on purpose, and what follows from them is a note.
const MAX_EDITS_IN_A_SLIP: usize = 4;

pub(super) struct Inquiry<'c, 'a> {
    pub case: &'c Case<'c, 'a>,
    pub directory: &'c Directory<'a>,
    pub comparison: &'c Comparison<'a>,
    within: Vec<usize>,
    hashes: OnceCell<Pair<FxHashSet<u64>>>,
    pub is_strict: bool,
}

pub(super) struct Slip<'a> {
    pub site: Site<'a>,
    pub old: Option<Site<'a>>,
    pub message: String,
    pub severity: Severity,
    /// Candidates, the best first. Each is checked before it is offered.
    pub fixes: Vec<Fix>,
}

impl<'a> Slip<'a> {
    pub fn new(site: Site<'a>, old: Option<Site<'a>>, severity: Severity, message: String) -> Self {
        Slip { site, old, message, severity, fixes: Vec::new() }
    }

    #[must_use]
    pub fn fixed_by(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }
}

impl<'c, 'a> Inquiry<'c, 'a> {
    pub fn new(
        case: &'c Case<'c, 'a>,
        directory: &'c Directory<'a>,
        comparison: &'c Comparison<'a>,
        is_strict: bool,
    ) -> Self {
        let within = directory.within(comparison);
        Inquiry { case, directory, comparison, within, hashes: OnceCell::new(), is_strict }
    }

    /// The refactoring that best accounts for some code: the one with most places around it.
    pub fn refactoring_at(&self, sites: Pair<Option<Site<'a>>>) -> Option<usize> {
        let rank = |&index: &usize| {
            let refactoring = &self.case.refactorings[index];
            let around = |side: Side| {
                let holds = |at: &&Location<'a>| match (at.element, sites[side]) {
                    (Element::Member(member), Some(site)) => member.node.contains(site.node),
                    (Element::InMember(_, node), Some(site)) => node.contains(site.node),
                    _ => false,
                };
                refactoring.locations[side].iter().filter(holds).take(2).count()
            };
            (Reverse(around(Side::Before) + around(Side::After)), refactoring.kind)
        };
        let own = self.within.iter().copied().min_by_key(rank);
        own.or_else(|| self.directory.named_by(self.comparison))
    }

    /// Whether any refactoring accounts for the comparison.
    pub fn has_refactoring(&self) -> bool {
        !self.within.is_empty() || self.directory.named_by(self.comparison).is_some()
    }

    /// The refactorings that have a place in the compared code.
    pub fn refactorings(&self) -> impl Iterator<Item = &'c Refactoring<'a>> {
        self.within.iter().map(|&index| &self.case.refactorings[index])
    }

    pub fn has(&self, kinds: &[RefactoringType]) -> bool {
        self.refactorings().any(|refactoring| kinds.contains(&refactoring.kind))
    }

    /// The code that each refactoring of a kind replaced, with what took its place.
    pub fn replaced(&self, kind: RefactoringType) -> impl Iterator<Item = Pair<Site<'a>>> {
        let of_kind = self.refactorings().filter(move |it| it.kind == kind);
        of_kind.filter_map(|it| Pair::from_fn(|side| places(it, side).next()).transpose())
    }

    /// Each loop that became a pipeline or the reverse, with the side of the loop.
    pub fn loops_and_pipelines(&self) -> impl Iterator<Item = (Side, Pair<Site<'a>>)> {
        use RefactoringType::{ReplaceLoopWithPipeline, ReplacePipelineWithLoop};
        let kinds = Pair::new(ReplaceLoopWithPipeline, ReplacePipelineWithLoop);
        Side::BOTH
            .into_iter()
            .flat_map(move |side| self.replaced(kinds[side]).map(move |code| (side, code)))
    }

    /// Whether a refactoring took code from one place to another here.
    pub fn carries_code(&self) -> bool {
        let verbs = ["Extract", "Inline", "Move", "Pull", "Push", "Reorder", "Encapsulate"];
        self.refactorings()
            .any(|refactoring| verbs.iter().any(|verb| refactoring.kind.name().starts_with(verb)))
            || Side::BOTH.into_iter().any(|side| self.reads_code_alone(side))
    }

    /// Whether a version has code in a method or getter that the other does not call here.
    fn reads_code_alone(&self, side: Side) -> bool {
        let inlined = &self.comparison.inlined;
        inlined[side].iter().filter(|it| it.node.child(Role::Value).is_none()).any(|&member| {
            let counterpart = self.case.versions.counterpart(side, member);
            counterpart.is_none_or(|it| !inlined[side.other()].contains(&it))
        })
    }

    /// Whether all refactorings here are of declarations, and none of them a reason to move code.
    pub fn only_redeclares(&self) -> bool {
        use RefactoringType::{AddParameter, ChangeParameterType, ChangeReturnType};
        let redeclares = |kind: RefactoringType| {
            ["Modifier", "Annotation", "Exception Type"].iter().any(|it| kind.name().ends_with(it))
                || kind.name().starts_with("Rename")
                || matches!(kind, AddParameter | ChangeParameterType | ChangeReturnType)
        };
        !self.carries_code() && self.kinds().all(redeclares)
    }

    /// The types of the refactorings that account for the comparison.
    pub fn kinds(&self) -> impl Iterator<Item = RefactoringType> {
        let all = self.within.iter().copied().chain(self.directory.named_by(self.comparison));
        all.map(|index| self.case.refactorings[index].kind)
    }

    pub fn resolver(&self, side: Side) -> &'c Resolver<'a> {
        &self.case.versions.resolvers[side]
    }

    pub fn host(&self, side: Side) -> Site<'a> {
        Site::of(self.comparison.members[side])
    }

    /// The member and those that were read in it.
    pub fn members(&self, side: Side) -> impl Iterator<Item = Member<'a>> + Clone + use<'c, 'a> {
        std::iter::once(self.comparison.members[side])
            .chain(self.comparison.inlined[side].iter().copied())
    }

    pub fn code(&self, side: Side) -> impl Iterator<Item = Site<'a>> + Clone + use<'c, 'a> {
        self.members(side).flat_map(|member| Site::of(member).subtree())
    }

    /// The parts of the code that the other version has no copy of.
    pub fn lone_code(&self, side: Side) -> impl Iterator<Item = Site<'a>> {
        let hashes = |side: Side| self.code(side).map(|it| it.node.content_hash()).collect();
        let others = &self.hashes.get_or_init(|| Pair::from_fn(hashes))[side.other()];
        self.code(side).filter(|it| !others.contains(&it.node.content_hash()))
    }

    pub fn certain(&self) -> impl Iterator<Item = &'c Difference<'a>> + Clone + use<'c, 'a> {
        self.comparison.differences.iter().filter(|difference| difference.is_certain)
    }

    /// The code that surely differs and has a place in both versions.
    pub fn exchanges(&self) -> impl Iterator<Item = Pair<Site<'a>>> + use<'c, 'a> {
        self.certain().filter_map(|difference| difference.sites.transpose())
    }

    pub fn caused_by(
        &self,
        cause: Cause,
    ) -> impl Iterator<Item = &'c Difference<'a>> + use<'c, 'a> {
        self.certain().filter(move |difference| difference.cause == cause)
    }

    /// The calls of the methods that were extracted (after) or inlined (before), with those methods.
    pub fn calls_of_inlined(&self, side: Side) -> Vec<(Site<'a>, Member<'a>)> {
        let is_inlined = |callee: &Member<'a>| self.comparison.inlined[side].contains(callee);
        let calls = self.code(side).filter(|site| site.kind() == Kind::Call);
        calls
            .filter_map(|call| {
                Some((call, self.resolver(side).resolve(call).target.member().filter(is_inlined)?))
            })
            .collect()
    }

    /// The calls of the methods that were extracted, even of those that could not be read in place.
    pub fn calls_of_extracted(&self) -> impl Iterator<Item = (Site<'a>, Member<'a>)> {
        let extractions = self.case.versions.extractions_in(self.comparison.members);
        extractions.filter(|it| it.side == Side::After).flat_map(|it| {
            it.calls.iter().map(|&(caller, call)| (Site::new(caller, call), it.method))
        })
    }

    /// The calls in both versions that are meant for the same method, in order.
    pub fn call_pairs(&self, callees: Pair<Member<'a>>) -> Vec<Pair<Site<'a>>> {
        let calls = Pair::from_fn(|side| {
            let name = callees[side].name();
            let is_it = |call: &Site<'a>| {
                let target = self.resolver(side).resolve(*call).target;
                matches!(call.kind(), Kind::Call | Kind::New | Kind::EnumConstant)
                    && (target.members().contains(&callees[side])
                        || call.text() == name && target == unfactor_resolve::Target::Missing)
            };
            self.code(side)
                .filter(|call| {
                    call.node.calls_constructor()
                        || (call.kind(), call.text()) == (Kind::Call, name)
                })
                .filter(is_it)
                .collect::<Vec<_>>()
        });
        let pairs = calls.before.iter().zip(&calls.after).map(|(old, new)| Pair::new(*old, *new));
        pairs.filter(|_| calls.before.len() == calls.after.len()).collect()
    }

    /// What a local or parameter of the after version was.
    pub fn variable_before(&self, variable: Site<'a>) -> Option<Site<'a>> {
        let own = Variable { member: variable.holder(), node: variable.node };
        let old = self.case.versions.matching.variable_counterparts(Side::After, own).pop()?;
        Some(Site::new(old.member, old.node))
    }

    /// The use of `to` that is all that `from` does.
    pub fn forwarding(&self, side: Side, from: Member<'a>, to: Member<'a>) -> Option<Site<'a>> {
        let call = only(Site::of(from).child(Role::Body)?.children())?.child(Role::Value)?;
        (self.resolver(side).resolve(call).target.member() == Some(to)).then_some(call)
    }

    /// A warning, unless so much else changed here that the difference is likely to be meant.
    pub fn severity(&self) -> Severity {
        let is_edit = |d: &&Difference<'a>| {
            matches!(d.cause, Cause::Operation | Cause::Test | Cause::Value | Cause::Arguments)
        };
        let sites = self.certain().filter(is_edit).filter_map(|d| d.sites.after.or(d.sites.before));
        let mut statements: Vec<_> = sites
            .map(|site| (&site.file().path, site.statement().unwrap_or(site).span()))
            .collect();
        statements.sort_unstable();
        statements.dedup();
        let is_small = statements.len() <= MAX_EDITS_IN_A_SLIP
            && (statements.is_empty() || super::extra_edit::is_mostly_refactoring(self.case));
        if self.is_strict || is_small { Severity::Warning } else { Severity::Note }
    }

    /// As [`Inquiry::severity`], but a note for what looks meant, unless no change was.
    pub fn severity_unless(&self, looks_meant: bool) -> Severity {
        if looks_meant && !self.is_strict { Severity::Note } else { self.severity() }
    }

    /// Where to report a difference in the after version.
    pub fn site_of(&self, difference: &Difference<'a>) -> Site<'a> {
        difference.sites.after.or(difference.uses.after).unwrap_or(self.host(Side::After))
    }
}

/// The places of a refactoring that lie inside members.
pub(super) fn places<'r, 'a>(
    refactoring: &'r Refactoring<'a>,
    side: Side,
) -> impl Iterator<Item = Site<'a>> + 'r {
    refactoring.locations[side].iter().filter_map(|at| match at.element {
        Element::InMember(member, node) => Some(Site::new(member, node)),
        _ => None,
    })
}
