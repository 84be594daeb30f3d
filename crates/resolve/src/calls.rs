//! Matches a call's arguments to parameters, and finds the namesakes that it can mean.

use unfactor_ir::{Extensions, Flags, Kind, Member, Node, Role, words};

use crate::signatures::same_signature;
use crate::{Resolution, Resolver, Site, Target, Through};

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

/// Whether an argument is marked as lent just if its parameter takes a variable. A receiver needs no mark.
fn is_lent_alike(argument: &Argument<'_>) -> bool {
    argument.values.iter().filter(|it| it.role() != Role::Receiver).all(|&value| {
        let given = value.passed_value();
        let is_lent = given.kind() == Kind::Unary && matches!(given.text(), "ref" | "out");
        let is_read_only =
            argument.parameter.has_modifier("in") || argument.parameter.has_modifier("readonly");
        is_read_only || is_lent == argument.parameter.has(Flags::BY_REFERENCE)
    })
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
        _ if call.kind() != Kind::Call || method.kind() != Kind::Method => true,
        0 => !call.library().infers_from_arguments || wanted.all(is_inferred),
        written => wanted.count() == written,
    }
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
                    bind_arguments(site.node, *callee)
                        .is_some_and(|it| it.iter().all(is_lent_alike))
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
            let hides =
                |&it: &Member<'a>| same_signature(it, above) && !self.differs_in_detail(it, above);
            self.is_visible(above, call) && !declared.iter().any(hides)
        });
        let candidates: Vec<_> = declared.iter().copied().chain(inherited).collect();
        Some(match self.choose(call, &candidates)? {
            target
                if call.library().extensions != Extensions::None
                    && self.is_misfit(call, &target) =>
            {
                Resolution::default()
            }
            Target::Member(own) if declared.contains(&own) => Target::Variable(own.node).into(),
            target => Resolution { target, through: Through::Receiver(class) },
        })
    }
}
