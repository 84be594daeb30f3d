//! The calls by which a body reaches methods that only its version has.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, only};

use super::Model;
use super::loose::{Callee, is_on_itself, passes_receiver};
use crate::body::{Body, TermRef};

/// How many calls deep an extraction is followed into further extracted methods.
pub const DEEPEST: usize = 4;
/// How many calls of one host are looked into.
pub const MOST_CALLS: usize = 120;

/// A call of a method that only one version has.
#[derive(Clone)]
pub struct Call<'a> {
    pub caller: Rc<Body<'a>>,
    pub term: u32,
    pub callee: Rc<Body<'a>>,
    pub is_certain: bool,
}

impl<'a> Call<'a> {
    pub fn term(&self) -> TermRef<'_, 'a> {
        TermRef { body: &self.caller, at: self.term }
    }

    /// Whether it only creates the object whose method others will call.
    pub fn is_deferred(&self) -> bool {
        let (node, method) = (self.term().node, self.callee.member);
        node.kind() == Kind::New
            || (method.kind() == Kind::Method && node.text() == method.class.name())
    }

    /// Whether it enters a method that is already running in `chain`, where a parameter would
    /// stand for itself.
    pub fn leads_back(&self, chain: &[Call<'a>]) -> bool {
        let method = self.callee.member;
        chain.iter().any(|it| it.callee.member == method || method.node.contains(it.term().node))
    }

    /// The hash of the term by which one of the two versions names the object that is the other's
    /// `this`, and which: the caller's by the receiver, or the callee's `side` by a parameter.
    pub fn receiver(&self, side: Side) -> Option<(Side, u64)> {
        let passed = || {
            let (parameter, _) = self.arguments().find(|it| it.1.node.kind() == Kind::This)?;
            Some((side, self.callee.use_of(parameter)?.hash))
        };
        let receiver = self.term().receiver();
        let is_static = self.callee.member.has(Flags::STATIC);
        let written = receiver.map(|receiver| (side.other(), receiver.hash));
        if is_static { passed().or(written) } else { written.or_else(passed) }
    }

    /// Each parameter with its argument.
    pub fn arguments(&self) -> impl Iterator<Item = (Node<'a>, TermRef<'_, 'a>)> {
        let method = self.callee.member;
        let is_extension = passes_receiver(self.term().node, method);
        let passed = self.term().children().filter(move |c| {
            c.slot == Role::Argument || (is_extension && c.slot == Role::Receiver)
        });
        passed.filter(|_| !self.is_deferred()).enumerate().filter_map(move |(place, argument)| {
            let name = argument.node.parent().filter(|parent| parent.kind() == Kind::NamedArgument);
            let parameter = match name {
                Some(name) => method.parameters().find(|parameter| parameter.text() == name.text()),
                None if argument.node.has(Flags::TRAILING) => method.parameters().last(),
                None => method.parameters().nth(place),
            }?;
            let is_lent = parameter.has(Flags::BY_REFERENCE) && argument.node.kind() == Kind::Unary;
            Some((parameter, argument.children().next().filter(|_| is_lent).unwrap_or(argument)))
        })
    }
}

impl<'a> Model<'a> {
    /// The calls in `caller`, which is the host of `side` or a method that it reaches. `functions`
    /// are the new local ones of that host.
    pub(super) fn new_calls(
        &self,
        side: Side,
        hosts: Pair<Member<'a>>,
        functions: &FxHashMap<&'a str, Node<'a>>,
        caller: &Rc<Body<'a>>,
    ) -> Vec<Call<'a>> {
        let host = hosts[side];
        // The linked members of anonymous classes are hosts in their own right.
        let is_own = |call: Node<'a>| {
            let around = caller.member.around(call);
            around == caller.member || !self.is_linked(side, around)
        };
        let callees =
            |usage: Node<'a>| match functions.get(usage.text()).filter(|&&it| refers_to(usage, it))
            {
                Some(&function) => vec![Callee { method: host.at(function), is_certain: true }],
                None => self.new_callees(side, host, caller.member, usage),
            };
        let (mut seen, mut calls) = (FxHashSet::default(), Vec::new());
        for term in caller.all_terms() {
            for Callee { method, is_certain } in callees(term.node) {
                // In a recursive call, a parameter would stand for itself without end.
                let is_recursive = method.node.contains(term.node);
                if !is_recursive && is_own(term.node) && seen.insert((term.node, method)) {
                    let (caller, callee) = (caller.clone(), self.body(method));
                    calls.push(Call { caller, term: term.at, callee, is_certain });
                }
            }
        }
        // A method that was pulled up runs the hooks of its old class, not those of the siblings.
        let origin = self.class_counterpart(side.other(), hosts[side.other()].class);
        let is_siblings = |call: &Call<'a>| {
            let implementer = call.callee.member.class;
            origin.is_some_and(|origin| {
                !self.lineage(side, implementer).contains(&origin)
                    && !self.inherits(side, origin, implementer)
            })
        };
        calls.retain(|call| !(self.is_hook(side, call) && is_siblings(call)));
        calls
    }

    /// Whether a class calls on itself what one of its subclasses implements.
    pub(super) fn is_hook(&self, side: Side, call: &Call<'a>) -> bool {
        is_on_itself(call.term().node)
            && self.inherits(side, call.callee.member.class, call.caller.member.class)
    }

    /// The one method of the class that an expression creates, if only `side` has that class and
    /// a lambda could stand in for it.
    fn function_created(
        &self,
        side: Side,
        user: Member<'a>,
        creation: Node<'a>,
    ) -> Option<Member<'a>> {
        let name = match creation.kind() {
            Kind::New => creation.type_text()?,
            Kind::Call if user.file().profile().constructs_by_call => creation.text(),
            _ => return None,
        };
        let class = self.resolve_type(side, user.class, name)?;
        if self.class_counterpart(side, class).is_some() || class.supertypes().count() != 1 {
            return None;
        }
        only(class.members().filter(|it| it.kind() == Kind::Method))
            .filter(|it| it.body().is_some())
    }

    /// The methods or getters of `side` alone, outside `host`, that an expression may run.
    fn new_callees(
        &self,
        side: Side,
        host: Member<'a>,
        caller: Member<'a>,
        usage: Node<'a>,
    ) -> Vec<Callee<'a>> {
        let mut callees = match usage.kind() {
            _ if let Some(method) = self.function_created(side, caller, usage) => {
                vec![Callee { method, is_certain: true }]
            }
            Kind::Call | Kind::MethodReference => self.loose_callees(side, caller, usage),
            Kind::Name | Kind::Select if usage.binding().is_none() => {
                // A name on an unknown receiver is far more often a value than a method.
                let groups = self.loose_callees(side, caller, usage).into_iter();
                let getter = self.loose_getter(side, caller, usage);
                groups.filter(|group| group.is_certain).chain(getter).collect()
            }
            _ => Vec::new(),
        };
        callees.retain(|Callee { method, .. }| {
            !host.node.contains(method.node) && !self.is_linked(side, *method)
        });
        callees
    }
}

fn refers_to<'a>(usage: Node<'a>, local_function: Node<'a>) -> bool {
    matches!(usage.kind(), Kind::Call | Kind::MethodReference)
        && usage.child(Role::Receiver).is_some() == local_function.child(Role::Receiver).is_some()
        && local_function.parent().is_some_and(|scope| scope.contains(usage))
}
