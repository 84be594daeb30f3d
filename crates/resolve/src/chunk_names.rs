//! Finds the functions and parameters that a name means in its own chunk.

use std::rc::Rc;

use unfactor_ir::{Extensions, Flags, Kind, Member, Node, Role};

use crate::{Resolver, Site, Target, Through, Type};

impl<'a> Resolver<'a> {
    /// Whether the code around a call declares an extension of its name.
    pub(crate) fn has_local_extension(&self, call: Site<'a>) -> bool {
        let is_extension =
            |it: Node<'a>| it.kind() == Kind::Method && it.child(Role::Receiver).is_some();
        call.library().extensions == Extensions::InScope
            && matches!(self.in_chunk(call, Some(true)), Some(Target::Variable(it)) if is_extension(it))
    }

    /// Whether a call leaves a function of its own chunk for those further out, where a language does that.
    fn is_passed_over(&self, function: Node<'a>, call: Site<'a>) -> bool {
        let is_later = function.is_local_function() && function.id() > call.node.id();
        let refuses_call = || self.is_misfit(call, &Target::Member(call.member.at(function)));
        let lacks_receiver = || {
            let extended = self.type_of(call.at(function.child(Role::Receiver)?))?;
            let refuses = |through: Through<'a>| {
                let given = self.receiver_type(call, through);
                given.is_some_and(|it| self.is_assignable(&it, &extended) == Some(false))
            };
            // A lambda may have a `this` that the source does not show.
            let is_bare = call.child(Role::Receiver).is_none()
                && call.ancestors().all(|it| it.kind() != Kind::Lambda);
            Some(is_bare && self.receivers(call).into_iter().all(refuses))
        };
        call.library().extensions == Extensions::InScope
            && (is_later || refuses_call() || lacks_receiver() == Some(true))
    }

    /// What the chunk itself declares, other than the variables that names are bound to already.
    /// A call may be of a variable if [`Resolver::is_called`] says `wanted` of that.
    pub(crate) fn in_chunk(&self, site: Site<'a>, wanted: Option<bool>) -> Option<Target<'a>> {
        let is_it = |node: &Node<'a>| node.text() == site.text();
        let calls_variables = site.kind() == Kind::Call && site.library().calls_values;
        let is_called =
            |it: &Node<'a>| is_callable(*it) && self.is_called(site.at(*it), site) == wanted;
        let is_class = |it: Node<'a>| it.kind() == Kind::Class;
        let declares = |node: Node<'a>| match node.kind() {
            Kind::Method if site.kind() != Kind::Name || site.library().has_method_groups => {
                let is_local =
                    node.role() == Role::Statement || node.parent().is_some_and(is_class);
                Some(node)
                    .filter(|node| is_local && is_it(node) && !self.is_passed_over(*node, site))
            }
            Kind::Parameter if calls_variables => Some(node).filter(is_it).filter(is_called),
            Kind::Field if calls_variables && node.parent().is_some_and(is_class) => {
                Some(node).filter(is_it).filter(is_called)
            }
            Kind::Declare if calls_variables && node.id() + node.size() <= site.node.id() => {
                node.children_in(Role::Variable).find(is_it).filter(is_called)
            }
            _ => None,
        };
        // Searching the blocks around every name would take quadratic time in a long one.
        let root = site.node.tree().root();
        let callables = self.callables.get(root, || {
            let is_candidate = |node: &Node<'a>| match node.kind() {
                Kind::Local | Kind::Parameter | Kind::Field => is_callable(*node),
                kind => kind == Kind::Method,
            };
            Rc::new(root.subtree().filter(is_candidate).map(Node::text).collect())
        });
        let mut around = site.node.ancestors().take_while(|_| callables.contains(site.text()));
        if let Some(near) = around.find_map(|outer| outer.children().find_map(declares)) {
            return Some(Target::Variable(near));
        }
        self.primary_parameter(site).map(Target::Member)
    }

    /// Initialisers see the primary constructor's plain parameters, and a compact constructor all.
    fn primary_parameter(&self, site: Site<'a>) -> Option<Member<'a>> {
        let is_it = |node: &Node<'a>| node.text() == site.text();
        let outermost = site
            .node
            .ancestors()
            .find(|node| node.parent().is_some_and(|p| p.kind() == Kind::Group))?;
        let is_compact = outermost.has(Flags::COMPACT);
        let initialises = is_compact
            || matches!(outermost.kind(), Kind::Field | Kind::Initializer | Kind::Class)
                && !site.node.ancestors().any(|node| node.role() == Role::Accessor);
        let header =
            site.class().chunks().first().filter(|_| initialises && site.kind() == Kind::Name)?;
        let members = || site.class().members_in(header);
        let constructor = members()
            .find(|member| member.kind() == Kind::Constructor && member.has(Flags::PRIMARY))?;
        let is_field = members().any(|member| member.kind() == Kind::Field && is_it(&member.node));
        let parameter = constructor.parameters().find(is_it)?;
        (is_compact || !is_field).then(|| constructor.at(parameter))
    }
}

/// Whether a variable's written type, if any, could be that of a function.
fn is_callable(variable: Node<'_>) -> bool {
    match variable.type_text() {
        Some(written) => {
            !Type::named(&written.to_lowercase()).is_immutable() && written != "String"
        }
        None => variable
            .child(Role::Value)
            .is_none_or(|value| matches!(value.kind(), Kind::Lambda | Kind::MethodReference)),
    }
}
