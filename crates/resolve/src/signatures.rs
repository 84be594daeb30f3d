//! Tells whether a member has the signature of one that its class inherits.

use std::rc::Rc;

use unfactor_ir::{Class, Flags, Library, Member, Node, Role, type_text};

use crate::overloads::wants_mutable;
use crate::{Resolver, Site, Type};

impl<'a> Resolver<'a> {
    /// Whether a member overrides or hides one further up, rather than overloads it.
    pub(crate) fn takes_place_of(&self, member: Member<'a>, above: Member<'a>) -> bool {
        let may_be_it = |near, far| {
            same_signature(near, far)
                && !self.defies_type_arguments(near, far)
                && !self.differs_in_detail(near, far)
        };
        let is_spelled_alike = |near: Member<'a>, far: Member<'a>| {
            near.input_types().eq(far.input_types()) && may_be_it(near, far)
                || self.takes_same_types(near, far)
        };
        let overloads = |of: Member<'a>| match of.inner_class() {
            Some(_) => Rc::default(),
            None => self.declared(of.class, of.name()),
        };
        // Signatures are compared loosely, so an overload may fit better.
        let has_closer = || {
            overloads(above).iter().any(|far| is_spelled_alike(member, *far))
                || overloads(member).iter().any(|near| is_spelled_alike(*near, above))
        };
        is_spelled_alike(member, above) || may_be_it(member, above) && !has_closer()
    }

    /// Whether a marked override takes just what the member above does, once aliases are spelled out
    /// and type arguments filled in.
    fn takes_same_types(&self, member: Member<'a>, above: Member<'a>) -> bool {
        let shape = |it: Member<'a>| {
            let lent = it.parameters().map(|it| it.has(Flags::BY_REFERENCE));
            (it.kind(), extended(it).is_some(), arity(it), lent.collect::<Vec<_>>())
        };
        let filled_in = |name: &str| {
            let at = above.class.type_parameters().position(|it| it.text() == name)?;
            self.argument_for(
                member.inner_class().is_none().then_some(member.class)?,
                above.class,
                at,
            )
        };
        let is_same = |(own, inherited): (&str, &str)| {
            let own = self.written_type(Site::of(member), own).filter(Type::is_whole)?;
            Some(own == self.parse_type(Site::of(above), inherited, &filled_in, 0)?)
        };
        member.has(Flags::OVERRIDES)
            && !member.file().profile().library.overrides_silently
            && shape(member) == shape(above)
            && member
                .input_types()
                .flatten()
                .zip(above.input_types().flatten())
                .all(|it| is_same(it) == Some(true))
    }

    /// Whether a method that does not say that it overrides is set apart from the one above by a
    /// `?`, a type parameter or argument, a bound or mutability, which [`same_signature`] passes over.
    pub(crate) fn differs_in_detail(&self, method: Member<'a>, above: Member<'a>) -> bool {
        let library = method.file().profile().library;
        let differs = |(own, inherited): (Node<'a>, Node<'a>)| {
            let (own, inherited) = (Site::new(method, own), Site::new(above, inherited));
            if let Some((one, other)) = own_erasure(own).zip(own_erasure(inherited)) {
                return library.erases_type_arguments && one != other;
            }
            let types = self.type_of(own).zip(self.type_of(inherited));
            types.is_some_and(|(one, other)| are_distinct(library, &one, &other))
                || wants_mutable(method, own.node) != wants_mutable(above, inherited.node)
        };
        !method.has(Flags::OVERRIDES)
            && method.file().profile().is(above.file().profile())
            && (arity(method) > arity(above)
                || method.parameters().zip(above.parameters()).any(differs))
    }

    /// Whether a method takes another type than a type variable of the one above stands for here.
    fn defies_type_arguments(&self, method: Member<'a>, above: Member<'a>) -> bool {
        let variables = || above.class.type_parameters();
        let defies = |(own, inherited): (Node<'a>, Node<'a>)| {
            let (at, variable) =
                variables().enumerate().find(|it| Some(it.1.text()) == inherited.type_text())?;
            let is_own_variable = |it: Node<'a>| Some(it.text()) == own.type_text();
            let taken = match method.class.type_parameters().find(|it| is_own_variable(*it)) {
                Some(variable) => Type::named(variable.text()),
                None => self.type_of(Site::new(method, own))?,
            };
            if taken.is_primitive() && method.file().profile().library.boxes_numbers {
                return Some(true);
            }
            let heir = method.inner_class().is_none().then_some(method.class)?;
            let given = self.argument_for(heir, above.class, at)?;
            let bound = erasure(variable);
            // An override may take the erased type.
            let may_be_erased = taken.is(bound) || variables().any(|it| it.text() == bound);
            Some(given.name != taken.name && !may_be_erased)
        };
        method.parameters().zip(above.parameters()).any(|it| defies(it) == Some(true))
    }

    /// The type that a class gives to a type parameter of its ancestor, if that is no variable.
    fn argument_for(&self, heir: Class<'a>, ancestor: Class<'a>, at: usize) -> Option<Type<'a>> {
        let lineage = self.lineage(heir);
        let parents =
            lineage.iter().flat_map(|&child| child.supertypes().map(move |it| (child, it)));
        let mut naming =
            parents.filter(|(child, it)| self.supertype_named(*child, it.text()) == Some(ancestor));
        let (child, parent) = naming.next()?;
        // A class may implement one interface for several types.
        if naming
            .any(|(other, _)| other == child || !heir.file.profile().library.erases_type_arguments)
        {
            return None;
        }
        let written = *type_text::arguments(parent.text()).get(at)?;
        match child.type_parameters().position(|it| it.text() == written) {
            Some(own) if !self.is_subclass(ancestor, child) => self.argument_for(heir, child, own),
            _ => self.written_type(Site::header_of(child)?, written),
        }
    }
}

/// Whether one could override or hide the other. A type variable stands for any type.
pub fn same_signature(one: Member<'_>, other: Member<'_>) -> bool {
    let same = |a: &str, b: &str| {
        let is_array = |text: &str| dimensions(text) > 0;
        let is_variable =
            |member, text| crate::types::is_type_variable(Site::of(member), type_text::base(text));
        let is_alike = match one.file().profile().is(other.file().profile()) {
            true => {
                let paths = full_name(one, a).zip(full_name(other, b));
                type_text::simple(a) == type_text::simple(b)
                    && dimensions(a) == dimensions(b)
                    && paths.is_none_or(|(a, b)| a == b)
            }
            false => platform_type(one, a) == platform_type(other, b),
        };
        // A method's own type variable is chosen by each call, so an override cannot fill it in.
        let own = || {
            other.node.children_in(Role::TypeParameter).find(|own| own.text() == type_text::base(b))
        };
        let fits = |own: Node<'_>| {
            is_array(a) == is_array(b)
                && (is_variable(one, a) || erasure(own) == type_text::simple(a))
        };
        is_alike || is_variable(other, b) && (is_array(a) || !is_array(b)) && own().is_none_or(fits)
    };
    let erases = |member: Member<'_>| member.file().profile().library.erases_type_arguments;
    one.kind() == other.kind()
        && (erases(one) || erases(other) || arity(one) == arity(other))
        && match (extended(one), extended(other)) {
            (Some(a), Some(b)) if one.has(Flags::OVERRIDES) => same(a, b),
            (a, b) => a == b,
        }
        && one.parameters().count() == other.parameters().count()
        && one
            .parameters()
            .zip(other.parameters())
            .all(|(a, b)| same(written_type(one, a), written_type(other, b)))
}

/// Whether calls may reach a method although one further down hides it, since that needs more
/// arguments or takes fewer.
pub(crate) fn takes_more_calls(above: Member<'_>, hiding: Member<'_>) -> bool {
    let is_optional = |it: Node<'_>| it.has(Flags::VARIADIC) || it.child(Role::Value).is_some();
    hiding.file().profile().library.prefers_nearest_overloads
        && !hiding.has(Flags::OVERRIDES)
        && above.parameters().zip(hiding.parameters()).any(|(far, near)| {
            is_optional(far) && !is_optional(near)
                || far.has(Flags::VARIADIC) && !near.has(Flags::VARIADIC)
        })
}

/// Whether two types of one name are still two in a signature.
fn are_distinct<'a>(library: &Library, one: &Type<'a>, other: &Type<'a>) -> bool {
    // On a class that is out of sight, a `?` may be a mere hint.
    let is_marked = library.checks_nulls || one.is_immutable() || one.class.is_some();
    let differs = |at: usize| {
        let arguments = one.argument(at).zip(other.argument(at));
        arguments.is_some_and(|(a, b)| a.name != b.name || are_distinct(library, &a, &b))
    };
    one.name == other.name
        && (is_marked && one.nullable != other.nullable
            || !library.erases_type_arguments
                && (one.arguments.len() != other.arguments.len()
                    || (0..one.arguments.len()).any(differs)))
}

/// What the type of a parameter is erased to, if it is a type variable of its own method.
fn own_erasure<'a>(parameter: Site<'a>) -> Option<&'a str> {
    let name = type_text::base(parameter.node.type_text()?);
    let mut variables = parameter.member.node.children_in(Role::TypeParameter);
    let bound = erasure(variables.find(|it| it.text() == name)?);
    (!crate::types::is_type_variable(parameter, bound)).then_some(bound)
}

fn arity(method: Member<'_>) -> usize {
    method.node.children_in(Role::TypeParameter).count()
}

/// The written type of an extension's receiver.
fn extended(member: Member<'_>) -> Option<&str> {
    member.node.child(Role::Receiver).map(Node::text)
}

fn dimensions(written: &str) -> usize {
    type_text::element(written.trim_end_matches('?')).map_or(0, |element| 1 + dimensions(element))
}

/// A type as every language of its platform has it: its name, or that of its elements, and the
/// dimensions of its array.
fn platform_type<'t>(user: Member<'_>, written: &'t str) -> (&'t str, usize) {
    let written = written.trim_end_matches('?');
    let shared = user.file().profile().shared_name(type_text::simple(written));
    let element = match shared {
        _ if let Some(element) = type_text::element(written) => Some(element),
        "[]" => type_text::arguments(written).first().and_then(|it| it.split(' ').next_back()),
        _ => type_text::element(shared),
    };
    element.map_or((shared, 0), |element| {
        let (name, dimensions) = platform_type(user, element);
        (name, dimensions + 1)
    })
}

/// The simple name of the type that a type parameter is erased to.
fn erasure(variable: Node<'_>) -> &str {
    variable.child(Role::Extends).map_or("Object", |it| type_text::simple(it.text()))
}

/// The type of a parameter, without the name that an import gives it or a further bound.
fn written_type<'a>(user: Member<'a>, parameter: Node<'a>) -> &'a str {
    let written = parameter.type_text().unwrap_or_default();
    let renamed = crate::import_of(user.file(), written).filter(|import| import.alias.is_some());
    let bounded = written.split_once('&').filter(|(first, _)| !first.contains(['<', '(']));
    renamed
        .map(|import| &*import.path)
        .or(bounded.map(|(first, _)| first.trim()))
        .unwrap_or(written)
}

/// The name of a type with its package, if that is written or the type is imported by name.
fn full_name<'a>(user: Member<'a>, written: &'a str) -> Option<&'a str> {
    let base = type_text::base(written);
    if base.contains('.') {
        return base.starts_with(char::is_lowercase).then_some(base);
    }
    // A nested class can be imported through any heir of its outer one.
    let is_top_level =
        |path: &&str| path.split('.').rev().skip(1).all(|it| it.starts_with(char::is_lowercase));
    crate::import_of(user.file(), base).map(|import| &*import.path).filter(is_top_level)
}
