//! What several rules ask of a piece of code.

use unfactor_flow::is_assigned;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, lists, only, words};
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

pub(super) fn hash_of_part(code: Node<'_>, role: Role) -> Option<u64> {
    code.child(role).map(Node::content_hash)
}

/// Whether a call or selection is made on a copy of `subject`.
pub(super) fn is_made_on(user: Node<'_>, subject: Node<'_>) -> bool {
    hash_of_part(user, Role::Receiver) == Some(subject.content_hash())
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
    gave_up_branch(Side::Before, choices, Role::Then)
}

/// Whether the code that begins a branch of the choice of `side` lies beside the other version of
/// the choice, or in its `else`. A copy that was there, or is under a third choice, does not count.
pub(super) fn gave_up_branch(side: Side, choices: Pair<Node<'_>>, branch: Role) -> bool {
    let other = choices[side.other()];
    let Some((code, rival)) = choices[side].child(branch).zip(other.child(Role::Then)) else {
        return false;
    };
    let first = code.child(Role::Statement).unwrap_or(code);
    let gives_value = first.kind() == Kind::Return && other.kind() == Kind::Conditional;
    let first = first.child(Role::Value).filter(|_| gives_value).unwrap_or(first);
    let is_it = |code: Node<'_>| code.content_hash() == first.content_hash();
    let is_apart = |part: Node<'_>| part == code || matches!(part.role(), Role::Then | Role::Catch);
    let beside = choices.map(|choice| {
        let around = choice.parent().into_iter();
        around.flat_map(|it| it.subtree_without(is_apart)).filter(|it| is_it(*it)).count()
    });
    !rival.subtree().any(is_it) && beside[side.other()] > beside[side]
}

pub(super) fn keeps_branches(choices: Pair<Node<'_>>) -> bool {
    [Role::Then, Role::Else].into_iter().all(|role| choices.same(|it| hash_of_part(it, role)))
}

/// Whether two pieces of code stand among the same neighbours.
pub(super) fn has_same_place(code: Pair<Node<'_>>) -> bool {
    code.same(|own| {
        let parent = own.parent()?;
        let neighbours = parent.children().map(|it| (it != own).then(|| it.content_hash()));
        Some((parent.kind(), parent.text(), neighbours.collect::<Vec<_>>()))
    })
}

/// What a comparison with null is of, and whether it holds for null.
pub(super) fn tested_for_null(test: Node<'_>) -> Option<(Node<'_>, bool)> {
    let is_comparison = test.kind() == Kind::Binary && matches!(test.text(), "==" | "!=");
    let subject = only(test.children().filter(|it| it.kind() != Kind::Null))?;
    is_comparison.then(|| (subject, test.text() == "=="))
}

/// Whether a block does nothing but leave, and gives no value.
pub(super) fn is_bare_jump(block: Node<'_>) -> bool {
    only(block.children()).is_some_and(|it| it.kind().is_jump() && it.child(Role::Value).is_none())
}

/// Whether one test is the other, compared with `false`. Then the other can hold no null.
pub(super) fn denies_in_words(tests: Pair<Node<'_>>) -> bool {
    Side::BOTH.into_iter().any(|side| {
        let (comparison, test) = (tests[side], tests[side.other()]);
        comparison.text() == "=="
            && comparison.child(Role::Right).is_some_and(|it| it.text() == "false")
            && hash_of_part(comparison, Role::Left) == Some(test.content_hash())
    })
}

/// Whether a use of an object assigns one of its members, or calls a setter.
pub(super) fn sets_member(user: Node<'_>) -> bool {
    is_assigned(user)
        || user.kind() == Kind::Call
            && words::split_first(user.text()).0.eq_ignore_ascii_case("set")
}
