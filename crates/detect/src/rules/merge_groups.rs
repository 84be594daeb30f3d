//! Finds the variables that stand in the places of several of the other version.

use rustc_hash::FxHashMap;
use unfactor_ir::{Flags, Kind, Member, Node, Pair, Role, Side, Variable, type_text};

use super::variables::is_parameter;
use crate::body::{BodyMatch, Relation, is_variable_use, variable_of};
use crate::matching::{Link, Model};
use crate::similarity;

/// One variable of `side`, and those of the other version in whose places it stands.
pub struct Group<'a> {
    pub side: Side,
    pub whole: Variable<'a>,
    pub parts: Vec<Variable<'a>>,
    pub members: Pair<Member<'a>>,
}

/// The surest come first. Later ones may share variables with them.
pub fn find<'a>(model: &Model<'a>) -> Vec<Group<'a>> {
    let mut groups = shown_by_uses(model);
    groups.extend(repeated_in_signatures(model, &groups));
    let of_fields: Vec<_> = groups.iter().filter_map(|it| stored_in_fields(model, it)).collect();
    groups.extend(of_fields);
    groups
}

fn whole_matches<'m, 'a>(model: &'m Model<'a>) -> impl Iterator<Item = &'m BodyMatch<'a>> {
    model.links.iter().filter_map(|link| link.body.as_ref())
}

fn shown_by_uses<'a>(model: &Model<'a>) -> Vec<Group<'a>> {
    let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
    for found in whole_matches(model) {
        for side in Side::BOTH {
            let pairs = stand_ins(model, found, side).into_iter();
            for (whole, part) in pairs.chain(held_by_type(model, found, side)) {
                let at = *places.entry(whole.node).or_insert_with(|| {
                    groups.push(Group { side, whole, parts: Vec::new(), members: found.members() });
                    groups.len() - 1
                });
                if !groups[at].parts.contains(&part) {
                    groups[at].parts.push(part);
                }
            }
        }
    }
    // Namesakes in classes that were merged are copies of one variable, not parts.
    let has_several = |group: &Group<'a>| {
        group.parts.iter().any(|it| it.node.text() != group.parts[0].node.text())
    };
    groups.retain(has_several);
    groups.iter_mut().for_each(|group| group.parts.sort_by_key(|part| part.node.span()));
    groups
}

/// Methods whose parameters changed as those of a known group did, though their code does not show
/// it: abstract ones, and those that only store or pass on what they get.
fn repeated_in_signatures<'a>(model: &Model<'a>, known: &[Group<'a>]) -> Vec<Group<'a>> {
    let spelled = |node: Node<'a>| (node.text(), node.type_text());
    let mut patterns: FxHashMap<_, Vec<Vec<_>>> = FxHashMap::default();
    for group in known.iter().filter(|group| is_parameter(group.whole.node)) {
        let parts = group.parts.iter().map(|part| spelled(part.node)).collect();
        let alike = patterns.entry((group.side, group.whole.node.type_text())).or_default();
        if !alike.contains(&parts) {
            alike.push(parts);
        }
    }
    let mut groups = Vec::new();
    for found in whole_matches(model).filter(|_| !patterns.is_empty()) {
        let members = found.members();
        let lone = |side: Side| lone_parameters(found, side);
        for (side, whole) in Side::BOTH.into_iter().flat_map(|it| lone(it).map(move |v| (it, v))) {
            let spelling = |part: &_| lone(side.other()).find(|it| spelled(it.node) == *part);
            let mut alike = patterns.get(&(side, whole.node.type_text())).into_iter().flatten();
            let parts = alike.find_map(|parts| parts.iter().map(spelling).collect());
            groups.extend(parts.map(|parts| Group { side, whole, parts, members }));
        }
    }
    groups
}

/// The fields that the variables of a group are assigned to, if they too came and went.
fn stored_in_fields<'a>(model: &Model<'a>, group: &Group<'a>) -> Option<Group<'a>> {
    let field = |side: Side, Variable { member, node }: Variable<'a>| {
        let uses = member.node.subtree().filter(|it| it.binding() == Some(node));
        let stored = uses.filter(|it| it.role() == Role::Right).filter_map(Node::parent);
        let mut targets = stored
            .filter(|assignment| assignment.kind() == Kind::Assign)
            .filter_map(|assignment| assignment.child(Role::Left))
            .filter(|&target| is_variable_use(target) && target.binding().is_none());
        targets.find_map(|target| lone_field(model, side, member, target.text()))
    };
    let whole = field(group.side, group.whole)?;
    let parts = group.parts.iter().map(|&part| field(group.side.other(), part));
    let mut parts = parts.collect::<Option<Vec<_>>>()?;
    parts.sort_by_key(|part| part.node.span());
    Some(Group { whole, parts, ..*group })
}

/// Each new variable of `side` with an old one of the same sort for which it, or a part of it, stands.
fn stand_ins<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    side: Side,
) -> Vec<(Variable<'a>, Variable<'a>)> {
    let other = side.other();
    let lone = |side: Side, node: Node<'a>| {
        is_variable_use(node).then(|| lone_variable(model, found, side, node)).flatten()
    };
    let is_call = |node: Node<'a>| matches!(node.kind(), Kind::Call | Kind::New);
    let mut pairs = Vec::new();
    for step in found.steps().filter(|step| !step.nodes.same(Node::content_hash)) {
        let (here, there) = (step.nodes[side], step.nodes[other]);
        if matches!(step.relation, Relation::Defined { .. } | Relation::Passed(_)) {
            continue;
        }
        // `order.total()` stands for `total`; a bare `order` for it is a rename.
        let root = std::iter::successors(Some(here), |node| {
            node.child(Role::Receiver).filter(|_| !is_variable_use(*node))
        })
        .last();
        if root != Some(here) {
            pairs.extend(lone(other, there).and_then(|part| Some((lone(side, root?)?, part))));
        }
        let arity = |call: Node<'a>| call.children_in(Role::Argument).count();
        if step.nodes.both(is_call) && arity(here) < arity(there) {
            let passed = Pair::from_fn(|side| {
                step.nodes[side]
                    .children_in(Role::Argument)
                    .filter_map(|a| lone(side, a))
                    .collect::<Vec<_>>()
            });
            if let ([whole], parts @ [_, _, ..]) = (&passed[side][..], &passed[other][..])
                && (have_one_callee(model, found.members(), step.nodes)
                    || parts.iter().all(|part| are_named_alike(*whole, *part)))
            {
                pairs.extend(parts.iter().map(|&part| (*whole, part)));
            }
        }
    }
    pairs.retain(|(whole, part)| {
        (whole.node.kind(), is_parameter(whole.node)) == (part.node.kind(), is_parameter(part.node))
    });
    pairs
}

fn are_named_alike(whole: Variable<'_>, part: Variable<'_>) -> bool {
    similarity::of_names(whole.node.text(), part.node.text()) >= 0.5
}

/// Whether two nodes call one method or create one class, be it renamed or not.
fn have_one_callee<'a>(model: &Model<'a>, users: Pair<Member<'a>>, calls: Pair<Node<'a>>) -> bool {
    let is_renamed = || {
        let methods = model.loose_named(Side::Before, calls.before.text());
        let mut links = methods.iter().flat_map(|&it| model.links_of(Side::Before, it));
        links.any(|link| link.members.after.name() == calls.after.text())
    };
    match [calls.before.kind(), calls.after.kind()] {
        [Kind::Call, Kind::Call] => calls.same(Node::text) || is_renamed(),
        [Kind::New, Kind::New] => {
            let types = calls.map(|it| it.type_text().map(type_text::simple));
            model.are_same_type(users, types)
        }
        _ => false,
    }
}

/// Each new parameter of `side` with the old ones that the fields of its class are named after.
fn held_by_type<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    side: Side,
) -> Vec<(Variable<'a>, Variable<'a>)> {
    let mut pairs = Vec::new();
    for whole in lone_parameters(found, side) {
        let written = whole.node.type_text();
        let class = written.and_then(|it| model.resolve_type(side, whole.member.class, it));
        let is_held = |part: &Variable<'a>| {
            let mut namesakes = class.into_iter().flat_map(|it| it.members_named(part.node.text()));
            namesakes.any(|field| field.kind() == Kind::Field && !field.has(Flags::STATIC))
        };
        let parts = lone_parameters(found, side.other()).filter(is_held);
        pairs.extend(parts.map(|part| (whole, part)));
    }
    pairs
}

fn lone_parameters<'a>(found: &BodyMatch<'a>, side: Side) -> impl Iterator<Item = Variable<'a>> {
    let member = found.bodies[side].member;
    let lone = member.parameters().filter(move |&node| !is_kept(found, side, node));
    lone.map(move |node| Variable { member, node })
}

/// The variable that a name refers to, unless the other version has it under the same name.
fn lone_variable<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    side: Side,
    name: Node<'a>,
) -> Option<Variable<'a>> {
    let member = found.bodies[side].member;
    let Some(node) = variable_of(name) else { return lone_field(model, side, member, name.text()) };
    (!is_kept(found, side, node) && member.around(node) == member && member.node.contains(node))
        .then_some(Variable { member, node })
}

fn is_kept<'a>(found: &BodyMatch<'a>, side: Side, variable: Node<'a>) -> bool {
    found.variable_counterpart(side, variable).is_some_and(|other| {
        other.text() == variable.text() || other.type_text() == variable.type_text()
    })
}

/// A field of the user's class that the other version has neither by name nor with its type.
fn lone_field<'a>(
    model: &Model<'a>,
    side: Side,
    user: Member<'a>,
    name: &str,
) -> Option<Variable<'a>> {
    let keeps = |link: &Link<'a>| {
        link.members.same(Member::name) || link.members.same(|field| field.node.type_text())
    };
    let is_lone = |field: &Member<'a>| {
        field.kind() == Kind::Field
            && field.class == user.class
            && !model.links_of(side, *field).any(keeps)
    };
    let field = model.loose_named(side, name).into_iter().find(is_lone)?;
    Some(Variable::of_field(field))
}
