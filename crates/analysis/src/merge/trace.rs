//! Lays out what a member of the merged version does, in order, with each branch's edits marked and
//! the calls that matter followed.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Flags, Kind, Member, Node, Role, Side, Variable};
use unfactor_resolve::{Resolver, Site, bind_arguments};

use super::edits::{Anchor, Edit, is_apart, is_statement};
use super::state::{State, Use, fed_argument, use_of};
use super::versions::Versions;

/// How many calls deep the trace goes.
const DEEPEST: usize = 3;
/// The most events in one trace.
const LONGEST: usize = 4_000;

/// For each branch, the index of its edit, if it has one here.
pub type Marks = [Option<usize>; 2];

#[derive(Debug)]
pub enum Action<'a> {
    /// `inputs` are the variables that the value is made of, without any call in between.
    Write {
        state: State<'a>,
        inputs: Vec<State<'a>>,
    },
    /// Adds to a builder, stream, log or collection.
    Feed(State<'a>),
    Read(State<'a>),
    /// An operator combines these variables.
    Combine(Vec<State<'a>>),
    /// The condition of [`Event::site`]'s statement, with the variables that it reads.
    Test(Vec<State<'a>>),
    /// A jump that skips the rest of this node.
    Exit(Node<'a>),
    /// An edited statement runs.
    Run,
}

#[derive(Debug)]
pub struct Event<'a> {
    pub action: Action<'a>,
    pub site: Site<'a>,
    pub marks: Marks,
    /// The edited call that leads to it, if it is marked for that and is not edited itself.
    pub inherited_from: Option<Site<'a>>,
    /// The conditions that it runs under, outermost first.
    pub guards: Rc<[Guard<'a>]>,
    /// The calls that lead to it from the entry.
    pub calls: Rc<[Site<'a>]>,
    /// Where it is in the merged version: its own node, or for deleted code the place of that.
    pub place: Node<'a>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Guard<'a> {
    /// The index of the `Test` event.
    pub test: usize,
    /// The branch or case that was taken.
    pub taken: Node<'a>,
}

impl Event<'_> {
    /// Whether the two lie in different branches of one statement.
    pub fn excludes(&self, other: &Self) -> bool {
        self.guards.iter().any(|own| {
            other.guards.iter().any(|its| own.test == its.test && own.taken != its.taken)
        })
    }
}

/// The edits, looked up by where they are.
pub struct EditIndex<'e, 'a> {
    pub edits: &'e [Edit<'a>],
    by_anchor: FxHashMap<Anchor<'a>, Vec<usize>>,
    /// The names of the members that are edited, or that call one that is.
    pub leads: FxHashSet<&'a str>,
}

impl<'e, 'a> EditIndex<'e, 'a> {
    pub fn new(edits: &'e [Edit<'a>]) -> Self {
        let mut by_anchor: FxHashMap<Anchor<'a>, Vec<usize>> = FxHashMap::default();
        for (at, edit) in edits.iter().enumerate() {
            by_anchor.entry(edit.anchor).or_default().push(at);
        }
        EditIndex { edits, by_anchor, leads: edits.iter().map(|edit| edit.member.name()).collect() }
    }

    fn at(&self, anchor: Anchor<'a>) -> &'_ [usize] {
        self.by_anchor.get(&anchor).map_or(&[], Vec::as_slice)
    }
}

/// The events of a member, and whether they are all there.
pub fn trace<'a>(
    versions: &Versions<'a>,
    index: &EditIndex<'_, 'a>,
    entry: Member<'a>,
) -> (Vec<Event<'a>>, bool) {
    let mut tracer = Tracer {
        versions,
        index,
        events: Vec::new(),
        guards: Rc::new([]),
        frame: Frame::default(),
        editing: Vec::new(),
        deleted: None,
    };
    tracer.visit(Site::of(entry));
    let is_whole = tracer.events.len() < LONGEST;
    (tracer.events, is_whole)
}

/// A member that the trace is in.
#[derive(Default, Clone)]
struct Frame<'a> {
    calls: Rc<[Site<'a>]>,
    /// The object that it runs on, unless that is the entry's.
    this: Option<State<'a>>,
    arguments: Vec<(Node<'a>, State<'a>)>,
    /// An edited call that leads to it.
    inherited: Option<(Site<'a>, Marks)>,
}

struct Tracer<'t, 'a> {
    versions: &'t Versions<'a>,
    index: &'t EditIndex<'t, 'a>,
    events: Vec<Event<'a>>,
    guards: Rc<[Guard<'a>]>,
    frame: Frame<'a>,
    /// The edits of the statement being visited.
    editing: Vec<usize>,
    /// The edit whose old code is being visited.
    deleted: Option<usize>,
}

impl<'t, 'a> Tracer<'t, 'a> {
    fn resolver(&self) -> &'t Resolver<'a> {
        self.deleted.map_or(&self.versions.merged, |edit| {
            &self.versions.of(self.index.edits[edit].branch).without
        })
    }

    /// The edits that changed `node`, as `is_marked` sees it.
    fn marks(&self, is_marked: impl Fn(&Edit<'a>, Side) -> bool) -> Marks {
        let side = if self.deleted.is_some() { Side::Before } else { Side::After };
        let mut marks = Marks::default();
        for &at in self.editing.iter().filter(|&&at| is_marked(&self.index.edits[at], side)) {
            marks[self.index.edits[at].branch as usize] = Some(at);
        }
        marks
    }

    fn marks_of(&self, node: Node<'a>) -> Marks {
        self.marks(|edit, side| edit.changed[side].contains(&node))
    }

    fn emit(&mut self, action: Action<'a>, site: Site<'a>, own: Marks) {
        let (state, is_effect) = match &action {
            Action::Write { state, .. } | Action::Feed(state) => (Some(state), true),
            Action::Read(state) => (Some(state), false),
            _ => (None, false),
        };
        // An edited call stands for what it does to state that outlives it.
        let outlives = |call: Site<'a>| {
            state.is_some_and(|state| {
                state.local.is_none_or(|local| call.member.node.contains(local))
            })
        };
        let inherited =
            self.frame.inherited.filter(|&(call, _)| own == Marks::default() && outlives(call));
        // An effect whose condition was edited happens at other times than it did.
        let test = self.guards.last().map(|guard| &self.events[guard.test]).filter(|test| {
            is_effect && test.site.kind() == Kind::If && test.calls == self.frame.calls
        });
        let guarded = test.map_or(Marks::default(), |test| test.marks);
        let marks = inherited
            .map_or(if own == Marks::default() { guarded } else { own }, |(_, marks)| marks);
        let inherited_from = inherited.map(|(call, _)| call);
        // Code that is gone matters only by what its going changed.
        if self.events.len() < LONGEST && (self.deleted.is_none() || own != Marks::default()) {
            let place = self.deleted.map_or(site.node, |edit| self.index.edits[edit].site().node);
            let (guards, calls) = (self.guards.clone(), self.frame.calls.clone());
            self.events.push(Event { action, site, marks, inherited_from, guards, calls, place });
        }
    }

    fn visit(&mut self, site: Site<'a>) {
        if self.events.len() >= LONGEST || (self.deleted.is_some() && is_apart(site.node)) {
            return;
        }
        self.visit_deleted(Anchor::FirstIn(site.node));
        if !is_statement(site.node) {
            return self.perform(site);
        }
        let outer =
            std::mem::replace(&mut self.editing, self.index.at(Anchor::At(site.node)).to_vec());
        for at in self.editing.clone() {
            self.visit_old(at);
        }
        if !self.editing.is_empty() {
            self.emit(Action::Run, site, self.marks(|_, _| true));
        }
        self.perform(site);
        self.editing = outer;
        self.visit_deleted(Anchor::After(site.node));
    }

    fn visit_deleted(&mut self, anchor: Anchor<'a>) {
        for &at in self.index.at(anchor) {
            self.visit_old(at);
        }
    }

    /// Visits a deleted statement, or the calls that were taken out of a chain.
    fn visit_old(&mut self, at: usize) {
        let edit = &self.index.edits[at];
        let Some(old) = edit.statement.before.filter(|_| self.deleted.is_none()) else { return };
        let outer = std::mem::replace(&mut self.editing, vec![at]);
        self.deleted = Some(at);
        if edit.is_deletion() {
            self.perform(old);
        } else {
            let calls = edit
                .changed
                .as_ref()
                .map(|nodes| nodes.iter().filter(|node| node.kind() == Kind::Call));
            let surplus = calls.before.clone().count().saturating_sub(calls.after.count());
            calls.before.take(surplus).for_each(|&call| self.call(old.at(call)));
        }
        (self.deleted, self.editing) = (None, outer);
    }

    fn perform(&mut self, site: Site<'a>) {
        match site.kind() {
            Kind::If
            | Kind::Conditional
            | Kind::Switch
            | Kind::While
            | Kind::DoWhile
            | Kind::For
            | Kind::ForEach => self.branch(site),
            Kind::Assign | Kind::Local => self.assignment(site),
            Kind::Unary | Kind::Postfix if matches!(site.text(), "++" | "--") => {
                self.assignment(site)
            }
            Kind::Name | Kind::Select | Kind::Index if let Some(state) = self.state(site) => {
                self.read(site, state)
            }
            Kind::Annotation => {}
            kind => {
                let is_target = |child: &Node<'a>| {
                    kind == Kind::Call
                        && child.role() == Role::Receiver
                        && child.kind() != Kind::Call
                        && self.writes_receiver(site)
                };
                for child in
                    site.node.children().filter(|child| !is_target(child)).collect::<Vec<_>>()
                {
                    self.visit(site.at(child));
                }
                match kind {
                    Kind::Call => self.call(site),
                    Kind::Binary
                        if site
                            .node
                            .parent()
                            .is_some_and(|parent| parent.kind() != Kind::Binary)
                            && self.editing.is_empty() =>
                    {
                        self.emit(Action::Combine(self.inputs(site)), site, Marks::default());
                    }
                    Kind::Return | Kind::Throw | Kind::Break | Kind::Continue => self.exit(site),
                    _ => {}
                }
            }
        }
    }

    fn writes_receiver(&self, call: Site<'a>) -> bool {
        matches!(use_of(self.resolver(), call), Use::Feeds | Use::Sets(_))
    }

    /// A read is an edit's if the edit is, or is directly around, the name.
    fn read(&mut self, site: Site<'a>, state: State<'a>) {
        let marks = self.marks(|edit, side| {
            let is_operand = site.node.parent().is_some_and(|parent| {
                matches!(parent.kind(), Kind::Binary | Kind::Unary)
                    || edit.is_innermost(parent)
                    || (site.node.role() == Role::Argument && edit.has_new_callee(parent))
            });
            let changed = &edit.changed[side];
            side == Side::After
                && (changed.contains(&site.node)
                    || is_operand
                        && site.node.parent().is_some_and(|parent| changed.contains(&parent)))
        });
        self.emit(Action::Read(state), site, marks);
    }

    fn assignment(&mut self, site: Site<'a>) {
        let (target, value) = match site.kind() {
            Kind::Local => (Some(site), site.child(Role::Value)),
            Kind::Assign => (site.child(Role::Left), site.child(Role::Right)),
            _ => (site.child(Role::Operand), None),
        };
        value.into_iter().for_each(|value| self.visit(value));
        let Some(state) = target.and_then(|target| self.state(target)) else { return };
        let (marks, mut inputs) =
            (self.marks_of(site.node), value.map(|value| self.inputs(value)).unwrap_or_default());
        if site.kind() != Kind::Local && site.text() != "=" {
            self.emit(Action::Read(state.clone()), site, marks);
            inputs.push(state.clone());
        }
        if site.kind() != Kind::Local || value.is_some() {
            self.emit(Action::Write { state, inputs }, site, marks);
        }
    }

    fn branch(&mut self, site: Site<'a>) {
        let is_branch = |child: &Node<'a>| {
            matches!(child.role(), Role::Then | Role::Else | Role::Body | Role::Case)
        };
        let tested: Vec<Node<'a>> =
            site.node.children().filter(|child| !is_branch(child)).collect();
        tested.iter().for_each(|&child| self.visit(site.at(child)));
        let marks = self.marks(|edit, side| {
            edit.changed[side].iter().any(|&node| tested.iter().any(|part| part.contains(node)))
        });
        let names = tested
            .iter()
            .flat_map(|part| part.subtree_without(is_apart))
            .filter(|node| node.kind() == Kind::Name);
        let (test, reads) =
            (self.events.len(), names.filter_map(|name| self.state(site.at(name))).collect());
        self.emit(Action::Test(reads), site, marks);
        let outer = self.guards.clone();
        for taken in site.node.children().filter(is_branch) {
            if self.events.len() > test {
                self.guards = outer.iter().copied().chain([Guard { test, taken }]).collect();
            }
            self.visit(site.at(taken));
        }
        self.guards = outer;
    }

    fn exit(&mut self, site: Site<'a>) {
        let ends = |node: &Node<'a>| match site.kind() {
            Kind::Break if node.kind() == Kind::Switch => true,
            Kind::Break | Kind::Continue => node.kind().is_loop(),
            _ => node.kind().is_function() || node.kind() == Kind::Lambda,
        };
        let place = self.deleted.map_or(site.node, |edit| self.index.edits[edit].site().node);
        let marks = self.marks(|edit, _| edit.statement.either(|statement| statement.is_none()));
        if let Some(scope) = std::iter::once(place).chain(place.ancestors()).find(ends) {
            self.emit(Action::Exit(scope), site, marks);
        }
    }

    fn call(&mut self, call: Site<'a>) {
        let marks = self.marks_of(call.node);
        let receiver = call
            .child(Role::Receiver)
            .filter(|receiver| !matches!(receiver.kind(), Kind::This | Kind::Super));
        let object = receiver.and_then(|receiver| self.chain_start(receiver));
        match (use_of(self.resolver(), call), object.clone()) {
            (Use::Feeds, Some(state)) => return self.emit(Action::Feed(state), call, marks),
            (Use::Sets(part), Some(state)) => {
                return self.emit(
                    Action::Write { state: state.part(&part), inputs: Vec::new() },
                    call,
                    marks,
                );
            }
            (Use::Gets(part), Some(state)) => self.read(call, state.part(&part)),
            _ => {}
        }
        if let Some(state) =
            fed_argument(self.resolver(), call).and_then(|target| self.state(target))
        {
            self.emit(Action::Feed(state), call, marks);
        }
        // What an edited call does counts as the edit's only within one object.
        let inherited = match (receiver, marks == Marks::default()) {
            (Some(_), _) => None,
            (None, true) => self.frame.inherited,
            (None, false) => Some((call, marks)),
        };
        let is_worth_it = inherited.is_some() || self.index.leads.contains(call.text());
        if is_worth_it && self.frame.calls.len() < DEEPEST {
            self.follow(call, receiver.map(|_| object), inherited);
        }
    }

    /// `object` is the receiver, if one is written, and its state, if that has a name.
    fn follow(
        &mut self,
        call: Site<'a>,
        object: Option<Option<State<'a>>>,
        inherited: Option<(Site<'a>, Marks)>,
    ) {
        let Some(mut callee) = self.resolver().resolve(call).target.member() else { return };
        if let Some(edit) = self.deleted {
            let kept = self
                .versions
                .matching(self.index.edits[edit].branch)
                .member_counterparts(Side::Before, callee);
            let Some(&merged) = kept.first() else { return };
            callee = merged;
        }
        let is_running =
            self.frame.calls.iter().chain([&call]).any(|caller| caller.holder() == callee);
        let this = match object {
            _ if is_running || callee.body().is_none() => return,
            _ if callee.has(Flags::STATIC) && callee.class != call.class() => {
                Some(State::of_field(callee.class.name()))
            }
            None => self.frame.this.clone(),
            Some(None) => return,
            Some(state) => state,
        };
        let passed = bind_arguments(call.node, callee).into_iter().flatten();
        let arguments = passed
            .filter_map(|argument| {
                Some((argument.parameter, self.state(call.at(*argument.values.first()?))?))
            })
            .collect();
        let calls = self.frame.calls.iter().copied().chain([call]).collect();
        let outer = std::mem::replace(&mut self.frame, Frame { calls, this, arguments, inherited });
        let (editing, deleted) = (std::mem::take(&mut self.editing), self.deleted.take());
        self.visit(Site::of(callee));
        (self.frame, self.editing, self.deleted) = (outer, editing, deleted);
    }

    /// The object that a chain of calls works on: `out` for `out.add(a).add(b)`.
    fn chain_start(&self, receiver: Site<'a>) -> Option<State<'a>> {
        if receiver.kind() != Kind::Call {
            return self.state(receiver);
        }
        let earlier = receiver.child(Role::Receiver).filter(|earlier| earlier.kind() != Kind::This);
        match (use_of(self.resolver(), receiver), earlier) {
            (Use::Gets(part), Some(earlier)) => Some(self.chain_start(earlier)?.part(&part)),
            (Use::Gets(part), None) => Some(self.own_field(&part)),
            (_, earlier) => self.chain_start(earlier?),
        }
    }

    fn own_field(&self, name: &str) -> State<'a> {
        self.frame.this.as_ref().map_or_else(|| State::of_field(name), |this| this.part(name))
    }

    fn state(&self, site: Site<'a>) -> Option<State<'a>> {
        let receiver = site.child(Role::Receiver).filter(|receiver| receiver.kind() != Kind::This);
        match (site.kind(), receiver) {
            (Kind::Local, _) => Some(self.local(site, site.node)),
            (Kind::Name, _) if let Some(variable) = site.node.binding() => {
                Some(self.local(site, variable))
            }
            (Kind::Name | Kind::Select, None) => Some(self.own_field(site.text())),
            (Kind::Select, Some(receiver)) => Some(self.state(receiver)?.part(site.text())),
            (Kind::Index, Some(receiver)) => Some(
                self.state(receiver)?.part(&format!("[{}]", site.child(Role::Argument)?.source())),
            ),
            _ => None,
        }
    }

    fn local(&self, site: Site<'a>, variable: Node<'a>) -> State<'a> {
        let merged = self.deleted.and_then(|edit| {
            let old = Variable { member: site.member.around(variable), node: variable };
            self.versions
                .matching(self.index.edits[edit].branch)
                .variable_counterparts(Side::Before, old)
                .pop()
        });
        let variable = merged.map_or(variable, |variable| variable.node);
        let passed = self.frame.arguments.iter().find(|(parameter, _)| *parameter == variable);
        passed.map_or_else(|| State::of_local(variable), |(_, state)| state.clone())
    }

    /// The variables that a value is made of by operators alone.
    fn inputs(&self, value: Site<'a>) -> Vec<State<'a>> {
        let is_opaque = |node: Node<'a>| {
            matches!(node.kind(), Kind::Call | Kind::New | Kind::Lambda)
                || node.role() == Role::Receiver
        };
        let parts = (!is_opaque(value.node))
            .then(|| value.node.subtree_without(is_opaque))
            .into_iter()
            .flatten();
        parts.filter_map(|node| self.state(value.at(node))).collect()
    }
}
