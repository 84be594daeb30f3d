//! Both versions of a project, and which declarations are the same in the two.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{
    Class, Extraction, Flags, Flavor, Kind, Matching, Member, Node, Pair, Role, Side, hash_text,
    lists,
};
use unfactor_resolve::{Resolver, Site, Through, extended_type};

use crate::Effects;
use crate::borrowed_types::borrow_types;
use crate::dispatch::Overriding;
use crate::foreign_uses::{ForeignRenames, foreign_renames};
use crate::generated::generated_field_names;
use crate::initialization::Reads;
use crate::labels::Labels;
use crate::literal_parameters::Literals;
use crate::local_functions::LocalFunctions;
use crate::properties::{BackingFields, backing_fields};

pub struct Versions<'a> {
    pub matching: &'a Matching<'a>,
    pub resolvers: Pair<Resolver<'a>>,
    /// Each old name with a new one that some declaration got.
    renames: FxHashSet<Pair<&'a str>>,
    /// Those of them that an extension got.
    renamed_extensions: FxHashSet<Pair<&'a str>>,
    pub(crate) foreign_renames: ForeignRenames<'a>,
    labels: Labels,
    /// Each method that only forwards to one that the other version lacks, in that other version,
    /// with the method that it forwards to.
    pub(crate) forwards: FxHashSet<Pair<Member<'a>>>,
    pub(crate) backing_fields: BackingFields<'a>,
    /// The extractions and inlinings, by their method and by their host in the after version.
    by_method: FxHashMap<Member<'a>, Vec<&'a Extraction<'a>>>,
    by_host: FxHashMap<Member<'a>, Vec<&'a Extraction<'a>>>,
    /// The statements of anonymous and local classes that the other version has outside them.
    pub(crate) left_inner_classes: FxHashSet<Node<'a>>,
    /// By the root of each tree that was asked about, the variables that its lambdas share.
    pub(crate) shared: RefCell<FxHashMap<Node<'a>, FxHashSet<Node<'a>>>>,
    /// By class and whether they are static, the fields that are read before their turn.
    pub(crate) early_reads: Pair<RefCell<FxHashMap<(Class<'a>, bool), Reads<'a>>>>,
    /// Each class that members moved to or from, with the class at their other end.
    pub(crate) moves: Pair<FxHashMap<Class<'a>, FxHashSet<Class<'a>>>>,
    pub(crate) local_functions: LocalFunctions<'a>,
    pub(crate) literals: RefCell<Literals<'a>>,
    pub(crate) summaries: Pair<RefCell<FxHashMap<Member<'a>, Rc<Effects>>>>,
    pub(crate) overriding: Pair<Overriding<'a>>,
    pub(crate) call_depth: Cell<usize>,
    pub(crate) copy_depth: Cell<usize>,
    /// The names that the project was searched for. Others are not worth a search of their own.
    searched: RefCell<FxHashSet<&'a str>>,
}

impl<'a> Versions<'a> {
    pub fn new(matching: &'a Matching<'a>, mut resolvers: Pair<Resolver<'a>>) -> Self {
        borrow_types(matching, &mut resolvers);
        let members = matching.members().iter().map(|link| link.members.map(Member::name));
        let classes = matching.classes().iter().map(|classes| classes.map(Class::name));
        let forwards: FxHashSet<_> = matching.extractions().iter().filter_map(forwarding).collect();
        let backing_fields = backing_fields(matching, &resolvers);
        let backed = Side::BOTH.into_iter().flat_map(|side| {
            backing_fields[side].iter().map(move |(field, by)| Pair::oriented(side, *field, *by))
        });
        let forwarded = forwards.iter().copied().chain(backed);
        let mut forwarded: Vec<_> = forwarded.map(|members| members.map(Member::name)).collect();
        forwarded.sort_unstable_by_key(|names| (names.before, names.after));
        let statements = matching.members().iter().flat_map(|link| &link.statements);
        let is_extension =
            |it: Node<'a>| it.is_local_function() && it.child(Role::Receiver).is_some();
        let local_extensions =
            statements.filter(|it| it.both(is_extension)).map(|it| it.map(Node::text));
        let renames: Vec<_> = members
            .chain(classes)
            .chain(local_extensions.clone())
            .chain(forwarded)
            .chain(generated_field_names(matching))
            .filter(|names| names.before != names.after)
            .collect();
        let foreign_renames = foreign_renames(matching);
        let hashes = renames.iter().map(|names| names.map(hash_text));
        let labels = Labels::new(matching, hashes.chain(foreign_renames.keys().copied()));
        let mut moves = Pair::<FxHashMap<_, FxHashSet<_>>>::default();
        for link in matching.members().iter().filter(|link| link.moved) {
            for side in Side::BOTH {
                let ends = moves[side].entry(link.members[side].class).or_default();
                ends.insert(link.members[side.other()].class);
            }
        }
        let linked = matching.members().iter().map(|link| link.members);
        let extensions = linked.filter(|members| members.both(|it| extended_type(it).is_some()));
        let extractions_by = |key: fn(&Extraction<'a>) -> Member<'a>| {
            let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
            matching.extractions().iter().for_each(|e| index.entry(key(e)).or_default().push(e));
            index
        };
        let (shared, early_reads, summaries, call_depth, copy_depth, searched) = Default::default();
        Versions {
            matching,
            resolvers,
            renames: renames.into_iter().collect(),
            foreign_renames,
            renamed_extensions: extensions
                .map(|members| members.map(Member::name))
                .chain(local_extensions)
                .collect(),
            labels,
            forwards,
            backing_fields,
            by_method: extractions_by(|extraction| extraction.method),
            by_host: extractions_by(|extraction| extraction.host.after.outside_inner_classes()),
            left_inner_classes: left_inner_classes(matching),
            shared,
            early_reads,
            moves,
            local_functions: LocalFunctions::new(matching),
            literals: RefCell::default(),
            summaries,
            overriding: Pair::default(),
            call_depth,
            copy_depth,
            searched,
        }
    }

    /// The extractions or inlinings of a method, one for each host.
    pub fn extractions_of(&self, method: Member<'a>) -> &[&'a Extraction<'a>] {
        self.by_method.get(&method).map_or(&[], Vec::as_slice)
    }

    /// Whether a method or a computed property was extracted or inlined.
    pub fn is_extracted(&self, member: Member<'a>) -> bool {
        self.by_method.contains_key(&member.computing_getter().unwrap_or(member))
    }

    /// What was extracted from a member or from an anonymous class in it, or inlined there.
    pub fn extractions_in(
        &self,
        host: Pair<Member<'a>>,
    ) -> impl Iterator<Item = &'a Extraction<'a>> {
        let known = self.by_host.get(&host.after).into_iter().flatten().copied();
        known.filter(move |it| it.host.map(Member::outside_inner_classes) == host)
    }

    /// The same for a name and whatever it may have been renamed to.
    pub(crate) fn name_label(&self, name: &str) -> u64 {
        self.labels.of(name)
    }

    pub fn was_renamed(&self, names: Pair<&'a str>) -> bool {
        self.renames.contains(&names)
    }

    pub(crate) fn was_extension_renamed(&self, names: Pair<&'a str>) -> bool {
        self.renamed_extensions.contains(&names)
    }

    /// Searches the project for many names in one pass.
    pub(crate) fn search(&self, names: impl IntoIterator<Item = &'a str>) {
        let new: Vec<_> =
            names.into_iter().filter(|name| self.searched.borrow_mut().insert(name)).collect();
        self.resolvers.after.prefetch(&new);
    }

    pub(crate) fn is_searched(&self, name: &str) -> bool {
        self.searched.borrow().contains(name)
    }

    /// Whether it is known that no other body can run in this member's place.
    pub fn is_final(&self, side: Side, member: Member<'a>) -> bool {
        let resolver = &self.resolvers[side];
        !resolver.is_virtual(member)
            || self.is_searched(member.name())
                && resolver.overriders(member).is_some_and(|overriders| overriders.is_empty())
                && !self.has_generated_override(side, member, member.name())
    }

    /// The one body that a call of an abstract method can run.
    pub(crate) fn sole_implementation(&self, side: Side, method: Member<'a>) -> Option<Member<'a>> {
        if !method.has(Flags::ABSTRACT)
            || !self.is_searched(method.name())
            || self.has_generated_override(side, method, method.name())
        {
            return None;
        }
        let [only] = self.resolvers[side].overriders(method)?[..] else { return None };
        // A lambda can implement an interface of one method without naming it.
        let is_other = |other: Member<'a>| other != method && other.has(Flags::ABSTRACT);
        (only.inner_class().is_none() && method.class.members().any(is_other)).then_some(only)
    }

    pub fn counterpart(&self, side: Side, member: Member<'a>) -> Option<Member<'a>> {
        let linked = self.matching.member_counterparts(side, member).first().copied();
        linked.or_else(|| self.backing_fields[side].get(&member).copied())
    }

    /// A member of the before version, and what it has become.
    pub(crate) fn with_successor(&self, old: Member<'a>) -> Option<Pair<Member<'a>>> {
        Some(Pair::new(old, self.counterpart(Side::Before, old)?))
    }

    pub fn same_class(&self, classes: Pair<Class<'a>>) -> bool {
        let others = Pair::from_fn(|side| self.matching.class_counterpart(side, classes[side]));
        // One that was renamed or moved has left its name to another.
        let kept_name = |side: Side| {
            others[side].is_none_or(|it| it.qualified_name() == classes[side].qualified_name())
        };
        others.before == Some(classes.after)
            || others.after == Some(classes.before)
            || classes.before.is_named_as(classes.after)
                && Side::BOTH.into_iter().all(kept_name)
                && !self.are_rivals(classes)
    }

    /// Whether both versions have both of two unlike namesakes, as two modules may each have its own.
    fn are_rivals(&self, classes: Pair<Class<'a>>) -> bool {
        let is_piece = |class: Class<'a>| {
            let marks = class.file.profile().library.platform_modifiers;
            let mut modifiers =
                class.header().into_iter().flat_map(|it| it.children_in(Role::Modifier));
            class.has(Flags::PARTIAL)
                || class.flavor() == Flavor::Module
                || modifiers.any(|it| lists(marks, it.text()))
        };
        let stays = |side: Side| {
            let file = self.resolvers[side.other()].file(&classes[side].file.path);
            file.is_some_and(|it| it.all_classes().any(|it| it.is_named_as(classes[side])))
        };
        !classes.same(|it| &it.file.path)
            && !classes.same(|it| it.file.source(it.outline.span))
            && !classes.either(|it| it.and_outers().any(is_piece))
            && Side::BOTH.into_iter().all(stays)
    }

    /// Whether they are one declaration in its two versions.
    pub fn are_linked(&self, members: Pair<Member<'a>>) -> bool {
        self.matching.member_counterparts(Side::Before, members.before).contains(&members.after)
    }

    /// Whether they are one declaration, by their link or by their class and signature.
    pub(crate) fn same_declared_member(&self, members: Pair<Member<'a>>) -> bool {
        let is_same_place = || {
            let is_alike = members.before.kind() == Kind::Constructor || members.same(Member::name);
            is_alike
                && members.before.input_types().eq(members.after.input_types())
                && self.same_class(members.map(|member| member.class))
                && !self.left_its_name(members.before)
        };
        let backs = |side: Side| {
            self.backing_fields[side].get(&members[side]) == Some(&members[side.other()])
        };
        self.are_linked(members) || Side::BOTH.into_iter().any(backs) || is_same_place()
    }

    /// Whether a member of the before version was renamed, so that its name may now be another's.
    pub(crate) fn left_its_name(&self, old: Member<'a>) -> bool {
        let news = self.matching.member_counterparts(Side::Before, old);
        old.kind() != Kind::Constructor
            && !news.is_empty()
            && news.iter().all(|new| new.name() != old.name())
    }

    /// Whether a use of the one reaches what a use of the other does.
    pub fn same_member(&self, members: Pair<Member<'a>>) -> bool {
        if members.both(|member| member.kind() == Kind::Parameter) {
            return members.same(Member::name) || self.same_variable(members.map(Site::of));
        }
        if members.either(|member| member.kind() == Kind::Parameter) {
            return members.either(holds_parameter) && self.same_declared_member(members);
        }
        let family = |side: Side| {
            let mut family = self.resolvers[side].overridden(members[side]);
            family.push(members[side]);
            family
        };
        self.same_declared_member(members)
            || {
                let after = family(Side::After);
                family(Side::Before)
                    .iter()
                    .any(|old| after.iter().any(|new| self.are_linked(Pair::new(*old, *new))))
            }
            || {
                // A call through a new supertype reaches the body that it reached before.
                let news = self.matching.member_counterparts(Side::Before, members.before);
                members.after.has(Flags::OVERRIDABLE)
                    && self.counterpart(Side::After, members.after).is_none()
                    && news
                        .iter()
                        .any(|new| self.resolvers.after.overridden(*new).contains(&members.after))
            }
    }

    /// Whether the matching links two locals or parameters.
    pub fn same_variable(&self, sites: Pair<Site<'a>>) -> bool {
        let old = unfactor_ir::Variable { member: sites.before.holder(), node: sites.before.node };
        self.matching
            .variable_counterparts(Side::Before, old)
            .iter()
            .any(|new| new.node == sites.after.node)
    }

    /// Whether a member's body needs its instance.
    pub(crate) fn uses_this(&self, side: Side, member: Member<'a>) -> bool {
        let needs_it = |site: Site<'a>| {
            matches!(site.kind(), Kind::This | Kind::Super | Kind::Name | Kind::Call)
                && self.resolvers[side].resolve(site).through != Through::Nothing
        };
        member.has(Flags::SYNCHRONIZED)
            || member.body().is_none()
            || Site::of(member).subtree().any(needs_it)
    }
}

/// Whether a field holds what the parameter of its name in the class's header was given.
fn holds_parameter(field: Member<'_>) -> bool {
    let is_namesake = |value: Node<'_>| (value.kind(), value.text()) == (Kind::Name, field.name());
    let is_filled_later =
        || field.class.members_named(field.class.name()).any(|it| it.has(Flags::COMPACT));
    field.kind() == Kind::Field
        && (field.has(Flags::PRIMARY) && !is_filled_later()
            || field.has(Flags::READ_ONLY)
                && !field.has(Flags::OVERRIDABLE)
                && field.node.child(Role::Value).is_some_and(is_namesake))
}

/// The host without an extracted method, and that method, if the host does nothing but call it with
/// its own parameters. A call of the one is then a call of the other.
fn forwarding<'a>(extraction: &Extraction<'a>) -> Option<Pair<Member<'a>>> {
    let (side, method) = (extraction.side, extraction.method);
    let (host, [(_, call)]) = (extraction.host[side], &extraction.calls[..]) else { return None };
    let statement = call.parent().filter(|s| matches!(s.kind(), Kind::Return | Kind::Evaluate))?;
    let signature = |member: Member<'a>| {
        let types = member.parameters().chain([member.node]).map(Node::type_text);
        (types.collect::<Vec<_>>(), member.node.flags() & (Flags::STATIC | Flags::SYNCHRONIZED))
    };
    let is_plain = host.body()?.children().eq([statement])
        && call.children().map(Node::binding).eq(host.parameters().map(Some))
        && (host.class, host.kind()) == (method.class, Kind::Method)
        && signature(host) == signature(method);
    is_plain.then(|| extraction.ends())
}

fn left_inner_classes<'a>(matching: &Matching<'a>) -> FxHashSet<Node<'a>> {
    let crossing = matching.extractions().iter().filter(|it| {
        it.method.inner_class().is_none() && it.host[it.side.other()].inner_class().is_some()
    });
    crossing.flat_map(|it| it.statements.iter().map(|nodes| nodes[it.side.other()])).collect()
}
