//! Finds fields that are read before their initialisers have run, and initialisers that swapped.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{
    Chunk, Class, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, Span, Traits,
};
use unfactor_resolve::{Site, Target};

use crate::{Cause, Difference, Effects, State, Versions, is_assigned};

/// Calls from an initialiser are followed this deep.
const MAX_CALL_DEPTH: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Read<'a> {
    site: Site<'a>,
    /// It is not in a function that is merely handed on, and may be run later.
    is_sure: bool,
}

/// Fields, each with the first read of it that is sure, or else the first.
pub(crate) type Reads<'a> = FxHashMap<Member<'a>, Read<'a>>;

/// A walk through the code that runs while a class, or an instance of it, is made.
struct Search<'a> {
    side: Side,
    class: Class<'a>,
    is_static: bool,
    /// Whether it looks for writes, rather than reads.
    finds_writes: bool,
    seen: FxHashSet<(Member<'a>, bool)>,
    /// The uses of the class's members, in order.
    reads: Vec<(Member<'a>, Read<'a>)>,
}

impl<'a> Search<'a> {
    fn new(side: Side, class: Class<'a>, is_static: bool) -> Self {
        Search {
            side,
            class,
            is_static,
            finds_writes: false,
            seen: Default::default(),
            reads: Vec::new(),
        }
    }
}

impl<'a> Versions<'a> {
    /// Whether code may assign a field before its initialiser has its turn.
    pub(crate) fn is_written_early(&self, side: Side, field: Member<'a>) -> bool {
        self.is_used_early(side, field, true)
    }

    /// Whether code may read it by then, whether it has an initialiser or not.
    pub(crate) fn is_read_early(&self, side: Side, field: Member<'a>) -> bool {
        self.is_used_early(side, field, false)
    }

    fn is_used_early(&self, side: Side, field: Member<'a>, finds_writes: bool) -> bool {
        let (class, is_static) = (field.class, field.has(Flags::STATIC));
        if !is_static && class.file.profile().library.initializes_before_parent {
            return false;
        }
        let mut earlier = initializers(class);
        earlier.retain(|it| {
            it.node.span().start < field.node.span().start && it.has(Flags::STATIC) == is_static
        });
        if !is_static {
            earlier.extend(self.code_of_parents(side, class));
        }
        self.is_used_by(side, earlier, field, finds_writes)
    }

    /// What the parents of a class run when an instance is made.
    pub(crate) fn code_of_parents(&self, side: Side, class: Class<'a>) -> Vec<Member<'a>> {
        let (resolver, mut code) = (&self.resolvers[side], Vec::new());
        let lineage = resolver.lineage(class);
        for &parent in lineage.iter().skip(1) {
            code.extend(initializers(parent).into_iter().chain(resolver.constructors(parent)));
        }
        // A constructor from outside the project may call any override.
        if lineage.iter().any(|it| self.extends_foreign_class(side, *it)) {
            code.extend(
                lineage.iter().flat_map(|it| it.members()).filter(|it| it.has(Flags::OVERRIDES)),
            );
        }
        code
    }

    /// Whether some code, or what it calls, may read or write a field of the object that it makes.
    pub(crate) fn is_used_by(
        &self,
        side: Side,
        code: Vec<Member<'a>>,
        field: Member<'a>,
        finds_writes: bool,
    ) -> bool {
        let start = Search::new(side, field.class, field.has(Flags::STATIC));
        let mut search = Search { finds_writes, ..start };
        code.into_iter().for_each(|member| self.find_reads(&mut search, member, 0, true));
        field.class.has(Flags::PARTIAL) || search.reads.iter().any(|(used, _)| *used == field)
    }

    /// A read of `field`, of the after version, that comes too early in one version only.
    pub(crate) fn early_reads(&self, field: Member<'a>) -> Option<Difference<'a>> {
        let mut olds = self.matching.member_counterparts(Side::After, field).into_iter();
        let old = olds.find_map(|old| self.early_read(Side::Before, old));
        let reads = Pair::new(old, self.early_read(Side::After, field));
        let read = reads.before.xor(reads.after)?;
        let sites = reads.map(|read| Some(read?.site));
        let is_sure = read.is_sure && !self.starts_as_zero(Side::After, field);
        let difference = Difference::new(Cause::Initialization, sites, is_sure);
        Some(difference.witnessed(Pair::new(None, Some(Site::of(field)))))
    }

    /// As [`Versions::early_reads`], of `field` or of one that its initialiser reads.
    pub(crate) fn early_reads_around(&self, field: Member<'a>) -> Option<Difference<'a>> {
        let mut fields = std::iter::once(field).chain(self.unready_fields(Side::After, field));
        fields.find_map(|field| self.early_reads(field))
    }

    /// The fields that the initialiser of `field` reads, and that get their values only after it.
    pub(crate) fn unready_fields(&self, side: Side, field: Member<'a>) -> Vec<Member<'a>> {
        let mut search = Search::new(side, field.class, field.has(Flags::STATIC));
        if field.node.child(Role::Value).is_some() {
            self.find_reads(&mut search, field, 0, true);
        }
        let is_unready = |other: &Member<'a>| {
            let is_later = match other.node.child(Role::Value) {
                Some(_) => other.node.span().start > field.node.span().start,
                None => other.computing_getter().is_none(),
            };
            other.kind() == Kind::Field
                && other.has(Flags::STATIC) == search.is_static
                && !other.has(Flags::PRIMARY)
                && is_later
                && !self.is_constant(side, *other, 0)
        };
        search.reads.iter().map(|(read, _)| *read).filter(is_unready).collect()
    }

    fn early_read(&self, side: Side, field: Member<'a>) -> Option<Read<'a>> {
        if field.node.child(Role::Value).is_none() || self.is_constant(side, field, 0) {
            return None;
        }
        let key = (field.class, field.has(Flags::STATIC));
        let mut known = self.early_reads[side].borrow_mut();
        let reads = known.entry(key).or_insert_with(|| self.early_reads_in(side, key.0, key.1));
        reads.get(&field).copied()
    }

    /// Whether a parent's constructor needs no call, or a class on the way down to `class` has one
    /// that fits it.
    fn may_run_for(&self, side: Side, constructor: Member<'a>, class: Class<'a>) -> bool {
        let resolver = &self.resolvers[side];
        let fits = |call: Node<'a>| {
            (call.is_delegation()
                || (call.kind(), call.text()) == (Kind::Call, constructor.class.name()))
                && constructor.accepts(call.children_in(Role::Argument).count())
        };
        let calls_it = |&heir: &Class<'a>| {
            let constructors = resolver.constructors(heir).into_iter().map(|it| it.node);
            constructors.chain(heir.header()).flat_map(Node::subtree).any(fits)
        };
        constructor.accepts(0)
            || resolver.constructors(constructor.class).len() == 1
            || resolver.lineage(class).iter().any(calls_it)
    }

    /// Of the static or the instance fields of a class, those that are read before their turn.
    fn early_reads_in(&self, side: Side, class: Class<'a>, is_static: bool) -> Reads<'a> {
        let resolver = &self.resolvers[side];
        let has_turn = |member: &Member<'a>| member.has(Flags::STATIC) == is_static;
        let start = || Search::new(side, class, is_static);
        let (mut search, mut early) = (start(), Reads::default());
        for own in initializers(class).into_iter().filter(has_turn) {
            self.find_reads(&mut search, own, 0, true);
            for (field, read) in search.reads.drain(..) {
                if own.node.span().start < field.node.span().start {
                    note(&mut early, field, read);
                }
            }
        }
        if !is_static && !class.file.profile().library.initializes_before_parent {
            let mut search = start();
            for &parent in resolver.lineage(class).iter().skip(1) {
                for member in initializers(parent).into_iter().filter(has_turn) {
                    self.find_reads(&mut search, member, 0, true);
                }
                let (called, others): (Vec<_>, Vec<_>) = resolver
                    .constructors(parent)
                    .into_iter()
                    .partition(|&constructor| self.may_run_for(side, constructor, class));
                called.into_iter().for_each(|it| self.find_reads(&mut search, it, 0, true));
                others.into_iter().for_each(|it| self.find_reads(&mut search, it, 0, false));
            }
            for (field, read) in search.reads {
                note(&mut early, field, read);
            }
        }
        early
    }

    fn find_reads(&self, search: &mut Search<'a>, from: Member<'a>, depth: usize, is_sure: bool) {
        if depth > MAX_CALL_DEPTH || !search.seen.insert((from, is_sure)) {
            return;
        }
        let (side, resolver) = (search.side, &self.resolvers[search.side]);
        let is_lazy = |call: Node<'a>| self.is_lazy(side, Site::new(from, call));
        let is_later = |node: Node<'a>| {
            node.role() == Role::Accessor
                || node.kind() == Kind::Class
                || node.kind() == Kind::Lambda
                    && node.parent().is_none_or(|call| call.kind() != Kind::Call || is_lazy(call))
        };
        let code = from.node.subtree_without(is_later).map(|node| Site::new(from, node));
        let is_use = |site: &Site<'a>| {
            matches!(site.kind(), Kind::Name | Kind::Select | Kind::Call | Kind::New)
        };
        for site in code.filter(is_use) {
            let is_own = search.is_static
                || site.kind() != Kind::New && site.node.child(Role::Receiver).is_none_or(is_this);
            let target = resolver.resolve(site).target;
            let made = match target {
                Target::Class(class) if matches!(site.kind(), Kind::Call | Kind::New) => {
                    Some(class)
                }
                Target::Member(it) if it.kind() == Kind::Constructor => Some(it.class),
                _ => None,
            };
            // Objects of a class around this one may read it too, as they do their companion.
            let own = made
                .filter(|&it| search.is_static && search.class.and_outers().any(|own| own == it));
            if let Some(own) = own {
                let of_objects = initializers(own)
                    .into_iter()
                    .filter(|it| !it.has(Flags::STATIC) && it.kind() != Kind::EnumConstant);
                of_objects.for_each(|it| self.find_reads(search, it, depth + 1, is_sure));
            }
            let Some(target) = target.member().filter(|_| is_own) else {
                continue;
            };
            let runs = resolver
                .members(search.class, target.name())
                .into_iter()
                .find(|own| resolver.overridden(*own).contains(&target))
                .unwrap_or(target);
            let is_handed_on = |lambda: Site<'a>| {
                lambda.kind() == Kind::Lambda
                    && lambda.parent().is_some_and(|call| resolver.library_call(call).is_none())
            };
            let is_method_group =
                runs.kind().is_function() && matches!(site.kind(), Kind::Name | Kind::Select);
            // `Encoding.ASCII` may mean the type of the field `Encoding Encoding`.
            let may_be_type =
                site.node.role() == Role::Receiver && runs.node.type_text() == Some(site.text());
            // What only goes into an exception is read only when all fails anyway.
            let may_not_run = |it: Site<'a>| is_handed_on(it) || it.kind() == Kind::Throw;
            let is_sure =
                is_sure && !is_method_group && !may_be_type && !site.ancestors().any(may_not_run);
            if runs.class == search.class && is_assigned(site.node) == search.finds_writes {
                search.reads.push((runs, Read { site, is_sure }));
            }
            let getter = runs.node.child(Role::Accessor).map(|getter| runs.at(getter));
            if let Some(called) = getter.or(runs.kind().is_function().then_some(runs)) {
                self.find_reads(search, called, depth + 1, is_sure);
            }
        }
    }

    /// Whether the compiler puts a field's value in place of its uses.
    pub(crate) fn is_constant(&self, side: Side, field: Member<'a>, depth: usize) -> bool {
        let resolver = &self.resolvers[side];
        let is_simple = |site: Site<'a>| match site.kind() {
            Kind::Name | Kind::Select => {
                resolver.resolve(site).target.member().is_none_or(|other| {
                    depth < MAX_CALL_DEPTH && self.is_constant(side, other, depth + 1)
                })
            }
            kind => {
                kind.is_literal()
                    || matches!(
                        kind,
                        Kind::Binary | Kind::Unary | Kind::Cast | Kind::Type | Kind::Conditional
                    )
            }
        };
        field.node.has_modifier(field.file().profile().library.constant_modifier)
            || field.file().profile().library.infers_constants
                && field.has(Flags::READ_ONLY)
                && resolver
                    .type_of(Site::of(field))
                    .is_some_and(|known| known.is_immutable() && !known.nullable)
                && Site::of(field)
                    .child(Role::Value)
                    .is_some_and(|value| value.subtree().all(is_simple))
    }

    /// When an initialiser or constructor runs, among those of the classes above and below it.
    fn turn(&self, side: Side, member: Member<'a>) -> impl Ord + use<> {
        let depth = self.resolvers[side].lineage(member.class).len() as isize;
        let is_early = member.file().profile().library.initializes_before_parent;
        let is_constructor = member.kind() == Kind::Constructor;
        let level = if is_early && !is_constructor { -depth } else { depth };
        (level, is_constructor, member.node.span().start)
    }

    /// Whether two initialisers or constructors of the after version may affect each other, or one
    /// assigns the field that the other fills.
    fn depend_on_order(&self, one: Member<'a>, other: Member<'a>) -> bool {
        let [own, others] = [one, other].map(|it| self.effects_at_its_turn(it));
        let assigns = |effects: &Effects, field: Member<'a>| {
            effects.writes.contains(&State::Field(field.name().into()))
        };
        own.conflicts(&others)
            || assigns(&own, other)
            || assigns(&others, one)
            || self.runs_override_that_names(one, other)
            || self.runs_override_that_names(other, one)
    }

    fn is_lazy(&self, side: Side, call: Site<'a>) -> bool {
        self.resolvers[side].library_call(call).is_some_and(|it| it.traits.contains(Traits::LAZY))
    }

    /// What an initialiser or constructor of the after version does. A field's accessors and the
    /// lambda of a lazy delegate run later.
    fn effects_at_its_turn(&self, member: Member<'a>) -> Effects {
        let is_lazy = |value: &Site<'a>| {
            member.has(Flags::DELEGATED)
                && self.is_lazy(Side::After, *value)
                && value.children().all(|it| matches!(it.kind(), Kind::Lambda | Kind::Type))
        };
        let code = match member.kind() {
            Kind::Field => Site::of(member).child(Role::Value).filter(|it| !is_lazy(it)),
            _ => Some(Site::of(member)),
        };
        code.map(|it| self.effects_in(Side::After, it).while_constructing()).unwrap_or_default()
    }

    /// Whether an initialiser calls a method of its object that a subclass overrides, with code
    /// that may use a field.
    fn runs_override_that_names(&self, initializer: Member<'a>, field: Member<'a>) -> bool {
        let resolver = &self.resolvers.after;
        let is_own_call = |site: &Site<'a>| {
            site.kind() == Kind::Call && site.node.child(Role::Receiver).is_none_or(is_this)
        };
        let names_field =
            |method: &Member<'a>| method.node.subtree().any(|it| it.text() == field.name());
        let calls = Site::of(initializer).subtree().filter(is_own_call);
        let mut methods = calls.filter_map(|call| resolver.resolve(call).target.member());
        field.kind() == Kind::Field
            && methods
                .any(|it| resolver.overriders(it).is_none_or(|below| below.iter().any(names_field)))
    }

    /// Code that an initialiser or a constructor passed on its way up or down, and may affect or depend on.
    pub(crate) fn overtaken(&self, members: Pair<Member<'a>>) -> Option<Difference<'a>> {
        let (resolver, moved) = (&self.resolvers.after, members.after);
        let left = self.matching.class_counterpart(Side::Before, members.before.class);
        let has_moved_among_kin = || match left {
            Some(left) => left != moved.class && resolver.are_kin(left, moved.class),
            None => (self.matching.class_counterpart(Side::After, moved.class))
                .is_some_and(|home| self.resolvers.before.are_kin(members.before.class, home)),
        };
        let is_constructor = |it: Member<'a>| it.kind() == Kind::Constructor;
        let runs = |it: Member<'a>| is_initializer(it) || is_constructor(it);
        if !members.both(|it| runs(it) && !it.has(Flags::STATIC)) || !has_moved_among_kin() {
            return None;
        }
        let lowest =
            left.filter(|it| resolver.is_subclass(*it, moved.class)).unwrap_or(moved.class);
        let is_passed = |others: &Pair<Member<'a>>| {
            let is_first = Pair::from_fn(|side| {
                self.turn(side, others[side]) < self.turn(side, members[side])
            });
            // The constructors of one class are alternatives.
            let is_sibling = is_constructor(moved)
                && others.both(is_constructor)
                && Side::BOTH.into_iter().any(|side| others[side].class == members[side].class);
            !is_first.same(|it| it) && !is_sibling && self.depend_on_order(moved, others.after)
        };
        let lineage = resolver.lineage(lowest);
        let others =
            lineage.iter().flat_map(|it| [initializers(*it), resolver.constructors(*it)].concat());
        let others = others.filter(|it| *it != moved && !it.has(Flags::STATIC));
        let passed = others
            .filter_map(|new| Some(Pair::new(self.counterpart(Side::After, new)?, new)))
            .find(is_passed)?;
        let sites = |pair: Pair<Member<'a>>| pair.map(|it| Some(Site::of(it)));
        Some(Difference::new(Cause::Order, sites(members), false).witnessed(sites(passed)))
    }

    /// An initialiser that went to another part of its class, away from one that it may affect or
    /// depend on. The parts run in no defined order.
    pub(crate) fn parted_initializer(&self, fields: Pair<Member<'a>>) -> Option<Difference<'a>> {
        let left = self.matching.class_counterpart(Side::Before, fields.before.class)?;
        let (field, is_parted) = (fields.after, left != fields.after.class);
        if !is_parted || !left.has(Flags::PARTIAL) || !left.is_named_as(field.class) {
            return None;
        }
        let runs = |it: Member<'a>| is_initializer(it) && !self.is_constant(Side::After, it, 0);
        let names = |user: Member<'a>, used: Member<'a>| {
            user.node.subtree().any(|node| node.kind() == Kind::Name && node.text() == used.name())
        };
        let is_tied = |&other: &Member<'a>| {
            runs(other)
                && other.has(Flags::STATIC) == field.has(Flags::STATIC)
                && (names(field, other)
                    || names(other, field)
                    || self.depend_on_order(field, other))
        };
        let stayed = runs(field).then(|| initializers(left))?.into_iter().find(is_tied)?;
        let difference = Difference::new(Cause::Parted, fields.map(|it| Some(Site::of(it))), false);
        Some(difference.witnessed(Pair::new(None, Some(Site::of(stayed)))))
    }

    /// The enum constants, and the initialisers with conflicting effects, that changed places.
    pub(crate) fn swapped_initializers(&self, classes: Pair<Class<'a>>) -> Vec<Difference<'a>> {
        if classes.both(|class| class.flavor() == Flavor::Enum && class.members().all(is_numbered))
        {
            return Vec::new();
        }
        let turn = |new: Member<'a>| new.node.span().start;
        let kept = |old: Member<'a>| {
            Some(Pair::new(
                old,
                self.counterpart(Side::Before, old).filter(|new| new.class == classes.after)?,
            ))
        };
        let pairs: Vec<_> = initializers(classes.before).into_iter().filter_map(kept).collect();
        let mut differences = Vec::new();
        for (at, later) in pairs.iter().enumerate() {
            let swapped =
                pairs[..at].iter().filter(|earlier| turn(earlier.after) > turn(later.after));
            let mut swapped = swapped.filter(|earlier| {
                earlier.after.has(Flags::STATIC) == later.after.has(Flags::STATIC)
            });
            let is_constant = later.after.kind() == Kind::EnumConstant;
            if let Some(earlier) = swapped
                .find(|earlier| is_constant || self.depend_on_order(earlier.after, later.after))
            {
                let goes_by_place =
                    is_constant && !is_numbered(later.after) && !is_numbered(earlier.after);
                let order =
                    Difference::new(Cause::Order, later.map(|m| Some(Site::of(m))), goes_by_place);
                differences.push(order.witnessed(earlier.map(|m| Some(Site::of(m)))));
            }
            differences.extend(self.early_reads(later.after));
        }
        differences
    }
}

/// Whether it is `this`, be it cast.
fn is_this(node: Node<'_>) -> bool {
    node.kind() == Kind::This || node.kind() == Kind::Cast && node.children().any(is_this)
}

/// Whether it is a constant of an enum that is given a number of its own.
pub(crate) fn is_numbered(member: Member<'_>) -> bool {
    member.kind() == Kind::EnumConstant && member.node.child(Role::Value).is_some()
}

fn note<'a>(reads: &mut Reads<'a>, field: Member<'a>, read: Read<'a>) {
    let known = reads.entry(field).or_insert(read);
    if read.is_sure && !known.is_sure {
        *known = read;
    }
}

/// The members that run when a class or its instance is made, in order.
pub(crate) fn initializers(class: Class<'_>) -> Vec<Member<'_>> {
    let may_be_one = |chunk: &&Chunk| {
        let head = class.file.source(chunk.head());
        let rest = class.file.source(Span { start: chunk.head_end, end: chunk.span.end });
        class.flavor() == Flavor::Enum
            || !(rest.starts_with('(') || rest.starts_with('{') && head.trim_end().ends_with(')'))
    };
    class
        .chunks()
        .iter()
        .filter(may_be_one)
        .flat_map(|chunk| class.members_in(chunk))
        .filter(|member| is_initializer(*member))
        .collect()
}

fn is_initializer(member: Member<'_>) -> bool {
    matches!(member.kind(), Kind::Initializer | Kind::EnumConstant)
        || member.node.child(Role::Value).is_some()
}
