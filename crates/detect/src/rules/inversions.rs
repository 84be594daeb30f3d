//! Invert Condition, for a statement or a conditional expression.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side, SourceFile, lists, mix};

use super::claims;
use super::condition_reader::{Reader, operands};
use super::idioms::unmatched;
use super::report::{Reports, arrow, inside, to};
use crate::RefactoringType::InvertCondition;
use crate::body::is_variable_use;
use crate::describe;
use crate::similarity::name_parts;

pub fn report<'a>(reader: Reader<'_, 'a>, out: &mut Reports<'a>) {
    let Reader { model, found } = reader;
    let members = found.members();
    let linked =
        found.links.iter().filter(|link| link.similarity < 1.0).map(|link| found.nodes(link));
    let statements = linked.chain(unlinked_tests(reader));
    let statements = statements.filter(|nodes| nodes.either(|node| node.kind() == Kind::If));
    let expressions = found.steps().map(|step| step.nodes);
    let expressions = expressions.filter(|nodes| nodes.both(is_choice));
    let is_opposite = |&choices: &Pair<Node<'a>>| {
        let tests = choices.map(condition_of).transpose();
        tests.is_some_and(|tests| are_opposite(reader, tests)) && !keeps_negation(reader, choices)
    };
    // A test that went into a local or a method does not show that it is the opposite.
    let is_named = |side: Side, choice: Node<'a>| {
        let Some((test, _)) = condition_of(choice).map(|it| reader.bare(it)) else { return false };
        let is_lone = |method: &Member<'a>| !model.is_linked(side, *method);
        test.binding().is_some()
            || (test.kind() == Kind::Call
                && model.loose_named(side, test.text()).iter().any(is_lone))
    };
    // Nor does one that was negated wrongly, though it still speaks of the same things.
    let keeps_names = |choices: Pair<Node<'a>>| {
        let names = |side: Side| condition_of(choices[side]).map(|test| reader.names(side, test));
        names(Side::Before) == names(Side::After)
    };
    let swapped = swapped_branches(reader).into_iter().filter(|&choices| {
        keeps_names(choices) || Side::BOTH.into_iter().any(|side| is_named(side, choices[side]))
    });
    for choices in statements.chain(expressions).filter(is_opposite).chain(swapped) {
        if model.are_own(members, choices) && !choices.either(is_directive) {
            // An inlined test stands for the value that was returned.
            let inlined =
                condition_of(choices.after).filter(|_| choices.before.kind() == Kind::Return);
            let shown = Pair { after: inlined.unwrap_or(choices.after), ..choices };
            let texts = Pair::from_fn(|side| head(members[side].file(), shown[side]));
            out.add_within(
                InvertCondition,
                members.after,
                &to(texts.as_ref()),
                &arrow(texts.as_ref()),
            )
            .between(inside(members, choices), ["original conditional", "inverted conditional"])
            .inside(members, "method declaration with inverted conditional");
        }
    }
}

/// A conditional expression is quoted as an `if` is, without its branches.
fn head(file: &SourceFile, choice: Node<'_>) -> String {
    match choice.child(Role::Condition).filter(|_| choice.kind() == Kind::Conditional) {
        Some(test) => format!("if({})", describe::code(file, test)),
        None => describe::code(file, choice),
    }
}

/// The pairs of `if`s that have no link and test the same operands.
fn unlinked_tests<'a>(reader: Reader<'_, 'a>) -> Vec<Pair<Node<'a>>> {
    let tested = |side: Side, statement: Node<'a>| {
        let test = reader.bare(statement.child(Role::Condition)?).0;
        if let Some((fact, _)) = claims::of(reader, side, test) {
            return Some(fact);
        }
        let operands = test.children().map(|operand| reader.hash(side, operand)).reduce(mix);
        Some(operands.unwrap_or_else(|| reader.hash(side, test)))
    };
    let tests = Pair::from_fn(|side| unmatched(reader.found, side, |kind| kind == Kind::If));
    let mut waiting: FxHashMap<u64, Node<'a>> = tests
        .after
        .into_iter()
        .filter_map(|after| Some((tested(Side::After, after)?, after)))
        .collect();
    let pair = |before| Some(Pair::new(before, waiting.remove(&tested(Side::Before, before)?)?));
    tests.before.into_iter().filter_map(pair).collect()
}

/// The pairs of `if`s that test something else, and of which each branch has code of the other's
/// opposite branch.
fn swapped_branches<'a>(reader: Reader<'_, 'a>) -> Vec<Pair<Node<'a>>> {
    let found = reader.found;
    let branch = |code: Node<'a>| {
        let branch = code.parent().filter(|it| it.kind() == Kind::Block).unwrap_or(code);
        Some((branch.parent().filter(|&it| is_choice(it))?, branch.role()))
    };
    let statements = found.links.iter().map(|link| found.nodes(link));
    let mut crossings: FxHashMap<Pair<Node<'a>>, [bool; 3]> = FxHashMap::default();
    for nodes in statements.chain(found.steps().map(|step| step.nodes)) {
        let Some(branches) = nodes.map(branch).transpose() else { continue };
        let way = match [branches.before.1, branches.after.1] {
            [Role::Then, Role::Else] => 0,
            [Role::Else, Role::Then] => 1,
            [Role::Then, Role::Then] | [Role::Else, Role::Else] => 2,
            _ => continue,
        };
        crossings.entry(branches.map(|(choice, _)| choice)).or_default()[way] = true;
    }
    let tests_other = |choices: &Pair<Node<'a>>| {
        !choices.same(|choice| condition_of(choice).map(Node::content_hash))
            && !Pair::from_fn(|side| reader.hash(side, choices[side])).same(|hash| hash)
    };
    let swapped = crossings.into_iter().filter(|(_, ways)| *ways == [true, true, false]);
    let mut swapped: Vec<_> = swapped.map(|it| it.0).filter(tests_other).collect();
    swapped.sort_by_key(|choices| choices.map(Node::span));
    swapped
}

/// Whether an `if` chooses what is compiled.
fn is_directive(choice: Node<'_>) -> bool {
    choice.kind() == Kind::If && !choice.text().is_empty()
}

fn is_choice(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::If | Kind::Conditional)
}

fn condition_of(statement: Node<'_>) -> Option<Node<'_>> {
    match statement.kind() {
        Kind::If | Kind::Conditional => statement.child(Role::Condition),
        Kind::Return => statement.child(Role::Value),
        _ => None,
    }
}

fn are_opposite<'a>(reader: Reader<'_, 'a>, conditions: Pair<Node<'a>>) -> bool {
    const OPPOSITES: [[&str; 2]; 4] = [["==", "!="], ["===", "!=="], ["<", ">="], [">", "<="]];
    let Pair { before: (before, was_negated), after: (after, is_negated) } =
        conditions.map(|condition| reader.bare(condition));
    let operators = Pair::new(before, after)
        .map(|node| if node.kind() == Kind::Binary { node.text() } else { "" });
    let flipped = |[one, other]: [&str; 2]| {
        operators == Pair::new(one, other) || operators == Pair::new(other, one)
    };
    if flipped(["&&", "||"]) && was_negated == is_negated {
        let has_opposite = |&operand: &Node<'a>| {
            operands(after).into_iter().any(|other| are_opposite(reader, Pair::new(operand, other)))
        };
        return 2 * operands(before).iter().filter(|operand| has_opposite(operand)).count()
            > operands(before).len();
    }
    let tests = Pair::new(before, after);
    let claims = Pair::from_fn(|side| claims::of(reader, side, tests[side])).transpose();
    if let Some(claims) = claims.filter(|it| it.same(|(fact, _)| fact)) {
        return (claims.before.1 != was_negated) != (claims.after.1 != is_negated);
    }
    // The first name in a test says what it is about.
    let first = |side: Side| tests[side].subtree().find(|node| is_variable_use(*node));
    let subject = |side: Side| first(side).map(|name| reader.name(side, name));
    let is_spelled_out = |side: Side| {
        let value = first(side).and_then(|name| reader.lone_value(name));
        let operand = tests[side.other()].child(Role::Left);
        value
            .zip(operand)
            .is_some_and(|(value, it)| reader.hash(side, value) == reader.hash(side.other(), it))
    };
    let has_same_subject =
        subject(Side::Before) == subject(Side::After) || Side::BOTH.into_iter().any(is_spelled_out);
    if OPPOSITES.into_iter().any(flipped) {
        return was_negated == is_negated
            && has_same_subject
            && !has_other_bound(reader, tests)
            && !asks_other(reader, tests);
    }
    if tests.both(|test| test.kind() == Kind::TypeTest)
        && was_negated == is_negated
        && let Some(patterns) = tests.map(|test| test.child(Role::Label)).transpose()
    {
        return has_same_subject && are_opposite(reader, patterns);
    }
    if are_antonyms(reader, tests) {
        return was_negated == is_negated && has_same_subject;
    }
    was_negated != is_negated
        && before.kind() == after.kind()
        && reader.name(Side::Before, before) == after.text()
        && (has_same_subject || before.kind() != Kind::Binary && !are_strangers(reader, tests))
}

/// Whether two calls have their name in common, and none of the names in their operands.
fn are_strangers<'a>(reader: Reader<'_, 'a>, tests: Pair<Node<'a>>) -> bool {
    let names = Pair::from_fn(|side| {
        tests[side].children().flat_map(|part| reader.names(side, part)).collect::<Vec<_>>()
    });
    tests.both(|test| test.child(Role::Receiver).and(test.child(Role::Argument)).is_some())
        && names.before.iter().all(|name| !names.after.contains(name))
}

/// Whether two comparisons are with different literals or constants, or only one is with null.
fn has_other_bound<'a>(reader: Reader<'_, 'a>, tests: Pair<Node<'a>>) -> bool {
    let Some(bounds) = tests.map(|test| test.child(Role::Right)).transpose() else { return false };
    let is_constant = |bound: Node<'a>| {
        bound.kind() == Kind::Select && bound.text().starts_with(char::is_uppercase)
    };
    let is_null_in_one = !tests.same(|test| test.children().any(|it| it.kind() == Kind::Null));
    (bounds.both(|it| it.kind().is_literal()) || bounds.both(is_constant) || is_null_in_one)
        && reader.name(Side::Before, bounds.before) != bounds.after.text()
}

/// Whether one of two comparisons is of a part of what the other compares, or each is of the answer
/// for another class.
fn asks_other<'a>(reader: Reader<'_, 'a>, tests: Pair<Node<'a>>) -> bool {
    let Some(operands) = tests.map(|test| test.child(Role::Left)).transpose() else { return false };
    let is_part = |side: Side| {
        let whole = reader.hash(side.other(), operands[side.other()]);
        operands[side].child(Role::Receiver).is_some_and(|it| reader.hash(side, it) == whole)
    };
    let classes = Pair::from_fn(|side| {
        let mut arguments = operands[side].children_in(Role::Argument);
        let written = arguments.find(|it| it.kind() == Kind::ClassLiteral)?.type_text()?;
        Some(reader.class_name(side, written))
    });
    Side::BOTH.into_iter().any(is_part)
        || classes.transpose().is_some_and(|it| it.before != it.after)
}

/// Whether two questions are named as each other's opposite: `isBlank` and `isNotBlank`.
fn are_antonyms<'a>(reader: Reader<'_, 'a>, tests: Pair<Node<'a>>) -> bool {
    let sizes = &reader.found.members().after.file().profile().library.sizes;
    let denies = |side: Side| {
        let (name, other) = (tests[side].text(), tests[side.other()].text());
        lists(sizes.empty, name) && lists(sizes.filled, other)
            || !name_parts(name).eq(name_parts(other))
                && name_parts(name).filter(|&part| part != "Not").eq(name_parts(other))
    };
    tests.both(|test| matches!(test.kind(), Kind::Call | Kind::Select))
        && Side::BOTH.into_iter().any(denies)
}

/// Whether `!x` became `!f()`, with `f` returning `x`, or the reverse.
fn keeps_negation<'a>(Reader { model, found }: Reader<'_, 'a>, statements: Pair<Node<'a>>) -> bool {
    let returns = Side::BOTH.into_iter().find(|&side| statements[side].kind() == Kind::Return);
    let mut calls = model.extractions.iter().flat_map(|it| it.matches.iter().zip(&it.calls));
    returns.is_some_and(|side| {
        statements[side.other()].child(Role::Condition).is_some_and(Node::is_negation)
    }) && calls.any(|(other, (_, call))| {
        std::ptr::eq(other, found) && call.parent().is_some_and(Node::is_negation)
    })
}
