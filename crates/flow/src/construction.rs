//! Compares how an object is made as a whole, where values went between its constructors, its
//! fields' declarations and its header.

use unfactor_ir::{Class, Flags, Flavor, Kind, Member, Pair, Role, Side};
use unfactor_resolve::{Site, Through};

use crate::Versions;
use crate::compare::Outcome;
use crate::evaluate::is_bare_super;
use crate::initialization::initializers;
use crate::readings::same_construction;

/// One way to make an object.
pub(crate) struct Construction<'a> {
    pub header: Site<'a>,
    /// `None` if the compiler writes it.
    pub constructors: Option<Pair<Member<'a>>>,
    /// The body to run, which the other version may lack.
    pub constructor: Option<Member<'a>>,
    /// The fields that the header fills, then the other initialisers in their order.
    pub initializers: Vec<Member<'a>>,
    /// Whether the constructors of its superclasses cannot tell if its fields are filled.
    pub is_unseen_by_parent: bool,
}

/// Whether a member runs, or gets its value, as an object is made.
pub(crate) fn takes_part(member: Member<'_>) -> bool {
    !member.has(Flags::STATIC)
        && match member.kind() {
            Kind::Field => member.node.child(Role::Accessor).is_none(),
            kind => matches!(kind, Kind::Constructor | Kind::Initializer),
        }
}

/// Whether a member says in only one version what an object gets.
pub(crate) fn shifts_construction(members: Pair<Member<'_>>) -> bool {
    members.both(takes_part)
        && !members.same(|it| (it.has(Flags::PRIMARY), it.node.child(Role::Value).is_some()))
}

/// The fields that the parameters in a class's header declare.
fn header_fields(class: Class<'_>) -> Option<impl Iterator<Item = Member<'_>>> {
    let members = class.members_in(class.chunks().first()?);
    Some(members.filter(|it| it.kind() == Kind::Field && it.has(Flags::PRIMARY)))
}

/// Whether a constructor is declared as the compiler would declare it.
fn looks_implied(constructor: Member<'_>) -> bool {
    let mut parts = constructor.node.children();
    let as_class = constructor.class.header().and_then(|header| header.visibility());
    parts.all(|part| matches!(part.role(), Role::Visibility | Role::Body))
        && [Some("public"), as_class].contains(&constructor.node.visibility())
}

impl<'a> Versions<'a> {
    /// Whether a member is the empty constructor that the other version leaves to the compiler.
    pub fn is_implied_constructor(&self, side: Side, member: Member<'a>) -> bool {
        let mut statements =
            Site::of(member).child(Role::Body).into_iter().flat_map(Site::children);
        let has_none = |other: Class<'a>| {
            let resolver = &self.resolvers[side.other()];
            resolver.constructors(other).is_empty()
                && resolver.generated_constructors(other).is_empty()
        };
        member.kind() == Kind::Constructor
            && looks_implied(member)
            && statements.all(|it| it.child(Role::Value).is_some_and(is_bare_super))
            && self.matching.class_counterpart(side, member.class).is_some_and(has_none)
    }

    /// Whether a parameter in a class's header declares a field in one version only.
    pub(crate) fn shifts_header(&self, classes: Pair<Class<'a>>) -> bool {
        Side::BOTH.into_iter().any(|side| {
            let mut fields = header_fields(classes[side]).into_iter().flatten();
            fields.any(|it| self.counterpart(side, it).is_none())
        })
    }

    /// The proof that each constructor of a class makes what it made. Its `inlined` members are
    /// those that took part and have no counterpart.
    pub(crate) fn same_objects(&self, classes: Pair<Class<'a>>) -> Option<Outcome<'a>> {
        let is_plain = |class: Class<'a>| {
            matches!(class.flavor(), Flavor::Class | Flavor::Struct | Flavor::Object | Flavor::Enum)
                && !class.has(Flags::PARTIAL)
                && !class.has_components()
                && class.generated_constructors().is_empty()
                && class.chunks().iter().all(|chunk| chunk.condition == class.chunks()[0].condition)
        };
        if !classes.both(is_plain) || !classes.same(|class| class.file.profile().name) {
            return None;
        }
        let headers = classes.map(Site::header_of).transpose()?;
        let mut all = Pair::from_fn(|side| self.fillers(side, classes[side])).transpose()?;
        let mut proof = Outcome::default();
        for side in Side::BOTH {
            let is_lone = |it: &Member<'a>| self.counterpart(side, *it).is_none();
            // A parameter of the header that no member uses is no field.
            for unused in all[side].extract_if(.., |it| it.has(Flags::PRIMARY) && is_lone(it)) {
                self.is_parameter_only(side, unused).then_some(())?;
                proof.verified[side].extend(unused.node.subtree());
            }
            proof.inlined[side].extend(
                all[side].iter().filter(|it| it.kind() == Kind::Initializer && is_lone(it)),
            );
        }
        for constructors in self.constructor_pairs(classes)? {
            let ways = Pair::from_fn(|side| Construction {
                header: headers[side],
                constructors: constructors.transpose(),
                constructor: constructors[side],
                initializers: all[side].clone(),
                is_unseen_by_parent: self.is_unseen_by_parent(side, classes[side]),
            });
            let outcome = same_construction(self, ways.as_ref())?;
            for side in Side::BOTH {
                proof.verified[side].extend(&outcome.verified[side]);
                proof.locals[side].extend(&outcome.locals[side]);
                proof.inlined[side].extend(&outcome.inlined[side]);
                proof.inlined[side]
                    .extend(constructors[side].filter(|_| constructors[side.other()].is_none()));
            }
        }
        Some(proof)
    }

    /// What fills an object beside its constructor. `None` if some of it cannot be read.
    fn fillers(&self, side: Side, class: Class<'a>) -> Option<Vec<Member<'a>>> {
        let header_fields = header_fields(class)?;
        let others = initializers(class).into_iter().filter(|it| {
            !it.has(Flags::STATIC) && !it.has(Flags::PRIMARY) && it.kind() != Kind::EnumConstant
        });
        let all: Vec<_> = header_fields.chain(others).collect();
        let mut code = all.iter().copied().chain(self.resolvers[side].constructors(class));
        code.all(|it| it.node.tree().problem().is_none()).then_some(all)
    }

    fn is_parameter_only(&self, side: Side, field: Member<'a>) -> bool {
        let is_use = |site: Site<'a>| {
            site.text() == field.name()
                && self.resolvers[side].resolve(site).target.members().contains(&field)
        };
        let mut users = field.class.members_mentioning(field.name()).filter(|it| !takes_part(*it));
        field.node.is_private() && !users.any(|it| Site::of(it).subtree().any(is_use))
    }

    /// Each constructor with its counterpart. One without parameters may be left to the compiler.
    fn constructor_pairs(&self, classes: Pair<Class<'a>>) -> Option<Vec<Pair<Option<Member<'a>>>>> {
        let all = Pair::from_fn(|side| {
            let mut found = self.resolvers[side].constructors(classes[side]);
            found.retain(|it| !it.has(Flags::STATIC));
            found
        });
        if all.as_ref().either(Vec::is_empty) {
            let fits = all.as_ref().both(|found| found.iter().copied().all(looks_implied));
            return fits.then(|| vec![all.map(|found| found.first().copied())]);
        }
        let with_heir =
            |old: &Member<'a>| self.with_successor(*old).filter(|it| all.after.contains(&it.after));
        let pairs: Vec<_> = all.before.iter().map(with_heir).collect::<Option<_>>()?;
        let is_whole = all.after.iter().all(|new| pairs.iter().any(|it| it.after == *new));
        is_whole.then(|| pairs.into_iter().map(|it| it.map(Some)).collect())
    }

    /// A superclass reaches the fields only through an override, or by handing the object out.
    fn is_unseen_by_parent(&self, side: Side, class: Class<'a>) -> bool {
        let resolver = &self.resolvers[side];
        let shows_object = |site: Site<'a>| {
            let found = resolver.resolve(site);
            let is_plain = |it: Member<'a>| {
                it.kind() == Kind::Constructor
                    || it.kind() == Kind::Field && takes_part(it) && !resolver.is_virtual(it)
            };
            let is_on_this = found.through != Through::Nothing
                || site
                    .child(Role::Receiver)
                    .is_some_and(|it| matches!(it.kind(), Kind::This | Kind::Super));
            match site.kind() {
                Kind::This => site.node.role() != Role::Receiver,
                Kind::Super => false,
                _ => is_on_this && !found.target.member().is_some_and(is_plain),
            }
        };
        let lineage = resolver.lineage(class);
        let mut constructors =
            lineage.iter().skip(1).flat_map(|parent| resolver.constructors(*parent));
        let overrides = || lineage.iter().any(|it| it.members().any(|it| it.has(Flags::OVERRIDES)));
        !constructors.any(|it| Site::of(it).subtree().any(shows_object))
            && (resolver.foreign_supertypes(class).is_empty() || !overrides())
    }

    /// Whether two writes are to one field, if either is the field's own declaration. That never runs
    /// a setter.
    pub(crate) fn fills_same_field(&self, writes: Pair<Site<'a>>) -> bool {
        let field = |side: Side| match writes[side].kind() {
            Kind::Field => Some(writes[side].member.at(writes[side].node)),
            _ => {
                let field = self.resolvers[side].resolve(writes[side]).target.member();
                field.filter(|it| {
                    takes_part(*it)
                        && !it.has(Flags::DELEGATED)
                        && !self.resolvers[side].is_virtual(*it)
                })
            }
        };
        Pair::from_fn(field).transpose().is_some_and(|fields| self.same_declared_member(fields))
    }
}
