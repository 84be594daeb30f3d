//! Weighs the evidence that two methods are one.

use unfactor_ir::{Evidence, Flags, Flavor, Kind, Member, Node, Pair, Role, Side, type_text};

use super::methods::call_name;
use super::parameterized::is_parameterized;
use super::references::Site;
use super::{Model, Owner};
use crate::body::BodyMatch;
use crate::similarity::{self, Bag, flag, ratio};

/// The mass under which a body is no more than one plain statement.
const SHORT: f32 = 1.6;

/// What speaks for two methods being one.
#[derive(Debug)]
pub struct Likeness {
    pub code: Code,
    head: Head,
    route: Route,
    /// How well their places among the other members agree.
    place: f32,
    /// The calls that changed from the one to the other, and their share of all that changed.
    references: usize,
    reference_share: f32,
    /// Another method with these signatures was renamed alike; or even one that they override.
    follows_override: bool,
    follows_supertype: bool,
    /// Other members went the same way.
    has_company: bool,
    same_file: bool,
    /// The share of the words of their texts that they have in common.
    words: f32,
}

/// How their bodies compare.
#[derive(Debug)]
pub struct Code {
    /// The share of their code that corresponds, counting what was extracted or inlined.
    pub shared: f32,
    /// The same for the one of the two that is better covered.
    best_covered: f32,
    /// The same for the one that is worse covered, by code in place alone.
    in_place: f32,
    /// The mass of the smaller body.
    mass: f32,
    exact_statements: usize,
    /// The mass of the code that corresponds, as a root from 0 to 5.
    shared_mass: f32,
    has_bodies: Pair<bool>,
    is_same: bool,
    /// They would be the same, but that one has parameters where the other has values.
    is_parameterized: bool,
}

/// How their declarations compare.
#[derive(Debug)]
struct Head {
    name: f32,
    /// One is named as the other's class is: a method became an object, or the reverse.
    names_class: bool,
    parameters: f32,
    no_parameters: bool,
    /// The one has parameters of all the types that the other has, in their order.
    keeps_parameters: bool,
    same_result: bool,
    same_doc: bool,
    /// The same visibility and first annotation.
    same_prefix: bool,
    /// Both have annotations, other than as overrides.
    annotated: bool,
    /// Their annotations hold the same strings, such as the symbol of a native method.
    same_marks: bool,
    overrides: bool,
    /// Top-level functions are not counted, since they have no choice.
    is_static: Pair<bool>,
    is_constructor: bool,
    /// They are in anonymous classes of different types, which dictate their names.
    serve_other_types: bool,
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
        match (self.route, self.head.name == 1.0) {
            (Route::SameClass, true) => self.shows_new_signature(),
            (Route::SameClass, false) => self.shows_rename(),
            (_, true) => self.shows_move(),
            (_, false) => self.shows_move_and_rename(),
        }
    }

    fn shows_new_signature(&self) -> bool {
        let Likeness { code, head, .. } = self;
        let evidence = 3.5 * code.shared
            + 1.4 * code.best_covered
            + 2.1 * self.words
            + 0.25 * code.mass.min(6.0)
            + 1.3 * self.place
            + 1.5 * flag(head.same_prefix)
            + head.parameters;
        // Short overloads, above all constructors, are alike by chance.
        let is_unrelated =
            code.in_place < 0.37 && code.shared_mass < 1.75 && head.parameters < 0.27;
        (evidence >= 3.6 && !is_unrelated) || !code.has_bodies.both(|has| has)
    }

    fn shows_rename(&self) -> bool {
        let Likeness { code, head, .. } = self;
        let is_called_instead = self.references >= 2
            && self.reference_share >= 0.5
            && head.parameters == 1.0
            && head.same_result;
        // So short a body says nothing against the calls.
        let is_accessor = self.references >= 2 && code.mass < SHORT;
        let keeps_code = (code.is_same && code.mass >= SHORT)
            || code.exact_statements >= 8
            || (code.shared_mass >= 3.0 && code.in_place >= 0.6);
        // A name that is only spelled anew, in its old place, says more than the body.
        let is_respelled =
            head.name >= 0.9 && self.place == 1.0 && head.parameters == 1.0 && head.same_result;
        let evidence = 2.5 * code.shared
            + 1.5 * code.best_covered
            + 3.0 * self.words
            + 2.3 * self.place
            + 0.5 * self.references.min(3) as f32
            + 1.4 * self.reference_share
            + 2.5 * flag(is_called_instead)
            + 0.9 * head.name
            + 1.1 * head.parameters
            + 0.6 * flag(head.same_result)
            + 0.7 * flag(head.overrides)
            + 2.0 * flag(self.follows_override)
            + 1.5 * flag(self.follows_supertype)
            + 2.0 * flag(is_accessor)
            + 2.5 * flag(keeps_code)
            + 0.05 * code.exact_statements.saturating_sub(8) as f32
            - 0.9 * flag(code.is_same);
        (evidence >= 7.5 || is_respelled || code.is_parameterized) && !head.serve_other_types
    }

    fn shows_move(&self) -> bool {
        let Likeness { code, head, .. } = self;
        let joins_kin =
            self.route == Route::Inheritance && self.has_company && head.parameters == 1.0;
        let evidence = 2.8 * code.shared
            + 4.0 * self.words
            + 2.0 * flag(code.exact_statements > 0)
            + 3.0 * head.parameters
            + 2.0 * flag(head.same_result)
            + 2.5 * flag(self.route == Route::Inheritance)
            + 1.2 * flag(self.route == Route::Acquainted)
            + 1.4 * flag(head.annotated)
            + flag(!head.is_static.same(|it| it))
            + 0.5 * (code.shared_mass - 1.5).max(0.0)
            + flag(self.references > 0)
            + 1.2 * flag(self.has_company)
            + 0.8 * flag(joins_kin)
            - 2.0 * flag(code.best_covered < 0.75 && head.parameters < 1.0)
            - 0.8 * flag(code.is_same)
            - flag(head.no_parameters)
            - 2.8 * flag(!code.has_bodies.same(|has| has))
            - 2.6 * flag(head.is_constructor);
        let has_tie = self.route != Route::Strangers || self.has_company;
        let is_copy = code.in_place >= 0.95 && code.exact_statements >= 2 && !head.is_constructor;
        is_copy || (evidence >= 10.5 && (code.has_bodies.either(|has| has) || has_tie))
    }

    fn shows_move_and_rename(&self) -> bool {
        let Likeness { code, head, .. } = self;
        let is_marked = code.has_bodies.both(|has| !has) && head.same_marks && self.references > 0;
        let evidence = 2.5 * code.in_place
            + 3.3 * code.shared
            + 4.3 * self.words
            + 0.7 * code.shared_mass
            + 1.7 * head.name
            + 1.2 * head.parameters
            + 0.6 * flag(head.same_result)
            + 1.7 * flag(self.same_file)
            + 1.9 * flag(self.route == Route::Inheritance)
            + 1.2 * flag(self.has_company)
            + 3.0 * flag(head.names_class)
            + 8.0 * flag(is_marked)
            + 1.4 * flag(head.is_static.before)
            - 2.8 * flag(head.is_static.after)
            - 1.4 * flag(head.no_parameters)
            - 3.8 * flag(head.is_constructor && !(code.is_same && self.has_company));
        let is_copy = (self.words >= 0.8 && code.mass >= 4.0)
            || (code.shared >= 0.8 && code.exact_statements >= 4)
            || (code.is_same && code.mass >= SHORT && self.references > 0);
        (evidence >= 11.0 && (code.mass > 0.0 || self.references > 0))
            || (is_copy && !head.is_constructor)
    }

    /// Ranks rival pairs.
    pub fn score(&self) -> f32 {
        let route = match self.route {
            Route::SameClass => 0.5,
            Route::Inheritance => 0.45,
            Route::Acquainted => 0.1,
            Route::Strangers => 0.0,
        };
        let is_intact = self.code.is_same && self.code.mass >= SHORT && self.head.parameters == 1.0;
        let is_only_renamed = is_intact && self.route == Route::SameClass;
        let is_only_moved = is_intact
            && self.route != Route::SameClass
            && self.head.name == 1.0
            && self.code.exact_statements > 1
            && self.same_file;
        // Among look-alikes, the place says more than a word that two names share.
        let is_in_old_place = self.place == 1.0
            && self.code.in_place >= 0.95
            && self.head.parameters == 1.0
            && self.head.same_result;
        // An overload that only gained or lost comes before a look-alike of the old size.
        let is_only_extended = self.keeps_parameters() == Some(true)
            && self.code.exact_statements > 0
            && self.code.best_covered >= 0.95;
        0.7 * self.code.shared
            + 0.3 * self.code.in_place
            + route
            + 0.45 * self.head.name
            + 0.2 * flag(self.head.name == 1.0)
            + 0.15 * self.head.parameters
            + 0.04 * flag(self.head.same_result)
            + 0.05 * self.place
            + 0.1 * flag(self.head.same_doc)
            + 0.1 * self.references.min(2) as f32
            + 0.2 * flag(self.follows_override)
            + 0.5 * flag(is_only_renamed)
            + 0.3 * flag(is_only_moved)
            + 0.25 * flag(is_in_old_place)
            + 0.25 * flag(is_only_extended)
    }

    /// For two overloads: whether parameters only came or only went.
    pub fn keeps_parameters(&self) -> Option<bool> {
        (self.route == Route::SameClass && self.head.name == 1.0)
            .then_some(self.head.keeps_parameters)
    }

    pub fn evidence(&self) -> Evidence {
        match self {
            Likeness { code: Code { shared: 0.5.., mass: 0.1.., .. }, .. } => Evidence::Body,
            Likeness { references: 1.., .. } => Evidence::References,
            Likeness { follows_override: true, .. } => Evidence::Override,
            _ => Evidence::Position,
        }
    }
}

impl Code {
    fn of(found: &BodyMatch<'_>, covered: Pair<f32>) -> Self {
        let bodies = found.bodies.as_ref().map(|body| body.member.body());
        let masses = found.bodies.as_ref().map(|body| body.total_mass());
        let shared = covered.before * masses.before + covered.after * masses.after;
        let has_bodies = bodies.map(|body| body.is_some());
        // Bodies without a statement agree, though they say nothing.
        let is_empty = masses.both(|mass| mass == 0.0) && has_bodies.same(|has| has);
        let exact = found.links.iter().filter(|link| {
            link.similarity >= 0.97 && !found.bodies.before.statements[link.at.before].is_trivial
        });
        Code {
            shared: if is_empty { 1.0 } else { ratio(shared, masses.before + masses.after) },
            best_covered: covered.before.max(covered.after),
            in_place: found.least_coverage(),
            mass: masses.before.min(masses.after),
            exact_statements: exact.count(),
            shared_mass: (shared / 2.0).min(25.0).sqrt(),
            has_bodies,
            is_same: bodies.transpose().is_some_and(|bodies| bodies.same(Node::content_hash)),
            is_parameterized: is_parameterized(found.members()),
        }
    }
}

impl<'a> Model<'a> {
    /// `covered` is the share of each body that the other accounts for.
    pub(super) fn method_likeness(
        &self,
        methods: Pair<Member<'a>>,
        found: &BodyMatch<'a>,
        covered: Pair<f32>,
    ) -> Likeness {
        let route = self.route(methods);
        let stays = route == Route::SameClass;
        // A constructor is named after its class, so only its body can show that it moved.
        let names = methods.map(|method| if stays { call_name(method) } else { method.name() });
        let arities = |pair: Pair<Member<'a>>| pair.map(|method| method.parameters().count());
        let mut renamed_alike = self.references.renames(names).iter().filter(|&&other| {
            other.after.class != methods.after.class && arities(other) == arities(methods)
        });
        let is_inherited = |other: &Pair<Member<'a>>| {
            let inherits = |side: Side| self.inherits(side, methods[side].class, other[side].class);
            Side::BOTH.into_iter().all(inherits)
        };
        Likeness {
            code: Code::of(found, covered),
            head: self.head_likeness(methods, names),
            route,
            place: if stays { self.place_likeness(methods) } else { 0.0 },
            references: self.reference_count(methods),
            reference_share: self.references.share(names),
            follows_override: renamed_alike.clone().next().is_some(),
            follows_supertype: renamed_alike.any(is_inherited),
            has_company: self.routes.contains(&methods.map(|method| method.class)),
            same_file: methods.same(|method| &method.file().path),
            words: self.words_of(methods.before).likeness(&self.words_of(methods.after)),
        }
    }

    fn head_likeness(&self, methods: Pair<Member<'a>>, names: Pair<&str>) -> Head {
        let doc = |method: Member<'a>| Some(Bag::of_text(method.file().source(method.chunk.doc?)));
        let annotations = |method: Member<'a>| method.node.children_in(Role::Annotation);
        let marks = methods.map(|method| {
            let strings = annotations(method).flat_map(Node::subtree);
            strings.filter(|node| node.kind() == Kind::String).map(Node::text).collect::<Vec<_>>()
        });
        Head {
            name: similarity::of_names(names.before, names.after),
            names_class: Side::BOTH.into_iter().any(|side| {
                methods[side].kind() == Kind::Method
                    && names[side].eq_ignore_ascii_case(methods[side.other()].class.name())
            }),
            parameters: self.parameter_likeness(methods),
            no_parameters: methods.both(|method| method.parameters().next().is_none()),
            keeps_parameters: Side::BOTH.into_iter().any(|side| has_parameters_of(methods, side)),
            same_result: self.are_same_type(methods, methods.map(|method| method.node.type_text())),
            same_doc: methods
                .map(doc)
                .transpose()
                .is_some_and(|docs| docs.before.likeness(&docs.after) >= 0.8),
            same_prefix: methods.same(|method| {
                (method.node.visibility(), annotations(method).next().map(Node::text))
            }),
            annotated: methods.both(|method| {
                annotations(method).next().is_some() && !method.has(Flags::OVERRIDES)
            }),
            same_marks: !marks.before.is_empty() && marks.before == marks.after,
            overrides: methods.both(|method| method.has(Flags::OVERRIDES)),
            is_static: methods
                .map(|method| method.has(Flags::STATIC) && method.class.flavor() != Flavor::Module),
            is_constructor: methods.before.kind() != Kind::Method,
            serve_other_types: !self.are_same_type(methods, methods.map(created_type)),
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
        let names_other_class = |side: Side, user: Member<'a>, receiver: Node<'a>| {
            let named =
                Some(receiver).filter(|it| it.kind() == Kind::Name && it.binding().is_none());
            let class = named.and_then(|it| self.resolve_type(side, user.class, it.text()));
            class.is_some_and(|class| {
                !self.classes_in_scope(side, class).contains(&members[side].class)
                    && self.field_named(side, user, receiver.text()).is_none()
            })
        };
        let fits = |site: &&Site<'a>| {
            site.fits(members, |side, receiver| match receiver {
                None => in_scope(side, site.members[side], members[side]),
                Some(receiver) => !names_other_class(side, site.members[side], receiver),
            })
        };
        self.references.sites(members.map(Member::name)).iter().filter(fits).take(ENOUGH).count()
    }

    /// 1 if the types are the same, else the share of the types and names that are.
    pub(super) fn parameter_likeness(&self, methods: Pair<Member<'a>>) -> f32 {
        let lists = Pair::from_fn(|side| shared_parameters(methods, side));
        let same_type = |(b, a): (&Node<'a>, &Node<'a>)| {
            self.are_same_type(methods, Pair::new(b.type_text(), a.type_text()))
        };
        let has_its_receiver = |side: Side| {
            lone_receiver(methods, side.other()).is_none() || other_this(methods, side).is_some()
        };
        if lists.as_ref().same(Vec::len)
            && Side::BOTH.into_iter().all(has_its_receiver)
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

/// The type after which the anonymous class of a method is made.
fn created_type(method: Member<'_>) -> Option<&str> {
    method.inner_class()?.parent()?.type_text().map(type_text::simple)
}

fn has_parameters_of(methods: Pair<Member<'_>>, side: Side) -> bool {
    let mut others = methods[side.other()].parameters().map(Node::type_text);
    methods[side].parameters().all(|own| others.any(|other| other == own.type_text()))
}

/// The parameters of one of two methods, less the one that the other has as its `this`.
fn shared_parameters(methods: Pair<Member<'_>>, side: Side) -> Vec<Node<'_>> {
    let this = other_this(methods, side);
    methods[side].parameters().filter(|&parameter| Some(parameter) != this).collect()
}

/// The type that one of two methods extends, if the other extends none.
fn lone_receiver(methods: Pair<Member<'_>>, side: Side) -> Option<Node<'_>> {
    let receivers = methods.map(|method| method.node.child(Role::Receiver));
    receivers[side].filter(|_| receivers[side.other()].is_none())
}

/// The parameter of one of two methods that the other has as its `this`.
pub fn other_this(methods: Pair<Member<'_>>, side: Side) -> Option<Node<'_>> {
    let other = methods[side.other()];
    if let Some(extended) = lone_receiver(methods, side.other()) {
        let is_of_it = |parameter: &Node<'_>| parameter.type_text() == Some(extended.text());
        let counts = methods.map(|method| method.parameters().filter(is_of_it).count());
        let is_kept = |own: &Node<'_>| other.parameters().any(|it| it.text() == own.text());
        let this = methods[side].parameters().filter(is_of_it).find(|it| !is_kept(it));
        return this.filter(|_| counts[side] > counts[side.other()]);
    }
    let is_this = |parameter: &Node<'_>| {
        let supertypes = other.class.supertypes().map(|written| type_text::simple(written.text()));
        let mut types = std::iter::once(other.class.name()).chain(supertypes);
        parameter
            .type_text()
            .is_some_and(|written| types.any(|own| own == type_text::simple(written)))
    };
    let has_left = !methods.same(|method| method.class.name()) && !other.has(Flags::STATIC);
    let this = methods[side].parameters().find(|parameter| has_left && is_this(parameter));
    this.filter(|_| !other.parameters().any(|parameter| is_this(&parameter)))
}
