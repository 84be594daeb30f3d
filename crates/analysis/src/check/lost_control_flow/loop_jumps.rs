//! The jumps of a loop that became a lambda, or the reverse.

use unfactor_ir::{Kind, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use super::runs_last;
use crate::Severity;
use crate::check::code::{are_alike, own_code};
use crate::check::fixes::{fix, replace, spell};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

/// What a jump ends.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Round,
    Loop,
    Method,
}

impl Reach {
    fn words(self) -> &'static str {
        match self {
            Reach::Round => "goes on with the next element",
            Reach::Loop => "ends the loop",
            Reach::Method => "leaves the method",
        }
    }
}

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    inquiry.loops_and_pipelines().find_map(|(side, code)| changed_jump(side, code))
}

/// `code` is a loop on `side`, and a statement that ends in a call with a lambda on the other.
fn changed_jump(side: Side, code: Pair<Site<'_>>) -> Option<Slip<'_>> {
    let call = code[side.other()].child(Role::Value)?;
    let lambda = call.children_in(Role::Argument).last().filter(|it| it.kind() == Kind::Lambda)?;
    let jumps = Pair::oriented(side, in_loop(code[side]), in_lambda(call, lambda));
    let is_last = code.both(|statement| runs_last(statement.node));
    let (sites, reaches) = jumps.before.iter().find_map(|&(old, was)| {
        let under_same_test = |(new, _): &&(Site<'_>, Reach)| {
            Pair::new(old, *new).map(test_of).transpose().is_some_and(are_alike)
        };
        let mut rivals = jumps.after.iter().filter(under_same_test);
        let is_kept = |now: Reach| now == was || is_last && ![was, now].contains(&Reach::Round);
        let &(new, now) = rivals.clone().next().filter(|_| !rivals.any(|it| is_kept(it.1)))?;
        Some((Pair::new(old, new), Pair::new(was, now)))
    })?;
    let message = format!(
        "{} {}, and stands for a {} that {}",
        quote(sites.after),
        reaches.after.words(),
        quote(sites.before),
        reaches.before.words()
    );
    let spelling = &call.library().spelling;
    let jump = match (side, reaches.before) {
        (Side::After, Reach::Round) => Some(format!("continue{}", spelling.terminator)),
        (Side::Before, Reach::Round) => Some(spell(spelling.lambda_exit, call.text(), "", "")),
        _ => None,
    };
    let rewrite = jump.map(|jump| fix(format!("Write `{jump}`"), [replace(sites.after, jump)]));
    Some(Slip::new(sites.after, Some(sites.before), Severity::Warning, message).fixed_by(rewrite))
}

fn in_loop(repeated: Site<'_>) -> Vec<(Site<'_>, Reach)> {
    let reach = |jump: Node<'_>| {
        let takes_it = |outer: &Node<'_>| {
            outer.kind().is_loop()
                || (jump.kind(), outer.kind()) == (Kind::Break, Kind::Switch)
                    && repeated.library().breaks_from_switch
        };
        let is_own = jump.ancestors().find(takes_it) == Some(repeated.node);
        match jump.kind() {
            Kind::Return => Some(Reach::Method),
            Kind::Break if is_own => Some(Reach::Loop),
            Kind::Continue if is_own => Some(Reach::Round),
            _ => None,
        }
    };
    let unlabelled = own_code(repeated).filter(|it| it.text().is_empty());
    unlabelled.filter_map(|jump| Some((jump, reach(jump.node)?))).collect()
}

fn in_lambda<'a>(call: Site<'a>, lambda: Site<'a>) -> Vec<(Site<'a>, Reach)> {
    let reach = |jump: Node<'_>| match jump.text() {
        "" if lambda.library().returns_through_lambdas => Some(Reach::Method),
        label => ["", call.text(), lambda.text()].contains(&label).then_some(Reach::Round),
    };
    // A returned value is for the pipeline, and may well tell it to stop.
    let is_bare = |it: &Site<'_>| it.kind() == Kind::Return && it.node.size() == 1;
    let jumps = own_code(lambda).filter(is_bare);
    jumps.filter_map(|jump| Some((jump, reach(jump.node)?))).collect()
}

/// The condition under which a jump is taken.
fn test_of(jump: Site<'_>) -> Option<Node<'_>> {
    let parent = jump.node.parent()?;
    match (parent.role(), parent.kind()) {
        (Role::Then, _) => parent.parent()?.child(Role::Condition),
        (_, Kind::Binary) => parent.child(Role::Left),
        _ => None,
    }
}
