//! Summaries of what code reads and writes.

use std::rc::Rc;

use unfactor_ir::{Flags, Kind, Member, Name, Node, Role, Side, Traits, lists};
use unfactor_resolve::{Site, Target};

use crate::Versions;

/// Calls nested deeper than this count as unknown.
const MAX_CALL_DEPTH: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum State {
    /// The fields of this name, in any object.
    Field(Name),
    /// What the library's objects and arrays hold.
    Contents,
}

#[derive(Debug, Clone, Default)]
pub struct Effects {
    pub reads: Vec<State>,
    pub writes: Vec<State>,
    /// The read-only fields that it reads, and that a constructor fills.
    pub final_reads: Vec<State>,
    /// It may read and write anything else too.
    pub unknown: bool,
    pub throws: bool,
    /// It makes a new mutable object.
    pub allocates: bool,
}

impl Effects {
    pub fn unknown() -> Self {
        Effects { unknown: true, ..Effects::default() }
    }

    pub fn reading(state: State) -> Self {
        Effects { reads: vec![state], ..Effects::default() }
    }

    pub fn writing(state: State) -> Self {
        Effects { writes: vec![state], ..Effects::default() }
    }

    pub fn of_traits(traits: Traits) -> Self {
        let contents =
            |of: Traits| traits.intersects(of).then_some(State::Contents).into_iter().collect();
        Effects {
            reads: contents(Traits::READS | Traits::VOLATILE),
            writes: contents(Traits::MUTATES | Traits::VOLATILE),
            unknown: traits.contains(Traits::UNKNOWN),
            throws: traits.contains(Traits::THROWS),
            allocates: traits.contains(Traits::FRESH),
            ..Effects::default()
        }
    }

    pub fn add(&mut self, other: &Effects) {
        let owns = [&mut self.reads, &mut self.writes, &mut self.final_reads];
        for (own, more) in owns.into_iter().zip([&other.reads, &other.writes, &other.final_reads]) {
            more.iter().for_each(|state| {
                if !own.contains(state) {
                    own.push(state.clone())
                }
            });
        }
        self.unknown |= other.unknown;
        self.throws |= other.throws;
        self.allocates |= other.allocates;
    }

    /// What it does while an object is made, when read-only fields still change.
    pub(crate) fn while_constructing(mut self) -> Self {
        let reads = std::mem::take(&mut self.final_reads);
        self.add(&Effects { reads, ..Effects::default() });
        self
    }

    pub fn may_write(&self) -> bool {
        self.unknown || !self.writes.is_empty()
    }

    pub fn may_read(&self) -> bool {
        self.unknown || !self.reads.is_empty()
    }

    /// The state that one is known to write and the other to use.
    pub fn shared_state<'e>(&'e self, other: &'e Effects) -> Option<&'e State> {
        let clash = |one: &'e Effects, other: &'e Effects| {
            one.writes
                .iter()
                .find(|state| other.reads.contains(state) || other.writes.contains(state))
        };
        clash(self, other).or_else(|| clash(other, self))
    }

    /// Whether the order of the two could matter.
    pub fn conflicts(&self, other: &Effects) -> bool {
        let blind =
            |one: &Effects, other: &Effects| one.unknown && (other.may_read() || other.may_write());
        let cuts_short = |one: &Effects, other: &Effects| one.throws && other.may_write();
        self.shared_state(other).is_some()
            || blind(self, other)
            || blind(other, self)
            || cuts_short(self, other)
            || cuts_short(other, self)
    }
}

/// The operand that an assignment, increment or `ref` writes to.
pub fn written_operand(node: Node<'_>) -> Option<Node<'_>> {
    match (node.kind(), node.text()) {
        (Kind::Assign, _) => node.child(Role::Left),
        (Kind::Unary | Kind::Postfix, "++" | "--") => node.child(Role::Operand),
        (Kind::Unary, "ref" | "out")
            if node.role() != Role::Value || node.parent()?.kind() == Kind::NamedArgument =>
        {
            node.child(Role::Operand)
        }
        _ => None,
    }
}

/// Whether a reference is `this::f` and unequal to every other, so that a listener which is added by
/// one cannot be removed by the next.
pub(crate) fn is_new_function(reference: Site<'_>) -> bool {
    reference.library().compares_by_identity
        && reference.child(Role::Receiver).is_some_and(|receiver| receiver.kind() == Kind::This)
}

/// Whether `node` is the [`written_operand`] of its parent.
pub fn is_assigned(node: Node<'_>) -> bool {
    node.parent().and_then(written_operand) == Some(node)
}

/// Whether `node` is assigned, alone or as a part of a tuple.
pub(crate) fn is_write_target(node: Node<'_>) -> bool {
    is_assigned(node.ancestors().take_while(|a| a.kind() == Kind::List).last().unwrap_or(node))
}

/// The local or parameter that `node` is a write to, if it is the name in an assignment.
pub fn assigned_variable(node: Node<'_>) -> Option<Node<'_>> {
    node.binding().filter(|_| is_write_target(node))
}

impl<'a> Versions<'a> {
    /// What running a member does, as far as its own body and those that it calls show.
    pub fn effects_of(&self, side: Side, member: Member<'a>) -> Rc<Effects> {
        if let Some(known) = self.summaries[side].borrow().get(&member) {
            return known.clone();
        }
        let Some(body) = member.body().filter(|_| self.call_depth.get() < MAX_CALL_DEPTH) else {
            return Rc::new(Effects::unknown());
        };
        self.summaries[side].borrow_mut().insert(member, Rc::new(Effects::unknown()));
        self.call_depth.set(self.call_depth.get() + 1);
        let mut effects = self.effects_in(side, Site::new(member, body));
        for default in member.parameters().filter_map(|it| it.child(Role::Value)) {
            effects.add(&self.effects_in(side, Site::new(member, default)));
        }
        self.call_depth.set(self.call_depth.get() - 1);
        effects.unknown |= member.has(Flags::SYNCHRONIZED);
        // Each call makes an array of the arguments, or a task.
        effects.allocates |=
            member.parameters().any(|it| it.has(Flags::VARIADIC)) || member.is_async();
        let effects = Rc::new(effects);
        self.summaries[side].borrow_mut().insert(member, effects.clone());
        effects
    }

    /// What a statement or expression does, local variables aside.
    pub fn effects_in(&self, side: Side, code: Site<'a>) -> Effects {
        let mut effects = Effects::default();
        for site in code.subtree() {
            effects.add(&self.own_effects(side, site));
            effects.add(&self.implied_effects(side, site));
        }
        effects
    }

    /// What a library call does. Numbers and strings have no contents to read.
    pub(crate) fn library_effects(&self, side: Side, call: Site<'a>, traits: Traits) -> Effects {
        let is_fixed = |operand: Site<'a>| {
            self.resolvers[side].type_of(operand).is_some_and(|known| known.is_immutable())
        };
        let operands = || call.children_in(Role::Receiver).chain(call.children_in(Role::Argument));
        let is_this_fixed =
            || self.resolvers[side].implied_receiver(call).is_none_or(|this| this.is_immutable());
        let is_pure = traits == Traits::READS && operands().all(is_fixed) && is_this_fixed();
        // What is made of fixed values alone copies no contents.
        let is_of_values = || {
            let mut values = operands().filter(|it| !self.resolvers[side].names_class(*it));
            call.child(Role::Argument).is_some() && values.all(is_fixed) && is_this_fixed()
        };
        let traits = match traits {
            _ if is_pure => Traits::PURE,
            _ if traits == Traits::READS | Traits::FRESH && is_of_values() => Traits::FRESH,
            _ => traits,
        };
        let mut effects = Effects::of_traits(traits);
        // It may be spread over the parameters, and so copied.
        let is_array =
            |it: Site<'a>| self.resolvers[side].type_of(it).is_some_and(|it| it.is("[]"));
        if call.children_in(Role::Argument).any(is_array) {
            effects.add(&Effects::reading(State::Contents));
        }
        let is_held = |it: Site<'a>| {
            !matches!(it.kind(), Kind::NewArray | Kind::Lambda | Kind::MethodReference)
        };
        if traits.contains(Traits::FILLS) && call.children_in(Role::Argument).any(is_held) {
            effects.add(&Effects::writing(State::Contents));
        }
        if lists(call.library().inspectors, call.text()) {
            let types = operands().filter_map(|operand| self.resolvers[side].type_of(operand));
            types.for_each(|known| effects.add(&self.inspecting(side, &known)));
        }
        effects
    }

    /// What one node does, apart from its operands.
    pub fn own_effects(&self, side: Side, site: Site<'a>) -> Effects {
        let mut effects = self.direct_effects(side, site);
        if !effects.writes.is_empty() && site.library().has_structs {
            effects.add(&self.on_whole_structs(side, site));
        }
        effects
    }

    /// A struct changes with its parts, and is read where it is assigned. A local one counts among
    /// the contents of things.
    fn on_whole_structs(&self, side: Side, write: Site<'a>) -> Effects {
        let is_struct = |it: &Site<'a>| self.resolvers[side].is_struct(*it);
        let mut effects = Effects::default();
        let holders =
            std::iter::successors(write.child(Role::Receiver), |it| it.child(Role::Receiver));
        for holder in holders.take_while(is_struct) {
            let state = self.direct_effects(side, holder).reads.pop().unwrap_or(State::Contents);
            effects.add(&Effects::writing(state));
        }
        let assignment = write.parent().filter(|_| write.node.role() == Role::Left);
        if assignment.and_then(|it| it.child(Role::Right)).is_some_and(|it| is_struct(&it)) {
            effects.add(&Effects::reading(State::Contents));
        }
        effects
    }

    /// Whether an index may run code other than the standard library's.
    pub(crate) fn may_run_indexer(&self, side: Side, index: Site<'a>) -> bool {
        let indexed = || self.resolvers[side].type_of(index.child(Role::Receiver)?);
        index.library().has_properties && indexed().is_none_or(|known| known.class.is_some())
    }

    fn direct_effects(&self, side: Side, site: Site<'a>) -> Effects {
        let resolver = &self.resolvers[side];
        let is_aliased =
            || site.parent().is_some_and(|it| (it.kind(), it.text()) == (Kind::Unary, "ref"));
        let is_written = || is_write_target(site.node) || is_aliased();
        let access = |state: State| Effects {
            writes: is_written().then(|| state.clone()).into_iter().collect(),
            ..Effects::reading(state)
        };
        match site.kind() {
            Kind::Throw | Kind::Assert => return Effects { throws: true, ..Effects::default() },
            Kind::Opaque if is_constant_construct(site) => return Effects::default(),
            Kind::Opaque | Kind::Lock => return Effects::unknown(),
            Kind::Index => {
                let unknown = self.may_run_indexer(side, site);
                let allocates = site.node.is_slice();
                return Effects { unknown, allocates, ..access(State::Contents) };
            }
            Kind::ForEach => return Effects::reading(State::Contents),
            Kind::NewArray | Kind::List | Kind::Lambda => {
                let is_handed_on =
                    site.kind() == Kind::Lambda && site.node.role() == Role::Argument;
                return Effects {
                    allocates: site.text() != "(" && !is_handed_on,
                    ..Effects::default()
                };
            }
            Kind::MethodReference => {
                // One to a property may be asked about that property.
                let is_asked = site.node.role() == Role::Receiver;
                let reads =
                    is_asked.then(|| State::Field(site.text().into())).into_iter().collect();
                return Effects { reads, allocates: is_new_function(site), ..Effects::default() };
            }
            Kind::Name | Kind::Select | Kind::Call | Kind::New => {}
            _ => return Effects::default(),
        }
        if let Some(calls) = resolver.library_call(site) {
            return self.library_effects(side, site, calls.traits);
        }
        match resolver.resolve(site).target {
            _ if let Some(effects) = self.generated_effects(side, site) => effects,
            Target::Unknown | Target::Missing | Target::Foreign(_)
                if !is_written() && self.is_foreign_constant(side, site) =>
            {
                Effects::default()
            }
            Target::Member(guess) if resolver.is_guessed_extension(site, guess) => {
                let mut effects = Effects::clone(&self.effects_of(side, guess));
                effects.add(&Effects::reading(State::Field(site.text().into())));
                Effects { unknown: effects.unknown || site.kind() == Kind::Call, ..effects }
            }
            Target::Member(field) if field.kind().is_field() && site.kind() != Kind::Call => {
                let is_fixed = field.has(Flags::READ_ONLY) || field.kind() == Kind::EnumConstant;
                let state = State::Field(field.name().into());
                let mut effects = if is_fixed && !is_written() {
                    let is_filled_later = field.kind() == Kind::Field
                        && !field.has(Flags::PRIMARY)
                        && field.node.child(Role::Value).is_none();
                    Effects {
                        final_reads: is_filled_later.then_some(state).into_iter().collect(),
                        ..Effects::default()
                    }
                } else {
                    access(state)
                };
                let is_run =
                    |accessor: &Node<'a>| is_written() || accessor.text().starts_with("get");
                for accessor in field.node.children_in(Role::Accessor).filter(is_run) {
                    effects.add(&self.effects_of(side, field.at(accessor)));
                }
                effects.unknown |=
                    field.has(Flags::DELEGATED) || is_volatile(field) || resolver.is_virtual(field);
                effects
            }
            Target::Member(method) if method.kind() == Kind::Method => {
                let mut effects = Effects::clone(&self.effects_of(side, method));
                effects.unknown = effects.unknown || !self.is_final(side, method);
                effects
            }
            Target::Member(parameter) if parameter.kind() == Kind::Parameter => {
                let assigns = |it: Node<'a>| it.text() == site.text() && is_write_target(it);
                match site.member.has(Flags::COMPACT) && site.member.node.subtree().any(assigns) {
                    true => access(State::Field(site.text().into())),
                    false => Effects::default(),
                }
            }
            Target::Member(made) if made.kind() == Kind::Constructor => {
                Effects { allocates: true, ..Effects::unknown() }
            }
            _ if matches!(site.kind(), Kind::Call | Kind::New) => {
                let likely =
                    resolver.likely_traits(site).map(Effects::of_traits).unwrap_or_default();
                Effects {
                    unknown: true,
                    allocates: likely.allocates || site.kind() == Kind::New,
                    ..likely
                }
            }
            // No argument says whose storage these stand for.
            Target::Variable(alias)
                if alias.has(Flags::BY_REFERENCE)
                    && (alias.kind() == Kind::Local || alias.has(Flags::RECEIVER)) =>
            {
                Effects { unknown: is_written(), ..Effects::default() }
            }
            Target::Unknown | Target::Missing => access(State::Field(site.text().into())),
            _ => Effects::default(),
        }
    }
}

pub(crate) fn is_volatile(field: Member<'_>) -> bool {
    let mark = field.file().profile().library.volatile_mark;
    let mut marks =
        field.node.children_in(Role::Modifier).chain(field.node.children_in(Role::Annotation));
    marks.any(|it| lists(mark, it.text()))
}

/// Whether opaque syntax gives a value that depends on a type alone.
pub(crate) fn is_constant_construct(site: Site<'_>) -> bool {
    site.kind() == Kind::Opaque && lists(site.library().constant_constructs, site.text())
}

/// Whether an expression is a statement that gives no lambda its value.
pub fn is_unused(code: Node<'_>) -> bool {
    let Some(statement) = code.parent().filter(|it| it.kind() == Kind::Evaluate) else {
        return false;
    };
    let ends_here = |outer: &Node<'_>| outer.ids().end == statement.ids().end;
    statement.ancestors().take_while(ends_here).all(|outer| outer.kind() != Kind::Lambda)
}
