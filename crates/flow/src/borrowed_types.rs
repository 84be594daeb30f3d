//! Gives a value of unknown type the type that only one version declares for it. Otherwise the two
//! would read the same calls and operators on it in different ways.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Extraction, Flags, Kind, Matching, Member, Node, Pair, Role, Side, lists};
use unfactor_resolve::{Resolver, Site, Type, bind_arguments};

use crate::Versions;

/// By the hash of a value, the `Type` node of what holds it. `None` if there are several types.
type Held<'a> = FxHashMap<u64, Option<Site<'a>>>;

/// This must come before any question about the type of an expression.
pub(crate) fn borrow_types<'a>(matching: &Matching<'a>, resolvers: &mut Pair<Resolver<'a>>) {
    let mut lender = Lender { matching, resolvers };
    let mut by_host: FxHashMap<Pair<Member<'a>>, Vec<&Extraction<'a>>> = FxHashMap::default();
    matching.extractions().iter().for_each(|it| by_host.entry(it.host).or_default().push(it));
    for link in matching.members() {
        let extractions = by_host.get(&link.members).map_or(&[][..], Vec::as_slice);
        if !link.statements.is_empty() || !extractions.is_empty() {
            lender.lend_to_values(link.members, extractions);
        }
    }
    for variables in matching.variables() {
        let sites = variables.map(|it| Site::new(it.member, it.node));
        for side in
            Side::BOTH.into_iter().filter(|&side| sites[side.other()].explicit_type().is_none())
        {
            let Some(declared) = sites[side].explicit_type() else { continue };
            lender.lend(side, declared, side.other(), sites[side.other()].node);
        }
    }
}

impl<'a> Versions<'a> {
    /// Whether only one version declares the type that keeps a division from cutting off, a product
    /// from overflowing, or `==` from comparing two boxes. The other's operands may well be of another.
    pub(crate) fn may_be_narrower(&self, operations: Pair<Site<'a>>) -> bool {
        let is_wide: fn(&Type<'a>) -> bool = match operations.after.text() {
            "/" | "/=" => Type::is_fractional,
            "*" | "*=" | "<<" | "<<=" => |it| it.is("long"),
            "==" | "!=" if may_compare_boxes(operations) => {
                |it| it.rank().is_some() && !it.nullable
            }
            _ => return false,
        };
        let is_declared = |side: Side| is_stated(&self.resolvers[side], operations[side], is_wide);
        operations.both(|it| matches!(it.kind(), Kind::Binary | Kind::Assign))
            && is_declared(Side::Before) != is_declared(Side::After)
    }
}

/// Whether in both versions neither side of a comparison is sure to be a plain number by its form.
fn may_compare_boxes(tests: Pair<Site<'_>>) -> bool {
    let may_be_box = |operand: Site<'_>| {
        matches!(operand.kind(), Kind::Name | Kind::Select | Kind::Call | Kind::Index)
            && !lists(operand.library().sizes.counts, operand.text())
    };
    tests.after.library().boxes_numbers && tests.both(|test| test.children().all(may_be_box))
}

/// Whether code has a type of some sort by what is written, with nothing borrowed.
fn is_stated<'a>(resolver: &Resolver<'a>, code: Site<'a>, fits: fn(&Type<'a>) -> bool) -> bool {
    let variable = code
        .node
        .binding()
        .map(|it| code.at(it))
        .filter(|it| it.kind() == Kind::Local && it.explicit_type().is_none());
    match variable.and_then(|it| it.child(Role::Value)) {
        Some(value) if !value.node.contains(code.node) => is_stated(resolver, value, fits),
        _ if matches!(code.kind(), Kind::Binary | Kind::Unary | Kind::Assign) => {
            code.children().any(|part| is_stated(resolver, part, fits))
        }
        _ => {
            resolver.assumed_type(code).is_none()
                && resolver.type_of(code).is_some_and(|it| fits(&it))
        }
    }
}

struct Lender<'l, 'a> {
    matching: &'l Matching<'a>,
    resolvers: &'l mut Pair<Resolver<'a>>,
}

impl<'a> Lender<'_, 'a> {
    fn lend_to_values(&mut self, host: Pair<Member<'a>>, extractions: &[&Extraction<'a>]) {
        let of = |side: Side| extractions.iter().copied().filter(move |it| it.side == side);
        let hashes = host.map(|it| statements(it.node).map(Node::content_hash));
        let hashes = hashes.map(Iterator::collect::<FxHashSet<_>>);
        let edited = Pair::from_fn(|side| {
            let code = of(side).map(|it| it.method).chain([host[side]]);
            let is_kept = |it: Node<'a>| {
                it.role() == Role::Statement
                    && hashes.as_ref().both(|all| all.contains(&it.content_hash()))
            };
            let nodes = code.flat_map(|it| {
                it.node.subtree_without(is_kept).map(move |node| Site::new(it, node))
            });
            nodes.collect::<Vec<_>>()
        });
        let held = Pair::from_fn(|side| held_values(&edited[side], of(side)));
        for side in Side::BOTH {
            let spelt_out = edited[side.other()].iter().map(|it| it.node.content_hash());
            let lone: FxHashSet<_> = spelt_out
                .filter(|hash| {
                    held[side].contains_key(hash) && !held[side.other()].contains_key(hash)
                })
                .collect();
            for to in Side::BOTH {
                for value in edited[to].iter().filter(|it| lone.contains(&it.node.content_hash())) {
                    let Some(declared) = held[side][&value.node.content_hash()] else { continue };
                    self.lend(side, declared, to, value.node);
                }
            }
        }
    }

    /// Offers a type that is written in one version to a value or variable of the version `to`.
    fn lend(&mut self, from: Side, declared: Site<'a>, to: Side, taker: Node<'a>) {
        let known = self.resolvers[from].written_type(declared, declared.text());
        let says_more = |it: &Type<'a>| !it.is("Object") && !it.is(declared.library().dynamic_type);
        if let Some(known) = known.filter(says_more) {
            let known = if from == to { known } else { self.translated(from, known) };
            self.resolvers[to].assume_type(taker, known);
        }
    }

    fn translated(&self, from: Side, known: Type<'a>) -> Type<'a> {
        let class = known.class.and_then(|class| self.matching.class_counterpart(from, class));
        Type {
            name: class.map_or(known.name, |class| class.name().into()),
            class,
            arguments: known.arguments.into_iter().map(|it| self.translated(from, it)).collect(),
            nullable: known.nullable,
        }
    }
}

fn statements(code: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    code.subtree().filter(|it| it.role() == Role::Statement)
}

/// The values that `code` puts in locals, gives to extracted methods, or returns from those.
fn held_values<'e, 'a: 'e>(
    code: &[Site<'a>],
    extractions: impl Iterator<Item = &'e Extraction<'a>>,
) -> Held<'a> {
    let mut held = Held::default();
    let mut hold = |value: Node<'a>, declared: Option<Site<'a>>| {
        let has_own_type =
            matches!(value.kind(), Kind::Name | Kind::Select | Kind::Call | Kind::Index);
        let Some(declared) = declared.filter(|_| has_own_type) else { return };
        let known = held.entry(value.content_hash()).or_insert(Some(declared));
        *known = known.filter(|it| it.text() == declared.text());
    };
    for local in code.iter().filter(|it| it.kind() == Kind::Local && !it.node.has(Flags::DELEGATED))
    {
        local
            .node
            .child(Role::Value)
            .into_iter()
            .for_each(|value| hold(value, local.explicit_type()));
    }
    for Extraction { method, calls, .. } in extractions {
        let declared = Site::of(method.declaration());
        for &(_, call) in calls {
            let receiver = call.child(Role::Receiver).into_iter();
            receiver.for_each(|value| hold(value, declared.child(Role::Receiver)));
            for given in bind_arguments(call, *method).into_iter().flatten() {
                let Some(&value) = given.values.first() else { continue };
                let is_plain = !given.parameter.has(Flags::VARIADIC);
                let taken_as = Site::new(*method, given.parameter).explicit_type();
                hold(value.passed_value(), taken_as.filter(|_| is_plain));
            }
        }
        let last = method.body().and_then(|body| body.children().last());
        let result =
            last.filter(|it| it.kind() == Kind::Return).and_then(|it| it.child(Role::Value));
        let is_wrapped = method.node.has_modifier(declared.library().suspending_modifier);
        result
            .into_iter()
            .for_each(|value| hold(value, declared.explicit_type().filter(|_| !is_wrapped)));
    }
    held
}
