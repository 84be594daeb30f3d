//! Weighs the evidence that the code of a method was its caller's.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Kind, Member, Node, Pair, Side};

use super::Model;
use crate::body::{BodyMatch, Relation, Step};
use crate::similarity::{damped, flag, ratio};

/// How a host reaches a method.
pub struct Way<'a> {
    pub calls: Vec<Node<'a>>,
    /// It leads through a method from which no code was found to have come.
    pub is_far: bool,
    /// Each receiver on it points to the class of the next method.
    pub is_certain: bool,
    /// How like the object that the method creates the one is that the host created instead.
    pub factory: f32,
}

#[derive(Debug)]
pub struct Likeness {
    /// The share of the method's code that the host has on the other side.
    coverage: f32,
    /// How many names, literals and operators of the method the host lost, and their share.
    recovered: f32,
    recovered_share: f32,
    /// How many of them the host has less often than it had, wherever they stood.
    lost_words: f32,
    /// The similarity of the best link between statements.
    best: f32,
    /// How many statements of the method have no link, trivial ones aside.
    unlinked: usize,
    /// The method holds parts of the host's statements, and no whole one.
    is_partial: bool,
    mass: f32,
    /// It only returns a field, for a host that does more than forward to it.
    is_getter: bool,
    is_constructor: bool,
    is_overload: bool,
    stays: bool,
    is_far: bool,
    is_certain: bool,
    /// The share of the calling version of the host that the other has too.
    host_coverage: f32,
    host_renamed: bool,
    /// It has the whole body of the host, which now only calls it.
    takes_all: bool,
    factory: f32,
}

impl Likeness {
    pub fn is_convincing(&self) -> bool {
        let is_mostly_old = (self.stays || self.recovered >= 6.0)
            && self.coverage.max(self.recovered_share) >= 0.66;
        let is_faint = !self.is_partial && self.best < 0.995 && self.coverage < 0.44;
        let evidence = 0.7 * damped(self.recovered)
            + (damped(self.lost_words) - damped(self.recovered)).max(0.0)
            + 1.6 * self.recovered_share
            + 0.05 * (self.recovered - 9.0).max(0.0) * self.recovered_share
            + 0.5 * self.coverage
            + 4.0 * (self.best.clamp(0.6, 0.95) - 0.6)
            + 1.1 * flag(self.stays)
            + 1.2 * flag(self.is_certain)
            + 0.7 * self.host_coverage
            + 0.7 * flag(self.is_overload)
            + 2.0 * self.factory
            - flag(is_faint)
            - 0.7 * flag(!self.stays && !self.is_certain)
            - 1.4 * flag(self.is_far)
            - 1.7 * flag(self.is_constructor)
            - 0.7 * flag(self.is_partial)
            - 1.3 * flag(self.host_renamed && !is_mostly_old)
            - 1.8 * flag(self.is_getter)
            - 0.12 * self.unlinked.min(10) as f32
            - 0.15 * self.mass.min(6.0);
        let has_trace = self.recovered >= 1.0 || self.lost_words >= 4.0 || self.factory > 0.0;
        self.takes_all || (has_trace && evidence >= 3.9)
    }
}

impl<'a> Model<'a> {
    /// `found` matches a method of `side` with the version of `host` that does not call it.
    pub(super) fn extraction_likeness(
        &self,
        side: Side,
        host: &BodyMatch<'a>,
        found: &BodyMatch<'a>,
        way: &Way<'a>,
    ) -> Likeness {
        let body = &found.bodies[side];
        let (method, hosts) = (body.member, host.members());
        let recovered = self.recovered_words(side, host, found, way) as f32;
        let own = method.body().into_iter().flat_map(Node::subtree).filter_map(word_of).count();
        let links = found.links.iter();
        let telling =
            links.filter(|link| !body.statements[link.at[side]].is_trivial || link.is_partial);
        let statements = body.statements.iter().filter(|statement| !statement.is_trivial).count();
        let stays = method.class == hosts[side].class;
        let is_forwarded = way.calls.len() == 1 && host.bodies[side].statements.len() == 1;
        let has_old_body = Pair::new(method, hosts[side.other()])
            .same(|member| member.body().map(Node::content_hash));
        Likeness {
            coverage: found.coverage(side),
            recovered,
            recovered_share: ratio(recovered, own as f32),
            lost_words: lost_words(side, hosts, method, way) as f32,
            best: telling.clone().map(|link| link.similarity).fold(0.0, f32::max),
            unlinked: statements.saturating_sub(telling.clone().count()),
            is_partial: telling.clone().all(|link| link.is_partial),
            mass: body.total_mass(),
            is_getter: body.is_getter() && host.bodies[side].statements.len() > 1,
            is_constructor: method.kind() == Kind::Constructor,
            is_overload: method.name() == hosts[side].name(),
            stays,
            is_far: way.is_far,
            is_certain: way.is_certain,
            host_coverage: host.coverage(side),
            host_renamed: !hosts.same(Member::name),
            takes_all: stays && is_forwarded && has_old_body && method.kind() == Kind::Method,
            factory: way.factory,
        }
    }

    /// How many words of the method stand for words that the host no longer has itself.
    fn recovered_words(
        &self,
        side: Side,
        host: &BodyMatch<'a>,
        found: &BodyMatch<'a>,
        way: &Way<'a>,
    ) -> usize {
        let (method, other) = (found.bodies[side].member, side.other());
        let is_renamed_field = |step: &Step<'a>| {
            let is_loose = |side: Side| {
                word_of(step.nodes[side])
                    .is_some_and(|name| !self.loose_named(side, name).is_empty())
            };
            step.relation == Relation::Variables && Side::BOTH.into_iter().all(is_loose)
        };
        let is_same_word = |step: &&Step<'a>| {
            matches!(step.relation, Relation::Paired | Relation::Variables)
                && word_of(step.nodes[side]).is_some()
                && (step.nodes.same(word_of) || is_renamed_field(step))
                && !is_read_and_call(step.nodes)
        };
        let is_hosts = |node: Node<'a>| !way.calls.contains(&node) && !method.node.contains(node);
        let kept = host.steps().filter(is_same_word).filter(|step| is_hosts(step.nodes[side]));
        let kept: FxHashSet<Node<'a>> = kept.map(|step| step.nodes[other]).collect();
        let recovered = found.steps().filter(is_same_word).filter(|step| {
            method.node.contains(step.nodes[side]) && !kept.contains(&step.nodes[other])
        });
        recovered.map(|step| step.nodes[side]).collect::<FxHashSet<_>>().len()
    }
}

/// How many words of a method of `side` its host has more often in the other version.
fn lost_words<'a>(side: Side, hosts: Pair<Member<'a>>, method: Member<'a>, way: &Way<'a>) -> usize {
    let words = |member: Member<'a>| {
        let nodes = member.body().into_iter().flat_map(Node::subtree);
        let is_own = move |node: &Node<'a>| member == method || !method.node.contains(*node);
        nodes.filter(is_own).filter(|node| !way.calls.contains(node)).filter_map(word_of)
    };
    // For each word, how often the method has it and how often the host lost it.
    let mut counts: FxHashMap<&str, (i32, i32)> = FxHashMap::default();
    words(method).for_each(|word| counts.entry(word).or_default().0 += 1);
    for (of, step) in [(side.other(), 1), (side, -1)] {
        for word in words(hosts[of]) {
            counts.entry(word).and_modify(|(_, lost)| *lost += step);
        }
    }
    counts.values().map(|&(own, lost)| own.min(lost).max(0) as usize).sum()
}

/// `size` and `size()` are not one member, though they may give one value.
fn is_read_and_call(nodes: Pair<Node<'_>>) -> bool {
    nodes.either(|node| node.kind() == Kind::Call)
        && nodes.either(|node| matches!(node.kind(), Kind::Name | Kind::Select))
}

/// The name or literal that a node spells, unless that is a local's, which anyone may choose.
pub fn word_of(node: Node<'_>) -> Option<&str> {
    match node.kind() {
        Kind::Name if node.binding().is_some() => None,
        Kind::Name
        | Kind::Select
        | Kind::Call
        | Kind::MethodReference
        | Kind::String
        | Kind::Number
        | Kind::Char => Some(node.text()),
        Kind::Binary | Kind::Unary | Kind::TypeTest | Kind::Index => Some(node.text()),
        Kind::New | Kind::Cast | Kind::ClassLiteral => node.type_text(),
        _ => None,
    }
}
