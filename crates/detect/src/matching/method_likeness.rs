//! Weighs the evidence that two methods are one.

use unfactor_ir::{Evidence, Flags, Flavor, Kind, Member, Node, Pair, Role, Side};

use super::methods::call_name;
use super::{Model, Owner};
use crate::body::BodyMatch;
use crate::similarity::{self, Bag, ratio};

/// What speaks for two methods being one.
#[derive(Debug)]
pub struct Likeness {
    /// The share of their code that corresponds, counting what was extracted or inlined.
    pub body: f32,
    /// The same for the one of the two that is better covered.
    best_covered: f32,
    /// The mass of the smaller body.
    mass: f32,
    has_bodies: Pair<bool>,
    name: f32,
    parameters: f32,
    same_result: bool,
    place: f32,
    same_doc: bool,
    /// The calls that changed from the one to the other.
    references: usize,
    /// Another method with these signatures was renamed alike.
    follows_override: bool,
    route: Route,
    /// The class before is gone, so that all of its members are candidates.
    source_gone: bool,
    overrides: bool,
    /// Other members went the same way.
    has_company: bool,
    is_constructor: bool,
    /// The same visibility and annotations.
    same_prefix: bool,
    /// The share of the words of their texts that they have in common.
    words: f32,
    direct: f32,
    exact_statements: usize,
    same_code: bool,
    doc: f32,
    parameter_names: f32,
    no_parameters: bool,
    is_void: bool,
    annotated: bool,
    is_private: bool,
    both_static: bool,
    one_static: bool,
    is_accessor: bool,
    target_new: bool,
    nested: bool,
    same_file: bool,
    alone: f32,
    alone_most: f32,
    reference_share: f32,
    name_within: bool,
    class_name: f32,
    empty: bool,
    one_body: bool,
}

/// How the classes of the two methods are related.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Route {
    SameClass,
    Inheritance,
    Acquainted,
    Strangers,
}

impl Likeness {
    pub fn is_convincing(&self) -> bool {
        let flag = f32::from;
        let (size, references) = (self.mass.min(6.0) / 6.0, self.references.min(3) as f32 / 3.0);
        let code = self.body + 0.4 * self.best_covered + 0.6 * self.words;
        let signature = self.parameters + 0.5 * flag(self.same_result);
        let has_no_bodies = self.has_bodies.both(|has| !has);
        let kinship =
            flag(self.route == Route::Inheritance) + 0.8 * flag(self.route == Route::Acquainted);
        match (self.route, self.name == 1.0) {
            (Route::SameClass, true) => {
                3.5 * code
                    + 1.5 * size
                    + 1.3 * self.place
                    + 1.5 * flag(self.same_prefix)
                    + self.parameters
                    >= 3.6
                    || !self.has_bodies.both(|has| has)
            }
            (Route::SameClass, false) => {
                let is_known = self.references > 0 || self.follows_override;
                let evidence = 2.2 * code
                    + size
                    + 1.3 * self.name
                    + 0.9 * signature
                    + 1.7 * self.place
                    + 0.8 * flag(is_known)
                    + 1.8 * references
                    + 0.6 * flag(self.follows_override)
                    + flag(self.overrides)
                    + 0.3 * flag(self.same_doc);
                // Two empty bodies agree without saying anything.
                evidence >= if self.mass == 0.0 && !is_known { 7.0 } else { 5.6 }
            }
            (_, true) => {
                let evidence =
                    3.2 * code + size + 2.0 * signature + 1.6 * kinship + flag(self.has_company)
                        - 1.2 * flag(self.source_gone)
                        - 0.7 * flag(self.overrides)
                        - 2.5 * flag(self.is_constructor);
                evidence >= 7.2 && (!has_no_bodies || kinship > 0.0 || self.has_company)
            }
            (_, false) => {
                let evidence = 4.0 * code
                    + 2.5 * size
                    + 1.5 * self.name
                    + 0.5 * signature
                    + 2.0 * references
                    + 0.8 * kinship
                    + 1.5 * flag(self.has_company)
                    - 0.7 * flag(self.source_gone)
                    - 2.0 * flag(self.is_constructor);
                evidence >= 10.2 && self.mass > 0.0
            }
        }
    }

    pub fn score(&self) -> f32 {
        let route = match self.route {
            Route::SameClass => 0.3,
            Route::Inheritance => 0.15,
            Route::Acquainted => 0.05,
            Route::Strangers => 0.0,
        };
        self.body
            + route
            + 0.3 * self.name
            + 0.2 * f32::from(self.name == 1.0)
            + 0.15 * self.parameters
            + 0.04 * f32::from(self.same_result)
            + 0.1 * self.place
            + 0.1 * f32::from(self.same_doc)
            + 0.15 * self.references.min(2) as f32
            + 0.2 * f32::from(self.follows_override)
    }

    pub fn evidence(&self) -> Evidence {
        match self {
            Likeness { body: 0.5.., mass: 0.1.., .. } => Evidence::Body,
            Likeness { references: 1.., .. } => Evidence::References,
            Likeness { follows_override: true, .. } => Evidence::Override,
            _ => Evidence::Position,
        }
    }
}

impl<'a> Model<'a> {
    pub(super) fn method_likeness(
        &self,
        methods: Pair<Member<'a>>,
        found: &BodyMatch<'a>,
        covered: Pair<f32>,
    ) -> Likeness {
        let masses = found.bodies.as_ref().map(|body| body.total_mass());
        let shared = covered.before * masses.before + covered.after * masses.after;
        let has_bodies = methods.map(|method| method.body().is_some());
        let is_empty = masses.both(|mass| mass == 0.0) && has_bodies.same(|has| has);
        let route = self.route(methods);
        // A constructor is named after its class, so only its body can show that it moved.
        let names =
            methods.map(
                |method| if route == Route::SameClass { call_name(method) } else { method.name() },
            );
        let docs = methods
            .map(|method| method.chunk.doc.map(|doc| Bag::of_text(method.file().source(doc))))
            .transpose();
        let renames = self.references.renames(names).iter();
        let classes = methods.map(|method| method.class);
        let rivals = Pair::from_fn(|side| self.loose[side].count_like(methods[side]));
        let parameter_names =
            methods.map(|method| method.parameters().map(Node::text).collect::<Vec<_>>());
        let references = self.reference_count(methods);
        let parts = names.map(|name| {
            similarity::name_parts(name).map(str::to_ascii_lowercase).collect::<Vec<_>>()
        });
        Likeness {
            direct: found.coverage(Side::Before).min(found.coverage(Side::After)),
            exact_statements: found
                .links
                .iter()
                .filter(|link| {
                    link.similarity >= 0.97
                        && !found.bodies.before.statements[link.at.before].is_trivial
                })
                .count(),
            same_code: has_bodies.before
                && methods.same(|method| method.body().map(Node::content_hash)),
            doc: docs.as_ref().map_or(0.0, |docs| docs.before.likeness(&docs.after)),
            parameter_names: similarity::of_lists(&parameter_names.before, &parameter_names.after),
            no_parameters: parameter_names.as_ref().both(Vec::is_empty),
            is_void: methods.both(|method| {
                method
                    .node
                    .type_text()
                    .is_none_or(|written| written == method.file().profile().void_type)
            }),
            annotated: methods.both(|method| {
                method.node.child(Role::Annotation).is_some() && !method.has(Flags::OVERRIDES)
            }),
            is_private: methods.both(|method| method.node.visibility() == Some("private")),
            both_static: methods.both(|method| method.has(Flags::STATIC)),
            one_static: !methods.same(|method| method.has(Flags::STATIC)),
            is_accessor: found.bodies.as_ref().either(|body| body.is_accessor()),
            target_new: self.class_counterpart(Side::After, classes.after).is_none(),
            nested: route != Route::SameClass
                && Side::BOTH.into_iter().any(|side| {
                    classes[side].outer().is_some_and(|outer| {
                        self.class_counterpart(side, outer) == Some(classes[side.other()])
                    })
                }),
            same_file: route != Route::SameClass && classes.same(|class| &class.file.path),
            alone: 1.0 / rivals.before.max(rivals.after).max(1) as f32,
            alone_most: 1.0 / rivals.before.min(rivals.after).max(1) as f32,
            reference_share: if references > 0 {
                self.references.share(methods.map(Member::name))
            } else {
                0.0
            },
            name_within: Side::BOTH
                .into_iter()
                .any(|side| parts[side].iter().all(|part| parts[side.other()].contains(part))),
            class_name: similarity::of_names(classes.before.name(), classes.after.name()),
            empty: is_empty,
            one_body: !has_bodies.same(|has| has),
            body: if is_empty { 1.0 } else { ratio(shared, masses.before + masses.after) },
            best_covered: covered.before.max(covered.after),
            mass: masses.before.min(masses.after),
            has_bodies,
            name: similarity::of_names(names.before, names.after),
            parameters: self.parameter_likeness(methods),
            same_result: self.are_same_type(methods, methods.map(|method| method.node.type_text())),
            place: if route == Route::SameClass { self.place_likeness(methods) } else { 0.0 },
            same_doc: docs.is_some_and(|docs| docs.before.likeness(&docs.after) >= 0.8),
            references,
            follows_override: renames.into_iter().any(|other| {
                let arity = |pair: Pair<Member<'a>>| pair.map(|method| method.parameters().count());
                other.after.class != methods.after.class && arity(*other) == arity(methods)
            }),
            route,
            source_gone: self.class_counterpart(Side::Before, methods.before.class).is_none(),
            overrides: methods.both(|method| method.has(Flags::OVERRIDES)),
            has_company: self.routes.contains(&methods.map(|method| method.class)),
            is_constructor: methods.before.kind() != Kind::Method,
            same_prefix: methods.same(|method| {
                (method.node.visibility(), method.node.child(Role::Annotation).map(Node::text))
            }),
            words: self.words_of(methods.before).likeness(&self.words_of(methods.after)),
        }
    }

    fn route(&self, members: Pair<Member<'a>>) -> Route {
        let classes = members.map(|member| member.class);
        if self.are_same_owner(members.map(Owner::of)) {
            Route::SameClass
        } else if self.supertype_side(classes).is_some() {
            Route::Inheritance
        } else if classes.either(|class| class.flavor() == Flavor::Module)
            || self.are_acquainted(classes)
        {
            Route::Acquainted
        } else {
            Route::Strangers
        }
    }

    /// How often linked code has the one member where it had the other.
    pub(super) fn reference_count(&self, members: Pair<Member<'a>>) -> usize {
        /// More add nothing to the evidence.
        const ENOUGH: usize = 8;
        let in_scope = |side: Side, user: Member<'a>, member: Member<'a>| {
            let is_importable = member.has(Flags::STATIC) || member.kind() == Kind::EnumConstant;
            user.class == member.class
                || is_importable
                || self.classes_in_scope(side, user.class).contains(&member.class)
        };
        let sites = self.references.sites(members.map(Member::name)).iter();
        sites.filter(|site| site.fits(members, in_scope)).take(ENOUGH).count()
    }

    /// 1 if the types are the same, else the share of the types and names that are.
    pub(super) fn parameter_likeness(&self, methods: Pair<Member<'a>>) -> f32 {
        let lists = methods.map(|method| method.parameters().collect::<Vec<_>>());
        let same_type = |(b, a): (&Node<'a>, &Node<'a>)| {
            self.are_same_type(methods, Pair::new(b.type_text(), a.type_text()))
        };
        let receivers = methods.map(|method| method.node.child(Role::Receiver).is_some());
        if lists.as_ref().same(Vec::len)
            && receivers.same(|has| has)
            && lists.before.iter().zip(&lists.after).all(same_type)
        {
            return 1.0;
        }
        let overlap = |aspect: fn(Node<'a>) -> Option<&'a str>| {
            let values =
                lists.as_ref().map(|list| list.iter().copied().map(aspect).collect::<Vec<_>>());
            similarity::of_lists(&values.before, &values.after)
        };
        0.45 * (overlap(Node::type_text) + overlap(|parameter| Some(parameter.text())))
    }
}
