//! A body after evaluation: steps in order, each under a guard, over pure values.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Flags, Kind, Member, Name, Node, Role, hash_text, mix};
use unfactor_resolve::{Site, Type};

use crate::facts::Fact;
use crate::guard::Guard;
use crate::unboxing::Unboxing;
use crate::{Effects, Scope};

pub type ValueId = usize;
pub type StepId = usize;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Op {
    /// Its one operand, as read from a variable or given by an inlined call.
    Alias,
    /// A literal, an input or a pure operation, as its label says.
    Apply,
    /// Text joined from its operands, however they are grouped.
    Concat,
    /// What a step gave. The label says which of its results.
    Result(StepId),
    /// The operand whose guard holds.
    Choice(Vec<Guard>),
    /// A truth value. Its operands only say where it came from.
    Truth(Guard),
}

impl Op {
    /// The label of the array that a variadic parameter makes of its arguments.
    pub fn gathered() -> u64 {
        hash_text("arguments")
    }

    /// The label of a value that is held as another type, which may choose other code for it.
    pub fn upcast() -> u64 {
        hash_text("upcast")
    }

    /// The label of a text whose first operand is a literal with places for the others.
    pub fn formatted() -> u64 {
        hash_text("format")
    }

    /// The label of a function that a reference names, or that a lambda only forwards to.
    pub fn function() -> u64 {
        hash_text("function")
    }
}

#[derive(Debug, Clone)]
pub struct Value<'a> {
    pub op: Op,
    pub label: u64,
    pub operands: Vec<ValueId>,
    pub origin: Site<'a>,
    /// The node whose target and types must be the same too.
    pub reference: Option<Site<'a>>,
    /// Equal in the two versions if it looks the same.
    pub shape: u64,
    /// Equal within one version if it is the same.
    pub key: u64,
    /// The state that it reads, and whether it can fail.
    pub effects: Effects,
    /// How many steps came before it.
    pub at: StepId,
    pub guard: Guard,
    pub region: Option<StepId>,
    /// The static type in which an operator works, or to which an alias widens its operand.
    pub arithmetic: Option<Type<'a>>,
    /// The type as which an alias prints or boxes its operand.
    pub shown_as: Option<Name>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StepKind {
    /// A call, write, allocation or throw.
    Effect,
    /// A condition, with the atom that stands for it in guards.
    Test(u32),
    /// The start of a construct. The steps inside have it as their region.
    Open(Scope),
    /// A variable of a loop: its first value, and its value for the next round. Or a value that a
    /// variable gets inside a `try`, for a handler to see.
    Carry,
    /// A variable that lambdas share.
    Cell,
    /// What the body or a lambda gives.
    Result,
}

#[derive(Debug, Clone)]
pub struct Step<'a> {
    pub kind: StepKind,
    pub label: u64,
    pub operands: Vec<ValueId>,
    pub origin: Site<'a>,
    pub reference: Option<Site<'a>>,
    pub shape: u64,
    pub effects: Effects,
    pub guard: Guard,
    pub region: Option<StepId>,
    /// The innermost lambda around it. Steps are in order only within one.
    pub lambda: Option<StepId>,
    /// Nothing reads it, so it needs no counterpart.
    pub is_idle: bool,
    /// The like steps that it stands for too, which have become idle.
    pub fused: Vec<StepId>,
}

impl Step<'_> {
    /// Whether it makes an object and does nothing else, so that making it in vain changes nothing.
    pub fn only_allocates(&self) -> bool {
        self.kind == StepKind::Effect
            && self.origin.kind() == Kind::New
            && !(self.effects.may_read() || self.effects.may_write() || self.effects.throws)
    }
}

/// What shows that a node without a value of its own means the same in both versions.
#[derive(Debug, Clone, Copy)]
pub enum Support {
    Nothing,
    Value(ValueId),
    Step(StepId),
    /// A jump, with the guard under which it is taken.
    Jump(Guard),
}

/// An expression that was used as a condition.
pub struct Condition {
    pub value: ValueId,
    pub holds: Guard,
}

#[derive(Default)]
pub struct Program<'a> {
    pub values: Vec<Value<'a>>,
    pub steps: Vec<Step<'a>>,
    pub conditions: Vec<Condition>,
    pub supports: Vec<(Node<'a>, Support)>,
    /// For each value that can fail, by its key: when it is evaluated.
    pub attempts: FxHashMap<u64, Guard>,
    /// The test of each value that has one, by its key.
    pub atoms: FxHashMap<u64, u32>,
    /// For the start of each loop whose end runs no code: when another round follows.
    pub next_rounds: FxHashMap<StepId, Guard>,
    pub unboxings: Vec<Unboxing<'a>>,
    pub facts: Vec<Fact>,
    pub locals: Vec<Site<'a>>,
    pub inlined: Vec<Member<'a>>,
    /// All that was read in place, the members that both versions have included.
    pub opened: Vec<Member<'a>>,
    /// Each inverted declaration, with a place where a value was turned for it.
    pub turned: Vec<(Node<'a>, Node<'a>)>,
    /// The overridable methods that it calls, about which a search could tell more.
    pub virtual_calls: Vec<&'a str>,
    /// The names that were read in one way, though they may mean something else.
    pub doubts: Vec<Site<'a>>,
    /// The arguments of a `this(…)` that was read in place, each with what it may affect by running first.
    pub early_arguments: Vec<(Site<'a>, Site<'a>)>,
    pub is_incomplete: bool,
    /// It is a part of a body, so that there may be constructs around it.
    pub is_fragment: bool,
}

impl<'a> Program<'a> {
    /// The value behind any aliases.
    pub fn bare(&self, mut id: ValueId) -> ValueId {
        while self.values[id].op == Op::Alias {
            id = self.values[id].operands[0];
        }
        id
    }

    /// A value, and those that it is an alias of, down to the bare one.
    pub fn unwrapping(&self, id: ValueId) -> impl Iterator<Item = &Value<'a>> {
        std::iter::successors(Some(&self.values[id]), |value| {
            (value.op == Op::Alias).then(|| &self.values[value.operands[0]])
        })
    }

    /// The atom of the test that a value is null, if there is one.
    pub fn null_test_of(&self, id: ValueId) -> Option<u32> {
        let operands = [self.values[id].key, hash_text("")];
        self.atoms.get(&operands.into_iter().fold(hash_text("=="), mix)).copied()
    }

    /// Marks some values, and all that they are made of.
    pub fn spread(&self, mut pending: Vec<ValueId>, marked: &mut [bool]) {
        let mut seen = FxHashSet::default();
        while let Some(id) = pending.pop() {
            if seen.insert(id) {
                marked[id] = true;
                pending.extend(&self.values[id].operands);
            }
        }
    }

    /// The outermost type as which a number is printed or boxed.
    pub fn shown_as(&self, id: ValueId) -> Option<&Name> {
        self.unwrapping(id).find_map(|value| value.shown_as.as_ref())
    }

    /// Makes live the carried variables that live steps depend on without naming them, as an inner loop
    /// does on the outer one's.
    pub fn wake_carries(&mut self) {
        let live = self.steps.iter().filter(|step| !step.is_idle);
        let mut pending: Vec<_> = live.flat_map(|step| &step.operands).copied().collect();
        let mut seen = vec![false; self.values.len()];
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut seen[id], true) {
                continue;
            }
            pending.extend(&self.values[id].operands);
            if let Op::Result(step) = self.values[id].op
                && self.steps[step].kind == StepKind::Carry
                && std::mem::take(&mut self.steps[step].is_idle)
            {
                pending.extend(&self.steps[step].operands);
            }
        }
    }

    /// A step, then those that it stands for too.
    pub fn with_fused(&self, id: StepId) -> impl Iterator<Item = &Step<'a>> {
        let step = &self.steps[id];
        std::iter::once(step).chain(step.fused.iter().map(|&fused| &self.steps[fused]))
    }

    /// Where a step is written. The test of a parameter has the declaration as its origin.
    pub fn place_of(&self, step: &Step<'a>) -> Site<'a> {
        match (step.kind, step.origin.kind()) {
            (StepKind::Test(_), Kind::Parameter) => self.values[step.operands[0]].origin,
            _ => step.origin,
        }
    }

    /// The step whose result a value is.
    pub fn step_behind(&self, id: ValueId) -> Option<&Step<'a>> {
        match self.values[self.bare(id)].op {
            Op::Result(step) => Some(&self.steps[step]),
            _ => None,
        }
    }

    /// Whether a value is a fact about a construct, such as that a loop goes on.
    pub fn is_outcome(&self, id: ValueId) -> bool {
        self.values[id].op != Op::Alias
            && self.step_behind(id).is_some_and(|step| matches!(step.kind, StepKind::Open(_)))
    }

    /// The constructs in which a place runs: those around it, up to the innermost lambda. What
    /// surrounds a lambda matters only to the call that runs it.
    pub fn running_in(&self, region: Option<StepId>) -> Vec<StepId> {
        let mut chain: Vec<_> = self.regions(region).collect();
        let is_lambda = |step: &StepId| self.steps[*step].kind == StepKind::Open(Scope::Lambda);
        chain.truncate(chain.iter().position(is_lambda).map_or(chain.len(), |at| at + 1));
        chain
    }

    pub fn is_in_resource(&self, region: Option<StepId>) -> bool {
        let mut constructs = self.regions(region).map(|step| self.steps[step].origin.node);
        constructs.any(|it| it.has(Flags::RESOURCE) || it.role() == Role::Resource)
    }

    /// The constructs around a place, innermost first.
    pub fn regions(&self, region: Option<StepId>) -> impl Iterator<Item = StepId> {
        std::iter::successors(region, |&inner| self.steps[inner].region)
    }
}
