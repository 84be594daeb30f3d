//! Evaluates a member symbolically.
//!
//! There are no branches, only guards, so a guard clause, a nested `if` and a ternary come out
//! alike. A loop's body is evaluated once, as its last round; a lambda's, where it is written.

mod anonymous;
mod assignments;
mod awaiting;
mod calls;
mod collections;
mod construction;
mod conversions;
mod copies;
mod defaults;
mod definitions;
mod expressions;
mod fields;
mod fragments;
mod generated;
mod given_functions;
mod gotos;
mod inlining;
mod inverted;
mod kept_nulls;
mod lent_code;
mod loops;
mod method_values;
mod null_safety;
mod objects;
mod operators;
mod parameters;
mod patterns;
mod places;
mod proxies;
mod reified;
mod related_tests;
mod scope_functions;
mod scopes;
mod statements;
mod stores;
mod surroundings;
mod synonyms;
mod truths;
mod tuples;
mod upcasts;
mod variables;
mod walks;

use rustc_hash::FxHashMap;
use unfactor_ir::{Class, Flags, Kind, Member, Node, Pair, Role, Side, hash_text, mix};
use unfactor_resolve::{Resolver, Site};

pub(crate) use self::loops::first_truth;
pub(crate) use self::stores::reads_after_stores;
pub(crate) use self::synonyms::is_bare_super;
use crate::construction::Construction;
use crate::fragment::Fragment;
use crate::guard::{Guard, Guards};
use crate::program::{Condition, Op, Program, Step, StepId, StepKind, Support, Value, ValueId};
use crate::{Effects, Scope, Versions};

/// A body with more values than this is not compared.
const MAX_VALUES: usize = 40_000;

/// The values that something may have, each with the guard under which it does.
type Alternatives = Vec<(Guard, ValueId)>;

#[derive(Clone)]
enum Storage<'a> {
    Values(Alternatives),
    /// Shared with a lambda, so it is read and written like a field.
    Cell(ValueId),
    /// Kept elsewhere, by a delegate or behind a reference, so any code may read and write it.
    Proxy(ValueId),
    /// A reference to an array's element: where that is written, and its array and indices.
    Element(Site<'a>, Vec<ValueId>),
}

struct Frame<'a> {
    member: Member<'a>,
    this: ValueId,
    variables: FxHashMap<Node<'a>, usize>,
    /// For a definition of the library: each parameter, with the code that was written for it.
    written: Vec<(Node<'a>, Site<'a>)>,
    lent: lent_code::Lent<'a>,
}

impl<'a> Frame<'a> {
    fn new(member: Member<'a>, this: ValueId) -> Self {
        Frame {
            member,
            this,
            variables: FxHashMap::default(),
            written: Vec::new(),
            lent: Vec::new(),
        }
    }
}

/// A construct that jumps can leave.
struct Exit<'a> {
    node: Node<'a>,
    left: Guard,
    continued: Guard,
    results: Alternatives,
}

impl<'a> Exit<'a> {
    fn new(node: Node<'a>) -> Self {
        Exit { node, left: Guard::NEVER, continued: Guard::NEVER, results: Vec::new() }
    }
}

/// How a body is read. Each way but the last is sound, and proves other things.
#[derive(Clone, Copy, Default)]
pub struct Reading<'r> {
    /// The names of the library's calls that are read as if nothing were known of them.
    pub unknown_calls: &'r [&'r str],
    /// The names of the members that are read in place although both versions have them.
    pub reused_members: &'r [&'r str],
    /// In both versions, the truth values that mean the opposite in the after version.
    pub inverted: &'r [Node<'r>],
    /// Whether to look into accessors, pure methods and every method of one version only.
    pub is_deep: bool,
    /// Whether what the host returns is a condition, which the other version may spell out.
    pub tests_results: bool,
    /// Whether the last operand of `&&` or `||` is a condition, as it is under a `!`.
    pub tests_junctions: bool,
    /// Whether a lambda that only gets a value as its `this` is read in place.
    pub opens_receivers: bool,
    /// Whether tests are read by what they say about a value, rather than as they are written.
    pub relates_tests: bool,
    /// Whether a use of the library is read as its definition, and an initialiser as its assignments.
    pub reads_synonyms: bool,
    /// Whether a call that compares two strings is read as the label of a case.
    pub reads_labels: bool,
    /// Whether a lambda that only hands its parameters on is read as a reference.
    pub shortens_lambdas: bool,
    /// Whether a property from outside the project is read as calls of its accessors.
    pub calls_accessors: bool,
    /// Whether a loop that steps through its source by hand is read as a for-each loop.
    pub follows_cursors: bool,
    /// Whether a loop carries the opposite of a flag that starts as `true`.
    pub lowers_flags: bool,
    /// Whether an index that is a count less a number is read as that number from the end.
    pub counts_from_end: bool,
    /// Whether a `null` that stands where a value is null is read as that value.
    pub absorbs_nulls: bool,
    /// Whether a lambda that an extracted method only runs is read there.
    pub runs_lent_code: bool,
    /// Whether a field that was just assigned is read as the value that it got.
    pub forwards_stores: bool,
    /// Whether the initialisers are read as a part of the constructor.
    pub constructs: bool,
    /// Whether a getter is taken to answer alike each time, and a read to change only where it is
    /// seen to. That proves nothing; it only tells which differences are in doubt.
    pub trusts_queries: bool,
}

pub struct Evaluator<'e, 'a> {
    versions: &'e Versions<'a>,
    side: Side,
    guards: &'e mut Guards,
    reading: Reading<'e>,
    host: Member<'a>,
    /// Whether the host is in another class in the other version.
    is_moved: bool,
    /// The subclass for which a member that was pulled up or pushed down is compared.
    instance: Option<Class<'a>>,
    program: Program<'a>,
    guard: Guard,
    region: Option<StepId>,
    lambda: Option<StepId>,
    frames: Vec<Frame<'a>>,
    storage: Vec<Storage<'a>>,
    exits: Vec<Exit<'a>>,
    rounds: Vec<walks::Round<'a>>,
    /// The assignments made inside a `try`, which its handlers may or may not see.
    assignments: Option<Vec<(usize, ValueId)>>,
    /// The `?.` whose receivers are known not to be null here, each with its receiver.
    tested: Vec<(Node<'a>, ValueId)>,
    /// The atoms of the tests that chose between a value and the `null` that it was.
    absorbed_tests: Vec<u32>,
    /// What each lambda and lazy query does when it is run, by the key of its value.
    deferred_work: FxHashMap<u64, Effects>,
    /// The call that an `await` waits for, until it has been read in place.
    awaited: Option<Node<'a>>,
    has_overflow_blocks: bool,
    /// While unchanged code is read in place of its use: that use.
    mask: Option<Site<'a>>,
}

pub fn evaluate<'a>(
    versions: &Versions<'a>,
    guards: &mut Guards,
    side: Side,
    members: Pair<Member<'a>>,
    reading: Reading<'_>,
) -> Program<'a> {
    let mut evaluator = Evaluator::new(versions, guards, side, members[side], reading);
    evaluator.is_moved = !versions.same_class(members.map(|member| member.class));
    evaluator.instance = versions
        .matching
        .class_counterpart(side.other(), members[side.other()].class)
        .filter(|class| *class != members[side].class)
        .filter(|class| versions.resolvers[side].is_subclass(*class, members[side].class));
    evaluator.member(members);
    if !evaluator.absorbed_tests.is_empty() {
        evaluator.drop_absorbed_tests();
    }
    evaluator.program.wake_carries();
    evaluator.program
}

pub(crate) fn evaluate_construction<'a>(
    versions: &Versions<'a>,
    guards: &mut Guards,
    side: Side,
    way: &Construction<'a>,
    reading: Reading<'_>,
) -> Program<'a> {
    let host = way.constructor.unwrap_or(way.header.member);
    let reading = Reading { constructs: true, ..reading };
    let mut evaluator = Evaluator::new(versions, guards, side, host, reading);
    evaluator.construction(way);
    evaluator.program.wake_carries();
    evaluator.program
}

pub fn evaluate_fragment<'a>(
    versions: &Versions<'a>,
    guards: &mut Guards,
    side: Side,
    code: &Fragment<'a>,
    reading: Reading<'_>,
) -> Program<'a> {
    let mut evaluator = Evaluator::new(versions, guards, side, code.host, reading);
    evaluator.fragment(code);
    evaluator.program.wake_carries();
    evaluator.program
}

impl<'e, 'a> Evaluator<'e, 'a> {
    fn new(
        versions: &'e Versions<'a>,
        guards: &'e mut Guards,
        side: Side,
        host: Member<'a>,
        reading: Reading<'e>,
    ) -> Self {
        Evaluator {
            versions,
            side,
            guards,
            reading,
            host,
            is_moved: false,
            instance: None,
            program: Program::default(),
            guard: Guard::ALWAYS,
            region: None,
            lambda: None,
            frames: Vec::new(),
            storage: Vec::new(),
            exits: Vec::new(),
            rounds: Vec::new(),
            assignments: None,
            tested: Vec::new(),
            absorbed_tests: Vec::new(),
            deferred_work: FxHashMap::default(),
            awaited: None,
            has_overflow_blocks: false,
            mask: None,
        }
    }

    fn member(&mut self, members: Pair<Member<'a>>) {
        let site = Site::of(self.host);
        let this = self.apply(site, "this", &[]);
        self.frames.push(Frame::new(self.host, this));
        self.inputs(members);
        let result = match site.kind() {
            Kind::EnumConstant => Some(self.creation(site)),
            Kind::Field => site.child(Role::Value).map(|value| self.stored(site, value)),
            _ => self.function_body(site),
        };
        let result = self.through_host(result);
        // Where it throws, it has no result to be compared.
        self.step(StepKind::Result, site, hash_text("result"), result.into_iter().collect());
        self.outputs(members);
    }

    fn resolver(&self) -> &'e Resolver<'a> {
        &self.versions.resolvers[self.side]
    }

    fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("the member's own frame is never left")
    }

    fn is_spent(&mut self) -> bool {
        self.program.is_incomplete |=
            self.program.values.len() > MAX_VALUES || self.guards.is_spent();
        self.program.is_incomplete
    }

    fn value(&mut self, origin: Site<'a>, op: Op, label: u64, operands: Vec<ValueId>) -> ValueId {
        let values = &self.program.values;
        let shapes = operands.iter().map(|&id| values[id].shape);
        let keys = operands.iter().map(|&id| values[id].key);
        let (shape, key) = match &op {
            Op::Alias => (values[operands[0]].shape, values[operands[0]].key),
            Op::Apply => (shapes.fold(label, mix), keys.fold(label, mix)),
            Op::Concat => (shapes.fold(0, u64::wrapping_add), keys.fold(mix(1, label), mix)),
            Op::Result(step) => {
                (mix(self.program.steps[*step].shape, label), mix(*step as u64, label))
            }
            Op::Choice(guards) => (
                shapes.fold(0, u64::wrapping_add),
                guards.iter().map(|g| g.id()).chain(keys).fold(2, mix),
            ),
            Op::Truth(holds) => {
                (if holds.is_constant() { holds.id() } else { 3 }, mix(3, holds.id()))
            }
        };
        self.program.values.push(Value {
            op,
            label,
            operands,
            origin: self.mask.unwrap_or(origin),
            reference: None,
            shape,
            key,
            effects: Effects::default(),
            at: self.program.steps.len(),
            guard: self.guard,
            region: self.region,
            arithmetic: None,
            shown_as: None,
        });
        self.program.values.len() - 1
    }

    fn apply(&mut self, origin: Site<'a>, name: &str, operands: &[ValueId]) -> ValueId {
        self.value(origin, Op::Apply, hash_text(name), operands.to_vec())
    }

    fn alias(&mut self, origin: Site<'a>, value: ValueId) -> ValueId {
        self.value(origin, Op::Alias, 0, vec![value])
    }

    /// Says what a value reads and whether it can fail. It is then the same as an earlier one only if
    /// nothing between them could have changed what it reads.
    fn observing(&mut self, id: ValueId, effects: Effects) -> ValueId {
        if effects.may_read() {
            let reads = Effects { throws: false, ..effects.clone() };
            let (steps, guards, guard) = (&self.program.steps, &mut *self.guards, self.guard);
            let is_trusted = self.reading.trusts_queries;
            let changes = |step: &Step<'a>| {
                step.effects.may_write()
                    && step.effects.conflicts(&reads)
                    && !(is_trusted && step.effects.shared_state(&reads).is_none())
                    && guards.meet(step.guard, guard)
            };
            let epoch = steps.iter().rposition(changes).map_or(0, |at| at + 1);
            let key = &mut self.program.values[id].key;
            *key = mix(mix(*key, epoch as u64), self.lambda.map_or(0, |lambda| lambda as u64 + 1));
        }
        if effects.throws {
            let tried =
                self.program.attempts.entry(self.program.values[id].key).or_insert(Guard::NEVER);
            *tried = self.guards.or(*tried, self.guard);
        }
        self.program.values[id].effects = effects;
        id
    }

    fn step(
        &mut self,
        kind: StepKind,
        origin: Site<'a>,
        label: u64,
        operands: Vec<ValueId>,
    ) -> StepId {
        self.program.steps.push(Step {
            kind,
            label,
            shape: operands.iter().map(|&id| self.program.values[id].shape).fold(label, mix),
            operands,
            origin: self.mask.unwrap_or(origin),
            reference: None,
            effects: Effects::default(),
            guard: self.guard,
            region: self.region,
            lambda: self.lambda,
            is_idle: false,
            fused: Vec::new(),
        });
        let step = self.program.steps.len() - 1;
        if !matches!(kind, StepKind::Test(_) | StepKind::Carry | StepKind::Result) {
            self.support(origin, Support::Step(step));
        }
        step
    }

    /// A step with effects, and its result.
    fn effect(
        &mut self,
        site: Site<'a>,
        label: u64,
        operands: Vec<ValueId>,
        effects: Effects,
    ) -> ValueId {
        let step = self.step(StepKind::Effect, site, label, operands);
        self.program.steps[step].effects = effects;
        self.program.steps[step].reference = Some(site);
        self.result(site, step, 0)
    }

    fn result(&mut self, origin: Site<'a>, step: StepId, index: usize) -> ValueId {
        self.value(origin, Op::Result(step), index as u64, Vec::new())
    }

    fn open(&mut self, scope: Scope, site: Site<'a>, label: u64, operands: Vec<ValueId>) -> StepId {
        let step = self.step(StepKind::Open(scope), site, mix(label, scope as u64), operands);
        self.region = Some(step);
        step
    }

    fn support(&mut self, site: Site<'a>, support: Support) {
        if self.mask.is_none() {
            self.program.supports.push((site.node, support));
        }
    }

    /// The guard under which a value is true.
    fn truth(&mut self, value: ValueId) -> Guard {
        let bare = self.program.bare(value);
        match self.program.values[bare].op.clone() {
            Op::Truth(holds) => holds,
            Op::Choice(guards) => self.over_choice(bare, &guards, Self::truth),
            _ => {
                let key = self.program.values[bare].key;
                if !self.program.atoms.contains_key(&key) {
                    let atom = self.guards.fresh_atom();
                    self.program.atoms.insert(key, atom);
                    let Value { origin, label, .. } = self.program.values[bare];
                    self.step(
                        StepKind::Test(atom),
                        origin,
                        mix(hash_text("test"), label),
                        vec![value],
                    );
                }
                self.guards.atom(self.program.atoms[&key])
            }
        }
    }

    fn over_choice(
        &mut self,
        choice: ValueId,
        guards: &[Guard],
        mut test: impl FnMut(&mut Self, ValueId) -> Guard,
    ) -> Guard {
        let (mut holds, outer) = (Guard::NEVER, self.guard);
        for (guard, value) in guards.iter().zip(self.program.values[choice].operands.clone()) {
            self.guard = self.guards.and(outer, *guard);
            if self.guard != Guard::NEVER && !self.is_spent() {
                let own = test(self, value);
                holds = self.guards.choose(*guard, own, holds);
            }
        }
        self.guard = outer;
        holds
    }

    /// Uses a value as a condition.
    fn condition(&mut self, value: ValueId) -> Guard {
        let holds = self.truth(value);
        self.program.conditions.push(Condition { value, holds });
        holds
    }

    /// A fact about a step that the source does not decide: a loop goes on, a handler is entered.
    fn outcome(&mut self, site: Site<'a>, step: StepId, index: usize) -> Guard {
        let outcome = self.result(site, step, usize::MAX - index);
        self.truth(outcome)
    }

    fn truth_value(&mut self, site: Site<'a>, holds: Guard, operands: &[ValueId]) -> ValueId {
        self.value(site, Op::Truth(holds), 0, operands.to_vec())
    }

    /// Runs `work` where `holds` does, and gives the guard at its end.
    fn under<T>(&mut self, holds: Guard, work: impl FnOnce(&mut Self) -> T) -> (Guard, Option<T>) {
        let outer = self.guard;
        self.guard = self.guards.and(outer, holds);
        let done = (self.guard != Guard::NEVER).then(|| work(self));
        (std::mem::replace(&mut self.guard, outer), done)
    }

    /// The alternatives that are possible here, as one value.
    fn merged(&mut self, site: Site<'a>, alternatives: &Alternatives) -> Option<ValueId> {
        let possible =
            alternatives.iter().filter(|(guard, _)| self.guards.meet(*guard, self.guard));
        let mut possible: Alternatives = possible.copied().collect();
        if self.reading.absorbs_nulls {
            self.absorb_nulls(&mut possible);
        }
        let (guards, values): (Vec<_>, Vec<_>) = possible.into_iter().unzip();
        match values.as_slice() {
            [] => None,
            [only] => Some(*only),
            _ => Some(self.value(site, Op::Choice(guards), 0, values)),
        }
    }

    /// Evaluates a function's body, and gives what it returns.
    fn function_body(&mut self, function: Site<'a>) -> Option<ValueId> {
        let is_expression = function.child(Role::Body)?.node.has(Flags::IMPLICIT);
        let gives_last = function.kind() == Kind::Lambda
            && (function.library().lambdas_give_last || is_expression);
        self.body_giving(function, gives_last)
    }

    /// As [`Self::function_body`], for a caller that knows whether the last statement's value is wanted.
    fn body_giving(&mut self, function: Site<'a>, gives_last: bool) -> Option<ValueId> {
        let (body, region) = (function.child(Role::Body)?, self.region);
        self.own_lock(function);
        let exit = self.within(function.node, |this| this.statement(body, gives_last));
        self.region = region;
        self.merged(function, &exit.results)
    }

    /// Takes the lock that a function holds by its declaration.
    fn own_lock(&mut self, function: Site<'a>) {
        if function.node.has(Flags::SYNCHRONIZED) {
            let owner = match function.node.has(Flags::STATIC) {
                true => self.class_value(function, function.class().name()),
                false => self.frame().this,
            };
            let is_keyword = |part: &Node<'a>| part.text().eq_ignore_ascii_case("synchronized");
            self.lock(
                function.node.children().find(is_keyword).map_or(function, |k| function.at(k)),
                owner,
            );
        }
    }

    /// Runs `work` inside a construct that jumps can leave, and goes on where they lead.
    fn within(&mut self, node: Node<'a>, work: impl FnOnce(&mut Self)) -> Exit<'a> {
        self.exits.push(Exit::new(node));
        work(self);
        let exit = self.exits.pop().expect("it was pushed above");
        self.guard = self.guards.or(self.guard, exit.left);
        exit
    }
}
