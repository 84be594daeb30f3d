//! The differences in the uses of a refactored declaration, which lie in other members.

use unfactor_flow::{Cause, Difference};
use unfactor_ir::{Class, Extraction, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::{Site, Target};

use crate::judge::Case;

/// The differences in the calls of a method that is the same only if they pass the right thing.
pub fn in_calls<'c, 'a>(case: &Case<'c, 'a>, members: Pair<Member<'a>>) -> Vec<&'c Difference<'a>> {
    if !members.before.kind().is_function() || !case.versions.relies_on_callers(members) {
        return Vec::new();
    }
    let is_call = |side: Side, site: Site<'a>| {
        matches!(site.kind(), Kind::Call | Kind::New)
            && case.versions.resolvers[side].resolve(site).target.members().contains(&members[side])
    };
    let is_in_call = |difference: &&Difference<'a>| {
        Side::BOTH.into_iter().any(|side| {
            let sites = [difference.sites[side], difference.uses[side]].into_iter().flatten();
            sites.flat_map(|site| site.ancestors().chain([site])).any(|site| is_call(side, site))
        })
    };
    case.residue.differences().filter(is_in_call).collect()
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
    let side_effects = case.residue.side_effects().filter(move |it| follows_from(case, main, it));
    side_effects.chain(case.residue.rebindings().filter(is_astray))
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
pub fn of_class<'c, 'a>(
    case: &Case<'c, 'a>,
    classes: Pair<Class<'a>>,
) -> impl Iterator<Item = &'c Difference<'a>> {
    let is_captured = move |sites: Pair<Site<'a>>| {
        case.versions.captured_class(sites).is_some_and(|it| it.meant == classes.after)
    };
    case.residue.rebindings().filter(move |it| it.sites.transpose().is_some_and(is_captured))
}

/// Whether a side effect is about a use or an override of the refactored member.
fn follows_from<'a>(
    case: &Case<'_, 'a>,
    main: Pair<Option<Member<'a>>>,
    difference: &Difference<'a>,
) -> bool {
    let refers = |side: Side| match (difference.cause, difference.sites[side], main[side]) {
        (Cause::Binding | Cause::Arguments, Some(site), Some(member)) => {
            case.versions.resolvers[side].resolve(site).target.members().contains(&member)
        }
        (Cause::Override | Cause::Initialization | Cause::Order, site, Some(member)) => {
            [site, difference.witness[side]].iter().flatten().any(|site| site.node == member.node)
        }
        _ => false,
    };
    Side::BOTH.into_iter().any(refers)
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
        return case.versions.missed_rename(uses).is_some() && was_of_it();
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
