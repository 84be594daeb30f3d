//! The differences in the uses of a refactored declaration, which lie in other members.

use unfactor_flow::{Cause, Difference};
use unfactor_ir::{Class, Extraction, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::{Site, Target};

use super::use_index::{Key, find};
use crate::judge::Case;

/// The differences in the calls of a method that is the same only if they pass the right thing.
pub fn in_calls<'c, 'a>(case: &Case<'c, 'a>, members: Pair<Member<'a>>) -> Vec<&'c Difference<'a>> {
    if !members.before.kind().is_function() || !case.versions.relies_on_callers(members) {
        return Vec::new();
    }
    find(case, Side::BOTH.map(|side| Key::InCall(side, members[side])))
}

/// The uses and overrides of a member that mean something else, although they were left alone or
/// only followed it.
pub fn of_member<'c, 'a>(
    case: &Case<'c, 'a>,
    main: Pair<Option<Member<'a>>>,
) -> impl Iterator<Item = &'c Difference<'a>> {
    let is_astray = move |difference: &&Difference<'a>| {
        let both = difference.sites.transpose().zip(main.transpose());
        both.is_some_and(|(uses, members)| went_astray(case, members, uses, difference))
    };
    let disturbed =
        Side::BOTH.into_iter().filter_map(|side| Some(Key::Disturbs(side, main[side]?.node)));
    let named = main.transpose().map(|it| [Key::Meant(it.before), Key::Spelled(it.after.name())]);
    let rebound = find(case, named.into_iter().flatten());
    find(case, disturbed).into_iter().chain(rebound.into_iter().filter(is_astray))
}

/// The differences at the uses that a class makes of its primary constructor's parameter.
pub fn of_primary_parameter<'c, 'a>(
    case: &Case<'c, 'a>,
    side: Side,
    parameter: Site<'a>,
) -> impl Iterator<Item = &'c Difference<'a>> {
    let resolver = &case.versions.resolvers[side];
    let is_use = move |site: Site<'a>| {
        site.kind() == Kind::Name
            && resolver.resolve(site).target.member().is_some_and(|it| it.node == parameter.node)
    };
    let differences =
        case.residue.comparisons_in(side, parameter.class()).flat_map(|it| &it.differences);
    differences.filter(move |it| [it.sites[side], it.uses[side]].into_iter().flatten().any(is_use))
}

/// The calls that an extracted method took from an overload or an import. Those of its host are
/// meant for it.
pub fn taken_by<'c, 'a>(
    case: &Case<'c, 'a>,
    extraction: &Extraction<'a>,
) -> impl Iterator<Item = &'c Difference<'a>> {
    let host = extraction.host.before;
    let was_of_host = move |call: Site<'a>| {
        case.versions.resolvers.before.resolve(call).target.members().contains(&host)
    };
    let method = extraction.method.declaration();
    let was_imported = move |calls: Pair<Site<'a>>| {
        let target = |side: Side| case.versions.resolvers[side].resolve(calls[side]).target;
        calls.both(|call| (call.kind(), call.text()) == (Kind::Call, method.name()))
            && target(Side::Before) == Target::Unknown
            && target(Side::After) == Target::Member(method)
    };
    let near =
        case.residue.comparisons_in(Side::After, method.class).flat_map(|it| &it.differences);
    let imported = near.filter(move |it| {
        [it.sites, it.uses].into_iter().filter_map(Pair::transpose).any(was_imported)
    });
    of_member(case, Pair::new(None, Some(method)))
        .filter(move |it| it.cause == Cause::Binding && !it.sites.before.is_some_and(was_of_host))
        .chain(imported)
}

/// The uses of a class that took its new name, and so name a class that had it already.
pub fn of_class<'c, 'a>(case: &Case<'c, 'a>, classes: Pair<Class<'a>>) -> Vec<&'c Difference<'a>> {
    find(case, [Key::Captured(classes.after)])
}

/// Whether a use missed the member's new name, or has it and may reach something else of that name
/// or was none of its uses.
fn went_astray<'a>(
    case: &Case<'_, 'a>,
    members: Pair<Member<'a>>,
    uses: Pair<Site<'a>>,
    difference: &Difference<'a>,
) -> bool {
    let has_stayed =
        || members.same(Member::name) && case.versions.same_class(members.map(|it| it.class));
    if uses.after.text() != members.after.name() || has_stayed() {
        let was_of_it = || {
            case.versions.resolvers.before.resolve(uses.before).target.member()
                == Some(members.before)
        };
        // What is left of that name lies outside the project.
        let is_stranded = || {
            !members.same(Member::name)
                && uses.same(Site::text)
                && case.versions.resolvers.after.resolve(uses.after).target == Target::Unknown
        };
        return (case.versions.missed_rename(uses).is_some() || is_stranded()) && was_of_it();
    }
    if case.versions.renamed_namesake(uses) == Some(members.after) {
        return true;
    }
    let resolvers = &case.versions.resolvers;
    let targets = Pair::from_fn(|side| resolvers[side].resolve(uses[side]).target);
    let may_reach = |side: Side| targets[side].members().contains(&members[side]);
    let operands = Pair::from_fn(|side| {
        let object =
            uses[side].child(Role::Receiver).filter(|it| !resolvers[side].names_class(*it));
        let operands = object.into_iter().chain(uses[side].children_in(Role::Argument));
        operands.map(|it| it.node).map(Node::content_hash).collect::<Vec<_>>()
    });
    // A new member of that name is written to take the use.
    let is_new = |now: Member<'a>| case.versions.counterpart(Side::After, now).is_none();
    let is_taken_over = targets.after.member().is_some_and(is_new);
    let has_rivals = matches!(targets.after, Target::Overloads(_));
    operands.before == operands.after
        && match difference.is_certain {
            _ if difference.cause == Cause::Arguments => {
                may_reach(Side::Before) && members.same(|it| it.parameters().count())
            }
            true => may_reach(Side::Before) && !may_reach(Side::After) && !is_taken_over,
            false => has_rivals && may_reach(Side::After),
        }
}
