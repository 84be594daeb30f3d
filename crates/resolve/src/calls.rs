//! Matches a call's arguments to parameters, and chooses among overloads.

use unfactor_ir::{Flags, Flavor, Kind, Member, Node, Role, type_text, words};

use crate::hierarchy::same_signature;
use crate::{Resolution, Resolver, Site, Target, Through, Type, is_type_variable};

/// What a call gives for one parameter.
#[derive(Debug, Clone)]
pub struct Argument<'a> {
    pub parameter: Node<'a>,
    /// None if the default is used, and any number for a variadic parameter. They are the call's
    /// own children, so one may be a `NamedArgument` or the receiver.
    pub values: Vec<Node<'a>>,
}

/// One entry for each parameter of `callee`. `None` if the call does not fit.
pub fn bind_arguments<'a>(call: Node<'a>, callee: Member<'a>) -> Option<Vec<Argument<'a>>> {
    let mut bound: Vec<_> =
        callee.parameters().map(|parameter| Argument { parameter, values: Vec::new() }).collect();
    let is_extension = callee.takes_receiver_as_parameter();
    let receiver =
        call.child(Role::Receiver).filter(|r| is_extension && r.text() != callee.class.name());
    let mut next = 0;
    for value in receiver.into_iter().chain(call.children_in(Role::Argument)) {
        let at = match value.kind() {
            Kind::NamedArgument => {
                bound.iter().position(|slot| slot.parameter.text() == value.text())?
            }
            _ if value.has(Flags::TRAILING) => bound.len().checked_sub(1)?,
            _ => next,
        };
        let slot = bound.get_mut(at)?;
        let is_variadic = slot.parameter.has(Flags::VARIADIC);
        if !is_variadic && !slot.values.is_empty() {
            return None;
        }
        slot.values.push(value);
        next = at + usize::from(!is_variadic);
    }
    // An override takes its defaults from the declaration above it.
    let inherits_defaults =
        callee.has(Flags::OVERRIDES) && callee.file().profile().library.inherits_defaults;
    let is_met = |slot: &Argument<'a>| {
        !slot.values.is_empty()
            || slot.parameter.has(Flags::VARIADIC)
            || slot.parameter.child(Role::Value).is_some()
    };
    (inherits_defaults || bound.iter().all(is_met)).then_some(bound)
}

/// The `Type` that an extension extends.
pub fn extended_type(member: Member<'_>) -> Option<Node<'_>> {
    let first = || member.parameters().next().filter(|_| member.takes_receiver_as_parameter());
    member.node.child(Role::Receiver).or_else(|| first()?.child(Role::Type))
}

/// A field hides the primary constructor's parameter of its name, except in an initialiser.
fn nearest_field<'a>(site: Site<'a>, candidates: &[Member<'a>]) -> Option<Member<'a>> {
    let mut fields = candidates.iter().copied().filter(|it| it.kind().is_field());
    let nearest = fields.next()?;
    let Some(rival) = fields.next().filter(|it| it.class == nearest.class) else {
        return Some(nearest);
    };
    Some(if nearest.has(Flags::PRIMARY) && site.is_in_function() { rival } else { nearest })
}

/// Whether a parameter's type is a variable that counts as what it stands for. Where type arguments are
/// erased, a method's own counts as its bound.
fn may_be_narrow<'a>(method: Member<'a>, parameter: Node<'a>) -> bool {
    let name = type_text::base(parameter.type_text().unwrap_or_default());
    let is_unbounded = |own: Node<'a>| own.text() == name && own.child(Role::Extends).is_none();
    let is_widest = method.file().profile().library.erases_type_arguments
        && method.node.children_in(Role::TypeParameter).any(is_unbounded);
    !is_widest && is_type_variable(Site::of(method), name)
}

/// Whether a call writes as many type arguments as a method wants, or none where they may be inferred.
fn has_type_arguments<'a>(call: Site<'a>, method: Member<'a>) -> bool {
    let is_inferred = |variable: Node<'a>| {
        let mut types = method
            .parameters()
            .filter_map(Node::type_text)
            .chain(extended_type(method).map(Node::text));
        types.any(|written| words::split(written).any(|word| word == variable.text()))
    };
    let mut wanted = method.node.children_in(Role::TypeParameter);
    match call.node.children_in(Role::TypeArgument).count() {
        _ if !call.library().infers_from_arguments || call.kind() != Kind::Call => true,
        0 => wanted.all(is_inferred),
        written => wanted.count() == written,
    }
}

/// How well a candidate takes a call's arguments.
struct Fit<'a> {
    member: Member<'a>,
    /// The source shows that every argument fits.
    is_sure: bool,
    /// Every argument has just its parameter's type, so no other candidate is more specific.
    is_exact: bool,
    /// It takes a type variable that may stand for a narrower type than any rival takes.
    is_open: bool,
    /// Lower is preferred: widening, then boxing, then variadic arguments.
    phase: u8,
    /// The parameter type that each argument meets, in order.
    expected: Vec<Option<Type<'a>>>,
}

impl<'a> Resolver<'a> {
    /// The candidate that the reference at `site` means, if any can be meant.
    pub(crate) fn choose(&self, site: Site<'a>, candidates: &[Member<'a>]) -> Option<Target<'a>> {
        let field = || nearest_field(site, candidates);
        let functions = || candidates.iter().copied().filter(|member| member.kind().is_function());
        let is_creation = matches!(site.kind(), Kind::New | Kind::EnumConstant)
            || matches!(site.text(), "this" | "super" | "new");
        let constructs = site.file().profile().constructs_by_call;
        let fitting: Vec<_> = match site.kind() {
            Kind::Name | Kind::Select if let Some(field) = field() => {
                // Extensions of a type and of its supertype may both fit.
                let is_rival =
                    |it: &Member<'a>| it.kind() == Kind::Field && extended_type(*it).is_some();
                let rivals: Vec<_> = candidates.iter().copied().filter(is_rival).collect();
                let types = || rivals.iter().filter_map(|it| extended_type(*it)).map(Node::text);
                let is_open = is_rival(&field) && types().any(|it| Some(it) != types().next());
                return Some(if is_open {
                    Target::Overloads(rivals)
                } else {
                    Target::Member(field)
                });
            }
            Kind::Name | Kind::Select if site.library().has_method_groups => {
                functions().filter(|f| f.kind() == Kind::Method).collect()
            }
            Kind::Name | Kind::Select => return None,
            Kind::MethodReference => functions().chain(field().filter(|_| constructs)).collect(),
            _ => {
                let callable =
                    functions().filter(|f| f.kind() == Kind::Method || is_creation || constructs);
                let fits = |callee: &Member<'a>| {
                    bind_arguments(site.node, *callee).is_some()
                        && has_type_arguments(site, *callee)
                };
                callable.filter(fits).collect()
            }
        };
        match fitting.as_slice() {
            [] if site.kind() == Kind::Call && site.text() != "this" => {
                // A record's accessor, or a property that holds a function.
                let is_called = |field: &Member<'a>| match site.library().calls_values {
                    true => functions().next().is_none(),
                    false => field.has(Flags::PRIMARY),
                };
                field().filter(is_called).map(Target::Member)
            }
            [] => None,
            [only] => Some(Target::Member(*only)),
            _ if matches!(site.kind(), Kind::Name | Kind::Select | Kind::MethodReference) => {
                Some(Target::Overloads(fitting))
            }
            _ => Some(self.most_specific(site, fitting)),
        }
    }

    /// Chooses among the overloads that an anonymous or local class declares and inherits, if the
    /// `first` namesake of a call is one of its methods.
    pub(crate) fn inner_overload(
        &self,
        call: Site<'a>,
        first: &Target<'a>,
    ) -> Option<Resolution<'a>> {
        let (Target::Variable(first), Kind::Call) = (first, call.kind()) else { return None };
        let class = first.parent().filter(|it| it.kind() == Kind::Class)?;
        let namesakes = class.children_in(Role::Member).filter(|it| it.text() == call.text());
        let declared: Vec<_> = namesakes.map(|it| call.member.at(it)).collect();
        let parents = self.inner_supertypes(call.at(class));
        let above =
            parents.iter().filter_map(|it| it.class).flat_map(|it| self.accessible(it, call));
        let inherited = above.filter(|&above| {
            self.is_visible(above, call) && !declared.iter().any(|it| same_signature(*it, above))
        });
        let candidates: Vec<_> = declared.iter().copied().chain(inherited).collect();
        Some(match self.choose(call, &candidates)? {
            Target::Member(own) if declared.contains(&own) => Target::Variable(own.node).into(),
            target => Resolution { target, through: Through::Receiver(class) },
        })
    }

    fn most_specific(&self, site: Site<'a>, candidates: Vec<Member<'a>>) -> Target<'a> {
        let fits: Vec<_> = candidates.iter().filter_map(|member| self.fit(site, *member)).collect();
        let is_as_narrow = |one: &Fit<'a>, other: &Fit<'a>| {
            one.expected.iter().zip(&other.expected).all(|pair| match pair {
                (Some(one), Some(other)) => self.is_assignable(one, other) == Some(true),
                (_, other) => other.is_none(),
            })
        };
        // An override counts where the method was first declared.
        let home = |fit: &Fit<'a>| {
            let mut above = self.overridden(fit.member).into_iter().map(|it| it.class);
            above.rfind(|class| class.flavor() != Flavor::Interface).unwrap_or(fit.member.class)
        };
        let is_nearer = |one: &Fit<'a>, other: &Fit<'a>| {
            site.library().prefers_nearest_overloads
                && !home(one).is_named_as(home(other))
                && self.is_subclass(home(one), home(other))
        };
        let beats = |one: &Fit<'a>, other: &Fit<'a>| {
            if is_nearer(one, other) || is_nearer(other, one) {
                return one.is_sure && is_nearer(one, other);
            }
            let is_narrower =
                is_as_narrow(one, other) && !is_as_narrow(other, one) && !other.is_open;
            let is_exact = |fit: &Fit<'a>| fit.is_exact && fit.phase == 0;
            is_exact(one) && !is_exact(other)
                || one.is_sure
                    && (one.phase < other.phase || one.phase == other.phase && is_narrower)
        };
        let best: Vec<_> = fits
            .iter()
            .filter(|fit| !fits.iter().any(|other| beats(other, fit)))
            .map(|fit| fit.member)
            .collect();
        match best.as_slice() {
            [only] => Target::Member(*only),
            [] => Target::Overloads(candidates),
            _ => Target::Overloads(best),
        }
    }

    pub(crate) fn surely_takes(&self, call: Site<'a>, callee: Member<'a>) -> bool {
        self.fit(call, callee).is_some_and(|fit| fit.is_sure)
    }

    fn fit(&self, site: Site<'a>, member: Member<'a>) -> Option<Fit<'a>> {
        let mut fit = Fit {
            member,
            is_sure: true,
            is_exact: true,
            is_open: false,
            phase: 0,
            expected: Vec::new(),
        };
        let extended = member.node.child(Role::Receiver);
        fit.expected.push(extended.and_then(|extended| self.type_of(Site::new(member, extended))));
        fit.is_exact = extended.is_none();
        for Argument { parameter, values } in bind_arguments(site.node, member)? {
            let declared = self.type_of(Site::new(member, parameter));
            let is_variadic = parameter.has(Flags::VARIADIC);
            fit.phase = fit.phase.max(if is_variadic { 3 } else { u8::from(values.is_empty()) });
            fit.is_open |= !values.is_empty() && may_be_narrow(member, parameter);
            let is_single = values.len() == 1;
            for value in values {
                let given =
                    self.type_of(site.at(value)).filter(|_| !self.may_be_narrowed(site.at(value)));
                let spreads = is_variadic
                    && !(is_single && given.as_ref().is_some_and(|given| given.is("[]")));
                let expected = if spreads {
                    declared.as_ref().and_then(|all| all.argument(0))
                } else {
                    declared.clone()
                };
                fit.is_exact &= given.is_some() && given == expected;
                match (given, &expected) {
                    (Some(given), Some(expected)) => {
                        let verdict = self.takes_as(site.at(value), &given, expected);
                        verdict.unwrap_or(true).then_some(())?;
                        fit.is_sure &= verdict.is_some();
                        let is_bare = |known: &Type<'a>| known.rank().is_some() && !known.nullable;
                        if site.library().boxes_numbers && is_bare(&given) != is_bare(expected) {
                            fit.phase = fit.phase.max(2);
                        }
                    }
                    (None, Some(expected))
                        if matches!(value.kind(), Kind::Null | Kind::Lambda)
                            && expected.rank().is_some()
                            && !expected.nullable =>
                    {
                        return None;
                    }
                    _ => fit.is_sure = false,
                }
                fit.expected.push(expected);
            }
        }
        Some(fit)
    }

    /// Whether a parameter takes an argument of the `given` type. `None` if the source does not say.
    fn takes_as(&self, argument: Site<'a>, given: &Type<'a>, expected: &Type<'a>) -> Option<bool> {
        let (library, fits) = (argument.library(), self.is_assignable(given, expected));
        let is_literal = |it: Site<'a>| {
            matches!(it.kind(), Kind::Number | Kind::Unary | Kind::Binary | Kind::NamedArgument)
        };
        let is_enum = expected.class.is_some_and(|class| class.flavor() == Flavor::Enum);
        if given.is("int") && argument.subtree().all(is_literal) {
            let may_narrow = expected.rank().is_some() && !expected.is("char")
                || is_enum && argument.text() == "0";
            return fits.filter(|&fits| fits || !(library.narrows_literals && may_narrow));
        }
        let is_other_number = given.rank().zip(expected.rank()).is_some_and(|(a, b)| a != b);
        if is_other_number && !library.widens_arguments { Some(false) } else { fits }
    }
}
