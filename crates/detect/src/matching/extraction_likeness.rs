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
    /// Each member on it does nothing but call the next.
    pub only_forwards: bool,
    /// Each receiver on it points to the class of the next method.
    pub is_certain: bool,
    pub replaced: Option<Replaced>,
}

/// The expression that the host has in place of the first call, if the method has one like it.
#[derive(Clone, Copy)]
pub struct Replaced {
    pub kind: Kind,
    pub likeness: f32,
    /// The call does not hold it, and leads straight to the method.
    pub is_gone: bool,
}

/// What became of a host's words, which is the same for each method that it calls.
#[derive(Default)]
pub struct HostWords<'a> {
    /// The words of the version without the calls, each with those that match it in the other.
    kept: FxHashMap<Node<'a>, Vec<Node<'a>>>,
    /// How much more often that version has each word.
    lost: FxHashMap<&'a str, i32>,
}

#[derive(Debug)]
pub struct Likeness {
    /// The share of the method's code that the host has on the other side.
    coverage: f32,
    /// How many names, literals and operators of the method the host lost, and their share.
    recovered: f32,
    recovered_share: f32,
    /// How many of them the host has less often than it had, wherever they stood, and their share.
    lost_words: f32,
    lost_share: f32,
    /// So it is with several of the method's strings, and with most.
    takes_strings: bool,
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
    /// It has the whole body of the host, which now only calls it. An overload may have more.
    takes_all: bool,
    /// If it does little but create an object: how like that the one is that the host created.
    factory: f32,
    /// It has the very expression in whose place it is called.
    has_replaced_code: bool,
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
        self.takes_all
            || self.is_rewritten()
            || self.is_extended()
            || (has_trace && evidence >= 3.9)
    }

    /// An expression may become a helper of its class so that a case or a guard can be added to it.
    fn is_extended(&self) -> bool {
        let is_small = self.unlinked <= 10 && !self.is_getter && !self.is_constructor;
        self.has_replaced_code
            && self.lost_words >= 1.0
            && self.stays
            && self.is_certain
            && is_small
    }

    /// Code that was rewritten on its way links badly, but still says what the host no longer does.
    fn is_rewritten(&self) -> bool {
        let has_words = self.lost_words >= 10.0 && self.lost_share >= 0.5;
        self.is_certain && !self.is_far && (has_words || self.takes_strings)
    }
}

impl<'a> Model<'a> {
    /// `found` matches a method of `side` with the version of `host` that does not call it.
    pub(super) fn extraction_likeness(
        &self,
        side: Side,
        host: &BodyMatch<'a>,
        words: &HostWords<'a>,
        found: &BodyMatch<'a>,
        way: &Way<'a>,
    ) -> Likeness {
        let body = &found.bodies[side];
        let (method, hosts) = (body.member, host.members());
        let recovered = self.recovered_words(side, words, found, way) as f32;
        let own = code_of(method).filter_map(word_of).count();
        let lost_words = words.lost_to(hosts[side], method, way) as f32;
        let links = found.links.iter();
        let telling =
            links.filter(|link| !body.statements[link.at[side]].is_trivial || link.is_partial);
        let statements = body.statements.iter().filter(|statement| !statement.is_trivial).count();
        let stays = method.class == hosts[side].class;
        let has_old_body = method.kind() == Kind::Method
            && Pair::new(method, hosts[side.other()]).same(|it| it.body().map(Node::content_hash));
        let is_overload = method.name() == hosts[side].name();
        let extends_old_body =
            is_overload && recovered > 0.0 && found.coverage(side.other()) >= 0.9;
        Likeness {
            coverage: found.coverage(side),
            recovered,
            recovered_share: ratio(recovered, own as f32),
            lost_words,
            lost_share: ratio(lost_words, own as f32),
            takes_strings: words.lost_strings_to(method),
            best: telling.clone().map(|link| link.similarity).fold(0.0, f32::max),
            unlinked: statements.saturating_sub(telling.clone().count()),
            is_partial: telling.clone().all(|link| link.is_partial),
            mass: body.total_mass(),
            is_getter: body.is_getter() && host.bodies[side].statements.len() > 1,
            is_constructor: method.kind() == Kind::Constructor,
            is_overload,
            stays,
            is_far: way.is_far,
            is_certain: way.is_certain,
            host_coverage: host.coverage(side),
            host_renamed: !hosts.same(Member::name),
            takes_all: way.only_forwards
                && (stays || way.is_certain)
                && (has_old_body || stays && extends_old_body),
            factory: way
                .replaced
                .filter(|it| it.kind == Kind::New && body.statements.len() <= 2)
                .map_or(0.0, |it| it.likeness),
            has_replaced_code: way.replaced.is_some_and(|it| it.is_gone && it.likeness >= 0.95),
        }
    }

    pub(super) fn host_words(&self, side: Side, host: &BodyMatch<'a>) -> HostWords<'a> {
        let mut words = HostWords::default();
        for step in host.steps().filter(|step| self.is_same_word(side, step)) {
            words.kept.entry(step.nodes[side.other()]).or_default().push(step.nodes[side]);
        }
        for (of, step) in [(side.other(), 1), (side, -1)] {
            for word in code_of(host.members()[of]).filter_map(word_of) {
                *words.lost.entry(word).or_default() += step;
            }
        }
        words
    }

    fn is_same_word(&self, side: Side, step: &Step<'a>) -> bool {
        let is_loose = |side: Side| {
            word_of(step.nodes[side]).is_some_and(|name| !self.loose_named(side, name).is_empty())
        };
        let is_renamed_field =
            || step.relation == Relation::Variables && Side::BOTH.into_iter().all(is_loose);
        matches!(step.relation, Relation::Paired | Relation::Variables)
            && word_of(step.nodes[side]).is_some()
            && (step.nodes.same(word_of) || is_renamed_field())
            && !is_read_and_call(step.nodes)
    }

    /// How many words of the method stand for words that the host no longer has itself.
    fn recovered_words(
        &self,
        side: Side,
        words: &HostWords<'a>,
        found: &BodyMatch<'a>,
        way: &Way<'a>,
    ) -> usize {
        let method = found.bodies[side].member;
        let is_hosts = |node: &Node<'a>| !way.calls.contains(node) && !method.node.contains(*node);
        let is_kept =
            |old: Node<'a>| words.kept.get(&old).is_some_and(|it| it.iter().any(is_hosts));
        let recovered = found.steps().filter(|step| {
            method.node.contains(step.nodes[side])
                && self.is_same_word(side, step)
                && !is_kept(step.nodes[side.other()])
        });
        recovered.map(|step| step.nodes[side]).collect::<FxHashSet<_>>().len()
    }
}

impl<'a> HostWords<'a> {
    fn lost_strings_to(&self, method: Member<'a>) -> bool {
        /// With its quotes, a string no longer than this is a separator or the like.
        const SHORT: usize = 4;
        let strings = code_of(method).filter(|node| node.kind() == Kind::String).map(Node::text);
        let strings: FxHashSet<_> = strings.filter(|text| text.len() > SHORT).collect();
        let lost = strings.iter().filter(|text| self.lost.get(*text) > Some(&0)).count();
        lost >= 2 && 3 * lost >= 2 * strings.len()
    }

    /// How many words of a method that `host` calls it has more often in its other version.
    fn lost_to(&self, host: Member<'a>, method: Member<'a>, way: &Way<'a>) -> usize {
        let mut counts: FxHashMap<&str, i32> = FxHashMap::default();
        for word in code_of(method).filter(|it| !way.calls.contains(it)).filter_map(word_of) {
            *counts.entry(word).or_default() += 1;
        }
        // Neither the calls nor a local function are the host's own code.
        let is_in_host = |node: Node<'a>| host.body().is_some_and(|body| body.contains(node));
        let calls = way.calls.iter().copied().filter(|&it| !method.node.contains(it));
        let function = Some(method.node).filter(|&it| is_in_host(it));
        let foreign =
            calls.filter(|&it| is_in_host(it)).chain(function.into_iter().flat_map(Node::subtree));
        let mut lent: FxHashMap<&str, i32> = FxHashMap::default();
        foreign.filter_map(word_of).for_each(|word| *lent.entry(word).or_default() += 1);
        let lost = |word: &str| self.lost.get(word).unwrap_or(&0) + lent.get(word).unwrap_or(&0);
        counts.iter().map(|(word, own)| lost(word).clamp(0, *own) as usize).sum()
    }
}

fn code_of(member: Member<'_>) -> impl Iterator<Item = Node<'_>> {
    member.body().into_iter().flat_map(Node::subtree)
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
