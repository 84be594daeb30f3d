//! Finds what became of the methods that have no plain counterpart: a changed signature, a new
//! name, another class. All candidates compete at once, and the best pair links first.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Evidence, Flags, Flavor, Kind, Member, Node, Pair, Role, Side};

use super::{Link, Model, Owner};
use crate::body::{BodyMatch, coverage};
use crate::similarity::{self, Bag, ratio, shortlist};

/// How many counterparts, of the likeliest by a cheap measure, a method's body is matched with.
const SHORTLIST: usize = 3;
/// Up to this many pairs in one class, all are ranked by the cheap measure.
pub(super) const ALL_PAIRS: usize = 2_500;
/// Up to this many pairs of one name in different classes, all are compared.
pub(super) const NAMESAKE_PAIRS: usize = 30;

/// What speaks for two methods being one.
#[derive(Debug)]
struct Likeness {
    /// The share of their code that corresponds, counting what was extracted or inlined.
    body: f32,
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
    fn is_convincing(&self) -> bool {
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

    fn score(&self) -> f32 {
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

    fn evidence(&self) -> Evidence {
        match self {
            Likeness { body: 0.5.., mass: 0.1.., .. } => Evidence::Body,
            Likeness { references: 1.., .. } => Evidence::References,
            Likeness { follows_override: true, .. } => Evidence::Override,
            _ => Evidence::Position,
        }
    }
}

impl<'a> Model<'a> {
    /// Links a method to the only new one of its name in its class, if their bodies are alike. This
    /// is safe enough to do early, and its references help to link classes.
    pub(super) fn link_overloads(&mut self) {
        let mut groups: FxHashMap<(Owner<'a>, &str), Pair<Vec<Member<'a>>>> = FxHashMap::default();
        for side in Side::BOTH {
            for method in self.loose_members(side).filter(|member| member.kind().is_function()) {
                let owner = self.owner_after(side, method);
                groups.entry((owner, call_name(method))).or_default()[side].push(method);
            }
        }
        let lone =
            groups.values().filter(|group| group.as_ref().both(|methods| methods.len() == 1));
        let mut pairs: Vec<_> =
            lone.map(|group| group.as_ref().map(|methods| methods[0])).collect();
        pairs.sort();
        for pair in pairs {
            let found = self.match_bodies(pair);
            let is_empty = found.bodies.as_ref().both(|body| body.statements.is_empty());
            if is_empty || Side::BOTH.into_iter().all(|side| found.coverage(side) >= 0.7) {
                self.add_link(pair, Evidence::Body, Some(found));
            }
        }
    }

    pub(super) fn link_methods(&mut self) {
        /// Links bring references and anonymous classes, and so more links; a few rounds settle it.
        const ROUNDS: usize = 3;
        let mut matches: FxHashMap<Pair<Member<'a>>, (BodyMatch<'a>, Pair<f32>)> =
            FxHashMap::default();
        for _ in 0..ROUNDS {
            let mut candidates = Vec::new();
            for pair in
                self.likely_methods().into_iter().filter(|&pair| self.is_worth_matching(pair))
            {
                let (found, covered) =
                    matches.entry(pair).or_insert_with(|| self.compare_code(pair));
                let likeness = self.method_likeness(pair, found, *covered);
                if likeness.is_convincing() {
                    candidates.push((likeness.score(), pair, likeness));
                }
            }
            candidates.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            let linked = self.links.len();
            for (_, pair, likeness) in candidates {
                if self.may_link(pair, likeness.body) {
                    self.add_link(
                        pair,
                        likeness.evidence(),
                        matches.remove(&pair).map(|(found, _)| found),
                    );
                }
            }
            if self.links.len() == linked {
                break;
            }
        }
    }

    /// Links a method that became abstract to the subclasses' new methods that took over its body.
    pub(super) fn link_hollowed_methods(&mut self) {
        let is_hollowed = |link: &&Link<'a>| {
            !link.moved && link.members.map(|m| m.body().is_some()) == Pair::new(true, false)
        };
        let hollowed: Vec<_> =
            self.links.iter().filter(is_hollowed).map(|link| link.members).collect();
        for declared in hollowed {
            for heir in self.loose_named(Side::After, declared.after.name()) {
                let pair = Pair::new(declared.before, heir);
                let overrides = heir.kind() == Kind::Method
                    && self.parameter_likeness(Pair::new(declared.after, heir)) == 1.0
                    && self.inherits(Side::After, heir.class, declared.after.class);
                if overrides && !self.is_linked(Side::After, heir) {
                    let (found, covered) = self.compare_code(pair);
                    if covered.before >= 0.4 {
                        self.add_link(pair, Evidence::Body, Some(found));
                    }
                }
            }
        }
    }

    /// A member links once, unless copies of it in several classes became one, or the reverse.
    pub(super) fn may_link(&self, members: Pair<Member<'a>>, likeness: f32) -> bool {
        let taken = Pair::from_fn(|side| self.is_linked(side, members[side]));
        let Some(shared) = Side::BOTH.into_iter().find(|&side| taken[side]) else { return true };
        if taken.both(|taken| taken) || self.are_same_owner(members.map(Owner::of)) {
            return false;
        }
        let is_dissolved = self.class_counterpart(Side::Before, members.before.class).is_none()
            && members.before.kind().is_field();
        let copy = members[shared.other()];
        let is_inherited = self.supertype_side(members.map(|member| member.class)) == Some(shared);
        self.links_of(shared, members[shared]).all(|link| {
            let other = link.members[shared.other()];
            let is_copy = other.class != copy.class
                && (other.name() == copy.name() || (is_inherited && likeness >= 0.9));
            link.moved
                && is_copy
                && (is_inherited
                    || (likeness >= 0.8
                        && (shared == Side::After
                            || self.routes.contains(&members.map(|member| member.class))
                            || is_dissolved)))
        })
    }

    /// A member's owner in the version after, or in its own if there is none.
    pub(super) fn owner_after(&self, side: Side, member: Member<'a>) -> Owner<'a> {
        let owner = Owner::of(member);
        self.owner_counterpart(side, owner).filter(|_| side == Side::Before).unwrap_or(owner)
    }

    /// The pairs whose bodies are worth matching, sorted.
    fn likely_methods(&self) -> Vec<Pair<Member<'a>>> {
        let is_method = |member: &Member<'a>| member.kind().is_function();
        let mut pairs = self.likely_within_classes();
        pairs.extend(self.likely_across_classes(is_method));
        for names in self.references.replaced_names() {
            let named = Pair::from_fn(|side| self.loose_named(side, names[side]));
            pairs.extend(
                self.all_pairs(named, NAMESAKE_PAIRS)
                    .into_iter()
                    .filter(|pair| pair.both(|m| is_method(&m))),
            );
        }
        pairs.retain(|pair| {
            let is_free = Side::BOTH.into_iter().any(|side| !self.is_linked(side, pair[side]));
            let stays = self.are_same_owner(pair.map(Owner::of));
            is_free
                && pair.same(Member::kind)
                && (stays || pair.both(|member| member.inner_class().is_none()))
        });
        pairs.sort();
        pairs.dedup();
        pairs
    }

    /// Every pair of two lists, or if those are too many, the ones with most words in common.
    pub(super) fn all_pairs(
        &self,
        members: Pair<Vec<Member<'a>>>,
        most: usize,
    ) -> Vec<Pair<Member<'a>>> {
        if members.before.len() * members.after.len() <= most {
            let with = |before| members.after.iter().map(move |&after| Pair::new(before, after));
            return members.before.iter().copied().flat_map(with).collect();
        }
        let bags = members
            .as_ref()
            .map(|members| members.iter().map(|&m| words_of(m)).collect::<Vec<_>>());
        let likely = shortlist(bags.as_ref().map(Vec::as_slice), SHORTLIST);
        likely.into_iter().map(|at| Pair::from_fn(|side| members[side][at[side]])).collect()
    }

    fn likely_within_classes(&self) -> Vec<Pair<Member<'a>>> {
        let mut groups: FxHashMap<Owner<'a>, Pair<Vec<Member<'a>>>> = FxHashMap::default();
        for side in Side::BOTH {
            for method in self.loose_members(side).filter(|member| member.kind().is_function()) {
                groups.entry(self.owner_after(side, method)).or_default()[side].push(method);
            }
        }
        let mut pairs = Vec::new();
        for group in groups.into_values() {
            if group.before.len() * group.after.len() > ALL_PAIRS {
                let in_order =
                    group.before.iter().zip(&group.after).map(|(&b, &a)| Pair::new(b, a));
                pairs.extend(in_order.filter(|&pair| self.place_likeness(pair) > 0.0));
                pairs.extend(self.all_pairs(group, ALL_PAIRS));
                continue;
            }
            let bags = group
                .as_ref()
                .map(|methods| methods.iter().map(|&m| words_of(m)).collect::<Vec<_>>());
            for side in Side::BOTH {
                for (at, &method) in group[side].iter().enumerate() {
                    let guess = |(other_at, &other): (usize, &Member<'a>)| {
                        let pair = Pair::oriented(side, method, other);
                        let name = similarity::of_names(call_name(method), call_name(other));
                        let words = bags[side][at].likeness(&bags[side.other()][other_at]);
                        (
                            2.0 * words
                                + name
                                + f32::from(name == 1.0)
                                + 0.5 * self.place_likeness(pair),
                            pair,
                        )
                    };
                    let mut ranked: Vec<_> =
                        group[side.other()].iter().enumerate().map(guess).collect();
                    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
                    pairs.extend(ranked.into_iter().take(SHORTLIST).map(|(_, pair)| pair));
                }
            }
        }
        pairs
    }

    /// Shortlists by the words of the text, so that only promising chunks of new classes are parsed.
    pub(super) fn likely_across_classes(
        &self,
        wanted: impl Fn(&Member<'a>) -> bool + Copy,
    ) -> Vec<Pair<Member<'a>>> {
        /// With fewer words in common, two members of different names are not worth comparing.
        const FEWEST_WORDS: f32 = 0.35;
        let chunks = Pair::from_fn(|side| {
            let mut seen = FxHashSet::default();
            let loose =
                self.loose_members(side).filter(wanted).map(|member| (member.class, member.chunk));
            loose
                .filter(|(_, chunk)| seen.insert(std::ptr::from_ref(*chunk)))
                .chain(self.unlinked_chunks(side))
                .collect::<Vec<_>>()
        });
        if chunks.as_ref().either(Vec::is_empty) {
            return Vec::new();
        }
        let members_at = |side: Side, at: usize| {
            chunks[side][at].0.members_in(chunks[side][at].1).filter(wanted)
        };
        let bags = chunks.as_ref().map(|chunks| {
            chunks
                .iter()
                .map(|(class, chunk)| Bag::of_text(class.file.source(chunk.span)))
                .collect::<Vec<_>>()
        });
        let mut pairs = Vec::new();
        for at in shortlist(bags.as_ref().map(Vec::as_slice), SHORTLIST) {
            if bags.before[at.before].likeness(&bags.after[at.after]) >= FEWEST_WORDS {
                pairs.extend(self.all_pairs(
                    Pair::from_fn(|side| members_at(side, at[side]).collect()),
                    NAMESAKE_PAIRS,
                ));
            }
        }
        let fewer =
            if chunks.before.len() <= chunks.after.len() { Side::Before } else { Side::After };
        let names: FxHashSet<&str> = (0..chunks[fewer].len())
            .flat_map(|at| members_at(fewer, at))
            .map(Member::name)
            .collect();
        for name in names {
            let named = Pair::from_fn(|side| {
                self.loose_named(side, name).into_iter().filter(wanted).collect()
            });
            pairs.extend(self.all_pairs(named, NAMESAKE_PAIRS));
        }
        pairs
    }

    /// Methods of different classes that share few words are never found convincing.
    fn is_worth_matching(&self, methods: Pair<Member<'a>>) -> bool {
        let fewest_words = if methods.same(Member::name) { 0.3 } else { 0.42 };
        let has_no_bodies = methods.both(|method| method.body().is_none());
        self.are_same_owner(methods.map(Owner::of))
            || has_no_bodies
            || words_of(methods.before).likeness(&words_of(methods.after)) >= fewest_words
    }

    /// Matches two bodies, and gives the share of each that the other accounts for.
    fn compare_code(&self, methods: Pair<Member<'a>>) -> (BodyMatch<'a>, Pair<f32>) {
        let found = self.match_bodies(methods);
        let mut similarities = Pair::from_fn(|side| found.similarities(side));
        // Following calls is costly, and cannot make strangers of little likeness one method.
        let is_near = self.are_same_owner(methods.map(Owner::of))
            || (methods.same(Member::name) && !found.links.is_empty());
        let may_delegate =
            is_near || Side::BOTH.into_iter().all(|side| found.coverage(side) >= 0.5);
        for side in Side::BOTH.into_iter().filter(|_| may_delegate) {
            for extracted in self.find_extractions(side, &found) {
                // Code that is only reached through a call says a little less than code in place.
                for link in extracted.matches.iter().flat_map(|found| &found.links) {
                    let similarity = &mut similarities[side.other()][link.at[side.other()]];
                    *similarity = similarity.max(0.95 * link.similarity);
                }
                let statements = found.bodies[side].statements.iter();
                for (statement, similarity) in statements.zip(&mut similarities[side]) {
                    if extracted.calls.iter().any(|(_, call)| statement.node.contains(*call)) {
                        *similarity = similarity.max(0.9);
                    }
                }
            }
        }
        let covered = Pair::from_fn(|side| coverage(&found.bodies[side], &similarities[side]));
        (found, covered)
    }

    fn method_likeness(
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
        Likeness {
            body: if is_empty { 1.0 } else { ratio(shared, masses.before + masses.after) },
            best_covered: covered.before.max(covered.after),
            mass: masses.before.min(masses.after),
            has_bodies,
            name: similarity::of_names(names.before, names.after),
            parameters: self.parameter_likeness(methods),
            same_result: self.are_same_type(methods, methods.map(|method| method.node.type_text())),
            place: if route == Route::SameClass { self.place_likeness(methods) } else { 0.0 },
            same_doc: docs.is_some_and(|docs| docs.before.likeness(&docs.after) >= 0.8),
            references: self.reference_count(methods),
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
            words: words_of(methods.before).likeness(&words_of(methods.after)),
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
    fn parameter_likeness(&self, methods: Pair<Member<'a>>) -> f32 {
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

/// The name of a method; all constructors have the same, and so have all initialisers.
fn call_name(method: Member<'_>) -> &str {
    match method.kind() {
        Kind::Constructor => "<constructor>",
        Kind::Initializer => "<initializer>",
        _ => method.name(),
    }
}

fn words_of(member: Member<'_>) -> Bag {
    Bag::of_text(member.file().source(member.node.span()))
}
