//! Tells the reports that rest on a syntax error. The parser only guesses at the code around one, so
//! that a lost comma would pass for a removed parameter, and a lost `;` for a move.

use unfactor_ir::{Class, Flavor, Pair, Side};

use crate::matching::Model;
use crate::{Element, Refactoring};

pub fn rests_on_error<'a>(model: &Model<'a>, refactoring: &Refactoring<'a>) -> bool {
    let elements = |side: Side| refactoring.locations[side].iter().map(|it| it.element);
    let classes = Pair::from_fn(|side| elements(side).next().map(Element::class)).transpose();
    classes.is_some_and(only_seems_moved)
        || Side::BOTH.into_iter().any(|side| elements(side).any(|it| is_misread(model, side, it)))
}

/// In a file whose outline is a guess, so is what holds what.
fn only_seems_moved(classes: Pair<Class<'_>>) -> bool {
    classes.either(|class| class.file.problem.is_some())
        && classes.same(|class| &class.file.path)
        && !classes.same(Class::qualified_name)
}

/// An error in a body leaves the member's declaration readable.
fn is_misread<'a>(model: &Model<'a>, side: Side, element: Element<'a>) -> bool {
    let Some(member) = element.member() else {
        let class = element.class();
        let header = class.chunks().first().filter(|_| class.flavor() != Flavor::Module);
        let changed = header.filter(|it| model.matching.twin(side, it).is_none());
        return changed.is_some_and(|header| class.tree(header).error_at().is_some());
    };
    let Some(error) = member.node.tree().error_at() else { return false };
    match member.body().map(|body| body.span()) {
        Some(body) if body.start < error && error < body.end => body.contains(element.span()),
        _ => true,
    }
}
