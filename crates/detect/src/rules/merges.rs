//! Several variables, parameters or fields that became one, or one that became several.

use rustc_hash::FxHashSet;
use unfactor_ir::{Kind, Node, Pair, Variable};

use super::merge_groups::{self, Group};
use super::report::{Reports, arrow, to};
use super::variables::is_parameter;
use crate::RefactoringType::*;
use crate::matching::Model;
use crate::{Element, describe};

/// The declarations that took part, which are therefore not also renamed, added or removed.
pub type Merged<'a> = FxHashSet<Node<'a>>;

pub fn report<'a>(model: &Model<'a>, out: &mut Reports<'a>) -> Merged<'a> {
    let mut merged = Merged::default();
    for group in merge_groups::find(model) {
        let nodes = || group.parts.iter().chain([&group.whole]).map(|variable| variable.node);
        if nodes().all(|node| !merged.contains(&node)) {
            merged.extend(nodes());
            report_group(&group, out);
        }
    }
    merged
}

fn report_group<'a>(group: &Group<'a>, out: &mut Reports<'a>) {
    let Group { side, whole, members, .. } = *group;
    let printed = |variable: &Variable<'a>| describe::variable(variable.member, variable.node);
    let text =
        to(Pair::oriented(side, printed(&whole), describe::list(group.parts.iter().map(printed))));
    let names: Vec<_> = group.parts.iter().map(|part| part.node.text()).collect();
    let summary = arrow(Pair::oriented(side, whole.node.text().to_owned(), names.join(", ")));
    let report = if whole.node.kind() == Kind::Field {
        let kind = Pair::new(SplitAttribute, MergeAttribute)[side];
        let class = describe::short_class(members.after.class);
        out.add(
            kind,
            format!("{text} in class {}", describe::owner(members.after)),
            format!("{summary} in {class}"),
        )
    } else {
        let kinds = if is_parameter(whole.node) {
            Pair::new(SplitParameter, MergeParameter)
        } else {
            Pair::new(SplitVariable, MergeVariable)
        };
        out.add_within(kinds[side], members.after, &text, &summary)
    };
    let roles = Pair::new("original variable declaration", "new variable declaration");
    report.at(side, Element::InMember(whole.member, whole.node), roles[side]);
    for part in &group.parts {
        report.at(side.other(), Element::InMember(part.member, part.node), roles[side.other()]);
    }
}
