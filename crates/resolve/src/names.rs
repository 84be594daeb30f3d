//! Finds what a name, selection, call or `this` refers to.

use std::rc::Rc;

use unfactor_ir::{Class, Extensions, Flags, Flavor, Kind, Member, Name, Node, Role, lists};

use crate::classes::{import_of, imports_of};
use crate::{Resolver, Site, Type};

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
            member.kind().is_field()
                && member.node.visibility() != Some("private")
                && self.is_visible(member, name)
        })
    }

    /// The objects whose members are in scope at `site`, innermost first.
    pub fn receivers(&self, site: Site<'a>) -> Vec<Through<'a>> {
        let has_receiver = |outer: &Site<'a>| match outer.kind() {
            Kind::Class => {
                outer.node.role() != Role::Member
                    || outer.parent().is_some_and(|p| p.kind() != Kind::Group)
            }
            Kind::Lambda => self.lambda_receiver(*outer).is_some(),
            Kind::Method | Kind::Field => outer.node.child(Role::Receiver).is_some(),
            _ => false,
        };
        let inner =
            site.ancestors().filter(has_receiver).map(|outer| Through::Receiver(outer.node));
        let classes = site.class().and_outers();
        inner.chain(classes.map(Through::Instance)).collect()
    }

    pub fn receiver_type(&self, site: Site<'a>, through: Through<'a>) -> Option<Type<'a>> {
        match through {
            Through::Nothing => None,
            Through::Instance(class) => Some(Type::of_class(class)),
            Through::Receiver(node) => match node.kind() {
                Kind::Class => self.inner_supertypes(site.at(node)).into_iter().next(),
                Kind::Lambda => match self.lambda_receiver(site.at(node))? {
                    Some(subject) => self.type_of(subject),
                    None if let Some((parameter, written)) =
                        self.declared_receiver(site.at(node)) =>
                    {
                        self.written_type(parameter, written)
                    }
                    None => {
                        let (call, mut builders) = (node.parent()?, site.library().builders.iter());
                        builders.find(|it| it.0 == call.text()).map(|it| Type::named(it.1))
                    }
                },
                _ => self.type_of(site.at(node.child(Role::Receiver)?)),
            },
        }
    }

    fn this(&self, site: Site<'a>) -> Through<'a> {
        let receivers = self.receivers(site);
        let is_meant = |through: &&Through<'a>| match through {
            Through::Instance(class) => {
                site.text().is_empty() || site.text().rsplit('.').next() == Some(class.name())
            }
            Through::Receiver(node) if site.kind() == Kind::Super => {
                node.kind() == Kind::Class && site.text().is_empty()
            }
            Through::Receiver(node) => {
                let call = node.parent().filter(|_| node.kind() == Kind::Lambda);
                ["", node.text(), call.map_or("", Node::text)].contains(&site.text())
            }
            Through::Nothing => false,
        };
        receivers.iter().find(is_meant).copied().unwrap_or(Through::Instance(site.class()))
    }

    fn unqualified(&self, site: Site<'a>) -> Resolution<'a> {
        if let Some(near) = self.in_pattern(site).or_else(|| self.in_chunk(site)) {
            return self.inner_overload(site, &near).unwrap_or(near.into());
        }
        if site.is_backing_field() {
            return Resolution {
                target: Target::Unknown,
                through: Through::Instance(site.class()),
            };
        }
        let (mut open, mut misfit, mut unfit) = (None, None, None);
        let looks_further = site.library().extensions == Extensions::InScope;
        for through in self.receivers(site) {
            let receiver = self.receiver_type(site, through);
            let class = receiver.as_ref().and_then(|receiver| receiver.class);
            let mut candidates =
                class.map(|class| self.accessible(class, site)).unwrap_or_default();
            candidates.retain(|field| !self.names_type_of(site, *field));
            if open.is_some() && !has_instance(site, through) {
                candidates.retain(|it| it.has(Flags::STATIC) || it.kind() == Kind::EnumConstant);
            }
            let own = self.choose(site, &candidates);
            let extension = || self.extension_for(site, Some(receiver.as_ref()?));
            let found = match own {
                Some(own) if self.is_misfit(site, &own) => extension().or(Some(own)),
                own => own.or_else(extension),
            };
            if let Some(target) = found {
                let needs_instance = |member: &Member<'a>| {
                    !member.has(Flags::STATIC) || member.node.child(Role::Receiver).is_some()
                };
                let through = if target.members().iter().any(needs_instance) {
                    through
                } else {
                    Through::Nothing
                };
                if !looks_further || !self.is_misfit(site, &target) {
                    return Resolution { target, through };
                }
                unfit = unfit.or(Some(Resolution { target, through }));
            }
            let is_of_any_object = site.kind() == Kind::Call
                && matches!(through, Through::Receiver(it) if it.kind() != Kind::Class)
                && lists(site.library().universal_methods, site.text());
            if is_of_any_object || receiver.is_some_and(|it| self.is_library_member(site, &it)) {
                return Resolution { target: Target::Unknown, through: open.unwrap_or(through) };
            }
            if class.is_none_or(|class| self.is_open(class)) {
                open = open.or(Some(through));
            }
            misfit = misfit.or(candidates.first().copied());
        }
        let mut top_level = self.top_level(site);
        top_level.retain(|member| member.node.child(Role::Receiver).is_none());
        // A function that is named after a class is one more overload of its constructors.
        if site.kind() == Kind::Call
            && !top_level.is_empty()
            && import_of(site.file(), site.text())
                .is_none_or(|import| self.class(&import.path, site.file()).is_some())
            && let Some(made) = self.as_class(site, site.text())
        {
            top_level.extend(made.members());
        }
        // Another import, or the standard library, may offer an overload that fits.
        let has_rivals = site.library().has_top_level_members
            || imports_of(site.file(), site.text()).nth(1).is_some();
        let chosen = self.choose(site, &top_level);
        if has_rivals && chosen.as_ref().is_some_and(|it| self.is_misfit(site, it)) {
            return unfit.unwrap_or_default();
        }
        if let Some(target) = chosen.or_else(|| self.as_class(site, site.text())) {
            return target.into();
        }
        match open {
            None if let Some(unfit) = unfit => unfit,
            _ if import_of(site.file(), site.text()).is_some() => Target::Unknown.into(),
            _ if let Some(local) = self.called_local(site) => Target::Variable(local).into(),
            Some(through) => Resolution { target: Target::Unknown, through },
            None if self.may_narrow_this(site) => Target::Unknown.into(),
            None if misfit.is_some() && !self.may_be_standard(site) => Target::Missing.into(),
            None => match undeclared(site) {
                found if found.target == Target::Missing && self.may_be_standard(site) => {
                    Resolution::default()
                }
                found => found,
            },
        }
    }

    /// Beside a property `Color Color`, the `Color` of `Color.Red` is the type.
    fn names_type_of(&self, name: Site<'a>, field: Member<'a>) -> bool {
        let is_namesake = name.node.role() == Role::Receiver
            && field.kind() == Kind::Field
            && field.node.type_text() == Some(name.text());
        let needs_no_instance = |user: Site<'a>| {
            let members = self.accessible(self.class_at(name, name.text())?, user);
            let is_shared =
                |it: &Member<'a>| it.has(Flags::STATIC) || it.kind() == Kind::EnumConstant;
            Some(!members.is_empty() && members.iter().all(is_shared))
        };
        is_namesake
            && (field.node.contains(name.node)
                || name.holder().declaration().has(Flags::STATIC) && !field.has(Flags::STATIC)
                || name.parent().and_then(needs_no_instance) == Some(true))
    }

    /// What the chunk itself declares, other than the variables that names are bound to already.
    fn in_chunk(&self, site: Site<'a>) -> Option<Target<'a>> {
        let is_it = |node: &Node<'a>| node.text() == site.text();
        let calls_variables = site.kind() == Kind::Call && site.library().calls_values;
        let is_called = |it: &Node<'a>| is_callable(*it) && self.may_be_called(site.at(*it), site);
        let declares = |node: Node<'a>| match node.kind() {
            Kind::Method if site.kind() != Kind::Name || site.library().has_method_groups => {
                let is_local = node.role() == Role::Statement
                    || node.parent().is_some_and(|p| p.kind() == Kind::Class);
                Some(node).filter(|node| is_local && is_it(node))
            }
            Kind::Parameter if calls_variables => Some(node).filter(is_it).filter(is_called),
            Kind::Declare if calls_variables && node.id() + node.size() <= site.node.id() => {
                node.children_in(Role::Variable).find(is_it).filter(is_called)
            }
            _ => None,
        };
        // Searching the blocks around every name would take quadratic time in a long one.
        let root = site.node.tree().root();
        let callables = self.callables.get(root, || {
            let is_candidate = |node: &Node<'a>| match node.kind() {
                Kind::Local | Kind::Parameter => is_callable(*node),
                kind => kind == Kind::Method,
            };
            Rc::new(root.subtree().filter(is_candidate).map(Node::text).collect())
        });
        let mut around = site.node.ancestors().take_while(|_| callables.contains(site.text()));
        if let Some(near) = around.find_map(|outer| outer.children().find_map(declares)) {
            return Some(Target::Variable(near));
        }
        // Initialisers see the primary constructor's plain parameters.
        let outermost = site
            .node
            .ancestors()
            .find(|node| node.parent().is_some_and(|p| p.kind() == Kind::Group))?;
        let initialises = matches!(outermost.kind(), Kind::Field | Kind::Initializer | Kind::Class)
            && !site.node.ancestors().any(|node| node.role() == Role::Accessor);
        let header =
            site.class().chunks().first().filter(|_| initialises && site.kind() == Kind::Name)?;
        let members = || site.class().members_in(header);
        let constructor = members()
            .find(|member| member.kind() == Kind::Constructor && member.has(Flags::PRIMARY))?;
        let is_field = members().any(|member| member.kind() == Kind::Field && is_it(&member.node));
        constructor
            .parameters()
            .find(is_it)
            .filter(|_| !is_field)
            .map(|parameter| Target::Member(constructor.at(parameter)))
    }

    fn qualified(&self, site: Site<'a>, receiver: Site<'a>) -> Target<'a> {
        if let Some(target) = self.through_package(site, receiver) {
            return target;
        }
        let known = self.type_of(receiver);
        let class = known.as_ref().and_then(|known| known.class);
        if let (Kind::This, Through::Receiver(inner)) =
            (receiver.kind(), self.resolve(receiver).through)
        {
            let is_it = |node: &Node<'a>| {
                node.text() == site.text()
                    && (node.kind() == Kind::Method) == (site.kind() != Kind::Select)
            };
            if let Some(own) = inner.children_in(Role::Member).find(is_it).map(Target::Variable) {
                return self.inner_overload(site, &own).map_or(own, |found| found.target);
            }
        }
        let mut candidates = class.map(|class| self.accessible(class, site)).unwrap_or_default();
        if site.kind() == Kind::MethodReference && site.text() == "new" {
            return self.construction(site, known);
        }
        if !self.names_class(receiver) {
            // An instance does not have the members of its class's companion.
            candidates.retain(|it| !it.class.is_companion() || Some(it.class) == class);
        }
        if site.library().extensions == Extensions::InScope
            && site.kind() == Kind::Call
            && !matches!(receiver.kind(), Kind::Call | Kind::New)
            && let Target::Class(named) = self.resolve(receiver).target
            && named.flavor() != Flavor::Object
        {
            // A class's name is no instance, and the call may be of an extension of its companion.
            candidates.retain(|it| it.has(Flags::STATIC) || !self.is_subclass(named, it.class));
        }
        if let Some(target) = self.choose(site, &candidates) {
            // A member that is out of reach or cannot take the call leaves it to an extension.
            let needs_class = |it: Member<'a>| {
                it.has(Flags::STATIC) && it.kind() == Kind::Method && !self.names_class(receiver)
            };
            let is_hidden =
                target.member().is_some_and(|it| !self.is_visible(it, site) || needs_class(it));
            let yields = site.library().extensions != Extensions::None
                && (is_hidden || self.is_misfit(site, &target));
            let extension = yields.then(|| self.extension_for(site, known.as_ref())).flatten();
            return extension.filter(|it| !self.is_misfit(site, it)).unwrap_or(target);
        }
        let is_misfit = !candidates.is_empty();
        if let Some(all) =
            self.with_narrower(site, receiver, &self.extensions(site, known.as_ref()))
        {
            return Target::Overloads(all);
        }
        let starts_with_value = || {
            let mut qualifiers =
                std::iter::successors(Some(receiver), |it| it.child(Role::Receiver));
            qualifiers.any(|qualifier| self.variable(qualifier).is_some())
        };
        let dotted = dotted_name(site.node).filter(|_| !starts_with_value());
        let found = self.extension_for(site, known.as_ref()).or_else(|| {
            match (self.resolve(receiver).target, dotted) {
                (Target::Class(outer), _) if let Some(nested) = self.nested(outer, site.text()) => {
                    Some(self.class_target(site, self.behind_aliases(nested)?))
                }
                (Target::Class(object), _) if is_its_instance(site, object) => {
                    Some(Target::Class(object))
                }
                // A package may be named after a class in it.
                (Target::Class(_), Some(dotted)) if site.library().packages_nest => {
                    self.class_at(site, &dotted).map(Target::Class)
                }
                (Target::Foreign(_), Some(dotted)) if !site.library().files_name_classes => {
                    (site.library().keyword_for)(&dotted).map(|it| Target::Foreign(it.into()))
                }
                (Target::Unknown | Target::Missing | Target::Foreign(_), Some(dotted))
                    if is_package_path(&dotted, site) =>
                {
                    self.as_class(site, &dotted)
                }
                _ => None,
            }
        });
        let library = site.library();
        let is_closed = class.is_some_and(|class| !self.is_open(class))
            && !lists(library.universal_methods, site.text())
            && (library.extensions == Extensions::None || is_misfit);
        let found = found.or_else(|| self.choose(site, &self.narrower_members(site, receiver)));
        found.unwrap_or(if is_closed { Target::Missing } else { Target::Unknown })
    }

    /// The members of a class and its companions that have the name at `site`.
    pub(crate) fn accessible(&self, class: Class<'a>, site: Site<'a>) -> Vec<Member<'a>> {
        let mut found = self.members_seen(class, site);
        for owner in self.lineage(class).iter() {
            let companions = owner.nested().filter(|it| it.is_companion());
            found.extend(companions.flat_map(|it| self.members(it, site.text())));
        }
        let is_interface = |class: Class<'a>| class.flavor() == Flavor::Interface;
        let hides_interfaces = !site.library().inherits_from_interfaces && !is_interface(class);
        found.retain(|member| {
            member.node.child(Role::Receiver).is_none()
                && !(hides_interfaces && is_interface(member.class))
        });
        let is_visible = |member: &Member<'a>| self.is_visible(*member, site);
        if found.len() > 1 && found.iter().any(is_visible) {
            found.retain(is_visible);
        }
        found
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
            && (is_qualifier || !self.is_presumed(site.class(), name))
        {
            return Some(self.class_target(site, class));
        }
        let is_listed = || site.library().knows_class(last);
        let looks_like_class = may_be_class && (last.contains(char::is_lowercase) || is_listed());
        let name = (site.library().keyword_for)(name).unwrap_or(name);
        (is_qualifier && (is_built_in || looks_like_class)).then(|| Target::Foreign(name.into()))
    }

    fn class_target(&self, site: Site<'a>, class: Class<'a>) -> Target<'a> {
        match site.kind() {
            Kind::Call => self.construction(site, Some(Type::of_class(class))),
            _ => Target::Class(class),
        }
    }

    fn construction(&self, site: Site<'a>, made: Option<Type<'a>>) -> Target<'a> {
        let Some(class) = made.and_then(|made| made.class) else { return Target::Unknown };
        match self.choose(site, &self.constructors(class)) {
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

/// A name that no class in scope declares or could inherit: the language or a library may.
fn undeclared(site: Site<'_>) -> Resolution<'_> {
    let library = site.library();
    if [library.universal_methods, library.class_getters].iter().any(|it| lists(it, site.text())) {
        return Resolution { target: Target::Unknown, through: Through::Instance(site.class()) };
    }
    let mut wildcards = site.file().imports.iter().filter(|import| import.wildcard);
    let may_be_imported = wildcards.any(|import| import.is_static || library.has_top_level_members);
    let may_be_standard = library.has_top_level_members
        && (site.kind() == Kind::Call
            || site.ancestors().any(|outer| outer.kind() == Kind::Lambda));
    let may_be_type = site.text().starts_with(char::is_uppercase)
        && library.types_are_patterns
        && site.parent().is_some_and(|user| {
            site.node.role() == Role::Label
                || user.kind() == Kind::Opaque
                || user.kind() == Kind::Call && lists(library.universal_methods, user.text())
        });
    let is_open =
        may_be_imported || may_be_standard || may_be_type || site.node.has(Flags::CONSTANT);
    if is_open { Target::Unknown } else { Target::Missing }.into()
}

/// Whether code has an object of a class around it, as that in a static nested class has not.
fn has_instance<'a>(site: Site<'a>, through: Through<'a>) -> bool {
    let Through::Instance(outer) = through else { return true };
    let mut between = site.class().and_outers().take_while(|it| *it != outer);
    let is_object = |class: Class<'a>| class.flavor() == Flavor::Object;
    is_object(outer) || between.all(|it| !it.has(Flags::STATIC) && !is_object(it))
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

/// Whether a selection is the field through which other languages reach an object.
fn is_its_instance(site: Site<'_>, object: Class<'_>) -> bool {
    (site.kind(), object.flavor()) == (Kind::Select, Flavor::Object)
        && site.text() == object.file.profile().library.instance_field
}

/// `a.b.c`, if the node is no more than that.
fn dotted_name(node: Node<'_>) -> Option<String> {
    match node.child(Role::Receiver) {
        None => {
            (node.kind() == Kind::Name && node.binding().is_none()).then(|| node.text().to_owned())
        }
        Some(receiver)
            if matches!(receiver.kind(), Kind::Name | Kind::Select)
                && node.text().starts_with(char::is_alphabetic) =>
        {
            Some(format!("{}.{}", dotted_name(receiver)?, node.text()))
        }
        Some(_) => None,
    }
}

/// Whether `a.b.C` can be a class with its package, rather than a field of a field.
fn is_package_path(dotted: &str, site: Site<'_>) -> bool {
    site.library().packages_nest
        || dotted.matches('.').count() > 1
        || dotted.starts_with(char::is_uppercase)
}
