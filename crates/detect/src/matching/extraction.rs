//! Finds the methods that were extracted from a member, or inlined into it.
//!
//! The two are mirror images. On one side, the *host* calls a method that only this side has; on
//! the other, it has that method's code itself.

use std::cell::{LazyCell, OnceCell};
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Member, Node, Pair, Side};

use super::calls::{Call, DEEPEST, MOST_CALLS};
use super::extraction_likeness::{HostWords, Likeness, Replaced, Way};
use super::{Model, owners};
use crate::body::{Body, BodyMatch, Context, Relation, TermRef};
use crate::similarity::Words;

/// A statement of the host that is linked this well went nowhere.
const SETTLED: f32 = 0.995;
/// A method that so many calls of a host have not shown to hold its code is not tried again.
const MOST_VAIN_TRIES: usize = 8;

#[derive(Debug)]
pub struct Extracted<'a> {
    /// The version that has `method`: after for an extraction, before for an inlining.
    pub side: Side,
    pub method: Member<'a>,
    pub host: Pair<Member<'a>>,
    pub calls: Vec<(Member<'a>, Node<'a>)>,
    /// For each call, the code that it replaced, matched with the method's.
    pub matches: Vec<BodyMatch<'a>>,
    /// The locals that it is passed, each with the one of the other side whose place it takes there.
    passed: Vec<Pair<Node<'a>>>,
}

/// The search within one host.
struct Search<'m, 'a> {
    model: &'m Model<'a>,
    side: Side,
    host: &'m BodyMatch<'a>,
    words: OnceCell<HostWords<'a>>,
    /// For each statement of the other side, how well it is accounted for so far, and by which
    /// statement of the host, if by one.
    claims: Vec<(f32, Option<usize>)>,
    /// The local functions that only `side` has.
    functions: FxHashMap<&'a str, Node<'a>>,
    shown: &'m FxHashSet<Member<'a>>,
    found: Vec<Extracted<'a>>,
}

impl<'a> Model<'a> {
    pub(super) fn link_extractions(&mut self) {
        // The list grows as anonymous classes are found in extracted code.
        let mut next = 0;
        while next < self.links.len() {
            for side in Side::BOTH {
                let Some(host) = &self.links[next].body else { continue };
                let mut unfolded = self.unfold(side, host);
                unfolded.methods.extend(self.outranked.get(&host.members()[side]));
                let found = self.find_extractions(side, host, MOST_CALLS, &unfolded.methods);
                self.stand_ins.extend(unfolded.stand_ins);
                self.adopt(next, side, found);
            }
            next += 1;
        }
    }

    fn adopt(&mut self, link: usize, side: Side, found: Vec<Extracted<'a>>) {
        let other = side.other();
        let methods = found.iter().map(|extracted| extracted.method.node);
        let functions: Vec<_> = methods.filter(|node| node.is_local_function()).collect();
        if let Some(host) = self.links[link].body.as_mut().filter(|_| !functions.is_empty()) {
            let body = host.bodies[side].clone();
            // The code of a local function now has a match of its own.
            host.retain(true, |link| {
                let statement = body.statements[link.at[side]].node;
                !functions.iter().any(|function| function.contains(statement))
            });
        }
        let links =
            found.iter().flat_map(|extracted| &extracted.matches).flat_map(|found| &found.links);
        let gone: FxHashSet<usize> =
            links.filter(|link| !link.is_partial).map(|link| link.at[other]).collect();
        if let Some(host) = self.links[link].body.as_mut().filter(|_| !gone.is_empty()) {
            let body = host.bodies[side].clone();
            let calls: Vec<Node<'a>> =
                found.iter().flat_map(|extracted| &extracted.calls).map(|call| call.1).collect();
            let holds_call =
                |at: usize| body.root(at).subtree().any(|term| calls.contains(&term.node));
            host.retain(true, |link| {
                !gone.contains(&link.at[other])
                    || link.similarity >= SETTLED
                    || holds_call(link.at[side])
            });
        }
        if let Some(host) = &mut self.links[link].body {
            found.iter().flat_map(|it| &it.passed).for_each(|&locals| host.link_if_free(locals));
        }
        for extracted in found {
            for found in &extracted.matches {
                self.references.note_code(found);
                self.carried.extend(found.steps().map(|step| step.nodes[other]));
                for owners in owners::pair_inner_classes(found) {
                    self.link_inner_classes(owners);
                }
            }
            self.extractions.push(extracted);
        }
    }

    /// The methods of `side` that hold code which the host has on the other side. `shown` are
    /// known to hold nothing else.
    pub(super) fn find_extractions(
        &self,
        side: Side,
        host: &BodyMatch<'a>,
        most_calls: usize,
        shown: &FxHashSet<Member<'a>>,
    ) -> Vec<Extracted<'a>> {
        let other = side.other();
        let mut claims = vec![(0.0, None); host.bodies[other].statements.len()];
        let functions = host.new_local_functions(side);
        let settled = similarities_short_of(shown, side, host);
        for link in &host.links {
            let is_new = |outer: Node<'a>| functions.get(outer.text()) == Some(&outer);
            if functions.is_empty() || !host.nodes(link)[side].ancestors().any(is_new) {
                let similarity = link.similarity.min(settled[link.at[side]]);
                claims[link.at[other]] = (similarity, Some(link.at[side]));
            }
        }
        if claims.iter().all(|claim| claim.0 >= SETTLED) {
            return Vec::new();
        }
        let (words, found) = Default::default();
        let mut search = Search { model: self, side, host, words, claims, functions, shown, found };
        let calls = search.calls_in(&host.bodies[side]).into_iter();
        // A call that reads as it did may have reached a local function, which is now a member.
        let lifted = host.new_local_functions(other);
        let unchanged = LazyCell::new(|| unchanged_calls(side, host));
        let is_new = |call: &Call<'a>| {
            settled[call.caller.statement_of(call.term)] < SETTLED
                && !unchanged.contains(&call.term().node)
                || lifted.contains_key(call.callee.member.name())
        };
        let mut chains: VecDeque<Vec<Call<'a>>> =
            calls.filter(is_new).map(|call| vec![call]).collect();
        let mut tries: FxHashMap<Member<'a>, usize> = FxHashMap::default();
        for _ in 0..most_calls {
            let Some(chain) = chains.pop_front() else { break };
            let Some(method) = chain.last().map(|call| call.callee.member) else { continue };
            let tried = tries.entry(method).or_default();
            *tried += 1;
            if *tried > MOST_VAIN_TRIES && search.found.iter().all(|it| it.method != method) {
                continue;
            }
            let old_calls = search.try_chain(&chain);
            let is_fresh = |call: &Call<'a>| {
                !call.leads_back(&chain)
                    && (call.is_certain || !old_calls.contains(&call.term().node))
            };
            let deeper = chain
                .last()
                .filter(|_| chain.len() < DEEPEST)
                .map(|last| search.calls_in(&last.callee));
            chains.extend(
                deeper
                    .into_iter()
                    .flatten()
                    .filter(is_fresh)
                    .map(|call| [chain.clone(), vec![call]].concat()),
            );
        }
        search.found
    }
}

impl<'a> Search<'_, 'a> {
    fn calls_in(&self, caller: &Rc<Body<'a>>) -> Vec<Call<'a>> {
        self.model.new_calls(self.side, self.host.members(), &self.functions, caller)
    }

    /// Matches the method at the end of a chain of calls with the code that is not accounted for.
    /// Returns the method's calls that this code made too, which therefore reach nothing new.
    fn try_chain(&mut self, chain: &[Call<'a>]) -> Vec<Node<'a>> {
        let (side, other) = (self.side, self.side.other());
        let (Some(first), Some(last)) = (chain.first(), chain.last()) else { return Vec::new() };
        if only_delegates(&last.callee)
            && last.callee.member.class != self.host.members()[side].class
        {
            return Vec::new();
        }
        let call_statement = first.caller.statement_of(first.term);
        let unsettled_terms = |at: usize| {
            (self.claims[at].0 < SETTLED).then(|| self.host.bodies[other].root(at).subtree())
        };
        let lost: Words = (0..self.claims.len())
            .filter_map(unsettled_terms)
            .flatten()
            .map(|term| term.words)
            .collect();
        let is_shown = self.shown.contains(&last.callee.member);
        if !is_shown && last.callee.terms.iter().all(|term| term.words.likeness(lost) == 0.0) {
            return Vec::new();
        }
        let bodies = Pair::oriented(side, last.callee.clone(), self.host.bodies[other].clone());
        let unsettled = self.claims.iter().map(|claim| claim.0 < SETTLED).collect();
        let open = Pair::oriented(side, vec![true; last.callee.statements.len()], unsettled);
        let context = Context {
            arguments: chain.iter().flat_map(Call::arguments).collect(),
            receiver: last.receiver(side),
            ..Context::default()
        };
        let replaced = if is_shown { None } else { self.replaced_code(chain, &context) };
        let mut found = BodyMatch::within(
            &bodies,
            open,
            Some((side, self.expected_place(call_statement))),
            context,
        );
        found.retain(false, |link| {
            let (similarity, partner) = self.claims[link.at[other]];
            link.similarity > similarity
                || (partner == Some(call_statement) && link.similarity >= 0.6)
        });
        if last.is_deferred() && !has_code_in_lambda(&found, other) {
            return Vec::new();
        }
        if !is_shown && !self.likeness(&found, chain, replaced).is_convincing() {
            return Vec::new();
        }
        let is_old_call = |nodes: &Pair<Node<'a>>| {
            nodes.both(|node| node.kind() == Kind::Call) && nodes.same(Node::text)
        };
        let old_calls = found
            .steps()
            .map(|step| step.nodes)
            .filter(is_old_call)
            .map(|nodes| nodes[side])
            .collect();
        for link in found.links.iter().filter(|link| !link.is_partial) {
            // Near-equal code stays open to the other methods of a nested extraction.
            let similarity = if link.similarity >= 0.9 { 1.0 } else { link.similarity };
            self.claims[link.at[other]] = (similarity, None);
        }
        let passed =
            first.arguments().filter(|_| chain.len() == 1).filter_map(|(parameter, it)| {
                let locals = Pair::oriented(
                    side,
                    it.variable(),
                    found.variable_counterpart(side, parameter),
                );
                locals.transpose().filter(|locals| locals.same(Node::kind))
            });
        let passed: Vec<_> = passed.collect();
        let (method, call) = (last.callee.member, (last.caller.member, last.term().node));
        match self.found.iter_mut().find(|extracted| extracted.method == method) {
            Some(extracted) => {
                extracted.calls.push(call);
                extracted.matches.push(found);
                extracted.passed.extend(passed);
            }
            None => {
                let host = self.host.members();
                self.found.push(Extracted {
                    side,
                    method,
                    host,
                    calls: vec![call],
                    matches: vec![found],
                    passed,
                });
            }
        }
        old_calls
    }

    /// What the last method of a chain has of the code in whose place the first call stands.
    fn replaced_code<'b>(
        &'b self,
        chain: &'b [Call<'a>],
        context: &Context<'b, 'a>,
    ) -> Option<Replaced> {
        let (side, other) = (self.side, self.side.other());
        let (call, callee) = (chain.first()?.term().node, &chain.last()?.callee);
        let step = self.host.steps().find(|step| step.nodes[side] == call)?;
        let old =
            self.host.bodies[other].all_terms().find(|term| term.node == step.nodes[other])?;
        let old = old.definition.map_or(old, |value| old.sibling(value));
        let is_like =
            |new: &TermRef<'_, '_>| new.node.kind() == old.node.kind() && new.label == old.label;
        let (_, likeness) = context.most_like(other, old, callee.all_terms().filter(is_like))?;
        // What is passed to the call stays where it was.
        let is_gone = step.relation != Relation::Wraps(side) && old.size() > 1;
        Some(Replaced { kind: old.node.kind(), likeness, is_gone: is_gone && chain.len() == 1 })
    }

    /// The statement of the other side that comes where the call stands.
    fn expected_place(&self, call_statement: usize) -> usize {
        let earlier = self.host.links.iter().filter(|link| link.at[self.side] <= call_statement);
        let nearest = earlier.max_by_key(|link| link.at[self.side]);
        nearest.map_or(0, |link| {
            link.at[self.side.other()] + usize::from(link.at[self.side] < call_statement)
        })
    }

    fn likeness(
        &self,
        found: &BodyMatch<'a>,
        chain: &[Call<'a>],
        replaced: Option<Replaced>,
    ) -> Likeness {
        let is_known =
            |call: &Call<'a>| self.found.iter().any(|known| known.method == call.callee.member);
        let way = Way {
            calls: chain.iter().map(|call| call.term().node).collect(),
            is_far: !chain.iter().rev().skip(1).all(is_known),
            only_forwards: chain.iter().all(|call| call.caller.statements.len() == 1),
            replaced,
            is_certain: chain.iter().all(|call| call.is_certain),
        };
        let words = self.words.get_or_init(|| self.model.host_words(self.side, self.host));
        self.model.extraction_likeness(self.side, self.host, words, found, &way)
    }
}

/// How well each statement of `side` is linked. One that calls any of `methods` by the name of
/// what that forwards to can look all but the same, and is not settled for that.
fn similarities_short_of<'a>(
    methods: &FxHashSet<Member<'a>>,
    side: Side,
    host: &BodyMatch<'a>,
) -> Vec<f32> {
    let names: FxHashSet<_> = methods.iter().map(|method| method.name()).collect();
    // On another variable, the same call has only found another target.
    let is_helper_call = |term: TermRef<'_, 'a>| {
        names.contains(term.node.text()) && term.receiver().and_then(TermRef::variable).is_none()
    };
    let mut similarities = host.similarities(side);
    for (at, similarity) in similarities.iter_mut().enumerate() {
        let mut terms = host.bodies[side].root(at).subtree();
        if (SETTLED..1.0).contains(similarity) && terms.any(is_helper_call) {
            *similarity = SETTLED.next_down();
        }
    }
    similarities
}

/// The calls of `side` that the other version makes just so, and that therefore replaced no code.
fn unchanged_calls<'a>(side: Side, host: &BodyMatch<'a>) -> FxHashSet<Node<'a>> {
    let calls = host.steps().map(|step| step.nodes).filter(|it| it[side].kind() == Kind::Call);
    calls.filter(|it| it.same(Node::content_hash)).map(|it| it[side]).collect()
}

/// Whether a constructor does nothing but call its parent's, as that of any subclass may.
fn only_delegates(body: &Body<'_>) -> bool {
    let is_delegation =
        |term: TermRef<'_, '_>| (term.node.kind(), term.node.text()) == (Kind::Call, "super");
    body.statements.len() == 1 && body.all_terms().any(is_delegation)
}

fn has_code_in_lambda(found: &BodyMatch<'_>, side: Side) -> bool {
    let mut code =
        found.links.iter().map(|it| found.bodies[side].terms[it.terms[side] as usize].node);
    code.any(|node| node.ancestors().any(|outer| outer.kind() == Kind::Lambda))
}
