//! Finds what became of the fields that have no plain counterpart.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Evidence, Kind, Member, Pair, Role, Side, Variable};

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
}

impl Likeness {
    fn is_convincing(&self) -> bool {
        let value = self.value.unwrap_or(1.0);
        match (self.stays, self.name == 1.0) {
            (true, true) => true,
            (true, false) if self.references > 0 => {
                self.same_type || self.name >= 0.3 || self.place >= 0.5 || self.references > 1
            }
            (true, false) => {
                let is_like =
                    self.name + 0.5 * self.place + 0.7 * f32::from(self.same_telling_value) >= 0.9;
                self.same_type && value >= 0.7 && is_like
            }
            (false, true) if self.has_company => {
                self.same_type || self.value.is_some_and(|value| value >= 0.7)
            }
            (false, true) => {
                self.same_type && (self.same_telling_value || (self.are_acquainted && value >= 0.3))
            }
            (false, false) => {
                let is_tied = self.has_company || self.are_acquainted;
                let is_like = self.same_telling_value && self.name >= 0.5;
                self.same_type
                    && is_tied
                    && ((self.references > 0
                        && value >= 0.7
                        && (self.has_company || self.same_telling_value))
                        || is_like)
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
        let moves = self.links.iter().filter(|link| link.moved).map(|link| link.members);
        let extractions = self
            .extractions
            .iter()
            .map(|e| Pair::oriented(e.side, e.method, e.host[e.side.other()]));
        let routes: FxHashSet<Pair<Class<'a>>> =
            moves.chain(extractions).map(|pair| pair.map(|m| m.class)).collect();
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
            groups.into_values().flat_map(|group| self.all_pairs(group)).collect();
        pairs.extend(self.likely_across_classes(is_field));
        for names in self.references.replaced_names() {
            pairs.extend(self.all_pairs(Pair::from_fn(|side| self.loose_named(side, names[side]))));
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
        let types = fields.map(|field| field.node.type_text());
        let is_inferred =
            types.either(|written| written.is_none()) && fields.both(|f| f.kind() == Kind::Field);
        Likeness {
            name: similarity::of_names(fields.before.name(), fields.after.name()),
            same_type: self.are_same_type(fields, types) || is_inferred,
            value,
            same_telling_value: is_telling && value.is_some_and(|value| value >= 0.99),
            references: self.reference_count(fields),
            place: if stays { self.place_likeness(fields) } else { 0.0 },
            stays,
            has_company: !stays
                && (routes.contains(&classes) || self.supertype_side(classes).is_some()),
            are_acquainted: !stays && self.are_acquainted(classes),
        }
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
                if !is_free || share < 0.6 || tally.weight() < 0.6 {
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
                if !votes.keeps_outer(name) {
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
