//! Finds the value of a called method's statement among the parts of a statement of its caller.

use unfactor_ir::{Kind, Pair, Role, Side};

use super::terms::{Shape, TermRef, is_plain};
use super::unify::{Score, Unifier};

/// The value of the statement of `side`, and the open part of the other that is most like it.
pub fn find_value<'b, 'a>(
    unifier: &mut Unifier<'_, 'b, 'a>,
    side: Side,
    roots: Pair<TermRef<'b, 'a>>,
    is_open: impl Fn(TermRef<'b, 'a>) -> bool,
) -> Option<(Pair<u32>, Score)> {
    let is_telling = |value: &TermRef<'_, '_>| {
        value.definition.is_some() || (value.variable().is_none() && !is_plain(*value))
    };
    let whole = value_of(roots[side]).filter(is_telling)?;
    // The method may have learnt another case beside the one that it took over.
    let is_case = |it: &TermRef<'_, '_>| {
        whole.node.kind() == Kind::Conditional && it.slot != Role::Condition && it.size() > 2
    };
    let could_be = |value: TermRef<'b, 'a>, part: TermRef<'b, 'a>| {
        let is_target = part.slot == Role::Left && part.is_variable;
        let fits = (part.size() > 1 || value.size() == 1)
            && (part.weight <= 3.0 * value.weight || value.has_stand_ins);
        fits && !is_target && !is_compound(part) && part.slot != Role::Type && is_open(part)
    };
    let values = std::iter::once(whole).chain(whole.children().filter(is_case));
    let pairs = values.flat_map(|value| roots[side.other()].subtree().map(move |it| (value, it)));
    let mut best: Option<(Pair<u32>, Score)> = None;
    for (value, part) in pairs.filter(|&(value, part)| could_be(value, part)) {
        let terms = Pair::oriented(side, value, part);
        if unifier.share_enough(terms) {
            let score = unifier.score(terms);
            if best.is_none_or(|best| score.similarity() > best.1.similarity()) {
                best = Some((terms.map(|term| term.at), score));
            }
        }
    }
    best
}

/// What a statement returns, assigns or tests, or the expression that it is.
fn value_of<'b, 'a>(root: TermRef<'b, 'a>) -> Option<TermRef<'b, 'a>> {
    let child = |slot: Role| root.children().find(|child| child.slot == slot);
    match (root.shape, root.node.kind()) {
        (_, Kind::Return) => root.children().next(),
        (Shape::Assign, _) => child(Role::Right),
        (_, Kind::If) => child(Role::Condition),
        (Shape::Access, _) => Some(root),
        _ => None,
    }
}

/// Whether a term is the head of a statement that holds others.
pub fn is_compound(term: TermRef<'_, '_>) -> bool {
    match term.shape {
        Shape::Loop => true,
        Shape::Branch => term.node.kind() == Kind::If,
        Shape::Other(kind) => {
            kind.is_function()
                || matches!(
                    kind,
                    Kind::Switch
                        | Kind::Case
                        | Kind::Try
                        | Kind::Catch
                        | Kind::Lock
                        | Kind::Labeled
                )
        }
        _ => false,
    }
}
