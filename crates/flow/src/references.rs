//! Whether a name or a written type means the same in both versions.

use unfactor_ir::{
    Class, Flags, Flavor, Kind, Member, Name, Node, Pair, Role, Side, SourceFile, hash_text, lists,
    type_text,
};
use unfactor_resolve::{
    Origin, Site, Target, Through, extended_type, import_of, imports_of, is_type_variable,
    packages_offering,
};

use crate::Versions;
use crate::declarations::is_inert;
use crate::readings::compare;

/// Copies that call copies are followed this deep.
const MAX_COPY_DEPTH: usize = 2;

/// Larger sets of overloads are the same only if they are so in order.
const MAX_OVERLOAD_PAIRS: usize = 400;

impl<'a> Versions<'a> {
    /// Whether two written types are the same, renamed and moved classes apart.
    pub fn same_type(&self, sites: Pair<Site<'a>>, texts: Pair<&'a str>) -> bool {
        let is_name = type_text::is_in_name;
        let texts =
            texts.map(|text| (text.strip_suffix("...").unwrap_or(text), text.ends_with("...")));
        let names = texts.map(|(text, _)| text.split(|c| !is_name(c)).collect::<Vec<_>>());
        texts.same(|(text, rest)| (text.replace(is_name, ""), rest))
            && names
                .before
                .iter()
                .zip(&names.after)
                .all(|(old, new)| self.same_class_name(sites, Pair::new(old, new)))
    }

    fn same_class_name(&self, sites: Pair<Site<'a>>, names: Pair<&'a str>) -> bool {
        if names.either(str::is_empty) {
            return names.both(str::is_empty);
        }
        if let Some(is_same) = self.same_alias(sites, names) {
            return is_same;
        }
        let known =
            Pair::from_fn(|side| self.resolvers[side].written_type(sites[side], names[side]));
        let Some(known) = known.clone().transpose() else {
            // Two type variables are one only if it was renamed.
            let is_other = |side: Side| {
                !names.same(|name| name)
                    && is_type_variable(sites[side], names[side])
                    && is_type_variable(sites[side], names[side.other()])
            };
            let was_another = !names.same(|name| self.name_label(name))
                && self.name_label(names.after) != hash_text(names.after);
            let is_reified = !sites.after.library().erases_type_arguments;
            return known.both(|known| known.is_none())
                && !(is_reified && was_another || Side::BOTH.into_iter().all(is_other));
        };
        if let Some(classes) = known.as_ref().map(|known| known.class).transpose() {
            return self.same_class(classes) && self.are_seen_alike(sites, names);
        }
        if let Some(is_same) = self.same_unseen_nested(sites, names) {
            return is_same && known.as_ref().both(|it| it.class.is_none());
        }
        // A class that only one version sees there is looked for where the other version has it.
        let classes = Pair::from_fn(|side| {
            known[side].class.map(|it| self.matching.class_counterpart(side, it).unwrap_or(it))
        });
        let origins = Pair::from_fn(|side| match classes[side] {
            Some(class) => Origin::Exactly(
                class.qualified_name().rsplit_once('.').map_or("", |(q, _)| q).into(),
            ),
            None => self.resolvers[side].origin(sites[side].class(), names[side]),
        });
        let aliased = Pair::from_fn(|side| {
            let import = import_of(sites[side].file(), names[side]).filter(|it| it.alias.is_some());
            import.map(|import| &import.path)
        });
        let own_names = Pair::from_fn(|side| match aliased[side] {
            Some(path) => path.rsplit('.').next().unwrap_or(path),
            None => classes[side].map_or(&*known[side].name, Class::name),
        });
        // Some types of one language have one name between them in the others.
        let are_variants = sites.before.file().profile().is(sites.after.file().profile())
            && Side::BOTH.into_iter().any(|side| {
                lists(sites[side].library().mutable_variants, type_text::simple(names[side]))
            })
            && !names.same(type_text::simple);
        own_names.same(|name| name)
            && !are_variants
            && known.as_ref().same(|known| known.nullable)
            && aliased.transpose().is_none_or(|paths| paths.same(|path| path))
            && origins.before.meets(&origins.after)
            && self.same_qualifier(sites, names, &origins)
    }

    /// Whether two names are of one class that a class of the project inherits or has generated.
    /// `None` unless both are written after such a class.
    fn same_unseen_nested(&self, sites: Pair<Site<'a>>, names: Pair<&'a str>) -> Option<bool> {
        let parts = names.map(|name| name.rsplit_once('.')).transpose()?;
        let outer =
            |side: Side| self.resolvers[side].class_named(sites[side].class(), parts[side].0);
        Some(self.same_class(Pair::from_fn(outer).transpose()?) && parts.same(|it| it.1))
    }

    /// Whether two names are one alias, or an alias and the plain name that it stands for. `None`
    /// if neither is an alias.
    fn same_alias(&self, sites: Pair<Site<'a>>, names: Pair<&'a str>) -> Option<bool> {
        let aliases = Pair::from_fn(|side| {
            self.resolvers[side].alias_named(sites[side].class(), names[side])
        });
        if let Some(aliases) = aliases.transpose() {
            return Some(self.same_class(aliases));
        }
        let side = Side::BOTH.into_iter().find(|&side| aliases[side].is_some())?;
        let stands_for_other = |alias: Class<'a>| {
            let (header, aliased) = (Site::header_of(alias)?, alias.aliased()?.text());
            let is_plain = type_text::base(aliased) == aliased
                && self.resolvers[side].alias_named(alias, aliased).is_none();
            let sites = Pair::oriented(side, header, sites[side.other()]);
            let names = Pair::oriented(side, aliased, names[side.other()]);
            is_plain.then(|| self.same_class_name(sites, names))
        };
        Some(aliases[side].and_then(stands_for_other).unwrap_or(false))
    }

    /// Whether both names are presumed to mean their class, or neither. A name that lost its
    /// import may now mean a class from outside the project.
    fn are_seen_alike(&self, sites: Pair<Site<'a>>, names: Pair<&'a str>) -> bool {
        let is_presumed = |side: Side| {
            self.resolvers[side].is_presumed(sites[side].class(), type_text::base(names[side]))
        };
        let is_imported = |side: Side| {
            let (resolver, site) = (&self.resolvers[side], sites[side]);
            let class = resolver.class_named(site.class(), type_text::base(names[side]));
            class.is_some_and(|it| resolver.has_global_import(site.file(), it.package()))
        };
        match (is_presumed(Side::Before), is_presumed(Side::After)) {
            (true, false) => is_imported(Side::Before),
            (false, true) => is_imported(Side::After),
            _ => true,
        }
    }

    /// Where imports do not say what two names are, what is written before them has to agree.
    fn same_qualifier(
        &self,
        sites: Pair<Site<'a>>,
        names: Pair<&'a str>,
        origins: &Pair<Origin>,
    ) -> bool {
        let (Origin::OneOf(old), Origin::OneOf(new)) = (&origins.before, &origins.after) else {
            return true;
        };
        let is_seen = |packages: &[Name], qualifier: &str| {
            let is_whole = |rest: &str| rest.is_empty() || rest.ends_with('.');
            packages.iter().any(|package| package.strip_suffix(qualifier).is_some_and(is_whole))
        };
        let qualifiers = names.map(|name| name.rsplit_once('.').map(|(qualifier, _)| qualifier));
        match (qualifiers.before, qualifiers.after) {
            (None, None) => true,
            (Some(qualifier), None) => is_seen(new, qualifier),
            (None, Some(qualifier)) => is_seen(old, qualifier),
            (Some(old), Some(new)) => {
                old == new || self.same_class_name(sites, Pair::new(old, new))
            }
        }
    }

    /// Whether two nodes name the same types. Type arguments that are erased are moot.
    pub(crate) fn same_written_types(&self, sites: Pair<Site<'a>>) -> bool {
        // An anonymous class keeps the arguments of its supertype, which a type token reads.
        let keeps_arguments = |site: Site<'a>| {
            let is_inferred = |it: &str| it.ends_with('>') && type_text::arguments(it).is_empty();
            site.child(Role::Class).is_some() && !site.node.type_text().is_some_and(is_inferred)
        };
        let erases = sites.before.library().erases_type_arguments && !sites.both(keeps_arguments);
        let types = sites.map(|site| {
            let counts = |node: &Node<'a>| {
                node.kind() == Kind::Type && !(erases && node.role() == Role::TypeArgument)
            };
            let erased = |text: &'a str| {
                if erases && text.ends_with('>') { type_text::base(text) } else { text }
            };
            let own = match (site.kind(), site.node.role()) {
                (Kind::Type, _) => Some(site.text()),
                (Kind::Name | Kind::Select, Role::Label)
                    if sites.either(|it| it.kind() == Kind::Type) =>
                {
                    Some(site.source())
                }
                _ => None,
            };
            let inner = site.node.children().filter(counts).map(Node::text);
            own.into_iter().chain(inner).map(erased).collect::<Vec<_>>()
        });
        types.as_ref().same(Vec::len)
            && types
                .before
                .iter()
                .zip(&types.after)
                .all(|(old, new)| self.same_type(sites, Pair::new(old, new)))
    }

    /// The member that each of two references is to, if the source says so of both.
    pub fn targets(&self, sites: Pair<Site<'a>>) -> Option<Pair<Member<'a>>> {
        Pair::from_fn(|side| self.resolvers[side].resolve(sites[side]).target.member()).transpose()
    }

    /// Whether two references are to the same thing. `None` if the source does not say.
    pub fn same_target(&self, sites: Pair<Site<'a>>) -> Option<bool> {
        let found = Pair::from_fn(|side| self.resolvers[side].resolve(sites[side]));
        let is_made = sites.both(|site| matches!(site.kind(), Kind::New | Kind::EnumConstant));
        match (&found.before.target, &found.after.target) {
            _ if let Some(is_same) = self.same_storage(sites) => Some(is_same),
            _ if let Some(is_same) = self.same_generated_target(sites) => Some(is_same),
            _ if !sites.same(Site::is_backing_field) => None,
            (Target::Variable(_), Target::Variable(_)) => Some(true),
            (Target::Variable(_), _) | (_, Target::Variable(_)) => Some(false),
            (Target::Class(old), Target::Class(new)) => {
                let is_same = self.same_class(Pair::new(*old, *new));
                (!is_same || self.are_seen_alike(sites, sites.map(Site::source))).then_some(is_same)
            }
            (Target::Class(_) | Target::Foreign(_), Target::Class(_) | Target::Foreign(_)) => Some(
                self.same_class_name(sites, Pair::from_fn(|of| self.class_name(of, sites[of]))),
            ),
            (Target::Member(made), Target::Class(class)) => {
                self.makes_alike(*made, Pair::new(made.class, *class))
            }
            (Target::Class(class), Target::Member(made)) => {
                self.makes_alike(*made, Pair::new(*class, made.class))
            }
            (Target::Member(old), Target::Member(new)) => {
                let members = Pair::new(*old, *new);
                let is_super = |site: Site<'a>| {
                    site.child(Role::Receiver).is_some_and(|it| it.kind() == Kind::Super)
                };
                if sites.both(is_super) {
                    return Some(self.same_declared_member(members));
                }
                if let Some(code) = self.method_and_getter(Side::Before, *old) {
                    let is_run = sites.both(|site| site.kind() != Kind::MethodReference);
                    return Some(is_run && code.after.declaration() == *new);
                }
                let is_final = |side: Side| self.is_final(side, members[side]);
                let is_forwarded =
                    self.forwards.contains(&members) && Side::BOTH.into_iter().all(is_final);
                let is_same = old == new
                    || is_forwarded
                    || self.same_member(members)
                    || self.are_copies(members)
                    || self.ask_same_of_receiver(sites, members);
                let is_guessed = |of: Side| self.resolvers[of].is_guessed(sites[of], members[of]);
                let is_open =
                    || self.may_reach_old(members) || Side::BOTH.into_iter().any(is_guessed);
                (is_same || !is_open()).then_some(is_same)
            }
            (old, new) if !old.members().is_empty() && !new.members().is_empty() => {
                let meant = Pair::new(old.members(), new.members());
                let is_few = meant.before.len() * meant.after.len() <= MAX_OVERLOAD_PAIRS;
                let is_kept = || (is_few && self.keeps_its_overloads(sites, meant)).then_some(true);
                self.same_overloads(meant.before, meant.after).or_else(is_kept)
            }
            (Target::Unknown, Target::Unknown) | (Target::Missing, Target::Missing) if is_made => {
                Some(true)
            }
            (Target::Unknown | Target::Missing, Target::Unknown | Target::Missing) => {
                self.same_unresolved(sites, found.map(|found| found.through))
            }
            _ if self.reaches_converted(sites) => Some(true),
            (_, Target::Missing) => Some(false),
            (Target::Unknown, known) => {
                self.may_reach_moved(Side::Before, sites.before, known).then_some(true)
            }
            (known, Target::Unknown) => {
                self.may_reach_moved(Side::After, sites.after, known).then_some(true)
            }
            _ => None,
        }
    }

    /// Whether two uses ask one type for members without code and of one signature. Which interface
    /// declares those makes no difference to the body that answers.
    fn ask_same_of_receiver(&self, uses: Pair<Site<'a>>, members: Pair<Member<'a>>) -> bool {
        let asked =
            |side: Side| self.resolvers[side].type_of(uses[side].child(Role::Receiver)?)?.class;
        members.both(|it| it.has(Flags::ABSTRACT) && it.class.flavor() == Flavor::Interface)
            && members.same(|it| (it.kind(), it.name(), it.node.type_text()))
            && members.before.input_types().eq(members.after.input_types())
            && !self.left_its_name(members.before)
            && Pair::from_fn(asked).transpose().is_some_and(|classes| self.same_class(classes))
    }

    /// Whether a written constructor stands for the one that the compiler writes in the other version.
    fn makes_alike(&self, written: Member<'a>, classes: Pair<Class<'a>>) -> Option<bool> {
        let is_default = written.kind() == Kind::Constructor && written.parameters().count() == 0;
        is_default.then(|| self.same_class(classes))
    }

    /// Whether an unresolved use in `side` may be of what the other version's use means, which
    /// moved to where these partial sources do not lead.
    fn may_reach_moved(&self, side: Side, user: Site<'a>, meant: &Target<'a>) -> bool {
        let (resolver, receiver) = (&self.resolvers[side], user.child(Role::Receiver));
        let names_foreign_class = |receiver: Site<'a>| {
            matches!(resolver.resolve(receiver).target, Target::Foreign(_))
                && receiver.kind() != Kind::Call
        };
        // An object's own code does not see what its subclasses declare.
        let is_below = |class: Class<'a>| {
            receiver.is_none_or(|it| it.kind() == Kind::This)
                && !class.is_named_as(user.class())
                && resolver.is_subclass(class, user.class())
                && user.ancestors().all(|it| !matches!(it.kind(), Kind::Lambda | Kind::Class))
        };
        // What stayed in its class is not found by naming or importing another, or as any object's.
        let is_elsewhere = match receiver {
            Some(receiver) => {
                receiver.kind() == Kind::Super
                    || resolver.names_class(receiver)
                    || resolver.anonymous_class_of(receiver).is_some()
            }
            None => {
                import_of(user.file(), user.text()).is_some()
                    || lists(user.library().universal_methods, user.text())
            }
        };
        // Without its import, the standard library's namesake takes the call.
        let is_replaced = |own: Member<'a>| match own.kind() {
            Kind::Constructor => receiver.is_none() && user.library().knows_class(user.text()),
            _ => {
                (own.class.flavor() == Flavor::Module || extended_type(own).is_some())
                    && resolver.library_call(user).is_some()
            }
        };
        let may_be_reached = |meant: &Member<'a>| {
            self.counterpart(side.other(), *meant).is_some_and(|own| {
                let has_stayed = self.same_class(Pair::oriented(side, own.class, meant.class));
                let is_passed_over = is_elsewhere && has_stayed;
                own.name() == user.text()
                    && !(is_passed_over || is_below(own.class) || is_replaced(own))
            })
        };
        !receiver.is_some_and(names_foreign_class) && meant.members().iter().any(may_be_reached)
    }

    /// Whether a use of the member after may still reach the one before, which overrides it or is
    /// another platform's declaration of it.
    fn may_reach_old(&self, members: Pair<Member<'a>>) -> bool {
        let Some(now) = self.counterpart(Side::Before, members.before) else { return false };
        let is_twin = |other: &Member<'a>| {
            Pair::new(*other, members.after).same(|it| (it.class.qualified_name(), it.name()))
                && other.input_types().eq(members.after.input_types())
        };
        is_twin(&now) && now.class != members.after.class
            || self.resolvers.after.overridden(now).iter().any(is_twin)
    }

    fn same_overloads(&self, old: &[Member<'a>], new: &[Member<'a>]) -> Option<bool> {
        let is_same = |old: &Member<'a>, new: &Member<'a>| self.same_member(Pair::new(*old, *new));
        if old.len() == new.len() && old.iter().zip(new).all(|(a, b)| a == b || is_same(a, b)) {
            return Some(true);
        } else if old.len() * new.len() > MAX_OVERLOAD_PAIRS {
            return None;
        }
        match old.iter().filter(|old| new.iter().any(|new| is_same(old, new))).count() {
            0 => Some(false),
            kept => (kept == old.len() && kept == new.len()).then_some(true),
        }
    }

    /// Whether a `this` that is named by a label may be another object than the other version's.
    /// The sites are two of `this`, or two members from outside the project that are reached on it.
    pub(crate) fn may_mean_other_this(&self, sites: Pair<Site<'a>>) -> bool {
        let receivers = sites.map(|site| match site.kind() {
            Kind::This => Some(site),
            _ => site.child(Role::Receiver),
        });
        if receivers.either(|it| it.is_some_and(|it| it.kind() != Kind::This)) {
            return false;
        }
        let labels = receivers.map(|this| this.map(Site::text).filter(|label| !label.is_empty()));
        let has_rival = |side: Side| {
            let (site, resolver) = (sites[side], &self.resolvers[side]);
            // A lambda that is given to an unknown function may have a `this` of its own.
            let is_unknown =
                |it: Site<'a>| it.kind() == Kind::Lambda && resolver.lambda_receiver(it).is_none();
            site.ancestors().any(is_unknown)
                || site.kind() != Kind::This && resolver.receivers(site).len() > 1
        };
        match (labels.before, labels.after) {
            (None, None) => false,
            (None, Some(_)) => has_rival(Side::Before),
            (Some(_), None) => has_rival(Side::After),
            (Some(old), Some(new)) => self.name_label(old) != self.name_label(new),
        }
    }

    fn same_unresolved(&self, sites: Pair<Site<'a>>, through: Pair<Through<'a>>) -> Option<bool> {
        if !sites.same(Site::text) {
            // An extension may come by an import or a narrowed type that the source does not show.
            let is_extension = self.was_extension_renamed(sites.map(Site::text));
            let is_untyped = |side: Side| {
                let known =
                    sites[side].child(Role::Receiver).and_then(|r| self.resolvers[side].type_of(r));
                known.is_none()
                    || self.resolvers[side].library_call(sites[side]).is_none()
                        && known.is_some_and(|t| t.class.is_some() || is_extension)
            };
            return Some(
                self.was_renamed(sites.map(Site::text)) && Side::BOTH.into_iter().all(is_untyped)
                    || self.same_foreign_use(sites),
            );
        }
        if self.may_mean_other_this(sites) {
            return None;
        }
        // Whichever receiver it turns out to have, an import offers it the same functions.
        if sites.either(|site| import_of(site.file(), site.text()).is_some()) {
            let offered = Pair::from_fn(|side| self.resolvers[side].top_level(sites[side]));
            if offered.as_ref().both(|members| !members.is_empty())
                && self.same_overloads(&offered.before, &offered.after) == Some(true)
            {
                return Some(true);
            }
        }
        // Which of several imports brings it is not known.
        let paths = sites.map(|site| {
            imports_of(site.file(), site.text()).map(|import| &import.path).collect::<Vec<_>>()
        });
        if paths.as_ref().either(|paths| paths.len() > 1) && paths.before != paths.after {
            return None;
        }
        // An alias or an extension says nothing of where it comes from, but its import does.
        let imports = Pair::from_fn(|side| {
            let (site, import) = (sites[side], import_of(sites[side].file(), sites[side].text())?);
            let owner = || self.resolvers[side].class(import.path.rsplit_once('.')?.0, site.file());
            // Had a class of the project an extension of that name, the use would be resolved.
            Some(import).filter(|_| site.child(Role::Receiver).is_none() || owner().is_none())
        });
        let is_plain = sites.both(|site| site.child(Role::Receiver).is_none())
            && imports.both(|import| import.is_none_or(|import| import.alias.is_none()));
        if !is_plain && imports.transpose().is_some_and(|imports| !imports.same(|it| &it.path)) {
            return None;
        }
        let owners = Pair::from_fn(|side| self.foreign_owner(side, sites[side]));
        match (owners.before, owners.after, through.before, through.after) {
            (Some(old), Some(new), ..) => Some(
                self.same_class_name(sites, Pair::new(old, new)) || old == new && old.contains('.'),
            ),
            (Some(_), None, ..) | (None, Some(_), ..) => {
                let opens = |site: Site<'a>| {
                    site.file().imports.iter().any(|i| {
                        i.wildcard
                            && type_text::simple(&i.path)
                                == type_text::simple(
                                    owners.before.or(owners.after).unwrap_or_default(),
                                )
                    })
                };
                let is_spelt_out =
                    |side: Side| is_imported_by_name(sites[side], sites[side.other()].file());
                let is_label = |side: Side| {
                    owners[side.other()]
                        .is_some_and(|it| self.labels_constant_of(side, sites[side], it))
                };
                let is_same = |side: Side| is_spelt_out(side) || is_label(side);
                (sites.either(opens) || Side::BOTH.into_iter().any(is_same)).then_some(true)
            }
            (_, _, Through::Instance(old), Through::Instance(new)) => {
                self.are_akin(Pair::new(old, new)).then_some(true)
            }
            _ => Some(true),
        }
    }

    /// Whether a bare name labels a case of a switch over the enum `owner`, which is then what has it.
    fn labels_constant_of(&self, side: Side, name: Site<'a>, owner: &str) -> bool {
        let subject = || self.resolvers[side].type_of(name.ancestors().nth(1)?.child(Role::Value)?);
        name.node.role() == Role::Label
            && name.library().has_distinct_labels
            && subject().is_some_and(|it| !it.is_immutable() && it.is(type_text::simple(owner)))
    }

    /// The class outside the project whose static member a name is, by its qualifier or its import.
    fn foreign_owner(&self, side: Side, site: Site<'a>) -> Option<&'a str> {
        let Some(receiver) = site.child(Role::Receiver) else {
            return Some(import_of(site.file(), site.text())?.path.rsplit_once('.')?.0);
        };
        let target = self.resolvers[side].resolve(receiver).target;
        (receiver.kind() != Kind::Call
            && receiver.kind() != Kind::New
            && matches!(target, Target::Foreign(_) | Target::Class(_)))
        .then(|| self.class_name(side, receiver))
    }

    fn class_name(&self, side: Side, class: Site<'a>) -> &'a str {
        self.resolvers[side].class_keyword(class).unwrap_or(class.source())
    }

    /// Whether what the one inherits from outside the project, the other may inherit too.
    fn are_akin(&self, classes: Pair<Class<'a>>) -> bool {
        let kin = Pair::from_fn(|side| {
            let resolver = &self.resolvers[side];
            let foreign = resolver.foreign_supertypes(classes[side]);
            foreign
                .iter()
                .map(|parent| self.name_label(&parent.name))
                .chain(resolver.lineage(classes[side]).iter().map(|c| self.name_label(c.name())))
                .collect::<Vec<_>>()
        });
        let inherits_nothing =
            |side: Side| self.resolvers[side].foreign_supertypes(classes[side]).is_empty();
        let is_between = Side::BOTH.iter().any(|&side| {
            let other = self.matching.class_counterpart(side, classes[side]);
            other.is_some_and(|other| {
                self.resolvers[side.other()].is_subclass(other, classes[side.other()])
            })
        });
        kin.before.iter().any(|name| kin.after.contains(name))
            || is_between
            || Side::BOTH.into_iter().all(inherits_nothing)
    }

    /// Whether two methods are copies of one function of their parameters.
    fn are_copies(&self, members: Pair<Member<'a>>) -> bool {
        let outside = |member: Member<'a>| {
            let parts = member.node.children().filter(|part| part.role() != Role::Visibility);
            let matters = |part: &Node<'a>| !is_inert(Site::new(member, *part));
            parts.filter(matters).map(Node::content_hash).collect::<Vec<_>>()
        };
        let is_function = |side: Side| {
            members[side].kind() == Kind::Method
                && self.is_final(side, members[side])
                && !self.uses_this(side, members[side])
        };
        if !members.same(outside)
            || !Side::BOTH.into_iter().all(is_function)
            || self.copy_depth.get() >= MAX_COPY_DEPTH
        {
            return false;
        }
        self.copy_depth.set(self.copy_depth.get() + 1);
        let is_same = compare(self, members, false).differences.is_empty();
        self.copy_depth.set(self.copy_depth.get() - 1);
        is_same
    }
}

/// Whether the `other` version's file imports by name what a bare name sees without that: through a
/// wildcard, in its own package or by default.
pub(crate) fn is_imported_by_name(name: Site<'_>, other: &SourceFile) -> bool {
    let import = import_of(other, name.text()).filter(|it| it.alias.is_none());
    let is_seen = |owner: &str| packages_offering(name.class(), name.text()).any(|it| it == owner);
    name.child(Role::Receiver).is_none()
        && import_of(name.file(), name.text()).is_none()
        && import.and_then(|it| it.path.rsplit_once('.')).is_some_and(|it| is_seen(it.0))
}
