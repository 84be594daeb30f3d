//! Finds what a name means where no receiver is written, from the nearest scope outwards.

use std::rc::Rc;

use unfactor_ir::{Class, Extensions, Flags, Flavor, Kind, Member, Node, Role, lists};

use crate::{Resolution, Resolver, Site, Target, Through, Type, import_of, imports_of};

/// What the objects around a name leave of it, if none surely has it.
#[derive(Default)]
struct Remains<'a> {
    /// The nearest that may have members which the source does not show.
    open: Option<Through<'a>>,
    /// The nearest member that takes as many arguments, though maybe not these.
    misfit: Option<Resolution<'a>>,
    has_namesake: bool,
}

impl<'a> Resolver<'a> {
    pub(crate) fn unqualified(&self, site: Site<'a>) -> Resolution<'a> {
        if let Some(near) = self.in_pattern(site).or_else(|| self.in_chunk(site, Some(true))) {
            return self.inner_overload(site, &near).unwrap_or(near.into());
        }
        if site.is_backing_field() {
            return of_own_object(site);
        }
        let mut remains = Remains::default();
        let mut receivers = self.receivers(site).into_iter();
        receivers
            .find_map(|through| self.in_receiver(site, through, &mut remains))
            .or_else(|| self.in_file(site, &remains))
            .unwrap_or_else(|| self.out_of_sight(site, remains))
    }

    fn in_receiver(
        &self,
        site: Site<'a>,
        through: Through<'a>,
        remains: &mut Remains<'a>,
    ) -> Option<Resolution<'a>> {
        let receiver = self.receiver_type(site, through);
        let class = receiver.as_ref().and_then(|receiver| receiver.class);
        let mut candidates = class.map(|class| self.accessible(class, site)).unwrap_or_default();
        candidates.retain(|field| !self.names_type_of(site, *field));
        if remains.open.is_some() && !has_instance(site, through) {
            candidates.retain(is_shared);
        }
        let looks_further = site.library().extensions == Extensions::InScope;
        let judged =
            |target: Target<'a>| (!looks_further || !self.is_misfit(site, &target), target);
        let extension = || self.extension_for(site, Some(receiver.as_ref()?)).map(judged);
        let found = match self.choose(site, &candidates).map(judged) {
            own @ Some((true, _)) => own,
            own => extension().or(own),
        };
        if let Some((fits, target)) = found {
            let needs_instance =
                |it: &Member<'a>| !it.has(Flags::STATIC) || it.node.child(Role::Receiver).is_some();
            let needed = Some(through).filter(|_| target.members().iter().any(needs_instance));
            let found = Resolution { target, through: needed.unwrap_or_default() };
            if fits {
                return Some(found);
            }
            remains.misfit.get_or_insert(found);
        }
        let is_of_any_object = site.kind() == Kind::Call
            && class.is_none_or(|class| class.flavor() != Flavor::Module)
            && !(looks_further && site.children_in(Role::Argument).count() > 1)
            && lists(site.library().universal_methods, site.text());
        if is_of_any_object
            || class.is_some_and(|class| self.generated_on(class, site).is_some())
            || receiver.is_some_and(|it| self.is_library_member(site, &it))
        {
            let through = remains.open.unwrap_or(through);
            return Some(Resolution { target: Target::Unknown, through });
        }
        if class.is_none_or(|class| self.is_open(class)) {
            remains.open.get_or_insert(through);
        }
        remains.has_namesake |= !candidates.is_empty();
        None
    }

    /// A top-level or imported member, or a class.
    fn in_file(&self, site: Site<'a>, remains: &Remains<'a>) -> Option<Resolution<'a>> {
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
        match self.choose(site, &top_level) {
            Some(chosen) if has_rivals && self.is_misfit(site, &chosen) => {
                Some(remains.misfit.clone().unwrap_or_default())
            }
            chosen => chosen.or_else(|| self.as_class(site, site.text())).map(Resolution::from),
        }
    }

    /// A name that nothing in sight surely takes.
    fn out_of_sight(&self, site: Site<'a>, remains: Remains<'a>) -> Resolution<'a> {
        let library = site.library();
        let may_be_called = |it: Member<'a>| {
            it.kind() == Kind::Field && self.is_called(Site::of(it), site).is_none()
        };
        let stands = |misfit: &Resolution<'a>| {
            remains.open.is_none() || misfit.target.member().is_some_and(may_be_called)
        };
        let is_of_any_object = [library.universal_methods, library.class_getters]
            .iter()
            .any(|it| lists(it, site.text()));
        let is_elsewhere = || {
            self.may_narrow_this(site)
                || self.is_standard_call(site)
                || !remains.has_namesake && may_be_foreign(site)
        };
        match remains.open {
            _ if import_of(site.file(), site.text()).is_some() && remains.misfit.is_none() => {
                Resolution::default()
            }
            _ if site.kind() == Kind::Call
                && let Some(variable) = self.in_chunk(site, None) =>
            {
                variable.into()
            }
            _ if let Some(misfit) = remains.misfit.clone().filter(stands) => misfit,
            _ if let Some(local) = self.called_local(site) => Target::Variable(local).into(),
            Some(through) => Resolution { target: Target::Unknown, through },
            None if is_of_any_object => of_own_object(site),
            None if is_elsewhere() => Resolution::default(),
            None => Target::Missing.into(),
        }
    }

    /// Beside a property `Color Color`, the `Color` of `Color.Red` is the type.
    fn names_type_of(&self, name: Site<'a>, field: Member<'a>) -> bool {
        let is_namesake = name.node.role() == Role::Receiver
            && field.kind() == Kind::Field
            && field.node.type_text() == Some(name.text());
        let needs_no_instance = |user: Site<'a>| {
            let members = self.accessible(self.class_at(name, name.text())?, user);
            Some(!members.is_empty() && members.iter().all(is_shared))
        };
        is_namesake
            && (field.node.contains(name.node)
                || name.holder().declaration().has(Flags::STATIC) && !field.has(Flags::STATIC)
                || name.parent().and_then(needs_no_instance) == Some(true))
    }

    /// What the chunk itself declares, other than the variables that names are bound to already.
    /// A call may be of a variable if [`Resolver::is_called`] says `wanted` of that.
    fn in_chunk(&self, site: Site<'a>, wanted: Option<bool>) -> Option<Target<'a>> {
        let is_it = |node: &Node<'a>| node.text() == site.text();
        let calls_variables = site.kind() == Kind::Call && site.library().calls_values;
        let is_called =
            |it: &Node<'a>| is_callable(*it) && self.is_called(site.at(*it), site) == wanted;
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
}

fn is_shared(member: &Member<'_>) -> bool {
    member.has(Flags::STATIC) || member.kind() == Kind::EnumConstant
}

fn of_own_object(site: Site<'_>) -> Resolution<'_> {
    Resolution { target: Target::Unknown, through: Through::Instance(site.class()) }
}

/// Whether a library may declare a name that no class in scope does or could inherit.
fn may_be_foreign(name: Site<'_>) -> bool {
    let library = name.library();
    let mut wildcards = name.file().imports.iter().filter(|import| import.wildcard);
    let may_be_imported = wildcards.any(|import| import.is_static || library.has_top_level_members);
    let may_be_standard = library.has_top_level_members
        && (name.kind() == Kind::Call
            || name.ancestors().any(|outer| outer.kind() == Kind::Lambda));
    let may_be_type = name.text().starts_with(char::is_uppercase)
        && library.types_are_patterns
        && name.parent().is_some_and(|user| {
            name.node.role() == Role::Label
                || user.kind() == Kind::Opaque
                || user.kind() == Kind::Call && lists(library.universal_methods, user.text())
        });
    may_be_imported || may_be_standard || may_be_type || name.node.has(Flags::CONSTANT)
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
