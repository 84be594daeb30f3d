//! Binds each simple name to the variable of the same chunk that it refers to.
//!
//! One rule serves all languages: a variable is visible from the end of its declaration to the end
//! of the nearest scope, and a field of an anonymous class in that whole class, unless the class
//! yields to locals. A pattern variable therefore lasts to the end of its block, which is longer than
//! some languages let it.

use rustc_hash::FxHashMap;

use crate::tree::{NONE, NodeData};
use crate::{Flags, Kind, Name, Role};

pub(crate) fn bind_names(nodes: &mut [NodeData]) {
    let mut declared: FxHashMap<Name, Vec<Visible>> = FxHashMap::default();
    for id in 0..nodes.len() as u32 {
        let node = &nodes[id as usize];
        match node.kind {
            Kind::Name => {
                let Some(candidates) = declared.get_mut(&node.text) else { continue };
                while candidates.pop_if(|visible| visible.until <= id).is_some() {}
                nodes[id as usize].binding = nearest(candidates, id).unwrap_or(NONE);
            }
            Kind::Local | Kind::Parameter => {
                let until = nodes[scope_of(nodes, id) as usize].end;
                let visible = Visible { variable: id, from: visible_from(nodes, id), until };
                declared.entry(node.text.clone()).or_default().push(visible);
            }
            Kind::Class => {
                let mut child = id + 1;
                while child < node.end {
                    let member = &nodes[child as usize];
                    if member.kind == Kind::Field {
                        let candidates = declared.entry(member.text.clone()).or_default();
                        let is_hidden = node.flags.contains(Flags::YIELDS_TO_LOCALS)
                            && nearest(candidates, id)
                                .is_some_and(|outer| nodes[outer as usize].kind != Kind::Field);
                        let visible = Visible { variable: child, from: id, until: node.end };
                        candidates.extend((!is_hidden).then_some(visible));
                    }
                    child = member.end;
                }
            }
            _ => {}
        }
    }
}

struct Visible {
    variable: u32,
    from: u32,
    until: u32,
}

fn nearest(candidates: &[Visible], at: u32) -> Option<u32> {
    candidates.iter().rfind(|it| (it.from..it.until).contains(&at)).map(|it| it.variable)
}

fn visible_from(nodes: &[NodeData], id: u32) -> u32 {
    let variable = &nodes[id as usize];
    let Some(parent) = nodes.get(variable.parent as usize) else { return variable.end };
    let mut sibling = variable.end;
    while parent.kind == Kind::Declare && sibling < parent.end {
        // The value that is taken apart follows the variables, yet cannot see them.
        if nodes[sibling as usize].role == Role::Value {
            return parent.end;
        }
        sibling = nodes[sibling as usize].end;
    }
    variable.end
}

pub(crate) fn scope_of(nodes: &[NodeData], variable: u32) -> u32 {
    let mut id = variable;
    while nodes[id as usize].parent != NONE {
        id = nodes[id as usize].parent;
        if opens_scope(nodes, &nodes[id as usize]) {
            break;
        }
    }
    id
}

fn opens_scope(nodes: &[NodeData], node: &NodeData) -> bool {
    match node.kind {
        Kind::Block => nodes.get(node.parent as usize).is_none_or(|parent| {
            let conditionally_compiled = parent.kind == Kind::If && !parent.text.is_empty();
            !parent.flags.contains(Flags::FALLS_THROUGH) && !conditionally_compiled
        }),
        Kind::Case => !node.flags.contains(Flags::FALLS_THROUGH),
        Kind::For | Kind::ForEach | Kind::Switch | Kind::Try | Kind::Catch => true,
        Kind::Lambda | Kind::Class | Kind::Field => true,
        kind => kind.is_function(),
    }
}
