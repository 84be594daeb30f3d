//! Variables that take the uses of a field on purpose.

use unfactor_detect::RefactoringType;
use unfactor_flow::is_assigned;
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side};
use unfactor_resolve::Site;

use crate::check::code::is_stored;
use crate::check::fixes::returns_nothing;
use crate::check::inquiry::Inquiry;

/// Whether a name that meant `field` is meant to mean `variable` now.
pub(super) fn stands_in<'a>(
    inquiry: &Inquiry<'_, 'a>,
    names: Pair<Site<'a>>,
    variable: Node<'a>,
    field: Member<'a>,
) -> bool {
    // What is assigned to the parameter of an extracted method does not reach the field.
    let loses_write = is_assigned(names.after.node)
        && variable.kind() == Kind::Parameter
        && !variable.has(Flags::BY_REFERENCE)
        && inquiry.case.versions.is_extracted(names.after.member)
        && returns_nothing(names.after.member);
    is_introduced(inquiry, variable) && !loses_write
        || is_source(names.after, variable)
        || is_handed_over(variable, field)
        || comes_before_filling(names.after, variable)
        || is_put_to_use(inquiry, names, variable)
        || is_snapshot(inquiry, names.after.at(variable), field)
}

/// Whether `read` is of a parameter that was put in the field of its name, so that the two are equal.
pub(super) fn is_source<'a>(read: Site<'a>, parameter: Node<'a>) -> bool {
    !is_assigned(read.node)
        && parameter.kind() == Kind::Parameter
        && is_stored(parameter, read.node)
}

/// Whether a constructor reads a parameter before it fills the field of that name from it, where
/// the field could only be empty.
fn comes_before_filling<'a>(read: Site<'a>, parameter: Node<'a>) -> bool {
    let mut later = parameter.uses().filter(|it| it.id() > read.node.id());
    read.member.kind() == Kind::Constructor
        && parameter.parent() == Some(read.member.node)
        && !is_assigned(read.node)
        && read.ancestors().all(|it| !matches!(it.kind(), Kind::Lambda | Kind::Class))
        && later.any(|it| it.ancestors().any(|store| fills_namesake(store, parameter)))
}

/// Whether code assigns the field that is named as a variable is.
fn fills_namesake(store: Node<'_>, variable: Node<'_>) -> bool {
    let field = store.child(Role::Left).filter(|_| store.kind() == Kind::Assign);
    field.is_some_and(|it| (it.kind(), it.text()) == (Kind::Select, variable.text()))
}

/// Whether a local holds nothing but what it read from the field, as one does for a smart cast.
fn is_snapshot<'a>(inquiry: &Inquiry<'_, 'a>, local: Site<'a>, field: Member<'a>) -> bool {
    let read = |value| inquiry.resolver(Side::After).resolve(value).target.member();
    let source = local.child(Role::Value).and_then(read);
    source.is_some_and(|source| inquiry.case.versions.same_member(Pair::new(field, source)))
        && !local.node.uses().any(is_assigned)
}

/// Whether a variable is there to take the use: it had none, it is a part of what the use was made
/// on, or it is a new local that fills the field later.
fn is_put_to_use<'a>(inquiry: &Inquiry<'_, 'a>, names: Pair<Site<'a>>, variable: Node<'a>) -> bool {
    let holder = names.before.node.child(Role::Receiver).and_then(Node::binding);
    match inquiry.variable_before(names.after.at(variable)) {
        Some(old) => old.node.uses().next().is_none() || holder == Some(old.node),
        None => {
            let fills_field = |user: Node<'a>| fills_namesake(user, variable);
            let source = variable.ancestors().take(3).find_map(|it| it.child(Role::Value));
            let is_part = variable.child(Role::Value).is_none()
                && source.zip(names.before.child(Role::Receiver)).is_some_and(
                    |(whole, receiver)| whole.content_hash() == receiver.node.content_hash(),
                );
            variable.kind() == Kind::Local
                && (is_part || variable.uses().filter_map(Node::parent).any(fills_field))
        }
    }
}

/// Whether a variable is given to a new object of the class that has the field.
fn is_handed_over(variable: Node<'_>, field: Member<'_>) -> bool {
    let makes_holder = |user: Node<'_>| {
        user.kind() == Kind::New && user.type_text() == Some(field.class.name())
            || user.kind() == Kind::Call && user.text() == field.class.name()
    };
    let is_filled_later = variable.kind() == Kind::Local && variable.child(Role::Value).is_none();
    variable.uses().filter_map(Node::parent).any(makes_holder)
        && (is_filled_later || !variable.uses().any(is_assigned))
}

/// Whether a variable was written to take a field's place, rather than got its name by a refactoring.
fn is_introduced<'a>(inquiry: &Inquiry<'_, 'a>, variable: Node<'a>) -> bool {
    use RefactoringType::{ExtractVariable, InlineMethod, RenameParameter, RenameVariable};
    let naming: &[_] = match variable.parent() == Some(inquiry.comparison.members.after.node) {
        true => &[RenameParameter],
        false => &[RenameVariable, RenameParameter, InlineMethod, ExtractVariable],
    };
    let is_namesake = |old: Site<'a>| {
        let is_like = old.kind().is_variable() || old.kind() == variable.kind();
        is_like && old.text() == variable.text()
    };
    !variable.has(Flags::IMPLICIT)
        && !inquiry.host(Side::Before).subtree().any(is_namesake)
        && !inquiry.has(naming)
}
