//! Links the members that two versions of one class plainly share, and sets the rest loose.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{
    Chunk, Class, Evidence, Flags, Kind, Member, Node, Pair, Role, Side, hash_text, mix, type_text,
};

use super::{Model, displaced};
use crate::body::BodyMatch;
use crate::similarity::one_to_one;

/// What declares a member: a named class, or an anonymous or local one within it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Owner<'a> {
    pub class: Class<'a>,
    /// The `Class` node, as a member of the named class.
    pub inner: Option<Member<'a>>,
}

impl<'a> Owner<'a> {
    pub fn of(member: Member<'a>) -> Self {
        Owner { class: member.class, inner: member.inner_class().map(|node| member.at(node)) }
    }

    pub fn members(self) -> Vec<Member<'a>> {
        match self.inner {
            Some(inner) => {
                inner.node.children_in(Role::Member).map(|node| inner.at(node)).collect()
            }
            None => self.class.members().collect(),
        }
    }
}

/// Where a loose member stands among the members that both versions have.
#[derive(Debug, Clone, Copy)]
pub struct Place {
    /// The linked members before and after it, each by its offset in the version after.
    neighbours: [Option<u32>; 2],
    /// How many loose members of its kind lie between it and each of them.
    distances: [usize; 2],
}

impl<'a> Model<'a> {
    /// Whether a member that goes from the one to the other stays where it was.
    pub fn are_same_owner(&self, owners: Pair<Owner<'a>>) -> bool {
        if owners.either(|owner| owner.inner.is_some()) {
            return self.inner_classes.before.get(&owners.before) == Some(&owners.after);
        }
        let classes = owners.map(|owner| owner.class);
        let counterpart = self.class_counterpart(Side::Before, classes.before);
        counterpart == Some(classes.after)
            || counterpart.unwrap_or(classes.before).is_named_as(classes.after)
                && classes.either(|class| class.has(Flags::PARTIAL))
    }

    pub fn owner_counterpart(&self, side: Side, owner: Owner<'a>) -> Option<Owner<'a>> {
        match owner.inner {
            Some(_) => self.inner_classes[side].get(&owner).copied(),
            None => {
                self.class_counterpart(side, owner.class).map(|class| Owner { class, inner: None })
            }
        }
    }

    /// From 0 to 1, how well the places of two loose members of one class agree.
    pub(super) fn place_likeness(&self, members: Pair<Member<'a>>) -> f32 {
        let Some(places) = members.map(|member| self.places.get(&member)).transpose() else {
            return 0.0;
        };
        let agreement = |end: usize| match places.same(|place| place.neighbours[end]) {
            true if places.same(|place| place.distances[end]) => 0.5,
            true => 0.2,
            false => 0.0,
        };
        agreement(0) + agreement(1)
    }

    /// Pairs the chunks whose text is the same, unparsed, then links the members of the others.
    pub(super) fn link_chunks(&mut self, classes: Pair<Class<'a>>) {
        let mut waiting: FxHashMap<u64, Vec<&'a Chunk>> = FxHashMap::default();
        for chunk in classes.after.chunks().iter().rev() {
            waiting.entry(chunk.text_hash).or_default().push(chunk);
        }
        let comparable = classes.same(|class| (class.flavor(), class.file.profile().name));
        let mut anchors = Vec::new();
        let renamed = self.heirs.get(&classes.before).into_iter().flatten();
        let renamed: FxHashSet<_> = renamed.map(|it| it.before.chunk.span.start).collect();
        let may_be_twin = |chunk: &&Chunk| comparable && !renamed.contains(&chunk.span.start);
        for chunk in classes.before.chunks().iter().filter(may_be_twin) {
            if let Some(twin) = waiting.get_mut(&chunk.text_hash).and_then(Vec::pop) {
                self.matching.link_twins(classes, Pair::new(chunk, twin));
                anchors.push(Pair::new(chunk.span.start, twin.span.start));
            }
        }
        self.link_heirs(classes);
        let members = Pair::from_fn(|side| self.differing_members(side, classes[side]).collect());
        self.link_by_signature(members, anchors);
    }

    /// The members of a class outside its twins, which are not parsed for it.
    pub fn differing_members(
        &self,
        side: Side,
        class: Class<'a>,
    ) -> impl Iterator<Item = Member<'a>> {
        let chunks = class.chunks().iter().filter(move |it| self.matching.twin(side, it).is_none());
        chunks.flat_map(move |chunk| class.members_in(chunk))
    }

    pub(super) fn link_inner_classes(&mut self, owners: Pair<Owner<'a>>) {
        if Side::BOTH.into_iter().all(|side| !self.inner_classes[side].contains_key(&owners[side]))
        {
            for side in Side::BOTH {
                self.inner_classes[side].insert(owners[side], owners[side.other()]);
            }
            self.link_by_signature(owners.map(Owner::members), Vec::new());
        }
    }

    fn link_by_signature(
        &mut self,
        mut members: Pair<Vec<Member<'a>>>,
        mut anchors: Vec<Pair<u32>>,
    ) {
        self.link_by_key(content_key, &mut members, &mut anchors);
        Side::BOTH.into_iter().for_each(|side| drop_hidden_parameters(&mut members[side]));
        for pair in displaced::find(&members, &self.classes.before) {
            self.add_link(pair, Evidence::Body, None);
        }
        for pair in [Kind::Field, Kind::Method].map(|it| displaced::by_type(&members, it)).concat()
        {
            if Side::BOTH.into_iter().all(|side| !self.is_linked(side, pair[side])) {
                self.link_with_accessors(pair, Evidence::Position);
            }
        }
        let firsts = members.as_ref().map(|all| all.first()).transpose();
        if firsts.is_some_and(|it| !it.before.file().profile().is(it.after.file().profile())) {
            self.link_by_key(converted_signature_key, &mut members, &mut anchors);
        }
        self.link_by_key(full_signature_key, &mut members, &mut anchors);
        self.link_by_key(signature_key, &mut members, &mut anchors);
        for side in Side::BOTH {
            members[side].retain(|member| member.kind() != Kind::Opaque);
            // Accessors would part each property from the next.
            let (accessors, others): (Vec<_>, Vec<_>) =
                members[side].iter().partition(|member| member.property().is_some());
            self.note_places(side, &accessors, &mut anchors);
            self.note_places(side, &others, &mut anchors);
            members[side].iter().for_each(|&member| self.loose[side].add(member));
        }
    }

    /// Links the members that have the same key, and takes all linked ones off the lists.
    fn link_by_key(
        &mut self,
        key: fn(Member<'_>) -> Option<u64>,
        members: &mut Pair<Vec<Member<'a>>>,
        anchors: &mut Vec<Pair<u32>>,
    ) {
        let mut waiting: FxHashMap<u64, Vec<Member<'a>>> = FxHashMap::default();
        for &member in members.after.iter().rev().filter(|&&it| !self.is_linked(Side::After, it)) {
            key(member).into_iter().for_each(|key| waiting.entry(key).or_default().push(member));
        }
        for &before in &members.before {
            let key = key(before).filter(|_| !self.is_linked(Side::Before, before));
            if let Some(after) = key.and_then(|key| waiting.get_mut(&key)?.pop()) {
                anchors.push(Pair::new(before.node.span().start, after.node.span().start));
                self.add_link(Pair::new(before, after), Evidence::Signature, None);
            }
        }
        for side in Side::BOTH {
            members[side].retain(|&member| !self.is_linked(side, member));
        }
    }

    fn note_places(&mut self, side: Side, members: &[Member<'a>], anchors: &mut [Pair<u32>]) {
        anchors.sort_by_key(|anchor| anchor[side]);
        let gap = |member: &Member<'a>| {
            anchors.partition_point(|anchor| anchor[side] <= member.node.span().start)
        };
        for run in
            members.chunk_by(|a, b| gap(a) == gap(b) && a.kind().is_field() == b.kind().is_field())
        {
            let next = gap(&run[0]);
            let neighbours =
                [next.checked_sub(1), Some(next)].map(|at| Some(anchors.get(at?)?.after));
            for (rank, &member) in run.iter().enumerate() {
                self.places
                    .insert(member, Place { neighbours, distances: [rank, run.len() - 1 - rank] });
            }
        }
    }
}

/// A field hides the parameter of its name from the code that could use that as one.
fn drop_hidden_parameters(members: &mut Vec<Member<'_>>) {
    let is_parameter = |it: &Member<'_>| it.kind() == Kind::Field && it.has(Flags::PRIMARY);
    if members.iter().any(is_parameter) {
        let fields = members.iter().filter(|it| it.kind() == Kind::Field && !is_parameter(it));
        let names: FxHashSet<_> = fields.map(|it| it.name()).collect();
        members.retain(|it| !(is_parameter(it) && names.contains(it.name())));
    }
}

fn content_key(member: Member<'_>) -> Option<u64> {
    Some(mix(member.node.content_hash(), hash_text(&member.chunk.condition)))
}

/// With what lets two members have one signature: a condition, or an interface that one names.
pub(super) fn full_signature_key(member: Member<'_>) -> Option<u64> {
    let interface = member.node.child(Role::Other).filter(|_| member.has(Flags::BEHIND_INTERFACE));
    let setting =
        mix(hash_text(&member.chunk.condition), hash_text(interface.map_or("", Node::text)));
    signature_key(member).map(|key| mix(key, setting))
}

/// Across a conversion, one spelling may name two types: `Boolean` is a box in Java and none in Kotlin.
fn converted_signature_key(member: Member<'_>) -> Option<u64> {
    let profile = member.file().profile();
    signature_hash(member, |written| {
        let own = type_text::simple(written);
        let shared = profile.shared_name(own);
        let is_box = written.ends_with('?') || profile.library.boxes_numbers && shared != own;
        let whole = if written.trim_end_matches('?') == own { shared } else { written };
        mix(hash_text(whole), u64::from(is_box))
    })
}

pub(super) fn signature_key(member: Member<'_>) -> Option<u64> {
    signature_hash(member, hash_text)
}

fn signature_hash(member: Member<'_>, of_type: impl Fn(&str) -> u64) -> Option<u64> {
    let name = match member.kind() {
        Kind::Opaque => return None,
        Kind::Constructor => 0,
        Kind::Initializer => 1 + u64::from(member.has(Flags::STATIC)),
        kind => mix(u64::from(kind.is_field()), hash_text(member.name())),
    };
    let receiver = member.node.child(Role::Receiver).map(Node::text);
    let types =
        receiver.into_iter().chain(member.parameters().map(|p| p.type_text().unwrap_or_default()));
    Some(types.map(of_type).fold(name, mix))
}

/// The anonymous and local classes of two matched bodies that correspond, outermost ones only.
pub fn pair_inner_classes<'a>(found: &BodyMatch<'a>) -> Vec<Pair<Owner<'a>>> {
    let members = found.members();
    let outermost = |side: Side, node: Node<'a>| {
        let chain =
            std::iter::once(node).chain(node.ancestors()).take_while(|&n| n != members[side].node);
        chain.filter(|node| node.kind() == Kind::Class).last()
    };
    let has_any = |member: Member<'a>| member.node.subtree().any(|node| node.kind() == Kind::Class);
    if !members.both(has_any) {
        return Vec::new();
    }
    let mut votes: Vec<(Pair<Node<'a>>, usize)> = Vec::new();
    let heads = found
        .steps()
        .map(|step| step.nodes)
        .filter(|nodes| nodes.both(|node| node.kind() == Kind::Class));
    for nodes in heads.chain(found.links.iter().map(|link| found.nodes(link))) {
        let Some(classes) = Pair::from_fn(|side| outermost(side, nodes[side])).transpose() else {
            continue;
        };
        match votes.iter_mut().rfind(|(known, _)| *known == classes) {
            Some((_, count)) => *count += 1,
            None => votes.push((classes, 1)),
        }
    }
    votes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let pairs = one_to_one(votes.into_iter().map(|(classes, _)| classes));
    let owner = |side: Side, node| Owner {
        class: members[side].class,
        inner: Some(members[side].at(node)),
    };
    pairs.map(|classes| Pair::from_fn(|side| owner(side, classes[side]))).collect()
}

/// The members of those groups that have exactly one on each side, in order of place.
pub(super) fn lone_pairs<'g, 'a: 'g>(
    groups: impl Iterator<Item = &'g Pair<Vec<Member<'a>>>>,
) -> Vec<Pair<Member<'a>>> {
    let lone = groups.filter(|group| group.as_ref().both(|members| members.len() == 1));
    let mut pairs: Vec<_> = lone.map(|group| group.as_ref().map(|members| members[0])).collect();
    pairs.sort();
    pairs
}
