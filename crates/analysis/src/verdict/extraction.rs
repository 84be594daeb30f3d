//! Which of its host's differences an extraction or inlining answers for.

use unfactor_flow::{Cause, Comparison, Difference, assigned_variable};
use unfactor_ir::{Extraction, Kind, Member, Pair, Side, Span, only};
use unfactor_resolve::Site;

use crate::judge::Case;

/// An extraction, with the comparison in which its method was read in place.
struct Carried<'c, 'a> {
    extraction: &'c Extraction<'a>,
    comparison: &'c Comparison<'a>,
    /// Where the version without the method has its code.
    source: Option<Span>,
    /// The causes of the differences in the rest of the host.
    around: Vec<Cause>,
}

/// The differences in the extracted code, its calls, and the statements that it came from.
pub(super) fn differences<'c, 'a>(
    case: &Case<'c, 'a>,
    extraction: &'c Extraction<'a>,
) -> Result<Vec<&'c Difference<'a>>, String> {
    let (side, method) = (extraction.side, extraction.method);
    let declared = method.declaration();
    let comparison = case.residue.comparisons_of(side, method).find(|comparison| {
        comparison.members[side].node.contains(extraction.host[side].node)
            && comparison.inlined[side].contains(&method)
    });
    let Some(comparison) = comparison else {
        return Err(format!("`{}` cannot be read in place of its call", declared.name()));
    };
    let source =
        extraction.statements.iter().map(|nodes| nodes[side.other()].span()).reduce(Span::to);
    let mut carried = Carried { extraction, comparison, source, around: Vec::new() };
    for difference in &comparison.differences {
        if !carried.around.contains(&difference.cause) && !carried.touches(difference.sites) {
            carried.around.push(difference.cause);
        }
    }
    let is_only_edit = carried.is_only_edit();
    let is_caused = |it: &Difference<'a>| {
        is_only_edit && it.is_certain && matches!(it.cause, Cause::Value | Cause::Condition)
    };
    let mut own: Vec<_> = comparison
        .differences
        .iter()
        .filter(|it| carried.answers_for(it) || is_caused(it))
        .collect();
    // Beside the host's own edits steps pair badly, so the carried code gets a comparison of its own.
    if !own.is_empty()
        && !own.iter().any(|own| is_caused(own))
        && (carried.is_host_edited() || own.iter().all(|own| carried.is_elsewhere(own)))
        && !own.iter().any(|difference| carried.is_misplaced(difference))
        && case.versions.matches_in_place(extraction)
    {
        own.retain(|own| matches!(own.cause, Cause::Declaration | Cause::Initialization));
    }
    let overrides =
        case.residue.comparisons_of(side, declared).filter(|other| other.members[side] == declared);
    own.extend(overrides.flat_map(|other| &other.differences));
    if side == Side::After {
        own.extend(super::uses::taken_by(case, extraction));
    }
    Ok(own)
}

impl<'a> Carried<'_, 'a> {
    /// An edit of the host's own tests, handlers or values reaches the carried code, and is no part
    /// of it.
    fn answers_for(&self, difference: &Difference<'a>) -> bool {
        match difference.cause {
            Cause::Condition | Cause::Unguarded
                if self.has_around(&[Cause::Test, Cause::Operation, Cause::Negation]) =>
            {
                false
            }
            Cause::Condition => self.returns_early() || self.touches(difference.sites),
            Cause::Scope(_) if self.has_around(&[Cause::Operation]) => {
                self.touches(difference.witness)
            }
            Cause::Scope(_) => self.touches(difference.sites) || self.declares(difference.witness),
            Cause::Value if !self.touches(difference.sites) => {
                self.touches(difference.uses) && !self.has_around(&[Cause::Operation])
            }
            Cause::Arguments => {
                let call = difference.sites[self.extraction.side];
                self.touches(difference.sites) || call.is_some_and(|it| self.passes_result(it))
            }
            _ => self.touches(difference.sites),
        }
    }

    /// Whether a call is given a variable that is set where the method is called.
    fn passes_result(&self, call: Site<'a>) -> bool {
        let calls = self.extraction.calls.iter();
        let statements = calls.filter_map(|&(caller, call)| Site::new(caller, call).statement());
        let mut set = statements.flat_map(|it| it.node.subtree()).filter_map(|node| {
            Some(node).filter(|it| it.kind() == Kind::Local).or_else(|| assigned_variable(node))
        });
        set.any(|variable| {
            call.node.children().any(|it| it.passed_value().binding() == Some(variable))
        })
    }

    /// Whether the host's body is as it was, but for one statement that holds the call.
    fn is_only_edit(&self) -> bool {
        let Extraction { side, host, calls, .. } = self.extraction;
        let around = |host: Member<'a>, code: Span| {
            let body = host.body()?.span();
            let parts = [Span { end: code.start, ..body }, Span { start: code.end, ..body }];
            body.contains(code).then(|| parts.map(|part| host.file().source(part).trim()))
        };
        let call = only(calls.iter()).filter(|(caller, _)| *caller == host[*side]);
        let statement = call.and_then(|&(caller, call)| Site::new(caller, call).statement());
        let kept = statement.and_then(|it| around(host[*side], it.span()));
        kept.is_some()
            && kept == self.source.and_then(|source| around(host[side.other()], source))
            && self.comparison.inlined[side.other()].is_empty()
            && self.comparison.inlined[*side].len() == 1
    }

    /// Whether it is about where the call stands, which the carried code alone cannot show.
    fn is_misplaced(&self, difference: &Difference<'a>) -> bool {
        match difference.cause {
            Cause::Order | Cause::Scope(_) => {
                difference.sites[self.extraction.side].is_some_and(|site| self.is_inside(site))
            }
            cause => cause == Cause::Negation,
        }
    }

    fn is_elsewhere(&self, difference: &Difference<'a>) -> bool {
        !self.touches(difference.sites) && !self.touches(difference.uses)
    }

    fn is_host_edited(&self) -> bool {
        let is_other_value = |difference: &Difference<'a>| {
            difference.cause == Cause::Value && self.is_elsewhere(difference)
        };
        self.has_around(&[Cause::Operation, Cause::Test])
            || self.comparison.differences.iter().any(is_other_value)
    }

    /// Whether the rest of the host has a difference with one of these causes.
    fn has_around(&self, causes: &[Cause]) -> bool {
        causes.iter().any(|cause| self.around.contains(cause))
    }

    /// Whether a scope is that of a resource which the carried code declares, and so closes.
    fn declares(&self, scope: Pair<Option<Site<'a>>>) -> bool {
        self.touches(scope.map(|site| site.filter(|site| site.kind() == Kind::Local)))
    }

    fn returns_early(&self) -> bool {
        let method = self.extraction.method;
        let mut nodes = method.node.subtree();
        nodes.any(|node| node.kind() == Kind::Return && node.parent() != method.body())
    }

    fn touches(&self, sites: Pair<Option<Site<'a>>>) -> bool {
        let side = self.extraction.side;
        let was_inside = |site: Site<'a>| {
            std::ptr::eq(site.file(), self.extraction.host[side.other()].file())
                && self.source.is_some_and(|source| source.contains(site.span()))
        };
        sites[side].is_some_and(|site| self.is_inside(site))
            || sites[side.other()].is_some_and(was_inside)
    }

    /// Whether it lies in the method, in one of its calls, or in a method that it calls in turn.
    fn is_inside(&self, site: Site<'a>) -> bool {
        let Extraction { side, method, calls, .. } = self.extraction;
        let is_called = || {
            let mut nodes = method.node.subtree();
            nodes.any(|call| call.kind() == Kind::Call && call.text() == site.holder().name())
        };
        method.node.contains(site.node)
            || calls.iter().any(|(_, call)| call.contains(site.node))
            || site.node.tree().root() != self.comparison.members[*side].node.tree().root()
                && is_called()
    }
}
