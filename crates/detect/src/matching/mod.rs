//! Links the classes and members of two versions: the certain ones first, which then serve as
//! evidence for the rest. It finds facts and names no refactoring.

mod callers;
mod calls;
mod candidates;
mod class_likeness;
mod classes;
mod displaced;
mod export;
mod extraction;
mod extraction_likeness;
mod fields;
mod getters;
mod handovers;
mod heirs;
mod hierarchy;
mod loose;
mod method_likeness;
mod methods;
mod owners;
mod parameterized;
mod partial_classes;
mod references;
mod rivals;
mod transfers;
mod turned;
mod unfolding;
mod unseen_kin;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Class, Evidence, Matching, Member, Node, Pair, Side, SourceFile, Variable};

pub use class_likeness::known_name;
pub use extraction::Extracted;
use hierarchy::ClassIndex;
use loose::Loose;
pub use loose::may_be_method_group;
pub use owners::Owner;
use owners::Place;
use references::References;
pub use transfers::Regrouping;
pub use unfolding::StandIn;

use crate::body::{Body, BodyMatch};
use crate::similarity::Bag;

/// Two versions of one member.
#[derive(Debug)]
pub struct Link<'a> {
    pub members: Pair<Member<'a>>,
    pub evidence: Evidence,
    pub moved: bool,
    /// Absent if the two are the same in every respect.
    pub body: Option<BodyMatch<'a>>,
}

/// All that is known about how the two versions correspond.
pub struct Model<'a> {
    /// Holds the class links and twin chunks. The rest joins them in [`Model::into_matching`].
    pub matching: Matching<'a>,
    pub links: Vec<Link<'a>>,
    pub extractions: Vec<Extracted<'a>>,
    /// Statements that are in one member before and in another after.
    pub transfers: Vec<BodyMatch<'a>>,
    pub regroupings: Vec<Regrouping<'a>>,
    pub stand_ins: Vec<StandIn<'a>>,
    /// The linked anonymous and local classes.
    inner_classes: Pair<FxHashMap<Owner<'a>, Owner<'a>>>,
    link_index: Pair<FxHashMap<Member<'a>, Vec<usize>>>,
    classes: Pair<ClassIndex<'a>>,
    loose: Pair<Loose<'a>>,
    places: FxHashMap<Member<'a>, Place>,
    /// The pairs of classes between which members moved.
    routes: FxHashSet<Pair<Class<'a>>>,
    /// Those of them that inherit through unchanged files, with the side of the supertype.
    unseen_kin: FxHashMap<Pair<Class<'a>>, Side>,
    /// For an old class, its members whose names went to others, with what they became.
    heirs: FxHashMap<Class<'a>, Vec<Pair<Member<'a>>>>,
    /// For a method that was linked in place of one that it calls, the one that has the code.
    outranked: FxHashMap<Member<'a>, Member<'a>>,
    /// The nodes of hosts that have a counterpart in an extracted or inlined method.
    carried: FxHashSet<Node<'a>>,
    references: References<'a>,
    /// The variables of each pair of matched members that are fields in the other version.
    turned: FxHashMap<Pair<Member<'a>>, Vec<Pair<Variable<'a>>>>,
    /// The locals and parameters that have a counterpart in any match, filled in last.
    linked_variables: FxHashSet<Node<'a>>,
    words: RefCell<FxHashMap<Member<'a>, Rc<Bag>>>,
    bodies: RefCell<FxHashMap<Member<'a>, Rc<Body<'a>>>>,
}

impl<'a> Model<'a> {
    pub fn build(files: Pair<Vec<&'a SourceFile>>) -> Self {
        let model = Self::knowing(files.clone(), Vec::new(), Vec::new());
        let (classes, members) = (model.classes_with_heirs(), model.members_with_heirs());
        // What these renames show changes how all around them is matched, so that is done again.
        match classes.is_empty() && members.is_empty() {
            true => model,
            false => Self::knowing(files, classes, members),
        }
    }

    fn knowing(
        files: Pair<Vec<&'a SourceFile>>,
        renamed: Vec<Pair<Class<'a>>>,
        heirs: Vec<Pair<Member<'a>>>,
    ) -> Self {
        let mut model = Model {
            classes: files.as_ref().map(|files| ClassIndex::new(files)),
            matching: Matching::new(files),
            links: Vec::new(),
            extractions: Vec::new(),
            transfers: Vec::new(),
            regroupings: Vec::new(),
            stand_ins: Vec::new(),
            inner_classes: Pair::default(),
            link_index: Pair::default(),
            loose: Pair::default(),
            places: FxHashMap::default(),
            routes: FxHashSet::default(),
            unseen_kin: FxHashMap::default(),
            heirs: FxHashMap::default(),
            outranked: FxHashMap::default(),
            carried: FxHashSet::default(),
            references: References::default(),
            turned: FxHashMap::default(),
            linked_variables: FxHashSet::default(),
            words: RefCell::default(),
            bodies: RefCell::default(),
        };
        heirs.into_iter().for_each(|it| model.heirs.entry(it.before.class).or_default().push(it));
        model.assign(renamed.into_iter().map(|classes| (0.0, classes)).collect());
        model.link_classes_by_name();
        model.link_across_parts();
        model.link_overloads();
        // Each class that links may bring the references that link another.
        while model.link_classes_by_content() {
            model.link_overloads();
        }
        model.loosen_unlinked_classes();
        model.link_getters();
        model.link_hollowed_methods();
        model.link_methods(|_| true);
        model.infer_unseen_kin();
        let inner_classes = model.inner_classes.before.len();
        model.link_extractions();
        model.link_fields();
        // Extracted code and renamed fields bring anonymous classes of their own.
        if model.inner_classes.before.len() > inner_classes {
            model.link_methods(|method| method.inner_class().is_some());
        }
        model.link_transfers();
        model.link_turned_variables();
        let variables = model.body_matches().flat_map(|found| &found.variables);
        let turned =
            model.links.iter().flat_map(|link| model.variables_turned_fields(link.members));
        let variables =
            variables.copied().chain(turned.map(|pair| pair.map(|variable| variable.node)));
        model.linked_variables = variables.flat_map(<[Node<'a>; 2]>::from).collect();
        model
    }

    pub fn links_of(&self, side: Side, member: Member<'a>) -> impl Iterator<Item = &Link<'a>> {
        self.link_index[side].get(&member).into_iter().flatten().map(|&at| &self.links[at])
    }

    /// Whether a member has a counterpart.
    pub fn is_linked(&self, side: Side, member: Member<'a>) -> bool {
        self.link_index[side].contains_key(&member)
            || self.matching.twin(side, member.chunk).is_some()
    }

    /// What a member was in the version before, if it was in its class then.
    pub fn version_before(&self, member: Member<'a>) -> Option<Member<'a>> {
        let mut links = self.links_of(Side::After, member);
        let linked = links.find(|link| !link.moved).map(|link| link.members.before);
        linked.or_else(|| {
            self.matching.twin(Side::After, member.chunk)?;
            let class = self.class_counterpart(Side::After, member.class)?;
            class.members_named(member.name()).find(|twin| twin.kind() == member.kind())
        })
    }

    /// Whether two matched bodies are versions of one member, rather than an extraction.
    pub fn is_whole(&self, found: &BodyMatch<'a>) -> bool {
        let members = found.members();
        self.links_of(Side::Before, members.before).any(|link| link.members == members)
    }

    /// Whether a node of a host's body lies in code that an extracted or inlined method has.
    pub fn is_carried(&self, node: Node<'a>) -> bool {
        self.carried.contains(&node)
    }

    pub fn has_counterpart(&self, variable: Node<'a>) -> bool {
        self.linked_variables.contains(&variable)
    }

    /// Whether two nodes in two matched members are theirs, and not those of two linked members of
    /// anonymous classes in them, which have a match of their own.
    pub fn are_own(&self, members: Pair<Member<'a>>, nodes: Pair<Node<'a>>) -> bool {
        let around = Pair::from_fn(|side| {
            // An extracted local function has its code, although that lies in its host.
            let holder = members[side].around(nodes[side]);
            if holder.node.contains(members[side].node) { members[side] } else { holder }
        });
        around == members
            || self.links_of(Side::Before, around.before).all(|link| link.members != around)
    }

    pub fn class_counterpart(&self, side: Side, class: Class<'a>) -> Option<Class<'a>> {
        self.matching.class_counterpart(side, class)
    }

    /// The classes that only `side` has.
    pub fn unlinked_classes(&self, side: Side) -> impl Iterator<Item = Class<'a>> {
        self.classes[side].all().filter(move |&class| self.class_counterpart(side, class).is_none())
    }

    pub fn body(&self, member: Member<'a>) -> Rc<Body<'a>> {
        self.bodies.borrow_mut().entry(member).or_insert_with(|| Rc::new(Body::of(member))).clone()
    }

    pub fn match_bodies(&self, members: Pair<Member<'a>>) -> BodyMatch<'a> {
        let receiver = |side: Side| Some((side, method_likeness::other_this(members, side)?));
        BodyMatch::of(
            members.map(|member| self.body(member)),
            Side::BOTH.into_iter().find_map(receiver),
        )
    }

    /// The share of their bodies or initialisers that two members have in common.
    fn shared_code(&self, members: Pair<Member<'a>>) -> f32 {
        self.match_bodies(members).least_coverage()
    }

    /// Every match of statements, those of extractions included.
    pub fn body_matches(&self) -> impl Iterator<Item = &BodyMatch<'a>> {
        let whole = self.links.iter().filter_map(|link| link.body.as_ref());
        whole.chain(self.extractions.iter().flat_map(|extracted| &extracted.matches))
    }

    fn add_link(
        &mut self,
        members: Pair<Member<'a>>,
        evidence: Evidence,
        body: Option<BodyMatch<'a>>,
    ) {
        let differs = !members.same(|member| member.node.content_hash());
        let body = differs.then(|| body.unwrap_or_else(|| self.match_bodies(members)));
        for side in Side::BOTH {
            self.link_index[side].entry(members[side]).or_default().push(self.links.len());
        }
        self.references.note_declarations(members);
        let inner_classes = body.as_ref().map(|body| {
            self.references.note_code(body);
            owners::pair_inner_classes(body)
        });
        let moved = !self.are_same_owner(members.map(Owner::of));
        self.routes.extend(moved.then(|| members.map(|member| member.class)));
        self.links.push(Link { members, evidence, moved, body });
        for owners in inner_classes.into_iter().flatten() {
            self.link_inner_classes(owners);
        }
    }
}
