//! Finds what became of the fields that have no plain counterpart.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Evidence, Flags, Kind, Member, Node, Pair, Role, Side};

use super::candidates::ALL_PAIRS;
use super::{Model, Owner};
use crate::body::is_variable_use;
use crate::similarity::{self, flag, hash_words, name_parts};

type ClassNames<'a> = FxHashSet<(Class<'a>, &'a str)>;

/// What the linked code says about all fields.
#[derive(Default)]
struct Usage<'a> {
    /// The pairs of classes between which members or code moved.
    routes: FxHashSet<Pair<Class<'a>>>,
    /// The fields that such code works with in both, by name.
    carried: FxHashSet<(Pair<Class<'a>>, &'a str)>,
    /// The names that a member takes from its class in one version, and declares in the other.
    localised: ClassNames<'a>,
}

/// What speaks for two fields being one.
#[derive(Debug)]
struct Likeness {
    name: f32,
    /// The two declarations are the same in every respect.
    is_unchanged: bool,
    same_type: bool,
    /// How alike the names of their types are, or the values from which those are inferred.
    types: f32,
    /// How alike their initialisers are; `None` if neither has one.
    value: Option<f32>,
    /// The initialisers are the same, and not a commonplace such as `0`.
    same_telling_value: bool,
    /// They are no commonplace either, and nearly the same.
    like_telling_value: bool,
    /// The uses that changed from the one to the other, and their share of all that changed.
    references: usize,
    reference_share: f32,
    place: f32,
    /// 1 if no other field came or went in their class, and less the more did.
    alone: f32,
    stays: bool,
    /// The classes inherit from each other, or methods went the same way.
    has_company: bool,
    /// Code that went the same way uses their name in both classes.
    is_carried: bool,
    are_acquainted: bool,
    same_file: bool,
    source_gone: bool,
    are_static: bool,
    are_constants: bool,
    /// The names differ in case and separators alone.
    same_words: bool,
    /// The other version has a local of its name where one of them was used.
    is_local_elsewhere: bool,
    target_new: bool,
    /// Both are public, annotated or behind generated accessors, and their class uses neither, so that
    /// no use is to be expected.
    are_for_outsiders: bool,
    /// They are private numbers that nothing uses, as the versions for serialisation are.
    are_marks: bool,
    /// Each is made from the name of its own class, as a logger is.
    are_personal: bool,
}

impl Likeness {
    fn is_convincing(&self) -> bool {
        match (self.stays, self.name == 1.0) {
            (true, true) => true,
            (true, false) => self.shows_rename(),
            (false, true) if self.are_constants => self.are_acquainted,
            (false, true) if self.are_marks && !self.same_telling_value => false,
            (false, true) if self.are_personal && !self.has_company => false,
            (false, true) => self.shows_move(),
            (false, false) => self.shows_move_and_rename(),
        }
    }

    fn shows_rename(&self) -> bool {
        let evidence = 2.2 * self.reference_share
            + 0.87 * self.references.min(3) as f32
            + 2.2 * self.place
            + 2.0 * flag(self.place == 1.0 && self.references > 0)
            + 1.8 * self.name
            + 2.4 * flag(self.same_telling_value)
            + 1.0 * flag(self.like_telling_value)
            + 0.6 * self.types.max(flag(self.same_type))
            + 0.7 * self.alone
            + 0.7 * flag(self.are_for_outsiders && self.same_type && self.place == 1.0)
            + 2.0 * flag(self.same_words)
            - (if self.same_type { 2.0 } else { 5.0 }) * flag(self.is_local_elsewhere);
        evidence >= 4.1
    }

    fn shows_move(&self) -> bool {
        let evidence = 3.0 * flag(self.same_type)
            + 2.8 * self.value.unwrap_or(0.0)
            + 2.7 * flag(self.are_acquainted)
            + 1.8 * flag(self.has_company)
            + 2.0 * flag(self.is_carried && self.types > 0.0)
            + 1.5 * flag(self.references > 1)
            + flag(!self.same_type && self.types >= 0.5 && self.target_new)
            - 1.5 * flag(self.same_file)
            - 1.2 * flag(self.are_static && self.references == 0)
            - 1.4 * flag(self.source_gone)
            + 0.6 * flag(self.target_new);
        evidence >= 3.7
    }

    fn shows_move_and_rename(&self) -> bool {
        let took_all_uses = self.references >= 3
            && self.reference_share == 1.0
            && self.same_type
            && !self.are_constants;
        let evidence = 1.5 * self.name
            + 2.2 * self.types
            + 2.0 * flag(self.same_telling_value)
            + 3.0 * flag(self.references > 0)
            + 2.8 * flag(self.has_company)
            + 2.0 * self.reference_share
            + 2.5 * flag(self.same_words && self.same_file)
            + flag(self.like_telling_value)
            + 4.0 * flag(took_all_uses)
            + 1.7 * flag(self.are_static && self.value.is_some_and(|value| value >= 0.99));
        evidence >= 8.8
    }

    /// Ranks rival pairs.
    fn score(&self) -> f32 {
        self.name
            + 0.5 * flag(self.name == 1.0)
            + 0.6 * flag(self.is_unchanged)
            + 0.3 * flag(self.same_type)
            + 0.4 * self.value.unwrap_or(0.5)
            + 0.4 * (self.references as f32).sqrt()
            + 0.3 * self.place
            + 0.5 * self.reference_share * flag(self.place == 1.0 && self.same_type)
            + 0.4 * flag(self.stays)
            + 0.3 * flag(self.has_company)
            + 0.1 * flag(self.are_acquainted)
    }
}

impl<'a> Model<'a> {
    pub(super) fn link_fields(&mut self) {
        let known = self.references.count();
        self.link_likely_fields();
        // Their initialisers may name other fields.
        if self.references.count() > known {
            self.link_likely_fields();
        }
        self.link_declaring_parameters();
    }

    fn link_likely_fields(&mut self) {
        let mut candidates = Vec::new();
        let pairs = self.likely_fields();
        let usage = if pairs.is_empty() { Usage::default() } else { self.usage() };
        for pair in pairs {
            let likeness = self.field_likeness(pair, &usage);
            if likeness.is_convincing() {
                candidates.push((likeness.score(), pair, likeness));
            }
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for (_, pair, likeness) in candidates {
            if self.may_link(
                pair,
                if likeness.name == 1.0 { likeness.value.unwrap_or(1.0) } else { 0.0 },
            ) {
                let evidence = match likeness {
                    Likeness { name: 1.0, .. } => Evidence::Signature,
                    Likeness { references: 1.., .. } => Evidence::References,
                    Likeness { same_telling_value: true, .. } => Evidence::Body,
                    _ => Evidence::Position,
                };
                self.add_link(pair, evidence, None);
            }
        }
    }

    /// A parameter of a primary constructor goes where the field that it declares went.
    fn link_declaring_parameters(&mut self) {
        let stayed = self.links.iter().filter(|link| !link.moved).map(|link| link.members);
        let is_field = |it: Member<'a>| it.kind().is_field();
        let renamed = stayed.filter(|it| it.both(is_field) && !it.same(Member::name));
        for fields in renamed.collect::<Vec<_>>() {
            let Some((at, parameters)) = self.declaring_parameters(fields) else { continue };
            if let Some(found) = &mut self.links[at].body {
                found.link_if_free(parameters);
            }
        }
    }

    /// The parameters that declare two fields, with the index of the link between their constructors.
    fn declaring_parameters(&self, fields: Pair<Member<'a>>) -> Option<(usize, Pair<Node<'a>>)> {
        if !fields.both(|field| field.has(Flags::PRIMARY)) {
            return None;
        }
        let Pair { before, after } = fields;
        let neighbours = before.class.members_in(before.chunk);
        let constructors = neighbours.filter(|member| member.kind() == Kind::Constructor);
        let mut links = constructors.flat_map(|it| self.link_index.before.get(&it)).flatten();
        let &at = links.find(|&&at| self.links[at].members.after.class == after.class)?;
        let parameter = |side: Side| {
            let mut parameters = self.links[at].members[side].parameters();
            parameters.find(|it| it.text() == fields[side].name())
        };
        Some((at, Pair::from_fn(parameter).transpose()?))
    }

    fn likely_fields(&self) -> Vec<Pair<Member<'a>>> {
        let is_field = |member: &Member<'a>| member.kind().is_field();
        let mut groups: FxHashMap<Owner<'a>, Pair<Vec<Member<'a>>>> = FxHashMap::default();
        for side in Side::BOTH {
            for field in self.loose_members(side).filter(is_field) {
                groups.entry(self.owner_after(side, field)).or_default()[side].push(field);
            }
        }
        let mut pairs: Vec<_> =
            groups.into_values().flat_map(|group| self.all_pairs(group, ALL_PAIRS)).collect();
        pairs.extend(self.likely_across_classes(is_field));
        pairs.extend(self.called_instead());
        pairs.extend(self.loose_members(Side::Before).flat_map(|old| self.accessed_instead(old)));
        pairs.retain(|pair| pair.both(|member| is_field(&member)));
        pairs.sort();
        pairs.dedup();
        pairs
    }

    /// A field with those whose generated accessors are now called in place of its own.
    fn accessed_instead(&self, old: Member<'a>) -> Vec<Pair<Member<'a>>> {
        let Some(generator) = &old.file().profile().library.generator else { return Vec::new() };
        let accessors = old.generated_accessors().into_iter();
        let called =
            accessors.filter_map(|it| self.references.usual_replacement(Side::Before, &it.name));
        let names = called.flat_map(generator.fields_behind);
        let news = names.flat_map(|name| self.loose_named(Side::After, &name));
        let stays = |fields: &Pair<Member<'a>>| self.are_same_owner(fields.map(Owner::of));
        news.map(|new| Pair::new(old, new)).filter(stays).collect()
    }

    fn field_likeness(&self, fields: Pair<Member<'a>>, usage: &Usage<'a>) -> Likeness {
        let classes = fields.map(|field| field.class);
        let stays = self.are_same_owner(fields.map(Owner::of));
        let bodies = fields.map(|field| self.body(field));
        let value = bodies
            .as_ref()
            .either(|body| !body.statements.is_empty())
            .then(|| self.shared_code(fields));
        let is_telling = (0..bodies.before.statements.len()).any(|at| {
            let root = bodies.before.root(at);
            root.size() > 1
                || fields.before.kind() == Kind::EnumConstant
                || matches!(root.node.kind(), Kind::String | Kind::Call)
                || (root.node.kind() == Kind::Number && root.node.text().len() > 2)
        });
        let accessors =
            fields.before.node.children_in(Role::Accessor).map(|node| fields.before.at(node));
        let accessors_linked = accessors
            .flat_map(|accessor| self.links_of(Side::Before, accessor))
            .any(|link| fields.after.node.contains(link.members.after.node));
        let types = fields.map(|field| field.node.type_text());
        let is_inferred =
            types.either(|written| written.is_none()) && fields.both(|f| f.kind() == Kind::Field);
        let rivals = Pair::from_fn(|side| self.loose[side].count_like(fields[side]));
        let (accessor_uses, accessor_share) = self.references.through_accessors(fields);
        Likeness {
            types: types.transpose().map_or(value.unwrap_or(0.0) * flag(is_telling), |types| {
                similarity::of_names(types.before, types.after)
            }),
            reference_share: self.references.share(fields.map(Member::name)).max(accessor_share),
            alone: 1.0 / rivals.before.max(rivals.after).max(1) as f32,
            are_static: fields.both(|field| field.has(Flags::STATIC)),
            same_file: classes.same(|class| &class.file.path),
            name: similarity::of_names(fields.before.name(), fields.after.name()),
            is_unchanged: fields.same(|field| field.node.content_hash()),
            same_type: self.are_same_type(fields, types) || is_inferred,
            value,
            same_telling_value: is_telling && value.is_some_and(|value| value >= 0.99),
            like_telling_value: is_telling
                && value.is_some_and(|value| (0.8..0.99).contains(&value)),
            references: self.reference_count(fields)
                + accessor_uses
                + 2 * usize::from(
                    accessors_linked || self.are_declared_by_linked_parameters(fields),
                ),
            place: if stays { self.place_likeness(fields) } else { 0.0 },
            stays,
            same_words: fields.same(|field| hash_words(name_parts(field.name()))),
            is_local_elsewhere: fields
                .either(|field| usage.localised.contains(&(field.class, field.name()))),
            target_new: self.class_counterpart(Side::After, classes.after).is_none(),
            are_for_outsiders: fields.both(|field| {
                (field.node.visibility() == Some("public")
                    || field.node.child(Role::Annotation).is_some()
                    || !field.generated_accessors().is_empty())
                    && !field.is_mentioned_by_class()
            }),
            are_marks: value.is_some()
                && fields.both(|field| {
                    let mut code =
                        field.node.child(Role::Value).into_iter().flat_map(Node::subtree);
                    code.all(|it| matches!(it.kind(), Kind::Number | Kind::Unary))
                        && field.has(Flags::STATIC)
                        && field.node.is_private()
                        && !field.is_mentioned_by_class()
                }),
            are_personal: !classes.same(Class::name) && fields.both(is_made_from_own_class),
            has_company: !stays
                && (usage.routes.contains(&classes) || self.supertype_side(classes).is_some()),
            is_carried: fields.same(Member::name)
                && usage.carried.contains(&(classes, fields.after.name())),
            are_acquainted: !stays && self.are_acquainted(classes),
            are_constants: fields.both(|field| field.kind() == Kind::EnumConstant),
            source_gone: self.class_counterpart(Side::Before, classes.before).is_none(),
        }
    }

    fn usage(&self) -> Usage<'a> {
        let mut usage = Usage { localised: self.localised_names(), ..Usage::default() };
        let mut note = |members: Pair<Member<'a>>, nodes: &mut dyn Iterator<Item = Node<'a>>| {
            let classes = members.map(|member| member.class);
            let names = nodes.filter(|&node| is_put_to_use(node));
            usage.routes.insert(classes);
            usage.carried.extend(names.map(|name| (classes, name.text())));
        };
        let moved = self.links.iter().filter(|link| link.moved);
        for link in moved.clone().filter(|link| link.body.is_none()) {
            note(link.members, &mut link.members.after.node.subtree());
        }
        let extracted = self.extractions.iter().flat_map(|extracted| &extracted.matches);
        for found in moved.filter_map(|link| link.body.as_ref()).chain(extracted) {
            let kept = found.steps().map(|step| step.nodes).filter(|it| it.same(Node::text));
            let kept = kept.filter(|nodes| nodes.before.binding().is_none());
            note(found.members(), &mut kept.map(|nodes| nodes.after));
        }
        usage
    }

    fn localised_names(&self) -> ClassNames<'a> {
        let mut names = ClassNames::default();
        for found in self.links.iter().filter_map(|link| link.body.as_ref()) {
            let members = found.members();
            // The variable of a loop holds one of several where the field held the only one.
            let is_element = |it: &Node<'a>| it.parent().is_some_and(|p| p.kind() == Kind::ForEach);
            let locals = found.bodies.as_ref().map(|body| {
                body.locals().filter(|it| !is_element(it)).map(Node::text).collect::<FxHashSet<_>>()
            });
            for side in Side::BOTH {
                let lacking = &locals[side.other()] - &locals[side];
                let used = members[side].node.subtree().map(Node::text);
                let localised = used.filter(|name| lacking.contains(name));
                names.extend(localised.map(|name| (members[side].class, name)));
            }
        }
        names
    }

    /// Whether two fields are declared by parameters of primary constructors, and those are linked.
    fn are_declared_by_linked_parameters(&self, fields: Pair<Member<'a>>) -> bool {
        self.declaring_parameters(fields).is_some_and(|(at, parameters)| {
            self.links[at].body.as_ref().is_some_and(|found| found.variables.contains(&parameters))
        })
    }

    /// The fields that are gone, each with the inherited one that is now used in its place.
    pub fn replaced_fields(&self) -> Vec<Pair<Member<'a>>> {
        let mut pairs = Vec::new();
        for names in self.references.replaced_names() {
            for gone in self.loose_named(Side::Before, names.before) {
                let class = self
                    .class_counterpart(Side::Before, gone.class)
                    .filter(|_| gone.kind() == Kind::Field && !self.is_linked(Side::Before, gone));
                let supertypes = class
                    .into_iter()
                    .flat_map(|class| self.lineage(Side::After, class).split_off(1));
                let inherited = supertypes
                    .flat_map(|class| class.members_named(names.after))
                    .map(|field| Pair::new(gone, field));
                let replaces = |pair: &Pair<Member<'a>>| {
                    pair.after.kind() == Kind::Field
                        && !pair.after.has(Flags::ABSTRACT)
                        && self.is_linked(Side::After, pair.after)
                        && pair.same(|field| field.node.type_text())
                        && self.reference_count(*pair) > 0
                };
                pairs.extend(inherited.filter(replaces).take(1));
            }
        }
        pairs
    }
}

fn is_made_from_own_class(field: Member<'_>) -> bool {
    let names_class = |node: Node<'_>| {
        node.kind() == Kind::ClassLiteral && node.type_text() == Some(field.class.name())
    };
    field.node.child(Role::Value).is_some_and(|value| value.subtree().any(names_class))
}

/// Whether a node names a field, and not just to return or set it, as look-alikes would too.
fn is_put_to_use(name: Node<'_>) -> bool {
    let is_access = |parent: Node<'_>| matches!(parent.kind(), Kind::Return | Kind::Assign);
    is_variable_use(name) && name.binding().is_none() && !name.parent().is_some_and(is_access)
}
