//! The static type of an expression or variable.

use unfactor_ir::{
    Accessor, Extensions, Flags, Flavor, Kind, Member, Node, Role, Traits, lists, type_text,
};

use crate::literals::number_type;
use crate::{Resolver, Site, Target, Through, Type, is_type_variable};

impl<'a> Resolver<'a> {
    /// The type of an expression or variable, or a method's return type. A class's name has the
    /// class as its type.
    pub fn type_of(&self, site: Site<'a>) -> Option<Type<'a>> {
        let assumed = || self.assumed_types.get(&site.node).cloned();
        self.types.get(site.node, || self.infer(site).or_else(assumed))
    }

    /// As [`Resolver::type_of`], but a variable that is declared as a type parameter is any object.
    pub fn erased_type(&self, value: Site<'a>) -> Option<Type<'a>> {
        self.type_of(value).or_else(|| {
            let declared = value.at(value.node.binding()?);
            is_type_variable(declared, declared.node.type_text()?).then(|| Type::named("Object"))
        })
    }

    /// Sets the type that an expression or variable has if the source does not say.
    pub fn assume_type(&mut self, node: Node<'a>, assumed: Type<'a>) {
        self.assumed_types.insert(node, assumed);
    }

    /// The type of a node, if that is only assumed.
    pub fn assumed_type(&self, site: Site<'a>) -> Option<Type<'a>> {
        self.assumed_types.get(&site.node).filter(|_| self.infer(site).is_none()).cloned()
    }

    pub(crate) fn part(&self, site: Site<'a>, role: Role) -> Option<Type<'a>> {
        self.type_of(site.child(role)?)
    }

    fn infer(&self, site: Site<'a>) -> Option<Type<'a>> {
        match site.kind() {
            Kind::Type => self.written_type(site, site.text()),
            Kind::Name | Kind::Select | Kind::Call => self.reference_type(site),
            Kind::Local | Kind::Parameter | Kind::Field => self.variable_type(site),
            Kind::EnumConstant => Some(Type::of_class(site.class())),
            Kind::Method => self.part(site, Role::Type).or_else(|| {
                let only = site.child(Role::Body)?.child(Role::Statement)?;
                self.part(Some(only).filter(|only| only.node.has(Flags::IMPLICIT))?, Role::Value)
            }),
            // A suffix makes it a literal of another type.
            Kind::String if site.source().ends_with(char::is_alphanumeric) => None,
            Kind::String | Kind::Template => Some(Type::named("String")),
            Kind::Number => Some(Type::named(number_type(site.text(), site.library()))),
            Kind::Char => Some(Type::named("char")),
            Kind::Bool | Kind::TypeTest => Some(Type::named("boolean")),
            Kind::This => self.this_type(site),
            Kind::Super => self.super_type(site),
            Kind::New | Kind::NewArray | Kind::Cast if site.child(Role::Type).is_some() => {
                self.part(site, Role::Type)
            }
            Kind::New if site.text().is_empty() => self.written_type_of_place(site),
            Kind::NewArray => {
                let mut types = site.child(Role::Value)?.children().map(|it| self.type_of(it));
                let first = types.next()??;
                let is_uniform = types.all(|other| other.as_ref() == Some(&first));
                is_uniform.then(|| Type::array_of(first))
            }
            Kind::Unary | Kind::Postfix => self.unary_type(site),
            Kind::Opaque if lists(site.library().overflow_contexts, site.text()) => {
                self.type_of(site.children().find(|part| part.kind() != Kind::Token)?)
            }
            Kind::Assign => self.part(site, Role::Left),
            Kind::NamedArgument => self.part(site, Role::Value),
            Kind::Binary => self.binary_type(site),
            Kind::Conditional => self.either_type(site.child(Role::Then)?, site.child(Role::Else)?),
            Kind::Switch | Kind::If if site.node.role() != Role::Statement => self.yielded(site),
            Kind::Index => {
                let indexed = self.part(site, Role::Receiver)?;
                if site.node.is_slice() {
                    Some(indexed).filter(|it| it.class.is_none())
                } else if indexed.arguments.len() == 2 && indexed.class.is_none() {
                    indexed.argument(1)
                } else {
                    indexed.element()
                }
            }
            _ => None,
        }
    }

    fn variable_type(&self, site: Site<'a>) -> Option<Type<'a>> {
        if site.explicit_type().is_some() {
            return self.part(site, Role::Type);
        }
        let parent = site.parent()?;
        if site.node.children_in(Role::Modifier).any(|modifier| modifier.has(Flags::IMPLICIT)) {
            return None;
        }
        match parent.kind() {
            _ if site.node.has(Flags::DELEGATED) => None,
            Kind::TypeTest => {
                let tested = self.part(parent, Role::Operand)?;
                Some(Type {
                    nullable: tested.nullable && site.child(Role::Type).is_some(),
                    ..tested
                })
            }
            Kind::ForEach => self.part(parent, Role::Value)?.element(),
            Kind::Lambda => {
                let call = parent.parent().filter(|call| call.kind() == Kind::Call)?;
                let (traits, receiver) =
                    (self.library_call(call)?.traits, self.part(call, Role::Receiver)?);
                match parent.node.children_in(Role::Parameter).count() {
                    1 if traits.contains(Traits::PASSES_RECEIVER) => {
                        Some(Type { nullable: false, ..receiver })
                    }
                    1 if traits.contains(Traits::EACH) => receiver.element(),
                    _ => None,
                }
            }
            Kind::Method if parent.node.role() == Role::Accessor => self.type_of(parent.parent()?),
            _ => self.part(site, Role::Value).or_else(|| self.part(site, Role::Accessor)),
        }
    }

    fn reference_type(&self, site: Site<'a>) -> Option<Type<'a>> {
        match self.resolve(site).target {
            Target::Unknown if let Some(found) = self.generated_target(site) => {
                match found.accessor {
                    Accessor { chains: true, .. } => Some(Type::of_class(found.field.class)),
                    Accessor { sets: true, .. } => None,
                    _ => self.member_type(found.field, self.part(site, Role::Receiver)),
                }
            }
            Target::Variable(variable)
                if site.kind() != Kind::Call || variable.kind() == Kind::Method =>
            {
                self.type_of(site.at(variable))
            }
            Target::Member(member) if member.kind() == Kind::Constructor => {
                Some(Type::of_class(member.class))
            }
            Target::Member(held)
                if (site.kind(), held.kind()) == (Kind::Call, Kind::Field)
                    && site.library().calls_values =>
            {
                None
            }
            Target::Member(guess)
                if self.is_guessed_extension(site, guess)
                    && self.type_of_receiver(site).is_none() =>
            {
                None
            }
            Target::Member(member) => self.member_type(member, self.part(site, Role::Receiver)),
            Target::Class(class) => Some(Type::of_class(class)),
            Target::Overloads(all) => {
                let first = self.member_type(*all.first()?, None);
                first.filter(|first| {
                    all.iter().all(|other| self.member_type(*other, None).as_ref() == Some(first))
                })
            }
            Target::Foreign(name) => self.written_type(site, &name),
            Target::Unknown | Target::Missing => self.library_type(site),
            Target::Variable(_) => None,
        }
    }

    /// The type of a member of `receiver`, whose type arguments fill in those of its class.
    fn member_type(&self, member: Member<'a>, receiver: Option<Type<'a>>) -> Option<Type<'a>> {
        match (member.node.type_text(), receiver.filter(|known| known.class == Some(member.class)))
        {
            (Some(written), Some(receiver)) if !receiver.arguments.is_empty() => {
                let substitute = |name: &str| {
                    let mut variables = member.class.type_parameters();
                    receiver.argument(variables.position(|variable| variable.text() == name)?)
                };
                self.parse_type(Site::of(member), written, &substitute, 0)
            }
            _ => self.type_of(Site::of(member)),
        }
    }

    fn this_type(&self, site: Site<'a>) -> Option<Type<'a>> {
        self.receiver_type(site, self.resolve(site).through)
    }

    /// The supertype that `super` names, or else the one that has the member which is asked of it.
    fn super_type(&self, site: Site<'a>) -> Option<Type<'a>> {
        let parents = match self.resolve(site).through {
            Through::Receiver(inner) => self.inner_supertypes(site.at(inner)),
            Through::Instance(class) => self.supertypes(class).to_vec(),
            Through::Nothing => return None,
        };
        let named = parents.iter().find(|it| it.name == type_text::simple(site.text()));
        let name = site.parent().map_or("", Site::text);
        let has_body = |parent: &&Type<'a>| {
            let members = parent.class.map(|it| self.members(it, name)).unwrap_or_default();
            members.iter().any(|it| !it.has(Flags::ABSTRACT))
        };
        let is_class =
            |it: &&Type<'a>| it.class.is_some_and(|class| class.flavor() != Flavor::Interface);
        let classes = parents.iter().filter(is_class);
        let foreign = parents.iter().filter(|it| it.class.is_none());
        let interfaces = parents.iter().filter(|_| site.library().inherits_from_interfaces);
        let declaring = classes.clone().chain(interfaces).find(has_body);
        named.or(declaring).or(classes.chain(foreign).next()).cloned()
    }

    /// Whether the call that takes a lambda gives it a `this`, and that value if the call shows it.
    pub fn lambda_receiver(&self, lambda: Site<'a>) -> Option<Option<Site<'a>>> {
        let call = lambda.parent().filter(|call| call.kind() == Kind::Call)?;
        let binds = call.library().calls().any(|calls| {
            calls.traits.contains(Traits::BINDS_THIS)
                && calls.on.is_empty() == call.node.child(Role::Receiver).is_none()
                && calls.has(call.text())
        });
        let argument = call.child(Role::Argument).filter(|first| first.node != lambda.node);
        let declared = || self.declared_receiver(lambda).map(|_| None);
        binds.then(|| call.child(Role::Receiver).or(argument)).or_else(declared)
    }

    /// The parameter that takes a lambda, and the type that it gives the lambda as its `this`.
    pub(crate) fn declared_receiver(&self, lambda: Site<'a>) -> Option<(Site<'a>, &'a str)> {
        let may_have_one = lambda.library().extensions == Extensions::InScope;
        let parameter = may_have_one.then(|| self.parameter_for(lambda))??;
        Some((parameter, type_text::function_receiver(parameter.node.type_text()?)?))
    }

    /// The variable or field that an expression names.
    pub fn variable(&self, site: Site<'a>) -> Option<Node<'a>> {
        self.declaration(site).filter(|it| it.kind().is_variable())
    }

    pub(crate) fn declaration(&self, user: Site<'a>) -> Option<Node<'a>> {
        match self.resolve(user).target {
            Target::Variable(node) | Target::Member(Member { node, .. }) => Some(node),
            _ => None,
        }
    }
}
