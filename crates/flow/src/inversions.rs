//! Proves that a field, result or parameter got the opposite meaning, and that every use turned too.
//!
//! The declaration and its users are compared again, with each value negated on its way in and out.
//! That counts only if it leaves no difference, and each mention was read in that way.

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::{Site, Target};

use crate::compare::Outcome;
use crate::evaluate::Reading;
use crate::marks::{framework_marks, is_listed_by_class};
use crate::readings::compare_from;
use crate::{Cause, Difference, Versions};

/// A truth value with a new name.
struct Flag<'a> {
    /// The field, method or parameter.
    nodes: Pair<Node<'a>>,
    /// What its uses name: itself, or the method of a parameter.
    members: Pair<Member<'a>>,
    /// The code that may be a use of that.
    mentions: Vec<(Side, Node<'a>)>,
    /// The comparisons that hold it or a mention.
    users: Vec<usize>,
}

/// Replaces the outcomes that an inverted flag explains. They are parallel to `pairs`.
pub(crate) fn prove<'a>(
    versions: &Versions<'a>,
    pairs: &[Pair<Member<'a>>],
    outcomes: &mut [Outcome<'a>],
) {
    let shows_turn = |outcome: &Outcome<'a>| outcome.differences.iter().any(is_of_truth);
    if !outcomes.iter().any(shows_turn) {
        return;
    }
    let mut flags: Vec<_> = pairs.iter().flat_map(|&it| renamed_flags(versions, it)).collect();
    if flags.is_empty() {
        return;
    }
    find_users(versions, pairs, outcomes, &mut flags);
    for group in connected(&flags) {
        // A field and its accessors turn together, unless only one of them does.
        let alone = group.chunks(1).filter(|_| group.len() > 1);
        let mut trials = std::iter::once(&group[..]).chain(alone);
        let proofs = trials.find_map(|flags| {
            let users: FxHashSet<usize> = flags.iter().flat_map(|it| &it.users).copied().collect();
            let is_promising = users.iter().any(|&at| shows_turn(&outcomes[at]))
                && users
                    .iter()
                    .flat_map(|&at| &outcomes[at].differences)
                    .all(|it| it.cause != Cause::Limit)
                && flags.iter().all(|flag| can_turn(versions, flag));
            is_promising.then(|| compare_turned(versions, pairs, flags, users))?
        });
        proofs.into_iter().flatten().for_each(|(at, proof)| outcomes[at] = proof);
    }
}

fn is_of_truth(difference: &Difference<'_>) -> bool {
    let spells_truth = |site: Site<'_>| site.kind() == Kind::Bool || site.node.is_negation();
    difference.cause == Cause::Negation
        || difference.sites.either(|it| it.is_some_and(spells_truth))
}

fn renamed_flags<'a>(versions: &Versions<'a>, members: Pair<Member<'a>>) -> Vec<Flag<'a>> {
    let is_flag = |nodes: &Pair<Node<'a>>| {
        let is_truth = |side: Side| {
            let held = versions.resolvers[side].type_of(Site::new(members[side], nodes[side]));
            held.is_some_and(|it| it.is("boolean") && !it.nullable)
                && !nodes[side].flags().intersects(Flags::VARIADIC | Flags::BY_REFERENCE)
        };
        !nodes.same(Node::text) && Side::BOTH.into_iter().all(is_truth)
    };
    if !members.same(Member::kind)
        || !matches!(members.after.kind(), Kind::Field | Kind::Method)
        || members.either(|it| it.property().is_some())
    {
        return Vec::new();
    }
    // The callers of any other method would go on compiling, wherever they are.
    let has_known_callers = !members.same(Member::name) || members.both(|it| it.node.is_private());
    let slots = has_known_callers.then(|| versions.slots(members)).into_iter().flatten();
    let parameters = slots.filter_map(|slots| slots.map(Option::flatten).transpose());
    let declared = parameters.chain([members.map(|it| it.node)]).filter(is_flag);
    declared.map(|nodes| Flag { nodes, members, mentions: Vec::new(), users: Vec::new() }).collect()
}

fn find_users<'a>(
    versions: &Versions<'a>,
    pairs: &[Pair<Member<'a>>],
    outcomes: &[Outcome<'a>],
    flags: &mut [Flag<'a>],
) {
    for side in Side::BOTH {
        let mut named: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (at, member) in flags.iter().map(|flag| flag.members[side]).enumerate() {
            let mut names = (member.file().profile().library.foreign_names)(member).uses;
            names.push(member.name().to_owned());
            names.into_iter().for_each(|name| named.entry(name).or_default().push(at));
        }
        for (user, outcome) in outcomes.iter().enumerate() {
            let code = outcome.opened[side].iter().chain([&pairs[user][side]]);
            for site in code.flat_map(|it| Site::of(it.declaration()).subtree()) {
                for &at in named.get(site.text()).into_iter().flatten() {
                    let flag = &mut flags[at];
                    let is_mention = may_name(versions, side, site, flag.members[side]);
                    flag.mentions.extend(is_mention.then_some((side, site.node)));
                    flag.users.extend(
                        (is_mention || site.node == flag.members[side].node).then_some(user),
                    );
                }
            }
        }
    }
}

fn may_name<'a>(versions: &Versions<'a>, side: Side, site: Site<'a>, member: Member<'a>) -> bool {
    if site.kind().is_variable() || site.kind().is_function() || site.kind().is_literal() {
        return false;
    }
    match versions.resolvers[side].resolve(site).target {
        Target::Variable(_) => false,
        Target::Member(named) => named == member,
        _ => true,
    }
}

/// Groups the flags that share a user.
fn connected<'f, 'a>(flags: &'f [Flag<'a>]) -> Vec<Vec<&'f Flag<'a>>> {
    let mut by_user: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (at, flag) in flags.iter().enumerate() {
        flag.users.iter().for_each(|&user| by_user.entry(user).or_default().push(at));
    }
    let mut seen = vec![false; flags.len()];
    let group_of = |first: usize| {
        let (mut group, mut pending) = (Vec::new(), vec![first]);
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut seen[at], true) {
                group.push(&flags[at]);
                pending
                    .extend(flags[at].users.iter().filter_map(|it| by_user.remove(it)).flatten());
            }
        }
        Some(group).filter(|group| !group.is_empty())
    };
    (0..flags.len()).filter_map(group_of).collect()
}

/// Whether nothing but its mentions gives a flag a value or sees it.
fn can_turn<'a>(versions: &Versions<'a>, flag: &Flag<'a>) -> bool {
    let is_closed = |side: Side| {
        let (member, resolver) = (flag.members[side], &versions.resolvers[side]);
        let unseen = Flags::OVERRIDES | Flags::PRIMARY | Flags::DELEGATED | Flags::ABSTRACT;
        let has_plain_code = match member.kind() {
            Kind::Method => member.body().is_some(),
            _ if member.node.child(Role::Accessor).is_some() => member.computing_getter().is_some(),
            _ => member.constant_value().is_none() && !versions.is_read_early(side, member),
        };
        // Generated code, a framework or a struct's default may fill or read it too.
        let is_marked = [member.node, flag.nodes[side]]
            .iter()
            .any(|&it| framework_marks(Site::new(member, it)).next().is_some());
        let is_in_whole = member.kind() == Kind::Field
            && (member.class.is_struct()
                || member.class.has_components()
                || is_listed_by_class(member));
        has_plain_code
            && !is_marked
            && !is_in_whole
            && member.generated_accessors().is_empty()
            && !member.node.flags().intersects(unseen)
            && resolver.overridden(member).is_empty()
            && versions.is_final(side, member)
    };
    // A call whose text is as it was has no comparison.
    let has_no_other_calls = || {
        let is_mention = |call: &Site<'a>| flag.mentions.contains(&(Side::After, call.node));
        let calls = versions.resolvers.after.usages(flag.members.after);
        calls.is_some_and(|calls| calls.iter().all(is_mention))
            && !versions.may_have_unseen_calls(flag.members.after)
    };
    Side::BOTH.into_iter().all(is_closed)
        && (!flag.members.same(Member::name) || has_no_other_calls())
}

fn compare_turned<'a>(
    versions: &Versions<'a>,
    pairs: &[Pair<Member<'a>>],
    flags: &[&Flag<'a>],
    users: FxHashSet<usize>,
) -> Option<Vec<(usize, Outcome<'a>)>> {
    let inverted: &Vec<_> = &flags.iter().flat_map(|it| <[_; 2]>::from(it.nodes)).collect();
    let proof = |at: usize| {
        let read = |is_deep| {
            compare_from(versions, pairs[at], Reading { is_deep, inverted, ..Reading::default() })
        };
        [false, true].into_iter().map(read).find(|it| it.differences.is_empty()).map(|it| (at, it))
    };
    let proofs: Vec<_> = users.into_iter().map(proof).collect::<Option<_>>()?;
    let turned: FxHashSet<_> = proofs.iter().flat_map(|(_, it)| &it.turned).collect();
    let is_turned = |flag: &&Flag<'a>| {
        let has_turned = |side: Side| turned.iter().any(|it| it.0 == flag.nodes[side]);
        flag.mentions.iter().all(|&(side, node)| turned.contains(&(flag.nodes[side], node)))
            && Side::BOTH.into_iter().all(has_turned)
    };
    flags.iter().all(is_turned).then_some(proofs)
}
