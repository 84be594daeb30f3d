//! Looks up the differences that bear on a declaration, so that no verdict reads through them all.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use unfactor_flow::{Cause, Difference};
use unfactor_ir::{Class, Kind, Member, Node, Pair, Side};
use unfactor_resolve::Site;

use crate::judge::Case;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key<'a> {
    /// A difference lies in a call of this member.
    InCall(Side, Member<'a>),
    /// A side effect is about a use or an override of this declaration.
    Disturbs(Side, Node<'a>),
    /// A use that may mean something else was one of this member.
    Meant(Member<'a>),
    /// Such a use now has this name.
    Spelled(&'a str),
    /// A use took the new name of this class, and names another.
    Captured(Class<'a>),
}

/// By key, the places of a comparison in the residue and of a difference in that.
type Table<'a> = FxHashMap<Key<'a>, Vec<(usize, usize)>>;

/// The keys of a difference.
type Keys<'a> = fn(&Case<'_, 'a>, &Difference<'a>) -> Vec<Key<'a>>;

/// Each table is made when it is first asked, since that resolves names.
#[derive(Default)]
pub(crate) struct UseIndex<'a> {
    calls: OnceCell<Table<'a>>,
    members: OnceCell<Table<'a>>,
    classes: OnceCell<Table<'a>>,
}

/// The differences that have one of the keys, in the order of the residue.
pub(super) fn find<'c, 'a>(
    case: &Case<'c, 'a>,
    keys: impl IntoIterator<Item = Key<'a>>,
) -> Vec<&'c Difference<'a>> {
    let mut places: Vec<(usize, usize)> = Vec::new();
    for key in keys {
        let (table, keys_of): (_, Keys<'a>) = match key {
            Key::InCall(..) => (&case.uses.calls, calls_around),
            Key::Captured(_) => (&case.uses.classes, captured_class),
            _ => (&case.uses.members, members_used),
        };
        places
            .extend(table.get_or_init(|| tabulate(case, keys_of)).get(&key).into_iter().flatten());
    }
    places.sort_unstable();
    places.dedup();
    places
        .into_iter()
        .map(|(outer, inner)| &case.residue.comparisons[outer].differences[inner])
        .collect()
}

fn tabulate<'a>(case: &Case<'_, 'a>, keys_of: Keys<'a>) -> Table<'a> {
    let mut table = Table::default();
    for (outer, comparison) in case.residue.comparisons.iter().enumerate() {
        for (inner, difference) in comparison.differences.iter().enumerate() {
            for key in keys_of(case, difference) {
                table.entry(key).or_default().push((outer, inner));
            }
        }
    }
    table
}

fn targets<'a>(case: &Case<'_, 'a>, side: Side, user: Site<'a>) -> Vec<Member<'a>> {
    case.versions.resolvers[side].resolve(user).target.members().to_vec()
}

fn calls_around<'a>(case: &Case<'_, 'a>, difference: &Difference<'a>) -> Vec<Key<'a>> {
    let of_side = |side: Side| {
        let sites = [difference.sites[side], difference.uses[side]].into_iter().flatten();
        sites
            .flat_map(|site| site.ancestors().chain([site]))
            .filter(|site| matches!(site.kind(), Kind::Call | Kind::New))
            .flat_map(move |call| targets(case, side, call))
            .map(move |callee| Key::InCall(side, callee))
    };
    Side::BOTH.into_iter().flat_map(of_side).collect()
}

fn members_used<'a>(case: &Case<'_, 'a>, difference: &Difference<'a>) -> Vec<Key<'a>> {
    let mut keys = Vec::new();
    for side in Side::BOTH.into_iter().filter(|_| difference.is_side_effect()) {
        let site = difference.sites[side].into_iter();
        let declarations: Vec<_> = match difference.cause {
            Cause::Binding | Cause::Arguments => {
                site.flat_map(|it| targets(case, side, it)).map(|it| it.node).collect()
            }
            _ => site.chain(difference.witness[side]).map(|it| it.node).collect(),
        };
        keys.extend(declarations.into_iter().map(|it| Key::Disturbs(side, it)));
    }
    keys.extend(capturing_method(case, difference).map(|it| Key::Disturbs(Side::After, it.node)));
    if let Some(uses) = rebound(difference) {
        keys.push(Key::Spelled(uses.after.text()));
        keys.extend(targets(case, Side::Before, uses.before).into_iter().map(Key::Meant));
    }
    keys
}

/// The method that takes an unedited call from another, where only their results were compared.
fn capturing_method<'a>(case: &Case<'_, 'a>, difference: &Difference<'a>) -> Option<Member<'a>> {
    let calls = difference.sites.transpose().filter(|sites| {
        sites.both(|it| it.kind() == Kind::Call) && sites.same(|it| it.node.content_hash())
    })?;
    let callees = case.versions.targets(calls)?;
    let is_still_there = case.versions.counterpart(Side::Before, callees.before).is_some();
    (is_still_there && !case.versions.are_linked(callees)).then_some(callees.after)
}

fn captured_class<'a>(case: &Case<'_, 'a>, difference: &Difference<'a>) -> Vec<Key<'a>> {
    let captured = rebound(difference).and_then(|uses| case.versions.captured_class(uses));
    Vec::from_iter(captured.map(|it| Key::Captured(it.meant)))
}

fn rebound<'a>(difference: &Difference<'a>) -> Option<Pair<Site<'a>>> {
    difference.sites.transpose().filter(|_| difference.is_rebinding())
}
