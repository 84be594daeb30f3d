//! Finds what a name, selection, call or `this` refers to.

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Name, Node, Role};

use crate::{Resolver, Site, Type, is_type_variable};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Target<'a> {
    /// A local, parameter, local function, or member of an anonymous class, in the same chunk.
    Variable(Node<'a>),
    Member(Member<'a>),
    /// One of these: the arguments' types do not say which.
    Overloads(Vec<Member<'a>>),
    /// A class as a qualifier, or one that is made without a constructor of its own.
    Class(Class<'a>),
    /// Going by its spelling, a class outside the project, or a package that qualifies a member. It
    /// holds the name as written, or the class's keyword.
    Foreign(Name),
    /// It may be declared where the source does not show.
    #[default]
    Unknown,
    /// Every place that could declare it is in sight, and none does.
    Missing,
}

/// The object that `this` is, or that a name without a receiver is a member of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Through<'a> {
    /// The receiver is written, or none is needed.
    #[default]
    Nothing,
    /// The instance of this class, which is the one around the code or lies further out.
    Instance(Class<'a>),
    /// The receiver of this extension function, lambda or anonymous class.
    Receiver(Node<'a>),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Resolution<'a> {
    pub target: Target<'a>,
    pub through: Through<'a>,
}

impl<'a> Target<'a> {
    /// The members that it may be.
    pub fn members(&self) -> &[Member<'a>] {
        match self {
            Target::Member(member) => std::slice::from_ref(member),
            Target::Overloads(members) => members,
            _ => &[],
        }
    }

    pub fn member(&self) -> Option<Member<'a>> {
        if let Target::Member(member) = self { Some(*member) } else { None }
    }
}

impl<'a> From<Target<'a>> for Resolution<'a> {
    fn from(target: Target<'a>) -> Self {
        Resolution { target, through: Through::Nothing }
    }
}

impl<'a> Resolver<'a> {
    /// Whether code is the name of a class, and so has no value.
    pub fn names_class(&self, site: Site<'a>) -> bool {
        matches!(site.kind(), Kind::Name | Kind::Select)
            && matches!(self.resolve(site).target, Target::Class(_) | Target::Foreign(_))
    }

    /// The keyword of the built-in class that code names, if it does.
    pub fn class_keyword(&self, site: Site<'a>) -> Option<&'static str> {
        let is_foreign = |_: &&str| matches!(self.resolve(site).target, Target::Foreign(_));
        (site.library().keyword_for)(site.source()).filter(is_foreign)
    }

    /// Resolves a `Name`, `Select`, `Call`, `New`, `MethodReference`, `EnumConstant` or `This`, or
    /// the `NamedArgument` of an initialiser, an annotation or a copy.
    pub fn resolve(&self, site: Site<'a>) -> Resolution<'a> {
        if let Some(variable) = site.node.binding().filter(|it| !self.is_hidden(*it, site)) {
            return Target::Variable(variable).into();
        }
        self.resolutions.get(site.node, || match (site.kind(), site.child(Role::Receiver)) {
            (Kind::This | Kind::Super, _) => {
                Resolution { target: Target::Unknown, through: self.this(site) }
            }
            (Kind::New | Kind::EnumConstant, _) => {
                self.construction(site, self.type_of(site)).into()
            }
            _ if site.node.is_delegation()
                && let Some(local) = site.holder().inner_class() =>
            {
                let parent = self.inner_supertypes(site.at(local)).into_iter().next();
                self.construction(site, parent.filter(|_| site.text() == "super")).into()
            }
            (Kind::Call, _) if site.text() == "this" => {
                self.construction(site, Some(Type::of_class(site.class()))).into()
            }
            (Kind::Call, _) if site.text() == "super" => {
                let may_be_class =
                    |it: &&Type<'a>| it.class.is_none_or(|it| it.flavor() != Flavor::Interface);
                let parents = self.supertypes(site.class());
                self.construction(site, parents.iter().find(may_be_class).cloned()).into()
            }
            (Kind::Select | Kind::Call | Kind::MethodReference, Some(receiver)) => {
                self.qualified(site, receiver).into()
            }
            (Kind::Name | Kind::Call | Kind::MethodReference, None) if !site.text().is_empty() => {
                self.unqualified(site)
            }
            (Kind::NamedArgument, _) => {
                self.member_set_by(site).map_or(Target::Unknown, Target::Member).into()
            }
            _ => Resolution::default(),
        })
    }

    fn member_set_by(&self, argument: Site<'a>) -> Option<Member<'a>> {
        let user = argument.initialised().or(argument.parent())?;
        let owner = match user.kind() {
            Kind::Annotation => self.written_type(user, user.text()),
            Kind::New if argument.node.role() != Role::Argument => self.type_of(user),
            Kind::Call if user.makes_copy() && self.resolve(user).target.members().is_empty() => {
                let written = user.child(Role::Receiver);
                written.map_or_else(
                    || self.receiver_type(user, *self.receivers(user).first()?),
                    |it| self.type_of(it),
                )
            }
            _ => None,
        };
        let mut members = self.accessible(owner?.class?, argument).into_iter();
        members.find(|it| it.kind().is_field() || it.class.flavor() == Flavor::Annotation)
    }

    /// Whether a class between a variable and its name inherits a field that takes the name.
    fn is_hidden(&self, variable: Node<'a>, name: Site<'a>) -> bool {
        let between = name.node.ancestors().take_while(|outer| !outer.contains(variable));
        let hides = |it: &Node<'a>| it.kind() == Kind::Class && !it.has(Flags::YIELDS_TO_LOCALS);
        let parents = between.filter(hides).flat_map(|class| self.inner_supertypes(name.at(class)));
        let mut members =
            parents.filter_map(|it| it.class).flat_map(|it| self.accessible(it, name));
        members.any(|member| {
            member.kind().is_field() && !member.node.is_private() && self.is_visible(member, name)
        })
    }

    pub(crate) fn as_class(&self, site: Site<'a>, name: &str) -> Option<Target<'a>> {
        if site.kind() == Kind::Call && !site.file().profile().constructs_by_call {
            return None;
        }
        let last = site.text();
        let shared = site.file().profile().shared_name(name);
        let is_built_in = shared != name || Type::named(shared).is_immutable();
        let may_be_class = last.starts_with(char::is_uppercase);
        let is_qualifier = site.node.role() == Role::Receiver && site.kind() != Kind::Call;
        // A name by itself may as well be a property that is inherited from outside the project.
        if let Some(class) = may_be_class.then(|| self.class_at(site, name)).flatten()
            && !is_type_variable(site, name)
            && (is_qualifier || !self.is_presumed(site.class(), name))
        {
            return Some(self.class_target(site, class));
        }
        let is_listed = || site.library().knows_class(last);
        let looks_like_class = may_be_class && (last.contains(char::is_lowercase) || is_listed());
        let name = (site.library().keyword_for)(name).unwrap_or(name);
        (is_qualifier && (is_built_in || looks_like_class)).then(|| Target::Foreign(name.into()))
    }

    pub(crate) fn class_target(&self, site: Site<'a>, class: Class<'a>) -> Target<'a> {
        match site.kind() {
            Kind::Call if class.flavor() == Flavor::Object && !self.is_invoked(class, site) => {
                Target::Unknown
            }
            Kind::Call => self.construction(site, Some(Type::of_class(class))),
            _ => Target::Class(class),
        }
    }

    pub(crate) fn construction(&self, site: Site<'a>, made: Option<Type<'a>>) -> Target<'a> {
        let Some(class) = made.and_then(|made| made.class) else { return Target::Unknown };
        let all = self.constructors(class);
        let visible: Vec<_> = all.iter().copied().filter(|it| self.is_visible(*it, site)).collect();
        match self.choose(site, &visible).or_else(|| self.choose(site, &all)) {
            // The class's companion may take the call in its place.
            Some(Target::Member(hidden))
                if site.kind() == Kind::Call && !self.is_visible(hidden, site) =>
            {
                Target::Unknown
            }
            // Another part of the class may be out of sight.
            None if class.has(Flags::PARTIAL) && site.child(Role::Argument).is_some() => {
                Target::Unknown
            }
            chosen => chosen.unwrap_or(Target::Class(class)),
        }
    }

    pub fn constructors(&self, class: Class<'a>) -> Vec<Member<'a>> {
        let mut found = Vec::new();
        for part in self.parts(class) {
            let keyword =
                Some(part.file.profile().library.constructor_keyword).filter(|k| !k.is_empty());
            let others = keyword.into_iter().flat_map(|keyword| part.members_mentioning(keyword));
            found.extend(self.declared(part, part.name()).iter().copied().chain(others));
        }
        found.retain(|member| member.kind() == Kind::Constructor);
        found.sort();
        found.dedup();
        found
    }
}
