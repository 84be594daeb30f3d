//! Finds what became of the fields that have no plain counterpart.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Evidence, Kind, Member, Pair, Role, Side, Variable};

use super::candidates::{ALL_PAIRS, NAMESAKE_PAIRS};
use super::{Model, Owner};
use crate::body::{BodyMatch, Votes};
use crate::similarity;

/// What speaks for two fields being one.
#[derive(Debug)]
struct Likeness {
    name: f32,
    same_type: bool,
    /// How alike their initialisers are; `None` if neither has one.
    value: Option<f32>,
    /// The initialisers are the same, and not a commonplace such as `0`.
    same_telling_value: bool,
    references: usize,
    place: f32,
    stays: bool,
    /// The classes inherit from each other, or methods went the same way.
    has_company: bool,
    are_acquainted: bool,
    source_gone: bool,
    is_constant: bool,
    types: f32,
    inferred: bool,
    reference_share: f32,
    alone: f32,
    alone_most: f32,
    same_modifiers: bool,
    both_static: bool,
    target_new: bool,
    nested: bool,
    inherits: bool,
    doc: f32,
    class_name: f32,
    name_words: f32,
    no_value: bool,
    plain_type: bool,
    used_there: bool,
}

impl Likeness {
    fn is_convincing(&self) -> bool {
        let flag = f32::from;
        let (value, references) = (self.value.unwrap_or(0.7), self.references.min(3) as f32 / 3.0);
        let (telling, is_referenced) = (flag(self.same_telling_value), flag(self.references > 0));
        let tie = flag(self.has_company || self.are_acquainted);
        match (self.stays, self.name == 1.0) {
            (true, true) => true,
            (true, false) => {
                1.3 * self.name
                    + 0.5 * value
                    + 2.2 * telling
                    + 1.7 * is_referenced
                    + 2.0 * references
                    + 1.6 * self.place
                    + 0.3 * flag(self.same_type)
                    >= 3.5
            }
            (false, true) if self.is_constant => self.are_acquainted,
            (false, true) => {
                3.0 * flag(self.same_type)
                    + 1.8 * value
                    + 1.5 * telling
                    + 2.5 * tie
                    + flag(self.has_company)
                    - 1.5 * flag(self.source_gone)
                    >= 5.4
            }
            (false, false) => {
                let evidence = 1.5 * self.name
                    + flag(self.same_type)
                    + value
                    + telling
                    + 2.0 * is_referenced
                    + 1.5 * references
                    + tie
                    + flag(self.has_company);
                evidence >= 6.3
            }
        }
    }

    fn score(&self) -> f32 {
        self.name
            + 0.5 * f32::from(self.name == 1.0)
            + 0.3 * f32::from(self.same_type)
            + 0.4 * self.value.unwrap_or(0.5)
            + 0.4 * (self.references as f32).sqrt()
            + 0.3 * self.place
            + 0.4 * f32::from(self.stays)
            + 0.3 * f32::from(self.has_company)
            + 0.1 * f32::from(self.are_acquainted)
    }
}

impl<'a> Model<'a> {
    pub(super) fn link_fields(&mut self) {
        let extractions = self
            .extractions
            .iter()
            .map(|e| Pair::oriented(e.side, e.method, e.host[e.side.other()]));
        let mut routes = self.routes.clone();
        routes.extend(extractions.map(|members| members.map(|member| member.class)));
        let mut candidates = Vec::new();
        for pair in self.likely_fields() {
            let likeness = self.field_likeness(pair, &routes);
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
        for names in self.references.replaced_names() {
            pairs.extend(self.all_pairs(
                Pair::from_fn(|side| self.loose_named(side, names[side])),
                NAMESAKE_PAIRS,
            ));
        }
        pairs.retain(|pair| pair.both(|member| is_field(&member)));
        pairs.sort();
        pairs.dedup();
        pairs
    }

    fn field_likeness(
        &self,
        fields: Pair<Member<'a>>,
        routes: &FxHashSet<Pair<Class<'a>>>,
    ) -> Likeness {
        let classes = fields.map(|field| field.class);
        let stays = self.are_same_owner(fields.map(Owner::of));
        let bodies = fields.map(|field| self.body(field));
        let value = bodies.as_ref().either(|body| !body.statements.is_empty()).then(|| {
            let found = self.match_bodies(fields);
            found.coverage(Side::Before).min(found.coverage(Side::After))
        });
        let is_telling = (0..bodies.before.statements.len()).any(|at| {
            let root = bodies.before.root(at);
            root.size() > 1
                || root.node.kind() == Kind::String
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
        let docs = fields
            .map(|field| {
                field.chunk.doc.map(|doc| similarity::Bag::of_text(field.file().source(doc)))
            })
            .transpose();
        Likeness {
            types: types
                .transpose()
                .map_or(0.0, |types| similarity::of_names(types.before, types.after)),
            inferred: is_inferred,
            reference_share: self.references.share(fields.map(Member::name)),
            alone: 1.0 / rivals.before.max(rivals.after).max(1) as f32,
            alone_most: 1.0 / rivals.before.min(rivals.after).max(1) as f32,
            same_modifiers: fields.same(|field| (field.node.visibility(), field.node.flags())),
            both_static: fields.both(|field| field.has(unfactor_ir::Flags::STATIC)),
            target_new: self.class_counterpart(Side::After, classes.after).is_none(),
            nested: !stays && classes.same(|class| &class.file.path),
            inherits: !stays && self.supertype_side(classes).is_some(),
            doc: docs.map_or(0.0, |docs| docs.before.likeness(&docs.after)),
            class_name: similarity::of_names(classes.before.name(), classes.after.name()),
            name_words: similarity::name_parts(fields.before.name()).count().min(3) as f32 / 3.0,
            no_value: value.is_none(),
            plain_type: types.before.is_some_and(|written| {
                written.starts_with(char::is_lowercase) || written == "String"
            }),
            used_there: self.class_counterpart(Side::Before, classes.before).is_some_and(|class| {
                unfactor_ir::words::contains(&class.file.text, fields.before.name())
            }),
            name: similarity::of_names(fields.before.name(), fields.after.name()),
            same_type: self.are_same_type(fields, types) || is_inferred,
            value,
            same_telling_value: is_telling && value.is_some_and(|value| value >= 0.99),
            references: self.reference_count(fields) + 2 * usize::from(accessors_linked),
            place: if stays { self.place_likeness(fields) } else { 0.0 },
            stays,
            has_company: !stays
                && (routes.contains(&classes) || self.supertype_side(classes).is_some()),
            are_acquainted: !stays && self.are_acquainted(classes),
            is_constant: fields.both(|field| field.kind() == Kind::EnumConstant),
            source_gone: self.class_counterpart(Side::Before, classes.before).is_none(),
        }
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
                    self.is_linked(Side::After, pair.after)
                        && pair.same(|field| field.node.type_text())
                        && self.reference_count(*pair) > 0
                };
                pairs.extend(inherited.filter(replaces).take(1));
            }
        }
        pairs
    }

    /// The locals and parameters of two matched bodies that became fields, or came from fields.
    pub fn variables_turned_fields(&self, found: &BodyMatch<'a>) -> Vec<Pair<Variable<'a>>> {
        let members = found.bodies.as_ref().map(|body| body.member);
        let votes = Votes::of(found);
        let mut pairs = Vec::new();
        for side in Side::BOTH {
            for (variable, name, tally, share) in votes.with_outer(side) {
                let is_free = found.variable_counterpart(side, variable).is_none()
                    && members[side].node.contains(variable);
                // A parameter that gives way to a field is simply removed.
                let is_parameter = side == Side::Before && variable.kind() == Kind::Parameter;
                if !is_free || is_parameter || share < 0.6 || tally.weight() < 0.6 {
                    continue;
                }
                // A variable that merely held the field was extracted or inlined.
                let is_copy = variable.child(Role::Value).is_some_and(|value| {
                    value.text() == name && crate::body::is_variable_use(value)
                });
                let Some(field) = self
                    .field_named(side.other(), members[side.other()], name)
                    .filter(|_| !is_copy)
                else {
                    continue;
                };
                if !votes.keeps_outer(name)
                    && !self.is_linked(side.other(), field)
                    && self.matching.is_changed(side.other(), field.file())
                {
                    let here = Variable { member: members[side].around(variable), node: variable };
                    pairs.push(Pair::oriented(
                        side,
                        here,
                        Variable { member: field, node: field.node },
                    ));
                }
            }
        }
        pairs
    }
}
