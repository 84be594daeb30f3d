//! Compares a call of an extracted method with the code that it replaces, apart from their host.
//!
//! In a host that was also rewritten, the steps of the whole bodies pair badly. The two fragments
//! start from the same variables instead, and must leave them, and the host, in the same way.

use rustc_hash::FxHashSet;
use unfactor_ir::{Extraction, Flags, Kind, Member, Node, Pair, Role, Side, Variable};
use unfactor_resolve::{Site, Through};

use crate::readings::same_fragments;
use crate::{Versions, assigned_variable};

/// For each call, so many places in the other version are tried.
const MAX_CANDIDATES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Statements,
    /// The last statements of the host, which give its result.
    Tail,
    Expression,
}

#[derive(Clone)]
pub(crate) struct Fragment<'a> {
    pub host: Member<'a>,
    /// One expression, or neighbouring statements of one block.
    pub nodes: Vec<Node<'a>>,
    pub extent: Extent,
}

impl<'a> Fragment<'a> {
    fn contains(&self, node: Node<'a>) -> bool {
        let earlier = self.nodes.partition_point(|own| own.id() <= node.id());
        self.nodes[..earlier].last().is_some_and(|own| own.contains(node))
    }

    pub fn subtree(&self) -> impl Iterator<Item = Node<'a>> {
        self.nodes.iter().flat_map(|node| node.subtree())
    }

    /// The variables that it uses and does not declare.
    pub fn inputs(&self) -> impl Iterator<Item = Node<'a>> {
        let mut seen = FxHashSet::default();
        let used = self.subtree().filter_map(Node::binding);
        used.filter(move |variable| !self.contains(*variable) && seen.insert(*variable))
    }

    /// The variables that it sets and that later code may read.
    pub fn outputs(&self) -> Vec<Node<'a>> {
        let (first, last) = (self.nodes[0], self.nodes[self.nodes.len() - 1]);
        let all = self.host.node.tree().root().subtree();
        let functions = all.clone().filter(|node| node.is_local_function()).flat_map(Node::subtree);
        let later = all.skip((last.id() + last.size()) as usize).chain(functions);
        let used_later: FxHashSet<_> = later.filter_map(Node::binding).collect();
        let is_live = |variable: &Node<'a>| {
            let repeats = |outer: Node<'a>| outer.kind().is_loop() || outer.kind() == Kind::Lambda;
            !self.contains(*variable)
                && first.ancestors().any(|outer| {
                    repeats(outer)
                        && outer.child(Role::Body).is_some_and(|b| !b.contains(*variable))
                })
                || variable.has(Flags::BY_REFERENCE)
                || used_later.contains(variable)
        };
        let set = self.subtree().filter_map(|node| match node.kind() {
            Kind::Local => Some(node),
            _ => assigned_variable(node),
        });
        let mut outputs: Vec<_> = set.filter(is_live).collect();
        outputs.sort_by_key(|variable| variable.id());
        outputs.dedup();
        outputs
    }
}

impl<'a> Versions<'a> {
    /// Whether all the code that the method came from is replaced by calls that do just what it did.
    /// Any further call is new code of the host.
    pub fn matches_in_place(&self, extraction: &Extraction<'a>) -> bool {
        let (side, host) = (extraction.side, extraction.host);
        let mut candidates = candidates(extraction);
        candidates.retain(|code| self.has_plain_receiver(side.other(), code));
        let mut replaced: Vec<Fragment<'a>> = Vec::new();
        for &(caller, call) in extraction.calls.iter().filter(|(caller, _)| *caller == host[side]) {
            let fits = |code: &Fragment<'a>| {
                around_call(caller, call, code)
                    .filter(|own| self.has_plain_receiver(side, own))
                    .is_some_and(|own| same_fragments(self, Pair::oriented(side, &own, code)))
            };
            let Some(at) = candidates.iter().take(MAX_CANDIDATES).position(fits) else { continue };
            let taken = candidates.remove(at);
            candidates.retain(|code| !taken.nodes.iter().any(|node| code.contains(*node)));
            replaced.push(taken);
        }
        let is_replaced = |statements: &Pair<Node<'a>>| {
            let old = statements[side.other()];
            replaced.iter().any(|code| code.contains(old) || old.contains(code.nodes[0]))
        };
        !replaced.is_empty()
            && (replaced.len() == extraction.calls.len()
                || extraction.statements.iter().all(is_replaced))
    }

    /// Whether `this` is the same object throughout the host.
    fn has_plain_receiver(&self, side: Side, code: &Fragment<'a>) -> bool {
        let receivers = self.resolvers[side].receivers(Site::new(code.host, code.nodes[0]));
        receivers.iter().all(|through| matches!(through, Through::Instance(_)))
    }

    /// A name for a host's variable that is the same in both versions.
    pub(crate) fn shared_name(&self, side: Side, variable: Variable<'a>) -> &'a str {
        let olds = self.matching.variable_counterparts(side, variable);
        let is_local = |old: &&Variable<'a>| side == Side::After && !old.node.kind().is_field();
        olds.iter().find(is_local).unwrap_or(&variable).node.text()
    }
}

/// The code around a call that can stand for `other`.
fn around_call<'a>(host: Member<'a>, call: Node<'a>, other: &Fragment<'a>) -> Option<Fragment<'a>> {
    let statement = Site::new(host, call).statement()?.node;
    let drops_result = call.parent() == Some(statement)
        && statement.kind() == Kind::Evaluate
        && other.subtree().any(|node| node.kind() == Kind::Return && node.size() > 1);
    match other.extent {
        Extent::Statements => Some(Fragment { host, nodes: vec![statement], extent: other.extent }),
        _ if drops_result => None,
        _ => Some(Fragment { host, nodes: vec![call], extent: Extent::Expression }),
    }
}

/// The code that the method may have come from, going by the linked statements.
fn candidates<'a>(extraction: &Extraction<'a>) -> Vec<Fragment<'a>> {
    let (side, host) = (extraction.side, extraction.host[extraction.side.other()]);
    let own: Vec<_> = extraction.method.body().into_iter().flat_map(Node::children).collect();
    let mut linked: Vec<_> = extraction.statements.iter().map(|pair| pair[side.other()]).collect();
    linked.retain(|node| host.node.contains(*node));
    linked.sort_by_key(|node| node.id());
    let mut found = Vec::new();
    if let [only] = own[..]
        && let Some(value) = only.child(Role::Value).filter(|_| only.kind() == Kind::Return)
    {
        let parts = linked.iter().flat_map(|node| node.subtree());
        let alike = parts.filter(|part| (part.kind(), part.text()) == (value.kind(), value.text()));
        found.extend(alike.map(|part| (vec![part], Extent::Expression)));
    }
    let known: FxHashSet<_> = linked.iter().copied().collect();
    let outermost = linked.iter().filter(|node| !node.ancestors().any(|a| known.contains(&a)));
    let around: FxHashSet<_> = linked.iter().flat_map(|node| node.ancestors()).collect();
    let mut blocks: Vec<_> = outermost.filter_map(|node| node.parent()).collect();
    blocks.dedup();
    for block in blocks.into_iter().filter(|block| block.kind() == Kind::Block) {
        let all: Vec<_> = block.children().collect();
        let holds_link = |at: &usize| known.contains(&all[*at]) || around.contains(&all[*at]);
        let places: Vec<_> = (0..all.len()).filter(holds_link).collect();
        let (Some(&first), Some(&last)) = (places.first(), places.last()) else { continue };
        // A declaration before the linked statements, or a use after them, often has no link.
        let mut runs = vec![first..last + 1, first..last + 2, first.saturating_sub(1)..last + 1];
        if extraction.calls.len() > 1 {
            let lengths = [own.len(), own.len().saturating_sub(1).max(1)];
            runs.extend(places.iter().flat_map(|&at| lengths.map(|length| at..at + length)));
        }
        runs.dedup();
        for run in runs.into_iter().filter(|run| run.end <= all.len()) {
            let is_tail = run.end == all.len() && Some(block) == host.body();
            found.push((all[run.clone()].to_vec(), Extent::Statements));
            found.extend(is_tail.then(|| (all[run].to_vec(), Extent::Tail)));
        }
    }
    found.into_iter().map(|(nodes, extent)| Fragment { host, nodes, extent }).collect()
}
