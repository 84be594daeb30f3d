//! What several rules ask of a piece of code.

use unfactor_flow::is_assigned;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, lists, words};
use unfactor_resolve::Site;

/// All that lies in some code, but for the lambdas and functions that it declares.
pub(super) fn own_code(code: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    let is_inner = |node: Node<'_>| node.kind() == Kind::Lambda || node.kind().is_function();
    code.node.subtree_without(is_inner).map(move |node| code.at(node))
}

/// Whether two pieces of code are the same but for the names of their variables.
pub(super) fn are_alike(code: Pair<Node<'_>>) -> bool {
    let words = code.map(|root| {
        root.subtree().map(|node| {
            let is_variable = node.binding().is_some() || node.kind().is_variable();
            (node.kind(), if is_variable { "" } else { node.text() })
        })
    });
    words.before.eq(words.after)
}

/// Whether a method is an iterator, whose code runs only as its result is read.
pub(super) fn hands_out(method: Member<'_>) -> bool {
    let statement = method.file().profile().library.handing_out;
    own_code(Site::of(method)).any(|it| (it.kind(), it.text()) == (Kind::Opaque, statement))
}

/// Where some code waits for a task, the functions inside it apart.
pub(super) fn awaits_in(code: Site<'_>) -> impl Iterator<Item = Site<'_>> {
    own_code(code).filter(|it| it.node.is_await())
}

/// The task that is awaited, whatever options the wait is given.
pub(super) fn awaited(wait: Site<'_>) -> Option<Node<'_>> {
    let task = wait.node.child(Role::Operand)?;
    let is_option = lists(wait.library().await_options, task.text());
    task.child(Role::Receiver).filter(|_| is_option).or(Some(task))
}

/// Whether a variable was put in the field of its name, be it through a check that hands it back,
/// or given to a constructor that may do so.
pub(super) fn is_stored<'a>(variable: Node<'a>, before: Node<'a>) -> bool {
    let stores = |user: Node<'a>| match user.kind() {
        Kind::Assign => user
            .child(Role::Left)
            .is_some_and(|field| field.binding().is_none() && field.text() == variable.text()),
        _ => user.is_delegation(),
    };
    let checked = |value: Node<'a>| {
        let is_check = |outer: &Node<'a>| match outer.kind() {
            Kind::Call => outer.child(Role::Argument) == Some(value),
            _ => outer.child(Role::Right).is_some_and(|it| it.kind() == Kind::Throw),
        };
        value.parent().filter(is_check)
    };
    let names = variable.uses().take_while(|name| name.id() < before.id());
    names.flat_map(|name| [Some(name), checked(name)]).filter_map(|it| it?.parent()).any(stores)
}

/// Whether the code that one version of a choice guards is now beside it, or in its other branch.
pub(super) fn swaps_branches(choices: Pair<Node<'_>>) -> bool {
    let Some(then) = choices.map(|choice| choice.child(Role::Then)).transpose() else {
        return false;
    };
    let first = then.before.child(Role::Statement).unwrap_or(then.before).content_hash();
    let holds_it = |node: Node<'_>| node.subtree().any(|part| part.content_hash() == first);
    !holds_it(then.after) && choices.after.parent().is_some_and(holds_it)
}

/// Whether one test is the other, compared with `false`. Then the other can hold no null.
pub(super) fn denies_in_words(tests: Pair<Node<'_>>) -> bool {
    Side::BOTH.into_iter().any(|side| {
        let (comparison, test) = (tests[side], tests[side.other()]);
        comparison.text() == "=="
            && comparison.child(Role::Right).is_some_and(|it| it.text() == "false")
            && comparison.child(Role::Left).map(Node::content_hash) == Some(test.content_hash())
    })
}

/// Whether a use of an object assigns one of its members, or calls a setter.
pub(super) fn sets_member(user: Node<'_>) -> bool {
    is_assigned(user)
        || user.kind() == Kind::Call
            && words::split_first(user.text()).0.eq_ignore_ascii_case("set")
}
