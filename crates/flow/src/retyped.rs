//! Compares the types that are declared inside two bodies, since their values dissolve without them.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, Variable};
use unfactor_resolve::Site;

use crate::{Difference, Versions};

/// The variables and functions that have another type than each that they may have become. `code`
/// is each member, then those that were read in it.
pub(crate) fn retyped_locals<'a>(
    versions: &Versions<'a>,
    code: &Pair<Vec<Member<'a>>>,
    locals: &Pair<Vec<Site<'a>>>,
) -> Vec<Difference<'a>> {
    let typed = Pair::from_fn(|side| typed_declarations(versions, &code[side], &locals[side]));
    let name_of = |it: Node<'a>| (it.kind().is_variable(), versions.local_functions.name_of(it));
    let by_name = typed.as_ref().map(|all| {
        let mut by_name: FxHashMap<_, Vec<Site<'a>>> = FxHashMap::default();
        all.iter().for_each(|site| by_name.entry(name_of(site.node)).or_default().push(*site));
        by_name
    });
    let named = |side: Side, like: Node<'a>| {
        by_name[side].get(&name_of(like)).map_or(&[][..], Vec::as_slice)
    };
    let retyped = |old: &Site<'a>| {
        let variable = Variable { member: old.holder(), node: old.node };
        let heirs = versions.matching.variable_counterparts(Side::Before, variable);
        let is_own = code.before[0].node.contains(old.node);
        let linked = heirs.iter().filter(|_| is_own).filter_map(|heir| {
            named(Side::After, heir.node).iter().find(|new| new.node == heir.node)
        });
        let namesakes = Pair::from_fn(|side| named(side, old.node));
        // Where as many are left, another of its name does not stand in for the one that it became.
        let is_paired = namesakes.same(<[_]>::len) && linked.clone().next().is_some();
        let others = namesakes.after.iter().filter(|_| !is_paired);
        let rivals = others.chain(linked);
        let differences: Option<Vec<_>> =
            rivals.map(|new| versions.same_declared_type(Pair::new(*old, *new))).collect();
        differences?.into_iter().next()
    };
    typed.before.iter().filter_map(retyped).collect()
}

/// Those of `locals` that were read with a type, and the typed lambdas and inner members of `code`.
fn typed_declarations<'a>(
    versions: &Versions<'a>,
    code: &[Member<'a>],
    locals: &[Site<'a>],
) -> Vec<Site<'a>> {
    let is_value = |function: Node<'a>| {
        function.kind() == Kind::Lambda
            || (function.is_local_function() || is_inner_member(function))
                && !versions.local_functions.is_read_at_calls(function)
    };
    let counts = |site: &Site<'a>| {
        let is_local = site.kind() == Kind::Local || site.node.is_local_function();
        // What a handler catches is compared with its step.
        let is_caught = site.parent().is_some_and(|it| it.kind() == Kind::Catch);
        is_local && !is_caught || site.node.parent().is_some_and(is_value)
    };
    let is_inner = |it: &Site<'a>| it.kind() == Kind::Lambda || is_inner_member(it.node);
    let all = locals
        .iter()
        .copied()
        .filter(counts)
        .chain(code.iter().flat_map(|it| Site::of(*it).subtree()).filter(is_inner));
    all.filter(|site| site.node.type_text().is_some()).collect()
}

fn is_inner_member(node: Node<'_>) -> bool {
    node.role() == Role::Member && node.parent().is_some_and(|class| class.kind() == Kind::Class)
}
