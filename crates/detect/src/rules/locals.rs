//! Extract Variable and Inline Variable: a local that only one version has holds a value that the
//! other version computes in place.

use rustc_hash::FxHashMap;
use unfactor_ir::{Kind, Member, Node, Pair, Role, Side};

use super::local_traces::{Traces, is_in_place, is_pattern};
use super::lost_strings::LostStrings;
use super::report::Reports;
use crate::RefactoringType::*;
use crate::body::{BodyMatch, Relation};
use crate::matching::{Extracted, Model};
use crate::{Element, describe};

/// Two matched members, and a local of one.
type Local<'a> = (Pair<Member<'a>>, Node<'a>);

/// For a local, the code of the other member that it is shown to stand for.
type Shown<'a> = FxHashMap<Local<'a>, Node<'a>>;

pub fn shown_values<'a>(model: &Model<'a>) -> Shown<'a> {
    let values = model
        .stand_ins
        .iter()
        .map(|it| ((it.members, it.variable.node), it.nodes[it.side.other()]));
    let values = model.extractions.iter().flat_map(passed_values).chain(values);
    // A value that another local is declared with may as well mean that this one was renamed.
    values.filter(|&(_, code)| is_in_place(code) || code.role() == Role::Right).collect()
}

/// The locals that a host passes to an extracted method, whose code had their values in place.
fn passed_values<'a>(extracted: &Extracted<'a>) -> impl Iterator<Item = (Local<'a>, Node<'a>)> {
    let (side, host) = (extracted.side, extracted.host);
    extracted.matches.iter().flat_map(BodyMatch::steps).filter_map(move |step| {
        let Relation::Defined { side: of, similarity: 0.9.. } = step.relation else { return None };
        let local = step.nodes[of].binding().filter(|&it| host[side].node.contains(it))?;
        Some(((host, local), step.nodes[of.other()]))
    })
}

pub fn report<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    shown: &Shown<'a>,
    out: &mut Reports<'a>,
) {
    let members = found.members();
    for side in Side::BOTH {
        let mut replaced = replacing_locals(model, found, shown, side);
        replaced.extend(casts_turned_patterns(found).filter(|_| side == Side::Before));
        for (variable, value) in replaced {
            if !model.are_own(members, Pair::oriented(side, variable, value)) {
                continue;
            }
            let member = members[side].around(variable);
            // A value in an anonymous class is reported of its method there.
            let user = model.links_of(side.other(), members[side.other()].around(value)).next();
            let user = user.map(|link| link.members[side]);
            let place = user.filter(|user| member.node.contains(user.node)).unwrap_or(member);
            let (kind, role) = Pair::new(
                (InlineVariable, "inlined variable declaration"),
                (ExtractVariable, "extracted variable declaration"),
            )[side];
            out.add_within(kind, place, &describe::variable(member, variable), variable.text())
                .at(side, Element::InMember(member, variable), role)
                .at(
                    side.other(),
                    Element::InMember(members[side.other()], value),
                    "value of the variable",
                )
                .inside(members, "method declaration with changed variables");
        }
    }
}

/// The locals that only `side` has, each with the code that it stands for.
fn replacing_locals<'a>(
    model: &Model<'a>,
    found: &BodyMatch<'a>,
    shown: &Shown<'a>,
    side: Side,
) -> Vec<(Node<'a>, Node<'a>)> {
    let is_new = |local: &Node<'a>| !model.has_counterpart(*local);
    let locals: Vec<Node<'a>> = found.bodies[side].locals().filter(is_new).collect();
    if locals.is_empty() {
        return Vec::new();
    }
    let traces = Traces::new(model, found, side);
    let lost = LostStrings::new(found.members(), side);
    let judge = |variable: Node<'a>| {
        let likely = traces.likeness(variable).filter(|(_, likeness)| likeness.is_convincing());
        let shown = || shown.get(&(found.members(), variable)).copied();
        let spelled = || {
            let name = *traces.uses_of(variable).first().filter(|_| model.is_whole(found))?;
            lost.find(variable, name).filter(|&string| is_in_place(string))
        };
        Some((variable, likely.map(|(code, _)| code).or_else(shown).or_else(spelled)?))
    };
    locals.into_iter().filter_map(judge).collect()
}

/// `T x = (T) y` that became the pattern `y instanceof T x` has no declaration of its own any more.
fn casts_turned_patterns<'a>(found: &BodyMatch<'a>) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
    let is_cast = |variable: Node<'a>| {
        variable
            .child(Role::Value)
            .is_some_and(|value| value.kind() == Kind::Cast && value.text().is_empty())
    };
    let turned =
        found.variables.iter().filter(move |pair| is_cast(pair.before) && is_pattern(pair.after));
    turned.map(|pair| (pair.before, pair.after))
}
