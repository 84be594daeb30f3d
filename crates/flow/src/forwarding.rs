//! Finds the lambdas that only hand their parameters on, and the references that say the same.

use unfactor_ir::{Flags, Kind, Node, Pair, Role, Side, only, type_text};
use unfactor_resolve::{Site, Target, extended_type};

use crate::Versions;

/// The call, creation or selection that is all of a lambda, if it takes each parameter once and in
/// order, the first perhaps as its receiver.
pub(crate) fn forwarded_use(site: Site<'_>) -> Option<Site<'_>> {
    let lambda = site.node;
    let body = lambda.child(Role::Body).filter(|_| lambda.kind() == Kind::Lambda)?;
    let statement = only(body.children())?;
    let is_given = statement.kind() == Kind::Evaluate
        || statement.kind() == Kind::Return && !site.library().returns_through_lambdas;
    let code = statement.child(Role::Value).filter(|_| is_given)?;
    let is_input = |part: &Node<'_>| part.role() == Role::Argument || is_parameter(*part);
    let is_plain =
        |part: Node<'_>| matches!(part.role(), Role::Receiver | Role::Argument | Role::Type);
    let parameters = lambda.children_in(Role::Parameter);
    let fits = matches!(code.kind(), Kind::Call | Kind::New | Kind::Select)
        && !code.has(Flags::NULL_SAFE)
        && code.children().all(is_plain)
        && lambda.child(Role::Modifier).is_none()
        && parameters.clone().all(|it| it.size() == 1)
        && code.children().filter(is_input).map(Node::binding).eq(parameters.map(Some));
    (fits && (code.kind() != Kind::Select || is_on_parameter(code))).then(|| site.at(code))
}

/// Whether a forwarded use is of a member of the lambda's first parameter.
pub(crate) fn is_on_parameter(code: Node<'_>) -> bool {
    code.child(Role::Receiver).is_some_and(is_parameter)
}

fn is_parameter(name: Node<'_>) -> bool {
    let lambda = name.ancestors().find(|outer| outer.kind() == Kind::Lambda);
    lambda.is_some() && name.binding().and_then(Node::parent) == lambda
}

impl<'a> Versions<'a> {
    /// Whether two values are one function, where either may be the use that a lambda forwards to.
    pub(crate) fn same_function(&self, sites: Pair<Site<'a>>) -> bool {
        let is_use = |site: Site<'a>| site.ancestors().nth(2).and_then(forwarded_use) == Some(site);
        let form = |site: Site<'a>| {
            (site.kind(), is_on_parameter(site.node), site.children_in(Role::Argument).count())
        };
        let uses = sites.map(is_use);
        if uses.before != uses.after {
            return self.refers_to_use(if uses.after { Side::Before } else { Side::After }, sites);
        }
        (!uses.before || sites.same(form))
            && self.same_written_types(sites)
            && self.same_target(sites) == Some(true)
            && !self.refers_to_other_inputs(sites)
    }

    /// The reference is on `side`, and the forwarded use on the other.
    fn refers_to_use(&self, side: Side, sites: Pair<Site<'a>>) -> bool {
        let (reference, code) = (sites[side], sites[side.other()]);
        let targets = Pair::from_fn(|of| self.resolvers[of].resolve(sites[of]).target);
        let named = reference.child(Role::Receiver).filter(|it| it.kind() != Kind::This);
        let has_named_type = |typed: Option<Site<'a>>| {
            let types = Pair::oriented(side, named, typed);
            let known = Pair::from_fn(|of| self.resolvers[of].type_of(types[of]?)).transpose();
            known.is_some_and(|known| known.as_ref().same(|it| (&it.name, it.class.is_some())))
        };
        let count = code.children_in(Role::Argument).count();
        match (&targets[side], &targets[side.other()]) {
            (Target::Member(member), Target::Member(_)) => {
                // A reference fills in no default, and makes no array of its arguments.
                member.parameters().count() == count
                    && member.parameters().all(|it| !it.has(Flags::VARIADIC))
                    && self.same_target(sites) == Some(true)
                    && !self.refers_to_other_inputs(sites)
            }
            // Whatever type the parameter has, the reference shows that it has this member.
            (Target::Member(member), Target::Unknown) if is_on_parameter(code.node) => {
                count == 0
                    && member.parameters().next().is_none()
                    && sites.same(Site::text)
                    && (member.kind() == Kind::Method) == (code.kind() == Kind::Call)
                    && !member.has(Flags::STATIC)
                    && extended_type(*member).is_none()
            }
            (Target::Class(_), Target::Class(_)) => self.same_target(sites) == Some(true),
            (Target::Unknown, Target::Unknown) => match code.child(Role::Type) {
                Some(made) => named.is_some_and(|named| {
                    let names = Pair::oriented(side, named.source(), type_text::base(made.text()));
                    self.same_type(sites, names)
                }),
                None if is_on_parameter(code.node) => {
                    sites.same(Site::text) && has_named_type(code.child(Role::Receiver))
                }
                None => {
                    reference.kind() == Kind::MethodReference
                        && self.same_target(sites) == Some(true)
                }
            },
            _ => false,
        }
    }
}
