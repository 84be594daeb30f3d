//! Extract Method and Inline Method, within a class and across classes.

use unfactor_ir::{Member, Pair, Role, Side};

use super::report::{Reports, Topic};
use crate::RefactoringType::*;
use crate::matching::{Extracted, Model, Owner};
use crate::{Element, describe};

pub fn report<'a>(model: &Model<'a>, extracted: &Extracted<'a>, out: &mut Reports<'a>) {
    let Extracted { side, method, host, .. } = *extracted;
    let (other, source) = (side.other(), host[side.other()]);
    let named = name_of_source(source, method);
    let stays = method.class == host[side].class
        || model.are_same_owner(Pair::oriented(side, method, source).map(Owner::of));
    let (signature, source_signature) = (describe::method(method), describe::member(named));
    let (owner, host_owner) = (describe::owner(method), describe::owner(named));
    let (kind, text) = match (side, stays) {
        (Side::After, true) => (
            ExtractMethod,
            format!("{signature} extracted from {source_signature} in class {owner}"),
        ),
        (Side::After, false) => (
            ExtractAndMoveMethod,
            format!(
                "{signature} extracted from {source_signature} in class {host_owner} & moved to class {owner}"
            ),
        ),
        (Side::Before, true) => (
            InlineMethod,
            format!("{signature} inlined to {source_signature} in class {host_owner}"),
        ),
        (Side::Before, false) => (
            MoveAndInlineMethod,
            format!(
                "{signature} moved from class {owner} to class {host_owner} & inlined to {source_signature}"
            ),
        ),
    };
    let [declared, origin] = [method, source].map(Member::declaration);
    let name = if stays { describe::short(declared) } else { describe::short_qualified(declared) };
    let names = Pair::oriented(side, name, describe::short_qualified(origin));
    let names = describe::told_apart(Pair::oriented(side, declared, origin), names);
    let summary = format!("{} {} {}", names[side], Pair::new("into", "from")[side], names[other]);
    let [method_role, source_role, host_role, call_role, code_role] = match side {
        Side::After => [
            "extracted method declaration",
            "source method declaration before extraction",
            "source method declaration after extraction",
            "extracted method invocation",
            "extracted code",
        ],
        Side::Before => [
            "inlined method declaration",
            "target method declaration after inline",
            "target method declaration before inline",
            "inlined method invocation",
            "inlined code",
        ],
    };
    let report = out.add(kind, text, summary);
    report.at(side, Element::Member(method), method_role).at(
        other,
        Element::Member(source),
        source_role,
    );
    for found in &extracted.matches {
        for link in &found.links {
            let nodes = found.nodes(link);
            report.at(side, Element::InMember(method, nodes[side]), code_role);
            report.at(other, Element::InMember(source, nodes[other]), code_role);
        }
    }
    report.at(side, Element::Member(host[side]), host_role);
    for &(caller, call) in &extracted.calls {
        report.at(side, Element::InMember(caller, call), call_role);
    }
    if let Some(property) = method.property() {
        report.at(side, Element::Member(property), "property declaration");
    }
    let is_in_new_class =
        side == Side::After && model.class_counterpart(side, method.class).is_none();
    report.following(is_in_new_class.then_some(Topic::Class(method.class)));
}

/// Code that left an anonymous class is said to come from the method which creates it.
fn name_of_source<'a>(source: Member<'a>, method: Member<'a>) -> Member<'a> {
    let outermost = source.node.ancestors().filter(|node| node.role() == Role::Member).last();
    let creator =
        outermost.filter(|node| node.kind().is_function() && method.inner_class().is_none());
    creator.map_or(source, |node| source.at(node))
}
