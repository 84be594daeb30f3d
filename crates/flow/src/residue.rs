//! The residue of a whole change: what to compare, and what is left.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Chunk, Class, Flags, Kind, Member, Node, Pair, Role, Side, lists, type_text};
use unfactor_resolve::Site;

use crate::addresses::first_declaration;
use crate::compare::Outcome;
use crate::construction::{shifts_construction, takes_part};
use crate::declarations::is_inert;
use crate::disturbed::Disturbed;
use crate::marks::changes_exposure;
use crate::readings::compare;
use crate::retyped::retyped_locals;
use crate::{Cause, Comparison, Difference, Scope, Versions, inversions};

/// How far beyond the linked members a change is followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach<'n> {
    /// To the uses of what was refactored, which is enough for verdicts.
    Refactored,
    /// To the uses of every member that came, went or changed its outside.
    Project,
    /// Nowhere: only the members that now have this name are compared.
    Named(&'n str),
}

/// Differences that no comparison of code shows, with the member of one version that they are about.
type Found<'a> = (Side, Member<'a>, Vec<Difference<'a>>);

#[derive(Default)]
pub struct Residue<'a> {
    pub comparisons: Vec<Comparison<'a>>,
    /// The names whose uses could not all be found.
    pub unsearched: Vec<&'a str>,
    verified: Pair<FxHashSet<Node<'a>>>,
    flagged: Pair<FxHashSet<Node<'a>>>,
    /// For each member, the comparisons that it is a side of or was inlined in.
    index: Pair<FxHashMap<Member<'a>, Vec<usize>>>,
    /// For each class, the comparisons of its header and members.
    class_index: Pair<FxHashMap<Class<'a>, Vec<usize>>>,
}

impl<'a> Residue<'a> {
    /// Compares every linked member, and the unchanged code whose names may now mean something else.
    pub fn new(versions: &Versions<'a>, reach: Reach<'_>) -> Self {
        let mut residue = Residue::default();
        let links = versions.matching.members().iter().map(|link| link.members);
        let mut pairs: Vec<_> = links
            .filter(|members| members.either(|member| member.inner_class().is_none()))
            .collect();
        let disturbed = match reach {
            Reach::Named(name) => {
                pairs.retain(|members| members.after.name() == name);
                Disturbed::default()
            }
            _ => Disturbed::new(versions, reach == Reach::Project),
        };
        let names = disturbed.far.iter().chain(&disturbed.classes).copied();
        versions.search(names.chain(disturbed.binders.iter().copied()));
        pairs.extend(disturbed.bystanders(versions, &mut residue.unsearched));
        let mut outcomes: Vec<_> =
            pairs.iter().map(|members| shallow(versions, *members)).collect();
        let is_open =
            |outcome: &Outcome<'a>| outcome.differences.iter().any(|d| d.cause != Cause::Limit);
        let is_carried = |members: &Pair<Member<'a>>| {
            reach != Reach::Refactored
                || !members.same(|member| member.class.qualified_name())
                || versions.extractions_in(*members).next().is_some()
        };
        let retried: Vec<_> = (0..pairs.len())
            .filter(|&at| is_open(&outcomes[at]) && is_carried(&pairs[at]))
            .filter(|&at| versions.compare_properties(pairs[at]).is_none())
            .collect();
        versions.search(retried.iter().flat_map(|&at| outcomes[at].virtual_calls.clone()));
        for at in retried {
            let deep = compare(versions, pairs[at], true);
            let weight = |outcome: &Outcome<'a>| {
                outcome
                    .differences
                    .iter()
                    .map(|d| if d.cause == Cause::Limit { 1 << 20 } else { 1 })
                    .sum::<usize>()
            };
            let is_better = weight(&deep) < weight(&outcomes[at])
                || weight(&deep) == weight(&outcomes[at]) && deep.inlined == outcomes[at].inlined;
            if is_better {
                outcomes[at] = deep;
            }
        }
        prove_constructions(versions, &pairs, &mut outcomes);
        if !matches!(reach, Reach::Named(_)) {
            inversions::prove(versions, &pairs, &mut outcomes);
        }
        for (members, outcome) in pairs.into_iter().zip(outcomes) {
            residue.add_member(versions, members, outcome);
        }
        residue.add_inner_members(versions);
        for classes in versions.matching.classes() {
            residue.add_class(versions, *classes);
        }
        if !matches!(reach, Reach::Named(_)) {
            residue.add_hierarchy(versions, &disturbed);
        }
        residue
    }

    /// The comparisons that a member is a side of, or was read in.
    pub fn comparisons_of(
        &self,
        side: Side,
        member: Member<'a>,
    ) -> impl Iterator<Item = &Comparison<'a>> {
        self.index[side].get(&member).into_iter().flatten().map(|&at| &self.comparisons[at])
    }

    pub fn comparisons_in(
        &self,
        side: Side,
        class: Class<'a>,
    ) -> impl Iterator<Item = &Comparison<'a>> {
        self.class_index[side].get(&class).into_iter().flatten().map(|&at| &self.comparisons[at])
    }

    pub fn differences(&self) -> impl Iterator<Item = &Difference<'a>> {
        self.comparisons.iter().flat_map(|comparison| &comparison.differences)
    }

    /// Whether a node's own tokens, those of its children apart, were shown to change nothing.
    pub fn is_explained(&self, side: Side, node: Node<'a>) -> bool {
        let inherits = matches!(
            node.kind(),
            Kind::Block | Kind::Type | Kind::Modifier | Kind::Token | Kind::TypeParameter
        ) || node.kind() == Kind::Annotation && node.size() == 1;
        !self.flagged[side].contains(&node)
            && (self.verified[side].contains(&node)
                || inherits
                    && node.parent().is_some_and(|parent| {
                        self.is_explained(side, parent)
                            || node.kind() == Kind::Block && self.verified[side].contains(&parent)
                    }))
    }

    fn add(&mut self, comparison: Comparison<'a>, verified: Pair<Vec<Node<'a>>>) {
        // A handler or lock that one version lacks is shown, and that says enough of the code in it.
        let operations = comparison.differences.iter().filter(|it| it.cause == Cause::Operation);
        let lone: FxHashSet<_> =
            operations.map(|it| it.sites).filter(|it| it.transpose().is_none()).collect();
        let is_merely_wrapped = |it: &Difference<'a>| {
            matches!(it.cause, Cause::Scope(Scope::Handler | Scope::Lock))
                && lone.contains(&it.witness)
        };
        for side in Side::BOTH {
            self.verified[side].extend(&verified[side]);
            let class = comparison.members[side].class;
            self.class_index[side].entry(class).or_default().push(self.comparisons.len());
            for member in
                std::iter::once(&comparison.members[side]).chain(&comparison.inlined[side])
            {
                self.index[side].entry(*member).or_default().push(self.comparisons.len());
            }
            for difference in comparison.differences.iter().filter(|it| !is_merely_wrapped(it)) {
                let shown = [difference.sites[side], difference.uses[side]].into_iter().flatten();
                // A member's result has the member as its site, which says nothing of its signature.
                let is_own = |site: &Site<'a>| {
                    site.node != comparison.members[side].node
                        || !matches!(difference.cause, Cause::Value | Cause::Condition)
                        || site.kind().is_field()
                };
                self.flagged[side].extend(shown.filter(is_own).map(|site| site.node));
            }
        }
        self.comparisons.push(comparison);
    }

    fn add_member(
        &mut self,
        versions: &Versions<'a>,
        members: Pair<Member<'a>>,
        outcome: Outcome<'a>,
    ) {
        let Outcome { mut differences, mut verified, mut inlined, locals, .. } = outcome;
        if !differences.iter().any(|difference| difference.cause == Cause::Limit) {
            versions.name_captured_uses(members, &verified.after, &mut differences);
            if members.before.kind() != Kind::Opaque {
                differences.extend(versions.same_signature(members, &mut verified));
                versions.add_constants_of_annotations(
                    members.map(Site::of),
                    &mut verified,
                    &mut inlined,
                );
            }
            let code = Pair::from_fn(|side| [&[members[side]], &inlined[side][..]].concat());
            differences.extend(inner_annotations(versions, &code, &mut verified));
            differences.extend(retyped_locals(versions, &code, &locals));
            for side in Side::BOTH {
                verified[side].extend(code[side].iter().map(|member| member.node));
                let owners = inlined[side]
                    .iter()
                    .filter(|m| is_accessor(m.node))
                    .filter_map(|m| m.node.parent());
                verified[side].extend(owners);
                let modifiers =
                    inlined[side].iter().flat_map(|m| Site::of(*m).children_in(Role::Modifier));
                let matters = |modifier: &Site<'a>| {
                    !is_inert(*modifier)
                        && modifier.text() != modifier.library().suspending_modifier
                };
                self.flagged[side].extend(modifiers.filter(matters).map(|modifier| modifier.node));
            }
            let fields = inlined
                .after
                .iter()
                .chain([&members.after])
                .filter(|member| member.kind() == Kind::Field);
            differences.extend(fields.filter_map(|field| versions.early_reads_around(*field)));
        }
        self.add(Comparison { inlined, ..Comparison::new(members, differences) }, verified);
    }

    /// The code of an anonymous class is compared with the member around it, but its names are not.
    fn add_inner_members(&mut self, versions: &Versions<'a>) {
        let links = versions.matching.members().iter().map(|link| link.members);
        for members in links.filter(|members| members.both(|it| it.inner_class().is_some())) {
            let dispatch = || versions.inner_dispatch_change(Side::Before, members.before);
            let Some(difference) = versions.same_standing(members).or_else(dispatch) else {
                continue;
            };
            self.add(Comparison::new(members, vec![difference]), Pair::default());
        }
    }

    fn add_class(&mut self, versions: &Versions<'a>, classes: Pair<Class<'a>>) {
        let Some(headers) = classes.map(Site::header_of).transpose() else {
            if let Some(difference) = versions.left_behind(classes)
                && let Some(first) = classes.map(first_declaration).transpose()
            {
                let comparison = Comparison::new(first.map(|it| it.member), vec![difference]);
                self.add(Comparison { is_lone: true, ..comparison }, Pair::default());
            }
            return;
        };
        let mut verified = headers.map(|header| vec![header.node]);
        let is_comparable = classes.same(|class| (class.file.profile().name, class.flavor()))
            && headers.both(|h| h.node.tree().problem().is_none());
        let mut differences = versions.same_declaration(headers, &mut verified);
        let mut inlined = Pair::default();
        versions.add_constants_of_annotations(headers, &mut verified, &mut inlined);
        differences.extend(versions.same_supertypes(classes));
        differences.extend(versions.displaced_field(classes));
        differences.extend(versions.left_behind(classes));
        if changes_exposure(headers) {
            differences.push(Difference::new(Cause::Discovery, headers.map(Some), false));
        }
        if !is_comparable {
            differences.push(Difference::new(Cause::Declaration, headers.map(Some), false));
        }
        let comparison = Comparison::new(headers.map(|header| header.member), differences);
        self.add(Comparison { inlined, ..comparison }, verified);
    }

    /// What runs in place of the methods that changed places, names or outsides.
    fn dispatch(&self, versions: &Versions<'a>, disturbed: &Disturbed<'a>) -> Vec<Found<'a>> {
        let methods = |side: Side| {
            let members = disturbed.members[side].iter().copied();
            members.filter(move |it| !versions.is_left_to_generator(side, *it)).filter(|member| {
                member.kind() == Kind::Method
                    || member.has(Flags::PROPERTY)
                    || member.has(Flags::OVERRIDES)
            })
        };
        let changes = |side, method| (side, method, versions.dispatch_changes(side, method));
        let is_virtual = |it: &Member<'a>| !it.has(Flags::STATIC) && !it.node.is_private();
        let olds = methods(Side::Before).filter(is_virtual);
        let mut found: Vec<_> = olds.map(|old| changes(Side::Before, old)).collect();
        for new in methods(Side::After).filter(|it| disturbed.far.contains(it.name())) {
            let mut differences = versions.gained_overrides(new);
            // Any other is shown as new.
            let has_old_code = versions.counterpart(Side::After, new).is_some()
                || versions.is_extracted(new)
                || self.index.after.contains_key(&new);
            if has_old_code {
                differences.extend(versions.dispatch_changes(Side::After, new));
            }
            found.push((Side::After, new, differences));
        }
        for &classes in versions.matching.classes() {
            let reassigned = versions.reassigned_methods(classes).into_iter();
            found.extend(reassigned.map(|method| changes(Side::After, method)));
        }
        for inlining in versions.matching.extractions().iter().filter(|it| it.side == Side::Before)
        {
            let bypassed = Vec::from_iter(versions.bypassed_override(inlining));
            found.push((Side::Before, inlining.method.declaration(), bypassed));
        }
        found
    }

    /// Checks dispatch and the order of initialisation around the members that changed places or names.
    fn add_hierarchy(&mut self, versions: &Versions<'a>, disturbed: &Disturbed<'a>) {
        let mut found = self.dispatch(versions, disturbed);
        for &old in &disturbed.members.before {
            found.extend(versions.lost_to_generator(old).map(|it| (Side::Before, old, vec![it])));
        }
        for &field in &disturbed.members.after {
            if field.kind() == Kind::Field && !self.index.after.contains_key(&field) {
                found.push((
                    Side::After,
                    field,
                    Vec::from_iter(versions.early_reads_around(field)),
                ));
            }
        }
        for classes in
            versions.matching.classes().iter().filter(|classes| is_reordered(versions, **classes))
        {
            let differences = versions.swapped_initializers(*classes);
            // The top level of a file has no header.
            let first = differences.first().and_then(|difference| difference.sites.after);
            let holder = Site::header_of(classes.after).or(first);
            found.extend(holder.map(|holder| (Side::After, holder.member, differences)));
        }
        for extraction in versions.matching.extractions() {
            let (side, method) = (extraction.side, extraction.method.declaration());
            found.extend(versions.lone_standing(extraction).map(|it| (side, method, vec![it])));
        }
        for (class, difference) in versions.repackaged_overrides() {
            found.extend(
                Site::header_of(class).map(|it| (Side::After, it.member, vec![difference])),
            );
        }
        for (side, member, mut differences) in found {
            differences.retain(|new| {
                !self.differences().any(|old| old.cause == new.cause && old.sites == new.sites)
            });
            if !differences.is_empty() {
                let other = versions.counterpart(side, member);
                let members = Pair::oriented(side, member, other.unwrap_or(member));
                let comparison = Comparison::new(members, differences);
                self.add(Comparison { is_lone: other.is_none(), ..comparison }, Pair::default());
            }
        }
    }
}

/// Where a class makes its objects as before, in other places, the members that do so have no
/// differences. The first gets the proof for all.
fn prove_constructions<'a>(
    versions: &Versions<'a>,
    pairs: &[Pair<Member<'a>>],
    outcomes: &mut [Outcome<'a>],
) {
    let mut by_class: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, members) in pairs.iter().enumerate().filter(|(_, members)| members.both(takes_part)) {
        by_class.entry((members.before.class, members.after.class)).or_default().push(at);
    }
    for ((old, new), parts) in by_class {
        let classes = Pair::new(old, new);
        if (parts.iter().any(|&at| shifts_construction(pairs[at]))
            || versions.shifts_header(classes))
            && versions.same_class(classes)
            && let Some(proof) = versions.same_objects(classes)
        {
            parts.iter().for_each(|&at| outcomes[at] = Outcome::default());
            outcomes[parts[0]] = proof;
        }
    }
}

fn shallow<'a>(versions: &Versions<'a>, members: Pair<Member<'a>>) -> Outcome<'a> {
    let sites = members.map(Site::of);
    let is_comparable = members
        .same(|member| (member.file().profile().name, &member.chunk.condition))
        && members.both(|member| member.node.tree().problem().is_none())
        && (members.same(|it| it.has(Flags::PRIMARY)) || !members.either(fills_fields_unseen));
    if is_comparable && versions.is_filled_in(members) {
        return Outcome {
            verified: members.map(|member| member.parameters().collect()),
            ..Outcome::default()
        };
    }
    if is_comparable && members.both(|member| member.kind() != Kind::Opaque) {
        let proof = versions.compare_properties(members);
        let proof = proof.or_else(|| versions.with_idle_initializer(members));
        return proof.unwrap_or_else(|| compare(versions, members, false));
    }
    match is_comparable && versions.same_code(sites) {
        true => Outcome {
            verified: members.map(|member| member.node.subtree().collect()),
            ..Outcome::default()
        },
        false => Outcome {
            differences: vec![Difference::new(Cause::Limit, sites.map(Some), false)],
            ..Outcome::default()
        },
    }
}

/// Whether a constructor assigns fields with no code that says so, as a record's does.
fn fills_fields_unseen(member: Member<'_>) -> bool {
    let declares_field = |parameter: Node<'_>| {
        member.class.members_named(parameter.text()).any(|field| field.has(Flags::PRIMARY))
    };
    member.has(Flags::PRIMARY) && member.parameters().any(declares_field)
}

/// Compares the annotations inside bodies. `code` is each member, then those that were read in it.
fn inner_annotations<'a>(
    versions: &Versions<'a>,
    code: &Pair<Vec<Member<'a>>>,
    verified: &mut Pair<Vec<Node<'a>>>,
) -> Vec<Difference<'a>> {
    let is_signature = |owner: Node<'a>| {
        let function = if owner.kind() == Kind::Parameter { owner.parent() } else { Some(owner) };
        code.as_ref().either(|members| [Some(owner), function].contains(&Some(members[0].node)))
    };
    let annotations_in = |member: &Member<'a>| {
        let (site, nodes) = (Site::of(*member), member.node.subtree_without(is_accessor));
        let annotations = nodes.filter(|node| node.kind() == Kind::Annotation);
        let inner = annotations.filter(|node| node.parent().is_some_and(|p| !is_signature(p)));
        inner.map(|node| site.at(node)).collect::<Vec<_>>()
    };
    let mut annotations: Pair<Vec<_>> =
        code.as_ref().map(|all| all.iter().flat_map(annotations_in).collect());
    let only_enables = |it: &mut Site<'a>| {
        it.node.parent().is_some_and(|owner| owner.kind() == Kind::Method)
            && lists(it.library().enabling_annotations, it.text())
    };
    for side in Side::BOTH {
        let needed = annotations[side].extract_if(.., only_enables);
        verified[side].extend(needed.flat_map(|it| it.node.subtree()));
    }
    let mut differences = versions.same_parts(annotations, verified);
    // What an extracted method says of its own nullness does not change what runs.
    let is_nullness =
        |site: Site<'a>| lists(site.library().nullness_annotations, type_text::simple(site.text()));
    differences.retain(|difference| !difference.sites.either(|site| site.is_some_and(is_nullness)));
    differences
}

fn is_accessor(node: Node<'_>) -> bool {
    node.role() == Role::Accessor
}

fn is_reordered<'a>(versions: &Versions<'a>, classes: Pair<Class<'a>>) -> bool {
    let place = |chunk: &'a Chunk| match versions.matching.twin(Side::Before, chunk) {
        Some((_, twin)) => Some(twin.span.start),
        None => {
            let member = classes.before.members_in(chunk).next()?;
            let new = versions.counterpart(Side::Before, member)?;
            (new.class == classes.after).then_some(new.node.span().start)
        }
    };
    !classes.before.chunks().iter().filter_map(place).is_sorted()
}
