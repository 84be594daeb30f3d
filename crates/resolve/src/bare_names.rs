//! Finds what a name means where no receiver is written, from the nearest scope outwards.

use unfactor_ir::{Class, Extensions, Flags, Flavor, Kind, Member, Role, lists};

use crate::receiver_members::{has_instance, is_shared};
use crate::{Resolution, Resolver, Site, Target, Through, import_of, imports_of};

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
        let with_companions = |through: Through<'a>| {
            let companions = self.companions_in_scope(site, through).into_iter();
            std::iter::once(through).chain(companions.map(Through::Instance))
        };
        let mut receivers = self.receivers(site).into_iter().flat_map(with_companions);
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
        let mut candidates = self.members_of_receiver(site, through);
        if let Some(nested) = self.nested_before_members(site, through, &candidates) {
            return Some(self.class_target(site, nested).into());
        }
        let has_instance = has_instance(site, through);
        if remains.open.is_some() && !has_instance {
            candidates.retain(is_shared);
        }
        let looks_further = site.library().extensions == Extensions::InScope;
        let is_out_of_reach = |it: &Member<'a>| {
            !self.is_visible_on(*it, class, site)
                || looks_further && !has_instance && !is_shared(it)
        };
        let own = self.choose(site, &candidates).map(|target| {
            let is_refused = match target.member().filter(|it| it.kind().is_field()) {
                _ if looks_further => self.is_misfit(site, &target),
                Some(field) if site.kind() == Kind::Call && site.library().calls_values => {
                    self.is_called(Site::of(field), site) == Some(false)
                }
                _ => false,
            };
            (!is_refused && !target.members().iter().all(is_out_of_reach), target)
        });
        let is_object = has_instance && class.is_none_or(|it| it.flavor() != Flavor::Module);
        let extension = || {
            let target =
                self.extension_for(site, Some(receiver.as_ref().filter(|_| is_object)?))?;
            Some((!looks_further || !self.is_misfit(site, &target), target))
        };
        let found = match own {
            Some((true, _)) => own,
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

    /// The class that a name means in a receiver's class, if none of its `members` is nearer.
    fn nested_before_members(
        &self,
        name: Site<'a>,
        through: Through<'a>,
        members: &[Member<'a>],
    ) -> Option<Class<'a>> {
        let Through::Instance(class) = through else { return None };
        let may_be_class = name.text().starts_with(char::is_uppercase)
            && !name.library().variables_obscure_classes
            && (name.kind() == Kind::Name
                || name.kind() == Kind::Call && name.file().profile().constructs_by_call);
        let nested = may_be_class.then(|| self.nested(name.class(), class, name.text()))??;
        let owner = nested.outer()?;
        let is_further = |it: &Member<'a>| it.class != owner && self.is_subclass(owner, it.class);
        let is_meant = members.iter().all(is_further)
            && self.class_at(name, name.text()) == Some(nested)
            && (name.kind() == Kind::Name || nested.flavor() == Flavor::Class);
        is_meant.then_some(nested)
    }

    /// A top-level or imported member, or a class.
    fn in_file(&self, site: Site<'a>, remains: &Remains<'a>) -> Option<Resolution<'a>> {
        let mut top_level = self.top_level(site);
        top_level.retain(|member| member.node.child(Role::Receiver).is_none());
        let is_nearest_callee = |field: &Member<'a>| {
            let is_further =
                |it: &Member<'a>| self.nearness(site, *it) < self.nearness(site, *field);
            (site.kind(), field.kind()) == (Kind::Call, Kind::Field)
                && site.library().calls_values
                && self.is_called(Site::of(*field), site) == Some(true)
                && top_level.iter().filter(|it| *it != field).all(is_further)
        };
        if let Some(field) = top_level.iter().copied().find(is_nearest_callee) {
            return Some(Target::Member(field).into());
        }
        // A function that is named after a class is one more overload of its constructors.
        if site.kind() == Kind::Call
            && !top_level.is_empty()
            && import_of(site.file(), site.text())
                .is_none_or(|import| self.class(&import.path, site.file()).is_some())
            && let Some(made) = self.as_class(site, site.text())
        {
            // One that the compiler writes takes no arguments, and has no member to stand for it.
            let is_unwritten =
                matches!(made, Target::Class(class) if class.flavor() == Flavor::Class);
            if is_unwritten && site.child(Role::Argument).is_none() {
                return Some(Resolution::default());
            }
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
