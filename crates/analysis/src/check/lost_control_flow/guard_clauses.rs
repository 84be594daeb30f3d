//! A jump that took the place of a branch, and skips more than that did.

use unfactor_detect::RefactoringType::InvertCondition;
use unfactor_flow::Cause;
use unfactor_ir::{Kind, Node, Pair, Role, Side, only};
use unfactor_resolve::Site;

use super::jumps_in;
use crate::check::code::{gave_up_branch, hash_of_part};
use crate::check::fixes::{fix, replace};
use crate::check::inquiry::{Inquiry, Slip};
use crate::verdict::quote;

pub(super) fn check<'a>(inquiry: &Inquiry<'_, 'a>) -> Option<Slip<'a>> {
    let skipped: Vec<_> =
        inquiry.caused_by(Cause::Condition).filter_map(|it| it.sites.transpose()).collect();
    skipped.first()?;
    let jumps = Pair::from_fn(|side| jumps_in(inquiry.host(side)).collect::<Vec<_>>());
    if jumps.after.len() <= jumps.before.len() {
        return None;
    }
    let mut guards = inquiry.lone_code(Side::After).filter(|it| it.kind() == Kind::If);
    guards.find_map(|guard| {
        let jump =
            guard.child(Role::Then)?.children().last().filter(|it| jumps.after.contains(it))?;
        let old = unnested(inquiry, guard)?;
        let round = jump.ancestors().find(|it| it.kind().is_loop());
        let ended = round.filter(|_| jump.kind() != Kind::Return).unwrap_or(Site::of(jump.member));
        let follows = |code: &&Pair<Site<'a>>| {
            code.before.node.id() >= old.node.ids().end
                && code.after.node.id() > jump.node.id()
                && ended.node.contains(code.after.node)
                && code.after.statement().is_some_and(|it| it.kind() != Kind::Return)
        };
        let is_loop_around = |code: &&Pair<Site<'a>>| {
            code.after.kind().is_loop() && code.after.node.contains(jump.node)
        };
        let message = match skipped.iter().find(follows) {
            Some(code) => {
                format!(
                    "{} also skips {}, which ran in either case",
                    quote(jump),
                    quote(code.after)
                )
            }
            None if jump.kind() != Kind::Continue => {
                skipped.iter().find(is_loop_around)?;
                format!("{} ends the loop, which went on in either case", quote(jump))
            }
            None => return None,
        };
        let next_round = format!("continue{}", jump.library().spelling.terminator);
        let goes_on = fix("Go on with the next round".to_owned(), [replace(jump, next_round)]);
        let slip = Slip::new(jump, Some(old), inquiry.severity(), message);
        Some(slip.fixed_by(round.map(|_| goes_on)))
    })
}

/// The `if` of which one branch now follows a guard, and the other is the guard's but for its jump.
fn unnested<'a>(inquiry: &Inquiry<'_, 'a>, guard: Site<'a>) -> Option<Site<'a>> {
    let test = |choice: Site<'a>| hash_of_part(choice.node, Role::Condition);
    let inverted = inquiry.replaced(InvertCondition).find(|it| it.after == guard);
    let (old, kept, freed) = match inverted {
        Some(choices) => (choices.before, Role::Else, Role::Then),
        None => {
            let olds = inquiry.host(Side::Before).subtree();
            (only(olds.filter(|it| test(*it) == test(guard)))?, Role::Then, Role::Else)
        }
    };
    let choices = Pair::new(old.node, guard.node);
    let statements = |branch: Option<Node<'a>>| {
        branch.into_iter().flat_map(Node::children).map(Node::content_hash).collect::<Vec<_>>()
    };
    let mut before_jump = statements(guard.node.child(Role::Then));
    before_jump.pop();
    let is_unnested = choices.both(|it| it.kind() == Kind::If)
        && guard.child(Role::Else).is_none()
        && statements(old.node.child(kept)) == before_jump
        && gave_up_branch(Side::Before, choices, freed);
    is_unnested.then_some(old)
}
