//! Finds the statements that read exactly as the other version's, once the locals, constants and
//! methods that only their own version has are spelled out.
//!
//! That shows an extraction or inlining beyond doubt, however small it is and however many others
//! lie inside or around it, where the likeness of single statements shows little.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, Variable, hash_text};

use super::Model;
use super::calls::{Call, DEEPEST, MOST_CALLS};
use super::extraction_likeness::word_of;
use super::loose::MOST_OVERRIDES;
use crate::body::{Body, BodyMatch, TermRef, is_chain};

/// How many terms one statement may take to spell out. Definitions can double it at each level.
const LONGEST: usize = 1_000;

/// A use of a local or field of `side`, where the other version has its value.
#[derive(Debug, Clone, Copy)]
pub struct StandIn<'a> {
    pub side: Side,
    pub variable: Variable<'a>,
    /// The use and the value, and the members that they are in.
    pub nodes: Pair<Node<'a>>,
    pub members: Pair<Member<'a>>,
}

/// What one version of a member leaves to names, and the other spells out.
#[derive(Debug, Default)]
pub struct Unfolded<'a> {
    pub stand_ins: Vec<StandIn<'a>>,
    /// The methods that hold nothing but code of the other version.
    pub methods: FxHashSet<Member<'a>>,
}

/// One statement, spelled out.
#[derive(Default)]
struct Spelling<'a> {
    hasher: FxHasher,
    work: usize,
    nodes: Vec<Node<'a>>,
    uses: Vec<Use<'a>>,
    /// The statements that gave their values.
    sources: Vec<Node<'a>>,
    /// Which of the overrides that a call may run is spelled out.
    choice: usize,
}

/// The use of a variable that was spelled out.
struct Use<'a> {
    variable: Variable<'a>,
    user: Member<'a>,
    name: Node<'a>,
    /// Where its value starts among the nodes of the spelling.
    at: usize,
}

/// Where a term stands in its parent.
#[derive(Clone, Copy)]
struct Place {
    slot: Role,
    /// The operator of the chain that it is an operand of, and where that is in the spelling.
    chain: Option<(u32, usize)>,
}

const ROOT: Place = Place { slot: Role::Root, chain: None };

struct Unfolder<'m, 'a> {
    model: &'m Model<'a>,
    side: Side,
    /// The names that the other version gives the variables of the host.
    names: FxHashMap<Node<'a>, &'a str>,
    /// The names of all variables of the other version.
    taken: FxHashSet<&'a str>,
    /// The labels that the other version's changed statements have behind a receiver.
    qualified: FxHashSet<u32>,
    /// The calls that each expression may make of methods which only `side` has.
    calls: FxHashMap<Node<'a>, Vec<Call<'a>>>,
}

impl<'a> Model<'a> {
    pub(super) fn unfold(&self, side: Side, host: &BodyMatch<'a>) -> Unfolded<'a> {
        let other = side.other();
        let changed = |side: Side| {
            let similarities = host.similarities(side).into_iter().enumerate();
            similarities.filter(|&(_, similarity)| similarity < 1.0).map(|(at, _)| at).collect()
        };
        let (here, there): (Vec<usize>, Vec<usize>) = (changed(side), changed(other));
        if here.is_empty() || there.is_empty() {
            return Unfolded::default();
        }
        let variables = host.bodies[other].member.node.subtree();
        let terms = there.iter().flat_map(|&at| host.bodies[other].root(at).subtree());
        let mut unfolder = Unfolder {
            qualified: terms.filter(|it| it.receiver().is_some()).map(|it| it.label).collect(),
            model: self,
            side,
            names: host.variables.iter().map(|pair| (pair[side], pair[other].text())).collect(),
            taken: variables.filter(|node| node.kind().is_variable()).map(Node::text).collect(),
            calls: FxHashMap::default(),
        };
        let chains = unfolder.follow_calls(host, &here);
        let mut written: FxHashMap<u64, (Vec<Node<'a>>, bool)> = FxHashMap::default();
        for at in there {
            let is_trivial = host.bodies[other].statements[at].is_trivial;
            let mut spelling = Spelling::default();
            spelling.add_plain(host.bodies[other].root(at), ROOT);
            written.entry(spelling.hasher.finish()).or_insert((spelling.nodes, is_trivial));
        }
        let (mut unfolded, mut explained) = (Unfolded::default(), FxHashSet::default());
        let mut compare = |body: &Body<'a>, at: usize, chain: &[Call<'a>], choice: usize| {
            let mut spelling = Spelling { choice, ..Spelling::default() };
            unfolder.spell(body.root(at), ROOT, chain, &mut spelling);
            let code = written.get(&spelling.hasher.finish());
            let Some((code, is_trivial)) = code.filter(|_| spelling.work <= LONGEST) else {
                return;
            };
            // Any local or method may come to `0` or `true`, but a constant is there to name it.
            let names_constant =
                matches!(&spelling.uses[..], [only] if only.variable.node.kind().is_field());
            if *is_trivial && !(names_constant && chain.is_empty() && spelling.sources.is_empty()) {
                return;
            }
            let stand_in = |Use { variable, user, name, at }| {
                let nodes = Pair::oriented(side, name, *code.get(at)?);
                let members = Pair::oriented(side, user, host.bodies[other].member);
                Some(StandIn { side, variable, nodes, members })
            };
            unfolded.stand_ins.extend(spelling.uses.into_iter().filter_map(stand_in));
            explained.extend(spelling.sources);
            explained.insert(body.statements[at].node);
            explained.extend(chain.iter().map(|call| statement_node(call.term())));
        };
        let hooks = |calls: &Vec<Call<'a>>| calls.iter().filter(|it| !it.is_certain).count();
        for choice in 0..unfolder.calls.values().map(hooks).fold(1, usize::max).min(MOST_OVERRIDES)
        {
            here.iter().for_each(|&at| compare(&host.bodies[side], at, &[], choice));
        }
        for (callee, chain) in &chains {
            (0..callee.statements.len()).for_each(|at| compare(callee, at, chain, 0));
        }
        let is_explained = |body: &&Rc<Body<'a>>| {
            let mut statements = body.statements.iter();
            is_telling(body)
                && statements.clone().any(|statement| explained.contains(&statement.node))
                && statements
                    .all(|it| it.is_trivial || hands_back(it.node) || explained.contains(&it.node))
        };
        let callees = chains.iter().map(|(callee, _)| callee);
        unfolded.methods = callees.filter(is_explained).map(|body| body.member).collect();
        unfolded
    }
}

impl<'a> Unfolder<'_, 'a> {
    /// The methods that some statements of the host reach, each with the calls that lead there.
    fn follow_calls(
        &mut self,
        host: &BodyMatch<'a>,
        statements: &[usize],
    ) -> Vec<(Rc<Body<'a>>, Vec<Call<'a>>)> {
        let (body, functions) = (&host.bodies[self.side], host.new_local_functions(self.side));
        let (model, side) = (self.model, self.side);
        let calls_in = |caller: Rc<Body<'a>>| {
            let calls = model.new_calls(side, host.members(), &functions, &caller);
            let runs = move |call: &Call<'a>| call.is_certain || model.is_hook(side, call);
            calls.into_iter().filter(|call| !call.is_deferred()).filter(runs)
        };
        let first = calls_in(body.clone());
        let first = first.filter(|call| statements.binary_search(&call.term().statement()).is_ok());
        let mut pending: VecDeque<Vec<Call<'a>>> = first.map(|call| vec![call]).collect();
        let mut chains = Vec::new();
        while let Some(chain) = pending.pop_front().filter(|_| chains.len() < MOST_CALLS) {
            let Some(last) = chain.last() else { continue };
            self.calls.entry(last.term().node).or_default().push(last.clone());
            if chain.len() < DEEPEST {
                let deeper = calls_in(last.callee.clone()).filter(|call| !call.leads_back(&chain));
                pending.extend(deeper.map(|call| [chain.clone(), vec![call]].concat()));
            }
            chains.push((last.callee.clone(), chain));
        }
        chains
    }

    /// `chain` holds the calls through which the term's method was entered.
    fn spell(
        &self,
        term: TermRef<'_, 'a>,
        place: Place,
        chain: &[Call<'a>],
        out: &mut Spelling<'a>,
    ) {
        out.work += 1;
        if out.work > LONGEST {
            return;
        }
        let (user, name) = (term.body.member, term.node);
        let renamed = self.model.other_name(self.side, name);
        if let Some((call, outer)) = chain.split_last()
            && let Some((_, argument)) = call.arguments().find(|it| Some(it.0) == term.variable())
        {
            // As a receiver, `this` goes unwritten.
            if (argument.node.kind(), place.slot) != (Kind::This, Role::Receiver) {
                self.spell(argument, place, outer, out);
            }
        } else if let Some((object, outer)) = this_in(chain).filter(|_| name.kind() == Kind::This) {
            self.spell(object, place, outer, out);
        } else if let Some((local, value)) = self.new_local(term) {
            let variable = Variable { member: user, node: local };
            out.uses.push(Use { variable, user, name, at: out.start_of(value, place) });
            out.sources.push(statement_node(value));
            self.spell(value, place, chain, out);
        } else if let Some(field) = self.new_field(term).filter(|_| renamed.is_none()) {
            let body = self.model.body(field);
            let variable = Variable::of_field(field);
            out.uses.push(Use { variable, user, name, at: out.start_of(body.root(0), place) });
            self.spell(body.root(0), place, &[], out);
        } else if let Some(call) =
            self.calls.get(&term.node).and_then(|it| it.get(out.choice).or(it.first()))
            && let Some(value) = result(&call.callee).filter(|_| chain.len() < DEEPEST)
        {
            out.sources.push(statement_node(value));
            self.spell(value, place, &[chain, std::slice::from_ref(call)].concat(), out);
        } else {
            let known_as = term.variable().and_then(|variable| self.names.get(&variable));
            let known_as = known_as.copied().or(renamed).or_else(|| self.other_class_name(term));
            let label = known_as.map_or(term.label, |name| hash_text(name) as u32);
            let needs_receiver = self.qualified.contains(&label)
                && name.binding().is_none()
                && term.receiver().is_none();
            out.add(term, label, place, |out, chained| {
                if let Some((object, outer)) = this_in(chain).filter(|_| needs_receiver) {
                    self.spell(object, Place { slot: Role::Receiver, chain: None }, outer, out);
                }
                for child in term.children() {
                    self.spell(child, Place { slot: child.slot, chain: chained }, chain, out);
                }
            });
        }
    }

    /// What the other version calls the class that a term creates.
    fn other_class_name(&self, term: TermRef<'_, 'a>) -> Option<&'a str> {
        let written = Some(term.node).filter(|it| it.kind() == Kind::New)?.type_text()?;
        self.model.other_class_name(self.side, term.body.member.class, written)
    }

    /// The local that a term uses, and the value it is declared with, if the other version lacks it.
    fn new_local<'b>(&self, term: TermRef<'b, 'a>) -> Option<(Node<'a>, TermRef<'b, 'a>)> {
        let (local, value) = (term.variable()?, term.sibling(term.definition?));
        let is_new = !self.names.contains_key(&local) && !self.taken.contains(local.text());
        (is_new && local.contains(value.node)).then_some((local, value))
    }

    /// The field with an initialiser that a term reads, if it has no plain counterpart.
    fn new_field(&self, term: TermRef<'_, 'a>) -> Option<Member<'a>> {
        let is_written = term.slot == Role::Left
            && term.node.parent().is_some_and(|parent| parent.kind() == Kind::Assign);
        let field = self.model.loose_field(self.side, term.body.member, term.node)?;
        (!is_written && field.node.child(Role::Value).is_some()).then_some(field)
    }
}

impl<'a> Spelling<'a> {
    fn add_plain(&mut self, term: TermRef<'_, 'a>, place: Place) {
        self.add(term, term.label, place, |out, chain| {
            term.children().for_each(|it| out.add_plain(it, Place { slot: it.slot, chain }));
        });
    }

    /// Adds a term under a label, and leaves its children to `add_children`, with the chain that they are in.
    fn add(
        &mut self,
        term: TermRef<'_, 'a>,
        label: u32,
        place: Place,
        add_children: impl FnOnce(&mut Self, Option<(u32, usize)>),
    ) {
        let at = self.start_of(term, place);
        let is_own = at == self.nodes.len();
        if is_own {
            let is_call = matches!(term.node.kind(), Kind::Call | Kind::New);
            (label, term.shape, is_call, place.slot).hash(&mut self.hasher);
            self.nodes.push(term.node);
        }
        add_children(self, is_chain(term.node).then_some((term.label, at)));
        if is_own {
            self.hasher.write_u8(b')');
        }
    }

    /// Where a term that comes next will be. Operands that continue a chain become part of that.
    fn start_of(&self, term: TermRef<'_, 'a>, place: Place) -> usize {
        let continued = place.chain.filter(|chain| is_chain(term.node) && chain.0 == term.label);
        continued.map_or(self.nodes.len(), |(_, at)| at)
    }
}

/// The object that is `this` at the end of a chain of calls, with the calls that lead to where it is written.
fn this_in<'c, 'a>(chain: &'c [Call<'a>]) -> Option<(TermRef<'c, 'a>, &'c [Call<'a>])> {
    let (call, outer) = chain.split_last()?;
    let method = call.callee.member.declaration();
    if method.has(Flags::STATIC) && method.node.child(Role::Receiver).is_none() {
        return None;
    }
    call.term().receiver().map(|object| (object, outer)).or_else(|| this_in(outer))
}

/// A constructor that calls another delegates, and a getter or an identity fits any variable.
fn is_telling(body: &Body<'_>) -> bool {
    body.member.kind() != Kind::Constructor
        && !body.is_getter()
        && body.all_terms().any(|term| word_of(term.node).is_some() || updates(term.node))
}

/// Whether a statement only returns a variable, as an extracted method does with one that it assigned.
fn hands_back(statement: Node<'_>) -> bool {
    statement.kind() == Kind::Return
        && statement.child(Role::Value).and_then(Node::binding).is_some()
}

fn updates(node: Node<'_>) -> bool {
    matches!((node.kind(), node.text()), (Kind::Postfix, "++" | "--"))
        || node.kind() == Kind::Assign && node.text() != "="
}

fn statement_node<'a>(term: TermRef<'_, 'a>) -> Node<'a> {
    term.body.statements[term.statement()].node
}

/// The value that a method ends by returning.
fn result<'b, 'a>(body: &'b Body<'a>) -> Option<TermRef<'b, 'a>> {
    let last = body.statements.iter().rposition(|statement| statement.parent.is_none())?;
    body.root(last).children().next().filter(|_| body.statements[last].node.kind() == Kind::Return)
}
