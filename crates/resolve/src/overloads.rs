//! Chooses among the overloads that a call's arguments can be bound to, by their types.

use unfactor_ir::{Flags, Flavor, Kind, Member, Node, Role, lists, only, type_text};

use crate::{Argument, Resolver, Site, Target, Type, bind_arguments, is_type_variable};

/// How well a candidate takes a call's arguments.
struct Fit<'a> {
    member: Member<'a>,
    /// The source shows that every argument fits.
    is_sure: bool,
    /// Every argument has just its parameter's type, so no other candidate is more specific.
    is_exact: bool,
    /// It takes a type that is not known, and may be narrower than any rival takes.
    is_open: bool,
    nearness: Option<usize>,
    /// Lower is preferred: all arguments as they are, then defaults, boxing, and variadic arguments.
    phase: u8,
    /// The parameter type that each argument meets, in order.
    expected: Vec<Option<Type<'a>>>,
}

impl<'a> Resolver<'a> {
    pub(crate) fn most_specific(&self, site: Site<'a>, candidates: Vec<Member<'a>>) -> Target<'a> {
        let fits: Vec<_> = candidates.iter().filter_map(|member| self.fit(site, *member)).collect();
        let is_as_narrow = |one: &Fit<'a>, other: &Fit<'a>| {
            one.expected.iter().zip(&other.expected).all(|pair| match pair {
                (Some(one), Some(other)) => {
                    let loses_null =
                        one.nullable && other.is_primitive() && !site.library().boxes_numbers;
                    !loses_null && self.is_assignable(one, other) == Some(true)
                }
                (_, other) => other.is_none(),
            })
        };
        // An override counts where the method was first declared.
        let home = |fit: &Fit<'a>| {
            let mut above = self.overridden(fit.member).into_iter().map(|it| it.class);
            above.rfind(|class| class.flavor() != Flavor::Interface).unwrap_or(fit.member.class)
        };
        let is_nearer = |one: &Fit<'a>, other: &Fit<'a>| {
            other.member.class.is_companion() && !one.member.class.is_companion()
                || one.nearness.zip(other.nearness).is_some_and(|(near, far)| near > far)
                || site.library().prefers_nearest_overloads
                    && !home(one).is_named_as(home(other))
                    && self.is_subclass(home(one), home(other))
        };
        let beats = |one: &Fit<'a>, other: &Fit<'a>| {
            if is_nearer(one, other) || is_nearer(other, one) {
                return one.is_sure && is_nearer(one, other);
            }
            let is_narrower =
                is_as_narrow(one, other) && !is_as_narrow(other, one) && !other.is_open;
            let has_phases = site.library().overloads_in_phases;
            let is_exact = |fit: &Fit<'a>| fit.is_exact && (fit.phase == 0 || !has_phases);
            let is_better = match has_phases {
                true => one.phase < other.phase || one.phase == other.phase && is_narrower,
                false => {
                    is_narrower
                        || one.phase < other.phase && is_as_narrow(one, other) && !other.is_open
                }
            };
            is_exact(one) && !is_exact(other) || one.is_sure && is_better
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

    /// Whether the types of a call's arguments rule out all that it was taken to mean.
    pub(crate) fn is_misfit(&self, call: Site<'a>, target: &Target<'a>) -> bool {
        let refuses = |it: &Member<'a>| match it.kind().is_function() {
            true => self.fit(call, *it).is_none(),
            false => {
                call.library().calls_values && self.is_called(Site::of(*it), call) != Some(true)
            }
        };
        call.kind() == Kind::Call
            && !target.members().is_empty()
            && target.members().iter().all(refuses)
    }

    fn fit(&self, site: Site<'a>, member: Member<'a>) -> Option<Fit<'a>> {
        let extended = member.node.child(Role::Receiver);
        let receiver = extended.and_then(|it| self.type_of(Site::new(member, it)));
        let mut fit = Fit {
            member,
            is_sure: !receiver.as_ref().is_some_and(|it| self.may_be_null_for(site, it)),
            is_exact: extended.is_none(),
            is_open: extended.is_some_and(|it| may_be_narrow(member, it.text())),
            nearness: self.nearness(site, member),
            phase: 0,
            expected: vec![receiver],
        };
        for Argument { parameter, values } in bind_arguments(site.node, member)? {
            let declared = self.type_of(Site::new(member, parameter));
            let is_variadic = parameter.has(Flags::VARIADIC);
            let is_array = |it: Node<'a>| self.is_whole_array(site.at(it), declared.as_ref());
            let is_whole =
                only(values.iter().copied()).filter(|_| is_variadic).map_or(Some(false), is_array);
            if is_whole.is_none() {
                (fit.is_sure, fit.is_exact, fit.is_open) = (false, false, true);
                fit.expected.push(None);
                continue;
            }
            let spreads = is_variadic && is_whole == Some(false);
            fit.phase = fit.phase.max(if spreads { 3 } else { u8::from(values.is_empty()) });
            fit.is_open |= !values.is_empty()
                && may_be_narrow(member, parameter.type_text().unwrap_or_default());
            let expected =
                if spreads { declared.and_then(|all| all.argument(0)) } else { declared };
            for value in values {
                self.add_argument(&mut fit, site.at(value), parameter, expected.clone())?;
            }
        }
        Some(fit)
    }

    /// Whether a call's receiver may be a null that an extension of `extended` refuses. The compiler
    /// may know better, from an assignment or a contract.
    fn may_be_null_for(&self, call: Site<'a>, extended: &Type<'a>) -> bool {
        let given = || self.type_of(call.child(Role::Receiver)?);
        !extended.nullable
            && !call.node.has(Flags::NULL_SAFE)
            && given().is_some_and(|it| it.nullable)
    }

    /// Notes how well an argument fits its parameter. `None` if it does not.
    fn add_argument(
        &self,
        fit: &mut Fit<'a>,
        argument: Site<'a>,
        parameter: Node<'a>,
        expected: Option<Type<'a>>,
    ) -> Option<()> {
        let given = self.type_of(argument).filter(|_| !self.may_be_narrowed(argument));
        let verdict = match (&given, &expected) {
            (Some(given), Some(expected)) => {
                let is_boxed = given.is_primitive() != expected.is_primitive();
                if argument.library().boxes_numbers && is_boxed {
                    fit.phase = fit.phase.max(2);
                }
                self.takes_as(argument, given, expected)
            }
            (None, Some(expected)) if refuses(expected, argument.node) => Some(false),
            _ => None,
        };
        let is_sure = verdict.is_some() && !wants_mutable(fit.member, parameter);
        fit.is_sure &= is_sure;
        fit.is_exact &= is_sure && given == expected;
        fit.expected.push(expected);
        verdict.unwrap_or(true).then_some(())
    }

    /// Whether the only argument of a variadic parameter is its array. `None` if it may or may not be.
    fn is_whole_array(&self, argument: Site<'a>, declared: Option<&Type<'a>>) -> Option<bool> {
        match self.type_of(argument).filter(|it| it.is("[]")).zip(declared) {
            _ if !argument.library().spreads_unasked && argument.kind() != Kind::NamedArgument => {
                Some(false)
            }
            Some((given, declared)) => self.takes_as(argument, &given, declared),
            None => (argument.kind() != Kind::Null).then_some(false),
        }
    }
}

/// Whether a written type is that of a function, or a variable that counts as what it stands for.
/// Where type arguments are erased, a method's own counts as its bound.
fn may_be_narrow<'a>(method: Member<'a>, written: &str) -> bool {
    let name = type_text::base(written);
    let is_unbounded = |own: Node<'a>| own.text() == name && own.child(Role::Extends).is_none();
    let is_widest = method.file().profile().library.erases_type_arguments
        && method.node.children_in(Role::TypeParameter).any(is_unbounded);
    type_text::arities(written).is_some() || !is_widest && is_type_variable(Site::of(method), name)
}

/// Whether a parameter wants the mutable variant of a type, which goes by the same name.
pub(crate) fn wants_mutable<'a>(method: Member<'a>, parameter: Node<'a>) -> bool {
    let variants = method.file().profile().library.mutable_variants;
    parameter.type_text().is_some_and(|it| lists(variants, type_text::simple(it)))
}

/// Whether a parameter cannot take an argument that has no type of its own.
fn refuses(expected: &Type<'_>, argument: Node<'_>) -> bool {
    match argument.kind() {
        Kind::Null => expected.is_primitive(),
        Kind::Lambda => expected.is_immutable() || expected.is("[]"),
        _ => false,
    }
}
